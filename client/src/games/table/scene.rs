//! A scene is all that a board reads from and draws on during one frame.

use std::ops::Deref;
use std::time::Duration;

use egui::{Id, Pos2, Rect, Response, Sense, Ui};
use hordehall_shared::games::Seat;
use hordehall_shared::table::Table;

use super::controls::{NEXT, PREVIOUS};
use super::layout;
use super::playback::Playback;
use crate::frame::Frame;
use crate::game_screen::RoomContext;
use crate::profile::Control;
use crate::ui::Brush;

/// A scene has the state of the game `T`, the player's input, and the means to draw.
///
/// Its positions are points on a canvas of 640 by 360, measured from the top left. It draws as
/// the [`Brush`] that it holds, and the methods that add buttons are in `buttons.rs`.
pub(crate) struct TableScene<'a, T: Table> {
    pub frame: &'a Frame<'a>,
    pub context: &'a RoomContext<'a>,
    /// This is the game as it will be once `events` have been shown.
    pub view: &'a T::View,
    /// This is the game as it was before the latest update, until all of that update's events have
    /// been shown. From then on it is the same as `view`.
    pub view_before: &'a T::View,
    /// So much of the table's time has passed since `view` was made.
    pub view_age: Duration,
    /// These are still to be shown, and the first is showing now.
    pub events: &'a [T::Event],
    /// These events of the latest update have been shown already.
    pub events_shown: &'a [T::Event],
    /// This goes from 0 to 1 while the first of `events` shows.
    pub progress: f32,
    /// This is `None` while an event is showing.
    pub seconds_since_last_event: Option<f32>,
    pub(super) ui: &'a mut Ui,
    brush: Brush<'a>,
    limits: InputLimits<T>,
}

/// These decide which of the player's input counts in this frame.
pub(super) struct InputLimits<T: Table> {
    /// No menu is open over the game.
    pub has_keys: bool,
    /// The game is running, we have a seat in it, and no bot is playing that seat for us.
    pub is_playing: bool,
    pub allows_fast_moves: bool,
    /// We sent this so lately that a click now may be the second half of a double click.
    pub just_sent: Option<T::Action>,
}

impl<'a, T: Table> TableScene<'a, T> {
    pub(super) fn new(
        frame: &'a Frame<'a>,
        context: &'a RoomContext<'a>,
        ui: &'a mut Ui,
        origin: Pos2,
        playback: &'a Playback<T>,
        limits: InputLimits<T>,
    ) -> Self {
        Self {
            frame,
            context,
            view: playback.view(),
            view_before: playback.view_before(),
            view_age: playback.view_age(&context.room.phase, frame.now),
            events: playback.events(),
            events_shown: playback.events_shown(),
            progress: playback.progress(),
            seconds_since_last_event: playback.seconds_since_last_event(frame.now),
            brush: Brush::at(frame.assets, ui.painter(), origin),
            ui,
            limits,
        }
    }

    pub(crate) fn current_event(&self) -> Option<&'a T::Event> {
        self.events.first()
    }

    pub(crate) fn is_animating(&self) -> bool {
        !self.events.is_empty()
    }

    /// Returns whether the screen would send a move now. Whose turn it is makes no difference.
    pub(crate) fn can_move(&self) -> bool {
        if !self.can_act() {
            return false;
        }
        let has_just_moved = self.limits.just_sent.is_some_and(|sent| !T::is_aside(sent));
        let must_wait = self.is_animating() || has_just_moved;
        self.limits.allows_fast_moves || !must_wait
    }

    /// Returns whether the screen would send this action now. An aside waits for no animation.
    pub(crate) fn can_send(&self, action: T::Action) -> bool {
        if T::is_aside(action) {
            self.can_act() && self.limits.just_sent != Some(action)
        } else {
            self.can_move()
        }
    }

    fn can_act(&self) -> bool {
        self.limits.is_playing && self.limits.has_keys
    }

    /// Returns the middle of a seat's name plate, where the players sit round the table.
    pub(crate) fn seat_position(&self, seat: Seat) -> Pos2 {
        layout::seat_position(seat, self.context)
    }

    pub(crate) fn pressed(&self, control: Control) -> bool {
        self.limits.has_keys && self.frame.was_pressed(control)
    }

    /// Moves a cursor among so many things, by the keys for the next and the previous.
    pub(crate) fn step_cursor(&self, mut cursor: usize, count: usize) -> usize {
        if self.pressed(NEXT) {
            cursor += 1;
        }
        if self.pressed(PREVIOUS) {
            cursor += count - 1;
        }
        cursor % count
    }

    /// Makes a part of the canvas clickable. No other region may have the same `id`.
    pub(crate) fn click_region(&self, rect: Rect, id: &str) -> Response {
        self.region(rect, id, Sense::CLICK)
    }

    /// Makes a part of the canvas both clickable and draggable.
    pub(crate) fn drag_region(&self, rect: Rect, id: &str) -> Response {
        self.region(rect, id, Sense::CLICK | Sense::DRAG)
    }

    fn region(&self, rect: Rect, id: &str, sense: Sense) -> Response {
        self.ui
            .interact(self.to_window(rect), Id::unique(id), sense)
    }

    /// Returns where on the canvas the pointer is, if it is over `region`.
    pub(crate) fn pointer_in(&self, region: &Response) -> Option<Pos2> {
        let in_window = region.hover_pos().or(region.interact_pointer_pos())?;
        Some(self.to_canvas(in_window))
    }
}

impl<'a, T: Table> Deref for TableScene<'a, T> {
    type Target = Brush<'a>;

    fn deref(&self) -> &Brush<'a> {
        &self.brush
    }
}
