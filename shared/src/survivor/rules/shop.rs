//! In the camp each hero has a shop of its own, and may give a friend gold or a relic.

use std::mem;

use rand::Rng;

use super::Match;
use super::hero::Hero;
use super::sheet::{HeldRule, RuleOwner};
use super::tallies::count_one;
use crate::games::Seat;
use crate::survivor::build::{Deal, Gift, Prize, Ware};
use crate::survivor::ids::{RarityId, UpgradeId};
use crate::survivor::tuning::{Tuning, UpgradeKind};

// Each answer returns `None` if it cannot be given, and has then changed nothing.
impl Hero {
    pub(super) fn stock_shop(&mut self, rng: &mut impl Rng, tuning: &Tuning) {
        let Some(camp) = &tuning.camp else {
            return;
        };
        self.camper.wares.clear();
        let cards = (0..camp.cards).map(|_| Prize::LevelUp);
        for prize in cards.chain([Prize::Relic]) {
            let ware = self.draw_ware(prize, rng, tuning);
            self.camper.wares.extend(ware);
        }
    }

    /// Replaces the wares that the hero no longer has room for.
    pub(super) fn mend_shop(&mut self, rng: &mut impl Rng, tuning: &Tuning) {
        for place in 0..self.camper.wares.len() {
            let ware = self.camper.wares[place];
            if ware.is_sold || self.is_on_sale(&ware, tuning) {
                continue;
            }
            let prize = match tuning.upgrade(ware.deal.upgrade) {
                UpgradeKind::Relic(_) => Prize::Relic,
                UpgradeKind::Weapon(_) | UpgradeKind::Passive(_) => Prize::LevelUp,
            };
            let gone = Ware {
                is_sold: true,
                ..ware
            };
            self.camper.wares[place] = self.draw_ware(prize, rng, tuning).unwrap_or(gone);
        }
    }

    fn draw_ware(&self, prize: Prize, rng: &mut impl Rng, tuning: &Tuning) -> Option<Ware> {
        let on_show: Vec<Deal> = self.camper.wares.iter().map(|ware| ware.deal).collect();
        let deal = self.draw_card(prize, &on_show, rng, tuning)?;
        Some(Ware {
            deal,
            price: match tuning.upgrade(deal.upgrade) {
                UpgradeKind::Relic(_) => tuning.camp.as_ref()?.relic_price.into(),
                _ => tuning.rarities[deal.rarity.index()].price.into(),
            },
            is_sold: false,
        })
    }

    fn is_on_sale(&self, ware: &Ware, tuning: &Tuning) -> bool {
        !ware.is_sold && self.can_take(ware.deal.upgrade, tuning)
    }

    pub(super) fn buy(&mut self, place: u8, rng: &mut impl Rng, tuning: &Tuning) -> Option<()> {
        let place = usize::from(place);
        let ware = self.camper.wares.get(place);
        let ware = *ware.filter(|ware| self.is_on_sale(ware, tuning))?;
        self.pay(ware.price)?;
        self.camper.wares[place].is_sold = true;
        self.gain(ware.deal, tuning);
        self.mend_offer(rng, tuning);
        Some(())
    }

    pub(super) fn restock(&mut self, rng: &mut impl Rng, tuning: &Tuning) -> Option<()> {
        self.pay(tuning.camp.as_ref()?.restock_price.into())?;
        self.stock_shop(rng, tuning);
        Some(())
    }

    /// Buys what is most worth its price, for as long as the gold lasts.
    pub(super) fn shop_by_advice(&mut self, rng: &mut impl Rng, tuning: &Tuning) -> Option<()> {
        let mut bought = None;
        while let Some(place) = self.best_buy(tuning) {
            bought = self.buy(place, rng, tuning);
        }
        bought
    }

