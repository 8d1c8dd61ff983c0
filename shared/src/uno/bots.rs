//! Uno's computer players. Each gets part of a view, so none knows more than a person in its seat.

use rand::Rng;
use rand::seq::IteratorRandom;

use super::{Action, Colour, Glance, Neighbours, Uno, View, Weights};
use crate::protocol::Label;
use crate::table::Bot;

/// The more cards the accused holds, the likelier that one of them had the colour.
const SUSPICIOUS_HAND: u8 = 7;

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

    fn rating(self) -> u32 {
        if self == Self::Best { 1260 } else { 1170 }
    }

    fn choose(self, view: &View, rng: &mut impl Rng) -> Option<Action> {
        if view.allows(Action::CallUno) {
            return Some(Action::CallUno);
        }
        // Playing on during the grace would let them off before anyone could catch them.
        if view.exposed.is_some_and(|seat| Some(seat) != view.viewer) && !view.allows(Action::Catch)
        {
            return None;
        }
        if self == Self::Best && view.allows(Action::Catch) {
            return Some(Action::Catch);
        }
        match self.take_turn(view.glance()?, || view.neighbours(), rng) {
            Action::PlayAt(index) => view.hand.get(usize::from(index)).copied().map(Action::Play),
            action => Some(action),
        }
    }
}

impl UnoBot {
    /// Inlined, so that what a bot does not look at is never worked out.
    #[inline(always)]
    pub fn take_turn(
        self,
        glance: Glance<'_>,
        neighbours: impl FnOnce() -> Neighbours,
        rng: &mut impl Rng,
    ) -> Action {
        let pass = glance.pass();
        match self {
            _ if glance.may_call => Action::CallUno,
            Self::First if glance.colour.is_none() => Action::Name(Colour::Red),
            Self::First => glance.choices().next().unwrap_or(pass),
            Self::Random => glance.choices().choose(rng).unwrap_or(pass),
            Self::Best => best_move(glance, &neighbours()).unwrap_or(pass),
        }
    }
}

fn best_move(glance: Glance<'_>, neighbours @ [.., previous]: &Neighbours) -> Option<Action> {
    let suspects = glance.may_challenge && previous.cards >= SUSPICIOUS_HAND;
    Weights::tuned()
        .pick(&glance, neighbours)
        .or(suspects.then_some(Action::Challenge))
}
