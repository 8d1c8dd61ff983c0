//! This module moves the heroes by their inputs, and brings back those who have been away.

use super::Match;
use super::tallies::count_one;
use crate::games::Seat;
use crate::survivor::movement::Input;
use crate::survivor::stats::Stat;
use crate::survivor::time::STEPS_PER_SECOND;
use crate::survivor::tuning::Trigger;

const STEPS_PER_REGENERATION: u32 = 5 * STEPS_PER_SECOND;

impl Match {
    /// Returns whether an idle input would change nothing for a hero, so that it may be left out.
    pub fn is_settled(&self, seat: Seat) -> bool {
        let hero = self.heroes.get(seat.index());
        hero.is_none_or(|hero| hero.motion.is_settled())
    }

    /// Moves each hero who has an input, counts down its timers, and lets it regenerate.
    pub(super) fn update_heroes(&mut self, inputs: &[Option<Input>]) {
        let regenerates = self.tick.0.is_multiple_of(STEPS_PER_REGENERATION);
        for (seat, &input) in self.seats().zip(inputs) {
            let tuning = &self.campaign.tuning;
            let hero = &mut self.heroes[seat.index()];
            if !hero.is_active(tuning) {
                continue;
            }
            hero.count_down_timers();
            hero.still_steps = hero.still_steps.saturating_add(1);
            if regenerates {
                hero.mend(hero.stat(Stat::Regeneration) as u32, tuning);
            }
            let speed = hero.speed(tuning);
            hero.motion.change_speed(speed, tuning.body.speed_lag);

            if let Some(input) = input {
                self.move_hero(seat, input);
            }
            self.trigger_in_battle(seat, Trigger::Timer);
        }
    }

    fn move_hero(&mut self, seat: Seat, input: Input) {
        let tuning = &self.campaign.tuning;
        let hero = &mut self.heroes[seat.index()];
        let mover = hero.mover(tuning);
        let begins_dash = input.dash && hero.motion.can_dash(mover);
        let is_dash_step = begins_dash || hero.motion.is_dashing();
        if begins_dash && let Some(dash) = &hero.kind(tuning).dash {
            hero.keep_safe_for(dash.safe.0);
            count_one(&mut hero.tallies.dashes);
            self.trigger_in_battle(seat, Trigger::Dash);
            // What a dash leaves behind must be put down before the hero has gone.
            self.react();
        }

        let hero = &mut self.heroes[seat.index()];
        let map = &self.grounds[self.level];
        let to = hero.motion.advance(mover, map, hero.at, input);
        if to != hero.at {
            hero.still_steps = 0;
        }
        hero.at = to;

        if hero.motion.is_dashing() {
            self.trigger_in_battle(seat, Trigger::Dashing);
        } else if is_dash_step {
            self.trigger_in_battle(seat, Trigger::Landing);
        }
    }

    /// A ghost's rules rest, and so do everyone's in the camp.
    fn trigger_in_battle(&mut self, seat: Seat, trigger: Trigger) {
        if self.heroes[seat.index()].is_fighting() && !self.is_in_camp() {
            self.trigger(seat, trigger, None);
        }
    }

    /// Counts the steps that heroes miss. One who returns is safe for a moment, and is put beside
    /// the team if that is out of sight.
    pub(super) fn welcome_back_heroes(&mut self) {
        for seat in self.seats() {
            let hero = &mut self.heroes[seat.index()];
            if !hero.present {
                hero.steps_away = hero.steps_away.saturating_add(1);
            } else if hero.steps_away > 0 {
                self.welcome_back(seat);
            }
        }
    }

    fn welcome_back(&mut self, seat: Seat) {
        let tuning = &self.campaign.tuning;
        let hero = &self.heroes[seat.index()];
        let team = self
            .heroes
            .iter()
            .filter(|friend| friend.is_fighting() && friend.steps_away == 0);
        let at = match hero.at.nearest(team.map(|friend| friend.at)) {
            Some(friend) if !hero.can_see(friend, tuning) => self.start_position(seat, friend),
            _ => hero.at,
        };

        let hero = &mut self.heroes[seat.index()];
        hero.at = at;
        // A short gap earns only as short a safety, so that nobody gains by going quiet.
        hero.keep_safe_for(hero.steps_away.min(tuning.body.invulnerable_on_arrival.0));
        hero.steps_away = 0;
    }
}
