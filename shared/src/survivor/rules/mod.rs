//! A match's state, and the step that moves it on. Each rule has a file of its own beside this one.

mod area_attack;
mod bosses;
mod experience;
mod hero;
mod pickups;
mod revival;
mod saved;
mod set_pieces;
mod shots;
mod sight;
mod spawning;
mod trial;
mod upgrades;
mod weapons;
mod zones;

use std::sync::Arc;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::horde::Horde;
use super::snapshot::{Blast, BossView, Cause, Collection, Death};
use super::space::{PIXEL, Point, Rect};
use super::time::Tick;
use super::tuning::{Difficulty, Level};
use super::{Campaign, Input, MAX_HEROES};
use crate::games::Seat;
use crate::map::Map;
use experience::Gem;
pub use hero::Deeds;
use hero::Hero;
use pickups::Pickup;
pub use saved::SavedMatch;
use shots::Shot;
pub use trial::Trial;
pub use weapons::blade_offset;
use zones::Zone;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Won,
    Lost,
}

/// Something worth showing that leaves no trace in the state.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Event {
    Death(Death),
    Blast(Blast),
    Collected(Collection),
}

impl Event {
    fn blast(cause: Cause, at: Point, radius: i32) -> Self {
        Self::Blast(Blast {
            cause,
            at: at.into(),
            from: at.into(),
            radius: (radius / PIXEL) as u16,
        })
    }
}

/// What a hero deals damage with.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Means {
    Shot,
    Storm,
    Weapon(u8),
}

/// Damage that a hero deals.
#[derive(Debug, Clone, Copy)]
struct Blow {
    by: Seat,
    with: Means,
    damage: u16,
}

#[derive(Debug)]
pub struct Match {
    campaign: Arc<Campaign>,
    difficulty: usize,
    rng: ChaCha8Rng,
    tick: Tick,
    level: usize,
    /// Steps since this level began.
    level_step: u32,
    verdict: Option<Verdict>,
    /// The team's, and what it has towards the next.
    level_ups: u16,
    experience: u32,
    /// By seat.
    heroes: Vec<Hero>,
    horde: Horde,
    shots: Vec<Shot>,
    zones: Vec<Zone>,
    pickups: Vec<Pickup>,
    /// Oldest first.
    gems: Vec<Gem>,
    /// The part of the next spawn that has built up so far.
    spawn_credit: u64,
    /// Of the latest enemy.
    next_id: u32,
    /// Those in the horde, so that a snapshot need not search it.
    bosses: Vec<BossView>,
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
    /// A match at its first step, on the default difficulty, with no heroes yet.
    pub fn new(campaign: Arc<Campaign>, seed: u64) -> Self {
        Self {
            level_ups: campaign.level(0).head_start.into(),
            campaign,
            difficulty: 0,
            rng: ChaCha8Rng::seed_from_u64(seed),
            tick: Tick(0),
            level: 0,
            level_step: 0,
            verdict: None,
            experience: 0,
            heroes: Vec::new(),
            horde: Horde::default(),
            shots: Vec::new(),
            zones: Vec::new(),
            pickups: Vec::new(),
            gems: Vec::new(),
            spawn_credit: 0,
            next_id: 0,
            bosses: Vec::new(),
            events: Vec::new(),
            scratch: Scratch::default(),
        }
    }

    /// `None` if it is not one of [`Campaign::difficulties`].
    pub fn on_difficulty(self, id: &str) -> Option<Self> {
        let difficulty = self
            .campaign
            .tuning
            .difficulties
            .iter()
            .position(|each| each.id == id)?;
        Some(Self { difficulty, ..self })
    }

    /// Plays one sixtieth of a second. `inputs` is by seat; a seat without one stands still.
    ///
    /// Nothing happens once the match is decided, or while every hero sits out.
    pub fn step(&mut self, inputs: &[Input]) {
        self.events.clear();
        if self.verdict.is_some() || !self.heroes.iter().any(|hero| hero.present) {
            return;
        }
        let inputs = self.with_autopilots(inputs);
        self.tick.0 += 1;
        self.level_step += 1;

        self.take_picks(&inputs);
        self.move_heroes(&inputs);
        self.fire_area_attacks(&inputs);
        self.fire_straight_shots();
        self.fire_weapons();
        self.let_enemies_attack();
        self.fly_shots();
        self.age_zones();
        self.hurt_touched_heroes();
        self.revive_the_fallen();
        self.collect_pickups();
        self.collect_experience();

        // Last, because these leave the grid stale and everything above searches it.
        self.move_horde();
        self.spawn_enemies();
        self.stage_set_pieces();
        self.horde.sort();

        self.judge();
        self.follow_bosses();
        self.make_offers();
    }

    fn move_horde(&mut self) {
        self.scratch.heroes.clear();
        self.scratch.heroes.extend(
            self.heroes
                .iter()
                .filter(|hero| hero.is_fighting())
                .map(|hero| hero.at),
        );
        self.horde
            .advance(&self.campaign.tuning.enemies, &self.scratch.heroes);
    }

