//! This module splits a list of players into rows of cells, however a spreadsheet has saved it.

/// The first of these that a line has outside quotes is between its cells, as a name may hold a comma.
const SEPARATORS: [char; 3] = ['\t', ';', ','];
const COMMENT_MARKS: [&str; 2] = ["#", "//"];

pub(super) struct Row {
    pub line_number: usize,
    /// Each keeps the spaces round it. There is at least one, and the first and last are not empty.
    pub cells: Vec<String>,
    pub separator: char,
    /// It begins as a comment does, though so does a name such as "#1 Fan".
    pub is_marked_as_comment: bool,
}

/// Returns the rows that hold anything.
pub(super) fn split_rows(text: &str) -> Vec<Row> {
    let mut rows = Vec::new();
    let mut lines = (1..).zip(text.lines());
    while let Some((line_number, first_line)) = lines.next() {
        let mut line = first_line.trim().to_owned();
        // A cell in quotes may go on over several lines.
        let rest = lines.clone().position(|(_, line)| has_open_quote(line));
        if let Some(more) = rest.filter(|_| opens_cell(&line)) {
            line.extend(
                lines
                    .by_ref()
                    .take(more + 1)
                    .flat_map(|(_, line)| [" ", line]),
            );
        }
        rows.extend(split_row(line_number, &line));
    }
    rows
}

fn has_open_quote(line: &str) -> bool {
    line.matches('"').count() % 2 == 1
}

fn opens_cell(line: &str) -> bool {
    let before_quote = line
        .split('"')
        .rev()
        .nth(1)
        .filter(|_| has_open_quote(line));
    before_quote.is_some_and(|before| before.ends_with(SEPARATORS))
}

fn split_row(line_number: usize, line: &str) -> Option<Row> {
    // Spreadsheets pad their lines with separators.
    let line = line.trim_matches(|c: char| c.is_whitespace() || SEPARATORS.contains(&c));
    let unquoted: String = line.split('"').step_by(2).collect();
    let separator = SEPARATORS
        .into_iter()
        .find(|&separator| unquoted.contains(separator));
    let separator = separator.unwrap_or(',');

    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .delimiter(separator as u8)
        .from_reader(line.as_bytes());
    let record = reader.records().next()?.ok()?;
    let mut cells: Vec<String> = record.iter().map(String::from).collect();
    while cells.pop_if(|cell| cell.trim().is_empty()).is_some() {}

    let first_cell = cells.first()?;
    Some(Row {
        line_number,
        is_marked_as_comment: COMMENT_MARKS
            .iter()
            .any(|mark| first_cell.starts_with(mark)),
        cells,
        separator,
    })
}
