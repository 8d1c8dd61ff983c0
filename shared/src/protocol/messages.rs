//! These are the messages that a client and the server send each other.
//!
//! A variant's place in its enum is its number on the wire, so new ones go just before `Unknown`.

use serde::{Deserialize, Serialize};

use super::journal::{Gains, Journal};
use super::label::Label;
use super::lobby::{RoomPages, RoomSummary, SlotSummary};
use super::options::MapCard;
use super::party::{PartyView, Reaction, Signal};
use super::payload::Payload;
use super::refusal::Refusal;
use super::results::{Board, Record};
use super::room::{Access, ChatLine, RoomView};
use crate::games::Seat;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum ClientMessage {
    /// This answers [`ServerMessage::Challenge`] with a signature of
    /// [`signed_bytes`](super::signed_bytes).
    Hello {
        revision: u32,
        name: String,
        public_key: [u8; 32],
        #[serde(with = "serde_bytes")]
        signature: [u8; 64],
        /// This is the client's share of a [`PasswordExchange`](super::PasswordExchange), if the
        /// player has a password.
        password: Option<[u8; 32]>,
    },
    Ping(u64),
    CreateRoom {
        game: String,
    },
    JoinRoom {
        code: String,
        watch: bool,
    },
    LeaveRoom,
    /// A spectator asks for a free place, or for their own seat back.
    TakeSeat,
    /// The owner sets one of the room's options while it gathers.
    Choose {
        option: String,
        choice: String,
    },
    /// The owner starts, resumes, or plays again.
    Start,
    /// The owner pauses.
    Pause,
    /// The owner goes back to gathering, for this game or another. One that is running is set aside.
    Gather {
        game: String,
    },
    /// The owner hands the seat of someone absent to someone in the room.
    GiveSeat {
        seat: Seat,
        to: String,
    },
    Game(Payload),
    ListSlots,
    /// Without `overwrite`, an existing slot is refused with
    /// [`SLOT_EXISTS`](super::Reason::SLOT_EXISTS).
    Save {
        slot: String,
        overwrite: bool,
    },
    Load {
        slot: String,
    },
    RenameSlot {
        from: String,
        to: String,
    },
    DeleteSlot {
        slot: String,
    },
    /// The owner seats one of the room's `bots`, between games.
    AddBot {
        kind: String,
    },
    RemoveBot {
        seat: Seat,
    },
    AskVitals,
    /// A player picks one of a room's `roles`, for the next game that they begin or join.
    Prefer {
        role: String,
    },
    /// The text goes to everyone in the room.
    Say {
        text: String,
    },
    ListBoards,
    /// This is like `CreateRoom`, but the room is never listed.
    CreatePrivateRoom {
        game: String,
    },
    /// The owner says who may come in.
    SetAccess(Access),
    /// The owner puts someone out of the room, for as long as it lasts.
    Kick {
        name: String,
    },
    /// This asks for `Maps`, now and whenever they change.
    WatchMaps,
    ListRecords,
    /// The next request for a room comes after a `GoTo` or a cut, so a new room is to be opened
    /// here.
    SentHere,
    /// This answers [`ServerMessage::PasswordChallenge`].
    PasswordProof([u8; 32]),
    /// This is like joining as a player, but where there is no seat it waits for one.
    JoinParty {
        code: String,
    },
    /// A member says whether they want to play the next game. A spectator then waits for a seat.
    Ready(bool),
    /// A member suggests the next game, or with `None` takes that back.
    Suggest {
        game: Option<String>,
    },
    /// A player asks for a pause, or agrees to one that another has asked for.
    AskPause,
    /// The owner ends the running game, and starts another like it.
    Restart,
    /// The owner takes up the game of this kind that was set aside.
    Continue {
        game: String,
    },
    /// A member who has no seat takes a bot's.
    TakeOver {
        seat: Seat,
    },
    /// A player reminds whoever the table is waiting for.
    Nudge,
    React(Reaction),
    AskPicture {
        slot: String,
    },
    ListJournals,
    /// This turns to the page of `Rooms` that begins at a code.
    ListRoomsFrom {
        code: String,
    },
    /// A message from a later revision decodes to this. It is never sent, and is always last.
    #[serde(other)]
    Unknown,
}

impl ClientMessage {
    /// Everything is a request but the login, play and pings, which matter only in their moment.
    pub fn is_request(&self) -> bool {
        !matches!(
            self,
            Self::Hello { .. } | Self::PasswordProof(_) | Self::Game(_) | Self::Ping(_)
        )
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum ServerMessage {
    Challenge {
        revision: u32,
        nonce: [u8; 32],
    },
    /// `name` is spelled as it was first registered.
    Welcome {
        name: String,
        games: Vec<Label>,
    },
    Pong(u64),
    /// A request was turned down and changed nothing, except that trying to join a room leaves the
    /// one before.
    Refused(Refusal),
    /// This ends a connection. The client should not retry, unless the server is only stopping.
    Farewell(Refusal),
    /// This is part of a message that is larger than [`MAX_FRAME_BYTES`](super::MAX_FRAME_BYTES).
    Piece {
        last: bool,
        #[serde(with = "serde_bytes")]
        bytes: Vec<u8>,
    },
    /// Clients that are in no room get this whenever the list changes.
    Rooms(Vec<RoomSummary>),
    /// A member gets this on joining a room, and whenever something in it changes.
    Room(Box<RoomView>),
    LeftRoom,
    Game(Payload),
    Slots(Vec<SlotSummary>),
    /// The slot is on disk.
    Saved {
        slot: String,
        tick: u64,
    },
    Vitals(Vitals),
    Said(ChatLine),
    Boards(Vec<Board>),
    /// The host says this to everyone.
    Announcement(String),
    /// These are the choices of a survivor room's `map` option.
    Maps(Vec<MapCard>),
    /// A player gets their own records when they ask, and after each rated game.
    Records(Vec<Record>),
    /// These are the addresses of a hall's nodes, sent again whenever they change. Any of them
    /// leads to every room.
    Nodes(Vec<String>),
    /// This ends a connection. The client connects again, and repeats its
    /// [requests](ClientMessage::is_request) but for the first `handled` of this connection.
    GoTo {
        /// This is `None` while the room is between two nodes, and then any of them will do.
        address: Option<String>,
        handled: u32,
    },
    /// This is the server's share of a [`PasswordExchange`](super::PasswordExchange).
    PasswordChallenge([u8; 32]),
    Party(Box<PartyView>),
    Signal(Signal),
    /// The picture is one of the game's own payloads. It is `None` if the slot cannot be read.
    SlotPicture {
        slot: String,
        picture: Option<Payload>,
    },
    /// A player gets their own journals when they ask, and after each game that adds to one.
    Journals(Vec<Journal>),
    /// This follows the journals that a finished game has changed.
    Gains(Gains),
    /// This comes whenever it changes. It is `None` at first, and while all rooms fit on one page.
    RoomPages(Option<RoomPages>),
    /// Every invite that carries a pass has stopped working. Whoever is connected stays.
    InviteWithdrawn,
    /// A message from a later revision decodes to this. It is never sent, and is always last.
    #[serde(other)]
    Unknown,
}

/// Load tests read here what the server's process has used. A figure that it cannot read is 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Vitals {
    pub cpu_ms: u64,
    pub resident_bytes: u64,
    pub connections: u32,
    pub rooms: u32,
}
