//! This module has what every game's saved state needs: a check of soundness, and a stored form of
//! its random generator.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

/// The save decodes, but describes something that no game could have reached.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("it holds an impossible {0}")]
pub struct UnsoundSave(pub(crate) &'static str);

/// Refuses a save unless something `holds`. `what` names the part of it that would be impossible.
pub(crate) fn require(what: &'static str, holds: bool) -> Result<(), UnsoundSave> {
    if holds {
        Ok(())
    } else {
        Err(UnsoundSave(what))
    }
}

/// This is a stored format. It holds ChaCha8's key, and how many 32-bit words have been drawn.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedRandom {
    #[serde(with = "serde_bytes")]
    seed: [u8; 32],
    words_used: u64,
}

impl From<&ChaCha8Rng> for SavedRandom {
    fn from(rng: &ChaCha8Rng) -> Self {
        Self {
            seed: rng.get_seed(),
            words_used: rng.get_word_pos() as u64,
        }
    }
}

impl From<SavedRandom> for ChaCha8Rng {
    fn from(saved: SavedRandom) -> Self {
        let mut rng = Self::from_seed(saved.seed);
        rng.set_word_pos(saved.words_used.into());
        rng
    }
}
