//! `admin` gives orders to the server that holds a data folder, and copies and restores its store. Only an
//! account that can read that folder can give orders.

use std::path::PathBuf;

use anyhow::bail;
use hordehall_server::admin::{NodeRow, Order, PlayerRow, RoomRow};
use hordehall_server::built_in_games;
use hordehall_server::folder::DataFolder;
use hordehall_server::store::{Ban, StoreManager};
use serde_json::{Value, json};

use super::data_options::DataOptions;
use super::output::{print_json, print_line, print_table};
use super::store::{back_up, copy_store, parse_database, restore};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    data_options: DataOptions,
    /// Print the answer as JSON.
    #[arg(long, global = true)]
    json: bool,
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    #[command(flatten)]
    Order(Order),
    /// Copy the database to one file, whether or not the server runs.
    #[command(after_help = "Example:\n  hordehall-server admin backup hordehall-friday.db")]
    Backup {
        /// A file that does not exist yet.
        file: PathBuf,
    },
    /// Put a backup in the place of a stopped server's database, which is kept among the backups.
    #[command(after_help = "Example:\n  hordehall-server admin restore hordehall-friday.db")]
    Restore {
        /// One of the server's own backups, or a file that `admin backup` wrote.
        file: PathBuf,
    },
    /// Copy the whole database into an empty one: from SQLite to PostgreSQL, or back.
    #[command(after_help = "Examples:
  hordehall-server admin copy-store --data ./hall --to postgres://hordehall@db.example/hall
  hordehall-server admin copy-store --from postgres://hordehall@db.example/hall --to ./hall")]
    CopyStore {
        /// A postgres:// URL, a data folder or a SQLite file [default: this server's own].
        #[arg(long, value_name = "DATABASE")]
        from: Option<String>,
        /// Likewise. A folder or file is made if it is missing.
        #[arg(long, value_name = "DATABASE")]
        to: String,
    },
}

/// This says what an answer holds, and so how it is printed.
#[derive(Clone, Copy)]
enum AnswerKind {
    Sentence,
    Rooms,
    Nodes,
    Players,
    Bans,
}

impl AnswerKind {
    fn of(command: &Command) -> Self {
        match command {
            Command::Order(Order::Rooms) => Self::Rooms,
            Command::Order(Order::Nodes) => Self::Nodes,
            Command::Order(Order::Players) => Self::Players,
            Command::Order(Order::Bans) => Self::Bans,
            _ => Self::Sentence,
        }
    }
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let data = args.data_options.resolve()?;
    let limits = data.settings.limits;
    let kind = AnswerKind::of(&args.command);
    let answer = match args.command {
        Command::Order(order) => give_order(&data.folder, order)?,
        Command::Backup { file } => {
            let database = data.current_database()?;
            Value::String(back_up(database, limits, &file)?)
        }
        Command::Restore { file } => {
            let games = built_in_games()?.kinds();
            let manager = StoreManager::new(&data.folder, data.current_database()?, limits, games);
            Value::String(restore(&manager, &file)?)
        }
        Command::CopyStore { from, to } => {
            let from = match from {
                Some(typed) => parse_database(&typed)?,
                None => data.current_database()?,
            };
            let to = parse_database(&to)?;
            Value::String(copy_store(from, to, limits)?)
        }
    };

    if args.json {
        print_as_json(answer);
        return Ok(());
    }
    match kind {
        AnswerKind::Sentence => print_line(answer.as_str().unwrap_or_default()),
        AnswerKind::Rooms => print_rooms(serde_json::from_value(answer)?),
        AnswerKind::Nodes => print_nodes(serde_json::from_value(answer)?),
        AnswerKind::Players => print_players(serde_json::from_value(answer)?),
        AnswerKind::Bans => print_bans(serde_json::from_value(answer)?),
    }
    Ok(())
}

fn give_order(folder: &DataFolder, order: Order) -> anyhow::Result<Value> {
    let Some(server) = folder.running_server() else {
        bail!(
            "No server that this account may manage is running on {}; start one, or name its folder with --data.",
            folder.path().display()
        );
    };
    Ok(server.admin(order)?)
}

fn print_as_json(answer: Value) {
    let document = match answer {
        Value::String(sentence) => json!({ "message": sentence }),
        list => list,
    };
    print_json(&document);
}

fn print_rooms(rooms: Vec<RoomRow>) {
    let headings = ["CODE", "GAME", "STATUS", "ACCESS", "WATCHING", "PLAYERS"];
    let rows = rooms.into_iter().map(|room| {
        let access = if room.private { "private" } else { "public" };
        [
            room.code,
            room.game,
            room.status,
            access.into(),
            room.spectators.to_string(),
            room.players.join(", "),
        ]
    });
    print_table(headings, rows, "There are no rooms.");
}

fn print_nodes(nodes: Vec<NodeRow>) {
    let headings = ["ADDRESS", "RELEASE", "STANDING", "ROOMS", "PEOPLE"];
    let rows = nodes.into_iter().map(|node| {
        [
            node.address,
            node.release.to_string(),
            node.standing,
            node.rooms.to_string(),
            node.people.to_string(),
        ]
    });
    print_table(headings, rows, "This server is on its own.");
}

fn print_players(players: Vec<PlayerRow>) {
    let rows = players.into_iter().map(|player| {
        let room = player.room.unwrap_or_default();
        [player.name, player.address, room]
    });
    print_table(["NAME", "ADDRESS", "ROOM"], rows, "Nobody is connected.");
}

fn print_bans(bans: Vec<Ban>) {
    let rows = bans.into_iter().map(|ban| [ban.who, ban.reason]);
    print_table(["WHO", "REASON"], rows, "Nobody is banned.");
}
