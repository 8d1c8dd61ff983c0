//! A crowd of real clients with nobody at the keys: for load tests, and for company.

mod report;
mod room;
pub(crate) mod survivor;
mod table;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::bail;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use futures_util::future::{join_all, try_join_all};
use hordehall_link::{Identity, Link, ServerAddress};
use hordehall_shared::games::GameKind;
use hordehall_shared::names::{PlayerName, RoomCode, SlotName};

use crate::online::{open_keys, vitals};
pub use report::{Report, RoomReport, ServerLoad};
use room::Party;

#[derive(Clone, clap::Args)]
pub struct Plan {
    /// The server's address
    #[arg(long, value_name = "ADDR")]
    pub join: ServerAddress,
    /// The server's password, if it has one [default: HORDEHALL_PASSWORD]
    #[arg(long, value_name = "TEXT")]
    pub password: Option<String>,
    /// What new rooms play
    #[arg(long, default_value = "survivor", ignore_case = true, value_parser = game_parser())]
    pub game: GameKind,
    /// Players in each room
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u8).range(0..=16))]
    pub players: u8,
    /// Spectators in each room
    #[arg(long, value_name = "M", default_value_t = 0)]
    pub spectators: u16,
    /// How long to play
    #[arg(long, value_name = "S", default_value = "10", value_parser = parse_seconds)]
    pub seconds: Duration,
    /// How many new rooms to fill
    #[arg(long, value_name = "R", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    pub rooms: u16,
    /// Set an option of new rooms, such as map=map:keep or rules=classroom
    #[arg(long, value_name = "OPTION=CHOICE", value_parser = parse_choice)]
    pub choose: Vec<(String, String)>,
    /// Add a bot of this kind to new rooms, such as level6 in chess
    #[arg(long, value_name = "ID")]
    pub bot: Option<String>,
    /// Join this room instead of making one
    #[arg(long, value_name = "CODE", conflicts_with_all = ["rooms", "load"])]
    pub room: Option<RoomCode>,
    /// Resume the first player's slot instead of starting anew
    #[arg(long, value_name = "SLOT")]
    pub load: Option<SlotName>,
    /// Save into the first player's slot at the end, overwriting it
    #[arg(long, value_name = "SLOT")]
    pub save: Option<SlotName>,
    /// The first player's name, which the others' are made from [default: one made from the key]
    #[arg(long, value_name = "N")]
    pub name: Option<PlayerName>,
    /// The folder that holds the players' key [default: this account's usual data folder]
    #[arg(long, value_name = "DIR")]
    pub data: Option<PathBuf>,
}

fn game_parser() -> impl TypedValueParser<Value = GameKind> {
    let ids = PossibleValuesParser::new(GameKind::ALL.map(GameKind::id));
    ids.try_map(|id| GameKind::from_id(&id.to_lowercase()).ok_or("there is no such game"))
}

fn parse_choice(typed: &str) -> Result<(String, String), &'static str> {
    let (option, choice) = typed
        .split_once('=')
        .ok_or("give an option and a choice, such as rules=classroom")?;
    Ok((option.trim().into(), choice.trim().into()))
}

fn parse_seconds(typed: &str) -> Result<Duration, String> {
    let seconds = typed
        .trim()
        .parse()
        .ok()
        .filter(|seconds| (0.0..=1e8).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or_else(|| "give a number of seconds, such as 10 or 0.5".into())
}

pub async fn run(plan: Plan) -> anyhow::Result<Report> {
    if plan.players == 0 && (plan.room.is_none() || plan.spectators == 0 || plan.save.is_some()) {
        bail!(
            "With no players a swarm can only watch: give --room and --spectators, and leave out --save."
        );
    }
    let first = first_player(&plan)?.with_password(plan.password.as_deref());
    let per_room = usize::from(plan.players) + usize::from(plan.spectators);
    let identity = |nth: usize| match nth {
        0 => first.clone(),
        _ => first.alias(companion_name(first.name(), nth + 1)),
    };

    let empty = vitals(&Link::connect(plan.join.clone(), first.clone()).await?).await?;
    // Every room fills before any starts, so that all of them play under the whole load.
    let mut parties = Vec::new();
    for index in 0..usize::from(plan.rooms) {
        let identities = (index * per_room..(index + 1) * per_room)
            .map(identity)
            .collect();
        parties.push(Party::gather(&plan, identities, index == 0).await?);
    }
    let before = vitals(parties[0].first()).await?;
    let began = Instant::now();
    let rooms = try_join_all(parties.iter().map(|party| party.play(plan.seconds))).await?;
    // A server that has gone has been counted among the errors already.
    let after = vitals(parties[0].first()).await.ok();
    let server = after.map(|after| ServerLoad::new([empty, before, after], began.elapsed()));
    join_all(parties.iter().map(Party::leave)).await;
    Ok(Report::new(&plan, rooms, server))
}

fn first_player(plan: &Plan) -> anyhow::Result<Identity> {
    let keys = open_keys(plan.data.clone())?;
    Ok(match &plan.name {
        Some(name) => keys.claim(name)?,
        // The same on every run, so that slots are found again, and unlike any other key's.
        None => keys.claim_like(&format!("Bot {}", keys.fingerprint()).parse()?)?,
    })
}

/// Such as "Ada #2". Not "Ada 2", which a second window or a second swarm would be called.
fn companion_name(first: &PlayerName, number: usize) -> PlayerName {
    first.with_suffix(&format!(" #{number}"))
}
