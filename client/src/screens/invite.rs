//! This module tells how friends can get into the room that we are in, and how we are connected.

use egui::{Button, Id, Ui, vec2};
use hordehall_link::{Contact, Invite, Route, State, Status};

use super::access;
use crate::art::palette::BONE;
use crate::game_screen::RoomContext;
use crate::requests::Request;
use crate::ui;

const DIALOG_WIDTH: f32 = 560.0;
const COPY_WIDTH: f32 = 70.0;
/// The button says "Copied" for this long.
const COPIED_SECONDS: f64 = 2.0;

/// An invitation says which server we are on, and how friends can reach it.
pub(crate) struct Invitation {
    /// This is a line such as "On this computer".
    pub description: String,
    /// This is `None` while no friend could join.
    pub server: Option<Contact>,
    /// This is `None` for a server that is somewhere else.
    pub own: Option<OwnServer>,
}

pub(crate) struct OwnServer {
    pub is_on_lan: bool,
    /// This is `None` while it is not open to the internet.
    pub is_at_relay: Option<bool>,
    pub can_withdraw: bool,
    /// Beside the internet, friends on the network can join as this line says.
    pub also_on_port: Option<String>,
}

impl Invitation {
    /// Returns a line such as "Relayed connection, ping 45 ms", for a server that is somewhere else.
    pub(super) fn connection(&self, state: &State) -> Option<String> {
        if self.own.is_some() || state.status != Status::Online {
            return None;
        }
        let route = match state.route? {
            Route::Direct => "Direct",
            Route::Relayed => "Relayed",
        };
        let ping = state.round_trip?.as_millis().max(1);
        Some(format!("{route} connection, ping {ping} ms"))
    }

    pub(crate) fn is_at_relay(&self) -> Option<bool> {
        self.own.as_ref()?.is_at_relay
    }

    /// Returns what matters most, in a few words.
    pub(super) fn in_short(&self, state: &State) -> String {
        if self.is_withdrawn(state) {
            return "Ask the host for the new invite".into();
        }
        match self.is_at_relay() {
            Some(true) => "Open to the internet".into(),
            Some(false) => "Trying to reach the relay".into(),
            None => self.connection(state).unwrap_or(self.description.clone()),
        }
    }

    /// A host's own window has the new invite at once.
    fn is_withdrawn(&self, state: &State) -> bool {
        let has_pass = self.server.as_ref().is_some_and(Contact::has_pass);
        state.is_invite_withdrawn && has_pass && self.own.is_none()
    }

    /// Returns what a friend pastes to join the room, or `None` while no friend could.
    fn text(&self, context: &RoomContext<'_>) -> Option<String> {
        if self.is_withdrawn(context.server.state) {
            return None;
        }
        let invite = Invite {
            server: self.server.clone()?,
            room: context.room.code.parse().ok(),
        };
        Some(invite.to_string())
    }
}

/// Shows the buttons that stand in a room, and returns whether the dialog is asked for.
pub(super) fn show_buttons(
    ui: &mut Ui,
    context: &RoomContext<'_>,
    invitation: &Invitation,
) -> bool {
    let Some(invite) = invitation.text(context) else {
        return ui.button("Invite friends").clicked();
    };
    show_copy_button(ui, &invite);
    ui.button("More").clicked()
}

#[derive(Default)]
pub(super) struct InviteDialog {
    is_confirming_withdrawal: bool,
}

impl InviteDialog {
    /// Returns whether it has been closed.
    pub(super) fn show(
        &mut self,
        egui: &egui::Context,
        context: &RoomContext<'_>,
        invitation: &Invitation,
    ) -> bool {
        if self.is_confirming_withdrawal {
            self.confirm_withdrawal(egui, context);
            return false;
        }
        ui::dialog(egui, "Invite friends", DIALOG_WIDTH, |ui| {
            ui.label(&invitation.description);
            if let Some(connection) = invitation.connection(context.server.state) {
                ui::dim_label(ui, connection);
            }
            self.show_invite(ui, context, invitation);
            if let Some(own) = &invitation.own {
                show_ways_to_open(ui, context, own);
            }

            // Esc is taken before the Kick list is drawn, which closes on the very same key.
            let escaped = ui::take_escape(ui);
            let last_row = ui.horizontal(|ui| {
                access::show(ui, context);
                ui::from_right(ui, |ui| ui.button("Back").clicked())
            });
            last_row.inner || escaped
        })
    }

    fn show_invite(&mut self, ui: &mut Ui, context: &RoomContext<'_>, invitation: &Invitation) {
        let Some(invite) = invitation.text(context) else {
            let why = if invitation.is_withdrawn(context.server.state) {
                "The host has withdrawn your invite. Ask for the new one, to come again or to bring a friend."
            } else {
                "Friends can join once you open the game to them."
            };
            ui::dim_label(ui, why);
            return;
        };
        ui.colored_label(BONE, &invite);
        ui.horizontal(|ui| {
            show_copy_button(ui, &invite);
            let can_withdraw = invitation.own.as_ref().is_some_and(|own| own.can_withdraw);
            if can_withdraw && ui.button("New invite").clicked() {
                self.is_confirming_withdrawal = true;
            }
        });
    }

    fn confirm_withdrawal(&mut self, egui: &egui::Context, context: &RoomContext<'_>) {
        let question = "The old invite stops working, for good. Whoever is here stays, and needs the new invite to come again.";
        if let Some(agreed) = ui::confirm(egui, "Make a new invite?", question, "New invite") {
            self.is_confirming_withdrawal = false;
            if agreed {
                context.server.requests.push(Request::NewInvite);
            }
        }
    }
}

fn show_ways_to_open(ui: &mut Ui, context: &RoomContext<'_>, own: &OwnServer) {
    let offer = |ui: &mut Ui, button: &str, effect: &str, request: Request| {
        ui.horizontal(|ui| {
            if ui.button(button).clicked() {
                context.server.requests.push(request);
            }
            ui::dim_label(ui, effect);
        });
    };
    if own.is_at_relay.is_none() {
        let effect = "Uses iroh's public relays, unless you have set your own under Host.";
        offer(ui, "Open to the internet", effect, Request::OpenToInternet);
    }
    if !own.is_on_lan {
        let effect = "Anyone on your network can then find it, and ask to join.";
        offer(ui, "Open to LAN", effect, Request::OpenToLan);
    }
    if let Some(line) = &own.also_on_port {
        ui.label(line);
    }
}

fn show_copy_button(ui: &mut Ui, invite: &str) {
    // A new invite has not been copied, however lately the old one was.
    let id = Id::unique(("copied at", invite));
    let now = ui.input(|input| input.time);
    let copied_at: Option<f64> = ui.data(|data| data.get_temp(id));
    let is_just_copied = copied_at.is_some_and(|at| now - at < COPIED_SECONDS);

    let text = if is_just_copied {
        "Copied"
    } else {
        "Copy invite"
    };
    let button = Button::new(text).min_size(vec2(COPY_WIDTH, 0.0));
    if ui.add(button).on_hover_text(invite).clicked() {
        ui.ctx().copy_text(invite.into());
        ui.data_mut(|data| data.insert_temp(id, now));
    }
}
