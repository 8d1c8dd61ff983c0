//! egui, drawn over ggez's frame with ggez's device.

use egui::{ClippedPrimitive, TexturesDelta, ViewportId};
use egui_wgpu::{Renderer, RendererOptions, ScreenDescriptor, wgpu};
use ggez::Context;
use ggez::winit::event::WindowEvent;

use crate::ui::SCREEN;

/// How many pixels to a point a window of this size has room for. A whole number keeps the font sharp.
pub(crate) fn largest_scale((width, height): (f32, f32)) -> u8 {
    ((width / SCREEN.x).min(height / SCREEN.y) as u8).max(1)
}

pub(super) struct MenuLayer {
    input: egui_winit::State,
    renderer: Renderer,
    /// The last frame may have drawn them, so they had to outlast its commands.
    spent_textures: Vec<egui::TextureId>,
}

pub(super) struct LaidOut {
    shapes: Vec<ClippedPrimitive>,
    textures: TexturesDelta,
    pixels_per_point: f32,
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
            spent_textures: Vec::new(),
        }
    }

    pub(super) fn context(&self) -> &egui::Context {
        self.input.egui_ctx()
    }

    pub(super) fn note(&mut self, ggez: &Context, event: &WindowEvent) {
        // Every frame is drawn anyway, so egui's wish for one is of no interest.
        let _ = self.input.on_window_event(ggez.gfx.window(), event);
    }

    pub(super) fn press(&mut self, keys: Vec<egui::Event>) {
        self.input.egui_input_mut().events.extend(keys);
    }

    /// A `size` of 0 is as large as fits.
    pub(super) fn lay_out(
        &mut self,
        ggez: &Context,
        size: u8,
        screen: impl FnOnce(&egui::Context),
    ) -> LaidOut {
        let window = ggez.gfx.window();
        let egui = self.context().clone();
        let largest = largest_scale(ggez.gfx.drawable_size());
        let scale = if size == 0 {
            largest
        } else {
            size.min(largest)
        };
        egui.set_zoom_factor(f32::from(scale) / window.scale_factor() as f32);

        let mut screen = Some(screen);
        let mut input = self.input.take_egui_input(window);
        crate::ui::guide_arrows(&egui, &mut input.events);
        let output = egui.run_ui(input, |ui| {
            if let Some(screen) = screen.take() {
                screen(ui.ctx());
                crate::ui::show_focus(ui.ctx());
            }
        });
        let was_clicked = output
            .platform_output
            .events
            .iter()
            .any(|event| matches!(event, egui::output::OutputEvent::Clicked(_)));
        self.input
            .handle_platform_output(window, output.platform_output);
        let shapes = egui.tessellate(output.shapes, output.pixels_per_point);
        LaidOut {
            shapes,
            textures: output.textures_delta,
            pixels_per_point: output.pixels_per_point,
            was_clicked,
        }
    }

    pub(super) fn paint(&mut self, ggez: &mut Context, menus: LaidOut) {
        let device = ggez.gfx.wgpu().device.clone();
        let queue = ggez.gfx.wgpu().queue.clone();
        let frame = ggez.gfx.frame().clone();
        for id in &std::mem::replace(&mut self.spent_textures, menus.textures.free) {
            self.renderer.free_texture(id);
        }
        let Some(commands) = ggez.gfx.commands() else {
            return;
        };
        let screen = ScreenDescriptor {
            size_in_pixels: [frame.width(), frame.height()],
            pixels_per_point: menus.pixels_per_point,
        };
        for (id, change) in &menus.textures.set {
            self.renderer.update_texture(&device, &queue, *id, change);
        }
        self.renderer
            .update_buffers(&device, &queue, commands, &menus.shapes, &screen);

        let over_the_world = wgpu::RenderPassColorAttachment {
            view: frame.wgpu(),
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations {
                load: wgpu::LoadOp::Load,
                store: wgpu::StoreOp::Store,
            },
        };
        let pass = wgpu::RenderPassDescriptor {
            color_attachments: &[Some(over_the_world)],
            ..Default::default()
        };
        self.renderer.render(
            &mut commands.begin_render_pass(&pass).forget_lifetime(),
            &menus.shapes,
            &screen,
        );
    }
}
