//! The first screen: a name, and the ways to play.

use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use egui::{Align2, Ui, vec2};
use hordehall_link::{Invite, LanSearch, ServerAddress};
use hordehall_shared::games::Seat;
use hordehall_shared::names::PlayerName;
use hordehall_shared::protocol::DEFAULT_PORT;

use super::settings::SettingsDialog;
use super::{heroes, lan};
use crate::art::palette::{GOLD, MIST};
use crate::errand::{Arrival, Errand, Goal, Place, Reach, wants_password};
use crate::home::Home;
use crate::ui;
use crate::window::Frame;

const SERVERS_LISTED: usize = 2;

pub(crate) struct Title {
    name: String,
    address: String,
    hosting: Option<HostForm>,
    search: Option<LanSearch>,
    /// The latest errand, in case it must be run again with a password.
    latest: Option<(Place, Goal)>,
    /// As typed so far, while one is being asked for.
    password: Option<String>,
    settings: Option<SettingsDialog>,
    underway: Option<Receiver<anyhow::Result<Arrival>>>,
    problem: Option<String>,
    local_server: Option<ServerAddress>,
    lookout: Receiver<Option<ServerAddress>>,
}

pub(crate) enum Exit {
    To(Box<Arrival>),
    Workshop,
    Quit,
}

struct HostForm {
    reach: Reach,
    port: String,
}

impl Title {
    pub(crate) fn new(home: &Home, problem: Option<String>) -> Self {
        let (sightings, lookout) = mpsc::sync_channel(1);
        let server = home.server.clone();
        std::thread::spawn(move || {
            while sightings.send(server.address()).is_ok() {
                std::thread::sleep(Duration::from_millis(500));
            }
        });
        let name = home.name().to_string();
        Self {
            name,
            address: String::new(),
            hosting: None,
            search: None,
            latest: None,
            password: None,
            settings: None,
            underway: None,
            problem,
            local_server: None,
            lookout,
        }
    }

    pub(crate) fn show(&mut self, frame: &mut Frame<'_>, home: &mut Home) -> Option<Exit> {
        if let Ok(sighting) = self.lookout.try_recv() {
            self.local_server = sighting;
        }
        let painter = frame.egui.layer_painter(egui::LayerId::background());
        let centre = frame.egui.content_rect().center();
        ui::outlined(
            &painter,
            centre - vec2(0.0, 138.0),
            Align2::CENTER_CENTER,
            "HORDEHALL",
            ui::HUGE,
            GOLD,
        );
        ui::outlined(
            &painter,
            centre - vec2(0.0, 100.0),
            Align2::CENTER_CENTER,
            "Outlast the horde, together",
            ui::BODY,
            MIST,
        );

        if let Some(settings) = &mut self.settings {
            self.settings = if settings.show(frame) {
                None
            } else {
                self.settings.take()
            };
            return None;
        }
        let top = frame.egui.content_rect().height() / 2.0 - 86.0;
        let wish = ui::panel(
            frame.egui,
            "title",
            (Align2::CENTER_TOP, vec2(0.0, top)),
            310.0,
            |ui| match &mut self.hosting {
                _ if self.underway.is_some() => {
                    self.waiting(ui);
                    None
                }
                _ if self.password.is_some() => self.password_form(ui),
                _ if self.search.is_some() => self.lan_list(ui),
                Some(_) => self.host_form(ui),
                None => self.main_menu(ui, frame, home),
            },
        );
        if let Some(wish) = wish {
            match wish.and_then(|errand| home.rename(&self.name).map(|()| errand)) {
                Ok(errand) => {
                    self.latest = Some((errand.place.clone(), errand.goal.clone()));
                    self.underway = Some(home.begin(errand));
                    self.problem = None;
                }
                Err(error) => self.problem = Some(error.to_string()),
            }
        }

        let corner = egui::Area::new("corner".into())
            .anchor(Align2::RIGHT_BOTTOM, vec2(-6.0, -6.0))
            .fade_in(false);
        let [quit, workshop, settings] = corner
            .show(frame.egui, |ui| {
                ui.horizontal(|ui| {
                    ["Quit", "Workshop", "Settings"].map(|text| ui.button(text).clicked())
                })
                .inner
            })
            .inner;
        if settings {
            self.settings = Some(SettingsDialog::default());
        }
        if quit || workshop {
            return Some(if quit { Exit::Quit } else { Exit::Workshop });
        }

        let outcome = self.underway.as_ref()?.try_recv().ok()?;
        self.underway = None;
        outcome
            .inspect(|arrival| home.remember(arrival))
            .map_err(|error| {
                self.problem = Some(error.to_string());
                self.password = wants_password(&error).then(String::new);
            })
            .ok()
            .map(|arrival| Exit::To(arrival.into()))
    }

