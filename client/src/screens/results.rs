//! The results say how a game went, and offer what to do next.

use egui::{Align2, Area, Button, Key, RichText, Ui, Vec2};
use hordehall_shared::games::Seat;
use hordehall_shared::protocol::{ClientMessage, Outcome, Standing};

use super::leaderboards::Leaderboards;
use super::menu::Menu;
use crate::art::palette::{self, BONE, GOLD, MIST};
use crate::frame::Frame;
use crate::game_screen::{GameEntry, RoomContext};
use crate::sound::Sound;
use crate::ui::{self, Assets};

const WIDTH: f32 = 480.0;
const MAX_LIST_HEIGHT: f32 = 204.0;
const STANDINGS_SHOWN: usize = 7;
/// In a team's game, each standing has a second line for its figures.
const FIGURES_HEIGHT: f32 = 19.0;

/// These are the ids of the verdicts that are not a win.
const LOST: &str = "lost";
const DRAWN: &str = "drawn";

/// This lasts for as long as one result shows.
pub(super) struct Results {
    /// These show in place of the standings.
    leaderboards: Option<Leaderboards>,
    /// The results can be put aside, so that the table behind them can be looked at.
    is_put_aside: bool,
}

impl Results {
    /// Begins to show an outcome, with the sound of a win or a loss.
    pub(super) fn new(frame: &Frame<'_>, own_seat: Option<Seat>, outcome: &Outcome) -> Self {
        let has_lost = if is_team_game(outcome) {
            outcome.verdict.id == LOST
        } else {
            own_seat.is_some_and(|seat| is_beaten(outcome, seat))
        };
        frame.play(if has_lost { Sound::Lost } else { Sound::Won });
        Self {
            leaderboards: None,
            is_put_aside: false,
        }
    }

    /// Shows the results, and returns whether they leave the keys to the game.
    ///
    /// `is_wanted` brings them back if they were put aside.
    pub(super) fn show(
        &mut self,
        frame: &Frame<'_>,
        context: &RoomContext<'_>,
        game: Option<&GameEntry>,
        outcome: &Outcome,
        menu: &mut Menu,
        is_wanted: bool,
    ) -> bool {
        // The game is over, so whatever was open no longer applies.
        menu.close();

        if self.is_put_aside {
            let is_clicked = show_way_back(frame.egui);
            if is_wanted || is_clicked || frame.pressed_menu() {
                self.is_put_aside = false;
            }
            return self.is_put_aside;
        }

        ui::dialog(frame.egui, &outcome.verdict.text, WIDTH, |ui| {
            show_summary(ui, frame, context, outcome);

            if self.leaderboards.is_some() && ui::take_key(ui, Key::Escape) {
                self.leaderboards = None;
            }
            if let Some(leaderboards) = &mut self.leaderboards {
                let boards = context.server.state.boards.as_deref();
                leaderboards.show(ui, boards, MAX_LIST_HEIGHT);
            } else {
                show_standings(ui, frame.assets, context, game, outcome);
            }

            if !context.is_owner() {
                ui::dim_label(ui, context.waiting_for_owner("start the next game"));
            }
            ui::button_row(ui, |ui| self.show_buttons(ui, context, outcome, menu));
        });
        false
    }

    fn show_buttons(
        &mut self,
        ui: &mut Ui,
        context: &RoomContext<'_>,
        outcome: &Outcome,
        menu: &mut Menu,
    ) {
        if context.is_owner() {
            let again = if is_team_game(outcome) {
                "Play again"
            } else {
                "Rematch"
            };
            if ui::default_button(ui, again) {
                context.send(ClientMessage::Start);
            }
            if ui.button("Choose another").clicked() {
                let game = context.room.game.id.clone();
                context.send(ClientMessage::Gather { game });
            }
        }
        if context.can_take_seat() && ui.button("Take a place").clicked() {
            context.send(ClientMessage::TakeSeat);
        }
        self.show_leaderboard_switch(ui, context, outcome);
        if !is_team_game(outcome) && ui.button("Look back").clicked() {
            self.is_put_aside = true;
        }
        if ui.button("Leave").clicked() {
            menu.leave_room(context);
        }
    }

    fn show_leaderboard_switch(
        &mut self,
        ui: &mut Ui,
        context: &RoomContext<'_>,
        outcome: &Outcome,
    ) {
        let Some(mode) = &outcome.mode else {
            return;
        };
        let is_showing = self.leaderboards.is_some();
        let switch = ui.add(Button::new("Leaderboard").selected(is_showing));
        if !switch.clicked() {
            return;
        }

        if is_showing {
            self.leaderboards = None;
        } else {
            context.send(ClientMessage::ListBoards);
            let team_size = is_team_game(outcome).then_some(outcome.standings.len());
            self.leaderboards = Some(Leaderboards::opened_at(&mode.id, team_size));
        }
    }
}

