//! A projector shows a replay through its game's own screen, which takes it for a live game.
//!
//! That screen gets the replay's clock and no keys, and whatever it asks of a server is dropped.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, anyhow};
use hordehall_link::replay::{Player, Reel, ReplayError};

use crate::frame::Frame;
use crate::game_screen::{GameEntry, GameScreen, RoomContext, ServerContext};
use crate::requests::Requests;

pub(crate) fn open_to_watch(path: &Path) -> anyhow::Result<Arc<Reel>> {
    match Reel::open_verified(path) {
        Ok(reel) => Ok(Arc::new(reel)),
        Err(error) => Err(anyhow!("{} {error}", path.display())),
    }
}

pub(crate) struct Projector {
    player: Player,
    game: GameEntry,
    screen: Box<dyn GameScreen>,
}

impl Projector {
    pub(crate) fn new(reel: Arc<Reel>, games: &[GameEntry], at: Duration) -> anyhow::Result<Self> {
        let label = &reel.opening().game;
        let game = GameEntry::find(games, &label.id)
            .with_context(|| format!("Update Hordehall to watch {}.", label.text))?;
        Ok(Self {
            game: *game,
            screen: (game.new_screen)(),
            player: Player::new(reel, at).map_err(sentence)?,
        })
    }

    pub(crate) fn player(&self) -> &Player {
        &self.player
    }

    pub(crate) fn play_to(&mut self, position: Duration) -> anyhow::Result<()> {
        self.player.play_to(position).map_err(sentence)
    }

    pub(crate) fn seek(&mut self, position: Duration) -> anyhow::Result<()> {
        self.forget_animations();
        self.player.seek(position).map_err(sentence)
    }

    pub(crate) fn step_back(&mut self) -> anyhow::Result<()> {
        self.forget_animations();
        self.player.step_back().map_err(sentence)
    }

    /// Moves on by one snapshot of a match, or one move at a table.
    pub(crate) fn step_on(&mut self) -> anyhow::Result<()> {
        // A move is shown as made, as the clock will not run for its animation.
        if !self.player.state().has_match() {
            self.forget_animations();
        }
        let next = self.player.next_change().map_err(sentence)?;
        self.play_to(next.unwrap_or(Duration::MAX))
    }

    fn forget_animations(&mut self) {
        self.screen = (self.game.new_screen)();
    }

    pub(crate) fn show(&mut self, frame: &mut Frame<'_>) {
        let state = self.player.state();
        let Some(room) = &state.room else {
            return;
        };
        let server = ServerContext {
            state,
            requests: &Requests::default(),
        };
        let context = RoomContext::new(server, room, Some(self.game.role_in_play));

        let real_now = std::mem::replace(&mut frame.now, self.player.now());
        self.screen.show(frame, &context, false);
        frame.now = real_now;
    }
}

fn sentence(error: ReplayError) -> anyhow::Error {
    anyhow!("This replay {error}")
}
