//! What anyone at the table could remember about a player from how they have played this hand.

use serde::{Deserialize, Serialize};

use super::Colour;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clues {
    /// After their latest wild.
    pub named: Option<Colour>,
    /// By colour: how many of their cards could have it, if they draw only when nothing fits.
    pub might_hold: [u8; 4],
}

impl Clues {
    pub(super) fn gain(&mut self, cards: u8) {
        self.might_hold = self.might_hold.map(|count| count.saturating_add(cards));
    }

    pub(super) fn lack(&mut self, colour: Colour) {
        self.might_hold[colour as usize] = 0;
    }

    pub(super) fn play(&mut self, colour: Option<Colour>, left: u8) {
        let played = |each| u8::from(colour == Some(each));
        self.might_hold =
            Colour::ALL.map(|each| self.might_hold[each as usize].saturating_sub(played(each)).min(left));
    }
}
