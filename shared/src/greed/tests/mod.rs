//! These tests check Greed's rules and bots, against independent figures where there are any.

mod farkle_rules;

use proptest::prelude::*;
use rand::RngExt;

use super::bots::turn_for_points;
use super::classic::{DICE, ENTRY, points, scoring_dice};
use super::odds::{average_turn, every_roll, to_units};
use super::*;
use crate::protocol::wire;
use crate::table::Bot;

fn roll(faces: &str) -> Roll {
    let faces: Vec<u8> = faces.bytes().map(|digit| digit - b'0').collect();
    faces.try_into().unwrap()
}

fn start(seats: usize, round: u32, seed: u64) -> Greed {
    Greed::new(Rules::default(), Opening { seats, round, seed })
}

fn banks_for_points(points: u32, dice: usize) -> bool {
    turn_for_points(Variant::Classic).banks(to_units(points), dice)
}

fn table(totals: &[u32]) -> Greed {
    let mut game = start(totals.len(), 0, 1);
    game.totals = totals.to_vec();
    game
}

impl Greed {
    /// Has the player in turn throw these rolls.
    fn throws(&mut self, rolls: &[&str]) -> Vec<Event> {
        let mut events = Vec::new();
        for faces in rolls {
            assert_eq!(faces.len(), self.view(None).dice_left());
            self.score_roll(self.turn.unwrap(), roll(faces), &mut |event| {
                events.push(event);
            });
        }
        events
    }

    fn banks(&mut self) {
        self.act(self.turn.unwrap(), Action::Bank, &mut drop)
            .unwrap();
    }
}

/// Returns the share of wins of the first of `bots`, with the first seat rotating.
fn share_of_wins(rules: Rules, bots: &[GreedBot], games: u32) -> f64 {
    let mut wins = 0.0;
    for round in 0..games {
        let mut game = start(bots.len(), round, round.into());
        game.rules = rules;
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        while let Some(seat) = game.waiting_for() {
            let view = game.view(Some(seat));
            let action = bots[seat.index()].choose(&view, &mut rng).unwrap();
            game.act(seat, action, &mut drop).unwrap();
        }

        let winners = game.finish().unwrap().winners;
        if winners.contains(&Seat(0)) {
            wins += 1.0 / winners.len() as f64;
        }
    }
    wins / f64::from(games)
}

#[test]
fn rolls_score_as_the_rules_say() {
    for (faces, expected, left) in [
        ("44446", 400, 2),
        ("11111", 1200, 0),
        ("55555", 600, 0),
        ("12315", 250, 2),
        ("23456", 50, 4),
        ("22233", 200, 2),
        ("62616", 700, 1),
        ("2346", 0, 4),
    ] {
        assert_eq!(points(&roll(faces)), expected, "{faces}");
        assert_eq!(
            faces.len() - scoring_dice(&roll(faces)).count(),
            left,
            "{faces}"
        );
    }
}

#[test]
fn all_possible_rolls_add_up_to_the_independent_figures() {
    let busts =
        [1, 2, 3, 4, 5].map(|dice| every_roll(dice).filter(|roll| points(roll) == 0).count());
    let sums = [1, 2, 3, 4, 5].map(|dice| every_roll(dice).map(|roll| points(&roll)).sum::<u32>());
    assert_eq!(busts, [4, 16, 60, 204, 600]);
    assert_eq!(sums, [150, 1800, 18_750, 183_150, 1_675_800]);
    assert_eq!(
        every_roll(5).filter(|roll| points(roll) >= ENTRY).count(),
        1605
    );
}

#[test]
fn the_points_maximiser_banks_from_the_independent_thresholds() {
    for (dice, from) in [(1, 50), (2, 200), (3, 350), (4, 950), (5, 2800)] {
        // Each die that has been set aside has scored 50 at the least.
        for points in (50 * (DICE - dice).max(1) as u32..20_000).step_by(50) {
            assert_eq!(
                banks_for_points(points, dice),
                points >= from,
                "{points} with {dice} dice"
            );
        }
    }
}

#[test]
fn turns_average_the_independent_figures() {
    assert_eq!(format!("{:.4}", average_turn(banks_for_points)), "278.8163");
    assert_eq!(
        format!("{:.4}", average_turn(|points, _| points >= 300)),
        "238.4050"
    );
}

#[test]
fn the_bots_that_play_real_turns_average_those_figures_too() {
    for (bot, expected) in [(GreedBot::Points, 278.8163), (GreedBot::Bank300, 238.405)] {
        let mut game = table(&[50, 50]);
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        let mut banked = 0;
        for _ in 0..200_000 {
            game.totals[0] = 50;
            game.turn = Some(Seat(0));
            while let Some(action) = bot.choose(&game.view(Some(Seat(0))), &mut rng) {
                game.act(Seat(0), action, &mut drop).unwrap();
            }
            banked += game.totals[0] - 50;
        }
        let average = f64::from(banked) / 200_000.0;
        assert!(
            (average - expected).abs() < 2.5,
            "{bot:?} averaged {average}"
        );
    }
}

#[test]
fn scoring_dice_are_set_aside_and_all_five_come_back_with_the_points_still_at_risk() {
    let mut game = table(&[100, 0]);
    game.throws(&["12315"]);
    assert_eq!(game.view(None).at_risk(), 250);
    assert_eq!(game.view(None).dice_left(), 2);

    game.throws(&["15"]);
    assert_eq!(game.view(None).at_risk(), 400);
    assert_eq!(game.view(None).dice_left(), 5);

    let events = game.throws(&["22334"]);
    assert_eq!(
        events[1],
        Event::Bust {
            seat: Seat(0),
            lost: 400,
            too_low: false
        }
    );
    assert_eq!(game.totals, [100, 0]);
    assert_eq!(game.turn, Some(Seat(1)));
}

