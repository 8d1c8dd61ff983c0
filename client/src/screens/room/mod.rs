//! This screen shows a party between its games, while people arrive and the owner chooses.

mod choices;
mod option_rows;

use std::collections::BTreeSet;

use egui::{Button, Rect, RichText, Ui, pos2};
use hordehall_shared::protocol::{ClientMessage, Label, SetAside};

use super::invite::{self, Invitation, InviteDialog};
use super::{access, game_tiles, roles, seats};
use crate::art::palette::{GOLD, ICE};
use crate::frame::Frame;
use crate::game_screen::{GameEntry, RoomContext};
use crate::ui::{self, Assets};

const PARTY: Rect = Rect::from_min_max(pos2(3.0, 3.0), pos2(211.0, 262.0));
pub(super) const CHAT: Rect = Rect::from_min_max(pos2(3.0, 264.0), pos2(211.0, 357.0));
const GAME: Rect = Rect::from_min_max(pos2(213.0, 3.0), pos2(637.0, 357.0));
/// The buttons that lead on keep their place, whatever the game's options take.
const FOOT: Rect = Rect::from_min_max(pos2(222.0, 318.0), pos2(628.0, 348.0));

const GAME_TILE_HEIGHT: f32 = 66.0;
const SEATS_HEIGHT: f32 = 153.0;
const START_WIDTH: f32 = 130.0;
const DIALOG_WIDTH: f32 = 400.0;
const DIMMING: f32 = 0.35;

#[derive(Default)]
pub(super) struct RoomScreen {
    is_showing_more: bool,
    invite_dialog: Option<InviteDialog>,
    /// We have offered these games' first choices in this room, and now leave them as they are.
    introduced: BTreeSet<(String, &'static str)>,
}

impl RoomScreen {
    pub(super) fn show(
        &mut self,
        frame: &mut Frame<'_>,
        context: &RoomContext<'_>,
        games: &[GameEntry],
        invitation: &Invitation,
    ) {
        let game = GameEntry::find(games, &context.room.game.id);
        if let Some(game) = game {
            self.introduce(context, game);
        }

        // A dialog first shows in the next frame, or the key that opened it would act in it.
        if let Some(dialog) = &mut self.invite_dialog
            && dialog.show(frame.egui, context, invitation)
        {
            self.invite_dialog = None;
        }

        ui::stage(frame.egui, "room", DIMMING, |stage| {
            let party = &mut stage.panel("party", PARTY);
            show_party(party, frame.assets, context);
            self.show_invitation(party, context, invitation);
            stage.panel("chat", CHAT);

            let ui = &mut stage.panel("game", GAME);
            game_tiles::show_to_party(ui, frame.assets, context, games, GAME_TILE_HEIGHT);
            if let Some(game) = game {
                choices::show(ui, frame.assets, context, game);
            }
            if let Some(seat) = context.seat {
                let journal = context.journal_in_force();
                roles::show_picker(ui, frame, &context.room.roles, seat, journal);
            }
            stage
                .part("foot", FOOT)
                .horizontal_centered(|ui| self.show_foot(ui, context));
        });

        if self.is_showing_more {
            self.is_showing_more = !show_more(frame.egui, context, game);
        }
    }

    /// A room that has been chosen for already, as after a restart, is left as it is.
    fn introduce(&mut self, context: &RoomContext<'_>, game: &GameEntry) {
        let is_new = self
            .introduced
            .insert((context.room.code.clone(), game.kind.id()));
        let mut tallied = context.party().tally.iter().flat_map(|row| &row.wins);
        let has_been_played =
            tallied.any(|(id, _)| id == game.kind.id()) || set_aside(context).is_some();
        if is_new
            && context.is_owner()
            && !has_been_played
            && let Some(choice) = game.first_choice()
        {
            context.send(choice);
        }
    }

    fn show_invitation(&mut self, ui: &mut Ui, context: &RoomContext<'_>, invitation: &Invitation) {
        let line = invitation.in_short(context.server.state);
        let line = ui::shortened(ui, &line, ui.available_width());
        ui::dim_label(ui, line);
        ui.horizontal(|ui| {
            ui.spacing_mut().button_padding.x = 4.0;
            ui.spacing_mut().item_spacing.x = 2.0;
            if invite::show_buttons(ui, context, invitation) {
                self.invite_dialog = Some(InviteDialog::default());
            }
            if context.is_owner() && !context.room.bots.is_empty() {
                ui::from_right(ui, |ui| show_add_bot(ui, context));
            }
        });
    }

