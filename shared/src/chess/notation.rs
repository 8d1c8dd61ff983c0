//! Moves as people read them, and a whole game as PGN.

use cozy_chess::{Color, Piece};

use super::{Ending, Line, Move, Position};

const PGN_WIDTH: usize = 79;

impl Position {
    /// Standard algebraic notation, such as `Nbd7`, `exd8=Q+` or `O-O`, of a legal move.
    pub fn san(&self, played: Move) -> String {
        let Move {
            from,
            to,
            promotion,
        } = played;
        let letter = |piece: Piece| char::from(piece).to_ascii_uppercase();
        let mut text = match (self.castling_rook(played), self.0.piece_on(from)) {
            (Some(rook), _) => if rook > from { "O-O" } else { "O-O-O" }.into(),
            (None, Some(Piece::Pawn) | None) if from.file() == to.file() => to.to_string(),
            (None, Some(Piece::Pawn) | None) => format!("{}x{to}", from.file()),
            (None, Some(piece)) => {
                let takes = if self.at(to).is_some() { "x" } else { "" };
                format!("{}{}{takes}{to}", letter(piece), self.which(played))
            }
        };
        text.extend(promotion.into_iter().flat_map(|piece| ['=', letter(piece)]));
        let checked = self.after(played).filter(|next| next.check().is_some());
        text.extend(checked.map(|next| if next.has_moves() { '+' } else { '#' }));
        text
    }

    /// As little of its square as tells the piece from others of its kind that could go there too.
    fn which(&self, Move { from, to, .. }: Move) -> String {
        let is_rival = |other: &Move| {
            other.to == to && other.from != from && self.at(other.from) == self.at(from)
        };
        let rivals: Vec<Move> = self.legal_moves().into_iter().filter(is_rival).collect();
        if rivals.is_empty() {
            String::new()
        } else if rivals.iter().all(|rival| rival.from.file() != from.file()) {
            from.file().to_string()
        } else if rivals.iter().all(|rival| rival.from.rank() != from.rank()) {
            from.rank().to_string()
        } else {
            from.to_string()
        }
    }
}

/// What a PGN says besides the moves.
pub struct Header<'a> {
    /// White's and Black's.
    pub names: [&'a str; 2],
    /// As `2026.12.31`, or with question marks.
    pub date: &'a str,
    /// Seconds and increment.
    pub control: Option<(u32, u32)>,
    pub ending: Option<Ending>,
}

impl Line {
    pub fn pgn(
        &self,
        Header {
            names: [white, black],
            date,
            control,
            ending,
        }: Header<'_>,
    ) -> String {
        let result = ending.map_or("*", Ending::result);
        let start = &self.positions()[0];
        let control = control.map_or("-".into(), |(seconds, increment)| {
            format!("{seconds}+{increment}")
        });
        let fen = start.to_string();
        let mut text = String::new();
        let roster = [
            ("Event", "Casual game"),
            ("Site", "Hordehall"),
            ("Date", date),
            ("Round", "-"),
        ];
        let game = [
            ("White", white),
            ("Black", black),
            ("Result", result),
            ("TimeControl", &control),
        ];
        let setup = [("SetUp", "1"), ("FEN", &fen)]
            .into_iter()
            .filter(|_| *start != Position::default());
        for (tag, value) in roster.into_iter().chain(game).chain(setup) {
            text += &format!(
                "[{tag} \"{}\"]\n",
                value.replace('\\', "\\\\").replace('"', "\\\"")
            );
        }

        let word = |(nth, (before, &played)): (usize, (&Position, &Move))| match before.turn() {
            Color::White => format!("{}. {}", before.move_number(), before.san(played)),
            Color::Black if nth == 0 => {
                format!("{}... {}", before.move_number(), before.san(played))
            }
            Color::Black => before.san(played),
        };
        let words = self
            .positions()
            .iter()
            .zip(self.moves())
            .enumerate()
            .map(word);
        let mut width = PGN_WIDTH;
        for word in words
            .chain(ending.map(|ending| format!("{{{}.}}", ending.words())))
            .chain([result.into()])
        {
            let fits = width + 1 + word.len() <= PGN_WIDTH;
            width = word.len() + if fits { width + 1 } else { 0 };
            text.extend([if fits { " " } else { "\n" }, &word]);
        }
        text + "\n"
    }
}
