//! Talking to the room: over a game, or as a part of the screen before one.

use std::time::{Duration, Instant};

use egui::{Align2, Order, Ui, vec2};
use hordehall_shared::names::ChatText;
use hordehall_shared::protocol::{ChatLine, ClientMessage};

use super::Stay;
use crate::art::palette::{self, ASH, BONE, INK};
use crate::controls::Control;
use crate::sound::Sound;
use crate::ui;
use crate::window::Frame;

const WIDTH: f32 = 250.0;
/// Over a game, so many lines show for so long.
const LINES: usize = 4;
const LINGER: Duration = Duration::from_secs(9);

#[derive(Default)]
pub(super) struct Chat {
    draft: String,
    typing: Typing,
    /// When the latest line that we have chimed for came.
    heard: Option<Instant>,
}

#[derive(Default, PartialEq)]
enum Typing {
    #[default]
    No,
    /// From the next frame, so that the key that asked for it is not typed.
    Soon,
    Yes,
}

impl Chat {
    /// Returns whether it has the keyboard.
    pub(super) fn over_game(&mut self, frame: &Frame<'_>, stay: &Stay<'_>) -> bool {
        let lines = self.lines(frame, stay);
        let is_typing = self.typing != Typing::No;
        // Above a dialog, and clear of cards.
        let area = egui::Area::new("chat".into())
            .order(Order::Tooltip)
            .interactable(is_typing)
            .fade_in(false);
        area.anchor(Align2::LEFT_BOTTOM, vec2(5.0, -96.0))
            .show(frame.egui, |ui| {
                ui.set_width(WIDTH);
                if is_typing {
                    if !lines.is_empty() {
                        history(ui, &lines, lines.len().min(3) as f32 * 28.0);
                    }
                    return self.field(ui, frame, stay);
                }
                ui.spacing_mut().item_spacing.y = 0.0;
                let latest = &lines[lines.len().saturating_sub(LINES)..];
                for (_, line) in latest.iter().filter(|(at, _)| *at + LINGER > frame.now) {
                    let ground = egui::Frame::new()
                        .fill(INK.gamma_multiply(0.85))
                        .inner_margin(egui::Margin::symmetric(3, 0));
                    ground.show(ui, |ui| say(ui, line));
                }
            });
        self.listen(frame, is_typing);
        self.typing != Typing::No
    }

    pub(super) fn in_panel(
        &mut self,
        ui: &mut Ui,
        frame: &Frame<'_>,
        stay: &Stay<'_>,
        height: f32,
    ) {
        let was_typing = self.typing != Typing::No;
        history(ui, &self.lines(frame, stay), height);
        self.field(ui, frame, stay);
        self.listen(frame, was_typing);
    }

    fn listen(&mut self, frame: &Frame<'_>, was_typing: bool) {
        if !was_typing && frame.pressed(Control::Chat) && !frame.egui.text_edit_focused() {
            self.typing = Typing::Soon;
        }
    }

    fn lines(&mut self, frame: &Frame<'_>, stay: &Stay<'_>) -> Vec<(Instant, ChatLine)> {
        let lines: Vec<_> = stay.link.state().chat.iter().cloned().collect();
        if let Some(&(at, _)) = lines.last().filter(|&&(at, _)| Some(at) > self.heard) {
            self.heard = Some(at);
            frame.speaker.play(Sound::Chat);
        }
        lines
    }

    fn field(&mut self, ui: &mut Ui, frame: &Frame<'_>, stay: &Stay<'_>) {
        let hint = match self.typing {
            Typing::No => format!("{}: chat", frame.prompt(Control::Chat)),
            _ => "Enter sends. Esc closes".into(),
        };
        // Under an id of its own, so that it keeps the focus when a first line appears above it.
        let field = ui
            .scope_builder(
                egui::UiBuilder::new().id(egui::Id::new("chat field")),
                |ui| {
                    ui::field(
                        ui,
                        &mut self.draft,
                        &hint,
                        f32::INFINITY,
                        ChatText::MAX_CHARS,
                    )
                },
            )
            .inner;
        if self.typing == Typing::Soon {
            // Asked for until it holds, as a box that is new spends its first frame being measured.
            self.typing = if field.has_focus() {
                Typing::Yes
            } else {
                Typing::Soon
            };
            return field.request_focus();
        }
        if ui::entered(ui, &field) && !self.draft.trim().is_empty() {
            stay.link.send(ClientMessage::Say {
                text: std::mem::take(&mut self.draft),
            });
        }
        if self.typing == Typing::Yes {
            ui::take_key(ui, egui::Key::Escape);
        }
        self.typing = if ui.memory(|memory| memory.has_focus(field.id)) {
            Typing::Yes
        } else {
            Typing::No
        };
    }
}

fn history(ui: &mut Ui, lines: &[(Instant, ChatLine)], height: f32) {
    egui::Frame::new().fill(INK).inner_margin(3).show(ui, |ui| {
        let scroll = egui::ScrollArea::vertical()
            .id_salt("chat")
            .auto_shrink(false)
            .stick_to_bottom(true);
        scroll
            .max_height(height)
            .min_scrolled_height(height)
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                for (_, line) in lines {
                    say(ui, line);
                }
            });
    });
}

fn say(ui: &mut Ui, line: &ChatLine) {
    ui.label(ui::two_tone([
        (
            &format!("{}: ", line.name),
            line.seat.map_or(ASH, palette::player),
        ),
        (&line.text, BONE),
    ]));
}
