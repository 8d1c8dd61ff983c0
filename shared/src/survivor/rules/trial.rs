//! Matches that are held in a chosen state, for benchmarks. Setting one up is done here; what is
//! timed is the very code that real matches run.

use std::sync::Arc;

use rand::RngExt;

use super::{Event, Match};
use crate::games::Seat;
use crate::survivor::space::{PIXEL, Point, Rect, TILE};
use crate::survivor::{Campaign, Input};

/// The side, in pixels, of the blocks within which a crowd is kept even.
const BLOCK: i32 = 160;
/// The second of the first level at which a trial begins, when all its waves have begun.
const START_SECOND: u32 = 50;

const WEAPON_RANK: u8 = 3;

/// Heroes who cannot fall, each with a weapon and every power-up, in a level that does not end.
pub struct Trial {
    game: Match,
    /// The squares that are kept filled, and their side in blocks.
    fields: Vec<Point>,
    blocks: i32,
    wanted: usize,
}

impl Trial {
    pub fn new(campaign: Arc<Campaign>, heroes: usize) -> Self {
        let mut game = Match::new(campaign, 1);
        for _ in 0..heroes {
            game.add_hero("");
        }
        let tuning = &game.campaign.tuning;
        for (hero, nth) in game.heroes.iter_mut().zip(0..) {
            hero.mercy = u32::MAX;
            hero.attack_cooldown = nth * tuning.area_attack.cooldown.0 / heroes as u32;
            hero.shot_rank = tuning.shot.ranks.len() as u8 - 1;
            hero.attack_targets = tuning.area_attack.max_targets;
            // Between them the heroes have every weapon. They pick no more, so that the load is steady.
            hero.ranks.fill(0);
            hero.ranks[nth as usize % tuning.weapons.len()] = WEAPON_RANK;
            hero.picks = u16::MAX;
        }
        game.level_step = START_SECOND * 60;
        Self {
            game,
            fields: Vec::new(),
            blocks: 0,
            wanted: 0,
        }
    }

    /// Spreads the heroes over a crowd that [`Self::even_out`] then holds at this size and
    /// density. If `apart`, each hero has a share of the crowd to itself, 5,000 tiles from the next.
    pub fn fill(&mut self, enemies: usize, square_pixels_each: usize, apart: bool) {
        let fields = if apart { self.game.heroes.len() } else { 1 };
        self.blocks =
            (((enemies * square_pixels_each / fields).isqrt() as i32 + BLOCK / 2) / BLOCK).max(1);
        let side = self.blocks * BLOCK * PIXEL;
        let corner =
            |nth: i32| Point::new(nth % 4, nth / 4).scaled(i64::from(5000 * TILE + 777 * nth), 1);
        self.fields = (0..fields as i32).map(corner).collect();
        self.wanted = enemies;
        for (hero, nth) in self.game.heroes.iter_mut().zip(0..) {
            let spread = Point::new(nth % 4 * 2 + 1, nth / 4 * 2 + 1).scaled(side.into(), 8);
            let wanted = if apart {
                corner(nth) + Point::new(side / 2, side / 2)
            } else {
                spread
            };
            hero.at = self.game.campaign.maps[0]
                .nearest_ground(wanted.tile(), 64)
                .map_or(wanted, Point::centre_of);
        }
        self.even_out();
    }

    /// Undoes what a step does to the crowd's size and spread. Left alone it would pack round the
    /// heroes, so those in overfull blocks go to the emptiest, as do replacements for the dead.
    pub fn even_out(&mut self) {
        let blocks = self.blocks;
        let block_side = BLOCK * PIXEL;
        let corners = self.fields.iter().flat_map(|&field| {
            (0..blocks * blocks).map(move |nth| {
                field + Point::new(nth % blocks * block_side, nth / blocks * block_side)
            })
        });
        let corners: Vec<Point> = corners.collect();
        let block_of = |at: Point| {
            self.fields.iter().zip(0..).find_map(|(&field, nth)| {
                let column = (at - field).x.div_euclid(block_side);
                let row = (at - field).y.div_euclid(block_side);
                ((0..blocks).contains(&column) && (0..blocks).contains(&row))
                    .then_some(((nth * blocks + row) * blocks + column) as usize)
            })
        };
        let share = self.wanted.div_ceil(corners.len());
        let mut counts = vec![0; corners.len()];
        let mut strays = Vec::new();
        for (index, (at, _)) in self.game.horde.iter().enumerate() {
            match block_of(at).filter(|&block| counts[block] < share + share / 8 + 1) {
                Some(block) => counts[block] += 1,
                None => strays.push(index),
            }
        }
        let mut gaps: Vec<(usize, usize)> = (0..corners.len())
            .flat_map(|block| (counts[block]..share).map(move |count| (count, block)))
            .collect();
        gaps.sort_unstable();

        let settled: usize = counts.iter().sum();
        for (_, block) in gaps.into_iter().take(self.wanted.saturating_sub(settled)) {
            let rng = &mut self.game.rng;
            let at = corners[block]
                + Point::new(
                    rng.random_range(0..block_side),
                    rng.random_range(0..block_side),
                );
            match (strays.pop(), self.game.pick_kind()) {
                (Some(index), _) => self.game.horde.relocate(index, at),
                (None, kind) => self.game.add_enemy(kind.unwrap_or(0), at, Point::ZERO),
            }
        }
        for index in strays {
            self.game.horde.wound(index, u16::MAX);
        }
        self.game.horde.sort();
    }

