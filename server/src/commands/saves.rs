//! `saves` lets the host list, export, import and delete everyone's slots.

use std::path::{Path, PathBuf};

use anyhow::bail;
use hordehall_server::admin::{ImportOptions, ImportedSlot, SlotFile};
use hordehall_server::store::{Slot, Store, StoreError, StoreManager};
use hordehall_server::write_whole;
use hordehall_server::{GameCatalog, built_in_games};
use hordehall_shared::names::{PlayerName, SlotName};
use hordehall_shared::text::minutes_and_seconds;
use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde_json::{Value, json};

use super::data_options::DataOptions;
use super::output::{print_json, print_line, print_note, print_table};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    data_options: DataOptions,
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// List every player's saved games, newest first.
    #[command(after_help = "Example:\n  hordehall-server saves list --data ./hall --json")]
    List {
        /// Print a JSON array.
        #[arg(long)]
        json: bool,
    },
    /// Write one saved game, with its maps and rules, to a file.
    #[command(
        after_help = "Example:\n  hordehall-server saves export Ada \"Friday night\" friday.hhslot"
    )]
    Export {
        /// The player whose saved game it is.
        owner: PlayerName,
        /// The saved game's name.
        #[arg(value_name = "NAME")]
        slot: SlotName,
        /// The file to write.
        file: PathBuf,
        /// Replace the file if it is an earlier export.
        #[arg(long)]
        overwrite: bool,
    },
    /// Add a saved game from a file that `saves export` wrote.
    #[command(after_help = "Example:\n  hordehall-server saves import friday.hhslot")]
    Import {
        /// The file to read.
        file: PathBuf,
        /// Give it to this player of this server [default: whoever it belonged to].
        #[arg(long, value_name = "PLAYER")]
        owner: Option<PlayerName>,
        /// Call it this [default: what it was called].
        #[arg(long, value_name = "NAME")]
        name: Option<SlotName>,
        /// Replace a saved game of that name.
        #[arg(long)]
        overwrite: bool,
    },
    /// Delete one saved game, for good.
    #[command(after_help = "Example:\n  hordehall-server saves delete Ada \"Friday night\"")]
    Delete {
        /// The player whose saved game it is.
        owner: PlayerName,
        /// The saved game's name.
        #[arg(value_name = "NAME")]
        slot: SlotName,
    },
}

#[tokio::main(flavor = "current_thread")]
pub(crate) async fn run(args: Args) -> anyhow::Result<()> {
    let data = args.data_options.resolve()?;
    let database = data.current_database()?;
    let limits = data.settings.limits;
    let games = built_in_games()?;

    let found = Store::open_read_only(database.clone(), limits, games.kinds()).await;
    let manager = StoreManager::new(&data.folder, database, limits, games.kinds());
    let store = match (&args.command, found) {
        (Command::List { .. } | Command::Export { .. }, found) => found?,
        (Command::Delete { .. } | Command::Import { .. }, Ok(found)) => {
            found.close().await;
            manager.open().await?
        }
        (Command::Import { .. }, Err(StoreError::Missing(_) | StoreError::Blank(_))) => {
            let store = manager.open().await?;
            print_note("No server has made a database there yet, so this is a new one.");
            store
        }
        (_, Err(error)) => return Err(error.into()),
    };

    let outcome = execute(args.command, &store, &games).await;
    store.close().await;
    outcome
}

async fn execute(command: Command, store: &Store, games: &GameCatalog) -> anyhow::Result<()> {
    match command {
        Command::List { json } => {
            let slots = store.slots(None).await?;
            if json {
                print_as_json(&slots);
            } else {
                print_as_table(&slots);
            }
        }
        Command::Export {
            owner,
            slot,
            file,
            overwrite,
        } => {
            check_may_write(&file, overwrite)?;
            let bytes = SlotFile::export(store, &owner, &slot).await?;
            let shown = file.display();
            if let Err(error) = write_whole(&file, &bytes) {
                bail!("{shown} cannot be written: {error}.");
            }
            print_line(format_args!(
                "The saved game \"{slot}\" is copied to {shown}."
            ));
        }
        Command::Import {
            file,
            owner,
            name,
            overwrite,
        } => {
            let options = ImportOptions {
                owner,
                name,
                overwrite,
            };
            let ImportedSlot { owner, name } =
                SlotFile::import(store, games, &file, options).await?;
            print_line(format_args!("{owner} now has the saved game \"{name}\"."));
        }
        Command::Delete { owner, slot } => {
            store.delete_slot(&owner, &slot).await?;
            print_line(format_args!("The saved game \"{slot}\" is deleted."));
        }
    }
    Ok(())
}

/// An export replaces only an earlier export, and only on request.
fn check_may_write(file: &Path, overwrite: bool) -> anyhow::Result<()> {
    if !file.exists() {
        return Ok(());
    }
    let shown = file.display();
    if !SlotFile::is_at(file) {
        bail!("{shown} exists already, and is not an exported game; name another file.");
    }
    if !overwrite {
        bail!("{shown} exists already; name another file, or add --overwrite.");
    }
    Ok(())
}

fn saved_at(slot: &Slot) -> Timestamp {
    Timestamp::from_second(slot.summary.saved_at).unwrap_or_default()
}

fn print_as_json(slots: &[Slot]) {
    let document: Value = slots.iter().map(json_row).collect();
    print_json(&document);
}

fn json_row(slot: &Slot) -> Value {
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
}

fn print_as_table(slots: &[Slot]) {
    let headings = ["OWNER", "NAME", "GAME", "LEVEL", "TIME", "SAVED", "PLAYERS"];
    let rows = slots.iter().map(table_row);
    print_table(headings, rows, "Nobody has saved yet.");
}

fn table_row(slot: &Slot) -> [String; 7] {
    let summary = &slot.summary;
    let local_time = saved_at(slot).to_zoned(TimeZone::system());
    [
        slot.owner.clone(),
        summary.name.clone(),
        summary.game.text.clone(),
        summary.level.clone(),
        minutes_and_seconds(summary.seconds_played),
        local_time.strftime("%Y-%m-%d %H:%M").to_string(),
        summary.players.join(", "),
    ]
}
