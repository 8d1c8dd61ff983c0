//! This module brings in new enemies. It decides how often they come and of which kind, and finds
//! them a place where nobody sees them appear.

use std::mem;

use rand::RngExt;

use super::Match;
use super::hero::fighting_positions;
use super::minds::Mind;
use super::random::{choose, choose_weighted};
use crate::survivor::MAX_ENEMIES;
use crate::survivor::horde::Enemy;
use crate::survivor::ids::IdSet;
use crate::survivor::space::{PIXEL, Point, Rect};
use crate::survivor::time::{STEPS_PER_MINUTE, STEPS_PER_SECOND};
use crate::survivor::tuning::{Movement, Tuning, percent_of};

/// This much beyond a view counts as seen too. It covers half a sprite, and the lead of a camera
/// that is predicted ahead.
const SEEN_MARGIN: i32 = 48 * PIXEL;
/// Enemies appear in a band of this depth round what is seen, if they can.
const SPAWN_BAND_DEPTH: i32 = 64 * PIXEL;
/// The spawn rate is in hundredths a minute, and is added to the credit at every step.
pub(super) const CREDIT_PER_SPAWN: u64 = STEPS_PER_MINUTE as u64 * 100;

/// Returns the area in which the player of a hero at this position might see an enemy appear.
pub(super) fn seen_from(hero: Point, tuning: &Tuning) -> Rect {
    tuning.view_from(hero).grown(SEEN_MARGIN)
}

impl Match {
    pub(super) fn spawn_due_enemies(&mut self) {
        self.spawn_credit = self.spawn_credit.saturating_add(self.spawn_rate());
        let due = self.spawn_credit / CREDIT_PER_SPAWN;
        self.spawn_credit %= CREDIT_PER_SPAWN;
        self.spawn_from_waves(due);
    }

    pub(super) fn spawn_from_waves(&mut self, count: u64) {
        let extra_depth = self.extra_spawn_depth();
        let room = MAX_ENEMIES.saturating_sub(self.horde.total()) as u64;
        for _ in 0..count.min(room) {
            // Both are drawn even if the first comes to nothing.
            let kind = self.choose_enemy_kind();
            let position = self.choose_unseen_position(extra_depth);
            if let Some(kind) = kind
                && let Some(at) = position
            {
                self.add_enemy(kind, at, Point::ZERO);
            }
        }
    }

    /// Returns the new enemy's id, or `None` if the match has no room for it.
    pub(super) fn add_enemy(&mut self, kind: u8, at: Point, velocity: Point) -> Option<u32> {
        if self.horde.total() >= MAX_ENEMIES {
            return None;
        }
        self.last_enemy_id = self.last_enemy_id.wrapping_add(1);
        let id = self.last_enemy_id;
        let traits = self.draw_traits(id, kind);

        let tuning = &self.campaign.tuning;
        let unscaled = tuning.enemy(kind);
        let percent = self.enemy_health_percent(unscaled);
        let percent = (traits.pick(&tuning.traits)).fold(percent, |all, each| each.health.of(all));
        let health = percent_of(unscaled.health, percent).min(tuning.horde.most_health);
        self.notables.is_search_needed |= unscaled.is_champion();

        let enemy = Enemy {
            id,
            kind,
            health: health.max(1),
            max_health: health.max(1),
            ..Enemy::default()
        };
        self.horde.add(at, velocity, enemy);
        self.mark_unless_plain(self.horde.len() - 1);
        Some(id)
    }

    /// A plain enemy only chases, so no step need look at it.
    pub(super) fn mark_unless_plain(&mut self, index: usize) {
        let enemy = self.horde.enemy(index);
        let kind = self.campaign.tuning.enemy(enemy.kind);
        let has_status = !enemy.afflictions.statuses().is_empty();
        let is_special = kind.acts() || kind.is_champion() || kind.movement == Movement::Charge;
        let is_marked = is_special || has_status || self.minds.get(enemy.id).is_some();
        self.horde.set_mark(index, is_marked);
    }

