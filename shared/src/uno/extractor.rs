//! The extractor counts the cards that a player has seen, and works out the features of each move
//! from that.
//!
//! The order in which features are given matters, as their weights are added up as floats.

use super::card::{Card, Colour, DRAW_TWO, SKIP, SUITS, SYMBOLS, WILD_SUIT};
use super::features::{Feature, KINDS, SIZES};
use super::messages::{Action, Player};
use super::turn_view::{Neighbours, TurnView};

/// These are the slots of [`Feature::Unseen`].
const UNSEEN_OF_COLOUR: usize = 0;
const UNSEEN_OF_SYMBOL: usize = 1;
const UNSEEN_OF_KEPT_SYMBOLS: usize = 2;

/// In working out chances, a larger hand counts as having this many cards.
const MAX_CARDS_COUNTED: u8 = 12;

/// This counts how many of some cards have each suit and each symbol.
#[derive(Clone, Copy, Default)]
struct CardCounts {
    suits: [i8; SUITS],
    symbols: [i8; SYMBOLS],
}

impl CardCounts {
    const DECK: Self = Self {
        suits: [25, 25, 25, 25, 8],
        symbols: [4, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 4, 4],
    };

    fn plus(self, cards: &[Card]) -> Self {
        self.changed_by(1, cards)
    }

    fn minus(self, cards: &[Card]) -> Self {
        self.changed_by(-1, cards)
    }

    fn changed_by(mut self, change: i8, cards: &[Card]) -> Self {
        for card in cards {
            let suit = &mut self.suits[card.suit()];
            *suit = suit.saturating_add(change);
            let symbol = &mut self.symbols[usize::from(card.symbol())];
            *symbol = symbol.saturating_add(change);
        }
        self
    }

    fn of_colour(&self, colour: Colour) -> i8 {
        self.suits[colour as usize]
    }

    fn wilds(&self) -> i8 {
        self.suits[usize::from(WILD_SUIT)]
    }

    fn has_action_card(&self) -> bool {
        let actions = &self.symbols[usize::from(SKIP)..=usize::from(DRAW_TWO)];
        actions.iter().any(|&count| count > 0)
    }

    fn distinct_colours(&self) -> usize {
        let colours = &self.suits[..Colour::ALL.len()];
        colours.iter().filter(|&&count| count > 0).count()
    }

    fn longest_colour(&self) -> Option<Colour> {
        Colour::ALL
            .into_iter()
            .max_by_key(|&colour| self.of_colour(colour))
    }
}

/// The extractor does the counting that all of one turn's choices share.
pub struct FeatureExtractor<'a> {
    turn_view: &'a TurnView<'a>,
    neighbours: &'a Neighbours,
    held: CardCounts,
    /// These cards are in other hands or in the draw pile.
    unseen: CardCounts,
    unseen_total: f32,
}

/// A candidate is a card that could be played, and what the hand would be without it.
///
/// The methods that make and read one are inlined, so that it is never copied through memory.
struct Candidate {
    card: Card,
    kind: usize,
    kept: CardCounts,
    cards_left: usize,
    colour_before: Colour,
    colour_after: Colour,
}

impl<'a> FeatureExtractor<'a> {
    pub fn new(turn_view: &'a TurnView<'a>, neighbours: &'a Neighbours) -> Self {
        let unseen = CardCounts::DECK
            .minus(turn_view.hand)
            .minus(turn_view.discards)
            .minus(&[turn_view.top]);
        let unseen_total: f32 = unseen.suits.into_iter().map(f32::from).sum();
        Self {
            turn_view,
            neighbours,
            held: CardCounts::default().plus(turn_view.hand),
            unseen,
            unseen_total: unseen_total.max(1.0),
        }
    }

    /// Gives `emit` the index of each weight that counts for `action`, and how many times it does.
    pub fn features(&self, action: Action, emit: &mut impl FnMut(usize, f32)) {
        let emit = &mut |feature: Feature, slot, amount| emit(feature.weight_index(slot), amount);
        match action {
            Action::PlayAt(index) => {
                let candidate = self.candidate(self.turn_view.hand[usize::from(index)]);
                self.kind_features(&candidate, emit);
                self.kept_features(&candidate, emit);
                self.colour_features(&candidate, emit);
                self.symbol_features(&candidate, emit);
            }
            Action::Name(colour) => self.naming_features(colour, emit),
            _ => {}
        }
    }

