//! A small picture in memory, whose pixels are either a colour or clear.

use std::collections::BTreeMap;

use egui::Color32;

use super::palette;

#[derive(Clone)]
pub(super) struct Pixmap {
    pub width: i32,
    pub height: i32,
    pixels: Vec<Option<Color32>>,
}

impl Pixmap {
    pub(super) fn from_fn(
        width: i32,
        height: i32,
        colour: impl Fn(i32, i32) -> Option<Color32>,
    ) -> Self {
        let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        Self {
            width,
            height,
            pixels: places.map(|(x, y)| colour(x, y)).collect(),
        }
    }

    /// White, with a hole of `hollow` times its size.
    pub(super) fn ellipse(width: i32, height: i32, hollow: f32) -> Self {
        let from_centre = |at: i32, size: i32| (2 * at + 1 - size) as f32 / size as f32;
        Self::from_fn(width, height, |x, y| {
            let distance = from_centre(x, width).hypot(from_centre(y, height));
            (hollow..=1.0).contains(&distance).then_some(Color32::WHITE)
        })
    }

    /// Clear outside the picture.
    pub(super) fn get(&self, x: i32, y: i32) -> Option<Color32> {
        let inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        inside.then(|| self.pixels[(y * self.width + x) as usize])?
    }

    /// A pixel larger on each side, with a dark line round the shape.
    pub(super) fn outlined(&self) -> Self {
        self.edged(palette::INK)
    }

    pub(super) fn edged(&self, colour: Color32) -> Self {
        Self::from_fn(self.width + 2, self.height + 2, |x, y| {
            let x = x - 1;
            let y = y - 1;
            let touches = [(1, 0), (-1, 0), (0, 1), (0, -1)]
                .iter()
                .any(|(dx, dy)| self.get(x + dx, y + dy).is_some());
            self.get(x, y).or(touches.then_some(colour))
        })
    }

    pub(super) fn silhouette(&self, colour: Color32) -> Self {
        Self::from_fn(self.width, self.height, |x, y| {
            self.get(x, y).and(Some(colour))
        })
    }

    /// The commonest colour, outline apart.
    pub(super) fn main_colour(&self) -> Color32 {
        let mut counts = BTreeMap::new();
        for &colour in self
            .pixels
            .iter()
            .flatten()
            .filter(|&&colour| colour != palette::INK)
        {
            counts.entry(colour.to_array()).or_insert((0, colour)).0 += 1;
        }
        counts
            .into_values()
            .max_by_key(|&(count, _)| count)
            .map_or(palette::INK, |(_, colour)| colour)
    }

    #[cfg(test)]
    pub(super) fn rgba(&self) -> Vec<u8> {
        self.pixels
            .iter()
            .flat_map(|pixel| pixel.unwrap_or_default().to_array())
            .collect()
    }
}

/// A number that looks random, but is always the same for the same place and salt.
pub(crate) fn scatter(x: i32, y: i32, salt: u32) -> u32 {
    let mut mixed = salt;
    for part in [x as u32, y as u32, 0] {
        mixed = (mixed ^ part)
            .wrapping_add(0x9e37_79b9)
            .wrapping_mul(0x2c1b_3c6d);
        mixed ^= mixed >> 15;
    }
    mixed
}
