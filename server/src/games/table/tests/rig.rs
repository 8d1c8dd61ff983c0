//! The rig stands in for a room, on a pretend clock and with a store that takes no time.

use std::time::Duration;

use ciborium::Value;
use hordehall_shared::games::Opening;
use hordehall_shared::protocol::{
    Choices, Outcome, Payload, Reason, RoomOption, ServerMessage, Tagged,
};
use hordehall_shared::table::Table;
use hordehall_shared::table::messages::{Act, Update};
use hordehall_shared::uno::{self, Uno};
use tokio::time::Instant;

use crate::address::ClientAddress;
use crate::game::{Game, GameResult, GameTime, Wakeup};
use crate::games::table::runner::TableRunner;
use crate::ids::ConnectionId;
use crate::members::{Member, OutboxReceiver};
use crate::ratings::RatedGame;
use crate::rooms::{JoinAs, Roster};
use crate::shares::{Share, Shares};

const MAX_SEATS: usize = 10;

/// A person is in every seat and is called by its number. The number after those is a spectator.
pub(super) struct Rig<T: Table> {
    runner: TableRunner<T>,
    roster: Roster,
    share: Share,
    people: Vec<Person>,
    pub game_time: GameTime,
    wake_at: Option<Instant>,
}

struct Person {
    id: ConnectionId,
    received: OutboxReceiver,
}

/// The two orders differ in the generator's state too, so that other cards are drawn after a
/// shuffle as well.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum DrawPile {
    InOrder,
    Reversed,
}

fn start_runner<T: Table>(seats: usize, choices: &[(&str, &str)]) -> TableRunner<T> {
    let options: Vec<_> = choices
        .iter()
        .map(|&(option, choice)| RoomOption::new((option, ""), &[(choice, "")]))
        .collect();
    let opening = Opening {
        seats,
        round: 0,
        seed: 1,
    };
    TableRunner::start(Choices(&options), opening)
}

fn field<'a>(value: &'a mut Value, name: &str) -> &'a mut Value {
    let fields = value.as_map_mut().unwrap();
    let (_, field) = fields
        .iter_mut()
        .find(|(key, _)| key.as_text() == Some(name))
        .unwrap();
    field
}

impl Rig<Uno> {
    /// Seats three players with these hands, the first to play on a red 5, by editing a save.
    pub(super) fn uno(choices: &[(&str, &str)], hands: [&str; 3], order: DrawPile) -> Self {
        let mut pile: Vec<String> = uno::Card::DECK.iter().map(ToString::to_string).collect();
        let dealt = hands.iter().flat_map(|hand| hand.split(' '));
        for card in dealt.chain(["R5"]) {
            let index = pile.iter().position(|other| other == card).unwrap();
            pile.remove(index);
        }

        let mut saved = Value::serialized(&start_runner::<Uno>(3, choices).save()).unwrap();
        let game = field(&mut saved, "game");
        if order == DrawPile::Reversed {
            pile.reverse();
            *field(field(game, "random"), "words_used") = 12_345.into();
        }
        *field(game, "draw_pile") = pile.join(" ").into();
        *field(game, "discards") = "R5".into();
        *field(game, "colour") = "Red".into();
        *field(game, "step") = "Choose".into();
        *field(game, "turn") = 0.into();
        *field(game, "clockwise") = true.into();
        let players = field(game, "players").as_array_mut().unwrap();
        for (player, hand) in players.iter_mut().zip(hands) {
            *field(player, "hand") = hand.into();
        }

        let runner = TableRunner::load(saved.deserialized().unwrap(), true).unwrap();
        Self::around(runner)
    }
}

impl<T: Table> Rig<T> {
    pub(super) fn start(seats: usize, choices: &[(&str, &str)]) -> Self {
        Self::around(start_runner(seats, choices))
    }

