//! New enemies: how often they come, of which kind, and where nobody sees them appear.

use rand::{Rng, RngExt};

use super::Match;
use crate::survivor::horde::{Enemy, MAX_ENEMIES};
use crate::survivor::space::{PIXEL, Point, Rect};
use crate::survivor::time::STEPS_PER_SECOND;
use crate::survivor::tuning::percent_of;

/// Counts as seen too: half a sprite, plus the lead of a camera that is predicted ahead.
pub(super) const SEEN_MARGIN: i32 = 48 * PIXEL;
/// The depth of the band beyond that, where enemies appear if they can.
const BAND: i32 = 64 * PIXEL;
/// An endless level gets no worse after an hour.
const MAX_CLIMB: u32 = 3600 * STEPS_PER_SECOND;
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
        let deepens = self
            .level_tuning()
            .endless
            .map_or(0, |endless| i64::from(endless.deepens.0));
        let depth = (deepens * i64::from(self.level_step.min(MAX_CLIMB))
            / i64::from(60 * STEPS_PER_SECOND)) as i32;
        for _ in 0..enemies.min(MAX_ENEMIES.saturating_sub(self.horde.len()) as u64) {
            if let (Some(kind), Some(at)) = (self.pick_kind(), self.pick_unseen_place(depth)) {
                self.add_enemy(kind, at, Point::ZERO);
            }
        }
    }

    /// Its health is by the time and the difficulty, and a boss's by the team too.
    pub(super) fn add_enemy(&mut self, kind: u8, at: Point, velocity: Point) {
        let usual = self.campaign.tuning.enemy(kind);
        let (done, length) = self.climb();
        let team = if usual.boss.is_some() {
            self.team_percent()
        } else {
            100
        };
        let percent = between(self.level_tuning().health_percent, done, length)
            * u64::from(self.difficulty().health)
            * team
            / 10_000;
        let health = percent_of(usual.health, percent).max(1);
        if self.horde.len() < MAX_ENEMIES {
            self.next_id = self.next_id.wrapping_add(1);
            self.horde.add(
                at,
                Enemy {
                    id: self.next_id,
                    kind,
                    health,
                    max_health: health,
                    velocity: [velocity.x as i16, velocity.y as i16],
                },
            );
        }
    }

    /// How many of how many steps the level's figures have climbed for.
    fn climb(&self) -> (u64, u64) {
        let level = self.level_tuning();
        let done = u64::from(self.level_step.min(MAX_CLIMB));
        let length = u64::from(level.length.0);
        (
            if level.endless.is_some() {
                done * done / length
            } else {
                done
            },
            length,
        )
    }

    /// How hard enemies hit, in percent, by the time.
    pub(super) fn fury_percent(&self) -> u64 {
        let (done, length) = self.climb();
        self.level_tuning()
            .endless
            .map_or(100, |endless| between(endless.damage_percent, done, length))
    }

    /// Credit per step. It climbs through a level, and with each hero who is present.
    fn spawn_rate(&self) -> u64 {
        let level = self.level_tuning();
        let (done, length) = self.climb();
        between(level.spawns_per_minute, done, length).min(MAX_ENEMIES as u64)
            * self.team_percent()
            * u64::from(self.difficulty().spawns)
            / 100
    }

    pub(super) fn pick_kind(&mut self) -> Option<u8> {
        let tuning = &self.campaign.tuning;
        let second = self.level_step / STEPS_PER_SECOND;
        let begun = self
            .campaign
            .level(self.level)
            .waves
            .iter()
            .filter(|wave| u32::from(wave.from_second) <= second);
        let wave = pick_weighted(&mut self.rng, begun.map(|wave| (wave, wave.weight.into())))?;
        tuning.enemy_kind(&wave.enemy)
    }

    /// Out of one hero's sight, by up to `depth` more than usual; else anywhere unseen on the map; else beyond its boundary.
    pub(super) fn pick_unseen_place(&mut self, depth: i32) -> Option<Point> {
        let tuning = &self.campaign.tuning;
        let fighting = self.heroes.iter().filter(|hero| hero.is_fighting());
        let surroundings = |at| tuning.view_from(at).grown(SEEN_MARGIN + BAND + depth);
        let near = surroundings(pick_weighted(
            &mut self.rng,
            fighting.map(|hero| (hero.at, 1)),
        )?);
        let near_anyone = self
            .heroes
            .iter()
            .fold(near, |all, hero| all.union(surroundings(hero.at)));

        let map = Rect::of_map(self.map());
        let areas = [
            near.intersection(map),
            near_anyone.intersection(map),
            Some(map),
            Some(near_anyone),
        ];
        areas
            .into_iter()
            .flatten()
            .find_map(|area| self.pick_unseen_in(area))
    }

    /// Cuts every view out of `area` and picks evenly from the rest, so it finds even a sliver.
    fn pick_unseen_in(&mut self, area: Rect) -> Option<Point> {
        let super::Scratch {
            unseen,
            still_unseen,
            ..
        } = &mut self.scratch;
        unseen.clear();
        unseen.push(area);
        // The player of a hero who is down still watches.
        for hero in self.heroes.iter().filter(|hero| hero.present) {
            let seen = self.campaign.tuning.view_from(hero.at).grown(SEEN_MARGIN);
            still_unseen.clear();
            still_unseen.extend(unseen.iter().flat_map(|part| part.without(seen)));
            std::mem::swap(unseen, still_unseen);
        }
        let Rect { min, max } = pick_weighted(
            &mut self.rng,
            unseen.iter().map(|&part| (part, part.area())),
        )?;
        Some(Point::new(
            self.rng.random_range(min.x..=max.x),
            self.rng.random_range(min.y..=max.y),
        ))
    }
}

/// On the line from `first` to `last`, which goes on beyond it. It never falls.
fn between([first, last]: [u16; 2], done: u64, length: u64) -> u64 {
    u64::from(first) + u64::from(last.saturating_sub(first)) * done / length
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
