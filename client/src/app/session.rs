//! A session is a visit to one server. It holds the link, and stands between it and the screen.

use hordehall_link::{Link, Status};
use hordehall_shared::protocol::{ClientMessage, Phase};

use super::attention::Attention;
use super::connector::Joined;
use super::games::GAMES;
use super::host::Host;
use super::invitation;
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
    /// This is `None` on a server that is somewhere else.
    host: Option<Host>,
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
            host: Host::of(&joined.plan.server, joined.local_server, joined.relay),
            server: joined.plan.server,
            attention: Attention::default(),
        }
    }

    /// Returns whether this is a visit to the server on this computer.
    pub(super) fn is_local(&self) -> bool {
        self.host.is_some()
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
    ) -> Option<SessionEnd> {
        while let Some(notice) = self.link.take_notice() {
            self.screen.handle_notice(notice);
        }
        // The link receives nothing while its state is borrowed, so the screen gets a copy.
        let state = self.link.state().copy_for_reading();
        if let Some(fresh) = self.host.as_ref().and_then(Host::fresh_invitation) {
            self.invitation = fresh;
        }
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
                Request::OpenToLan => self.change_hosting(Host::open_to_lan),
                Request::OpenToInternet => self.change_hosting(Host::open_to_internet),
                Request::NewInvite => self.change_hosting(Host::withdraw_invite),
                Request::Disconnect => end = Some(SessionEnd::Left),
            }
        }

        match state.status {
            Status::Closed(why) => Some(SessionEnd::Closed { why }),
            Status::Online | Status::Reconnecting => end,
        }
    }

    fn change_hosting(&mut self, change: fn(&mut Host) -> anyhow::Result<Invitation>) {
        let Some(host) = &mut self.host else {
            return;
        };
        match change(host) {
            Ok(invitation) => self.invitation = invitation,
            Err(error) => self.screen.toasts().warn(error.to_string()),
        }
        self.server = host.choice();
    }
}
