//! The chat lets a player talk to the room, either over a game or in a panel before one.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use egui::{Align2, Area, Id, Key, Margin, Order, ScrollArea, Ui, UiBuilder, Vec2, vec2};
use hordehall_shared::names::ChatText;
use hordehall_shared::protocol::{ChatLine, ClientMessage};

use crate::art::palette::{self, ASH, BONE, INK};
use crate::frame::Frame;
use crate::game_screen::ServerContext;
use crate::profile::Control;
use crate::sound::Sound;
use crate::ui;

const OVERLAY_WIDTH: f32 = 250.0;
/// Over a game, the chat is this far from the bottom left corner, which is clear of any cards.
const OVERLAY_OFFSET: Vec2 = vec2(5.0, -96.0);
/// Over a game, this many of the latest lines show.
const OVERLAY_LINES: usize = 4;
/// Over a game, a line shows for this long.
const LINGER: Duration = Duration::from_secs(9);
/// While the player types over a game, the history has room for this many wrapped lines.
const HISTORY_LINES: usize = 3;
const WRAPPED_LINE_HEIGHT: f32 = 28.0;

/// The lines are oldest first, each with the time at which it came.
type Lines = VecDeque<(Instant, ChatLine)>;

#[derive(Default)]
pub(super) struct Chat {
    draft: String,
    typing: Typing,
    /// This is when the latest line that we have chimed for came.
    last_heard: Option<Instant>,
}

#[derive(Default, PartialEq)]
enum Typing {
    #[default]
    No,
    /// Typing begins with the next frame, so that the key that asked for it is not typed.
    Soon,
    Yes,
}

impl Chat {
    /// Shows the chat over a game, and returns whether it has the keyboard.
    pub(super) fn show_over_game(&mut self, frame: &Frame<'_>, server: ServerContext<'_>) -> bool {
        let lines = &server.state.chat;
        self.chime_for_news(frame, lines);

        let was_typing = self.is_typing();
        // This order keeps it above a dialog.
        let area = Area::new("chat".into())
            .order(Order::Tooltip)
            .interactable(was_typing)
            .fade_in(false)
            .anchor(Align2::LEFT_BOTTOM, OVERLAY_OFFSET);
        area.show(frame.egui, |ui| {
            ui.set_width(OVERLAY_WIDTH);
            if !was_typing {
                show_latest(ui, lines, frame.now);
                return;
            }
            if !lines.is_empty() {
                let height = lines.len().min(HISTORY_LINES) as f32 * WRAPPED_LINE_HEIGHT;
                show_history(ui, lines, height);
            }
            self.show_field(ui, frame, server);
        });

        if !was_typing {
            self.open_on_key(frame);
        }
        self.is_typing()
    }

    pub(super) fn show_in_panel(
        &mut self,
        ui: &mut Ui,
        frame: &Frame<'_>,
        server: ServerContext<'_>,
        height: f32,
    ) {
        let lines = &server.state.chat;
        self.chime_for_news(frame, lines);

        let was_typing = self.is_typing();
        show_history(ui, lines, height);
        self.show_field(ui, frame, server);
        if !was_typing {
            self.open_on_key(frame);
        }
    }

    fn is_typing(&self) -> bool {
        self.typing != Typing::No
    }

    fn open_on_key(&mut self, frame: &Frame<'_>) {
        if frame.pressed(Control::Chat) && !frame.egui.text_edit_focused() {
            self.typing = Typing::Soon;
        }
    }

    fn chime_for_news(&mut self, frame: &Frame<'_>, lines: &Lines) {
        let Some(&(came_at, _)) = lines.back() else {
            return;
        };
        if self.last_heard.is_none_or(|heard| came_at > heard) {
            self.last_heard = Some(came_at);
            frame.play(Sound::Chat);
        }
    }

    fn show_field(&mut self, ui: &mut Ui, frame: &Frame<'_>, server: ServerContext<'_>) {
        let hint = if self.is_typing() {
            "Enter sends. Esc closes".into()
        } else {
            format!("{}: chat", frame.prompt(Control::Chat))
        };
        // It has an id of its own, so that it keeps the focus when a first line appears above it.
        let scope = UiBuilder::new().id(Id::new("chat field"));
        let shown = ui.scope_builder(scope, |ui| {
            ui::text_field(
                ui,
                &mut self.draft,
                &hint,
                f32::INFINITY,
                ChatText::MAX_CHARS,
            )
        });
        let field = shown.inner;

        if self.typing == Typing::Soon {
            // A new box spends its first frame being measured, so we ask until the focus holds.
            if field.has_focus() {
                self.typing = Typing::Yes;
            }
            field.request_focus();
            return;
        }

        if ui::submitted(ui, &field) && !self.draft.trim().is_empty() {
            let text = std::mem::take(&mut self.draft);
            server.send(ClientMessage::Say { text });
        }
        if self.typing == Typing::Yes {
            // Esc closes the field, and must not reach a menu as well.
            ui::take_key(ui, Key::Escape);
        }
        let has_focus = ui.memory(|memory| memory.has_focus(field.id));
        self.typing = if has_focus { Typing::Yes } else { Typing::No };
    }
}

fn show_latest(ui: &mut Ui, lines: &Lines, now: Instant) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let ground = egui::Frame::new()
        .fill(INK.gamma_multiply(0.85))
        .inner_margin(Margin::symmetric(3, 0));
    let first = lines.len().saturating_sub(OVERLAY_LINES);
    for (came_at, line) in lines.range(first..) {
        if now < *came_at + LINGER {
            ground.show(ui, |ui| show_line(ui, line));
        }
    }
}

fn show_history(ui: &mut Ui, lines: &Lines, height: f32) {
    let ground = egui::Frame::new().fill(INK).inner_margin(3);
    let scroll = ScrollArea::vertical()
        .id_salt("chat")
        .auto_shrink(false)
        .stick_to_bottom(true)
        .max_height(height)
        .min_scrolled_height(height);
    ground.show(ui, |ui| {
        scroll.show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (_, line) in lines {
                show_line(ui, line);
            }
        });
    });
}

fn show_line(ui: &mut Ui, line: &ChatLine) {
    let name = format!("{}: ", line.name);
    let name_colour = match line.seat {
        Some(seat) => palette::player(seat),
        None => ASH,
    };
    ui.label(ui::two_tone([(&name, name_colour), (&line.text, BONE)]));
}
