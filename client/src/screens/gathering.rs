//! This screen shows a room before its game, while players arrive and the owner chooses.

use egui::{Button, RichText, Ui};
use hordehall_shared::protocol::{ClientMessage, Label};

use super::chat::Chat;
use super::invite::{self, Invitation};
use super::{access, options, roles, seats};
use crate::art::palette::BONE;
use crate::frame::Frame;
use crate::game_screen::{GameEntry, RoomContext};
use crate::ui;

const WIDTH: f32 = 590.0;
const SEATS_SHOWN: usize = 4;
/// The seats and the chat's history share this height.
const LEFT_COLUMN_HEIGHT: f32 = 190.0;

pub(super) fn show(
    frame: &mut Frame<'_>,
    context: &RoomContext<'_>,
    games: &[GameEntry],
    invitation: &Invitation,
    chat: &mut Chat,
) {
    ui::panel(frame.egui, "gathering", ui::CENTRE, WIDTH, |ui| {
        show_header(ui, context, invitation);
        invite::show(ui, context, invitation);

        ui.columns_const(|[left, right]| {
            let seats_height = ui::list_height(SEATS_SHOWN, SEATS_SHOWN);
            seats::show(left, frame.assets, context, seats_height);

            options::show(right, context, games);
            if let Some(seat) = context.seat {
                roles::show_picker(right, frame, &context.room.roles, seat);
            }

            // The chat gives way to the line of spectators, so that Start stays under the pointer.
            let chat_height = LEFT_COLUMN_HEIGHT - left.min_rect().height();
            chat.show_in_panel(left, frame, context.server, chat_height);
        });

        ui.horizontal(|ui| {
            if context.is_owner() && !context.room.bots.is_empty() {
                show_add_bot(ui, context);
            }
            access::show(ui, context);
            ui::from_right(ui, |ui| show_buttons(ui, context));
        });
    });
}

fn show_header(ui: &mut Ui, context: &RoomContext<'_>, invitation: &Invitation) {
    let title = |ui: &mut Ui| {
        ui::heading(ui, &context.room.game.text);
        ui::dim_label(ui, &invitation.description);
    };
    let code = RichText::new(&context.room.code).font(ui::LARGE);
    ui::split_row(ui, title, |ui| {
        ui.label(code.color(BONE));
        ui::dim_label(ui, "Room code");
    });
}

fn show_add_bot(ui: &mut Ui, context: &RoomContext<'_>) {
    let bots: Vec<&Label> = context.room.bots.iter().rev().collect();
    let texts: Vec<&str> = bots.iter().map(|bot| bot.text.as_str()).collect();
    let button = ui.add_enabled(context.room.free_seats > 0, Button::new("Add a bot"));
    if let Some(index) = ui::drop_down(&button, &texts, None) {
        let kind = bots[index].id.clone();
        context.send(ClientMessage::AddBot { kind });
    }
}

fn show_buttons(ui: &mut Ui, context: &RoomContext<'_>) {
    if context.is_owner() {
        show_start(ui, context);
    }
    if context.can_take_seat() && ui::primary_button(ui, "Take a place").clicked() {
        context.send(ClientMessage::TakeSeat);
    }
    if ui.button("Leave").clicked() {
        context.send(ClientMessage::LeaveRoom);
    }
    if !context.is_owner() {
        ui::dim_label(ui, context.waiting_for_owner("start"));
    }
}

/// Start does nothing while an option holds text that the server has not taken.
fn show_start(ui: &mut Ui, context: &RoomContext<'_>) {
    let is_pressed = ui::default_button(ui, "Start");
    if is_pressed && !options::has_draft(ui, context.room) {
        context.send(ClientMessage::Start);
    }
}
