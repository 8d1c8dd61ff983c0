//! Uno's computer players. Each gets a view, so none knows more than a person in its seat.

use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::{Action, Card, Colour, Rank, Stage, Uno, View};
use crate::protocol::Label;
use crate::table::Bot;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum UnoBot {
    /// Plays its first legal card, and always names red.
    First,
    Random,
    /// Weighs its cards, challenges likely bluffs, and catches those who do not call.
    Best,
}

impl Bot<Uno> for UnoBot {
    const ALL: &'static [Self] = &[Self::First, Self::Random, Self::Best];
    const STAND_IN: Option<Self> = Some(Self::Best);

    fn label(self) -> Label {
        match self {
            Self::First => Label::new("first", "Plays its first card"),
            Self::Random => Label::new("random", "Plays at random"),
            Self::Best => Label::new("best", "Plays to win"),
        }
    }

    fn choose(self, view: &View, rng: &mut impl Rng) -> Option<Action> {
        if view.allows(Action::CallUno) {
            return Some(Action::CallUno);
        }
        // Playing on during the grace would let them off before anyone could catch them.
        if view.exposed.is_some_and(|seat| Some(seat) != view.viewer) && !view.allows(Action::Catch) {
            return None;
        }
        if self == Self::Best && view.allows(Action::Catch) {
            return Some(Action::Catch);
        }
        if view.viewer != Some(view.turn) {
            return None;
        }
        match view.stage {
            Stage::Over { .. } => None,
            Stage::Naming => self.colour(view, rng).map(Action::Name),
            Stage::Deciding => Some(self.card(view, rng).map_or(Action::Keep, Action::Play)),
            Stage::Choosing if self == Self::Best && suspects_a_bluff(view) => Some(Action::Challenge),
            Stage::Choosing => Some(self.card(view, rng).map_or(Action::Draw, Action::Play)),
        }
    }
}

impl UnoBot {
    fn card(self, view: &View, rng: &mut impl Rng) -> Option<Card> {
        match self {
            Self::First => view.playable().next(),
            Self::Random => view.playable().choose(rng),
            Self::Best => view.playable().max_by_key(|&card| appeal(view, card)),
        }
    }

    fn colour(self, view: &View, rng: &mut impl Rng) -> Option<Colour> {
        match self {
            Self::First => Some(Colour::Red),
            Self::Random => Colour::ALL.choose(rng).copied(),
            Self::Best => Colour::ALL
                .into_iter()
                .max_by_key(|&colour| (held(&view.hand, colour), held(&view.discards, colour))),
        }
    }
}

fn held(cards: &[Card], colour: Colour) -> i32 {
    cards.iter().filter(|card| card.colour() == Some(colour)).count() as i32
}

/// Stay in a long colour, keep wilds for the end, and stop a neighbour who is nearly out.
fn appeal(view: &View, card: Card) -> i32 {
    let threat = match view.next_players_cards() {
        ..=1 => 2,
        2 => 1,
        _ => 0,
    };
    let Card::Coloured(colour, rank) = card else {
        let would_bluff =
            view.rules.is_standard() && view.colour.is_some_and(|colour| held(&view.hand, colour) > 0);
        return if card == Card::WildDrawFour && !would_bluff {
            -110 + 110 * threat
        } else {
            -100 - 20 * i32::from(card.penalty())
        };
    };
    let twins_elsewhere =
        view.hand.iter().filter(|other| other.rank() == Some(rank) && other.colour() != Some(colour));
    let for_rank = match rank {
        Rank::Number(number) => i32::from(number) / 3,
        Rank::Reverse => 40 * threat,
        Rank::Skip => 50 * threat - 4,
        Rank::DrawTwo => 60 * threat - 4,
    };
    20 * held(&view.hand, colour) + held(&view.discards, colour) - 6 * twins_elsewhere.count() as i32
        + for_rank
}

/// The more cards the accused holds, the likelier that one of them had the colour.
fn suspects_a_bluff(view: &View) -> bool {
    let seats = view.players.len().max(1);
    let accused = if view.clockwise { view.turn.previous(seats) } else { view.turn.next(seats) };
    let cards = view.players.get(accused.index()).map_or(0, |player| player.cards);
    view.allows(Action::Challenge) && view.playable().next().is_none() && cards >= 7
}
