//! CSV files that a spreadsheet opens as they were meant.

use csv::QuoteStyle;

pub(super) struct Sheet(Vec<Vec<String>>);

/// Made only by [`text`] and [`figure`], so that no name gets in unguarded.
pub(super) struct Cell(String);

/// An apostrophe goes before whatever a spreadsheet might take for a formula, a number or a date.
pub(super) fn text(text: &str) -> Cell {
    let text = super::one_line(text);
    Cell(if text.chars().next().is_none_or(char::is_alphabetic) {
        text
    } else {
        format!("'{text}")
    })
}

pub(super) fn figure(number: f64) -> Cell {
    Cell(((number * 1e5).round() / 1e5).to_string())
}

impl Sheet {
    pub(super) fn new(headings: &str) -> Self {
        Self(vec![headings.split(',').map(String::from).collect()])
    }

    /// Missing cells at the end are empty.
    pub(super) fn add(&mut self, cells: impl IntoIterator<Item = Cell>) {
        let mut row: Vec<String> = cells.into_iter().map(|cell| cell.0).collect();
        row.resize(self.0[0].len(), String::new());
        self.0.push(row);
    }

    pub(super) fn bytes(&self) -> anyhow::Result<Vec<u8>> {
        // Excel needs the mark to read accents. Simple scripts trip over it, so it is left out if it can be.
        let mark = if self.0.iter().flatten().all(|cell| cell.is_ascii()) {
            ""
        } else {
            "\u{feff}"
        };
        // Where the list separator is a semicolon, an unquoted one would begin a new cell.
        let hides_formula = |cell: &String| {
            cell.split(';')
                .skip(1)
                .any(|rest| rest.trim_start().starts_with(['=', '+', '-', '@']))
        };
        let quotes = if self.0.iter().flatten().any(hides_formula) {
            QuoteStyle::NonNumeric
        } else {
            QuoteStyle::Necessary
        };
        let mut writer = csv::WriterBuilder::new()
            .quote_style(quotes)
            .from_writer(Vec::from(mark));
        self.0.iter().try_for_each(|row| writer.write_record(row))?;
        Ok(writer.into_inner()?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stay_text() {
        let mut sheet = Sheet::new("name,wins");
        for name in ["=1+1", "\t@SUM(A1)", "-2", "007", "Zoë, \"Z\""] {
            sheet.add([text(name), figure(0.5)]);
        }
        assert_eq!(
            String::from_utf8(sheet.bytes().unwrap()).unwrap(),
            "\u{feff}name,wins\n'=1+1,0.5\n'@SUM(A1),0.5\n'-2,0.5\n'007,0.5\n\"Zoë, \"\"Z\"\"\",0.5\n"
        );
        sheet.add([text("a;=1")]);
        assert!(sheet.bytes().unwrap().ends_with(b"\"a;=1\",\"\"\n"));
    }
}
