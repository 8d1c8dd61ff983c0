//! Bosses, whose every attack is marked on the ground before it lands.

use rand::RngExt;

use super::Match;
use crate::survivor::snapshot::BossView;
use crate::survivor::space::{PIXEL, Point};
use crate::survivor::tuning::{Boss, BossAttack, Shape};

const RING_RADIUS: i32 = 100 * PIXEL;
const SCATTER: i32 = 150 * PIXEL;
/// Marks in a row land one after another, this many steps apart.
const RIPPLE: u32 = 3;

impl Match {
    pub(super) fn boss_attacks(&mut self, boss: &Boss, from: Point) {
        let attack = boss.attacks[(self.tick.0 / boss.cooldown.0) as usize % boss.attacks.len()];
        for seat in 0..self.heroes.len() {
            let hero = &self.heroes[seat];
            if hero.is_fighting() && self.campaign.tuning.view_from(hero.at).contains(from) {
                self.mark_out(attack, from, hero.at);
            }
        }
    }

    fn mark_out(
        &mut self,
        BossAttack { shape, count, mark }: BossAttack,
        boss: Point,
        hero: Point,
    ) {
        let spacing = mark.radius.0 * 3 / 2;
        for nth in 0..u32::from(count) {
            let (at, place_in_row) = match shape {
                Shape::Under => (hero, nth),
                Shape::Line => (
                    boss + (hero - boss)
                        .with_length(spacing)
                        .scaled((nth + 1).into(), 1),
                    nth,
                ),
                Shape::Ring => (
                    hero + Point::on_circle(RING_RADIUS, nth.into(), count.into()),
                    0,
                ),
                Shape::Cross => (
                    hero + Point::on_circle(spacing, nth.into(), 4)
                        .scaled(nth.div_ceil(4).into(), 1),
                    nth.div_ceil(4),
                ),
                Shape::Scattered => {
                    let [x, y] = [(); 2].map(|()| self.rng.random_range(-SCATTER..=SCATTER));
                    (hero + Point::new(x, y), nth)
                }
            };
            self.mark_ground(at, mark, place_in_row * RIPPLE);
        }
    }

    /// The horde is searched only while it has a boss.
    pub(super) fn follow_bosses(&mut self) {
        if !self.bosses.is_empty() {
            self.find_bosses();
        }
    }

    pub(super) fn find_bosses(&mut self) {
        let bosses = self
            .horde
            .iter()
            .filter(|(_, enemy)| self.campaign.tuning.enemy(enemy.kind).boss.is_some());
        self.bosses.clear();
        self.bosses.extend(bosses.map(|(at, enemy)| BossView {
            kind: enemy.kind,
            at: at.into(),
            health: enemy.health,
            max_health: enemy.max_health,
        }));
        self.bosses.sort_by_key(|boss| (boss.kind, boss.max_health));
    }
}
