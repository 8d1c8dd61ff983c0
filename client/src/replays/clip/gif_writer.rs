//! This module writes frames as a GIF that is small enough for a chat program.
//!
//! A pixel that has not changed is left as it was. In a busy clip, so is one that has hardly changed,
//! and one that is much like its neighbour takes that colour. If it would still be too large, it
//! gets fewer frames.

use std::io::Write;
use std::time::Duration;

use color_quant::NeuQuant;
use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use image::RgbaImage;

/// Many chat programs take no file over 10 MB. This leaves room for the last frame.
const MAX_BYTES: f32 = 9_500_000.0;
/// The first frames may have this share of the bytes before their time.
const HEAD_START: f32 = 0.02;
const COLOURS: usize = 255;
/// The palette's last index leaves a pixel as it was.
const UNCHANGED: u8 = COLOURS as u8;
/// The palette is learnt from one pixel in so many.
const SAMPLING: i32 = 10;
/// Where bytes are short, two colours pass for each other within this distance, squared.
const ALIKE: u32 = 200;
/// A GIF counts its time in these.
const TICK: Duration = Duration::from_millis(10);

type Colour = [u8; 3];

#[derive(Clone, Copy)]
pub(super) enum Quality {
    Fine,
    /// This leaves faint streaks, which show on a plain table and not in a horde.
    Rough,
}

pub(super) struct GifWriter<W: Write> {
    encoder: Encoder<W>,
    size: [u16; 2],
    /// This is what each pixel on a viewer's screen stands for. It is empty before the first frame.
    shown: Vec<Colour>,
    /// A frame is written once it is known how long it stays.
    waiting: Option<(Frame<'static>, Duration)>,
    bytes: usize,
}

impl<W: Write> GifWriter<W> {
    pub(super) fn new(writer: W, size: [u16; 2]) -> Result<Self, EncodingError> {
        let mut encoder = Encoder::new(writer, size[0], size[1], &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self {
            encoder,
            size,
            shown: Vec::new(),
            waiting: None,
            bytes: 0,
        })
    }

    /// Returns how good a frame can be afforded, if any, when this share of the clip has passed.
    pub(super) fn quality_at(&self, share: f32) -> Option<Quality> {
        let allowance = MAX_BYTES * (HEAD_START + share * (1.0 - HEAD_START));
        match self.bytes as f32 / allowance {
            ..=0.5 => Some(Quality::Fine),
            ..=1.0 => Some(Quality::Rough),
            _ => None,
        }
    }

    pub(super) fn add(
        &mut self,
        image: &RgbaImage,
        at: Duration,
        quality: Quality,
    ) -> Result<(), EncodingError> {
        self.write_waiting(at)?;
        let palette = NeuQuant::new(SAMPLING, COLOURS, image.as_raw());
        let colours = palette.color_map_rgb();
        let indices = self.index(image, &palette, colours.as_chunks().0, quality);

        let [width, height] = self.size;
        let mut frame =
            Frame::from_palette_pixels(width, height, indices, colours, Some(UNCHANGED));
        frame.dispose = DisposalMethod::Keep;
        frame.make_lzw_pre_encoded();
        self.bytes += frame.buffer.len() + 3 * COLOURS;
        self.waiting = Some((frame, at));
        Ok(())
    }

    /// Long runs of one index are what a GIF packs best, so each pixel first tries the last one's.
    fn index(
        &mut self,
        image: &RgbaImage,
        palette: &NeuQuant,
        colours: &[Colour],
        quality: Quality,
    ) -> Vec<u8> {
        let mut indices = Vec::with_capacity(self.shown.len());
        let mut shown = Vec::with_capacity(self.shown.len());
        let mut index = UNCHANGED;
        for (place, pixel) in image.pixels().enumerate() {
            let wanted = [pixel[0], pixel[1], pixel[2]];
            let colour_of = |index: u8| colours.get(usize::from(index)).or(self.shown.get(place));
            let will_do = |&index: &u8| {
                colour_of(index).is_some_and(|&had| match quality {
                    Quality::Fine => had == wanted,
                    Quality::Rough => are_alike(had, wanted),
                })
            };

            let cheap = [index, UNCHANGED].into_iter().find(will_do);
            index = cheap.unwrap_or_else(|| palette.index_of(&pixel.0) as u8);
            indices.push(index);
            shown.push(cheap.and_then(colour_of).copied().unwrap_or(wanted));
        }
        self.shown = shown;
        indices
    }

