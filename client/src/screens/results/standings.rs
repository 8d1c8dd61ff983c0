//! The standings list each player's rank, score and figures, with the best first.

use egui::Ui;
use hordehall_shared::protocol::{Outcome, Standing};

use super::outcome::{is_draw, is_team_game, rank_of};
use crate::art::palette::{self, BONE, MIST};
use crate::game_screen::{GameEntry, RoomContext};
use crate::ui::{self, Assets};

pub(super) const MAX_HEIGHT: f32 = 204.0;
const STANDINGS_SHOWN: usize = 7;
/// In a team's game, each standing has a second line for its figures.
const FIGURES_HEIGHT: f32 = 19.0;
const GAP_AFTER_ICON: f32 = 2.0;
const GAP_AFTER_AMOUNT: f32 = 9.0;

pub(super) fn show(
    ui: &mut Ui,
    assets: &Assets,
    context: &RoomContext<'_>,
    game: Option<&GameEntry>,
    outcome: &Outcome,
) {
    let standings = &outcome.standings;
    let height = list_height(outcome);
    let figures_title = game.and_then(|game| game.figures_title);

    ui::list(ui, height, standings, "Nobody played.", |ui, standing| {
        show_standing(ui, assets, context, outcome, standing);
        if !standing.figures.is_empty() {
            ui.horizontal(|ui| show_figures(ui, assets, figures_title, standing));
        }
    });
}

fn list_height(outcome: &Outcome) -> f32 {
    let rows = outcome.standings.len();
    let mut height = ui::list_height(rows, STANDINGS_SHOWN);
    if is_team_game(outcome) {
        height += rows as f32 * FIGURES_HEIGHT;
    }
    height.min(MAX_HEIGHT)
}

fn show_standing(
    ui: &mut Ui,
    assets: &Assets,
    context: &RoomContext<'_>,
    outcome: &Outcome,
    standing: &Standing,
) {
    let seat = standing.seat;
    let rank = rank_of(outcome, standing);
    let role = match &standing.role {
        Some(role) => Some(role.id.as_str()),
        None => context.figure_name_of(seat),
    };
    let score = if is_draw(outcome) {
        "1/2".into()
    } else {
        standing.score.to_string()
    };

    let who = |ui: &mut Ui| {
        ui::dim_label(ui, format!("{rank}."));
        let sprite = assets.art.player(seat, role).frame(0);
        assets.icon(ui, sprite);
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
        ui.spacing_mut().item_spacing.x = GAP_AFTER_ICON;
        let icon = assets.art.figure(&label.id).frame(0);
        assets.icon(ui, icon).on_hover_text(&label.text);

        ui.spacing_mut().item_spacing.x = GAP_AFTER_AMOUNT;
        ui.colored_label(MIST, amount.to_string())
            .on_hover_text(&label.text);
    }
}
