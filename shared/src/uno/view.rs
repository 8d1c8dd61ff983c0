//! A view is what one viewer may know of a game of Uno: their own cards, and what lies open on the
//! table.

use super::messages::{Player, Stage, View};
use super::{TurnPhase, Uno};
use crate::games::Seat;

impl Uno {
    /// Returns what everyone knows of one player.
    pub(super) fn player(&self, seat: Seat) -> Player {
        let index = seat.index();
        Player {
            cards: self.hands[index].len() as u8,
            total: self.totals[index],
            called_uno: self.called_uno[index],
            clues: self.clues[index],
        }
    }

    fn stage(&self) -> Stage {
        match self.phase {
            TurnPhase::Choose => Stage::Choosing,
            TurnPhase::PlayDrawn => Stage::Deciding,
            TurnPhase::Name { .. } => Stage::Naming,
            TurnPhase::Swap => Stage::Swapping,
            TurnPhase::Over { winner, .. } => Stage::Over {
                winner,
                hands: self.hands.iter().map(|hand| hand.to_vec()).collect(),
            },
        }
    }

    /// Builds a view from what is public, and then adds what only the viewer's seat may know.
    pub(super) fn view_for(&self, viewer: Option<Seat>) -> View {
        let seats = Seat::all().take(self.hands.len());
        let mut view = View {
            viewer,
            rules: self.rules,
            hand_number: self.hand_number,
            hand: Vec::new(),
            legal: Vec::new(),
            players: seats.map(|seat| self.player(seat)).collect(),
            top: self.top,
            discards: self.discards.clone(),
            cards_to_draw: self.draw_pile.len() as u8,
            colour: self.settled_colour(),
            clockwise: self.clockwise,
            turn: self.turn,
            stage: self.stage(),
            owed: self.owed,
            exposed: self.exposed.map(|exposed| exposed.seat),
        };
        if let Some(seat) = viewer {
            view.hand = self.hand(seat).to_vec();
            view.legal = self.legal_actions(seat);
        }
        view
    }
}
