//! The tuning holds the game's content. It is read from the files of `content/`, which explain each
//! key.
//!
//! A save keeps the text of its own tuning, so a key is never renamed, and a new one needs a
//! default under which an older tuning plays as it did.

mod attacks;
mod check;
mod enemies;
mod heroes;
mod levels;
mod links;
mod objectives;
mod quests;
mod rules;
mod statuses;
mod triggers;
mod twists;
mod units;
mod upgrades;

use serde::Deserialize;
use sha2::{Digest, Sha256};

use super::ids::{AttackId, TwistId, UpgradeId};
use super::space::{Point, Rect};
use crate::protocol::Label;
use crate::text;
pub(super) use attacks::{Aim, Attack, Figures, Style, Weapon};
pub(super) use enemies::{
    Ability, AttackShape, BossAttack, Deed, EnemyKind, GroundAttack, Gun, Movement, Phase, Trait,
    Volley,
};
pub(super) use heroes::HeroKind;
pub(super) use levels::{Level, LevelUse, Ramp, SetPiece, SetPieceKind};
pub(super) use objectives::{Goal, ObjectiveKind};
pub(super) use quests::Quest;
pub(super) use rules::PickupEffect;
use rules::{
    DropTuning, EliteTuning, ExperienceTuning, HeroBody, HordeTuning, PickupKind, RevivalTuning,
    ShotTuning, StormTuning, ViewSize,
};
pub(super) use statuses::Status;
use statuses::{Combo, ComboTuning};
pub(super) use triggers::{Condition, Effect, Rule, TargetCondition, Trigger};
use twists::DailyTuning;
pub(super) use twists::{CampTuning, Difficulty, Twist};
pub(super) use units::{Length, Percent, Steps, percent_of};
use upgrades::CardTuning;
pub(super) use upgrades::{Passive, Rarity, Relic};

pub(super) const BUILT_IN: &str = concat!(
    include_str!("../../../content/rules.toml"),
    include_str!("../../../content/heroes.toml"),
    include_str!("../../../content/weapons.toml"),
    include_str!("../../../content/passives.toml"),
    include_str!("../../../content/relics.toml"),
    include_str!("../../../content/statuses.toml"),
    include_str!("../../../content/enemies.toml"),
    include_str!("../../../content/bosses.toml"),
    include_str!("../../../content/objectives.toml"),
    include_str!("../../../content/levels.toml"),
    include_str!("../../../content/twists.toml"),
    include_str!("../../../content/quests.toml"),
);

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Tuning {
    pub view: ViewSize,
    pub body: HeroBody,
    pub revival: RevivalTuning,
    pub experience: ExperienceTuning,
    #[serde(default)]
    pub cards: CardTuning,
    pub shot: ShotTuning,
    #[serde(rename = "area_attack")]
    pub storm: StormTuning,
    pub drops: DropTuning,
    pub horde: HordeTuning,
    pub elite: EliteTuning,
    #[serde(default)]
    pub combining: ComboTuning,
    pub camp: Option<CampTuning>,
    #[serde(default)]
    pub daily: DailyTuning,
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
    #[serde(default, rename = "relic")]
    pub relics: Vec<Relic>,
    #[serde(default, rename = "rarity")]
    pub rarities: Vec<Rarity>,
    #[serde(default, rename = "attack")]
    pub attacks: Vec<Attack>,
    #[serde(default, rename = "status")]
    pub statuses: Vec<Status>,
    #[serde(default, rename = "combo")]
    pub combos: Vec<Combo>,
    /// The kinds come first as they are written, and then each again as an elite.
    #[serde(rename = "enemy")]
    pub enemies: Vec<EnemyKind>,
    #[serde(default, rename = "trait")]
    pub traits: Vec<Trait>,
    #[serde(default, rename = "objective")]
    pub objectives: Vec<ObjectiveKind>,
    #[serde(rename = "level")]
    pub levels: Vec<Level>,
    #[serde(default, rename = "twist")]
    pub twists: Vec<Twist>,
    #[serde(default, rename = "quest")]
    pub quests: Vec<Quest>,

    // The rest is worked out from the above.
    /// This says for each kind of enemy whether it may do more than to walk.
    #[serde(skip)]
    pub acting_kinds: Vec<bool>,
    #[serde(skip)]
    pub largest_enemy_radius: i32,
    /// This changes with any figure, but not with a comment or with how the text is laid out.
    #[serde(skip)]
    pub digest: [u8; 32],
}

