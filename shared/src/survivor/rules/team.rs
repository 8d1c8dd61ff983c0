//! This module seats the heroes, and decides whose inputs each follows.

use std::collections::BTreeSet;

use super::Match;
use super::hero::{Controller, Hero};
use crate::games::Seat;
use crate::survivor::MAX_HEROES;
use crate::survivor::movement::{Input, Walker};
use crate::survivor::space::{PIXEL, Point};

/// An autopilot decides ten times a second, which is about as fast as a person reacts.
const STEPS_PER_DECISION: u32 = 6;

/// The first seat starts in the middle. The others start in rings round it, in these directions.
const START_DIRECTIONS: [Input; 8] = [
    Input::towards(1, 0),
    Input::towards(-1, 0),
    Input::towards(0, 1),
    Input::towards(0, -1),
    Input::towards(1, 1),
    Input::towards(-1, -1),
    Input::towards(1, -1),
    Input::towards(-1, 1),
];
/// Each of those rings is this many steps of [`START_WALK_SPEED`] further out.
const STEPS_PER_START_RING: usize = 24;
const START_WALK_SPEED: u16 = 2 * PIXEL as u16;

impl Match {
    /// Adds a hero in the next seat, beside one who is fighting, and as strong as the team has
    /// become. Returns `None` if the match is full.
    ///
    /// If `kind` is none of the campaign's heroes, this does the same as [`Self::add_any_hero`].
    pub fn add_hero(&mut self, kind: &str) -> Option<Seat> {
        self.add_hero_without(Some(kind), &BTreeSet::new())
    }

    /// Adds a hero whose kind follows from its seat, so that a team has all kinds in turn.
    pub fn add_any_hero(&mut self) -> Option<Seat> {
        self.add_hero_without(None, &BTreeSet::new())
    }

    /// Adds a hero for a player who has not unlocked the heroes and upgrades with these ids.
    pub fn add_hero_without(
        &mut self,
        wanted: Option<&str>,
        locked: &BTreeSet<String>,
    ) -> Option<Seat> {
        if self.heroes.len() == MAX_HEROES {
            return None;
        }
        let seat = Seat(self.heroes.len() as u8);
        let tuning = &self.campaign.tuning;
        let kinds = (0..=u8::MAX).zip(&tuning.heroes);
        let open = kinds.filter(|(_, kind)| !locked.contains(&kind.id));
        let chosen = open
            .clone()
            .find(|(_, kind)| Some(kind.id.as_str()) == wanted);
        let (kind, _) = chosen.or_else(|| open.cycle().nth(seat.index()))?;

        let friend = self.heroes.iter().find(|hero| hero.is_fighting());
        let centre = friend.map_or(self.spawn_point(), |friend| friend.at);
        let at = self.start_position(seat, centre);
        let mut hero = Hero::new(kind, at, self.twists.clone(), tuning);
        for (id, upgrade) in tuning.upgrades() {
            if locked.contains(&upgrade.label().id) && !hero.holds(id) {
                hero.hand.barred.push(id);
            }
        }
        if self.is_in_last_level() {
            hero.bar_what_is_for_camp(tuning);
        }
        // Whoever comes in the middle of a level has not come through it unhurt.
        hero.tallies.is_hurt_in_level = self.level_step > 0;

        // Otherwise a player who is down could join again under another name, and be whole.
        let arrives_down = self.heroes.iter().any(Hero::is_down);
        self.heroes.push(hero);
        self.catch_up(seat);
        let hero = &mut self.heroes[seat.index()];
        if arrives_down {
            hero.health = 0;
        }
        if self.camp.is_some() {
            hero.stock_shop(&mut self.rng, &self.campaign.tuning);
        }
        Some(seat)
    }

    /// Gives each seat a spot of its own. It is reached by walking, so it is never across water.
    pub(super) fn start_position(&self, seat: Seat, centre: Point) -> Point {
        let Some(index) = seat.index().checked_sub(1) else {
            return centre;
        };
        let direction = START_DIRECTIONS[index % START_DIRECTIONS.len()];
        let ring = 1 + index / START_DIRECTIONS.len();

        let walker = Walker {
            speed: START_WALK_SPEED,
            radius: self.campaign.tuning.body.radius.0 as u16,
        };
        walker.walk_for(ring * STEPS_PER_START_RING, self.map(), centre, direction)
    }

    /// A hero who is not present sits out: enemies ignore it, nothing hurts it, and it does not
    /// fire.
    pub fn set_present(&mut self, seat: Seat, present: bool) {
        if let Some(hero) = self.heroes.get_mut(seat.index()) {
            hero.present = present;
        }
    }

    pub fn is_present(&self, seat: Seat) -> bool {
        self.heroes
            .get(seat.index())
            .is_some_and(|hero| hero.present)
    }

    /// Returns whether a hero is not down, whether or not it is present.
    pub fn is_standing(&self, seat: Seat) -> bool {
        self.heroes
            .get(seat.index())
            .is_some_and(|hero| !hero.is_down())
    }

    /// Lets the last hero who is present fall without ending the match, as another is coming back.
    pub fn put_off_defeat(&mut self, is_put_off: bool) {
        self.is_defeat_put_off = is_put_off;
    }

    /// A hero on autopilot ignores the inputs of its seat.
    pub fn set_autopilot(&mut self, seat: Seat, on: bool) {
        if self.is_on_autopilot(seat) == on {
            return;
        }
        if let Some(hero) = self.heroes.get_mut(seat.index()) {
            hero.controller = if on {
                Controller::Autopilot { held: Input::IDLE }
            } else {
                Controller::Player
            };
        }
    }

    pub fn is_on_autopilot(&self, seat: Seat) -> bool {
        let hero = self.heroes.get(seat.index());
        hero.is_some_and(Hero::is_bot)
    }

    /// Returns whether any hero is present and not down.
    pub fn has_fighting_hero(&self) -> bool {
        self.heroes.iter().any(Hero::is_fighting)
    }

    pub fn hero_count(&self) -> usize {
        self.heroes.len()
    }

    pub(super) fn present_hero_count(&self) -> usize {
        self.heroes.iter().filter(|hero| hero.present).count()
    }

    /// Lists the seats without borrowing the match, so that a loop over them may change it.
    pub(super) fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        Seat::all().take(self.heroes.len())
    }

    /// Returns the input that each seat's hero follows in this step.
    pub(super) fn inputs_with_autopilots(
        &mut self,
        from_players: &[Option<Input>],
    ) -> [Option<Input>; MAX_HEROES] {
        let mut inputs = [None; MAX_HEROES];
        for seat in self.seats() {
            let index = seat.index();
            inputs[index] = match self.heroes[index].controller {
                Controller::Player => from_players.get(index).copied().flatten(),
                Controller::Autopilot { held } => Some(self.run_autopilot(seat, held)),
            };
        }
        inputs
    }

    fn run_autopilot(&mut self, seat: Seat, held: Input) -> Input {
        // The seat staggers the decisions, so that they do not all cost time in one step.
        let staggered_tick = self.tick.0 + u32::from(seat.0);
        if !staggered_tick.is_multiple_of(STEPS_PER_DECISION) {
            return held;
        }
        let input = self.ask_autopilot(seat);

        // A storm or a dash happens once, so only the direction is held.
        let held = Input::walking(input.x, input.y);
        self.heroes[seat.index()].controller = Controller::Autopilot { held };
        input
    }
}
