//! With no subcommand: run the server until it is told to stop.

use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;

use clap::builder::TypedValueParser;
use hordehall_server::{Config, Listen, Pace, Policy, RoomLimit, Server, Tls, network_addresses};
use hordehall_shared::address::ServerAddress;
use hordehall_shared::protocol::DEFAULT_PORT;

use super::say;
use super::settings::Place;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Where to listen: a port, an address, or both. Port 0 picks a free one [default: 127.0.0.1:7420 and [::1]:7420]
    #[arg(long, value_name = "ADDR", value_parser = parse_listen)]
    listen: Option<Listen>,
    /// Let other computers on the network connect, and announce the server to them
    #[arg(long)]
    lan: bool,
    #[command(flatten)]
    place: Place,
    /// In a hall, the address that the other servers send players to [default: where this one listens]
    #[arg(long, value_name = "URL")]
    advertise: Option<ServerAddress>,
    /// A folder of maps (ours, Tiled's or Pyxel Edit's) to offer beside the built-in levels
    #[arg(long, value_name = "DIR")]
    maps: Option<PathBuf>,
    /// Refuse new rooms beyond this many [default: 500]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i64).try_map(RoomLimit::try_from))]
    max_rooms: Option<RoomLimit>,
    /// Step matches when every player's input has come, not by the clock: for bots and tests
    #[arg(long)]
    lockstep: bool,
    /// Start every game from this random seed, so that it can be repeated
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub(super) fn parse_listen(typed: &str) -> Result<Listen, String> {
    let typed = typed.trim().to_lowercase();
    let port = match typed.strip_prefix("localhost") {
        Some("") => Some(DEFAULT_PORT),
        rest => rest
            .unwrap_or(&typed)
            .trim_start_matches(':')
            .parse()
            .ok()
            .filter(|_| !typed.starts_with("::")),
    };
    let ip = || {
        typed
            .trim_matches(['[', ']'])
            .parse::<IpAddr>()
            .map(|ip| SocketAddr::new(ip, DEFAULT_PORT))
    };
    let exact = || typed.parse().or_else(|_| ip()).ok().map(Listen::Exactly);
    port.map(Listen::ThisComputer)
        .or_else(exact)
        .ok_or_else(|| "give a port such as 7420, or an address such as 127.0.0.1:7420".into())
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let (folder, database, settings) = args.place.open()?;
    let database = database.unwrap_or_else(|| (&folder).into());
    let lan = args.lan || settings.lan;
    let listen = match args
        .listen
        .or(settings.listen)
        .unwrap_or(Listen::ThisComputer(DEFAULT_PORT))
    {
        Listen::ThisComputer(port) if lan => Listen::Network(port),
        Listen::Exactly(address) if lan && address.ip().is_loopback() => {
            anyhow::bail!(
                "Other computers cannot reach {address}; with --lan, give --listen just a port."
            )
        }
        listen => listen,
    };
    let maps = args.maps.or(settings.maps);
    if let Some(folder) = &maps {
        std::fs::read_dir(folder)
            .map_err(|error| anyhow::anyhow!("{} cannot be read: {error}.", folder.display()))?;
    }
    let mut limits = settings.limits;
    limits.rooms = args.max_rooms.unwrap_or(limits.rooms);
    let has_password = settings.password.is_some();
    let has_tls = settings.tls.is_some();
    let policy = Policy {
        name: settings.name,
        public_address: settings.public_address,
        password: settings.password,
        tls: settings
            .tls
            .map(|files| Tls::read(files.certificate, files.key))
            .transpose()?,
        trusted_proxies: settings.trusted_proxies,
        limits,
        pace: if args.lockstep {
            Pace::Lockstep
        } else {
            Pace::Clock
        },
        seed: args.seed,
    };
    let advertise = args.advertise.or(settings.advertise);
    anyhow::ensure!(
        advertise.is_none() || database.is_shared(),
        "Only a server of a hall advertises an address; add --database postgres://…, or leave that out."
    );
    let kept_in = if database == (&folder).into() {
        folder.path().display().to_string()
    } else {
        database.to_string()
    };
    let server = Server::start(Config {
        folder,
        database: Some(database),
        advertise,
        listen,
        announce: lan,
        maps,
        policy,
    })?;

    server.run_until_signalled(|| {
        eprintln!("{}", who_can_join(server.addresses()[0], has_password));
        eprintln!("Saves are kept in {kept_in}. Ctrl-C stops the server.");
        for address in server.addresses() {
            say(format_args!(
                "listening on {}://{address}",
                if has_tls { "wss" } else { "ws" }
            ));
        }
    })?;
    Ok(())
}

fn who_can_join(address: SocketAddr, has_password: bool) -> String {
    if address.ip().is_loopback() {
        return "Only this computer can join; --lan opens the server to the network.".into();
    }
    let ips = if address.ip().is_unspecified() {
        network_addresses()
    } else {
        vec![address.ip()]
    };
    let places: Vec<String> = ips
        .into_iter()
        .map(|ip| SocketAddr::new(ip, address.port()).to_string())
        .collect();
    if places.is_empty() {
        return "Open to the network, but this computer is not on one just now.".into();
    }
    let proviso = if has_password {
        " and knows the password"
    } else {
        ""
    };
    format!(
        "Open to the network: anyone who can reach {}{proviso} can join.",
        places.join(" or ")
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn listen_takes_a_port_an_address_or_both() {
        let exactly = |address: &str| Listen::Exactly(address.parse().unwrap());
        for (typed, listen) in [
            ("0", Listen::ThisComputer(0)),
            (":8000", Listen::ThisComputer(8000)),
            (" LocalHost:8000 ", Listen::ThisComputer(8000)),
            ("localhost", Listen::ThisComputer(7420)),
            ("127.0.0.1:0", exactly("127.0.0.1:0")),
            ("127.0.0.2", exactly("127.0.0.2:7420")),
            ("::1", exactly("[::1]:7420")),
            ("[::1]:9", exactly("[::1]:9")),
        ] {
            assert_eq!(parse_listen(typed), Ok(listen), "{typed}");
        }
        for wrong in ["", "70000", "here:1"] {
            assert!(parse_listen(wrong).is_err(), "{wrong}");
        }
    }
}
