//! This module packs numbers into about as many bits as they have, on a range coder.
//!
//! A number is its length in bits and then those bits. Numbers that stand for the same thing, a
//! [`Column`], tend to be equally long, so the length is sent as a change from the one before.
//! Zeros come in runs and say nothing of that length, so they have a symbol of their own.

use std::borrow::Cow;
use std::cell::RefCell;
use std::mem;
use std::sync::LazyLock;

use constriction::stream::model::{DefaultContiguousCategoricalEntropyModel, DefaultUniformModel};
use constriction::stream::queue::{DefaultRangeDecoder, DefaultRangeEncoder};
use constriction::stream::{Decode, Encode};
use serde::{Deserialize, Deserializer, Serialize};

use crate::protocol::wire::WireError;
use crate::survivor::MAX_ENEMIES;

/// A number other than 0 has 0 to 31 bits below its top one.
const LENGTH_COUNT: usize = 32;
/// This symbol is the number 0. Each before it is a change of length, modulo [`LENGTH_COUNT`].
const ZERO_SYMBOL: usize = LENGTH_COUNT;
/// The changes weigh about 3,000 together.
const ZERO_WEIGHT_AFTER_ZERO: u32 = 9000;
const ZERO_WEIGHT_AFTER_OTHER: u32 = 500;
/// At most this many raw bits go to the coder at once.
const CHUNK_BITS: u32 = 16;
/// The coder's probabilities are in fixed point, and sum to this.
const TOTAL_PROBABILITY: u64 = 1 << 24;

static AFTER_ZERO: LazyLock<SymbolModel> = LazyLock::new(|| length_model(ZERO_WEIGHT_AFTER_ZERO));
static AFTER_OTHER: LazyLock<SymbolModel> = LazyLock::new(|| length_model(ZERO_WEIGHT_AFTER_OTHER));

/// No change is likeliest, and each bit further off, longer or shorter, is about half as likely.
fn length_model(zero_weight: u32) -> SymbolModel {
    let mut weights = Vec::new();
    for change in 0..LENGTH_COUNT {
        let distance = change.min(LENGTH_COUNT - change);
        weights.push((1024 >> distance) + 8);
    }
    weights.push(zero_weight);
    SymbolModel::from_weights(&weights)
}

/// A model says how likely each symbol is. The likelier one is, the fewer bits it takes.
pub(super) struct SymbolModel(DefaultContiguousCategoricalEntropyModel);

impl SymbolModel {
    /// Takes a weight for each symbol from 0. Even a weight of 0 leaves its symbol possible.
    pub(super) fn from_weights(weights: &[u32]) -> Self {
        let total_weight: u64 = weights.iter().copied().map(u64::from).sum();
        // Each symbol gets 1, and the rest is shared out by weight.
        let to_share = TOTAL_PROBABILITY - weights.len() as u64;

        // The last symbol gets what is left.
        let infer_last = true;
        let probabilities = weights[..weights.len() - 1].iter().map(|&weight| {
            let share = u64::from(weight) * to_share / total_weight.max(1);
            1 + share as u32
        });
        let model =
            DefaultContiguousCategoricalEntropyModel::from_nonzero_fixed_point_probabilities(
                probabilities,
                infer_last,
            );
        Self(model.expect("the shares are not zero, and leave some over"))
    }
}

/// A column is a series of numbers that stand for the same thing.
#[derive(Debug, Default, Clone, Copy)]
pub(super) struct Column {
    /// The latest number that was not 0 had this many bits below its top one.
    last_length: usize,
    /// The latest number was not 0.
    is_after_other: bool,
}

impl Column {
    fn model(self) -> &'static SymbolModel {
        if self.is_after_other {
            &AFTER_OTHER
        } else {
            &AFTER_ZERO
        }
    }
}

/// These are the coder's 32-bit words, in little-endian bytes. A packer only lends them.
#[derive(Serialize)]
pub(super) struct Packed<'a>(#[serde(with = "serde_bytes")] Cow<'a, [u8]>);

impl<'de> Deserialize<'de> for Packed<'_> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        serde_bytes::deserialize(deserializer).map(|bytes: Vec<u8>| Self(bytes.into()))
    }
}

/// A packer writes one section after another, in the same memory. An [`Unpacker`] must read the
/// same things in the same order.
#[derive(Default)]
pub(super) struct Packer {
    coder: DefaultRangeEncoder,
    /// All the counts of a section share this column.
    counts: Column,
    finished: Vec<u8>,
    /// A list's edits wait here, as their count goes before them.
    pub edits: Vec<[i32; 3]>,
    /// So do the indices of what they add.
    pub added: Vec<usize>,
}

thread_local! {
    /// One packer serves every stream that the thread encodes, and so stays in the cache.
    static PACKER: RefCell<Packer> = RefCell::default();
}

impl Packer {
    /// The packer is taken meanwhile, so that a room which panics leaves no half section to the next.
    pub(super) fn lend(work: impl FnOnce(&mut Self)) {
        let mut packer = PACKER.take();
        work(&mut packer);
        PACKER.set(packer);
    }

    #[inline(always)]
    pub(super) fn write_symbol(&mut self, model: &SymbolModel, symbol: usize) {
        self.coder
            .encode_symbol(symbol, &model.0)
            .expect("every symbol is in its model");
    }

