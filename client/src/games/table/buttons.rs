//! A board adds buttons with these methods of its scene.

use egui::{Button, Direction, Layout, Rect, Sense, TextWrapMode, UiBuilder, Vec2, pos2, vec2};
use hordehall_shared::table::Table;

use super::layout::{BUTTON_HEIGHT, BUTTONS_Y, CENTRE, offset_in_row};
use super::scene::TableScene;
use crate::profile::Control;
use crate::ui;

const ACTION_BUTTON_SIZE: Vec2 = vec2(132.0, BUTTON_HEIGHT);
const ACTION_BUTTON_SPACING: f32 = ACTION_BUTTON_SIZE.x + 6.0;

#[derive(Clone, Copy)]
pub(crate) enum ButtonStyle {
    Plain,
    /// The button stands out, as it is the obvious one to press.
    Primary,
}

/// This button of the row under the table stands for one of the game's actions.
pub(crate) struct ActionButton<T: Table> {
    action: T::Action,
    text: String,
    control: Control,
}

impl<T: Table> ActionButton<T> {
    pub(crate) fn new(action: T::Action, text: impl Into<String>, control: Control) -> Self {
        Self {
            action,
            text: text.into(),
            control,
        }
    }
}

impl<T: Table> TableScene<'_, T> {
    /// Adds a button that names its control, and returns whether either was pressed.
    pub(crate) fn button(&mut self, rect: Rect, text: &str, control: Control) -> bool {
        self.styled_button(rect, text, control, ButtonStyle::Plain)
    }

    /// This is like [`Self::button`], for the one that is the obvious choice.
    pub(crate) fn primary_button(&mut self, rect: Rect, text: &str, control: Control) -> bool {
        self.styled_button(rect, text, control, ButtonStyle::Primary)
    }

    /// Adds a row of buttons under the table, and returns the action that was chosen.
    ///
    /// A slot that is `None` stays empty, so that the others do not move under the pointer. So
    /// does one whose action cannot be sent now.
    pub(crate) fn action_row(
        &mut self,
        slots: &[Option<ActionButton<T>>],
        first_style: ButtonStyle,
    ) -> Option<T::Action> {
        let mut chosen = None;
        for (index, slot) in slots.iter().enumerate() {
            let Some(button) = slot else {
                continue;
            };
            if !self.can_send(button.action) {
                continue;
            }

            let x = CENTRE.x + offset_in_row(index, slots.len(), ACTION_BUTTON_SPACING);
            let rect = Rect::from_center_size(pos2(x, BUTTONS_Y), ACTION_BUTTON_SIZE);
            let style = if index == 0 {
                first_style
            } else {
                ButtonStyle::Plain
            };
            if self.styled_button(rect, &button.text, button.control, style) {
                chosen = Some(button.action);
            }
        }
        chosen
    }

    fn styled_button(
        &mut self,
        rect: Rect,
        text: &str,
        control: Control,
        style: ButtonStyle,
    ) -> bool {
        let label = self.frame.label(text, control);
        self.pointer_button(rect, &label, style) || self.pressed(control)
    }

    /// Adds a button that says only `label`, and returns whether it was clicked.
    pub(crate) fn pointer_button(&mut self, rect: Rect, label: &str, style: ButtonStyle) -> bool {
        let builder = UiBuilder::new()
            .id_salt(label)
            .max_rect(self.to_window(rect))
            .layout(Layout::centered_and_justified(Direction::TopDown));
        let mut ui = self.ui.new_child(builder);
        ui.style_mut().wrap_mode = Some(TextWrapMode::Truncate);
        ui.spacing_mut().button_padding.x = 2.0;

        if matches!(style, ButtonStyle::Primary) {
            ui::make_buttons_gold(ui.visuals_mut());
        }
        // It has a key of its own, and so must not draw the focus away from a menu.
        let response = ui.add(Button::new(label).sense(Sense::CLICK));
        response.clicked()
    }
}
