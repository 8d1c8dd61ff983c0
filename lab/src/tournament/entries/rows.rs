//! This module splits a list of players into rows of cells, however a spreadsheet has saved it.

/// The likelier come first, as a name may hold a comma.
pub(super) const SEPARATORS: [char; 3] = ['\t', ';', ','];
const COMMENT_MARKS: [&str; 2] = ["#", "//"];

pub(super) struct Row {
    pub line_number: usize,
    /// Each keeps the spaces round it. There is at least one, and the last is not empty.
    pub cells: Vec<String>,
    pub separator: char,
    /// It begins as a comment does, though so does a name such as "#1 Fan".
    pub is_marked_as_comment: bool,
}

impl Row {
    pub(super) fn has_one_cell(&self) -> bool {
        self.cells.iter().filter(|cell| !is_blank(cell)).count() == 1
    }
}

/// Returns the rows that hold anything. A line without the `usual` separator may have another.
pub(super) fn split_rows(text: &str, usual: char) -> Vec<Row> {
    let mut rows = Vec::new();
    let mut lines = (1..).zip(text.lines());
    while let Some((line_number, first_line)) = lines.next() {
        let mut line = first_line.trim_matches(' ').to_owned();
        // A cell in quotes may go on over several lines.
        if opens_cell(&line)
            && let Some(more) = lines.clone().position(|(_, line)| has_open_quote(line))
        {
            line.extend(
                lines
                    .by_ref()
                    .take(more + 1)
                    .flat_map(|(_, line)| [" ", line]),
            );
        }
        rows.extend(split_row(line_number, &line, usual));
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
    before_quote.is_some_and(|before| before.is_empty() || before.ends_with(SEPARATORS))
}

fn is_blank(cell: &str) -> bool {
    cell.trim().is_empty()
}

fn split_row(line_number: usize, line: &str, usual: char) -> Option<Row> {
    // Spreadsheets pad their lines with separators.
    let line = line.trim_end_matches(|c: char| c.is_whitespace() || SEPARATORS.contains(&c));
    let unquoted: String = line.split('"').step_by(2).collect();
    let separator = [usual]
        .into_iter()
        .chain(SEPARATORS)
        .find(|&separator| unquoted.contains(separator));
    let separator = separator.unwrap_or(',');

    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .delimiter(separator as u8)
        .from_reader(line.as_bytes());
    let record = reader.records().next()?.ok()?;
    let mut cells: Vec<String> = record.iter().map(String::from).collect();
    while cells.pop_if(|cell| is_blank(cell)).is_some() {}

    let first_cell = cells.iter().find(|cell| !is_blank(cell))?.trim_start();
    Some(Row {
        line_number,
        is_marked_as_comment: COMMENT_MARKS
            .iter()
            .any(|mark| first_cell.starts_with(mark)),
        cells,
        separator,
    })
}
