//! A client lives a survivor match in two tenses.
//!
//! Our own hero is in the future: `prediction` moves it at once, by inputs that the server has yet
//! to apply. Everything else is in the past: `playhead` trails the newest snapshot, so that
//! `interpolation` always has one on each side to blend between. A [`Scene`] joins the two.

mod blend;
mod interpolation;
mod playhead;
mod prediction;
mod scene;

use std::sync::Arc;
use std::time::Instant;

use hordehall_shared::protocol::Phase;
use hordehall_shared::survivor::Input;
use hordehall_shared::survivor::messages::{Inputs, Setup};
use hordehall_shared::survivor::time::STEP;

use crate::link::Link;
use crate::match_feed::MatchFeed;
use crate::state::{State, Status};
use playhead::Playhead;
use prediction::Prediction;
pub use scene::{EnemyActor, HeroActor, Scene};

/// This turns a player's keys into numbered inputs, and a link's snapshots into smooth scenes.
///
/// In each frame, call [`Self::advance`] and send what it returns, then draw [`Self::scene`].
/// Keep one for as long as the link, so that input numbers never repeat.
#[derive(Debug, Default)]
pub struct Play {
    /// Each match has a setup of its own, so this tells one match from the next.
    setup: Option<Arc<Setup>>,
    prediction: Prediction,
    playhead: Playhead,
    last_advanced: Option<Instant>,
}

impl Play {
    /// Moves on to `now`, with `input` held since the last call, and returns the inputs to send.
    pub fn advance(&mut self, state: &State, now: Instant, input: Input) -> Option<Inputs> {
        let since = self.last_advanced.unwrap_or(now);
        self.last_advanced = Some(now);
        let steps = now.saturating_duration_since(since).div_duration_f32(STEP);

        let feed = state.survivor.as_ref()?;
        if !self.follows(feed) {
            self.setup = Some(Arc::clone(feed.setup()));
            self.playhead = Playhead::default();
            self.prediction.reset();
        }
        self.playhead.advance(feed, now, steps);

        let Some(seat) = state.seat().filter(|_| state.status != Status::Replaying) else {
            self.prediction.reset();
            return None;
        };
        self.prediction.reconcile(feed, seat);

        let is_running = state.status == Status::Online && state.phase() == Some(&Phase::Playing);
        self.prediction
            .advance(feed, steps, is_running.then_some(input))
    }

    /// Calls [`Self::advance`] with a link's state, and sends the inputs that are due.
    pub fn steer(&mut self, link: &Link, now: Instant, input: Input) {
        let inputs = self.advance(&link.state(), now, input);
        if let Some(inputs) = inputs {
            link.send_to_game(&inputs);
        }
    }

    /// Returns what to draw, as of the last [`Self::advance`]. Each effect is in one scene only.
    pub fn scene(&mut self, state: &State) -> Option<Scene> {
        let feed = state.survivor.as_ref()?;
        if !self.follows(feed) {
            return None;
        }
        let own_hero = state.seat().and_then(|seat| self.prediction.hero(seat));
        interpolation::scene(feed, &mut self.playhead, own_hero)
    }

    /// Counts the times that the server has put our hero somewhere other than where we predicted.
    pub fn corrections(&self) -> u32 {
        self.prediction.corrections()
    }

    fn follows(&self, feed: &MatchFeed) -> bool {
        let setup = self.setup.as_ref();
        setup.is_some_and(|setup| Arc::ptr_eq(setup, feed.setup()))
    }
}

#[cfg(test)]
mod tests;
