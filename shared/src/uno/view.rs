//! What one viewer may know of a game of Uno: their own cards, and what lies open on the table.

use serde::{Deserialize, Serialize};

use super::{Action, Card, Clues, Colour, Rules, Step, Uno};
use crate::games::Seat;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct View {
    pub viewer: Option<Seat>,
    pub rules: Rules,
    pub hand_number: u32,
    /// The viewer's own, in order of arrival.
    pub hand: Vec<Card>,
    /// Everything that the viewer may do now.
    pub legal: Vec<Action>,
    /// By seat.
    pub players: Vec<Player>,
    pub top: Card,
    /// Under the top card since the last shuffle, oldest first.
    pub discards: Vec<Card>,
    pub cards_to_draw: u8,
    /// `None` while a wild waits for its colour.
    pub colour: Option<Colour>,
    /// Towards higher seats.
    pub clockwise: bool,
    pub turn: Seat,
    pub stage: Stage,
    /// Cards that the player in turn must draw, unless they stack or challenge.
    pub owed: u8,
    /// Someone who has one card, has not called, and can be caught now or in a moment.
    pub exposed: Option<Seat>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    pub cards: u8,
    pub total: u32,
    pub called_uno: bool,
    pub clues: Clues,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    Choosing,
    /// Whether to play the card just drawn.
    Deciding,
    Naming,
    /// Every hand lies open, to be counted.
    Over {
        winner: Option<Seat>,
        hands: Vec<Vec<Card>>,
    },
}

impl Uno {
    pub(super) fn player(&self, seat: Seat) -> Player {
        let nth = seat.index();
        Player {
            cards: self.hands[nth].len() as u8,
            total: self.totals[nth],
            called_uno: self.called[nth],
            clues: self.clues[nth],
        }
    }
}

impl View {
    pub(super) fn new(game: &Uno, viewer: Option<Seat>) -> Self {
        let stage = match game.step {
            Step::Choose => Stage::Choosing,
            Step::PlayDrawn => Stage::Deciding,
            Step::Name { .. } => Stage::Naming,
            Step::Over { winner, .. } => Stage::Over {
                winner,
                hands: game.hands.iter().map(|hand| hand.to_vec()).collect(),
            },
        };
        Self {
            viewer,
            rules: game.rules,
            hand_number: game.hand_number,
            hand: viewer
                .map(|seat| game.hand(seat).to_vec())
                .unwrap_or_default(),
            legal: viewer
                .map(|seat| game.legal_actions(seat))
                .unwrap_or_default(),
            players: Seat::all()
                .take(game.hands.len())
                .map(|seat| game.player(seat))
                .collect(),
            top: game.top,
            discards: game.discards.clone(),
            cards_to_draw: game.draw_pile.len() as u8,
            colour: (stage != Stage::Naming).then_some(game.colour),
            clockwise: game.clockwise,
            turn: game.turn,
            stage,
            owed: game.owed,
            exposed: game.exposed.map(|exposed| exposed.seat),
        }
    }

    pub fn allows(&self, action: Action) -> bool {
        self.legal.contains(&action)
    }

    /// The different cards that the viewer may play now, in order of arrival.
    pub fn playable(&self) -> impl Iterator<Item = Card> {
        self.legal.iter().filter_map(|action| match *action {
            Action::Play(card) => Some(card),
            _ => None,
        })
    }
}
