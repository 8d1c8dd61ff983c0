//! The end screen: how it went, and what to do next.

use egui::{RichText, Ui};
use hordehall_shared::protocol::{ClientMessage, Outcome};

use super::Stay;
use super::menu::Menu;
use crate::art::palette::{self, BONE};
use crate::ui;
use crate::window::Frame;

pub(super) fn show(frame: &Frame<'_>, stay: &Stay<'_>, outcome: &Outcome, menu: &mut Menu) {
    menu.close();
    let is_match = outcome.team_score.is_some();
    ui::dialog(frame.egui, &outcome.verdict.text, 360.0, |ui| {
        ui::split_row(
            ui,
            |ui| drop(ui.label(&outcome.detail)),
            |ui| is_match.then(|| ui::quiet(ui, format!("{} FPS", frame.fps))),
        );
        if let Some(score) = outcome.team_score {
            ui.label(RichText::new(format!("Score {score}")).font(ui::LARGE).color(BONE));
        }
        let height = ui::list_height(outcome.standings.len(), if is_match { 6 } else { 7 });
        ui::list(ui, height, &outcome.standings, "Nobody played.", |ui, standing| {
            let who = |ui: &mut Ui| {
                let ahead = outcome.standings.iter().filter(|other| other.score > standing.score).count();
                ui::quiet(ui, format!("{}.", ahead + 1));
                frame
                    .look
                    .icon(ui, frame.look.art.player(standing.seat, stay.is_bot(standing.seat)).frame(0));
                ui.colored_label(palette::player(standing.seat), &standing.name);
            };
            ui::split_row(ui, who, |ui| {
                ui.colored_label(BONE, standing.score.to_string());
                ui.add_space(10.0);
                ui::quiet(ui, &standing.note);
            });
        });
        if !stay.is_owner() {
            ui::quiet(ui, stay.waiting_for_owner("start the next game"));
        }
        ui::button_row(ui, |ui| {
            if stay.is_owner() && ui::proceed(ui, if is_match { "Play again" } else { "Rematch" }) {
                stay.link.send(ClientMessage::Start);
            }
            if stay.is_owner() && ui.button("Choose another").clicked() {
                stay.link.send(ClientMessage::Gather { game: stay.room.game.id.clone() });
            }
            if stay.can_take_seat() && ui.button("Take a place").clicked() {
                stay.link.send(ClientMessage::TakeSeat);
            }
            if ui.button("Leave").clicked() {
                menu.leave(stay);
            }
        });
    });
}
