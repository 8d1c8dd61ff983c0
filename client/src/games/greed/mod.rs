//! This is the board of Greed, the dice game.

mod dice;
mod hint;
mod picker;
mod pictures;
mod scoring_card;
mod turn;
mod words;

use egui::Rect;
use hordehall_shared::games::Seat;
use hordehall_shared::greed::{
    Action, Event, FARKLE, Greed, RULES_OPTION, TARGET_OPTION, View, farkle,
};

use crate::game_screen::OptionsLayout;
use crate::games::table::{self, ActionButton, Board, ButtonStyle, Paragraph, TableScene};
use crate::input::{KeyCode, PadButton};
use crate::profile::Control;
use crate::sound::Sound;
use crate::ui::Brush;
use dice::Throw;
use hint::HintSwitch;
use picker::{PICK, Picker};

const ROLL: Control =
    Control::new("greed_roll", "Roll", &[KeyCode::KeyR, KeyCode::Space]).with_pad(PadButton::A);
const BANK: Control = Control::new("greed_bank", "Bank", &[KeyCode::KeyB]).with_pad(PadButton::X);

/// Banked points fly to their player's plate, and join the total at this much of the event.
const POINTS_ARRIVE: f32 = 0.8;

#[derive(Default)]
pub(crate) struct GreedBoard {
    picker: Picker,
    hint: HintSwitch,
}

impl Board for GreedBoard {
    type Game = Greed;

    const NEXT_CHANCE_TO_JOIN: &'static str = "at the next round";
    const BLURB: &'static str = "Roll on for more, or bank before you go bust. For 2 to 8 players.";
    const OPTIONS: OptionsLayout = OptionsLayout {
        pictured: RULES_OPTION,
        draw_choice: pictures::draw_choice,
        describe_choice: pictures::describe_choice,
        favourite: Some(FARKLE),
        in_view: &[TARGET_OPTION],
    };
    const CONTROLS: &'static [Control] = &[
        ROLL,
        BANK,
        table::PREVIOUS,
        table::NEXT,
        PICK,
        table::HINT,
        table::NUDGE,
        table::LET_BOT_PLAY,
        table::RULES,
    ];

    fn draw_cover(brush: &Brush<'_>, place: Rect) {
        pictures::draw_cover(brush, place);
    }

    fn draw_moment(brush: &Brush<'_>, place: Rect, view: &View) {
        pictures::draw_moment(brush, place, view);
    }

    fn rules(view: &View) -> Vec<Paragraph> {
        words::rules(view.rules)
    }

    fn sound(event: &Event) -> Option<Sound> {
        Some(match event {
            Event::Rolled { .. } | Event::Threw { .. } => Sound::Dice,
            Event::Kept { .. } => Sound::Step,
            Event::Bust { .. } => Sound::Hurt,
            Event::Banked { .. } => Sound::Pickup,
            Event::LastRound { .. } => Sound::Warning,
        })
    }

    fn plate_text(scene: &TableScene<'_, Greed>, seat: Seat) -> String {
        let is_banking = |event: &Event| matches!(event, Event::Banked { .. });
        let has_arrived =
            scene.current_event().is_some_and(is_banking) && scene.progress >= POINTS_ARRIVE;
        let view = if scene.events.iter().any(is_banking) && !has_arrived {
            scene.view_before
        } else {
            scene.view
        };
        match view.totals.get(seat.index()) {
            Some(total) if !view.is_out(seat) => format!("{total}/{}", view.rules.target),
            _ => "not in yet".into(),
        }
    }

    fn show(&mut self, scene: &mut TableScene<'_, Greed>) -> Option<Action> {
        let picking = self.picker.update(scene);
        turn::draw(scene, picking);
        if let Some(throw) = picking {
            self.picker.draw_cursor(scene, throw);
        }
        scoring_card::draw(scene, scene.view.rules.variant);
        if !scene.context.is_replay() {
            self.hint.show(scene, &mut self.picker);
        }
        show_buttons(scene, picking)
    }
}

fn show_buttons(scene: &mut TableScene<'_, Greed>, picking: Option<Throw>) -> Option<Action> {
    let view = scene.view;
    let is_our_turn = view.turn.is_some() && view.turn == view.viewer;
    if !is_our_turn {
        return None;
    }

    let roll_button = |action, dice| match dice {
        1 => ActionButton::new(action, "Roll 1 die", ROLL),
        _ => ActionButton::new(action, format!("Roll {dice} dice"), ROLL),
    };
    let roll = match picking {
        Some(throw) => farkle::keep(&throw.roll, throw.raised)
            .map(|keep| roll_button(Action::KeepAndRoll(keep.selection), keep.next_dice)),
        None => Some(roll_button(Action::Roll, view.dice_left())),
    };
    let points = view.bankable();
    let bank =
        (points > 0).then(|| ActionButton::new(Action::Bank, format!("Bank {points}"), BANK));
    scene.action_row(&[roll, bank], ButtonStyle::Primary)
}
