//! An arrival is an enemy that the other end has no track for. A delta has those that have just come
//! into view, and a keyframe has all.

use super::correction::GRAIN;
use super::flow::FlowField;
use super::packing::{Packer, Unpacker};
use super::tracks::{MAX_UNREST, Track, clamp_velocity};
use super::views::EnemyView;
use crate::protocol::wire::WireError;
use crate::survivor::MAX_ENEMIES;
use crate::survivor::ids::IdSet;
use crate::survivor::space::{PIXEL, Point};
use crate::survivor::stance::Stance;

/// Writes tracks that have just begun. Both ends take their velocities from the flow field.
pub(super) fn write_new(packer: &mut Packer, tracks: &[Track], origin: Point) {
    packer.write_rows::<3>([].into_iter());
    write_enemies(packer, tracks, origin, PIXEL);
}

/// Writes tracks exactly as the sender has them, with all that they have learnt.
pub(super) fn write_whole(packer: &mut Packer, tracks: &[Track], origin: Point) {
    let motions = tracks
        .iter()
        .map(|track| [track.velocity.x, track.velocity.y, track.unrest]);
    packer.write_rows(motions);
    write_enemies(packer, tracks, origin, GRAIN);
}

fn write_enemies(packer: &mut Packer, tracks: &[Track], origin: Point, unit: i32) {
    let origin = origin.in_units_of(unit);
    let mut last_id = 0;

    packer.write_rows(tracks.iter().map(|track| {
        let enemy = track.enemy;
        // Ids rise, so their differences are small.
        let id_gap = enemy.id.wrapping_sub(last_id) as i32;
        last_id = enemy.id;

        let offset = enemy.at.in_units_of(unit) - origin;
        let state = enemy.state() << 1 | i32::from(enemy.is_struck);
        [id_gap, enemy.kind.into(), offset.x, offset.y, state]
    }));
}

/// Reads what either writer wrote, and adds those tracks to the end of `tracks`.
pub(super) fn read(
    unpacker: &mut Unpacker,
    tracks: &mut Vec<Track>,
    flow: &FlowField,
    origin: Point,
) -> Result<(), WireError> {
    let motions = unpacker.read_rows(MAX_ENEMIES)?;
    let rows = unpacker.read_rows(MAX_ENEMIES - tracks.len())?;
    tracks.reserve(rows.len());

    let unit = if motions.is_empty() { PIXEL } else { GRAIN };
    let origin = origin.in_units_of(unit);
    let mut id = 0_u32;

    for (index, [id_gap, kind, x, y, state]) in rows.into_iter().enumerate() {
        id = id.wrapping_add(id_gap as u32);
        let mut enemy = EnemyView {
            id,
            kind: kind as u8,
            at: (origin + Point::new(x, y)).times(unit),
            stance: Stance::default(),
            statuses: IdSet::default(),
            is_struck: state & 1 != 0,
        };
        enemy.set_state(state >> 1);

        tracks.push(match motions.get(index) {
            Some(&[x, y, unrest]) => Track {
                enemy,
                velocity: clamp_velocity(Point::new(x, y)),
                unrest: unrest.clamp(0, MAX_UNREST),
            },
            None => Track {
                velocity: flow.velocity_at(enemy.at),
                ..Track::new(enemy)
            },
        });
    }
    Ok(())
}
