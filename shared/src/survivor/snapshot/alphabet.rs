//! Each track costs one symbol in a frame. The alphabet says what each symbol means, and how likely
//! it is.
//!
//! Symbols fall into classes, within which they are taken to be equally likely. A frame says how
//! often each class occurs in it, so the range coder suits both a calm horde and a wild one.

use std::sync::LazyLock;

use super::correction::Correction;
use super::packing::SymbolModel;

/// Each correction up to this ring has a symbol of its own.
const MAX_RING: usize = 3;
/// Those corrections fit in a square table with this side.
const TABLE_SIDE: usize = 2 * MAX_RING + 1;

/// The first two symbols each have a class to themselves. After those, each ring is a class.
pub(super) const GONE: u8 = 0;
pub(super) const LEAP: u8 = 1;
const FIRST_RING_CLASS: usize = 2;
pub(super) const CLASS_COUNT: usize = FIRST_RING_CLASS + MAX_RING + 1;
/// The size of every class divides this, so that the weights are exact.
const WEIGHT_SCALE: usize = 36;

pub(super) static ALPHABET: LazyLock<Alphabet> = LazyLock::new(Alphabet::new);

/// This counts how often the symbols of each class occur in a frame.
pub(super) type ClassCounts = [usize; CLASS_COUNT];

#[derive(Clone, Copy)]
pub(super) enum Meaning {
    /// The enemy has died or left the view, so its track ends.
    Gone,
    /// The correction is too large to have a symbol, so it is sent as numbers.
    Leap,
    Correction(Correction),
}

struct Entry {
    meaning: Meaning,
    class: usize,
}

pub(super) struct Alphabet {
    /// A symbol is an index into this list.
    entries: Vec<Entry>,
    /// This is indexed by the [`table_index`] of a correction's `across`, and then of its `down`.
    symbols: [[u8; TABLE_SIDE]; TABLE_SIDE],
}

impl Alphabet {
    fn new() -> Self {
        let mut entries = vec![
            Entry {
                meaning: Meaning::Gone,
                class: GONE.into(),
            },
            Entry {
                meaning: Meaning::Leap,
                class: LEAP.into(),
            },
        ];
        let mut symbols = [[LEAP; TABLE_SIDE]; TABLE_SIDE];

        let reach = MAX_RING as i32;
        for across in -reach..=reach {
            for down in -reach..=reach {
                let correction = Correction { across, down };
                if correction.ring() > MAX_RING {
                    continue;
                }
                symbols[table_index(across)][table_index(down)] = entries.len() as u8;
                entries.push(Entry {
                    meaning: Meaning::Correction(correction),
                    class: FIRST_RING_CLASS + correction.ring(),
                });
            }
        }
        Self { entries, symbols }
    }

    /// Returns a correction's own symbol, or [`LEAP`] if it has none.
    pub(super) fn symbol_for(&self, correction: Correction) -> u8 {
        let across = table_index(correction.across);
        let down = table_index(correction.down);
        if across < TABLE_SIDE && down < TABLE_SIDE {
            self.symbols[across][down]
        } else {
            LEAP
        }
    }

    pub(super) fn meaning_of(&self, symbol: u8) -> Meaning {
        self.entries[usize::from(symbol)].meaning
    }

    pub(super) fn count_classes(&self, symbols: &[u8]) -> ClassCounts {
        let mut counts = [0; CLASS_COUNT];
        for &symbol in symbols {
            let class = self.entries[usize::from(symbol)].class;
            counts[class] += 1;
        }
        counts
    }

    /// Returns a model that shares each class's count evenly among its symbols.
    pub(super) fn model(&self, counts: ClassCounts) -> SymbolModel {
        let weights: Vec<u32> = self
            .entries
            .iter()
            .map(|entry| (counts[entry.class] * WEIGHT_SCALE / class_size(entry.class)) as u32)
            .collect();
        SymbolModel::from_weights(&weights)
    }
}

/// A coordinate that is too far out, on either side, gives an index beyond the table.
fn table_index(coordinate: i32) -> usize {
    coordinate.wrapping_add(MAX_RING as i32) as usize
}

fn class_size(class: usize) -> usize {
    if class <= FIRST_RING_CLASS {
        return 1;
    }
    let ring = class - FIRST_RING_CLASS;
    6 * ring
}
