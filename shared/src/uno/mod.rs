//! Uno, under standard or classroom rules.
//!
//! `legal` says what may be done, `play` does it, and `dealing` begins and ends each hand.

mod bots;
mod card;
mod clues;
mod dealing;
mod glance;
mod hand;
mod legal;
mod play;
mod rules;
mod saved;
mod view;
mod weighing;

use std::ops::RangeInclusive;
use std::time::Duration;

use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use crate::games::{GameKind, Opening, Seat};
use crate::protocol::{Choices, RoomOption, tags};
use crate::saving::UnsoundSave;
use crate::table::{Finish, Illegal, Table};
use crate::text::count;
pub use bots::UnoBot;
pub use card::{Card, Colour, NoSuchCard, Rank};
pub use clues::Clues;
pub use glance::{Glance, Neighbours};
use hand::Hand;
pub use rules::{Length, RuleSet, Rules};
pub use view::{Player, Stage, View};
pub use weighing::{Survey, Weights};

/// A player with one card cannot be caught for this long, so that a call can cross a slow line.
pub const GRACE: Duration = Duration::from_millis(1500);
/// How long the cards lie open before the next deal.
const BETWEEN_HANDS: Duration = Duration::from_secs(7);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Action {
    Play(Card),
    /// After a wild.
    Name(Colour),
    /// A card, or the cards that are owed.
    Draw,
    /// Keep the card just drawn, and end the turn.
    Keep,
    /// Claim that a Wild Draw Four's player held the colour in force.
    Challenge,
    /// With one card left, or just before playing the last but one.
    CallUno,
    /// Someone who has one card and has not called.
    Catch,
    /// As `Play`, but of two equal cards it says which. A view does not list it.
    PlayAt(u8),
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
    /// Under classroom rules: the hand ends with no score.
    RanOutOfCards,
}

tags!(Action = 400, View = 401, Event = 402);

#[derive(Debug, Clone)]
pub struct Uno {
    rules: Rules,
    rng: ChaCha8Rng,
    /// By seat.
    totals: Vec<u32>,
    /// Counted from 1.
    hand_number: u32,
    dealer: Seat,
    /// By seat.
    hands: Vec<Hand>,
    /// The last is drawn next.
    draw_pile: Vec<Card>,
    /// Under the top card, oldest first.
    discards: Vec<Card>,
    top: Card,
    /// The colour in force. While a wild waits for its colour, still the one before.
    colour: Colour,
    clockwise: bool,
    turn: Seat,
    step: Step,
    /// Cards that the player in turn must draw, unless they stack or challenge.
    owed: u8,
    /// The Wild Draw Four that made the latest of that debt.
    claim: Option<Claim>,
    /// By seat: whether Uno has been called for the cards now held.
    called: Vec<bool>,
    /// By seat.
    clues: Vec<Clues>,
    exposed: Option<Exposure>,
}

/// What the player in turn must do.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Step {
    /// Play or draw.
    Choose,
    /// Play the card just drawn, which is the last of the hand, or keep it.
    PlayDrawn,
    /// `then_play`: the wild was the first card turned, so this does not end the turn.
    Name { then_play: bool },
    /// Nothing: the hand is over. With no next deal, so is the match.
    Over {
        winner: Option<Seat>,
        next_deal: Option<Duration>,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Claim {
    by: Seat,
    /// Secret.
    held_the_colour: bool,
}

/// Someone who is down to one card and has not called.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Exposure {
    seat: Seat,
    grace: Duration,
}

impl Uno {
    /// The seat that comes after `seat`, the way that play goes now.
    #[inline]
    fn after(&self, seat: Seat) -> Seat {
        std::hint::select_unpredictable(
            self.clockwise,
            seat.next(self.hands.len()),
            seat.previous(self.hands.len()),
        )
    }

    #[inline]
    fn hand(&self, seat: Seat) -> &[Card] {
        self.hands.get(seat.index()).map_or(&[], |hand| hand)
    }

    /// The grace does not run while its player is still naming a colour.
    fn running_grace(&self) -> Option<Duration> {
        let grace = self.exposed?.grace;
        (!grace.is_zero() && !matches!(self.step, Step::Name { .. })).then_some(grace)
    }
}

impl Table for Uno {
    const GAME: GameKind = GameKind::Uno;
    const SEATS: RangeInclusive<usize> = 2..=10;

    type Action = Action;
    type View = View;
    type Event = Event;
    type Bot = UnoBot;
    type Saved = saved::SavedUno;

