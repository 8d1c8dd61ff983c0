//! This module reads the pictures of tilesets, and only those that a guess needs.

use std::collections::HashMap;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use super::colours;
use super::document::Fetch;
use super::legend::Meaning;

/// One map's pictures may have this many pixels in all, which take four bytes each.
const MAX_PIXELS: usize = 1 << 26;
/// A tile is judged by at most this many pixels along each side.
const MAX_SAMPLES: usize = 32;

#[derive(Clone)]
pub(super) struct PictureFile {
    pub path: PathBuf,
    /// Pixels of this colour count as transparent.
    pub transparent: Option<[u8; 3]>,
}

/// This says where in a picture a tile is, in pixels.
#[derive(Clone, Copy)]
pub(super) enum Cutout {
    Whole,
    Part { corner: [u32; 2], size: [u32; 2] },
    Cell { grid: Grid, index: u32 },
}

#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub tile_size: [u32; 2],
    pub margin: u32,
    pub spacing: u32,
}

pub(super) struct TilePictures<'a> {
    fetch: Fetch<'a>,
    /// A picture that cannot be read is `None`, and is not tried again.
    read: HashMap<PathBuf, Option<Picture>>,
    pixels_left: usize,
    /// This says why the first picture that could not be read was not.
    pub problem: Option<String>,
}

struct Picture {
    width: usize,
    pixels: Vec<[u8; 4]>,
}

impl<'a> TilePictures<'a> {
    pub(super) fn new(fetch: Fetch<'a>) -> Self {
        Self {
            fetch,
            read: HashMap::new(),
            pixels_left: MAX_PIXELS,
            problem: None,
        }
    }

    pub(super) fn guess(&mut self, file: &PictureFile, cutout: Cutout) -> Option<Meaning> {
        if !self.read.contains_key(&file.path) {
            let outcome = self.load(&file.path);
            let picture = outcome.map_err(|problem| self.problem.get_or_insert(problem));
            self.read.insert(file.path.clone(), picture.ok());
        }
        let picture = self.read.get(&file.path)?.as_ref()?;

        let keyed = |[red, green, blue, alpha]: [u8; 4]| {
            let is_key = file.transparent == Some([red, green, blue]);
            [red, green, blue, if is_key { 0 } else { alpha }]
        };
        Some(colours::guess(picture.samples(cutout)?.map(keyed)))
    }

    fn load(&mut self, path: &Path) -> Result<Picture, String> {
        let bytes = (self.fetch)(path).map_err(|error| error.to_string())?;
        let shown = path.display();
        let not_png = |_| format!("{shown} is not a sound PNG picture");

        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info().map_err(not_png)?;
        let (width, height) = reader.info().size();
        let count = (width as usize).saturating_mul(height as usize);
        let Some(pixels_left) = self.pixels_left.checked_sub(count) else {
            return Err(format!("{shown} is too large"));
        };
        self.pixels_left = pixels_left;

        let mut samples = vec![0; reader.output_buffer_size().unwrap_or_default()];
        let frame = reader.next_frame(&mut samples).map_err(not_png)?;
        let pixels = samples
            .chunks_exact(frame.color_type.samples())
            .map(as_rgba);
        Ok(Picture {
            width: width as usize,
            pixels: pixels.collect(),
        })
    }
}

fn as_rgba(samples: &[u8]) -> [u8; 4] {
    match *samples {
        [grey] => [grey, grey, grey, u8::MAX],
        [grey, alpha] => [grey, grey, grey, alpha],
        [red, green, blue] => [red, green, blue, u8::MAX],
        [red, green, blue, alpha] => [red, green, blue, alpha],
        _ => [0; 4],
    }
}

impl Picture {
    /// Returns pixels from all over a tile, or `None` if it does not lie within the picture.
    fn samples(&self, cutout: Cutout) -> Option<impl Iterator<Item = [u8; 4]>> {
        let whole_height = self.pixels.len().checked_div(self.width)?;
        let (corner, size) = match cutout {
            Cutout::Whole => ([0, 0], [self.width as u32, whole_height as u32]),
            Cutout::Part { corner, size } => (corner, size),
            Cutout::Cell { grid, index } => {
                (grid.corner_of(index, self.width as u32)?, grid.tile_size)
            }
        };
        let [left, top] = corner.map(|at| at as usize);
        let [width, height] = size.map(|length| length as usize);
        if width == 0 || height == 0 || left + width > self.width || top + height > whole_height {
            return None;
        }

        let spread = |start: usize, length: usize| {
            (start..start + length).step_by(length.div_ceil(MAX_SAMPLES))
        };
        let row = move |y| spread(left, width).map(move |x| self.pixels[y * self.width + x]);
        Some(spread(top, height).flat_map(row))
    }
}

impl Grid {
    fn corner_of(self, index: u32, picture_width: u32) -> Option<[u32; 2]> {
        let [across, down] = self
            .tile_size
            .map(|length| length.saturating_add(self.spacing));
        let room = picture_width
            .checked_sub(self.margin)?
            .checked_add(self.spacing)?;
        let columns = room.checked_div(across)?;
        let at = |tiles: u32, stride: u32| tiles.checked_mul(stride)?.checked_add(self.margin);
        Some([
            at(index.checked_rem(columns)?, across)?,
            at(index / columns, down)?,
        ])
    }
}

/// Reads a colour such as `#ff00ff`, whose first character may be left out.
pub(super) fn parse_colour(text: &str) -> Option<[u8; 3]> {
    hex::FromHex::from_hex(text.trim_start_matches('#')).ok()
}
