mod rules;
mod whole_games;

use rand::SeedableRng;

use super::RuleSet::{Classroom, Standard};
use super::*;

fn cards(short: &str) -> Vec<Card> {
    short
        .split_whitespace()
        .map(|card| card.parse().unwrap())
        .collect()
}

fn play(short: &str) -> Action {
    Action::Play(short.parse().unwrap())
}

/// Seat 0 to play on `top`. Cards are drawn from the front of `pile`.
fn table(set: RuleSet, hands: &[&str], top: &str, pile: &str) -> Uno {
    let mut game = Uno::new(
        Rules::single_hand(set),
        Opening {
            seats: hands.len(),
            round: 0,
            seed: 1,
        },
        &mut drop,
    );
    game.hands = hands.iter().map(|hand| cards(hand)[..].into()).collect();
    game.draw_pile = cards(pile).into_iter().rev().collect();
    game.top = top.parse().unwrap();
    game.discards = Vec::new();
    game.colour = game.top.colour().unwrap();
    game.turn = Seat(0);
    game.clockwise = true;
    game.step = Step::Choose;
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
        let refusal = self
            .act(Seat(seat), action, &mut |_| {
                panic!("a refusal told something")
            })
            .unwrap_err();
        assert!(refusal.0.contains(reason), "{refusal}");
        self
    }

    /// Whose turn it is, and how many cards each seat holds.
    fn standing(&self) -> (u8, Vec<usize>) {
        (
            self.turn.0,
            self.hands.iter().map(|hand| hand.len()).collect(),
        )
    }
}
