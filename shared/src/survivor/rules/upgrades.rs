//! Each level-up lets every hero pick one of three upgrades. An offer stays until it is answered.

use super::Match;
use super::hero::Hero;
use super::spawning::pick_weighted;
use crate::survivor::tuning::Tuning;
use crate::survivor::{Input, autopilot};

pub(super) const CARDS: usize = 3;
/// A latecomer makes this many picks. The earlier ones are made for them.
const OWN_PICKS: u16 = 3;
/// And gets one of each power-up for so many level-ups that it has missed.
const LEVEL_UPS_PER_POWER_UP: u16 = 5;

impl Hero {
    /// How likely an upgrade is to be offered; 0 if it cannot be.
    fn odds_of(&self, upgrade: usize, tuning: &Tuning) -> u64 {
        let (weapons, passives) = self.ranks.split_at(tuning.weapons.len());
        let rank = usize::from(self.ranks[upgrade]);
        let slots = &tuning.experience;
        let (ranks, is_full) = match tuning.weapons.get(upgrade) {
            Some(weapon) if rank + 1 == weapon.ranks.len() => {
                let has_partner = tuning
                    .upgrade(&weapon.partner)
                    .is_some_and(|partner| self.ranks[partner] > 0);
                return if has_partner { 12 } else { 0 };
            }
            Some(weapon) => (
                weapon.ranks.len(),
                weapons.iter().filter(|&&rank| rank > 0).count() >= slots.weapon_slots.into(),
            ),
            None => {
                let held = tuning
                    .passives
                    .iter()
                    .zip(passives)
                    .filter(|&(passive, &rank)| passive.ranks.is_some() && rank > 0);
                (
                    tuning.passives[upgrade - weapons.len()]
                        .ranks
                        .unwrap_or(0)
                        .into(),
                    held.count() >= slots.passive_slots.into(),
                )
            }
        };
        match rank {
            _ if rank >= ranks => 0,
            0 if is_full => 0,
            _ => 2 + u64::from(rank > 0) + u64::from(upgrade < weapons.len()),
        }
    }

    fn take(&mut self, card: usize, tuning: &Tuning) {
        let Some(&upgrade) = self.offer.get(card) else {
            return;
        };
        let health_before = self.max_health(tuning);
        let rank = &mut self.ranks[usize::from(upgrade)];
        *rank = rank.saturating_add(1);
        if self.health > 0 {
            self.heal(self.max_health(tuning) - health_before, tuning);
        }
        self.offer.clear();
        self.picks = self.picks.saturating_add(1);
    }
}

impl Match {
    pub(super) fn take_picks(&mut self, inputs: &[Input]) {
        for (hero, input) in self.heroes.iter_mut().zip(inputs) {
            if let Some(pick) = input.pick.filter(|pick| pick.after == hero.picks) {
                hero.take(pick.card.into(), &self.campaign.tuning);
            }
        }
    }

    pub(super) fn make_offers(&mut self) {
        for seat in 0..self.heroes.len() {
            self.make_offer(seat);
        }
    }

    fn make_offer(&mut self, seat: usize) {
        let hero = &mut self.heroes[seat];
        let tuning = &self.campaign.tuning;
        if !hero.offer.is_empty() || hero.picks >= self.level_ups {
            return;
        }
        while hero.offer.len() < CARDS {
            let others =
                (0..tuning.upgrades()).filter(|&upgrade| !hero.offer.contains(&(upgrade as u8)));
            let is_limitless = |upgrade: &usize| {
                upgrade
                    .checked_sub(tuning.weapons.len())
                    .is_some_and(|passive| tuning.passives[passive].ranks.is_none())
            };
            let drawn = pick_weighted(
                &mut self.rng,
                others
                    .clone()
                    .map(|upgrade| (upgrade, hero.odds_of(upgrade, tuning))),
            );
            let drawn = drawn.or_else(|| {
                pick_weighted(
                    &mut self.rng,
                    others.filter(is_limitless).map(|upgrade| (upgrade, 1)),
                )
            });
            match drawn {
                Some(upgrade) => hero.offer.push(upgrade as u8),
                None => return,
            }
        }
    }

    pub(super) fn catch_up(&mut self, seat: usize) {
        for _ in OWN_PICKS..self.level_ups {
            self.make_offer(seat);
            let hero = &mut self.heroes[seat];
            let tuning = &self.campaign.tuning;
            hero.take(
                autopilot::best_card(&hero.offer, &hero.ranks, tuning.weapons.len()).into(),
                tuning,
            );
        }
        self.make_offer(seat);
        let hero = &mut self.heroes[seat];
        let tuning = &self.campaign.tuning;
        for _ in 0..self.level_ups / LEVEL_UPS_PER_POWER_UP {
            for pickup in &tuning.pickups {
                hero.empower(pickup.power, tuning);
            }
        }
    }

    /// Whether a hero has upgrades to pick from.
    pub fn has_offer(&self, seat: crate::games::Seat) -> bool {
        self.heroes
            .get(seat.index())
            .is_some_and(|hero| !hero.offer.is_empty())
    }
}
