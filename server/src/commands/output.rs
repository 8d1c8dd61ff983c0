//! Commands print their answers through this module, as lines or as tables.

use std::fmt::Display;
use std::io::Write;

use hordehall_shared::text::printable;
use serde_json::Value;

/// A command fails with this once it has said what is wrong, in more lines than an error can have.
#[derive(Debug, thiserror::Error)]
#[error("The command failed.")]
pub(crate) struct Reported;

/// Prints one line as plain text. A reader that has gone, such as `head`, is no reason to panic.
pub(super) fn print_line(line: impl Display) {
    let _ = writeln!(std::io::stdout(), "{}", printable(line));
}

/// Does as [`print_line`] does, on standard error.
pub(crate) fn print_note(line: impl Display) {
    let _ = writeln!(std::io::stderr(), "{}", printable(line));
}

pub(super) fn print_json(document: &Value) {
    for line in format!("{document:#}").lines() {
        print_line(line);
    }
}

/// Prints rows in columns under their headings, or `if_empty` if there are none.
pub(super) fn print_table<const N: usize>(
    headings: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
    if_empty: &str,
) {
    let mut lines: Vec<[String; N]> = rows.map(|row| row.map(printable)).collect();
    if lines.is_empty() {
        print_line(if_empty);
        return;
    }
    lines.insert(0, headings.map(String::from));

    let mut widths = [0; N];
    for line in &lines {
        for (width, cell) in widths.iter_mut().zip(line) {
            *width = cell.chars().count().max(*width);
        }
    }

    for line in &lines {
        let cells: Vec<String> = line
            .iter()
            .zip(widths)
            .map(|(cell, width)| format!("{cell:width$}"))
            .collect();
        print_line(cells.join("  ").trim_end());
    }
}
