//! `join`.

use std::path::PathBuf;

use anyhow::Context;
use hordehall_link::{Invite, Link};
use hordehall_shared::names::{PlayerName, RoomCode};
use hordehall_shared::text::count;

use super::{Contest, Entry, Patience, Printed, prepare_all};
use crate::online;
use crate::tournament::join::{self, Stay};

#[derive(clap::Args)]
pub struct Options {
    /// The strategy
    #[arg(value_name = "PLAYER")]
    named: String,
    /// The server's address, or an invite
    #[arg(long, value_name = "ADDR")]
    join: Invite,
    /// The room's code, unless the invite has it
    #[arg(long, value_name = "CODE")]
    room: Option<RoomCode>,
    /// The name to play under [default: the strategy's, and four digits from your key]
    #[arg(long, value_name = "N")]
    name: Option<PlayerName>,
    /// Leave after this many matches [default: stay for every rematch]
    #[arg(long, value_name = "N")]
    matches: Option<u64>,
    /// The server's password, if it has one [default: HORDEHALL_PASSWORD]
    #[arg(long, value_name = "TEXT")]
    password: Option<String>,
    /// The folder that holds your key [default: this account's usual data folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    #[command(flatten)]
    patience: Patience,
}

impl Options {
    pub(super) fn run<G: Contest>(self, json: bool) -> anyhow::Result<Printed> {
        let code = self
            .room
            .or(self.join.room)
            .context("Say which room with --room CODE.")?;
        let player = prepare_all::<G>(&mut [Entry::named::<G>(&self.named)?])?.remove(0);
        let keys = online::open_keys(self.data)?;
        let identity = match &self.name {
            Some(name) => keys.claim(name)?,
            // A name belongs to one key, and the student may want to play under theirs.
            None => {
                let short: String = player.name.chars().take(PlayerName::MAX_CHARS).collect();
                let name: PlayerName = short.parse().or("Strategy".parse())?;
                keys.claim_like(&name.with_suffix(&format!(" {}", keys.fingerprint())))?
            }
        };
        let mut stay = Stay::default();
        tokio::runtime::Runtime::new()?.block_on(async {
            let link =
                Link::connect(self.join.address, identity.with_password(self.password.as_deref())).await?;
            let playing = async {
                join::take_seat::<G>(&link, code.to_string()).await?;
                join::play(&link, &player, self.patience, self.matches, &mut stay).await
            };
            let outcome =
                tokio::select! { outcome = playing => outcome, _ = tokio::signal::ctrl_c() => Ok(()) };
            online::leave(&link).await;
            outcome
        })?;
        let [moves, faults] = [(stay.moves, "move"), (stay.faults, "fault")]
            .map(|(n, thing)| count(n as usize, thing));
        Ok((
            if json {
                serde_json::to_string_pretty(&stay)?
            } else {
                format!("It made {moves} and {faults}.")
            },
            true,
        ))
    }
}
