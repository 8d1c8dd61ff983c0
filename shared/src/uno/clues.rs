//! Clues are what anyone at the table could remember of a player, from how they have played this
//! hand.

use serde::{Deserialize, Serialize};

use super::card::{Card, Colour};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clues {
    /// This is the colour that they named after their latest wild.
    pub named: Option<Colour>,
    /// For each colour, this many of their cards cannot have it, if they draw only when nothing
    /// fits.
    pub ruled_out: [u8; 4],
}

impl Clues {
    /// Notes that none of the player's `cards` has this colour.
    #[inline]
    pub(super) fn rule_out(&mut self, colour: Colour, cards: usize) {
        self.ruled_out[colour as usize] = cards as u8;
    }

    /// Takes one off the count of every other colour, as the card may have been one of those
    /// ruled out.
    ///
    /// The four counts are handled as the bytes of one word, because this happens for every card
    /// played, and a loop would branch on each count.
    #[inline]
    pub(super) fn note_played(&mut self, card: Card) {
        const ONE_IN_EACH_BYTE: u32 = 0x0101_0101;

        let counts = u32::from_le_bytes(self.ruled_out);
        // Adding 127 sets the top bit of each count that is not 0.
        let top_bits = counts.wrapping_add(127 * ONE_IN_EACH_BYTE);
        let above_zero = (top_bits >> 7) & ONE_IN_EACH_BYTE;
        // A wild's bit falls outside the word, so a wild spares no colour.
        let own_colour = (1_u64 << (8 * card.suit())) as u32;
        self.ruled_out = counts.wrapping_sub(above_zero & !own_colour).to_le_bytes();
    }
}
