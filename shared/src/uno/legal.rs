//! What a seat may do now, and why not. The server's refusals and a view's list of actions both
//! come from here, and depend on nothing that the seat may not know.

use super::{Action, Card, Colour, Step, Uno};
use crate::games::Seat;
use crate::table::Illegal;

impl Uno {
    #[inline(always)]
    pub(super) fn check(&self, seat: Seat, action: Action) -> Result<(), Illegal> {
        let refusal = match (action, self.step) {
            (_, Step::Over { .. }) => "This hand is over.",
            (Action::CallUno, _) => return self.check_call(seat),
            (Action::Catch, _) => return self.check_catch(seat),
            _ if seat != self.turn => return Err(Illegal::NOT_YOUR_TURN),
            (Action::Name(_), Step::Name { .. }) | (Action::Keep, Step::PlayDrawn) => return Ok(()),
            (_, Step::Name { .. }) => "Name a colour first.",
            (Action::Play(card), _) => return self.check_play(self.place_of(card)),
            (Action::PlayAt(index), _) => return self.check_play(index.into()),
            (Action::Draw, Step::Choose)
                if self.rules.is_standard() || self.owed > 0 || self.playable() == 0 =>
            {
                return Ok(());
            }
            (Action::Draw, Step::Choose) => {
                "Under classroom rules you draw only when you have nothing to play."
            }
            (Action::Draw, _) => "You have drawn already; play that card or keep it.",
            (Action::Challenge, _) if self.claim.is_some() => return Ok(()),
            (Action::Challenge, _) => "There is no Wild Draw Four to challenge.",
            (Action::Name(_), _) => "A colour is named only after a wild.",
            (Action::Keep, _) => "Play a card or draw one.",
        };
        Err(Illegal(refusal))
    }

    pub(super) fn allows(&self, seat: Seat, action: Action) -> bool {
        self.check(seat, action).is_ok()
    }

    /// Each once. Cards come first, in order of arrival.
    pub(super) fn legal_actions(&self, seat: Seat) -> Vec<Action> {
        let hand = self.hand(seat);
        let playable = if seat == self.turn {
            self.playable()
        } else {
            0
        };
        let mut legal = Vec::with_capacity(8);
        for (index, &card) in hand.iter().enumerate() {
            if playable >> index & 1 == 1 && !legal.contains(&Action::Play(card)) {
                legal.push(Action::Play(card));
            }
        }
        let colours = Colour::ALL
            .map(Action::Name)
            .into_iter()
            .filter(|_| matches!(self.step, Step::Name { .. }));
        let others = [
            Action::Draw,
            Action::Keep,
            Action::Challenge,
            Action::CallUno,
            Action::Catch,
        ];
        legal.extend(
            colours
                .chain(others)
                .filter(|&action| self.allows(seat, action)),
        );
        legal
    }

    /// Of two equal cards the one just drawn, and otherwise the one that came first. Past the end
    /// of the hand if there is none.
    pub(super) fn place_of(&self, card: Card) -> usize {
        let mut hand = self.hand(self.turn).iter();
        let is_it = |&held: &Card| held == card;
        if self.step == Step::PlayDrawn {
            hand.rposition(is_it)
        } else {
            hand.position(is_it)
        }
        .unwrap_or(usize::MAX)
    }

    #[inline(always)]
    fn check_play(&self, index: usize) -> Result<(), Illegal> {
        let hand = self.hand(self.turn);
        let card = *hand
            .get(index)
            .ok_or(Illegal("You do not hold that card."))?;
        let refusal = if self.step == Step::PlayDrawn && index + 1 != hand.len() {
            "After drawing, only the drawn card may be played."
        } else if self.owed > 0 && !self.rules.stacking {
            "Draw the four cards, or challenge."
        } else if self.owed > 0 && card.penalty() != self.top.penalty() {
            "Stack a draw card of the same kind, or draw what you owe."
        } else if !card.goes_on(self.top, self.colour) {
            "That card matches neither the colour nor the number or symbol."
        } else {
            return Ok(());
        };
        Err(Illegal(refusal))
    }

    /// A bit for each card that the player in turn may play.
    #[inline(always)]
    pub(super) fn playable(&self) -> u128 {
        // Nearly every turn is of this sort, where only the last of the checks can fail.
        if matches!(self.step, Step::Choose) && self.owed == 0 {
            self.hands[self.turn.index()].fitting(self.top, self.colour)
        } else {
            self.playable_one_by_one()
        }
    }

    fn playable_one_by_one(&self) -> u128 {
        let places = (0..self.hand(self.turn).len())
            .filter(|_| matches!(self.step, Step::Choose | Step::PlayDrawn));
        places
            .filter(|&index| self.check_play(index).is_ok())
            .map(|index| 1 << index)
            .sum()
    }

    fn check_call(&self, seat: Seat) -> Result<(), Illegal> {
        let is_exposed = self.exposed.is_some_and(|exposed| exposed.seat == seat);
        let about_to_be = || {
            seat == self.turn
                && self.hand(seat).len() == 2
                && self.playable() != 0
                && !matches!(self.step, Step::Name { .. })
        };
        let refusal = if !self.rules.is_standard() {
            "Under classroom rules Uno is called for you."
        } else if self.called.get(seat.index()) == Some(&true) {
            "You have called Uno already."
        } else if !is_exposed && !about_to_be() {
            "Call Uno as you play your last card but one."
        } else {
            return Ok(());
        };
        Err(Illegal(refusal))
    }

    fn check_catch(&self, seat: Seat) -> Result<(), Illegal> {
        match self
            .exposed
            .filter(|exposed| exposed.seat != seat && seat.index() < self.hands.len())
        {
            None => Err(Illegal("There is nobody to catch.")),
            Some(exposed) if !exposed.grace.is_zero() => {
                Err(Illegal("They still have a moment to call Uno."))
            }
            Some(_) => Ok(()),
        }
    }
}
