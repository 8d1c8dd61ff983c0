//! One test for each rule, and for each way in which the two rule sets differ.

use super::Action::{CallUno, Catch, Challenge, Draw, Keep, Name};
use super::Colour::{Blue, Green, Red};
use super::*;

const PILE: &str = "Y1 Y2 Y3 Y4 Y5 Y6 Y7 Y8 Y9 G9";

/// Three seats, of which the last deals, after turning the first of `pile`.
fn turned(set: RuleSet, pile: &str) -> Uno {
    let mut game = table(set, &["R1 R2 R3"; 3], "R0", &format!("{pile} {PILE}"));
    game.turn_first_card(&mut drop);
    game
}

#[test]
fn the_deck_has_108_cards_worth_1240_points_and_each_has_a_short_form() {
    let count = |short: &str| {
        Card::DECK
            .into_iter()
            .filter(|card| card.to_string() == short)
            .count()
    };
    assert_eq!(
        ["R0", "Y1", "G9", "BS", "RR", "G+2", "W", "W4"].map(count),
        [1, 2, 2, 2, 2, 2, 4, 4]
    );
    assert_eq!(
        (
            Card::DECK.into_iter().count(),
            Card::DECK.into_iter().map(Card::points).sum::<u32>()
        ),
        (108, 1240)
    );
    assert!(
        Card::DECK
            .into_iter()
            .all(|card| card.to_string().parse() == Ok(card))
    );
}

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
    assert_eq!((next(Standard), next(Classroom)), (Seat(0), Seat(1)));
}

#[test]
fn seven_cards_are_dealt_and_the_start_rotates_or_is_random() {
    let dealt = |set, round, seed| {
        Uno::new(
            Rules::single_hand(set),
            Opening {
                seats: 4,
                round,
                seed,
            },
            &mut drop,
        )
    };
    let mut classroom_starts = [0; 4];
    for seed in 0..400 {
        let game = dealt(Classroom, 0, seed);
        assert_eq!(game.standing().1, [7; 4]);
        classroom_starts[game.turn.index()] += 1;
        let game = dealt(Standard, seed as u32, seed);
        assert_eq!(game.dealer, Seat((seed + 3) as u8 % 4));
        if matches!(game.top.rank(), Some(Rank::Number(_))) {
            assert_eq!(game.turn, game.dealer.next(4));
        }
    }
    assert!(
        classroom_starts.iter().all(|&starts| starts > 70),
        "{classroom_starts:?}"
    );
}

#[test]
fn under_standard_rules_the_first_card_takes_effect() {
    assert_eq!(turned(Standard, "GS").standing(), (1, vec![3, 3, 3]));
    assert_eq!(turned(Standard, "G+2").standing(), (1, vec![5, 3, 3]));
    let reversed = turned(Standard, "GR");
    assert_eq!((reversed.turn, reversed.clockwise), (Seat(2), false));
    turned(Standard, "W")
        .refuses(0, play("R1"), "Name a colour")
        .does(0, Name(Red))
        .does(0, play("R1"));
    let put_back = turned(Standard, "W4");
    assert!(
        put_back.top != Card::WILD_DRAW_FOUR && put_back.draw_pile.contains(&Card::WILD_DRAW_FOUR)
    );
}

#[test]
fn under_classroom_rules_wilds_are_turned_past_and_the_first_card_has_no_effect() {
    let game = turned(Classroom, "W W4 G+2");
    assert_eq!(
        (vec![game.top], &game.discards, game.standing().1),
        (cards("G+2"), &cards("W W4"), vec![3; 3])
    );
    assert!(turned(Classroom, "GR").clockwise);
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
    assert_eq!(
        (game.does(0, Draw).standing(), vec![game.top]),
        ((1, vec![2, 1]), cards("R9"))
    );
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
    assert_eq!(
        played(Standard, bluff)
            .refuses(1, play("B1"), "or challenge")
            .does(1, Draw)
            .standing(),
        (2, vec![2, 5, 1])
    );
    assert_eq!(
        played(Standard, bluff)
            .refuses(2, Challenge, "not your turn")
            .does(1, Challenge)
            .standing(),
        (1, vec![6, 1, 1])
    );
    assert_eq!(
        played(Standard, honest).does(1, Challenge).standing(),
        (2, vec![2, 7, 1])
    );
    assert_eq!(
        played(Classroom, bluff)
            .refuses(2, Challenge, "no Wild Draw Four")
            .standing(),
        (2, vec![2, 5, 1])
    );
}

