//! This module makes test cases for Uno strategies out of turns from real games.

use hordehall_shared::games::Opening;
use hordehall_shared::table::Table;
use hordehall_shared::uno::{Action, Card, Colour, Stage, Uno, UnoBot, View};
use rand::RngExt;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::{UnoOptions, is_wild};
use crate::tournament::contest::{Case, Contest};

const MAX_RANDOM_HAND: usize = 20;
/// A random turn comes within this many actions of a match's start.
const MAX_ACTIONS_BEFORE_TURN: i32 = 300;

/// Half the cases are real turns. The others get a hand of any size, as real ones are mostly small.
pub(super) fn random_case(seats: usize, rng: &mut ChaCha8Rng) -> Case<Uno> {
    let mut view = random_turn(seats, rng);
    let replaces_hand: bool = rng.random();
    if replaces_hand {
        let hand = random_hand(&view, rng);
        set_hand(&mut view, hand);
    }
    case_from(view)
}

/// Returns a turn from the middle of a match, at which a card is to be chosen.
pub(super) fn random_turn(seats: usize, rng: &mut ChaCha8Rng) -> View {
    loop {
        let opening = Opening {
            seats,
            round: 0,
            seed: rng.random(),
        };
        let mut game = Uno::start_match(UnoOptions::default(), opening, &mut |_event| {});
        for _ in 0..rng.random_range(0..MAX_ACTIONS_BEFORE_TURN) {
            if let Some(seat) = game.seat_to_move() {
                let action = game.bot_move(UnoBot::Random, rng);
                // A bot makes only legal moves.
                let _ = game.act(seat, action, &mut |_event| {});
            } else {
                game.start_next_game(opening, &mut |_event| {});
            }
        }

        let view = game.view(game.seat_to_move());
        if view.stage == Stage::Choosing {
            return view;
        }
    }
}

/// Deals a hand from the cards that have not been played.
fn random_hand(view: &View, rng: &mut ChaCha8Rng) -> Vec<Card> {
    let mut cards = Card::DECK.to_vec();
    for &card in &view.discards {
        remove_one(&mut cards, card);
    }
    remove_one(&mut cards, view.top);

    cards.shuffle(rng);
    cards.truncate(rng.random_range(1..=MAX_RANDOM_HAND));
    cards
}

pub(super) fn remove_one(cards: &mut Vec<Card>, card: Card) {
    if let Some(index) = cards.iter().position(|&other| other == card) {
        cards.remove(index);
    }
}

/// Gives the viewer another hand, and makes the rest of the view agree with it.
pub(super) fn set_hand(view: &mut View, hand: Vec<Card>) {
    view.legal.clear();
    if let Some(colour) = view.colour {
        for &card in &hand {
            if card.goes_on(view.top, colour) {
                view.legal.push(Action::Play(card));
            }
        }
    }
    view.players[view.turn.index()].cards = hand.len() as u8;
    view.hand = hand;
}

/// Makes a case that asks for a card, and then, if the hand has a wild, for the colour after it.
pub(super) fn case_from(view: View) -> Case<Uno> {
    let Some(&wild) = view.hand.iter().find(|&&card| is_wild(card)) else {
        return vec![view];
    };
    let mut naming = View {
        stage: Stage::Naming,
        colour: None,
        top: wild,
        legal: Colour::ALL.map(Action::Name).into(),
        ..view.clone()
    };
    remove_one(&mut naming.hand, wild);
    vec![view, naming]
}
