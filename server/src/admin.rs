//! What the host can have a running server do.

use std::net::IpAddr;

use anyhow::{Context, ensure};
use hordehall_shared::names::{ChatText, PlayerName};
use hordehall_shared::protocol::{Reason, ServerMessage};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::connection::{Encoded, Member};
use crate::gate::Address;
use crate::hall::Hall;
use crate::store::Banned;

#[derive(clap::Subcommand, Serialize, Deserialize)]
pub enum Order {
    /// List all rooms, private ones too
    #[command(after_help = "Example:\n  hordehall-server admin rooms --json")]
    Rooms,
    /// List the servers of a hall on PostgreSQL
    #[command(after_help = "Example:\n  hordehall-server admin nodes")]
    Nodes,
    /// List everyone who is connected to this server
    #[command(after_help = "Example:\n  hordehall-server admin players --json")]
    Players,
    /// Disconnect a player, who may come back
    #[command(after_help = "Example:\n  hordehall-server admin kick Ada")]
    Kick {
        /// Their name
        name: String,
    },
    /// Disconnect a player or an address, and keep them out
    #[command(after_help = "Example:\n  hordehall-server admin ban Ada --reason \"Spoils games\"")]
    Ban {
        /// A name or an IP address
        who: String,
        /// Take it as a name, though it looks like an address
        #[arg(long)]
        as_name: bool,
        /// What to tell them
        #[arg(long, value_name = "TEXT")]
        reason: Option<String>,
    },
    /// Lift a ban
    #[command(after_help = "Example:\n  hordehall-server admin unban Ada")]
    Unban {
        /// A name or an IP address
        who: String,
        /// Take it as a name, though it looks like an address
        #[arg(long)]
        as_name: bool,
    },
    /// List the bans
    #[command(after_help = "Example:\n  hordehall-server admin bans")]
    Bans,
    /// Show a line to everyone who is connected
    #[command(after_help = "Example:\n  hordehall-server admin announce \"Back in five minutes\"")]
    Announce {
        /// Up to 200 characters
        #[arg(required = true)]
        text: Vec<String>,
    },
    /// Move a name, with its slots, to a new key when the old one is lost
    #[command(
        after_help = "Example:\n  hordehall-server admin move-name Ada --to-key-of \"Ada again\""
    )]
    MoveName {
        /// The name whose key is lost
        name: String,
        /// Another name that its player has joined under since
        #[arg(long, value_name = "OTHER")]
        to_key_of: String,
    },
}

#[derive(Serialize, Deserialize)]
pub struct RoomRow {
    pub code: String,
    pub game: String,
    pub status: String,
    pub private: bool,
    pub players: Vec<String>,
    pub spectators: u32,
}

#[derive(Serialize, Deserialize)]
pub struct PlayerRow {
    pub name: String,
    pub address: IpAddr,
    pub room: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub struct NodeRow {
    pub address: String,
    pub release: i64,
    pub standing: String,
    pub rooms: usize,
    pub people: usize,
}

/// What an order means for those who are connected, to whichever node. Names are folded.
#[derive(Serialize, Deserialize)]
enum Notice {
    Announce(String),
    /// Everyone of this name, unless they have this key.
    DismissName {
        name: String,
        unless: Option<[u8; 32]>,
        why: String,
    },
    DismissAddress {
        address: IpAddr,
        why: String,
    },
}

impl Notice {
    /// Returns how many it has reached here.
    fn carry_out(&self, hall: &Hall) -> usize {
        match self {
            Self::Announce(text) => {
                let message = Encoded::from(ServerMessage::Announcement(text.clone()));
                let members = hall.members();
                for (member, _) in &members {
                    member.outbox.send(message.clone());
                }
                members.len()
            }
            Self::DismissName { name, unless, why } => dismiss(
                hall,
                |member| member.name.folded() == name && Some(member.key) != *unless,
                why,
            ),
            Self::DismissAddress { address, why } => {
                dismiss(hall, |member| member.address.ip() == *address, why)
            }
        }
    }

    /// Likewise, and has the hall's other nodes do the same.
    async fn spread(self, hall: &Hall) -> anyhow::Result<usize> {
        let reached = self.carry_out(hall);
        if let Some(node) = &hall.node {
            let posted = hall
                .store
                .post_notice(&node.id, json!(self).to_string())
                .await;
            posted.context("That was done on this node only, as the hall's database is away.")?;
        }
        Ok(reached)
    }