    fn write_waiting(&mut self, until: Duration) -> Result<(), EncodingError> {
        let Some((mut frame, since)) = self.waiting.take() else {
            return Ok(());
        };
        frame.delay = (until - since).div_duration_f32(TICK).round() as u16;
        self.encoder.write_lzw_pre_encoded_frame(&frame)
    }

    pub(super) fn finish(mut self, length: Duration) -> Result<(), EncodingError> {
        self.write_waiting(length)?;
        Ok(self.encoder.into_inner()?.flush()?)
    }
}

fn are_alike(one: Colour, other: Colour) -> bool {
    let gaps = one
        .into_iter()
        .zip(other)
        .map(|(a, b)| u32::from(a.abs_diff(b)));
    gaps.map(|gap| gap * gap).sum::<u32>() <= ALIKE
}

#[cfg(test)]
mod tests {
    use image::Rgba;
    use rand::{RngExt, SeedableRng};

    use super::*;

    /// Returns each frame's indices, and how long all of them take.
    fn decode(bytes: &[u8]) -> (Vec<Vec<u8>>, u32) {
        let mut decoder = gif::DecodeOptions::new().read_info(bytes).unwrap();
        let mut frames = Vec::new();
        let mut ticks = 0;
        while let Some(frame) = decoder.read_next_frame().unwrap() {
            frames.push(frame.buffer.to_vec());
            ticks += u32::from(frame.delay);
        }
        (frames, ticks)
    }

    fn write(frames: u32, mut draw: impl FnMut(u32) -> RgbaImage) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut gif = GifWriter::new(&mut bytes, [640, 360]).unwrap();
        for number in 0..frames {
            if let Some(quality) = gif.quality_at(number as f32 / frames as f32) {
                gif.add(&draw(number), TICK * 5 * number, quality).unwrap();
            }
        }
        gif.finish(TICK * 5 * frames).unwrap();
        bytes
    }

    #[test]
    fn only_what_has_changed_is_in_a_later_frame() {
        let bytes = write(2, |number| {
            RgbaImage::from_fn(640, 360, |x, y| {
                let is_lit = (x / 40 + y / 40) % 2 == 0 && (number == 0 || y >= 40);
                Rgba([if is_lit { 250 } else { 0 }, 0, 0, 255])
            })
        });
        let (frames, _) = decode(&bytes);
        assert!(!frames[0].contains(&UNCHANGED));
        assert_ne!(frames[1][0], UNCHANGED);
        assert!(
            frames[1][640 * 41..]
                .iter()
                .all(|&index| index == UNCHANGED)
        );
    }

    #[test]
    fn a_quiet_clip_keeps_shades_apart_that_a_busy_one_would_merge() {
        let shade = |x| Rgba([40, if x < 320 { 60 } else { 70 }, 50, 255]);
        let bytes = write(1, |_| RgbaImage::from_fn(640, 360, |x, _| shade(x)));
        let (frames, _) = decode(&bytes);
        assert_ne!(frames[0][319], frames[0][320]);
    }

    #[test]
    fn a_clip_of_noise_keeps_its_length_and_stays_under_ten_megabytes() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let bytes = write(300, |_| {
            RgbaImage::from_fn(640, 360, |_, _| {
                Rgba([rng.random(), rng.random(), rng.random(), 255])
            })
        });
        let (frames, ticks) = decode(&bytes);
        assert!(bytes.len() < 10_000_000 && frames.len() > 20);
        assert_eq!(ticks, 1500);
    }
}
