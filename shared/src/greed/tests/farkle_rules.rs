//! These tests check Farkle's scoring, its turn and its bots.

use super::*;
use crate::table::TableView;

const RULES: Rules = Rules {
    variant: Variant::Farkle,
    target: 2000,
};

fn farkle_table(totals: &[u32]) -> Greed {
    let mut game = table(totals);
    game.rules = RULES;
    game
}

impl Greed {
    /// Keeps the dice thrown that have an `x` in their place.
    fn keeps(&mut self, marks: &str) -> Result<(), Illegal> {
        let places = marks.match_indices('x').map(|(place, _)| place);
        let selection = places.fold(Selection::default(), Selection::toggled);
        self.keep_selection(self.turn.unwrap(), selection, &mut drop)
    }
}

#[test]
fn dice_that_are_kept_score_as_the_rules_say() {
    for (faces, points) in [
        ("15", Some(150)),
        ("222", Some(200)),
        ("2222", Some(400)),
        ("22222", Some(800)),
        ("111111", Some(8000)),
        ("222333", Some(500)),
        ("615243", Some(1500)),
        ("223344", Some(1500)),
        ("222244", Some(1500)),
        ("111155", Some(2100)),
        ("2233", None),
        ("12345", None),
        ("152", None),
    ] {
        assert_eq!(farkle::points(&roll(faces)), points, "{faces}");
    }
}

#[test]
fn busts_and_the_best_turn_come_to_the_independent_figures() {
    let is_bust = |roll: &Roll| farkle::richest_keep(roll).is_none();
    let busts = [1, 2, 3, 4, 5, 6].map(|dice| every_roll(dice).filter(is_bust).count());
    assert_eq!(busts, [4, 16, 60, 204, 600, 1080]);

    let turn = turn_for_points(Variant::Farkle);
    let average = turn.opening_values(false)[0] * 50.0;
    assert_eq!(format!("{average:.4}"), "590.6608");
    let banks_from = |dice| (1..).find(|&units| turn.banks(units, dice)).unwrap() * 50;
    assert_eq!(
        [1, 2, 3, 4, 5, 6].map(banks_from),
        [350, 250, 450, 1050, 3100, 18_000]
    );
}

#[test]
fn a_player_keeps_any_dice_that_score_and_no_others() {
    let mut game = farkle_table(&[0, 0]);
    game.throws(&["122253"]);
    assert!(game.act(Seat(0), Action::Roll, &mut drop).is_err());
    for marks in ["", ".xx", "x....x", "x.....x"] {
        assert!(game.keeps(marks).is_err(), "{marks}");
    }
    assert_eq!(game.view(None).bankable(), 350);

    game.keeps("x").unwrap();
    game.throws(&["11346"]);
    game.keeps("xx").unwrap();
    assert_eq!(
        game.view(None).at_risk(),
        300,
        "dice of two rolls make no set"
    );
    game.throws(&["444"]);
    game.keeps("xxx").unwrap();
    assert_eq!(game.view(None).dice_left(), 6);

    game.throws(&["523466"]);
    game.banks();
    assert_eq!(
        game.totals,
        [750, 0],
        "banking takes the 5, and needs no entry"
    );
}

#[test]
fn a_bust_loses_all_that_was_kept() {
    let mut game = farkle_table(&[100, 0]);
    game.throws(&["111234"]);
    game.keeps("xxx").unwrap();
    let events = game.throws(&["234"]);
    assert!(matches!(events[1], Event::Bust { lost: 1000, .. }));
    assert_eq!(game.totals, [100, 0]);
    assert_eq!(game.turn, Some(Seat(1)));
}

#[test]
fn dice_that_wait_for_a_pick_survive_a_save_and_the_wire() {
    let mut game = farkle_table(&[0, 0]);
    game.throws(&["122253"]);
    let view = game.view(Some(Seat(0)));
    assert_eq!(Greed::load(game.save()).unwrap().view(Some(Seat(0))), view);
    assert_eq!(View::from_payload(&view.to_payload()).unwrap(), view);
    assert_eq!(table(&[0, 0]).view(None).to_payload().tag, 301);
}

#[test]
fn the_hint_picks_dice_and_reads_the_target() {
    let advice = |totals: &[u32], faces| {
        let mut game = farkle_table(totals);
        game.turn = Some(Seat(1));
        game.throws(&[faces]);
        Hint::of(&game.view(None)).unwrap().best
    };
    assert_eq!(
        advice(&[0, 0], "152346"),
        Action::KeepAndRoll(Selection(0b11_1111))
    );
    assert_eq!(
        advice(&[0, 0], "152336"),
        Action::KeepAndRoll(Selection(0b1))
    );
    assert_eq!(advice(&[0, 1850], "152336"), Action::Bank);
    assert_ne!(advice(&[2100, 1850], "152336"), Action::Bank);
}

#[test]
fn the_best_bot_wins_against_itself_as_often_as_the_solution_says_and_beats_the_others() {
    use GreedBot::*;
    let classic = Rules {
        target: 2000,
        ..Rules::default()
    };
    for rules in [RULES, classic] {
        let mut wins = 0.0;
        for seed in 0..3000 {
            let mut game = start(2, 0, seed);
            game.rules = rules;
            while let Some(hint) = Hint::of(&game.view(None)) {
                game.act(game.turn.unwrap(), hint.best, &mut drop).unwrap();
            }
            let winners = game.finish().unwrap().winners;
            wins += f64::from(winners.contains(&Seat(0))) / winners.len() as f64;
        }
        // The tolerance is three standard errors of this many games.
        let foretold = duel::Duel::of(rules).openers_chance(0, 0);
        assert!(
            (wins / 3000.0 - foretold).abs() < 0.028,
            "{wins} for {foretold}"
        );
        assert!(share_of_wins(rules, &[Best, Points], 3000) > 0.51);
        assert!(share_of_wins(rules, &[Best, Bank300], 1000) > 0.55);
    }
}

#[test]
fn someone_joins_only_as_a_round_begins() {
    let mut game = farkle_table(&[0, 0]);
    game.throws(&["122253"]);
    assert!(!game.add_seat());
    game.banks();
    assert!(!game.add_seat());
    game.throws(&["223346"]);
    assert!(game.add_seat());
    assert_eq!(game.totals, [350, 0, 0]);
}
