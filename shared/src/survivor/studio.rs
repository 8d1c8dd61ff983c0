//! A studio turns one match into the frames of all its cameras.
//!
//! What every camera shows alike is taken and encoded once. All buffers are kept, so a steady
//! stream of deltas allocates nothing.

use super::messages::Frame;
use super::rules::{Event, Lens, Match};
use super::snapshot::{FieldEncoder, HeroView, Pulse, Receipt, TeamEncoder, refill};
use super::space::Point;
use crate::games::Seat;

#[derive(Default)]
pub struct Studio {
    frame_number: u32,
    team: TeamEncoder,
    lens: Lens,
    /// These have happened since the current frame was begun.
    new_events: Vec<Event>,
    /// The current frame shows these.
    shown_events: Vec<Event>,
}

impl Studio {
    /// Keeps events for the next frame.
    pub fn note(&mut self, events: &[Event]) {
        self.new_events.extend_from_slice(events);
    }

    /// Begins the next frame, with a receipt for each seat.
    pub fn begin_frame(
        &mut self,
        game: &Match,
        receipts: impl IntoIterator<Item = Receipt>,
        pulse: Pulse,
    ) {
        self.frame_number += 1;
        std::mem::swap(&mut self.new_events, &mut self.shown_events);
        self.new_events.clear();
        self.team.advance(self.frame_number, |team| {
            game.show_team(team);
            refill(&mut team.receipts, receipts);
            team.pulse = pulse;
        });
    }

    pub fn frame_number(&self) -> u32 {
        self.frame_number
    }

    /// Returns the heroes as the current frame shows them.
    pub fn heroes(&self) -> &[HeroView] {
        &self.team.current().heroes
    }

    /// Brings a camera to the current frame. It looks at a hero, or at `roaming` if that is given.
    pub fn film(
        &mut self,
        game: &Match,
        camera: &mut FieldEncoder,
        hero: Seat,
        roaming: Option<Point>,
    ) {
        camera.advance(&mut self.team, |field| {
            game.show_field(hero, roaming, &self.shown_events, &mut self.lens, field);
        });
    }

    /// Encodes a camera's current frame for a viewer who has the one before.
    pub fn delta(&mut self, camera: &FieldEncoder) -> &Frame {
        camera.delta(&mut self.team)
    }

    /// Encodes it for a viewer who has nothing. Later deltas follow on from it.
    pub fn keyframe(&mut self, camera: &FieldEncoder) -> &Frame {
        camera.keyframe(&mut self.team)
    }
}