    fn judge(&mut self) {
        let level = self.level_tuning();
        if !self.has_fighting_hero() {
            self.verdict = Some(Verdict::Lost);
        } else if level.endless.is_none() && self.level_step >= level.length.0 {
            if self.level + 1 < self.campaign.maps.len() {
                self.begin_next_level();
            } else {
                self.verdict = Some(Verdict::Won);
            }
        }
    }

    /// Heroes keep their build and score, and get the experience left lying. The fallen get up again.
    fn begin_next_level(&mut self) {
        self.level += 1;
        self.level_step = 0;
        self.spawn_credit = 0;
        self.horde.clear();
        self.shots.clear();
        self.zones.clear();
        self.pickups.clear();
        let left_lying = self
            .gems
            .drain(..)
            .map(|gem| gem.worth)
            .fold(0, u32::saturating_add);
        self.gain_experience(left_lying);
        let spawn = Point::centre_of(self.map().spawn());
        for index in 0..self.heroes.len() {
            let at = self.place_beside(spawn, index);
            self.heroes[index].arrive(at, &self.campaign.tuning);
        }
    }

    /// Adds a hero in the next seat, beside one who is fighting, and as strong as the team has become.
    /// Where `kind` is none of [`Campaign::heroes`], the seat decides. `None` if the match is full.
    pub fn add_hero(&mut self, kind: &str) -> Option<Seat> {
        let index = self.heroes.len();
        let tuning = &self.campaign.tuning;
        if index == MAX_HEROES {
            return None;
        }
        let kind = tuning
            .heroes
            .iter()
            .position(|hero| hero.id == kind)
            .unwrap_or(index % tuning.heroes.len());
        let friend = self.heroes.iter().find(|hero| hero.is_fighting());
        let anchor = friend.map_or(Point::centre_of(self.map().spawn()), |hero| hero.at);
        self.heroes.push(Hero::new(
            kind as u8,
            self.place_beside(anchor, index),
            tuning,
        ));
        self.catch_up(index);
        Some(Seat(index as u8))
    }

    /// A hero who is not present sits out: unseen by enemies, unhurt, and not firing.
    pub fn set_present(&mut self, seat: Seat, present: bool) {
        if let Some(hero) = self.heroes.get_mut(seat.index()) {
            hero.present = present;
        }
    }

    /// A hero on autopilot heeds no inputs.
    pub fn set_autopilot(&mut self, seat: Seat, on: bool) {
        if let Some(hero) = self.heroes.get_mut(seat.index()) {
            hero.autopilot = on.then(|| hero.autopilot.unwrap_or_default());
        }
    }

    pub fn is_on_autopilot(&self, seat: Seat) -> bool {
        self.heroes
            .get(seat.index())
            .is_some_and(|hero| hero.autopilot.is_some())
    }

    pub fn is_endless(&self) -> bool {
        self.level_tuning().endless.is_some()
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

    fn level_tuning(&self) -> &Level {
        self.campaign.level(self.level)
    }

    fn difficulty(&self) -> &Difficulty {
        &self.campaign.tuning.difficulties[self.difficulty]
    }

    /// How much larger the horde is for the heroes who are present than for one, in percent.
    fn team_percent(&self) -> u64 {
        let extra_heroes = self
            .heroes
            .iter()
            .filter(|hero| hero.present)
            .skip(1)
            .count() as u64;
        100 + extra_heroes * u64::from(self.campaign.tuning.horde.percent_per_extra_hero)
    }

    /// Damages an enemy. A kill scores for its hero, and leaves experience and perhaps more.
    fn strike(&mut self, index: usize, Blow { by, with, damage }: Blow) {
        let at = self.horde.position(index);
        let enemy = *self.horde.enemy(index);
        let hero = &mut self.heroes[by.index()];
        let kind = self.campaign.tuning.enemy(enemy.kind);
        hero.note_damage(with, damage.min(enemy.health));
        if !self.horde.wound(index, damage) {
            return;
        }
        hero.kills = hero.kills.saturating_add(1);
        hero.score = hero.score.saturating_add(kind.score);
        self.events.push(Event::Death(Death {
            at: at.into(),
            kind: enemy.kind,
            damage,
        }));
        let experience = kind.experience;
        let burst = kind.burst;
        let is_prize = kind.elite || kind.boss.is_some();
        self.drop_experience(at, experience);
        self.maybe_drop_pickup(at, is_prize);
        if let Some(mark) = burst {
            self.mark_ground(at, mark, 0);
        }
    }

    /// Strikes every enemy whose centre is in a circle.
    fn strike_around(&mut self, at: Point, radius: i32, blow: Blow) {
        let near = self.horde.within(Rect::at(at).grown(radius));
        self.scratch.victims.clear();
        self.scratch
            .victims
            .extend(near.filter(|&index| self.horde.position(index).is_within(radius, at)));
        for nth in 0..self.scratch.victims.len() {
            self.strike(self.scratch.victims[nth], blow);
        }
    }
}

#[cfg(test)]
mod tests;
