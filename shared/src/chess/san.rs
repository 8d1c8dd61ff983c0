//! This module writes moves as people read them, in standard algebraic notation (SAN).

use cozy_chess::Piece;

use super::moves::Move;
use super::position::{Position, has_legal_move};

impl Position {
    /// Writes a legal move in the form of `Nbd7`, `exd8=Q+` or `O-O`.
    pub fn san(&self, played: Move) -> String {
        let mut text = self.san_without_suffixes(played);

        if let Some(piece) = played.promotion {
            text.push('=');
            text.push(letter(piece));
        }
        if let Some(next) = self.after(played)
            && next.check().is_some()
        {
            let is_mate = !has_legal_move(&next.board);
            text.push(if is_mate { '#' } else { '+' });
        }
        text
    }

    fn san_without_suffixes(&self, played: Move) -> String {
        let Move { from, to, .. } = played;
        if let Some(rook) = self.castling_rook(played) {
            let castling = if rook > from { "O-O" } else { "O-O-O" };
            return castling.into();
        }

        match self.board.piece_on(from) {
            Some(Piece::Pawn) | None if from.file() == to.file() => to.to_string(),
            Some(Piece::Pawn) | None => format!("{}x{to}", from.file()),
            Some(piece) => {
                let origin = self.disambiguation(played);
                let capture = if self.at(to).is_some() { "x" } else { "" };
                format!("{}{origin}{capture}{to}", letter(piece))
            }
        }
    }

    /// Returns as little of a piece's square as tells it from its like that could go there too.
    fn disambiguation(&self, played: Move) -> String {
        let Move { from, to, .. } = played;
        let mut rivals = self.legal_moves();
        rivals.retain(|other| {
            other.to == to && other.from != from && self.at(other.from) == self.at(from)
        });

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

fn letter(piece: Piece) -> char {
    char::from(piece).to_ascii_uppercase()
}
