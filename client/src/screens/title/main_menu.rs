//! The main menu is what the title screen shows while no form is open.

use egui::Ui;
use hordehall_link::Invite;
use hordehall_shared::games::Seat;
use hordehall_shared::names::PlayerName;

use super::forms::HostForm;
use super::{TitleInput, TitleRequest, TitleScreen};
use crate::frame::Frame;
use crate::join_plan::{Goal, JoinPlan, ServerChoice, place_of};
use crate::screens::roles;
use crate::ui;

const RECENT_SERVERS_SHOWN: usize = 2;
const MAX_ADDRESS_CHARS: usize = 300;

/// This is where the player has asked to go.
enum Destination {
    Local(Goal),
    /// This is an invite or an address as it was typed, which may be neither.
    Typed(String),
}

impl TitleScreen {
    pub(super) fn show_main_menu(
        &mut self,
        ui: &mut Ui,
        frame: &mut Frame<'_>,
        input: &TitleInput<'_>,
    ) {
        let local = self.show_local_play(ui, input);
        roles::show_picker(ui, frame, input.roles, Seat(0));
        ui.separator();
        let known = self.show_known_servers(ui, input);
        let typed = self.show_address_row(ui);
        if let Some(problem) = &self.problem {
            ui::error_label(ui, problem);
        }

        match typed.or(known).or(local) {
            Some(Destination::Local(goal)) => self.join(JoinPlan::new(ServerChoice::Local, goal)),
            Some(Destination::Typed(text)) => match text.parse::<Invite>() {
                Ok(invite) => self.join(JoinPlan::of_invite(invite)),
                Err(error) => self.report(error.to_string()),
            },
            None => {}
        }
    }

    fn show_local_play(&mut self, ui: &mut Ui, input: &TitleInput<'_>) -> Option<Destination> {
        let mut goal = None;
        let name_submitted = ui.horizontal(|ui| self.show_name_field(ui)).inner;
        let play = ui::full_width(ui, |ui| ui::default_button(ui, "Play"));
        if play || name_submitted {
            goal = Some(Goal::QuickPlay);
        }

        ui.columns_const(|[left, middle, right]| {
            // Tab and the gamepad reach the middle button first.
            if ui::wide_button(middle, "All games") {
                goal = Some(Goal::Lobby);
            }
            if ui::wide_button(left, "Host") {
                self.host_form = Some(HostForm::new(input.settings));
                self.problem = None;
            }
            if ui::wide_button(right, "Saved games") {
                goal = Some(Goal::SavedGames);
            }
        });
        goal.map(Destination::Local)
    }

    /// Returns whether Enter was pressed in it.
    fn show_name_field(&mut self, ui: &mut Ui) -> bool {
        ui.label("Name");
        let name = &mut self.typed_name;
        let field = ui::text_field(ui, name, "your name", f32::INFINITY, PlayerName::MAX_CHARS);
        ui::submitted(ui, &field)
    }

    fn show_known_servers(&self, ui: &mut Ui, input: &TitleInput<'_>) -> Option<Destination> {
        let mut destination = None;
        let running = input.local_server.map(ToString::to_string);
        if running.is_some() && show_server(ui, "The server on this computer") {
            destination = Some(Destination::Local(Goal::Lobby));
        }

        // A problem takes the room of the servers from earlier days.
        if self.problem.is_some() {
            return destination;
        }
        let recent = input.settings.recent_servers.iter();
        let others = recent.filter(|invite| Some(place_of(invite)) != running);
        for invite in others.take(RECENT_SERVERS_SHOWN) {
            if show_server(ui, &place_of(invite)) {
                destination = Some(Destination::Typed(invite.clone()));
            }
        }
        destination
    }

    fn show_address_row(&mut self, ui: &mut Ui) -> Option<Destination> {
        let wants_to_join = ui::button_row(ui, |ui| {
            if ui.button("Find LAN games").clicked() {
                self.problem = None;
                self.requests.push(TitleRequest::BeginLanSearch);
            }
            let clicked = ui.button("Join").clicked();
            let address = &mut self.typed_address;
            let hint = "an invite or an address";
            let field = ui::text_field(ui, address, hint, f32::INFINITY, MAX_ADDRESS_CHARS);
            clicked || ui::submitted(ui, &field)
        });
        wants_to_join.then(|| Destination::Typed(self.typed_address.clone()))
    }
}

/// Shows one server, and returns whether its Join was clicked.
fn show_server(ui: &mut Ui, name: &str) -> bool {
    ui::split_row(ui, |ui| ui.label(name), |ui| ui.button("Join").clicked())
}
