//! The menu layer runs egui, and draws it over ggez's frame with ggez's device.
//!
//! The pixel font is sharp only at a whole scale. So the menus are drawn at the next whole one up,
//! and that image is shrunk to the window.

use egui::output::OutputEvent;
use egui::{ClippedPrimitive, Event, RawInput, TexturesDelta, Vec2, ViewportId};
use egui_wgpu::{Renderer, RendererOptions, ScreenDescriptor, wgpu};
use ggez::graphics::{BlendMode, Canvas, DrawParam, Image, Sampler};
use ggez::winit::event::WindowEvent;
use ggez::{Context, GameResult};

use super::quads::begin_pass;
use crate::profile::InterfaceSize;
use crate::ui;

pub(super) struct MenuLayer {
    input: egui_winit::State,
    renderer: Renderer,
    image: Image,
    /// The last frame may have drawn them, so they had to outlast its commands.
    spent_textures: Vec<egui::TextureId>,
}

/// These are one frame's menus, ready to be painted.
pub(super) struct MenuFrame {
    shapes: Vec<ClippedPrimitive>,
    textures: TexturesDelta,
    pixels_per_point: f32,
    /// The image is this many times as large as the window.
    oversize: f32,
    pub was_clicked: bool,
}

impl MenuLayer {
    pub(super) fn new(ggez: &Context) -> Self {
        let window = ggez.gfx.window();
        let device = &ggez.gfx.wgpu().device;
        let largest_texture = Some(device.limits().max_texture_dimension_2d as usize);
        let options = RendererOptions {
            dithering: false,
            ..RendererOptions::default()
        };
        Self {
            input: egui_winit::State::new(
                egui::Context::default(),
                ViewportId::ROOT,
                window,
                None,
                None,
                largest_texture,
            ),
            renderer: Renderer::new(device, ggez.gfx.surface_format(), options),
            image: Image::new_canvas_image(ggez, 1, 1, 1),
            spent_textures: Vec::new(),
        }
    }

    pub(super) fn context(&self) -> &egui::Context {
        self.input.egui_ctx()
    }

    pub(super) fn apply(&mut self, ggez: &Context, event: &WindowEvent) {
        // Every frame is drawn anyway, so egui's wish for one is of no interest.
        let _ = self.input.on_window_event(ggez.gfx.window(), event);
    }

    /// Adds events that did not come from the window, such as a gamepad's.
    pub(super) fn add_events(&mut self, events: Vec<egui::Event>) {
        self.input.egui_input_mut().events.extend(events);
    }

    /// Has `screen` show its menus once, with the events that have come since the last frame.
    pub(super) fn lay_out(
        &mut self,
        ggez: &Context,
        size: InterfaceSize,
        screen: impl FnOnce(&egui::Context),
    ) -> MenuFrame {
        let window = ggez.gfx.window();
        let egui = self.context().clone();
        let largest = ui::largest_scale(ggez.gfx.drawable_size().into());
        let scale = match size {
            InterfaceSize::Largest => largest,
            InterfaceSize::Scale(scale) => largest.min(scale.into()),
        };
        egui.set_zoom_factor(scale.ceil() / window.scale_factor() as f32);

        let mut input = self.input.take_egui_input(window);
        let oversize = scale.ceil() / scale;
        enlarge(&mut input, oversize);
        ui::guide_arrows(&egui, &mut input.events);
        // egui may ask for a second pass, and a screen must not make its requests twice.
        let mut screen = Some(screen);
        let mut output = egui.run_ui(input, |root| {
            if let Some(screen) = screen.take() {
                screen(root.ctx());
                ui::show_focus(root.ctx());
            }
        });

        let was_clicked = output
            .platform_output
            .events
            .iter()
            .any(|event| matches!(event, OutputEvent::Clicked(_)));
        self.input
            .handle_platform_output(window, output.platform_output);
        for clipped in &mut output.shapes {
            ui::add_bevels(&mut clipped.shape);
        }
        let shapes = egui.tessellate(output.shapes, output.pixels_per_point);
        MenuFrame {
            shapes,
            textures: output.textures_delta,
            pixels_per_point: output.pixels_per_point,
            oversize,
            was_clicked,
        }
    }

    pub(super) fn paint(&mut self, ggez: &mut Context, menus: MenuFrame) -> GameResult {
        let shrinking = 1.0 / menus.oversize;
        let size = (Vec2::from(ggez.gfx.drawable_size()) * menus.oversize).ceil();
        if [self.image.width(), self.image.height()] != [size.x as u32, size.y as u32] {
            self.image = Image::new_canvas_image(ggez, size.x as u32, size.y as u32, 1);
        }
        self.draw_image(ggez, menus);

        let mut canvas = Canvas::from_frame(ggez, None);
        canvas.set_sampler(Sampler::linear_clamp());
        canvas.set_blend_mode(BlendMode::PREMULTIPLIED);
        canvas.draw(&self.image, DrawParam::new().scale([shrinking; 2]));
        canvas.finish(ggez)
    }

    fn draw_image(&mut self, ggez: &mut Context, menus: MenuFrame) {
        let device = ggez.gfx.wgpu().device.clone();
        let queue = ggez.gfx.wgpu().queue.clone();

        for id in &self.spent_textures {
            self.renderer.free_texture(id);
        }
        self.spent_textures = menus.textures.free;

        let Some(commands) = ggez.gfx.commands() else {
            return;
        };
        let screen = ScreenDescriptor {
            size_in_pixels: [self.image.width(), self.image.height()],
            pixels_per_point: menus.pixels_per_point,
        };
        for (id, change) in &menus.textures.set {
            self.renderer.update_texture(&device, &queue, *id, change);
        }
        self.renderer
            .update_buffers(&device, &queue, commands, &menus.shapes, &screen);

        let mut pass =
            begin_pass(commands, self.image.wgpu(), wgpu::Color::TRANSPARENT).forget_lifetime();
        self.renderer.render(&mut pass, &menus.shapes, &screen);
    }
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
        let _ = egui.run_ui(input, |ui| {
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
