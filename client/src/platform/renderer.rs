//! The renderer draws a picture at its own size, pixel for pixel, and scales that to the window.
//!
//! So tiles have no seams at any window size, and no window shows more than a hero's view.

use std::iter;

use egui::{Color32, Pos2, Rect, vec2};
use egui_wgpu::wgpu;
use ggez::graphics::{self, Canvas, DrawParam, Image, ImageFormat, Sampler, Shader, ShaderBuilder};
use ggez::{Context, GameResult};

use super::quads::{Quad, QuadPass};
use crate::art::{Art, palette};
use crate::picture::{Light, Picture, PlacedSprite};

/// Light is soft, so one pixel of its image stands for a square of this side.
const LIGHT_COARSENESS: u32 = 4;

/// Each light adds its share of what is left to white, so that many together never glare.
const SCREEN: wgpu::BlendComponent = wgpu::BlendComponent {
    src_factor: wgpu::BlendFactor::One,
    dst_factor: wgpu::BlendFactor::OneMinusSrc,
    operation: wgpu::BlendOperation::Add,
};

pub(super) struct Renderer {
    atlas: Image,
    lights: QuadPass,
    light_image: Image,
    /// All the sprites are cut from the atlas, so they are drawn in one call.
    sprites: QuadPass,
    /// This holds the picture at its own size.
    world: Image,
    upscale: Shader,
}

impl Renderer {
    pub(super) fn new(ggez: &mut Context, art: &Art) -> GameResult<Self> {
        let pixels = &art.atlas.image;
        let [width, height] = pixels.size.map(|side| side as u32);
        Ok(Self {
            atlas: Image::from_pixels(
                ggez,
                pixels.as_raw(),
                ImageFormat::Rgba8UnormSrgb,
                width,
                height,
            ),
            lights: QuadPass::new(ggez, "light", SCREEN),
            light_image: new_target(ggez, [1, 1]),
            sprites: QuadPass::new(ggez, "sprite", wgpu::BlendComponent::OVER),
            world: new_target(ggez, [1, 1]),
            upscale: upscale_shader(ggez)?,
        })
    }

    pub(super) fn paint(&mut self, ggez: &mut Context, picture: &Picture) -> GameResult {
        self.draw_world(ggez, picture);
        self.scale_to_window(ggez, picture)
    }

    fn draw_world(&mut self, ggez: &mut Context, picture: &Picture) {
        let size = picture.size().map(i32::unsigned_abs);
        if [self.world.width(), self.world.height()] != size || self.sprites.inputs.is_none() {
            self.resize(ggez, size);
        }
        let pixel = size.map(|side| 1.0 / side as f32);

        let lights = picture.lights.iter().map(|light| light_quad(light, pixel));
        let ambient = iter::once(ambient_quad(picture.ambient));
        self.lights
            .draw(ggez, &self.light_image, ambient.chain(lights));

        let sprites = picture
            .sprites()
            .iter()
            .map(|placed| sprite_quad(placed, pixel));
        self.sprites.draw(ggez, &self.world, sprites);
    }

    fn resize(&mut self, ggez: &Context, size: [u32; 2]) {
        self.world = new_target(ggez, size);
        self.light_image = new_target(ggez, size.map(|side| side.div_ceil(LIGHT_COARSENESS)));

        let device = &ggez.gfx.wgpu().device;
        let sampler = device.create_sampler(&Sampler::linear_clamp().into());
        let resources = [
            wgpu::BindingResource::TextureView(self.atlas.wgpu()),
            wgpu::BindingResource::TextureView(self.light_image.wgpu()),
            wgpu::BindingResource::Sampler(&sampler),
        ];
        let entries = (0..).zip(resources);
        let entries = entries.map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource });
        self.sprites.inputs = Some(device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.sprites.pipeline.get_bind_group_layout(0),
            entries: &entries.collect::<Vec<_>>(),
        }));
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

/// `pixel` is the share of the picture's width and height that one pixel takes.
fn place([x, y]: [i32; 2], [width, height]: [i32; 2], pixel: [f32; 2]) -> [f32; 4] {
    let [across, down] = pixel;
    [
        x as f32 * across,
        y as f32 * down,
        width as f32 * across,
        height as f32 * down,
    ]
}

fn sprite_quad(placed: &PlacedSprite, pixel: [f32; 2]) -> Quad {
    let sprite = placed.sprite;
    Quad {
        place: place(placed.corner, placed.size, pixel),
        sprite: [sprite.x, sprite.y, sprite.width, sprite.height].map(|pixels| pixels as u16),
        tint: placed.tint.to_array(),
        lighting: placed.lighting as u32,
        slant: [0, 1].map(|axis| placed.slant[axis] as f32 * pixel[axis]),
    }
}

fn light_quad(light: &Light, pixel: [f32; 2]) -> Quad {
    let corner = light.centre.map(|at| at - light.radius);
    Quad {
        place: place(corner, [2 * light.radius; 2], pixel),
        sprite: [0, 0, 2, 2],
        ..ambient_quad(light.colour)
    }
}

fn ambient_quad(colour: Color32) -> Quad {
    // A faint colour has been multiplied by its opacity already, and so is a dim light.
    let [red, green, blue, _] = colour.to_array();
    Quad {
        place: [0.0, 0.0, 1.0, 1.0],
        sprite: [1, 1, 0, 0],
        tint: [red, green, blue, u8::MAX],
        lighting: 0,
        slant: [0.0; 2],
    }
}

fn colour(colour: Color32) -> graphics::Color {
    let [red, green, blue, alpha] = colour.to_srgba_unmultiplied();
    graphics::Color::from_rgba(red, green, blue, alpha)
}
