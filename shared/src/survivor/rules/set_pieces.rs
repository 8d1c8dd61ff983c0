//! A set piece is a group of enemies that a level brings in at a set time. Like all enemies, they
//! appear where nobody sees them.

use std::sync::Arc;

use rand::RngExt;

use super::Match;
use super::spawning::seen_from;
use crate::survivor::space::{PIXEL, Point};
use crate::survivor::time::STEPS_PER_SECOND;
use crate::survivor::tuning::{Movement, SetPiece, SetPieceKind};

/// A larger ring comes as several, one behind another.
const MAX_PER_RING: u64 = 170;
const RING_SPACING: i32 = 22 * PIXEL;
const STAMPEDE_SPACING: i32 = 26 * PIXEL;
/// A stampede comes from one of this many directions.
const STAMPEDE_DIRECTIONS: u64 = 16;
/// A stampede is about this many times as wide as it is deep.
const STAMPEDE_ASPECT: u64 = 3;
/// A charging enemy never turns back, so it is despawned once it is this far from every hero.
const CHARGER_DESPAWN_DISTANCE: i32 = 1400 * PIXEL;

impl Match {
    pub(super) fn spawn_due_set_pieces(&mut self) {
        // Set pieces come on whole seconds only.
        if !self.level_step.is_multiple_of(STEPS_PER_SECOND) {
            return;
        }
        self.despawn_distant_chargers();

        let campaign = Arc::clone(&self.campaign);
        let level = campaign.level(self.level);
        // In an endless level they come round again.
        let step = self.level_step % level.length.0;
        self.spawn_set_pieces_at(step, &level.set_pieces);
        for nth in 0..self.twists.len() {
            let twist = campaign.tuning.twist(self.twists[nth]);
            self.spawn_set_pieces_at(step, &twist.set_pieces);
        }
    }

    fn spawn_set_pieces_at(&mut self, step: u32, pieces: &[SetPiece]) {
        for piece in pieces.iter().filter(|piece| piece.step() == step) {
            self.announce_set_piece(piece);
            self.spawn_set_piece(piece);
        }
    }

    pub(super) fn spawn_set_piece(&mut self, piece: &SetPiece) {
        let kind = piece.enemy;
        let Some(hero) = self.choose_hero_position() else {
            return;
        };

        let count = u64::from(piece.count);
        match piece.kind {
            SetPieceKind::Ring => self.spawn_ring(kind, count, hero),
            SetPieceKind::Stampede => self.spawn_stampede(kind, count, hero),
            SetPieceKind::Elite => self.spawn_scattered(self.campaign.tuning.elite_of(kind), count),
            SetPieceKind::Boss => self.spawn_scattered(kind, count),
        }
    }

    fn spawn_ring(&mut self, kind: u8, count: u64, centre: Point) {
        let rings = count.div_ceil(MAX_PER_RING);
        let innermost = self.out_of_sight_distance();
        for nth in 0..count {
            let radius = innermost + RING_SPACING * (nth % rings) as i32;
            let at = centre + Point::on_circle(radius, nth, count);
            self.add_if_unseen(kind, at, Point::ZERO);
        }
    }

    /// Lines up rows of enemies, one behind another, and sends them towards `target`.
    fn spawn_stampede(&mut self, kind: u8, count: u64, target: Point) {
        let direction = self.rng.random_range(0..STAMPEDE_DIRECTIONS);
        let forward = Point::on_circle(STAMPEDE_SPACING, direction, STAMPEDE_DIRECTIONS);
        let velocity = forward.with_length(self.campaign.tuning.enemy(kind).speed.0);
        let front = target - forward.with_length(self.out_of_sight_distance());
        let per_row = (count * STAMPEDE_ASPECT).isqrt() as i64;

        for nth in 0..count as i64 {
            let row = nth / per_row;
            let column = nth % per_row;
            // Every second row is shifted by half a space, so that it covers the gaps of the first.
            let half_spaces = 2 * column - per_row + row % 2;
            let aside = forward.perpendicular().scaled(half_spaces, 2);
            let at = front - forward.times(row as i32) + aside;
            self.add_if_unseen(kind, at, velocity);
        }
    }

    /// Gives each enemy a place of its own, as the waves do.
    fn spawn_scattered(&mut self, kind: u8, count: u64) {
        for _ in 0..count {
            let Some(at) = self.choose_unseen_position(0) else {
                return;
            };
            self.add_enemy(kind, at, Point::ZERO);
        }
    }

    /// Returns a distance at which a hero sees nothing, even in the corners of its view.
    fn out_of_sight_distance(&self) -> i32 {
        let corner = seen_from(Point::ZERO, &self.campaign.tuning).max;
        corner.length() as i32 + PIXEL
    }

    fn add_if_unseen(&mut self, kind: u8, at: Point, velocity: Point) {
        let tuning = &self.campaign.tuning;
        let is_seen = self
            .heroes
            .iter()
            .any(|hero| hero.present && seen_from(hero.at, tuning).contains(at));
        if !is_seen {
            self.add_enemy(kind, at, velocity);
        }
    }

    fn despawn_distant_chargers(&mut self) {
        for index in 0..self.horde.len() {
            let kind = self.campaign.tuning.enemy(self.horde.enemy(index).kind);
            if kind.movement != Movement::Charge {
                continue;
            }
            let at = self.horde.position(index);
            let is_near_a_hero = self
                .heroes
                .iter()
                .any(|hero| hero.at.is_within(CHARGER_DESPAWN_DISTANCE, at));
            if !is_near_a_hero {
                self.despawn(index);
            }
        }
    }
}
