//! Fits the engine's weights to another engine's opinion of positions from our own games.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::Context;
use hordehall_shared::chess::engine::{Engine, Features, Limits, Weights};
use hordehall_shared::chess::{Line, Move, Position};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Sloppy play, since a search meets mostly lopsided positions.
const PLAY: Limits = Limits {
    depth: 2,
    nodes: 2000,
    blur: 50,
};
const WHIM: f64 = 0.04;
const RANDOM_PLIES: usize = 6;
const TEACHERS_DEPTH: u32 = 4;
/// In hundredths of a pawn. A game stops there.
const DECIDED: i32 = 1200;
/// The lead that is worth odds of e to 1.
const SCALE: f32 = 260.0;
const EPOCHS: usize = 60;
const BATCH: usize = 4096;
const FIRST_RATE: f32 = 3.0;
/// Keeps the weights of rare features near where they began.
const RELUCTANCE: f32 = 2e-4;

/// A position, and the teacher's score for it.
type Lesson = (Features, i32);

pub(super) fn tune(teacher: &Path, positions: usize, seed: u64) -> anyhow::Result<Weights> {
    let mut process = (Command::new(teacher)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn())
    .with_context(|| format!("the teacher {} cannot be started", teacher.display()))?;
    let (mut input, output) = process
        .stdin
        .take()
        .zip(process.stdout.take())
        .context("no pipes")?;
    let mut output = BufReader::new(output).lines().map_while(Result::ok);
    let mut ask = |position: &Position| {
        input
            .write_all(format!("position fen {position}\ngo depth {TEACHERS_DEPTH}\n").as_bytes())
            .ok()?;
        opinion(&mut output)
    };
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let lessons = gather(&mut ask, positions, &mut rng);
    drop(input);
    process.wait()?;
    let lessons =
        lessons.with_context(|| format!("{} stopped answering in UCI", teacher.display()))?;
    Ok(fit(lessons, &mut rng))
}

/// The best move, and the last score before it.
fn opinion(output: &mut impl Iterator<Item = String>) -> Option<(Move, i32)> {
    let mut score = 0;
    loop {
        let line = output.next()?;
        let after = |name| {
            line.split_whitespace()
                .skip_while(|&word| word != name)
                .nth(1)
        };
        if let Some(best) = after("bestmove") {
            return Some((best.parse().ok()?, score));
        }
        score = after("mate")
            .map(|_| DECIDED)
            .or(after("cp").and_then(|cp| cp.parse().ok()))
            .unwrap_or(score);
    }
}

fn gather(
    ask: &mut impl FnMut(&Position) -> Option<(Move, i32)>,
    wanted: usize,
    rng: &mut ChaCha8Rng,
) -> Option<Vec<Lesson>> {
    let mut engine = Engine::new(12);
    let mut lessons = Vec::new();
    let progress = indicatif::ProgressBar::new(wanted as u64);
    while lessons.len() < wanted {
        let mut line = Line::new(Position::default());
        while line.ending().is_none()
            && let Some(finding) = engine.search(&line, PLAY, rng.random(), &|| false, &mut |_| {})
            && finding.score.abs() < DECIDED
        {
            // In the middle of an exchange the score tells of the exchange, and not of the features.
            let position = line.now();
            let is_quiet = |next: Move| position.at(next.to).is_none() && next.promotion.is_none();
            if position.check().is_none()
                && is_quiet(finding.best)
                && let Some(features) = Features::of(position)
            {
                let (best, score) = ask(position)?;
                lessons
                    .extend((is_quiet(best) && score.abs() < DECIDED).then_some((features, score)));
            }
            let is_whim = line.moves().len() < RANDOM_PLIES || rng.random_bool(WHIM);
            line.play(if is_whim {
                *position.legal_moves().choose(rng)?
            } else {
                finding.best
            })
            .ok()?;
        }
        progress.set_position(lessons.len() as u64);
    }
    progress.finish_and_clear();
    Some(lessons)
}

/// Lessens the squared error in the chance of winning, by gradient descent with Adam.
fn fit(mut lessons: Vec<Lesson>, rng: &mut ChaCha8Rng) -> Weights {
    let chance = |score: f32| 1.0 / (1.0 + (-score / SCALE).exp());
    let mut fitted = Weights::plain();
    let plain: Vec<f32> = fitted
        .0
        .as_flattened()
        .iter()
        .map(|&weight| weight as f32)
        .collect();
    let mut weights = plain.clone();
    let mut adam = crate::adam::Adam::new(plain.len(), 1e-4);
    for epoch in 0..EPOCHS {
        lessons.shuffle(rng);
        for batch in lessons.chunks(BATCH) {
            let mut slope: Vec<f32> = plain
                .iter()
                .zip(&weights)
                .map(|(plain, now)| RELUCTANCE * (plain - now))
                .collect();
            for (Features { counts, middlegame }, score) in batch {
                let parts = counts.iter().flat_map(|&(weight, times)| {
                    let nth = 2 * usize::from(weight);
                    let times = f32::from(times);
                    [
                        (nth, times * middlegame),
                        (nth + 1, times * (1.0 - middlegame)),
                    ]
                });
                let guess = chance(
                    parts
                        .clone()
                        .map(|(nth, amount)| weights[nth] * amount)
                        .sum(),
                );
                let pull = (chance(*score as f32) - guess) * guess * (1.0 - guess);
                for (nth, amount) in parts {
                    slope[nth] += pull * amount;
                }
            }
            adam.climb(
                &mut weights,
                slope,
                FIRST_RATE * (1.0 - epoch as f32 / EPOCHS as f32),
            );
        }
    }
    for (whole, weight) in fitted.0.as_flattened_mut().iter_mut().zip(weights) {
        *whole = weight.round() as i32;
    }
    fitted
}

#[cfg(test)]
mod tests {
    use hordehall_shared::chess::{Colour, Piece};

    use super::*;

    #[test]
    fn the_fit_learns_what_a_teacher_thinks_a_knight_is_worth() {
        let lead = |position: &Position, piece| {
            let [own, other]: [Colour; 2] = [position.turn(), !position.turn()];
            position.count(own, piece) as i32 - position.count(other, piece) as i32
        };
        let score = |position: &Position| {
            Piece::ALL
                .into_iter()
                .zip([100, 150, 330, 500, 950])
                .map(|(piece, worth)| worth * lead(position, piece))
                .sum()
        };
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let lessons = gather(
            &mut |position| Some((position.legal_moves()[0], score(position))),
            6000,
            &mut rng,
        );
        let Weights(weights) = fit(lessons.unwrap(), &mut rng);

        let knight_up = "r1bqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
            .parse()
            .unwrap();
        let counts = Features::of(&knight_up).unwrap().counts.into_iter();
        let worth: i32 = counts
            .map(|(weight, times)| weights[usize::from(weight)][0] * i32::from(times))
            .sum();
        assert!((110..=200).contains(&worth), "{worth}");
    }
}
