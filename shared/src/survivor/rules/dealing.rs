//! This module draws the cards that a hero is offered, and gives it those that it takes.

use rand::Rng;

use super::hand::{CARDS_PER_OFFER, Prizes};
use super::hero::Hero;
use super::random::{choose, choose_weighted};
use crate::survivor::build::{Deal, Prize};
use crate::survivor::ids::{RarityId, UpgradeId};
use crate::survivor::stats::Stat;
use crate::survivor::tuning::{Passive, Tuning, UpgradeKind, Weapon};

impl Hero {
    pub(super) fn draw_offer_if_due(&mut self, won: Prizes, rng: &mut impl Rng, tuning: &Tuning) {
        if self.hand.offer.is_empty()
            && let Some(prize) = self.hand.next_prize(won)
        {
            self.hand.prize = prize;
            self.fill_offer(&[], rng, tuning);
        }
    }

    /// Draws cards until the offer is full, leaving out those that were `turned_down` if it can.
    pub(super) fn fill_offer(&mut self, turned_down: &[Deal], rng: &mut impl Rng, tuning: &Tuning) {
        while self.hand.offer.len() < CARDS_PER_OFFER {
            let prize = self.hand.prize;
            let seen = [self.hand.offer.as_slice(), turned_down].concat();
            let Some(deal) = self.draw_card(prize, &seen, rng, tuning) else {
                break;
            };
            self.hand.offer.push(deal);
        }
        if self.hand.offer.is_empty() {
            self.hand.offer.extend(turned_down);
        }
    }

    /// Gold buys nothing in the last level, so what only brings gold would be a dead card there.
    pub(super) fn bar_what_is_for_camp(&mut self, tuning: &Tuning) {
        for (id, kind) in tuning.upgrades() {
            if kind.is_for_camp() && !self.hand.barred.contains(&id) {
                self.hand.barred.push(id);
            }
        }
    }

    /// Replaces the cards on offer that the hero can no longer take.
    pub(super) fn mend_offer(&mut self, rng: &mut impl Rng, tuning: &Tuning) {
        let mut offer = self.hand.offer.clone();
        offer.retain(|deal| {
            self.can_take(deal.upgrade, tuning) && !self.hand.barred.contains(&deal.upgrade)
        });
        if offer != self.hand.offer {
            self.hand.offer = offer;
            self.fill_offer(&[], rng, tuning);
        }
    }

    /// Draws a card of an upgrade that is not among those `seen`.
    pub(super) fn draw_card(
        &self,
        prize: Prize,
        seen: &[Deal],
        rng: &mut impl Rng,
        tuning: &Tuning,
    ) -> Option<Deal> {
        let candidates = tuning.upgrades().filter(|(id, _)| {
            seen.iter().all(|deal| deal.upgrade != *id) && !self.hand.barred.contains(id)
        });

        // A hero with no room for a relic gets what a chest would hold.
        let relics = candidates.clone().filter(|&(id, kind)| {
            matches!(kind, UpgradeKind::Relic(_)) && self.can_take(id, tuning)
        });
        if prize == Prize::Relic
            && let Some((upgrade, _)) = choose(rng, relics)
        {
            let rarity = RarityId::default();
            return Some(Deal { upgrade, rarity });
        }

        let weighted = candidates
            .clone()
            .map(|(id, _)| (id, self.offer_weight(id, tuning).into()));
        // The passives that have no limit fill the offer once everything else has run out.
        let gains = candidates
            .filter(|&(id, kind)| is_gain(kind) && self.can_take(id, tuning))
            .map(|(id, _)| id);
        let upgrade = choose_weighted(rng, weighted).or_else(|| choose(rng, gains))?;
        let rarity = self.draw_rarity(upgrade, prize, rng, tuning);
        Some(Deal { upgrade, rarity })
    }

    /// A card is rarer than common only if that adds something to it.
    fn draw_rarity(
        &self,
        upgrade: UpgradeId,
        prize: Prize,
        rng: &mut impl Rng,
        tuning: &Tuning,
    ) -> RarityId {
        if tuning.rarities.is_empty() {
            return RarityId::default();
        }
        let weights = RarityId::all().zip(&tuning.rarities).map(|(id, rarity)| {
            let percent = if id == RarityId::default() {
                if prize == Prize::LevelUp { 100 } else { 0 }
            } else if tuning.upgrade(upgrade).extra_at(rarity) > 0 {
                self.percent(Stat::Luck)
            } else {
                0
            };
            (id, u64::from(rarity.weight) * percent)
        });
        choose_weighted(rng, weights).unwrap_or_default()
    }

