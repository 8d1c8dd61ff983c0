//! These are Uno's bots. Each gets part of a view, so none knows more than a person in its seat.

use rand::Rng;
use rand::seq::IteratorRandom;

use super::Uno;
use super::card::Colour;
use super::messages::{Action, View};
use super::turn_view::{Neighbours, TurnView};
use super::weights::TUNED;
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
            Self::First => Label::new("first", "Plays its first card"),
            Self::Random => Label::new("random", "Plays at random"),
            Self::Best => Label::new("best", "Plays to win"),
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

        match self.take_turn(view.turn_view()?, || view.neighbours(), rng) {
            // A view lists cards, and not their places.
            Action::PlayAt(index) => {
                let card = *view.hand.get(usize::from(index))?;
                Some(Action::Play(card))
            }
            action => Some(action),
        }
    }
}

impl UnoBot {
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
