//! This module decides what a seat may do now, and says why not.
//!
//! The server's refusals and a view's list of actions both come from here, and depend on nothing
//! that the seat may not know.

use super::card::{Card, Colour};
use super::hand::Places;
use super::messages::Action;
use super::{TurnPhase, Uno};
use crate::games::Seat;
use crate::table::Illegal;

const NOT_HELD: Illegal = Illegal("You do not hold that card.");

/// These actions name neither a card nor a colour. A view lists them in this order.
const PLAIN_ACTIONS: [Action; 6] = [
    Action::Draw,
    Action::Keep,
    Action::Challenge,
    Action::CallUno,
    Action::Catch,
    Action::JumpIn,
];

impl Uno {
    #[inline(always)]
    pub(super) fn check(&self, seat: Seat, action: Action) -> Result<(), Illegal> {
        if matches!(self.phase, TurnPhase::Over { .. }) {
            return Err(Illegal("This hand is over."));
        }
        match action {
            Action::CallUno => self.check_call(seat),
            Action::Catch => self.check_catch(seat),
            Action::JumpIn => self.twin_of_top(seat).map(drop),
            _ if seat != self.turn => Err(Illegal::NOT_YOUR_TURN),
            Action::Swap(with) => self.check_swap(with),
            _ if self.phase == TurnPhase::Swap => {
                Err(Illegal("Pick whom to swap hands with first."))
            }
            Action::Name(_) if self.is_naming() => Ok(()),
            Action::Name(_) => Err(Illegal("A colour is named only after a wild.")),
            _ if self.is_naming() => Err(Illegal("Name a colour first.")),
            Action::Play(card) => self.check_play(self.index_of(card).ok_or(NOT_HELD)?),
            Action::PlayAt(index) => self.check_play(index.into()),
            Action::Draw => self.check_draw(),
            Action::Keep if self.has_drawn() => Ok(()),
            Action::Keep => Err(Illegal("Play a card or draw one.")),
            Action::Challenge if self.draw_four.is_some() => Ok(()),
            Action::Challenge => Err(Illegal("There is no Wild Draw Four to challenge.")),
        }
    }

    pub(super) fn allows(&self, seat: Seat, action: Action) -> bool {
        self.check(seat, action).is_ok()
    }

    /// Lists each legal action once. Cards come first, in order of arrival.
    pub(super) fn legal_actions(&self, seat: Seat) -> Vec<Action> {
        let mut legal = Vec::with_capacity(8);
        if seat == self.turn {
            let hand = self.hand(seat);
            for index in self.playable().indices() {
                let action = Action::Play(hand[index]);
                if !legal.contains(&action) {
                    legal.push(action);
                }
            }
            if self.is_naming() {
                legal.extend(Colour::ALL.map(Action::Name));
            }
            if self.phase == TurnPhase::Swap {
                let others = Seat::all()
                    .take(self.hands.len())
                    .filter(|&other| other != seat);
                legal.extend(others.map(Action::Swap));
            }
        }
        for action in PLAIN_ACTIONS {
            if self.allows(seat, action) {
                legal.push(action);
            }
        }
        legal
    }

    /// Finds a card in the hand of the player in turn.
    ///
    /// Of two equal cards it finds the one just drawn, and otherwise the one that came first.
    pub(super) fn index_of(&self, card: Card) -> Option<usize> {
        let hand = self.hand(self.turn);
        if self.has_drawn() {
            hand.iter().rposition(|&held| held == card)
        } else {
            hand.iter().position(|&held| held == card)
        }
    }

    /// Returns the places of the cards that the player in turn may play.
    #[inline(always)]
    pub(super) fn playable(&self) -> Places {
        // Nearly every turn is of this sort, where only the last of the checks can fail.
        if matches!(self.phase, TurnPhase::Choose) && self.owed == 0 {
            self.hands[self.turn.index()].matching(self.top, self.colour)
        } else {
            self.playable_one_by_one()
        }
    }

    fn playable_one_by_one(&self) -> Places {
        let mut playable = Places::default();
        if matches!(self.phase, TurnPhase::Choose | TurnPhase::PlayDrawn) {
            for index in 0..self.hand(self.turn).len() {
                if self.check_play(index).is_ok() {
                    playable.insert(index);
                }
            }
        }
        playable
    }

    #[inline(always)]
    fn check_play(&self, index: usize) -> Result<(), Illegal> {
        let hand = self.hand(self.turn);
        let card = *hand.get(index).ok_or(NOT_HELD)?;

        if self.has_drawn() && index + 1 != hand.len() {
            return Err(Illegal("After drawing, only the drawn card may be played."));
        }
        if self.owed > 0 && !self.rules.stacking {
            return Err(Illegal("Draw the four cards, or challenge."));
        }
        if self.owed > 0 && card.penalty() != self.top.penalty() {
            return Err(Illegal(
                "Stack a draw card of the same kind, or draw what you owe.",
            ));
        }
        if !card.goes_on(self.top, self.colour) {
            return Err(Illegal(
                "That card matches neither the colour nor the number or symbol.",
            ));
        }
        Ok(())
    }

    #[inline(always)]
    fn check_draw(&self) -> Result<(), Illegal> {
        if self.has_drawn() {
            return Err(Illegal(
                "You have drawn already; play that card or keep it.",
            ));
        }
        let may_draw = self.rules.is_standard() || self.owed > 0 || self.playable().is_empty();
        if !may_draw {
            return Err(Illegal(
                "Under classroom rules you draw only when you have nothing to play.",
            ));
        }
        Ok(())
    }

    fn check_call(&self, seat: Seat) -> Result<(), Illegal> {
        if !self.rules.is_standard() {
            return Err(Illegal("Under classroom rules Uno is called for you."));
        }
        if self.called_uno.get(seat.index()) == Some(&true) {
            return Err(Illegal("You have called Uno already."));
        }
        if !self.is_exposed(seat) && !self.can_play_last_but_one(seat) {
            return Err(Illegal("Call Uno as you play your last card but one."));
        }
        Ok(())
    }

    fn can_play_last_but_one(&self, seat: Seat) -> bool {
        seat == self.turn && self.hand(seat).len() == 2 && !self.playable().is_empty()
    }

    fn check_catch(&self, seat: Seat) -> Result<(), Illegal> {
        const NOBODY: Illegal = Illegal("There is nobody to catch.");

        let exposed = self.exposed.ok_or(NOBODY)?;
        if exposed.seat == seat || seat.index() >= self.hands.len() {
            return Err(NOBODY);
        }
        if !exposed.grace.is_zero() {
            return Err(Illegal("They still have a moment to call Uno."));
        }
        Ok(())
    }
}
