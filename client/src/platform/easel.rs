//! This easel draws a clip's frames on the window's own graphics card, from another thread.

use std::sync::Arc;

use egui::{ClippedPrimitive, TexturesDelta};
use egui_wgpu::{Renderer, RendererOptions, ScreenDescriptor, wgpu};

use super::gpu::Gpu;
use super::quads::begin_pass;
use super::world_pass::WorldPass;
use crate::art::Art;
use crate::picture::Picture;
use crate::replays::{Easel, EaselMaker, Layers};

/// The world's shader gives linear colours, and egui's gives sRGB ones.
const WORLD_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;
const MENU_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

pub(super) fn maker(gpu: Gpu) -> EaselMaker {
    Arc::new(move |art, size| Box::new(GpuEasel::new(gpu.clone(), art, size)))
}

struct GpuEasel {
    gpu: Gpu,
    world: WorldPass,
    menus: Renderer,
    screen: ScreenDescriptor,
}

impl GpuEasel {
    fn new(gpu: Gpu, art: &Art, size: [u16; 2]) -> Self {
        let options = RendererOptions {
            dithering: false,
            ..RendererOptions::default()
        };
        Self {
            world: WorldPass::new(gpu.clone(), WORLD_FORMAT, art),
            menus: Renderer::new(&gpu.device, MENU_FORMAT, options),
            screen: ScreenDescriptor {
                size_in_pixels: size.map(u32::from),
                pixels_per_point: 1.0,
            },
            gpu,
        }
    }
}

impl Easel for GpuEasel {
    fn paint(
        &mut self,
        picture: &Picture,
        menus: &[ClippedPrimitive],
        textures: TexturesDelta,
    ) -> anyhow::Result<Layers> {
        let Gpu { device, queue } = &self.gpu;
        let mut commands = device.create_command_encoder(&Default::default());
        let target = self
            .gpu
            .new_target(picture.size().map(i32::unsigned_abs), WORLD_FORMAT);
        self.world.draw(&mut commands, &target, picture);
        let world = self.gpu.finish_and_read(commands, &target)?;

        let mut commands = device.create_command_encoder(&Default::default());
        for (id, change) in &textures.set {
            self.menus.update_texture(device, queue, *id, change);
        }
        self.menus
            .update_buffers(device, queue, &mut commands, menus, &self.screen);
        let target = self.gpu.new_target(self.screen.size_in_pixels, MENU_FORMAT);
        let pass = begin_pass(&mut commands, &target, wgpu::Color::TRANSPARENT);
        self.menus
            .render(&mut pass.forget_lifetime(), menus, &self.screen);
        let menus = self.gpu.finish_and_read(commands, &target)?;
        Ok(Layers { world, menus })
    }
}
