//! This module has the house rules that bring moves of their own: 7-0, and jumping in.

use super::card::{Card, Rank};
use super::messages::Event;
use super::{TurnPhase, Uno};
use crate::games::Seat;
use crate::table::Illegal;

pub(super) const SWAPS: Rank = Rank::Number(7);
pub(super) const PASSES_HANDS: Rank = Rank::Number(0);

impl Uno {
    /// Does what the number just played asks for under 7-0.
    pub(super) fn follow_number(&mut self, emit: &mut impl FnMut(Event)) {
        if self.top.has_rank(SWAPS) && self.hands.len() == 2 {
            self.swap_hands(self.seat_after(self.turn), emit);
        } else if self.top.has_rank(SWAPS) {
            // The hand that is down to one card is about to be another's.
            self.exposed = None;
            self.phase = TurnPhase::Swap;
        } else if self.top.has_rank(PASSES_HANDS) {
            self.pass_hands(emit);
        } else {
            self.pass_turn();
        }
    }

    pub(super) fn check_swap(&self, other: Seat) -> Result<(), Illegal> {
        if self.phase != TurnPhase::Swap {
            return Err(Illegal(
                "Hands are swapped only after a 7, under the rule 7-0.",
            ));
        }
        if other == self.turn || other.index() >= self.hands.len() {
            return Err(Illegal("Pick another player to swap hands with."));
        }
        Ok(())
    }

    pub(super) fn swap_hands(&mut self, with: Seat, emit: &mut impl FnMut(Event)) {
        let seat = self.turn;
        self.hands.swap(seat.index(), with.index());
        self.clues.swap(seat.index(), with.index());
        emit(Event::Swapped { seat, with });
        self.settle_new_hands([seat, with]);
    }

    fn pass_hands(&mut self, emit: &mut impl FnMut(Event)) {
        if self.clockwise {
            self.hands.rotate_right(1);
            self.clues.rotate_right(1);
        } else {
            self.hands.rotate_left(1);
            self.clues.rotate_left(1);
        }
        emit(Event::HandsPassed);
        self.settle_new_hands(Seat::all().take(self.hands.len()));
    }

    /// Nobody can be caught with one card that they were handed, so that counts as called.
    fn settle_new_hands(&mut self, seats: impl IntoIterator<Item = Seat>) {
        for seat in seats {
            self.called_uno[seat.index()] = self.hand(seat).len() == 1;
        }
        self.exposed = None;
        self.pass_turn();
    }

    /// Finds the twin of the top card, which a seat may play out of turn.
    pub(super) fn twin_of_top(&self, seat: Seat) -> Result<usize, Illegal> {
        if !self.rules.house.jump_in || seat == self.turn {
            return Err(Illegal(
                "You can jump in only out of turn, and under that house rule.",
            ));
        }
        if self.phase != TurnPhase::Choose {
            return Err(Illegal("It is too late to jump in."));
        }
        let is_twin = |&card: &Card| card == self.top && card.colour().is_some();
        let place = self.hand(seat).iter().position(is_twin);
        place.ok_or(Illegal(
            "Jump in with a card of the same colour and number or symbol.",
        ))
    }

    /// Play goes on from whoever jumps in.
    pub(super) fn jump_in(&mut self, seat: Seat, emit: &mut impl FnMut(Event)) {
        let Ok(index) = self.twin_of_top(seat) else {
            return;
        };
        // A call is good only for the card that follows it.
        if self.hand(self.turn).len() > 1 {
            self.called_uno[self.turn.index()] = false;
        }
        self.turn = seat;
        emit(Event::JumpedIn { seat });
        self.play(index, emit);
    }
}
