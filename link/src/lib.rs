//! This is a Hordehall client without a window. The game, the lab and the tests all play through
//! it.
//!
//! A [`Link`] keeps the latest [`State`] rather than a queue of messages. So a window that is not
//! being drawn stays connected, takes no more memory, and shows the present when it comes back.
//!
//! The modules are in layers, and each uses only those below it:
//!
//! 1. [`survivor`] predicts our own hero, and interpolates everything else.
//! 2. `link` is the handle that a program holds.
//! 3. `driver` is the task behind that handle. It moves the messages, and reconnects.
//! 4. `connection` is one socket, and [`replay`] records what comes and plays it back.
//! 5. `state` is all that has come through the sockets.
//! 6. `match_feed` and [`table`] keep what has come of a game. `keys` hands out each
//!    `identity`, which proves a name, and `known_servers` remembers the servers' keys.
//!
//! `state` and `survivor` take the time as an argument and open no socket, so a test or a fuzzer
//! can feed them messages on a clock of its own. `lan` stands apart, and finds servers to join.

mod connection;
mod driver;
mod identity;
mod keys;
mod known_servers;
mod lan;
mod link;
mod match_feed;
pub mod replay;
mod state;
pub mod survivor;
pub mod table;

pub use connection::{ConnectError, Login, Socket, dial};
pub use hordehall_shared::address::{Contact, Invite, ServerAddress};
pub use hordehall_transport::{KnockError, Route, finish_hanging_up};
pub use identity::Identity;
pub use keys::{KeyError, Keys};
pub use lan::{LanSearch, LanServer, SearchError};
pub use link::{Link, LinkError};
pub use match_feed::MatchFeed;
pub use state::{Notice, State, Status};
