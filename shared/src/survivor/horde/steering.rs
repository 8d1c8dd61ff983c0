//! This module turns each enemy's chase and push into its velocity, a batch of enemies at a time.

use std::array::from_fn;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16};

use super::columns::{Enemy, Velocity};
use super::lanes::{BATCH, Offsets, Points};
use super::separation::Crowd;
use crate::survivor::ids::{IdSet, MAX_STATUSES};
use crate::survivor::space::{PIXEL, Point};
use crate::survivor::stance::Stance;
use crate::survivor::tuning::{EnemyKind, Movement, Status};
use crate::survivor::{MAX_ENEMY_KINDS, MAX_HEROES};

/// This limit stops a dense pile from flinging its members across the screen.
pub(in crate::survivor) const MAX_PUSH: f32 = 4.0 * PIXEL as f32;
/// In each step a velocity goes one part in this many of the way to the wanted one. Without that a
/// crowd jitters, which looks bad and swells snapshots.
pub(in crate::survivor) const EASING_PARTS: i32 = 4;
const EASING: f32 = 1.0 / EASING_PARTS as f32;
/// A hero's index fits in these bits.
const INDEX_MASK: u32 = MAX_HEROES.next_power_of_two() as u32 - 1;

/// This is whom the horde is after, and how fast.
#[derive(Clone, Copy)]
pub(in crate::survivor) struct Chase<'a> {
    pub speeds: &'a Speeds,
    pub heroes: &'a [Point],
}

impl Chase<'_> {
    /// Gives new velocities to the batch that begins at `first`.
    #[inline(always)]
    pub(super) fn steer<S: Simd>(
        self,
        simd: S,
        crowd: Crowd,
        first: usize,
        push: Offsets<S>,
        velocities: &mut [Velocity; BATCH],
    ) {
        let limits = self.speeds.limits_of(simd, &crowd.enemies[first..]);
        let positions = Points::load(simd, &crowd.xs[first..], &crowd.ys[first..]);
        let chase = self.offsets_to_nearest(simd, positions);
        let chase = chase.clamp_length(limits.speed);
        let push = push.clamp_length(limits.push);

        let old = i32x16::load_array(simd, velocities.map(|velocity| velocity.0));
        let old_x = (old << Velocity::Y_SHIFT) >> Velocity::Y_SHIFT;
        let old_y = old >> Velocity::Y_SHIFT;
        let x = ease(simd, old_x, chase.x + push.x, limits.easing);
        let y = ease(simd, old_y, chase.y + push.y, limits.easing);
        let new = (x & Velocity::X_MASK) | (y << Velocity::Y_SHIFT);
        *velocities = new.to_array().map(Velocity);
    }

    /// Returns the offset from each position to its nearest hero, or zero if there are no heroes.
    #[inline(always)]
    fn offsets_to_nearest<S: Simd>(self, simd: S, positions: Points<S>) -> Offsets<S> {
        if self.heroes.is_empty() {
            return positions.offsets_from(positions);
        }

        // Each hero's index rides in the lowest bits of its distance, so one minimum finds both.
        let mut least = f32x16::splat(simd, f32::MAX);
        for (index, &hero) in (0_u32..).zip(self.heroes) {
            let offsets = Points::splat(simd, hero).offsets_from(positions);
            // One is added, as a distance of nothing would leave a subnormal number, which is slow.
            let distance = offsets.length_squared() + 1.0;
            let with_index = (distance.to_bits() & !INDEX_MASK) | index;
            least = least.min(f32x16::from_bits(with_index));
        }

        let mut xs = [0; BATCH];
        let mut ys = [0; BATCH];
        for (lane, index) in (least.to_bits() & INDEX_MASK)
            .to_array()
            .into_iter()
            .enumerate()
        {
            let hero = self.heroes[index as usize];
            xs[lane] = hero.x;
            ys[lane] = hero.y;
        }
        Points::load(simd, &xs, &ys).offsets_from(positions)
    }
}

