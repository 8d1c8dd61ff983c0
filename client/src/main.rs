//! This is the Hordehall window. It reads the command line, and hands the app to the platform.
//!
//! The modules are in layers, which `docs/architecture.md` lists.

// On Windows, a click on the program opens no console.
#![cfg_attr(not(test), windows_subsystem = "windows")]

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
mod replays;
mod requests;
mod screens;
mod sound;
mod ui;
mod workshop;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::anyhow;
use clap::Parser;
use hordehall_link::LanSearch;
use hordehall_server::folder::DataFolder;
use hordehall_shared::text::printable;
use tracing_subscriber::EnvFilter;

use app::{App, Beginning, Cli, Connector};
use platform::failure;
use profile::Profile;

const LAN_SEARCH_TIME: Duration = Duration::from_secs(3);

fn main() -> ExitCode {
    let cli = Cli::try_parse().unwrap_or_else(|mistake| {
        failure::find_terminal();
        failure::show_if_unheard(&mistake.to_string(), log_folder(None).as_deref());
        mistake.exit()
    });
    start_logging();

    let log_folder = log_folder(cli.data.clone());
    let sentence = match catch_unwind(AssertUnwindSafe(|| run(cli))) {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        Ok(Err(error)) => printable(error).to_string(),
        Err(panic) => {
            let cause = printable(failure::cause_of(&*panic));
            format!("Hordehall has stopped on a fault of its own ({cause}).")
        }
    };
    failure::report(&sentence, log_folder.as_deref());
    ExitCode::FAILURE
}

fn log_folder(named: Option<PathBuf>) -> Option<PathBuf> {
    Some(DataFolder::new(named).ok()?.path().into())
}

fn run(cli: Cli) -> anyhow::Result<()> {
    if cli.bench {
        failure::find_terminal();
        platform::bench::run()
    } else if cli.find_lan {
        failure::find_terminal();
        print_lan_servers()
    } else {
        play(cli)
    }
}

fn start_logging() {
    let filter =
        EnvFilter::try_from_env("HORDEHALL_LOG").unwrap_or_else(|_| "off,hordehall=warn".into());
    tracing_subscriber::fmt()
        .with_env_filter(filter)
        .fmt_fields(hordehall_server::log_fields())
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
        println!("{}  {}", server.address, printable(server.name));
    }
    Ok(())
}

fn play(cli: Cli) -> anyhow::Result<()> {
    let map = cli.read_map()?;
    let plan = cli.join_plan();
    let viewer = cli.replay.as_deref().map(app::viewer_of).transpose()?;
    let doubts = map.as_ref().map(|map| cli.doubts_about(map));
    let folder = DataFolder::new(cli.data)?;
    if let Some(doubts) = doubts.filter(|doubts| !doubts.is_empty()) {
        failure::warn(&doubts.join("\n"), folder.path());
    }
    let mut profile = Profile::open(folder.path(), cli.name)?;
    let connector = Connector::new(folder, &profile)?;

    // We join before the window opens, so that a mistake in the options is one sentence and an
    // exit code.
    let beginning = match plan {
        None => viewer.map_or(Beginning::Title, |viewer| {
            Beginning::Watching(viewer.into())
        }),
        Some(plan) => match connector.join(&mut profile, plan.clone(), map) {
            Ok(joined) => Beginning::Joined(Box::new(joined)),
            Err(error) if app::is_waiting_for_host(&error) => {
                Beginning::WaitingForHost(plan, error.to_string())
            }
            Err(error) => return Err(add_password_hint(error)),
        },
    };

    let mut preferences = profile.settings().preferences.clone();
    app::settle_keys(&mut preferences.keys);
    platform::run(preferences, |make_easel| {
        App::new(profile, connector, beginning, make_easel)
    })
}

fn add_password_hint(error: anyhow::Error) -> anyhow::Error {
    if app::wants_password(&error) {
        anyhow!("{error} Give it with --password, or in HORDEHALL_PASSWORD.")
    } else {
        error
    }
}
