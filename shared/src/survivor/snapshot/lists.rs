//! Three ways to send a list of things that are each a [`Row`] of numbers.

use std::array::from_fn;

use super::MAX_THINGS;
use super::packing::{Packer, Unpacker, garbled};
use crate::protocol::wire::WireError;
use crate::survivor::space::Point;

/// A thing as `N` numbers. Places count from `origin`, which is near, so that they are small.
pub(super) trait Row<const N: usize>: Sized {
    fn to_row(&self, origin: Point) -> [i32; N];
    fn from_row(row: [i32; N], origin: Point) -> Self;
}

/// Something whose future is known unless it is hit or taken.
pub(super) trait Foreseeable: Copy + PartialEq {
    fn after(self, steps: u32) -> Self;
}

/// What both ends know of the frame that a list is in.
#[derive(Clone, Copy)]
pub(super) struct Context {
    pub origin: Point,
    /// Since the frame before.
    pub steps: u32,
}

impl Packer {
    /// Whole, for what lasts only a moment.
    pub(super) fn all<const N: usize>(&mut self, items: &[impl Row<N>], context: Context) {
        self.rows(items.iter().map(|item| item.to_row(context.origin)));
    }

    /// Each as a change from the one that had its index, for what stays in its place in the list.
    pub(super) fn changes<T: Row<N>, const N: usize>(&mut self, known: &[T], now: &[T]) {
        self.rows(now.iter().enumerate().map(|(index, item)| {
            let old = row_at(known, index);
            let new = item.to_row(Point::ZERO);
            from_fn::<_, N, _>(|field| new[field].wrapping_sub(old[field]))
        }));
    }

    /// Only those that have come or gone, so a shot is sent once. Any two lists will do, but it is
    /// short only if those that stay keep their order.
    pub(super) fn surprises<T: Row<N> + Foreseeable, const N: usize>(
        &mut self,
        known: &[T],
        now: &[T],
        context: Context,
    ) {
        // Each edit keeps some of the known, drops some, and takes some of the new.
        let mut edits = vec![[0; 3]];
        let mut new = Vec::new();
        let mut next = 0;
        for &item in now {
            let last = edits.len() - 1;
            let Some(skipped) = known[next..]
                .iter()
                .position(|old| old.after(context.steps) == item)
            else {
                edits[last][2] += 1;
                new.push(item);
                continue;
            };
            next += skipped + 1;
            edits[last][1] += skipped as i32;
            match edits[last] {
                [_, 0, 0] => edits[last][0] += 1,
                _ => edits.push([1, 0, 0]),
            }
        }
        self.rows(
            edits
                .into_iter()
                .filter(|&edit| edit != [0; 3])
                .collect::<Vec<_>>()
                .into_iter(),
        );
        self.all(&new, context);
    }
}

impl Unpacker {
    pub(super) fn all<T: Row<N>, const N: usize>(
        &mut self,
        context: Context,
    ) -> Result<Vec<T>, WireError> {
        Ok(self
            .rows(MAX_THINGS)?
            .into_iter()
            .map(|row| T::from_row(row, context.origin))
            .collect())
    }

    pub(super) fn changes<T: Row<N>, const N: usize>(
        &mut self,
        known: &[T],
    ) -> Result<Vec<T>, WireError> {
        let changed = |(index, change): (usize, [i32; N])| {
            let old = row_at(known, index);
            T::from_row(
                from_fn(|field| old[field].wrapping_add(change[field])),
                Point::ZERO,
            )
        };
        Ok(self
            .rows(MAX_THINGS)?
            .into_iter()
            .take(u8::MAX.into())
            .enumerate()
            .map(changed)
            .collect())
    }

    pub(super) fn surprises<T: Row<N> + Foreseeable, const N: usize>(
        &mut self,
        known: &[T],
        context: Context,
    ) -> Result<Vec<T>, WireError> {
        let edits = self.rows::<3>(MAX_THINGS + 1)?;
        let new = self.all::<T, N>(context)?;
        let (mut known, mut new, mut list) = (known, &new[..], Vec::new());
        for [keep, drop, take] in edits
            .into_iter()
            .map(|edit| edit.map(|count| count as usize))
        {
            list.extend(
                known
                    .split_off(..keep)
                    .ok_or_else(garbled)?
                    .iter()
                    .map(|old| old.after(context.steps)),
            );
            known.split_off(..drop).ok_or_else(garbled)?;
            list.extend(new.split_off(..take).ok_or_else(garbled)?);
        }
        if list.len() > MAX_THINGS {
            Err(garbled())
        } else {
            Ok(list)
        }
    }
}

fn row_at<const N: usize>(list: &[impl Row<N>], index: usize) -> [i32; N] {
    list.get(index)
        .map_or([0; N], |item| item.to_row(Point::ZERO))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::survivor::snapshot::{GemView, Pixel};

    #[test]
    fn a_list_cannot_be_made_longer_than_the_limit_at_once_or_by_degrees() {
        let gem = GemView {
            at: Pixel::default(),
            size: 0,
        };
        let context = Context {
            origin: Point::ZERO,
            steps: 3,
        };
        for (known, now, fits) in [
            (0, MAX_THINGS, true),
            (0, MAX_THINGS + 1, false),
            (MAX_THINGS, MAX_THINGS + 1, false),
        ] {
            let known = vec![gem; known];
            let mut packer = Packer::default();
            packer.surprises(&known, &vec![gem; now], context);
            assert_eq!(
                Unpacker::new(&packer.finish())
                    .surprises(&known, context)
                    .is_ok(),
                fits
            );
        }
    }
}