    /// Returns whether `action` plays a Wild Draw Four that would lose a challenge.
    pub(super) fn is_bluff(&self, action: Action) -> bool {
        let Action::PlayAt(index) = action else {
            return false;
        };
        let turn_view = self.turn_view;
        turn_view.hand[usize::from(index)] == Card::WILD_DRAW_FOUR
            && turn_view.is_standard
            && turn_view
                .colour
                .is_some_and(|colour| self.held.of_colour(colour) > 0)
    }

    #[inline(always)]
    fn candidate(&self, card: Card) -> Candidate {
        let kept = self.held.minus(&[card]);
        let colour_before = self.turn_view.colour.unwrap_or(Colour::Red);
        let colour_after = match card.colour() {
            Some(colour) => colour,
            // After a wild we will most likely name our longest colour.
            None => kept.longest_colour().unwrap_or(colour_before),
        };
        Candidate {
            card,
            kind: kind_slot(card),
            kept,
            cards_left: self.turn_view.hand.len() - 1,
            colour_before,
            colour_after,
        }
    }

    /// Gives the features that have a row of weights for each kind of card.
    #[inline(always)]
    fn kind_features(&self, candidate: &Candidate, emit: &mut impl FnMut(Feature, usize, f32)) {
        let Candidate {
            kind,
            kept,
            cards_left,
            ..
        } = *candidate;
        let [next, second, previous] = self.neighbours;

        let row = kind * SIZES;
        emit(Feature::KindByOwnCards, row + size_slot(cards_left), 1.0);
        emit(Feature::KindByNextCards, row + hand_slot(next), 1.0);
        emit(Feature::KindBySecondCards, row + hand_slot(second), 1.0);
        emit(Feature::KindByPreviousCards, row + hand_slot(previous), 1.0);

        let next_is_stuck = 1.0 - self.chance_of_holding(next, candidate.colour_before);
        emit(Feature::KindByNextStuck, kind, next_is_stuck);

        let keeps_action = kept.has_action_card();
        let keeps_wild = kept.wilds() > 0;
        let keeps_only_wilds = kept.wilds() as usize == cards_left;
        emit(Feature::KindByRest, kind, one_if(keeps_action));
        emit(Feature::KindByRest, KINDS + kind, one_if(keeps_wild));
        emit(
            Feature::KindByRest,
            2 * KINDS + kind,
            one_if(keeps_only_wilds),
        );
    }

    /// Gives the features of the hand that is left.
    #[inline(always)]
    fn kept_features(&self, candidate: &Candidate, emit: &mut impl FnMut(Feature, usize, f32)) {
        let Candidate {
            kept, cards_left, ..
        } = *candidate;
        let own_size = size_slot(cards_left);
        emit(
            Feature::ColoursKept,
            own_size,
            kept.distinct_colours() as f32,
        );

        let coloured_symbols = 0..usize::from(DRAW_TWO) + 1;
        let share_of_kept_symbols = coloured_symbols
            .filter(|&symbol| kept.symbols[symbol] > 0)
            .map(|symbol| self.symbol_share(symbol))
            .sum();
        emit(
            Feature::Unseen,
            UNSEEN_OF_KEPT_SYMBOLS,
            share_of_kept_symbols,
        );

        let of_colour = kept.of_colour(candidate.colour_after);
        let share_of_hand = f32::from(of_colour) / cards_left.max(1) as f32;
        emit(Feature::KeptOfColour, count_slot(of_colour), 1.0);
        emit(Feature::KeptShare, own_size, share_of_hand);
    }

    /// Gives the features of the colour that will be in force.
    #[inline(always)]
    fn colour_features(&self, candidate: &Candidate, emit: &mut impl FnMut(Feature, usize, f32)) {
        let colour = candidate.colour_after;
        emit(Feature::Unseen, UNSEEN_OF_COLOUR, self.colour_share(colour));

        let changes = colour != candidate.colour_before;
        let leaves_own_colour = changes && candidate.kept.of_colour(candidate.colour_before) > 0;
        emit(Feature::ChangesColour, 0, one_if(changes));
        emit(Feature::ChangesColour, 1, one_if(leaves_own_colour));

        self.neighbour_features(Feature::NeighboursHoldColour, colour, emit);
    }

