//! These buttons let a room's owner decide who may be in it.

use egui::{Button, Ui};
use hordehall_shared::protocol::{Access, ClientMessage};

use crate::game_screen::RoomContext;
use crate::ui;

/// Shows the buttons to the owner, and nothing to anyone else.
pub(super) fn show(ui: &mut Ui, context: &RoomContext<'_>) {
    if context.is_owner() {
        show_switches(ui, context);
        show_kick(ui, context);
    }
}

fn show_switches(ui: &mut Ui, context: &RoomContext<'_>) {
    let access = context.room.access;

    if ui::switch(ui, "Private", access.private) {
        context.send(ClientMessage::SetAccess(Access {
            private: !access.private,
            ..access
        }));
    }

    if ui::switch(ui, "No spectators", access.no_spectators) {
        context.send(ClientMessage::SetAccess(Access {
            no_spectators: !access.no_spectators,
            ..access
        }));
    }
}

fn show_kick(ui: &mut Ui, context: &RoomContext<'_>) {
    let mut others = context.people();
    others.retain(|&name| name != context.server.state.name);

    let kick = ui.add_enabled(!others.is_empty(), Button::new("Kick"));
    if let Some(index) = ui::drop_down(&kick, &others, None) {
        let name = others[index].into();
        context.send(ClientMessage::Kick { name });
    }
}
