//! This module has three ways to send a list of things that are each a [`Row`] of numbers.
//!
//! | Sent as | Suits things that |
//! | --- | --- |
//! | the whole list | last only a moment, such as blasts |
//! | deltas | keep their place in the list while they change, such as heroes |
//! | edits | come and go, but are [`Predictable`] in between, such as shots |

use std::array::from_fn;
use std::cell::Cell;
use std::mem;

use super::packing::{Packer, Unpacker, garbled, to_signed, to_unsigned};
use super::{MAX_LIST_LENGTH, MAX_SHORT_LIST_LENGTH};
use crate::protocol::wire::WireError;
use crate::survivor::space::Point;
use crate::survivor::time::Tick;

/// A row is a thing as `N` numbers. Positions count from `origin`, which is near, so they are
/// small.
pub(super) trait Row<const N: usize>: Sized {
    fn to_row(&self, origin: Point) -> [i32; N];
    fn from_row(row: [i32; N], origin: Point) -> Self;

    /// Returns the best guess at the row that follows this one in a list.
    fn guess_after(row: [i32; N]) -> [i32; N] {
        row
    }
}

/// The future of such a thing is known, unless it is hit or taken.
pub(super) trait Predictable: Copy + PartialEq {
    fn after(self, steps: u32) -> Self;
}

/// Both ends know this much of a frame before they come to its lists.
#[derive(Clone, Copy)]
pub(super) struct FrameContext {
    pub origin: Point,
    pub tick: Tick,
    /// This many steps have passed since the frame before.
    pub elapsed_steps: u32,
}

/// An edit keeps so many of the old things, then drops so many, and then takes so many of the added
/// ones. Old things that are left over after the last edit are dropped too.
#[derive(Default, Clone, Copy, PartialEq)]
struct Edit {
    keep: usize,
    drop: usize,
    take: usize,
}

impl Edit {
    fn to_row(self) -> [u32; 3] {
        [self.keep as u32, self.drop as u32, self.take as u32]
    }

    fn from_row([keep, drop, take]: [u32; 3]) -> Self {
        Self {
            keep: keep as usize,
            drop: drop as usize,
            take: take as usize,
        }
    }
}

thread_local! {
    /// A list's edits wait here, as their count goes before them.
    static EDITS: Cell<Vec<[u32; 3]>> = Cell::default();
    /// So do the indices of what they add.
    static ADDED: Cell<Vec<usize>> = Cell::default();
}

/// A diff turns one list into another.
struct Diff<T> {
    edits: Vec<Edit>,
    added: Vec<T>,
}

/// Finds the edits from one list to another, and the indices in `new` of what they add. Any two
/// lists will do, but the edits are few only if the things that stay keep their order.
fn find_edits<T: Predictable>(
    mut old: &[T],
    new: &[T],
    elapsed_steps: u32,
    edits: &mut Vec<[u32; 3]>,
    added: &mut Vec<usize>,
) {
    let mut edit = Edit::default();
    for (index, &item) in new.iter().enumerate() {
        let found = old
            .iter()
            .position(|old_item| old_item.after(elapsed_steps) == item);
        let Some(skipped) = found else {
            edit.take += 1;
            added.push(index);
            continue;
        };

        old = &old[skipped + 1..];
        edit.drop += skipped;
        // An edit keeps before it drops or takes, so to keep after those needs a new edit.
        if edit.drop > 0 || edit.take > 0 {
            edits.push(mem::take(&mut edit).to_row());
        }
        edit.keep += 1;
    }

    if edit != Edit::default() {
        edits.push(edit.to_row());
    }
}

impl<T: Predictable> Diff<T> {
    fn apply_to(&self, mut old: &[T], elapsed_steps: u32) -> Result<Vec<T>, WireError> {
        let mut added = self.added.as_slice();
        let mut list = Vec::new();
        for edit in &self.edits {
            let kept = old.split_off(..edit.keep).ok_or_else(garbled)?;
            list.extend(kept.iter().map(|item| item.after(elapsed_steps)));

            old = old.get(edit.drop..).ok_or_else(garbled)?;

            let taken = added.split_off(..edit.take).ok_or_else(garbled)?;
            list.extend(taken);
        }

        if list.len() > MAX_LIST_LENGTH {
            return Err(garbled());
        }
        Ok(list)
    }
}

