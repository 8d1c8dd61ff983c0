//! The runner on a pretend clock, with real games on it.

use std::time::Duration;

use ciborium::Value;
use hordehall_shared::chess::{self, Chess};
use hordehall_shared::games::Seat;
use hordehall_shared::greed::{self, Greed};
use hordehall_shared::protocol::{Payload, Reason, ServerMessage, Tagged};
use hordehall_shared::table::messages::{Act, SeatEvent, StandIn, TakeBack, Update};
use hordehall_shared::uno::{self, Uno};
use tokio::time::Instant;

use super::runner::IDLE_AFTER;
use super::*;
use crate::connection::{Mail, Member, Outbox};
use crate::rooms::{Moment, Roster};

const SECOND: Duration = Duration::from_secs(1);

struct Rig<T: Table> {
    runner: Runner<T>,
    roster: Roster,
    people: Vec<(Member, Mail)>,
    moment: Moment,
    wake: Option<Instant>,
}

fn started<T: Table>(seats: usize, choices: &[(&str, &str)]) -> Runner<T> {
    let options: Vec<_> = choices
        .iter()
        .map(|&(option, choice)| RoomOption::new((option, ""), &[(choice, "")]))
        .collect();
    Runner::start(
        Choices(&options),
        Opening {
            seats,
            round: 0,
            seed: 1,
        },
    )
}

/// Three players with these hands, the first to play on a red 5. It is made by editing a save.
fn uno(choices: &[(&str, &str)], hands: [&str; 3], reversed_pile: bool) -> Rig<Uno> {
    fn field<'a>(value: &'a mut Value, name: &str) -> &'a mut Value {
        &mut value
            .as_map_mut()
            .unwrap()
            .iter_mut()
            .find(|(key, _)| key.as_text() == Some(name))
            .unwrap()
            .1
    }
    let mut pile: Vec<String> = uno::Card::DECK
        .into_iter()
        .map(|card| card.to_string())
        .collect();
    for card in hands.iter().flat_map(|hand| hand.split(' ')).chain(["R5"]) {
        pile.remove(pile.iter().position(|other| other == card).unwrap());
    }
    let mut saved = Value::serialized(&started::<Uno>(3, choices).saved()).unwrap();
    let game = field(&mut saved, "game");
    if reversed_pile {
        pile.reverse();
        *field(field(game, "random"), "words_used") = 12_345.into();
    }
    for (name, value) in [
        ("draw_pile", &*pile.join(" ")),
        ("discards", "R5"),
        ("colour", "Red"),
        ("step", "Choose"),
    ] {
        *field(game, name) = value.into();
    }
    *field(game, "turn") = 0.into();
    *field(game, "clockwise") = true.into();
    for (player, hand) in field(game, "players")
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .zip(hands)
    {
        *field(player, "hand") = hand.into();
    }
    Rig::new(Runner::load(saved.deserialized().unwrap(), true).unwrap())
}

impl<T: Table> Rig<T> {
    /// A person in every seat, called by its number, and then a spectator.
    fn new(runner: Runner<T>) -> Self {
        let seats = runner.seats();
        let moment = Moment {
            now: Instant::now(),
            playing: true,
        };
        let mut rig = Self {
            runner,
            roster: Roster::default(),
            people: Vec::new(),
            moment,
            wake: None,
        };
        let people = (0..=seats).map(|who| rig.enter(who)).collect();
        rig.people = people;
        rig.settle();
        rig
    }

    fn enter(&mut self, who: usize) -> (Member, Mail) {
        let (outbox, mail) = Outbox::new();
        let member = Member::named(who.to_string().parse().unwrap(), outbox);
        self.roster
            .enter(member.clone(), who == self.runner.seats(), 10)
            .unwrap();
        (member, mail)
    }

    fn settle(&mut self) {
        self.runner.attend(&self.roster);
        self.advance();
    }

    /// With a store that takes no time.
    fn advance(&mut self) {
        loop {
            let revision = self.runner.revision();
            self.runner.stored(revision.unwrap());
            self.wake = self.runner.advance(self.moment);
            if self.runner.revision() == revision {
                return;
            }
        }
    }

    fn leave(&mut self, who: usize) {
        self.roster.leave(self.people[who].0.id);
        self.settle();
    }

    fn rejoin(&mut self, who: usize) {
        self.people[who] = self.enter(who);
        self.settle();
    }

    /// Wakes the runner only when it has asked for that, as a room does.
    fn wait(&mut self, time: Duration) {
        let end = self.moment.now + time;
        while let Some(wake) = self
            .wake
            .filter(|&wake| wake <= end && self.runner.outcome(&self.roster).is_none())
        {
            self.moment.now = wake;
            self.advance();
        }
        self.moment.now = end;
    }

    fn send(&mut self, who: usize, payload: &impl Tagged) -> Result<(), Reason> {
        let answer = self
            .runner
            .receive(self.people[who].0.id, &Payload::of(payload), self.moment);
        self.advance();
        answer.map_err(|refusal| refusal.reason)
    }

    fn act(&mut self, who: usize, action: T::Action) -> Result<(), Reason> {
        self.send(
            who,
            &Act {
                answers: self.moves(),
                action: Payload::of(&action),
            },
        )
    }

