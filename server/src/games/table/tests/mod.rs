//! These tests play real games on the runner, on a pretend clock.

mod copies;
mod ranked;
mod rig;

use std::time::Duration;

use hordehall_shared::chess::{self, Chess};
use hordehall_shared::games::Seat;
use hordehall_shared::greed::{self, Greed};
use hordehall_shared::protocol::{Payload, Reason, ServerMessage, Tagged, wire};
use hordehall_shared::table::Table;
use hordehall_shared::table::messages::{Act, IDLE_AFTER, SeatEvent, StandIn, TakeBack, Update};
use hordehall_shared::uno::{self, Uno};

use rig::{DrawPile, Rig};

const SECOND: Duration = Duration::from_secs(1);

/// At an Uno table of three, this is the spectator's number.
const SPECTATOR: usize = 3;

fn card(name: &str) -> uno::Card {
    name.parse().unwrap()
}

fn play(name: &str) -> uno::Action {
    uno::Action::Play(card(name))
}

fn has_event(updates: &[Update], event: &impl Tagged) -> bool {
    let event = Payload::of(event);
    updates.iter().any(|update| update.events.contains(&event))
}

#[test]
fn a_double_click_acts_once_and_a_refusal_changes_nothing() {
    let mut rig = Rig::<Greed>::start(2, &[]);
    let roll = rig.answer_with(greed::Action::Roll);
    assert_eq!(rig.act(1, greed::Action::Roll), Err(Reason::ILLEGAL_ACTION));
    assert_eq!(rig.act(0, greed::Action::Bank), Err(Reason::ILLEGAL_ACTION));
    assert_eq!(rig.act(2, greed::Action::Roll), Err(Reason::NOT_NOW));
    assert_eq!(rig.updates(2).len(), 1, "only the first update has come");

    assert_eq!(rig.send(0, &roll), Ok(()));
    assert_eq!(rig.send(0, &roll), Err(Reason::OUTDATED_ACTION));
    assert_eq!(rig.updates(2).len(), 1);
}

#[test]
fn calling_uno_does_not_outdate_the_next_players_move() {
    let mut rig = Rig::uno(&[], ["R1 R2", "R3 R4 R6", "B1 B2"], DrawPile::InOrder);
    rig.act(0, play("R1")).unwrap();
    let on_its_way = rig.answer_with(play("R3"));

    let call = Act {
        answers: 0,
        action: Payload::of(&uno::Action::CallUno),
    };
    rig.send(0, &call).unwrap();
    rig.send(1, &on_its_way).unwrap();

    // A call that another move has overtaken is late, and no mistake of its player's.
    assert_eq!(rig.send(2, &call), Err(Reason::OUTDATED_ACTION));
}

#[test]
fn a_bot_plays_for_someone_who_left_after_a_moment_and_they_get_their_hand_back() {
    let mut rig = Rig::uno(&[], ["R1 G2 G3", "B3 B4", "B1 B2"], DrawPile::InOrder);
    let before = rig.move_number();
    rig.leave(0);
    rig.wait(SECOND / 2);
    assert_eq!(rig.move_number(), before);
    assert_eq!(rig.latest_update(1).stood_in, [Seat(0)]);

    rig.wait(60 * SECOND);
    assert_eq!(
        rig.move_number(),
        before + 1,
        "no bot moves for those who are present"
    );

    rig.rejoin(0);
    let update = rig.latest_update(0);
    assert!(update.first);
    assert!(update.stood_in.is_empty());
    let played = uno::Event::Played {
        seat: Seat(0),
        card: card("R1"),
    };
    assert!(update.events.contains(&Payload::of(&played)));
    let view: uno::View = update.view.read().unwrap();
    assert_eq!(view.hand, [card("G2"), card("G3")]);
}

