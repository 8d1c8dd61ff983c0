//! One test for each rule of the game, on the built-in tuning.

mod bosses;
mod combat;
mod enemies;
mod growing;
mod levels;
mod saving;
mod weapons;

use super::*;
use crate::survivor::space::{PIXEL, TILE};
use crate::survivor::{MapSource, Sources};

const ATTACK: Input = Input {
    attack: true,
    ..Input::IDLE
};

fn campaign_on(wrap: &str, grid: &str) -> Campaign {
    let text = format!("wrap={wrap}\nspawn=0,0\n[legend]\n.=grass\n~=water\n[grid]\n{grid}");
    Campaign::new(Sources::one_level(MapSource {
        name: "Test".into(),
        text: text.into(),
    }))
    .unwrap()
}

fn start(campaign: Campaign, heroes: usize) -> Match {
    let mut game = Match::new(Arc::new(campaign), 1);
    for _ in 0..heroes {
        game.add_hero("wizard").unwrap();
    }
    game
}

/// A match in which nothing spawns, with one plain hero at the origin who can be hurt and holds fire.
fn arena_on(mut campaign: Campaign) -> Match {
    for level in &mut campaign.tuning.levels {
        level.waves = Vec::new();
        level.set_pieces = Vec::new();
        level.health_percent = [100; 2];
    }
    campaign.tuning.heroes[0].gifts.clear();
    campaign.tuning.experience.first_by.0 = u32::MAX;
    let mut game = start(campaign, 1);
    game.heroes[0] = Hero {
        at: Point::ZERO,
        mercy: 0,
        shot_cooldown: u32::MAX,
        ..game.heroes[0].clone()
    };
    game.heroes[0].ranks.fill(0);
    game
}

fn arena() -> Match {
    arena_on(campaign_on("yes", "."))
}

fn shot_by(seat: u8, damage: u16) -> Blow {
    Blow {
        by: Seat(seat),
        with: Means::Shot,
        damage,
    }
}

impl Match {
    fn give(&mut self, upgrade: &str, rank: u8) {
        self.heroes[0].ranks[self.campaign.tuning.upgrade(upgrade).unwrap()] = rank;
    }

    /// Puts an enemy at a pixel position, and returns its id.
    fn put(&mut self, kind: &str, x: i32, y: i32) -> u32 {
        self.add_enemy(
            self.campaign.tuning.enemy_kind(kind).unwrap(),
            Point::from_pixels(x, y),
            Point::ZERO,
        );
        self.horde.sort();
        self.next_id
    }

    fn index_of(&self, id: u32) -> Option<usize> {
        self.horde.iter().position(|(_, enemy)| enemy.id == id)
    }

    /// 0 once it is dead.
    fn health_of(&self, id: u32) -> u16 {
        self.index_of(id)
            .map_or(0, |index| self.horde.enemy(index).health)
    }

    fn place_of(&self, id: u32) -> Point {
        self.horde.position(self.index_of(id).unwrap())
    }

    fn wait(&mut self, steps: u32) {
        for _ in 0..steps {
            self.step(&[]);
        }
    }

    /// Makes the heroes immortal and harmless, so that a test can watch the horde in peace.
    fn make_heroes_onlookers(&mut self) {
        for hero in &mut self.heroes {
            hero.mercy = u32::MAX;
            hero.shot_cooldown = u32::MAX;
            hero.ranks.fill(0);
        }
    }
}
