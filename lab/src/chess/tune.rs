//! This module fits the engine's weights to another engine's scores for positions from our own
//! games.

use std::path::Path;

use anyhow::Context;
use hordehall_shared::chess::engine::{Engine, Features, Limits, Weights};
use hordehall_shared::chess::{Line, Move, Position};
use indicatif::ProgressBar;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::teacher::{Analysis, DECISIVE_SCORE, Teacher};
use crate::adam::Adam;

/// The games are played sloppily, since a search meets mostly lopsided positions.
const SELF_PLAY_LIMITS: Limits = Limits {
    depth: 2,
    nodes: 2000,
    blur: 50,
};
const SELF_PLAY_MEMORY_BITS: u32 = 12;
const RANDOM_OPENING_PLIES: usize = 6;
const RANDOM_MOVE_CHANCE: f64 = 0.04;

/// A lead of this many hundredths of a pawn is worth odds of e to 1.
const LOGISTIC_SCALE: f32 = 260.0;
const EPOCHS: usize = 60;
const BATCH_SIZE: usize = 4096;
const FIRST_LEARNING_RATE: f32 = 3.0;
const ADAM_EPSILON: f32 = 1e-4;
/// This keeps the weights of rare features near where they began.
const REGULARISATION: f32 = 2e-4;

/// An example is a position with the teacher's score for it.
struct Example {
    features: Features,
    score: i32,
}

pub(super) fn tune(program: &Path, positions: usize, seed: u64) -> anyhow::Result<Weights> {
    let mut teacher = Teacher::start(program)?;
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let examples = gather(|position| teacher.analyse(position), positions, &mut rng);
    teacher.stop()?;

    let examples =
        examples.with_context(|| format!("{} stopped answering in UCI", program.display()))?;
    Ok(fit(examples, &mut rng))
}

/// Plays whole games until there are `wanted` examples. Returns `None` as soon as `analyse` does.
fn gather(
    mut analyse: impl FnMut(&Position) -> Option<Analysis>,
    wanted: usize,
    rng: &mut ChaCha8Rng,
) -> Option<Vec<Example>> {
    let mut engine = Engine::new(SELF_PLAY_MEMORY_BITS);
    let mut examples = Vec::new();
    let progress = ProgressBar::new(wanted as u64);
    while examples.len() < wanted {
        examples.extend(examples_from_game(&mut engine, &mut analyse, rng)?);
        progress.set_position(examples.len() as u64);
    }
    progress.finish_and_clear();
    Some(examples)
}

/// Has the engine play itself until the game is decided, and asks about the quiet positions.
fn examples_from_game(
    engine: &mut Engine,
    analyse: &mut impl FnMut(&Position) -> Option<Analysis>,
    rng: &mut ChaCha8Rng,
) -> Option<Vec<Example>> {
    let mut examples = Vec::new();
    let mut game = Line::new(Position::default());
    while let Some(best) = best_move_unless_decided(engine, &game, rng) {
        let position = game.now();
        // In the middle of an exchange the score tells of the exchange, and not of the features.
        if position.check().is_none()
            && is_quiet(position, best)
            && let Some(features) = Features::of(position)
        {
            let analysis = analyse(position)?;
            let score = analysis.score;
            if is_quiet(position, analysis.best) && score.abs() < DECISIVE_SCORE {
                examples.push(Example { features, score });
            }
        }

        let is_opening = game.moves().len() < RANDOM_OPENING_PLIES;
        let next = if is_opening || rng.random_bool(RANDOM_MOVE_CHANCE) {
            *position.legal_moves().choose(rng)?
        } else {
            best
        };
        game.play(next).ok()?;
    }
    Some(examples)
}

fn best_move_unless_decided(
    engine: &mut Engine,
    game: &Line,
    rng: &mut ChaCha8Rng,
) -> Option<Move> {
    if game.ending().is_some() {
        return None;
    }
    let never_stop = || false;
    let result = engine.search(
        game,
        SELF_PLAY_LIMITS,
        rng.random(),
        &never_stop,
        &mut |_| {},
    )?;
    (result.score.abs() < DECISIVE_SCORE).then_some(result.best)
}

