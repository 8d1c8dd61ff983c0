//! `hordehall-lab`: the command line of the tools without a window.

use std::io::Write;
use std::process::ExitCode;

use clap::Parser;
use hordehall_lab::tournament::commands;
use hordehall_lab::{balance, bench, chess, robot, soak, swarm, uml};
use hordehall_shared::greed::Greed;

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
        plan: Box<swarm::Plan>,
        /// Print the report as one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Come and go, stall and send garbage to a server on this computer, and see that it is left as it was
    #[command(after_help = "Example:\n  hordehall-lab soak --join localhost --seconds 1200")]
    Soak {
        #[command(flatten)]
        plan: soak::Plan,
        /// Print the report as one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Write, test and pit Uno strategies against each other
    #[command(after_help = "Examples:
  hordehall-lab uno new Ada --lang java
  hordehall-lab uno sim best first first first --games 100000")]
    Uno {
        #[command(subcommand)]
        command: commands::UnoCommand,
        /// Print the result as one JSON object
        #[arg(long, global = true)]
        json: bool,
    },
    /// The same for Greed
    #[command(after_help = "Example:\n  hordehall-lab greed sim best points --games 100000")]
    Greed {
        #[command(subcommand)]
        command: commands::Command<Greed>,
        /// Print the result as one JSON object
        #[arg(long, global = true)]
        json: bool,
    },
    /// Check the rules of chess, or let another program play our engine
    #[command(
        after_help = "Examples:\n  hordehall-lab chess perft --depth 4\n  hordehall-lab chess uci --level 3"
    )]
    Chess {
        #[command(subcommand)]
        command: chess::Command,
        /// Print the result as one JSON document
        #[arg(long, global = true)]
        json: bool,
    },
    /// Compare robots that cross a cluttered room
    #[command(after_help = "Example:\n  hordehall-lab robot compare --rooms 1000 --density 0.3")]
    Robot {
        #[command(subcommand)]
        command: robot::Command,
        /// Print the result as one JSON object
        #[arg(long, global = true)]
        json: bool,
    },
    /// Draw the class diagram of a Java program
    #[command(
        after_help = "Examples:\n  hordehall-lab uml src -o design.svg\n  hordehall-lab uml Game.java Player.java --format mermaid"
    )]
    Uml(uml::Command),
    /// Play seeded survivor runs on autopilot, and report how many are won
    #[command(after_help = "Example:\n  hordehall-lab balance --heroes 4 --runs 40 --json")]
    Balance {
        #[command(flatten)]
        plan: balance::Plan,
        /// Print the report as one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Measure the code that real matches run. Use a release build
    #[command(after_help = "Example:\n  hordehall-lab bench horde --enemies 100000 --json")]
    Bench {
        #[command(subcommand)]
        subject: Subject,
        /// Print the report as one JSON object
        #[arg(long, global = true)]
        json: bool,
    },
}

#[derive(clap::Subcommand)]
enum Subject {
    /// The time of a step for a crowd, beside the same crowd step on a k-d tree
    #[command(after_help = "Example:\n  hordehall-lab bench horde --enemies 10000")]
    Horde(bench::horde::Plan),
    /// The size of snapshots with 2,000 enemies in view
    #[command(after_help = "Example:\n  hordehall-lab bench wire --json")]
    Wire(bench::wire::Plan),
}

fn main() -> ExitCode {
    run(Command::parse()).unwrap_or_else(|error| {
        eprintln!("{error}");
        ExitCode::FAILURE
    })
}

fn run(command: Command) -> anyhow::Result<ExitCode> {
    let (text, succeeded) = match command {
        Command::Swarm { plan, json } => {
            // Each client is a socket. If this fails, a swarm that is too large says so.
            let _ = rlimit::increase_nofile_limit(u64::MAX);
            let report = tokio::runtime::Runtime::new()?.block_on(swarm::run(*plan))?;
            (
                hordehall_lab::report(&report, json)?,
                report.overall.errors == 0,
            )
        }
        Command::Soak { plan, json } => {
            let report = tokio::runtime::Runtime::new()?.block_on(soak::run(plan))?;
            (
                figures(&serde_json::to_value(&report)?, json),
                report.is_clean(),
            )
        }
        Command::Uno { command, json } => command.run(json)?,
        Command::Greed { command, json } => command.run(json)?,
        Command::Chess { command, json } => match command.run(json)? {
            Some(text) => (text, true),
            None => return Ok(ExitCode::SUCCESS),
        },
        Command::Robot { command, json } => command.run(json)?,
        Command::Uml(command) => (command.run()?, true),
        Command::Balance { plan, json } => (
            figures(&serde_json::to_value(balance::run(&plan)?)?, json),
            true,
        ),
        Command::Bench { subject, json } => {
            let report = match subject {
                Subject::Horde(plan) => serde_json::to_value(bench::horde::run(&plan)?)?,
                Subject::Wire(plan) => serde_json::to_value(bench::wire::run(&plan)?)?,
            };
            (figures(&report, json), true)
        }
    };
    match writeln!(std::io::stdout(), "{text}") {
        // As when it is piped into `head`.
        Err(error) if error.kind() == std::io::ErrorKind::BrokenPipe => {}
        written => written?,
    }
    Ok(if succeeded {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}

fn figures(report: &serde_json::Value, json: bool) -> String {
    if json {
        return format!("{report:#}");
    }
    let line = |(name, value): (&String, &serde_json::Value)| match value
        .as_f64()
        .filter(|_| value.is_f64())
    {
        Some(number) => format!("{name:<24} {number:.3}"),
        None => format!("{name:<24} {value}"),
    };
    report
        .as_object()
        .into_iter()
        .flatten()
        .map(line)
        .collect::<Vec<_>>()
        .join("\n")
}
