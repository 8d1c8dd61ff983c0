//! The first row of the results says how the game ended, with the team's score or our rating.

use egui::{RichText, Ui};
use hordehall_shared::protocol::Outcome;

use super::outcome::{is_team_game, standing_of};
use crate::art::palette::{BONE, GOLD};
use crate::frame::Frame;
use crate::game_screen::RoomContext;
use crate::ui;

pub(super) fn show(ui: &mut Ui, frame: &Frame<'_>, context: &RoomContext<'_>, outcome: &Outcome) {
    let detail = |ui: &mut Ui| {
        ui.label(&outcome.detail);
        if is_team_game(outcome) {
            ui.add_space(16.0);
            ui::dim_label(ui, format!("{} FPS", frame.fps));
        }
    };
    ui::split_row(ui, detail, |ui| {
        if let Some(score) = outcome.team_score {
            let text = RichText::new(format!("Score {score}"));
            ui.label(text.font(ui::LARGE).color(BONE));
        } else if let Some(rating) = describe_rating(context, outcome) {
            ui.colored_label(GOLD, rating);
        }
    });
}

/// Describes our own rating, after a game that counted for it.
fn describe_rating(context: &RoomContext<'_>, outcome: &Outcome) -> Option<String> {
    let seat = context.seat?;
    let has_played = standing_of(outcome, seat).is_some();
    let is_ranked = outcome.mode.is_some();
    if !has_played || !is_ranked {
        return None;
    }

    let records = &context.server.state.records;
    let record = records
        .iter()
        .find(|record| record.game == context.room.game)?;
    let rating = record.rating;
    let change = record.change;
    Some(format!("Your rating: {rating} ({change:+})"))
}
