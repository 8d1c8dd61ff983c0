//! A match's state, and the step that moves it on. Each rule has a file of its own beside this one.

mod area_attack;
mod hero;
mod pickups;
mod saved;
mod shots;
mod sight;
mod spawning;
mod trial;

use std::sync::Arc;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::horde::Horde;
use super::space::{Point, Rect};
use super::time::Tick;
use super::{Campaign, Input, MAX_HEROES};
use crate::games::Seat;
use crate::map::Map;
use hero::Hero;
use pickups::Pickup;
pub use saved::SavedMatch;
use shots::Shot;
pub use trial::Trial;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Won,
    Lost,
}

/// Something worth showing that leaves no trace in the state.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Event {
    Death { at: Point, kind: u8 },
    Blast { at: Point },
    Collected { at: Point, kind: u8, by: Seat },
}

#[derive(Debug)]
pub struct Match {
    campaign: Arc<Campaign>,
    rng: ChaCha8Rng,
    tick: Tick,
    level: usize,
    /// Steps since this level began.
    level_step: u32,
    verdict: Option<Verdict>,
    /// By seat.
    heroes: Vec<Hero>,
    horde: Horde,
    shots: Vec<Shot>,
    pickups: Vec<Pickup>,
    /// The part of the next spawn that has built up so far.
    spawn_credit: u64,
    /// Of the latest enemy.
    next_id: u32,
    /// Of the latest step.
    events: Vec<Event>,
    scratch: Scratch,
}

/// Buffers that a step reuses instead of allocating. They carry nothing between steps.
#[derive(Debug, Default)]
struct Scratch {
    heroes: Vec<Point>,
    targets: Vec<usize>,
    victims: Vec<usize>,
    unseen: Vec<Rect>,
    still_unseen: Vec<Rect>,
}

impl Match {
    /// A match at its first step, with no heroes yet.
    pub fn new(campaign: Arc<Campaign>, seed: u64) -> Self {
        Self {
            campaign,
            rng: ChaCha8Rng::seed_from_u64(seed),
            tick: Tick(0),
            level: 0,
            level_step: 0,
            verdict: None,
            heroes: Vec::new(),
            horde: Horde::default(),
            shots: Vec::new(),
            pickups: Vec::new(),
            spawn_credit: 0,
            next_id: 0,
            events: Vec::new(),
            scratch: Scratch::default(),
        }
    }

    /// Plays one sixtieth of a second. `inputs` is by seat; a seat without one stands still.
    ///
    /// Nothing happens once the match is decided, or while every hero sits out.
    pub fn step(&mut self, inputs: &[Input]) {
        self.events.clear();
        if self.verdict.is_some() || !self.heroes.iter().any(|hero| hero.present) {
            return;
        }
        self.tick.0 += 1;
        self.level_step += 1;

        self.move_heroes(inputs);
        self.fire_area_attacks(inputs);
        self.fire_straight_shots();
        self.fire_enemy_guns();
        self.fly_shots();
        self.hurt_touched_heroes();
        self.collect_pickups();

        // Last, because these leave the grid stale and everything above searches it.
        self.move_horde();
        self.spawn_enemies();
        self.horde.sort();

        self.judge();
    }

    fn move_horde(&mut self) {
        self.scratch.heroes.clear();
        self.scratch.heroes.extend(self.heroes.iter().filter(|hero| hero.is_fighting()).map(|hero| hero.at));
        self.horde.advance(&self.campaign.tuning.enemies, &self.scratch.heroes);
    }

    fn judge(&mut self) {
        if !self.has_fighting_hero() {
            self.verdict = Some(Verdict::Lost);
        } else if self.level_steps_left() == 0 {
            if self.level + 1 < self.campaign.maps.len() {
                self.begin_next_level();
            } else {
                self.verdict = Some(Verdict::Won);
            }
        }
    }

    /// Heroes keep their power-ups and score. The fallen get up again.
    fn begin_next_level(&mut self) {
        self.level += 1;
        self.level_step = 0;
        self.spawn_credit = 0;
        self.horde.clear();
        self.shots.clear();
        self.pickups.clear();
        let spawn = Point::centre_of(self.map().spawn());
        for index in 0..self.heroes.len() {
            let at = self.place_beside(spawn, index);
            self.heroes[index].arrive(at, &self.campaign.tuning);
        }
    }

    /// Adds a hero in the next seat, beside one who is fighting. `None` if the match is full.
    pub fn add_hero(&mut self) -> Option<Seat> {
        let index = self.heroes.len();
        if index == MAX_HEROES {
            return None;
        }
        let friend = self.heroes.iter().find(|hero| hero.is_fighting());
        let anchor = friend.map_or(Point::centre_of(self.map().spawn()), |hero| hero.at);
        self.heroes.push(Hero::new(self.place_beside(anchor, index), &self.campaign.tuning));
        Some(Seat(index as u8))
    }

    /// A hero who is not present sits out: unseen by enemies, unhurt, and not firing.
    pub fn set_present(&mut self, seat: Seat, present: bool) {
        if let Some(hero) = self.heroes.get_mut(seat.index()) {
            hero.present = present;
        }
    }

    /// Whether any hero is present and not down.
    pub fn has_fighting_hero(&self) -> bool {
        self.heroes.iter().any(Hero::is_fighting)
    }

    pub fn campaign(&self) -> &Arc<Campaign> {
        &self.campaign
    }

    pub fn tick(&self) -> Tick {
        self.tick
    }

    /// Counted from 0.
    pub fn level(&self) -> usize {
        self.level
    }

    pub fn map(&self) -> &Map {
        &self.campaign.maps[self.level]
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }

    pub fn hero_count(&self) -> usize {
        self.heroes.len()
    }

    pub fn enemy_count(&self) -> usize {
        self.horde.len()
    }

    /// What happened during the latest step.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    fn level_steps_left(&self) -> u32 {
        self.campaign.tuning.levels[self.level].length.0.saturating_sub(self.level_step)
    }

    fn new_id(&mut self) -> u32 {
        self.next_id = self.next_id.wrapping_add(1);
        self.next_id
    }

    /// Damages an enemy. A kill scores for the hero in `seat`, and may drop a pickup.
    fn strike(&mut self, index: usize, damage: u16, seat: Seat) {
        if !self.horde.wound(index, damage) {
            return;
        }
        let (at, kind) = (self.horde.position(index), self.horde.enemy(index).kind);
        let hero = &mut self.heroes[seat.index()];
        hero.kills = hero.kills.saturating_add(1);
        hero.score = hero.score.saturating_add(self.campaign.tuning.enemy(kind).score);
        self.events.push(Event::Death { at, kind });
        self.maybe_drop_pickup(at);
    }
}

#[cfg(test)]
mod tests;
