//! Which screen is showing, and when the window may close.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};

use hordehall_shared::text::count;

use crate::errand::Arrival;
use crate::home::Home;
use crate::screens::{Backdrop, Exit, Parting, Session, Title};
use crate::ui;
use crate::window::Frame;
use crate::workshop::Workshop;

pub(crate) struct App {
    screen: Screen,
    backdrop: Backdrop,
    quitting: Quitting,
    signalled: Arc<OnceLock<()>>,
    /// Last, so that our own link has hung up before a hosted server stops.
    home: Home,
}

enum Screen {
    Title(Box<Title>),
    Online(Box<Session>),
    Workshop(Box<Workshop>),
}

#[derive(PartialEq)]
enum Quitting {
    No,
    Asking(String),
    Yes,
}

impl App {
    pub(crate) fn new(home: Home, arrival: Option<Arrival>) -> anyhow::Result<Self> {
        let screen = match arrival {
            Some(arrival) => Screen::Online(Box::new(Session::new(arrival))),
            None => Screen::Title(Title::new(&home, None).into()),
        };
        Ok(Self {
            screen,
            backdrop: Backdrop::new()?,
            quitting: Quitting::No,
            signalled: home.catch_signals(),
            home,
        })
    }

    pub(crate) fn frame(&mut self, frame: &mut Frame<'_>) {
        match &mut self.screen {
            Screen::Title(title) => {
                self.backdrop.draw(frame);
                match title.show(frame, &mut self.home) {
                    Some(Exit::To(arrival)) => {
                        self.screen = Screen::Online(Box::new(Session::new(*arrival)));
                    }
                    Some(Exit::Workshop) => self.screen = Screen::Workshop(Box::default()),
                    Some(Exit::Quit) => self.ask_to_quit(),
                    None => {}
                }
            }
            Screen::Workshop(workshop) => {
                if workshop.show(frame, &self.backdrop) {
                    self.screen = Screen::Title(Title::new(&self.home, None).into());
                }
            }
            Screen::Online(session) => {
                // The screens trust a server's figures, so nonsense from one must cost only the visit.
                let shown = catch_unwind(AssertUnwindSafe(|| {
                    session.show(frame, &self.backdrop, &self.home.server)
                }));
                let fault = |_| {
                    Some(Parting {
                        problem: Some("What that server sent cannot be shown.".into()),
                    })
                };
                if let Some(parting) = shown.unwrap_or_else(fault) {
                    self.screen = Screen::Title(Title::new(&self.home, parting.problem).into());
                }
            }
        }
        // Not at every notch of a slider.
        if !frame.egui.input(|input| input.pointer.any_down()) {
            self.home.remember_preferences(frame.preferences);
        }
        if let Quitting::Asking(question) = &self.quitting
            && let Some(agreed) = ui::confirm(frame.egui, "Quit Hordehall?", question, "Quit")
        {
            self.quitting = if agreed { Quitting::Yes } else { Quitting::No };
        }
    }

    pub(crate) fn game_has_keys(&self) -> bool {
        self.quitting == Quitting::No
            && matches!(&self.screen, Screen::Online(session) if session.game_has_keys())
    }

    /// Asks first if that would end a game. Being asked twice counts as yes.
    pub(crate) fn ask_to_quit(&mut self) {
        let session = match &self.screen {
            Screen::Online(session) => Some(session),
            Screen::Title(_) | Screen::Workshop(_) => None,
        };
        let others = self
            .home
            .server
            .guests()
            .saturating_sub(session.is_some_and(|session| session.is_local()).into());
        self.quitting = if self.quitting != Quitting::No {
            Quitting::Yes
        } else if others > 0 {
            let others = count(others, "other player");
            Quitting::Asking(format!(
                "This window runs the server for {others}. Their rooms are saved, and come back when you next host."
            ))
        } else if session.is_some_and(|session| session.pause_if_alone()) {
            Quitting::Asking(
                "You are in the middle of a game. It is kept under Saved games.".into(),
            )
        } else {
            Quitting::Yes
        };
    }

    pub(crate) fn stop_hosting(&self) {
        self.home.server.stop();
    }

    pub(crate) fn has_quit(&self) -> bool {
        self.quitting == Quitting::Yes || self.signalled.get().is_some()
    }
}
