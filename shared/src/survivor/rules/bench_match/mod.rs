//! This module holds a match in a chosen state, for benchmarks to measure.
//! What is timed is the very code that real matches run.

mod crowd;
mod trials;

use std::array::from_fn;
use std::sync::Arc;

use super::Match;
use super::event::Event;
use super::hand::Prizes;
use super::hero::Hero;
use crate::games::Seat;
use crate::survivor::MAX_HEROES;
use crate::survivor::campaign::Campaign;
use crate::survivor::horde::Chase;
use crate::survivor::movement::Input;
use crate::survivor::space::{PIXEL, Point, Rect};
use crate::survivor::time::STEPS_PER_SECOND;
use crate::survivor::tuning::{LevelUse, UpgradeKind};
use crowd::Crowd;

const SEED: u64 = 1;
/// The match stays at this step of the first level, by which all its waves have begun.
const LEVEL_STEP: u32 = 50 * STEPS_PER_SECOND;
const WEAPON_RANK: u8 = 3;
/// A hero's spot for a crowd moves at most this many tiles to be on ground.
const MAX_TILES_TO_GROUND: u32 = 64;
/// A pile is made here, out of the heroes' sight.
const PILE_POSITION: Point = Point::from_pixels(-3000, 0);
const MAX_STRAYING: i32 = 260 * PIXEL;
const FIRST_ENEMY_KIND: u8 = 0;

/// Each hero walks round an octagon with these sides.
const PATROL: [Input; 8] = [
    Input::towards(1, 0),
    Input::towards(1, 1),
    Input::towards(0, 1),
    Input::towards(-1, 1),
    Input::towards(-1, 0),
    Input::towards(-1, -1),
    Input::towards(0, -1),
    Input::towards(1, -1),
];

/// These heroes cannot fall, and each has a weapon and every power-up. The level does not end.
pub struct BenchMatch {
    game: Match,
    crowd: Crowd,
    dashes: bool,
}

impl BenchMatch {
    pub fn new(campaign: Arc<Campaign>, hero_count: usize) -> Self {
        let mut game = Match::new(campaign, SEED);
        for _ in 0..hero_count {
            game.add_any_hero();
        }

        let tuning = &game.campaign.tuning;
        for (nth, hero) in game.heroes.iter_mut().enumerate() {
            hero.invulnerable_steps = u32::MAX;
            hero.shot_rank = tuning.shot.last_rank();
            hero.storm_targets = tuning.storm.max_targets;
            // The storms are spread evenly over their cooldown.
            hero.storm_cooldown = nth as u32 * tuning.storm.cooldown.0 / hero_count as u32;

            // Between them the heroes have every weapon. They pick no more, so the load is steady.
            hero.ranks.fill(0);
            hero.ranks[nth % tuning.weapons.len()] = WEAPON_RANK;
            hero.update_sheet(tuning);
            hero.stop_offers();
        }
        game.level_step = LEVEL_STEP;

        Self {
            game,
            crowd: Crowd::default(),
            dashes: false,
        }
    }

    /// These heroes dash, and have the builds that the level's head start deals them. Between them
    /// they have every weapon and relic. Enemies come only by [`Self::reinforce`].
    pub fn with_whole_builds(mut campaign: Campaign, hero_count: usize) -> Self {
        for level in &mut campaign.tuning.levels {
            level.spawns_per_minute = [0, 0].into();
        }
        let campaign = Arc::new(campaign);
        let mut dealt = Match::new(Arc::clone(&campaign), SEED);
        for _ in 0..hero_count {
            dealt.add_any_hero();
        }

        let mut bench = Self::new(Arc::clone(&campaign), hero_count);
        bench.dashes = true;
        let heroes = bench.game.heroes.iter_mut().zip(dealt.heroes);
        for (nth, (hero, dealt)) in heroes.enumerate() {
            hero.ranks = dealt.ranks;
            for (id, kind) in campaign.tuning.upgrades() {
                if id.index() % hero_count == nth && !matches!(kind, UpgradeKind::Passive(_)) {
                    hero.ranks[id.index()] = hero.ranks[id.index()].max(1);
                }
            }
            hero.update_sheet(&campaign.tuning);
        }
        bench
    }

    /// Spreads the heroes over a crowd that [`Self::even_out`] then holds at this size and
    /// density. If `apart`, each hero has a share of the crowd to itself, 5,000 tiles from the
    /// next.
    pub fn fill(&mut self, enemies: usize, square_pixels_each: usize, apart: bool) {
        let field_count = if apart { self.game.heroes.len() } else { 1 };
        self.crowd = Crowd::new(enemies, square_pixels_each, field_count);

        let map = &self.game.grounds[0];
        for (nth, hero) in self.game.heroes.iter_mut().enumerate() {
            let spot = if apart {
                self.crowd.centre_of_field(nth)
            } else {
                self.crowd.spot_in_first_field(nth)
            };
            hero.at = match map.nearest_ground(spot.tile(), MAX_TILES_TO_GROUND) {
                Some(tile) => Point::centre_of(tile),
                None => spot,
            };
        }
        self.even_out();
    }

    /// Undoes what a step does to the crowd's size and spread. Left alone it would pack round the
    /// heroes, so those in overfull blocks go to the emptiest, as do replacements for the dead.
    pub fn even_out(&mut self) {
        let game = &mut self.game;
        game.horde.recall();
        let mut imbalance = self.crowd.imbalance(&game.horde);

        for block_corner in imbalance.vacancies {
            let at = crowd::random_point_in_block(block_corner, &mut game.rng);
            // A kind is drawn even if a surplus enemy takes the place.
            let kind = game.choose_enemy_kind().unwrap_or(FIRST_ENEMY_KIND);
            match imbalance.surplus.pop() {
                Some(index) => game.horde.relocate(index, at),
                None => {
                    game.add_enemy(kind, at, Point::ZERO);
                }
            }
        }

        for index in imbalance.surplus {
            game.despawn(index);
        }
        game.horde.sort();
    }

