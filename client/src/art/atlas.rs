//! The atlas holds every picture in one image, so that the whole world is one draw call.

use egui::{Color32, ColorImage};

use super::pixmap::Pixmap;
use crate::picture::{ATLAS_SIDE, Sprite};

/// Pictures are kept this many pixels apart, so that none bleeds into the next.
const GAP: i32 = 1;

/// An atlas is filled in rows, each from left to right.
pub(crate) struct Atlas {
    pub image: ColorImage,
    next_left: i32,
    row_top: i32,
    row_bottom: i32,
}

impl Atlas {
    pub(super) fn new() -> Self {
        Self {
            image: ColorImage::filled([ATLAS_SIDE; 2], Color32::TRANSPARENT),
            next_left: 0,
            row_top: 0,
            row_bottom: 0,
        }
    }

    /// Copies a picture into the atlas, and returns where it lies.
    pub(super) fn add(&mut self, picture: &Pixmap) -> Sprite {
        let sprite = self.allocate(picture.width, picture.height);
        for y in 0..picture.height {
            for x in 0..picture.width {
                let column = (sprite.x + x) as usize;
                let row = (sprite.y + y) as usize;
                self.image[(column, row)] = picture.get(x, y).unwrap_or(Color32::TRANSPARENT);
            }
        }
        sprite
    }

    pub(super) fn add_all(&mut self, pictures: &[Pixmap]) -> Vec<Sprite> {
        let mut sprites = Vec::new();
        for picture in pictures {
            sprites.push(self.add(picture));
        }
        sprites
    }

    fn allocate(&mut self, width: i32, height: i32) -> Sprite {
        let fits_in_row = self.next_left + width <= ATLAS_SIDE as i32;
        if !fits_in_row {
            self.next_left = 0;
            self.row_top = self.row_bottom + GAP;
        }

        let sprite = Sprite {
            x: self.next_left,
            y: self.row_top,
            width,
            height,
        };
        self.next_left += width + GAP;
        self.row_bottom = self.row_bottom.max(self.row_top + height);
        sprite
    }
}
