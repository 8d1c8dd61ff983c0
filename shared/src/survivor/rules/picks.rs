//! Each level-up, chest and relic lets every hero pick one of three cards. An offer stays until it
//! is answered.

use std::mem;

use rand::Rng;

use super::Match;
use super::hero::Hero;
use crate::games::Seat;
use crate::survivor::command::Picking;
use crate::survivor::tuning::Tuning;

/// A latecomer makes this many of the picks that it has missed. The game makes the others.
const LATECOMER_PICKS: u16 = 3;
/// A latecomer also gets one of each power-up for so many level-ups that it has missed.
const LEVEL_UPS_PER_FREE_PICKUP: u16 = 5;

impl Match {
    /// Returns whether a hero has cards that its player wants to pick from now.
    pub fn is_choosing(&self, seat: Seat) -> bool {
        let Some(hero) = self.heroes.get(seat.index()) else {
            return false;
        };
        !hero.hand.offer.is_empty() && hero.hand.picking == Picking::Now && !self.is_in_camp()
    }

    /// Gives each hero who is owed a pick its offer. A step ends with this, and whoever passes on
    /// commands while the match stands still may call it too.
    pub fn make_offers(&mut self) {
        let tuning = &self.campaign.tuning;
        for hero in &mut self.heroes {
            hero.draw_offer_if_due(self.prizes, &mut self.rng, tuning);
        }
    }

    /// Makes one pick for each bot, and for each player who leaves that to the game.
    pub(super) fn make_automatic_picks(&mut self) {
        for hero in &mut self.heroes {
            if hero.is_bot() || hero.hand.picking == Picking::Auto {
                hero.pick_by_advice(&self.campaign.tuning);
            }
        }
    }

    /// Makes a hero who has just joined about as strong as the rest of the team.
    pub(super) fn catch_up(&mut self, seat: Seat) {
        let tuning = &self.campaign.tuning;
        let hero = &mut self.heroes[seat.index()];

        for _ in LATECOMER_PICKS..hero.hand.owed(self.prizes) {
            hero.draw_offer_if_due(self.prizes, &mut self.rng, tuning);
            hero.pick_by_advice(tuning);
        }
        hero.draw_offer_if_due(self.prizes, &mut self.rng, tuning);

        for _ in 0..self.prizes.level_ups / LEVEL_UPS_PER_FREE_PICKUP {
            for pickup in &tuning.pickups {
                hero.take_power_up(pickup.effect, tuning);
            }
        }
    }
}

// Each answer returns `None` if it cannot be given, and has then changed nothing.
impl Hero {
    pub(super) fn pick(&mut self, card: u8, tuning: &Tuning) -> Option<()> {
        let deal = *self.hand.offer.get(usize::from(card))?;
        self.hand.close_offer();
        self.gain(deal, tuning);
        Some(())
    }

    fn pick_by_advice(&mut self, tuning: &Tuning) {
        if let Some(card) = self.best_of(&self.hand.offer, tuning) {
            self.pick(card as u8, tuning);
            self.hand.count_answer();
        }
    }

    pub(super) fn reroll(&mut self, rng: &mut impl Rng, tuning: &Tuning) -> Option<()> {
        self.hand.offer.first()?;
        self.hand.tokens.rerolls = self.hand.tokens.rerolls.checked_sub(1)?;
        let turned_down = mem::take(&mut self.hand.offer);
        self.fill_offer(&turned_down, rng, tuning);
        Some(())
    }

    pub(super) fn skip(&mut self, tuning: &Tuning) -> Option<()> {
        self.hand.offer.first()?;
        self.hand.tokens.skips = self.hand.tokens.skips.checked_sub(1)?;
        self.hand.close_offer();
        self.earn(tuning.cards.gold_for_skip.into());
        Some(())
    }

    /// Bars a card's upgrade for the rest of the run, and puts another card in its place.
    pub(super) fn banish(&mut self, card: u8, rng: &mut impl Rng, tuning: &Tuning) -> Option<()> {
        let place = usize::from(card);
        let banished = self.hand.offer.get(place)?.upgrade;
        self.hand.tokens.banishes = self.hand.tokens.banishes.checked_sub(1)?;
        self.hand.barred.push(banished);
        match self.draw_card(self.hand.prize, &self.hand.offer, rng, tuning) {
            Some(deal) => self.hand.offer[place] = deal,
            None => self.hand.offer.retain(|deal| deal.upgrade != banished),
        }
        Some(())
    }
}
