//! A symbol takes fewer bits the likelier it is. A model learns how likely each one is, by counting
//! those that have come before.
//!
//! Both ends of a stream count the same symbols, so a delta need not carry any odds. A keyframe
//! carries the counts, which lets a viewer join at any frame.

use std::borrow::Borrow;
use std::num::NonZeroU16;

use constriction::stream::model::{DecoderModel, EncoderModel, EntropyModel};

pub(super) const SYMBOL_COUNT: usize = 32;
/// The shares of a model's symbols sum to 2 to this power.
pub(super) const PRECISION: usize = 15;
const ALL_SHARES: u32 = 1 << PRECISION;
/// Sharing out costs as much as coding several symbols, so it is done only this often. A model
/// that has seen fewer symbols than this does it sooner.
const USES_PER_SHARING: u32 = 64;
/// Counts are halved when their sum passes this, so that a model follows the match.
const MAX_TOTAL: u32 = 2048;
/// A symbol that has come weighs this much each time. One that never has weighs 1.
const COUNT_WEIGHT: u32 = 4;

pub(super) type Counts = [u16; SYMBOL_COUNT];

#[derive(Debug, Clone, Copy)]
pub(super) struct Model {
    counts: Counts,
    /// Symbol `s` has the shares from `starts[s]` to `starts[s + 1]`.
    starts: [u16; SYMBOL_COUNT + 1],
    uses_left: u32,
}

impl Default for Model {
    fn default() -> Self {
        Self::with_counts([0; _])
    }
}

impl Model {
    pub(super) fn with_counts(counts: Counts) -> Self {
        Self {
            counts,
            starts: [0; _],
            uses_left: 0,
        }
    }

    pub(super) fn counts(&self) -> Counts {
        self.counts
    }

    /// Each frame begins with this, so that the counts are all that it inherits.
    fn begin_frame(&mut self) {
        self.uses_left = 0;
    }

    /// Lets `code` write or read one symbol, and counts the one that it returns.
    #[inline(always)]
    pub(super) fn code<E>(
        &mut self,
        code: impl FnOnce(&Self) -> Result<usize, E>,
    ) -> Result<usize, E> {
        if self.uses_left == 0 {
            self.share_out();
        }
        self.uses_left -= 1;
        let symbol = code(self)?;
        self.counts[symbol] += 1;
        Ok(symbol)
    }

    fn share_out(&mut self) {
        if self.total() > MAX_TOTAL {
            self.counts = self.counts.map(|count| count / 2);
        }
        // Each symbol gets one share, and the rest go by weight.
        let symbol_count = SYMBOL_COUNT as u32;
        let total = self.total();
        let total_weight = total * COUNT_WEIGHT + symbol_count;
        let scale = ((ALL_SHARES - symbol_count) << 16) / total_weight;

        let mut start = 0;
        for (entry, &count) in self.starts.iter_mut().zip(&self.counts) {
            *entry = start as u16;
            start += 1 + (((u32::from(count) * COUNT_WEIGHT + 1) * scale) >> 16);
        }
        self.starts[SYMBOL_COUNT] = ALL_SHARES as u16;
        self.uses_left = total.clamp(1, USES_PER_SHARING);
    }

    fn total(&self) -> u32 {
        self.counts.iter().copied().map(u32::from).sum()
    }

    /// Returns where a symbol's shares start, and how many they are.
    #[inline(always)]
    fn shares_of(&self, symbol: usize) -> Option<(u16, NonZeroU16)> {
        let start = self.starts[symbol];
        Some((start, NonZeroU16::new(self.starts[symbol + 1] - start)?))
    }
}

impl EntropyModel<PRECISION> for Model {
    type Symbol = usize;
    type Probability = u16;
}

impl EncoderModel<PRECISION> for Model {
    #[inline(always)]
    fn left_cumulative_and_probability(
        &self,
        symbol: impl Borrow<usize>,
    ) -> Option<(u16, NonZeroU16)> {
        self.shares_of(*symbol.borrow())
    }
}

impl DecoderModel<PRECISION> for Model {
    #[inline(always)]
    fn quantile_function(&self, share: u16) -> (usize, u16, NonZeroU16) {
        let later_starts = self.starts[1..].iter();
        let symbol = later_starts.filter(|&&start| start <= share).count();
        let (start, shares) = self.shares_of(symbol).expect("every symbol has a share");
        (symbol, start, shares)
    }
}

/// These are the models of one section of one stream.
#[derive(Debug, Default)]
pub(super) struct Models(pub Vec<Model>);

/// A column is a series of symbols that stand for the same thing, and so share a model.
#[derive(Debug, Clone, Copy)]
pub(super) struct Column(usize);

/// This deals out a section's models. Every frame asks for them in the same order, so each column
/// gets the one that it had before.
pub(super) struct Columns<'a> {
    pub models: &'a mut Models,
    taken: usize,
}

impl<'a> Columns<'a> {
    pub(super) fn new(models: &'a mut Models) -> Self {
        Self { models, taken: 0 }
    }

    pub(super) fn take<const N: usize>(&mut self) -> [Column; N] {
        let first = self.taken;
        self.taken += N;
        let models = &mut self.models.0;
        models.resize(models.len().max(self.taken), Model::default());
        for model in &mut models[first..self.taken] {
            model.begin_frame();
        }
        std::array::from_fn(|nth| Column(first + nth))
    }

    #[inline(always)]
    pub(super) fn model(&mut self, column: Column) -> &mut Model {
        &mut self.models.0[column.0]
    }
}
