//! This is the form in which a game of Uno is saved. Cards are in their short form, such as `G+2`.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::card::{Card, Colour};
use super::clues::Clues;
use super::hand::Hand;
use super::rules::{HouseRules, Rules};
use super::{DrawFour, Exposure, TurnPhase, Uno};
use crate::games::Seat;
use crate::saving::{SavedRandom, UnsoundSave, require};
use crate::table::Table;

/// This much is owed when every draw card of one kind is stacked.
const MAX_OWED: u8 = 16;
/// Scores and the number of the hand stay below this, so that adding to them cannot overflow.
const COUNT_LIMIT: u32 = 1 << 30;

/// `Rules`, `Clues` and `Colour` are frozen by the protocol, so they can be stored as they are.
#[derive(Serialize, Deserialize)]
pub struct SavedUno {
    rules: Rules,
    random: SavedRandom,
    hand_number: u32,
    dealer: u8,
    players: Vec<SavedPlayer>,
    draw_pile: String,
    /// The top card is the last.
    discards: String,
    colour: Colour,
    clockwise: bool,
    turn: u8,
    step: SavedPhase,
    owed: u8,
    /// This says who played the Wild Draw Four, and whether they held the colour.
    claim: Option<(u8, bool)>,
    /// This says who can be caught, and their grace in milliseconds.
    exposed: Option<(u8, u32)>,
    #[serde(default)]
    house_rules: HouseRules,
}

#[derive(Serialize, Deserialize)]
struct SavedPlayer {
    hand: String,
    total: u32,
    called_uno: bool,
    #[serde(default)]
    clues: Clues,
}

#[derive(Serialize, Deserialize)]
enum SavedPhase {
    Choose,
    PlayDrawn,
    Name {
        then_play: bool,
    },
    Over {
        winner: Option<u8>,
        next_deal_ms: Option<u32>,
    },
    Swap,
}

impl From<TurnPhase> for SavedPhase {
    fn from(phase: TurnPhase) -> Self {
        match phase {
            TurnPhase::Choose => Self::Choose,
            TurnPhase::Swap => Self::Swap,
            TurnPhase::PlayDrawn => Self::PlayDrawn,
            TurnPhase::Name { then_play } => Self::Name { then_play },
            TurnPhase::Over { winner, next_deal } => Self::Over {
                winner: winner.map(|seat| seat.0),
                next_deal_ms: next_deal.map(to_millis),
            },
        }
    }
}

impl From<SavedPhase> for TurnPhase {
    fn from(saved: SavedPhase) -> Self {
        match saved {
            SavedPhase::Choose => Self::Choose,
            SavedPhase::Swap => Self::Swap,
            SavedPhase::PlayDrawn => Self::PlayDrawn,
            SavedPhase::Name { then_play } => Self::Name { then_play },
            SavedPhase::Over {
                winner,
                next_deal_ms,
            } => Self::Over {
                winner: winner.map(Seat),
                next_deal: next_deal_ms.map(from_millis),
            },
        }
    }
}

fn write_cards(cards: &[Card]) -> String {
    let short_forms: Vec<&str> = cards.iter().map(|card| card.short()).collect();
    short_forms.join(" ")
}

/// What is not a card is left out, and counting the deck then finds the gap.
fn read_cards(text: &str) -> Vec<Card> {
    text.split(' ')
        .filter_map(|short| short.parse().ok())
        .collect()
}

fn to_millis(time: Duration) -> u32 {
    time.as_micros().div_ceil(1000) as u32
}

fn from_millis(milliseconds: u32) -> Duration {
    Duration::from_millis(milliseconds.into())
}

impl From<&Uno> for SavedUno {
    fn from(game: &Uno) -> Self {
        let mut players = Vec::new();
        for (index, hand) in game.hands.iter().enumerate() {
            players.push(SavedPlayer {
                hand: write_cards(hand),
                total: game.totals[index],
                called_uno: game.called_uno[index],
                clues: game.clues[index],
            });
        }
        let mut discards = game.discards.clone();
        discards.push(game.top);

        Self {
            rules: game.rules,
            house_rules: game.rules.house,
            random: (&game.rng).into(),
            hand_number: game.hand_number,
            dealer: game.dealer.0,
            players,
            draw_pile: write_cards(&game.draw_pile),
            discards: write_cards(&discards),
            colour: game.colour,
            clockwise: game.clockwise,
            turn: game.turn.0,
            step: game.phase.into(),
            owed: game.owed,
            claim: game
                .draw_four
                .map(|played| (played.by.0, played.held_the_colour)),
            exposed: game
                .exposed
                .map(|exposed| (exposed.seat.0, to_millis(exposed.grace))),
        }
    }
}

impl TryFrom<SavedUno> for Uno {
    type Error = UnsoundSave;

    fn try_from(saved: SavedUno) -> Result<Self, UnsoundSave> {
        let mut discards = read_cards(&saved.discards);
        let top = discards.pop().ok_or(UnsoundSave("discard pile"))?;
        let players = &saved.players;
        let hands = players
            .iter()
            .map(|player| Hand::new(&read_cards(&player.hand)))
            .collect();

        let game = Self {
            rules: Rules {
                house: saved.house_rules,
                ..saved.rules
            },
            rng: saved.random.into(),
            totals: players.iter().map(|player| player.total).collect(),
            hand_number: saved.hand_number,
            dealer: Seat(saved.dealer),
            hands,
            draw_pile: read_cards(&saved.draw_pile),
            discards,
            top,
            colour: saved.colour,
            clockwise: saved.clockwise,
            turn: Seat(saved.turn),
            phase: saved.step.into(),
            owed: saved.owed,
            draw_four: saved.claim.map(|(by, held_the_colour)| DrawFour {
                by: Seat(by),
                held_the_colour,
            }),
            called_uno: players.iter().map(|player| player.called_uno).collect(),
            clues: players.iter().map(|player| player.clues).collect(),
            exposed: saved.exposed.map(|(seat, grace)| Exposure {
                seat: Seat(seat),
                grace: from_millis(grace),
            }),
        };
        game.check_soundness()?;
        Ok(game)
    }
}

impl Uno {
    /// Checks what holds after every move. The property tests lean on this too.
    pub(super) fn check_soundness(&self) -> Result<(), UnsoundSave> {
        let seats = self.hands.len();
        require("table", Self::SEATS.contains(&seats))?;

        let is_seated = |seat: Seat| seat.index() < seats;
        require("seat", is_seated(self.dealer) && is_seated(self.turn))?;
        require(
            "seat",
            self.draw_four.is_none_or(|played| is_seated(played.by)),
        )?;
        require(
            "seat",
            self.exposed.is_none_or(|exposed| is_seated(exposed.seat)),
        )?;

        require(
            "score",
            self.totals.iter().all(|&total| total < COUNT_LIMIT),
        )?;
        require("score", self.hand_number < COUNT_LIMIT)?;

        require("debt", self.owed <= MAX_OWED)?;
        require("debt", self.owed == 0 || self.top.penalty() > 0)?;

        let is_over = self.waiting_for().is_none();
        let all_hold_cards = self.hands.iter().all(|hand| !hand.is_empty());
        require("empty hand", is_over || all_hold_cards)?;

        require("deck", self.all_cards_sorted() == Card::DECK)
    }

    fn all_cards_sorted(&self) -> Vec<Card> {
        let mut cards = vec![self.top];
        cards.extend_from_slice(&self.draw_pile);
        cards.extend_from_slice(&self.discards);
        for hand in &self.hands {
            cards.extend_from_slice(hand);
        }
        cards.sort_unstable();
        cards
    }
}
