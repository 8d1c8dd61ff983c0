//! Strategies against each other, by the tables' own rules. `docs/tournaments.md` is the manual.
//!
//! `entries` finds and builds what people hand in, and `program` talks to it. `sim` plays a table of
//! them, `exam` tests one, `bracket` draws many into groups, and `join` seats one among people.
//! Each is written once, for any [`Contest`].

pub mod bracket;
pub mod commands;
mod contest;
pub mod entries;
mod exam;
mod faults;
mod greed;
mod join;
mod process;
mod program;
mod sheet;
pub mod show;
mod sim;
mod standings;
mod svg;
mod tally;
mod uno;

use hordehall_shared::games::Seat;

pub use contest::Contest;
pub use faults::Fault;
pub use standings::{Report, Standing};
pub use tally::{Measure, Tally};

/// Text from a file name or a strategy, made fit for one line of a terminal or a sheet.
fn one_line(text: &str) -> String {
    text.split(|c: char| c.is_control() || c.is_whitespace())
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}

/// An event, as a line of a verbose run.
fn story<'a, G: Contest>(event: &G::Event, name_of: impl Fn(Seat) -> &'a str) -> String {
    match G::describe(event, &name_of) {
        (Some(seat), text) => format!("  {} {text}", name_of(seat)),
        (None, text) => format!("  {text}"),
    }
}
