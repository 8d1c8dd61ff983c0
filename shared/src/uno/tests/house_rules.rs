//! These tests play the corners of 7-0 and of jumping in.

use super::*;
use crate::protocol::wire;
use crate::table::{Bot, TableView};

fn house_table(hands: &[&str], top: &str) -> Uno {
    let mut game = table(Standard, hands, top, PILE);
    game.rules.house = HouseRules {
        seven_zero: true,
        jump_in: true,
    };
    game
}

fn best_move(game: &Uno, seat: u8) -> Option<Action> {
    UnoBot::Best.choose(
        &game.view(Some(Seat(seat))),
        &mut ChaCha8Rng::seed_from_u64(0),
    )
}

#[test]
fn a_seven_swaps_with_the_player_picked_and_at_a_table_of_two_at_once() {
    let mut game = house_table(&["R7 G1 G2", "B1", "B5 B6 B8"], "R1");
    game.refuses(0, Action::Swap(Seat(1)), "only after a 7")
        .does(0, play("R7"))
        .refuses(0, Action::Draw, "swap hands")
        .refuses(0, Action::Swap(Seat(0)), "another player")
        .refuses(0, Action::Swap(Seat(3)), "another player")
        .refuses(1, Action::Swap(Seat(2)), "not your turn")
        .does(0, Action::Swap(Seat(1)));
    assert_eq!(game.hand(Seat(0)), cards("B1"));
    assert_eq!(game.standing(), (1, vec![1, 2, 3]));
    game.refuses(1, Action::Catch, "nobody to catch");

    let mut game = house_table(&["R7 G1", "B1 B2 B3"], "R1");
    assert_eq!(game.does(0, play("R7")).standing(), (1, vec![3, 1]));
    assert_eq!(game.exposed, None);
}

#[test]
fn a_zero_passes_every_hand_the_way_that_play_goes() {
    for (clockwise, then) in [(true, (1, vec![4, 2, 1])), (false, (2, vec![1, 4, 2]))] {
        let mut game = house_table(&["R0 G1 G2", "B1", "B5 B6 B8 B9"], "R1");
        game.clockwise = clockwise;
        assert_eq!(game.does(0, play("R0")).standing(), then);
    }
}

#[test]
fn a_last_card_wins_and_swaps_nothing() {
    for last in ["R7", "R0"] {
        let mut game = house_table(&[last, "B1", "B5"], "R1");
        assert_eq!(game.does(0, play(last)).went_out(), Some((Seat(0), 6)));
    }
}

#[test]
fn a_swap_shows_each_of_the_two_their_new_hand_and_nobody_else_anything() {
    let seen_by = |viewer, second_hand| {
        let mut game = house_table(&["R7 G1 G2", second_hand, "B5 B6"], "R1");
        let mut events = Vec::new();
        for action in [play("R7"), Action::Swap(Seat(1))] {
            game.act(Seat(0), action, &mut |event| events.push(event))
                .unwrap();
        }
        wire::encode(&(events, game.view(viewer).to_payload()))
    };
    for viewer in [None, Some(Seat(1)), Some(Seat(2))] {
        assert_eq!(seen_by(viewer, "B1 Y3"), seen_by(viewer, "W4 GS"));
    }
    assert_ne!(
        seen_by(Some(Seat(0)), "B1 Y3"),
        seen_by(Some(Seat(0)), "W4 GS")
    );
}

#[test]
fn only_the_twin_of_the_top_card_jumps_in_and_play_goes_on_from_there() {
    let hands = ["R5 G1 G2", "G5 R6", "B1 B2", "R5 B3 B4"];
    let mut game = house_table(&hands, "R1");
    game.does(0, play("R5"))
        .refuses(1, Action::JumpIn, "only out of turn")
        .refuses(2, Action::JumpIn, "same colour");
    assert_eq!(
        game.clone().does(3, Action::JumpIn).standing(),
        (0, vec![2, 2, 2, 2])
    );
    game.does(1, Action::Draw)
        .refuses(3, Action::JumpIn, "too late");

    let mut game = table(Standard, &hands, "R1", PILE);
    game.does(0, play("R5"))
        .refuses(3, Action::JumpIn, "house rule");

    let mut game = house_table(&["W G1 G2", "B1 B2", "W B3"], "R1");
    game.does(0, play("W"))
        .does(0, Action::Name(Colour::Red))
        .refuses(2, Action::JumpIn, "same colour");
}

#[test]
fn a_card_that_jumps_in_has_its_effect_and_adds_to_a_stack() {
    let hands = ["R+2 G1 G2", "B1 B2", "B5 B6", "R+2 B3 B4"];
    for (stacking, then) in [
        (false, (1, vec![4, 4, 2, 2])),
        (true, (0, vec![2, 2, 2, 2])),
    ] {
        let mut game = house_table(&hands, "R1");
        game.rules.stacking = stacking;
        game.does(0, play("R+2")).does(3, Action::JumpIn);
        assert_eq!(game.standing(), then);
        assert_eq!(game.owed, if stacking { 4 } else { 0 });
    }
}

#[test]
fn the_best_bot_swaps_down_keeps_a_small_hand_and_jumps_in() {
    let mut game = house_table(&["R7 R3 G1 G2 G4", "B1 B2 B3", "B5"], "R1");
    assert_eq!(best_move(&game, 0), Some(play("R7")));
    assert_eq!(
        best_move(game.does(0, play("R7")), 0),
        Some(Action::Swap(Seat(2)))
    );

    let game = house_table(&["R7 R0 R3", "B1 B2 B3 B4", "B5 B6 B8 B9"], "R1");
    assert_eq!(best_move(&game, 0), Some(play("R3")));

    let game = house_table(&["G1 G2", "B1 B2", "R1 B3 B4"], "R1");
    assert_eq!(best_move(&game, 2), Some(Action::JumpIn));
}

#[test]
fn someone_who_joins_between_hands_is_dealt_in() {
    let mut game = house_table(&["R3", "B1"], "R1");
    game.rules.length = Length::ToPoints(200);
    assert!(!game.add_seat());
    assert!(game.does(0, play("R3")).add_seat());
    game.elapse(BETWEEN_HANDS, &mut drop);
    assert_eq!(game.totals, [1, 0, 0]);
    assert!(game.hand_sizes().iter().all(|&size| size >= 7));
    assert_eq!(game.check_soundness(), Ok(()));
}
