//! A room before its game: players arrive, and the owner chooses and starts.

use egui::{RichText, Ui};
use hordehall_shared::protocol::{ClientMessage, RoomOption};

use super::menu::Menu;
use super::{Stay, seats};
use crate::art::palette::BONE;
use crate::ui;
use crate::window::Frame;

pub(super) fn show(frame: &Frame<'_>, stay: &Stay<'_>, whereabouts: &str, menu: &mut Menu) {
    ui::panel(frame.egui, "gathering", ui::CENTRE, 420.0, |ui| {
        ui.horizontal(|ui| {
            ui::heading(ui, &stay.room.game.text);
            ui::from_right(ui, |ui| {
                ui.label(RichText::new(&stay.room.code).font(ui::LARGE).color(BONE));
                ui::quiet(ui, "Room code");
            });
        });
        ui.label(whereabouts);
        ui.columns_const(|[left, right]| {
            seats::show(left, frame.look, stay, ui::list_height(6, 6));
            stay.room.options.iter().for_each(|option| option_row(right, stay, option));
        });
        ui::button_row(ui, |ui| {
            if stay.is_owner() && ui::primary(ui, "Start").clicked() {
                stay.link.send(ClientMessage::Start);
            }
            if stay.can_take_seat() && ui::primary(ui, "Take a place").clicked() {
                stay.link.send(ClientMessage::TakeSeat);
            }
            if ui::cancel(ui, "Leave") {
                menu.leave(stay);
            }
            if !stay.is_owner() {
                ui::quiet(ui, stay.waiting_for_owner("start"));
            }
        });
    });
}

fn option_row(ui: &mut Ui, stay: &Stay<'_>, option: &RoomOption) {
    let chosen =
        option.choices.iter().find(|choice| choice.id == option.chosen).map_or("", |choice| &choice.text);
    ui::quiet(ui, &option.label.text);
    if !stay.is_owner() {
        ui.colored_label(BONE, chosen);
        return;
    }
    let picker = egui::ComboBox::from_id_salt(&option.label.id).width(ui.available_width()).truncate();
    picker.selected_text(chosen).show_ui(ui, |ui| {
        for choice in &option.choices {
            if ui.selectable_label(choice.id == option.chosen, &choice.text).clicked() {
                stay.link.send(ClientMessage::Choose {
                    option: option.label.id.clone(),
                    choice: choice.id.clone(),
                });
            }
        }
    });
}
