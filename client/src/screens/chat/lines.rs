//! This module shows what has been said in the chat.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use egui::{Margin, ScrollArea, Ui};
use hordehall_shared::protocol::{ChatLine, SignalKind};

use crate::art::palette::{self, ASH, BONE, INK};
use crate::frame::Frame;
use crate::game_screen::{RoomContext, reactions};
use crate::ui;

/// Over a game, this many of the latest lines show.
const OVERLAY_LINES: usize = 4;
/// Over a game, a line shows for this long.
const OVERLAY_LINE_TIME: Duration = Duration::from_secs(9);
/// While the player types over a game, the history has room for this many wrapped lines.
const SHORT_HISTORY_LINES: usize = 3;
const WRAPPED_LINE_HEIGHT: f32 = 28.0;

/// The lines are oldest first, each with the time at which it came.
pub(super) type Lines = VecDeque<(Instant, ChatLine)>;

/// Shows the lines that have only just come, and the reactions of spectators, who have no figure.
pub(super) fn show_latest(ui: &mut Ui, frame: &Frame<'_>, context: &RoomContext<'_>) {
    let mut lines = context.server.state.chat.clone();
    for (at, signal) in &context.server.state.signals {
        if let SignalKind::Reaction(reaction) = signal.kind
            && signal.seat.is_none()
        {
            let line = ChatLine {
                name: signal.name.clone(),
                seat: None,
                text: reactions::control_of(reaction).title.into(),
            };
            lines.push_back((*at, line));
        }
    }
    lines.make_contiguous().sort_by_key(|&(at, _)| at);

    ui.spacing_mut().item_spacing.y = 0.0;
    let ground = egui::Frame::new()
        .fill(INK.gamma_multiply(0.85))
        .inner_margin(Margin::symmetric(3, 0));
    let first = lines.len().saturating_sub(OVERLAY_LINES);
    for (came_at, line) in lines.range(first..) {
        if frame.now < *came_at + OVERLAY_LINE_TIME {
            ground.show(ui, |ui| show_line(ui, line));
        }
    }
}

/// Shows the history in a box that grows with it, up to a few lines.
pub(super) fn show_short_history(ui: &mut Ui, lines: &Lines) {
    if lines.is_empty() {
        return;
    }
    let lines_shown = lines.len().min(SHORT_HISTORY_LINES);
    show_history(ui, lines, lines_shown as f32 * WRAPPED_LINE_HEIGHT);
}

/// Shows all the lines, in a box that scrolls.
pub(super) fn show_history(ui: &mut Ui, lines: &Lines, height: f32) {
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
