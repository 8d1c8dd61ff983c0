//! Learns the weights of Uno's best bot, by policy gradient.
//!
//! The learner picks each move with a chance that grows with its weight. After every batch of games,
//! the weights shift towards the moves of games that went better than expected.

use hordehall_shared::games::{Opening, Seat};
use hordehall_shared::table::Table;
use hordehall_shared::uno::{Action, Survey, Uno, UnoBot, Weights};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::Choices;
use crate::adam::Adam;
use crate::tournament::Contest;

const LEARNER: Seat = Seat(0);
/// A batch is this many lots, which threads share out.
const LOTS: u64 = 8;
const LOT: u64 = 2500;
pub(crate) const BATCH: u64 = LOTS * LOT;
const FIRST_RATE: f32 = 0.08;
/// Each lot is against three of one of these, so that the bot fits no one opponent.
const OPPONENTS: [UnoBot; 2] = [UnoBot::First, UnoBot::Random];

/// `progress` gets the share of each batch that was won.
pub(crate) fn learn(batches: u64, seed: u64, mut progress: impl FnMut(f32)) -> Weights {
    let mut weights = Weights::zero();
    let mut adam = Adam::new(weights.0.len(), 1e-2);
    for batch in 0..batches {
        let lot = |lot| {
            let mut rng = ChaCha8Rng::seed_from_u64(seed);
            rng.set_stream(batch * LOTS + lot);
            play_lot(
                &weights,
                OPPONENTS[lot as usize % OPPONENTS.len()],
                &mut rng,
            )
        };
        let lots: Vec<_> = (0..LOTS).into_par_iter().map(lot).collect();
        let rate = FIRST_RATE * (1.0 - batch as f32 / batches as f32);
        let slopes =
            (0..weights.0.len()).map(|nth| lots.iter().map(|(gradient, _)| gradient[nth]).sum());
        adam.climb(&mut weights.0, slopes, rate);
        progress(lots.iter().map(|(_, wins)| wins).sum::<f32>() / BATCH as f32);
    }
    weights
}

/// Returns the gradient of the number of wins, and that number.
fn play_lot(weights: &Weights, opponent: UnoBot, rng: &mut ChaCha8Rng) -> (Vec<f32>, f32) {
    let opening = Opening {
        seats: 4,
        round: 0,
        seed: rng.random(),
    };
    let mut game = Uno::open(Choices::default(), opening, &mut drop);
    let mut gradient = vec![0.0; weights.0.len()];
    let mut wins = 0.0;
    // For each choice of this game: a weight, how much it favoured that choice, and the hope then.
    let mut credits = Vec::new();
    for _ in 0..LOT {
        while let Some(seat) = game.mover() {
            let action = if seat == LEARNER {
                sample(&game, weights, rng, &mut credits)
            } else {
                game.bot_move(opponent, rng)
            };
            let _ = game.act(seat, action, &mut drop);
        }
        let won = f32::from(u8::from(
            game.went_out().is_some_and(|(seat, _)| seat == LEARNER),
        ));
        for (nth, amount, hope) in credits.drain(..) {
            gradient[nth] += amount * (won - hope);
        }
        wins += won;
        game.next_game(opening, &mut drop);
    }
    (gradient, wins)
}

fn sample(
    game: &Uno,
    weights: &Weights,
    rng: &mut ChaCha8Rng,
    credits: &mut Vec<(usize, f32, f32)>,
) -> Action {
    let glance = game.glance();
    let neighbours = game.neighbours();
    if glance.choices().nth(1).is_none() {
        return glance.choices().next().unwrap_or(glance.pass());
    }
    let survey = Survey::new(&glance, &neighbours);
    let mut choices: Vec<(Action, f32)> = glance
        .choices()
        .map(|action| (action, weights.weigh(&survey, action)))
        .collect();
    let most = choices
        .iter()
        .map(|choice| choice.1)
        .fold(f32::MIN, f32::max);
    for choice in &mut choices {
        choice.1 = (choice.1 - most).exp();
    }
    let sum: f32 = choices.iter().map(|choice| choice.1).sum();
    let mut left = rng.random::<f32>() * sum;
    let reaches = |choice: &(Action, f32)| {
        left -= choice.1;
        left <= 0.0
    };
    let chosen = choices.iter().position(reaches).unwrap_or(0);

    // A rough guess at the chance of winning. Taking it off leaves less noise, and no bias.
    let strength = |cards: usize| 1.0 / (cards as f32 + 1.0);
    let own = 1.5 * strength(glance.cards());
    let hope = own
        / (own
            + neighbours
                .iter()
                .map(|player| strength(player.cards.into()))
                .sum::<f32>());
    for (nth, &(action, odds)) in choices.iter().enumerate() {
        let surprise = f32::from(u8::from(nth == chosen)) - odds / sum;
        survey.features(action, &mut |weight, amount| {
            credits.push((weight, amount * surprise, hope));
        });
    }
    choices[chosen].0
}
