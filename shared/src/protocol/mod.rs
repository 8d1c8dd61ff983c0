//! Every message between a client and the server. `docs/protocol.md` describes the conversation.
//!
//! bincode has no field names, so a released message never changes. The protocol grows by new
//! variants of [`ClientMessage`] and [`ServerMessage`], and by new [`Payload`] tags.

mod lobby;
mod payload;
mod pieces;
mod refusal;
pub mod wire;

use std::time::Duration;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use unicode_normalization::UnicodeNormalization;

use crate::games::Seat;
pub use lobby::{
    Access, Board, BoardRow, ChatLine, Choices, Label, MapCard, Outcome, Phase, Record, Role,
    RoomOption, RoomSummary, RoomView, SeatView, SlotSummary, Standing,
};
pub(crate) use payload::tags;
pub use payload::{Payload, Tagged};
pub use pieces::{MAX_FRAME_BYTES, Reassembly, frames};
pub use refusal::{Reason, Refusal};

/// The WebSocket subprotocol. It changes only if old clients cannot be served by the same rules.
pub const SUBPROTOCOL: &str = "hordehall.v1";
/// Rises when messages are added, so that each end knows what the other understands.
pub const REVISION: u32 = 1;
pub const DEFAULT_PORT: u16 = 7420;
/// What a server that is open to the LAN announces by mDNS. Its `name` is in the TXT record.
pub const LAN_SERVICE: &str = "_hordehall._tcp.local.";

/// How often a client pings. TCP alone takes many minutes to notice a dead peer.
pub const HEARTBEAT: Duration = Duration::from_secs(1);
/// After this long without a message, the server gives a connection up.
pub const SILENCE_LIMIT: Duration = Duration::from_secs(15);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum ClientMessage {
    /// Answers [`ServerMessage::Challenge`] with a signature of [`signed_bytes`].
    Hello {
        revision: u32,
        name: String,
        public_key: [u8; 32],
        #[serde(with = "serde_bytes")]
        signature: [u8; 64],
        /// A [`password_proof`], if the player has given a password.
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
    /// Owner: sets one of the room's options while it gathers.
    Choose {
        option: String,
        choice: String,
    },
    /// Owner: starts, resumes, or plays again.
    Start,
    /// Owner: pauses.
    Pause,
    /// Owner: after a result, goes back to gathering, for this game or another.
    Gather {
        game: String,
    },
    /// Owner: hands the seat of someone absent to someone in the room.
    GiveSeat {
        seat: Seat,
        to: String,
    },
    Game(Payload),
    ListSlots,
    /// Without `overwrite`, an existing slot is refused with [`Reason::SLOT_EXISTS`].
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
    /// Owner: seats one of the room's `bots`, between games.
    AddBot {
        kind: String,
    },
    RemoveBot {
        seat: Seat,
    },
    AskVitals,
    /// Which of a room's `roles` to have, from the next time that we begin a game or join one.
    Prefer {
        role: String,
    },
    /// To everyone in the room.
    Say {
        text: String,
    },
    ListBoards,
    /// Like `CreateRoom`, but it is never listed.
    CreatePrivateRoom {
        game: String,
    },
    /// Owner: says who may come in.
    SetAccess(Access),
    /// Owner: puts someone out of the room, for as long as it lasts.
    Kick {
        name: String,
    },
    /// Asks for `Maps`, now and whenever they change.
    WatchMaps,
    ListRecords,
    /// The next request for a room comes after a `GoTo` or a cut, so a new room is to be opened here.
    SentHere,
    /// What a message from a later revision decodes to. Never sent, and always last.
    #[serde(other)]
    Unknown,
}

impl ClientMessage {
    /// Anything but the hello, play and pings, which are of their moment.
    pub fn is_request(&self) -> bool {
        !matches!(self, Self::Hello { .. } | Self::Game(_) | Self::Ping(_))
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
    /// A request was turned down and changed nothing, except that trying to join a room leaves the one before.
    Refused(Refusal),
    /// The last message of a connection, which the client should not retry unless the server is only stopping.
    Farewell(Refusal),
    /// Part of a message that is larger than [`MAX_FRAME_BYTES`].
    Piece {
        last: bool,
        #[serde(with = "serde_bytes")]
        bytes: Vec<u8>,
    },
    /// Sent whenever the list changes, to clients that are in no room.
    Rooms(Vec<RoomSummary>),
    /// Sent on joining and whenever something in it changes.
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
    /// From the host, to everyone.
    Announcement(String),
    /// The choices of a survivor room's `map` option.
    Maps(Vec<MapCard>),
    /// Our own, when asked for and after each rated game.
    Records(Vec<Record>),
    /// The addresses of a hall's servers, now and whenever they change. Any of them leads to every room.
    Nodes(Vec<String>),
    /// The last message of a connection. The client connects again, and repeats its
    /// [requests](ClientMessage::is_request) but for the first `handled` of this connection.
    GoTo {
        /// `None` while the room is between two servers: any of the hall's will do.
        address: Option<String>,
        handled: u32,
    },
    /// What a message from a later revision decodes to. Never sent, and always last.
    #[serde(other)]
    Unknown,
}

/// What the server's process has used, for load tests. A figure that it cannot read is 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Vitals {
    pub cpu_ms: u64,
    pub resident_bytes: u64,
    pub connections: u32,
    pub rooms: u32,
}

/// What a client signs to prove that it holds the key of `name`.
pub fn signed_bytes(nonce: &[u8; 32], name: &str) -> Vec<u8> {
    [b"hordehall hello\0", &nonce[..], name.as_bytes()].concat()
}

/// Shows that a client knows the server's password, without sending it. Spaces round it do not count.
pub fn password_proof(nonce: &[u8; 32], password: &str) -> [u8; 32] {
    let password: String = password.trim().nfc().collect();
    Sha256::new()
        .chain_update(b"hordehall password\0")
        .chain_update(nonce)
        .chain_update(password)
        .finalize()
        .into()
}