    fn around(runner: TableRunner<T>) -> Self {
        let mut rig = Self {
            runner,
            roster: Roster::default(),
            share: Shares::of_this_computer().for_room(ClientAddress::THIS_COMPUTER),
            people: Vec::new(),
            game_time: GameTime {
                now: Instant::now(),
                playing: true,
            },
            wake_at: None,
        };
        for who in 0..=rig.runner.seat_count() {
            let person = rig.join(who);
            rig.people.push(person);
        }
        rig.settle();
        rig
    }

    fn join(&mut self, who: usize) -> Person {
        let (member, received) = Member::for_test(&who.to_string());
        let id = member.id;
        let join_as = if who < self.runner.seat_count() {
            JoinAs::Player
        } else {
            JoinAs::Spectator
        };
        self.roster.join(member, join_as, MAX_SEATS).unwrap();
        Person { id, received }
    }

    /// Lets the runner catch up with the seats and the moment.
    pub(super) fn settle(&mut self) {
        self.runner.seats_changed(self.roster.seats());
        self.advance();
    }

    fn advance(&mut self) {
        loop {
            let revision = self.revision();
            self.runner.revision_stored(revision);
            self.wake_at = self
                .runner
                .advance(self.game_time, &mut self.share)
                .map(Wakeup::at);
            if self.revision() == revision {
                return;
            }
        }
    }

    fn revision(&self) -> u64 {
        self.runner.save_schedule().revision().unwrap()
    }

    pub(super) fn leave(&mut self, who: usize) {
        self.roster.leave(self.people[who].id);
        self.settle();
    }

    pub(super) fn rejoin(&mut self, who: usize) {
        self.people[who] = self.join(who);
        self.settle();
    }

    /// Wakes the runner only when it has asked for that, as a room does.
    pub(super) fn wait(&mut self, time: Duration) {
        let end = self.game_time.now + time;
        while let Some(wake_at) = self.wake_at
            && wake_at <= end
            && self.outcome().is_none()
        {
            self.game_time.now = wake_at;
            self.advance();
        }
        self.game_time.now = end;
    }

    pub(super) fn send(&mut self, who: usize, message: &impl Tagged) -> Result<(), Reason> {
        let from = self.people[who].id;
        let answer = self
            .runner
            .receive(from, &Payload::of(message), self.game_time);
        self.advance();
        answer.map_err(|refusal| refusal.reason)
    }

    /// Makes the message for an action that answers the table as it is now.
    pub(super) fn answer_with(&self, action: T::Action) -> Act {
        Act {
            answers: self.move_number(),
            action: Payload::of(&action),
        }
    }

    pub(super) fn act(&mut self, who: usize, action: T::Action) -> Result<(), Reason> {
        self.send(who, &self.answer_with(action))
    }

    pub(super) fn move_number(&self) -> u32 {
        self.runner.progress().tick as u32
    }

    pub(super) fn outcome(&self) -> Option<Outcome> {
        self.runner.outcome(self.roster.seats())
    }

    pub(super) fn rated(&self) -> Option<RatedGame> {
        match self.runner.result(&self.outcome()?, self.roster.seats())? {
            GameResult::Rated(rated) => Some(rated),
            GameResult::Score { .. } => None,
        }
    }

    /// Does something to the game that its room would.
    pub(super) fn with_game(&mut self, act: impl FnOnce(&mut dyn Game)) {
        act(&mut self.runner);
        self.settle();
    }

    /// Returns what someone has been sent since the last look.
    pub(super) fn messages(&mut self, who: usize) -> Vec<ServerMessage> {
        self.people[who].received.take()
    }

    pub(super) fn updates(&mut self, who: usize) -> Vec<Update> {
        let updates = self.messages(who).into_iter().map(|message| match message {
            ServerMessage::Game(payload) => payload.read().unwrap(),
            other => panic!("{other:?}"),
        });
        updates.collect()
    }

    pub(super) fn latest_update(&mut self, who: usize) -> Update {
        self.updates(who).pop().unwrap()
    }
}
