//! This module carries out a host's orders on the running server.

use std::net::IpAddr;
use std::sync::Arc;

use anyhow::{Context, anyhow, bail};
use hordehall_shared::names::{ChatText, PlayerName, RoomCode};
use hordehall_shared::text::count;
use serde_json::{Value, json};

use super::invites::Invites;
use super::orders::{NodeRow, Order, PlayerRow, RoomRow};
use crate::cluster::{Node, Notice, Peer};
use crate::members::OnlineMembers;
use crate::net::connection::ban_message;
use crate::rooms::Directory;
use crate::store::{Banned, Belongings, Store, StoreError};

pub(crate) struct Admin {
    pub store: Arc<Store>,
    pub directory: Arc<Directory>,
    pub online: Arc<OnlineMembers>,
    /// This is `None` for a server on its own.
    pub node: Option<Arc<Node>>,
    pub invites: Invites,
}

impl Admin {
    /// Answers with a list, or with a sentence on what was done.
    pub(super) async fn execute(&self, order: Order) -> anyhow::Result<Value> {
        let sentence = match order {
            Order::Rooms => return Ok(json!(self.rooms())),
            Order::Nodes => return Ok(json!(self.nodes())),
            Order::Players => return Ok(json!(self.players())),
            Order::Bans => return Ok(json!(self.store.bans().await?)),
            // These two answers hold the invite, which must stay out of the log.
            Order::Invite => return Ok(self.invites.for_internet().await?.into()),
            Order::NewInvite => return Ok(self.invites.withdraw().await?.into()),
            Order::Kick { name } => self.kick(name.parse()?).await?,
            Order::Ban {
                who,
                as_name,
                reason,
            } => self.ban(parse_banned(&who, as_name)?, reason).await?,
            Order::Unban { who, as_name } => self.unban(parse_banned(&who, as_name)?).await?,
            Order::Announce { text } => {
                let text = parse_line(&text.join(" "), "An announcement")?;
                self.announce(text).await?
            }
            Order::CloseRoom { code } => self.close_room(code.parse()?).await?,
            Order::RemovePlayer { name, yes: true } => self.remove_player(name.parse()?).await?,
            Order::RemovePlayer { name, yes: false } => {
                let name = name.parse()?;
                let belongings = describe(&self.store.belongings(&name).await?);
                bail!(
                    "{name} has {belongings}. Nothing is removed yet; add --yes to remove it all."
                )
            }
            Order::MoveName { name, to_key_of } => {
                self.move_name(name.parse()?, to_key_of.parse()?).await?
            }
        };
        tracing::info!(done = sentence, "admin");
        Ok(sentence.into())
    }

    fn rooms(&self) -> Vec<RoomRow> {
        let rooms = self.directory.list_all().into_iter();
        let rows = rooms.map(|room| RoomRow {
            code: room.code,
            game: room.game.id,
            status: room.status,
            private: room.access.private,
            players: room.players,
            spectators: room.spectators,
        });
        rows.collect()
    }

    fn nodes(&self) -> Vec<NodeRow> {
        match &self.node {
            Some(node) => node.peers().into_iter().map(node_row).collect(),
            None => Vec::new(),
        }
    }

    fn players(&self) -> Vec<PlayerRow> {
        let everyone = self.online.all().into_iter();
        let rows = everyone.map(|presence| PlayerRow {
            name: presence.member.name.to_string(),
            address: presence.member.address.to_string(),
            room: presence.room.map(|code| code.to_string()),
        });
        rows.collect()
    }

    async fn kick(&self, name: PlayerName) -> anyhow::Result<String> {
        let notice = Notice::dismiss_name(&name, None, "The host has disconnected you.");
        let reached = self.broadcast(notice).await?;
        if reached > 0 {
            Ok(format!("{name} is disconnected."))
        } else if self.node.is_some() {
            Ok(format!(
                "{name} is not on this node, and is disconnected from any other."
            ))
        } else {
            bail!("{name} is not connected; `admin players` lists who is.")
        }
    }

    async fn ban(&self, who: Banned, reason: Option<String>) -> anyhow::Result<String> {
        // The store keeps an empty reason where the host gave none.
        let reason = match reason {
            Some(typed) => String::from(parse_line(&typed, "A ban's reason")?),
            None => String::new(),
        };
        self.store.ban(&who, &reason).await?;

        let why = ban_message(&reason);
        let note = self.invites.note_on_bans().await;
        match &who {
            Banned::Player(name) => {
                self.broadcast(Notice::dismiss_name(name, None, &why))
                    .await?;
                Ok(format!("The player {who} is banned.{note}"))
            }
            Banned::Address(address) => {
                let address = address.ip();
                self.broadcast(Notice::DismissAddress { address, why })
                    .await?;
                Ok(format!("The address {who} is banned.{note}"))
            }
        }
    }

