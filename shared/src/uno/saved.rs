//! A game of Uno as a save slot holds it. Cards are in their short form, such as `G+2`.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Card, Claim, Clues, Colour, Exposure, Hand, Player, Rules, Step, Uno};
use crate::games::Seat;
use crate::saving::{SavedRandom, UnsoundSave, require};
use crate::table::Table;

/// The most that can be owed: every draw card of one kind, stacked.
const MAX_OWED: u8 = 16;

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
    step: SavedStep,
    owed: u8,
    /// Who played the Wild Draw Four, and whether they held the colour.
    claim: Option<(u8, bool)>,
    /// Who can be caught, and their grace in milliseconds.
    exposed: Option<(u8, u32)>,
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
enum SavedStep {
    Choose,
    PlayDrawn,
    Name {
        then_play: bool,
    },
    Over {
        winner: Option<u8>,
        next_deal_ms: Option<u32>,
    },
}

fn write<'a>(cards: impl IntoIterator<Item = &'a Card>) -> String {
    cards
        .into_iter()
        .map(Card::to_string)
        .collect::<Vec<_>>()
        .join(" ")
}

/// What is not a card is left out, and counting the deck then finds the gap.
fn read(cards: &str) -> Vec<Card> {
    cards
        .split(' ')
        .filter_map(|card| card.parse().ok())
        .collect()
}

fn milliseconds(time: Duration) -> u32 {
    time.as_micros().div_ceil(1000) as u32
}

fn duration(milliseconds: u32) -> Duration {
    Duration::from_millis(milliseconds.into())
}

impl From<&Uno> for SavedUno {
    fn from(game: &Uno) -> Self {
        let player = |(seat, hand): (Seat, &Hand)| {
            let Player {
                total,
                called_uno,
                clues,
                ..
            } = game.player(seat);
            SavedPlayer {
                hand: write(hand.iter()),
                total,
                called_uno,
                clues,
            }
        };
        Self {
            rules: game.rules,
            random: (&game.rng).into(),
            hand_number: game.hand_number,
            dealer: game.dealer.0,
            players: Seat::all().zip(&game.hands).map(player).collect(),
            draw_pile: write(&game.draw_pile),
            discards: write(game.discards.iter().chain([&game.top])),
            colour: game.colour,
            clockwise: game.clockwise,
            turn: game.turn.0,
            step: match game.step {
                Step::Choose => SavedStep::Choose,
                Step::PlayDrawn => SavedStep::PlayDrawn,
                Step::Name { then_play } => SavedStep::Name { then_play },
                Step::Over { winner, next_deal } => SavedStep::Over {
                    winner: winner.map(|seat| seat.0),
                    next_deal_ms: next_deal.map(milliseconds),
                },
            },
            owed: game.owed,
            claim: game.claim.map(|claim| (claim.by.0, claim.held_the_colour)),
            exposed: game
                .exposed
                .map(|exposed| (exposed.seat.0, milliseconds(exposed.grace))),
        }
    }
}

impl TryFrom<SavedUno> for Uno {
    type Error = UnsoundSave;

    fn try_from(saved: SavedUno) -> Result<Self, UnsoundSave> {
        let mut discards = read(&saved.discards);
        require("discard pile", !discards.is_empty())?;
        let game = Self {
            rules: saved.rules,
            rng: saved.random.into(),
            totals: saved.players.iter().map(|player| player.total).collect(),
            hand_number: saved.hand_number,
            dealer: Seat(saved.dealer),
            hands: saved
                .players
                .iter()
                .map(|player| read(&player.hand)[..].into())
                .collect(),
            draw_pile: read(&saved.draw_pile),
            top: discards.pop().unwrap_or(Card::WILD),
            discards,
            colour: saved.colour,
            clockwise: saved.clockwise,
            turn: Seat(saved.turn),
            step: match saved.step {
                SavedStep::Choose => Step::Choose,
                SavedStep::PlayDrawn => Step::PlayDrawn,
                SavedStep::Name { then_play } => Step::Name { then_play },
                SavedStep::Over {
                    winner,
                    next_deal_ms,
                } => Step::Over {
                    winner: winner.map(Seat),
                    next_deal: next_deal_ms.map(duration),
                },
            },
            owed: saved.owed,
            claim: saved.claim.map(|(by, held_the_colour)| Claim {
                by: Seat(by),
                held_the_colour,
            }),
            called: saved
                .players
                .iter()
                .map(|player| player.called_uno)
                .collect(),
            clues: saved.players.iter().map(|player| player.clues).collect(),
            exposed: saved.exposed.map(|(seat, grace)| Exposure {
                seat: Seat(seat),
                grace: duration(grace),
            }),
        };
        game.check_soundness().map(|()| game)
    }
}

impl Uno {
    /// What holds after every move. The property tests lean on this too.
    pub(super) fn check_soundness(&self) -> Result<(), UnsoundSave> {
        let seats = self.hands.len();
        require("table", Self::SEATS.contains(&seats))?;
        let named = [
            self.claim.map(|claim| claim.by),
            self.exposed.map(|exposed| exposed.seat),
            Some(self.dealer),
            Some(self.turn),
        ];
        require(
            "seat",
            named.into_iter().flatten().all(|seat| seat.index() < seats),
        )?;
        require(
            "score",
            self.totals
                .iter()
                .chain([&self.hand_number])
                .all(|&number| number < 1 << 30),
        )?;
        require(
            "debt",
            self.owed <= MAX_OWED && (self.owed == 0 || self.top.penalty() > 0),
        )?;
        require(
            "empty hand",
            self.waiting_for().is_none() || self.hands.iter().all(|hand| !hand.is_empty()),
        )?;

        let piles = self
            .hands
            .iter()
            .map(|hand| &hand[..])
            .chain([&self.draw_pile[..], &self.discards]);
        let mut cards: Vec<Card> = piles.flatten().copied().chain([self.top]).collect();
        cards.sort_unstable();
        require("deck", cards.into_iter().eq(Card::DECK))
    }
}
