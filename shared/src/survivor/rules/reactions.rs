//! A hit may set off more hits, and a death may call up more enemies. Such reactions wait on a
//! queue, as whatever caused them is still walking its own list of enemies.

use std::sync::Arc;

use super::Match;
use super::attack::Target;
use super::event::Event;
use crate::games::Seat;
use crate::survivor::ids::AttackId;
use crate::survivor::snapshot::Cause;
use crate::survivor::space::Point;
use crate::survivor::tuning::{Deed, Effect};

/// A step has no more reactions than this, however they feed on each other.
const MAX_REACTIONS_PER_STEP: usize = 512;

#[derive(Debug, Clone, Copy)]
pub(super) enum Reaction {
    /// One of a hero's rules has been triggered.
    Effect {
        seat: Seat,
        effect: Effect,
        target: Option<Target>,
    },
    Combo {
        seat: Seat,
        attack: AttackId,
        at: Point,
        percent: u64,
    },
    /// An enemy has died, and does this where it stood.
    LastDeed { deed: Deed, at: Point },
}

impl Match {
    pub(super) fn queue(&mut self, reaction: Reaction) {
        if self.scratch.reactions.len() < MAX_REACTIONS_PER_STEP {
            self.scratch.reactions.push(reaction);
        }
    }

    pub(super) fn react(&mut self) {
        let mut next = 0;
        while let Some(&reaction) = self.scratch.reactions.get(next) {
            next += 1;
            match reaction {
                Reaction::Effect {
                    seat,
                    effect,
                    target,
                } => self.apply_effect(seat, effect, target),
                Reaction::Combo {
                    seat,
                    attack,
                    at,
                    percent,
                } => {
                    self.fire(seat, attack, at, percent);
                }
                Reaction::LastDeed { deed, at } => self.do_deed(deed, at, None),
            }
        }
        self.scratch.reactions.clear();
    }

    fn apply_effect(&mut self, seat: Seat, effect: Effect, target: Option<Target>) {
        let campaign = Arc::clone(&self.campaign);
        let tuning = &campaign.tuning;
        let hero = &mut self.heroes[seat.index()];
        let at = hero.at;
        match effect {
            Effect::Attack(attack) => {
                self.fire(seat, attack, target.map_or(at, |target| target.at), 100);
            }
            Effect::Status(status) => {
                if let Some(target) = target {
                    self.afflict(target.index, status, seat);
                }
            }
            Effect::Heal(amount) => hero.heal(amount.into(), tuning),
            Effect::HealFriends { amount, within } => {
                for friend in &mut self.heroes {
                    if friend.present && friend.at.is_within(within.0, at) {
                        friend.heal(amount.into(), tuning);
                    }
                }
            }
            Effect::Bleed(amount) => {
                let least = hero.health.min(1);
                hero.health = hero.health.saturating_sub(amount.into()).max(least);
            }
            Effect::Safe(steps) => hero.keep_safe_for(steps.0),
            Effect::Gold(amount) => hero.gold = hero.gold.saturating_add_signed(amount.into()),
            Effect::StormSooner(steps) => {
                hero.storm_cooldown = hero.storm_cooldown.saturating_sub(steps.0);
            }
            // A client dashes only when it has predicted that it may, so this spoils nothing.
            Effect::DashSooner(steps) => {
                let wait = u32::from(hero.motion.dash_wait).saturating_sub(steps.0);
                hero.motion.dash_wait = wait as u16;
            }
            Effect::Gather => self.collect_gems_in(tuning.view_from(at)),
            Effect::Rise(percent) => {
                if hero.is_down() {
                    hero.rise(percent, tuning);
                    let blast = Event::blast(Cause::Revival, at, tuning.revival.reach.0);
                    self.events.push(blast);
                }
            }
        }
    }
}
