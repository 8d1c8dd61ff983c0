//! This is the command line of `hordehall-lab`. It runs one tool, and prints what that returns.

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use clap::Parser;
use hordehall_lab::output::{Output, figures, report};
use hordehall_lab::tournament::commands;
use hordehall_lab::{balance, bench, chess, replay, robot, soak, swarm, uml};
use hordehall_shared::greed::Greed;
use hordehall_shared::text::printable_lines;
use tokio::runtime::Runtime;

/// Hordehall's tools without a window.
#[derive(Parser)]
#[command(name = "hordehall-lab", version, propagate_version = true)]
#[command(
    after_help = "Example:\n  hordehall-lab swarm --join localhost --players 4 --spectators 2 --seconds 10"
)]
enum Command {
    /// Fill rooms on a server with autopilot players and spectators, and report how it went.
    #[command(after_help = "Examples:
  hordehall-lab swarm --join localhost --players 4 --spectators 2 --seconds 10 --save demo
  hordehall-lab swarm --join localhost --players 4 --seconds 10 --load demo --json
  hordehall-lab swarm --join localhost --game uno --players 4 --seconds 10")]
    Swarm {
        #[command(flatten)]
        args: Box<swarm::SwarmArgs>,
        /// Print the report as one JSON object.
        #[arg(long)]
        json: bool,
    },
    /// Come and go, stall and send garbage to a server on this computer, and see that it is left as
    /// it was.
    #[command(after_help = "Example:\n  hordehall-lab soak --join localhost --seconds 1200")]
    Soak {
        #[command(flatten)]
        args: soak::SoakArgs,
        /// Print the report as one JSON object.
        #[arg(long)]
        json: bool,
    },
    /// Look into a replay.
    #[command(after_help = "Example:\n  hordehall-lab replay info friday.hhreplay --json")]
    Replay {
        #[command(subcommand)]
        command: replay::Command,
        /// Print the result as one JSON object.
        #[arg(long, global = true)]
        json: bool,
    },
    /// Write, test and pit Uno strategies against each other.
    #[command(after_help = "Examples:
  hordehall-lab uno new Ada --lang java
  hordehall-lab uno sim best first first first --games 100000")]
    Uno {
        #[command(subcommand)]
        command: commands::UnoCommand,
        /// Print the result as one JSON object.
        #[arg(long, global = true)]
        json: bool,
    },
    /// The same for Greed.
    #[command(after_help = "Example:\n  hordehall-lab greed sim best points --games 100000")]
    Greed {
        #[command(subcommand)]
        command: commands::Command<Greed>,
        /// Print the result as one JSON object.
        #[arg(long, global = true)]
        json: bool,
    },
    /// Check the rules of chess, or let another program play our engine.
    #[command(
        after_help = "Examples:\n  hordehall-lab chess perft --depth 4\n  hordehall-lab chess uci --level 3"
    )]
    Chess {
        #[command(subcommand)]
        command: chess::Command,
        /// Print the result as one JSON document.
        #[arg(long, global = true)]
        json: bool,
    },
    /// Compare robots that cross a cluttered room.
    #[command(after_help = "Example:\n  hordehall-lab robot compare --rooms 1000 --density 0.3")]
    Robot {
        #[command(subcommand)]
        command: robot::Command,
        /// Print the result as one JSON object.
        #[arg(long, global = true)]
        json: bool,
    },
    /// Draw the class diagram of a Java program.
    #[command(
        after_help = "Examples:\n  hordehall-lab uml src -o design.svg\n  hordehall-lab uml Game.java Player.java --format mermaid"
    )]
    Uml(uml::Command),
    /// Play seeded survivor runs on autopilot, and report how many are won.
    #[command(after_help = "Example:\n  hordehall-lab balance --heroes 4 --runs 40 --json")]
    Balance {
        #[command(flatten)]
        args: balance::BalanceArgs,
        /// Print the report as one JSON object.
        #[arg(long)]
        json: bool,
    },
    /// Measure the code that real matches run. Use a release build.
    #[command(after_help = "Example:\n  hordehall-lab bench horde --enemies 100000 --json")]
    Bench {
        #[command(subcommand)]
        benchmark: Benchmark,
        /// Print the report as one JSON object.
        #[arg(long, global = true)]
        json: bool,
    },
}

