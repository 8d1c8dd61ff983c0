//! A room before its game: players arrive, and the owner chooses and starts.

use egui::{Button, Rect, RichText, Ui, vec2};
use hordehall_shared::games::GameKind;
use hordehall_shared::protocol::{Choices, ClientMessage, Label, RoomOption};

use super::chat::Chat;
use super::menu::Menu;
use super::{Stay, heroes, invite, seats};
use crate::art::palette::{BONE, ORANGE};
use crate::ui;
use crate::window::Frame;

pub(super) fn show(frame: &mut Frame<'_>, stay: &Stay<'_>, menu: &mut Menu, chat: &mut Chat) {
    ui::panel(frame.egui, "gathering", ui::CENTRE, 590.0, |ui| {
        ui::split_row(
            ui,
            |ui| {
                ui::heading(ui, &stay.room.game.text);
                ui::quiet(ui, &stay.invitation.whereabouts.text);
            },
            |ui| {
                ui.label(RichText::new(&stay.room.code).font(ui::LARGE).color(BONE));
                ui::quiet(ui, "Room code");
            },
        );
        invite::show(ui, stay);
        ui.columns_const(|[left, right]| {
            seats::show(left, frame.look, stay, ui::list_height(4, 4));
            options(right, stay);
            super::maps::chosen(right, stay.link, Choices(&stay.room.options).get("map"));
            if let Some(seat) = stay.seat {
                heroes::picker(right, frame, &stay.room.roles, seat);
            }
            // It gives way to the line of spectators, so that Start stays under the pointer.
            chat.in_panel(left, frame, stay, 190.0 - left.min_rect().height());
        });
        ui.horizontal(|ui| {
            if stay.is_owner() && !stay.room.bots.is_empty() {
                add_bot(ui, stay);
            }
            invite::access(ui, stay);
            ui::from_right(ui, |ui| buttons(ui, stay, menu));
        });
    });
}

fn buttons(ui: &mut Ui, stay: &Stay<'_>, menu: &mut Menu) {
    let is_settled = |ui: &Ui| {
        stay.room
            .options
            .iter()
            .all(|option| ui.data(|data| data.get_temp::<String>(draft_id(stay, option)).is_none()))
    };
    if stay.is_owner() && ui::proceed(ui, "Start") && is_settled(ui) {
        stay.link.send(ClientMessage::Start);
    }
    if stay.can_take_seat() && ui::primary(ui, "Take a place").clicked() {
        stay.link.send(ClientMessage::TakeSeat);
    }
    if ui.button("Leave").clicked() {
        menu.leave(stay);
    }
    if !stay.is_owner() {
        ui::quiet(ui, stay.waiting_for_owner("start"));
    }
}

fn add_bot(ui: &mut Ui, stay: &Stay<'_>) {
    let bots: Vec<&Label> = stay.room.bots.iter().rev().collect();
    let button = ui.add_enabled(stay.room.free_seats > 0, Button::new("Add a bot"));
    if let Some(nth) = ui::drop_down(
        &button,
        &bots.iter().map(|bot| bot.text.as_str()).collect::<Vec<_>>(),
        None,
    ) {
        stay.link.send(ClientMessage::AddBot {
            kind: bots[nth].id.clone(),
        });
    }
}

fn options(ui: &mut Ui, stay: &Stay<'_>) {
    let mut choices = stay.link.state().games.clone();
    choices.retain(|game| GameKind::from_id(&game.id).is_some());
    let game = RoomOption {
        chosen: stay.room.game.id.clone(),
        ..RoomOption::among(Label::new("game", "Game"), choices)
    };
    if let Some(game) = option_row(ui, stay, &game) {
        stay.link.send(ClientMessage::Gather { game });
    }
    for option in &stay.room.options {
        if let Some(choice) = option_row(ui, stay, option) {
            stay.link.send(ClientMessage::Choose {
                option: option.label.id.clone(),
                choice,
            });
        }
    }
}

/// Of text that has been typed for an option, and that the server has not taken.
fn draft_id(stay: &Stay<'_>, option: &RoomOption) -> egui::Id {
    egui::Id::new(("typed", &stay.room.code, &option.label.id))
}

/// The text, once the owner has left the field. If the server refuses it, it stays there to be mended.
fn typed(ui: &mut Ui, stay: &Stay<'_>, option: &RoomOption) -> Option<String> {
    let id = draft_id(stay, option);
    let mut text: String = ui
        .data(|data| data.get_temp(id))
        .unwrap_or_else(|| option.chosen.clone());
    let hint = option.choices.first().map_or("", |usual| &usual.text);
    let field = ui::field(ui, &mut text, hint, 170.0, RoomOption::MAX_TYPED_CHARS);
    // Enter is the field's, and must not start the game as well.
    ui::entered(ui, &field);
    let is_taken = text.trim() == option.chosen;
    if is_taken && !field.has_focus() {
        ui.data_mut(|data| data.remove::<String>(id));
    } else {
        ui.data_mut(|data| data.insert_temp(id, text.clone()));
    }
    if !is_taken && !field.has_focus() {
        ui.painter().rect_stroke(
            field.rect,
            0,
            egui::Stroke::new(1.0, ORANGE),
            egui::StrokeKind::Inside,
        );
    }
    (field.lost_focus() && !is_taken).then(|| text.trim().into())
}

/// Returns the id of what the owner has just picked.
fn option_row(ui: &mut Ui, stay: &Stay<'_>, option: &RoomOption) -> Option<String> {
    let chosen = option
        .choices
        .iter()
        .find(|choice| choice.id == option.chosen)
        .map_or(&option.chosen, |choice| &choice.text);
    ui::split_row(
        ui,
        |ui| drop(ui::quiet(ui, &option.label.text)),
        |ui| {
            if !stay.is_owner() {
                ui.colored_label(BONE, ui::shortened(ui, chosen, 170.0));
                return None;
            } else if option.takes_text {
                return typed(ui, stay, option);
            }
            let button = Button::new(ui::shortened(ui, chosen, 150.0))
                .right_text("  ")
                .min_size(vec2(130.0, 0.0));
            let button = ui.push_id(&option.label.id, |ui| ui.add(button)).inner;
            for row in 0..4_u8 {
                let centre = button.rect.right_center() + vec2(-9.5, f32::from(row) - 1.0);
                ui.painter().rect_filled(
                    Rect::from_center_size(centre, vec2(f32::from(7 - 2 * row), 1.0)),
                    0,
                    BONE,
                );
            }
            let choices: Vec<&str> = option
                .choices
                .iter()
                .map(|choice| choice.text.as_str())
                .collect();
            let current = option
                .choices
                .iter()
                .position(|choice| choice.id == option.chosen);
            ui::drop_down(&button, &choices, current).map(|nth| option.choices[nth].id.clone())
        },
    )
}