    pub(super) fn write_number(&mut self, column: &mut Column, number: i32) {
        let model = column.model();
        column.is_after_other = number != 0;
        let bits = zigzag_encode(number);
        let Some(length) = bits.checked_ilog2() else {
            return self.write_symbol(model, ZERO_SYMBOL);
        };

        let length = length as usize;
        let change = (length + LENGTH_COUNT - column.last_length) % LENGTH_COUNT;
        self.write_symbol(model, change);
        column.last_length = length;

        for chunk in chunks(length) {
            let value = (bits >> chunk.shift) as usize % chunk.value_count;
            self.coder
                .encode_symbol(value, DefaultUniformModel::new(chunk.value_count))
                .expect("the chunk is within its range");
        }
    }

    fn write_count(&mut self, count: usize) {
        let mut column = self.counts;
        self.write_number(&mut column, count as i32);
        self.counts = column;
    }

    /// Writes how many rows there are, and then each of them.
    pub(super) fn write_rows<const N: usize>(
        &mut self,
        rows: impl ExactSizeIterator<Item = [i32; N]>,
    ) {
        self.write_count(rows.len());
        let mut columns = [Column::default(); N];
        for row in rows {
            for (column, number) in columns.iter_mut().zip(row) {
                self.write_number(column, number);
            }
        }
    }

    /// Ends the section, and is then ready for the next.
    pub(super) fn finish(&mut self) -> Packed<'_> {
        let Ok(mut words) = mem::take(&mut self.coder).into_compressed();
        self.finished.clear();
        self.finished
            .extend(words.drain(..).flat_map(u32::to_le_bytes));
        self.coder = DefaultRangeEncoder::with_write_backend(words);
        self.counts = Column::default();
        Packed(Cow::Borrowed(&self.finished))
    }
}

pub(super) struct Unpacker {
    coder: DefaultRangeDecoder,
    counts: Column,
}

impl Unpacker {
    pub(super) fn new(packed: &Packed) -> Self {
        let (whole_words, _) = packed.0.as_chunks();
        let words: Vec<u32> = whole_words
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

    pub(super) fn read_symbol(&mut self, model: &SymbolModel) -> Result<usize, WireError> {
        self.coder.decode_symbol(&model.0).map_err(|_| garbled())
    }

    pub(super) fn read_number(&mut self, column: &mut Column) -> Result<i32, WireError> {
        let symbol = self.read_symbol(column.model())?;
        column.is_after_other = symbol != ZERO_SYMBOL;
        if symbol == ZERO_SYMBOL {
            return Ok(0);
        }
        let length = (column.last_length + symbol) % LENGTH_COUNT;
        column.last_length = length;

        let mut bits = 1 << length;
        for chunk in chunks(length) {
            let model = DefaultUniformModel::new(chunk.value_count);
            let value = self.coder.decode_symbol(model).map_err(|_| garbled())?;
            bits |= (value as u32) << chunk.shift;
        }
        Ok(zigzag_decode(bits))
    }

    /// A few bytes can claim any count, so one that no match reaches is refused.
    fn read_count(&mut self) -> Result<usize, WireError> {
        let mut column = self.counts;
        let number = self.read_number(&mut column)?;
        self.counts = column;

        match usize::try_from(number) {
            Ok(count) if count <= MAX_ENEMIES => Ok(count),
            _ => Err(garbled()),
        }
    }

    pub(super) fn read_rows<const N: usize>(
        &mut self,
        max_count: usize,
    ) -> Result<Vec<[i32; N]>, WireError> {
        let count = self.read_count()?;
        if count > max_count {
            return Err(garbled());
        }

        let mut columns = [Column::default(); N];
        let mut rows = Vec::new();
        for _ in 0..count {
            let mut row = [0; N];
            for (number, column) in row.iter_mut().zip(&mut columns) {
                *number = self.read_number(column)?;
            }
            rows.push(row);
        }
        Ok(rows)
    }
}

/// Maps 0, -1, 1, -2 to 0, 1, 2, 3 and so on, so that a small number of either sign is short.
fn zigzag_encode(number: i32) -> u32 {
    let sign_mask = number >> 31;
    ((number << 1) ^ sign_mask) as u32
}

fn zigzag_decode(bits: u32) -> i32 {
    let sign_mask = -((bits & 1) as i32);
    (bits >> 1) as i32 ^ sign_mask
}

/// A chunk is some bits of a number, which are coded as one of so many equally likely values.
struct Chunk {
    shift: u32,
    value_count: usize,
}

/// Splits the bits below a number's top one into chunks. That one is always set, so it is not sent.
fn chunks(length: usize) -> impl Iterator<Item = Chunk> {
    let sent_bits = length as u32;
    let shifts = [0, CHUNK_BITS]
        .into_iter()
        .filter(move |&shift| shift < sent_bits);
    shifts.map(move |shift| {
        let width = (sent_bits - shift).min(CHUNK_BITS);
        Chunk {
            shift,
            value_count: 1 << width,
        }
    })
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
        fn numbers_of_every_length_come_out_as_they_went_in(
            numbers in prop::collection::vec((any::<i32>(), 0..32), 0..99),
        ) {
            let mut rows = Vec::new();
            for (number, shift) in numbers {
                rows.push([number >> shift, i32::MIN, 0]);
            }

            let mut packer = Packer::default();
            packer.write_rows(rows.iter().copied());
            let mut unpacker = Unpacker::new(&packer.finish());
            prop_assert_eq!(unpacker.read_rows(99), Ok(rows));
        }
    }
}
