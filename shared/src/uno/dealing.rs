//! How a hand begins, and how it ends and is scored.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{BETWEEN_HANDS, Card, Clues, Colour, Event, Hand, Length, Rank, Rules, Step, Uno};
use crate::games::{Opening, Seat};

const HAND_SIZE: usize = 7;

impl Uno {
    /// A match, with its first hand dealt.
    pub fn new(rules: Rules, opening: Opening, tell: &mut impl FnMut(Event)) -> Self {
        let seats = opening.seats;
        let first = opening.first_seat();
        let mut game = Self {
            rules,
            rng: ChaCha8Rng::seed_from_u64(opening.seed),
            totals: vec![0; seats],
            hand_number: 0,
            // Dealing moves this on by one, and play starts one further on.
            dealer: first.previous(seats).previous(seats),
            hands: vec![Hand::from(&[][..]); seats],
            draw_pile: Vec::new(),
            discards: Vec::new(),
            top: Card::WILD,
            colour: Colour::Red,
            clockwise: true,
            turn: first,
            step: Step::Choose,
            owed: 0,
            claim: None,
            called: vec![false; seats],
            clues: vec![Clues::default(); seats],
            exposed: None,
        };
        game.deal(tell);
        game
    }

    pub(super) fn deal(&mut self, tell: &mut impl FnMut(Event)) {
        self.hand_number += 1;
        self.dealer = self.dealer.next(self.hands.len());
        self.called.fill(false);
        self.clues.fill(Clues::default());
        self.discards.clear();
        self.draw_pile.clear();
        self.draw_pile.extend_from_slice(&Card::DECK);
        self.shuffle();
        for hand in &mut self.hands {
            let left = self.draw_pile.len() - HAND_SIZE;
            *hand = self.draw_pile[left..].into();
            self.draw_pile.truncate(left);
        }
        self.turn_first_card(tell);
    }

    /// Fisher and Yates's. `rand`'s own saves on random bits by dividing, which takes twice as long.
    pub(super) fn shuffle(&mut self) {
        for last in (1..self.draw_pile.len()).rev() {
            self.draw_pile
                .swap(last, self.rng.random_range(0..=last as u32) as usize);
        }
    }

    pub(super) fn turn_first_card(&mut self, tell: &mut impl FnMut(Event)) {
        while let Some(card) = self.draw_pile.pop() {
            self.top = card;
            match (card, self.rules.is_standard()) {
                (Card::WILD_DRAW_FOUR, true) => {
                    self.draw_pile.push(card);
                    self.shuffle();
                }
                (Card::WILD | Card::WILD_DRAW_FOUR, false) => self.discards.push(card),
                _ => break,
            }
        }
        tell(Event::Dealt {
            hand: self.hand_number,
            top: self.top,
        });
        let seats = self.hands.len();
        let first = self.dealer.next(seats);
        self.colour = self.top.colour().unwrap_or(Colour::Red);
        self.clockwise = true;
        self.step = Step::Choose;

        match self.top.rank() {
            _ if !self.rules.is_standard() => {
                self.turn = Seat(self.rng.random_range(0..seats as u8));
            }
            None => {
                self.turn = first;
                self.step = Step::Name { then_play: true };
            }
            // Play turns round before it reaches the first player, so the dealer begins.
            Some(Rank::Reverse) => {
                self.turn = self.dealer;
                self.clockwise = false;
                tell(Event::Reversed);
            }
            Some(_) => {
                self.turn = self.dealer;
                self.owed = self.top.penalty();
                self.follow_top_card(tell);
            }
        }
    }

    /// The player in turn has played their last card, and scores everyone else's.
    pub(super) fn go_out(&mut self, tell: &mut impl FnMut(Event)) {
        let seat = self.turn;
        if self.owed > 0 && self.rules.is_standard() {
            self.give(self.after(seat), self.owed, tell);
        }
        let points = self.points_held();
        self.totals[seat.index()] += points;
        tell(Event::WentOut { seat, points });
        self.end_hand(Some(seat));
    }

    /// Who went out and what they scored, once a hand is over.
    pub fn went_out(&self) -> Option<(Seat, u32)> {
        let Step::Over { winner, .. } = self.step else {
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

    pub(super) fn run_out(&mut self, tell: &mut impl FnMut(Event)) {
        tell(Event::RanOutOfCards);
        self.end_hand(None);
    }

    fn end_hand(&mut self, winner: Option<Seat>) {
        let goes_on = match self.rules.length {
            Length::ToPoints(goal) => self.totals.iter().all(|&total| total < goal),
            Length::Hands(hands) => self.hand_number < hands,
        };
        self.owed = 0;
        self.claim = None;
        self.exposed = None;
        self.step = Step::Over {
            winner,
            next_deal: goes_on.then_some(BETWEEN_HANDS),
        };
    }
}
