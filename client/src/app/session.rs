//! A session is a visit to one server. It holds the link, and stands between it and the screen.

use hordehall_link::{Link, Status};
use hordehall_shared::protocol::{ClientMessage, Phase};

use super::attention::Attention;
use super::connector::Joined;
use super::games::GAMES;
use super::invitation;
use super::local_server::LocalServer;
use crate::frame::Frame;
use crate::game_screen::Backdrop;
use crate::join_plan::{ServerChoice, UnfinishedGame};
use crate::profile::Profile;
use crate::requests::Request;
use crate::screens::{Invitation, SessionInput, SessionScreen};

pub(super) struct Session {
    link: Link,
    screen: SessionScreen,
    invitation: Invitation,
    server: ServerChoice,
    attention: Attention,
}

pub(super) enum SessionEnd {
    /// The player has chosen to go.
    Left,
    /// The link has closed for good.
    Closed { why: String },
}

impl Session {
    pub(super) fn new(joined: Joined) -> Self {
        Self {
            link: joined.link,
            screen: SessionScreen::new(GAMES, joined.plan.goal),
            invitation: joined.invitation,
            server: joined.plan.server,
            attention: Attention::default(),
        }
    }

    /// Returns whether this is a visit to the server on this computer.
    pub(super) fn is_local(&self) -> bool {
        !matches!(self.server, ServerChoice::Remote(_))
    }

    pub(super) fn wants_attention(&mut self) -> bool {
        self.attention.is_called_for(&self.link.state())
    }

    /// Keeps the profile's note of which game Continue leads to. A finished one leaves none.
    pub(super) fn note_game(&self, profile: &mut Profile) {
        let state = self.link.state();
        let Some(room) = state.room.as_ref().filter(|_| state.seat().is_some()) else {
            return;
        };
        let set_aside = state.party.set_aside.last().map(|aside| &aside.game);
        let is_noted = profile
            .unfinished_game()
            .is_some_and(|game| game.room == room.code);
        let unfinished = match room.phase {
            Phase::Playing | Phase::Paused => Some(&room.game),
            _ if is_noted => set_aside,
            _ => return,
        };
        let game = unfinished.map(|game| UnfinishedGame::new(&game.text, &room.code, &self.server));
        drop(state);
        profile.remember_unfinished_game(game);
    }

    pub(super) fn game_has_keys(&self) -> bool {
        self.screen.game_has_keys()
    }

    /// Returns whether we are the only player in a game that is going on.
    pub(super) fn is_playing_alone(&self) -> bool {
        let state = self.link.state();
        let Some(room) = &state.room else {
            return false;
        };
        let is_going_on = matches!(room.phase, Phase::Playing | Phase::Paused);
        is_going_on && state.seat().is_some() && room.players() == 1
    }

    pub(super) fn pause(&self) {
        self.link.send(ClientMessage::Pause);
    }

    /// Shows one frame and carries out its requests. It returns `None` while the visit goes on.
    pub(super) fn show(
        &mut self,
        frame: &mut Frame<'_>,
        backdrop: &dyn Backdrop,
        local_server: &LocalServer,
    ) -> Option<SessionEnd> {
        while let Some(notice) = self.link.take_notice() {
            self.screen.handle_notice(notice);
        }
        // The link receives nothing while its state is borrowed, so the screen gets a copy.
        let state = self.link.state().copy_for_reading();
        invitation::keep_to_nodes(&mut self.invitation, &state.nodes);

        let input = SessionInput {
            state: &state,
            invitation: &self.invitation,
            backdrop,
        };
        let mut end = None;
        for request in self.screen.show(frame, &input) {
            match request {
                Request::Send(message) => self.link.send(message),
                Request::OpenToLan => self.open_to_lan(local_server),
                Request::Disconnect => end = Some(SessionEnd::Left),
            }
        }

        match state.status {
            Status::Closed(why) => Some(SessionEnd::Closed { why }),
            Status::Online | Status::Reconnecting => end,
        }
    }

    fn open_to_lan(&mut self, local_server: &LocalServer) {
        let Some(port) = self.invitation.port_to_open else {
            return;
        };
        match open_to_lan(local_server, port) {
            Ok(invitation) => {
                self.invitation = invitation;
                let news = format!("{}.", self.invitation.description);
                self.screen.toasts().tell(news);
            }
            Err(error) => self.screen.toasts().warn(error.to_string()),
        }
    }
}

fn open_to_lan(local_server: &LocalServer, port: u16) -> anyhow::Result<Invitation> {
    let address = local_server.open_to_lan(port)?;
    let keys = local_server.find_or_start()?.invite_keys()?;
    Ok(invitation::to_local(Some(address), None, &keys))
}
