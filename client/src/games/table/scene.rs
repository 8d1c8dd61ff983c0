//! What a board draws with. Places are points on a stage of 640 by 360, from its top left.

use egui::{
    Align2, Color32, FontId, Id, Pos2, Rect, Response, Sense, Ui, UiBuilder, Vec2, pos2, vec2,
};
use hordehall_shared::games::Seat;
use hordehall_shared::table::Table;

use crate::art::palette::{BONE, INK};
use crate::frame::Frame;
use crate::game_screen::RoomContext;
use crate::input::{KeyCode, PadButton};
use crate::picture::Sprite;
use crate::ui::{self, BODY, LARGE};

/// The log takes the rest.
pub(crate) const PLAY_WIDTH: f32 = 486.0;
pub(crate) const CENTRE: Pos2 = pos2(PLAY_WIDTH / 2.0, 120.0);
pub(crate) const BUTTONS_Y: f32 = 264.0;
const PROMPT_Y: f32 = 196.0;

/// The keys that press a button, how its face names them, and the gamepad's button for it.
#[derive(Clone, Copy)]
pub(crate) struct Shortcut(
    pub &'static str,
    pub &'static [KeyCode],
    pub Option<PadButton>,
);

impl Shortcut {
    pub(crate) const NONE: Self = Self("", &[], None);
    pub(crate) const ENTER: Self = Self(
        "Enter",
        &[KeyCode::Enter, KeyCode::NumpadEnter, KeyCode::Space],
        Some(PadButton::A),
    );
}

pub(crate) struct Scene<'a, T: Table> {
    pub frame: &'a Frame<'a>,
    pub context: &'a RoomContext<'a>,
    pub(super) ui: &'a mut Ui,
    pub(super) origin: Pos2,
    /// As it will be once `events` have been shown.
    pub view: &'a T::View,
    /// As it was before them.
    pub before: &'a T::View,
    /// Still to be shown. The first is showing, and `progress` is from 0 to 1 through it.
    pub events: &'a [T::Event],
    pub progress: f32,
    /// Seconds since the last event was shown.
    pub settled_for: Option<f32>,
    /// How much of the table's time has passed since `view` was made.
    pub age: std::time::Duration,
    pub(super) is_hurried: bool,
    pub(super) can_act: bool,
    pub(super) lately_sent: Option<T::Action>,
    pub(super) has_keys: bool,
}

