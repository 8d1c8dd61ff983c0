//! A bracket as a picture.

use maud::html;

use super::bracket::{Bracket, Fate, Line};

const WIDTH: f32 = 260.0;
const ROW: f32 = 20.0;
const HEIGHT: f32 = 4.0 * ROW + 8.0;
/// From one box to the next.
const ACROSS: f32 = WIDTH + 70.0;
const DOWN: f32 = HEIGHT + 14.0;
const TOP: f32 = 92.0;
const MARGIN: f32 = 24.0;
const LONGEST_NAME: usize = 24;

impl Bracket {
    pub(crate) fn svg(&self, game: &str) -> String {
        let tallest = self.rounds.first().map_or(1, Vec::len) as f32;
        let size = [
            2.0 * MARGIN + (self.rounds.len().max(2) - 1) as f32 * ACROSS + WIDTH,
            TOP + tallest * DOWN + 36.0,
        ];
        let mut boxes = Vec::new();
        for (round, groups) in self.rounds.iter().enumerate() {
            let space = tallest * DOWN / groups.len() as f32;
            for group in 0..groups.len() {
                let corner = [
                    MARGIN + round as f32 * ACROSS,
                    TOP + (group as f32 + 0.5) * space - DOWN / 2.0,
                ];
                boxes.push((round, corner, self.lines(round, group)));
            }
        }
        let rows = boxes.iter().flat_map(|(round, [x, y], lines)| {
            (0_u8..)
                .zip(lines)
                .map(move |(nth, line)| (*round, *x, y + 4.0 + (f32::from(nth) + 0.5) * ROW, line))
        });
        let paths = rows.clone().filter_map(|(round, x, y, line)| {
            let (_, to_x, to_y, _) = rows
                .clone()
                .find(|to| to.0 == round + 1 && to.3.entry == line.entry)?;
            let from = x + WIDTH;
            let middle = (x + WIDTH + to_x) / 2.0;
            Some((
                format!("M{from} {y} C{middle} {y} {middle} {to_y} {to_x} {to_y}"),
                line.entry,
            ))
        });
        let title = match self.champion() {
            Some(champion) => format!("{game} champion: {}", self.names[champion]),
            None => format!("{game} bracket"),
        };
        let measure = self
            .rounds
            .iter()
            .flatten()
            .find_map(|group| Some(group.report.as_ref()?.ranked_by.name()));
        let picture = html! {
            svg xmlns="http://www.w3.org/2000/svg" width=(size[0]) height=(size[1])
                viewBox={ "0 0 " (size[0]) " " (size[1]) } font-family="sans-serif" font-size="13" {
                rect width="100%" height="100%" fill="#15111f" {}
                text x=(MARGIN) y="40" font-size="24" font-weight="bold" fill="#f7d04b" { (title) }
                @for round in 0..self.rounds.len() {
                    text x=(MARGIN + round as f32 * ACROSS) y=(TOP - 14.0) fill="#c5c3d6" { (self.round_name(round)) }
                }
                @for (path, entry) in paths {
                    path d=(path) fill="none" stroke-width="1.5"
                        stroke=(if self.champion() == Some(entry) { "#f7d04b" } else { "#5b5878" }) {}
                }
                @for (_, [x, y], _) in &boxes {
                    rect x=(x) y=(y) width=(WIDTH) height=(HEIGHT) rx="4" fill="#262239" stroke="#5b5878" {}
                }
                @for (_, x, y, line) in rows.clone() {
                    @let (colour, weight) = style(line.fate);
                    g fill=(colour) font-weight=(weight) {
                        text x=(x + 8.0) y=(y + 4.5) { title { (line.name) } (shortened(line.name)) }
                        text x=(x + WIDTH - 8.0) y=(y + 4.5) text-anchor="end" { (line.score()) }
                    }
                }
                text x=(MARGIN) y=(size[1] - 18.0) fill="#8f8ba8" {
                    "Each entry's share of its group's " (measure.unwrap_or("score")) ". Those in bold went on."
                }
            }
        };
        picture.into_string() + "\n"
    }
}

impl Line<'_> {
    /// Such as "27.1%".
    pub fn score(&self) -> String {
        match (self.fate, self.share) {
            (Fate::Forfeits, _) => "forfeit".into(),
            (_, share) => share.map_or(String::new(), |share| format!("{:.1}%", 100.0 * share)),
        }
    }
}

fn style(fate: Fate) -> (&'static str, &'static str) {
    match fate {
        Fate::GoesOn => ("#f7d04b", "bold"),
        Fate::Undecided | Fate::Out => ("#c5c3d6", "normal"),
        Fate::Forfeits => ("#ee8a2f", "normal"),
    }
}

fn shortened(name: &str) -> String {
    match name.char_indices().nth(LONGEST_NAME) {
        Some((end, _)) => format!("{}…", &name[..end]),
        None => name.into(),
    }
}
