//! What a table's owner chooses: the clock, the colours and the position to start from.

use std::time::Duration;

use super::{BadFen, Chess, Clocks, Line, Position};
use crate::games::{Opening, Seat};
use crate::protocol::{Choices, Label, RoomOption};

pub(super) fn options() -> Vec<RoomOption> {
    // Minutes, and seconds of increment. The first is the default.
    let controls = ["10+5", "1+0", "2+1", "3+2", "5+0", "5+3", "15+10", "30+0"].map(|id| {
        let text = id.replace("+0", " min").replace('+', " min + ")
            + if id.ends_with("+0") { "" } else { " s" };
        Label::new(id, text)
    });
    let clocks = controls
        .into_iter()
        .chain([Label::new("off", "No clock")])
        .collect();
    vec![
        RoomOption::among(Label::new("clock", "Clock"), clocks),
        RoomOption::new(
            ("colour", "First seat plays"),
            &[
                ("turns", "Each by turns"),
                ("white", "White"),
                ("black", "Black"),
            ],
        ),
        RoomOption::typed(Label::new("fen", "Start from a FEN"), "The usual start"),
    ]
}

/// Nothing typed means the usual one.
pub(super) fn start_position(fen: &str) -> Result<Position, BadFen> {
    let position: Position = if fen.trim().is_empty() {
        Position::default()
    } else {
        fen.parse()?
    };
    match Line::new(position.clone()).ending() {
        Some(ending) => Err(BadFen(format!(
            "that game is over already ({})",
            ending.words()
        ))),
        None => Ok(position),
    }
}

pub(super) fn start(chosen: Choices<'_>, opening: Opening) -> Chess {
    let control = chosen.get("clock").split_once('+');
    let control = control.and_then(|(minutes, increment)| {
        minutes.parse::<u8>().ok().zip(increment.parse::<u8>().ok())
    });
    let clocks = control.map(|(minutes, increment)| {
        let at_first = u32::from(minutes) * 60_000;
        Clocks {
            at_first,
            increment: u32::from(increment) * 1000,
            left: [at_first; 2],
        }
    });
    Chess {
        line: Line::new(start_position(chosen.get("fen")).unwrap_or_default()),
        white: match chosen.get("colour") {
            "white" => Seat(0),
            "black" => Seat(1),
            _ => opening.first_seat(),
        },
        clocks,
        spare: Duration::ZERO,
        offer: None,
        offers_from: [0; 2],
        ending: None,
    }
}