#[test]
fn the_timer_runs_down_stops_for_a_pause_and_ends_even_the_naming_of_a_colour() {
    let hands = ["W G2 G3", "B3 B4", "B1 B2"];
    let mut rig = Rig::uno(&[("timer", "10")], hands, DrawPile::InOrder);
    rig.act(0, play("W")).unwrap();
    let timer = rig.latest_update(SPECTATOR).timer.unwrap();
    assert_eq!(timer.left, 10_350);
    assert_eq!(timer.allowed, 10_000);

    rig.wait(9 * SECOND);
    for (playing, time) in [(false, 600 * SECOND), (true, SECOND)] {
        rig.game_time.playing = playing;
        rig.settle();
        rig.wait(time);
        assert_eq!(rig.latest_update(SPECTATOR).timer.unwrap().left, 1350);
    }

    rig.wait(SECOND);
    let updates = rig.updates(SPECTATOR);
    assert!(has_event(&updates, &SeatEvent::RanOutOfTime(Seat(0))));
    let named = uno::Event::Named {
        seat: Seat(0),
        colour: uno::Colour::Green,
    };
    assert!(has_event(&updates, &named));
    let last = updates.last().unwrap();
    assert_eq!(last.waiting_for, Some(Seat(1)));
    assert!(last.stood_in.is_empty());
}

#[test]
fn without_a_timer_the_owner_can_give_an_idle_seat_to_a_bot_until_its_player_is_back() {
    let mut rig = Rig::uno(&[], ["R1 R2 R3", "W G2 G3", "B1 B2"], DrawPile::InOrder);
    rig.act(0, play("R1")).unwrap();
    rig.act(1, play("W")).unwrap();
    assert_eq!(rig.send(0, &StandIn(Seat(1))), Err(Reason::NOT_NOW));

    rig.wait(IDLE_AFTER + SECOND);
    assert!(rig.latest_update(0).idle);
    assert_eq!(rig.send(2, &StandIn(Seat(1))), Err(Reason::NOT_OWNER));
    assert_eq!(rig.send(0, &StandIn(Seat(2))), Err(Reason::NOT_NOW));

    rig.send(0, &StandIn(Seat(1))).unwrap();
    let update = rig.latest_update(0);
    assert_eq!(update.waiting_for, Some(Seat(2)));
    assert!(!update.idle);
    assert_eq!(update.stood_in, [Seat(1)]);

    rig.send(1, &TakeBack).unwrap();
    assert!(has_event(&rig.updates(0), &SeatEvent::CameBack(Seat(1))));
}

#[test]
fn however_often_a_player_gives_their_seat_away_and_takes_it_back_the_others_hear_little_of_it() {
    let mut rig = Rig::<Greed>::start(2, &[]);
    for _ in 0..1000 {
        rig.send(1, &StandIn(Seat(1))).unwrap();
        rig.send(1, &TakeBack).unwrap();
    }
    rig.send(1, &StandIn(Seat(1))).unwrap();
    rig.wait(2 * SECOND);

    let updates = rig.updates(0);
    assert!(updates.len() < 40, "{}", updates.len());
    assert_eq!(updates.last().unwrap().stood_in, [Seat(1)]);
}

#[test]
fn a_suspended_host_costs_nobody_their_turn() {
    let mut rig = Rig::<Greed>::start(2, &[("timer", "10")]);
    rig.game_time.now += 3600 * SECOND;
    rig.settle();
    assert!(!has_event(
        &rig.updates(0),
        &SeatEvent::RanOutOfTime(Seat(0))
    ));
}

#[test]
fn an_idle_owner_cannot_stall_the_table_either() {
    let mut rig = Rig::<Greed>::start(2, &[]);
    rig.wait(IDLE_AFTER);
    rig.send(1, &StandIn(Seat(0))).unwrap();
    rig.wait(60 * SECOND);
    assert_eq!(rig.latest_update(1).waiting_for, Some(Seat(1)));
}