    fn dismiss(name: &PlayerName, unless: Option<[u8; 32]>, why: &str) -> Self {
        Self::DismissName {
            name: name.folded().into(),
            unless,
            why: why.into(),
        }
    }
}

/// Carries out another node's notice. One that only a later release knows is passed over.
pub(crate) fn heed(hall: &Hall, notice: &str) {
    if let Ok(notice) = serde_json::from_str::<Notice>(notice) {
        notice.carry_out(hall);
    }
}

/// Answers with a list, or with a sentence on what was done.
pub(crate) async fn obey(hall: &Hall, order: Order) -> anyhow::Result<Value> {
    let sentence = match order {
        Order::Rooms => return Ok(json!(rooms(hall))),
        Order::Nodes => return Ok(json!(nodes(hall))),
        Order::Players => return Ok(json!(players(hall))),
        Order::Bans => return Ok(json!(hall.store.bans().await?)),
        Order::Kick { name } => {
            let name: PlayerName = name.parse()?;
            if Notice::dismiss(&name, None, "The host has disconnected you.")
                .spread(hall)
                .await?
                > 0
            {
                format!("{name} is disconnected.")
            } else {
                ensure!(
                    hall.node.is_some(),
                    "{name} is not connected; `admin players` lists who is."
                );
                format!("{name} is not on this node, and is disconnected from any other.")
            }
        }
        Order::Ban {
            who,
            as_name,
            reason,
        } => {
            let who = banned(&who, as_name)?;
            let reason = reason
                .map(|reason| reason.parse::<ChatText>())
                .transpose()?;
            let reason = reason.map(String::from).unwrap_or_default();
            hall.store.ban(&who, &reason).await?;
            let notice = match &who {
                Banned::Player(name) => Notice::dismiss(name, None, &ban_notice(&reason)),
                Banned::Address(address) => Notice::DismissAddress {
                    address: address.ip(),
                    why: ban_notice(&reason),
                },
            };
            notice.spread(hall).await?;
            format!(
                "{} {who} is banned.",
                if matches!(who, Banned::Player(_)) {
                    "The player"
                } else {
                    "The address"
                }
            )
        }
        Order::Unban { who, as_name } => {
            let who = banned(&who, as_name)?;
            hall.store.unban(&who).await?;
            format!("{who} is no longer banned.")
        }
        Order::Announce { text } => {
            let reached = Notice::Announce(text.join(" ").parse::<ChatText>()?.into())
                .spread(hall)
                .await?;
            let others = if hall.node.is_some() {
                " here, and to those on the other nodes"
            } else {
                ""
            };
            format!(
                "It is shown to {}{others}.",
                hordehall_shared::text::count(reached, "player")
            )
        }
        Order::MoveName { name, to_key_of } => {
            let name: PlayerName = name.parse()?;
            let other: PlayerName = to_key_of.parse()?;
            let key = hall.store.key_of(&other).await?;
            hall.store.set_key(&name, key).await?;
            Notice::dismiss(
                &name,
                Some(key),
                "The host has moved your name to another key.",
            )
            .spread(hall)
            .await?;
            format!("{name} now belongs to the key of {other}.")
        }
    };
    tracing::info!(done = sentence, "admin");
    Ok(sentence.into())
}

pub(crate) fn ban_notice(reason: &str) -> String {
    if reason.is_empty() {
        "You are banned from this server.".into()
    } else {
        format!("You are banned from this server: {reason}")
    }
}

fn banned(typed: &str, is_name: bool) -> anyhow::Result<Banned> {
    let address = typed
        .trim()
        .trim_matches(['[', ']'])
        .parse::<IpAddr>()
        .map(|ip| Banned::Address(Address::from(ip)));
    address
        .ok()
        .filter(|_| !is_name)
        .or_else(|| typed.parse().map(Banned::Player).ok())
        .context("Give a player's name or an IP address.")
}

/// Returns how many there were.
fn dismiss(hall: &Hall, is_meant: impl Fn(&Member) -> bool, why: &str) -> usize {
    let meant: Vec<_> = hall
        .members()
        .into_iter()
        .filter(|(member, _)| is_meant(member))
        .collect();
    for (member, _) in &meant {
        member.outbox.close(Reason::UNWELCOME.because(why));
    }
    meant.len()
}

fn rooms(hall: &Hall) -> Vec<RoomRow> {
    let rooms = hall.rooms.all().into_iter().map(|room| RoomRow {
        code: room.code,
        game: room.game.id,
        status: room.status,
        private: room.access.private,
        players: room.players,
        spectators: room.spectators,
    });
    rooms.collect()
}

fn nodes(hall: &Hall) -> Vec<NodeRow> {
    let nodes = hall
        .node
        .iter()
        .flat_map(|node| node.peers())
        .map(|peer| NodeRow {
            address: peer.row.address,
            release: peer.row.release,
            standing: peer.row.standing.id().into(),
            rooms: peer.cards.len(),
            people: peer.cards.iter().map(|card| card.load() - 1).sum(),
        });
    nodes.collect()
}

fn players(hall: &Hall) -> Vec<PlayerRow> {
    let players = hall.members().into_iter().map(|(member, room)| PlayerRow {
        name: member.name.to_string(),
        address: member.address.ip(),
        room: room.map(|code| code.to_string()),
    });
    players.collect()
}
