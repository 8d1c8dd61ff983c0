//! What must hold over thousands of games.

use proptest::prelude::*;
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::*;
use crate::protocol::wire::{decode, encode};
use crate::table::Bot;

/// Plays a match between bots, telling every event.
fn bots_play(rules: Rules, bots: &[UnoBot], seed: u64, tell: &mut impl FnMut(Event)) -> Finish {
    let mut game = Uno::new(
        rules,
        Opening {
            seats: bots.len(),
            round: seed as u32,
            seed,
        },
        tell,
    );
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    while let Some(seat) = game.waiting_for() {
        let action = bots[seat.index()]
            .choose(&game.view(Some(seat)), &mut rng)
            .unwrap();
        game.act(seat, action, tell).unwrap();
    }
    game.finish().unwrap()
}

/// Any legal action of any seat, or letting time pass. Cards are favoured, or hands would only grow.
fn random_move(game: &mut Uno, rng: &mut ChaCha8Rng) {
    let seat = game.waiting_for().filter(|_| rng.random_bool(0.9));
    let seat = seat.unwrap_or_else(|| Seat(rng.random_range(0..game.seats() as u8)));
    let legal = game.legal_actions(seat);
    match legal.choose_weighted(rng, |action| {
        if matches!(action, Action::Play(_)) {
            30
        } else {
            1
        }
    }) {
        Ok(&action) => game.act(seat, action, &mut drop).unwrap(),
        Err(_) => game.elapse(game.deadline().unwrap_or_default(), &mut drop),
    }
}

fn any_rules() -> impl Strategy<Value = Rules> {
    let lengths = prop::sample::select(vec![
        Length::Hands(1),
        Length::Hands(1),
        Length::Hands(3),
        Length::ToPoints(500),
    ]);
    (
        prop::sample::select(vec![Standard, Classroom]),
        lengths,
        any::<bool>(),
        any::<bool>(),
    )
        .prop_map(|(set, length, stacking, draw_until_playable)| Rules {
            set,
            length,
            stacking,
            draw_until_playable,
        })
}

#[test]
fn four_first_card_players_average_the_independent_figures_under_classroom_rules() {
    const GAMES: u32 = 100_000;
    let mut points = 0;
    let mut played = 0;
    for seed in 0..GAMES {
        let mut count = |event| played += u32::from(matches!(event, Event::Played { .. }));
        points += bots_play(
            Rules::single_hand(Classroom),
            &[UnoBot::First; 4],
            seed.into(),
            &mut count,
        )
        .scores
        .iter()
        .sum::<u32>();
    }
    let [points, played] = [points, played].map(|sum| f64::from(sum) / f64::from(GAMES));
    assert!(
        (points - 109.3).abs() <= 0.5 && (played - 45.0).abs() <= 0.1,
        "{points} points, {played} cards"
    );
}

#[test]
fn the_best_bot_beats_the_others_under_both_rule_sets() {
    for (set, other) in [(Standard, UnoBot::Random), (Classroom, UnoBot::First)] {
        let bots = [UnoBot::Best, other, other, other];
        let won = |&seed: &u64| {
            bots_play(Rules::single_hand(set), &bots, seed, &mut drop).winners == [Seat(0)]
        };
        let wins = (0..5000).filter(won).count();
        assert!(
            wins > 1450,
            "{wins} wins of 5,000 under {set:?}, where 1,250 is even"
        );
    }
}

