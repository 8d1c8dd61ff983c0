//! `hordehall-server` runs the server with no window, and has the commands that look after its
//! data.

mod commands;

use std::io::IsTerminal;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use tracing_subscriber::EnvFilter;

use commands::output::{Reported, print_note};
use commands::{admin, map, relay, saves, serve};

/// iroh and its parts warn of each failed try, and of whatever a stranger sends.
const DEFAULT_LOG_FILTER: &str = "warn,hordehall=info,iroh=off,noq=off,net=off,n0=off";

/// Hosts Hordehall games, with no window.
#[derive(Parser)]
#[command(
    version,
    propagate_version = true,
    args_conflicts_with_subcommands = true
)]
#[command(after_help = "Examples:
  hordehall-server               for this computer only
  hordehall-server --lan         for friends on your network too
  hordehall-server --internet    for friends anywhere, by an invite")]
struct Cli {
    #[command(flatten)]
    serve: serve::Args,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// List, export, import or delete saved games, also while the server runs.
    #[command(after_help = "Example:\n  hordehall-server saves list --json")]
    Saves(saves::Args),
    /// Look after a running server: its rooms, players and bans, and backups.
    #[command(after_help = "Example:\n  hordehall-server admin players")]
    Admin(admin::Args),
    /// Check a map file, or turn it into our format.
    #[command(
        subcommand,
        after_help = "Example:\n  hordehall-server map check island.map"
    )]
    Map(map::Command),
    /// Run a relay, through which hosts and their friends on the internet find each other.
    #[command(after_help = "Example:\n  hordehall-server relay --listen 0.0.0.0:7421")]
    Relay(relay::Args),
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    start_logging();

    let outcome = match cli.command {
        None => serve::run(cli.serve),
        Some(Command::Saves(args)) => saves::run(args),
        Some(Command::Admin(args)) => admin::run(args),
        Some(Command::Map(command)) => map::run(command),
        Some(Command::Relay(args)) => relay::run(args),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if error.is::<Reported>() => ExitCode::FAILURE,
        Err(error) => {
            print_note(error);
            ExitCode::FAILURE
        }
    }
}

fn start_logging() {
    let filter =
        EnvFilter::try_from_env("HORDEHALL_LOG").unwrap_or_else(|_| DEFAULT_LOG_FILTER.into());
    tracing_subscriber::fmt()
        .with_env_filter(filter)
        .fmt_fields(hordehall_server::log_fields())
        .with_target(false)
        // A log on a full disk must not bring the server down.
        .log_internal_errors(false)
        .with_writer(std::io::stderr)
        .with_ansi(std::io::stderr().is_terminal())
        .init();
}
