//! A host gives a running server these orders, and gets these rows back.
//!
//! An order is both a subcommand of `admin` and a message on the control port. So its doc comments
//! are what `--help` prints, and its names are JSON keys.

use serde::{Deserialize, Serialize};

#[derive(clap::Subcommand, Serialize, Deserialize)]
pub enum Order {
    /// List all rooms, private ones too.
    #[command(after_help = "Example:\n  hordehall-server admin rooms --json")]
    Rooms,
    /// List the servers of a hall on PostgreSQL.
    #[command(after_help = "Example:\n  hordehall-server admin nodes")]
    Nodes,
    /// List everyone who is connected to this server.
    #[command(after_help = "Example:\n  hordehall-server admin players --json")]
    Players,
    /// Disconnect a player, who may come back.
    #[command(after_help = "Example:\n  hordehall-server admin kick Ada")]
    Kick {
        /// Their name.
        name: String,
    },
    /// Disconnect a player or an address, and keep them out.
    #[command(after_help = "Example:\n  hordehall-server admin ban Ada --reason \"Spoils games\"")]
    Ban {
        /// A name or an IP address.
        who: String,
        /// Take it as a name, though it looks like an address.
        #[arg(long)]
        as_name: bool,
        /// What to tell them.
        #[arg(long, value_name = "TEXT")]
        reason: Option<String>,
    },
    /// Lift a ban.
    #[command(after_help = "Example:\n  hordehall-server admin unban Ada")]
    Unban {
        /// A name or an IP address.
        who: String,
        /// Take it as a name, though it looks like an address.
        #[arg(long)]
        as_name: bool,
    },
    /// List the bans.
    #[command(after_help = "Example:\n  hordehall-server admin bans")]
    Bans,
    /// Print the invite for friends on the internet.
    #[command(after_help = "Example:\n  hordehall-server admin invite")]
    Invite,
    /// Withdraw the invite, and make a new one. Whoever is connected stays.
    #[command(after_help = "Example:\n  hordehall-server admin new-invite")]
    NewInvite,
    /// Show a line to everyone who is connected.
    #[command(after_help = "Example:\n  hordehall-server admin announce \"Back in five minutes\"")]
    Announce {
        /// Up to 200 characters.
        #[arg(required = true)]
        text: Vec<String>,
    },
    /// Move a name, with its saved games, to a new key when the old one is lost.
    #[command(
        after_help = "Example:\n  hordehall-server admin move-name Ada --to-key-of \"Ada again\""
    )]
    MoveName {
        /// The name whose key is lost.
        name: String,
        /// Another name that its player has joined under since.
        #[arg(long, value_name = "OTHER")]
        to_key_of: String,
    },
    /// Close a room. Each of its players keeps the game as an autosave.
    #[command(after_help = "Example:\n  hordehall-server admin close-room KTPW")]
    CloseRoom {
        /// Its code.
        code: String,
    },
    /// Say what a player has stored here, and with --yes remove them and all of it.
    #[command(after_help = "Example:\n  hordehall-server admin remove-player Ada --yes")]
    RemovePlayer {
        /// Their name.
        name: String,
        /// Remove them, for good.
        #[arg(long)]
        yes: bool,
    },
}

/// [`Order::Rooms`] is answered with a list of these.
#[derive(Serialize, Deserialize)]
pub struct RoomRow {
    pub code: String,
    pub game: String,
    pub status: String,
    pub private: bool,
    pub players: Vec<String>,
    pub spectators: u32,
}

/// [`Order::Players`] is answered with a list of these.
#[derive(Serialize, Deserialize)]
pub struct PlayerRow {
    pub name: String,
    /// This is an IP address, or `internet`.
    pub address: String,
    pub room: Option<String>,
}

/// [`Order::Nodes`] is answered with a list of these.
#[derive(Serialize, Deserialize)]
pub struct NodeRow {
    pub address: String,
    pub release: i64,
    pub standing: String,
    pub rooms: usize,
    pub people: usize,
}
