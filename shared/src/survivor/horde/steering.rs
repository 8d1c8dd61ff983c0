//! From chase and push to velocity and position, four enemies at a time.

use std::array::from_fn;

use wide::{f32x4, i32x4};

use super::{Columns, Enemy, Horde, LANES};
use crate::survivor::MAX_HEROES;
use crate::survivor::space::{PIXEL, Point};
use crate::survivor::tuning::EnemyKind;

/// Stops a dense pile from flinging its members across the screen.
const MAX_PUSH: f32 = 4.0 * PIXEL as f32;
/// Velocity moves this part of the way to the wanted one each step. Without it a crowd jitters,
/// which looks bad and doubles the size of snapshots.
const EASING: f32 = 0.25;

/// In place of a speed, for a kind that keeps the velocity that it has.
const CHARGES: f32 = -1.0;

type Offsets = (f32x4, f32x4);

impl Horde {
    pub(super) fn steer(&mut self, kinds: &[EnemyKind], heroes: &[Point]) {
        let mut speeds = [0.0; 256];
        for (speed, kind) in speeds.iter_mut().zip(kinds) {
            *speed = if kind.charges {
                CHARGES
            } else {
                kind.speed.0 as f32
            };
        }
        let quarry = Quarry::new(heroes);

        let count = self.len();
        let Columns { xs, ys, enemies } = &mut self.columns;
        // Made up to whole fours. What happens to the extra ones is not kept.
        enemies.resize(count.next_multiple_of(LANES), Enemy::default());
        let places = xs
            .as_chunks_mut::<LANES>()
            .0
            .iter_mut()
            .zip(ys.as_chunks_mut::<LANES>().0);
        for ((enemies, &[push_x, push_y]), (xs, ys)) in enemies
            .as_chunks_mut::<LANES>()
            .0
            .iter_mut()
            .zip(&self.pushes)
            .zip(places)
        {
            let speed = f32x4::from_array(from_fn(|lane| speeds[usize::from(enemies[lane].kind)]));
            let velocity = |axis: usize| {
                i32x4::from_array(from_fn(|lane| enemies[lane].velocity[axis].into()))
            };
            let x = i32x4::from_array(*xs);
            let y = i32x4::from_array(*ys);

            let chase = at_most(quarry.way_to_nearest(x, y), speed);
            // What has no speed cannot be pushed either.
            let push = at_most(
                (push_x, push_y),
                speed.simd_gt(f32x4::ZERO) & f32x4::splat(MAX_PUSH),
            );
            let easing = speed.simd_gt(f32x4::splat(CHARGES)) & f32x4::splat(EASING);
            let velocity_x = eased(velocity(0), chase.0 + push.0, easing);
            let velocity_y = eased(velocity(1), chase.1 + push.1, easing);

            *xs = (x + velocity_x).to_array();
            *ys = (y + velocity_y).to_array();
            let velocity_x = velocity_x.to_array();
            let velocity_y = velocity_y.to_array();
            for lane in 0..LANES {
                enemies[lane].velocity = [velocity_x[lane] as i16, velocity_y[lane] as i16];
            }
        }
        enemies.truncate(count);
    }
}

/// The heroes, each spread over four lanes once rather than for every four enemies.
struct Quarry<'a> {
    heroes: &'a [Point],
    /// Each one's place, and the bits of its index.
    spread: [(i32x4, i32x4, f32x4); MAX_HEROES],
}

impl<'a> Quarry<'a> {
    fn new(heroes: &'a [Point]) -> Self {
        let spread = from_fn(|index| {
            let at = heroes.get(index).copied().unwrap_or_default();
            (
                i32x4::splat(at.x),
                i32x4::splat(at.y),
                f32x4::splat(f32::from_bits(index as u32)),
            )
        });
        Self { heroes, spread }
    }

    /// Zero if there are no heroes.
    #[inline(always)]
    fn way_to_nearest(&self, x: i32x4, y: i32x4) -> Offsets {
        // Each hero's index rides in the lowest bits of its distance, so one minimum finds both.
        const INDEX: u32 = MAX_HEROES.next_power_of_two() as u32 - 1;
        let distance_bits = f32x4::splat(f32::from_bits(!INDEX));
        let mut least = f32x4::splat(f32::MAX);
        for &(hero_x, hero_y, index) in &self.spread[..self.heroes.len()] {
            let dx = f32x4::from_i32x4(hero_x - x);
            let dy = f32x4::from_i32x4(hero_y - y);
            // Plus one, as a distance of nothing would leave a subnormal number, which is slow.
            least = least.fast_min((dx * dx + dy * dy + f32x4::ONE) & distance_bits | index);
        }
        if self.heroes.is_empty() {
            return (f32x4::ZERO, f32x4::ZERO);
        }
        let nearest = least
            .to_array()
            .map(|least| self.heroes[(least.to_bits() & INDEX) as usize]);
        let to_x = i32x4::from_array(nearest.map(|hero| hero.x));
        let to_y = i32x4::from_array(nearest.map(|hero| hero.y));
        (f32x4::from_i32x4(to_x - x), f32x4::from_i32x4(to_y - y))
    }
}

fn at_most((x, y): Offsets, limit: f32x4) -> Offsets {
    let length = (x * x + y * y).fast_max(f32x4::ONE).sqrt();
    let scale = (limit / length).fast_min(f32x4::ONE);
    (x * scale, y * scale)
}

/// Rounds by hand, as processors differ in what they do with a tie.
fn eased(now: i32x4, wanted: f32x4, easing: f32x4) -> i32x4 {
    let change = (wanted - f32x4::from_i32x4(now)) * easing;
    now + (change + f32x4::splat(0.5).copysign(change)).fast_trunc_int()
}
