//! `admin`: orders for the server that holds a data folder. Only an account that can read that folder can give them.

use std::path::PathBuf;

use anyhow::Context;
use hordehall_server::Limits;
use hordehall_server::admin::{NodeRow, Order, PlayerRow, RoomRow};
use hordehall_server::folder::DataFolder;
use hordehall_server::store::{Ban, Database, Store};
use hordehall_shared::text::count;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::settings::Place;
use super::{say, table};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    place: Place,
    /// Print the answer as JSON
    #[arg(long, global = true)]
    json: bool,
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    #[command(flatten)]
    Order(Order),
    /// Copy the store to one file, whether or not the server runs
    #[command(after_help = "Example:\n  hordehall-server admin backup hordehall-friday.db")]
    Backup {
        /// A file that does not exist yet
        file: PathBuf,
    },
    /// Copy the whole store into an empty database: from SQLite to PostgreSQL, or back
    #[command(after_help = "Examples:
  hordehall-server admin copy-store --data ./hall --to postgres://hordehall@db.example/hall
  hordehall-server admin copy-store --from postgres://hordehall@db.example/hall --to ./hall")]
    CopyStore {
        /// A postgres:// URL, a data folder or a SQLite file [default: this server's store]
        #[arg(long, value_name = "STORE")]
        from: Option<String>,
        /// Likewise. A folder or file is made if it is missing
        #[arg(long, value_name = "STORE")]
        to: String,
    },
}

pub(crate) fn run(
    Args {
        place,
        json,
        command,
    }: Args,
) -> anyhow::Result<()> {
    let (folder, database, settings) = place.open()?;
    let own_store = || super::settings::store(&folder, database);
    let (answer, print): (Value, fn(Value) -> anyhow::Result<()>) = match command {
        Command::Backup { file } => (
            back_up(own_store()?, settings.limits, file)?.into(),
            print_sentence,
        ),
        Command::CopyStore { from, to } => {
            let from = from.as_deref().map_or_else(own_store, store_named)?;
            (
                copy_store(from, store_named(&to)?, settings.limits)?.into(),
                print_sentence,
            )
        }
        Command::Order(order) => {
            let print = match order {
                Order::Rooms => print_rooms,
                Order::Nodes => print_nodes,
                Order::Players => print_players,
                Order::Bans => print_bans,
                _ => print_sentence,
            };
            let server = folder.running_server().with_context(|| {
                let path = folder.path().display();
                format!("No server that this account may manage is running on {path}; start one, or name its folder with --data.")
            })?;
            (server.admin(order)?, print)
        }
    };
    if json {
        let answer = if answer.is_string() {
            serde_json::json!({ "message": answer })
        } else {
            answer
        };
        say(format_args!("{answer:#}"));
        return Ok(());
    }
    print(answer)
}

#[tokio::main(flavor = "current_thread")]
async fn back_up(database: Database, limits: Limits, file: PathBuf) -> anyhow::Result<String> {
    let store = Store::open_existing(database, limits).await?;
    let outcome = store.back_up(&file).await;
    store.close().await;
    outcome?;
    Ok(format!("The store is copied to {}.", file.display()))
}

fn store_named(typed: &str) -> anyhow::Result<Database> {
    let path = PathBuf::from(typed);
    Ok(if typed.contains("://") || typed.starts_with("sqlite:") {
        typed.parse()?
    } else if path.is_file()
        || path
            .extension()
            .is_some_and(|ending| ending.eq_ignore_ascii_case("db"))
    {
        Database::Sqlite(path)
    } else {
        (&DataFolder::new(Some(path))?).into()
    })
}

#[tokio::main(flavor = "current_thread")]
async fn copy_store(from: Database, to: Database, limits: Limits) -> anyhow::Result<String> {
    let source = Store::open_existing(from.clone(), limits).await?;
    let copy = Store::open(to.clone(), limits).await?;
    let outcome = source.copy_into(&copy).await;
    source.close().await;
    copy.close().await;
    let counts = outcome?;
    let of = |table: &str, noun| {
        count(
            counts
                .iter()
                .find(|(name, _)| *name == table)
                .map_or(0, |&(_, rows)| rows),
            noun,
        )
    };
    let players = of("players", "player");
    let slots = of("slots", "slot");
    let rooms = of("rooms", "open room");
    Ok(format!(
        "{from} is copied to {to}, with {players}, {slots} and {rooms}. The original is as it was."
    ))
}

fn print_nodes(answer: Value) -> anyhow::Result<()> {
    print_rows(
        answer,
        ["ADDRESS", "RELEASE", "STANDING", "ROOMS", "PEOPLE"],
        "This server is on its own.",
        |node: NodeRow| {
            [
                node.address,
                node.release.to_string(),
                node.standing,
                node.rooms.to_string(),
                node.people.to_string(),
            ]
        },
    )
}

fn print_sentence(answer: Value) -> anyhow::Result<()> {
    say(answer.as_str().unwrap_or_default());
    Ok(())
}

fn print_rows<T: DeserializeOwned, const N: usize>(
    answer: Value,
    headings: [&str; N],
    if_empty: &str,
    row: fn(T) -> [String; N],
) -> anyhow::Result<()> {
    table(
        headings,
        serde_json::from_value::<Vec<T>>(answer)?
            .into_iter()
            .map(row),
        if_empty,
    );
    Ok(())
}

fn print_rooms(answer: Value) -> anyhow::Result<()> {
    print_rows(
        answer,
        ["CODE", "GAME", "STATUS", "ACCESS", "WATCHING", "PLAYERS"],
        "There are no rooms.",
        |room: RoomRow| {
            let access = if room.private { "private" } else { "public" };
            [
                room.code,
                room.game,
                room.status,
                access.into(),
                room.spectators.to_string(),
                room.players.join(", "),
            ]
        },
    )
}

fn print_players(answer: Value) -> anyhow::Result<()> {
    print_rows(
        answer,
        ["NAME", "ADDRESS", "ROOM"],
        "Nobody is connected.",
        |player: PlayerRow| {
            [
                player.name,
                player.address.to_string(),
                player.room.unwrap_or_default(),
            ]
        },
    )
}

fn print_bans(answer: Value) -> anyhow::Result<()> {
    print_rows(
        answer,
        ["WHO", "REASON"],
        "Nobody is banned.",
        |ban: Ban| [ban.who, ban.reason],
    )
}
