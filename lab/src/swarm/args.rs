//! This module is the command line of `hordehall-lab swarm`.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use hordehall_link::Invite;
use hordehall_shared::names::{PlayerName, RoomCode, SlotName};

use crate::autoplay::{GAMES, PlayableGame};

const MAX_SECONDS: f64 = 1e8;

#[derive(Clone, clap::Args)]
pub struct SwarmArgs {
    /// The server's address, or an invite.
    #[arg(long, value_name = "ADDR")]
    pub(super) join: Invite,
    /// The server's password, if it has one [default: HORDEHALL_PASSWORD].
    #[arg(long, value_name = "TEXT")]
    pub(super) password: Option<String>,
    /// What new rooms play.
    #[arg(long, default_value = "survivor", ignore_case = true, value_parser = game_parser())]
    pub(super) game: PlayableGame,
    /// Players in each room.
    #[arg(long, value_name = "N", default_value_t = 4)]
    #[arg(value_parser = clap::value_parser!(u8).range(0..=16))]
    pub(super) players: u8,
    /// Spectators in each room.
    #[arg(long, value_name = "M", default_value_t = 0)]
    pub(super) spectators: u16,
    /// How long to play.
    #[arg(long, value_name = "S", default_value = "10", value_parser = parse_seconds)]
    pub(super) seconds: Duration,
    /// How many new rooms to fill.
    #[arg(long, value_name = "R", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..))]
    pub(super) rooms: u16,
    /// Set an option of new rooms, such as map=map:keep or rules=classroom.
    #[arg(long, value_name = "OPTION=CHOICE", value_parser = parse_choice)]
    pub(super) choose: Vec<OptionChoice>,
    /// Add a bot of this kind to new rooms, such as level6 in chess.
    #[arg(long, value_name = "ID")]
    pub(super) bot: Option<String>,
    /// Join this room instead of making one.
    #[arg(long, value_name = "CODE", conflicts_with_all = ["rooms", "load"])]
    room: Option<RoomCode>,
    /// Resume the first player's saved game instead of starting anew.
    #[arg(long, value_name = "NAME")]
    pub(super) load: Option<SlotName>,
    /// Save for the first player at the end, over any saved game of this name.
    #[arg(long, value_name = "NAME")]
    pub(super) save: Option<SlotName>,
    /// Record the first player's first game as a replay.
    #[arg(long, value_name = "FILE")]
    pub(super) record: Option<PathBuf>,
    /// The first player's name, which the others' are made from [default: one made from the key].
    #[arg(long, value_name = "N")]
    pub(super) name: Option<PlayerName>,
    /// The folder that holds the players' key [default: this account's usual data folder].
    #[arg(long, value_name = "DIR")]
    pub(super) data: Option<PathBuf>,
}

impl SwarmArgs {
    /// Returns the room to join, which is that of the invite unless another is named.
    pub(super) fn room(&self) -> Option<RoomCode> {
        self.room.or(self.join.room)
    }
}

#[derive(Clone)]
pub(super) struct OptionChoice {
    pub option: String,
    pub choice: String,
}

fn game_parser() -> impl TypedValueParser<Value = PlayableGame> {
    let ids = GAMES.map(|game| game.kind.id());
    PossibleValuesParser::new(ids)
        .try_map(|id| PlayableGame::find(&id.to_lowercase()).ok_or("there is no such game"))
}

fn parse_choice(typed: &str) -> Result<OptionChoice, &'static str> {
    let (option, choice) = typed
        .split_once('=')
        .ok_or("give an option and a choice, such as rules=classroom")?;
    Ok(OptionChoice {
        option: option.trim().into(),
        choice: choice.trim().into(),
    })
}

fn parse_seconds(typed: &str) -> Result<Duration, &'static str> {
    match typed.trim().parse() {
        Ok(seconds) if (0.0..=MAX_SECONDS).contains(&seconds) => {
            Ok(Duration::from_secs_f64(seconds))
        }
        _ => Err("give a number of seconds, such as 10 or 0.5"),
    }
}
