//! This module holds a match's state. The step that moves it on, and each rule, has a file of its
//! own beside this one.
//!
//! The same state and inputs must give the same bytes on any machine. So the order of the random
//! draws is part of the rules, and a draw is never of a `usize`, whose size differs.

mod actions;
mod advice;
mod attack;
mod bench_match;
mod camera;
mod camp;
mod commands;
mod conduct;
mod damage;
mod dealing;
mod deeds;
mod enemy_attacks;
mod event;
mod experience;
mod feats;
mod glance;
mod hand;
mod heralds;
mod hero;
mod lens;
mod levels;
mod minds;
mod notables;
mod objectives;
mod picks;
mod pickups;
mod random;
mod reactions;
mod remains;
mod results;
mod revival;
mod saved;
mod scaling;
mod set_pieces;
mod setup;
mod sheet;
mod shop;
mod shots;
mod spawning;
mod statuses;
mod step;
mod storm;
mod tallies;
mod team;
mod team_view;
#[cfg(test)]
mod tests;
mod triggers;
mod twists;
mod walking;
mod weapons;
mod zones;

use std::sync::Arc;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::campaign::Campaign;
use super::horde::{Horde, Speeds};
use super::ids::TwistId;
use super::snapshot::{Herald, Ping};
use super::space::{Point, Rect};
use super::time::Tick;
use super::tuning::Level;
use crate::map::Map;
pub use actions::blade_offset;
pub use bench_match::BenchMatch;
pub use camera::Aim;
use camp::Camp;
pub use event::Event;
pub(super) use event::Happenings;
use experience::Gem;
use glance::Glance;
use hand::Prizes;
use hero::Hero;
pub(super) use lens::Panorama;
use minds::Minds;
use notables::Notables;
use objectives::Objective;
use pickups::Pickup;
use random::Plan;
use reactions::Reaction;
pub use results::{HeroTotals, Verdict};
pub use saved::SavedMatch;
use shots::Shot;
pub use step::Part;
use zones::Zone;

/// A match is one survivor game, from its first step to its verdict.
#[derive(Debug)]
pub struct Match {
    campaign: Arc<Campaign>,
    /// This is an index into the tuning's difficulties.
    difficulty: usize,
    daily_twist: Option<TwistId>,
    road: Option<TwistId>,
    seed: u64,
    /// The campaign's maps have been varied by the seed.
    has_own_ground: bool,
    rng: ChaCha8Rng,
    tick: Tick,
    /// This is an index into the campaign's maps.
    level: usize,
    /// This many steps have passed since the level began.
    level_step: u32,
    /// While the team is in the camp, `level` is the one that it has come through.
    camp: Option<Camp>,
    objective: Option<Objective>,
    herald: Option<Herald>,
    pings: Vec<Ping>,
    /// This is `None` until the match is won or lost.
    verdict: Option<Verdict>,
    /// While this is set, the match is not lost for want of a hero who fights.
    is_defeat_put_off: bool,
    /// The whole team shares its level-ups, chests and relics.
    prizes: Prizes,
    /// The team has this much towards its next level-up, in thousandths of a point.
    experience: u64,
    /// Each seat has one hero.
    heroes: Vec<Hero>,
    horde: Horde,
    minds: Minds,
    shots: Vec<Shot>,
    zones: Vec<Zone>,
    pickups: Vec<Pickup>,
    /// The oldest gem comes first.
    gems: Vec<Gem>,
    /// This much of the next spawn has built up so far.
    spawn_credit: u64,
    last_enemy_id: u32,

    // The rest follows from the above, so a save does not keep it.
    /// Each level has one map.
    grounds: Arc<[Map]>,
    /// These are all the twists that hold in this level.
    twists: Vec<TwistId>,
    speeds: Box<Speeds>,
    notables: Notables,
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
    reactions: Vec<Reaction>,
    /// The enemies with these indices move by their own minds, by so much.
    moves: Vec<(usize, Point)>,
    /// Enemies of these kinds have been called up at these places.
    births: Vec<(u8, Point)>,
    unseen: Vec<Rect>,
    still_unseen: Vec<Rect>,
    glance: Glance,
}

impl Match {
    /// Returns a match at its first step, on the default difficulty, with no heroes yet.
    pub fn new(campaign: Arc<Campaign>, seed: u64) -> Self {
        let has_own_ground = campaign.varies_ground;
        Self::on_ground(campaign, seed, has_own_ground)
    }

    fn on_ground(campaign: Arc<Campaign>, seed: u64, has_own_ground: bool) -> Self {
        let tuning = &campaign.tuning;
        let varied = campaign.maps.iter().enumerate().map(|(level, map)| {
            let patches = &campaign.level(level).patches;
            map.varied(patches, &mut Plan::Ground.generator(seed, level))
        });
        let mut game = Self {
            difficulty: 0,
            daily_twist: None,
            road: None,
            seed,
            has_own_ground,
            rng: ChaCha8Rng::seed_from_u64(seed),
            tick: Tick(0),
            level: 0,
            level_step: 0,
            camp: None,
            objective: None,
            herald: None,
            pings: Vec::new(),
            verdict: None,
            is_defeat_put_off: false,
            prizes: Prizes {
                level_ups: campaign.level(0).head_start.into(),
                chests: 0,
                relics: campaign.level(0).head_start_relics.into(),
            },
            experience: 0,
            heroes: Vec::new(),
            horde: Horde::default(),
            minds: Minds::default(),
            shots: Vec::new(),
            zones: Vec::new(),
            pickups: Vec::new(),
            gems: Vec::new(),
            spawn_credit: 0,
            last_enemy_id: 0,
            grounds: if has_own_ground {
                varied.collect()
            } else {
                Arc::clone(&campaign.maps)
            },
            twists: Vec::new(),
            speeds: Box::new(Speeds::new(&tuning.enemies, &tuning.statuses, 100)),
            notables: Notables::default(),
            events: Vec::new(),
            scratch: Scratch::default(),
            campaign,
        };
        game.apply_twists();
        game
    }

    /// Sets the difficulty. Returns `None` if `id` is not one of [`Campaign::difficulties`].
    pub fn on_difficulty(mut self, id: &str) -> Option<Self> {
        let difficulties = &self.campaign.tuning.difficulties;
        self.difficulty = difficulties
            .iter()
            .position(|difficulty| difficulty.id == id)?;
        self.apply_twists();
        Some(self)
    }

    fn plan(&self, plan: Plan) -> ChaCha8Rng {
        plan.generator(self.seed, self.level)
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
        &self.grounds[self.level]
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }

    pub fn enemy_count(&self) -> usize {
        self.horde.total()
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