/// Returns the velocity that moves an enemy by `offset` in all, as it eases away to nothing.
pub(in crate::survivor) fn velocity_to_cover(offset: Point) -> Point {
    let steps_worth = (1.0 - EASING) / EASING;
    offset.scaled(1, steps_worth as i64)
}

/// Moves a velocity part of the way to the wanted one.
#[inline(always)]
fn ease<S: Simd>(simd: S, current: i32x16<S>, wanted: f32x16<S>, easing: f32x16<S>) -> i32x16<S> {
    let change = (wanted - current.to_float::<f32x16<S>>()) * easing;
    // This rounds by hand, as processors differ in what they do with a tie.
    let half = f32x16::splat(simd, 0.5).copysign(change);
    current + (change + half).to_int::<i32x16<S>>()
}

/// These limit how the velocities of a batch may change at once.
struct Limits<S: Simd> {
    speed: f32x16<S>,
    push: f32x16<S>,
    easing: f32x16<S>,
}

/// These tables give each enemy's speed.
#[derive(Debug, Clone)]
pub(in crate::survivor) struct Speeds {
    /// This packs each kind's [`Movement`] and speed into one float. A lane cannot branch on an
    /// enum, and each further float would be another load for every enemy.
    by_kind: [f32; MAX_ENEMY_KINDS],
    /// This has the share of that speed for each stance, and within it for each set of statuses.
    paces: [[f32; 1 << MAX_STATUSES]; Stance::ALL.len()],
}

impl Speeds {
    /// No speed is negative, so this value is free to stand for [`Movement::Charge`].
    const CHARGE: f32 = -1.0;

    pub(in crate::survivor) fn new(kinds: &[EnemyKind], statuses: &[Status], percent: u64) -> Self {
        let mut by_kind = [0.0; MAX_ENEMY_KINDS];
        for (entry, kind) in by_kind.iter_mut().zip(kinds) {
            *entry = match kind.movement {
                Movement::Chase => ((kind.speed.0 as u64).saturating_mul(percent) / 100) as f32,
                Movement::Charge => Self::CHARGE,
            };
        }

        let pace_with = |set: usize| {
            let held = IdSet(set as u8).pick(statuses);
            held.fold(100, |percent, status| status.pace.of(percent)) as f32 / 100.0
        };
        let paces = Stance::ALL.map(|stance| from_fn(|set| stance.steered_pace() * pace_with(set)));
        Self { by_kind, paces }
    }

    /// Returns each kind's speed, in world units a step. One that charges is never steered, and has 0.
    pub(in crate::survivor) fn of_kinds(&self) -> impl Iterator<Item = u16> {
        self.by_kind.iter().map(|&speed| speed as u16)
    }

    /// Takes the first [`BATCH`] of `enemies`, or as many as there are.
    #[inline(always)]
    fn limits_of<S: Simd>(&self, simd: S, enemies: &[Enemy]) -> Limits<S> {
        let mut of_kind = [0.0; BATCH];
        let mut paces = [0.0; BATCH];
        for (lane, enemy) in enemies.iter().take(BATCH).enumerate() {
            let statuses = usize::from(enemy.afflictions.statuses().0);
            of_kind[lane] = self.by_kind[usize::from(enemy.kind)];
            paces[lane] = self.paces[enemy.stance as usize][statuses];
        }
        let of_kind = f32x16::load_array(simd, of_kind);
        let speed = of_kind * f32x16::load_array(simd, paces);

        let nothing = f32x16::splat(simd, 0.0);
        let has_speed = speed.simd_gt(0.0);
        let chases = of_kind.simd_gt(Self::CHARGE);
        Limits {
            speed,
            // An enemy with no speed cannot be pushed either.
            push: has_speed.select(f32x16::splat(simd, MAX_PUSH), nothing),
            // With no easing, a charging enemy keeps the velocity that it has.
            easing: chases.select(f32x16::splat(simd, EASING), nothing),
        }
    }
}
