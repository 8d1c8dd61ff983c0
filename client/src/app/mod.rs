//! The app decides which screen is showing, and holds whatever is live.
//!
//! The link, the hosted server, connecting and the search of the LAN are all here. Each frame it
//! hands a screen plain data about them, and carries out the requests that the screen returns.

mod attention;
mod cinema;
mod cli;
mod clips;
mod connector;
mod games;
mod goal;
mod host;
mod invitation;
mod join_requests;
mod local_server;
mod playback;
mod poll;
mod session;
#[cfg(test)]
mod tests;
mod title;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use hordehall_shared::text::count;

use crate::frame::Frame;
use crate::game_screen::{FeaturedGame, GameEntry};
use crate::join_plan::JoinPlan;
use crate::profile::Profile;
use crate::replays::{EaselMaker, is_replay};
use crate::screens::Viewer;
use crate::ui;
use crate::workshop::Workshop;
use cinema::Cinema;
pub(crate) use cinema::viewer_of;
pub(crate) use cli::Cli;
use clips::Clips;
pub(crate) use connector::{Connector, Joined, is_waiting_for_host, wants_password};
pub(crate) use games::{HordeBench, settle_keys};
use join_requests::JoinRequests;
use session::{Session, SessionEnd};
use title::{Title, TitleExit};

pub(crate) struct App {
    /// This is dropped first, so that our own link has hung up before a hosted server stops.
    screen: Screen,
    featured: FeaturedGame,
    join_requests: JoinRequests,
    clips: Clips,
    /// These are told once, when the window opens.
    settings_problems: Vec<String>,
    quitting: Quitting,
    is_signalled: Arc<AtomicBool>,
    connector: Connector,
    profile: Profile,
}

enum Screen {
    Title(Box<Title>),
    Session(Box<Session>),
    Cinema(Box<Cinema>),
    Workshop(Box<Workshop>),
}

/// This is how far the command line has got before the window opens.
pub(crate) enum Beginning {
    Title,
    Joined(Box<Joined>),
    Watching(Box<Viewer>),
    /// The server's host has been asked to let us in, as this sentence says.
    WaitingForHost(JoinPlan, String),
}

#[derive(PartialEq)]
enum Quitting {
    No,
    Asking { question: String },
    Yes,
}

impl App {
    pub(crate) fn new(
        profile: Profile,
        connector: Connector,
        beginning: Beginning,
        make_easel: EaselMaker,
    ) -> anyhow::Result<Self> {
        let screen = match beginning {
            Beginning::Title => Screen::Title(Box::new(Title::new(&profile, &connector, None))),
            Beginning::Joined(joined) => Screen::Session(Box::new(Session::new(*joined))),
            Beginning::Watching(viewer) => Screen::Cinema(Box::new(Cinema::new(
                connector.shelf.clone(),
                Some(*viewer),
            ))),
            Beginning::WaitingForHost(plan, sentence) => {
                let mut title = Title::new(&profile, &connector, None);
                title.wait_for_host(plan, sentence);
                Screen::Title(Box::new(title))
            }
        };
        Ok(Self {
            screen,
            featured: games::featured()?,
            join_requests: JoinRequests::watch(connector.local_server().clone()),
            clips: Clips::new(make_easel, connector.shelf.clone()),
            settings_problems: profile.problems(&GameEntry::all_controls(games::GAMES)),
            quitting: Quitting::No,
            is_signalled: connector.catch_signals(),
            connector,
            profile,
        })
    }

    pub(crate) fn show(&mut self, frame: &mut Frame<'_>) {
        if let Some(path) = ui::dropped_paths(frame.egui)
            .iter()
            .find(|path| is_replay(path))
        {
            self.watch_file(path);
        }
        self.show_screen(frame);
        self.clips.show(frame);
        self.join_requests.show(frame.egui);
        if !self.settings_problems.is_empty()
            && ui::inform(frame.egui, "Your settings", &self.settings_problems)
        {
            self.settings_problems.clear();
        }

        // Waiting for the pointer's release spares a write at every notch of a slider.
        let is_dragging = frame.egui.input(|input| input.pointer.any_down());
        if !is_dragging {
            self.profile.remember_preferences(frame.preferences);
        }

        if let Quitting::Asking { question } = &self.quitting
            && let Some(agreed) = ui::confirm(frame.egui, "Quit Hordehall?", question, "Quit")
        {
            self.quitting = if agreed { Quitting::Yes } else { Quitting::No };
        }
    }

