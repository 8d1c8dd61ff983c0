//! This module is `--bench`, which times a frame for hordes of several sizes.

use std::time::Instant;

use hordehall_lab::samples::Samples;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;

use super::event_loop::{self, Tenant};
use super::open;
use super::renderer::{Menus, Renderer};
use crate::app::HordeBench;
use crate::art::Art;
use crate::picture::Picture;
use crate::profile::Preferences;

const HORDE_SIZES: [i32; 6] = [0, 1000, 2000, 5000, 10_000, 20_000];
const FRAMES: i32 = 30;
const WINDOW_SIZE: [u32; 2] = [1280, 720];

/// Prints two times for each size of horde.
///
/// Building is all that this program does for a frame's world, up to handing it to the driver.
/// The whole frame includes the driver's drawing of it.
pub(crate) fn run() -> anyhow::Result<()> {
    event_loop::run(measure)
}

fn measure(event_loop: &ActiveEventLoop) -> anyhow::Result<Finished> {
    let art = Art::new();
    let window = open::window(event_loop, &Preferences::default())?;
    let (gpu, surface) = open::graphics(event_loop, &window)?;
    // The window's own images would add the wait for the screen's refresh.
    let target = gpu.new_target(WINDOW_SIZE, surface.format());
    let mut renderer = Renderer::new(gpu.clone(), surface, &art);
    let mut picture = Picture::default();
    let mut bench = HordeBench::new(&art)?;
    let no_menus = Menus {
        shapes: Vec::new(),
        pixels_per_point: 1.0,
        oversize: 1.0,
    };

    println!("enemies  sprites  build_ms  frame_ms");
    for enemies in HORDE_SIZES {
        let mut building = Samples::default();
        let mut whole = Samples::default();
        for frame in 0..FRAMES {
            let scene = bench.scene(enemies, frame);
            whole.time(|| {
                let commands = building.time(|| {
                    picture.clear();
                    bench.draw(&mut picture, &art, &scene);
                    renderer.record(target.texture(), &picture, &no_menus)
                });
                gpu.queue.submit([commands]);
                gpu.device.poll(wgpu::PollType::wait_indefinitely())
            })?;
        }

        let sprites = picture.sprites().len();
        let build_ms = building.median();
        let frame_ms = whole.median();
        println!("{enemies:>7}  {sprites:>7}  {build_ms:>8.2}  {frame_ms:>8.1}");
    }
    Ok(Finished)
}

struct Finished;

impl Tenant for Finished {
    fn handle(&mut self, _: &ActiveEventLoop, _: &WindowEvent) -> anyhow::Result<()> {
        Ok(())
    }

    fn wake(&mut self) -> Option<Instant> {
        None
    }
}
