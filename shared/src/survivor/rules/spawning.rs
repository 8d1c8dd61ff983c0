//! New enemies: how often they come, of which kind, and where nobody sees them appear.

use rand::{Rng, RngExt};

use super::Match;
use crate::survivor::horde::{Enemy, MAX_ENEMIES};
use crate::survivor::space::{PIXEL, Point, Rect};
use crate::survivor::time::STEPS_PER_SECOND;

/// Counts as seen too: half a sprite, plus the lead of a camera that is predicted ahead.
pub(super) const SEEN_MARGIN: i32 = 48 * PIXEL;
/// The depth of the band beyond that, where enemies appear if they can.
const BAND: i32 = 64 * PIXEL;
/// Rates are per minute and in percent, so credit counts in these parts of a spawn.
pub(super) const CREDIT_PER_SPAWN: u64 = 60 * STEPS_PER_SECOND as u64 * 100;

impl Match {
    pub(super) fn spawn_enemies(&mut self) {
        self.spawn_credit += self.spawn_rate();
        let due = self.spawn_credit / CREDIT_PER_SPAWN;
        self.spawn_credit %= CREDIT_PER_SPAWN;
        self.spawn(due);
    }

    pub(super) fn spawn(&mut self, enemies: u64) {
        for _ in 0..enemies.min(MAX_ENEMIES.saturating_sub(self.horde.len()) as u64) {
            if let (Some(kind), Some(at)) = (self.pick_kind(), self.pick_unseen_place()) {
                self.add_enemy(kind, at);
            }
        }
    }

    pub(super) fn add_enemy(&mut self, kind: u8, at: Point) {
        let health = self.campaign.tuning.enemy(kind).health;
        let id = self.new_id();
        self.horde.add(at, Enemy { id, kind, health, velocity: [0; 2] });
    }

    /// Credit per step. It climbs evenly through a level, and with each hero who is present.
    fn spawn_rate(&self) -> u64 {
        let tuning = &self.campaign.tuning;
        let level = &tuning.levels[self.level];
        let (done, left) = (u64::from(self.level_step), u64::from(self.level_steps_left()));
        let blend =
            u64::from(level.first_spawns_per_minute) * left + u64::from(level.last_spawns_per_minute) * done;
        let extra_heroes = self.heroes.iter().filter(|hero| hero.present).skip(1).count() as u64;
        blend / (done + left) * (100 + extra_heroes * u64::from(tuning.horde.percent_per_extra_hero))
    }

    pub(super) fn pick_kind(&mut self) -> Option<u8> {
        let tuning = &self.campaign.tuning;
        let second = self.level_step / STEPS_PER_SECOND;
        let begun =
            tuning.levels[self.level].waves.iter().filter(|wave| u32::from(wave.from_second) <= second);
        let wave = pick_weighted(&mut self.rng, begun.map(|wave| (wave, wave.weight.into())))?;
        tuning.enemy_kind(&wave.enemy)
    }

    /// Just out of one hero's sight; else anywhere unseen on the map; else beyond its boundary.
    fn pick_unseen_place(&mut self) -> Option<Point> {
        let tuning = &self.campaign.tuning;
        let fighting = self.heroes.iter().filter(|hero| hero.is_fighting());
        let surroundings = |at| tuning.view_from(at).grown(SEEN_MARGIN + BAND);
        let near = surroundings(pick_weighted(&mut self.rng, fighting.map(|hero| (hero.at, 1)))?);
        let near_anyone = self.heroes.iter().fold(near, |all, hero| all.union(surroundings(hero.at)));

        let map = Rect::of_map(self.map());
        let areas = [near.intersection(map), near_anyone.intersection(map), Some(map), Some(near_anyone)];
        areas.into_iter().flatten().find_map(|area| self.pick_unseen_in(area))
    }

    /// Cuts every view out of `area` and picks evenly from the rest, so it finds even a sliver.
    fn pick_unseen_in(&mut self, area: Rect) -> Option<Point> {
        let super::Scratch { unseen, still_unseen, .. } = &mut self.scratch;
        unseen.clear();
        unseen.push(area);
        // The player of a hero who is down still watches.
        for hero in self.heroes.iter().filter(|hero| hero.present) {
            let seen = self.campaign.tuning.view_from(hero.at).grown(SEEN_MARGIN);
            still_unseen.clear();
            still_unseen.extend(unseen.iter().flat_map(|part| part.without(seen)));
            std::mem::swap(unseen, still_unseen);
        }
        let Rect { min, max } = pick_weighted(&mut self.rng, unseen.iter().map(|&part| (part, part.area())))?;
        Some(Point::new(self.rng.random_range(min.x..=max.x), self.rng.random_range(min.y..=max.y)))
    }
}

/// One of `choices`, each as likely as its weight says. `None` if nothing has any weight.
pub(super) fn pick_weighted<T>(
    rng: &mut impl Rng,
    mut choices: impl Iterator<Item = (T, u64)> + Clone,
) -> Option<T> {
    let total: u64 = choices.clone().map(|(_, weight)| weight).sum();
    let drawn = rng.random_range(0..total.max(1));
    let mut sum = 0;
    choices.find_map(|(choice, weight)| {
        sum += weight;
        (drawn < sum).then_some(choice)
    })
}
