//! These tests check each rule of a turn, and each way in which the rule sets differ there.

use super::Action::{Challenge, Draw, Keep, Name};
use super::Colour::{Blue, Green, Red};
use super::*;

#[test]
fn a_card_must_match_the_colour_number_or_symbol_or_be_wild() {
    let game = table(Standard, &["R1 B5 B6 GS W W4", "R2"], "R5", PILE);
    assert!(game.view(Some(Seat(0))).playable().eq(cards("R1 B5 W W4")));
    table(Standard, &["GS B6 G1", "R2"], "RS", PILE)
        .refuses(0, play("B6"), "matches neither")
        .refuses(0, play("R2"), "do not hold")
        .refuses(1, play("R2"), "not your turn")
        .does(0, play("GS"));
}

#[test]
fn after_a_wild_its_player_names_the_colour_that_must_follow() {
    table(Standard, &["W R1 R2", "R3 G3"], "R5", PILE)
        .refuses(0, Name(Green), "only after a wild")
        .does(0, play("W"))
        .refuses(0, play("R1"), "Name a colour first")
        .refuses(1, Name(Red), "not your turn")
        .does(0, Name(Green))
        .refuses(1, play("R3"), "matches neither")
        .does(1, play("G3"));
}

#[test]
fn skip_reverse_and_draw_two_move_the_turn() {
    for set in [Standard, Classroom] {
        let after = |card| {
            table(set, &["RS RR R+2", "B1", "B1", "B1"], "R5", PILE)
                .does(0, play(card))
                .standing()
        };
        assert_eq!(after("RS"), (2, vec![2, 1, 1, 1]));
        assert_eq!(after("RR"), (3, vec![2, 1, 1, 1]));
        assert_eq!(after("R+2"), (2, vec![2, 3, 1, 1]));
    }
}

#[test]
fn with_two_players_reverse_skips_only_under_standard_rules() {
    let next = |set| {
        table(set, &["RR R1 R2", "B1"], "R5", PILE)
            .does(0, play("RR"))
            .turn
    };
    assert_eq!(next(Standard), Seat(0));
    assert_eq!(next(Classroom), Seat(1));
}

#[test]
fn under_standard_rules_one_may_always_draw_and_then_play_only_that_card() {
    let mut game = table(Standard, &["R1 R2 R3", "B1"], "R5", "R9 G1");
    game.refuses(0, Keep, "Play a card or draw").does(0, Draw);
    game.refuses(0, play("R1"), "only the drawn card")
        .refuses(0, Draw, "drawn already");
    assert_eq!(game.clone().does(0, play("R9")).standing(), (1, vec![3, 1]));
    assert_eq!(game.does(0, Keep).standing(), (1, vec![4, 1]));
    assert_eq!(game.does(1, Draw).legal_actions(Seat(1)), [Keep]);
}

#[test]
fn under_classroom_rules_one_draws_only_in_need_and_a_playable_card_is_played() {
    table(Classroom, &["R1 B2", "B1"], "R5", PILE).refuses(0, Draw, "nothing to play");
    let mut game = table(Classroom, &["B2 B3", "B1"], "R5", "R9 G1 W");
    assert_eq!(game.does(0, Draw).standing(), (1, vec![2, 1]));
    assert_eq!(game.top.short(), "R9");
    assert_eq!(game.does(1, Draw).standing(), (0, vec![2, 2]));
    assert_eq!(
        game.does(0, Draw).does(0, Name(Blue)).standing(),
        (1, vec![2, 2])
    );
}

#[test]
fn a_wild_draw_four_may_be_challenged_under_standard_rules() {
    let played = |set, hand| {
        let mut game = table(set, &[hand, "B1", "B1"], "R5", PILE);
        game.does(0, play("W4")).does(0, Name(Blue));
        game
    };
    let honest = "W4 B5 W";
    let bluff = "W4 R1 G1";

    let mut accepted = played(Standard, bluff);
    accepted
        .refuses(1, play("B1"), "or challenge")
        .does(1, Draw);
    assert_eq!(accepted.standing(), (2, vec![2, 5, 1]));

    let mut guilty = played(Standard, bluff);
    guilty
        .refuses(2, Challenge, "not your turn")
        .does(1, Challenge);
    assert_eq!(guilty.standing(), (1, vec![6, 1, 1]));

    let mut innocent = played(Standard, honest);
    innocent.does(1, Challenge);
    assert_eq!(innocent.standing(), (2, vec![2, 7, 1]));

    let mut classroom = played(Classroom, bluff);
    classroom.refuses(2, Challenge, "no Wild Draw Four");
    assert_eq!(classroom.standing(), (2, vec![2, 5, 1]));
}

#[test]
fn with_stacking_a_draw_card_of_the_same_kind_passes_the_sum_on() {
    let mut game = table(Standard, &["R+2 B1 B2", "G+2 W4 R1", "B1 B2"], "R5", PILE);
    game.rules.stacking = true;
    game.does(0, play("R+2"))
        .refuses(1, play("R1"), "Stack")
        .refuses(1, play("W4"), "Stack")
        .does(1, play("G+2"));
    assert_eq!(game.does(2, Draw).standing(), (0, vec![2, 2, 6]));
}

#[test]
fn with_drawing_until_playable_one_draw_takes_cards_up_to_the_first_that_fits() {
    for (set, standing) in [(Standard, (0, vec![6, 1])), (Classroom, (1, vec![5, 1]))] {
        let mut game = table(set, &["B1", "B2"], "R5", PILE);
        game.rules.draw_until_playable = true;
        assert_eq!(game.does(0, Draw).standing(), standing);
    }
}

#[test]
fn of_two_equal_cards_a_player_can_say_which_goes() {
    let mut game = table(Classroom, &["R5 G2 R5", "B1"], "R9", "");
    game.refuses(0, Action::PlayAt(3), "do not hold").refuses(
        0,
        Action::PlayAt(1),
        "matches neither",
    );
    assert_eq!(
        game.does(0, Action::PlayAt(2)).hand(Seat(0)),
        cards("R5 G2")
    );
}

#[test]
fn drawing_shows_that_a_player_lacks_the_colour_until_they_get_more_cards() {
    let mut game = table(Classroom, &["G1 G2", "R+2 R1 R2"], "R9", "B3 B4 B5");
    game.does(0, Draw);
    assert_eq!(game.player(Seat(0)).might_hold(Red), 0);
    game.does(1, play("R+2"));
    assert_eq!(game.player(Seat(0)).might_hold(Red), 2);
}
