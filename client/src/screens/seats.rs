//! The list of who holds each seat, where the owner can hand on the seat of someone who is away.

use egui::Ui;
use hordehall_shared::games::Seat;
use hordehall_shared::protocol::{ClientMessage, Phase};

use super::Stay;
use crate::art::palette::{self, ASH};
use crate::ui::{self, Look};

pub(super) fn show(ui: &mut Ui, look: &Look, stay: &Stay<'_>, height: f32) {
    let seats: Vec<_> = Seat::all().zip(&stay.room.seats).collect();
    ui::list(
        ui,
        height,
        &seats,
        "Nobody is playing.",
        |ui, &(seat, view)| {
            let who = |ui: &mut Ui| {
                look.icon(ui, look.art.player(seat, &stay.figure_of(seat)).frame(0));
                ui.colored_label(
                    if view.present {
                        palette::player(seat)
                    } else {
                        ASH
                    },
                    stay.name_of(seat),
                );
            };
            ui::split_row(ui, who, |ui| {
                if stay.room.owner == Some(seat) {
                    look.icon(ui, look.art.figure("crown").frame(0))
                        .on_hover_text("The room's owner");
                }
                if let Some(kind) = view
                    .bot
                    .as_ref()
                    .filter(|_| stay.room.phase == Phase::Gathering)
                {
                    if stay.is_owner() && ui::clicked_once(&ui.button("Remove")) {
                        stay.link.send(ClientMessage::RemoveBot { seat });
                    }
                    ui::quiet(
                        ui,
                        if stay.room.roles.is_empty() {
                            &kind.text
                        } else {
                            "bot"
                        },
                    );
                } else if stay.seat == Some(seat) {
                    ui::quiet(ui, "you");
                } else if !view.present {
                    if stay.is_owner() && stay.room.owner_may_give {
                        give_menu(ui, stay, seat);
                    }
                    ui::quiet(ui, "away");
                }
            });
        },
    );
    let names = &stay.room.spectator_names;
    let total = stay.room.spectators as usize;
    match total {
        0 => {}
        1..=3 => drop(ui::quiet(ui, format!("Watching: {}", names.join(", ")))),
        _ => drop(ui::quiet(ui, format!("{total} watching"))),
    }
}

fn give_menu(ui: &mut Ui, stay: &Stay<'_>, seat: Seat) {
    let names: Vec<&str> = stay.people().collect();
    if let Some(nth) = ui::drop_down(&ui.button("Give to"), &names, None) {
        stay.link.send(ClientMessage::GiveSeat {
            seat,
            to: names[nth].into(),
        });
    }
}
