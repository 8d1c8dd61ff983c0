//! This is Uno, under standard or classroom rules.
//!
//! `legal` says what may be done, `play` does it, and `dealing` begins and ends each hand.
//!
//! A tournament plays millions of games through this code. Shuffled cards make branches that no
//! processor can predict, so the commonest paths are inlined and written without them.

mod bots;
mod card;
mod clues;
mod dealing;
mod extractor;
mod features;
mod hand;
mod house_rules;
mod legal;
mod messages;
mod play;
mod rules;
mod saved;
mod turn_view;
mod view;
mod weights;

use std::hint::select_unpredictable;
use std::ops::RangeInclusive;
use std::time::Duration;

use rand_chacha::ChaCha8Rng;

use crate::games::{GameKind, Opening, Seat};
use crate::protocol::{Choices, RoomOption};
use crate::saving::UnsoundSave;
use crate::table::{Finish, Illegal, Table};
use crate::text::count;
pub use bots::UnoBot;
pub use card::{Card, Colour, NoSuchCard, Rank};
pub use clues::Clues;
pub use extractor::FeatureExtractor;
use hand::Hand;
pub use messages::{Action, Event, Player, Stage, View};
pub use rules::{
    CLASSROOM, HouseRules, JUMP_IN_OPTION, LENGTH_OPTION, Length, RULES_OPTION, RuleSet, Rules,
    SEVEN_ZERO_OPTION,
};
pub use turn_view::{Neighbours, TurnView};
pub use weights::Weights;

/// A player with one card cannot be caught for this long, so that a call can cross a slow line.
pub const GRACE: Duration = Duration::from_millis(1500);
/// The cards lie open for this long before the next deal.
const BETWEEN_HANDS: Duration = Duration::from_secs(7);

/// This is the whole state of one game of Uno, over one hand or several.
///
/// `totals`, `hands`, `called_uno` and `clues` have one entry for each seat.
#[derive(Debug, Clone)]
pub struct Uno {
    rules: Rules,
    rng: ChaCha8Rng,
    totals: Vec<u32>,
    /// The first hand is number 1.
    hand_number: u32,
    dealer: Seat,
    hands: Vec<Hand>,
    /// The last card is drawn next.
    draw_pile: Vec<Card>,
    /// These lie under the top card, oldest first.
    discards: Vec<Card>,
    top: Card,
    /// This is the colour in force. While a wild waits for its colour, it is still the one before.
    colour: Colour,
    clockwise: bool,
    turn: Seat,
    phase: TurnPhase,
    /// The player in turn must draw this many cards, unless they stack or challenge.
    owed: u8,
    /// This is set while the latest of that debt comes from a card that can be challenged.
    draw_four: Option<DrawFour>,
    /// A call holds only for the cards that are in the hand now.
    called_uno: Vec<bool>,
    clues: Vec<Clues>,
    exposed: Option<Exposure>,
}

/// The phase says what the player in turn must do.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum TurnPhase {
    /// They play or draw.
    Choose,
    /// They play the card just drawn, which is the last of the hand, or keep it.
    PlayDrawn,
    /// They name a wild's colour.
    Name {
        /// The wild was the first card turned, so naming does not end the turn.
        then_play: bool,
    },
    /// They pick whom to swap hands with, after a 7.
    Swap,
    /// The hand is over. With no next deal, so is the game.
    Over {
        winner: Option<Seat>,
        next_deal: Option<Duration>,
    },
}

/// This Wild Draw Four can still be challenged.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct DrawFour {
    by: Seat,
    /// This stays secret unless there is a challenge.
    held_the_colour: bool,
}

/// A player is exposed who is down to one card and has not called Uno.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Exposure {
    seat: Seat,
    /// They cannot be caught until this has run down.
    grace: Duration,
}

impl Uno {
    /// Returns the seat that comes after `seat`, the way that play goes now.
    #[inline]
    fn seat_after(&self, seat: Seat) -> Seat {
        let seats = self.hands.len();
        // The direction changes at random, so a branch here would often be mispredicted.
        select_unpredictable(self.clockwise, seat.next(seats), seat.previous(seats))
    }

    /// A seat that is not at the table holds no cards.
    #[inline]
    fn hand(&self, seat: Seat) -> &[Card] {
        match self.hands.get(seat.index()) {
            Some(hand) => hand,
            None => &[],
        }
    }

    #[inline]
    fn is_naming(&self) -> bool {
        matches!(self.phase, TurnPhase::Name { .. })
    }

    #[inline]
    fn has_drawn(&self) -> bool {
        matches!(self.phase, TurnPhase::PlayDrawn)
    }

    /// Returns the colour in force, or `None` while a wild waits for its colour.
    #[inline]
    fn settled_colour(&self) -> Option<Colour> {
        if self.is_naming() {
            None
        } else {
            Some(self.colour)
        }
    }

    #[inline]
    fn is_exposed(&self, seat: Seat) -> bool {
        self.exposed.is_some_and(|exposed| exposed.seat == seat)
    }

    /// The grace does not run while its player is still naming a colour.
    fn running_grace(&self) -> Option<Duration> {
        let grace = self.exposed?.grace;
        if grace.is_zero() || self.is_naming() {
            return None;
        }
        Some(grace)
    }
}

