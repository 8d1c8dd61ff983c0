//! This module carries out each action. `legal` has allowed it by the time that it gets here.

use std::mem;

use super::card::{Card, Colour, Rank};
use super::messages::{Action, Event};
use super::{DrawFour, Exposure, GRACE, TurnPhase, Uno};
use crate::games::Seat;

const CAUGHT_PENALTY: u8 = 2;
/// This comes on top of what was owed.
const LOST_CHALLENGE_PENALTY: u8 = 2;

impl Uno {
    #[inline(always)]
    pub(super) fn apply(&mut self, seat: Seat, action: Action, emit: &mut impl FnMut(Event)) {
        // Once the next move is made, it is too late to catch anyone.
        if !matches!(action, Action::Name(_) | Action::CallUno | Action::Catch) {
            self.exposed = None;
        }
        // A call is good only for the card that follows it.
        if matches!(action, Action::Draw | Action::Keep | Action::Challenge)
            && self.hand(seat).len() > 1
        {
            self.called_uno[seat.index()] = false;
        }

        match action {
            Action::Play(card) => {
                if let Some(index) = self.index_of(card) {
                    self.play(index, emit);
                }
            }
            Action::PlayAt(index) => self.play(index.into(), emit),
            Action::Name(colour) => self.name_colour(colour, emit),
            Action::Draw if self.owed > 0 => self.pay_and_miss_turn(emit),
            Action::Draw => self.draw(emit),
            Action::Keep => {
                emit(Event::Kept { seat });
                self.pass_turn();
            }
            Action::Challenge => self.challenge(emit),
            Action::CallUno => self.call_uno(seat, emit),
            Action::Catch => self.catch(seat, emit),
            Action::Swap(with) => self.swap_hands(with, emit),
            Action::JumpIn => self.jump_in(seat, emit),
        }
    }

    #[inline]
    pub(super) fn play(&mut self, index: usize, emit: &mut impl FnMut(Event)) {
        let seat = self.turn;
        let in_force = self.colour;
        let hand = &mut self.hands[seat.index()];
        let card = hand.remove(index);
        let cards_left = hand.len();
        self.clues[seat.index()].note_played(card);

        self.draw_four = None;
        if card == Card::WILD_DRAW_FOUR && self.rules.is_standard() {
            let held_the_colour = hand.iter().any(|held| held.has_colour(in_force));
            self.draw_four = Some(DrawFour {
                by: seat,
                held_the_colour,
            });
        }

        self.discards.push(self.top);
        self.top = card;
        self.colour = card.colour().unwrap_or(in_force);
        self.owed += card.penalty();
        emit(Event::Played { seat, card });

        if cards_left == 0 {
            self.go_out(emit);
            return;
        }
        if cards_left == 1 {
            if !self.rules.is_standard() {
                self.call_uno(seat, emit);
            } else if !self.called_uno[seat.index()] {
                self.exposed = Some(Exposure { seat, grace: GRACE });
            }
        }

        match card.rank() {
            Some(Rank::Number(_)) if self.rules.house.seven_zero => self.follow_number(emit),
            // Most cards are numbers, which are spared the branches of `follow_top_card`.
            Some(Rank::Number(_)) => self.pass_turn(),
            Some(_) => self.follow_top_card(emit),
            None => self.phase = TurnPhase::Name { then_play: false },
        }
    }

    fn call_uno(&mut self, seat: Seat, emit: &mut impl FnMut(Event)) {
        self.called_uno[seat.index()] = true;
        if self.is_exposed(seat) {
            self.exposed = None;
        }
        emit(Event::CalledUno { seat });
    }

    fn catch(&mut self, by: Seat, emit: &mut impl FnMut(Event)) {
        let Some(Exposure { seat, .. }) = self.exposed.take() else {
            return;
        };
        emit(Event::Caught { by, seat });
        self.give(seat, CAUGHT_PENALTY, emit);
    }

    fn name_colour(&mut self, colour: Colour, emit: &mut impl FnMut(Event)) {
        self.colour = colour;
        self.clues[self.turn.index()].named = Some(colour);
        emit(Event::Named {
            seat: self.turn,
            colour,
        });
        match self.phase {
            TurnPhase::Name { then_play: true } => self.phase = TurnPhase::Choose,
            _ => self.follow_top_card(emit),
        }
    }

