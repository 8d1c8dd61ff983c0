//! The command line says who is playing, and where to go in place of the title screen.

use std::path::PathBuf;

use clap::Parser;
use hordehall_link::Invite;
use hordehall_server::maps::{Legend, MapFile};
use hordehall_shared::address::{DEFAULT_PORT, RelayAddress};
use hordehall_shared::names::{PlayerName, RoomCode};
use hordehall_shared::text::printable;

use crate::join_plan::{Goal, JoinPlan, Reach, ServerChoice};

/// A co-op survivor game, Greed, Uno and chess, which you host yourself. With no options it opens
/// on the title screen.
#[derive(Parser)]
#[command(
    version,
    after_help = "Examples:
  hordehall --host --internet
  hordehall --host --lan
  hordehall --name Ada --join 192.168.1.20 --room KTPW
  hordehall friday.hhreplay"
)]
pub(crate) struct Cli {
    /// A replay to watch.
    #[arg(value_name = "FILE", conflicts_with_all = ["host", "join", "room", "watch", "map"])]
    pub replay: Option<PathBuf>,
    /// The name to play under.
    #[arg(long, value_name = "N")]
    pub name: Option<PlayerName>,
    /// Host a server in this window, and go to its lobby.
    #[arg(long, conflicts_with = "join")]
    host: bool,
    /// With --host: let other computers on the network join, and announce the server to them.
    #[arg(long, requires = "host")]
    lan: bool,
    /// With --host: let friends anywhere join by an invite, with no port to forward.
    #[arg(long, requires = "host", conflicts_with = "lan")]
    internet: bool,
    /// With --internet: a relay of your own [default: the last one used, or iroh's public relays].
    #[arg(long, value_name = "URL", requires = "internet")]
    relay: Option<RelayAddress>,
    /// With --host: the port to listen on. 0 picks a free one.
    #[arg(long, requires = "host", default_value_t = DEFAULT_PORT)]
    port: u16,
    /// Join the server at this address, or the room of this invite.
    #[arg(long, value_name = "ADDR")]
    join: Option<Invite>,
    /// The password of the server that you join [default: HORDEHALL_PASSWORD]. With --host, the one
    /// that guests need [default: one that the game shows].
    #[arg(long, value_name = "TEXT", conflicts_with = "internet")]
    password: Option<String>,
    /// Search the local network for three seconds, print the servers that are found, and quit.
    #[arg(long, exclusive = true)]
    pub find_lan: bool,
    /// Go straight into this room, on the server of --join or else the one on this computer.
    #[arg(long, value_name = "CODE")]
    room: Option<RoomCode>,
    /// Watch the room of --room, or else the busiest one, instead of playing.
    #[arg(long)]
    watch: bool,
    /// Play this map at once: ours, or from Tiled, LDtk or Pyxel Edit. With --host, gather a room for it.
    #[arg(long, value_name = "FILE", conflicts_with_all = ["join", "room", "watch"])]
    map: Option<PathBuf>,
    /// With --map: what its tile ids mean, such as 'water=14-22,dirt=1-13', or a file that says so.
    #[arg(long, value_name = "L", requires = "map")]
    legend: Option<String>,
    /// The folder for your key, settings and saves [default: this account's usual data folder].
    #[arg(long, value_name = "DIR")]
    pub data: Option<PathBuf>,
    /// Print what a frame costs for hordes of several sizes, and quit.
    #[arg(long, exclusive = true)]
    pub bench: bool,
}

impl Cli {
    /// Returns where the options say to go, or `None` for the title screen.
    pub(crate) fn join_plan(&self) -> Option<JoinPlan> {
        Some(JoinPlan {
            server: self.server(),
            goal: self.goal()?,
            password: self.password.clone(),
            relay: self.relay.clone().map(String::from),
        })
    }

    fn server(&self) -> ServerChoice {
        if let Some(invite) = &self.join {
            return ServerChoice::Remote(invite.server.clone());
        }

        let reach = if self.internet {
            Reach::Internet
        } else if self.lan {
            Reach::Lan
        } else if self.host {
            Reach::ThisComputer
        } else {
            return ServerChoice::Local;
        };
        let port = self.port;
        ServerChoice::Hosted { reach, port }
    }

    fn goal(&self) -> Option<Goal> {
        let invited_room = self.join.as_ref().and_then(|invite| invite.room);
        if self.map.is_some() && self.host {
            Some(Goal::NewRoom)
        } else if self.map.is_some() {
            Some(Goal::QuickPlay)
        } else if let Some(code) = self.room.or(invited_room) {
            let watch = self.watch;
            Some(Goal::Room { code, watch })
        } else if self.watch {
            Some(Goal::WatchBusiest)
        } else if self.host || self.join.is_some() {
            Some(Goal::Lobby)
        } else {
            None
        }
    }

    pub(crate) fn read_map(&self) -> anyhow::Result<Option<MapFile>> {
        let Some(path) = &self.map else {
            return Ok(None);
        };
        let legend = match &self.legend {
            Some(typed) => Legend::typed(typed)?,
            None => Legend::default(),
        };
        Ok(Some(MapFile::read(path, legend)?))
    }

    /// Returns a line for each thing that is doubtful in the file of `--map`.
    pub(crate) fn doubts_about(&self, map: &MapFile) -> Vec<String> {
        let path = printable(self.map.clone().unwrap_or_default().display());
        let line = |warning| format!("{path}: {}.", printable(warning));
        map.warnings.iter().map(line).collect()
    }
}
