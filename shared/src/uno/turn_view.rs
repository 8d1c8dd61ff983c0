//! A turn view is the part of a view that a bot decides its turn from.
//!
//! It borrows, so a tournament can take one straight from the game millions of times a second.

use super::Uno;
use super::card::{Card, Colour};
use super::hand::Places;
use super::messages::{Action, Player, Stage, View};
use crate::games::Seat;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TurnView<'a> {
    pub(super) hand: &'a [Card],
    pub(super) discards: &'a [Card],
    pub(super) top: Card,
    /// This is `None` if the colour is to be named now.
    pub(super) colour: Option<Colour>,
    playable: Places,
    has_drawn: bool,
    pub(super) may_call: bool,
    pub(super) may_challenge: bool,
    pub(super) is_standard: bool,
}

/// The neighbours sit after, two after and before the one in turn.
///
/// At a table of two, the second of them is the player in turn.
pub type Neighbours = [Player; 3];

fn neighbouring_seats(turn: Seat, seats: usize, clockwise: bool) -> [Seat; 3] {
    let left = turn.next(seats);
    let right = turn.previous(seats);
    if clockwise {
        [left, left.next(seats), right]
    } else {
        [right, right.previous(seats), left]
    }
}

impl TurnView<'_> {
    /// Returns every place in the hand that can be played, or every colour if one is to be named.
    #[inline]
    pub fn choices(&self) -> impl Iterator<Item = Action> + use<> {
        let cards = self
            .playable
            .indices()
            .map(|index| Action::PlayAt(index as u8));

        // `rand` draws differently from an iterator that knows its least length. The filter hides
        // that, and the random bot's games for a given seed depend on it.
        let is_naming = self.colour.is_none();
        let colours = Colour::ALL.into_iter().filter(move |_| is_naming);
        cards.chain(colours.map(Action::Name))
    }

    pub fn cards(&self) -> usize {
        self.hand.len()
    }

    /// Returns what is left to do when there are no choices.
    #[inline]
    pub fn pass(&self) -> Action {
        if self.has_drawn {
            Action::Keep
        } else {
            Action::Draw
        }
    }
}

impl Uno {
    /// Returns what the player in turn sees.
    #[inline(always)]
    pub fn turn_view(&self) -> TurnView<'_> {
        TurnView {
            hand: self.hand(self.turn),
            discards: &self.discards,
            top: self.top,
            colour: self.settled_colour(),
            playable: self.playable(),
            has_drawn: self.has_drawn(),
            // The cheap test in front of each check spares most turns the whole of it.
            may_call: self.rules.is_standard() && self.allows(self.turn, Action::CallUno),
            may_challenge: self.draw_four.is_some() && self.allows(self.turn, Action::Challenge),
            is_standard: self.rules.is_standard(),
        }
    }

    pub fn neighbours(&self) -> Neighbours {
        let seats = neighbouring_seats(self.turn, self.hands.len(), self.clockwise);
        seats.map(|seat| self.player(seat))
    }
}

impl View {
    /// Returns `None` unless it is the viewer's turn.
    pub fn turn_view(&self) -> Option<TurnView<'_>> {
        if self.viewer != Some(self.turn) || matches!(self.stage, Stage::Over { .. }) {
            return None;
        }
        Some(TurnView {
            hand: &self.hand,
            discards: &self.discards,
            top: self.top,
            colour: self.colour,
            playable: self.playable_places(),
            has_drawn: self.stage == Stage::Deciding,
            may_call: self.allows(Action::CallUno),
            may_challenge: self.allows(Action::Challenge),
            is_standard: self.rules.is_standard(),
        })
    }

    fn playable_places(&self) -> Places {
        // After a draw only the last card counts, even if the hand has another like it.
        let start = match self.stage {
            Stage::Deciding => self.hand.len().saturating_sub(1),
            _ => 0,
        };
        // A view from the wire could claim more cards than there are places.
        let end = self.hand.len().min(Card::DECK.len());

        let mut places = Places::default();
        for index in start..end {
            if self.allows(Action::Play(self.hand[index])) {
                places.insert(index);
            }
        }
        places
    }

    pub(super) fn neighbours(&self) -> Neighbours {
        let seats = neighbouring_seats(self.turn, self.players.len().max(1), self.clockwise);
        seats.map(|seat| self.players.get(seat.index()).copied().unwrap_or_default())
    }
}
