//! An arrival is an enemy that the other end has no track for. A delta has those that have just come
//! into view, and a keyframe has all.

use std::mem;

use super::correction::GRAIN;
use super::packing::{Packer, Unpacker, to_signed, to_unsigned};
use super::report::Upset;
use super::tracks::{Track, VELOCITY_UNIT};
use super::views::EnemyView;
use crate::protocol::wire::WireError;
use crate::survivor::MAX_ENEMIES;
use crate::survivor::space::{PIXEL, Point};

/// Nearly all arrivals walk in over a side of the area, so their places count from the nearest.
pub(super) struct Border {
    /// These two are in pixels.
    centre: Point,
    reach: Point,
}

impl Border {
    pub(super) fn new(origin: Point, reach: Point) -> Self {
        Self {
            centre: origin.in_units_of(PIXEL),
            reach: reach.in_units_of(PIXEL),
        }
    }

    /// Returns the side, how far inside it the place is, and how far along it from its middle.
    fn to_numbers(&self, at: Point) -> [u32; 3] {
        let offset = at.in_units_of(PIXEL) - self.centre;
        let from_start = self.reach + offset;
        let from_end = self.reach - offset;
        let sides = [
            [0, from_start.x, offset.y],
            [1, from_end.x, offset.y],
            [2, from_start.y, offset.x],
            [3, from_end.y, offset.x],
        ];
        let nearest = sides.into_iter().min_by_key(|&[_, depth, _]| depth);
        let [side, depth, along] = nearest.unwrap_or_default();
        [side as u32, depth as u32, to_unsigned(along)]
    }

    fn place(&self, [side, depth, along]: [u32; 3]) -> Point {
        let inset = self.reach - Point::new(depth as i32, depth as i32);
        let along = to_signed(along);
        let offset = match side {
            0 => Point::new(inset.x.wrapping_neg(), along),
            1 => Point::new(inset.x, along),
            2 => Point::new(along, inset.y.wrapping_neg()),
            _ => Point::new(along, inset.y),
        };
        (self.centre + offset).times(PIXEL)
    }
}

/// Writes tracks that have just begun.
pub(super) fn write_new(packer: &mut Packer, tracks: &[Track], border: &Border) {
    let mut last_id = 0;
    packer.write_rows(tracks.iter().map(|track| {
        let [id_gap, kind, state] = identity_of(&track.enemy, &mut last_id);
        let [side, depth, along] = border.to_numbers(track.enemy.at);
        [id_gap, kind, state, side, depth, along]
    }));
}

pub(super) fn read_new(
    unpacker: &mut Unpacker,
    max_count: usize,
    border: &Border,
) -> Result<Vec<Track>, WireError> {
    let mut last_id = 0;
    let rows = unpacker.read_rows::<6>(max_count)?.into_iter();
    let tracks = rows.map(|[id_gap, kind, state, place @ ..]| {
        let at = border.place(place);
        Track::new(enemy_of([id_gap, kind, state], at, &mut last_id))
    });
    Ok(tracks.collect())
}

/// Writes tracks exactly as the sender has them.
pub(super) fn write_whole(packer: &mut Packer, tracks: &[Track], origin: Point) {
    let origin = origin.in_units_of(GRAIN);
    let mut last_id = 0;
    packer.write_rows(tracks.iter().map(|track| {
        let [id_gap, kind, state] = identity_of(&track.enemy, &mut last_id);
        let offset = track.enemy.at.in_units_of(GRAIN) - origin;
        let velocity = track.velocity.in_units_of(VELOCITY_UNIT);
        let [x, y, across, down] = [offset.x, offset.y, velocity.x, velocity.y].map(to_unsigned);
        [id_gap, kind, state, track.upset as u32, x, y, across, down]
    }));
}

pub(super) fn read_whole(unpacker: &mut Unpacker, origin: Point) -> Result<Vec<Track>, WireError> {
    let origin = origin.in_units_of(GRAIN);
    let mut last_id = 0;
    let rows = unpacker.read_rows::<8>(MAX_ENEMIES)?.into_iter();
    let tracks = rows.map(|[id_gap, kind, state, upset, motion @ ..]| {
        let [x, y, across, down] = motion.map(to_signed);
        let at = (origin + Point::new(x, y)).times(GRAIN);
        let mut track = Track {
            enemy: enemy_of([id_gap, kind, state], at, &mut last_id),
            velocity: Point::ZERO,
            upset: *Upset::ALL.get(upset as usize).unwrap_or(&Upset::None),
        };
        track.set_velocity(Point::new(across, down).times(VELOCITY_UNIT));
        track
    });
    Ok(tracks.collect())
}

/// Ids rise, so their differences are small.
fn identity_of(enemy: &EnemyView, last_id: &mut u32) -> [u32; 3] {
    let id_gap = enemy.id.wrapping_sub(mem::replace(last_id, enemy.id));
    let state = enemy.state() << 1 | u32::from(enemy.is_struck);
    [id_gap, enemy.kind.into(), state]
}

fn enemy_of([id_gap, kind, state]: [u32; 3], at: Point, last_id: &mut u32) -> EnemyView {
    *last_id = last_id.wrapping_add(id_gap);
    let mut enemy = EnemyView::plain(*last_id, kind as u8, at);
    enemy.is_struck = state & 1 != 0;
    enemy.set_state(state >> 1);
    enemy
}