    /// Gives the features of the card's symbol, and the chance that the card can be followed.
    #[inline(always)]
    fn symbol_features(&self, candidate: &Candidate, emit: &mut impl FnMut(Feature, usize, f32)) {
        let card = candidate.card;

        let mut symbol_share = 0.0;
        if card.colour().is_some() {
            symbol_share = self.symbol_share(card.symbol().into());
            emit(Feature::Unseen, UNSEEN_OF_SYMBOL, symbol_share);

            let is_twin = |held: &Card| held.symbol() == card.symbol() && *held != card;
            let keeps_twin = self.turn_view.hand.iter().any(is_twin);
            emit(
                Feature::TwinsKept,
                size_slot(candidate.cards_left),
                one_if(keeps_twin),
            );

            let number = one_if(card.symbol() < SKIP) * f32::from(card.symbol());
            emit(Feature::Points, 0, number / 10.0);
        }

        let [next, second, previous] = self.neighbours;
        let follower_by_kind: [_; KINDS] = [next, second, previous, second, next, second];
        let follower = follower_by_kind[candidate.kind];
        let lacks_colour = 1.0 - self.chance_of_holding(follower, candidate.colour_after);
        let lacks_symbol = 1.0 - chance_of_any(symbol_share, follower.cards);
        let can_play = 1.0 - lacks_colour * lacks_symbol;
        emit(Feature::FollowerCanPlay, hand_slot(follower), can_play);
    }

    fn naming_features(&self, colour: Colour, emit: &mut impl FnMut(Feature, usize, f32)) {
        emit(
            Feature::NameKept,
            count_slot(self.held.of_colour(colour)),
            1.0,
        );

        let is_action_of_colour = |card: &&Card| card.has_colour(colour) && card.symbol() >= SKIP;
        let actions = self
            .turn_view
            .hand
            .iter()
            .filter(is_action_of_colour)
            .count();
        emit(Feature::NameActions, 0, actions as f32);

        emit(Feature::NameUnseen, 0, self.colour_share(colour));
        self.neighbour_features(Feature::NameNeighboursHold, colour, emit);
    }

    fn neighbour_features(
        &self,
        holds_colour: Feature,
        colour: Colour,
        emit: &mut impl FnMut(Feature, usize, f32),
    ) {
        for (row, player) in self.neighbours.iter().enumerate() {
            let chance = self.chance_of_holding(player, colour);
            emit(holds_colour, row * SIZES + hand_slot(player), chance);

            let named_it = player.clues.named == Some(colour);
            emit(Feature::NeighboursNamedColour, row, one_if(named_it));
        }
    }

    fn chance_of_holding(&self, player: &Player, colour: Colour) -> f32 {
        chance_of_any(self.colour_share(colour), player.might_hold(colour))
    }

    /// Returns the share of the unseen cards that have this colour.
    fn colour_share(&self, colour: Colour) -> f32 {
        f32::from(self.unseen.of_colour(colour)) / self.unseen_total
    }

    /// Returns the share of the unseen cards that have this symbol.
    fn symbol_share(&self, symbol: usize) -> f32 {
        f32::from(self.unseen.symbols[symbol]) / self.unseen_total
    }
}

/// All numbers are of kind 0, and each later symbol is a kind of its own.
fn kind_slot(card: Card) -> usize {
    card.symbol().saturating_sub(SKIP - 1).into()
}

fn size_slot(cards: usize) -> usize {
    const SLOTS_OF_SMALL_HANDS: [usize; 6] = [0, 0, 1, 2, 3, 3];
    SLOTS_OF_SMALL_HANDS
        .get(cards)
        .copied()
        .unwrap_or(SIZES - 1)
}

fn hand_slot(player: &Player) -> usize {
    size_slot(player.cards.into())
}

fn count_slot(count: i8) -> usize {
    (count as usize).min(SIZES - 1)
}

/// Returns the chance that at least one of so many `cards` is of a sort that makes up this `share`.
fn chance_of_any(share: f32, cards: u8) -> f32 {
    let mut chance_of_none = 1.0;
    for _ in 0..cards.min(MAX_CARDS_COUNTED) {
        chance_of_none *= 1.0 - share;
    }
    1.0 - chance_of_none
}

fn one_if(condition: bool) -> f32 {
    f32::from(condition)
}
