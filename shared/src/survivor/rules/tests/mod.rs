//! Each rule of the game has a test here, on the built-in tuning. This file sets up their matches.

mod bosses;
mod camp;
mod combat;
mod conduct;
mod enemies;
mod heroes;
mod levels;
mod objectives;
mod quests;
mod relics;
mod saving;
mod statuses;
mod team;
mod twists;
mod upgrades;
mod weapons;

use super::attack::{Attacker, DamageSource, Hit};
use super::hero::Harm;
use super::*;
use crate::games::Seat;
use crate::map::MapSource;
use crate::survivor::build::Build;
use crate::survivor::ids::UpgradeId;
use crate::survivor::movement::Input;
use crate::survivor::space::{PIXEL, TILE};
use crate::survivor::stats::Stat;
use crate::survivor::{Answer, Command, Sources};

const STORM: Input = Input {
    attack: true,
    ..Input::IDLE
};
const DASH: Input = Input {
    dash: true,
    ..Input::IDLE
};
const TWO_MINUTES: u32 = 2 * 60 * 60;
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

fn built_in_mode(id: &str) -> Campaign {
    let mut modes = Campaign::built_in_modes().unwrap().into_iter();
    let (_, campaign) = modes.find(|(label, _)| label.id == id).unwrap();
    campaign
}

fn start(campaign: Campaign, heroes: usize) -> Match {
    let mut game = Match::new(Arc::new(campaign), 1);
    for _ in 0..heroes {
        game.add_hero("wizard").unwrap();
    }
    game
}

/// Nothing spawns in this campaign, and every enemy has just the figures of its kind.
fn emptied(mut campaign: Campaign) -> Campaign {
    for level in &mut campaign.tuning.levels {
        level.waves.clear();
        level.set_pieces.clear();
        level.objectives.seconds.clear();
        level.health_percent = [100, 100].into();
        level.team_health_percent = 0;
    }
    campaign.tuning.experience.first_level_up_by.0 = FOREVER;
    campaign
}

/// Returns a match in which nothing spawns, with one plain hero at the origin who can be hurt and
/// holds fire.
fn arena_on(mut campaign: Campaign) -> Match {
    campaign.tuning.heroes[0].bonuses.clear();
    campaign.tuning.heroes[0].rules.clear();
    arena_for("wizard", campaign)
}

fn arena() -> Match {
    arena_on(campaign_on("yes", "."))
}

/// This hero has its own rules, but no weapon.
fn arena_as(kind: &str) -> Match {
    arena_for(kind, campaign_on("yes", "."))
}

fn arena_for(kind: &str, campaign: Campaign) -> Match {
    let mut game = Match::new(Arc::new(emptied(campaign)), 1);
    game.add_unarmed(kind, 0, 0);
    game
}

fn shot_by(seat: u8, damage: u32) -> Hit {
    let attacker = Attacker {
        seat: Seat(seat),
        source: DamageSource::StraightShot,
    };
    Hit { attacker, damage }
}

impl Match {
    /// Adds a hero at a position in pixels, who can be hurt and holds fire.
    fn add_unarmed(&mut self, kind: &str, x: i32, y: i32) {
        let seat = self.add_hero(kind).unwrap();
        let hero = &mut self.heroes[seat.index()];
        hero.at = Point::from_pixels(x, y);
        hero.invulnerable_steps = 0;
        hero.shot_cooldown = FOREVER;
        hero.ranks.fill(0);
        hero.update_sheet(&self.campaign.tuning);
    }

    fn upgrade(&self, id: &str) -> UpgradeId {
        let mut upgrades = self.campaign.tuning.upgrades();
        upgrades.find(|(_, kind)| kind.label().id == id).unwrap().0
    }

    fn enemy_kind(&self, id: &str) -> u8 {
        let mut kinds = self.campaign.tuning.enemies.iter();
        kinds.position(|kind| kind.id == id).unwrap() as u8
    }

    fn give(&mut self, upgrade: &str, rank: u8) {
        self.give_to(0, upgrade, rank);
    }

    fn give_to(&mut self, seat: usize, upgrade: &str, rank: u8) {
        let upgrade = self.upgrade(upgrade);
        self.heroes[seat].ranks[upgrade.index()] = rank;
        self.heroes[seat].update_sheet(&self.campaign.tuning);
    }

    fn build(&self, seat: usize) -> Build {
        self.snapshot(Seat(0), &[]).builds.remove(seat)
    }

    /// Gives an answer to what the hero now has before it, and then any next offer.
    fn say(&mut self, seat: u8, answer: Answer) {
        let after = self.heroes[usize::from(seat)].hand.answers;
        self.command(Seat(seat), Command::Answer { after, answer });
        self.make_offers();
    }

    /// Returns the damage that the first hero has dealt with the source of this name.
    fn dealt_by(&self, name: &str) -> u64 {
        let damage = self.hero_totals().remove(0).damage.into_iter();
        let named = damage.filter(|(source, _)| source.text == name);
        named.map(|(_, dealt)| dealt).sum()
    }

    /// Puts an enemy at a position in pixels, and returns its id.
    fn put(&mut self, kind: &str, x: i32, y: i32) -> u32 {
        self.add_enemy(self.enemy_kind(kind), Point::from_pixels(x, y), Point::ZERO);
        self.horde.sort();
        self.last_enemy_id
    }

    /// Has the first hero's straight shot hit an enemy.
    fn strike(&mut self, id: u32, damage: u32) {
        let from = self.heroes[0].at;
        self.hit_enemy(self.index_of(id).unwrap(), shot_by(0, damage), from);
    }

    /// Has the first hero kill a slime, far from everything, and plays a step.
    fn kill_one(&mut self) {
        let slime = self.put("slime", 900, 900);
        self.strike(slime, 999);
        self.wait(1);
    }

    fn count_of(&self, kind: &str) -> usize {
        let kind = self.enemy_kind(kind);
        let enemies = self.horde.iter();
        enemies.filter(|(_, enemy)| enemy.kind == kind).count()
    }

    fn index_of(&self, id: u32) -> Option<usize> {
        self.horde.iter().position(|(_, enemy)| enemy.id == id)
    }

    /// An enemy that has left the horde counts as having no health.
    fn health_of(&self, id: u32) -> u32 {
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