fn is_quiet(position: &Position, next: Move) -> bool {
    position.at(next.to).is_none() && next.promotion.is_none()
}

/// Lessens the squared error in the chance of winning, by gradient descent with Adam.
fn fit(mut examples: Vec<Example>, rng: &mut ChaCha8Rng) -> Weights {
    let mut fitted = Weights::plain();
    let whole_weights = fitted.0.as_flattened_mut();
    let initial: Vec<f32> = whole_weights.iter().map(|&weight| weight as f32).collect();

    let mut weights = initial.clone();
    let mut adam = Adam::new(weights.len(), ADAM_EPSILON);
    for epoch in 0..EPOCHS {
        let rate = FIRST_LEARNING_RATE * (1.0 - epoch as f32 / EPOCHS as f32);
        examples.shuffle(rng);
        for batch in examples.chunks(BATCH_SIZE) {
            let slopes = slopes_for(batch, &weights, &initial);
            adam.climb(&mut weights, slopes, rate);
        }
    }

    for (whole, weight) in whole_weights.iter_mut().zip(weights) {
        *whole = weight.round() as i32;
    }
    fitted
}

/// Returns, for each weight, how much raising it would improve the fit to `batch`.
fn slopes_for(batch: &[Example], weights: &[f32], initial: &[f32]) -> Vec<f32> {
    let mut slopes: Vec<f32> = initial
        .iter()
        .zip(weights)
        .map(|(initial, weight)| REGULARISATION * (initial - weight))
        .collect();

    for example in batch {
        let our_score = terms(&example.features)
            .map(|term| weights[term.weight_index] * term.factor)
            .sum();
        let guess = winning_chance(our_score);
        let target = winning_chance(example.score as f32);
        let pull = (target - guess) * guess * (1.0 - guess);
        for term in terms(&example.features) {
            slopes[term.weight_index] += pull * term.factor;
        }
    }
    slopes
}

/// A position's score is the sum of its terms, each of which is one weight times a factor.
struct Term {
    weight_index: usize,
    factor: f32,
}

/// Returns two terms for each feature, as it has a weight for the middlegame and one for the
/// endgame.
fn terms(features: &Features) -> impl Iterator<Item = Term> {
    features.counts.iter().flat_map(|&(feature, count)| {
        let first_index = 2 * usize::from(feature);
        let count = f32::from(count);
        let middlegame = Term {
            weight_index: first_index,
            factor: count * features.middlegame,
        };
        let endgame = Term {
            weight_index: first_index + 1,
            factor: count * (1.0 - features.middlegame),
        };
        [middlegame, endgame]
    })
}

fn winning_chance(score: f32) -> f32 {
    1.0 / (1.0 + (-score / LOGISTIC_SCALE).exp())
}

#[cfg(test)]
mod tests {
    use hordehall_shared::chess::Piece;

    use super::*;

    /// Counts material only, and values a knight at a mere pawn and a half.
    fn analyse_with_cheap_knights(position: &Position) -> Option<Analysis> {
        let mut score = 0;
        for (piece, worth) in Piece::ALL.into_iter().zip([100, 150, 330, 500, 950]) {
            let own = position.count(position.turn(), piece) as i32;
            let other = position.count(!position.turn(), piece) as i32;
            score += worth * (own - other);
        }
        let best = position.legal_moves()[0];
        Some(Analysis { best, score })
    }

    #[test]
    fn the_fit_learns_what_a_teacher_thinks_a_knight_is_worth() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let examples = gather(analyse_with_cheap_knights, 6000, &mut rng).unwrap();
        let Weights(weights) = fit(examples, &mut rng);

        let knight_up = "r1bqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
            .parse()
            .unwrap();
        let mut worth = 0;
        for (feature, count) in Features::of(&knight_up).unwrap().counts {
            let [middlegame, _endgame] = weights[usize::from(feature)];
            worth += middlegame * i32::from(count);
        }
        assert!((110..=200).contains(&worth), "{worth}");
    }
}