proptest! {
    #![proptest_config(crate::seeded(4000))]

    #[test]
    fn random_games_keep_108_cards_always_have_a_move_and_end(rules in any_rules(), seats in Uno::SEATS, seed: u64) {
        let mut game = Uno::new(rules, Opening { seats, round: 0, seed }, &mut drop);
        let (mut rng, mut moves) = (ChaCha8Rng::seed_from_u64(seed), 0);
        while game.finish().is_none() {
            match game.waiting_for() {
                Some(seat) => prop_assert!(game.legal_actions(seat).into_iter().any(|action| !Uno::is_aside(action))),
                None => prop_assert!(game.deadline().is_some()),
            }
            random_move(&mut game, &mut rng);
            prop_assert_eq!(game.check_soundness(), Ok(()));
            moves += 1;
            prop_assert!(moves < 200_000);
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn a_loaded_game_goes_on_exactly_and_a_refused_action_changes_nothing(rules in any_rules(), seats in Uno::SEATS, seed: u64) {
        let mut game = Uno::new(rules, Opening { seats, round: 0, seed }, &mut drop);
        let (mut reloaded, mut rng) = (game.clone(), ChaCha8Rng::seed_from_u64(seed));
        let others = [Action::Draw, Action::Keep, Action::Challenge, Action::CallUno, Action::Catch, Action::Name(Colour::Red)];
        let actions: Vec<Action> = Card::DECK.into_iter().step_by(9).map(Action::Play).chain(others).collect();
        for _ in 0..150 {
            let (seat, action) = (Seat(rng.random_range(0..12)), *actions.choose(&mut rng).unwrap());
            if !game.legal_actions(seat).contains(&action) {
                prop_assert!(reloaded.act(seat, action, &mut |_| panic!()).is_err());
            }
            random_move(&mut reloaded, &mut rng.clone());
            random_move(&mut game, &mut rng);
            let saved = encode(&reloaded.save());
            prop_assert_eq!(&saved, &encode(&game.save()));
            reloaded = Uno::load(decode(&saved).unwrap()).unwrap();
        }
    }

    #[test]
    fn a_glance_at_the_game_shows_just_what_one_at_the_view_does(rules in any_rules(), seats in Uno::SEATS, seed: u64) {
        let mut game = Uno::new(rules, Opening { seats, round: 0, seed }, &mut drop);
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        while let Some(seat) = game.waiting_for() {
            let view = game.view(Some(seat));
            prop_assert_eq!((Some(game.glance()), game.neighbours()), (view.glance(), view.neighbours()));
            for index in 0..=view.hand.len() as u8 {
                let offered = game.glance().choices().any(|choice| choice == Action::PlayAt(index));
                prop_assert_eq!(game.check(seat, Action::PlayAt(index)).is_ok(), offered);
            }
            // Under classroom rules nobody draws by choice, so the clues are never wrong.
            for (hand, player) in game.hands.iter().zip(&view.players).filter(|_| !rules.is_standard() && !rules.stacking) {
                for colour in Colour::ALL {
                    let held = hand.iter().filter(|card| card.colour() == Some(colour)).count();
                    prop_assert!(held <= player.might_hold(colour).into());
                }
            }
            random_move(&mut game, &mut rng);
        }
    }

    #[test]
    fn a_view_has_the_same_bytes_whatever_its_viewer_cannot_see(rules in any_rules(), seats in Uno::SEATS, seed: u64) {
        let mut game = Uno::new(rules, Opening { seats, round: 0, seed }, &mut drop);
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        for _ in 0..150 {
            if game.waiting_for().is_none() {
                break;
            }
            let viewer = rng.random_bool(0.8).then(|| Seat(rng.random_range(0..seats as u8)));
            let mut twin = Uno { rng: ChaCha8Rng::seed_from_u64(rng.random()), ..game.clone() };
            twin.claim.iter_mut().for_each(|claim| claim.held_the_colour ^= true);
            let others = Seat::all().zip(&mut twin.hands).filter(|(seat, _)| Some(*seat) != viewer);
            let hidden: Vec<&mut Card> = others.flat_map(|(_, hand)| hand.iter_mut()).chain(&mut twin.draw_pile).collect();
            let mut shuffled: Vec<Card> = hidden.iter().map(|card| **card).collect();
            shuffled.shuffle(&mut rng);
            hidden.into_iter().zip(shuffled).for_each(|(place, card)| *place = card);

            prop_assert_eq!(encode(&twin.view(viewer)), encode(&game.view(viewer)));
            random_move(&mut game, &mut rng);
        }
    }
}
