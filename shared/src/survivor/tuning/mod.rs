//! The numbers of the game, read from the files of `content/`, which explain each of them.

mod enemies;
mod heroes;
mod units;

use serde::Deserialize;

use super::space::{PIXEL, Point, Rect};
pub(crate) use enemies::*;
pub(crate) use heroes::*;
pub(crate) use units::*;

pub(super) const BUILT_IN: &str = concat!(
    include_str!("../../../content/rules.toml"),
    include_str!("../../../content/heroes.toml"),
    include_str!("../../../content/enemies.toml"),
    include_str!("../../../content/levels.toml"),
);

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Tuning {
    pub view: View,
    pub body: Body,
    pub revival: Revival,
    pub experience: Experience,
    pub shot: Shot,
    pub area_attack: AreaAttack,
    pub drops: Drops,
    pub horde: Horde,
    pub elite: Elite,
    #[serde(rename = "difficulty")]
    pub difficulties: Vec<Difficulty>,
    #[serde(rename = "pickup")]
    pub pickups: Vec<PickupKind>,
    #[serde(rename = "hero")]
    pub heroes: Vec<HeroKind>,
    /// An upgrade's number counts through the weapons, and on through the passives.
    #[serde(rename = "weapon")]
    pub weapons: Vec<Weapon>,
    #[serde(rename = "passive")]
    pub passives: Vec<Passive>,
    /// As written, and then each again as an elite.
    #[serde(rename = "enemy")]
    pub enemies: Vec<EnemyKind>,
    #[serde(rename = "level")]
    pub levels: Vec<Level>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct View {
    pub width: Length,
    pub height: Length,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Body {
    pub radius: Length,
    pub mercy: Steps,
    pub arrival_mercy: Steps,
    pub reach: Length,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Revival {
    pub reach: Length,
    pub time: Steps,
    pub health_percent: u8,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Experience {
    pub first: u16,
    pub step: u16,
    pub square: u16,
    pub first_by: Steps,
    pub damage_percent: u8,
    pub weapon_slots: u8,
    pub passive_slots: u8,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Shot {
    pub damage: u16,
    pub radius: Length,
    pub range: Length,
    pub ranks: Vec<ShotRank>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ShotRank {
    pub cooldown: Steps,
    pub speed: Speed,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct AreaAttack {
    pub cooldown: Steps,
    pub damage: u16,
    pub radius: Length,
    pub targets: u8,
    pub max_targets: u8,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Drops {
    pub lifetime: Steps,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Horde {
    pub percent_per_extra_hero: u8,
    pub damage_percent_with_friends: u8,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Elite {
    pub health: u16,
    pub damage: u16,
    pub reward: u32,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Difficulty {
    pub id: String,
    pub name: String,
    pub health: u16,
    pub damage: u16,
    pub spawns: u16,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PickupKind {
    pub id: String,
    pub name: String,
    pub weight: u16,
    pub power: Power,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Power {
    FasterShot,
    MoreTargets,
    Heal(u16),
}

impl Tuning {
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let mut tuning: Self = crate::text::from_toml(&crate::text::decode(text.as_bytes()))?;
        tuning.check()?;
        let elites: Vec<EnemyKind> = tuning
            .enemies
            .iter()
            .map(|kind| tuning.elite.of(kind))
            .collect();
        tuning.enemies.extend(elites);
        Ok(tuning)
    }

    fn check(&self) -> Result<(), String> {
        let attacks = self
            .enemies
            .iter()
            .filter_map(|kind| Some(("attacks of a boss", kind.boss.as_ref()?.attacks.len())));
        let ranks = self
            .weapons
            .iter()
            .map(|weapon| ("ranks of a weapon", weapon.ranks.len()));
        let lists = [
            ("shot ranks", self.shot.ranks.len()),
            ("difficulties", self.difficulties.len()),
            ("heroes", self.heroes.len()),
            ("weapons", self.weapons.len()),
            ("passives", self.passives.len()),
            ("enemies", self.enemies.len()),
            ("levels", self.levels.len()),
        ];
        if let Some((what, _)) = lists
            .into_iter()
            .chain(attacks)
            .chain(ranks)
            .find(|(_, length)| !(1..=120).contains(length))
        {
            return Err(format!("there must be 1 to 120 {what}"));
        }
        let upgrades = self
            .weapons
            .iter()
            .map(|weapon| &weapon.id)
            .chain(self.passives.iter().map(|passive| &passive.id));
        let twice = repeated(self.enemies.iter().map(|enemy| &enemy.id))
            .or_else(|| repeated(self.heroes.iter().map(|hero| &hero.id)))
            .or_else(|| repeated(self.difficulties.iter().map(|difficulty| &difficulty.id)))
            .or_else(|| repeated(upgrades));
        if let Some(id) = twice {
            return Err(format!("two things have the id {id:?}"));
        }
        let radius = self.body.radius.0;
        if radius > 15 * PIXEL
            || self
                .heroes
                .iter()
                .any(|hero| hero.speed.0 >= radius || hero.health == 0)
        {
            return Err(
                "a hero must have health, and a radius over one step's walk and at most 15".into(),
            );
        }

        let levels = self.levels.iter();
        let enemies = levels.flat_map(|level| {
            level
                .waves
                .iter()
                .map(|wave| &wave.enemy)
                .chain(level.set_pieces.iter().map(|piece| &piece.enemy))
        });
        let weapons = self.heroes.iter().map(|hero| {
            (
                &hero.weapon,
                self.weapons.iter().any(|weapon| weapon.id == hero.weapon),
            )
        });
        let partners = self
            .weapons
            .iter()
            .map(|weapon| (&weapon.partner, self.upgrade(&weapon.partner).is_some()));
        match enemies
            .map(|id| (id, self.enemy_kind(id).is_some()))
            .chain(weapons)
            .chain(partners)
            .find(|(_, exists)| !exists)
        {
            Some((id, _)) => Err(format!("{id:?} is named, but there is no such thing")),
            None => Ok(()),
        }
    }

    pub(super) fn enemy_kind(&self, id: &str) -> Option<u8> {
        self.enemies
            .iter()
            .position(|kind| kind.id == id)
            .map(|index| index as u8)
    }

    pub(super) fn elite_of(&self, kind: u8) -> u8 {
        kind + (self.enemies.len() / 2) as u8
    }

    pub(super) fn enemy(&self, kind: u8) -> &EnemyKind {
        &self.enemies[usize::from(kind)]
    }

    pub(super) fn upgrade(&self, id: &str) -> Option<usize> {
        let weapons = self.weapons.iter().map(|weapon| &weapon.id);
        weapons
            .chain(self.passives.iter().map(|passive| &passive.id))
            .position(|each| each == id)
    }

    pub(super) fn upgrades(&self) -> usize {
        self.weapons.len() + self.passives.len()
    }

    pub(super) fn largest_enemy_radius(&self) -> i32 {
        self.enemies
            .iter()
            .map(|kind| kind.radius.0)
            .max()
            .unwrap_or(0)
    }

    /// What a hero who stands at `centre` can see.
    pub(super) fn view_from(&self, centre: Point) -> Rect {
        Rect::around(
            centre,
            Point::new(self.view.width.0 / 2, self.view.height.0 / 2),
        )
    }
}

impl Elite {
    fn of(&self, kind: &EnemyKind) -> EnemyKind {
        EnemyKind {
            name: format!("Elite {}", kind.name.to_lowercase()),
            health: kind.health.saturating_mul(self.health),
            damage: kind.damage.saturating_mul(self.damage),
            score: kind.score.saturating_mul(self.reward),
            experience: kind.experience.saturating_mul(self.reward),
            elite: true,
            ..kind.clone()
        }
    }
}

/// So many percent of a number of points, and no more than fits.
pub(super) fn percent_of(points: u16, percent: u64) -> u16 {
    (u64::from(points).saturating_mul(percent) / 100).min(u16::MAX.into()) as u16
}

fn repeated<'a>(mut ids: impl Iterator<Item = &'a String>) -> Option<&'a String> {
    let mut seen = std::collections::BTreeSet::new();
    ids.find(|&id| !seen.insert(id))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copied_table_must_get_an_id_of_its_own() {
        for (id, taken) in [("bat", "slime"), ("boots", "bomb")] {
            let copied = BUILT_IN.replacen(&format!("id = {id:?}"), &format!("id = {taken:?}"), 1);
            assert_eq!(
                Tuning::parse(&copied).err(),
                Some(format!("two things have the id {taken:?}"))
            );
        }
    }
}
