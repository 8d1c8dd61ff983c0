//! This module judges cards for a bot, and for a player who leaves the picks to the game.
//!
//! It estimates how much damage a build deals to a crowd and how much it can take, and prefers the
//! card that raises that most. Only operations whose results IEEE 754 fixes are used.

use super::hero::Hero;
use crate::survivor::action::Action;
use crate::survivor::build::Deal;
use crate::survivor::ids::{IdSet, UpgradeId};
use crate::survivor::space::PIXEL;
use crate::survivor::stats::Stat;
use crate::survivor::time::STEPS_PER_SECOND;
use crate::survivor::tuning::{Figures, TargetCondition, Tuning, UpgradeKind, Weapon};

/// A circle in the crowd hits one enemy for this much of its radius squared, in pixels.
const SQUARE_PIXELS_PER_HIT: f64 = 260.0;
/// The straight shot and the storm count for this much damage a second.
const INNATE_FIREPOWER: f64 = 250.0;
/// A weapon is judged by its present rank, and for this share by the best that it can reach.
const SHARE_OF_OUTLOOK: f64 = 0.12;
const WORTH_OF_COMBO: f64 = 0.12;
/// A rule that does something counts for this share of a build.
const WORTH_OF_EFFECT: f64 = 0.12;
/// A rule's conditions are taken to hold for this share of the time.
const SHARE_OF_TIME: f64 = 0.4;
/// A usual hit does this much damage, before armour.
const USUAL_HIT: f64 = 16.0;

/// Each percent or point of these stats makes a build better by this share.
const COMFORTS: [(Stat, f64); 7] = [
    (Stat::Speed, 0.006),
    (Stat::DashCooldown, 0.002),
    (Stat::PickupRange, 0.001),
    (Stat::Luck, 0.001),
    (Stat::Gold, 0.001),
    (Stat::StormCooldown, 0.001),
    (Stat::ShotDamage, 0.0008),
];

impl Hero {
    /// Returns the place of the card that is best for this hero and its build.
    pub(super) fn best_of(&self, deals: &[Deal], tuning: &Tuning) -> Option<usize> {
        let worths = deals.iter().map(|&deal| self.gain_from(deal, tuning));
        let (place, _) = worths.enumerate().max_by(|a, b| a.1.total_cmp(&b.1))?;
        Some(place)
    }

    /// Returns by what share a card would make the build better.
    pub(super) fn gain_from(&self, deal: Deal, tuning: &Tuning) -> f64 {
        let mut before = self.clone();
        let mut after = self.clone();
        after.gain(deal, tuning);
        after.appraise(tuning) / before.appraise(tuning) - 1.0
    }

    /// Returns what the build is worth. It spoils the sheet, so it is for a copy of the hero.
    fn appraise(&mut self, tuning: &Tuning) -> f64 {
        let by_rules = self.assume_rules(tuning);
        let mut comfort = 1.0;
        for (stat, worth) in COMFORTS {
            comfort += worth * f64::from(self.stat(stat));
        }
        self.firepower(tuning) * self.toughness(tuning).sqrt() * comfort.max(0.1) * by_rules
    }

    /// Adds what the rules usually give to the sheet, and returns a factor for all else they do.
    fn assume_rules(&mut self, tuning: &Tuning) -> f64 {
        let statuses = self.statuses_given(tuning);
        let mut stats = self.sheet.lasting;
        let mut factor = 1.0;
        for held in &self.rules {
            let rule = held.rule(tuning);
            if let Some(TargetCondition::Status(status)) = rule.target
                && !statuses.contains(status.index())
            {
                continue;
            }
            for (&stat, &amount) in &rule.bonuses {
                let usual = f64::from(amount) * f64::from(rule.stacks) * SHARE_OF_TIME;
                stats.add(stat, usual as i32);
            }
            if !rule.effects.is_empty() {
                factor += WORTH_OF_EFFECT;
            }
        }
        self.sheet.now = stats;
        factor
    }

    fn statuses_given(&self, tuning: &Tuning) -> IdSet {
        let mut statuses = IdSet::default();
        for (_, kind) in self.held(tuning) {
            if let UpgradeKind::Weapon(weapon) = kind
                && let Some(status) = weapon.status
            {
                statuses.insert(status.index());
            }
        }
        statuses
    }

    fn firepower(&self, tuning: &Tuning) -> f64 {
        let mut total = INNATE_FIREPOWER;
        for (id, kind) in self.held(tuning) {
            if let UpgradeKind::Weapon(weapon) = kind {
                total += self.weapon_firepower(id, weapon);
            }
        }

        let statuses = self.statuses_given(tuning);
        let combos = tuning.combos.iter().filter(|combo| {
            let mut needed = combo.statuses.iter();
            needed.all(|status| statuses.contains(status.index()))
        });
        let share = |stat| self.percent(stat) as f64 / 100.0;
        let by_statuses = f64::from(statuses.0.count_ones()) / 3.0 + combos.count() as f64;
        let by_statuses = 1.0 + WORTH_OF_COMBO * by_statuses * share(Stat::Potency);
        total * by_statuses * share(Stat::Damage) * share(Stat::FireRate) * share(Stat::Critical)
    }

    fn weapon_firepower(&self, id: UpgradeId, weapon: &Weapon) -> f64 {
        let at_rank = |rank: usize| {
            let figures = weapon.ranks[rank.clamp(1, weapon.ranks.len()) - 1];
            damage_per_second(weapon.action, self.with_bonuses(figures, weapon.action))
        };
        let best_rank = weapon.ranks.len() - usize::from(!self.holds(weapon.partner));
        let now = at_rank(self.ranks[id.index()].into());
        let blend = now + (at_rank(best_rank) - now) * SHARE_OF_OUTLOOK;
        blend * (1.0 + f64::from(self.extras[id.index()]) / 100.0)
    }

    fn toughness(&self, tuning: &Tuning) -> f64 {
        let share = |stat| self.percent(stat) as f64 / 100.0;
        // This is what the hero regenerates in a minute.
        let mended = 12.0 * f64::from(self.stat(Stat::Regeneration)) * share(Stat::Healing);
        let hit = USUAL_HIT * share(Stat::DamageTaken) - f64::from(self.stat(Stat::Armour));
        (f64::from(self.max_health(tuning)) + mended) / hit.max(1.0)
    }
}

fn damage_per_second(action: Action, figures: Figures) -> f64 {
    let seconds = |steps: u32| f64::from(steps.max(1)) / f64::from(STEPS_PER_SECOND);
    let size = f64::from(figures.size.0 / PIXEL);
    let in_circle = size * size / SQUARE_PIXELS_PER_HIT;
    let lasts = seconds(figures.duration.0);
    let hits = f64::from(figures.hits);

    let hits_each = match action {
        Action::Pierce | Action::Chain | Action::Bounce | Action::Return => hits,
        Action::Beam => size * f64::from(figures.range.0 / PIXEL) / SQUARE_PIXELS_PER_HIT / 1.5,
        Action::Orbit => in_circle + 0.5,
        // The crowd is thin near a hero who fights it.
        Action::Aura | Action::Burst => in_circle / 2.0,
        Action::Sweep => in_circle / 4.0,
        Action::Lob | Action::Mine => in_circle,
        Action::Trail | Action::Pool => in_circle * lasts,
        Action::Turret => hits * lasts * 3.0,
    };
    let count = f64::from(figures.count.max(1));
    f64::from(figures.damage) * hits_each * count / seconds(figures.cooldown.0)
}
