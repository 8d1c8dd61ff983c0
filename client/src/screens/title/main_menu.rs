//! The main menu is what the title screen shows while no form is open.

use egui::{Button, Key, Ui, vec2};
use hordehall_link::Invite;
use hordehall_shared::games::Seat;
use hordehall_shared::names::PlayerName;

use super::forms::HostForm;
use super::{TitleInput, TitleRequest, TitleScreen};
use crate::frame::Frame;
use crate::join_plan::{Goal, JoinPlan, ServerChoice, place_of};
use crate::screens::roles;
use crate::ui::{self, Brush, Tile, TileLook};

const WAY_TILE_HEIGHT: f32 = 44.0;
const NEW_GAME_WIDTH: f32 = 74.0;
const PROBLEM_WIDTH: f32 = 420.0;
/// An invite may come with the whole message that it stood in.
const MAX_ADDRESS_CHARS: usize = 2000;

/// This is where the player has asked to go.
enum Destination {
    Planned(JoinPlan),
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
        let played = self.show_play(ui, input);
        roles::show_picker(ui, frame, input.roles, Seat(0), None);
        let browsed = self.show_ways(ui, frame, input);
        let typed = self.show_address_row(ui, input);
        if let Some(problem) = &self.problem {
            // It lies over the foot of the screen, as the panel has no room to spare.
            ui::alert(frame.egui, PROBLEM_WIDTH, |ui| ui::error_label(ui, problem));
            if ui.input(|input| {
                input.pointer.any_pressed() || input.keys_down.contains(&Key::Escape)
            }) {
                self.problem = None;
            }
        }

        match typed.or(browsed).or(played) {
            Some(Destination::Planned(plan)) => self.join(plan),
            Some(Destination::Typed(text)) => match text.parse::<Invite>() {
                Ok(invite) => self.join(JoinPlan::of_invite(invite)),
                Err(error) => self.report(error.to_string()),
            },
            None => {}
        }
    }

    fn show_play(&mut self, ui: &mut Ui, input: &TitleInput<'_>) -> Option<Destination> {
        let name_submitted = ui.horizontal(|ui| self.show_name_field(ui)).inner;
        let unfinished = input
            .unfinished_game
            .and_then(|game| Some((game, game.plan()?)));
        let Some((game, plan)) = unfinished else {
            let plays = ui::big_button(ui, "Play", ui.available_width()) || name_submitted;
            return plays.then(|| local(Goal::QuickPlay));
        };

        let shown = ui.horizontal(|ui| {
            let width = ui.available_width() - NEW_GAME_WIDTH - ui.spacing().item_spacing.x;
            let continues =
                ui::big_button(ui, &format!("Continue {}", game.title), width) || name_submitted;
            let plays = ui.add_sized(
                vec2(NEW_GAME_WIDTH, ui.min_rect().height()),
                Button::new("New game"),
            );
            if continues {
                return Some(Destination::Planned(plan));
            }
            plays.clicked().then(|| local(Goal::QuickPlay))
        });
        shown.inner
    }

    fn show_ways(
        &mut self,
        ui: &mut Ui,
        frame: &Frame<'_>,
        input: &TitleInput<'_>,
    ) -> Option<Destination> {
        let size = vec2(ui::tile_width(ui, 3), WAY_TILE_HEIGHT);
        let way = |ui: &mut Ui, caption, emblem| {
            let look = TileLook::Plain;
            let draw = |brush: &Brush<'_>, place| ui::draw_emblem(brush, place, emblem);
            Tile {
                caption,
                size,
                look,
            }
            .show(ui, frame.assets, draw)
            .clicked()
        };
        let mut destination = None;
        ui.horizontal(|ui| {
            if way(ui, "Host", "keep") {
                self.host_form = Some(HostForm::new(input.settings));
                self.problem = None;
            }
            if way(ui, "All games", "die") {
                destination = Some(local(Goal::Lobby));
            }
            if way(ui, "Saved games", "chest") {
                destination = Some(local(Goal::SavedGames));
            }
        });
        destination
    }

    /// Returns whether Enter was pressed in it.
    fn show_name_field(&mut self, ui: &mut Ui) -> bool {
        ui.label("Name");
        let name = &mut self.typed_name;
        let field = ui::text_field(ui, name, "your name", f32::INFINITY, PlayerName::MAX_CHARS);
        ui::submitted(ui, &field)
    }

    fn show_address_row(&mut self, ui: &mut Ui, input: &TitleInput<'_>) -> Option<Destination> {
        let typed = ui.horizontal(|ui| {
            ui::from_right(ui, |ui| {
                let clicked = ui.button("Join").clicked();
                let address = &mut self.typed_address;
                let hint = "paste a friend's invite, or an address";
                let field = ui::text_field(ui, address, hint, f32::INFINITY, MAX_ADDRESS_CHARS);
                clicked || ui::submitted(ui, &field)
            })
        });
        let known = ui.columns_const(|[left, right]| {
            if ui::wide_button(left, "Find LAN games") {
                self.problem = None;
                self.requests.push(TitleRequest::BeginLanSearch);
            }
            ui::full_width(right, |ui| show_known_servers(ui, input))
        });
        known.or_else(|| {
            typed
                .inner
                .then(|| Destination::Typed(self.typed_address.clone()))
        })
    }
}

fn local(goal: Goal) -> Destination {
    Destination::Planned(JoinPlan::new(ServerChoice::Local, goal))
}

/// Lists the server on this computer while one runs, and those from earlier days.
fn show_known_servers(ui: &mut Ui, input: &TitleInput<'_>) -> Option<Destination> {
    let running = input.local_server.map(ToString::to_string);
    let mut servers = Vec::new();
    if running.is_some() {
        servers.push(("The server on this computer".to_owned(), local(Goal::Lobby)));
    }
    for invite in &input.settings.recent_servers {
        if Some(place_of(invite)) != running {
            servers.push((place_of(invite), Destination::Typed(invite.clone())));
        }
    }

    let names: Vec<&str> = servers.iter().map(|(name, _)| name.as_str()).collect();
    let button = ui.add_enabled(!names.is_empty(), Button::new("Recent servers"));
    let index = ui::drop_down(&button, &names, None)?;
    let (_, destination) = servers.swap_remove(index);
    Some(destination)
}
