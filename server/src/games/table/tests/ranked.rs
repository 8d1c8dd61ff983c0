//! A ranked game has its result, whoever leaves it or stalls.

use super::super::runner::{CLAIM_AFTER, CLAIM_AFTER_LEAVING};
use super::*;

fn chess_after_a_move_each(clock: &str) -> Rig<Chess> {
    let mut rig = Rig::<Chess>::start(2, &[("clock", clock)]);
    for (who, played) in [(0, "e2e4"), (1, "e7e5")] {
        let played = chess::Action::Move(played.parse().unwrap());
        rig.act(who, played).unwrap();
    }
    rig
}

fn places<T: Table>(rig: &Rig<T>) -> Vec<usize> {
    let entrants = rig.rated().unwrap().entrants;
    entrants.iter().map(|entrant| entrant.place).collect()
}

#[test]
fn whoever_leaves_a_game_of_chess_first_loses_it_whoever_is_in_turn() {
    for (first, second, expected) in [(0, 1, [1, 0]), (1, 0, [0, 1])] {
        let mut rig = chess_after_a_move_each("10+0");
        rig.leave(first);
        rig.leave(second);
        rig.with_game(|game| game.abandon());
        assert_eq!(places(&rig), expected);
    }
}

#[test]
fn with_no_clock_a_win_can_be_claimed_from_someone_who_stalls_or_has_left() {
    for (leaves, patience) in [(false, CLAIM_AFTER), (true, CLAIM_AFTER_LEAVING)] {
        let mut rig = chess_after_a_move_each("off");
        if leaves {
            rig.leave(0);
        }
        rig.wait(patience - SECOND);
        assert_eq!(rig.send(1, &StandIn(Seat(0))), Err(Reason::NOT_NOW));

        rig.wait(3 * SECOND);
        assert!(rig.latest_update(1).idle);
        rig.send(1, &StandIn(Seat(0))).unwrap();
        rig.wait(3 * SECOND);
        assert_eq!(places(&rig), [1, 0]);
    }
}

#[test]
fn whoever_gives_up_waiting_for_someone_who_stalls_is_not_the_one_who_loses() {
    let mut rig = chess_after_a_move_each("off");
    rig.wait(CLAIM_AFTER + 3 * SECOND);
    rig.leave(1);
    rig.leave(0);
    rig.with_game(|game| game.abandon());
    assert_eq!(places(&rig), [1, 0]);
}

fn assert_played_out<T: Table>() {
    let mut rig = Rig::<T>::start(2, &[]);
    for who in 0..2 {
        rig.send(who, &StandIn(Seat(who as u8))).unwrap();
        rig.leave(who);
    }
    rig.with_game(|game| game.abandon());
    assert!(places(&rig).contains(&0));
    assert!(rig.outcome().unwrap().standings[0].score >= 500);
}

#[test]
fn stand_ins_play_out_at_once_a_game_that_everyone_has_left() {
    assert_played_out::<Greed>();
    assert_played_out::<Uno>();
}

#[test]
fn a_game_that_one_of_two_has_sat_through_idle_is_void() {
    let mut rig = Rig::<Chess>::start(2, &[("clock", "1+0")]);
    let opening_move = chess::Action::Move("e2e4".parse().unwrap());
    rig.act(0, opening_move).unwrap();
    rig.wait(65 * SECOND);

    let outcome = rig.outcome().unwrap();
    assert_eq!(outcome.mode, None);
    assert!(rig.rated().is_none());
}
