//! Connections reach a room only by putting commands on its queue, through a handle.

use std::sync::Arc;

use hordehall_shared::games::{GameKind, Seat};
use hordehall_shared::names::{ChatText, PlayerName, RoomCode};
use hordehall_shared::protocol::{Access, Payload, Reaction, Reason, Refusal};
use tokio::sync::mpsc::error::TrySendError;
use tokio::sync::{mpsc, oneshot};

use super::origin::RoomOrigin;
use crate::game::GameDefinition;
use crate::ids::ConnectionId;
use crate::members::Member;
use crate::store::{Capture, StoreError};

/// When the queue is full, connections wait, and so stop reading their sockets.
const QUEUE_LENGTH: usize = 1024;

pub(super) type CommandQueue = mpsc::Receiver<Command>;
/// This gets the number of players who were given the game as an autosave.
pub(super) type CloseReply = oneshot::Sender<Result<usize, StoreError>>;

/// A member asks these of their room. A refusal goes to their outbox.
pub(crate) enum RoomRequest {
    TakeSeat,
    Choose { option: String, choice: String },
    Start,
    Pause,
    Gather(Arc<dyn GameDefinition>),
    GiveSeat { seat: Seat, to: PlayerName },
    AddBot { kind: String },
    RemoveBot(Seat),
    PreferRole(Option<String>),
    Say(ChatText),
    SetAccess(Access),
    Kick(PlayerName),
    Game(Payload),
    Ready(bool),
    Suggest(Option<GameKind>),
    AskPause,
    Restart,
    Continue(GameKind),
    TakeOver(Seat),
    Nudge,
    React(Reaction),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum JoinAs {
    Player,
    /// They play if there is a seat, and otherwise wait for one.
    Party,
    Spectator,
}

/// Where a command has `done`, the room drops that to say that it has handled the command.
pub(super) enum Command {
    Join {
        member: Member,
        join_as: JoinAs,
        /// The room keeps this, to say why if it ever puts the member out.
        eject: oneshot::Sender<Refusal>,
        reply: oneshot::Sender<Result<(), Refusal>>,
    },
    Request {
        from: ConnectionId,
        request: RoomRequest,
    },
    Capture {
        from: ConnectionId,
        reply: oneshot::Sender<Result<Capture, Refusal>>,
    },
    /// The room hands the game back unless it has taken it up.
    Load {
        from: ConnectionId,
        game: Box<RoomOrigin>,
        reply: oneshot::Sender<Option<Box<RoomOrigin>>>,
    },
    Leave {
        id: ConnectionId,
        done: oneshot::Sender<()>,
    },
    /// The host closes the room, and is told whether its game was saved.
    Close(CloseReply),
    /// The connection has ended, so its player may well be back.
    Disconnected(ConnectionId),
}

#[derive(Clone)]
pub(crate) struct RoomHandle {
    code: RoomCode,
    commands: mpsc::Sender<Command>,
}

impl RoomHandle {
    pub(super) fn new(code: RoomCode) -> (Self, CommandQueue) {
        let (commands, queue) = mpsc::channel(QUEUE_LENGTH);
        (Self { code, commands }, queue)
    }

    pub(crate) fn code(&self) -> RoomCode {
        self.code
    }

    pub(crate) async fn join(self, member: Member, join_as: JoinAs) -> Result<Membership, Refusal> {
        // The membership is made first, so that the room is told if the connection ends meanwhile.
        let (eject, ejected) = oneshot::channel();
        let membership = Membership {
            room: self,
            id: member.id,
            ejected,
        };

        let (reply, answer) = oneshot::channel();
        let command = Command::Join {
            member,
            join_as,
            eject,
            reply,
        };
        membership.room.send(command).await;
        match answer.await {
            Ok(Ok(())) => Ok(membership),
            Ok(Err(refusal)) => Err(refusal),
            Err(_) => Err(Reason::NO_SUCH_ROOM.because("That room has just closed.")),
        }
    }

    /// Puts everyone out and closes the room. Returns how many players get its game as an autosave.
    pub(crate) async fn close(self) -> Result<usize, StoreError> {
        let (reply, outcome) = oneshot::channel();
        self.send(Command::Close(reply)).await;
        outcome.await.unwrap_or(Err(StoreError::NoSuchRoom))
    }

    async fn send_and_wait(&self, command: impl FnOnce(oneshot::Sender<()>) -> Command) {
        let (done, handled) = oneshot::channel();
        self.send(command(done)).await;
        // The room answers by dropping `done`, so this is always an error.
        let _ = handled.await;
    }

    async fn send(&self, command: Command) {
        // A room that has ended is noticed through `Membership::ended`, or a dropped reply.
        let _ = self.commands.send(command).await;
    }
}

/// This is one connection's time in one room. However it ends, the room is told.
pub(crate) struct Membership {
    room: RoomHandle,
    id: ConnectionId,
    ejected: oneshot::Receiver<Refusal>,
}

impl Membership {
    pub(crate) async fn request(&self, request: RoomRequest) {
        let from = self.id;
        self.room.send(Command::Request { from, request }).await;
    }

    /// Asks for a copy of the game as it is once everything queued so far has been handled.
    pub(crate) async fn request_capture(&self) -> PendingCapture {
        let from = self.id;
        let (reply, capture) = oneshot::channel();
        self.room.send(Command::Capture { from, reply }).await;
        PendingCapture(capture)
    }

    /// Offers the room a game from a slot, and gets it back unless the member leads a party there.
    pub(crate) async fn offer_game(&self, game: RoomOrigin) -> Result<Option<RoomOrigin>, Refusal> {
        let from = self.id;
        let game = Box::new(game);
        let (reply, answer) = oneshot::channel();
        self.room.send(Command::Load { from, game, reply }).await;
        let unwanted = answer.await.map_err(|_| room_failed())?;
        Ok(unwanted.map(|game| *game))
    }

    /// Returns once the member is out of the room.
    pub(crate) async fn leave(&self) {
        let id = self.id;
        self.room
            .send_and_wait(|done| Command::Leave { id, done })
            .await;
    }

    /// Waits until the room puts the member out, and says why. A room goes without a word only if
    /// it has panicked, or has been stopped and has closed the connection already.
    pub(crate) async fn ended(&mut self) -> Refusal {
        let ejected = &mut self.ejected;
        ejected.await.unwrap_or_else(|_| room_failed())
    }
}

impl Drop for Membership {
    fn drop(&mut self) {
        // This is sent in place when it fits, so that a later join by this connection cannot
        // overtake it.
        let sent = self.room.commands.try_send(Command::Disconnected(self.id));
        if let Err(TrySendError::Full(command)) = sent {
            let room = self.room.clone();
            tokio::spawn(async move { room.send(command).await });
        }
    }
}

/// This is a copy of a game that its room has been asked for.
pub(crate) struct PendingCapture(oneshot::Receiver<Result<Capture, Refusal>>);

impl PendingCapture {
    pub(crate) async fn wait(self) -> Result<Capture, Refusal> {
        self.0.await.unwrap_or_else(|_| Err(room_failed()))
    }
}

pub(super) fn room_failed() -> Refusal {
    let text = "The room ended because of a fault in the server. Your saved games are safe.";
    Reason::ROOM_FAILED.because(text)
}
