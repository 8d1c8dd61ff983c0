//! What anyone at the table could remember about a player from how they have played this hand.

use serde::{Deserialize, Serialize};

use super::{Card, Colour, Player};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clues {
    /// After their latest wild.
    pub named: Option<Colour>,
    /// By colour: how many of their cards cannot have it, if they draw only when nothing fits.
    pub ruled_out: [u8; 4],
}

impl Clues {
    #[inline]
    pub(super) fn lack(&mut self, colour: Colour, cards: usize) {
        self.ruled_out[colour as usize] = cards as u8;
    }

    /// For every other colour, it may have been one of the cards ruled out.
    #[inline]
    pub(super) fn play(&mut self, card: Card) {
        // All four counts in one word. Adding 127 sets the top bit of each that is not 0.
        let counts = u32::from_le_bytes(self.ruled_out);
        let above_zero = counts.wrapping_add(0x7f7f_7f7f) >> 7 & 0x0101_0101;
        let own_colour = (1_u64 << (8 * card.suit())) as u32;
        self.ruled_out = counts.wrapping_sub(above_zero & !own_colour).to_le_bytes();
    }
}

impl Player {
    /// How many of their cards could have this colour.
    pub(super) fn might_hold(&self, colour: Colour) -> u8 {
        self.cards
            .saturating_sub(self.clues.ruled_out[colour as usize])
    }
}
