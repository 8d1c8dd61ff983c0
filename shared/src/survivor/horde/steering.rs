//! This module turns each enemy's chase and push into its velocity and position, four enemies at a
//! time.

use std::array::from_fn;

use wide::{f32x4, i32x4};

use super::columns::{Columns, Enemy};
use super::lanes::{LANES, Offsets, Points};
use crate::survivor::ids::IdSet;
use crate::survivor::ids::MAX_STATUSES;
use crate::survivor::space::{PIXEL, Point};
use crate::survivor::stance::Stance;
use crate::survivor::tuning::{EnemyKind, Movement, Status};
use crate::survivor::{MAX_ENEMY_KINDS, MAX_HEROES};

/// This limit stops a dense pile from flinging its members across the screen.
const MAX_PUSH: f32 = 4.0 * PIXEL as f32;
/// Velocity moves this part of the way to the wanted one each step. Without it a crowd jitters,
/// which looks bad and doubles the size of snapshots.
const EASING: f32 = 0.25;

/// Moves every enemy one step. `pushes` has one entry for each group of four.
pub(super) fn move_enemies(
    columns: &mut Columns,
    pushes: &[Offsets],
    speeds: &Speeds,
    heroes: &[Point],
) {
    let targets = Targets::new(heroes);

    // The last group is filled up with dummies, which are dropped again below.
    let count = columns.enemies.len();
    columns
        .enemies
        .resize(count.next_multiple_of(LANES), Enemy::default());

    let (enemy_groups, _) = columns.enemies.as_chunks_mut::<LANES>();
    let (x_groups, _) = columns.xs.as_chunks_mut::<LANES>();
    let (y_groups, _) = columns.ys.as_chunks_mut::<LANES>();
    let groups = enemy_groups.iter_mut().zip(pushes);
    let position_groups = x_groups.iter_mut().zip(y_groups);

    for ((enemies, push), (xs, ys)) in groups.zip(position_groups) {
        let limits = speeds.limits_of(enemies);
        let positions = Points::new(*xs, *ys);

        let chase = targets
            .offsets_to_nearest(positions)
            .clamp_length(limits.speed);
        let push = push.clamp_length(limits.push);
        let old_velocity = velocities_of(enemies);
        let velocity = Points {
            x: ease(old_velocity.x, chase.x + push.x, limits.easing),
            y: ease(old_velocity.y, chase.y + push.y, limits.easing),
        };

        *xs = (positions.x + velocity.x).to_array();
        *ys = (positions.y + velocity.y).to_array();
        set_velocities(enemies, velocity);
    }

    columns.enemies.truncate(count);
}

#[inline(always)]
fn velocities_of(enemies: &[Enemy; LANES]) -> Points {
    let xs = from_fn(|lane| enemies[lane].velocity[0].into());
    let ys = from_fn(|lane| enemies[lane].velocity[1].into());
    Points::new(xs, ys)
}

#[inline(always)]
fn set_velocities(enemies: &mut [Enemy; LANES], velocities: Points) {
    let xs = velocities.x.to_array();
    let ys = velocities.y.to_array();
    for lane in 0..LANES {
        enemies[lane].velocity = [xs[lane] as i16, ys[lane] as i16];
    }
}

/// Returns the velocity that moves an enemy by `offset` in all, as it eases away to nothing.
pub(super) fn velocity_to_cover(offset: Point) -> Point {
    let steps_worth = (1.0 - EASING) / EASING;
    offset.scaled(1, steps_worth as i64)
}

/// Moves a velocity part of the way to the wanted one.
fn ease(current: i32x4, wanted: f32x4, easing: f32x4) -> i32x4 {
    let change = (wanted - f32x4::from_i32x4(current)) * easing;
    // This rounds by hand, as processors differ in what they do with a tie.
    let half = f32x4::splat(0.5).copysign(change);
    current + (change + half).fast_trunc_int()
}

/// These limit how the velocities of four enemies may change in one step.
struct Limits {
    speed: f32x4,
    push: f32x4,
    easing: f32x4,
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

    #[inline(always)]
    fn limits_of(&self, enemies: &[Enemy; LANES]) -> Limits {
        let of_kind = from_fn(|lane| self.by_kind[usize::from(enemies[lane].kind)]);
        let of_kind = f32x4::from_array(of_kind);
        let paces = from_fn(|lane| {
            let enemy = &enemies[lane];
            self.paces[enemy.stance as usize][usize::from(enemy.afflictions.statuses().0)]
        });
        let speed = of_kind * f32x4::from_array(paces);

        // A comparison sets every bit of a lane or none, so `&` keeps a value or makes it zero.
        let has_speed = speed.simd_gt(f32x4::ZERO);
        let chases = of_kind.simd_gt(f32x4::splat(Self::CHARGE));
        Limits {
            speed,
            // An enemy with no speed cannot be pushed either.
            push: has_speed & f32x4::splat(MAX_PUSH),
            // With no easing, a charging enemy keeps the velocity that it has.
            easing: chases & f32x4::splat(EASING),
        }
    }
}

/// These are the heroes who are chased. Each is spread over the lanes once, and not for every
/// group.
struct Targets<'a> {
    heroes: &'a [Point],
    in_lanes: [Target; MAX_HEROES],
}

struct Target {
    position: Points,
    /// Each lane has the bits of the hero's index, which are not meant as a float.
    index_bits: f32x4,
}

impl<'a> Targets<'a> {
    const INDEX_MASK: u32 = MAX_HEROES.next_power_of_two() as u32 - 1;

    fn new(heroes: &'a [Point]) -> Self {
        let in_lanes = from_fn(|index| {
            let at = heroes.get(index).copied().unwrap_or_default();
            Target {
                position: Points::splat(at),
                index_bits: f32x4::splat(f32::from_bits(index as u32)),
            }
        });
        Self { heroes, in_lanes }
    }

    /// Returns the offset from each position to its nearest hero, or zero if there are no heroes.
    #[inline(always)]
    fn offsets_to_nearest(&self, positions: Points) -> Offsets {
        if self.heroes.is_empty() {
            return Offsets::ZERO;
        }

        // Each hero's index rides in the lowest bits of its distance, so one minimum finds both.
        let distance_mask = f32x4::splat(f32::from_bits(!Self::INDEX_MASK));
        let mut least = f32x4::splat(f32::MAX);
        for target in &self.in_lanes[..self.heroes.len()] {
            // One is added, as a distance of nothing would leave a subnormal number, which is slow.
            let distance = target.position.offsets_from(positions).length_squared() + f32x4::ONE;
            let with_index = (distance & distance_mask) | target.index_bits;
            least = least.fast_min(with_index);
        }

        let nearest = least.to_array().map(|with_index| {
            let index = with_index.to_bits() & Self::INDEX_MASK;
            self.heroes[index as usize]
        });
        let xs = nearest.map(|hero| hero.x);
        let ys = nearest.map(|hero| hero.y);
        Points::new(xs, ys).offsets_from(positions)
    }
}