    async fn unban(&self, who: Banned) -> anyhow::Result<String> {
        self.store.unban(&who).await?;
        Ok(format!("{who} is no longer banned."))
    }

    async fn announce(&self, text: ChatText) -> anyhow::Result<String> {
        let reached = self.broadcast(Notice::Announce(text.into())).await?;
        let players = count(reached, "player");
        if self.node.is_some() {
            Ok(format!(
                "It is shown to {players} here, and to those on the other nodes."
            ))
        } else {
            Ok(format!("It is shown to {players}."))
        }
    }

    async fn move_name(&self, name: PlayerName, other: PlayerName) -> anyhow::Result<String> {
        let key = self.store.key_of(&other).await?;
        self.store.set_key(&name, key).await?;

        let why = "The host has moved your name to another key.";
        self.broadcast(Notice::dismiss_name(&name, Some(key), why))
            .await?;
        Ok(format!("{name} now belongs to the key of {other}."))
    }

    async fn close_room(&self, code: RoomCode) -> anyhow::Result<String> {
        let Some(room) = self.directory.find(code) else {
            return self.close_other_nodes_room(code).await;
        };
        match room.close().await {
            Ok(0) => Ok(format!(
                "Room {code} is closed. No player had a game in it."
            )),
            Ok(players) => Ok(format!(
                "Room {code} is closed, and its game is kept as an autosave for {}.",
                count(players, "player")
            )),
            Err(StoreError::NoSuchRoom) => bail!("Room {code} has just closed by itself."),
            Err(error) => {
                bail!(
                    "Room {code} is closed, and comes back from its last autosave at the next start. {error}"
                )
            }
        }
    }

    async fn close_other_nodes_room(&self, code: RoomCode) -> anyhow::Result<String> {
        if self.directory.card(code).is_none() {
            bail!("There is no room {code}; `admin rooms` lists those that are open.");
        }
        self.broadcast(Notice::CloseRoom(code.to_string())).await?;
        Ok(format!(
            "Room {code} is on another node, which has been told to save and close it."
        ))
    }

    async fn remove_player(&self, name: PlayerName) -> anyhow::Result<String> {
        let belongings = describe(&self.store.belongings(&name).await?);
        self.store.remove_player(&name).await?;
        let why = "The host has removed your name from this server.";
        self.broadcast(Notice::dismiss_name(&name, None, why))
            .await?;
        Ok(format!("{name} is removed, with {belongings}."))
    }

    /// Carries a notice out on every node, and returns how many it has reached on this one.
    async fn broadcast(&self, notice: Notice) -> anyhow::Result<usize> {
        let reached = notice.apply(&self.online, &self.directory);
        if let Some(node) = &self.node {
            let posted = notice.post(node, &self.store).await;
            posted.context("That was done on this node only, as the hall's database is away.")?;
        }
        Ok(reached)
    }
}

fn describe(belongings: &Belongings) -> String {
    format!(
        "{}, {}, {} and {} on the leaderboards",
        count(belongings.slots, "saved game"),
        count(belongings.autosaves, "autosave"),
        count(belongings.ratings, "rating"),
        count(belongings.leaderboard_rows, "row"),
    )
}

/// Players see these as they see chat, so the same limits hold. `subject` begins the refusal.
fn parse_line(typed: &str, subject: &str) -> anyhow::Result<ChatText> {
    let most = ChatText::MAX_CHARS;
    typed
        .parse()
        .map_err(|_| anyhow!("{subject} has 1 to {most} characters."))
}

fn node_row(peer: Peer) -> NodeRow {
    NodeRow {
        address: peer.row.address,
        release: peer.row.release,
        standing: peer.row.standing.id().into(),
        rooms: peer.row.occupancy.rooms,
        people: peer.row.occupancy.people,
    }
}

/// What looks like an address is taken as one, unless the host says that it is a name.
fn parse_banned(typed: &str, is_name: bool) -> anyhow::Result<Banned> {
    let without_brackets = typed.trim().trim_matches(['[', ']']);
    if !is_name && let Ok(ip) = without_brackets.parse::<IpAddr>() {
        return Ok(Banned::Address(ip.into()));
    }
    match typed.parse() {
        Ok(name) => Ok(Banned::Player(name)),
        Err(_) => bail!("Give a player's name or an IP address."),
    }
}
