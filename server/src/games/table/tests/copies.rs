//! A copy of a table gives away nothing of the game that it was loaded from.

use std::collections::BTreeSet;

use super::*;

const HANDS: [&str; 3] = [
    "R1 R2 R3 R4",
    "G1 G2 G3 G4 G6 G7 G8",
    "B1 B2 B3 B4 B6 B7 B8",
];

/// Returns a paused copy, to which the player of the last seat has not come.
fn paused_copy() -> Rig<Uno> {
    let mut rig = Rig::uno(&[], HANDS, DrawPile::InOrder);
    rig.game_time.playing = false;
    rig.leave(2);
    rig.with_game(|game| game.become_copy());
    rig
}

fn hand(rig: &mut Rig<Uno>, who: usize) -> String {
    rig.rejoin(who);
    let view: uno::View = rig.latest_update(who).view.read().unwrap();
    let cards: Vec<String> = view.hand.iter().map(ToString::to_string).collect();
    cards.join(" ")
}

#[test]
fn those_who_come_before_play_goes_on_keep_their_hands_and_the_rest_are_dealt_afresh() {
    let mut in_time = paused_copy();
    assert_eq!(hand(&mut in_time, 2), HANDS[2]);

    let mut too_late = paused_copy();
    too_late.game_time.playing = true;
    too_late.settle();
    assert_eq!(hand(&mut too_late, 0), HANDS[0]);
    assert_eq!(hand(&mut too_late, 1), HANDS[1]);
    assert_ne!(hand(&mut too_late, 2), HANDS[2]);
}

#[test]
fn a_hand_is_dealt_afresh_before_its_seat_is_given_away_or_left_to_a_bot_by_a_kick() {
    let mut given = paused_copy();
    given.with_game(|game| game.oust(Seat(2)));
    assert_ne!(hand(&mut given, 2), HANDS[2]);

    let mut kicked = paused_copy();
    kicked.game_time.playing = true;
    kicked.settle();
    kicked.with_game(|game| game.oust(Seat(1)));
    assert_ne!(hand(&mut kicked, 1), HANDS[1]);
    assert_eq!(hand(&mut kicked, 0), HANDS[0]);
}

#[test]
fn copies_of_one_game_of_greed_roll_other_dice() {
    let first_roll = |is_copy: bool| {
        let mut rig = Rig::<Greed>::start(2, &[]);
        if is_copy {
            rig.with_game(|game| game.become_copy());
        }
        rig.act(0, greed::Action::Roll).unwrap();
        rig.latest_update(0).events[0].bytes.clone()
    };
    assert_eq!(first_roll(false), first_roll(false));
    let rolls: BTreeSet<_> = (0..20).map(|_| first_roll(true)).collect();
    assert!(rolls.len() > 1);
}
