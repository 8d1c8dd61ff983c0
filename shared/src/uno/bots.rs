//! These are Uno's bots. Each gets part of a view, so none knows more than a person in its seat.

use rand::Rng;
use rand::seq::IteratorRandom;

use super::Uno;
use super::card::{Card, Colour};
use super::house_rules::{PASSES_HANDS, SWAPS};
use super::messages::{Action, Stage, View};
use super::turn_view::{Neighbours, TurnView};
use super::weights::TUNED;
use crate::games::Seat;
use crate::protocol::Label;
use crate::table::Bot;

/// The more cards the accused holds, the likelier that one of them had the colour.
const SUSPICIOUS_HAND: u8 = 7;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum UnoBot {
    /// This bot plays its first legal card, and always names red.
    First,
    Random,
    /// This bot weighs its cards, challenges likely bluffs, and catches those who do not call.
    Best,
}

impl Bot<Uno> for UnoBot {
    const ALL: &'static [Self] = &[Self::First, Self::Random, Self::Best];
    const STAND_IN: Option<Self> = Some(Self::Best);

    fn label(self) -> Label {
        match self {
            Self::First => Label::new("first", "Easy: plays its first card"),
            Self::Random => Label::new("random", "Erratic: plays at random"),
            Self::Best => Label::new("best", "Hard: plays to win"),
        }
    }

    fn rating(self) -> u32 {
        match self {
            Self::First | Self::Random => 1170,
            Self::Best => 1260,
        }
    }

    fn choose(self, view: &View, rng: &mut impl Rng) -> Option<Action> {
        if view.allows(Action::CallUno) {
            return Some(Action::CallUno);
        }

        let may_catch = view.allows(Action::Catch);
        let is_rival_exposed = view.exposed.is_some_and(|seat| Some(seat) != view.viewer);
        // Playing on during the grace would let them off before anyone could catch them.
        if is_rival_exposed && !may_catch {
            return None;
        }
        if self == Self::Best && may_catch {
            return Some(Action::Catch);
        }

        if view.allows(Action::JumpIn) && (self != Self::Best || cards_shed(view, view.top) >= 0) {
            return Some(Action::JumpIn);
        }
        let turn_view = view.turn_view()?;
        if view.stage == Stage::Swapping {
            return self.swap_partner(view, rng).map(Action::Swap);
        }

        let card = match self.take_turn(turn_view, || view.neighbours(), rng) {
            // A view lists cards, and not their places.
            Action::PlayAt(index) => *view.hand.get(usize::from(index))?,
            action => return Some(action),
        };
        if self != Self::Best {
            return Some(Action::Play(card));
        }
        // Of equals the last is taken, which is the card that the weights have picked.
        let cards = view.playable().chain([card]);
        cards
            .max_by_key(|&card| cards_shed(view, card))
            .map(Action::Play)
    }
}

/// Returns how many cards fewer the viewer would hold by the change of hands that a card brings.
fn cards_shed(view: &View, card: Card) -> i32 {
    let kept = view.hand.len() as i32 - 1;
    let Some(seat) = view
        .viewer
        .filter(|_| view.rules.house.seven_zero && kept > 0)
    else {
        return 0;
    };
    let seats = view.players.len();
    let giver = match card.rank() {
        Some(SWAPS) => smallest_other_hand(view),
        Some(PASSES_HANDS) if view.clockwise => Some(seat.previous(seats)),
        Some(PASSES_HANDS) => Some(seat.next(seats)),
        _ => None,
    };
    let giver = giver.and_then(|giver| view.players.get(giver.index()));
    giver.map_or(0, |giver| kept - i32::from(giver.cards))
}

fn other_seats(view: &View) -> impl Iterator<Item = Seat> {
    let seats = Seat::all().take(view.players.len());
    seats.filter(|&seat| Some(seat) != view.viewer)
}

fn smallest_other_hand(view: &View) -> Option<Seat> {
    other_seats(view).min_by_key(|seat| view.players[seat.index()].cards)
}

impl UnoBot {
    fn swap_partner(self, view: &View, rng: &mut impl Rng) -> Option<Seat> {
        match self {
            Self::First => other_seats(view).next(),
            Self::Random => other_seats(view).choose(rng),
            Self::Best => smallest_other_hand(view),
        }
    }

    /// Chooses the action of the player in turn.
    ///
    /// This is inlined, so that what a bot does not look at is never worked out.
    #[inline(always)]
    pub fn take_turn(
        self,
        turn_view: TurnView<'_>,
        neighbours: impl FnOnce() -> Neighbours,
        rng: &mut impl Rng,
    ) -> Action {
        if turn_view.may_call {
            return Action::CallUno;
        }

        let pass = turn_view.pass();
        match self {
            Self::First if turn_view.colour.is_none() => Action::Name(Colour::Red),
            Self::First => turn_view.choices().next().unwrap_or(pass),
            Self::Random => turn_view.choices().choose(rng).unwrap_or(pass),
            Self::Best => best_move(turn_view, &neighbours()).unwrap_or(pass),
        }
    }
}

fn best_move(turn_view: TurnView<'_>, neighbours: &Neighbours) -> Option<Action> {
    if let Some(action) = TUNED.pick(&turn_view, neighbours) {
        return Some(action);
    }
    let [_, _, previous] = neighbours;
    let suspects_bluff = turn_view.may_challenge && previous.cards >= SUSPICIOUS_HAND;
    suspects_bluff.then_some(Action::Challenge)
}
