//! The Hordehall window.

mod app;
mod art;
mod chess;
mod controls;
mod devices;
mod errand;
mod greed;
mod home;
mod preferences;
mod screens;
mod settings;
mod sound;
mod survivor;
mod table;
mod ui;
mod uno;
mod window;
mod workshop;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use hordehall_link::{Invite, LanSearch};
use hordehall_server::folder::DataFolder;
use hordehall_server::maps::{Legend, MapFile};
use hordehall_shared::names::{PlayerName, RoomCode};
use hordehall_shared::protocol::DEFAULT_PORT;
use tracing_subscriber::EnvFilter;

use app::App;
use errand::{Errand, Goal, Place, Reach};
use home::Home;

/// A co-op survivor game, Greed, Uno and chess, which you host yourself. With no options it opens on the title screen.
#[derive(Parser)]
#[command(
    version,
    after_help = "Examples:
  hordehall --host --lan
  hordehall --name Ada --join 192.168.1.20 --room KTPW"
)]
struct Cli {
    /// The name to play under
    #[arg(long, value_name = "N")]
    name: Option<PlayerName>,
    /// Host a server in this window, and go to its lobby
    #[arg(long, conflicts_with = "join")]
    host: bool,
    /// With --host: let other computers on the network join, and announce the server to them
    #[arg(long, requires = "host")]
    lan: bool,
    /// With --host: the port to listen on. 0 picks a free one
    #[arg(long, requires = "host", default_value_t = DEFAULT_PORT)]
    port: u16,
    /// Join the server at this address, or the room of this invite
    #[arg(long, value_name = "ADDR")]
    join: Option<Invite>,
    /// The password of the server that you join. Only hordehall-server can set one [default: HORDEHALL_PASSWORD]
    #[arg(long, value_name = "TEXT", conflicts_with = "host")]
    password: Option<String>,
    /// Search the local network for three seconds, print the servers that are found, and quit
    #[arg(long, exclusive = true)]
    find_lan: bool,
    /// Go straight into this room, on the server of --join or else the one on this computer
    #[arg(long, value_name = "CODE")]
    room: Option<RoomCode>,
    /// Watch the room of --room, or else the busiest one, instead of playing
    #[arg(long)]
    watch: bool,
    /// Play this map at once: ours, Tiled's or Pyxel Edit's. With --host, gather a room for it
    #[arg(long, value_name = "FILE", conflicts_with_all = ["join", "room", "watch"])]
    map: Option<PathBuf>,
    /// With --map: what its tile ids mean, such as 'water=14-22,dirt=1-13', or a file that says so
    #[arg(long, value_name = "L", requires = "map")]
    legend: Option<String>,
    /// The folder for your key, settings and saves [default: this account's usual data folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Print what a frame costs for hordes of several sizes, and quit
    #[arg(long, exclusive = true)]
    bench: bool,
}

impl Cli {
    /// Where the options say to go, if not to the title screen.
    fn errand(&self) -> anyhow::Result<Option<Errand>> {
        let goal = match (&self.map, self.room.or_else(|| self.join.as_ref()?.room)) {
            (Some(path), _) => {
                let legend = self.legend.as_deref().map(Legend::typed).transpose()?;
                let file = MapFile::read(path, legend.unwrap_or_default())?;
                for warning in &file.warnings {
                    eprintln!("{}: {warning}.", path.display());
                }
                Goal::NewMatch {
                    map: Some(file.source),
                    start: !self.host,
                }
            }
            (None, Some(code)) => Goal::Room {
                code,
                watch: self.watch,
            },
            (None, None) if self.watch => Goal::WatchBusiest,
            (None, None) if self.host || self.join.is_some() => Goal::Lobby,
            (None, None) => return Ok(None),
        };
        let place = match &self.join {
            Some(invite) => Place::Remote(invite.address.clone()),
            None if self.lan => Place::Hosted(Reach::Lan, self.port),
            None if self.host => Place::Hosted(Reach::ThisComputer, self.port),
            None => Place::Local,
        };
        Ok(Some(Errand {
            place,
            goal,
            password: self.password.clone(),
        }))
    }
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    let filter =
        EnvFilter::try_from_env("HORDEHALL_LOG").unwrap_or_else(|_| "off,hordehall=warn".into());
    // Complaining of a closed terminal would panic, just when a hosted server is saving its rooms.
    let log = tracing_subscriber::fmt()
        .with_env_filter(filter)
        .log_internal_errors(false);
    log.with_writer(std::io::stderr).with_ansi(false).init();
    match run(cli) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn run(cli: Cli) -> anyhow::Result<()> {
    if cli.bench {
        return window::bench::run();
    }
    if cli.find_lan {
        let mut search = LanSearch::begin()?;
        std::thread::sleep(std::time::Duration::from_secs(3));
        for server in &search.found() {
            println!("{}  {}", server.address, server.name);
        }
        return Ok(());
    }
    let errand = cli.errand()?;
    let mut home = Home::open(DataFolder::new(cli.data)?, cli.name)?;
    // Before the window opens, so that a mistake in the options is one sentence and an exit code.
    let hint = |error| {
        if errand::wants_password(&error) {
            anyhow::anyhow!("{error} Give it with --password, or in HORDEHALL_PASSWORD.")
        } else {
            error
        }
    };
    let arrival = errand
        .map(|errand| home.run(errand))
        .transpose()
        .map_err(hint)?;
    window::run(home.settings.preferences.clone(), || {
        App::new(home, arrival)
    })
}
