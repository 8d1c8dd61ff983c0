//! This module is the step that moves a match on: which rules are applied, and in what order.

use std::array::from_fn;

use super::Match;
use super::hero::{Hero, fighting_positions};
use crate::survivor::MAX_HEROES;
use crate::survivor::horde::Chase;
use crate::survivor::movement::Input;
use crate::survivor::processor::Processor;
use crate::survivor::space::{PIXEL, Rect};
use crate::survivor::tuning::Tuning;

/// A shot and an enemy close in by less than this while the outskirts are away.
const TARGET_MARGIN: i32 = 120 * PIXEL;

/// A step has these parts. The rules have no clock, so whoever times them is told as each ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Autopilots,
    /// This is their walking, their cards and their rules.
    Heroes,
    Weapons,
    /// This is all that enemies do beyond walking.
    Deeds,
    /// These are shots, zones, touches, pickups and all that they set off.
    Hits,
    /// This is the horde's chasing, pushing and moving.
    Crowd,
    Spawns,
    Sort,
    /// This is the search for bosses and elites.
    Notables,
}

impl Match {
    /// Plays one sixtieth of a second. Each seat has one of `inputs`, or else an idle one.
    ///
    /// Nothing happens once the match is decided, or while every hero sits out.
    pub fn step(&mut self, inputs: &[Input]) {
        let input_of = |seat| Some(inputs.get(seat).copied().unwrap_or_default());
        let inputs: [_; MAX_HEROES] = from_fn(input_of);
        self.step_with_gaps(&inputs);
    }

    /// Does the same as [`Self::step`]. A hero whose input has not come does not move at all, not
    /// even in a dash, so where it is depends only on the inputs that have been applied.
    pub fn step_with_gaps(&mut self, inputs: &[Option<Input>]) {
        self.step_in_parts(inputs, &mut |_| {});
    }

    /// Does the same as [`Self::step_with_gaps`], and calls `ended` after each part.
    pub fn step_in_parts(&mut self, inputs: &[Option<Input>], ended: &mut dyn FnMut(Part)) {
        self.events.clear();
        if self.verdict.is_some() || self.present_hero_count() == 0 {
            return;
        }
        self.welcome_back_heroes();
        self.make_automatic_picks();
        let inputs = self.inputs_with_autopilots(inputs);
        ended(Part::Autopilots);

        self.tick.0 += 1;
        self.expire_herald();
        self.expire_pings();
        self.update_heroes(&inputs);
        ended(Part::Heroes);

        if self.is_in_camp() {
            self.make_offers();
            self.update_camp();
        } else {
            self.fight(&inputs, ended);
            self.check_level_end();
        }
        self.update_notables();
        ended(Part::Notables);

        self.make_offers();
        self.update_rules();
        ended(Part::Heroes);
    }

    /// Has the steps from now on use this processor, which changes no result.
    pub fn run_on(&mut self, processor: Processor) {
        self.horde.processor = processor;
    }

    pub(in crate::survivor) fn processor(&self) -> Processor {
        self.horde.processor
    }

    fn fight(&mut self, inputs: &[Option<Input>], ended: &mut dyn FnMut(Part)) {
        if self.level_step == 0 {
            self.leave_twists_pickups();
        }
        self.advance_level_clock();
        self.fire_storms(inputs);
        self.fire_straight_shots();
        self.fire_weapons();
        ended(Part::Weapons);

        self.let_enemies_act();
        ended(Part::Deeds);

        self.update_shots();
        self.update_zones();
        self.deal_contact_damage();
        self.update_revivals();
        self.update_pickups();
        self.collect_gems();
        self.react();
        ended(Part::Hits);

        // These come last, because they leave the grid stale and everything above searches it.
        self.move_horde();
        ended(Part::Crowd);

        self.spawn_summoned();
        self.spawn_due_enemies();
        self.spawn_due_set_pieces();
        self.update_objective();
        ended(Part::Spawns);

        self.regroup_horde();
        ended(Part::Sort);
    }

    fn move_horde(&mut self) {
        let positions = &mut self.scratch.hero_positions;
        positions.clear();
        positions.extend(fighting_positions(&self.heroes));
        let chase = Chase {
            speeds: &self.speeds,
            heroes: positions,
        };
        let views = views_of(&self.heroes, &self.campaign.tuning);
        self.horde.advance(chase, views);

        for (index, offset) in self.scratch.moves.drain(..) {
            let to = self.horde.position(index) + offset;
            self.horde.relocate(index, to);
        }
    }

    /// A shot or a mine that is far from every hero keeps the enemies round it within its reach.
    fn regroup_horde(&mut self) {
        let views = views_of(&self.heroes, &self.campaign.tuning);
        let shots = self.shots.iter().map(|shot| (shot.at, shot.radius));
        let zones = self.zones.iter().map(|zone| (zone.at, zone.radius));
        let circles = shots.chain(zones);
        let targets =
            circles.map(|(at, radius)| Rect::around_circle(at, radius).grown(TARGET_MARGIN));
        self.horde.regroup(self.tick, views, targets);
    }
}

/// Someone may look at a hero who is down, or who sits out.
fn views_of(heroes: &[Hero], tuning: &Tuning) -> impl Iterator<Item = Rect> {
    heroes.iter().map(|hero| tuning.view_from(hero.at))
}
