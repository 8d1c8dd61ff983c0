//! Working the menus with arrows, Enter and Esc alone, which is also all that a gamepad sends.

use egui::{
    Button, Context, Event, Key, LayerId, Modifiers, Order, Popup, Response, Stroke, StrokeKind,
};

use crate::art::palette::{BONE, INK};

/// egui's arrows lead from one button to the next, but neither to the first nor out of a field. Tab does.
pub(crate) fn guide_arrows(egui: &Context, events: &mut [Event]) {
    let is_lost = egui.memory(|memory| memory.focused().is_none());
    let in_field = egui.text_edit_focused();
    for event in events {
        if let Event::Key {
            key,
            modifiers,
            pressed: true,
            ..
        } = event
        {
            (*key, *modifiers) = match *key {
                Key::ArrowUp if in_field => (Key::Tab, Modifiers::SHIFT),
                Key::ArrowDown if in_field => (Key::Tab, Modifiers::NONE),
                Key::ArrowUp | Key::ArrowDown | Key::ArrowLeft | Key::ArrowRight if is_lost => {
                    (Key::Tab, Modifiers::NONE)
                }
                _ => continue,
            };
        }
    }
}

/// A frame round whatever Enter would press.
pub(crate) fn show_focus(egui: &Context) {
    let focused = egui
        .memory(|memory| memory.focused())
        .and_then(|id| egui.read_response(id));
    if let Some(focused) = focused.filter(|_| !egui.text_edit_focused()) {
        let painter = egui.layer_painter(LayerId::new(Order::Tooltip, "focus".into()));
        for (margin, colour) in [(0.0, INK), (1.0, BONE)] {
            painter.rect_stroke(
                focused.interact_rect.expand(margin),
                0,
                Stroke::new(1.0, colour),
                StrokeKind::Outside,
            );
        }
    }
}

/// The list that `button` opens. Returns the index of what has just been chosen from it.
///
/// Opened by a key, it takes the focus, and gives it back to the button when it closes.
pub(crate) fn drop_down(
    button: &Response,
    choices: &[&str],
    current: Option<usize>,
) -> Option<usize> {
    let egui = &button.ctx;
    let by_key = egui.input(|input| {
        [Key::Enter, Key::Space, Key::Escape]
            .iter()
            .any(|&key| input.key_pressed(key))
    });
    let popup = Popup::menu(button);
    let id = popup.get_id();
    let was_open = popup.is_open();
    let shown = popup.show(|ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        let focused = ui
            .memory(|memory| memory.focused())
            .and_then(|id| egui.read_response(id));
        let has_strayed = focused.is_some_and(|focused| focused.layer_id != ui.layer_id());
        let list = egui::ScrollArea::vertical()
            .max_height(170.0)
            .show(ui, |ui| {
                let entry = |(nth, &text): (usize, &&str)| {
                    let entry = ui.add(Button::new(text).selected(current == Some(nth)));
                    if has_strayed && !by_key && nth == current.unwrap_or(0) {
                        entry.request_focus();
                    }
                    if entry.has_focus() {
                        entry.scroll_to_me(None);
                    }
                    entry.clicked().then_some(nth)
                };
                choices.iter().enumerate().filter_map(entry).last()
            });
        list.inner
    });
    let chosen = shown.and_then(|shown| shown.inner);
    if chosen.is_some() {
        Popup::close_id(egui, id);
    }
    if by_key && was_open && !Popup::is_id_open(egui, id) {
        button.request_focus();
        // Or Esc would close the dialog round it too.
        egui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
    }
    chosen
}
