//! A survivor match as a client lives it, in two tenses.
//!
//! Our own hero is in the future: `prediction` moves it at once by inputs that the server has yet
//! to apply. Everything else is in the past: `playhead` trails the newest snapshot, so that there
//! is always one on each side to blend between.

mod feed;
mod playhead;
mod prediction;
mod scene;

use std::sync::Arc;
use std::time::Instant;

use hordehall_shared::protocol::Phase;
use hordehall_shared::survivor::Input;
use hordehall_shared::survivor::messages::{Inputs, Setup};
use hordehall_shared::survivor::time::STEP;

use crate::{Link, State, Status};
pub use feed::Feed;
use playhead::Playhead;
use prediction::Prediction;
pub use scene::{EnemyActor, HeroActor, Scene};

/// Turns a link's snapshots into smooth scenes, and a player's keys into numbered inputs.
/// Keep one for as long as the link, so that input numbers never repeat.
#[derive(Debug, Default)]
pub struct Play {
    /// Tells one match from the next.
    setup: Option<Arc<Setup>>,
    prediction: Prediction,
    playhead: Playhead,
    last_update: Option<Instant>,
}

impl Play {
    /// Sends the inputs that are due by `now`, with `input` held since the last call.
    pub fn steer(&mut self, link: &Link, now: Instant, input: Input) {
        let inputs = self.advance(&link.state(), now, input);
        if let Some(inputs) = inputs {
            link.send_to_game(&inputs);
        }
    }

    /// What to draw, as of the last [`Self::steer`]. Each effect is in one scene only.
    pub fn scene(&mut self, state: &State) -> Option<Scene> {
        let feed = state.survivor.as_ref().filter(|feed| self.follows(feed))?;
        Scene::new(
            feed,
            &mut self.playhead,
            state.seat().zip(self.prediction.shown()),
        )
    }

    /// How often the server has put our hero somewhere other than where we predicted.
    pub fn corrections(&self) -> u32 {
        self.prediction.corrections()
    }

    /// [`Self::steer`] without the sending.
    pub fn advance(&mut self, state: &State, now: Instant, input: Input) -> Option<Inputs> {
        let since = self.last_update.replace(now).unwrap_or(now);
        let steps = now.saturating_duration_since(since).div_duration_f32(STEP);
        let feed = state.survivor.as_ref()?;
        if !self.follows(feed) {
            self.setup = Some(feed.setup().clone());
            self.playhead = Playhead::default();
            self.prediction.forget();
        }
        self.playhead.advance(feed, now, steps);

        let Some(seat) = state.seat() else {
            self.prediction.forget();
            return None;
        };
        self.prediction.reconcile(feed, seat);
        let running = state.status == Status::Online && state.phase() == Some(&Phase::Playing);
        self.prediction
            .advance(feed, steps, running.then_some(input))
    }

    fn follows(&self, feed: &Feed) -> bool {
        self.setup
            .as_ref()
            .is_some_and(|setup| Arc::ptr_eq(setup, feed.setup()))
    }
}

#[cfg(test)]
mod tests;
