//! This list shows who holds each seat, and lets the owner give away an absent player's.

use egui::Ui;
use hordehall_shared::games::Seat;
use hordehall_shared::protocol::{ClientMessage, Label, Phase, RoomView, SeatView};

use crate::art::palette::{self, ASH};
use crate::game_screen::RoomContext;
use crate::ui::{self, Assets};

/// More spectators than this are only counted.
const MAX_SPECTATORS_NAMED: u32 = 3;

pub(super) fn show(ui: &mut Ui, assets: &Assets, context: &RoomContext<'_>, height: f32) {
    let seats: Vec<(Seat, &SeatView)> = Seat::all().zip(&context.room.seats).collect();
    let empty = "Nobody is playing.";
    ui::list(ui, height, &seats, empty, |ui, &(seat, view)| {
        let holder = |ui: &mut Ui| show_holder(ui, assets, context, seat, view);
        let status = |ui: &mut Ui| show_status(ui, assets, context, seat, view);
        ui::split_row(ui, holder, status);
    });

    if let Some(spectators) = describe_spectators(context.room) {
        ui::dim_label(ui, spectators);
    }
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
    if room.owner == Some(seat) {
        let crown = assets.art.figure("crown").frame(0);
        assets.icon(ui, crown).on_hover_text("The room's owner");
    }

    if room.phase == Phase::Gathering
        && let Some(kind) = &view.bot
    {
        show_bot(ui, context, seat, kind);
    } else if context.seat == Some(seat) {
        ui::dim_label(ui, "you");
    } else if !view.present {
        if context.is_owner() && room.owner_may_give {
            show_give_button(ui, context, seat);
        }
        ui::dim_label(ui, "away");
    }
}

fn show_bot(ui: &mut Ui, context: &RoomContext<'_>, seat: Seat, kind: &Label) {
    if context.is_owner() {
        let remove = ui.button("Remove");
        if ui::clicked_once(&remove) {
            context.send(ClientMessage::RemoveBot { seat });
        }
    }

    // In a game with roles a bot has a player's figure, so only this label says that it is one.
    let text = if context.room.roles.is_empty() {
        &kind.text
    } else {
        "bot"
    };
    ui::dim_label(ui, text);
}

fn show_give_button(ui: &mut Ui, context: &RoomContext<'_>, seat: Seat) {
    let names = context.people();
    let button = ui.button("Give to");
    if let Some(index) = ui::drop_down(&button, &names, None) {
        let to = names[index].into();
        context.send(ClientMessage::GiveSeat { seat, to });
    }
}

fn describe_spectators(room: &RoomView) -> Option<String> {
    match room.spectators {
        0 => None,
        1..=MAX_SPECTATORS_NAMED => Some(format!("Watching: {}", room.spectator_names.join(", "))),
        total => Some(format!("{total} watching")),
    }
}
