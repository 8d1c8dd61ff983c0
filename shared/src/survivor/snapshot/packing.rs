//! This module packs a section's symbols and numbers on a range coder.
//!
//! A small number is one symbol. A larger one is a symbol for its length, and then its bits.

use std::cell::Cell;

use constriction::stream::model::UniformModel;
use constriction::stream::queue::{DefaultRangeDecoder, DefaultRangeEncoder};
use constriction::stream::{Decode, Encode};

use super::model::{Column, Columns, Model, Models, PRECISION, SYMBOL_COUNT};
use crate::protocol::wire::WireError;

/// Each number below this is its own symbol.
const SMALL_COUNT: u32 = 16;
/// A longer number's symbol is this much more than the place of its top bit.
const LENGTH_OFFSET: u32 = SMALL_COUNT - SMALL_COUNT.ilog2();
/// All 32 bits of a number follow this symbol.
const HUGE: u32 = SYMBOL_COUNT as u32 - 1;
/// At most this many plain bits go to the coder at once.
const CHUNK_BITS: u32 = 12;
/// No section has as many models as this, and no count of theirs reaches the second.
const MAX_MODELS: usize = 256;
const MAX_COUNT: u32 = 4096;

thread_local! {
    /// The coder's words go here, so that a steady stream allocates nothing.
    static WORDS: Cell<Vec<u32>> = Cell::default();
}

/// An [`Unpacker`] must read what a packer wrote in the same order, and with the same models.
pub(super) struct Packer<'a> {
    coder: DefaultRangeEncoder,
    pub columns: Columns<'a>,
}

impl<'a> Packer<'a> {
    /// Writes over `bytes` with all that `write` packs.
    pub(super) fn pack(models: &'a mut Models, bytes: &mut Vec<u8>, write: impl FnOnce(&mut Self)) {
        let mut packer = Self {
            coder: DefaultRangeEncoder::with_write_backend(WORDS.take()),
            columns: Columns::new(models),
        };
        write(&mut packer);

        let Ok(mut words) = packer.coder.into_compressed();
        bytes.clear();
        bytes.extend(words.drain(..).flat_map(u32::to_le_bytes));
        WORDS.set(words);
    }

    #[inline(always)]
    pub(super) fn write_symbol(&mut self, column: Column, symbol: usize) {
        let encode = |model: &Model| self.coder.encode_symbol(symbol, model).map(|()| symbol);
        let coded = self.columns.model(column).code(encode);
        coded.expect("every symbol has a share");
    }

    #[inline]
    pub(super) fn write_number(&mut self, column: Column, number: u32) {
        if number < SMALL_COUNT {
            return self.write_symbol(column, number as usize);
        }
        let symbol = HUGE.min(number.ilog2() + LENGTH_OFFSET);
        self.write_symbol(column, symbol as usize);
        for chunk in chunks_after(symbol) {
            let value = (number >> chunk.shift) as usize % chunk.value_count();
            self.coder
                .encode_symbol(value, chunk.model())
                .expect("the chunk is within its range");
        }
    }

    pub(super) fn write_signed(&mut self, column: Column, number: i32) {
        self.write_number(column, to_unsigned(number));
    }

    pub(super) fn write_row<const N: usize>(&mut self, columns: [Column; N], row: [u32; N]) {
        for (column, number) in columns.into_iter().zip(row) {
            self.write_number(column, number);
        }
    }

    /// Writes how many rows there are, and then each of them.
    pub(super) fn write_rows<const N: usize>(
        &mut self,
        rows: impl ExactSizeIterator<Item = [u32; N]>,
    ) {
        let [count] = self.columns.take();
        let columns: [Column; N] = self.columns.take();
        self.write_number(count, rows.len() as u32);
        for row in rows {
            self.write_row(columns, row);
        }
    }

    /// A keyframe's section ends with what its stream has learnt, which the next delta relies on.
    pub(super) fn write_models(&mut self, models: &Models) {
        let [how_many, counts] = self.columns.take();
        self.write_number(how_many, models.0.len() as u32);
        for model in &models.0 {
            self.write_row([counts; SYMBOL_COUNT], model.counts().map(u32::from));
        }
    }
}

pub(super) struct Unpacker<'a> {
    coder: DefaultRangeDecoder,
    pub columns: Columns<'a>,
}

impl<'a> Unpacker<'a> {
    pub(super) fn new(models: &'a mut Models, bytes: &[u8]) -> Self {
        let (whole_words, _) = bytes.as_chunks();
        let words = whole_words.iter().copied().map(u32::from_le_bytes);
        let Ok(coder) = DefaultRangeDecoder::from_compressed(words.collect::<Vec<u32>>());
        Self {
            coder,
            columns: Columns::new(models),
        }
    }

    #[inline(always)]
    pub(super) fn read_symbol(&mut self, column: Column) -> Result<usize, WireError> {
        let decode = |model: &Model| self.coder.decode_symbol(model);
        let decoded = self.columns.model(column).code(decode);
        decoded.map_err(|_| garbled())
    }