    fn options(chosen: Choices<'_>) -> Vec<RoomOption> {
        Rules::options(chosen)
    }

    fn start(chosen: Choices<'_>, opening: Opening, tell: &mut impl FnMut(Event)) -> Self {
        Self::new(Rules::chosen(chosen), opening, tell)
    }

    #[inline(always)]
    fn act(
        &mut self,
        seat: Seat,
        action: Action,
        tell: &mut impl FnMut(Event),
    ) -> Result<(), Illegal> {
        self.check(seat, action)?;
        self.apply(seat, action, tell);
        Ok(())
    }

    fn is_aside(action: Action) -> bool {
        matches!(action, Action::CallUno | Action::Catch)
    }

    #[inline]
    fn waiting_for(&self) -> Option<Seat> {
        (!matches!(self.step, Step::Over { .. })).then_some(self.turn)
    }

    fn deadline(&self) -> Option<Duration> {
        match self.step {
            Step::Over { next_deal, .. } => next_deal,
            _ => self.running_grace(),
        }
    }

    fn elapse(&mut self, time: Duration, tell: &mut impl FnMut(Event)) {
        if let (Some(grace), Some(exposed)) = (self.running_grace(), &mut self.exposed) {
            exposed.grace = grace.saturating_sub(time);
        }
        if let Step::Over {
            next_deal: Some(wait),
            ..
        } = &mut self.step
        {
            *wait = wait.saturating_sub(time);
            if wait.is_zero() {
                self.deal(tell);
            }
        }
    }

    fn view(&self, viewer: Option<Seat>) -> View {
        View::new(self, viewer)
    }

    fn describe<'a>(event: &Event, name_of: impl Fn(Seat) -> &'a str) -> (Option<Seat>, String) {
        match *event {
            Event::Dealt { hand, top } => (None, format!("Hand {hand} begins on a {}", top.name())),
            Event::Played { seat, card } => (Some(seat), format!("plays {}", card.name())),
            Event::Named { seat, colour } => (Some(seat), format!("names {}", colour.name())),
            Event::Drew { seat, count: 0 } => (Some(seat), "has nothing to draw".into()),
            Event::Drew { seat, count: cards } => {
                (Some(seat), format!("draws {}", count(cards.into(), "card")))
            }
            Event::Kept { seat } => (Some(seat), "keeps it".into()),
            Event::Skipped { seat } => (Some(seat), "misses a turn".into()),
            Event::Reversed => (None, "Play turns round".into()),
            Event::Reshuffled => (None, "The discards are shuffled".into()),
            Event::Challenged {
                by,
                accused,
                guilty,
            } => (
                Some(by),
                format!(
                    "challenges {}, and is {}",
                    name_of(accused),
                    if guilty { "right" } else { "wrong" }
                ),
            ),
            Event::CalledUno { seat } => (Some(seat), "calls Uno!".into()),
            Event::Caught { by, seat } => (Some(by), format!("catches {}", name_of(seat))),
            Event::WentOut { seat, points } => {
                (Some(seat), format!("goes out, and scores {points}"))
            }
            Event::RanOutOfCards => (None, "The cards run out, so nobody scores".into()),
        }
    }

    fn showing_time(event: &Event) -> Duration {
        Duration::from_millis(match *event {
            Event::Kept { .. } => 100,
            Event::Played { .. } | Event::Named { .. } | Event::CalledUno { .. } => 350,
            Event::Drew { count, .. } => 280 + 90 * u64::from(count.min(10)),
            Event::Skipped { .. } | Event::Reversed | Event::Reshuffled => 600,
            Event::Dealt { .. } | Event::Challenged { .. } | Event::Caught { .. } => 1200,
            Event::WentOut { .. } | Event::RanOutOfCards => 2500,
        })
    }

    fn seats(&self) -> usize {
        self.hands.len()
    }

    fn progress(&self) -> String {
        format!("Hand {}", self.hand_number)
    }

    fn finish(&self) -> Option<Finish> {
        let Step::Over {
            winner,
            next_deal: None,
        } = self.step
        else {
            return None;
        };
        let mut finish = Finish::by_highest(
            self.totals.clone(),
            format!("Uno, in hand {}", self.hand_number),
        );
        // Going out wins, even if the others held nothing but zeroes.
        if finish.winners.is_empty() {
            finish.winners.extend(winner);
        }
        Some(finish)
    }

    fn save(&self) -> Self::Saved {
        self.into()
    }

    fn load(saved: Self::Saved) -> Result<Self, UnsoundSave> {
        saved.try_into()
    }
}

#[cfg(test)]
mod tests;
