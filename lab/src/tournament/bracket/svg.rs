//! This module draws a bracket as SVG, with a column for each round and a box for each group.

use hordehall_shared::text::{first_characters, is_longer_than};
use maud::{Markup, html};

use super::lines::{Fate, Line};
use super::{Bracket, GROUP_SIZE};

const BOX_WIDTH: f32 = 260.0;
const ROW_HEIGHT: f32 = 20.0;
const BOX_PADDING_X: f32 = 8.0;
const BOX_PADDING_Y: f32 = 4.0;
const BOX_HEIGHT: f32 = GROUP_SIZE as f32 * ROW_HEIGHT + 2.0 * BOX_PADDING_Y;
/// The strides reach from one box to the next.
const STRIDE_X: f32 = BOX_WIDTH + 70.0;
const STRIDE_Y: f32 = BOX_HEIGHT + 14.0;
const HEADER_HEIGHT: f32 = 92.0;
const FOOTER_HEIGHT: f32 = 36.0;
const MARGIN: f32 = 24.0;
const ROUND_NAME_Y: f32 = HEADER_HEIGHT - 14.0;
/// A row's text stands this far below the row's middle.
const BASELINE_OFFSET: f32 = 4.5;
/// The picture is never narrower than this, so that its title fits.
const MIN_COLUMNS: usize = 2;
const MAX_NAME_CHARS: usize = 24;

const BACKGROUND: &str = "#15111f";
const BOX_FILL: &str = "#262239";
const OUTLINE: &str = "#5b5878";
const TEXT: &str = "#c5c3d6";
const FAINT_TEXT: &str = "#8f8ba8";
const GOLD: &str = "#f7d04b";
const ORANGE: &str = "#ee8a2f";

struct GroupBox {
    left: f32,
    top: f32,
}

/// A row is one of a group's lines, with its place in the picture.
struct Row<'a> {
    round: usize,
    left: f32,
    middle_y: f32,
    line: Line<'a>,
}

impl Bracket {
    pub(in crate::tournament) fn to_svg(&self, game_title: &str) -> String {
        let most_groups = self.rounds.first().map_or(1, Vec::len);
        let column_height = most_groups as f32 * STRIDE_Y;
        let columns = self.rounds.len().max(MIN_COLUMNS);
        let width = 2.0 * MARGIN + (columns - 1) as f32 * STRIDE_X + BOX_WIDTH;
        let height = HEADER_HEIGHT + column_height + FOOTER_HEIGHT;
        let (boxes, rows) = self.place_groups(column_height);

        let champion = self.champion();
        let title = match champion {
            Some(champion) => format!("{game_title} champion: {}", self.names[champion]),
            None => format!("{game_title} bracket"),
        };
        let picture = html! {
            svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height)
                viewBox={ "0 0 " (width) " " (height) } font-family="sans-serif" font-size="13" {
                rect width="100%" height="100%" fill=(BACKGROUND) {}
                text x=(MARGIN) y="40" font-size="24" font-weight="bold" fill=(GOLD) { (title) }
                @for round in 0..self.rounds.len() {
                    text x=(column_left(round)) y=(ROUND_NAME_Y) fill=(TEXT) {
                        (self.round_name(round))
                    }
                }
                @for row in &rows {
                    @if let Some(next) = row.in_next_round(&rows) {
                        (connector(row, next, champion))
                    }
                }
                @for group in &boxes {
                    rect x=(group.left) y=(group.top) width=(BOX_WIDTH) height=(BOX_HEIGHT) rx="4"
                        fill=(BOX_FILL) stroke=(OUTLINE) {}
                }
                @for row in &rows {
                    (row.markup())
                }
                text x=(MARGIN) y=(height - FOOTER_HEIGHT / 2.0) fill=(FAINT_TEXT) {
                    "Each entry's share of its group's " (self.measure_name())
                    ". Those in bold went on."
                }
            }
        };
        picture.into_string() + "\n"
    }

    /// Spreads each round's groups evenly down its column.
    fn place_groups(&self, column_height: f32) -> (Vec<GroupBox>, Vec<Row<'_>>) {
        let mut boxes = Vec::new();
        let mut rows = Vec::new();
        for (round, groups) in self.rounds.iter().enumerate() {
            let left = column_left(round);
            let spacing = column_height / groups.len() as f32;
            for group in 0..groups.len() {
                let top = HEADER_HEIGHT + (group as f32 + 0.5) * spacing - STRIDE_Y / 2.0;
                boxes.push(GroupBox { left, top });
                for (index, line) in self.lines(round, group).into_iter().enumerate() {
                    rows.push(Row {
                        round,
                        left,
                        middle_y: top + BOX_PADDING_Y + (index as f32 + 0.5) * ROW_HEIGHT,
                        line,
                    });
                }
            }
        }
        (boxes, rows)
    }

    /// Names what the groups are ranked by, which is not known until one has played.
    fn measure_name(&self) -> &'static str {
        let mut groups = self.rounds.iter().flatten();
        match groups.find_map(|group| group.report.as_ref()) {
            Some(report) => report.ranked_by.name(),
            None => "score",
        }
    }
}

impl Row<'_> {
    /// Returns the same entry's row in the next round, if it went on.
    fn in_next_round<'r>(&self, rows: &'r [Self]) -> Option<&'r Self> {
        rows.iter()
            .find(|row| row.round == self.round + 1 && row.line.entry == self.line.entry)
    }

    fn markup(&self) -> Markup {
        let (colour, weight) = match self.line.fate {
            Fate::GoesOn => (GOLD, "bold"),
            Fate::Undecided | Fate::Out => (TEXT, "normal"),
            Fate::Forfeits => (ORANGE, "normal"),
        };
        let name_x = self.left + BOX_PADDING_X;
        let score_x = self.left + BOX_WIDTH - BOX_PADDING_X;
        let y = self.middle_y + BASELINE_OFFSET;
        html! {
            g fill=(colour) font-weight=(weight) {
                text x=(name_x) y=(y) { title { (self.line.name) } (shortened(self.line.name)) }
                text x=(score_x) y=(y) text-anchor="end" { (self.line.score()) }
            }
        }
    }
}

/// Draws the curve that leads an entry from one round to the next.
fn connector(from: &Row<'_>, to: &Row<'_>, champion: Option<usize>) -> Markup {
    let from_x = from.left + BOX_WIDTH;
    let from_y = from.middle_y;
    let to_x = to.left;
    let to_y = to.middle_y;
    let bend_x = (from_x + to_x) / 2.0;
    let curve = format!("M{from_x} {from_y} C{bend_x} {from_y} {bend_x} {to_y} {to_x} {to_y}");

    let is_champion = champion == Some(from.line.entry);
    let colour = if is_champion { GOLD } else { OUTLINE };
    html! {
        path d=(curve) fill="none" stroke-width="1.5" stroke=(colour) {}
    }
}

fn column_left(round: usize) -> f32 {
    MARGIN + round as f32 * STRIDE_X
}

fn shortened(name: &str) -> String {
    if is_longer_than(name, MAX_NAME_CHARS) {
        format!("{}…", first_characters(name, MAX_NAME_CHARS))
    } else {
        name.into()
    }
}
