//! Which screen is showing, and when the window may close.

use crate::errand::Arrival;
use crate::home::Home;
use crate::screens::{Backdrop, Session, Title};
use crate::ui;
use crate::window::Frame;

pub(crate) struct App {
    screen: Screen,
    backdrop: Backdrop,
    quitting: Quitting,
    /// Last, so that our own link has hung up before a hosted server stops.
    home: Home,
}

enum Screen {
    Title(Title),
    Online(Box<Session>),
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
            None => Screen::Title(Title::new(&home, None)),
        };
        Ok(Self { screen, backdrop: Backdrop::new()?, quitting: Quitting::No, home })
    }

    pub(crate) fn frame(&mut self, frame: &mut Frame<'_>) {
        match &mut self.screen {
            Screen::Title(title) => {
                self.backdrop.draw(frame);
                if let Some(arrival) = title.show(frame, &mut self.home) {
                    self.screen = Screen::Online(Box::new(Session::new(arrival)));
                }
            }
            Screen::Online(session) => {
                if let Some(parting) = session.show(frame, &self.backdrop) {
                    self.screen = Screen::Title(Title::new(&self.home, parting.problem));
                }
            }
        }
        if let Quitting::Asking(question) = &self.quitting
            && let Some(agreed) = ui::confirm(frame.egui, "Stop the server?", question, "Quit")
        {
            self.quitting = if agreed { Quitting::Yes } else { Quitting::No };
        }
    }

    pub(crate) fn game_has_keys(&self) -> bool {
        self.quitting == Quitting::No
            && matches!(&self.screen, Screen::Online(session) if session.game_has_keys())
    }

    /// Asks first if that would end other people's game. Being asked twice counts as yes.
    pub(crate) fn ask_to_quit(&mut self) {
        let ourselves = matches!(&self.screen, Screen::Online(session) if session.is_local());
        let others = self.home.server.guests().saturating_sub(ourselves.into());
        self.quitting = if others > 0 && self.quitting == Quitting::No {
            let others = ui::count(others, "other player");
            Quitting::Asking(format!(
                "This window runs the server for {others}. What they have not saved will be lost."
            ))
        } else {
            Quitting::Yes
        };
    }

    pub(crate) fn has_quit(&self) -> bool {
        self.quitting == Quitting::Yes
    }
}
