//! `saves`: the host's view of everyone's slots.

use std::path::PathBuf;

use anyhow::{anyhow, bail};
use hordehall_server::folder::write_whole;
use hordehall_server::store::{Slot, Store, StoreError};
use hordehall_server::transfer::SlotFile;
use hordehall_shared::names::{PlayerName, SlotName};
use hordehall_shared::text::minutes_and_seconds;
use jiff::Timestamp;
use serde_json::json;

use super::settings::Place;
use super::{say, table};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    place: Place,
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// List every player's slots, newest first
    #[command(after_help = "Example:\n  hordehall-server saves list --data ./hall --json")]
    List {
        /// Print a JSON array
        #[arg(long)]
        json: bool,
    },
    /// Write one slot, with its maps and tuning, to a file
    #[command(
        after_help = "Example:\n  hordehall-server saves export Ada \"Friday night\" friday.hhslot"
    )]
    Export {
        /// The player whose slot it is
        owner: PlayerName,
        /// The slot's name
        slot: SlotName,
        /// The file to write
        file: PathBuf,
        /// Replace the file if it is an earlier export
        #[arg(long)]
        overwrite: bool,
    },
    /// Add a slot from a file that `saves export` wrote
    #[command(after_help = "Example:\n  hordehall-server saves import friday.hhslot")]
    Import {
        /// The file to read
        file: PathBuf,
        /// Give it to this player of this server [default: whoever it belonged to]
        #[arg(long, value_name = "N")]
        owner: Option<PlayerName>,
        /// Call it this [default: what it was called]
        #[arg(long, value_name = "SLOT")]
        name: Option<SlotName>,
        /// Replace a slot of that name
        #[arg(long)]
        overwrite: bool,
    },
    /// Delete one slot, for good
    #[command(after_help = "Example:\n  hordehall-server saves delete Ada \"Friday night\"")]
    Delete {
        /// The player whose slot it is
        owner: PlayerName,
        /// The slot's name
        slot: SlotName,
    },
}

#[tokio::main(flavor = "current_thread")]
pub(crate) async fn run(Args { place, command }: Args) -> anyhow::Result<()> {
    let (folder, database, settings) = place.open()?;
    let database = super::settings::store(&folder, database)?;
    let store = match (
        Store::open_existing(database.clone(), settings.limits).await,
        &command,
    ) {
        (Err(StoreError::Missing(path)), Command::Import { .. }) => {
            eprintln!(
                "No server has made {} yet, so it is a new store.",
                path.display()
            );
            Store::open(database, settings.limits).await?
        }
        (store, _) => store?,
    };
    let outcome = obey(&store, command).await;
    store.close().await;
    outcome
}

async fn obey(store: &Store, command: Command) -> anyhow::Result<()> {
    match command {
        Command::List { json: true } => print_json(&store.slots(None).await?),
        Command::List { .. } => print_table(&store.slots(None).await?),
        Command::Delete { owner, slot } => {
            store.delete_slot(&owner, &slot).await?;
            say(format_args!("The slot \"{slot}\" is deleted."));
        }
        Command::Export { file, .. } if file.exists() && !SlotFile::is_at(&file) => {
            bail!(
                "{} exists already, and is not an exported slot; name another file.",
                file.display()
            )
        }
        Command::Export {
            file,
            overwrite: false,
            ..
        } if file.exists() => {
            bail!(
                "{} exists already; name another file, or add --overwrite.",
                file.display()
            )
        }
        Command::Export {
            owner, slot, file, ..
        } => {
            let bytes = SlotFile::export(store, &owner, &slot).await?;
            write_whole(&file, &bytes)
                .map_err(|error| anyhow!("{} cannot be written: {error}.", file.display()))?;
            say(format_args!(
                "The slot \"{slot}\" is copied to {}.",
                file.display()
            ));
        }
        Command::Import {
            file,
            owner,
            name,
            overwrite,
        } => {
            let (owner, name) = SlotFile::import(store, &file, owner, name, overwrite).await?;
            say(format_args!("{owner} now has the slot \"{name}\"."));
        }
    }
    Ok(())
}

fn saved_at(slot: &Slot) -> Timestamp {
    Timestamp::from_second(slot.summary.saved_at).unwrap_or_default()
}

fn print_json(slots: &[Slot]) {
    let slots = slots.iter().map(|slot| {
        json!({
            "owner": slot.owner,
            "name": slot.summary.name,
            "game": slot.summary.game.id,
            "level": slot.summary.level,
            "tick": slot.tick,
            "seconds_played": slot.summary.seconds_played,
            "players": slot.summary.players,
            "saved_at": saved_at(slot).to_string(),
            "automatic": slot.summary.automatic,
        })
    });
    say(format_args!("{:#}", serde_json::Value::from_iter(slots)));
}

fn print_table(slots: &[Slot]) {
    let row = |slot: &Slot| {
        [
            slot.owner.clone(),
            slot.summary.name.clone(),
            slot.summary.game.text.clone(),
            slot.summary.level.clone(),
            minutes_and_seconds(slot.summary.seconds_played),
            saved_at(slot)
                .to_zoned(jiff::tz::TimeZone::system())
                .strftime("%Y-%m-%d %H:%M")
                .to_string(),
            slot.summary.players.join(", "),
        ]
    };
    table(
        ["OWNER", "SLOT", "GAME", "LEVEL", "TIME", "SAVED", "PLAYERS"],
        slots.iter().map(row),
        "Nobody has saved yet.",
    );
}
