//! The binary's commands, one a file.

pub(crate) mod admin;
pub(crate) mod map;
pub(crate) mod saves;
pub(crate) mod serve;
pub(crate) mod settings;

use std::io::Write;

/// Like `println!`, but a reader that has gone, such as `head`, is no reason to panic.
fn say(line: impl std::fmt::Display) {
    let _ = writeln!(std::io::stdout(), "{line}");
}

/// Rows under their headings, in columns. `if_empty` stands in for no rows.
fn table<const N: usize>(
    headings: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
    if_empty: &str,
) {
    let rows: Vec<[String; N]> = std::iter::once(headings.map(String::from))
        .chain(rows)
        .collect();
    if rows.len() == 1 {
        return say(if_empty);
    }
    let width = |column: usize| {
        rows.iter()
            .map(|row| row[column].chars().count())
            .max()
            .unwrap_or(0)
    };
    let widths: [usize; N] = std::array::from_fn(width);
    for row in &rows {
        let cells: Vec<String> = row
            .iter()
            .zip(widths)
            .map(|(cell, width)| format!("{cell:width$}"))
            .collect();
        say(cells.join("  ").trim_end());
    }
}