fn is_team_game(outcome: &Outcome) -> bool {
    outcome.team_score.is_some()
}

fn standing_of(outcome: &Outcome, seat: Seat) -> Option<&Standing> {
    outcome
        .standings
        .iter()
        .find(|standing| standing.seat == seat)
}

fn is_beaten(outcome: &Outcome, seat: Seat) -> bool {
    let Some(best) = outcome.standings.first() else {
        return false;
    };
    // Those who share a win have the same score and note, which a win on a tie-break has not.
    let shares_win = standing_of(outcome, seat)
        .is_some_and(|own| own.score == best.score && own.note == best.note);
    outcome.verdict.id != DRAWN && !shares_win
}

/// Shows the button that brings the results back, and returns whether it was clicked.
fn show_way_back(egui: &egui::Context) -> bool {
    let area = Area::new("result".into())
        .anchor(Align2::CENTER_TOP, Vec2::ZERO)
        .fade_in(false);
    let button = area.show(egui, |ui| {
        ui::primary_button(ui, "Back to the result (Esc)")
    });
    button.inner.clicked()
}

fn show_summary(ui: &mut Ui, frame: &Frame<'_>, context: &RoomContext<'_>, outcome: &Outcome) {
    let detail = |ui: &mut Ui| {
        ui.label(&outcome.detail);
        if is_team_game(outcome) {
            ui.add_space(16.0);
            ui::dim_label(ui, format!("{} FPS", frame.fps));
        }
    };
    ui::split_row(ui, detail, |ui| {
        if let Some(score) = outcome.team_score {
            ui.label(
                RichText::new(format!("Score {score}"))
                    .font(ui::LARGE)
                    .color(BONE),
            );
        } else if let Some(rating) = describe_rating(context, outcome) {
            ui.colored_label(GOLD, rating);
        }
    });
}

/// Describes our own rating, after a game that counted for it.
fn describe_rating(context: &RoomContext<'_>, outcome: &Outcome) -> Option<String> {
    let has_played = standing_of(outcome, context.seat?).is_some();
    if !has_played || outcome.mode.is_none() {
        return None;
    }
    let records = &context.server.state.records;
    let record = records
        .iter()
        .find(|record| record.game == context.room.game)?;
    Some(format!(
        "Your rating: {} ({:+})",
        record.rating, record.change
    ))
}

fn show_standings(
    ui: &mut Ui,
    assets: &Assets,
    context: &RoomContext<'_>,
    game: Option<&GameEntry>,
    outcome: &Outcome,
) {
    let standings = &outcome.standings;
    let mut height = ui::list_height(standings.len(), STANDINGS_SHOWN);
    if is_team_game(outcome) {
        height += standings.len() as f32 * FIGURES_HEIGHT;
    }
    let height = height.min(MAX_LIST_HEIGHT);
    let figures_title = game.and_then(|game| game.figures_title);

    ui::list(ui, height, standings, "Nobody played.", |ui, standing| {
        show_standing(ui, assets, context, outcome, standing);
        if !standing.figures.is_empty() {
            ui.horizontal(|ui| show_figures(ui, assets, figures_title, standing));
        }
    });
}

fn show_standing(
    ui: &mut Ui,
    assets: &Assets,
    context: &RoomContext<'_>,
    outcome: &Outcome,
    standing: &Standing,
) {
    let seat = standing.seat;
    let ahead = outcome
        .standings
        .iter()
        .filter(|other| other.score > standing.score);
    let rank = ahead.count() + 1;
    let figure = match &standing.role {
        Some(role) => &role.id,
        None => context.figure_of(seat),
    };
    let score = if outcome.verdict.id == DRAWN {
        "1/2".into()
    } else {
        standing.score.to_string()
    };

    let who = |ui: &mut Ui| {
        ui::dim_label(ui, format!("{rank}."));
        assets.icon(ui, assets.art.player(seat, figure).frame(0));
        ui.colored_label(palette::player(seat), &standing.name);
    };
    ui::split_row(ui, who, |ui| {
        ui.colored_label(BONE, score);
        ui.add_space(10.0);
        ui::dim_label(ui, &standing.note);
    });
}

/// Shows each of a player's figures, after the icon of what it counts.
fn show_figures(ui: &mut Ui, assets: &Assets, title: Option<&str>, standing: &Standing) {
    if let Some(title) = title {
        ui::dim_label(ui, title);
    }
    for (label, amount) in &standing.figures {
        ui.spacing_mut().item_spacing.x = 2.0;
        let icon = assets.art.figure(&label.id).frame(0);
        assets.icon(ui, icon).on_hover_text(&label.text);

        ui.spacing_mut().item_spacing.x = 9.0;
        ui.colored_label(MIST, amount.to_string())
            .on_hover_text(&label.text);
    }
}