impl Table for Uno {
    const GAME: GameKind = GameKind::new("uno", "Uno");
    const SEATS: RangeInclusive<usize> = 2..=10;

    type Action = Action;
    type View = View;
    type Event = Event;
    type Bot = UnoBot;
    type Saved = saved::SavedUno;

    fn options(chosen: Choices<'_>) -> Vec<RoomOption> {
        Rules::options(chosen)
    }

    fn start(chosen: Choices<'_>, opening: Opening, emit: &mut impl FnMut(Event)) -> Self {
        Self::new(Rules::chosen(chosen), opening, emit)
    }

    #[inline(always)]
    fn act(
        &mut self,
        seat: Seat,
        action: Action,
        emit: &mut impl FnMut(Event),
    ) -> Result<(), Illegal> {
        self.check(seat, action)?;
        self.apply(seat, action, emit);
        Ok(())
    }

    fn is_aside(action: Action) -> bool {
        matches!(action, Action::CallUno | Action::Catch)
    }

    #[inline]
    fn waiting_for(&self) -> Option<Seat> {
        match self.phase {
            TurnPhase::Over { .. } => None,
            _ => Some(self.turn),
        }
    }

    fn deadline(&self) -> Option<Duration> {
        match self.phase {
            TurnPhase::Over { next_deal, .. } => next_deal,
            _ => self.running_grace(),
        }
    }

    fn elapse(&mut self, time: Duration, emit: &mut impl FnMut(Event)) {
        if let Some(grace) = self.running_grace()
            && let Some(exposed) = &mut self.exposed
        {
            exposed.grace = grace.saturating_sub(time);
        }
        if let TurnPhase::Over {
            next_deal: Some(wait),
            ..
        } = &mut self.phase
        {
            *wait = wait.saturating_sub(time);
            if wait.is_zero() {
                self.deal(emit);
            }
        }
    }

    fn deal_afresh(&mut self, secret: &[Seat], seed: u64) {
        self.redeal(secret, seed);
    }

    fn view(&self, viewer: Option<Seat>) -> View {
        self.view_for(viewer)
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
            Event::Reversed => (None, "Direction reversed".into()),
            Event::Reshuffled => (None, "The discards are shuffled".into()),
            Event::Challenged {
                by,
                accused,
                guilty,
            } => {
                let accused = name_of(accused);
                let verdict = if guilty { "right" } else { "wrong" };
                (Some(by), format!("challenges {accused}, and is {verdict}"))
            }
            Event::CalledUno { seat } => (Some(seat), "calls Uno!".into()),
            Event::Caught { by, seat } => (Some(by), format!("catches {}", name_of(seat))),
            Event::WentOut { seat, points } => {
                (Some(seat), format!("goes out, and scores {points}"))
            }
            Event::RanOutOfCards => (None, "The cards run out, so nobody scores".into()),
            Event::Swapped { seat, with } => {
                (Some(seat), format!("swaps hands with {}", name_of(with)))
            }
            Event::HandsPassed => (None, "All hands are passed on".into()),
            Event::JumpedIn { seat } => (Some(seat), "jumps in".into()),
        }
    }

    fn showing_time(event: &Event) -> Duration {
        let milliseconds = match *event {
            Event::Kept { .. } => 100,
            Event::Played { .. } | Event::Named { .. } | Event::CalledUno { .. } => 350,
            Event::Drew { count, .. } => 280 + 90 * u64::from(count.min(10)),
            Event::Skipped { .. }
            | Event::Reversed
            | Event::Reshuffled
            | Event::JumpedIn { .. } => 600,
            Event::Swapped { .. } | Event::HandsPassed => 1100,
            Event::Dealt { .. } | Event::Challenged { .. } | Event::Caught { .. } => 1200,
            Event::WentOut { .. } | Event::RanOutOfCards => 2500,
        };
        Duration::from_millis(milliseconds)
    }

    fn seats(&self) -> usize {
        self.hands.len()
    }

    fn progress(&self) -> String {
        format!("Hand {}", self.hand_number)
    }

    /// Someone can join between two hands.
    fn add_seat(&mut self) -> bool {
        let is_between_hands = matches!(
            self.phase,
            TurnPhase::Over {
                next_deal: Some(_),
                ..
            }
        );
        if !is_between_hands || self.hands.len() == *Self::SEATS.end() {
            return false;
        }
        self.hands.push(Hand::new(&[]));
        self.totals.push(0);
        self.called_uno.push(false);
        self.clues.push(Clues::default());
        true
    }

    fn count_figures(event: &Event, add: &mut impl FnMut(Seat, &'static str, u32)) {
        match *event {
            Event::WentOut { seat, .. } => add(seat, "Hands won", 1),
            Event::Played { seat, .. } => add(seat, "Cards played", 1),
            Event::Drew { seat, count } => add(seat, "Cards drawn", count.into()),
            _ => {}
        }
    }

    fn finish(&self) -> Option<Finish> {
        let TurnPhase::Over {
            winner,
            next_deal: None,
        } = self.phase
        else {
            return None;
        };

        let detail = format!("Uno, in hand {}", self.hand_number);
        let mut finish = Finish::by_highest(self.totals.clone(), detail);
        // Going out wins, even if the others held nothing but zeroes.
        if finish.winners.is_empty()
            && let Some(winner) = winner
        {
            finish.winners.push(winner);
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
