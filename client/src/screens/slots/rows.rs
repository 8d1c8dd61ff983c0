//! These rows describe the player's slots, for both the list and the save form.

use egui::Ui;
use hordehall_shared::protocol::{ClientMessage, SlotSummary};
use hordehall_shared::text::{count, minutes_and_seconds};
use jiff::Timestamp;

use crate::art::palette::{BONE, GOLD};
use crate::game_screen::{GameEntry, ServerContext};
use crate::screens::saved_row;
use crate::ui::{self, Assets};

/// A room that closes leaves its autosave a moment later, and the server does not say so.
const ASK_AGAIN_SECONDS: f64 = 1.0;
/// Pictures are asked for one at a time, as the server has only a short queue for each player.
const BETWEEN_PICTURES_SECONDS: f64 = 0.25;

/// Shows a row for each slot, to which `buttons` adds what can be done with it.
pub(super) fn show(
    ui: &mut Ui,
    assets: &Assets,
    server: ServerContext<'_>,
    games: &[GameEntry],
    height: f32,
    mut buttons: impl FnMut(&mut Ui, &SlotSummary),
) {
    if ui::is_due(ui, "slots", ASK_AGAIN_SECONDS) {
        server.send(ClientMessage::ListSlots);
    }
    let slots = server.state.slots.as_deref();
    let empty = match slots {
        Some(_) => "You have no saved games on this server yet.",
        None => "Asking the server...",
    };

    ui::list(ui, height, slots.unwrap_or_default(), empty, |ui, slot| {
        ui.horizontal(|ui| {
            show_picture(ui, assets, server, games, slot);
            ui.vertical(|ui| {
                ui::split_row(
                    ui,
                    |ui| ui.colored_label(GOLD, &slot.name),
                    |ui| buttons(ui, slot),
                );
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                ui.spacing_mut().item_spacing.y = 2.0;
                ui.colored_label(BONE, format!("{}, {}", slot.game.text, slot.level));
                ui.label(slot.players.join(", "));
                ui::dim_label(ui, describe_saving(slot))
                    .on_hover_text(saved_row::date_of(slot.saved_at));
            });
        });
    });
}

fn show_picture(
    ui: &mut Ui,
    assets: &Assets,
    server: ServerContext<'_>,
    games: &[GameEntry],
    slot: &SlotSummary,
) {
    let answer = server.state.slot_pictures.get(&slot.name);
    let picture = answer.and_then(Option::as_deref);
    let game = GameEntry::find(games, &slot.game.id);
    let is_in_view = saved_row::show_picture(ui, assets, game.zip(picture));
    if is_in_view && answer.is_none() && ui::is_due(ui, "picture", BETWEEN_PICTURES_SECONDS) {
        let slot = slot.name.clone();
        server.send(ClientMessage::AskPicture { slot });
    }
}

fn describe_saving(slot: &SlotSummary) -> String {
    let age = describe_age(Timestamp::now().as_second().saturating_sub(slot.saved_at));
    let played = minutes_and_seconds(slot.seconds_played);
    let note = if slot.automatic {
        ". Rename it to keep it"
    } else {
        ""
    };
    format!("Saved {age}, after {played} of play{note}")
}

fn describe_age(seconds: i64) -> String {
    const UNITS: [(usize, &str); 3] = [(24 * 60 * 60, "day"), (60 * 60, "hour"), (60, "minute")];
    let seconds = usize::try_from(seconds).unwrap_or(0);
    match UNITS.into_iter().find(|&(length, _)| seconds >= length) {
        Some((length, unit)) => format!("{} ago", count(seconds / length, unit)),
        None => "just now".into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_age_is_told_in_its_largest_unit_and_a_clock_that_is_behind_does_no_harm() {
        let ages = [-5, 59, 60, 7300, 86_400].map(describe_age);
        assert_eq!(
            ages,
            [
                "just now",
                "just now",
                "1 minute ago",
                "2 hours ago",
                "1 day ago"
            ]
        );
    }
}
