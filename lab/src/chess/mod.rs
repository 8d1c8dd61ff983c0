//! `hordehall-lab chess ...`: the rules and the engine, for other programs to check and to play.

mod tune;
mod uci;

use std::path::PathBuf;

use hordehall_shared::chess::{Header, Level, Line, Position, Reason};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use serde_json::json;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Count the ways to play so many plies, through the tables' own rules
    #[command(
        after_help = "Example:\n  hordehall-lab chess perft --fen '8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1' --depth 4"
    )]
    Perft {
        /// The position [default: the start]
        #[arg(long)]
        fen: Option<String>,
        /// How many plies
        #[arg(long, value_name = "D", value_parser = clap::value_parser!(u32).range(..=20))]
        depth: u32,
    },
    /// Speak UCI on standard input and output, for a chess program or a referee
    #[command(
        after_help = "Example:\n  printf 'position startpos moves e2e4\\ngo movetime 500\\n' | hordehall-lab chess uci --level 3"
    )]
    Uci {
        /// From 1, which a beginner can beat, to 6, the full engine
        #[arg(long, value_name = "L", default_value = "6", value_parser = parse_level)]
        level: Level,
    },
    /// Play games of random moves, and print each as PGN with our verdict
    #[command(after_help = "Example:\n  hordehall-lab chess random --games 1000 > games.pgn")]
    Random {
        /// How many games
        #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(..=100_000))]
        games: u32,
        /// The same seed gives the same games
        #[arg(long, value_name = "S", default_value_t = 1)]
        seed: u64,
    },
    /// Fit the engine's weights to another engine's scores, and print them
    #[command(
        after_help = "Example:\n  hordehall-lab chess tune --teacher /usr/games/stockfish > shared/content/chess.toml"
    )]
    Tune {
        /// A program that speaks UCI
        #[arg(long, value_name = "PROGRAM")]
        teacher: PathBuf,
        /// How many positions to ask it about
        #[arg(long, value_name = "N", default_value_t = 300_000, value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
        positions: u32,
        /// The same seed gives the same positions
        #[arg(long, value_name = "S", default_value_t = 1)]
        seed: u64,
    },
}

fn parse_level(typed: &str) -> Result<Level, &'static str> {
    typed
        .trim()
        .trim_start_matches("level")
        .parse()
        .ok()
        .and_then(Level::new)
        .ok_or("the levels are 1 to 6")
}

impl Command {
    /// Returns what is left to print.
    pub fn run(self, json: bool) -> anyhow::Result<Option<String>> {
        Ok(Some(match self {
            Self::Uci { level } => return uci::speak(level).map(|()| None),
            Self::Perft { fen, depth } => {
                let fen = fen.filter(|fen| fen.trim() != "startpos");
                let nodes = fen
                    .map_or(Ok(Position::default()), |fen| fen.parse())?
                    .perft(depth);
                if json {
                    json!({ "depth": depth, "nodes": nodes }).to_string()
                } else {
                    nodes.to_string()
                }
            }
            Self::Tune {
                teacher,
                positions,
                seed,
            } => {
                let weights = tune::tune(&teacher, positions as usize, seed)?.to_string();
                if json {
                    json!({ "weights": weights }).to_string()
                } else {
                    weights.trim_end().into()
                }
            }
            Self::Random { games, seed } => {
                let mut rng = ChaCha8Rng::seed_from_u64(seed);
                let games = (0..games).map(|_| random_game(&mut rng));
                if json {
                    let describe = |line: Line| {
                        let reason = line.ending().map(|ending| id_of(ending.reason));
                        json!({ "pgn": pgn(&line), "fen": line.now().to_string(), "reason": reason })
                    };
                    format!(
                        "{:#}",
                        json!({ "seed": seed, "games": games.map(describe).collect::<Vec<_>>() })
                    )
                } else {
                    games.map(|line| pgn(&line)).collect::<Vec<_>>().join("\n")
                }
            }
        }))
    }
}

fn id_of(reason: Reason) -> &'static str {
    match reason {
        Reason::Checkmate => "checkmate",
        Reason::Stalemate => "stalemate",
        Reason::Repetition => "repetition",
        Reason::FiftyMoves => "fifty_moves",
        Reason::InsufficientMaterial => "insufficient_material",
        Reason::Resignation => "resignation",
        Reason::Agreement => "agreement",
        Reason::Time => "time",
        Reason::TimeWithoutMate => "time_without_mate",
    }
}

fn random_game(rng: &mut ChaCha8Rng) -> Line {
    let mut line = Line::new(Position::default());
    while line.ending().is_none()
        && let Some(&next) = line.now().legal_moves().choose(rng)
        && line.play(next).is_ok()
    {}
    line
}

fn pgn(line: &Line) -> String {
    line.pgn(Header {
        names: ["Random"; 2],
        date: "????.??.??",
        control: None,
        ending: line.ending(),
    })
}
