//! A hero: where it starts, how it moves, and what hurts it.

use super::Match;
use crate::survivor::Input;
use crate::survivor::space::{Point, Rect};
use crate::survivor::tuning::Tuning;

#[derive(Debug, Default, Clone)]
pub(super) struct Hero {
    pub at: Point,
    /// 0 means down.
    pub health: u16,
    /// Whether its player is in the room. The room says so; a save does not keep it.
    pub present: bool,
    /// Steps for which nothing can hurt it.
    pub mercy: u32,
    pub shot_rank: u8,
    pub shot_cooldown: u32,
    pub attack_targets: u8,
    pub attack_cooldown: u32,
    pub score: u32,
    pub kills: u32,
}

impl Hero {
    pub(super) fn new(at: Point, tuning: &Tuning) -> Self {
        let mut hero = Self { present: true, attack_targets: tuning.area_attack.targets, ..Self::default() };
        hero.arrive(at, tuning);
        hero
    }

    pub(super) fn arrive(&mut self, at: Point, tuning: &Tuning) {
        self.at = at;
        self.health = tuning.hero.health;
        self.mercy = tuning.hero.arrival_mercy.0;
        self.attack_cooldown = 0;
    }

    pub(super) fn is_fighting(&self) -> bool {
        self.present && self.health > 0
    }

    pub(super) fn hurt(&mut self, damage: u16, tuning: &Tuning) {
        if self.mercy == 0 {
            self.health = self.health.saturating_sub(damage);
            self.mercy = tuning.hero.mercy.0;
        }
    }
}

impl Match {
    pub(super) fn move_heroes(&mut self, inputs: &[Input]) {
        let (gait, map) = (self.campaign.tuning.gait(), &self.campaign.maps[self.level]);
        for (index, hero) in self.heroes.iter_mut().enumerate().filter(|(_, hero)| hero.is_fighting()) {
            hero.at = gait.walk(map, hero.at, inputs.get(index).copied().unwrap_or_default());
            for timer in [&mut hero.mercy, &mut hero.shot_cooldown, &mut hero.attack_cooldown] {
                *timer = timer.saturating_sub(1);
            }
        }
    }

    /// Of all the enemies that touch a hero, the one that hits hardest counts.
    pub(super) fn hurt_touched_heroes(&mut self) {
        let tuning = &self.campaign.tuning;
        let radius = tuning.hero.radius.0;
        for hero in self.heroes.iter_mut().filter(|hero| hero.is_fighting()) {
            let near = self.horde.within(Rect::at(hero.at).grown(radius + tuning.largest_enemy_radius()));
            let blows = near.filter_map(|index| {
                let kind = tuning.enemy(self.horde.enemy(index).kind);
                self.horde.position(index).is_within(radius + kind.radius.0, hero.at).then_some(kind.damage)
            });
            if let Some(damage) = blows.max() {
                hero.hurt(damage, tuning);
            }
        }
    }

    /// A spot of its own for each seat. It is reached by walking, so it is never across water.
    pub(super) fn place_beside(&self, anchor: Point, seat_index: usize) -> Point {
        const WAYS: [(i8, i8); 8] = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1)];
        const STEPS_PER_RING: usize = 24;
        let (x, y) = WAYS[(seat_index + WAYS.len() - 1) % WAYS.len()];
        let gait = self.campaign.tuning.gait();
        let steps = seat_index.div_ceil(WAYS.len()) * STEPS_PER_RING;
        (0..steps).fold(anchor, |at, _| gait.walk(self.map(), at, Input::towards(x, y)))
    }
}
