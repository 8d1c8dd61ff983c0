//! A bot decides by a glance, which is as much of its hero's snapshot as the autopilot looks at.

use std::mem;

use super::Match;
use super::lens::enemy_view;
use super::team_view::show_build;
use crate::games::Seat;
use crate::survivor::autopilot::{self, Dangers};
use crate::survivor::movement::Input;
use crate::survivor::snapshot::{Field, Snapshot, Team, refill};
use crate::survivor::space::{PIXEL, Rect};

/// The autopilot looks at the enemies within this distance.
const REACH: i32 = 200 * PIXEL;

/// Each glance is written over the one before.
#[derive(Debug, Default)]
pub(super) struct Glance {
    halves: (Team, Field),
    dangers: Dangers,
}

impl Match {
    pub(super) fn ask_autopilot(&mut self, seat: Seat) -> Input {
        let (mut team, mut field) = mem::take(&mut self.scratch.glance.halves);
        let tuning = &self.campaign.tuning;
        let hero = &self.heroes[seat.index()];

        self.show_team_without_builds(&mut team);
        show_build(hero, self.prizes, tuning, &mut team.builds[seat.index()]);
        self.show_things(seat, None, &mut field);
        let near = self.horde.all_within(Rect::around_circle(hero.at, REACH));
        refill(
            &mut field.enemies,
            near.map(|index| enemy_view(&self.horde, index)),
        );

        let snapshot = Snapshot::of_halves(team, field);
        let map = &self.grounds[self.level];
        let radius = tuning.body.radius.0 as u16;
        let glance = &mut self.scratch.glance;
        let input = autopilot::choose_input(map, radius, &snapshot, seat, &mut glance.dangers);
        glance.halves = snapshot.into_halves();
        input
    }
}
