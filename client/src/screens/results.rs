//! The end screen: how it went, and what to do next.

use egui::{RichText, Ui};
use hordehall_shared::protocol::{ClientMessage, Outcome, Standing};

use super::Stay;
use super::boards::Boards;
use super::menu::Menu;
use crate::art::palette::{self, BONE, MIST};
use crate::sound::Sound;
use crate::ui;
use crate::window::Frame;

const MAX_LIST_HEIGHT: f32 = 204.0;

/// It lasts for as long as one result shows.
pub(super) struct Results {
    /// In place of the standings.
    boards: Option<Boards>,
    /// So that the table behind it can be looked at.
    is_put_aside: bool,
}

impl Results {
    pub(super) fn new(frame: &Frame<'_>, stay: &Stay<'_>, outcome: &Outcome) -> Self {
        // Those who share a win have the same score and note, which a win on a tie-break has not.
        let is_beaten = |seat| {
            let mark = |standing: &Standing| (standing.score, standing.note.clone());
            let own = outcome
                .standings
                .iter()
                .find(|standing| standing.seat == seat);
            outcome.verdict.id != "drawn" && own.map(mark) != outcome.standings.first().map(mark)
        };
        let has_lost = if outcome.team_score.is_some() {
            outcome.verdict.id == "lost"
        } else {
            stay.seat.is_some_and(is_beaten)
        };
        frame
            .speaker
            .play(if has_lost { Sound::Lost } else { Sound::Won });
        Self {
            boards: None,
            is_put_aside: false,
        }
    }

    /// Returns whether it leaves the keys to the game. `is_wanted` brings it back if it was put aside.
    pub(super) fn show(
        &mut self,
        frame: &Frame<'_>,
        stay: &Stay<'_>,
        outcome: &Outcome,
        menu: &mut Menu,
        is_wanted: bool,
    ) -> bool {
        menu.close();
        if self.is_put_aside {
            let area = egui::Area::new("result".into())
                .anchor(egui::Align2::CENTER_TOP, egui::Vec2::ZERO)
                .fade_in(false);
            let is_clicked = area
                .show(frame.egui, |ui| {
                    ui::primary(ui, "Back to the result (Esc)").clicked()
                })
                .inner;
            self.is_put_aside = !(is_wanted || is_clicked || frame.pressed_menu());
            return self.is_put_aside;
        }
        let is_match = outcome.team_score.is_some();
        ui::dialog(frame.egui, &outcome.verdict.text, 480.0, |ui| {
            let detail = |ui: &mut Ui| {
                ui.label(&outcome.detail);
                if is_match {
                    ui.add_space(16.0);
                    ui::quiet(ui, format!("{} FPS", frame.fps));
                }
            };
            let score = outcome.team_score.map(|score| {
                RichText::new(format!("Score {score}"))
                    .font(ui::LARGE)
                    .color(BONE)
            });
            let score = score.or_else(|| rating(stay, outcome));
            ui::split_row(ui, detail, |ui| score.map(|score| ui.label(score)));
            self.boards.take_if(|_| ui::take_key(ui, egui::Key::Escape));
            match &mut self.boards {
                Some(boards) => boards.show(ui, stay.link, MAX_LIST_HEIGHT),
                None => {
                    let rows = outcome.standings.len();
                    let height =
                        ui::list_height(rows, 7) + if is_match { rows as f32 * 19.0 } else { 0.0 };
                    ui::list(
                        ui,
                        height.min(MAX_LIST_HEIGHT),
                        &outcome.standings,
                        "Nobody played.",
                        |ui, standing| standing_row(ui, frame, stay, outcome, standing),
                    );
                }
            }
            if !stay.is_owner() {
                ui::quiet(ui, stay.waiting_for_owner("start the next game"));
            }
            ui::button_row(ui, |ui| self.buttons(ui, stay, outcome, menu));
        });
        false
    }

    fn buttons(&mut self, ui: &mut Ui, stay: &Stay<'_>, outcome: &Outcome, menu: &mut Menu) {
        if stay.is_owner()
            && ui::proceed(
                ui,
                if outcome.team_score.is_some() {
                    "Play again"
                } else {
                    "Rematch"
                },
            )
        {
            stay.link.send(ClientMessage::Start);
        }
        if stay.is_owner() && ui.button("Choose another").clicked() {
            stay.link.send(ClientMessage::Gather {
                game: stay.room.game.id.clone(),
            });
        }
        if stay.can_take_seat() && ui.button("Take a place").clicked() {
            stay.link.send(ClientMessage::TakeSeat);
        }
        if let Some(mode) = &outcome.mode
            && ui
                .add(egui::Button::new("Leaderboard").selected(self.boards.is_some()))
                .clicked()
            && self.boards.take().is_none()
        {
            stay.link.send(ClientMessage::ListBoards);
            self.boards = Some(Boards::opened_at(
                &mode.id,
                outcome.team_score.map_or(0, |_| outcome.standings.len()),
            ));
        }
        self.is_put_aside = outcome.team_score.is_none() && ui.button("Look back").clicked();
        if ui.button("Leave").clicked() {
            menu.leave(stay);
        }
    }
}

/// Ours, after a game that counted.
fn rating(stay: &Stay<'_>, outcome: &Outcome) -> Option<RichText> {
    let has_played = outcome
        .standings
        .iter()
        .any(|standing| Some(standing.seat) == stay.seat);
    let state = stay.link.state();
    let record = state
        .records
        .iter()
        .find(|record| record.game == stay.room.game)
        .filter(|_| has_played && outcome.mode.is_some())?;
    Some(
        RichText::new(format!(
            "Your rating: {} ({:+})",
            record.rating, record.change
        ))
        .color(palette::GOLD),
    )
}

fn standing_row(
    ui: &mut Ui,
    frame: &Frame<'_>,
    stay: &Stay<'_>,
    outcome: &Outcome,
    standing: &Standing,
) {
    let look = frame.look;
    let seat = standing.seat;
    let who = |ui: &mut Ui| {
        let ahead = outcome
            .standings
            .iter()
            .filter(|other| other.score > standing.score)
            .count();
        ui::quiet(ui, format!("{}.", ahead + 1));
        let figure = standing
            .role
            .as_ref()
            .map_or_else(|| stay.figure_of(seat), |role| role.id.clone());
        look.icon(ui, look.art.player(seat, &figure).frame(0));
        ui.colored_label(palette::player(seat), &standing.name);
    };
    ui::split_row(ui, who, |ui| {
        ui.colored_label(
            BONE,
            if outcome.verdict.id == "drawn" {
                "1/2".into()
            } else {
                standing.score.to_string()
            },
        );
        ui.add_space(10.0);
        ui::quiet(ui, &standing.note);
    });
    if !standing.figures.is_empty() {
        ui.horizontal(|ui| {
            ui::quiet(ui, "Damage");
            for (weapon, damage) in &standing.figures {
                ui.spacing_mut().item_spacing.x = 2.0;
                look.icon(ui, look.art.figure(&weapon.id).frame(0))
                    .on_hover_text(&weapon.text);
                ui.spacing_mut().item_spacing.x = 9.0;
                ui.colored_label(MIST, damage.to_string())
                    .on_hover_text(&weapon.text);
            }
        });
    }
}