    /// Gives an elite a mind with its traits.
    fn draw_traits(&mut self, id: u32, kind: u8) -> IdSet {
        let tuning = &self.campaign.tuning;
        let mut traits = IdSet::default();
        if !tuning.enemy(kind).elite {
            return traits;
        }
        let more: usize = self.twists().map(|twist| usize::from(twist.traits)).sum();
        for _ in 0..(usize::from(tuning.elite.traits) + more).min(tuning.traits.len()) {
            let unused = (0..tuning.traits.len()).filter(|&index| !traits.contains(index));
            if let Some(index) = choose(&mut self.rng, unused) {
                traits.insert(index);
            }
        }
        self.minds.set(Mind {
            traits,
            ..self.minds.of(id)
        });
        traits
    }

    /// Has the next sort drop an enemy, which leaves nothing behind.
    pub(super) fn despawn(&mut self, index: usize) {
        self.minds.remove(self.horde.enemy(index).id);
        self.horde.despawn(index);
    }

    /// Adds the enemies that others have called up during this step.
    pub(super) fn spawn_summoned(&mut self) {
        for nth in 0..self.scratch.births.len() {
            let (kind, at) = self.scratch.births[nth];
            self.add_enemy(kind, at, Point::ZERO);
        }
        self.scratch.births.clear();
    }

    /// Chooses among the waves that are on, in proportion to their weights.
    pub(super) fn choose_enemy_kind(&mut self) -> Option<u8> {
        let second = self.level_step / STEPS_PER_SECOND;
        let tuning = &self.campaign.tuning;
        let of_twists = (self.twists.iter()).flat_map(|&twist| &tuning.twist(twist).waves);
        let waves = (self.campaign.level(self.level).waves.iter())
            .chain(of_twists)
            .filter(|wave| wave.is_on(second))
            .map(|wave| (wave.enemy, wave.weight.into()));
        choose_weighted(&mut self.rng, waves)
    }

    /// Returns the position of a random hero who is fighting.
    pub(super) fn choose_hero_position(&mut self) -> Option<Point> {
        choose(&mut self.rng, fighting_positions(&self.heroes))
    }

    /// Chooses a position just out of a random hero's sight, or else wherever is next best.
    pub(super) fn choose_unseen_position(&mut self, extra_depth: i32) -> Option<Point> {
        let chosen_hero = self.choose_hero_position()?;
        let tuning = &self.campaign.tuning;
        let depth = SPAWN_BAND_DEPTH + extra_depth;

        let near_chosen = seen_from(chosen_hero, tuning).grown(depth);
        let mut near_team = near_chosen;
        for hero in &self.heroes {
            near_team = near_team.union(seen_from(hero.at, tuning).grown(depth));
        }

        // Enemies come from beyond the boundary only if the heroes can see the whole map.
        let map = Rect::of_map(self.map());
        let best_first = [
            near_chosen.intersection(map),
            near_team.intersection(map),
            Some(map),
            Some(near_team),
        ];
        let mut areas = best_first.into_iter().flatten();
        areas.find_map(|area| self.choose_unseen_in(area))
    }

    /// Cuts every view out of `area` and chooses evenly from the rest, so it finds even a sliver.
    fn choose_unseen_in(&mut self, area: Rect) -> Option<Point> {
        let unseen = &mut self.scratch.unseen;
        let still_unseen = &mut self.scratch.still_unseen;
        unseen.clear();
        unseen.push(area);

        // The player of a hero who is down still watches.
        for hero in self.heroes.iter().filter(|hero| hero.present) {
            let seen = seen_from(hero.at, &self.campaign.tuning);
            still_unseen.clear();
            still_unseen.extend(unseen.iter().flat_map(|part| part.without(seen)));
            mem::swap(unseen, still_unseen);
        }

        let by_area = unseen.iter().map(|&part| (part, part.area()));
        let part = choose_weighted(&mut self.rng, by_area)?;
        let x = self.rng.random_range(part.min.x..=part.max.x);
        let y = self.rng.random_range(part.min.y..=part.max.y);
        Some(Point::new(x, y))
    }
}
