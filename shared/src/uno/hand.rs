//! A hand is a player's cards, in order of arrival.
//!
//! Nearly every hand fits in one 16-byte register, where it is searched and closed up without a
//! loop. A loop over a hand ends at a place that no processor predicts, which would cost more than
//! all the rest of a game.

use std::ops::{Deref, DerefMut};

use super::card::{Card, Colour, LANES};

/// This is a set of places in a hand, with one bit for each.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Places(u128);

impl Places {
    #[inline]
    pub(super) fn insert(&mut self, index: usize) {
        self.0 |= 1 << index;
    }

    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Returns the places, lowest first.
    #[inline]
    pub(super) fn indices(self) -> impl Iterator<Item = usize> {
        let mut bits = self.0;
        std::iter::from_fn(move || {
            if bits == 0 {
                return None;
            }
            let lowest = bits.trailing_zeros();
            bits &= bits - 1;
            Some(lowest as usize)
        })
    }
}

#[derive(Debug, Clone)]
pub(super) struct Hand {
    /// Those past `count` mean nothing. The spare room lets a whole register be read anywhere.
    cards: [Card; Card::DECK.len() + LANES],
    count: usize,
}

impl Hand {
    /// Takes at most a deck's worth of cards. Counting the deck finds a save that has more.
    #[inline]
    pub(super) fn new(cards: &[Card]) -> Self {
        let mut hand = Self {
            cards: [Card::WILD; _],
            count: cards.len().min(Card::DECK.len()),
        };
        hand.cards[..hand.count].copy_from_slice(&cards[..hand.count]);
        hand
    }

    #[inline]
    pub(super) fn push(&mut self, card: Card) {
        self.cards[self.count] = card;
        self.count += 1;
    }

    #[inline]
    pub(super) fn remove(&mut self, index: usize) -> Card {
        let card = self[index];
        if self.count <= LANES {
            // A copy of a fixed length is one load and one store.
            self.cards.copy_within(index + 1..index + 1 + LANES, index);
        } else {
            self.cards.copy_within(index + 1..self.count, index);
        }
        self.count -= 1;
        card
    }

    /// Returns the places of the cards that go on `top`.
    #[inline]
    pub(super) fn matching(&self, top: Card, in_force: Colour) -> Places {
        let (registers, _) = self.cards.as_chunks::<LANES>();
        if self.count <= LANES {
            let bits = u128::from(Card::which_go_on(registers[0], top, in_force));
            return self.places_among(bits);
        }

        let mut bits = 0;
        for (index, &register) in registers.iter().enumerate() {
            let in_register = u128::from(Card::which_go_on(register, top, in_force));
            bits |= in_register << (index * LANES);
        }
        self.places_among(bits)
    }

    /// Drops the bits that lie past the end of the hand.
    #[inline]
    fn places_among(&self, bits: u128) -> Places {
        let held = (1 << self.count) - 1;
        Places(bits & held)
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
            let mut hand = Hand::new(&plain);
            while !plain.is_empty() {
                let index = pick.index(plain.len());
                let top = plain.remove(index);
                prop_assert_eq!(hand.remove(index), top);
                prop_assert_eq!(&hand[..], &plain[..]);

                let mut matching = Places::default();
                for (index, card) in plain.iter().enumerate() {
                    if card.goes_on(top, colour) {
                        matching.insert(index);
                    }
                }
                prop_assert_eq!(hand.matching(top, colour), matching);
            }
        }
    }
}
