//! The tuning holds the game's numbers. It is read from the files of `content/`, which explain each
//! of them.
//!
//! A save keeps the text of its own tuning, so a key is never renamed and a new one needs a
//! default.

mod check;
mod enemies;
mod heroes;
mod levels;
mod rules;
mod units;

use serde::Deserialize;

use super::space::{Point, Rect};
use crate::text;
pub(super) use enemies::{AttackShape, Boss, BossAttack, EnemyKind, GroundAttack, Gun, Movement};
pub(super) use heroes::{Action, HeroKind, Passive, Stat, Weapon, WeaponRank};
pub(super) use levels::{Level, Ramp, SetPiece, SetPieceKind};
pub(super) use rules::{Difficulty, PickupEffect};
use rules::{
    DropTuning, EliteMultipliers, ExperienceTuning, HeroBody, HordeTuning, PickupKind,
    RevivalTuning, ShotTuning, StormTuning, ViewSize,
};
pub(super) use units::{Length, Steps, percent_of};

pub(super) const BUILT_IN: &str = concat!(
    include_str!("../../../content/rules.toml"),
    include_str!("../../../content/heroes.toml"),
    include_str!("../../../content/enemies.toml"),
    include_str!("../../../content/levels.toml"),
);

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Tuning {
    pub view: ViewSize,
    pub body: HeroBody,
    pub revival: RevivalTuning,
    pub experience: ExperienceTuning,
    pub shot: ShotTuning,
    #[serde(rename = "area_attack")]
    pub storm: StormTuning,
    pub drops: DropTuning,
    pub horde: HordeTuning,
    pub elite: EliteMultipliers,
    #[serde(rename = "difficulty")]
    pub difficulties: Vec<Difficulty>,
    #[serde(rename = "pickup")]
    pub pickups: Vec<PickupKind>,
    #[serde(rename = "hero")]
    pub heroes: Vec<HeroKind>,
    #[serde(rename = "weapon")]
    pub weapons: Vec<Weapon>,
    #[serde(rename = "passive")]
    pub passives: Vec<Passive>,
    /// The kinds come first as they are written, and then each again as an elite.
    #[serde(rename = "enemy")]
    pub enemies: Vec<EnemyKind>,
    #[serde(rename = "level")]
    pub levels: Vec<Level>,
}

/// An upgrade's number counts through the weapons, and on through the passives.
#[derive(Clone, Copy)]
pub(super) enum UpgradeKind<'a> {
    Weapon(&'a Weapon),
    Passive(&'a Passive),
}

impl Tuning {
    pub(super) fn parse(source: &str) -> Result<Self, String> {
        let decoded = text::decode(source.as_bytes());
        let mut tuning: Self = text::from_toml(&decoded)?;
        tuning.check()?;
        tuning.add_elites();
        Ok(tuning)
    }

    fn add_elites(&mut self) {
        for ordinary in 0..self.enemies.len() {
            let elite = self.elite.apply_to(&self.enemies[ordinary]);
            self.enemies.push(elite);
        }
    }

    /// Returns the number of the ordinary kind of enemy that has this id.
    pub(super) fn find_enemy(&self, id: &str) -> Option<u8> {
        let index = self.enemies.iter().position(|kind| kind.id == id)?;
        Some(index as u8)
    }

    pub(super) fn elite_of(&self, kind: u8) -> u8 {
        let ordinary_kinds = self.enemies.len() / 2;
        kind + ordinary_kinds as u8
    }

    pub(super) fn enemy(&self, kind: u8) -> &EnemyKind {
        &self.enemies[usize::from(kind)]
    }

    pub(super) fn largest_enemy_radius(&self) -> i32 {
        let radii = self.enemies.iter().map(|kind| kind.radius.0);
        radii.max().unwrap_or(0)
    }

    /// Returns the number of the upgrade that has this id.
    pub(super) fn find_upgrade(&self, id: &str) -> Option<usize> {
        self.upgrade_ids().position(|upgrade| upgrade == id)
    }

    pub(super) fn upgrade(&self, number: usize) -> UpgradeKind<'_> {
        match self.weapons.get(number) {
            Some(weapon) => UpgradeKind::Weapon(weapon),
            None => UpgradeKind::Passive(&self.passives[number - self.weapons.len()]),
        }
    }

    pub(super) fn upgrade_count(&self) -> usize {
        self.weapons.len() + self.passives.len()
    }

    fn upgrade_ids(&self) -> impl Iterator<Item = &String> {
        let weapons = self.weapons.iter().map(|weapon| &weapon.id);
        let passives = self.passives.iter().map(|passive| &passive.id);
        weapons.chain(passives)
    }

    /// Returns what a hero who stands at `centre` can see.
    pub(super) fn view_from(&self, centre: Point) -> Rect {
        let half_size = Point::new(self.view.width.0 / 2, self.view.height.0 / 2);
        Rect::around(centre, half_size)
    }
}