#[derive(clap::Subcommand)]
enum Benchmark {
    /// The time of each part of a real match, played on from a save.
    #[command(after_help = "Example:\n  hordehall-lab bench match friday.hhslot --seconds 30")]
    Match(bench::real_match::MatchArgs),
    /// The time of a step for a crowd, beside the same on a k-d tree and on a plain grid.
    #[command(after_help = "Example:\n  hordehall-lab bench horde --enemies 10000")]
    Horde(bench::horde::HordeArgs),
    /// The size of snapshots with 2,000 enemies in view.
    #[command(after_help = "Example:\n  hordehall-lab bench wire --json")]
    Wire(bench::wire::WireArgs),
    /// What it costs to record that match, and to seek in it.
    #[command(after_help = "Example:\n  hordehall-lab bench replay --json")]
    Replay(bench::replay::ReplayArgs),
}

fn main() -> ExitCode {
    match run_and_print(Command::parse()) {
        Ok(exit_code) => exit_code,
        Err(error) => {
            eprintln!("{}", printable_lines(error));
            ExitCode::FAILURE
        }
    }
}

fn run_and_print(command: Command) -> anyhow::Result<ExitCode> {
    let Some(output) = run(command)? else {
        return Ok(ExitCode::SUCCESS);
    };
    print_line(&output.text)?;

    if output.succeeded {
        Ok(ExitCode::SUCCESS)
    } else {
        Ok(ExitCode::FAILURE)
    }
}

/// Returns `None` if the command has left nothing to print.
fn run(command: Command) -> anyhow::Result<Option<Output>> {
    let output = match command {
        Command::Swarm { args, json } => run_swarm(&args, json)?,
        Command::Soak { args, json } => run_soak(&args, json)?,
        Command::Replay { command, json } => command.run(json)?,
        Command::Uno { command, json } => command.run(json)?,
        Command::Greed { command, json } => command.run(json)?,
        Command::Chess { command, json } => return command.run(json),
        Command::Robot { command, json } => command.run(json)?,
        Command::Uml(command) => Output::success(command.run()?),
        Command::Balance { args, json } => {
            let results = balance::run(&args)?;
            Output::success(figures(&results, json)?)
        }
        Command::Bench { benchmark, json } => run_benchmark(benchmark, json)?,
    };
    Ok(Some(output))
}

fn run_swarm(args: &swarm::SwarmArgs, json: bool) -> anyhow::Result<Output> {
    // Each client is a socket. If this fails, a swarm that is too large says so.
    let _ = rlimit::increase_nofile_limit(u64::MAX);

    let runtime = Runtime::new()?;
    let results = runtime.block_on(swarm::run(args));
    runtime.block_on(hordehall_link::finish_hanging_up());
    let results = results?;
    Ok(Output {
        text: report(&results, json)?,
        succeeded: results.is_clean(),
    })
}

fn run_soak(args: &soak::SoakArgs, json: bool) -> anyhow::Result<Output> {
    let results = Runtime::new()?.block_on(soak::run(args))?;
    Ok(Output {
        text: figures(&results, json)?,
        succeeded: results.is_clean(),
    })
}

fn run_benchmark(benchmark: Benchmark, json: bool) -> anyhow::Result<Output> {
    let text = match benchmark {
        Benchmark::Match(args) => figures(&bench::real_match::run(&args)?, json)?,
        Benchmark::Horde(args) => figures(&bench::horde::run(&args)?, json)?,
        Benchmark::Wire(args) => figures(&bench::wire::run(&args)?, json)?,
        Benchmark::Replay(args) => figures(&bench::replay::run(&args)?, json)?,
    };
    Ok(Output::success(text))
}

fn print_line(text: &str) -> io::Result<()> {
    match writeln!(io::stdout(), "{}", printable_lines(text)) {
        // A reader such as `head` may close the pipe early, which is no failure.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}
