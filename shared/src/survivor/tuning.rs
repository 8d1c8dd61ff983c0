//! The numbers of the game, read from `content/survivor.toml`, which explains each of them.
//!
//! People write pixels and seconds. These types turn them into world units and steps, once.

use serde::Deserialize;

use super::movement::Gait;
use super::space::{PIXEL, Point, Rect};
use super::time::STEPS_PER_SECOND;

pub(super) const BUILT_IN: &str = include_str!("../../content/survivor.toml");

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Tuning {
    pub view: View,
    pub hero: Hero,
    pub shot: Shot,
    pub area_attack: AreaAttack,
    pub drops: Drops,
    pub horde: Horde,
    #[serde(rename = "pickup")]
    pub pickups: Vec<PickupKind>,
    #[serde(rename = "enemy")]
    pub enemies: Vec<EnemyKind>,
    #[serde(rename = "level")]
    pub levels: Vec<Level>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct View {
    pub width: Length,
    pub height: Length,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Hero {
    pub health: u16,
    pub speed: Speed,
    pub radius: Length,
    pub mercy: Steps,
    pub arrival_mercy: Steps,
    pub reach: Length,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Shot {
    pub damage: u16,
    pub radius: Length,
    pub range: Length,
    pub ranks: Vec<ShotRank>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ShotRank {
    pub cooldown: Steps,
    pub speed: Speed,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct AreaAttack {
    pub cooldown: Steps,
    pub damage: u16,
    pub radius: Length,
    pub targets: u8,
    pub max_targets: u8,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Drops {
    pub one_kill_in: std::num::NonZeroU32,
    pub lifetime: Steps,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Horde {
    pub percent_per_extra_hero: u16,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PickupKind {
    pub id: String,
    pub name: String,
    pub weight: u16,
    pub power: Power,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Power {
    FasterShot,
    MoreTargets,
    Heal(u16),
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct EnemyKind {
    pub id: String,
    pub name: String,
    pub health: u16,
    pub speed: Speed,
    pub radius: Length,
    pub damage: u16,
    pub score: u32,
    pub gun: Option<Gun>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Gun {
    pub cooldown: Steps,
    pub speed: Speed,
    pub radius: Length,
    pub range: Length,
    pub damage: u16,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Level {
    pub map: String,
    pub length: Steps,
    pub first_spawns_per_minute: u32,
    pub last_spawns_per_minute: u32,
    pub waves: Vec<Wave>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Wave {
    pub enemy: String,
    pub weight: u16,
    pub from_second: u16,
}

impl Tuning {
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let tuning: Self = toml::from_str(text).map_err(|error| error.to_string())?;
        tuning.check().map(|()| tuning)
    }

    fn check(&self) -> Result<(), String> {
        let lists = [
            ("shot ranks", self.shot.ranks.len()),
            ("enemies", self.enemies.len()),
            ("levels", self.levels.len()),
        ];
        for (what, length) in lists {
            if !(1..=255).contains(&length) {
                return Err(format!("there must be 1 to 255 {what}"));
            }
        }
        if self.hero.speed.0 >= self.hero.radius.0 || self.hero.radius.0 > 15 * PIXEL {
            return Err("a hero's radius must be over one step's walk, and at most 15".into());
        }
        let mut waves = self.levels.iter().flat_map(|level| &level.waves);
        match waves.find(|wave| self.enemy_kind(&wave.enemy).is_none()) {
            Some(wave) => Err(format!("a wave names {:?}, which is no enemy", wave.enemy)),
            None => Ok(()),
        }
    }

    pub(super) fn enemy_kind(&self, id: &str) -> Option<u8> {
        self.enemies.iter().position(|kind| kind.id == id).map(|index| index as u8)
    }

    pub(super) fn enemy(&self, kind: u8) -> &EnemyKind {
        &self.enemies[usize::from(kind)]
    }

    pub(super) fn largest_enemy_radius(&self) -> i32 {
        self.enemies.iter().map(|kind| kind.radius.0).max().unwrap_or(0)
    }

    pub(super) fn gait(&self) -> Gait {
        Gait { speed: self.hero.speed.0 as u16, radius: self.hero.radius.0 as u16 }
    }

    /// What a hero who stands at `centre` can see.
    pub(super) fn view_from(&self, centre: Point) -> Rect {
        Rect::around(centre, Point::new(self.view.width.0 / 2, self.view.height.0 / 2))
    }
}

/// World units, written as pixels.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
pub(super) struct Length(pub i32);

/// World units a step, written as pixels a second.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
pub(super) struct Speed(pub i32);

/// One or more steps, written as seconds.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
pub(super) struct Steps(pub u32);

impl TryFrom<f64> for Length {
    type Error = String;

    fn try_from(pixels: f64) -> Result<Self, String> {
        convert(pixels, 1.0..=4096.0, f64::from(PIXEL)).map(Self)
    }
}

impl TryFrom<f64> for Speed {
    type Error = String;

    fn try_from(pixels_a_second: f64) -> Result<Self, String> {
        convert(pixels_a_second, 0.0..=60_000.0, f64::from(PIXEL) / f64::from(STEPS_PER_SECOND)).map(Self)
    }
}

impl TryFrom<f64> for Steps {
    type Error = String;

    fn try_from(seconds: f64) -> Result<Self, String> {
        convert(seconds, 0.01..=86_400.0, f64::from(STEPS_PER_SECOND)).map(|steps| Self(steps as u32))
    }
}

fn convert(written: f64, allowed: std::ops::RangeInclusive<f64>, factor: f64) -> Result<i32, String> {
    if allowed.contains(&written) {
        Ok((written * factor).round() as i32)
    } else {
        Err(format!("{written} is not between {} and {}", allowed.start(), allowed.end()))
    }
}
