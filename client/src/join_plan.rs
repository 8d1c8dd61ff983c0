//! A join plan says which server to go to, and what to do there first.
//!
//! The title screen or the command line makes one, and the app carries it out.

use hordehall_link::{Contact, Invite};
use hordehall_shared::names::RoomCode;
use hordehall_shared::protocol::ClientMessage;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct JoinPlan {
    pub server: ServerChoice,
    pub goal: Goal,
    pub password: Option<String>,
    /// This is as it was typed, and is empty for the public relays. Without it, the settings say.
    pub relay: Option<String>,
}

impl JoinPlan {
    pub(crate) fn new(server: ServerChoice, goal: Goal) -> Self {
        Self {
            server,
            goal,
            password: None,
            relay: None,
        }
    }

    /// Returns the plan that leads to an invite's room, or to the lobby if it names none.
    pub(crate) fn of_invite(invite: Invite) -> Self {
        let goal = match invite.room {
            Some(code) => Goal::Room { code, watch: false },
            None => Goal::Lobby,
        };
        Self::new(ServerChoice::Remote(invite.server), goal)
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum ServerChoice {
    /// This is the server on this computer, on whatever port it has.
    Local,
    /// This is the server on this computer, once it has been opened to others.
    Hosted {
        reach: Reach,
        port: u16,
    },
    Remote(Contact),
}

/// This says who may join a server that this window hosts.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Reach {
    ThisComputer,
    /// Anyone may join who knows this computer's address.
    Network,
    /// The server is also announced to the local network.
    Lan,
    /// Anyone may join who has the invite, from anywhere. No port is opened.
    Internet,
}

/// A goal is where on the server the player wants to end up.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Goal {
    Lobby,
    SavedGames,
    /// A room is opened for the featured game, and waits for more players.
    NewRoom,
    /// A room is opened for the featured game, and starts at once.
    QuickPlay,
    Room {
        code: RoomCode,
        watch: bool,
    },
    WatchBusiest,
    /// We go back into this room or, if it has closed, load the autosave that it has left.
    Continue(RoomCode),
}

/// This is the latest game that the player has left before its end. The settings file keeps it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct UnfinishedGame {
    pub title: String,
    pub room: String,
    /// This is the server's invite, or `None` for the server on this computer.
    pub server: Option<String>,
    /// The window hosted it, so it does again for the friends who come back.
    pub hosted_for: Option<Reach>,
    pub port: Option<u16>,
}

impl UnfinishedGame {
    pub(crate) fn new(title: &str, room: &str, server: &ServerChoice) -> Self {
        let mut game = Self {
            title: title.into(),
            room: room.into(),
            server: None,
            hosted_for: None,
            port: None,
        };
        match server {
            ServerChoice::Local => {}
            ServerChoice::Hosted { reach, port } => {
                game.hosted_for = Some(*reach);
                game.port = Some(*port);
            }
            ServerChoice::Remote(address) => {
                game.server = Some(Invite::to(address.clone()).to_string());
            }
        }
        game
    }

    /// Returns `None` if the file has been edited into nonsense.
    pub(crate) fn plan(&self) -> Option<JoinPlan> {
        let server = match (&self.server, self.hosted_for) {
            (Some(invite), _) => ServerChoice::Remote(invite.parse::<Invite>().ok()?.server),
            (None, Some(reach)) => ServerChoice::Hosted {
                reach,
                port: self.port?,
            },
            (None, None) => ServerChoice::Local,
        };
        Some(JoinPlan::new(
            server,
            Goal::Continue(self.room.parse().ok()?),
        ))
    }
}

/// Returns where a remembered invite leads, without its key and its pass.
pub(crate) fn place_of(invite: &str) -> String {
    match invite.parse::<Invite>() {
        Ok(invite) => invite.server.to_string(),
        Err(_) => invite.into(),
    }
}

/// Returns what to send in order to go into a room, to watch or to play.
pub(crate) fn entering(code: String, watch: bool) -> ClientMessage {
    if watch {
        ClientMessage::JoinRoom { code, watch }
    } else {
        ClientMessage::JoinParty { code }
    }
}