#[test]
fn until_a_player_has_banked_the_first_roll_of_a_turn_must_score_300() {
    let mut game = table(&[0, 0]);
    assert_eq!(
        game.throws(&["12315"])[1],
        Event::Bust {
            seat: Seat(0),
            lost: 0,
            too_low: true
        }
    );
    game.throws(&["33324", "52"]);
    game.banks();
    game.throws(&["33324", "22"]);
    game.throws(&["52346"]);
    game.banks();
    assert_eq!(game.totals, [0, 400]);
    assert!(
        game.view(None).needs_entry(),
        "a bust after 300 does not get a player in"
    );
}

#[test]
fn the_round_is_finished_after_5000_and_equal_totals_share_the_win() {
    let mut game = table(&[4950, 4900, 4900, 100]);
    game.throws(&["22334", "12334"]);
    game.banks();
    game.throws(&["12334"]);
    game.banks();
    assert_eq!(game.finish(), None);
    assert_eq!(game.turn, Some(Seat(3)));

    game.throws(&["22334"]);
    assert_eq!(game.finish().unwrap().winners, [Seat(1), Seat(2)]);
    assert_eq!(
        game.act(Seat(0), Action::Roll, &mut drop),
        Err(Illegal::GAME_OVER)
    );
}

#[test]
fn the_first_seat_rotates_on_a_rematch() {
    for (round, first) in [(0, 0), (1, 1), (2, 2), (3, 0)] {
        assert_eq!(start(3, round, 1).waiting_for(), Some(Seat(first)));
    }
}

#[test]
fn the_best_bot_reads_the_scoreboard() {
    let advice = |totals: &[u32], turn, rolls: &[&str]| {
        let mut game = table(totals);
        game.turn = Some(Seat(turn));
        game.throws(rolls);
        Hint::of(&game.view(None)).unwrap().best
    };
    assert_eq!(advice(&[1000, 1000], 1, &["66612"]), Action::Bank);
    assert_eq!(
        advice(&[5000, 1000], 1, &["66612"]),
        Action::Roll,
        "banking would lose for certain"
    );
    assert_eq!(advice(&[1000, 1000], 1, &["52346"]), Action::Roll);
    assert_eq!(
        advice(&[1000, 4950], 1, &["52346"]),
        Action::Bank,
        "banking wins"
    );
    assert_eq!(
        advice(&[4950, 4950], 0, &["52346"]),
        Action::Roll,
        "the rival still has a turn"
    );
    assert_eq!(
        advice(&[5100, 4900, 4950], 1, &["52346", "1234"]),
        Action::Roll,
        "still behind"
    );
}

#[test]
fn the_best_bot_wins_as_often_as_optimal_play_does() {
    use GreedBot::*;
    let rules = Rules::default();
    assert!((0.45..0.55).contains(&duel::Duel::of(rules).openers_chance(0, 0)));
    // The tolerance is three standard errors of this many games.
    assert!((share_of_wins(rules, &[Best, Bank300], 4000) - 0.644).abs() < 0.023);
    assert!(share_of_wins(rules, &[Best, Points, Points, Points], 4000) > 0.26);
}

#[test]
fn the_hint_gives_the_odds_of_a_bust() {
    let mut game = table(&[0, 0]);
    let chance = |game: &Greed| {
        let view = game.view(None);
        (Hint::bust_chance(&view, view.dice_left()) * 7776.0).round()
    };
    assert_eq!(chance(&game), 7776.0 - 1605.0);
    game.throws(&["44446"]);
    assert_eq!(chance(&game), 16.0 * 216.0);
}

proptest! {
    #![proptest_config(crate::seeded(2000))]

    #[test]
    fn random_games_end_after_whole_rounds_refuse_without_change_and_survive_saving(
        seats in Greed::SEATS, round in 0..8u32, seed: u64,
    ) {
        let mut game = start(seats, round, seed);
        let mut reloaded = game.clone();
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut turns = vec![0; seats];
        while let Some(seat) = game.waiting_for() {
            prop_assert!(turns[0] < 1000);
            let is_first_roll = game.rolls.is_empty();
            let rolls = is_first_roll || rng.random_bool(0.4);
            let action = if rolls { Action::Roll } else { Action::Bank };

            let out_of_turn = reloaded.act(seat.next(seats), action, &mut |_| panic!());
            prop_assert_eq!(out_of_turn, Err(Illegal::NOT_YOUR_TURN));
            if is_first_roll {
                turns[seat.index()] += 1;
                prop_assert!(reloaded.act(seat, Action::Bank, &mut |_| panic!()).is_err());
            }

            if rng.random_bool(0.05) {
                let saved = wire::encode(&reloaded.save());
                reloaded = Greed::load(wire::decode(&saved).unwrap()).unwrap();
            }
            game.act(seat, action, &mut drop).unwrap();
            reloaded.act(seat, action, &mut drop).unwrap();
        }

        prop_assert_eq!(reloaded.finish(), game.finish());
        prop_assert!(turns.iter().all(|&count| count == turns[0]));
        prop_assert!(game.is_last_round());
    }
}
