//! A hero's sheet is what its kind, upgrades, twists and rules add up to. It is worked out when one
//! of those changes, and not for each hit.

use serde::{Deserialize, Serialize};

use crate::survivor::ids::{TwistId, UpgradeId};
use crate::survivor::stats::{Stat, Stats};
use crate::survivor::tuning::{Rule, TargetCondition, Trigger, Tuning, UpgradeKind};

#[derive(Debug, Default, Clone)]
pub(super) struct Sheet {
    /// These leave out what rules give for a while.
    pub lasting: Stats,
    pub now: Stats,
    /// Each of these adds so many percent to the damage against some enemies.
    pub edges: Vec<(TargetCondition, i32)>,
    /// Each trigger that some rule waits for has a bit here, so that the others cost nothing.
    triggers: u32,
}

/// Saves hold this as it is, so its variants keep their names.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum RuleOwner {
    Hero(u8),
    Upgrade(UpgradeId),
    Twist(TwistId),
}

/// This is one rule that holds for a hero. Saves hold it as it is, so its fields keep their names.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct HeldRule {
    pub owner: RuleOwner,
    pub nth: u8,
    /// The rule cannot be triggered for this many steps.
    pub wait: u32,
    pub stacks: u8,
    /// The stacks go after this many steps, if the rule says how long they last.
    pub steps_left: u32,
}

impl RuleOwner {
    pub(super) fn rules(self, tuning: &Tuning) -> &[Rule] {
        match self {
            Self::Hero(kind) => &tuning.heroes[usize::from(kind)].rules,
            Self::Twist(twist) => &tuning.twist(twist).rules,
            Self::Upgrade(upgrade) => match tuning.upgrade(upgrade) {
                UpgradeKind::Relic(relic) => &relic.rules,
                UpgradeKind::Weapon(_) | UpgradeKind::Passive(_) => &[],
            },
        }
    }
}

impl HeldRule {
    /// Returns the rules of these owners. Those that are among `old` keep their state.
    pub(super) fn of(owners: &[RuleOwner], old: &[Self], tuning: &Tuning) -> Vec<Self> {
        let mut rules = Vec::new();
        for &owner in owners {
            for nth in 0..owner.rules(tuning).len() as u8 {
                let kept = old.iter().find(|old| old.owner == owner && old.nth == nth);
                rules.push(kept.copied().unwrap_or(Self {
                    owner,
                    nth,
                    wait: 0,
                    stacks: 0,
                    steps_left: 0,
                }));
            }
        }
        rules
    }

    pub(super) fn rule<'a>(&self, tuning: &'a Tuning) -> &'a Rule {
        &self.owner.rules(tuning)[usize::from(self.nth)]
    }
}

impl Sheet {
    pub(super) fn waits_for(&self, trigger: Trigger) -> bool {
        self.triggers >> trigger as u32 & 1 == 1
    }

    /// Works out all but the lasting stats.
    pub(super) fn apply_rules(&mut self, rules: &[HeldRule], tuning: &Tuning) {
        self.now = self.lasting;
        self.edges.clear();
        self.triggers = 0;
        for held in rules {
            let rule = held.rule(tuning);
            for trigger in [rule.trigger, rule.lost_on].into_iter().flatten() {
                self.triggers |= 1 << trigger as u32;
            }

            if rule.trigger.is_none()
                && let Some(target) = rule.target
            {
                let damage = rule.bonuses.get(&Stat::Damage).copied().unwrap_or(0);
                let percent = i32::from(damage) * i32::from(held.stacks);
                self.edges.push((target, percent));
            } else if held.stacks > 0 {
                self.now.add_all(&rule.bonuses, held.stacks);
            }
        }
    }
}
