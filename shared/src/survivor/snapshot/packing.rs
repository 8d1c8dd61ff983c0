//! Numbers in about as many bits as they have, on a range coder.
//!
//! A number is its length in bits and then those bits. Numbers that stand for the same thing, a
//! [`Column`], tend to be equally long, so the length is sent as a change from the one before.

use std::sync::LazyLock;

use constriction::stream::model::{DefaultContiguousCategoricalEntropyModel, DefaultUniformModel};
use constriction::stream::queue::{DefaultRangeDecoder, DefaultRangeEncoder};
use constriction::stream::{Decode, Encode};
use serde::{Deserialize, Serialize};

use crate::protocol::wire::WireError;
use crate::survivor::horde::MAX_ENEMIES;

/// A number has 0 to 32 bits.
const LENGTHS: usize = 33;
/// The most raw bits that go to the coder at once.
const CHUNK: u32 = 16;

/// By the change of length, wrapped round: none is likeliest, and each bit further off is less so.
static LENGTH_ODDS: LazyLock<Odds> = LazyLock::new(|| {
    let weight = |change: usize| {
        if change == 0 {
            2048
        } else {
            (768 >> change.min(LENGTHS - change)) + 4
        }
    };
    Odds::new(&(0..LENGTHS).map(weight).collect::<Vec<_>>())
});

/// How likely each of the symbols from 0 is. None is impossible.
pub(super) struct Odds(DefaultContiguousCategoricalEntropyModel);

impl Odds {
    pub(super) fn new(weights: &[u32]) -> Self {
        let total = weights.iter().map(|&weight| u64::from(weight)).sum::<u64>();
        let to_share = 1 << 24;
        let share = |weight| {
            1 + (u64::from(weight) * (to_share - weights.len() as u64) / total.max(1)) as u32
        };
        // The last symbol gets what is left.
        let shares = weights[..weights.len() - 1].iter().copied().map(share);
        let model =
            DefaultContiguousCategoricalEntropyModel::from_nonzero_fixed_point_probabilities(
                shares, true,
            );
        Self(model.expect("the shares are not zero, and leave some over"))
    }
}

/// The length of the latest number of one sort.
#[derive(Debug, Default, Clone, Copy)]
pub(super) struct Column(usize);

/// The coder's 32-bit words, little-endian.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Packed(#[serde(with = "serde_bytes")] Vec<u8>);

#[derive(Default)]
pub(super) struct Packer {
    coder: DefaultRangeEncoder,
    counts: Column,
}

impl Packer {
    pub(super) fn symbol(&mut self, odds: &Odds, symbol: usize) {
        self.coder
            .encode_symbol(symbol, &odds.0)
            .expect("every symbol has odds");
    }

    pub(super) fn number(&mut self, column: &mut Column, number: i32) {
        // Small numbers of either sign become small ones.
        let bits = (number << 1 ^ number >> 31) as u32;
        let length = u32::BITS - bits.leading_zeros();
        self.symbol(
            &LENGTH_ODDS,
            (length as usize + LENGTHS - column.0) % LENGTHS,
        );
        column.0 = length as usize;
        for (shift, range) in chunks(length) {
            let written = self.coder.encode_symbol(
                (bits >> shift) as usize % range,
                DefaultUniformModel::new(range),
            );
            written.expect("the chunk is within its range");
        }
    }

    pub(super) fn count(&mut self, count: usize) {
        let mut column = self.counts;
        self.number(&mut column, count as i32);
        self.counts = column;
    }

    /// How many rows there are, and each of them.
    pub(super) fn rows<const N: usize>(&mut self, rows: impl ExactSizeIterator<Item = [i32; N]>) {
        self.count(rows.len());
        let mut columns = [Column::default(); N];
        for row in rows {
            for (column, number) in columns.iter_mut().zip(row) {
                self.number(column, number);
            }
        }
    }

    pub(super) fn finish(self) -> Packed {
        let Ok(words) = self.coder.into_compressed();
        Packed(words.into_iter().flat_map(u32::to_le_bytes).collect())
    }
}

/// Where each chunk of a number begins, and its range. The top bit is always set, so is not sent.
fn chunks(length: u32) -> impl Iterator<Item = (u32, usize)> {
    let sent = length.saturating_sub(1);
    [0, CHUNK]
        .into_iter()
        .filter(move |&shift| shift < sent)
        .map(move |shift| (shift, 1 << (sent - shift).min(CHUNK)))
}

pub(super) struct Unpacker {
    coder: DefaultRangeDecoder,
    counts: Column,
}

impl Unpacker {
    pub(super) fn new(packed: &Packed) -> Self {
        let words: Vec<u32> = packed
            .0
            .as_chunks()
            .0
            .iter()
            .copied()
            .map(u32::from_le_bytes)
            .collect();
        let Ok(coder) = DefaultRangeDecoder::from_compressed(words);
        Self {
            coder,
            counts: Column::default(),
        }
    }

    pub(super) fn symbol(&mut self, odds: &Odds) -> Result<usize, WireError> {
        self.coder.decode_symbol(&odds.0).map_err(|_| garbled())
    }

    pub(super) fn number(&mut self, column: &mut Column) -> Result<i32, WireError> {
        column.0 = (column.0 + self.symbol(&LENGTH_ODDS)?) % LENGTHS;
        let mut bits = (1_u64 << column.0 >> 1) as u32;
        for (shift, range) in chunks(column.0 as u32) {
            bits |= (self
                .coder
                .decode_symbol(DefaultUniformModel::new(range))
                .map_err(|_| garbled())? as u32)
                << shift;
        }
        Ok((bits >> 1) as i32 ^ -((bits & 1) as i32))
    }

    /// A few bytes can claim any count, so one that no match reaches is refused.
    pub(super) fn count(&mut self) -> Result<usize, WireError> {
        let mut column = self.counts;
        let count = self.number(&mut column)?;
        self.counts = column;
        usize::try_from(count)
            .ok()
            .filter(|&count| count <= MAX_ENEMIES)
            .ok_or_else(garbled)
    }

    pub(super) fn rows<const N: usize>(&mut self, most: usize) -> Result<Vec<[i32; N]>, WireError> {
        let mut columns = [Column::default(); N];
        let count = Some(self.count()?)
            .filter(|&count| count <= most)
            .ok_or_else(garbled)?;
        let row = |_| {
            let mut row = [0; N];
            for (number, column) in row.iter_mut().zip(&mut columns) {
                *number = self.number(column)?;
            }
            Ok(row)
        };
        (0..count).map(row).collect()
    }
}

pub(super) fn garbled() -> WireError {
    WireError("a snapshot does not unpack, or does not fit the one before".into())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(200))]

        #[test]
        fn numbers_of_every_length_come_out_as_they_went_in(numbers in prop::collection::vec((any::<i32>(), 0..32), 0..99)) {
            let rows: Vec<_> = numbers.into_iter().map(|(number, shift)| [number >> shift, i32::MIN, 0]).collect();
            let mut packer = Packer::default();
            packer.rows(rows.iter().copied());
            prop_assert_eq!(Unpacker::new(&packer.finish()).rows(99), Ok(rows));
        }
    }
}
