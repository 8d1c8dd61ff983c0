//! These rows describe the player's slots, for both the list and the save form.

use egui::Ui;
use hordehall_shared::protocol::{ClientMessage, SlotSummary};
use hordehall_shared::text::minutes_and_seconds;
use jiff::Timestamp;
use jiff::tz::TimeZone;

use crate::art::palette::GOLD;
use crate::game_screen::ServerContext;
use crate::ui;

const ASK_AGAIN_SECONDS: f64 = 6.0;

/// Shows a row for each slot, to which `buttons` adds what can be done with it.
pub(super) fn show(
    ui: &mut Ui,
    server: ServerContext<'_>,
    height: f32,
    mut buttons: impl FnMut(&mut Ui, &SlotSummary),
) {
    let slots = server.state.slots.as_deref();
    let empty = if slots.is_some() {
        "You have no save slots on this server yet."
    } else {
        ask_again_when_due(ui, server);
        "Asking the server..."
    };

    ui::list(ui, height, slots.unwrap_or_default(), empty, |ui, slot| {
        ui::split_row(
            ui,
            |ui| ui.colored_label(GOLD, &slot.name),
            |ui| buttons(ui, slot),
        );
        ui.label(describe_game(slot));
        ui::dim_label(ui, describe_saving(slot));
    });
}

/// The first request fails while a hall's database is away, so it is repeated.
fn ask_again_when_due(ui: &Ui, server: ServerContext<'_>) {
    let now = ui.input(|input| input.time);
    let frame_seconds = ui.input(|input| f64::from(input.unstable_dt));
    if now % ASK_AGAIN_SECONDS < frame_seconds {
        server.send(ClientMessage::ListSlots);
    }
}

fn describe_game(slot: &SlotSummary) -> String {
    let played = minutes_and_seconds(slot.seconds_played);
    format!("{} - {} - {played} played", slot.game.text, slot.level)
}

fn describe_saving(slot: &SlotSummary) -> String {
    let saved_at = Timestamp::from_second(slot.saved_at).unwrap_or_default();
    let saved_at = saved_at.to_zoned(TimeZone::system());
    let date = saved_at.strftime("%-d %b %Y, %H:%M");
    let players = slot.players.join(", ");
    let note = if slot.automatic {
        " - rename it to keep it"
    } else {
        ""
    };
    format!("{date} - {players}{note}")
}
