//! Both ends of a stream play the crowd's part of a step on their tracks: each enemy chases the
//! nearest hero, and is pushed by its neighbours.
//!
//! The rules do that in every step. Once in a frame is near enough here, as what it gets wrong is
//! corrected.

use std::cell::RefCell;
use std::mem;
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x8};

use super::batch::{Batch, LANES};
use super::tracks::Track;
use crate::survivor::horde::PERSONAL_SPACE;
use crate::survivor::processor::Processor;
use crate::survivor::space::Point;

const CELL_SIZE: i32 = PERSONAL_SPACE as i32;
/// So many cells cover a view. The outermost stay empty, and those next to them hold all that is
/// further off.
pub(super) const COLUMNS: usize = 64;
const ROWS: usize = 38;
pub(super) const CELL_COUNT: usize = COLUMNS * ROWS;
/// Only so many tracks of a cell push, or a pile's cost would grow with its size squared.
const MAX_PUSHERS_PER_CELL: u32 = 32;

thread_local! {
    /// One crowd serves every stream that the thread codes, and so stays in the cache.
    static CROWD: RefCell<Crowd> = RefCell::default();
}

/// A member is one track, and where the crowd wants it to go.
#[derive(Clone, Copy)]
pub(super) struct Member {
    /// This is the track's index.
    pub index: usize,
    pub cell: usize,
    /// This is `None` for an enemy that the horde does not steer.
    pub wanted_velocity: Option<Point>,
}

/// This holds the tracks in order of cell, and then of id. Places count from the frame's origin.
#[derive(Default)]
pub(super) struct Crowd {
    indices: Vec<u32>,
    cells: Vec<u16>,
    // These five are padded to a whole number of batches.
    xs: Vec<f32>,
    ys: Vec<f32>,
    speeds: Vec<f32>,
    wanted_xs: Vec<i32>,
    wanted_ys: Vec<i32>,

    pushers: Vec<[f32; 2]>,
    /// Cell `c` has the pushers from `pusher_starts[c]` to `pusher_starts[c + 1]`.
    pusher_starts: Vec<u32>,
    /// The sort counts in this.
    next_places: Vec<u32>,
    unsorted_cells: Vec<u16>,
    heroes: Vec<[f32; 2]>,
    processor: Processor,
}

impl Crowd {
    pub(super) fn lend<T>(work: impl FnOnce(&mut Self) -> T) -> T {
        CROWD.with_borrow_mut(work)
    }

    /// A track whose speed is 0 pushes the others, but is not steered itself.
    pub(super) fn steer(
        &mut self,
        tracks: &[Track],
        heroes: impl Iterator<Item = Point>,
        origin: Point,
        speed_of: impl Fn(&Track) -> f32,
    ) {
        self.heroes.clear();
        self.heroes.extend(heroes.map(|at| to_floats(at - origin)));
        self.count(tracks, origin);
        self.sort(tracks, origin, speed_of);
        dispatch!(self.processor.vectors, simd => self.steer_batches(simd));
    }

    pub(super) fn members(&self) -> impl Iterator<Item = Member> {
        let places = self.indices.iter().zip(&self.cells);
        let wanted = self.wanted_xs.iter().zip(&self.wanted_ys);
        let members = places.zip(wanted).zip(&self.speeds);
        members.map(|(((&index, &cell), (&x, &y)), &speed)| Member {
            index: index as usize,
            cell: cell.into(),
            wanted_velocity: (speed > 0.0).then_some(Point::new(x, y)),
        })
    }

    /// Finds each track's cell, and where each cell's members and pushers will begin.
    fn count(&mut self, tracks: &[Track], origin: Point) {
        let cells = tracks
            .iter()
            .map(|track| cell_of(track.steering_point() - origin));
        self.unsorted_cells.clear();
        self.unsorted_cells.extend(cells);

        self.next_places.clear();
        self.next_places.resize(CELL_COUNT, 0);
        for &cell in &self.unsorted_cells {
            self.next_places[usize::from(cell)] += 1;
        }

        self.pusher_starts.resize(CELL_COUNT + 1, 0);
        let mut members = 0;
        let mut pushers = 0;
        for (place, end) in self
            .next_places
            .iter_mut()
            .zip(&mut self.pusher_starts[1..])
        {
            let count = mem::replace(place, members);
            members += count;
            pushers += count.min(MAX_PUSHERS_PER_CELL);
            *end = pushers;
        }
        self.pushers.resize(pushers as usize, [0.0; 2]);
    }

    fn sort(&mut self, tracks: &[Track], origin: Point, speed_of: impl Fn(&Track) -> f32) {
        self.indices.resize(tracks.len(), 0);
        for (index, &cell) in (0..).zip(&self.unsorted_cells) {
            let place = &mut self.next_places[usize::from(cell)];
            self.indices[*place as usize] = index;
            *place += 1;
        }

        let padded_length = tracks.len().next_multiple_of(LANES);
        self.cells.resize(tracks.len(), 0);
        self.xs.resize(padded_length, 0.0);
        self.ys.resize(padded_length, 0.0);
        self.speeds.resize(padded_length, 0.0);
        self.wanted_xs.resize(padded_length, 0);
        self.wanted_ys.resize(padded_length, 0);

        let mut pusher_count = 0;
        for (place, &index) in self.indices.iter().enumerate() {
            let track = &tracks[index as usize];
            let cell = self.unsorted_cells[index as usize];
            let [x, y] = to_floats(track.steering_point() - origin);
            self.cells[place] = cell;
            self.xs[place] = x;
            self.ys[place] = y;
            self.speeds[place] = speed_of(track);
            if pusher_count < self.pusher_starts[usize::from(cell) + 1] as usize {
                self.pushers[pusher_count] = [x, y];
                pusher_count += 1;
            }
        }
    }

