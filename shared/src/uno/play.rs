//! What each action does. `legal` has allowed it by the time that it gets here.

use super::{Action, Card, Claim, Colour, Event, Exposure, GRACE, Rank, Step, Uno};
use crate::games::Seat;

const CAUGHT_PENALTY: u8 = 2;
/// On top of what was owed.
const LOST_CHALLENGE_PENALTY: u8 = 2;

impl Uno {
    #[inline(always)]
    pub(super) fn apply(&mut self, seat: Seat, action: Action, tell: &mut impl FnMut(Event)) {
        // Once the next move is made, it is too late to catch anyone.
        if !matches!(action, Action::Name(_) | Action::CallUno | Action::Catch) {
            self.exposed = None;
        }
        // A call is good only for the card that follows it.
        if matches!(action, Action::Draw | Action::Keep | Action::Challenge)
            && self.hand(seat).len() > 1
        {
            self.called[seat.index()] = false;
        }
        match action {
            Action::Play(card) => self.play(self.place_of(card), tell),
            Action::PlayAt(index) => self.play(index.into(), tell),
            Action::Name(colour) => self.name(colour, tell),
            Action::Draw if self.owed > 0 => self.pay_and_miss_turn(tell),
            Action::Draw => self.draw(tell),
            Action::Keep => {
                tell(Event::Kept { seat });
                self.pass_turn();
            }
            Action::Challenge => self.challenge(tell),
            Action::CallUno => self.call_uno(seat, tell),
            Action::Catch => {
                if let Some(exposed) = self.exposed.take() {
                    tell(Event::Caught {
                        by: seat,
                        seat: exposed.seat,
                    });
                    self.give(exposed.seat, CAUGHT_PENALTY, tell);
                }
            }
        }
    }

    #[inline]
    fn play(&mut self, index: usize, tell: &mut impl FnMut(Event)) {
        let seat = self.turn;
        let in_force = self.colour;
        let hand = &mut self.hands[seat.index()];
        let card = hand.remove(index);
        let left = hand.len();
        self.clues[seat.index()].play(card);
        self.claim = (card == Card::WILD_DRAW_FOUR && self.rules.is_standard()).then(|| Claim {
            by: seat,
            held_the_colour: hand.iter().any(|held| held.has_colour(in_force)),
        });
        self.discards.push(std::mem::replace(&mut self.top, card));
        self.colour = card.colour().unwrap_or(in_force);
        self.owed += card.penalty();
        tell(Event::Played { seat, card });

        if left == 0 {
            return self.go_out(tell);
        }
        if left == 1 && !self.rules.is_standard() {
            self.call_uno(seat, tell);
        } else if left == 1 && !self.called[seat.index()] {
            self.exposed = Some(Exposure { seat, grace: GRACE });
        }
        match card.rank() {
            // Most cards, for which one branch will do.
            Some(Rank::Number(_)) => self.pass_turn(),
            Some(_) => self.follow_top_card(tell),
            None => self.step = Step::Name { then_play: false },
        }
    }

    fn call_uno(&mut self, seat: Seat, tell: &mut impl FnMut(Event)) {
        self.called[seat.index()] = true;
        self.exposed.take_if(|exposed| exposed.seat == seat);
        tell(Event::CalledUno { seat });
    }

    fn name(&mut self, colour: Colour, tell: &mut impl FnMut(Event)) {
        self.colour = colour;
        self.clues[self.turn.index()].named = Some(colour);
        tell(Event::Named {
            seat: self.turn,
            colour,
        });
        match self.step {
            Step::Name { then_play: true } => self.step = Step::Choose,
            _ => self.follow_top_card(tell),
        }
    }

    /// Passes the turn on as the card just played says.
    #[inline]
    pub(super) fn follow_top_card(&mut self, tell: &mut impl FnMut(Event)) {
        let reverses = self.top.is(Rank::Reverse);
        if reverses {
            self.clockwise = !self.clockwise;
            tell(Event::Reversed);
        }
        self.pass_turn();
        if self.top.is(Rank::Skip) || reverses && self.hands.len() == 2 && self.rules.is_standard()
        {
            self.miss_turn(tell);
        } else if self.owed > 0 && self.claim.is_none() && !self.rules.stacking {
            // With stacking the player is always asked. Not asking would show what they lack.
            self.pay_and_miss_turn(tell);
        }
    }

    #[inline]
    fn draw(&mut self, tell: &mut impl FnMut(Event)) {
        let seat = self.turn;
        let mut count = 0;
        let mut playable = None;
        self.clues[seat.index()].lack(self.colour, self.hands[seat.index()].len());
        while playable.is_none() && (count == 0 || self.rules.draw_until_playable) {
            let Some(card) = self.take_card(seat, tell) else {
                break;
            };
            count += 1;
            playable = card.goes_on(self.top, self.colour).then_some(card);
        }
        tell(Event::Drew { seat, count });

        let ran_out = count == 0 || self.rules.draw_until_playable && playable.is_none();
        match (self.rules.is_standard(), playable) {
            (true, _) if ran_out => self.pass_turn(),
            // Also with a card that cannot be played, or everyone would learn that it cannot.
            (true, _) => self.step = Step::PlayDrawn,
            (false, _) if ran_out => self.run_out(tell),
            (false, None) => {
                self.clues[seat.index()].lack(self.colour, self.hands[seat.index()].len());
                self.pass_turn();
            }
            (false, Some(_)) => self.play(self.hand(seat).len() - 1, tell),
        }
    }

    fn challenge(&mut self, tell: &mut impl FnMut(Event)) {
        let Some(Claim {
            by: accused,
            held_the_colour: guilty,
        }) = self.claim.take()
        else {
            return;
        };
        tell(Event::Challenged {
            by: self.turn,
            accused,
            guilty,
        });
        if guilty {
            let owed = std::mem::take(&mut self.owed);
            self.give(accused, owed, tell);
        } else {
            self.owed += LOST_CHALLENGE_PENALTY;
            self.pay_and_miss_turn(tell);
        }
    }

    fn pay_and_miss_turn(&mut self, tell: &mut impl FnMut(Event)) {
        let owed = std::mem::take(&mut self.owed);
        self.claim = None;
        if self.give(self.turn, owed, tell) < owed && !self.rules.is_standard() {
            return self.run_out(tell);
        }
        self.miss_turn(tell);
    }

    fn miss_turn(&mut self, tell: &mut impl FnMut(Event)) {
        tell(Event::Skipped { seat: self.turn });
        self.pass_turn();
    }

    #[inline]
    fn pass_turn(&mut self) {
        self.turn = self.after(self.turn);
        self.step = Step::Choose;
    }

    /// Returns how many there were to give.
    pub(super) fn give(&mut self, seat: Seat, wanted: u8, tell: &mut impl FnMut(Event)) -> u8 {
        let count = (0..wanted)
            .map_while(|_| self.take_card(seat, tell))
            .count() as u8;
        tell(Event::Drew { seat, count });
        count
    }

    #[inline(always)]
    fn take_card(&mut self, seat: Seat, tell: &mut impl FnMut(Event)) -> Option<Card> {
        if self.draw_pile.is_empty() && !self.discards.is_empty() {
            std::mem::swap(&mut self.draw_pile, &mut self.discards);
            self.shuffle();
            tell(Event::Reshuffled);
        }
        let card = self.draw_pile.pop()?;
        self.hands[seat.index()].push(card);
        self.called[seat.index()] = false;
        Some(card)
    }
}
