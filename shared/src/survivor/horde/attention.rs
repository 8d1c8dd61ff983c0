//! In a great horde, most enemies are far out of sight, and walk straight. This module chooses who
//! is steered in a step. The rest coast on at the velocity that they have.
//!
//! Steering seldom is the same rule on a slower clock, so a far crowd settles to the same speed and
//! spacing. All move in every step, so a spectator's camera out there sees no jumps either.

use std::ops::Range;

use super::grid::Grid;
use super::lanes::BATCH;
use crate::survivor::space::{PIXEL, Rect};

/// In a horde of up to this many, every enemy is steered in every step.
const MAX_ALWAYS_STEERED: usize = 8192;
/// Out of sight, an enemy is steered once in this many steps.
const STEPS_PER_TURN: u32 = 8;
/// Enemies this near to a view are steered in every step, so they have settled before they are seen.
const MARGIN: i32 = 200 * PIXEL;

#[derive(Debug, Default, Clone)]
pub(super) struct Attention {
    /// Each batch of the horde has one entry.
    pub is_steered: Vec<bool>,
}

impl Attention {
    pub(super) fn choose_all(&mut self, enemy_count: usize) {
        self.is_steered.clear();
        self.is_steered.resize(enemy_count.div_ceil(BATCH), true);
    }

    pub(super) fn choose(
        &mut self,
        grid: &Grid,
        enemy_count: usize,
        tick: u32,
        views: impl Iterator<Item = Rect>,
    ) {
        self.choose_all(enemy_count);
        if enemy_count <= MAX_ALWAYS_STEERED {
            return;
        }

        self.is_steered.fill(false);
        self.add(grid.part_of_table(tick % STEPS_PER_TURN, STEPS_PER_TURN));
        for view in views {
            for (_, run) in grid.rows_of(view.grown(MARGIN)) {
                self.add(run.main);
                self.add(run.wrapped);
            }
        }
    }

    fn add(&mut self, enemies: Range<usize>) {
        if !enemies.is_empty() {
            self.is_steered[enemies.start / BATCH..enemies.end.div_ceil(BATCH)].fill(true);
        }
    }
}
