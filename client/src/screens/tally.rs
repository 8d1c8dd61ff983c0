//! The tally says who has won what since the party came together.

use egui::Ui;
use hordehall_shared::games::Seat;
use hordehall_shared::protocol::TallyRow;
use hordehall_shared::text::count;

use crate::art::palette::{self, GOLD, MIST};
use crate::game_screen::RoomContext;
use crate::ui::{self, Assets};

pub(super) fn show(ui: &mut Ui, assets: &Assets, context: &RoomContext<'_>) {
    let party = context.party();
    let games = count(party.games_played as usize, "game");
    ui::split_row(
        ui,
        |ui| ui.colored_label(GOLD, "Tonight"),
        |ui| ui::dim_label(ui, games),
    );

    let height = ui.available_height() - ui::LIST_MARGINS;
    ui::list(
        ui,
        height,
        &party.tally,
        "No game is finished yet.",
        |ui, row| {
            let seat = context
                .room
                .seats
                .iter()
                .position(|seat| seat.holder.as_ref() == Some(&row.name));
            let colour = seat.map_or(MIST, |index| palette::player(Seat(index as u8)));
            ui::split_row(
                ui,
                |ui| ui.colored_label(colour, &row.name),
                |ui| show_wins(ui, assets, context, row),
            );
            if !row.wins.is_empty() {
                ui::dim_label(ui, describe_wins(context, row));
            }
        },
    );
}

/// Adds a cup and a number to a row that is laid out from the right, for someone who has won.
pub(super) fn show_wins(ui: &mut Ui, assets: &Assets, context: &RoomContext<'_>, row: &TallyRow) {
    if row.wins.is_empty() {
        return;
    }
    ui.colored_label(GOLD, row.total().to_string());
    let cup = assets.art.figure("good_game").frame(0);
    assets
        .icon(ui, cup)
        .on_hover_text(describe_wins(context, row));
}

fn describe_wins(context: &RoomContext<'_>, row: &TallyRow) -> String {
    let games = &context.server.state.games;
    let describe = |(id, wins): &(String, u32)| {
        let title = games
            .iter()
            .find(|game| game.id == *id)
            .map_or(id, |game| &game.text);
        format!("{title} {wins}")
    };
    let parts: Vec<String> = row.wins.iter().map(describe).collect();
    parts.join(", ")
}
