//! This module words times, amounts and places in a text for people to read.

/// Writes a duration as a clock shows it, such as `1:05`.
pub fn minutes_and_seconds(seconds: u64) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// Writes an amount, such as "1 player" or "3 players".
pub fn count(number: usize, thing: &str) -> String {
    let plural = if number == 1 { "" } else { "s" };
    format!("{number} {thing}{plural}")
}

/// Returns the line and the column of a byte of `text`, each counted from 1.
pub fn place(text: &str, offset: usize) -> (usize, usize) {
    let before = &text[..text.floor_char_boundary(offset)];
    let line = before.matches('\n').count() + 1;
    let column = before
        .chars()
        .rev()
        .take_while(|&each| each != '\n')
        .count()
        + 1;
    (line, column)
}
