//! The camp is the calm between two levels, where the team shops and votes on its next road.

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::Match;
use super::hero::Hero;
use super::random::{Plan, choose};
use crate::survivor::build::Camper;
use crate::survivor::ids::TwistId;
use crate::survivor::snapshot::CampView;
use crate::survivor::time::STEPS_PER_SECOND;
use crate::survivor::tuning::CampTuning;

/// Saves hold this as it is, so its fields keep their names.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Camp {
    pub roads: [TwistId; 2],
    pub steps_left: u32,
}

impl Match {
    pub fn is_in_camp(&self) -> bool {
        self.camp.is_some()
    }

    pub(super) fn pitch_camp(&mut self, camp: &CampTuning) {
        let mut plan = self.plan(Plan::Roads);
        let roads = camp.roads.iter().copied();
        let first = choose(&mut plan, roads.clone()).unwrap_or_default();
        let second = choose(&mut plan, roads.filter(|&road| road != first)).unwrap_or(first);
        self.camp = Some(Camp {
            roads: [first, second],
            steps_left: camp.lasts.0,
        });

        for hero in &mut self.heroes {
            hero.earn(camp.wages.into());
            hero.stock_shop(&mut self.rng, &self.campaign.tuning);
        }
    }

    pub(super) fn update_camp(&mut self) {
        for hero in &mut self.heroes {
            hero.mend_shop(&mut self.rng, &self.campaign.tuning);
        }
        self.let_bots_camp();
        self.run_camp_clock();

        let mut present = self.heroes.iter().filter(|hero| hero.present);
        if let Some(camp) = self.camp
            && (camp.steps_left == 0 || present.all(|hero| hero.camper.is_ready))
        {
            self.break_camp(camp);
        }
    }

    /// A bot shops once it has made its picks, and is then ready. It takes any gift, and has no
    /// vote.
    fn let_bots_camp(&mut self) {
        for seat in self.seats() {
            let hero = &mut self.heroes[seat.index()];
            if !hero.is_bot() {
                continue;
            }
            if !hero.camper.is_ready && hero.hand.offer.is_empty() {
                hero.shop_by_advice(&mut self.rng, &self.campaign.tuning);
                hero.camper.is_ready = true;
            }
            self.accept_gift(seat);
        }
    }

    /// Someone who is alone keeps nobody waiting, so then the clock stands still.
    fn run_camp_clock(&mut self) {
        let people = self.people().count();
        let ready = self.people().filter(|hero| hero.camper.is_ready).count();
        if let Some(camp) = &mut self.camp
            && let Some(tuning) = &self.campaign.tuning.camp
            && people > 1
        {
            if 2 * ready >= people {
                camp.steps_left = camp.steps_left.min(tuning.hurry.0);
            }
            camp.steps_left = camp.steps_left.saturating_sub(1);
        }
    }

    fn people(&self) -> impl Iterator<Item = &Hero> {
        let present = self.heroes.iter().filter(|hero| hero.present);
        present.filter(|hero| !hero.is_bot())
    }

    fn break_camp(&mut self, camp: Camp) {
        let votes_for = |road| {
            let voters = self.people().filter(|hero| hero.camper.vote == Some(road));
            voters.count()
        };
        let [first, second] = [0, 1].map(votes_for);
        let takes_second = if first == second {
            self.rng.random()
        } else {
            second > first
        };

        self.return_gifts();
        self.camp = None;
        for hero in &mut self.heroes {
            hero.camper = Camper::default();
        }
        self.take_road(Some(camp.roads[usize::from(takes_second)]));
        self.begin_next_level();
    }

    pub(super) fn camp_view(&self) -> Option<CampView> {
        let camp = self.camp?;
        let seconds_left = camp.steps_left.div_ceil(STEPS_PER_SECOND) as u16;
        Some(CampView {
            roads: camp.roads,
            seconds_left: (self.people().count() > 1).then_some(seconds_left),
        })
    }
}
