//! These tests check the deck, and how a hand begins and ends under each rule set.

use super::Action::{Draw, Name};
use super::Colour::Red;
use super::*;

/// Sets up three seats, of which the last deals, and turns the first card of `pile`.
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
    assert_eq!(Card::DECK.len(), 108);
    let points: u32 = Card::DECK.into_iter().map(Card::points).sum();
    assert_eq!(points, 1240);
    for card in Card::DECK {
        assert_eq!(card.to_string().parse(), Ok(card));
    }
}

#[test]
fn seven_cards_are_dealt_and_the_start_rotates_or_is_random() {
    let mut classroom_starts = [0; 4];
    for seed in 0..400 {
        let game = deal(Rules::single_hand(Classroom), 4, 0, seed);
        assert_eq!(game.hand_sizes(), [7; 4]);
        classroom_starts[game.turn.index()] += 1;

        let game = deal(Rules::single_hand(Standard), 4, seed as u32, seed);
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
    assert_eq!(reversed.turn, Seat(2));
    assert!(!reversed.clockwise);

    turned(Standard, "W")
        .refuses(0, play("R1"), "Name a colour")
        .does(0, Name(Red))
        .does(0, play("R1"));

    let put_back = turned(Standard, "W4");
    assert_ne!(put_back.top, Card::WILD_DRAW_FOUR);
    assert!(put_back.draw_pile.contains(&Card::WILD_DRAW_FOUR));
}

#[test]
fn under_classroom_rules_wilds_are_turned_past_and_the_first_card_has_no_effect() {
    let game = turned(Classroom, "W W4 G+2");
    assert_eq!(game.top.short(), "G+2");
    assert_eq!(game.discards, cards("W W4"));
    assert_eq!(game.hand_sizes(), [3; 3]);
    assert!(turned(Classroom, "GR").clockwise);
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
        assert_eq!(finish.scores, [points, 0, 0], "{set:?} {last}");
        assert_eq!(finish.winners, [Seat(0)], "{set:?} {last}");
    }

    let mut against_a_zero = table(Standard, &["R1", "B0"], "R5", PILE);
    against_a_zero.does(0, play("R1"));
    assert_eq!(against_a_zero.finish().unwrap().winners, [Seat(0)]);
}

#[test]
fn an_empty_draw_pile_is_made_anew_from_under_the_top_card() {
    let mut game = table(Standard, &["B1", "B2"], "R5", "");
    game.discards = cards("G1 G1 G1");
    game.does(0, Draw);
    assert_eq!(game.top.short(), "R5");
    assert_eq!(game.hand(Seat(0)), cards("B1 G1"));
    assert_eq!(game.draw_pile.len(), 2);
    assert!(game.discards.is_empty());
}

#[test]
fn with_nothing_to_draw_standard_play_goes_on_and_a_classroom_game_ends_without_score() {
    let mut standard = table(Standard, &["B1", "B2"], "R5", "");
    assert_eq!(standard.does(0, Draw).waiting_for(), Some(Seat(1)));

    for (hand, action) in [("B1", Draw), ("R+2 B1", play("R+2"))] {
        let finish = table(Classroom, &[hand, "B2"], "R5", "")
            .does(0, action)
            .finish()
            .unwrap();
        assert_eq!(finish.scores, [0, 0]);
        assert!(finish.winners.is_empty());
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
        if ends {
            assert_eq!(game.hand_number, 1);
            assert_eq!(game.dealer, Seat(1));
        } else {
            assert_eq!(game.hand_number, 2);
            assert_eq!(game.dealer, Seat(0));
        }
    }
}

#[test]
fn a_fresh_deal_changes_the_secret_hands_and_the_pile_and_nothing_that_is_known() {
    let before = deal(Rules::single_hand(Standard), 3, 0, 1);
    let mut after = before.clone();
    after.deal_afresh(&[Seat(1)], 2);

    after.check_soundness().unwrap();
    for viewer in [None, Some(Seat(0)), Some(Seat(2))] {
        assert_eq!(after.view(viewer), before.view(viewer));
    }
    assert_ne!(after.hand(Seat(1)), before.hand(Seat(1)));
    assert_ne!(after.draw_pile, before.draw_pile);
}

#[test]
fn after_a_fresh_deal_a_challenge_tells_of_the_new_hand() {
    let mut verdicts = Vec::new();
    for seed in 0..20 {
        let mut game = table(Standard, &["W4 R1 G1", "B1 B2"], "R5", "R2 Y1 Y2");
        game.does(0, play("W4")).does(0, Name(Colour::Blue));
        game.deal_afresh(&[Seat(0)], seed);

        let holds_red = game.hand(Seat(0)).iter().any(|card| card.has_colour(Red));
        assert_eq!(game.draw_four.unwrap().held_the_colour, holds_red);
        verdicts.push(holds_red);
    }
    assert!(verdicts.contains(&true) && verdicts.contains(&false));
}
