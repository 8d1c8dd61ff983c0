//! Each rule of the game has a test here, on the built-in tuning. This file sets up their matches.

mod bosses;
mod combat;
mod enemies;
mod levels;
mod saving;
mod upgrades;
mod weapons;

use super::attack::{Attacker, DamageSource, Hit};
use super::*;
use crate::games::Seat;
use crate::map::MapSource;
use crate::survivor::Sources;
use crate::survivor::space::{PIXEL, TILE};

const STORM: Input = Input {
    attack: true,
    ..Input::IDLE
};
/// No test lasts as long as a timer with this many steps.
const FOREVER: u32 = u32::MAX;

fn campaign_on(wrap: &str, grid: &str) -> Campaign {
    let text = format!("wrap={wrap}\nspawn=0,0\n[legend]\n.=grass\n~=water\n[grid]\n{grid}");
    let map = MapSource {
        name: "Test".into(),
        text: text.into(),
    };
    Campaign::new(Sources::one_level(map)).unwrap()
}

fn start(campaign: Campaign, heroes: usize) -> Match {
    let mut game = Match::new(Arc::new(campaign), 1);
    for _ in 0..heroes {
        game.add_hero("wizard").unwrap();
    }
    game
}

/// Returns a match in which nothing spawns, with one plain hero at the origin who can be hurt and
/// holds fire.
fn arena_on(mut campaign: Campaign) -> Match {
    for level in &mut campaign.tuning.levels {
        level.waves.clear();
        level.set_pieces.clear();
        level.health_percent = [100, 100].into();
    }
    campaign.tuning.heroes[0].bonuses.clear();
    campaign.tuning.experience.first_level_up_by.0 = FOREVER;

    let mut game = start(campaign, 1);
    let hero = &mut game.heroes[0];
    hero.at = Point::ZERO;
    hero.invulnerable_steps = 0;
    hero.shot_cooldown = FOREVER;
    hero.ranks.fill(0);
    game
}

fn arena() -> Match {
    arena_on(campaign_on("yes", "."))
}

fn shot_by(seat: u8, damage: u16) -> Hit {
    let attacker = Attacker {
        seat: Seat(seat),
        source: DamageSource::StraightShot,
    };
    Hit { attacker, damage }
}

impl Match {
    fn give(&mut self, upgrade: &str, rank: u8) {
        let upgrade = self.campaign.tuning.find_upgrade(upgrade).unwrap();
        self.heroes[0].ranks[upgrade] = rank;
    }

    /// Puts an enemy at a position in pixels, and returns its id.
    fn put(&mut self, kind: &str, x: i32, y: i32) -> u32 {
        let kind = self.campaign.tuning.find_enemy(kind).unwrap();
        self.add_enemy(kind, Point::from_pixels(x, y), Point::ZERO);
        self.horde.sort();
        self.last_enemy_id
    }

    fn index_of(&self, id: u32) -> Option<usize> {
        self.horde.iter().position(|(_, enemy)| enemy.id == id)
    }

    /// An enemy that has left the horde counts as having no health.
    fn health_of(&self, id: u32) -> u16 {
        match self.index_of(id) {
            Some(index) => self.horde.enemy(index).health,
            None => 0,
        }
    }

    fn position_of(&self, id: u32) -> Point {
        self.horde.position(self.index_of(id).unwrap())
    }

    fn wait(&mut self, steps: u32) {
        for _ in 0..steps {
            self.step(&[]);
        }
    }

    /// Has the first hero hold one input for so many steps.
    fn hold(&mut self, input: Input, steps: u32) {
        for _ in 0..steps {
            self.step(&[input]);
        }
    }

    /// Makes the heroes immortal and harmless, so that a test can watch the horde in peace.
    fn make_heroes_onlookers(&mut self) {
        for hero in &mut self.heroes {
            hero.invulnerable_steps = FOREVER;
            hero.shot_cooldown = FOREVER;
            hero.ranks.fill(0);
        }
    }
}
