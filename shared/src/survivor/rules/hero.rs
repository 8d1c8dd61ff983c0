//! This module holds one hero's state, and works out its stats from its kind and its upgrades.

use super::attack::DamageSource;
use crate::survivor::movement::{Input, Walker};
use crate::survivor::space::Point;
use crate::survivor::tuning::{Action, HeroKind, Length, Stat, Tuning, WeaponRank};

/// A bonus makes a length or a speed at most four times as much.
const MAX_BOOST_PERCENT: u16 = 300;
const MAX_STORM_REDUCTION_PERCENT: u16 = 90;

/// This says where a hero's inputs come from.
#[derive(Debug, Default, Clone, Copy)]
pub(super) enum Controller {
    #[default]
    Player,
    /// The autopilot holds this input until its next decision.
    Autopilot { held: Input },
}

/// This says what has hurt a hero.
#[derive(Debug, Clone, Copy)]
pub(super) enum Harm {
    /// An enemy of this kind has touched it.
    Enemy(u8),
    Shot,
    Blast,
}

/// Every cooldown here is the number of steps that are left to wait.
#[derive(Debug, Default, Clone)]
pub(super) struct Hero {
    pub kind: u8,
    pub at: Point,
    pub health: u16,
    /// The room says whether the hero's player is there. A save does not keep this.
    pub present: bool,
    pub controller: Controller,
    pub invulnerable_steps: u32,
    /// While the hero is down, this counts its friends' help in hundredths of a step.
    pub revival_progress: u32,
    pub shot_rank: u8,
    pub shot_cooldown: u32,
    pub storm_targets: u8,
    pub storm_cooldown: u32,
    /// Each upgrade has one entry, which counts how often the hero has taken it.
    pub ranks: Vec<u8>,
    /// Each weapon has one entry.
    pub weapon_cooldowns: Vec<u32>,
    /// The hero may pick one of these upgrades. The list is empty while no pick is due.
    pub offer: Vec<u8>,
    pub picks: u16,
    pub score: u32,
    pub kills: u32,
    pub revives: u32,
    /// The results name this. A save does not keep it.
    pub last_harm: Option<Harm>,
    /// Each [`DamageSource`] has one total, at its index.
    pub damage_dealt: Vec<u64>,
}

/// Returns where the heroes are whom the horde goes after.
pub(super) fn fighting_positions(heroes: &[Hero]) -> impl Iterator<Item = Point> + Clone {
    heroes
        .iter()
        .filter(|hero| hero.is_fighting())
        .map(|hero| hero.at)
}

impl Hero {
    pub(super) fn new(kind: u8, at: Point, tuning: &Tuning) -> Self {
        let weapon_count = tuning.weapons.len();
        let mut hero = Self {
            kind,
            present: true,
            storm_targets: tuning.storm.targets,
            ranks: vec![0; tuning.upgrade_count()],
            weapon_cooldowns: vec![0; weapon_count],
            damage_dealt: vec![0; DamageSource::count(weapon_count)],
            ..Self::default()
        };
        if let Some(first_weapon) = tuning.find_upgrade(&hero.kind(tuning).weapon) {
            hero.ranks[first_weapon] = 1;
        }
        hero.enter_level(at, tuning);
        hero
    }

    pub(super) fn enter_level(&mut self, at: Point, tuning: &Tuning) {
        self.at = at;
        self.health = self.max_health(tuning);
        self.invulnerable_steps = tuning.body.invulnerable_on_arrival.0;
        self.revival_progress = 0;
        self.storm_cooldown = 0;
    }

