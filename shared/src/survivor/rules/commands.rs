//! This module obeys the players' commands, between steps.

use super::Match;
use crate::games::Seat;
use crate::survivor::command::{Answer, Command};
use crate::survivor::snapshot::Ping;
use crate::survivor::space::{Point, Rect};
use crate::survivor::time::STEPS_PER_SECOND;

const PING_STEPS: u32 = 5 * STEPS_PER_SECOND;
/// A player's ping stays for at least this long before another can replace it.
const STEPS_BETWEEN_PINGS: u32 = STEPS_PER_SECOND / 2;

impl Match {
    /// A command that cannot be obeyed changes nothing, as it may simply have come late.
    pub fn command(&mut self, seat: Seat, command: Command) {
        let is_in_camp = self.is_in_camp();
        let Some(hero) = self.heroes.get_mut(seat.index()) else {
            return;
        };
        if self.verdict.is_some() {
            return;
        }
        match command {
            Command::Answer { after, answer } => {
                if after == hero.hand.answers && self.answer(seat, answer).is_some() {
                    self.heroes[seat.index()].hand.count_answer();
                }
            }
            Command::SetPicking(picking) => hero.hand.picking = picking,
            Command::Vote(road @ 0..=1) if is_in_camp => hero.camper.vote = Some(road),
            Command::Ready(is_ready) if is_in_camp => hero.camper.is_ready = is_ready,
            Command::Vote(_) | Command::Ready(_) => {}
            Command::Ping(at) => self.ping(seat, at),
        }
    }

    fn answer(&mut self, seat: Seat, answer: Answer) -> Option<()> {
        let tuning = &self.campaign.tuning;
        let hero = &mut self.heroes[seat.index()];
        let rng = &mut self.rng;
        match answer {
            Answer::Pick(card) => hero.pick(card, tuning),
            Answer::Reroll => hero.reroll(rng, tuning),
            Answer::Skip => hero.skip(tuning),
            Answer::Banish(card) => hero.banish(card, rng, tuning),
            _ if self.camp.is_none() => None,
            Answer::Buy(ware) => hero.buy(ware, rng, tuning),
            Answer::Restock => hero.restock(rng, tuning),
            Answer::ShopForMe => hero.shop_by_advice(rng, tuning),
            Answer::GiveGold { to } => self.give_gold(seat, to),
            Answer::GiveRelic { to, relic } => self.give_relic(seat, to, relic),
            Answer::AcceptGift => self.accept_gift(seat),
            Answer::DeclineGift => self.return_gift(seat),
        }
    }

    fn ping(&mut self, by: Seat, at: Point) {
        let now = self.tick;
        let is_too_soon =
            |ping: &Ping| ping.by == by && now.since(ping.since) < STEPS_BETWEEN_PINGS;
        if self.pings.iter().any(is_too_soon) {
            return;
        }
        self.pings.retain(|ping| ping.by != by);
        self.pings.push(Ping {
            by,
            at: Rect::of_map(self.map()).clamp(at).into(),
            since: now,
        });
    }

    pub(super) fn expire_pings(&mut self) {
        let now = self.tick;
        self.pings.retain(|ping| now.since(ping.since) < PING_STEPS);
    }
}
