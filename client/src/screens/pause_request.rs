//! A player asks for a pause by a key or from the menu, and those who can grant it are told how.

use std::time::Instant;

use egui::{Align2, Ui, vec2};
use hordehall_shared::protocol::{ClientMessage, PAUSE_REQUEST_TIME, Phase, Signal, SignalKind};

use crate::frame::Frame;
use crate::game_screen::RoomContext;
use crate::profile::Control;
use crate::ui::{self, Anchor};

const ANCHOR: Anchor = Anchor::new(Align2::CENTER_TOP, vec2(0.0, 46.0));
const WIDTH: f32 = 270.0;

#[derive(Default)]
pub(super) struct PauseRequests {
    /// A request from before this time has been granted.
    last_paused_at: Option<Instant>,
}

impl PauseRequests {
    /// Returns the request that stands, if any does.
    fn standing<'a>(&self, frame: &Frame<'_>, context: &RoomContext<'a>) -> Option<&'a Signal> {
        let since_pause = self.last_paused_at.map(|at| frame.now - at);
        let max_age = since_pause
            .unwrap_or(PAUSE_REQUEST_TIME)
            .min(PAUSE_REQUEST_TIME);
        let mut signals = context
            .signals(frame.now, max_age)
            .map(|(signal, _)| signal);
        signals.find(|signal| signal.kind == SignalKind::AskedForPause)
    }

    pub(super) fn show(&mut self, frame: &Frame<'_>, context: &RoomContext<'_>, has_keys: bool) {
        if context.room.phase != Phase::Playing {
            self.last_paused_at = Some(frame.now);
            return;
        }
        if has_keys && context.seat.is_some() && frame.was_pressed(Control::PAUSE) {
            context.send(ClientMessage::AskPause);
        }
        let Some(request) = self.standing(frame, context) else {
            return;
        };

        let is_own = request.name == *context.own_name();
        let may_grant =
            context.is_owner() || (context.seat.is_some() && !context.room.owner_may_pause);
        let words = if is_own {
            "You have asked for a pause".into()
        } else {
            format!("{} asks for a pause", request.name)
        };
        ui::panel(frame.egui, "pause request", ANCHOR, WIDTH, |ui| {
            ui::split_row(
                ui,
                |ui: &mut Ui| ui.label(words),
                |ui| {
                    if may_grant
                        && !is_own
                        && ui::primary_button(ui, &frame.label("Pause", Control::PAUSE)).clicked()
                    {
                        context.send(ClientMessage::AskPause);
                    }
                },
            );
        });
    }
}