    fn show_foot(&mut self, ui: &mut Ui, context: &RoomContext<'_>) {
        if ui.button("More options").clicked() {
            self.is_showing_more = true;
        }
        ui::from_right(ui, |ui| {
            if context.is_owner() {
                let wants_to_start = show_start(ui, context);
                if wants_to_start && option_rows::has_draft(ui, context.room) {
                    // The field that is not yet right says so itself.
                    self.is_showing_more = true;
                } else if wants_to_start {
                    context.send(ClientMessage::Start);
                }
            } else {
                show_ready(ui, context);
            }
        });
    }
}

fn show_party(ui: &mut Ui, assets: &Assets, context: &RoomContext<'_>) {
    let code = RichText::new(&context.room.code)
        .font(ui::LARGE)
        .color(GOLD);
    let title = |ui: &mut Ui| {
        ui::dim_label(ui, "Room");
        ui.label(code);
    };
    if ui::split_row(ui, title, |ui| ui.button("Leave").clicked()) {
        context.send(ClientMessage::LeaveRoom);
    }
    seats::show(ui, assets, context, SEATS_HEIGHT);
}

fn show_add_bot(ui: &mut Ui, context: &RoomContext<'_>) {
    let bots: Vec<&Label> = context.room.bots.iter().collect();
    let texts: Vec<&str> = bots.iter().map(|bot| bot.text.as_str()).collect();
    let button = ui.add_enabled(context.room.free_seats > 0, Button::new("Add bot"));
    if let Some(index) = ui::drop_down(&button, &texts, None) {
        let kind = bots[index].id.clone();
        context.send(ClientMessage::AddBot { kind });
    }
}

fn set_aside<'a>(context: &RoomContext<'a>) -> Option<&'a SetAside> {
    let mut games = context.party().set_aside.iter();
    games.find(|aside| aside.game.id == context.room.game.id)
}

/// Start does nothing while an option holds text that the server has not taken.
/// Returns whether the owner wants a new game to start.
fn show_start(ui: &mut Ui, context: &RoomContext<'_>) -> bool {
    if let Some(aside) = set_aside(context) {
        if ui::big_button(ui, "Continue", START_WIDTH) {
            let game = aside.game.id.clone();
            context.send(ClientMessage::Continue { game });
        }
        let wants_new = ui.button("New game").clicked();
        // There is room for "Level 1", but not for its name.
        let level = aside.level.split(':').next().unwrap_or_default();
        ui.colored_label(ICE, ui::shortened(ui, level, ui.available_width()));
        wants_new
    } else {
        let wants_to_start = ui::big_button(ui, "Start", START_WIDTH);
        show_ready_count(ui, context);
        wants_to_start
    }
}

fn show_ready_count(ui: &mut Ui, context: &RoomContext<'_>) {
    let guests = context.room.players().saturating_sub(1);
    let is_guest =
        |name: &&String| context.room.seat_of(name).is_some() && *name != context.own_name();
    match context.party().ready.iter().filter(is_guest).count() {
        _ if guests == 0 => {}
        ready if ready == guests => {
            ui.colored_label(GOLD, "Everyone is ready");
        }
        ready => {
            ui::dim_label(ui, format!("{ready} of {guests} ready"));
        }
    }
}

/// Shows anyone but the owner how to say that they want to play on.
pub(super) fn show_ready(ui: &mut Ui, context: &RoomContext<'_>) {
    if context.may_ask_to_join() {
        if ui::big_button(ui, "Join game", START_WIDTH) {
            context.join_game();
        }
    } else if context.seat.is_none() {
        ui::dim_label(ui, "You get the next free seat");
    } else if context.party().ready.contains(context.own_name()) {
        if ui.button("Not ready").clicked() {
            context.send(ClientMessage::Ready(false));
        }
        let waiting = context.waiting_for_owner("go on");
        ui::dim_label(ui, ui::shortened(ui, &waiting, ui.available_width()));
    } else if ui::big_button(ui, "Ready", START_WIDTH) {
        context.send(ClientMessage::Ready(true));
    }
}

/// Shows the options that are seldom wanted, and returns whether they have been closed.
fn show_more(egui: &egui::Context, context: &RoomContext<'_>, game: Option<&GameEntry>) -> bool {
    ui::dialog(egui, "More options", DIALOG_WIDTH, |ui| {
        // Esc is taken before any list is drawn, which closes on the very same key.
        let escaped = ui::take_escape(ui);
        for option in &context.room.options {
            if !game.is_some_and(|game| choices::is_in_view(game, option)) {
                option_rows::show(ui, context, option);
            }
        }
        ui.add_space(4.0);
        let last_row = ui.horizontal(|ui| {
            access::show(ui, context);
            ui::from_right(ui, |ui| ui::primary_button(ui, "Done").clicked())
        });
        last_row.inner || escaped
    })
}
