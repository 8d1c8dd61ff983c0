//! In a casual game, a player may take their latest move back if the other agrees.

use super::messages::{Casual, Event};
use super::{Chess, colour_of};
use crate::games::Seat;
use crate::table::Illegal;

impl Chess {
    /// Returns how many plies would go, which are the seat's latest and any answer to it.
    fn plies_to_take_back(&self, seat: Seat) -> Option<usize> {
        let has_been_answered = colour_of(seat, self.white) == self.turn();
        let plies = 1 + usize::from(has_been_answered);
        (plies <= self.line.moves().len()).then_some(plies)
    }

    pub(super) fn ask_takeback(
        &mut self,
        seat: Seat,
        emit: &mut impl FnMut(Event),
    ) -> Result<(), Illegal> {
        let has_moved = self.plies_to_take_back(seat).is_some();
        let casual = self
            .casual
            .as_mut()
            .ok_or(Illegal("Moves are taken back only in a casual game."))?;
        if !has_moved {
            return Err(Illegal("You have no move to take back."));
        }
        // Otherwise asking would be a way to pester.
        if casual.asked_by.is_some() || casual.is_declined {
            return Err(Illegal(
                "A takeback has been asked for already; play on for a move first.",
            ));
        }
        casual.asked_by = Some(seat);
        emit(Event::AskedTakeback { seat });
        Ok(())
    }

    pub(super) fn accept_takeback(
        &mut self,
        seat: Seat,
        emit: &mut impl FnMut(Event),
    ) -> Result<(), Illegal> {
        let asker = self.takeback_asked_of(seat)?;
        self.line
            .take_back(self.plies_to_take_back(asker).unwrap_or(0));
        self.casual = Some(Casual::default());
        self.draw_offer = None;
        emit(Event::TookBack { seat: asker });
        Ok(())
    }

    pub(super) fn decline_takeback(
        &mut self,
        seat: Seat,
        emit: &mut impl FnMut(Event),
    ) -> Result<(), Illegal> {
        self.takeback_asked_of(seat)?;
        self.casual = Some(Casual {
            asked_by: None,
            is_declined: true,
        });
        emit(Event::DeclinedTakeback { seat });
        Ok(())
    }

    fn takeback_asked_of(&self, seat: Seat) -> Result<Seat, Illegal> {
        let asker = self.casual.and_then(|casual| casual.asked_by);
        asker
            .filter(|&asker| asker != seat)
            .ok_or(Illegal("Nobody has asked you for a takeback."))
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::super::{Action::*, Level, View, setup};
    use super::*;
    use crate::games::Opening;
    use crate::protocol::Choices;
    use crate::table::{Bot, Table, TableView};

    fn after(stakes: &str, moves: &str) -> Chess {
        let mut options = setup::options();
        assert!(
            options
                .iter_mut()
                .any(|option| option.label.id == "stakes" && option.choose(stakes))
        );
        let opening = Opening {
            seats: 2,
            round: 0,
            seed: 1,
        };
        let mut game = setup::start(Choices(&options), opening);
        for played in moves.split_whitespace() {
            let seat = game.waiting_for().unwrap();
            game.act(seat, Move(played.parse().unwrap()), &mut drop)
                .unwrap();
        }
        game
    }

    fn is_allowed(game: &mut Chess, seat: u8, action: super::super::Action) -> bool {
        game.act(Seat(seat), action, &mut drop).is_ok()
    }

    #[test]
    fn a_takeback_needs_consent_and_gives_the_asker_their_move_again() {
        for (asker, plies_left) in [(0, 2), (1, 1)] {
            let mut game = after("casual", "e2e4 e7e5 g1f3");
            assert!(is_allowed(&mut game, asker, AskTakeback));
            assert!(!is_allowed(&mut game, asker, AcceptTakeback));
            let mut game = Chess::load(game.save()).unwrap();
            assert!(is_allowed(&mut game, 1 - asker, AcceptTakeback));
            assert_eq!(game.line.moves().len(), plies_left);
            assert_eq!(game.waiting_for(), Some(Seat(asker)));
            assert_eq!(game.why_unranked(), Some("casual"));
        }
    }

    #[test]
    fn there_is_none_in_a_ranked_game_before_a_move_or_twice_running() {
        assert!(!is_allowed(&mut after("ranked", "e2e4"), 0, AskTakeback));
        let mut game = after("casual", "e2e4");
        assert!(!is_allowed(&mut game, 1, AskTakeback));
        assert!(is_allowed(&mut game, 0, AskTakeback));
        assert!(is_allowed(&mut game, 1, DeclineTakeback));
        assert!(!is_allowed(&mut game, 0, AskTakeback));

        assert!(is_allowed(&mut game, 1, Move("e7e5".parse().unwrap())));
        assert!(is_allowed(&mut game, 1, AskTakeback));
        assert!(is_allowed(&mut game, 0, Move("g1f3".parse().unwrap())));
        assert!(
            !is_allowed(&mut game, 0, AcceptTakeback),
            "playing on declines"
        );
    }

    #[test]
    fn the_computer_agrees_whoever_is_to_move() {
        for moves in ["e2e4", "e2e4 e7e5"] {
            let mut game = after("casual", moves);
            assert!(is_allowed(&mut game, 0, AskTakeback));
            let view = View::from_payload(&game.view(Some(Seat(1))).to_payload()).unwrap();
            let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(0);
            assert_eq!(Level::TOP.time_to_think(&view), None);
            assert_eq!(Level::TOP.choose(&view, &mut rng), Some(AcceptTakeback));
        }
    }
}