impl<T: Table> Scene<'_, T> {
    /// Whether the player may make a move now, as far as the screen is concerned.
    pub(crate) fn is_ready(&self) -> bool {
        self.can_act
            && (self.is_hurried
                || self.events.is_empty() && self.lately_sent.is_none_or(T::is_aside))
    }

    /// An aside need not wait for anything to be shown.
    pub(crate) fn allows(&self, action: T::Action) -> bool {
        if T::is_aside(action) {
            self.can_act && self.lately_sent != Some(action)
        } else {
            self.is_ready()
        }
    }

    /// For things that move by themselves.
    pub(crate) fn seconds(&self) -> f32 {
        (self.ui.input(|input| input.time) % 3600.0) as f32
    }

    pub(crate) fn pressed(&self, Shortcut(_, keys, button): Shortcut) -> bool {
        let by_pad = button.is_some_and(|button| self.frame.gamepad.was_pressed(button));
        self.has_keys && (by_pad || keys.iter().any(|&key| self.frame.keyboard.was_pressed(key)))
    }

    /// As on whichever of keyboard and gamepad was used last.
    pub(crate) fn name_of(&self, Shortcut(name, _, button): Shortcut) -> &'static str {
        button
            .filter(|_| self.frame.gamepad.is_in_use())
            .map_or(name, PadButton::name)
    }

    pub(crate) fn place_of(&self, seat: Seat) -> Pos2 {
        super::seats::place(seat, self.context)
    }

    pub(super) fn on_screen(&self, rect: Rect) -> Rect {
        Rect::from_min_size(rect.min.round(), rect.size().round()).translate(self.origin.to_vec2())
    }

    pub(crate) fn fill(&self, rect: Rect, colour: Color32) {
        self.ui
            .painter()
            .rect_filled(self.on_screen(rect), 0, colour);
    }

    /// A rectangle without its corner pixels.
    pub(crate) fn tile(&self, rect: Rect, colour: Color32) {
        self.fill(rect.shrink2(vec2(1.0, 0.0)), colour);
        self.fill(rect.shrink2(vec2(0.0, 1.0)), colour);
    }

    pub(crate) fn triangle(&self, corners: [Pos2; 3], colour: Color32) {
        let corners = corners.map(|corner| corner + self.origin.to_vec2()).into();
        self.ui.painter().add(egui::Shape::convex_polygon(
            corners,
            colour,
            egui::Stroke::new(1.0, INK),
        ));
    }

    pub(crate) fn sprite(&self, sprite: Sprite, centre: Pos2, scale: f32, tint: Color32) {
        self.frame.assets.paint(
            self.ui.painter(),
            sprite,
            centre + self.origin.to_vec2(),
            scale,
            tint,
        );
    }

    pub(crate) fn figure(&self, name: &str, centre: Pos2, scale: f32, tint: Color32) {
        self.sprite(
            self.frame.assets.art.figure(name).frame(0),
            centre,
            scale,
            tint,
        );
    }

    /// Without an outline, for text on a plain ground.
    pub(crate) fn print(
        &self,
        at: Pos2,
        anchor: Align2,
        text: &str,
        font: FontId,
        colour: Color32,
    ) {
        let galley = self.ui.painter().layout_no_wrap(text.into(), font, colour);
        let rect = self.on_screen(anchor.anchor_size(at, galley.size()));
        self.ui.painter().galley(rect.min, galley, colour);
    }

    pub(crate) fn text(&self, centre: Pos2, text: &str, font: FontId, colour: Color32) {
        ui::outlined_text(
            self.ui.painter(),
            centre + self.origin.to_vec2(),
            Align2::CENTER_CENTER,
            text,
            font,
            colour,
        );
    }

    /// One line under the middle of the table, on what is happening or what to do.
    pub(crate) fn prompt(&self, text: &str, colour: Color32) {
        self.text(pos2(CENTRE.x, PROMPT_Y), text, BODY, colour);
    }

    /// News across the table, for as long as the current event shows.
    pub(crate) fn banner(&self, headline: &str, detail: &str, colour: Color32) {
        let open = (self.progress.min(1.0 - self.progress) * 10.0).min(1.0);
        let height = if detail.is_empty() { 30.0 } else { 46.0 };
        let band = Rect::from_center_size(CENTRE + vec2(0.0, 62.0), vec2(284.0, height * open));
        self.tile(band, INK);
        if open == 1.0 {
            self.text(band.center_top() + vec2(0.0, 14.0), headline, LARGE, colour);
            self.text(band.center_bottom() - vec2(0.0, 10.0), detail, BODY, BONE);
        }
    }

    pub(crate) fn region(&self, rect: Rect, id: &str) -> Response {
        self.ui
            .interact(self.on_screen(rect), Id::new(id), Sense::CLICK)
    }

    /// Like [`Self::region`], where things can be dragged too.
    pub(crate) fn drag_region(&self, rect: Rect, id: &str) -> Response {
        self.ui.interact(
            self.on_screen(rect),
            Id::new(id),
            Sense::CLICK | Sense::DRAG,
        )
    }

    pub(crate) fn to_stage(&self, on_screen: Pos2) -> Pos2 {
        on_screen - self.origin.to_vec2()
    }

    /// Where on the stage the pointer is, if it is over `region`.
    pub(crate) fn pointer_in(&self, region: &Response) -> Option<Pos2> {
        region
            .hover_pos()
            .or(region.interact_pointer_pos())
            .map(|at| self.to_stage(at))
    }

    /// Returns whether it was clicked, or its key pressed.
    pub(crate) fn button(
        &mut self,
        rect: Rect,
        text: &str,
        shortcut: Shortcut,
        primary: bool,
    ) -> bool {
        let text = if shortcut.0.is_empty() {
            text.into()
        } else {
            format!("{text} ({})", self.name_of(shortcut))
        };
        let place = UiBuilder::new()
            .id_salt(&text)
            .max_rect(self.on_screen(rect));
        let mut ui = self
            .ui
            .new_child(place.layout(egui::Layout::centered_and_justified(
                egui::Direction::TopDown,
            )));
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        let response = if primary {
            ui::primary_button(&mut ui, &text)
        } else {
            ui.button(text)
        };
        response.clicked() || self.pressed(shortcut)
    }

    /// Buttons side by side under the table. `None` keeps a place free, so that the others do not
    /// move under the pointer. `stressed` says that the first is the obvious one.
    pub(crate) fn offer(
        &mut self,
        choices: &[Option<(T::Action, String, Shortcut)>],
        stressed: bool,
    ) -> Option<T::Action> {
        const SIZE: Vec2 = vec2(132.0, 19.0);
        let mut chosen = None;
        for (nth, choice) in choices.iter().enumerate() {
            let x = CENTRE.x + (nth as f32 - (choices.len() - 1) as f32 / 2.0) * (SIZE.x + 6.0);
            if let Some((action, text, shortcut)) = choice
                && self.allows(*action)
                && self.button(
                    Rect::from_center_size(pos2(x, BUTTONS_Y), SIZE),
                    text,
                    *shortcut,
                    stressed && nth == 0,
                )
            {
                chosen = Some(*action);
            }
        }
        chosen
    }
}

/// From 0 to 1 as `progress` goes from `start` to `end`, slowing as it arrives.
pub(crate) fn arrive(progress: f32, start: f32, end: f32) -> f32 {
    1.0 - (1.0 - ((progress - start) / (end - start)).clamp(0.0, 1.0)).powi(3)
}