    fn main_menu(
        &mut self,
        ui: &mut Ui,
        frame: &mut Frame<'_>,
        home: &Home,
    ) -> Option<anyhow::Result<Errand>> {
        let mut wish = None;
        let local = |goal| {
            Some(Ok(Errand {
                place: Place::Local,
                goal,
                password: None,
            }))
        };
        let remote = |typed: &str| Some(typed.parse().map(invited).map_err(anyhow::Error::from));

        let name_entered = ui.horizontal(|ui| {
            ui.label("Name");
            let field = ui::field(
                ui,
                &mut self.name,
                "your name",
                f32::INFINITY,
                PlayerName::MAX_CHARS,
            );
            ui::entered(ui, &field)
        });
        if ui::stack(ui, |ui| ui::proceed(ui, "Play")) || name_entered.inner {
            wish = local(Goal::NewMatch {
                map: None,
                start: true,
            });
        }
        ui.columns_const(|[left, middle, right]| {
            if ui::stack(middle, |ui| ui.button("All games").clicked()) {
                wish = local(Goal::Lobby);
            }
            if ui::stack(left, |ui| ui.button("Host").clicked()) {
                let reach = home.settings.host_for.unwrap_or(Reach::ThisComputer);
                let port = home.settings.host_port.unwrap_or(DEFAULT_PORT).to_string();
                self.hosting = Some(HostForm { reach, port });
                self.problem = None;
            }
            if ui::stack(right, |ui| ui.button("Saved games").clicked()) {
                wish = local(Goal::Slots);
            }
        });
        heroes::picker(ui, frame, &home.heroes, Seat(0));
        ui.separator();

        let running = self.local_server.as_ref().map(ToString::to_string);
        let recent = home
            .settings
            .recent_servers
            .iter()
            .filter(|&address| Some(address) != running.as_ref());
        if running.is_some() && server_row(ui, "The server on this computer") {
            wish = local(Goal::Lobby);
        }
        // A problem takes the room of the servers from earlier days.
        for address in recent.take(if self.problem.is_some() {
            0
        } else {
            SERVERS_LISTED
        }) {
            if server_row(ui, address) {
                wish = remote(address);
            }
        }
        let joined = ui::button_row(ui, |ui| {
            if ui.button("Find LAN games").clicked() {
                self.problem = None;
                self.search = LanSearch::begin()
                    .map_err(|error| self.problem = Some(error.to_string()))
                    .ok();
            }
            let clicked = ui.button("Join").clicked();
            let field = ui::field(
                ui,
                &mut self.address,
                "an invite or an address",
                f32::INFINITY,
                300,
            );
            clicked || ui::entered(ui, &field)
        });
        if joined {
            wish = remote(&self.address);
        }
        for problem in &self.problem {
            ui::problem(ui, problem);
        }
        wish
    }

    fn lan_list(&mut self, ui: &mut Ui) -> Option<anyhow::Result<Errand>> {
        let answer = lan::show(ui, self.search.as_mut()?)?;
        self.search = None;
        answer.map(|address| {
            Ok(invited(Invite {
                address,
                room: None,
            }))
        })
    }

    fn password_form(&mut self, ui: &mut Ui) -> Option<anyhow::Result<Errand>> {
        let typed = self.password.as_mut()?;
        for problem in &self.problem {
            ui::problem(ui, problem);
        }
        let (join, back) = ui::button_row(ui, |ui| {
            let join = ui::primary(ui, "Join").clicked();
            let back = ui::cancel(ui, "Back");
            let field = ui.add(
                egui::TextEdit::singleline(typed)
                    .password(true)
                    .desired_width(f32::INFINITY),
            );
            let entered = ui::entered(ui, &field);
            if ui.memory(|memory| memory.focused().is_none()) && !entered {
                field.request_focus();
            }
            (join || entered, back)
        });
        let password = self.password.take_if(|_| join || back)?;
        self.problem = None;
        let (place, goal) = self.latest.take().filter(|_| join)?;
        Some(Ok(Errand {
            place,
            goal,
            password: Some(password),
        }))
    }

    fn host_form(&mut self, ui: &mut Ui) -> Option<anyhow::Result<Errand>> {
        let HostForm { reach, port } = self.hosting.as_mut()?;
        ui.label("Who may join?");
        ui.columns_const(|[left, middle, right]| {
            ui::stack(left, |ui| {
                ui::tab(ui, reach, Reach::ThisComputer, "This computer")
            });
            ui::stack(middle, |ui| {
                ui::tab(ui, reach, Reach::Network, "By address")
            });
            ui::stack(right, |ui| ui::tab(ui, reach, Reach::Lan, "Open to LAN"));
        });
        let who = match reach {
            Reach::ThisComputer => "Only other windows on this computer can join",
            Reach::Network => "Anyone who types this computer's address can join",
            Reach::Lan => "Anyone on your network can find it and join",
        };
        ui::quiet(ui, format!("{who}, until you close this window."));
        let (start, back) = ui::button_row(ui, |ui| {
            let start = ui::proceed(ui, "Start hosting");
            let back = ui::cancel(ui, "Back");
            let field = ui::field(ui, port, "7420", 44.0, 5);
            ui.label("Port");
            (start || ui::entered(ui, &field), back)
        });
        for problem in &self.problem {
            ui::problem(ui, problem);
        }

        let wish = start.then(|| {
            let port = port
                .trim()
                .parse()
                .map_err(|_| anyhow::anyhow!("A port is a number up to 65535, such as 7420."))?;
            Ok(Errand {
                place: Place::Hosted(*reach, port),
                goal: Goal::Lobby,
                password: None,
            })
        });
        if back {
            self.hosting = None;
            self.problem = None;
        }
        wish
    }

    fn waiting(&mut self, ui: &mut Ui) {
        if ui::split_row(
            ui,
            |ui| drop(ui.label("Connecting...")),
            |ui| ui::cancel(ui, "Cancel"),
        ) {
            self.underway = None;
        }
    }
}

fn invited(Invite { address, room }: Invite) -> Errand {
    let goal = room.map_or(Goal::Lobby, |code| Goal::Room { code, watch: false });
    Errand {
        place: Place::Remote(address),
        goal,
        password: None,
    }
}

fn server_row(ui: &mut Ui, name: &str) -> bool {
    ui::split_row(
        ui,
        |ui| drop(ui.label(name)),
        |ui| ui.button("Join").clicked(),
    )
}