    /// Passes the turn on as the card just played says.
    #[inline]
    pub(super) fn follow_top_card(&mut self, emit: &mut impl FnMut(Event)) {
        let reverses = self.top.has_rank(Rank::Reverse);
        if reverses {
            self.clockwise = !self.clockwise;
            emit(Event::Reversed);
        }
        self.pass_turn();

        let reverse_skips = reverses && self.hands.len() == 2 && self.rules.is_standard();
        if self.top.has_rank(Rank::Skip) || reverse_skips {
            self.miss_turn(emit);
        } else if self.owed > 0 && self.draw_four.is_none() && !self.rules.stacking {
            // With stacking the player is always asked. Not asking would show what they lack.
            self.pay_and_miss_turn(emit);
        }
    }

    #[inline]
    fn draw(&mut self, emit: &mut impl FnMut(Event)) {
        let seat = self.turn;
        self.rule_out_colour_in_force(seat);

        let mut count = 0;
        let mut is_playable = false;
        while let Some(card) = self.take_card(seat, emit) {
            count += 1;
            is_playable = card.goes_on(self.top, self.colour);
            if !self.rules.draw_until_playable || is_playable {
                break;
            }
        }
        emit(Event::Drew { seat, count });

        let ran_out = count == 0 || (self.rules.draw_until_playable && !is_playable);
        if self.rules.is_standard() {
            if ran_out {
                self.pass_turn();
            } else {
                // The player is asked even if the card does not fit, or everyone would learn that.
                self.phase = TurnPhase::PlayDrawn;
            }
        } else if ran_out {
            self.run_out(emit);
        } else if is_playable {
            let drawn = self.hand(seat).len() - 1;
            self.play(drawn, emit);
        } else {
            self.rule_out_colour_in_force(seat);
            self.pass_turn();
        }
    }

    /// Notes that, as far as the others can tell, nothing in a seat's hand has the colour in force.
    #[inline]
    fn rule_out_colour_in_force(&mut self, seat: Seat) {
        let cards = self.hands[seat.index()].len();
        self.clues[seat.index()].rule_out(self.colour, cards);
    }

    fn challenge(&mut self, emit: &mut impl FnMut(Event)) {
        let Some(draw_four) = self.draw_four.take() else {
            return;
        };
        let accused = draw_four.by;
        let guilty = draw_four.held_the_colour;
        emit(Event::Challenged {
            by: self.turn,
            accused,
            guilty,
        });

        if guilty {
            let owed = mem::take(&mut self.owed);
            self.give(accused, owed, emit);
        } else {
            self.owed += LOST_CHALLENGE_PENALTY;
            self.pay_and_miss_turn(emit);
        }
    }

    fn pay_and_miss_turn(&mut self, emit: &mut impl FnMut(Event)) {
        let owed = mem::take(&mut self.owed);
        self.draw_four = None;
        let drawn = self.give(self.turn, owed, emit);
        if drawn < owed && !self.rules.is_standard() {
            self.run_out(emit);
        } else {
            self.miss_turn(emit);
        }
    }

    fn miss_turn(&mut self, emit: &mut impl FnMut(Event)) {
        emit(Event::Skipped { seat: self.turn });
        self.pass_turn();
    }

    #[inline]
    pub(super) fn pass_turn(&mut self) {
        self.turn = self.seat_after(self.turn);
        self.phase = TurnPhase::Choose;
    }

    /// Makes a seat draw cards, and returns how many there were to draw.
    pub(super) fn give(&mut self, seat: Seat, wanted: u8, emit: &mut impl FnMut(Event)) -> u8 {
        let mut count = 0;
        while count < wanted && self.take_card(seat, emit).is_some() {
            count += 1;
        }
        emit(Event::Drew { seat, count });
        count
    }

    /// Moves one card from the draw pile to a hand, after shuffling the discards if it is empty.
    #[inline(always)]
    fn take_card(&mut self, seat: Seat, emit: &mut impl FnMut(Event)) -> Option<Card> {
        if self.draw_pile.is_empty() && !self.discards.is_empty() {
            mem::swap(&mut self.draw_pile, &mut self.discards);
            self.shuffle();
            emit(Event::Reshuffled);
        }
        let card = self.draw_pile.pop()?;
        self.hands[seat.index()].push(card);
        self.called_uno[seat.index()] = false;
        Some(card)
    }
}
