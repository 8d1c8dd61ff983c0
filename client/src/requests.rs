//! A screen holds no connection. It returns requests, which the app carries out in order.

use std::cell::RefCell;

use hordehall_shared::protocol::ClientMessage;

/// A request is something that the screens of a server ask the app to do.
#[derive(Debug, PartialEq)]
pub(crate) enum Request {
    Send(ClientMessage),
    /// The server on this computer is to let in the whole local network.
    OpenToLan,
    /// It is to let in whoever has its invite, from anywhere.
    OpenToInternet,
    /// It is to withdraw its invite, and make another.
    NewInvite,
    /// The player wants to hang up, and go back to the title screen.
    Disconnect,
    LookBack(LookBack),
    /// The game's last seconds are to be saved as a clip.
    SaveClip,
}

/// This says how to begin watching the replay of the room's game.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum LookBack {
    FromStart,
    Pause,
    /// A spectator goes back a little, and a player to before their fall.
    Rewind,
}

/// This gathers one frame's requests.
///
/// It is filled through a shared reference, because several of egui's closures hold it at once.
#[derive(Default)]
pub(crate) struct Requests(RefCell<Vec<Request>>);

impl Requests {
    pub(crate) fn push(&self, request: Request) {
        self.0.borrow_mut().push(request);
    }

    pub(crate) fn into_vec(self) -> Vec<Request> {
        self.0.into_inner()
    }
}
