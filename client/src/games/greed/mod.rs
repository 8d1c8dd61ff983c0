//! This is the board of Greed, the dice game.

mod dice;
mod hint;
mod scoring_card;
mod turn;
mod words;

use hordehall_shared::games::Seat;
use hordehall_shared::greed::{Action, Event, Greed, View};

use crate::games::table::{ActionButton, Board, ButtonStyle, Paragraph, Shortcut, TableScene};
use crate::input::{KeyCode, PadButton};
use crate::sound::Sound;
use hint::HintSwitch;
use turn::TurnDisplay;

const ROLL: Shortcut =
    Shortcut::named("R", &[KeyCode::KeyR, KeyCode::Space]).with_pad(PadButton::A);
const BANK: Shortcut = Shortcut::named("B", &[KeyCode::KeyB]).with_pad(PadButton::X);

/// Banked points fly to their player's plate, and join the total at this much of the event.
const POINTS_ARRIVE: f32 = 0.8;

#[derive(Default)]
pub(crate) struct GreedBoard {
    turn: TurnDisplay,
    hint: HintSwitch,
}

impl Board for GreedBoard {
    type Game = Greed;

    fn rules(_: &View) -> Vec<Paragraph> {
        words::rules()
    }

    fn sound(event: &Event) -> Option<Sound> {
        Some(match event {
            Event::Rolled { .. } => Sound::Dice,
            Event::Bust { .. } => Sound::Hurt,
            Event::Banked { .. } => Sound::Pickup,
            Event::LastRound { .. } => Sound::Warning,
        })
    }

    fn plate_text(scene: &TableScene<'_, Greed>, seat: Seat) -> String {
        let is_banking = matches!(scene.current_event(), Some(Event::Banked { .. }));
        let view = if is_banking && scene.progress < POINTS_ARRIVE {
            scene.view_before
        } else {
            scene.view
        };
        match view.totals.get(seat.index()) {
            None | Some(0) => "not in yet".into(),
            Some(total) => total.to_string(),
        }
    }

    fn show(&mut self, scene: &mut TableScene<'_, Greed>) -> Option<Action> {
        self.turn.draw(scene);
        scoring_card::draw(scene);
        self.hint.show(scene);
        show_buttons(scene)
    }
}

fn show_buttons(scene: &mut TableScene<'_, Greed>) -> Option<Action> {
    let view = scene.view;
    let is_our_turn = view.turn.is_some() && view.turn == view.viewer;
    if !is_our_turn {
        return None;
    }

    let roll_text = match view.dice_left() {
        1 => "Roll 1 die".into(),
        dice => format!("Roll {dice} dice"),
    };
    let roll = ActionButton::new(Action::Roll, roll_text, ROLL);
    let bank = match view.at_risk() {
        0 => None,
        points => Some(ActionButton::new(
            Action::Bank,
            format!("Bank {points}"),
            BANK,
        )),
    };
    scene.action_row(&[Some(roll), bank], ButtonStyle::Primary)
}