#[test]
fn a_bot_catches_a_missing_call_but_only_after_the_grace() {
    let mut rig = Rig::uno(&[], ["R1 R2", "R3 R4 R6", "B1 B2"], DrawPile::InOrder);
    rig.leave(1);
    rig.act(0, play("R1")).unwrap();
    let caught = uno::Event::Caught {
        by: Seat(1),
        seat: Seat(0),
    };

    rig.wait(uno::GRACE);
    assert!(!has_event(&rig.updates(SPECTATOR), &caught));
    rig.wait(SECOND);
    assert!(has_event(&rig.updates(SPECTATOR), &caught));
}

fn assert_bots_finish<T: Table>(choices: &[(&str, &str)]) {
    let mut rig = Rig::<T>::start(3, choices);
    for who in 0..3 {
        rig.leave(who);
    }
    for _ in 0..10_000 {
        rig.wait(SECOND);
        // The spectator reads on, or their outbox would fill.
        rig.updates(SPECTATOR);
        if rig.outcome().is_some() {
            break;
        }
    }

    let outcome = rig.outcome().unwrap();
    let winner = &outcome.standings[0];
    assert!(winner.score >= 500);
    assert_eq!(outcome.verdict.text, format!("{} wins!", winner.name));
}

#[test]
fn bots_play_whole_matches_to_a_result() {
    assert_bots_finish::<Greed>(&[]);
    assert_bots_finish::<Uno>(&[("length", "500-points"), ("stacking", "on")]);
}

/// Plays a few turns, with everyone rejoining after each, and returns what each was sent.
fn bytes_sent(hands: [&str; 3], order: DrawPile) -> Vec<Vec<u8>> {
    let mut rig = Rig::uno(&[("timer", "60")], hands, order);
    let script = [
        (0, play("W4")),
        (0, uno::Action::Name(uno::Colour::Blue)),
        (1, uno::Action::Draw),
        (2, play("B1")),
        (0, uno::Action::Draw),
        (0, uno::Action::Keep),
    ];

    let mut sent: [Vec<ServerMessage>; 4] = Default::default();
    for (who, action) in script {
        rig.act(who, action).unwrap();
        rig.wait(SECOND);
        for (viewer, messages) in sent.iter_mut().enumerate() {
            messages.extend(rig.messages(viewer));
            rig.rejoin(viewer);
        }
    }
    sent.iter().map(wire::encode).collect()
}

#[test]
fn tables_that_differ_only_in_secrets_send_a_viewer_the_same_bytes_also_on_joining_and_rejoining() {
    // Seat 0's Wild Draw Four is a bluff at one table only, and other cards are drawn at each.
    let one = bytes_sent(["W4 R1 G1", "Y1 Y2", "B1 B2 B3"], DrawPile::InOrder);
    let other = bytes_sent(["W4 B7 G1", "W W4", "B1 B2 B3"], DrawPile::Reversed);

    assert_ne!(one[0], other[0]);
    assert_ne!(one[1], other[1]);
    assert_eq!(one[2], other[2]);
    assert_eq!(one[SPECTATOR], other[SPECTATOR]);
}

#[test]
fn a_dropped_chess_players_clock_runs_out_and_no_bot_moves_for_them() {
    let mut rig = Rig::<Chess>::start(2, &[("clock", "1+0")]);
    rig.wait(5 * SECOND);
    let opening_move = chess::Action::Move("e2e4".parse().unwrap());
    rig.act(0, opening_move).unwrap();
    rig.leave(1);
    rig.wait(59 * SECOND);
    assert_eq!(rig.send(0, &StandIn(Seat(1))), Err(Reason::NOT_NOW));

    let update = rig.latest_update(0);
    assert_eq!(rig.move_number(), 2);
    assert!(!update.idle);
    assert!(update.stood_in.is_empty());
    assert_eq!(rig.outcome(), None);
    let view: chess::View = update.view.read().unwrap();
    assert_eq!(view.clocks.unwrap().left[0], 55_000);

    rig.wait(3 * SECOND);
    assert_eq!(
        rig.outcome().unwrap().detail,
        "Black ran out of time (a player never moved, so unranked)"
    );
}
