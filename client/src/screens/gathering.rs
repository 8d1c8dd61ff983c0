//! A room before its game: players arrive, and the owner chooses and starts.

use egui::{RichText, Ui};
use hordehall_shared::games::GameKind;
use hordehall_shared::protocol::{ClientMessage, Label, RoomOption};

use super::chat::Chat;
use super::menu::Menu;
use super::{Stay, heroes, seats};
use crate::art::palette::BONE;
use crate::ui;
use crate::window::Frame;

pub(super) fn show(
    frame: &mut Frame<'_>,
    stay: &Stay<'_>,
    whereabouts: &str,
    menu: &mut Menu,
    chat: &mut Chat,
) {
    ui::panel(frame.egui, "gathering", ui::CENTRE, 590.0, |ui| {
        ui::split_row(
            ui,
            |ui| ui::heading(ui, &stay.room.game.text),
            |ui| {
                ui.label(RichText::new(&stay.room.code).font(ui::LARGE).color(BONE));
                ui::quiet(ui, "Room code");
            },
        );
        ui.label(whereabouts);
        ui.columns_const(|[left, right]| {
            seats::show(left, frame.look, stay, ui::list_height(4, 4));
            options(right, stay);
            if let Some(seat) = stay.seat {
                heroes::picker(right, frame, &stay.room.roles, seat);
            }
            // It gives way to the line of spectators, so that Start stays under the pointer.
            chat.in_panel(left, frame, stay, 190.0 - left.min_rect().height());
        });
        ui.horizontal(|ui| {
            if stay.is_owner() && !stay.room.bots.is_empty() {
                ui.add_enabled_ui(stay.room.free_seats > 0, |ui| {
                    ui.menu_button("Add a bot", |ui| bot_menu(ui, stay))
                });
            }
            ui::from_right(ui, |ui| buttons(ui, stay, menu));
        });
    });
}

fn buttons(ui: &mut Ui, stay: &Stay<'_>, menu: &mut Menu) {
    if stay.is_owner() && ui::proceed(ui, "Start") {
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

fn bot_menu(ui: &mut Ui, stay: &Stay<'_>) {
    for bot in stay.room.bots.iter().rev() {
        if ui.button(&bot.text).clicked() {
            stay.link.send(ClientMessage::AddBot { kind: bot.id.clone() });
            ui.close();
        }
    }
}

fn options(ui: &mut Ui, stay: &Stay<'_>) {
    let mut choices = stay.link.state().games.clone();
    choices.retain(|game| GameKind::from_id(&game.id).is_some());
    let game = RoomOption { label: Label::new("game", "Game"), choices, chosen: stay.room.game.id.clone() };
    if let Some(game) = option_row(ui, stay, &game) {
        stay.link.send(ClientMessage::Gather { game });
    }
    for option in &stay.room.options {
        if let Some(choice) = option_row(ui, stay, option) {
            stay.link.send(ClientMessage::Choose { option: option.label.id.clone(), choice });
        }
    }
}

/// Returns the id of what the owner has just picked.
fn option_row(ui: &mut Ui, stay: &Stay<'_>, option: &RoomOption) -> Option<String> {
    let chosen =
        option.choices.iter().find(|choice| choice.id == option.chosen).map_or("", |choice| &choice.text);
    ui::split_row(
        ui,
        |ui| drop(ui::quiet(ui, &option.label.text)),
        |ui| {
            if !stay.is_owner() {
                ui.colored_label(BONE, chosen);
                return None;
            }
            let text = ui::shortened(ui, chosen, 150.0);
            let picker = egui::ComboBox::from_id_salt(&option.label.id).width(116.0).selected_text(text);
            let picked = picker.show_ui(ui, |ui| {
                let picked = option
                    .choices
                    .iter()
                    .filter(|choice| ui.selectable_label(choice.id == option.chosen, &choice.text).clicked());
                // A key, unlike a click, would leave the list open.
                picked.last().map(|choice| choice.id.clone()).inspect(|_| ui.close())
            });
            picked.inner.flatten()
        },
    )
}
