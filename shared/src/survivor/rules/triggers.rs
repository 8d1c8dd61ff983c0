//! This module sets off the heroes' rules, and keeps up the bonuses that those give for a while.

use std::sync::Arc;

use rand::RngExt;

use super::Match;
use super::attack::Target;
use super::hero::Hero;
use super::reactions::Reaction;
use crate::games::Seat;
use crate::survivor::space::Point;
use crate::survivor::time::STEPS_PER_SECOND;
use crate::survivor::tuning::{Condition, Rule, TargetCondition, Trigger};

/// A hero counts as still once it has not moved for this long.
const STEPS_UNTIL_STILL: u32 = STEPS_PER_SECOND / 3;

impl Target {
    pub(super) fn meets(&self, condition: TargetCondition, hero: Point) -> bool {
        match condition {
            TargetCondition::Status(status) => self.statuses.contains(status.index()),
            TargetCondition::Champion => self.is_champion,
            TargetCondition::Beyond(distance) => !self.at.is_within(distance.0, hero),
            TargetCondition::Within(distance) => self.at.is_within(distance.0, hero),
        }
    }
}

impl Match {
    /// Tells a hero's rules that something has happened. Their effects go on the queue.
    pub(super) fn trigger(&mut self, seat: Seat, trigger: Trigger, target: Option<Target>) {
        if !self.heroes[seat.index()].sheet.waits_for(trigger) {
            return;
        }
        let campaign = Arc::clone(&self.campaign);
        for nth in 0..self.heroes[seat.index()].rules.len() {
            let held = &mut self.heroes[seat.index()].rules[nth];
            let rule = held.rule(&campaign.tuning);
            if rule.lost_on == Some(trigger) {
                held.stacks = 0;
            }
            if rule.trigger != Some(trigger) || held.wait > 0 || !self.applies(rule, seat, target) {
                continue;
            }

            let held = &mut self.heroes[seat.index()].rules[nth];
            held.wait = rule.cooldown.0;
            held.stacks = held.stacks.saturating_add(1).min(rule.stacks);
            held.steps_left = rule.lasts.unwrap_or_default().0;
            for &effect in &rule.effects {
                self.queue(Reaction::Effect {
                    seat,
                    effect,
                    target,
                });
            }
        }
    }

    fn applies(&mut self, rule: &Rule, seat: Seat, target: Option<Target>) -> bool {
        let at = self.heroes[seat.index()].at;
        let is_right_target = rule
            .target
            .is_none_or(|wanted| target.is_some_and(|target| target.meets(wanted, at)));
        is_right_target
            && self.holds(rule.condition, seat)
            && (rule.chance_percent >= 100
                || self.rng.random_ratio(rule.chance_percent.into(), 100))
    }

    fn holds(&self, condition: Option<Condition>, seat: Seat) -> bool {
        let Some(condition) = condition else {
            return true;
        };
        let hero = &self.heroes[seat.index()];
        match condition {
            Condition::Still => hero.still_steps >= STEPS_UNTIL_STILL,
            Condition::Moving => hero.still_steps < STEPS_UNTIL_STILL,
            Condition::HealthBelow(percent) => self.health_percent(hero) < percent.into(),
            Condition::HealthAbove(percent) => self.health_percent(hero) > percent.into(),
            Condition::FriendWithin(distance) => self.seats().any(|other| {
                let friend = &self.heroes[other.index()];
                other != seat && friend.is_fighting() && friend.at.is_within(distance.0, hero.at)
            }),
            Condition::Surrounded { by, within } => self.has_enemies_near(by, hero.at, within.0),
            Condition::NoEnemyWithin(distance) => !self.has_enemies_near(1, hero.at, distance.0),
        }
    }

    fn health_percent(&self, hero: &Hero) -> u64 {
        u64::from(hero.health) * 100 / u64::from(hero.max_health(&self.campaign.tuning))
    }

    fn has_enemies_near(&self, at_least: u8, centre: Point, radius: i32) -> bool {
        let near = self.horde.within_circle(centre, radius);
        near.take(at_least.into()).count() == usize::from(at_least)
    }

    /// Lets the rules' timers run, and works out what the rules give until the next step.
    pub(super) fn update_rules(&mut self) {
        let tuning = &self.campaign.tuning;
        for seat in self.seats() {
            for nth in 0..self.heroes[seat.index()].rules.len() {
                let mut held = self.heroes[seat.index()].rules[nth];
                let rule = held.rule(tuning);
                held.wait = held.wait.saturating_sub(1);
                held.steps_left = held.steps_left.saturating_sub(1);
                if rule.trigger.is_none() {
                    held.stacks = self.holds(rule.condition, seat).into();
                } else if rule.lasts.is_some() && held.steps_left == 0 {
                    held.stacks = 0;
                }
                self.heroes[seat.index()].rules[nth] = held;
            }
            let hero = &mut self.heroes[seat.index()];
            hero.sheet.apply_rules(&hero.rules, tuning);
        }
    }
}