    fn moves(&self) -> u32 {
        self.runner.progress().tick as u32
    }

    fn updates(&mut self, who: usize) -> Vec<Update> {
        let update = |message| match message {
            ServerMessage::Game(payload) => payload.read().unwrap(),
            other => panic!("{other:?}"),
        };
        self.people[who].1.take().into_iter().map(update).collect()
    }

    fn latest(&mut self, who: usize) -> Update {
        self.updates(who).pop().unwrap()
    }
}

fn play(card: &str) -> uno::Action {
    uno::Action::Play(card.parse().unwrap())
}

fn has(updates: &[Update], event: &impl Tagged) -> bool {
    updates
        .iter()
        .any(|update| update.events.contains(&Payload::of(event)))
}

#[test]
fn a_double_click_acts_once_and_a_refusal_changes_nothing() {
    let mut rig = Rig::new(started::<Greed>(2, &[]));
    let roll = Act {
        answers: rig.moves(),
        action: Payload::of(&greed::Action::Roll),
    };
    assert_eq!(rig.act(1, greed::Action::Roll), Err(Reason::ILLEGAL_ACTION));
    assert_eq!(rig.act(0, greed::Action::Bank), Err(Reason::ILLEGAL_ACTION));
    assert_eq!(rig.act(2, greed::Action::Roll), Err(Reason::NOT_NOW));
    assert_eq!(rig.updates(2).len(), 1, "only the first update has come");
    assert_eq!(
        [rig.send(0, &roll), rig.send(0, &roll)],
        [Ok(()), Err(Reason::OUTDATED_ACTION)]
    );
    assert_eq!(rig.updates(2).len(), 1);
}

#[test]
fn calling_uno_does_not_outdate_the_next_players_move() {
    let mut rig = uno(&[], ["R1 R2", "R3 R4 R6", "B1 B2"], false);
    rig.act(0, play("R1")).unwrap();
    let on_its_way = Act {
        answers: rig.moves(),
        action: Payload::of(&play("R3")),
    };
    rig.send(
        0,
        &Act {
            answers: 0,
            action: Payload::of(&uno::Action::CallUno),
        },
    )
    .unwrap();
    rig.send(1, &on_its_way).unwrap();
}

#[test]
fn a_bot_plays_for_someone_who_left_after_a_moment_and_they_get_their_hand_back() {
    let mut rig = uno(&[], ["R1 G2 G3", "B3 B4", "B1 B2"], false);
    let before = rig.moves();
    rig.leave(0);
    rig.wait(SECOND / 2);
    assert_eq!(
        (rig.moves(), rig.latest(1).stood_in),
        (before, vec![Seat(0)])
    );
    rig.wait(60 * SECOND);
    assert_eq!(
        rig.moves(),
        before + 1,
        "no bot moves for those who are present"
    );

    rig.rejoin(0);
    let update = rig.latest(0);
    assert!(update.first && update.stood_in.is_empty());
    assert!(has(
        std::slice::from_ref(&update),
        &uno::Event::Played {
            seat: Seat(0),
            card: "R1".parse().unwrap()
        }
    ));
    assert_eq!(
        update.view.read::<uno::View>().unwrap().hand,
        ["G2", "G3"].map(|card| card.parse().unwrap())
    );
}

#[test]
fn the_timer_runs_down_stops_for_a_pause_and_ends_even_the_naming_of_a_colour() {
    let mut rig = uno(&[("timer", "10")], ["W G2 G3", "B3 B4", "B1 B2"], false);
    rig.act(0, play("W")).unwrap();
    assert_eq!(
        rig.latest(3).timer.map(|timer| (timer.left, timer.allowed)),
        Some((10_350, 10_000))
    );
    rig.wait(9 * SECOND);
    for playing in [false, true] {
        rig.moment.playing = playing;
        rig.settle();
        rig.wait(if playing { SECOND } else { 600 * SECOND });
        assert_eq!(rig.latest(3).timer.unwrap().left, 1350);
    }
    rig.wait(SECOND);
    let updates = rig.updates(3);
    assert!(has(&updates, &SeatEvent::RanOutOfTime(Seat(0))));
    assert!(has(
        &updates,
        &uno::Event::Named {
            seat: Seat(0),
            colour: uno::Colour::Green
        }
    ));
    assert_eq!(
        updates
            .last()
            .map(|last| (last.waiting_for, last.stood_in.len())),
        Some((Some(Seat(1)), 0))
    );
}

#[test]
fn without_a_timer_the_owner_can_give_an_idle_seat_to_a_bot_until_its_player_is_back() {
    let mut rig = uno(&[], ["R1 R2 R3", "W G2 G3", "B1 B2"], false);
    rig.act(0, play("R1")).unwrap();
    rig.act(1, play("W")).unwrap();
    assert_eq!(rig.send(0, &StandIn(Seat(1))), Err(Reason::NOT_NOW));
    rig.wait(IDLE_AFTER + SECOND);
    assert!(rig.latest(0).idle);
    assert_eq!(rig.send(2, &StandIn(Seat(1))), Err(Reason::NOT_OWNER));
    assert_eq!(rig.send(0, &StandIn(Seat(2))), Err(Reason::NOT_NOW));

    rig.send(0, &StandIn(Seat(1))).unwrap();
    let update = rig.latest(0);
    assert_eq!(
        (update.waiting_for, update.idle, update.stood_in),
        (Some(Seat(2)), false, vec![Seat(1)])
    );
    rig.send(1, &TakeBack).unwrap();
    assert!(has(&rig.updates(0), &SeatEvent::CameBack(Seat(1))));
}

