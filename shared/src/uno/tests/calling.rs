//! These tests check calling Uno, and catching a player who has not.

use super::Action::{CallUno, Catch, Draw, Keep, Name};
use super::Colour::Red;
use super::*;
use crate::table::Bot;

#[test]
fn whoever_does_not_call_uno_can_be_caught_after_the_grace_until_the_next_move() {
    let mut game = table(Standard, &["R1 R2", "R3 R4 R6", "B1 B2"], "R5", PILE);
    game.refuses(2, CallUno, "as you play")
        .refuses(1, Catch, "nobody to catch");
    game.clone()
        .does(0, CallUno)
        .refuses(0, CallUno, "already")
        .does(0, play("R1"))
        .refuses(1, Catch, "nobody");

    game.does(0, play("R1"))
        .refuses(2, Catch, "still have a moment");
    assert_eq!(game.deadline(), Some(GRACE));
    game.elapse(GRACE, &mut drop);
    game.clone().does(0, CallUno).refuses(2, Catch, "nobody");
    game.clone().does(1, play("R3")).refuses(2, Catch, "nobody");
    game.refuses(0, Catch, "nobody")
        .does(2, Catch)
        .refuses(1, Catch, "nobody");
    assert_eq!(game.standing(), (1, vec![3, 3, 2]));
}

#[test]
fn a_call_lapses_unless_the_card_is_played() {
    let mut game = table(Standard, &["B1", "B2 B3"], "R5", "R9");
    game.does(0, Draw).does(0, CallUno).does(0, Keep);
    assert!(!game.called_uno[0]);
}

#[test]
fn no_bot_plays_on_before_a_missing_call_can_be_caught() {
    for &bot in UnoBot::ALL {
        let mut game = table(Standard, &["R1 R2", "R3 R4 R6"], "R5", PILE);
        let choice =
            |game: &Uno| bot.choose(&game.view(Some(Seat(1))), &mut ChaCha8Rng::seed_from_u64(1));
        assert_eq!(choice(game.does(0, play("R1"))), None);
        game.elapse(GRACE, &mut drop);
        assert_eq!(choice(&game).unwrap() == Catch, bot == UnoBot::Best);
    }
}

#[test]
fn the_grace_waits_for_a_wilds_colour_and_classroom_rules_call_for_you() {
    let mut game = table(Standard, &["W R2", "B1"], "R5", PILE);
    game.does(0, play("W")).elapse(GRACE * 9, &mut drop);
    game.does(0, Name(Red)).refuses(1, Catch, "a moment");
    assert_eq!(game.deadline(), Some(GRACE));

    let mut game = table(Classroom, &["R1 R2", "B1"], "R5", PILE);
    game.does(0, play("R1")).elapse(GRACE, &mut drop);
    assert!(game.refuses(1, Catch, "nobody").called_uno[0]);
}
