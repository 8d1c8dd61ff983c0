//! The best bot scores a move by adding up a weight for each feature that the move has.
//!
//! `hordehall-lab uno tune` learns the weights, which are in `content/uno-best.toml`.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::LazyLock;

use super::extractor::FeatureExtractor;
use super::features::{FEATURES, KINDS, MAX_SLOTS, SIZES};
use super::messages::Action;
use super::turn_view::{Neighbours, TurnView};

/// This outweighs everything else, so that a Wild Draw Four is a bluff only as the last resort.
const BLUFF_WEIGHT: f32 = -1000.0;

const FILE_HEADER: &str = "\
# The weights of Uno's best bot, as `hordehall-lab uno tune` prints them.
# Kinds: number, Skip, Reverse, Draw Two, Wild, Wild Draw Four. Sizes: 1, 2, 3, 4 or 5, more.
# Neighbours: the next player, the one after, the one before us.";

pub(super) static TUNED: LazyLock<Weights> = LazyLock::new(|| {
    let text = include_str!("../../content/uno-best.toml");
    let by_key: BTreeMap<String, Vec<f32>> = toml::from_str(text).expect("the built-in weights");

    let mut weights = Weights::zero();
    for (row, feature) in weights.0.chunks_mut(MAX_SLOTS).zip(FEATURES) {
        row[..feature.slots].copy_from_slice(&by_key[feature.key]);
    }
    weights
});

/// There is a weight for each index that [`FeatureExtractor::features`] can give.
#[derive(Debug, Clone, PartialEq)]
pub struct Weights(pub Vec<f32>);

impl Weights {
    pub fn zero() -> Self {
        Self(vec![0.0; FEATURES.len() * MAX_SLOTS])
    }

    /// Returns the choice that scores highest, and of equal ones the first.
    pub fn pick(&self, turn_view: &TurnView<'_>, neighbours: &Neighbours) -> Option<Action> {
        let mut choices = turn_view.choices();
        let mut best = choices.next()?;
        // Most turns leave no choice, and then nothing needs counting.
        if turn_view.choices().nth(1).is_none() {
            return Some(best);
        }

        let extractor = FeatureExtractor::new(turn_view, neighbours);
        let mut best_score = self.weigh(&extractor, best);
        for action in choices {
            let score = self.weigh(&extractor, action);
            if score > best_score {
                best = action;
                best_score = score;
            }
        }
        Some(best)
    }

    pub fn weigh(&self, extractor: &FeatureExtractor<'_>, action: Action) -> f32 {
        let mut sum = if extractor.is_bluff(action) {
            BLUFF_WEIGHT
        } else {
            0.0
        };
        extractor.features(action, &mut |index, amount| sum += self.0[index] * amount);
        sum
    }
}

/// This writes the weights as `content/uno-best.toml` holds them.
impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(FILE_HEADER)?;
        for (row, feature) in self.0.chunks(MAX_SLOTS).zip(FEATURES) {
            writeln!(f, "\n\n# {}", feature.description)?;
            writeln!(f, "{} = [", feature.key)?;

            let per_line = if feature.slots.is_multiple_of(SIZES) {
                SIZES
            } else {
                KINDS
            };
            for line in row[..feature.slots].chunks(per_line) {
                for weight in line {
                    write!(f, "{weight:7.2},")?;
                }
                writeln!(f)?;
            }
            f.write_str("]")?;
        }
        Ok(())
    }
}