#[derive(Clone, Copy)]
pub(super) enum UpgradeKind<'a> {
    Weapon(&'a Weapon),
    Passive(&'a Passive),
    Relic(&'a Relic),
}

impl UpgradeKind<'_> {
    /// Returns what a card of this rarity adds to a weapon's damage, or to a passive's stat.
    pub(super) fn extra_at(self, rarity: &Rarity) -> u32 {
        match self {
            Self::Weapon(_) => rarity.weapon_percent.into(),
            Self::Passive(passive) => {
                percent_of(passive.amount.into(), rarity.passive_percent.into())
            }
            Self::Relic(_) => 0,
        }
    }

    pub(super) fn is_for_camp(self) -> bool {
        match self {
            Self::Weapon(_) => false,
            Self::Passive(passive) => passive.for_camp,
            Self::Relic(relic) => relic.for_camp,
        }
    }

    pub(super) fn label(self) -> Label {
        match self {
            Self::Weapon(weapon) => Label::new(&weapon.id, &weapon.name),
            Self::Passive(passive) => Label::new(&passive.id, &passive.name),
            Self::Relic(relic) => Label::new(&relic.id, &relic.name),
        }
    }
}

impl Tuning {
    pub(super) fn parse(source: &str) -> Result<Self, String> {
        let decoded = text::decode(source.as_bytes());
        let mut table: toml::Table = text::from_toml(&decoded)?;
        check::check_ids_are_unique(&table)?;
        let digest = Sha256::digest(table.to_string()).into();
        links::resolve(&mut table)?;

        let on_one_line = |error: toml::de::Error| error.to_string().trim().replace('\n', " ");
        let mut tuning: Self = table.try_into().map_err(on_one_line)?;
        tuning.check()?;
        tuning.digest = digest;
        tuning.add_elites();
        Ok(tuning)
    }

    fn add_elites(&mut self) {
        for ordinary in 0..self.enemies.len() {
            let elite = self.elite.apply_to(&self.enemies[ordinary]);
            self.enemies.push(elite);
        }
        self.acting_kinds = self.enemies.iter().map(EnemyKind::acts).collect();
        let radii = self.enemies.iter().map(|kind| kind.radius.0);
        self.largest_enemy_radius = radii.max().unwrap_or(0);
    }

    pub(super) fn ordinary_enemies(&self) -> &[EnemyKind] {
        &self.enemies[..self.enemies.len() / 2]
    }

    pub(super) fn elite_of(&self, kind: u8) -> u8 {
        kind + self.ordinary_enemies().len() as u8
    }

    pub(super) fn enemy(&self, kind: u8) -> &EnemyKind {
        &self.enemies[usize::from(kind)]
    }

    pub(super) fn twist(&self, twist: TwistId) -> &Twist {
        &self.twists[twist.index()]
    }

    pub(super) fn upgrade(&self, upgrade: UpgradeId) -> UpgradeKind<'_> {
        let Some(after_weapons) = upgrade.index().checked_sub(self.weapons.len()) else {
            return UpgradeKind::Weapon(&self.weapons[upgrade.index()]);
        };
        match after_weapons.checked_sub(self.passives.len()) {
            None => UpgradeKind::Passive(&self.passives[after_weapons]),
            Some(after_passives) => UpgradeKind::Relic(&self.relics[after_passives]),
        }
    }

    pub(super) fn upgrade_count(&self) -> usize {
        self.weapons.len() + self.passives.len() + self.relics.len()
    }

    pub(super) fn upgrades(&self) -> impl Iterator<Item = (UpgradeId, UpgradeKind<'_>)> + Clone {
        let ids = UpgradeId::all().take(self.upgrade_count());
        ids.map(|id| (id, self.upgrade(id)))
    }

    pub(super) fn attack_count(&self) -> usize {
        self.weapons.len() + self.attacks.len()
    }

    /// Returns `None` for an attack that is a weapon.
    pub(super) fn attack(&self, attack: AttackId) -> Option<&Attack> {
        let after_weapons = attack.index().checked_sub(self.weapons.len())?;
        Some(&self.attacks[after_weapons])
    }

    pub(super) fn style(&self, attack: AttackId) -> Style {
        match self.attack(attack) {
            Some(attack) => attack.style(),
            None => self.weapons[attack.index()].style(),
        }
    }

    /// Returns an attack's name, under the id of its icon.
    pub(super) fn attack_label(&self, attack: AttackId) -> Label {
        match self.attack(attack) {
            Some(attack) => Label::new(attack.icon.as_ref().unwrap_or(&attack.id), &attack.name),
            None => self.upgrade(UpgradeId(attack.0)).label(),
        }
    }

    /// Returns what a hero who stands at `centre` can see.
    pub(super) fn view_from(&self, centre: Point) -> Rect {
        let half_size = Point::new(self.view.width.0 / 2, self.view.height.0 / 2);
        Rect::around(centre, half_size)
    }
}
