//! This module is `--bench`, which times a frame for hordes of several sizes.

use hordehall_lab::bench::Samples;

use super::open;
use super::renderer::Renderer;
use crate::app::HordeBench;
use crate::art::Art;
use crate::picture::Picture;

const HORDE_SIZES: [i32; 6] = [0, 1000, 2000, 5000, 10_000, 20_000];
const FRAMES: i32 = 30;

/// Prints two times for each size of horde.
///
/// Building is all that this program does for a frame's world, up to handing it to the driver.
/// The whole frame includes the driver's drawing of it.
pub(crate) fn run() -> anyhow::Result<()> {
    let (mut ggez, _event_loop) = open::open()?;
    let art = Art::new();
    let mut renderer = Renderer::new(&mut ggez, &art)?;
    let mut picture = Picture::default();
    let mut bench = HordeBench::new(&art)?;

    println!("enemies  sprites  build_ms  frame_ms");
    for enemies in HORDE_SIZES {
        let mut building = Samples::default();
        let mut whole = Samples::default();
        for frame in 0..FRAMES {
            let scene = bench.scene(enemies, frame);
            whole.time(|| {
                ggez.gfx.begin_frame()?;
                building.time(|| {
                    picture.clear();
                    bench.draw(&mut picture, &art, &scene);
                    renderer.paint(&mut ggez, &picture)
                })?;
                ggez.gfx.end_frame()
            })?;
        }

        let sprites = picture.sprites().len();
        let build_ms = building.median();
        let frame_ms = whole.median();
        println!("{enemies:>7}  {sprites:>7}  {build_ms:>8.2}  {frame_ms:>8.1}");
    }
    Ok(())
}
