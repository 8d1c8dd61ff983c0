//! This module pictures a match for the list of saves.

use super::Match;
use crate::games::Seat;
use crate::map::Tile;
use crate::survivor::messages::{Moment, MomentFigure};
use crate::survivor::space::{PIXEL, Point, Rect, TILE_PIXELS};

/// The ground reaches this many tiles to each side of the first hero's, and this many up and down.
const REACH_ACROSS: i32 = 5;
const REACH_DOWN: i32 = 4;
const MAX_ENEMIES_SHOWN: usize = 150;

impl Match {
    pub fn moment(&self) -> Moment {
        let tuning = &self.campaign.tuning;
        let map = self.map();
        let centre = self
            .heroes
            .first()
            .map_or(Point::centre_of(map.spawn()), |hero| hero.at);
        let left = centre.tile().x - REACH_ACROSS;
        let top = centre.tile().y - REACH_DOWN;
        let place = |at: Point| {
            let [x, y] = at.pixels();
            [x - left * TILE_PIXELS, y - top * TILE_PIXELS].map(|pixels| pixels as i16)
        };
        let half_size = Point {
            x: REACH_ACROSS * TILE_PIXELS * PIXEL,
            y: REACH_DOWN * TILE_PIXELS * PIXEL,
        };
        let area = Rect::around(centre, half_size);

        let mut figures = Vec::new();
        let nearby: Vec<usize> = (0..self.horde.len())
            .filter(|&index| area.contains(self.horde.position(index)))
            .collect();
        let one_in = nearby.len().div_ceil(MAX_ENEMIES_SHOWN).max(1);
        for index in nearby.into_iter().step_by(one_in) {
            figures.push(MomentFigure {
                kind: tuning.enemy(self.horde.enemy(index).kind).id.clone(),
                seat: None,
                at: place(self.horde.position(index)),
            });
        }
        for (seat, hero) in Seat::all().zip(&self.heroes) {
            if area.contains(hero.at) {
                figures.push(MomentFigure {
                    kind: hero.kind(tuning).id.clone(),
                    seat: Some(seat),
                    at: place(hero.at),
                });
            }
        }

        let row = |y| {
            let terrain_at = |x| map.terrain_index(Tile { x, y }).map(|index| index as u8);
            (left..=left + 2 * REACH_ACROSS).map(terrain_at).collect()
        };
        Moment {
            terrains: map.terrains().into(),
            ground: (top..=top + 2 * REACH_DOWN).map(row).collect(),
            centre: place(centre),
            figures,
        }
    }
}
