//! These are the payloads of Uno: what a player can do, what happens, and what a viewer sees.

use serde::{Deserialize, Serialize};

use super::card::{Card, Colour};
use super::clues::Clues;
use super::rules::{HouseRules, Rules};
use crate::games::Seat;
use crate::protocol::tags;
use crate::table::TableView;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Action {
    Play(Card),
    /// The player names the colour, after a wild.
    Name(Colour),
    /// The player draws a card, or the cards that are owed.
    Draw,
    /// The player keeps the card just drawn, and ends the turn.
    Keep,
    /// The player claims that whoever played a Wild Draw Four held the colour in force.
    Challenge,
    /// Uno is called with one card left, or just before playing the last but one.
    CallUno,
    /// The player catches someone who has one card and has not called.
    Catch,
    /// This is like `Play`, but of two equal cards it says which. A view does not list it.
    PlayAt(u8),
    /// After a 7, the player takes this seat's hand for their own.
    Swap(Seat),
    /// The player plays the twin of the top card, out of turn.
    JumpIn,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Event {
    Dealt {
        hand: u32,
        top: Card,
    },
    Played {
        seat: Seat,
        card: Card,
    },
    Named {
        seat: Seat,
        colour: Colour,
    },
    /// `count` is 0 if there was nothing left to draw.
    Drew {
        seat: Seat,
        count: u8,
    },
    Kept {
        seat: Seat,
    },
    Skipped {
        seat: Seat,
    },
    Reversed,
    Reshuffled,
    Challenged {
        by: Seat,
        accused: Seat,
        guilty: bool,
    },
    CalledUno {
        seat: Seat,
    },
    Caught {
        by: Seat,
        seat: Seat,
    },
    WentOut {
        seat: Seat,
        points: u32,
    },
    /// Under classroom rules, this ends the hand with no score.
    RanOutOfCards,
    Swapped {
        seat: Seat,
        with: Seat,
    },
    /// Every hand has gone to the next player.
    HandsPassed,
    /// Their card follows in an event of its own.
    JumpedIn {
        seat: Seat,
    },
}

tags!(Action = 400, View = 401, Event = 402);

/// A view has what one viewer may know of the game.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct View {
    pub viewer: Option<Seat>,
    pub rules: Rules,
    pub hand_number: u32,
    /// These are the viewer's own cards, in order of arrival.
    pub hand: Vec<Card>,
    /// This lists everything that the viewer may do now.
    pub legal: Vec<Action>,
    /// Each seat has one entry.
    pub players: Vec<Player>,
    pub top: Card,
    /// These have gone under the top card since the last shuffle, oldest first.
    pub discards: Vec<Card>,
    pub cards_to_draw: u8,
    /// This is `None` while a wild waits for its colour.
    pub colour: Option<Colour>,
    /// Clockwise play goes towards higher seats.
    pub clockwise: bool,
    pub turn: Seat,
    pub stage: Stage,
    /// The player in turn must draw this many cards, unless they stack or challenge.
    pub owed: u8,
    /// This seat has one card, has not called, and can be caught now or in a moment.
    pub exposed: Option<Seat>,
}

/// Everyone knows this much of each player.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    pub cards: u8,
    pub total: u32,
    pub called_uno: bool,
    pub clues: Clues,
}

/// The stage says what the table is waiting for.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    Choosing,
    /// The player decides whether to play the card just drawn.
    Deciding,
    Naming,
    /// Every hand lies open, to be counted.
    Over {
        winner: Option<Seat>,
        hands: Vec<Vec<Card>>,
    },
    /// The player picks whom to swap hands with.
    Swapping,
}

impl TableView for View {
    const TAG_WITH_EXTRA: u16 = 403;

    type Extra = HouseRules;

    fn extra(&self) -> HouseRules {
        self.rules.house
    }

    fn set_extra(&mut self, house: HouseRules) {
        self.rules.house = house;
    }
}

impl Player {
    /// Returns how many of their cards could have this colour.
    pub(super) fn might_hold(&self, colour: Colour) -> u8 {
        let ruled_out = self.clues.ruled_out[colour as usize];
        self.cards.saturating_sub(ruled_out)
    }
}

impl View {
    pub fn allows(&self, action: Action) -> bool {
        self.legal.contains(&action)
    }

    /// Returns the different cards that the viewer may play now, in order of arrival.
    pub fn playable(&self) -> impl Iterator<Item = Card> {
        self.legal.iter().filter_map(|action| match *action {
            Action::Play(card) => Some(card),
            _ => None,
        })
    }
}
