//! How friends get into this room, and who may.

use std::cell::Cell;

use egui::{Button, Ui};
use hordehall_link::{Invite, ServerAddress};
use hordehall_shared::protocol::{Access, ClientMessage, DEFAULT_PORT};

use super::Stay;
use crate::art::palette::BONE;
use crate::errand::{Place, Reach, Whereabouts};
use crate::home::LocalServer;
use crate::ui;

pub(crate) struct Invitation {
    pub whereabouts: Whereabouts,
    /// The port to open to the LAN, if the server is on this computer and we have not done so.
    unopened: Option<u16>,
    wants_opening: Cell<bool>,
}

impl Invitation {
    pub(super) fn new(whereabouts: Whereabouts, place: &Place) -> Self {
        let unopened = match *place {
            Place::Remote(_) | Place::Hosted(Reach::Lan, _) => None,
            Place::Hosted(_, port) => Some(port),
            Place::Local => Some(DEFAULT_PORT),
        };
        Self {
            whereabouts,
            unopened,
            wants_opening: Cell::new(false),
        }
    }

    /// In a hall, the server that we came through may be gone, and any other leads to every room.
    pub(super) fn keep_to(&mut self, nodes: &[String]) {
        let Some(own) = &self.whereabouts.address else {
            return;
        };
        let nodes = nodes
            .iter()
            .filter_map(|node| node.parse::<ServerAddress>().ok());
        let mut nodes = nodes.filter(|node| node.is_secure() || !own.is_secure());
        if !nodes.clone().any(|node| node == *own)
            && let Some(node) = nodes.next()
        {
            self.whereabouts = Whereabouts::on_server(node);
        }
    }

    /// Does so if it has been asked for, on any port if the usual one is taken.
    pub(super) fn open_to_lan(&mut self, server: &LocalServer) -> Option<anyhow::Result<String>> {
        let port = self.unopened.filter(|_| self.wants_opening.take())?;
        Some(
            server
                .host(Reach::Lan, port)
                .or_else(|_| server.host(Reach::Lan, 0))
                .map(|address| {
                    self.whereabouts = Whereabouts::hosted_at(Some(address));
                    self.unopened = None;
                    format!("{}.", self.whereabouts.text)
                }),
        )
    }
}

/// One row: the invite, and the buttons that go with it.
pub(super) fn show(ui: &mut Ui, stay: &Stay<'_>) {
    let invitation = stay.invitation;
    let invite = invitation.whereabouts.address.clone().map(|address| {
        Invite {
            address,
            room: stay.room.code.parse().ok(),
        }
        .to_string()
    });
    let text = |ui: &mut Ui| match &invite {
        Some(invite) => drop((ui::quiet(ui, "Invite"), ui.colored_label(BONE, invite))),
        None => drop(ui::quiet(
            ui,
            "Friends can join once you open the game to them",
        )),
    };
    ui::split_row(ui, text, |ui| {
        if invitation.unopened.is_some() {
            invitation.wants_opening.set(
                ui.button("Open to LAN")
                    .on_hover_text("Anyone on your network can then find and join it")
                    .clicked(),
            );
        }
        if let Some(invite) = &invite {
            let id = egui::Id::new("copied at");
            let now = ui.input(|input| input.time);
            let is_fresh = ui
                .data(|data| data.get_temp(id))
                .is_some_and(|at: f64| now - at < 2.0);
            if ui
                .button(if is_fresh { "Copied" } else { "Copy" })
                .clicked()
            {
                ui.ctx().copy_text(invite.clone());
                ui.data_mut(|data| data.insert_temp(id, now));
            }
        }
    });
}

/// The owner's switches, and the list of those whom they can kick.
pub(super) fn access(ui: &mut Ui, stay: &Stay<'_>) {
    let access = stay.room.access;
    if !stay.is_owner() {
        return;
    }
    for (text, is_on, flipped) in [
        (
            "Private",
            access.private,
            Access {
                private: !access.private,
                ..access
            },
        ),
        (
            "No spectators",
            access.no_spectators,
            Access {
                no_spectators: !access.no_spectators,
                ..access
            },
        ),
    ] {
        if ui.add(Button::new(text).selected(is_on)).clicked() {
            stay.link.send(ClientMessage::SetAccess(flipped));
        }
    }
    let own = stay.link.state().name.clone();
    let others: Vec<&str> = stay.people().filter(|&name| name != own).collect();
    if let Some(nth) = ui::drop_down(
        &ui.add_enabled(!others.is_empty(), Button::new("Kick")),
        &others,
        None,
    ) {
        stay.link.send(ClientMessage::Kick {
            name: others[nth].into(),
        });
    }
}
