//! The waves that a level stages at set times. Like all enemies, they appear where nobody sees them.

use rand::RngExt;

use super::Match;
use super::spawning::{SEEN_MARGIN, pick_weighted};
use crate::survivor::space::{PIXEL, Point};
use crate::survivor::time::STEPS_PER_SECOND;
use crate::survivor::tuning::{Form, SetPiece, Tuning};

const STAMPEDE_SPACING: i32 = 26 * PIXEL;
/// A charging enemy this far from every hero has had its run.
const RUN_OUT: i32 = 1400 * PIXEL;

impl SetPiece {
    pub(super) fn step(&self) -> u32 {
        u32::from(self.second) * STEPS_PER_SECOND
    }

    pub(super) fn herald(&self, tuning: &Tuning) -> String {
        let name = tuning
            .enemy_kind(&self.enemy)
            .map_or("", |kind| &tuning.enemy(kind).name);
        match self.form {
            Form::Ring => "A ring closes in!".into(),
            Form::Stampede => "Stampede!".into(),
            Form::Elite if self.count == 1 => format!("An elite {}!", name.to_lowercase()),
            Form::Elite => "Elites approach!".into(),
            Form::Boss => format!("{name} wakes!"),
        }
    }
}

impl Match {
    pub(super) fn stage_set_pieces(&mut self) {
        if !self.level_step.is_multiple_of(STEPS_PER_SECOND) {
            return;
        }
        self.dismiss_spent_chargers();
        let campaign = self.campaign.clone();
        let level = campaign.level(self.level);
        let step = self.level_step % level.length.0;
        for piece in level.set_pieces.iter().filter(|piece| piece.step() == step) {
            self.stage(piece);
        }
    }

    pub(super) fn stage(&mut self, piece: &SetPiece) -> Option<()> {
        let tuning = &self.campaign.tuning;
        let kind = tuning.enemy_kind(&piece.enemy)?;
        let count = u64::from(piece.count);
        let fighting = self.heroes.iter().filter(|hero| hero.is_fighting());
        let hero = pick_weighted(&mut self.rng, fighting.map(|hero| (hero.at, 1)))?;
        let out_of_sight = tuning
            .view_from(Point::ZERO)
            .grown(SEEN_MARGIN)
            .max
            .length() as i32
            + PIXEL;
        match piece.form {
            Form::Ring => {
                for nth in 0..count {
                    self.add_if_unseen(
                        kind,
                        hero + Point::on_circle(out_of_sight, nth, count),
                        Point::ZERO,
                    );
                }
            }
            Form::Stampede => {
                let way = Point::on_circle(STAMPEDE_SPACING, self.rng.random_range(0..16_u64), 16);
                let velocity = way.with_length(tuning.enemy(kind).speed.0);
                let abreast = (count * 3).isqrt() as i64;
                for nth in 0..count as i64 {
                    let rank = nth / abreast;
                    let file = nth % abreast;
                    let aside = way.turned().scaled(2 * file - abreast + rank % 2, 2);
                    self.add_if_unseen(
                        kind,
                        hero - way.with_length(out_of_sight) - way.scaled(rank, 1) + aside,
                        velocity,
                    );
                }
            }
            Form::Elite | Form::Boss => {
                let kind = if piece.form == Form::Elite {
                    tuning.elite_of(kind)
                } else {
                    kind
                };
                for _ in 0..count {
                    let at = self.pick_unseen_place(0)?;
                    self.add_enemy(kind, at, Point::ZERO);
                }
                self.find_bosses();
            }
        }
        Some(())
    }

    fn add_if_unseen(&mut self, kind: u8, at: Point, velocity: Point) {
        let sees = |hero: &super::Hero| {
            hero.present
                && self
                    .campaign
                    .tuning
                    .view_from(hero.at)
                    .grown(SEEN_MARGIN)
                    .contains(at)
        };
        if !self.heroes.iter().any(sees) {
            self.add_enemy(kind, at, velocity);
        }
    }

    fn dismiss_spent_chargers(&mut self) {
        for index in 0..self.horde.len() {
            let at = self.horde.position(index);
            if self
                .campaign
                .tuning
                .enemy(self.horde.enemy(index).kind)
                .charges
                && !self
                    .heroes
                    .iter()
                    .any(|hero| hero.at.is_within(RUN_OUT, at))
            {
                self.horde.wound(index, u16::MAX);
            }
        }
    }
}