    /// Has so many more enemies appear, where and how they do in a match.
    pub fn reinforce(&mut self, enemies: usize) {
        self.game.spawn(enemies as u64);
        self.game.horde.sort();
    }

    /// Stages each set piece of the whole campaign whose kind of enemy `is_wanted`.
    pub fn stage_set_pieces(&mut self, is_wanted: impl Fn(&str) -> bool) {
        let campaign = self.game.campaign.clone();
        for piece in campaign
            .tuning
            .levels
            .iter()
            .filter(|level| level.endless.is_none())
            .flat_map(|level| &level.set_pieces)
        {
            if is_wanted(&piece.enemy) {
                self.game.stage(piece);
            }
        }
        self.game.horde.sort();
    }

    /// Puts so many of the first kind on one spot, out of the heroes' sight.
    pub fn pile_up(&mut self, enemies: usize) {
        for _ in 0..enemies {
            self.game
                .add_enemy(0, Point::from_pixels(-3000, 0), Point::ZERO);
        }
        self.game.horde.sort();
    }

    /// A whole step, in which each hero walks its own round and calls a storm when it can.
    pub fn step(&mut self) -> &[Event] {
        const WAYS: [(i8, i8); 8] = [
            (1, 0),
            (1, 1),
            (0, 1),
            (-1, 1),
            (-1, 0),
            (-1, -1),
            (0, -1),
            (1, -1),
        ];
        let tick = self.game.tick.0 as usize;
        let inputs: [Input; crate::survivor::MAX_HEROES] = std::array::from_fn(|seat| {
            let (x, y) = WAYS[(tick / (30 + 2 * seat) + seat) % WAYS.len()];
            Input {
                attack: true,
                ..Input::towards(x, y)
            }
        });
        self.game.level_step = START_SECOND * 60;
        self.game.level_ups = 1;
        self.game.experience = 0;
        self.game.step(&inputs);
        self.game.events()
    }

    /// Only the crowd's part of a step: chase, separation, and the sort that the next one needs.
    pub fn step_crowd(&mut self) {
        self.game.move_horde();
        self.game.horde.sort();
    }

    /// The same with someone else's pushes, by the order of [`Self::enemies`], and with no sort.
    pub fn step_crowd_by(&mut self, pushes: &[[f32; 2]]) {
        let heroes: Vec<Point> = self.game.heroes.iter().map(|hero| hero.at).collect();
        self.game
            .horde
            .advance_by(pushes, &self.game.campaign.tuning.enemies, &heroes);
    }

    /// Of the latest crowd step, by the order that the enemies had before it.
    pub fn pushes(&self) -> impl Iterator<Item = [f32; 2]> {
        self.game.horde.pushes()
    }

    /// Makes this trial's horde and heroes a copy of another's.
    pub fn copy_crowd(&mut self, other: &Self) {
        self.game.horde.clone_from(&other.game.horde);
        self.game.heroes.clone_from(&other.game.heroes);
    }

    /// Each one's id and exact position.
    pub fn enemies(&self) -> impl Iterator<Item = (u32, Point)> {
        self.game.horde.iter().map(|(at, enemy)| (enemy.id, at))
    }

    /// The area of the crowd that is being held.
    pub fn square_pixels(&self) -> f64 {
        self.fields.len() as f64 * f64::from(self.blocks * BLOCK).powi(2)
    }

    pub fn view_of(&self, seat: Seat) -> Rect {
        self.game
            .campaign
            .tuning
            .view_from(self.game.heroes[seat.index()].at)
    }

    pub fn game(&self) -> &Match {
        &self.game
    }
}

impl Match {
    /// A copy in which every hero has this one weapon, at this rank, and picks no more upgrades.
    pub fn with_only_weapon(&self, weapon: usize, rank: u8) -> Option<Self> {
        let mut copy = Self::load(self.campaign.clone(), self.save()).ok()?;
        for (hero, original) in copy.heroes.iter_mut().zip(&self.heroes) {
            hero.ranks[..self.campaign.tuning.weapons.len()].fill(0);
            *hero.ranks.get_mut(weapon)? = rank;
            hero.picks = u16::MAX;
            hero.present = original.present;
            hero.offer.clear();
        }
        copy.zones.retain(|zone| zone.owner.is_none());
        Some(copy)
    }
}
