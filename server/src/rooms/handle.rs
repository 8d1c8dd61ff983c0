//! A room's queue, as connections see it.

use hordehall_shared::games::{GameKind, Seat};
use hordehall_shared::names::{ChatText, PlayerName, RoomCode};
use hordehall_shared::protocol::{Access, Payload, Reason, Refusal};
use tokio::sync::{mpsc, oneshot};

use crate::connection::{ConnectionId, Member};
use crate::store::Capture;

/// When it is full, connections wait, and so stop reading their sockets.
const QUEUE_LENGTH: usize = 1024;

/// Something that a member asks of their room. A refusal goes to their outbox.
pub(crate) enum Request {
    TakeSeat,
    Choose { option: String, choice: String },
    Start,
    Pause,
    Gather(GameKind),
    GiveSeat { seat: Seat, to: PlayerName },
    AddBot(String),
    RemoveBot(Seat),
    Prefer(Option<String>),
    Say(ChatText),
    SetAccess(Access),
    Kick(PlayerName),
    Game(Payload),
}

pub(crate) type PendingCapture = oneshot::Receiver<Result<Capture, Refusal>>;

pub(super) enum Command {
    Join {
        member: Member,
        watch: bool,
        /// For putting them out again.
        exit: oneshot::Sender<Refusal>,
        reply: oneshot::Sender<Result<(), Refusal>>,
    },
    Ask(ConnectionId, Request),
    Capture(ConnectionId, oneshot::Sender<Result<Capture, Refusal>>),
    /// Dropping the sender tells the member that they are out.
    Leave(ConnectionId, oneshot::Sender<()>),
    /// Likewise, that the room has ended its game if this player may have it ended.
    Abandon(PlayerName, oneshot::Sender<()>),
    /// The connection ended, so its player may well be back.
    Dropped(ConnectionId),
}

#[derive(Clone)]
pub(crate) struct RoomHandle(mpsc::Sender<Command>, RoomCode);

impl RoomHandle {
    pub(super) fn new(code: RoomCode) -> (Self, mpsc::Receiver<Command>) {
        let (sender, queue) = mpsc::channel(QUEUE_LENGTH);
        (Self(sender, code), queue)
    }

    pub(crate) fn code(&self) -> RoomCode {
        self.1
    }

    pub(crate) async fn abandon(&self, by: PlayerName) {
        self.send_and_wait(|done| Command::Abandon(by, done)).await;
    }

    async fn send_and_wait(&self, command: impl FnOnce(oneshot::Sender<()>) -> Command) {
        let (done, handled) = oneshot::channel();
        self.send(command(done)).await;
        let _ = handled.await;
    }

    pub(crate) async fn join(self, member: Member, watch: bool) -> Result<Visit, Refusal> {
        // Made first, so that the room hears of it if the connection ends while we wait.
        let (exit, put_out) = oneshot::channel();
        let visit = Visit {
            room: self,
            id: member.id,
            put_out,
        };
        let (reply, answer) = oneshot::channel();
        visit
            .room
            .send(Command::Join {
                member,
                watch,
                exit,
                reply,
            })
            .await;
        answer
            .await
            .unwrap_or_else(|_| Err(Reason::NO_SUCH_ROOM.because("That room has just closed.")))?;
        Ok(visit)
    }

    async fn send(&self, command: Command) {
        // A room that has ended is noticed through `Visit::ended`, or a dropped reply.
        let _ = self.0.send(command).await;
    }
}

/// One connection's stay in one room. However it ends, the room is told.
pub(crate) struct Visit {
    room: RoomHandle,
    id: ConnectionId,
    put_out: oneshot::Receiver<Refusal>,
}

impl Visit {
    pub(crate) async fn ask(&self, request: Request) {
        self.room.send(Command::Ask(self.id, request)).await;
    }

    /// Asks for a copy of the game as it is once everything queued so far has been handled.
    pub(crate) async fn capture(&self) -> PendingCapture {
        let (reply, capture) = oneshot::channel();
        self.room.send(Command::Capture(self.id, reply)).await;
        capture
    }

    pub(crate) async fn leave(&self) {
        self.room
            .send_and_wait(|done| Command::Leave(self.id, done))
            .await;
    }

    /// Waits until the room puts us out, and says why. It goes without a word only if it has panicked.
    pub(crate) async fn ended(&mut self) -> Refusal {
        (&mut self.put_out)
            .await
            .unwrap_or_else(|_| super::failed())
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        // Sent in place when it fits, so that it cannot overtake a later join by this connection.
        if let Err(mpsc::error::TrySendError::Full(command)) =
            self.room.0.try_send(Command::Dropped(self.id))
        {
            let room = self.room.clone();
            tokio::spawn(async move { room.send(command).await });
        }
    }
}