    fn show_screen(&mut self, frame: &mut Frame<'_>) {
        let backdrop = &*self.featured.backdrop;
        match &mut self.screen {
            Screen::Title(title) => {
                backdrop.draw(frame);
                let roles = &self.featured.roles_on_offer(&frame.preferences.role);
                match title.show(frame, roles, &mut self.profile, &self.connector) {
                    Some(TitleExit::Joined(joined)) => {
                        self.screen = Screen::Session(Box::new(Session::new(*joined)));
                    }
                    Some(TitleExit::Replays) => self.go_to_cinema(None),
                    Some(TitleExit::Workshop) => self.screen = Screen::Workshop(Box::default()),
                    Some(TitleExit::Quit) => self.ask_to_quit(),
                    None => {}
                }
            }
            Screen::Workshop(workshop) => {
                backdrop.draw(frame);
                let has_left = workshop.show(frame);
                if has_left {
                    self.go_to_title(None);
                }
            }
            Screen::Cinema(cinema) => {
                // A replay can be anyone's, and is trusted no more than a server is.
                let show = || cinema.show(frame, backdrop, &mut self.clips);
                match catch_unwind(AssertUnwindSafe(show)) {
                    Ok(false) => {}
                    Ok(true) => self.go_to_title(None),
                    Err(_) => self.go_to_title(Some("That replay cannot be shown.".into())),
                }
            }
            Screen::Session(session) => {
                session.note_game(&mut self.profile);
                // The screens trust a server's figures, so its nonsense must cost only the visit.
                let show = || session.show(frame, backdrop, &mut self.clips);
                match catch_unwind(AssertUnwindSafe(show)) {
                    Ok(None) => {}
                    Ok(Some(SessionEnd::Left)) => self.go_to_title(None),
                    Ok(Some(SessionEnd::Closed { why })) => self.go_to_title(Some(why)),
                    Err(_) => {
                        self.go_to_title(Some("What that server sent cannot be shown.".into()));
                    }
                }
            }
        }
    }

    fn watch_file(&mut self, path: &Path) {
        match &mut self.screen {
            Screen::Session(session) => session.watch_file(path),
            Screen::Cinema(cinema) => cinema.watch(path),
            Screen::Title(title) => match viewer_of(path) {
                Ok(viewer) => self.go_to_cinema(Some(viewer)),
                Err(error) => title.report(error.to_string()),
            },
            // What is dropped there is the workshop's, whose work must not be thrown away.
            Screen::Workshop(_) => {}
        }
    }

    fn go_to_cinema(&mut self, viewer: Option<Viewer>) {
        let cinema = Cinema::new(self.connector.shelf.clone(), viewer);
        self.screen = Screen::Cinema(Box::new(cinema));
    }

    fn go_to_title(&mut self, problem: Option<String>) {
        let title = Title::new(&self.profile, &self.connector, problem);
        self.screen = Screen::Title(Box::new(title));
    }

    fn session(&self) -> Option<&Session> {
        match &self.screen {
            Screen::Session(session) => Some(session),
            Screen::Title(_) | Screen::Cinema(_) | Screen::Workshop(_) => None,
        }
    }

    /// Returns whether the next keys are a game's, and must be kept from the menus.
    pub(crate) fn game_has_keys(&self) -> bool {
        let has_dialog = self.quitting != Quitting::No || !self.settings_problems.is_empty();
        let is_watching = matches!(&self.screen, Screen::Cinema(cinema) if cinema.is_playing());
        !has_dialog && (is_watching || self.session().is_some_and(Session::game_has_keys))
    }

    /// This is asked in every frame, also while the window is hidden and nothing is shown.
    pub(crate) fn wants_attention(&mut self) -> bool {
        match &mut self.screen {
            Screen::Session(session) => session.wants_attention(),
            Screen::Title(_) | Screen::Cinema(_) | Screen::Workshop(_) => false,
        }
    }

    /// Quits, but asks first if that would end a game. Being asked twice counts as yes.
    pub(crate) fn ask_to_quit(&mut self) {
        if self.quitting != Quitting::No {
            self.quitting = Quitting::Yes;
            return;
        }

        let guests = self.guests();
        if guests > 0 {
            let guests = count(guests, "other player");
            let question = format!(
                "This window runs the server for {guests}. Their rooms are saved, and come back when you next host."
            );
            self.quitting = Quitting::Asking { question };
        } else if let Some(session) = self.session()
            && session.is_in_game_of_our_own()
        {
            session.pause();
            let question =
                "You are in the middle of a game. Continue, on the title screen, brings it back."
                    .into();
            self.quitting = Quitting::Asking { question };
        } else if self.clips.is_busy() {
            let question = "A clip is still being saved.".into();
            self.quitting = Quitting::Asking { question };
        } else {
            self.quitting = Quitting::Yes;
        }
    }

    /// Counts the other people on a server that runs in this window.
    fn guests(&self) -> usize {
        let members = self.connector.local_server().members();
        if self.session().is_some_and(Session::is_local) {
            members.saturating_sub(1)
        } else {
            members
        }
    }

    pub(crate) fn has_quit(&self) -> bool {
        self.quitting == Quitting::Yes || self.is_signalled.load(Ordering::Relaxed)
    }
}