impl Packer<'_> {
    /// Writes each thing as its difference from what the one before it suggests. Things that come
    /// together, such as a volley's shots or a spark's leaps, are much alike.
    pub(super) fn write_list<'a, T: Row<N> + 'a, const N: usize>(
        &mut self,
        items: impl IntoIterator<Item = &'a T, IntoIter: ExactSizeIterator>,
        context: FrameContext,
    ) {
        let mut guess = [0; N];
        self.write_rows(items.into_iter().map(|item| {
            let row = item.to_row(context.origin);
            difference(row, mem::replace(&mut guess, T::guess_after(row)))
        }));
    }

    /// Writes each thing as its difference from the one that had its index.
    pub(super) fn write_deltas<T: Row<N>, const N: usize>(&mut self, old: &[T], new: &[T]) {
        let deltas = new
            .iter()
            .enumerate()
            .map(|(index, item)| difference(item.to_row(Point::ZERO), row_or_zeros(old, index)));
        self.write_rows(deltas);
    }

    /// Writes one thing as its difference from what it was.
    pub(super) fn write_delta<T: Row<N>, const N: usize>(&mut self, old: &T, new: &T) {
        let columns = self.columns.take();
        let delta = difference(new.to_row(Point::ZERO), old.to_row(Point::ZERO));
        self.write_row(columns, delta);
    }

    /// Writes only what has come or gone, so a shot is sent once for its whole flight.
    pub(super) fn write_edits<T: Row<N> + Predictable, const N: usize>(
        &mut self,
        old: &[T],
        new: &[T],
        context: FrameContext,
    ) {
        let mut edits = EDITS.take();
        let mut added = ADDED.take();
        find_edits(old, new, context.elapsed_steps, &mut edits, &mut added);
        self.write_rows(edits.drain(..));
        self.write_list(added.drain(..).map(|index| &new[index]), context);
        EDITS.set(edits);
        ADDED.set(added);
    }
}

impl Unpacker<'_> {
    pub(super) fn read_list<T: Row<N>, const N: usize>(
        &mut self,
        context: FrameContext,
    ) -> Result<Vec<T>, WireError> {
        let mut guess = [0; N];
        let items = self.read_rows(MAX_LIST_LENGTH)?.into_iter().map(|delta| {
            let row = sum(guess, delta);
            guess = T::guess_after(row);
            T::from_row(row, context.origin)
        });
        Ok(items.collect())
    }

    pub(super) fn read_deltas<T: Row<N>, const N: usize>(
        &mut self,
        old: &[T],
    ) -> Result<Vec<T>, WireError> {
        let mut deltas: Vec<[u32; N]> = self.read_rows(MAX_LIST_LENGTH)?;
        deltas.truncate(MAX_SHORT_LIST_LENGTH);

        let items = deltas
            .iter()
            .enumerate()
            .map(|(index, &delta)| T::from_row(sum(row_or_zeros(old, index), delta), Point::ZERO));
        Ok(items.collect())
    }

    pub(super) fn read_delta<T: Row<N>, const N: usize>(
        &mut self,
        old: &T,
    ) -> Result<T, WireError> {
        let columns = self.columns.take();
        let row = sum(old.to_row(Point::ZERO), self.read_row(columns)?);
        Ok(T::from_row(row, Point::ZERO))
    }

    pub(super) fn read_edits<T: Row<N> + Predictable, const N: usize>(
        &mut self,
        old: &[T],
        context: FrameContext,
    ) -> Result<Vec<T>, WireError> {
        // Every edit but the first keeps at least one thing.
        let edit_rows = self.read_rows(MAX_LIST_LENGTH + 1)?;
        let diff = Diff {
            edits: edit_rows.into_iter().map(Edit::from_row).collect(),
            added: self.read_list(context)?,
        };
        diff.apply_to(old, context.elapsed_steps)
    }
}

fn difference<const N: usize>(new: [i32; N], old: [i32; N]) -> [u32; N] {
    from_fn(|column| to_unsigned(new[column].wrapping_sub(old[column])))
}

fn sum<const N: usize>(old: [i32; N], delta: [u32; N]) -> [i32; N] {
    from_fn(|column| old[column].wrapping_add(to_signed(delta[column])))
}

fn row_or_zeros<T: Row<N>, const N: usize>(list: &[T], index: usize) -> [i32; N] {
    match list.get(index) {
        Some(item) => item.to_row(Point::ZERO),
        None => [0; N],
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::survivor::snapshot::model::Models;
    use crate::survivor::snapshot::{GemView, Pixel};

    fn is_accepted(old_length: usize, new_length: usize) -> bool {
        let gem = GemView {
            at: Pixel::default(),
            size: 0,
        };
        let context = FrameContext {
            origin: Point::ZERO,
            tick: Tick(3),
            elapsed_steps: 3,
        };
        let old = vec![gem; old_length];
        let new = vec![gem; new_length];

        let mut bytes = Vec::new();
        Packer::pack(&mut Models::default(), &mut bytes, |packer| {
            packer.write_edits(&old, &new, context);
        });
        let read = Unpacker::new(&mut Models::default(), &bytes).read_edits(&old, context);
        read.is_ok()
    }

    #[test]
    fn a_list_cannot_be_made_longer_than_the_limit_at_once_or_by_degrees() {
        assert!(is_accepted(0, MAX_LIST_LENGTH));
        assert!(!is_accepted(0, MAX_LIST_LENGTH + 1));
        assert!(!is_accepted(MAX_LIST_LENGTH, MAX_LIST_LENGTH + 1));
    }
}
