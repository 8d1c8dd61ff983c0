//! Being on a server. Which screen shows follows from what the link knows, not from our clicks.

use egui::{Align2, vec2};
use hordehall_link::{Link, Notice, Status};
use hordehall_shared::games::GameKind;
use hordehall_shared::protocol::{ClientMessage, Phase, Reason};

use super::chat::Chat;
use super::lobby::Lobby;
use super::menu::Menu;
use super::results::Results;
use super::{Backdrop, Focus, GameScreen, Invitation, Stay, gathering, screen_for};
use crate::art::palette::GOLD;
use crate::errand::{Arrival, Goal, Place};
use crate::home::LocalServer;
use crate::ui::{self, Toasts};
use crate::window::Frame;

pub(crate) struct Session {
    link: Link,
    invitation: Invitation,
    is_local: bool,
    /// Someone who came in by Play has never seen the lobby, and leaves to the title screen.
    skips_lobby: bool,
    lobby: Lobby,
    menu: Menu,
    chat: Chat,
    results: Option<Results>,
    /// The hero that the server has been told of, on this socket.
    hero: Option<String>,
    /// Each lasts as long as the link.
    games: Vec<(GameKind, Box<dyn GameScreen>)>,
    toasts: Toasts,
    game_has_keys: bool,
}

/// The end of a session.
pub(crate) struct Parting {
    pub problem: Option<String>,
}

impl Session {
    pub(crate) fn new(
        Arrival {
            link,
            errand,
            whereabouts,
        }: Arrival,
    ) -> Self {
        Self {
            link,
            invitation: Invitation::new(whereabouts, &errand.place),
            is_local: !matches!(errand.place, Place::Remote(_)),
            skips_lobby: matches!(errand.goal, Goal::NewMatch { start: true, .. }),
            lobby: Lobby::new(matches!(errand.goal, Goal::Slots)),
            menu: Menu::default(),
            chat: Chat::default(),
            results: None,
            hero: None,
            games: GameKind::ALL.map(|game| (game, screen_for(game))).into(),
            toasts: Toasts::default(),
            game_has_keys: false,
        }
    }

    pub(crate) fn is_local(&self) -> bool {
        self.is_local
    }

    /// Returns whether we are the only player in a game that is going on.
    pub(crate) fn pause_if_alone(&self) -> bool {
        let state = self.link.state();
        let is_alone =
            state.seat().is_some() && state.room.as_ref().is_some_and(|room| room.players() == 1);
        let alone_in_a_game =
            is_alone && matches!(state.phase(), Some(Phase::Playing | Phase::Paused));
        if alone_in_a_game {
            self.link.send(ClientMessage::Pause);
        }
        alone_in_a_game
    }

    pub(crate) fn game_has_keys(&self) -> bool {
        self.game_has_keys
    }

    pub(crate) fn show(
        &mut self,
        frame: &mut Frame<'_>,
        backdrop: &Backdrop,
        server: &LocalServer,
    ) -> Option<Parting> {
        self.read_notices();
        match self.invitation.open_to_lan(server) {
            Some(Ok(news)) => self.toasts.tell(news),
            Some(Err(error)) => self.toasts.warn(error.to_string()),
            None => {}
        }
        let (status, room, seat) = {
            let state = self.link.state();
            self.invitation.keep_to(&state.nodes);
            (state.status.clone(), state.room.clone(), state.seat())
        };
        self.tell_wishes(&status, &frame.preferences.hero);
        self.results.take_if(|_| {
            !room
                .as_ref()
                .is_some_and(|room| matches!(room.phase, Phase::Finished(_)))
        });
        let link = &self.link;
        let had_keys = std::mem::take(&mut self.game_has_keys);
        let mut leaving = false;
        match room.map(|room| Stay {
            link,
            invitation: &self.invitation,
            room,
            seat,
        }) {
            None => {
                backdrop.draw(frame);
                leaving = self.skips_lobby && self.menu.has_left();
                if !leaving {
                    self.menu = Menu::default();
                    leaving = self
                        .lobby
                        .show(frame, link, &self.invitation.whereabouts.text);
                }
            }
            Some(stay) if stay.room.phase == Phase::Gathering => {
                backdrop.draw(frame);
                gathering::show(frame, &stay, &mut self.menu, &mut self.chat);
            }
            Some(stay) => {
                // First, so that its Enter and Esc are not a menu's.
                let is_chatting = !self.menu.is_asking() && self.chat.over_game(frame, &stay);
                let screen = self
                    .games
                    .iter_mut()
                    .find(|(game, _)| game.id() == stay.room.game.id);
                let focus = screen
                    .map(|(_, screen)| screen.show(frame, &stay, had_keys))
                    .unwrap_or_else(|| {
                        backdrop.draw(frame);
                        self.toasts
                            .warn(format!("Update Hordehall to play {}.", stay.room.game.text));
                        Focus::Game
                    });
                if let Some(seconds) = stay.room.countdown {
                    show_countdown(frame, seconds);
                }
                if focus == Focus::Menu {
                    self.menu.open(&stay);
                }
                match &stay.room.phase {
                    Phase::Finished(outcome) => {
                        let results = self
                            .results
                            .get_or_insert_with(|| Results::new(frame, &stay, outcome));
                        let leaves_keys = results.show(
                            frame,
                            &stay,
                            outcome,
                            &mut self.menu,
                            focus == Focus::Menu,
                        );
                        self.game_has_keys = leaves_keys && focus == Focus::Game && !is_chatting;
                    }
                    _ if focus == Focus::Dialog => {}
                    _ => {
                        self.game_has_keys =
                            !self.menu.show(frame, &stay, had_keys) && !is_chatting;
                    }
                }
            }
        }

        if status == Status::Reconnecting {
            self.game_has_keys = false;
            leaving |= ui::alert(frame.egui, 400.0, |ui| {
                ui::problem(ui, &self.link.state().interruption.clone());
                ui::split_row(
                    ui,
                    |ui| drop(ui.label("Trying to get back in...")),
                    |ui| ui.button("Give up").clicked(),
                )
            });
        }
        self.toasts.show(frame.egui, frame.now);
        match status {
            Status::Closed(why) => Some(Parting { problem: Some(why) }),
            _ => leaving.then_some(Parting { problem: None }),
        }
    }

    /// Each new socket is told again.
    fn tell_wishes(&mut self, status: &Status, hero: &str) {
        if *status != Status::Online {
            self.hero = None;
        } else if self.hero.as_deref() != Some(hero) {
            self.hero = Some(hero.into());
            self.link.send(ClientMessage::WatchMaps);
            self.link.send(ClientMessage::Prefer { role: hero.into() });
        }
    }

    fn read_notices(&mut self) {
        while let Some(notice) = self.link.take_notice() {
            match notice {
                Notice::Saved { slot, .. } => {
                    self.menu.saved();
                    self.toasts.tell(format!("Saved as \"{slot}\"."));
                }
                Notice::Announced(text) => self.toasts.announce(format!("The host says: {text}")),
                Notice::Refused(refusal) => {
                    if !self
                        .menu
                        .save_refused(refusal.reason == Reason::SLOT_EXISTS)
                    {
                        self.toasts.warn(refusal.text);
                    }
                }
            }
        }
    }
}

fn show_countdown(frame: &Frame<'_>, seconds: impl std::fmt::Display) {
    let text = egui::RichText::new(format!("Going on in {seconds}"))
        .font(ui::LARGE)
        .color(GOLD);
    ui::sign(
        frame.egui,
        "countdown",
        (Align2::CENTER_CENTER, vec2(0.0, -104.0)),
        text,
    );
}
