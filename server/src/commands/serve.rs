//! With no subcommand: run the server until it is told to stop.

use std::net::{IpAddr, SocketAddr};
use std::path::{Path, PathBuf};

use hordehall_server::folder::DataFolder;
use hordehall_server::maps::{MapFile, MapLibrary};
use hordehall_server::{Config, Listen, Pace, Policy, Server, network_addresses};
use hordehall_shared::protocol::DEFAULT_PORT;

use super::say;
use crate::DataArg;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Where to listen: a port, an address, or both. Port 0 picks a free one [default: 127.0.0.1:7420 and [::1]:7420]
    #[arg(long, value_name = "ADDR", value_parser = parse_listen)]
    listen: Option<Listen>,
    /// Let other computers on the network connect
    #[arg(long)]
    lan: bool,
    #[command(flatten)]
    data: DataArg,
    /// A folder of .map files to offer beside the built-in levels
    #[arg(long, value_name = "DIR")]
    maps: Option<PathBuf>,
    /// Refuse new rooms beyond this many
    #[arg(long, value_name = "N", default_value_t = Policy::default().max_rooms)]
    max_rooms: usize,
    /// Step matches when every player's input has come, not by the clock: for bots and tests
    #[arg(long)]
    lockstep: bool,
    /// Start every game from this random seed, so that it can be repeated
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

fn parse_listen(typed: &str) -> Result<Listen, String> {
    let typed = typed.trim().to_lowercase();
    let port = match typed.strip_prefix("localhost") {
        Some("") => Some(DEFAULT_PORT),
        rest => {
            rest.unwrap_or(&typed).trim_start_matches(':').parse().ok().filter(|_| !typed.starts_with("::"))
        }
    };
    let ip = || typed.trim_matches(['[', ']']).parse::<IpAddr>().map(|ip| SocketAddr::new(ip, DEFAULT_PORT));
    let exact = || typed.parse().or_else(|_| ip()).ok().map(Listen::Exactly);
    port.map(Listen::ThisComputer)
        .or_else(exact)
        .ok_or_else(|| "give a port such as 7420, or an address such as 127.0.0.1:7420".into())
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let listen = match args.listen.unwrap_or(Listen::ThisComputer(DEFAULT_PORT)) {
        Listen::ThisComputer(port) if args.lan => Listen::Network(port),
        Listen::Exactly(address) if args.lan && address.ip().is_loopback() => {
            anyhow::bail!("Other computers cannot reach {address}; with --lan, give --listen just a port.")
        }
        listen => listen,
    };
    let maps = MapLibrary::built_in()?;
    if let Some(folder) = &args.maps {
        add_maps(&maps, folder)?;
    }
    let folder = DataFolder::new(args.data.data)?;
    let pace = if args.lockstep { Pace::Lockstep } else { Pace::Clock };
    let policy = Policy { max_rooms: args.max_rooms, pace, seed: args.seed };
    let server = Server::start(Config { folder: folder.clone(), listen, maps, policy })?;

    server.run_until_signalled(|| {
        eprintln!("{}", who_can_join(server.addresses()[0]));
        eprintln!("Saves are kept in {}. Ctrl-C stops the server.", folder.path().display());
        for address in server.addresses() {
            say(format_args!("listening on ws://{address}"));
        }
    })?;
    Ok(())
}

/// One broken map is reported, and hides no other.
fn add_maps(maps: &MapLibrary, folder: &Path) -> anyhow::Result<()> {
    for path in MapFile::paths_in(folder)? {
        match MapFile::read(&path) {
            Ok(file) => {
                file.warnings.iter().for_each(|warning| eprintln!("{}, {warning}.", path.display()));
                maps.add(file.source)?;
            }
            Err(error) => eprintln!("{error} This map is left out."),
        }
    }
    Ok(())
}

fn who_can_join(address: SocketAddr) -> String {
    if address.ip().is_loopback() {
        return "Only this computer can join; --lan opens the server to the network.".into();
    }
    let ips = if address.ip().is_unspecified() { network_addresses() } else { vec![address.ip()] };
    let places: Vec<String> =
        ips.into_iter().map(|ip| SocketAddr::new(ip, address.port()).to_string()).collect();
    if places.is_empty() {
        return "Open to the network, but this computer is not on one just now.".into();
    }
    format!("Open to the network: anyone who can reach {} can join.", places.join(" or "))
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