#[test]
fn a_suspended_host_costs_nobody_their_turn() {
    let mut rig = Rig::new(started::<Greed>(2, &[("timer", "10")]));
    rig.moment.now += 3600 * SECOND;
    rig.settle();
    assert!(!has(&rig.updates(0), &SeatEvent::RanOutOfTime(Seat(0))));
}

#[test]
fn an_idle_owner_cannot_stall_the_table_either() {
    let mut rig = Rig::new(started::<Greed>(2, &[]));
    rig.wait(IDLE_AFTER);
    rig.send(1, &StandIn(Seat(0))).unwrap();
    rig.wait(60 * SECOND);
    assert_eq!(rig.latest(1).waiting_for, Some(Seat(1)));
}

#[test]
fn a_bot_catches_a_missing_call_but_only_after_the_grace() {
    let mut rig = uno(&[], ["R1 R2", "R3 R4 R6", "B1 B2"], false);
    rig.leave(1);
    rig.act(0, play("R1")).unwrap();
    let caught = uno::Event::Caught {
        by: Seat(1),
        seat: Seat(0),
    };
    rig.wait(uno::GRACE);
    assert!(!has(&rig.updates(3), &caught));
    rig.wait(SECOND);
    assert!(has(&rig.updates(3), &caught));
}

#[test]
fn bots_play_whole_matches_to_a_result() {
    fn finishes<T: Table>(choices: &[(&str, &str)]) {
        let mut rig = Rig::new(started::<T>(3, choices));
        for who in 0..3 {
            rig.leave(who);
        }
        let outcome = (0..10_000).find_map(|_| {
            rig.wait(SECOND);
            rig.updates(3);
            rig.runner.outcome(&rig.roster)
        });
        let outcome = outcome.unwrap();
        assert!(
            outcome.standings[0].score >= 500
                && outcome.verdict.text == format!("{} wins!", outcome.standings[0].name)
        );
    }
    finishes::<Greed>(&[]);
    finishes::<Uno>(&[("length", "500-points"), ("stacking", "on")]);
}

#[test]
fn tables_that_differ_only_in_secrets_send_a_viewer_the_same_bytes_also_on_joining_and_rejoining() {
    // Seat 0's Wild Draw Four is a bluff at one table only, and other cards are drawn at each.
    let heard = [("W4 R1 G1", "Y1 Y2", false), ("W4 B7 G1", "W W4", true)].map(
        |(first, second, reversed_pile)| {
            let mut rig = uno(
                &[("timer", "60")],
                [first, second, "B1 B2 B3"],
                reversed_pile,
            );
            let mut heard = [Vec::new(), Vec::new(), Vec::new(), Vec::new()];
            let script = [
                (0, play("W4")),
                (0, uno::Action::Name(uno::Colour::Blue)),
                (1, uno::Action::Draw),
                (2, play("B1")),
                (0, uno::Action::Draw),
                (0, uno::Action::Keep),
            ];
            for (who, action) in script {
                rig.act(who, action).unwrap();
                rig.wait(SECOND);
                for (viewer, heard) in heard.iter_mut().enumerate() {
                    heard.extend(rig.people[viewer].1.take());
                    rig.rejoin(viewer);
                }
            }
            heard
        },
    );
    let [one, other] = heard
        .map(|heard| heard.map(|messages| hordehall_shared::protocol::wire::encode(&messages)));
    assert_eq!(
        [0, 1, 2, 3].map(|viewer| one[viewer] == other[viewer]),
        [false, false, true, true]
    );
}

#[test]
fn a_dropped_chess_players_clock_runs_out_and_no_bot_moves_for_them() {
    let mut rig = Rig::new(started::<Chess>(2, &[("clock", "1+0")]));
    rig.wait(5 * SECOND);
    rig.act(0, chess::Action::Move("e2e4".parse().unwrap()))
        .unwrap();
    rig.leave(1);
    rig.wait(59 * SECOND);
    assert_eq!(rig.send(0, &StandIn(Seat(1))), Err(Reason::NOT_NOW));
    let update = rig.latest(0);
    assert_eq!(
        (
            rig.moves(),
            update.idle,
            update.stood_in,
            rig.runner.outcome(&rig.roster)
        ),
        (2, false, vec![], None)
    );
    assert_eq!(
        update
            .view
            .read::<chess::View>()
            .unwrap()
            .clocks
            .unwrap()
            .left[0],
        55_000
    );
    rig.wait(3 * SECOND);
    assert_eq!(
        rig.runner.outcome(&rig.roster).unwrap().detail,
        "Black ran out of time"
    );
}
