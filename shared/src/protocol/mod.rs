//! This module has every message between a client and the server. `docs/protocol.md` describes the
//! conversation.
//!
//! bincode has no field names, so a released message never changes. The protocol grows by new
//! variants of [`ClientMessage`] and [`ServerMessage`], and by new [`Payload`] tags.

mod handshake;
mod journal;
mod label;
mod lobby;
mod messages;
mod options;
mod party;
mod payload;
mod pieces;
mod refusal;
mod results;
mod room;
pub mod wire;

use std::time::Duration;

pub use handshake::{PasswordExchange, ServerId, Side, signed_bytes};
pub use journal::{Finding, Gains, Journal, QuestView, Shelf, ShelfEntry};
pub use label::Label;
pub use lobby::{RoomPages, RoomSummary, SlotSummary};
pub use messages::{ClientMessage, ServerMessage, Vitals};
pub use options::{Choices, MapCard, RoomOption};
pub use party::{PartyView, Reaction, Report, SetAside, Signal, SignalKind, Suggestion, TallyRow};
pub(crate) use payload::tags;
pub use payload::{Payload, Tagged};
pub use pieces::{MAX_FRAME_BYTES, Reassembly, frames};
pub use refusal::{Reason, Refusal};
pub use results::{Board, BoardRow, Outcome, Record, Standing};
pub use room::{Access, ChatLine, Phase, Role, RoomView, SeatView};

/// The WebSocket subprotocol changes only if old clients cannot be served by the same rules.
pub const SUBPROTOCOL: &str = "hordehall.v1";
/// The revision rises when messages are added, so that each end knows what the other understands.
pub const REVISION: u32 = 2;
/// A server that is open to the LAN announces this by mDNS. Its `name` is in the TXT record.
pub const LAN_SERVICE: &str = "_hordehall._tcp.local.";

/// A client pings this often, as TCP alone takes many minutes to notice a dead peer.
pub const HEARTBEAT: Duration = Duration::from_secs(1);
/// After this long without a message, the server gives a connection up.
pub const SILENCE_LIMIT: Duration = Duration::from_secs(15);
/// A request for a pause stands for this long.
pub const PAUSE_REQUEST_TIME: Duration = Duration::from_secs(12);
