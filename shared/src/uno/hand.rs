//! A player's cards, in order of arrival.
//!
//! Nearly every hand fits in one 16-byte register, where it is searched and closed up without a
//! loop. A loop over a hand ends at a place that no processor predicts, and that was most of a game.

use std::ops::{Deref, DerefMut};

use super::{Card, Colour};

pub(super) const LANES: usize = 16;

#[derive(Debug, Clone)]
pub(super) struct Hand {
    /// Those past `count` mean nothing.
    cards: [Card; Card::DECK.len() + LANES],
    count: usize,
}

impl Hand {
    #[inline]
    pub(super) fn push(&mut self, card: Card) {
        self.cards[self.count] = card;
        self.count += 1;
    }

    #[inline]
    pub(super) fn remove(&mut self, index: usize) -> Card {
        let card = self[index];
        if self.count <= LANES {
            self.cards.copy_within(index + 1..index + 1 + LANES, index);
        } else {
            self.cards.copy_within(index + 1..self.count, index);
        }
        self.count -= 1;
        card
    }

    /// A bit for each card that goes on `top`.
    #[inline]
    pub(super) fn fitting(&self, top: Card, in_force: Colour) -> u128 {
        let (registers, _) = self.cards.as_chunks::<LANES>();
        let bits = |nth: usize| {
            u128::from(Card::which_go_on(registers[nth], top, in_force)) << (nth * LANES)
        };
        if self.count <= LANES {
            bits(0) & ((1 << self.count) - 1)
        } else {
            (0..registers.len()).map(bits).sum::<u128>() & ((1 << self.count) - 1)
        }
    }
}

impl From<&[Card]> for Hand {
    /// Of at most a deck's worth. Counting the deck finds a save that has more.
    #[inline]
    fn from(cards: &[Card]) -> Self {
        let mut hand = Self {
            cards: [Card::WILD; _],
            count: cards.len().min(Card::DECK.len()),
        };
        hand.cards[..hand.count].copy_from_slice(&cards[..hand.count]);
        hand
    }
}

impl Deref for Hand {
    type Target = [Card];

    #[inline]
    fn deref(&self) -> &[Card] {
        &self.cards[..self.count]
    }
}

impl DerefMut for Hand {
    fn deref_mut(&mut self) -> &mut [Card] {
        &mut self.cards[..self.count]
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(200))]

        #[test]
        fn a_hand_of_any_size_behaves_like_a_plain_list(
            mut plain in Just(Card::DECK.to_vec()).prop_shuffle(),
            colour in prop::sample::select(&Colour::ALL[..]),
            pick: prop::sample::Index,
        ) {
            let mut hand = Hand::from(&plain[..]);
            while !plain.is_empty() {
                let index = pick.index(plain.len());
                let top = plain.remove(index);
                prop_assert_eq!((hand.remove(index), &*hand), (top, &plain[..]));
                let fitting = (0..plain.len()).filter(|&index| plain[index].goes_on(top, colour));
                prop_assert_eq!(hand.fitting(top, colour), fitting.map(|index| 1 << index).sum::<u128>());
            }
        }
    }
}
