//! A move is two squares and perhaps a promotion, and is written as UCI writes it.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use cozy_chess::{Piece, Square};
use serde::{Deserialize, Serialize};

/// As in UCI, castling is the king's move of two squares.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Move {
    pub from: Square,
    pub to: Square,
    pub promotion: Option<Piece>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("a move looks like e2e4 or e7e8q")]
pub struct NoSuchMove;

impl FromStr for Move {
    type Err = NoSuchMove;

    fn from_str(text: &str) -> Result<Self, NoSuchMove> {
        let from = parse_square(text, 0..2)?;
        let to = parse_square(text, 2..4)?;
        let promotion = match &text[4..] {
            "" => None,
            letter => Some(letter.parse().map_err(|_| NoSuchMove)?),
        };
        Ok(Self {
            from,
            to,
            promotion,
        })
    }
}

fn parse_square(text: &str, range: Range<usize>) -> Result<Square, NoSuchMove> {
    let name = text.get(range).ok_or(NoSuchMove)?;
    name.parse().map_err(|_| NoSuchMove)
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.from, self.to)?;
        if let Some(piece) = self.promotion {
            write!(f, "{piece}")?;
        }
        Ok(())
    }
}

impl From<Move> for String {
    fn from(played: Move) -> Self {
        played.to_string()
    }
}

impl TryFrom<String> for Move {
    type Error = NoSuchMove;

    fn try_from(text: String) -> Result<Self, NoSuchMove> {
        text.parse()
    }
}