#[test]
fn going_out_scores_the_other_hands_with_a_last_draw_card_counting_under_standard_rules() {
    for (set, last, points) in [
        (Standard, "R1", 77),
        (Standard, "R+2", 80),
        (Standard, "W4", 87),
        (Classroom, "R+2", 77),
        (Classroom, "W4", 77),
    ] {
        let finish = table(set, &[last, "B7 GS", "W"], "R5", PILE)
            .does(0, play(last))
            .finish()
            .unwrap();
        assert_eq!(
            (finish.scores, finish.winners),
            (vec![points, 0, 0], vec![Seat(0)]),
            "{set:?} {last}"
        );
    }
    assert_eq!(
        table(Standard, &["R1", "B0"], "R5", PILE)
            .does(0, play("R1"))
            .finish()
            .unwrap()
            .winners,
        [Seat(0)]
    );
}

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
    assert_eq!(
        game.refuses(0, Catch, "nobody")
            .does(2, Catch)
            .refuses(1, Catch, "nobody")
            .standing(),
        (1, vec![3, 3, 2])
    );
}

#[test]
fn a_call_lapses_unless_the_card_is_played() {
    let mut game = table(Standard, &["B1", "B2 B3"], "R5", "R9");
    assert!(!game.does(0, Draw).does(0, CallUno).does(0, Keep).called[0]);
}

#[test]
fn no_bot_plays_on_before_a_missing_call_can_be_caught() {
    use crate::table::Bot;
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
    assert_eq!(
        game.does(0, Name(Red))
            .refuses(1, Catch, "a moment")
            .deadline(),
        Some(GRACE)
    );

    let mut game = table(Classroom, &["R1 R2", "B1"], "R5", PILE);
    game.does(0, play("R1")).elapse(GRACE, &mut drop);
    assert!(game.refuses(1, Catch, "nobody").called[0]);
}

#[test]
fn an_empty_draw_pile_is_made_anew_from_under_the_top_card() {
    let mut game = table(Standard, &["B1", "B2"], "R5", "");
    game.discards = cards("G1 G1 G1");
    game.does(0, Draw);
    assert_eq!(
        (
            vec![game.top],
            game.hands[0].to_vec(),
            game.draw_pile.len(),
            game.discards.len()
        ),
        (cards("R5"), cards("B1 G1"), 2, 0)
    );
}

#[test]
fn with_nothing_to_draw_standard_play_goes_on_and_a_classroom_game_ends_without_score() {
    assert_eq!(
        table(Standard, &["B1", "B2"], "R5", "")
            .does(0, Draw)
            .waiting_for(),
        Some(Seat(1))
    );
    for (hand, action) in [("B1", Draw), ("R+2 B1", play("R+2"))] {
        let finish = table(Classroom, &[hand, "B2"], "R5", "")
            .does(0, action)
            .finish()
            .unwrap();
        assert_eq!((finish.scores, finish.winners), (vec![0, 0], Vec::new()));
    }
}

#[test]
fn a_match_is_dealt_again_by_the_next_seat_until_it_has_its_points_or_hands() {
    for (length, total, ends) in [
        (Length::ToPoints(500), 449, false),
        (Length::ToPoints(500), 450, true),
        (Length::Hands(2), 900, false),
    ] {
        let mut game = table(Standard, &["R1", "W"], "R5", PILE);
        game.rules.length = length;
        game.totals[0] = total;
        assert_eq!(game.does(0, play("R1")).finish().is_some(), ends);
        game.elapse(BETWEEN_HANDS, &mut drop);
        assert_eq!(
            (game.hand_number, game.dealer),
            if ends { (1, Seat(1)) } else { (2, Seat(0)) }
        );
    }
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
    assert_eq!(
        game.does(0, Action::Draw)
            .player(Seat(0))
            .might_hold(Colour::Red),
        0
    );
    assert_eq!(
        game.does(1, play("R+2"))
            .player(Seat(0))
            .might_hold(Colour::Red),
        2
    );
}
