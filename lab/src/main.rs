//! `hordehall-lab`: the command line of the tools without a window.

use std::io::Write;
use std::process::ExitCode;

use clap::Parser;
use hordehall_lab::swarm;

/// Hordehall's tools without a window.
#[derive(Parser)]
#[command(name = "hordehall-lab", version, propagate_version = true)]
#[command(
    after_help = "Example:\n  hordehall-lab swarm --join localhost --players 4 --spectators 2 --seconds 10"
)]
enum Command {
    /// Fill rooms on a server with autopilot players and spectators, and report how it went
    #[command(after_help = "Examples:
  hordehall-lab swarm --join localhost --players 4 --spectators 2 --seconds 10 --save demo
  hordehall-lab swarm --join localhost --players 4 --seconds 10 --load demo --json
  hordehall-lab swarm --join localhost --game uno --players 4 --seconds 10")]
    Swarm {
        #[command(flatten)]
        plan: swarm::Plan,
        /// Print the report as one JSON object
        #[arg(long)]
        json: bool,
    },
}

fn main() -> ExitCode {
    run(Command::parse()).unwrap_or_else(|error| {
        eprintln!("{error}");
        ExitCode::FAILURE
    })
}

fn run(command: Command) -> anyhow::Result<ExitCode> {
    let Command::Swarm { plan, json } = command;
    let report = tokio::runtime::Runtime::new()?.block_on(swarm::run(plan))?;
    let text = if json { serde_json::to_string_pretty(&report)? } else { report.to_string() };
    writeln!(std::io::stdout(), "{text}")?;
    Ok(if report.overall.errors == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
