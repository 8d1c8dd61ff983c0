//! This module writes a bracket's standings as CSV.

use super::Bracket;
use crate::tournament::sheet::{BRACKET_HEADINGS, Cell, Sheet};

impl Bracket {
    /// Lists the standings, and under them the name and reason of each entry that was `left_out`.
    pub(in crate::tournament) fn to_csv(
        &self,
        left_out: &[(String, String)],
    ) -> anyhow::Result<Vec<u8>> {
        let mut sheet = Sheet::new(BRACKET_HEADINGS);

        let champion = self.champion();
        for (place, placing) in (1..).zip(self.standings()) {
            let result = if placing.forfeits {
                "forfeit"
            } else if champion == Some(placing.entry) {
                "champion"
            } else {
                "played"
            };
            let standing = placing.standing;
            let note = match standing.fault_examples.first() {
                Some(example) => Cell::text(&example.fault.message),
                None => Cell::EMPTY,
            };
            sheet.add_row([
                Cell::count(place),
                Cell::text(&self.names[placing.entry]),
                Cell::text(result),
                Cell::text(&self.round_name(placing.round)),
                Cell::number(standing.wins),
                Cell::count(standing.points),
                Cell::count(standing.faults),
                Cell::number(standing.win_share),
                Cell::number(standing.point_share),
                note,
            ]);
        }

        for (name, reason) in left_out {
            let row = ["", name, "left out", "", "", "", "", "", "", reason];
            sheet.add_row(row.map(Cell::text));
        }
        sheet.to_csv()
    }
}
