//! The renderer draws a picture at its own size, pixel for pixel, and scales that to the window.
//!
//! So tiles have no seams at any window size, and no window shows more than a hero's view.

use egui::{Color32, Pos2, Rect, vec2};
use ggez::graphics::{self, Canvas, DrawParam, Image, Sampler, Shader, ShaderBuilder};
use ggez::{Context, GameResult};

use super::gpu::Gpu;
use super::world_pass::WorldPass;
use crate::art::{Art, palette};
use crate::picture::Picture;

pub(super) struct Renderer {
    pass: WorldPass,
    /// This holds the picture at its own size.
    world: Image,
    upscale: Shader,
}

impl Renderer {
    pub(super) fn new(ggez: &mut Context, art: &Art) -> GameResult<Self> {
        Ok(Self {
            pass: WorldPass::new(Gpu::of(ggez), ggez.gfx.surface_format(), art),
            world: new_target(ggez, [1, 1]),
            upscale: upscale_shader(ggez)?,
        })
    }

    pub(super) fn paint(&mut self, ggez: &mut Context, picture: &Picture) -> GameResult {
        let size = picture.size().map(i32::unsigned_abs);
        if [self.world.width(), self.world.height()] != size {
            self.world = new_target(ggez, size);
        }
        if let Some(commands) = ggez.gfx.commands() {
            self.pass.draw(commands, self.world.wgpu(), picture);
        }
        self.scale_to_window(ggez, picture)
    }

    fn scale_to_window(&self, ggez: &mut Context, picture: &Picture) -> GameResult {
        let frame = ggez.gfx.frame();
        let window_size = vec2(frame.width() as f32, frame.height() as f32);
        let place = picture.place_in(Rect::from_min_size(Pos2::ZERO, window_size));
        let corner = place.min.round();
        let scale = place.width() / self.world.width() as f32;
        let scaled = DrawParam::new()
            .dest([corner.x, corner.y])
            .scale([scale, scale]);

        let mut canvas = Canvas::from_frame(ggez, colour(palette::INK));
        canvas.set_sampler(Sampler::linear_clamp());
        canvas.set_shader(&self.upscale);
        canvas.draw(&self.world, scaled);
        canvas.finish(ggez)
    }
}

fn upscale_shader(ggez: &mut Context) -> GameResult<Shader> {
    let takes_linear = ggez.gfx.surface_format().is_srgb();
    let code = include_str!("../../assets/upscale.wgsl");
    let code = format!("const WINDOW_TAKES_LINEAR = {takes_linear};\n{code}");
    ShaderBuilder::new().fragment_code(&code).build(ggez)
}

fn new_target(ggez: &Context, [width, height]: [u32; 2]) -> Image {
    // Each pixel is sampled once, as the world has no slanted edges to smooth.
    let samples = 1;
    Image::new_canvas_image(ggez, width, height, samples)
}

fn colour(colour: Color32) -> graphics::Color {
    let [red, green, blue, alpha] = colour.to_srgba_unmultiplied();
    graphics::Color::from_rgba(red, green, blue, alpha)
}
