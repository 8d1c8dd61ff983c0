//! This is the Hordehall window. It reads the command line, and hands the app to the platform.
//!
//! The modules are in layers, and each uses only those below it:
//!
//! 1. `platform` drives the window, the sound card and the gamepads.
//! 2. `app` decides which screen is showing, and holds the link and the hosted server.
//! 3. `screens` and `workshop` show what is not a game.
//! 4. `games` show the games.
//! 5. `game_screen` and `frame` are what screens and games are handed.
//! 6. `ui`, `art`, `sound` and `profile` are what they are made with.
//! 7. `input`, `picture`, `requests` and `join_plan` are plain data.

mod app;
mod art;
mod frame;
mod game_screen;
mod games;
mod input;
mod join_plan;
mod picture;
mod platform;
mod profile;
mod requests;
mod screens;
mod sound;
mod ui;
mod workshop;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::bail;
use clap::Parser;
use hordehall_link::{Invite, LanSearch};
use hordehall_server::folder::DataFolder;
use hordehall_server::maps::{Legend, MapFile};
use hordehall_shared::names::{PlayerName, RoomCode};
use hordehall_shared::protocol::DEFAULT_PORT;
use tracing_subscriber::EnvFilter;

use app::{App, Connector};
use join_plan::{Goal, JoinPlan, Reach, ServerChoice};
use profile::Profile;

const LAN_SEARCH_TIME: Duration = Duration::from_secs(3);

/// A co-op survivor game, Greed, Uno and chess, which you host yourself. With no options it opens on the title screen.
#[derive(Parser)]
#[command(
    version,
    after_help = "Examples:
  hordehall --host --lan
  hordehall --name Ada --join 192.168.1.20 --room KTPW"
)]
struct Cli {
    /// The name to play under.
    #[arg(long, value_name = "N")]
    name: Option<PlayerName>,
    /// Host a server in this window, and go to its lobby.
    #[arg(long, conflicts_with = "join")]
    host: bool,
    /// With --host: let other computers on the network join, and announce the server to them.
    #[arg(long, requires = "host")]
    lan: bool,
    /// With --host: the port to listen on. 0 picks a free one.
    #[arg(long, requires = "host", default_value_t = DEFAULT_PORT)]
    port: u16,
    /// Join the server at this address, or the room of this invite.
    #[arg(long, value_name = "ADDR")]
    join: Option<Invite>,
    /// The password of the server that you join. Only hordehall-server can set one [default: HORDEHALL_PASSWORD].
    #[arg(long, value_name = "TEXT", conflicts_with = "host")]
    password: Option<String>,
    /// Search the local network for three seconds, print the servers that are found, and quit.
    #[arg(long, exclusive = true)]
    find_lan: bool,
    /// Go straight into this room, on the server of --join or else the one on this computer.
    #[arg(long, value_name = "CODE")]
    room: Option<RoomCode>,
    /// Watch the room of --room, or else the busiest one, instead of playing.
    #[arg(long)]
    watch: bool,
    /// Play this map at once: ours, Tiled's or Pyxel Edit's. With --host, gather a room for it.
    #[arg(long, value_name = "FILE", conflicts_with_all = ["join", "room", "watch"])]
    map: Option<PathBuf>,
    /// With --map: what its tile ids mean, such as 'water=14-22,dirt=1-13', or a file that says so.
    #[arg(long, value_name = "L", requires = "map")]
    legend: Option<String>,
    /// The folder for your key, settings and saves [default: this account's usual data folder].
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Print what a frame costs for hordes of several sizes, and quit.
    #[arg(long, exclusive = true)]
    bench: bool,
}

impl Cli {
    /// Returns where the options say to go, or `None` for the title screen.
    fn join_plan(&self) -> Option<JoinPlan> {
        Some(JoinPlan {
            server: self.server(),
            goal: self.goal()?,
            password: self.password.clone(),
        })
    }

    fn server(&self) -> ServerChoice {
        if let Some(invite) = &self.join {
            return ServerChoice::Remote(invite.address.clone());
        }
        let port = self.port;
        if self.lan {
            ServerChoice::Hosted {
                reach: Reach::Lan,
                port,
            }
        } else if self.host {
            ServerChoice::Hosted {
                reach: Reach::ThisComputer,
                port,
            }
        } else {
            ServerChoice::Local
        }
    }

    fn goal(&self) -> Option<Goal> {
        let invited_room = self.join.as_ref().and_then(|invite| invite.room);
        if self.map.is_some() {
            Some(if self.host {
                Goal::NewRoom
            } else {
                Goal::QuickPlay
            })
        } else if let Some(code) = self.room.or(invited_room) {
            Some(Goal::Room {
                code,
                watch: self.watch,
            })
        } else if self.watch {
            Some(Goal::WatchBusiest)
        } else if self.host || self.join.is_some() {
            Some(Goal::Lobby)
        } else {
            None
        }
    }

    /// Reads the file of `--map`, and prints what is doubtful in it.
    fn read_map(&self) -> anyhow::Result<Option<MapFile>> {
        let Some(path) = &self.map else {
            return Ok(None);
        };
        let legend = match &self.legend {
            Some(typed) => Legend::typed(typed)?,
            None => Legend::default(),
        };
        let file = MapFile::read(path, legend)?;
        for warning in &file.warnings {
            eprintln!("{}: {warning}.", path.display());
        }
        Ok(Some(file))
    }
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    start_logging();

    let outcome = if cli.bench {
        platform::bench::run()
    } else if cli.find_lan {
        print_lan_servers()
    } else {
        play(cli)
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn start_logging() {
    let filter =
        EnvFilter::try_from_env("HORDEHALL_LOG").unwrap_or_else(|_| "off,hordehall=warn".into());
    tracing_subscriber::fmt()
        .with_env_filter(filter)
        // Complaining of a closed terminal would panic, just when a hosted server saves its rooms.
        .log_internal_errors(false)
        .with_writer(std::io::stderr)
        .with_ansi(false)
        .init();
}

fn print_lan_servers() -> anyhow::Result<()> {
    let mut search = LanSearch::begin()?;
    std::thread::sleep(LAN_SEARCH_TIME);
    for server in search.found() {
        println!("{}  {}", server.address, server.name);
    }
    Ok(())
}

fn play(cli: Cli) -> anyhow::Result<()> {
    let map = cli.read_map()?;
    let plan = cli.join_plan();
    let folder = DataFolder::new(cli.data)?;
    let mut profile = Profile::open(folder.path(), cli.name)?;
    let connector = Connector::new(folder, &profile)?;

    // We join before the window opens, so that a mistake in the options is one sentence and an
    // exit code.
    let joined = match plan {
        Some(plan) => match connector.join(&mut profile, plan, map) {
            Ok(joined) => Some(joined),
            Err(error) if app::wants_password(&error) => {
                bail!("{error} Give it with --password, or in HORDEHALL_PASSWORD.")
            }
            Err(error) => return Err(error),
        },
        None => None,
    };

    let preferences = profile.settings().preferences.clone();
    platform::run(preferences, || App::new(profile, connector, joined))
}
