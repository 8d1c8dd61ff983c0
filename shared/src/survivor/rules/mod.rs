//! This module holds a match's state, and the step that moves it on. Each rule has a file of its
//! own beside this one.
//!
//! The same state and inputs must give the same bytes on any machine. So the order of the random
//! draws is part of the rules, and a draw is never of a `usize`, whose size differs.

mod attack;
mod bench_match;
mod bosses;
mod camera;
mod damage;
mod enemy_attacks;
mod event;
mod experience;
mod hero;
mod levels;
mod moment;
mod pickups;
mod random;
mod results;
mod revival;
mod saved;
mod scaling;
mod set_pieces;
mod setup;
mod shots;
mod spawning;
mod storm;
mod team;
#[cfg(test)]
mod tests;
mod upgrades;
mod weapons;
mod zones;

use std::sync::Arc;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::campaign::Campaign;
use super::horde::Horde;
use super::movement::Input;
use super::snapshot::BossView;
use super::space::{Point, Rect};
use super::time::Tick;
use super::tuning::Level;
use crate::map::Map;
pub use bench_match::BenchMatch;
pub use event::Event;
use experience::Gem;
use hero::Hero;
use pickups::Pickup;
pub use results::{HeroTotals, Verdict};
pub use saved::SavedMatch;
use shots::Shot;
pub use weapons::blade_offset;
use zones::Zone;

/// A match is one survivor game, from its first step to its verdict.
#[derive(Debug)]
pub struct Match {
    campaign: Arc<Campaign>,
    /// This is an index into the tuning's difficulties.
    difficulty: usize,
    rng: ChaCha8Rng,
    tick: Tick,
    /// This is an index into the campaign's maps.
    level: usize,
    /// This many steps have passed since the level began.
    level_step: u32,
    /// This is `None` until the match is won or lost.
    verdict: Option<Verdict>,
    /// While this is set, the match is not lost for want of a hero who fights.
    is_defeat_put_off: bool,
    /// The whole team shares its level-ups.
    level_ups: u16,
    /// The team has this much towards its next level-up, in thousandths of a point.
    experience: u32,
    /// Each seat has one hero.
    heroes: Vec<Hero>,
    horde: Horde,
    shots: Vec<Shot>,
    zones: Vec<Zone>,
    pickups: Vec<Pickup>,
    /// The oldest gem comes first.
    gems: Vec<Gem>,
    /// This much of the next spawn has built up so far.
    spawn_credit: u64,
    last_enemy_id: u32,
    /// These mirror the bosses in the horde, so that a snapshot need not search it.
    bosses: Vec<BossView>,
    /// These happened during the latest step.
    events: Vec<Event>,
    scratch: Scratch,
}

/// A step reuses these buffers instead of allocating. They carry nothing between steps.
#[derive(Debug, Default)]
struct Scratch {
    hero_positions: Vec<Point>,
    /// An attack is aimed at the enemies with these indices.
    targets: Vec<usize>,
    /// One blast hits the enemies with these indices.
    victims: Vec<usize>,
    unseen: Vec<Rect>,
    still_unseen: Vec<Rect>,
}

impl Match {
    /// Returns a match at its first step, on the default difficulty, with no heroes yet.
    pub fn new(campaign: Arc<Campaign>, seed: u64) -> Self {
        let head_start = campaign.level(0).head_start;
        Self {
            campaign,
            difficulty: 0,
            rng: ChaCha8Rng::seed_from_u64(seed),
            tick: Tick(0),
            level: 0,
            level_step: 0,
            verdict: None,
            is_defeat_put_off: false,
            level_ups: head_start.into(),
            experience: 0,
            heroes: Vec::new(),
            horde: Horde::default(),
            shots: Vec::new(),
            zones: Vec::new(),
            pickups: Vec::new(),
            gems: Vec::new(),
            spawn_credit: 0,
            last_enemy_id: 0,
            bosses: Vec::new(),
            events: Vec::new(),
            scratch: Scratch::default(),
        }
    }

    /// Sets the difficulty. Returns `None` if `id` is not one of [`Campaign::difficulties`].
    pub fn on_difficulty(mut self, id: &str) -> Option<Self> {
        let difficulties = &self.campaign.tuning.difficulties;
        self.difficulty = difficulties
            .iter()
            .position(|difficulty| difficulty.id == id)?;
        Some(self)
    }

    /// Plays one sixtieth of a second. Each seat has one of `inputs`, or else stands still.
    ///
    /// Nothing happens once the match is decided, or while every hero sits out.
    pub fn step(&mut self, inputs: &[Input]) {
        self.events.clear();
        if self.verdict.is_some() || self.present_hero_count() == 0 {
            return;
        }
        let inputs = self.inputs_with_autopilots(inputs);
        self.tick.0 += 1;
        self.level_step += 1;

        self.apply_picks(&inputs);
        self.update_heroes(&inputs);
        self.fire_storms(&inputs);
        self.fire_straight_shots();
        self.fire_weapons();
        self.fire_enemy_attacks();
        self.update_shots();
        self.update_zones();
        self.deal_contact_damage();
        self.update_revivals();
        self.update_pickups();
        self.collect_gems();

        // These come last, because they leave the grid stale and everything above searches it.
        self.move_horde();
        self.spawn_due_enemies();
        self.spawn_due_set_pieces();
        self.horde.sort();

        self.check_level_end();
        self.update_boss_views();
        self.make_offers();
    }

    fn move_horde(&mut self) {
        let positions = &mut self.scratch.hero_positions;
        positions.clear();
        positions.extend(hero::fighting_positions(&self.heroes));
        self.horde.advance(&self.campaign.tuning.enemies, positions);
    }

    pub fn campaign(&self) -> &Arc<Campaign> {
        &self.campaign
    }

    pub fn tick(&self) -> Tick {
        self.tick
    }

    /// Returns the level that is being played, counted from 0.
    pub fn level(&self) -> usize {
        self.level
    }

    pub fn is_endless(&self) -> bool {
        self.level_tuning().is_endless()
    }

    pub fn map(&self) -> &Map {
        &self.campaign.maps[self.level]
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }

    pub fn enemy_count(&self) -> usize {
        self.horde.len()
    }

    /// Returns what happened during the latest step.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    fn level_tuning(&self) -> &Level {
        self.campaign.level(self.level)
    }

    fn spawn_point(&self) -> Point {
        Point::centre_of(self.map().spawn())
    }
}
