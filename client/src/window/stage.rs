//! Where the world is drawn: at its own size, pixel for pixel, and then scaled to the window.
//!
//! So tiles have no seams at any window size, and no window shows more than a hero's view.

use egui::{Color32, Pos2, Rect, Vec2};
use ggez::graphics::{
    self, Canvas, DrawParam, Image, ImageFormat, InstanceArray, Sampler, Shader, ShaderBuilder,
};
use ggez::{Context, GameResult};

use crate::art::{Art, Sprite, palette};

/// One frame's sprites, back to front. Places are pixels from the top left of the view.
pub(crate) struct Picture {
    size: [i32; 2],
    /// Whether to fill the window and lose the edges, rather than leave bars.
    fills_window: bool,
    sprites: Vec<DrawParam>,
}

impl Picture {
    pub(crate) fn show_view(&mut self, size: [u16; 2]) {
        self.size = size.map(|side| i32::from(side).clamp(1, 4096));
        self.fills_window = false;
    }

    pub(crate) fn show_backdrop(&mut self, size: [u16; 2]) {
        self.show_view(size);
        self.fills_window = true;
    }

    pub(crate) fn size(&self) -> [i32; 2] {
        self.size
    }

    pub(super) fn sprite_count(&self) -> usize {
        self.sprites.len()
    }

    /// Where the picture lies on a screen.
    pub(crate) fn place_in(&self, screen: Rect) -> Rect {
        let size = Vec2::new(self.size[0] as f32, self.size[1] as f32);
        let fit = screen.size() / size;
        Rect::from_center_size(
            screen.center(),
            size * if self.fills_window {
                fit.max_elem()
            } else {
                fit.min_elem()
            },
        )
    }

    pub(crate) fn put(&mut self, sprite: Sprite, [x, y]: [i32; 2]) {
        self.put_stretched(
            sprite,
            [x, y],
            [sprite.width, sprite.height],
            Color32::WHITE,
        );
    }

    pub(crate) fn put_centred(
        &mut self,
        sprite: Sprite,
        [x, y]: [i32; 2],
        mirrored: bool,
        tint: Color32,
    ) {
        let width = if mirrored {
            -sprite.width
        } else {
            sprite.width
        };
        self.put_stretched(
            sprite,
            [x - width / 2, y - sprite.height / 2],
            [width, sprite.height],
            tint,
        );
    }

    /// A negative width mirrors the sprite, leftwards from `x`.
    pub(crate) fn put_stretched(
        &mut self,
        sprite: Sprite,
        [x, y]: [i32; 2],
        [width, height]: [i32; 2],
        tint: Color32,
    ) {
        let [left, top, across, down] = sprite.uv();
        let scale = [
            width as f32 / sprite.width as f32,
            height as f32 / sprite.height as f32,
        ];
        let place = DrawParam::new().dest([x as f32, y as f32]).scale(scale);
        self.sprites.push(
            place
                .src(graphics::Rect::new(left, top, across, down))
                .color(colour(tint)),
        );
    }
}

pub(crate) struct Stage {
    picture: Picture,
    batch: InstanceArray,
    canvas: Image,
    upscale: Shader,
}

impl Stage {
    pub(super) fn new(ggez: &mut Context, art: &Art) -> GameResult<Self> {
        let format = if ggez.gfx.surface_format().is_srgb() {
            ImageFormat::Rgba8UnormSrgb
        } else {
            ImageFormat::Rgba8Unorm
        };
        let atlas = &art.atlas.image;
        let atlas = Image::from_pixels(
            ggez,
            atlas.as_raw(),
            format,
            atlas.width() as u32,
            atlas.height() as u32,
        );
        Ok(Self {
            picture: Picture {
                size: [1, 1],
                fills_window: true,
                sprites: Vec::new(),
            },
            batch: InstanceArray::new(ggez, atlas),
            canvas: Image::new_canvas_image(ggez, 1, 1, 1),
            upscale: ShaderBuilder::new()
                .fragment_code(include_str!("../../assets/upscale.wgsl"))
                .build(ggez)?,
        })
    }

    pub(super) fn blank_picture(&mut self) -> &mut Picture {
        self.picture.sprites.clear();
        &mut self.picture
    }

    pub(super) fn paint(&mut self, ggez: &mut Context) -> GameResult {
        let [width, height] = self.picture.size.map(i32::unsigned_abs);
        if (self.canvas.width(), self.canvas.height()) != (width, height) {
            self.canvas = Image::new_canvas_image(ggez, width, height, 1);
        }
        let mut world = Canvas::from_image(ggez, self.canvas.clone(), colour(palette::INK));
        if !self.picture.sprites.is_empty() {
            self.batch.set(self.picture.sprites.iter().copied());
            world.set_sampler(Sampler::nearest_clamp());
            world.draw(&self.batch, DrawParam::new());
        }
        world.finish(ggez)?;

        let frame = ggez.gfx.frame();
        let screen = Rect::from_min_size(
            Pos2::ZERO,
            Vec2::new(frame.width() as f32, frame.height() as f32),
        );
        let place = self.picture.place_in(screen);
        let mut window = Canvas::from_frame(ggez, colour(palette::INK));
        window.set_sampler(Sampler::linear_clamp());
        window.set_shader(&self.upscale);
        let corner = place.min.round();
        window.draw(
            &self.canvas,
            DrawParam::new()
                .dest([corner.x, corner.y])
                .scale([place.width() / width as f32; 2]),
        );
        window.finish(ggez)
    }
}

fn colour(colour: Color32) -> graphics::Color {
    let [red, green, blue, alpha] = colour.to_srgba_unmultiplied();
    graphics::Color::from_rgba(red, green, blue, alpha)
}
