//! The part of a view that a bot decides its turn from.
//!
//! It borrows, so a tournament can take one straight from the game millions of times a second.

use super::{Action, Card, Colour, Player, Stage, Step, Uno, View};
use crate::games::Seat;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Glance<'a> {
    pub(super) hand: &'a [Card],
    pub(super) discards: &'a [Card],
    pub(super) top: Card,
    /// `None` if it is to be named now.
    pub(super) colour: Option<Colour>,
    /// A bit for each card of the hand.
    pub(super) playable: u128,
    pub(super) has_drawn: bool,
    pub(super) may_call: bool,
    pub(super) may_challenge: bool,
    pub(super) is_standard: bool,
}

/// The players after, two after and before the one in turn. With two, the second is that one.
pub type Neighbours = [Player; 3];

fn neighbours(turn: Seat, seats: usize, clockwise: bool) -> [Seat; 3] {
    let step = |seat: Seat, forwards| {
        if forwards {
            seat.next(seats)
        } else {
            seat.previous(seats)
        }
    };
    let next = step(turn, clockwise);
    [next, step(next, clockwise), step(turn, !clockwise)]
}

impl Glance<'_> {
    /// Every colour, or every place in the hand that can be played.
    #[inline]
    pub fn choices(&self) -> impl Iterator<Item = Action> + use<> {
        let naming = self.colour.is_none();
        let mut left = self.playable;
        let cards = std::iter::from_fn(move || {
            let index = (left != 0).then(|| left.trailing_zeros())?;
            left &= left - 1;
            Some(Action::PlayAt(index as u8))
        });
        cards.chain(
            Colour::ALL
                .into_iter()
                .filter(move |_| naming)
                .map(Action::Name),
        )
    }

    pub fn cards(&self) -> usize {
        self.hand.len()
    }

    /// What is left to do when there are no choices.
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
    /// Of the player in turn.
    #[inline(always)]
    pub fn glance(&self) -> Glance<'_> {
        Glance {
            hand: self.hand(self.turn),
            discards: &self.discards,
            top: self.top,
            colour: (!matches!(self.step, Step::Name { .. })).then_some(self.colour),
            playable: self.playable(),
            has_drawn: self.step == Step::PlayDrawn,
            may_call: self.rules.is_standard() && self.allows(self.turn, Action::CallUno),
            may_challenge: self.claim.is_some() && self.allows(self.turn, Action::Challenge),
            is_standard: self.rules.is_standard(),
        }
    }

    pub fn neighbours(&self) -> Neighbours {
        neighbours(self.turn, self.hands.len(), self.clockwise).map(|seat| self.player(seat))
    }
}

impl View {
    /// `None` unless it is the viewer's turn.
    pub fn glance(&self) -> Option<Glance<'_>> {
        if self.viewer != Some(self.turn) || matches!(self.stage, Stage::Over { .. }) {
            return None;
        }
        let has_drawn = self.stage == Stage::Deciding;
        let earliest = if has_drawn {
            self.hand.len().saturating_sub(1)
        } else {
            0
        };
        let places = self
            .hand
            .iter()
            .enumerate()
            .take(Card::DECK.len())
            .skip(earliest);
        let playable = places.filter(|&(_, &card)| self.allows(Action::Play(card)));
        Some(Glance {
            hand: &self.hand,
            discards: &self.discards,
            top: self.top,
            colour: self.colour,
            playable: playable.map(|(index, _)| 1 << index).sum(),
            has_drawn,
            may_call: self.allows(Action::CallUno),
            may_challenge: self.allows(Action::Challenge),
            is_standard: self.rules.is_standard(),
        })
    }

    pub(super) fn neighbours(&self) -> Neighbours {
        let seats = neighbours(self.turn, self.players.len().max(1), self.clockwise);
        seats.map(|seat| self.players.get(seat.index()).copied().unwrap_or_default())
    }
}
