//! This module pictures a match, for the lists of saves and of replays.

use super::messages::{Moment, MomentFigure, Setup};
use super::snapshot::Snapshot;
use super::space::{PIXEL, Point, Rect, TILE_PIXELS};
use crate::games::Seat;
use crate::map::Tile;

/// The ground reaches this many tiles to each side of the hero's, and this many up and down.
const REACH_ACROSS: i32 = 5;
const REACH_DOWN: i32 = 4;
const MAX_ENEMIES_SHOWN: usize = 150;

impl Moment {
    /// Returns `None` if the snapshot is of a level that the setup does not have.
    pub fn of(setup: &Setup, snapshot: &Snapshot) -> Option<Self> {
        let map = &setup.levels.get(usize::from(snapshot.status.level))?.map;
        let followed = snapshot.hero(snapshot.status.camera).map(|hero| hero.at);
        let centre = snapshot.status.roaming.or(followed);
        let centre = centre.unwrap_or(Point::centre_of(map.spawn()));
        let left = centre.tile().x - REACH_ACROSS;
        let top = centre.tile().y - REACH_DOWN;
        let place = |at: Point| {
            let [x, y] = at.pixels();
            [x - left * TILE_PIXELS, y - top * TILE_PIXELS].map(|pixels| pixels as i16)
        };
        let half_size = Point::new(REACH_ACROSS, REACH_DOWN).times(TILE_PIXELS * PIXEL);
        let area = Rect::around(centre, half_size);

        let mut figures = Vec::new();
        let nearby = snapshot
            .enemies
            .iter()
            .filter(|enemy| area.contains(enemy.at));
        let one_in = nearby.clone().count().div_ceil(MAX_ENEMIES_SHOWN).max(1);
        for enemy in nearby.step_by(one_in) {
            let kind = setup.enemy_kinds.get(usize::from(enemy.kind))?;
            figures.push(MomentFigure {
                kind: kind.label.id.clone(),
                seat: None,
                at: place(enemy.at),
            });
        }
        for (seat, hero) in Seat::all().zip(&snapshot.heroes) {
            if area.contains(hero.at) {
                figures.push(MomentFigure {
                    kind: setup.hero_kind(snapshot.build(seat)?)?.label.id.clone(),
                    seat: Some(seat),
                    at: place(hero.at),
                });
            }
        }

        let row = |y| {
            let terrain_at = |x| map.terrain_index(Tile { x, y }).map(|index| index as u8);
            (left..=left + 2 * REACH_ACROSS).map(terrain_at).collect()
        };
        Some(Self {
            terrains: map.terrains().into(),
            ground: (top..=top + 2 * REACH_DOWN).map(row).collect(),
            centre: place(centre),
            figures,
        })
    }
}
