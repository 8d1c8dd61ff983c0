//! This list shows the party: who holds each seat, who is ready, and who waits or watches.

use egui::Ui;
use hordehall_shared::games::Seat;
use hordehall_shared::protocol::{ClientMessage, Label, Phase, SeatView};

use super::tally;
use crate::art::palette::{self, ASH, GOLD, LIME, MIST};
use crate::game_screen::RoomContext;
use crate::ui::{self, Assets};

enum Row<'a> {
    Seated(Seat, &'a SeatView),
    Waiting(&'a str),
    Watching(&'a str),
    /// This many more are watching than the server has named.
    Crowd(usize),
}

fn rows<'a>(context: &RoomContext<'a>) -> Vec<Row<'a>> {
    let room = context.room;
    let waiting = &context.party().waiting;
    let seats = Seat::all().zip(&room.seats);
    let mut rows: Vec<Row<'_>> = seats.map(|(seat, view)| Row::Seated(seat, view)).collect();
    rows.extend(waiting.iter().map(|name| Row::Waiting(name)));

    let watching = room
        .spectator_names
        .iter()
        .filter(|name| !waiting.contains(name));
    rows.extend(watching.map(|name| Row::Watching(name)));
    let unnamed = (room.spectators as usize).saturating_sub(room.spectator_names.len());
    if unnamed > 0 {
        rows.push(Row::Crowd(unnamed));
    }
    rows
}

pub(super) fn show(ui: &mut Ui, assets: &Assets, context: &RoomContext<'_>, height: f32) {
    ui::list(
        ui,
        height,
        &rows(context),
        "Nobody is playing.",
        |ui, row| match *row {
            Row::Seated(seat, view) => {
                let holder = |ui: &mut Ui| show_holder(ui, assets, context, seat, view);
                let status = |ui: &mut Ui| show_status(ui, assets, context, seat, view);
                ui::split_row(ui, holder, status);
                if context.room.phase == Phase::Gathering
                    && context.room.roles.is_empty()
                    && let Some(kind) = &view.bot
                {
                    ui::dim_label(ui, &kind.text);
                }
                show_suggestion(ui, context, context.name_of(seat));
            }
            Row::Waiting(name) => show_unseated(ui, name, "plays next"),
            Row::Watching(name) => show_unseated(ui, name, "watching"),
            Row::Crowd(more) => show_unseated(ui, &format!("{more} more"), "watching"),
        },
    );
}

fn show_suggestion(ui: &mut Ui, context: &RoomContext<'_>, name: &str) {
    let mut suggestions = context.party().suggestions.iter();
    let mut games = context.server.state.games.iter();
    if let Some(suggestion) = suggestions.find(|suggestion| suggestion.name == name)
        && let Some(game) = games.find(|game| game.id == suggestion.game)
    {
        ui.colored_label(GOLD, format!("Wants to play {}", game.text));
    }
}

fn show_unseated(ui: &mut Ui, name: &str, status: &str) {
    ui::split_row(
        ui,
        |ui| ui.colored_label(MIST, name),
        |ui| ui::dim_label(ui, status),
    );
}

fn show_holder(
    ui: &mut Ui,
    assets: &Assets,
    context: &RoomContext<'_>,
    seat: Seat,
    view: &SeatView,
) {
    let figure = assets.art.player(seat, context.figure_name_of(seat));
    assets.icon(ui, figure.frame(0));
    let colour = if view.present {
        palette::player(seat)
    } else {
        ASH
    };
    ui.colored_label(colour, context.name_of(seat));
}

fn show_status(
    ui: &mut Ui,
    assets: &Assets,
    context: &RoomContext<'_>,
    seat: Seat,
    view: &SeatView,
) {
    let room = context.room;
    let is_gathering = room.phase == Phase::Gathering;
    if room.owner == Some(seat) {
        let crown = assets.art.figure("crown").frame(0);
        assets.icon(ui, crown).on_hover_text("The room's owner");
    } else if let Some(kind) = &view.bot {
        show_bot(ui, context, seat, kind);
    } else if !view.present {
        if context.is_owner() && room.owner_may_give {
            show_give_button(ui, context, seat);
        }
        ui::dim_label(ui, "away");
    } else if is_gathering {
        show_readiness(ui, assets, context, seat);
    }

    let mut tally = context.party().tally.iter();
    if is_gathering && let Some(row) = tally.find(|row| row.name == context.name_of(seat)) {
        tally::show_wins(ui, assets, context, row);
    }
}

fn show_readiness(ui: &mut Ui, assets: &Assets, context: &RoomContext<'_>, seat: Seat) {
    let name = context.name_of(seat);
    if context.party().ready.iter().any(|ready| ready == name) {
        ui.colored_label(LIME, "ready");
        assets.icon(ui, assets.art.figure("tick").frame(0));
    } else {
        ui::dim_label(ui, "not ready");
    }
}

fn show_bot(ui: &mut Ui, context: &RoomContext<'_>, seat: Seat, kind: &Label) {
    if context.is_owner() && context.room.phase == Phase::Gathering {
        let remove = ui.button("x").on_hover_text("Remove this bot");
        if ui::clicked_once(&remove) {
            context.send(ClientMessage::RemoveBot { seat });
        }
    }
    ui::dim_label(ui, "bot").on_hover_text(&kind.text);
}

fn show_give_button(ui: &mut Ui, context: &RoomContext<'_>, seat: Seat) {
    let names = context.people();
    let button = ui.button("Give to");
    if let Some(index) = ui::drop_down(&button, &names, None) {
        let to = names[index].into();
        context.send(ClientMessage::GiveSeat { seat, to });
    }
}
