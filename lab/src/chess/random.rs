//! This module plays games of random moves, so that another program can check our verdicts on them.

use hordehall_shared::chess::{Header, Line, Position, Reason};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

/// Plays the games, and returns them as PGN or as one JSON document.
pub(super) fn play_games(count: u32, seed: u64, json: bool) -> String {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let games = (0..count).map(|_| play_game(&mut rng));
    if json {
        let games: Vec<Value> = games.map(|game| to_json(&game)).collect();
        let document = json!({ "seed": seed, "games": games });
        format!("{document:#}")
    } else {
        let games: Vec<String> = games.map(|game| to_pgn(&game)).collect();
        games.join("\n")
    }
}

fn play_game(rng: &mut ChaCha8Rng) -> Line {
    let mut game = Line::new(Position::default());
    while game.ending().is_none() {
        let Some(&next) = game.now().legal_moves().choose(rng) else {
            break;
        };
        if game.play(next).is_err() {
            break;
        }
    }
    game
}

fn to_pgn(game: &Line) -> String {
    game.pgn(Header {
        names: ["Random"; 2],
        date: "????.??.??",
        control: None,
        ending: game.ending(),
    })
}

fn to_json(game: &Line) -> Value {
    json!({
        "pgn": to_pgn(game),
        "fen": game.now().to_string(),
        "reason": game.ending().map(|ending| reason_id(ending.reason)),
    })
}

fn reason_id(reason: Reason) -> &'static str {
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
