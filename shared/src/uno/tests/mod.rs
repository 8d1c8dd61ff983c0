//! This module sets up tables for Uno's tests.

mod calling;
mod dealing;
mod house_rules;
mod turns;
mod whole_games;

use rand::SeedableRng;

use super::RuleSet::{Classroom, Standard};
use super::*;

const PILE: &str = "Y1 Y2 Y3 Y4 Y5 Y6 Y7 Y8 Y9 G9";

fn cards(short: &str) -> Vec<Card> {
    short
        .split_whitespace()
        .map(|card| card.parse().unwrap())
        .collect()
}

fn play(short: &str) -> Action {
    Action::Play(short.parse().unwrap())
}

fn deal(rules: Rules, seats: usize, round: u32, seed: u64) -> Uno {
    let opening = Opening { seats, round, seed };
    Uno::new(rules, opening, &mut drop)
}

/// Sets up a table where seat 0 is to play on `top`. Cards are drawn from the front of `pile`.
fn table(set: RuleSet, hands: &[&str], top: &str, pile: &str) -> Uno {
    let mut game = deal(Rules::single_hand(set), hands.len(), 0, 1);
    game.hands = hands.iter().map(|hand| Hand::new(&cards(hand))).collect();
    game.draw_pile = cards(pile).into_iter().rev().collect();
    game.top = top.parse().unwrap();
    game.discards = Vec::new();
    game.colour = game.top.colour().unwrap();
    game.turn = Seat(0);
    game.clockwise = true;
    game.phase = TurnPhase::Choose;
    game
}

impl Uno {
    #[track_caller]
    fn does(&mut self, seat: u8, action: Action) -> &mut Self {
        self.act(Seat(seat), action, &mut drop).unwrap();
        self
    }

    #[track_caller]
    fn refuses(&mut self, seat: u8, action: Action, reason: &str) -> &mut Self {
        let mut no_events = |_| panic!("a refusal told something");
        let refusal = self.act(Seat(seat), action, &mut no_events).unwrap_err();
        assert!(refusal.0.contains(reason), "{refusal}");
        self
    }

    fn hand_sizes(&self) -> Vec<usize> {
        self.hands.iter().map(|hand| hand.len()).collect()
    }

    /// Returns whose turn it is, and how many cards each seat holds.
    fn standing(&self) -> (u8, Vec<usize>) {
        (self.turn.0, self.hand_sizes())
    }
}
