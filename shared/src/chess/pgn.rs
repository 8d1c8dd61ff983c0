//! This module writes a whole game as PGN.

use cozy_chess::Color;

use super::ending::Ending;
use super::line::Line;
use super::position::Position;

const LINE_WIDTH: usize = 79;

/// The header is what a PGN says besides the moves.
pub struct Header<'a> {
    /// White's name comes first.
    pub names: [&'a str; 2],
    /// The date is written as `2026.12.31`, or with question marks.
    pub date: &'a str,
    /// The time control is the starting time and the increment, both in seconds.
    pub control: Option<(u32, u32)>,
    pub ending: Option<Ending>,
}

impl Header<'_> {
    fn result(&self) -> &'static str {
        self.ending.map_or("*", Ending::result)
    }
}

impl Line {
    pub fn pgn(&self, header: Header<'_>) -> String {
        let tags = self.tag_pairs(&header);
        let movetext = wrap(&self.movetext(&header));
        format!("{tags}\n{movetext}\n")
    }

    fn tag_pairs(&self, header: &Header<'_>) -> String {
        let [white, black] = header.names;
        let time_control = match header.control {
            Some((seconds, increment)) => format!("{seconds}+{increment}"),
            None => "-".into(),
        };

        let mut tags = vec![
            tag_pair("Event", "Casual game"),
            tag_pair("Site", "Hordehall"),
            tag_pair("Date", header.date),
            tag_pair("Round", "-"),
            tag_pair("White", white),
            tag_pair("Black", black),
            tag_pair("Result", header.result()),
            tag_pair("TimeControl", &time_control),
        ];
        if *self.start() != Position::default() {
            tags.push(tag_pair("SetUp", "1"));
            tags.push(tag_pair("FEN", &self.start().to_string()));
        }
        tags.concat()
    }

    /// Returns the moves and the result, in pieces that are not to be broken across lines.
    fn movetext(&self, header: &Header<'_>) -> Vec<String> {
        let mut pieces = Vec::new();
        for (before, &played) in self.positions().iter().zip(self.moves()) {
            let number = before.move_number();
            let san = before.san(played);
            let piece = match before.turn() {
                Color::White => format!("{number}. {san}"),
                Color::Black if pieces.is_empty() => format!("{number}... {san}"),
                Color::Black => san,
            };
            pieces.push(piece);
        }

        if let Some(ending) = header.ending {
            pieces.push(format!("{{{}.}}", ending.words()));
        }
        pieces.push(header.result().into());
        pieces
    }
}

fn tag_pair(name: &str, value: &str) -> String {
    let escaped = value.replace('\\', "\\\\").replace('"', "\\\"");
    format!("[{name} \"{escaped}\"]\n")
}

fn wrap(pieces: &[String]) -> String {
    let mut lines: Vec<String> = Vec::new();
    for piece in pieces {
        match lines.last_mut() {
            Some(line) if line.len() + 1 + piece.len() <= LINE_WIDTH => {
                line.push(' ');
                line.push_str(piece);
            }
            _ => lines.push(piece.clone()),
        }
    }
    lines.join("\n")
}
