//! A pixmap is a small picture in memory, each of whose pixels is either a colour or clear.

use std::collections::BTreeMap;

use egui::Color32;

use super::palette::INK;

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
        colour_at: impl Fn(i32, i32) -> Option<Color32>,
    ) -> Self {
        let mut pixels = Vec::with_capacity((width * height) as usize);
        for y in 0..height {
            for x in 0..width {
                pixels.push(colour_at(x, y));
            }
        }
        Self {
            width,
            height,
            pixels,
        }
    }

    /// Returns a filled white ellipse.
    pub(super) fn ellipse(width: i32, height: i32) -> Self {
        Self::ring(width, height, 0.0)
    }

    /// Returns a white ellipse with a hole, which is `hole_share` of its size.
    pub(super) fn ring(width: i32, height: i32, hole_share: f32) -> Self {
        // This runs from -1 at one side to 1 at the other.
        let from_centre = |at: i32, size: i32| (2 * at + 1 - size) as f32 / size as f32;
        Self::from_fn(width, height, |x, y| {
            let distance = from_centre(x, width).hypot(from_centre(y, height));
            let is_on_ring = (hole_share..=1.0).contains(&distance);
            is_on_ring.then_some(Color32::WHITE)
        })
    }

    /// Returns a pixel's colour. Everything outside the picture is clear.
    pub(super) fn get(&self, x: i32, y: i32) -> Option<Color32> {
        let is_inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        if !is_inside {
            return None;
        }
        self.pixels[(y * self.width + x) as usize]
    }

    /// Returns a copy with the usual dark line round the shape.
    pub(super) fn outlined(&self) -> Self {
        self.outlined_in(INK)
    }

    /// Returns a copy that is a pixel larger on each side, with a line round the shape.
    pub(super) fn outlined_in(&self, line_colour: Color32) -> Self {
        Self::from_fn(self.width + 2, self.height + 2, |x, y| {
            let x = x - 1;
            let y = y - 1;
            match self.get(x, y) {
                Some(colour) => Some(colour),
                None if self.has_coloured_neighbour(x, y) => Some(line_colour),
                None => None,
            }
        })
    }

    fn has_coloured_neighbour(&self, x: i32, y: i32) -> bool {
        let neighbours = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)];
        neighbours.iter().any(|&(x, y)| self.get(x, y).is_some())
    }

    /// Returns the same shape in one colour.
    pub(super) fn silhouette(&self, colour: Color32) -> Self {
        Self::from_fn(self.width, self.height, |x, y| {
            self.get(x, y).is_some().then_some(colour)
        })
    }

    /// Returns it knocked backwards: its top leans to the left, and it is a little shorter.
    pub(super) fn recoiling(&self) -> Self {
        let lean = (self.height / 4).clamp(1, 6);
        let squashed = (self.height / 10).clamp(1, 3);
        Self::from_fn(self.width + 2 * lean, self.height, |x, y| {
            let above_feet = self.height - 1 - y;
            let from_y =
                self.height - 1 - above_feet * self.height / (self.height - squashed).max(1);
            self.get(x - lean + lean * (above_feet + 1) / self.height, from_y)
        })
    }

    /// Returns it on its back, with its head to the left.
    pub(super) fn lying(&self) -> Self {
        Self::from_fn(self.height, self.width, |x, y| {
            self.get(self.width - 1 - y, x)
        })
    }

    /// Returns it over its shadow, and lifted by `lift` pixels. Its middle stays where it was.
    pub(super) fn grounded(&self, lift: i32) -> Self {
        const MARGIN: i32 = 2;
        let shadow = Self::ellipse(self.width * 3 / 4, 6);
        let left = (self.width - shadow.width) / 2;
        let top = self.height + 2 * MARGIN - shadow.height;
        Self::from_fn(self.width, self.height + 2 * MARGIN, |x, y| {
            let shade = shadow
                .get(x - left, y - top)
                .map(|_| INK.gamma_multiply(0.6));
            self.get(x, y - MARGIN + lift).or(shade)
        })
    }

    /// Returns a white cloud, which thins out to its edge.
    pub(super) fn haze(side: i32) -> Self {
        let from_centre = |at: i32| (2 * at + 1 - side) as f32 / side as f32;
        Self::from_fn(side, side, |x, y| {
            let near = (1.0 - from_centre(x).hypot(from_centre(y))).max(0.0);
            let opacity = (near * near * 255.0) as u8;
            // The world is blended by its alpha, so this must not be multiplied in twice.
            Some(Color32::from_rgba_premultiplied(255, 255, 255, opacity))
        })
    }

    /// Returns the commonest colour other than the outline's.
    pub(super) fn main_colour(&self) -> Color32 {
        // An ordered map settles a tie the same way in every run.
        let mut counts: BTreeMap<[u8; 4], u32> = BTreeMap::new();
        for &colour in self.pixels.iter().flatten() {
            if colour != INK {
                *counts.entry(colour.to_array()).or_default() += 1;
            }
        }

        let commonest = counts.into_iter().max_by_key(|&(_, count)| count);
        let Some(([red, green, blue, alpha], _)) = commonest else {
            return INK;
        };
        Color32::from_rgba_premultiplied(red, green, blue, alpha)
    }

    #[cfg(test)]
    pub(super) fn rgba(&self) -> Vec<u8> {
        self.pixels
            .iter()
            .flat_map(|pixel| pixel.unwrap_or_default().to_array())
            .collect()
    }
}
