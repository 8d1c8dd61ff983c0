//! Tournaments play people's strategies against each other, by the tables' own rules.
//! `docs/tournaments.md` is the manual.
//!
//! `entries` finds and builds what people hand in, `confinement` holds it, and `program` talks to
//! it. `sim` plays a table of strategies,
//! `grading` tests one, `bracket` draws many into groups, and `join` seats one among
//! people. Each is written once, for any game that implements `Contest`, as `uno` and `greed` do.
//! `commands` is the command line for all this, and `show` is what the window drives.

pub mod bracket;
mod child;
pub mod commands;
mod confinement;
mod contest;
pub mod entries;
mod faults;
mod grade;
mod grading;
mod greed;
mod join;
mod launch;
mod player;
mod process;
mod program;
mod question;
mod rehearsal;
mod report;
mod sheet;
pub mod show;
mod sim;
mod tally;
mod uno;

pub use confinement::can_confine;
pub use report::Report;

/// Makes text from a file name or a strategy fit for one line of a terminal or a sheet.
fn one_line(text: &str) -> String {
    let words: Vec<&str> = text
        .split(|c: char| c.is_control() || c.is_whitespace())
        .filter(|word| !word.is_empty())
        .collect();
    words.join(" ")
}

/// Returns a runtime that does all its work on the calling thread.
fn single_thread_runtime() -> std::io::Result<tokio::runtime::Runtime> {
    tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()
}
