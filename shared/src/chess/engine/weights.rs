//! This module reads and writes the evaluation's weights, as `content/chess.toml` holds them.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::LazyLock;

use super::terms::{MATERIAL, TERMS, Term, WEIGHT_COUNT};

const TUNED_TEXT: &str = include_str!("../../../content/chess.toml");
const TEXTBOOK_PIECE_VALUES: [i32; 5] = [100, 320, 330, 500, 950];
const MAX_WEIGHTS_PER_LINE: usize = 8;

pub(super) static TUNED: LazyLock<Weights> =
    LazyLock::new(|| Weights::parse(TUNED_TEXT).expect("a test reads the built-in weights"));

/// Each weight is a pair in centipawns: one for the middlegame, and one for the endgame.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Weights(pub [[i32; 2]; WEIGHT_COUNT]);

impl Weights {
    /// Returns weights that know the usual values of the pieces, and nothing else.
    pub fn plain() -> Self {
        let mut weights = [[0; 2]; WEIGHT_COUNT];
        for (piece, value) in TEXTBOOK_PIECE_VALUES.into_iter().enumerate() {
            weights[MATERIAL + piece] = [value; 2];
        }
        Self(weights)
    }

    fn parse(text: &str) -> Option<Self> {
        let by_term: BTreeMap<String, Vec<[i32; 2]>> = toml::from_str(text).ok()?;
        let mut weights = Vec::with_capacity(WEIGHT_COUNT);
        for term in TERMS {
            let run = by_term.get(&term.name.to_lowercase())?;
            if run.len() != term.weight_count {
                return None;
            }
            weights.extend_from_slice(run);
        }
        Some(Self(weights.try_into().ok()?))
    }
}

impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "# The chess engine's weights, as `hordehall-lab chess tune` wrote them."
        )?;
        writeln!(
            f,
            "# Each is [middlegame, endgame], in hundredths of a pawn."
        )?;

        let mut start = 0;
        for term in TERMS {
            let end = start + term.weight_count;
            write_term(f, term, &self.0[start..end])?;
            start = end;
        }
        Ok(())
    }
}

fn write_term(f: &mut fmt::Formatter<'_>, term: &Term, weights: &[[i32; 2]]) -> fmt::Result {
    let key = term.name.to_lowercase();
    let pairs: Vec<String> = weights.iter().map(|pair| format!("{pair:?}")).collect();

    writeln!(f, "\n# {}", term.description)?;
    if pairs.len() <= MAX_WEIGHTS_PER_LINE {
        return writeln!(f, "{key} = [{}]", pairs.join(", "));
    }

    // Several terms are tables with five columns, which should keep their shape.
    let per_line = if pairs.len().is_multiple_of(5) {
        5
    } else {
        MAX_WEIGHTS_PER_LINE
    };
    writeln!(f, "{key} = [")?;
    for line in pairs.chunks(per_line) {
        writeln!(f, "    {},", line.join(", "))?;
    }
    writeln!(f, "]")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_weights_are_read_as_they_are_written() {
        assert_eq!(TUNED.to_string(), TUNED_TEXT);
    }
}
