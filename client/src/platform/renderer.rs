//! The renderer draws a picture at its own size, pixel for pixel, and scales that to the window.
//!
//! So tiles have no seams at any window size, and no window shows more than a hero's view.

use egui::{Color32, Pos2, Rect, vec2};
use ggez::graphics::{
    self, Canvas, DrawParam, Image, ImageFormat, InstanceArray, Sampler, Shader, ShaderBuilder,
};
use ggez::{Context, GameResult};

use crate::art::{Art, palette};
use crate::picture::{Picture, PlacedSprite};

/// Each pixel of the world is sampled once, as it has no slanted edges to smooth.
const SAMPLES: u32 = 1;

pub(super) struct Renderer {
    /// All the sprites are cut from the atlas, so they are drawn in one call.
    batch: InstanceArray,
    /// This holds the picture at its own size.
    world: Image,
    upscale: Shader,
}

impl Renderer {
    pub(super) fn new(ggez: &mut Context, art: &Art) -> GameResult<Self> {
        let format = if ggez.gfx.surface_format().is_srgb() {
            ImageFormat::Rgba8UnormSrgb
        } else {
            ImageFormat::Rgba8Unorm
        };
        let pixels = &art.atlas.image;
        let width = pixels.width() as u32;
        let height = pixels.height() as u32;
        let atlas = Image::from_pixels(ggez, pixels.as_raw(), format, width, height);

        Ok(Self {
            batch: InstanceArray::new(ggez, atlas),
            world: Image::new_canvas_image(ggez, 1, 1, SAMPLES),
            upscale: ShaderBuilder::new()
                .fragment_code(include_str!("../../assets/upscale.wgsl"))
                .build(ggez)?,
        })
    }

    pub(super) fn paint(&mut self, ggez: &mut Context, picture: &Picture) -> GameResult {
        self.draw_world(ggez, picture)?;
        self.scale_to_window(ggez, picture)
    }

    fn draw_world(&mut self, ggez: &mut Context, picture: &Picture) -> GameResult {
        let [width, height] = picture.size().map(i32::unsigned_abs);
        if self.world.width() != width || self.world.height() != height {
            self.world = Image::new_canvas_image(ggez, width, height, SAMPLES);
        }

        let mut canvas = Canvas::from_image(ggez, self.world.clone(), colour(palette::INK));
        if !picture.sprites().is_empty() {
            self.batch.set(picture.sprites().iter().map(draw_param));
            canvas.set_sampler(Sampler::nearest_clamp());
            canvas.draw(&self.batch, DrawParam::new());
        }
        canvas.finish(ggez)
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

fn draw_param(placed: &PlacedSprite) -> DrawParam {
    let sprite = placed.sprite;
    let [x, y] = placed.corner;
    let [width, height] = placed.size;
    let scale_x = width as f32 / sprite.width as f32;
    let scale_y = height as f32 / sprite.height as f32;
    let [left, top, uv_width, uv_height] = sprite.uv();
    DrawParam::new()
        .dest([x as f32, y as f32])
        .scale([scale_x, scale_y])
        .src(graphics::Rect::new(left, top, uv_width, uv_height))
        .color(colour(placed.tint))
}

fn colour(colour: Color32) -> graphics::Color {
    let [red, green, blue, alpha] = colour.to_srgba_unmultiplied();
    graphics::Color::from_rgba(red, green, blue, alpha)
}