    pub(super) fn kind<'a>(&self, tuning: &'a Tuning) -> &'a HeroKind {
        &tuning.heroes[usize::from(self.kind)]
    }

    pub(super) fn is_down(&self) -> bool {
        self.health == 0
    }

    pub(super) fn is_fighting(&self) -> bool {
        self.present && !self.is_down()
    }

    pub(super) fn is_invulnerable(&self) -> bool {
        self.invulnerable_steps > 0
    }

    pub(super) fn can_see(&self, point: Point, tuning: &Tuning) -> bool {
        tuning.view_from(self.at).contains(point)
    }

    /// Returns what the hero's kind and its passives add to a stat.
    pub(super) fn bonus(&self, stat: Stat, tuning: &Tuning) -> u16 {
        let mut total = self.kind(tuning).bonuses.get(&stat).copied().unwrap_or(0);
        let passive_ranks = &self.ranks[tuning.weapons.len()..];
        for (passive, &rank) in tuning.passives.iter().zip(passive_ranks) {
            if passive.stat == stat {
                let amount = passive.amount.saturating_mul(rank.into());
                total = total.saturating_add(amount);
            }
        }
        total
    }

    /// Raises a length or a speed by the hero's bonus to a stat.
    pub(super) fn boosted(&self, units: i32, stat: Stat, tuning: &Tuning) -> i32 {
        let bonus = self.bonus(stat, tuning).min(MAX_BOOST_PERCENT);
        units * (100 + i32::from(bonus)) / 100
    }

    /// Shortens a cooldown by the hero's bonus to its rate of fire.
    pub(super) fn cooldown_at_fire_rate(&self, steps: u32, tuning: &Tuning) -> u32 {
        let rate_percent = 100 + u32::from(self.bonus(Stat::FireRate, tuning));
        (steps * 100 / rate_percent).max(1)
    }

    pub(super) fn full_storm_cooldown(&self, tuning: &Tuning) -> u32 {
        let reduction = self
            .bonus(Stat::StormCooldown, tuning)
            .min(MAX_STORM_REDUCTION_PERCENT);
        tuning.storm.cooldown.0 * u32::from(100 - reduction) / 100
    }

    pub(super) fn max_health(&self, tuning: &Tuning) -> u16 {
        let bonus = self.bonus(Stat::Health, tuning);
        self.kind(tuning).health.saturating_add(bonus)
    }

    pub(super) fn pickup_range(&self, tuning: &Tuning) -> i32 {
        self.boosted(tuning.body.pickup_range.0, Stat::PickupRange, tuning)
    }

    pub(super) fn walker(&self, tuning: &Tuning) -> Walker {
        let speed = self.boosted(self.kind(tuning).speed.0, Stat::Speed, tuning);
        Walker {
            speed: speed as u16,
            radius: tuning.body.radius.0 as u16,
        }
    }

    /// Returns a weapon's figures with the hero's bonus to area, or `None` if the hero lacks it.
    pub(super) fn weapon_rank(&self, weapon: usize, tuning: &Tuning) -> Option<WeaponRank> {
        let kind = &tuning.weapons[weapon];
        let rank_index = self.ranks[weapon].checked_sub(1)?;
        let mut rank = *kind.ranks.get(usize::from(rank_index))?;

        rank.size = Length(self.boosted(rank.size.0, Stat::Area, tuning));
        if kind.action == Action::Orbit {
            rank.range = Length(self.boosted(rank.range.0, Stat::Area, tuning));
        }
        Some(rank)
    }

    pub(super) fn count_down_timers(&mut self) {
        self.invulnerable_steps = self.invulnerable_steps.saturating_sub(1);
        self.shot_cooldown = self.shot_cooldown.saturating_sub(1);
        self.storm_cooldown = self.storm_cooldown.saturating_sub(1);
        for cooldown in &mut self.weapon_cooldowns {
            *cooldown = cooldown.saturating_sub(1);
        }
    }

    pub(super) fn heal(&mut self, amount: u16, tuning: &Tuning) {
        let healed = self.health.saturating_add(amount);
        self.health = healed.min(self.max_health(tuning));
    }

    pub(super) fn take_damage(&mut self, damage: u16, harm: Harm, tuning: &Tuning) {
        if !self.is_fighting() || self.is_invulnerable() {
            return;
        }
        // Armour never stops all of a hit.
        let armour = self.bonus(Stat::Armour, tuning);
        let damage = damage.saturating_sub(armour).max(1);
        self.health = self.health.saturating_sub(damage);
        self.last_harm = Some(harm);
        self.invulnerable_steps = tuning.body.invulnerable_after_hit.0;
    }

    pub(super) fn record_damage_dealt(&mut self, source: DamageSource, damage: u16) {
        let total = &mut self.damage_dealt[source.index()];
        *total = total.saturating_add(damage.into());
    }

    pub(super) fn record_kill(&mut self, score: u32) {
        self.kills = self.kills.saturating_add(1);
        self.score = self.score.saturating_add(score);
    }
}
