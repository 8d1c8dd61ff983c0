//! This module is the crowd's part of a step: some enemies are steered, and then all of them move.

use fearless_simd::{Simd, dispatch};

use super::Horde;
use super::columns::Velocity;
use super::lanes::{BATCH, Offsets};
use super::outskirts::MARGIN;
use super::separation::{Crowd, Neighbourhoods};
use super::steering::Chase;
use crate::survivor::space::Rect;

/// A thread steers this many batches at a time.
const BATCHES_PER_PIECE: usize = 256;

/// A piece is some batches that follow each other.
struct Piece<'a> {
    first: usize,
    is_steered: &'a [bool],
    velocities: &'a mut [[Velocity; BATCH]],
}

// Each of these leaves the grid stale, until the next sort.
impl Horde {
    /// Moves every enemy one step: straight for the nearest hero, over any terrain, and away from
    /// each other. While some are in the outskirts, only those near the `views` are steered.
    pub(in crate::survivor) fn advance(&mut self, chase: Chase, views: impl Iterator<Item = Rect>) {
        if self.outskirts.len() == 0 {
            return self.advance_all(chase);
        }
        self.choose_every_batch(false);
        for view in views {
            for (_, run) in self.grid.rows_of(view.grown(MARGIN)) {
                for enemies in [run.main, run.wrapped]
                    .into_iter()
                    .filter(|run| !run.is_empty())
                {
                    self.is_steered[enemies.start / BATCH..enemies.end.div_ceil(BATCH)].fill(true);
                }
            }
        }
        self.steer(chase);
        self.columns.coast(1);
    }

    /// Does the same as [`Self::advance`] would if every enemy were in view.
    pub(in crate::survivor) fn advance_all(&mut self, chase: Chase) {
        self.choose_every_batch(true);
        self.steer(chase);
        self.columns.coast(1);
    }

    /// Does the same as [`Self::advance_all`], but is given each enemy's push.
    pub(in crate::survivor) fn advance_with_pushes(&mut self, chase: Chase, pushes: &[[f32; 2]]) {
        let vectors = self.processor.vectors;
        let (crowd, velocities, _) = self.parts_for_steering();
        let batches = velocities.iter_mut().zip(pushes.chunks(BATCH));
        for (batch, (velocities, pushes)) in batches.enumerate() {
            dispatch!(vectors, simd => {
                let push = Offsets::from_pairs(simd, pushes);
                chase.steer(simd, crowd, batch * BATCH, push, velocities);
            });
        }
        self.columns.coast(1);
    }

    /// Returns the push that each enemy would get in the next step.
    pub(in crate::survivor) fn pushes(&mut self) -> Vec<[f32; 2]> {
        let vectors = self.processor.vectors;
        let (crowd, ..) = self.parts_for_steering();
        let mut pushes = Vec::new();
        for first in (0..crowd.enemies.len()).step_by(BATCH) {
            Neighbourhoods::lend(|neighbourhoods| {
                dispatch!(vectors, simd => {
                    let push = neighbourhoods.pushes(simd, crowd, first);
                    pushes.extend((0..BATCH).map(|lane| [push.x[lane], push.y[lane]]));
                });
            });
        }
        pushes.truncate(crowd.enemies.len());
        pushes
    }

    fn steer(&mut self, chase: Chase) {
        let processor = self.processor;
        let (crowd, velocities, is_steered) = self.parts_for_steering();
        let chunks = velocities.chunks_mut(BATCHES_PER_PIECE);
        let pieces = chunks.zip(is_steered.chunks(BATCHES_PER_PIECE)).enumerate();
        processor.share_out(pieces, |(nth, (velocities, is_steered))| {
            let piece = Piece {
                first: nth * BATCHES_PER_PIECE * BATCH,
                is_steered,
                velocities,
            };
            Neighbourhoods::lend(|buffers| {
                dispatch!(processor.vectors, simd => piece.steer(simd, crowd, chase, buffers));
            });
        });
    }

    /// Steering writes only velocities and reads none but its own, so its order is no matter.
    fn parts_for_steering(&mut self) -> (Crowd<'_>, &mut [[Velocity; BATCH]], &[bool]) {
        let columns = &mut self.columns;
        let crowd = Crowd {
            xs: &columns.xs,
            ys: &columns.ys,
            enemies: &columns.enemies,
            grid: &self.grid,
        };
        let (velocities, _) = columns.velocities.as_chunks_mut();
        (crowd, velocities, &self.is_steered)
    }

    fn choose_every_batch(&mut self, is_steered: bool) {
        self.is_steered.clear();
        self.is_steered
            .resize(self.len().div_ceil(BATCH), is_steered);
    }
}

impl Piece<'_> {
    #[inline(always)]
    fn steer<S: Simd>(
        self,
        simd: S,
        crowd: Crowd,
        chase: Chase,
        neighbourhoods: &mut Neighbourhoods,
    ) {
        let batches = self.velocities.iter_mut().zip(self.is_steered);
        for (batch, (velocities, &is_steered)) in batches.enumerate() {
            if is_steered {
                let first = self.first + batch * BATCH;
                let push = neighbourhoods.pushes(simd, crowd, first);
                chase.steer(simd, crowd, first, push, velocities);
            }
        }
    }
}
