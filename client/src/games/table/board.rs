//! A board is the part of the table's screen that each game writes for itself.

use egui::{Color32, Rect, Ui, vec2};
use hordehall_shared::games::Seat;
use hordehall_shared::table::Table;

use super::layout::{self, CENTRE};
use super::log::Log;
use super::scene::TableScene;
use crate::game_screen::{OptionsLayout, RoomContext};
use crate::profile::Control;
use crate::sound::Sound;
use crate::ui::Brush;

/// A board shows one turn-based game, and turns the player's input into that game's actions.
///
/// # Adding a game
///
/// 1. Implement this trait in a new folder of `games/`. `games/greed/` is the smallest example,
///    and `games/chess/` overrides the most.
/// 2. Add `table::entry::<YourBoard>()` to the list in `app/games.rs`.
///
/// # What a board holds
///
/// The server holds the game, and each frame's [`TableScene`] has the view of it. A board's own
/// fields are only for what the server does not know, such as the card that the cursor is on.
///
/// Each update from the server has a new view and the events that led to it. The screen plays
/// those one at a time, each for its [`Table::showing_time`], so a board needs no timers. It
/// draws [`TableScene::current_event`] as far along as [`TableScene::progress`] says.
///
/// # What happens in a frame
///
/// 1. If another game has begun, [`new_game`](Self::new_game) is called.
/// 2. If an event begins to show, its [`sound`](Self::sound) is played.
/// 3. [`draw_background`](Self::draw_background) draws the table.
/// 4. Each player's name plate is drawn at its [`plate_rect`](Self::plate_rect), with its
///    [`plate_text`](Self::plate_text) and the turn's timer.
/// 5. [`show`](Self::show) draws the game, and the action that it returns is sent.
/// 6. The sidebar is drawn around [`show_history`](Self::show_history), and then the
///    [`rules`](Self::rules) if they are open.
pub(crate) trait Board: Default {
    /// These are the game's rules in `shared/`, which name its view, events and actions.
    type Game: Table;

    /// Normally a move must wait until every event has been shown and a double click has passed.
    /// A game that is played against the clock sets this, and then waits for neither.
    const ALLOWS_FAST_MOVES: bool = false;

    /// A board on which the latest move stays to be seen needs no caption for it.
    const HAS_CAPTIONS: bool = true;
    /// The button for nudging a player, or for joining the game, goes here.
    const WAITING_BUTTON: Rect = layout::WAITING_BUTTON;
    /// This says when a latecomer gets a seat, as in "at the next hand".
    const NEXT_CHANCE_TO_JOIN: &'static str;

    const BLURB: &'static str;
    const OPTIONS: OptionsLayout;
    /// These are all that the board listens to, for the settings to list.
    const CONTROLS: &'static [Control];

    fn draw_cover(brush: &Brush<'_>, place: Rect);

    /// Draws a small picture of a saved game.
    fn draw_moment(brush: &Brush<'_>, place: Rect, view: &View<Self>);

    /// Returns the text of the "How to play" dialog. The view says which options are in force.
    fn rules(view: &View<Self>) -> Vec<Paragraph>;

    /// Returns the sound to play as an event begins to show.
    fn sound(event: &Event<Self>) -> Option<Sound>;

    /// Returns the line under a player's name, such as their score.
    fn plate_text(scene: &TableScene<'_, Self::Game>, seat: Seat) -> String;

    /// Returns a further line for a player's plate. By default there is none.
    fn plate_score(_scene: &TableScene<'_, Self::Game>, _seat: Seat) -> Option<String> {
        None
    }

    /// Draws what is on the table, and returns what the player has chosen to do in this frame.
    ///
    /// The action is sent only if [`TableScene::can_send`] allows it. The server checks that it is
    /// legal, and tells the player why if it is not.
    fn show(&mut self, scene: &mut TableScene<'_, Self::Game>) -> Option<Action<Self>>;

    /// Forgets whatever must not carry over from one game to the next. By default all is kept.
    fn new_game(&mut self) {}

    /// Draws what lies under the name plates. By default that is the card table.
    fn draw_background(scene: &TableScene<'_, Self::Game>) {
        let table = scene.frame.assets.art.table;
        scene.sprite(table, CENTRE + vec2(0.0, 12.0), 1.0, Color32::WHITE);
    }

    /// Returns where a player's name plate goes. By default the players sit round the table.
    fn plate_rect(&self, scene: &TableScene<'_, Self::Game>, seat: Seat) -> Rect {
        layout::plate_rect(seat, scene.context)
    }

    /// Fills the middle of the sidebar. By default it shows the log of events.
    fn show_history(&mut self, ui: &mut Ui, context: &RoomContext<'_>, log: &Log) {
        log.show(ui, context);
    }
}

type View<B> = <<B as Board>::Game as Table>::View;
type Event<B> = <<B as Board>::Game as Table>::Event;
pub(super) type Action<B> = <<B as Board>::Game as Table>::Action;

/// This is one paragraph of a game's rules.
pub(crate) struct Paragraph {
    pub(super) heading: &'static str,
    pub(super) text: String,
}

impl Paragraph {
    pub(crate) fn new(heading: &'static str, text: impl Into<String>) -> Self {
        Self {
            heading,
            text: text.into(),
        }
    }
}
