//! A casual game has takebacks, and a hint for whoever plays the computer.

use std::sync::mpsc::{self, Receiver};

use egui::Rect;
use hordehall_shared::chess::{Action, Chess, Level, Line, Move, View};
use hordehall_shared::table::Bot;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::controls::{TAKE_BACK, TAKE_BACK_BY_KEY};
use crate::games::table::{HINT, TableScene};

#[derive(Default)]
pub(super) struct Helps {
    hint: Option<Hint>,
}

struct Hint {
    /// It is for the position after these moves.
    after: Vec<Move>,
    search: Receiver<Option<Action>>,
    found: Option<Move>,
}

impl Helps {
    /// Returns the move that has been found for the present position, if one was asked for.
    pub(super) fn hinted_move(&mut self, view: &View) -> Option<Move> {
        self.hint.take_if(|hint| hint.after != view.moves);
        let hint = self.hint.as_mut()?;
        if let Ok(Some(Action::Move(found))) = hint.search.try_recv() {
            hint.found = Some(found);
        }
        hint.found
    }

    pub(super) fn show(
        &mut self,
        scene: &mut TableScene<'_, Chess>,
        line: &Line,
        [left, right]: [Rect; 2],
    ) -> Option<Action> {
        let view = scene.view;
        let casual = view
            .casual
            .filter(|_| view.ending.is_none() && scene.can_move())?;
        let own = view.colour_of(view.viewer?);
        let is_our_turn = line.now().turn() == own;

        let has_computer = scene
            .context
            .room
            .seats
            .iter()
            .any(|seat| seat.bot.is_some());
        if has_computer && is_our_turn && scene.button(right, "Hint", HINT) && self.hint.is_none() {
            self.hint = Some(Hint::search_for(view));
        }

        let has_moved = view.moves.len() > usize::from(is_our_turn);
        let may_ask = has_moved && casual.asked_by.is_none() && !casual.is_declined;
        // While we wait for a person, the gamepad's button nudges them or claims the win.
        let is_button_shared = !is_our_turn && !has_computer;
        let control = if is_button_shared {
            TAKE_BACK_BY_KEY
        } else {
            TAKE_BACK
        };
        (may_ask && scene.button(left, "Undo", control)).then_some(Action::AskTakeback)
    }
}

impl Hint {
    /// The search takes a moment, so a thread does it.
    fn search_for(view: &View) -> Self {
        let (sender, search) = mpsc::channel();
        let position = View {
            offer: None,
            casual: None,
            ..view.clone()
        };
        std::thread::spawn(move || {
            // The player may have moved meanwhile.
            let _ = sender.send(Level::TOP.choose(&position, &mut ChaCha8Rng::seed_from_u64(0)));
        });
        Self {
            after: view.moves.clone(),
            search,
            found: None,
        }
    }
}
