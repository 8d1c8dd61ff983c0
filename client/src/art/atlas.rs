//! Every picture side by side in one image, so that the whole world is one draw call.

use egui::ColorImage;

use super::pixmap::Pixmap;
use crate::picture::{ATLAS_SIDE, Sprite};

pub(crate) struct Atlas {
    pub image: ColorImage,
    /// Where the next picture goes, and the bottom of the row being filled.
    next: (i32, i32),
    row_bottom: i32,
}

impl Atlas {
    pub(super) fn new() -> Self {
        Self {
            image: ColorImage::filled([ATLAS_SIDE; 2], egui::Color32::TRANSPARENT),
            next: (0, 0),
            row_bottom: 0,
        }
    }

    pub(super) fn add(&mut self, picture: &Pixmap) -> Sprite {
        let width = picture.width;
        let height = picture.height;
        if self.next.0 + width > ATLAS_SIDE as i32 {
            self.next = (0, self.row_bottom + 1);
        }
        let (left, top) = self.next;
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            self.image[((left + x) as usize, (top + y) as usize)] =
                picture.get(x, y).unwrap_or_default();
        }
        self.next.0 += width + 1;
        self.row_bottom = self.row_bottom.max(top + height);
        Sprite {
            x: left,
            y: top,
            width,
            height,
        }
    }
}
