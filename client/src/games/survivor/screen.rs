//! The match screen sends the player's input to the server, and draws the scene that the link
//! gives.

use std::time::Instant;

use hordehall_link::State;
use hordehall_link::survivor::Play;
use hordehall_shared::protocol::{ClientMessage, Payload, Phase};
use hordehall_shared::survivor::Input;

use super::camera_control::CameraControl;
use super::hud::Hud;
use super::show::Show;
use super::stats_panel::StatsPanel;
use crate::frame::Frame;
use crate::game_screen::{Focus, GameScreen, RoomContext, ServerContext};
use crate::profile::Control;

#[derive(Default)]
pub(super) struct MatchScreen {
    play: Play,
    camera_control: CameraControl,
    show: Option<Show>,
    hud: Hud,
    stats_panel: StatsPanel,
}

impl GameScreen for MatchScreen {
    fn show(&mut self, frame: &mut Frame<'_>, context: &RoomContext<'_>, has_keys: bool) -> Focus {
        let state = context.server.state;
        let is_in_camp = is_in_camp(state);
        let input = read_input(frame, has_keys && !is_in_camp);
        let inputs_due = self.play.advance(state, frame.now, input);
        if let Some(inputs) = inputs_due {
            context.send_to_game(&inputs);
        }

        let Some(mut scene) = self.play.scene(state) else {
            return Focus::Game;
        };
        // A hero that was left over when its player was given another waits unseen for a newcomer.
        scene
            .heroes
            .retain(|hero| context.room.holder(hero.seat).is_some());

        if !context.is_replay() {
            self.camera_control
                .steer(frame, context, &mut scene, has_keys && !is_in_camp);
            self.hud.advance_tutorial(frame, context, &scene, input);
        }

        let art = &frame.assets.art;
        let show = self.show.get_or_insert_with(|| Show::new(&scene));
        let soundtrack = show.advance(art, &scene, frame.preferences, frame.now);
        let camera = show.draw(frame.picture, art, &scene, frame.preferences);
        for cue in soundtrack.cues {
            frame.play(cue);
        }

        let corrections = self.play.corrections();
        self.stats_panel.show(frame, state, &scene, corrections);
        if !matches!(context.room.phase, Phase::Finished(_)) {
            frame.play_music(soundtrack.music);
            self.hud
                .show(frame, context, &scene, camera, &show.world, has_keys);
        }
        Focus::Game
    }

    /// A hero whose player sends nothing sits out, and could then not be revived.
    fn keep_up(&mut self, now: Instant, server: ServerContext<'_>) {
        if let Some(inputs) = self.play.advance(server.state, now, Input::IDLE) {
            server.send(ClientMessage::Game(Payload::of(&inputs)));
        }
    }
}

fn is_in_camp(state: &State) -> bool {
    let latest = state.survivor.as_ref().and_then(|feed| feed.latest());
    latest.is_some_and(|latest| latest.news.camp.is_some())
}

fn read_input(frame: &Frame<'_>, has_keys: bool) -> Input {
    if !has_keys {
        return Input::IDLE;
    }
    let direction = (frame.direction() * f32::from(Input::FULL)).round();
    Input {
        x: direction.x as i8,
        y: direction.y as i8,
        attack: frame.is_down(Control::STORM),
        dash: frame.is_down(Control::DASH),
    }
}
