//! These tests check what must hold over thousands of games.

use proptest::prelude::*;
use proptest::test_runner::TestCaseResult;
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::*;
use crate::protocol::wire::{decode, encode};
use crate::table::Bot;

/// Plays a game between bots, and gives every event to `emit`.
fn bots_play(rules: Rules, bots: &[UnoBot], seed: u64, emit: &mut impl FnMut(Event)) -> Finish {
    let opening = Opening {
        seats: bots.len(),
        round: seed as u32,
        seed,
    };
    let mut game = Uno::new(rules, opening, emit);
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    while let Some(seat) = game.waiting_for() {
        let view = game.view(Some(seat));
        let action = bots[seat.index()].choose(&view, &mut rng).unwrap();
        game.act(seat, action, emit).unwrap();
    }
    game.finish().unwrap()
}

fn random_seat(game: &Uno, rng: &mut ChaCha8Rng) -> Seat {
    Seat(rng.random_range(0..game.seats() as u8))
}

/// Makes any legal action of any seat, or lets time pass.
fn random_move(game: &mut Uno, rng: &mut ChaCha8Rng) {
    let seat = match game.waiting_for() {
        Some(seat) if rng.random_bool(0.9) => seat,
        _ => random_seat(game, rng),
    };
    // Cards are favoured, or hands would only grow.
    let weight = |action: &Action| match action {
        Action::Play(_) => 30,
        _ => 1,
    };
    match game.legal_actions(seat).choose_weighted(rng, weight) {
        Ok(&action) => game.act(seat, action, &mut drop).unwrap(),
        Err(_) => game.elapse(game.deadline().unwrap_or_default(), &mut drop),
    }
}

prop_compose! {
    fn any_rules()(
        set in prop::sample::select(vec![Standard, Classroom]),
        length in prop::sample::select(vec![
            Length::Hands(1),
            Length::Hands(1),
            Length::Hands(3),
            Length::ToPoints(500),
        ]),
        stacking in any::<bool>(),
        draw_until_playable in any::<bool>(),
        seven_zero in any::<bool>(),
        jump_in in any::<bool>(),
    ) -> Rules {
        let house = match set {
            Standard => HouseRules { seven_zero, jump_in },
            Classroom => HouseRules::default(),
        };
        Rules { set, length, stacking, draw_until_playable, house }
    }
}

/// Returns every sort of action, with a spread of cards.
fn sample_actions() -> Vec<Action> {
    let cards = Card::DECK.into_iter().step_by(9);
    let mut actions: Vec<Action> = cards.map(Action::Play).collect();
    actions.extend([
        Action::Draw,
        Action::Keep,
        Action::Challenge,
        Action::CallUno,
        Action::Catch,
        Action::Name(Colour::Red),
        Action::Swap(Seat(1)),
        Action::JumpIn,
    ]);
    actions
}

fn check_clues_are_right(game: &Uno, view: &View) -> TestCaseResult {
    for (hand, player) in game.hands.iter().zip(&view.players) {
        for colour in Colour::ALL {
            let held = hand.iter().filter(|card| card.colour() == Some(colour));
            prop_assert!(held.count() <= player.might_hold(colour).into());
        }
    }
    Ok(())
}

/// Returns a copy of a game in which everything that `viewer` cannot see has been changed.
fn with_other_secrets(game: &Uno, viewer: Option<Seat>, rng: &mut ChaCha8Rng) -> Uno {
    let mut twin = game.clone();
    twin.rng = ChaCha8Rng::seed_from_u64(rng.random());
    if let Some(draw_four) = &mut twin.draw_four {
        draw_four.held_the_colour = !draw_four.held_the_colour;
    }

    let mut hidden: Vec<&mut Card> = Vec::new();
    for (seat, hand) in Seat::all().zip(&mut twin.hands) {
        if Some(seat) != viewer {
            hidden.extend(hand.iter_mut());
        }
    }
    hidden.extend(&mut twin.draw_pile);

    let mut shuffled: Vec<Card> = hidden.iter().map(|card| **card).collect();
    shuffled.shuffle(rng);
    for (place, card) in hidden.into_iter().zip(shuffled) {
        *place = card;
    }
    twin
}

