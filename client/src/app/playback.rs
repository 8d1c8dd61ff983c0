//! This module lets someone who is on a server look back at the game that is being recorded.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, ensure};
use hordehall_link::State;
use hordehall_link::replay::Recorder;
use hordehall_shared::protocol::Phase;

use super::cinema::{show_viewer, viewer_of};
use super::clips::Clips;
use super::games::GAMES;
use crate::frame::Frame;
use crate::game_screen::GameEntry;
use crate::replays::ClipOrder;
use crate::requests::LookBack;
use crate::screens::{Occasion, Viewer};
use crate::ui::Toasts;

const NOT_RECORDED: &str = "This game is not being recorded.";

pub(super) struct Playback {
    recorder: Recorder,
    viewer: Option<Viewer>,
    /// Our hero fell at this time of the replay, and is still down.
    fell_at: Option<Duration>,
}

impl Playback {
    pub(super) fn new(recorder: Recorder) -> Self {
        Self {
            recorder,
            viewer: None,
            fell_at: None,
        }
    }

    pub(super) fn is_showing(&self) -> bool {
        self.viewer.is_some()
    }

    /// Keeps up with the live game, and gives way to it when it needs its player.
    pub(super) fn follow(&mut self, state: &State, toasts: &mut Toasts) {
        if let Some(problem) = self.recorder.take_problem() {
            toasts.warn(format!("{problem} The game goes on."));
        }
        if !is_down(state) {
            self.fell_at = None;
        } else if self.fell_at.is_none() {
            self.fell_at = self.recorder.reel().map(|reel| reel.length());
        }
        if needs_player(state) {
            self.viewer = None;
        }
    }

    pub(super) fn show(&mut self, frame: &mut Frame<'_>, clips: &mut Clips, toasts: &mut Toasts) {
        show_viewer(&mut self.viewer, frame, clips, toasts);
    }

    pub(super) fn look_back(&mut self, how: LookBack) -> anyhow::Result<()> {
        self.recorder.flush();
        let reel = self.recorder.reel().context(NOT_RECORDED)?;
        let occasion = match (how, self.fell_at) {
            (LookBack::FromStart, _) => Occasion::FromStart,
            (LookBack::Pause, _) => Occasion::Paused,
            (LookBack::Rewind, Some(fall)) => Occasion::BeforeFall(fall),
            (LookBack::Rewind, None) => Occasion::Rewound,
        };
        self.viewer = Some(Viewer::new(reel, GAMES, occasion)?);
        Ok(())
    }

    pub(super) fn watch_file(&mut self, path: &Path, state: &State) -> anyhow::Result<()> {
        ensure!(
            !needs_player(state),
            "Leave the game first, to watch a replay."
        );
        self.viewer = Some(viewer_of(path)?);
        Ok(())
    }

    pub(super) fn latest_seconds(&self) -> anyhow::Result<ClipOrder> {
        self.recorder.flush();
        let reel = self.recorder.reel().context(NOT_RECORDED)?;
        let end = reel.length();
        Ok(ClipOrder::ending_at(reel, end))
    }
}

impl Drop for Playback {
    fn drop(&mut self) {
        // The window may be closing, or about to list this replay.
        self.recorder.finish();
    }
}

fn is_down(state: &State) -> bool {
    let game = state
        .room
        .as_ref()
        .and_then(|room| GameEntry::find(GAMES, &room.game.id));
    game.is_some_and(|game| (game.is_down)(state))
}

fn needs_player(state: &State) -> bool {
    let is_going_on = matches!(state.phase(), Some(Phase::Playing | Phase::Paused));
    is_going_on && state.seat().is_some() && !is_down(state)
}
