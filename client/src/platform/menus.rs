//! The menu layer runs egui for the window.
//!
//! The pixel font is sharp only at a whole scale. So the menus are drawn at the next whole one up,
//! and that image is shrunk to the window.

use std::sync::Arc;

use egui::epaint::ClippedShape;
use egui::output::OutputEvent;
use egui::{Event, RawInput, TexturesDelta, Vec2, ViewportId};
use winit::event::WindowEvent;
use winit::window::Window;

use super::renderer::Menus;
use crate::profile::InterfaceSize;
use crate::ui;

pub(super) struct MenuLayer {
    window: Arc<Window>,
    input: egui_winit::State,
    latest: Layout,
}

/// Two frames of the same layout look the same.
#[derive(Default, PartialEq)]
struct Layout {
    shapes: Vec<ClippedShape>,
    window_size: Vec2,
    /// One of the menus' pixels is this many of the window's.
    scale: f32,
}

pub(super) struct LaidOut {
    pub textures: TexturesDelta,
    pub has_changed: bool,
    pub was_clicked: bool,
}

impl MenuLayer {
    pub(super) fn new(window: Arc<Window>, largest_texture: u32) -> Self {
        Self {
            input: egui_winit::State::new(
                egui::Context::default(),
                ViewportId::ROOT,
                &window,
                Some(window.scale_factor() as f32),
                None,
                Some(largest_texture as usize),
            ),
            latest: Layout::default(),
            window,
        }
    }

    pub(super) fn context(&self) -> &egui::Context {
        self.input.egui_ctx()
    }

    pub(super) fn apply(&mut self, event: &WindowEvent) {
        // The frame clock decides when to draw, so egui's wish for a frame is of no interest.
        let _ = self.input.on_window_event(&self.window, event);
    }

    /// Adds events that did not come from the window, such as a gamepad's.
    pub(super) fn add_events(&mut self, events: Vec<egui::Event>) {
        self.input.egui_input_mut().events.extend(events);
    }

    /// Has `screen` show its menus once, with the events that have come since the last frame.
    pub(super) fn lay_out(
        &mut self,
        size: InterfaceSize,
        screen: impl FnOnce(&egui::Context),
    ) -> LaidOut {
        let egui = self.context().clone();
        let window_size = Vec2::from(<[f32; 2]>::from(self.window.inner_size()));
        let desktop_scale = self.window.scale_factor() as f32;
        let largest = ui::largest_scale(window_size);
        let scale = match size {
            InterfaceSize::Largest => largest,
            InterfaceSize::Scale(scale) => largest.min(f32::from(scale) * desktop_scale),
        };
        // `set_zoom_factor` would lay out one more frame for the window as it was.
        egui.options_mut(|options| options.zoom_factor = scale.ceil() / desktop_scale);

        let mut input = self.input.take_egui_input(&self.window);
        enlarge(&mut input, oversize(scale));
        ui::guide_arrows(&egui, &mut input.events);
        // egui takes a closure that it could call again, and a screen can be shown only once.
        let mut screen = Some(screen);
        let mut output = egui.run_ui(input, |root| {
            if let Some(screen) = screen.take() {
                screen(root.ctx());
                ui::show_focus(root.ctx());
                // Without this, egui takes each frame for a sixtieth of a second, on any screen.
                root.request_repaint();
            }
        });

        let mut events = output.platform_output.events.iter();
        let was_clicked = events.any(|event| matches!(event, OutputEvent::Clicked(_)));
        // An input method puts its candidates beside this place in the window.
        if let Some(typing) = &mut output.platform_output.ime {
            typing.rect = typing.rect / oversize(scale);
            typing.cursor_rect = typing.cursor_rect / oversize(scale);
        }
        self.input
            .handle_platform_output(&self.window, output.platform_output);

        let layout = Layout {
            shapes: output.shapes,
            window_size,
            scale,
        };
        let has_changed = layout != self.latest || !output.textures_delta.set.is_empty();
        self.latest = layout;
        LaidOut {
            textures: output.textures_delta,
            has_changed,
            was_clicked,
        }
    }

    /// Returns the menus that were last laid out.
    pub(super) fn tessellate(&self) -> Menus {
        let egui = self.context();
        let pixels_per_point = egui.pixels_per_point();
        Menus {
            shapes: ui::tessellate(egui, self.latest.shapes.clone(), pixels_per_point),
            pixels_per_point,
            oversize: oversize(self.latest.scale),
        }
    }
}

/// Returns how many times as large as the window the menus' image is.
fn oversize(scale: f32) -> f32 {
    scale.ceil() / scale
}

/// Turns places in the window into places in the larger image.
fn enlarge(input: &mut RawInput, oversize: f32) {
    input.screen_rect = input.screen_rect.map(|window| window * oversize);
    for event in &mut input.events {
        if let Event::PointerMoved(pos) | Event::PointerButton { pos, .. } = event {
            *pos *= oversize;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::{Gamepad, PadButton, PadEvent};

    /// Runs one frame of a small menu, and adds the names of the buttons that were pressed.
    fn show_menu(egui: &egui::Context, pad: &mut Gamepad, pressed: &mut Vec<&str>) {
        let mut input = egui::RawInput {
            events: pad.menu_keys(),
            ..Default::default()
        };
        ui::guide_arrows(egui, &mut input.events);
        let mut output = egui.run_ui(input, |ui| {
            ui::text_field(ui, &mut String::new(), "", 100.0, 9);
            if ui::default_button(ui, "Play") {
                pressed.push("play");
            }
            if ui.button("Host").clicked() {
                pressed.push("host");
            }
            if ui::cancel_button(ui, "Back") {
                pressed.push("back");
            }
        });
        output.textures_delta.clear();
        pad.end_frame();
    }

    #[test]
    fn a_pad_walks_past_a_field_presses_a_button_and_backs_out() {
        use PadButton::{A, B, Down};

        let egui = egui::Context::default();
        let mut pad = Gamepad::default();
        let mut pressed = Vec::new();
        show_menu(&egui, &mut pad, &mut pressed);
        show_menu(&egui, &mut pad, &mut pressed);

        for button in [Down, Down, Down, A, B] {
            pad.apply(PadEvent::Pressed(button));
            show_menu(&egui, &mut pad, &mut pressed);
            show_menu(&egui, &mut pad, &mut pressed);
        }
        assert_eq!(pressed, ["host", "back"]);
    }
}
