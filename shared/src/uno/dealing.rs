//! This module begins a hand, and ends and scores it.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::card::{Card, Colour, Rank};
use super::clues::Clues;
use super::hand::Hand;
use super::messages::Event;
use super::rules::{Length, Rules};
use super::{BETWEEN_HANDS, TurnPhase, Uno};
use crate::games::{Opening, Seat};

const HAND_SIZE: usize = 7;

impl Uno {
    /// Starts a game, and deals its first hand.
    pub fn new(rules: Rules, opening: Opening, emit: &mut impl FnMut(Event)) -> Self {
        let seats = opening.seats;
        let first = opening.first_seat();
        let mut game = Self {
            rules,
            rng: ChaCha8Rng::seed_from_u64(opening.seed),
            totals: vec![0; seats],
            hand_number: 0,
            // Dealing moves this on by one, and play starts one further on.
            dealer: first.previous(seats).previous(seats),
            hands: vec![Hand::new(&[]); seats],
            draw_pile: Vec::new(),
            discards: Vec::new(),
            top: Card::WILD,
            colour: Colour::Red,
            clockwise: true,
            turn: first,
            phase: TurnPhase::Choose,
            owed: 0,
            draw_four: None,
            called_uno: vec![false; seats],
            clues: vec![Clues::default(); seats],
            exposed: None,
        };
        game.deal(emit);
        game
    }

    pub(super) fn deal(&mut self, emit: &mut impl FnMut(Event)) {
        self.hand_number += 1;
        self.dealer = self.dealer.next(self.hands.len());
        self.called_uno.fill(false);
        self.clues.fill(Clues::default());

        self.discards.clear();
        self.draw_pile.clear();
        self.draw_pile.extend_from_slice(&Card::DECK);
        self.shuffle();

        for hand in &mut self.hands {
            let left = self.draw_pile.len() - HAND_SIZE;
            *hand = Hand::new(&self.draw_pile[left..]);
            self.draw_pile.truncate(left);
        }
        self.turn_first_card(emit);
    }

    /// Shuffles these seats' hands into the draw pile, and deals each as many cards as it had.
    pub(super) fn redeal(&mut self, seats: &[Seat], seed: u64) {
        self.rng = ChaCha8Rng::seed_from_u64(seed);
        // Between two hands, all cards lie open.
        if matches!(self.phase, TurnPhase::Over { .. }) {
            return;
        }

        for seat in seats {
            self.draw_pile.extend_from_slice(&self.hands[seat.index()]);
        }
        self.shuffle();
        for seat in seats {
            let hand = &mut self.hands[seat.index()];
            let left = self.draw_pile.len() - hand.len();
            *hand = Hand::new(&self.draw_pile[left..]);
            self.draw_pile.truncate(left);
            self.clues[seat.index()].ruled_out = [0; 4];
        }

        // A challenge would otherwise tell of the old hand.
        if let Some(draw_four) = &mut self.draw_four
            && seats.contains(&draw_four.by)
        {
            let covered = self.discards.last().and_then(|card| card.colour());
            let hand = &self.hands[draw_four.by.index()];
            draw_four.held_the_colour =
                covered.is_some_and(|colour| hand.iter().any(|held| held.has_colour(colour)));
        }
    }

    /// Shuffles the draw pile as Fisher and Yates do.
    ///
    /// `rand`'s own shuffle saves on random bits by dividing, which takes twice as long.
    pub(super) fn shuffle(&mut self) {
        for last in (1..self.draw_pile.len()).rev() {
            let other = self.rng.random_range(0..=last as u32);
            self.draw_pile.swap(last, other as usize);
        }
    }

    pub(super) fn turn_first_card(&mut self, emit: &mut impl FnMut(Event)) {
        self.find_first_card();
        self.colour = self.top.colour().unwrap_or(Colour::Red);
        self.clockwise = true;
        self.phase = TurnPhase::Choose;
        emit(Event::Dealt {
            hand: self.hand_number,
            top: self.top,
        });

        if self.rules.is_standard() {
            self.follow_first_card(emit);
        } else {
            let seats = self.hands.len() as u8;
            self.turn = Seat(self.rng.random_range(0..seats));
        }
    }

    /// Turns cards until one may begin the hand.
    ///
    /// Standard rules shuffle a Wild Draw Four back in, and classroom rules turn past any wild.
    fn find_first_card(&mut self) {
        let is_standard = self.rules.is_standard();
        while let Some(card) = self.draw_pile.pop() {
            self.top = card;
            if is_standard && card == Card::WILD_DRAW_FOUR {
                self.draw_pile.push(card);
                self.shuffle();
            } else if !is_standard && card.colour().is_none() {
                self.discards.push(card);
            } else {
                break;
            }
        }
    }

    /// Under standard rules, the first card takes effect.
    fn follow_first_card(&mut self, emit: &mut impl FnMut(Event)) {
        match self.top.rank() {
            None => {
                self.turn = self.dealer.next(self.hands.len());
                self.phase = TurnPhase::Name { then_play: true };
            }
            // Play turns round before it reaches the first player, so the dealer begins.
            Some(Rank::Reverse) => {
                self.turn = self.dealer;
                self.clockwise = false;
                emit(Event::Reversed);
            }
            Some(_) => {
                self.turn = self.dealer;
                self.owed = self.top.penalty();
                self.follow_top_card(emit);
            }
        }
    }

    /// The player in turn has played their last card, and scores everyone else's.
    pub(super) fn go_out(&mut self, emit: &mut impl FnMut(Event)) {
        let seat = self.turn;
        if self.owed > 0 && self.rules.is_standard() {
            self.give(self.seat_after(seat), self.owed, emit);
        }
        let points = self.points_held();
        self.totals[seat.index()] += points;
        emit(Event::WentOut { seat, points });
        self.end_hand(Some(seat));
    }

    /// Returns who went out and what they scored, once a hand is over.
    pub fn went_out(&self) -> Option<(Seat, u32)> {
        let TurnPhase::Over { winner, .. } = self.phase else {
            return None;
        };
        Some((winner?, self.points_held()))
    }

    fn points_held(&self) -> u32 {
        self.hands
            .iter()
            .flat_map(|hand| hand.iter())
            .map(|card| card.points())
            .sum()
    }

    pub(super) fn run_out(&mut self, emit: &mut impl FnMut(Event)) {
        emit(Event::RanOutOfCards);
        self.end_hand(None);
    }

    fn end_hand(&mut self, winner: Option<Seat>) {
        let goes_on = match self.rules.length {
            Length::ToPoints(goal) => self.totals.iter().all(|&total| total < goal),
            Length::Hands(hands) => self.hand_number < hands,
        };
        self.owed = 0;
        self.draw_four = None;
        self.exposed = None;
        self.phase = TurnPhase::Over {
            winner,
            next_deal: goes_on.then_some(BETWEEN_HANDS),
        };
    }
}
