//! These tests pin whole games of Greed, Uno and chess.

use std::time::Duration;

use hordehall_shared::chess::Chess;
use hordehall_shared::games::{Opening, Seat};
use hordehall_shared::greed::Greed;
use hordehall_shared::protocol::{Choices, RoomOption};
use hordehall_shared::table::Table;
use hordehall_shared::uno::Uno;
use serde::Deserialize;

use crate::checksum::Checksum;
use crate::recording;

const GREED_FIELDS: &[&str] = &[
    "random.seed",
    "random.words_used",
    "totals",
    "first",
    "turn",
    "round",
    "rolls",
];

const UNO_FIELDS: &[&str] = &[
    "rules.set",
    "rules.length",
    "rules.stacking",
    "rules.draw_until_playable",
    "random.seed",
    "random.words_used",
    "hand_number",
    "dealer",
    "players.hand",
    "players.total",
    "players.called_uno",
    "players.clues.named",
    "players.clues.ruled_out",
    "draw_pile",
    "discards",
    "colour",
    "clockwise",
    "turn",
    "step",
    "owed",
    "claim",
    "exposed",
];

const CHESS_FIELDS: &[&str] = &[
    "start",
    "moves",
    "white",
    "clocks.at_first",
    "clocks.increment",
    "clocks.left",
    "offer",
    "offers_from",
    "ending.reason",
    "ending.for_white",
];

#[derive(Deserialize)]
enum Entry<Action> {
    Act(Seat, Action),
    WaitMs(u64),
}

struct Pin {
    seats: usize,
    /// Each pair is an option's id and what was chosen.
    choices: &'static [(&'static str, &'static str)],
    recording: &'static str,
    fields: &'static [&'static str],
    last_state: &'static str,
    /// A new hand or turn wipes the last, so the end alone would miss much.
    every_state: &'static str,
}

impl Pin {
    fn start<T: Table>(&self) -> T {
        let option = |&(id, chosen): &(&str, &str)| RoomOption::new((id, id), &[(chosen, chosen)]);
        let options: Vec<RoomOption> = self.choices.iter().map(option).collect();
        let opening = Opening {
            seats: self.seats,
            round: 1,
            seed: 7,
        };
        T::start(Choices(&options), opening, &mut drop)
    }

    fn check<T: Table>(&self) {
        let mut game: T = self.start();
        let mut every_state = Checksum::new(self.fields);
        for entry in recording::read(self.recording) {
            match entry {
                Entry::Act(seat, action) => game
                    .act(seat, action, &mut drop)
                    .expect("the action was legal"),
                Entry::WaitMs(time) => game.elapse(Duration::from_millis(time), &mut drop),
            }
            every_state.add(&game.save());
        }
        assert!(game.finish().is_some(), "the game should be over");
        assert_eq!(Checksum::of(self.fields, &game.save()), self.last_state);
        assert_eq!(every_state.finish(), self.every_state);
    }
}

#[test]
fn greed_for_four_ends_as_it_did() {
    let pin = Pin {
        seats: 4,
        choices: &[],
        recording: include_str!("recorded/greed.jsonl"),
        fields: GREED_FIELDS,
        last_state: "60e05cb2735509ec",
        every_state: "141bf6875315dad6",
    };
    pin.check::<Greed>();
}

#[test]
fn standard_uno_to_500_points_ends_as_it_did() {
    let pin = Pin {
        seats: 4,
        choices: &[("rules", "standard"), ("length", "500-points")],
        recording: include_str!("recorded/uno-standard.jsonl"),
        fields: UNO_FIELDS,
        last_state: "23959416c900720f",
        every_state: "0493341882e8fba8",
    };
    pin.check::<Uno>();
}

#[test]
fn uno_with_house_rules_ends_as_it_did() {
    let pin = Pin {
        seats: 6,
        choices: &[
            ("rules", "standard"),
            ("length", "500-points"),
            ("stacking", "on"),
            ("draw-until-playable", "on"),
        ],
        recording: include_str!("recorded/uno-house-rules.jsonl"),
        fields: UNO_FIELDS,
        last_state: "5b39889ab1388032",
        every_state: "c9f7ee6e43e07704",
    };
    pin.check::<Uno>();
}

#[test]
fn classroom_uno_ends_as_it_did() {
    let pin = Pin {
        seats: 3,
        choices: &[("rules", "classroom"), ("length", "5")],
        recording: include_str!("recorded/uno-classroom.jsonl"),
        fields: UNO_FIELDS,
        last_state: "1243b30555a91ef3",
        every_state: "e5e9c63cb9fcc1de",
    };
    pin.check::<Uno>();
}

#[test]
fn chess_on_the_clock_ends_as_it_did() {
    let pin = Pin {
        seats: 2,
        choices: &[("clock", "5+3"), ("colour", "turns")],
        recording: include_str!("recorded/chess.jsonl"),
        fields: CHESS_FIELDS,
        last_state: "279f056fbbb6aeb9",
        every_state: "7e5382ea2db49442",
    };
    pin.check::<Chess>();
}
