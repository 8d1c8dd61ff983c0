//! With no subcommand, the binary runs the server until it is told to stop.

use std::path::PathBuf;

use anyhow::bail;
use clap::builder::TypedValueParser;
use hordehall_server::store::Database;
use hordehall_server::{
    CertificateFiles, Config, Listen, Pace, Relays, RoomLimit, Server, Settings,
};
use hordehall_shared::address::{DEFAULT_PORT, RelayAddress, ServerAddress};

use super::banner::Banner;
use super::data_options::{DataOptions, ServerData};
use super::listen::parse_listen;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Where to listen: a port, an address, or both. Port 0 picks a free one [default:
    /// 127.0.0.1:7420 and [::1]:7420].
    #[arg(long, value_name = "ADDR", value_parser = parse_listen)]
    listen: Option<Listen>,
    /// Let other computers on the network connect, and announce the server to them.
    #[arg(long)]
    lan: bool,
    /// Let friends anywhere join by an invite, with no port to forward.
    #[arg(long)]
    internet: bool,
    /// With --internet: a relay of your own [default: iroh's public relays].
    #[arg(long, value_name = "URL")]
    relay: Option<RelayAddress>,
    #[command(flatten)]
    data_options: DataOptions,
    /// In a hall, the address that the other servers send players to [default: where this one
    /// listens].
    #[arg(long, value_name = "URL")]
    advertise: Option<ServerAddress>,
    /// A folder of maps (ours, or from Tiled, LDtk or Pyxel Edit) to offer beside the built-in levels.
    #[arg(long, value_name = "DIR")]
    maps: Option<PathBuf>,
    /// Refuse new rooms beyond this many [default: 500].
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i64).try_map(RoomLimit::try_from))]
    max_rooms: Option<RoomLimit>,
    /// Step matches when every player's input has come, not by the clock: for bots and tests.
    #[arg(long)]
    lockstep: bool,
    /// Start every game from this random seed, so that it can be repeated.
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let config = configure(args)?;
    let banner = Banner::of(&config);
    let server = Server::start(config)?;
    let internet_invite = server.internet_invite();
    server.run_until_signalled(|| banner.print(&server, internet_invite))?;
    Ok(())
}

/// Options on the command line win over the settings file.
fn configure(args: Args) -> anyhow::Result<Config> {
    let ServerData {
        folder,
        database,
        settings: file,
    } = args.data_options.resolve()?;

    let lan = args.lan || file.lan;
    let mut listen = args
        .listen
        .or(file.listen)
        .unwrap_or(Listen::ThisComputer(DEFAULT_PORT));
    if lan {
        listen = open_to_network(listen)?;
    }

    let is_on_internet = args.internet || file.internet;
    if args.relay.is_some() && !is_on_internet {
        bail!("A relay is for friends on the internet; add --internet, or leave out --relay.");
    }
    let internet = is_on_internet.then(|| Relays::from(args.relay.or(file.relay)));

    let maps = args.maps.or(file.maps);
    if let Some(maps) = &maps
        && let Err(error) = std::fs::read_dir(maps)
    {
        bail!("{} cannot be read: {error}.", maps.display());
    }

    let tls = match file.tls {
        Some(files) => Some(CertificateFiles::read(files.certificate, files.key)?),
        None => None,
    };

    let advertise = args.advertise.or(file.advertise);
    let is_node = database.as_ref().is_some_and(Database::is_shared);
    if advertise.is_some() && !is_node {
        bail!(
            "Only a server of a hall advertises an address; add --database postgres://…, or leave that out."
        );
    }

    let mut limits = file.limits;
    if let Some(max_rooms) = args.max_rooms {
        limits.rooms = max_rooms;
    }
    let pace = if args.lockstep {
        Pace::Lockstep
    } else {
        Pace::Clock
    };
    let settings = Settings {
        name: file.name,
        public_address: file.public_address,
        password: file.password,
        tls,
        trusted_proxies: file.trusted_proxies,
        limits,
        pace,
        seed: args.seed,
    };
    Ok(Config {
        folder,
        database,
        listen,
        advertise,
        announce: lan,
        internet,
        maps,
        settings,
    })
}

fn open_to_network(listen: Listen) -> anyhow::Result<Listen> {
    match listen {
        Listen::ThisComputer(port) => Ok(Listen::Network(port)),
        Listen::Exactly(address) if address.ip().is_loopback() => {
            bail!("Other computers cannot reach {address}; with --lan, give --listen just a port.")
        }
        listen => Ok(listen),
    }
}