    pub(super) fn can_take(&self, upgrade: UpgradeId, tuning: &Tuning) -> bool {
        match tuning.upgrade(upgrade) {
            UpgradeKind::Relic(_) => {
                let is_relic = |kind: UpgradeKind<'_>| matches!(kind, UpgradeKind::Relic(_));
                !self.holds(upgrade) && self.has_slot(tuning.cards.relic_slots, is_relic, tuning)
            }
            kind if is_gain(kind) => self.ranks[upgrade.index()] < u8::MAX,
            _ => self.offer_weight(upgrade, tuning) > 0,
        }
    }

    /// Returns how likely a weapon or a passive is to be offered, which is 0 if it cannot be.
    fn offer_weight(&self, upgrade: UpgradeId, tuning: &Tuning) -> u16 {
        match tuning.upgrade(upgrade) {
            UpgradeKind::Weapon(weapon) => self.weapon_weight(upgrade, weapon, tuning),
            UpgradeKind::Passive(passive) => self.passive_weight(upgrade, passive, tuning),
            UpgradeKind::Relic(_) => 0,
        }
    }

    fn weapon_weight(&self, id: UpgradeId, weapon: &Weapon, tuning: &Tuning) -> u16 {
        let weights = &tuning.cards;
        let next_rank = usize::from(self.ranks[id.index()]) + 1;
        let final_rank = weapon.ranks.len();
        let is_weapon = |kind: UpgradeKind<'_>| matches!(kind, UpgradeKind::Weapon(_));

        if next_rank > final_rank || (next_rank == final_rank && !self.holds(weapon.partner)) {
            0
        } else if next_rank == final_rank {
            weights.final_form
        } else if self.holds(id) {
            weights.held_weapon
        } else if self.has_slot(tuning.experience.weapon_slots, is_weapon, tuning) {
            weights.new_weapon
        } else {
            0
        }
    }

    fn passive_weight(&self, id: UpgradeId, passive: &Passive, tuning: &Tuning) -> u16 {
        let weights = &tuning.cards;
        let takes_slot =
            |kind: UpgradeKind<'_>| matches!(kind, UpgradeKind::Passive(_)) && !is_gain(kind);
        let is_needed = self.held(tuning).any(|(_, kind)| match kind {
            UpgradeKind::Weapon(weapon) => weapon.partner == id,
            UpgradeKind::Passive(_) | UpgradeKind::Relic(_) => false,
        });
        let has_rank_left = passive
            .max_rank
            .is_some_and(|max| self.ranks[id.index()] < max);
        let is_of_use = !self.sheet.lasting.is_at_most(passive.stat);

        if !has_rank_left {
            0
        } else if self.holds(id) {
            if is_of_use { weights.held_passive } else { 0 }
        } else if !self.has_slot(tuning.experience.passive_slots, takes_slot, tuning) {
            0
        } else if is_needed {
            weights.partner_passive
        } else if is_of_use {
            weights.new_passive
        } else {
            0
        }
    }

    fn has_slot(&self, slots: u8, takes_one: fn(UpgradeKind<'_>) -> bool, tuning: &Tuning) -> bool {
        let used = self.held(tuning).filter(|&(_, kind)| takes_one(kind));
        used.count() < slots.into()
    }

    pub(super) fn gain(&mut self, deal: Deal, tuning: &Tuning) {
        let index = deal.upgrade.index();
        let old_max_health = self.max_health(tuning);
        self.ranks[index] = self.ranks[index].saturating_add(1);
        if let Some(rarity) = tuning.rarities.get(deal.rarity.index()) {
            let extra = tuning.upgrade(deal.upgrade).extra_at(rarity);
            self.extras[index] = self.extras[index].saturating_add(extra);
        }
        self.update_sheet(tuning);

        // More maximum health comes filled.
        self.heal(
            self.max_health(tuning).saturating_sub(old_max_health),
            tuning,
        );
    }
}

fn is_gain(kind: UpgradeKind<'_>) -> bool {
    matches!(kind, UpgradeKind::Passive(passive) if passive.max_rank.is_none())
}
