//! This module writes CSV files that a spreadsheet opens as they were meant.

use csv::QuoteStyle;

use super::one_line;

const BYTE_ORDER_MARK: &str = "\u{feff}";
/// Numbers are rounded to five decimal places.
const ROUNDING_SCALE: f64 = 1e5;

pub(super) const GRADE_HEADINGS: &str =
    "name,file,result,cases,cases_failed,games,game_faults,win_share,first_problem";
pub(super) const REPORT_HEADINGS: &str = "name,games,wins,points,faults,win_share,win_share_low,\
    win_share_high,point_share,point_share_low,point_share_high";
pub(super) const BRACKET_HEADINGS: &str =
    "place,name,result,last_round,wins,points,faults,win_share,point_share,note";

/// Returns whether a file is empty, or holds an earlier sheet with these very headings.
pub(super) fn is_replaceable(text: &str, headings: &str) -> bool {
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    reader
        .headers()
        .is_ok_and(|found| found.is_empty() || found.iter().eq(headings.split(',')))
}

/// A cell is made only by its constructors, so that no name gets in unguarded.
pub(super) struct Cell(String);

impl Cell {
    pub(super) const EMPTY: Self = Self(String::new());

    /// Puts an apostrophe before whatever a spreadsheet might take for a formula, number or date.
    pub(super) fn text(text: &str) -> Self {
        let text = one_line(text);
        if text.is_empty() || text.starts_with(char::is_alphabetic) {
            Self(text)
        } else {
            Self(format!("'{text}"))
        }
    }

    pub(super) fn number(number: f64) -> Self {
        let rounded = (number * ROUNDING_SCALE).round() / ROUNDING_SCALE;
        Self(rounded.to_string())
    }

    pub(super) fn count(count: u64) -> Self {
        Self::number(count as f64)
    }
}

pub(super) struct Sheet {
    /// The first row holds the headings.
    rows: Vec<Vec<String>>,
}

impl Sheet {
    /// Takes the headings with commas between them.
    pub(super) fn new(headings: &str) -> Self {
        let headings = headings.split(',').map(String::from).collect();
        Self {
            rows: vec![headings],
        }
    }

    /// Adds a row. Cells that are missing at its end are empty.
    pub(super) fn add_row(&mut self, cells: impl IntoIterator<Item = Cell>) {
        let columns = self.rows[0].len();
        let mut row: Vec<String> = cells.into_iter().map(|Cell(text)| text).collect();
        row.resize(columns, String::new());
        self.rows.push(row);
    }

    pub(super) fn to_csv(&self) -> anyhow::Result<Vec<u8>> {
        // Excel needs the mark to read accents. Simple scripts trip over it, so it is left out if
        // it can be.
        let mut bytes = Vec::new();
        if !self.cells().all(str::is_ascii) {
            bytes.extend(BYTE_ORDER_MARK.as_bytes());
        }
        let quote_style = if self.cells().any(hides_formula) {
            QuoteStyle::NonNumeric
        } else {
            QuoteStyle::Necessary
        };

        let mut writer = csv::WriterBuilder::new()
            .quote_style(quote_style)
            .from_writer(bytes);
        for row in &self.rows {
            writer.write_record(row)?;
        }
        Ok(writer.into_inner()?)
    }

    fn cells(&self) -> impl Iterator<Item = &str> {
        self.rows.iter().flatten().map(String::as_str)
    }
}

/// Returns whether a formula follows a semicolon. Where the list separator is a semicolon, an
/// unquoted one would begin a new cell.
fn hides_formula(cell: &str) -> bool {
    cell.split(';')
        .skip(1)
        .any(|rest| rest.trim_start().starts_with(['=', '+', '-', '@']))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stay_text() {
        let mut sheet = Sheet::new("name,wins");
        for name in ["=1+1", "\t@SUM(A1)", "-2", "007", "Zoë, \"Z\""] {
            sheet.add_row([Cell::text(name), Cell::number(0.5)]);
        }
        assert_eq!(
            String::from_utf8(sheet.to_csv().unwrap()).unwrap(),
            "\u{feff}name,wins\n'=1+1,0.5\n'@SUM(A1),0.5\n'-2,0.5\n'007,0.5\n\"Zoë, \"\"Z\"\"\",0.5\n"
        );

        sheet.add_row([Cell::text("a;=1")]);
        assert!(sheet.to_csv().unwrap().ends_with(b"\"a;=1\",\"\"\n"));
    }
}
