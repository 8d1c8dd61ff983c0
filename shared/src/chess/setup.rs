//! A table's owner chooses the stakes, the clock, the colours and the position to start from.

use std::time::Duration;

use super::Chess;
use super::fen::BadFen;
use super::line::Line;
use super::messages::{Casual, Clocks};
use super::position::Position;
use crate::games::{Opening, Seat};
use crate::protocol::{Choices, Label, RoomOption};

pub const STAKES_OPTION: &str = "stakes";
pub const CASUAL: &str = "casual";
pub const CLOCK_OPTION: &str = "clock";
pub const COLOUR_OPTION: &str = "colour";
const FEN_OPTION: &str = "fen";

/// Each id is minutes, and seconds of increment. The first is the default.
const TIME_CONTROLS: &[(&str, &str)] = &[
    ("10+5", "10 min + 5 s"),
    ("1+0", "1 min"),
    ("2+1", "2 min + 1 s"),
    ("3+2", "3 min + 2 s"),
    ("5+0", "5 min"),
    ("5+3", "5 min + 3 s"),
    ("15+10", "15 min + 10 s"),
    ("30+0", "30 min"),
    ("off", "No clock"),
];

const COLOURS: &[(&str, &str)] = &[
    ("turns", "Each by turns"),
    ("white", "White"),
    ("black", "Black"),
];

pub(super) fn options() -> Vec<RoomOption> {
    vec![
        RoomOption::new((CLOCK_OPTION, "Clock"), TIME_CONTROLS),
        RoomOption::new((COLOUR_OPTION, "First seat plays"), COLOURS),
        RoomOption::typed(
            Label::new(FEN_OPTION, "Start from a FEN"),
            "The usual start",
        ),
        RoomOption::new(
            (STAKES_OPTION, "Game"),
            &[("ranked", "Ranked"), (CASUAL, "Casual")],
        ),
    ]
}

/// Reads the position that the owner typed. Typing nothing means the usual one.
pub(super) fn start_position(fen: &str) -> Result<Position, BadFen> {
    if fen.trim().is_empty() {
        return Ok(Position::default());
    }

    let position: Position = fen.parse()?;
    if let Some(ending) = Line::new(position.clone()).ending() {
        let reason = format!("that game is over already ({})", ending.words());
        return Err(BadFen::new(reason));
    }
    Ok(position)
}

/// Returns `None` for a game without a clock.
fn start_clocks(time_control: &str) -> Option<Clocks> {
    let (minutes, increment_seconds) = time_control.split_once('+')?;
    let minutes: u8 = minutes.parse().ok()?;
    let increment_seconds: u8 = increment_seconds.parse().ok()?;

    let at_first = u32::from(minutes) * 60_000;
    Some(Clocks {
        at_first,
        increment: u32::from(increment_seconds) * 1000,
        left: [at_first; 2],
    })
}

pub(super) fn start(chosen: Choices<'_>, opening: Opening) -> Chess {
    let position = match chosen.get(FEN_OPTION) {
        Some(fen) => start_position(fen).unwrap_or_default(),
        None => Position::default(),
    };
    let white = match chosen.get(COLOUR_OPTION) {
        Some("white") => Seat(0),
        Some("black") => Seat(1),
        _ => opening.first_seat(),
    };
    Chess {
        line: Line::new(position),
        white,
        clocks: chosen.get(CLOCK_OPTION).and_then(start_clocks),
        uncharged_time: Duration::ZERO,
        draw_offer: None,
        next_offer_ply: [0; 2],
        ending: None,
        casual: (chosen.get(STAKES_OPTION) == Some(CASUAL)).then(Casual::default),
    }
}