    pub(super) fn read_number(&mut self, column: Column) -> Result<u32, WireError> {
        let symbol = self.read_symbol(column)? as u32;
        let mut number = match symbol {
            ..SMALL_COUNT => return Ok(symbol),
            HUGE => 0,
            _ => 1 << (symbol - LENGTH_OFFSET),
        };
        for chunk in chunks_after(symbol) {
            let value = self.coder.decode_symbol(chunk.model());
            number |= (value.map_err(|_| garbled())? as u32) << chunk.shift;
        }
        Ok(number)
    }

    pub(super) fn read_signed(&mut self, column: Column) -> Result<i32, WireError> {
        self.read_number(column).map(to_signed)
    }

    pub(super) fn read_row<const N: usize>(
        &mut self,
        columns: [Column; N],
    ) -> Result<[u32; N], WireError> {
        let mut row = [0; N];
        for (number, column) in row.iter_mut().zip(columns) {
            *number = self.read_number(column)?;
        }
        Ok(row)
    }

    /// A few bytes can claim any count, so one above `max_count` is refused.
    pub(super) fn read_count(
        &mut self,
        column: Column,
        max_count: usize,
    ) -> Result<usize, WireError> {
        let count = self.read_number(column)? as usize;
        (count <= max_count).then_some(count).ok_or_else(garbled)
    }

    pub(super) fn read_rows<const N: usize>(
        &mut self,
        max_count: usize,
    ) -> Result<Vec<[u32; N]>, WireError> {
        let [count] = self.columns.take();
        let columns: [Column; N] = self.columns.take();
        let count = self.read_count(count, max_count)?;
        (0..count).map(|_| self.read_row(columns)).collect()
    }

    /// Ends a keyframe's section, and leaves its models as the sender's stream has them.
    pub(super) fn read_models(&mut self) -> Result<(), WireError> {
        let [how_many, counts] = self.columns.take();
        let mut models = Vec::new();
        for _ in 0..self.read_count(how_many, MAX_MODELS)? {
            let row = self.read_row([counts; SYMBOL_COUNT])?;
            models.push(Model::with_counts(
                row.map(|count| count.min(MAX_COUNT) as u16),
            ));
        }
        self.columns.models.0 = models;
        Ok(())
    }
}

/// Maps 0, -1, 1, -2 to 0, 1, 2, 3 and so on, so that a small number of either sign is short.
pub(super) fn to_unsigned(number: i32) -> u32 {
    let sign_mask = number >> 31;
    ((number << 1) ^ sign_mask) as u32
}

pub(super) fn to_signed(bits: u32) -> i32 {
    let sign_mask = -((bits & 1) as i32);
    (bits >> 1) as i32 ^ sign_mask
}

/// A chunk is some bits of a number, whose values are all taken to be equally likely.
struct Chunk {
    shift: u32,
    width: u32,
}

impl Chunk {
    fn value_count(&self) -> usize {
        1 << self.width
    }

    fn model(&self) -> UniformModel<u16, PRECISION> {
        UniformModel::new(self.value_count())
    }
}

/// Splits the bits that follow a number's symbol. That says where the top bit is, unless it is
/// [`HUGE`].
fn chunks_after(symbol: u32) -> impl Iterator<Item = Chunk> {
    let bit_count = match symbol {
        HUGE => u32::BITS,
        _ => symbol - LENGTH_OFFSET,
    };
    let shifts = (0..bit_count).step_by(CHUNK_BITS as usize);
    shifts.map(move |shift| Chunk {
        shift,
        width: (bit_count - shift).min(CHUNK_BITS),
    })
}

pub(super) fn garbled() -> WireError {
    WireError("a snapshot does not unpack, or does not fit the one before".into())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn packed(models: &mut Models, write: impl FnOnce(&mut Packer)) -> Vec<u8> {
        let mut bytes = Vec::new();
        Packer::pack(models, &mut bytes, write);
        bytes
    }

    proptest! {
        #![proptest_config(crate::seeded(200))]

        #[test]
        fn numbers_of_every_length_come_out_as_they_went_in(
            numbers in prop::collection::vec((any::<u32>(), 0..32), 0..99),
        ) {
            let mut rows = Vec::new();
            for (number, shift) in numbers {
                rows.push([number >> shift, u32::MAX, 0]);
            }

            let write = |packer: &mut Packer| packer.write_rows(rows.iter().copied());
            let bytes = packed(&mut Models::default(), write);
            let read = Unpacker::new(&mut Models::default(), &bytes).read_rows(99);
            prop_assert_eq!(read, Ok(rows));
        }
    }

    #[test]
    fn a_stream_learns_what_is_usual_and_a_latecomer_can_be_told() {
        let rows = vec![[7; 40]; 20];
        let write = |packer: &mut Packer| packer.write_rows(rows.iter().copied());
        let mut models = Models::default();
        let first = packed(&mut models, write);
        packed(&mut models, write);
        let lesson = packed(&mut Models::default(), |to| to.write_models(&models));
        let second = packed(&mut models, write);
        assert!(second.len() * 2 < first.len());

        let mut learnt = Models::default();
        Unpacker::new(&mut learnt, &lesson).read_models().unwrap();
        let read = Unpacker::new(&mut learnt, &second).read_rows(20);
        assert_eq!(read.as_ref(), Ok(&rows));
    }
}
