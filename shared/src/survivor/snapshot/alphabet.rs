//! Each track costs one symbol in a frame, which says all that has happened to its enemy.

use std::sync::LazyLock;

use super::correction::Correction;

/// Each correction up to this ring has symbols of its own.
const MAX_RING: usize = 7;
/// Those corrections fit in a square table with this side.
const TABLE_SIDE: usize = 2 * MAX_RING + 1;
/// Each move has a symbol for each way that its two flags can be.
const SYMBOLS_PER_MOVE: usize = 4;
const STRUCK_FLAG: usize = 1;
const TURNED_FLAG: usize = 2;

/// These are the indices of the first two moves.
const GONE: u8 = 0;
const LEAP: u8 = 1;

pub(super) static ALPHABET: LazyLock<Alphabet> = LazyLock::new(Alphabet::new);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Move {
    /// The enemy has died or left the view, so its track ends.
    Gone,
    /// The correction is too large to have a symbol, so it follows as numbers.
    Leap,
    By(Correction),
}

impl Move {
    pub(super) fn for_correction(correction: Correction) -> Self {
        if correction.ring() <= MAX_RING {
            Self::By(correction)
        } else {
            Self::Leap
        }
    }
}

/// A report is what one symbol means.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Report {
    pub movement: Move,
    pub is_struck: bool,
    /// The enemy's stance or statuses have changed, and a number follows that says how.
    pub has_turned: bool,
}

impl Report {
    pub(super) const GONE: Self = Self {
        movement: Move::Gone,
        is_struck: false,
        has_turned: false,
    };
}

pub(super) struct Alphabet {
    moves: Vec<Move>,
    /// This has the index of each move by a correction's `across`, and then by its `down`.
    indices: [[u8; TABLE_SIDE]; TABLE_SIDE],
}

impl Alphabet {
    fn new() -> Self {
        let mut moves = vec![Move::Gone, Move::Leap];
        let mut indices = [[LEAP; TABLE_SIDE]; TABLE_SIDE];

        let reach = MAX_RING as i32;
        for across in -reach..=reach {
            for down in -reach..=reach {
                let movement = Move::for_correction(Correction { across, down });
                if movement != Move::Leap {
                    indices[table_index(across)][table_index(down)] = moves.len() as u8;
                    moves.push(movement);
                }
            }
        }
        Self { moves, indices }
    }

    #[inline(always)]
    pub(super) fn symbol_for(&self, report: Report) -> usize {
        let index = match report.movement {
            Move::Gone => GONE,
            Move::Leap => LEAP,
            Move::By(by) => self.indices[table_index(by.across)][table_index(by.down)],
        };
        usize::from(index) * SYMBOLS_PER_MOVE
            + usize::from(report.is_struck) * STRUCK_FLAG
            + usize::from(report.has_turned) * TURNED_FLAG
    }

    pub(super) fn report_of(&self, symbol: usize) -> Report {
        Report {
            movement: self.moves[symbol / SYMBOLS_PER_MOVE],
            is_struck: symbol & STRUCK_FLAG != 0,
            has_turned: symbol & TURNED_FLAG != 0,
        }
    }

    /// Returns the meaning of each symbol, from 0.
    pub(super) fn reports(&self) -> impl Iterator<Item = Report> {
        (0..self.moves.len() * SYMBOLS_PER_MOVE).map(|symbol| self.report_of(symbol))
    }
}

fn table_index(coordinate: i32) -> usize {
    (coordinate + MAX_RING as i32) as usize
}
