//! `admin`: orders for the server that holds a data folder. Only an account that can read that folder can give them.

use std::path::PathBuf;

use anyhow::Context;
use hordehall_server::Limits;
use hordehall_server::admin::{Order, PlayerRow, RoomRow};
use hordehall_server::folder::DataFolder;
use hordehall_server::store::{Ban, Store};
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
}

pub(crate) fn run(Args { place, json, command }: Args) -> anyhow::Result<()> {
    let (folder, settings) = place.open()?;
    let (answer, print): (Value, fn(Value) -> anyhow::Result<()>) = match command {
        Command::Backup { file } => (back_up(&folder, settings.limits, file)?.into(), print_sentence),
        Command::Order(order) => {
            let print = match order {
                Order::Rooms => print_rooms,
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
        say(format_args!("{answer:#}"));
        return Ok(());
    }
    print(answer)
}

#[tokio::main(flavor = "current_thread")]
async fn back_up(folder: &DataFolder, limits: Limits, file: PathBuf) -> anyhow::Result<String> {
    let store = Store::open_existing(folder, limits).await?;
    let outcome = store.back_up(&file).await;
    store.close().await;
    outcome?;
    Ok(format!("The store is copied to {}.", file.display()))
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
    table(headings, serde_json::from_value::<Vec<T>>(answer)?.into_iter().map(row), if_empty);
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
    print_rows(answer, ["NAME", "ADDRESS", "ROOM"], "Nobody is connected.", |player: PlayerRow| {
        [player.name, player.address.to_string(), player.room.unwrap_or_default()]
    })
}

fn print_bans(answer: Value) -> anyhow::Result<()> {
    print_rows(answer, ["WHO", "REASON"], "Nobody is banned.", |ban: Ban| [ban.who, ban.reason])
}
