//! This module is `hordehall-lab chess`, which lets other programs check the rules and play the
//! engine.

mod random;
mod teacher;
mod tune;
mod uci;

use std::path::{Path, PathBuf};

use hordehall_shared::chess::{Level, Position};
use serde_json::json;

use crate::output::Output;
use uci::parse_level;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Count the ways to play so many plies, through the tables' own rules.
    #[command(
        after_help = "Example:\n  hordehall-lab chess perft --fen '8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1' --depth 4"
    )]
    Perft {
        /// The position [default: the start].
        #[arg(long)]
        fen: Option<String>,
        /// How many plies.
        #[arg(long, value_name = "D", value_parser = clap::value_parser!(u32).range(..=20))]
        depth: u32,
    },
    /// Speak UCI on standard input and output, for a chess program or a referee.
    #[command(
        after_help = "Example:\n  printf 'position startpos moves e2e4\\ngo movetime 500\\n' | hordehall-lab chess uci --level 3"
    )]
    Uci {
        /// From 1, which a beginner can beat, to 6, the full engine.
        #[arg(long, value_name = "L", default_value = "6", value_parser = parse_level)]
        level: Level,
    },
    /// Play games of random moves, and print each as PGN with our verdict.
    #[command(after_help = "Example:\n  hordehall-lab chess random --games 1000 > games.pgn")]
    Random {
        /// How many games.
        #[arg(long, value_name = "N", default_value_t = 1)]
        #[arg(value_parser = clap::value_parser!(u32).range(..=100_000))]
        games: u32,
        /// The same seed gives the same games.
        #[arg(long, value_name = "S", default_value_t = 1)]
        seed: u64,
    },
    /// Fit the engine's weights to another engine's scores, and print them.
    #[command(
        after_help = "Example:\n  hordehall-lab chess tune --teacher /usr/games/stockfish > shared/content/chess.toml"
    )]
    Tune {
        /// A program that speaks UCI.
        #[arg(long, value_name = "PROGRAM")]
        teacher: PathBuf,
        /// How many positions to ask it about.
        #[arg(long, value_name = "N", default_value_t = 300_000)]
        #[arg(value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
        positions: u32,
        /// The same seed gives the same positions.
        #[arg(long, value_name = "S", default_value_t = 1)]
        seed: u64,
    },
}

impl Command {
    /// Returns `None` for UCI, which prints as it goes.
    pub fn run(self, json: bool) -> anyhow::Result<Option<Output>> {
        let text = match self {
            Self::Uci { level } => {
                uci::serve(level)?;
                return Ok(None);
            }
            Self::Perft { fen, depth } => run_perft(fen.as_deref(), depth, json)?,
            Self::Random { games, seed } => random::play_games(games, seed, json),
            Self::Tune {
                teacher,
                positions,
                seed,
            } => run_tune(&teacher, positions, seed, json)?,
        };
        Ok(Some(Output::success(text)))
    }
}

fn run_perft(fen: Option<&str>, depth: u32, json: bool) -> anyhow::Result<String> {
    let position = match fen {
        Some(fen) if fen.trim() != "startpos" => fen.parse()?,
        _ => Position::default(),
    };
    let nodes = position.perft(depth);
    if json {
        return Ok(json!({ "depth": depth, "nodes": nodes }).to_string());
    }
    Ok(nodes.to_string())
}

fn run_tune(teacher: &Path, positions: u32, seed: u64, json: bool) -> anyhow::Result<String> {
    let weights = tune::tune(teacher, positions as usize, seed)?.to_string();
    if json {
        return Ok(json!({ "weights": weights }).to_string());
    }
    Ok(weights.trim_end().into())
}