#[test]
fn four_first_card_players_average_the_independent_figures_under_classroom_rules() {
    const GAMES: u32 = 100_000;
    let rules = Rules::single_hand(Classroom);
    let mut points = 0;
    let mut played = 0;
    for seed in 0..GAMES {
        let mut count_cards = |event| {
            if let Event::Played { .. } = event {
                played += 1;
            }
        };
        let finish = bots_play(rules, &[UnoBot::First; 4], seed.into(), &mut count_cards);
        points += finish.scores.iter().sum::<u32>();
    }

    let points = f64::from(points) / f64::from(GAMES);
    let played = f64::from(played) / f64::from(GAMES);
    assert!((points - 109.3).abs() <= 0.5, "{points} points");
    assert!((played - 45.0).abs() <= 0.1, "{played} cards");
}

#[test]
fn the_best_bot_beats_the_others_under_both_rule_sets() {
    for (set, other) in [(Standard, UnoBot::Random), (Classroom, UnoBot::First)] {
        let bots = [UnoBot::Best, other, other, other];
        let mut wins = 0;
        for seed in 0..5000 {
            let finish = bots_play(Rules::single_hand(set), &bots, seed, &mut drop);
            if finish.winners == [Seat(0)] {
                wins += 1;
            }
        }
        assert!(
            wins > 1450,
            "{wins} wins of 5,000 under {set:?}, where 1,250 is even"
        );
    }
}

proptest! {
    #![proptest_config(crate::seeded(4000))]

    #[test]
    fn random_games_keep_108_cards_always_have_a_move_and_end(
        rules in any_rules(), seats in Uno::SEATS, seed: u64,
    ) {
        let mut game = deal(rules, seats, 0, seed);
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut moves = 0;
        while game.finish().is_none() {
            if let Some(seat) = game.waiting_for() {
                let legal = game.legal_actions(seat);
                prop_assert!(legal.into_iter().any(|action| !Uno::is_aside(action)));
            } else {
                prop_assert!(game.deadline().is_some());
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
    fn a_loaded_game_goes_on_exactly_and_a_refused_action_changes_nothing(
        rules in any_rules(), seats in Uno::SEATS, seed: u64,
    ) {
        let mut game = deal(rules, seats, 0, seed);
        let mut reloaded = game.clone();
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let actions = sample_actions();
        for _ in 0..150 {
            let seat = Seat(rng.random_range(0..12));
            let action = *actions.choose(&mut rng).unwrap();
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
    fn a_glance_at_the_game_shows_just_what_one_at_the_view_does(
        rules in any_rules(), seats in Uno::SEATS, seed: u64,
    ) {
        let mut game = deal(rules, seats, 0, seed);
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        while let Some(seat) = game.waiting_for() {
            let view = game.view(Some(seat));
            prop_assert_eq!(Some(game.turn_view()), view.turn_view());
            prop_assert_eq!(game.neighbours(), view.neighbours());

            for index in 0..=view.hand.len() as u8 {
                let action = Action::PlayAt(index);
                let is_offered = game.turn_view().choices().any(|choice| choice == action);
                prop_assert_eq!(game.check(seat, action).is_ok(), is_offered);
            }
            // Under classroom rules nobody draws by choice, so the clues are never wrong.
            if !rules.is_standard() && !rules.stacking {
                check_clues_are_right(&game, &view)?;
            }
            random_move(&mut game, &mut rng);
        }
    }

    #[test]
    fn a_view_has_the_same_bytes_whatever_its_viewer_cannot_see(
        rules in any_rules(), seats in Uno::SEATS, seed: u64,
    ) {
        let mut game = deal(rules, seats, 0, seed);
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        for _ in 0..150 {
            if game.waiting_for().is_none() {
                break;
            }
            let is_seated = rng.random_bool(0.8);
            let viewer = is_seated.then(|| random_seat(&game, &mut rng));
            let twin = with_other_secrets(&game, viewer, &mut rng);

            prop_assert_eq!(encode(&twin.view(viewer)), encode(&game.view(viewer)));
            random_move(&mut game, &mut rng);
        }
    }
}