    /// Has so many more enemies appear, where and how they do in a match.
    pub fn reinforce(&mut self, enemies: usize) {
        self.game.spawn_from_waves(enemies as u64);
        self.game.horde.sort();
    }

    /// Spawns each set piece of the whole campaign whose kind of enemy `is_wanted`.
    pub fn stage_set_pieces(&mut self, is_wanted: impl Fn(&str) -> bool) {
        let campaign = Arc::clone(&self.game.campaign);
        let levels = &campaign.tuning.levels;
        for level in levels
            .iter()
            .filter(|level| level.used() == LevelUse::Campaign)
        {
            for piece in &level.set_pieces {
                if is_wanted(&campaign.tuning.enemy(piece.enemy).id) {
                    self.game.spawn_set_piece(piece);
                }
            }
        }
        self.game.horde.sort();
        self.game.update_notables();
    }

    /// Puts so many enemies of the first kind on one spot, out of the heroes' sight.
    pub fn pile_up(&mut self, enemies: usize) {
        for _ in 0..enemies {
            self.game
                .add_enemy(FIRST_ENEMY_KIND, PILE_POSITION, Point::ZERO);
        }
        self.game.horde.sort();
    }

    /// Plays a whole step, in which each hero walks its own round and calls a storm when it can.
    pub fn step(&mut self) -> &[Event] {
        let inputs: [Input; MAX_HEROES] = from_fn(|seat| self.input_of(seat));

        // Neither the level nor the team makes progress, so every step has the same load.
        self.game.level_step = LEVEL_STEP;
        self.game.prizes.level_ups = 1;
        self.game.experience = 0;

        self.game.step(&inputs);
        self.game.events()
    }

    /// Dashes would scatter the team, so a hero who has strayed walks back to the first.
    fn input_of(&self, seat: usize) -> Input {
        let patrol = patrol_input(seat, self.game.tick.0 as usize);
        let Some(hero) = self.game.heroes.get(seat).filter(|_| self.dashes) else {
            return patrol;
        };
        let way_back = self.game.heroes[0].at - hero.at;
        if way_back.is_within(MAX_STRAYING, Point::ZERO) {
            return Input {
                dash: true,
                ..patrol
            };
        }
        Input::towards(way_back.x.signum() as i8, way_back.y.signum() as i8)
    }

    /// Plays only the crowd's part of a step: chase, separation, and the sort that the next needs.
    /// Every enemy is steered, as if all were in view.
    pub fn step_crowd(&mut self) {
        let heroes = self.hero_positions();
        let chase = Chase {
            speeds: &self.game.speeds,
            heroes: &heroes,
        };
        self.game.horde.advance_all(chase);
        self.game.horde.sort();
    }

    /// Moves the crowd with the caller's pushes, in the order of [`Self::enemies`], and does not
    /// sort.
    pub fn step_crowd_by(&mut self, pushes: &[[f32; 2]]) {
        let heroes = self.hero_positions();
        let chase = Chase {
            speeds: &self.game.speeds,
            heroes: &heroes,
        };
        self.game.horde.advance_with_pushes(chase, pushes);
    }

    fn hero_positions(&self) -> Vec<Point> {
        self.game.heroes.iter().map(|hero| hero.at).collect()
    }

    /// Returns the pushes that the next crowd step will give, in the order of [`Self::enemies`].
    pub fn pushes(&mut self) -> Vec<[f32; 2]> {
        self.game.horde.pushes()
    }

    /// Makes this match's horde and heroes a copy of another's.
    pub fn copy_crowd(&mut self, other: &Self) {
        self.game.horde.clone_from(&other.game.horde);
        self.game.heroes.clone_from(&other.game.heroes);
    }

    /// Returns the id and exact position of each enemy that is not in the outskirts.
    pub fn enemies(&self) -> impl Iterator<Item = (u32, Point)> {
        self.game.horde.iter().map(|(at, enemy)| (enemy.id, at))
    }

    /// Returns the area of the crowd that is being held.
    pub fn square_pixels(&self) -> f64 {
        self.crowd.square_pixels()
    }

    pub fn view_of(&self, seat: Seat) -> Rect {
        let hero = &self.game.heroes[seat.index()];
        self.game.campaign.tuning.view_from(hero.at)
    }

    #[cfg(test)]
    pub(in crate::survivor) fn run_on(&mut self, processor: crate::survivor::Processor) {
        self.game.run_on(processor);
    }

    pub fn game(&self) -> &Match {
        &self.game
    }
}

/// Each seat has an octagon of its own size, and begins on another side of it.
fn patrol_input(seat: usize, tick: usize) -> Input {
    let steps_per_side = 30 + 2 * seat;
    let side = (tick / steps_per_side + seat) % PATROL.len();
    Input {
        attack: true,
        ..PATROL[side]
    }
}

impl Hero {
    /// No team can win more prizes than these, so no new offer is ever due.
    fn stop_offers(&mut self) {
        self.hand.offer.clear();
        self.hand.used = Prizes {
            level_ups: u16::MAX,
            chests: u16::MAX,
            relics: u16::MAX,
        };
    }
}
