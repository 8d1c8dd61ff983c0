//! The `join` command seats a strategy at a live table.

use std::path::PathBuf;

use anyhow::Context;
use hordehall_link::{Identity, Invite, Link, finish_hanging_up};
use hordehall_shared::names::{PlayerName, RoomCode};
use hordehall_shared::text::{count, first_characters};

use super::console;
use crate::online;
use crate::output::Output;
use crate::tournament::bracket::GROUP_SIZE;
use crate::tournament::contest::Contest;
use crate::tournament::entries::Entry;
use crate::tournament::join::{LivePlayer, LiveTotals, take_seat};
use crate::tournament::player::Strategy;
use crate::tournament::program::ProgramOptions;

/// This stands in for a strategy's name that no player may have.
const FALLBACK_NAME: &str = "Strategy";

#[derive(clap::Args)]
pub struct JoinArgs {
    /// The strategy.
    #[arg(value_name = "PLAYER")]
    named: String,
    /// The server's address, or an invite.
    #[arg(long, value_name = "ADDR")]
    join: Invite,
    /// The room's code, unless the invite has it.
    #[arg(long, value_name = "CODE")]
    room: Option<RoomCode>,
    /// The name to play under [default: the strategy's, and four digits from your key].
    #[arg(long, value_name = "N")]
    name: Option<PlayerName>,
    /// Leave after this many matches [default: stay for every rematch].
    #[arg(long, value_name = "N")]
    matches: Option<u64>,
    /// The server's password, if it has one [default: HORDEHALL_PASSWORD].
    #[arg(long, value_name = "TEXT")]
    password: Option<String>,
    /// The folder that holds your key [default: this account's usual data folder].
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    #[command(flatten)]
    program: ProgramOptions,
}

impl JoinArgs {
    pub(super) fn run<G: Contest>(self, json: bool) -> anyhow::Result<Output> {
        let code = self.room.or(self.join.room);
        let code = code.context("Say which room with --room CODE.")?;
        let entry = Entry::from_argument::<G>(&self.named)?;
        let player = console::build_players::<G>(&mut [entry], GROUP_SIZE, self.program)?.remove(0);
        let identity = self.identity(&player.name)?;

        let runtime = tokio::runtime::Runtime::new()?;
        let totals = runtime.block_on(self.connect_and_play(identity, code, &player.strategy));
        runtime.block_on(finish_hanging_up());
        let totals = totals?;

        let text = if json {
            serde_json::to_string_pretty(&totals)?
        } else {
            let moves = count(totals.moves as usize, "move");
            let faults = count(totals.faults as usize, "fault");
            format!("It made {moves} and {faults}.")
        };
        Ok(Output::success(text))
    }

    fn identity(&self, strategy_name: &str) -> anyhow::Result<Identity> {
        let keys = online::open_keys(self.data.clone())?;
        if let Some(name) = &self.name {
            return Ok(keys.claim(name)?);
        }

        // A name belongs to one key, and the student may want to play under theirs.
        let shortened = first_characters(strategy_name, PlayerName::MAX_CHARS);
        let name: PlayerName = shortened.parse().or_else(|_| FALLBACK_NAME.parse())?;
        let suffix = format!(" {}", keys.fingerprint());
        Ok(keys.claim_like(&name.with_suffix(&suffix))?)
    }

    /// Plays until there is no more to play or Ctrl-C is pressed, and then leaves the room.
    async fn connect_and_play<G: Contest>(
        self,
        identity: Identity,
        code: RoomCode,
        strategy: &Strategy<G>,
    ) -> anyhow::Result<LiveTotals> {
        let identity = identity.with_password(self.password.as_deref());
        let link = Link::connect(self.join.server, identity).await?;

        let mut totals = LiveTotals::default();
        let playing = async {
            take_seat::<G>(&link, code.to_string()).await?;
            let player = LivePlayer::new(&link, strategy, self.program, &mut totals);
            player.play(self.matches).await
        };
        let outcome = tokio::select! {
            outcome = playing => outcome,
            _ = tokio::signal::ctrl_c() => Ok(()),
        };

        online::leave(&link).await;
        outcome?;
        Ok(totals)
    }
}
