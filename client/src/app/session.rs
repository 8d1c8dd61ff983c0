//! A session is a visit to one server. It holds the link, and stands between it and the screen.

use std::path::Path;

use hordehall_link::{Link, State, Status};
use hordehall_shared::protocol::{ClientMessage, Phase};

use super::attention::Attention;
use super::clips::Clips;
use super::connector::Joined;
use super::games::GAMES;
use super::host::Host;
use super::invitation;
use super::playback::Playback;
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
    playback: Playback,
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
            playback: Playback::new(joined.recorder),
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
        self.playback.is_showing() || self.screen.game_has_keys()
    }

    pub(super) fn watch_file(&mut self, path: &Path) {
        let state = self.link.state().copy_for_reading();
        if let Err(error) = self.playback.watch_file(path, &state) {
            self.screen.toasts().warn(error.to_string());
        }
    }

    /// Returns whether we are the only player in a game that is going on.
    pub(super) fn is_in_game_of_our_own(&self) -> bool {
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
        clips: &mut Clips,
    ) -> Option<SessionEnd> {
        while let Some(notice) = self.link.take_notice() {
            self.screen.handle_notice(notice);
        }
        // The link receives nothing while its state is borrowed, so the screen gets a copy.
        let state = self.link.state().copy_for_reading();
        if let Some(fresh) = self.host.as_ref().and_then(Host::fresh_invitation) {
            if self.invitation.is_at_relay() == Some(true) && fresh.is_at_relay() == Some(false) {
                let news =
                    "The relay cannot be reached. Friends who need it get back in when it can.";
                self.screen.toasts().warn(news.into());
            }
            self.invitation = fresh;
        }
        invitation::keep_to_nodes(&mut self.invitation, &state.nodes);

        let mut end = None;
        for request in self.show_live_or_replay(frame, backdrop, clips, &state) {
            let outcome = match request {
                Request::Send(message) => {
                    self.link.send(message);
                    continue;
                }
                Request::OpenToLan => self.change_hosting(Host::open_to_lan),
                Request::OpenToInternet => self.change_hosting(Host::open_to_internet),
                Request::NewInvite => self.change_hosting(Host::withdraw_invite),
                Request::LookBack(how) => self.playback.look_back(how),
                Request::SaveClip => {
                    let order = self.playback.latest_seconds();
                    order.map(|order| clips.begin(order, frame))
                }
                Request::Disconnect => {
                    end = Some(SessionEnd::Left);
                    continue;
                }
            };
            if let Err(error) = outcome {
                self.screen.toasts().warn(error.to_string());
            }
        }

        match state.status {
            Status::Closed(why) => Some(SessionEnd::Closed { why }),
            Status::Online | Status::Reconnecting | Status::Replaying => end,
        }
    }

    fn show_live_or_replay(
        &mut self,
        frame: &mut Frame<'_>,
        backdrop: &dyn Backdrop,
        clips: &mut Clips,
        state: &State,
    ) -> Vec<Request> {
        self.playback.follow(state, self.screen.toasts());
        if self.playback.is_showing() {
            self.playback.show(frame, clips, self.screen.toasts());
            return self.screen.keep_up(frame.now, state);
        }
        let input = SessionInput {
            state,
            invitation: &self.invitation,
            backdrop,
        };
        self.screen.show(frame, &input)
    }

    fn change_hosting(
        &mut self,
        change: fn(&mut Host) -> anyhow::Result<Invitation>,
    ) -> anyhow::Result<()> {
        if let Some(host) = &mut self.host {
            self.invitation = change(host)?;
            self.server = host.choice();
        }
        Ok(())
    }
}
