//! This module learns the weights of Uno's best bot, by policy gradient.
//!
//! The learner picks each move with a chance that grows with its weight. After every batch of
//! games, the weights shift towards the moves of games that went better than expected.

use hordehall_shared::games::{Opening, Seat};
use hordehall_shared::table::Table;
use hordehall_shared::uno::{Action, FeatureExtractor, Uno, UnoBot, Weights};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::{IntoParallelIterator, ParallelIterator};

use super::UnoOptions;
use crate::adam::Adam;
use crate::tournament::contest::Contest;

const SEATS: usize = 4;
const LEARNER: Seat = Seat(0);
/// Threads share out the shards of a batch.
const SHARDS_PER_BATCH: u64 = 8;
const GAMES_PER_SHARD: u64 = 2500;
pub(in crate::tournament) const GAMES_PER_BATCH: u64 = SHARDS_PER_BATCH * GAMES_PER_SHARD;
/// The rate falls in a straight line from this to nothing.
const INITIAL_LEARNING_RATE: f32 = 0.08;
/// Slopes smaller than this hardly move a weight.
const SLOPE_NOISE: f32 = 1e-2;
/// The learner is guessed to be this much stronger than an opponent with as many cards.
const LEARNER_EDGE: f32 = 1.5;
/// Each shard is played against three of one of these, so that the bot fits no one opponent.
const OPPONENTS: [UnoBot; 2] = [UnoBot::First, UnoBot::Random];

/// Returns the learnt weights. `on_batch` is told what share of each batch was won.
pub(in crate::tournament) fn learn(
    batches: u64,
    seed: u64,
    mut on_batch: impl FnMut(f32),
) -> Weights {
    let mut weights = Weights::zero();
    let weight_count = weights.0.len();
    let mut adam = Adam::new(weight_count, SLOPE_NOISE);
    for batch in 0..batches {
        let shards = play_batch(&weights, seed, batch);

        let rate = INITIAL_LEARNING_RATE * (1.0 - batch as f32 / batches as f32);
        let slope_of = |weight: usize| shards.iter().map(|shard| shard.gradient[weight]).sum();
        adam.climb(&mut weights.0, (0..weight_count).map(slope_of), rate);

        let wins: f32 = shards.iter().map(|shard| shard.wins).sum();
        on_batch(wins / GAMES_PER_BATCH as f32);
    }
    weights
}

struct ShardResult {
    wins: f32,
    /// This says how the number of wins changes with each weight.
    gradient: Vec<f32>,
}

/// A credit records the part that one weight had in one of the learner's choices.
struct Credit {
    weight: usize,
    /// This says how much the weight favoured the choice that was made.
    amount: f32,
    /// This is a rough guess at the chance of winning, at the time of the choice. Taking it off the
    /// result leaves less noise, and no bias.
    baseline: f32,
}

/// A candidate is an action that the learner may take.
struct Candidate {
    action: Action,
    /// Its chance is its part of all the candidates' odds.
    odds: f32,
}

fn play_batch(weights: &Weights, seed: u64, batch: u64) -> Vec<ShardResult> {
    (0..SHARDS_PER_BATCH)
        .into_par_iter()
        .map(|shard| {
            let mut rng = ChaCha8Rng::seed_from_u64(seed);
            rng.set_stream(batch * SHARDS_PER_BATCH + shard);
            let opponent = OPPONENTS[shard as usize % OPPONENTS.len()];
            play_shard(weights, opponent, &mut rng)
        })
        .collect()
}

fn play_shard(weights: &Weights, opponent: UnoBot, rng: &mut ChaCha8Rng) -> ShardResult {
    let opening = Opening {
        seats: SEATS,
        round: 0,
        seed: rng.random(),
    };
    let mut game = Uno::start_match(UnoOptions::default(), opening, &mut |_event| {});
    let mut result = ShardResult {
        wins: 0.0,
        gradient: vec![0.0; weights.0.len()],
    };
    let mut credits = Vec::new();

    for _ in 0..GAMES_PER_SHARD {
        while let Some(seat) = game.seat_to_move() {
            let action = if seat == LEARNER {
                sample_action(&game, weights, rng, &mut credits)
            } else {
                game.bot_move(opponent, rng)
            };
            // The learner and the bots make only legal moves.
            let _ = game.act(seat, action, &mut |_event| {});
        }

        let has_won = matches!(game.went_out(), Some((LEARNER, _)));
        let reward = if has_won { 1.0 } else { 0.0 };
        for credit in credits.drain(..) {
            result.gradient[credit.weight] += credit.amount * (reward - credit.baseline);
        }
        result.wins += reward;
        game.start_next_game(opening, &mut |_event| {});
    }
    result
}

/// Picks the learner's action at random, and adds the credits for that choice.
fn sample_action(
    game: &Uno,
    weights: &Weights,
    rng: &mut ChaCha8Rng,
    credits: &mut Vec<Credit>,
) -> Action {
    let turn_view = game.turn_view();
    let neighbours = game.neighbours();
    let has_choice = turn_view.choices().nth(1).is_some();
    if !has_choice {
        return turn_view.choices().next().unwrap_or(turn_view.pass());
    }

    let extractor = FeatureExtractor::new(&turn_view, &neighbours);
    let candidates = softmax(turn_view.choices(), |action| {
        weights.weigh(&extractor, action)
    });
    let total_odds: f32 = candidates.iter().map(|candidate| candidate.odds).sum();
    let chosen = index_at(&candidates, rng.random::<f32>() * total_odds);

    let own_strength = LEARNER_EDGE * hand_strength(turn_view.cards());
    let others_strength: f32 = neighbours
        .iter()
        .map(|player| hand_strength(player.cards.into()))
        .sum();
    let baseline = own_strength / (own_strength + others_strength);

    for (index, candidate) in candidates.iter().enumerate() {
        let taken = if index == chosen { 1.0 } else { 0.0 };
        let surprise = taken - candidate.odds / total_odds;
        extractor.features(candidate.action, &mut |weight, amount| {
            credits.push(Credit {
                weight,
                amount: amount * surprise,
                baseline,
            });
        });
    }
    candidates[chosen].action
}

/// Gives each action odds that grow exponentially with its score. The best has odds of 1.
fn softmax(actions: impl Iterator<Item = Action>, score: impl Fn(Action) -> f32) -> Vec<Candidate> {
    // The odds hold the plain scores until the best of them is known.
    let mut candidates = Vec::new();
    let mut best_score = f32::MIN;
    for action in actions {
        let odds = score(action);
        best_score = best_score.max(odds);
        candidates.push(Candidate { action, odds });
    }
    for candidate in &mut candidates {
        candidate.odds = (candidate.odds - best_score).exp();
    }
    candidates
}

/// Lays the candidates' odds end to end, and returns the one that lies at `distance`.
fn index_at(candidates: &[Candidate], mut distance: f32) -> usize {
    for (index, candidate) in candidates.iter().enumerate() {
        distance -= candidate.odds;
        if distance <= 0.0 {
            return index;
        }
    }
    // Rounding can leave a little over.
    0
}

fn hand_strength(cards: usize) -> f32 {
    1.0 / (cards as f32 + 1.0)
}