    fn best_buy(&self, tuning: &Tuning) -> Option<u8> {
        let wares = (0..=u8::MAX).zip(&self.camper.wares);
        let (place, _) = wares
            .filter(|(_, ware)| ware.price <= self.gold && self.is_on_sale(ware, tuning))
            .map(|(place, ware)| {
                let price = f64::from(ware.price.max(1));
                (place, self.gain_from(ware.deal, tuning) / price)
            })
            .filter(|&(_, worth)| worth > 0.0)
            .max_by(|a, b| a.1.total_cmp(&b.1))?;
        Some(place)
    }

    fn pay(&mut self, price: u32) -> Option<()> {
        self.gold = self.gold.checked_sub(price)?;
        self.tallies.gold_spent = self.tallies.gold_spent.saturating_add(price.into());
        Some(())
    }
}

impl Match {
    pub(super) fn give_gold(&mut self, from: Seat, to: Seat) -> Option<()> {
        let gift = self.campaign.tuning.camp.as_ref()?.gift.into();
        let [giver, friend] = giver_and_friend(&mut self.heroes, from, to)?;
        giver.gold = giver.gold.checked_sub(gift)?;
        friend.gold = friend.gold.saturating_add(gift);
        friend.camper.gold_from = Some(from);
        count_one(&mut giver.tallies.gifts);
        Some(())
    }

    /// Many relics have a price, so one is not put on a friend: it waits for them to accept it.
    pub(super) fn give_relic(&mut self, from: Seat, to: Seat, relic: UpgradeId) -> Option<()> {
        let tuning = &self.campaign.tuning;
        let [giver, friend] = giver_and_friend(&mut self.heroes, from, to)?;
        let (_, kind) = giver.held(tuning).find(|&(id, _)| id == relic)?;
        let is_welcome = friend.can_take(relic, tuning) && friend.camper.gift.is_none();
        if !matches!(kind, UpgradeKind::Relic(_)) || !is_welcome {
            return None;
        }

        let is_relics = |held: &mut HeldRule| held.owner == RuleOwner::Upgrade(relic);
        friend.gift_rules = giver.rules.extract_if(.., is_relics).collect();
        giver.ranks[relic.index()] = 0;
        giver.update_sheet(tuning);
        friend.camper.gift = Some(Gift { from, relic });
        Some(())
    }

    pub(super) fn accept_gift(&mut self, seat: Seat) -> Option<()> {
        let tuning = &self.campaign.tuning;
        let hero = &mut self.heroes[seat.index()];
        let Gift { from, relic } = hero.camper.gift?;
        if !hero.can_take(relic, tuning) {
            return None;
        }
        hero.camper.gift = None;
        let rules = mem::take(&mut hero.gift_rules);
        hero.take_relic(relic, rules, tuning);
        hero.mend_offer(&mut self.rng, tuning);
        count_one(&mut self.heroes[from.index()].tallies.gifts);
        Some(())
    }

    /// A gift that is not accepted goes back to its giver, even to one with no slot left.
    pub(super) fn return_gift(&mut self, seat: Seat) -> Option<()> {
        let friend = &mut self.heroes[seat.index()];
        let Gift { from, relic } = friend.camper.gift.take()?;
        let rules = mem::take(&mut friend.gift_rules);
        let tuning = &self.campaign.tuning;
        let giver = &mut self.heroes[from.index()];
        giver.ranks[relic.index()] = 0;
        giver.take_relic(relic, rules, tuning);
        giver.mend_offer(&mut self.rng, tuning);
        Some(())
    }

    pub(super) fn return_gifts(&mut self) {
        for seat in self.seats() {
            self.return_gift(seat);
        }
    }
}

impl Hero {
    fn take_relic(&mut self, upgrade: UpgradeId, rules: Vec<HeldRule>, tuning: &Tuning) {
        self.rules.extend(rules);
        let rarity = RarityId::default();
        self.gain(Deal { upgrade, rarity }, tuning);
    }
}

/// The friend must be another hero, and present.
fn giver_and_friend(heroes: &mut [Hero], from: Seat, to: Seat) -> Option<[&mut Hero; 2]> {
    let pair = heroes.get_disjoint_mut([from.index(), to.index()]).ok()?;
    pair[1].present.then_some(pair)
}
