//! The tutorial teaches the controls during a first match, one hint at a time.

use hordehall_shared::survivor::Input;
use hordehall_shared::survivor::time::{STEPS_PER_SECOND, Tick};

use crate::frame::Frame;
use crate::profile::{Control, Preferences};

/// A lesson stays for this long after it has been learnt, so that it can be read.
const READING_STEPS: u32 = 4 * STEPS_PER_SECOND;

#[derive(Default)]
pub(super) struct Tutorial {
    lesson: Lesson,
    /// This is when the player first did what the lesson asks.
    learnt_at: Option<Tick>,
}

#[derive(Default, Clone, Copy)]
enum Lesson {
    #[default]
    Move,
    Storm,
    Dash,
    Gems,
    Menu,
}

impl Tutorial {
    /// Goes on to the next lesson when it is due. After the last, it turns the hints off.
    pub(super) fn advance(&mut self, input: Input, tick: Tick, preferences: &mut Preferences) {
        if self.learnt_at.is_none() && self.lesson.is_learnt_by(input) {
            self.learnt_at = Some(tick);
        }
        let Some(learnt_at) = self.learnt_at else {
            return;
        };
        // The tick goes back when a slot is loaded or the next match begins.
        if tick.0.abs_diff(learnt_at.0) <= READING_STEPS {
            return;
        }

        self.learnt_at = None;
        match self.lesson.next() {
            Some(next) => self.lesson = next,
            None => {
                // It begins again if the player turns the hints back on.
                self.lesson = Lesson::default();
                preferences.hints = false;
            }
        }
    }

    pub(super) fn text(&self, frame: &Frame<'_>) -> String {
        match self.lesson {
            Lesson::Move => {
                let to_move = frame.prompt_to_move();
                format!("{to_move}: move. Your weapons fire by themselves")
            }
            Lesson::Storm => {
                let storm = frame.prompt(Control::STORM);
                format!("{storm}: call the storm on the mightiest enemies")
            }
            Lesson::Dash => {
                let dash = frame.prompt(Control::DASH);
                format!("{dash}: your hero's own move. Nothing hurts you during it")
            }
            Lesson::Gems => "Gather gems to level up, and keep out of anything pink".into(),
            Lesson::Menu => {
                let menu = frame.prompt_for_menu();
                let save = frame.prompt(Control::SAVE);
                let chat = frame.prompt(Control::CHAT);
                let build = frame.prompt(Control::BUILD);
                let ping = frame.prompt(Control::PING);
                format!(
                    "{build}: your build.  {ping}: ping.  {menu}: menu.  {save}: save.  {chat}: chat"
                )
            }
        }
    }
}

impl Lesson {
    fn is_learnt_by(self, input: Input) -> bool {
        match self {
            Self::Move => input.is_steered(),
            Self::Storm => input.attack,
            Self::Dash => input.dash,
            // These need only be read.
            Self::Gems | Self::Menu => true,
        }
    }

    fn next(self) -> Option<Self> {
        match self {
            Self::Move => Some(Self::Storm),
            Self::Storm => Some(Self::Dash),
            Self::Dash => Some(Self::Gems),
            Self::Gems => Some(Self::Menu),
            Self::Menu => None,
        }
    }
}