    #[inline(always)]
    fn steer_batches<S: Simd>(&mut self, simd: S) {
        for (first, cells) in (0..).step_by(LANES).zip(self.cells.chunks(LANES)) {
            let lanes = first..first + LANES;
            let places = Batch {
                x: f32x8::from_slice(simd, &self.xs[lanes.clone()]),
                y: f32x8::from_slice(simd, &self.ys[lanes.clone()]),
            };
            let speeds = f32x8::from_slice(simd, &self.speeds[lanes.clone()]);

            let pushers = self.pushers_around(cells).map(|run| &self.pushers[run]);
            let [x, y] = places.wanted_velocities(speeds, pushers, &self.heroes);
            x.store_slice(&mut self.wanted_xs[lanes.clone()]);
            y.store_slice(&mut self.wanted_ys[lanes]);
        }
    }

    /// Returns a run for the row above some rising cells, for their own and for the one below. No
    /// two overlap.
    #[inline(always)]
    fn pushers_around(&self, cells: &[u16]) -> [Range<usize>; 3] {
        let top_left = usize::from(cells[0]) - COLUMNS - 1;
        let top_right = usize::from(cells[cells.len() - 1]) - COLUMNS + 1;
        let mut end = 0;
        [0, COLUMNS, 2 * COLUMNS].map(|down| {
            let start = end.max(self.pusher_starts[top_left + down] as usize);
            end = self.pusher_starts[top_right + down + 1] as usize;
            start..end
        })
    }
}

fn cell_of(offset: Point) -> u16 {
    let along = |offset: i32, cell_count: usize| {
        let half = cell_count as i32 / 2;
        let from_start = offset.saturating_add(half * CELL_SIZE).max(0) as u32;
        (from_start / CELL_SIZE as u32).clamp(1, cell_count as u32 - 2) as usize
    };
    (along(offset.y, ROWS) * COLUMNS + along(offset.x, COLUMNS)) as u16
}

fn to_floats(offset: Point) -> [f32; 2] {
    [offset.x as f32, offset.y as f32]
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::survivor::horde::{MAX_PUSH, PUSH};
    use crate::survivor::snapshot::EnemyView;
    use crate::survivor::space::PIXEL;

    const SPEED: f32 = 300.0;

    fn limited([x, y]: [f32; 2], limit: f32) -> [f32; 2] {
        let factor = (limit / (x * x + y * y).max(1.0).sqrt()).min(1.0);
        [x * factor, y * factor]
    }

    /// This is the manual's rule, with no grid and no vectors.
    fn plainly_wanted([x, y]: [f32; 2], pushers: &[[f32; 2]]) -> Point {
        let mut push = [0.0; 2];
        for pusher in pushers {
            let across = x - pusher[0];
            let down = y - pusher[1];
            let distance = (across * across + down * down).max(1.0).sqrt();
            let falloff = (PUSH / distance - PUSH / PERSONAL_SPACE).max(0.0);
            push = [push[0] + across * falloff, push[1] + down * falloff];
        }
        let push = limited(push, MAX_PUSH);
        let chase = limited([-x, -y], SPEED);
        Point::new((chase[0] + push[0]) as i32, (chase[1] + push[1]) as i32)
    }

    #[test]
    fn every_width_of_vector_steers_a_pile_and_a_scattering_as_the_plain_rule_does() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let mut tracks = Vec::new();
        for id in 0..1501 {
            let spread = [15, 150, 900][id % 3] * PIXEL;
            let [x, y] = [(); 2].map(|()| rng.random_range(-spread..spread));
            tracks.push(Track::new(EnemyView::plain(id as u32, 0, Point::new(x, y))));
        }
        let mut places: Vec<Point> = tracks.iter().map(|track| track.enemy.at).collect();
        places.sort_by_key(|&at| cell_of(at));
        let cells = places.chunk_by(|&one, &other| cell_of(one) == cell_of(other));
        let pushers = cells.flat_map(|cell| cell.iter().take(MAX_PUSHERS_PER_CELL as usize));
        let pushers: Vec<_> = pushers.map(|&at| to_floats(at)).collect();
        assert!(pushers.len() < places.len());

        for processor in Processor::of_each_width() {
            let mut crowd = Crowd {
                processor,
                ..Crowd::default()
            };
            crowd.steer(&tracks, [Point::ZERO].into_iter(), Point::ZERO, |_| SPEED);
            assert_eq!(crowd.members().count(), places.len());
            for (member, &at) in crowd.members().zip(&places) {
                assert_eq!(tracks[member.index].enemy.at, at);
                let wanted = plainly_wanted(to_floats(at), &pushers);
                assert_eq!(member.wanted_velocity, Some(wanted));
            }
        }
    }
}
