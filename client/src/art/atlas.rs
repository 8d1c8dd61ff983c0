//! The atlas holds every picture in one image, so that the whole world is one draw call.

use egui::{Color32, ColorImage};

use super::pixmap::Pixmap;
use crate::picture::{ATLAS_SIDE, Sprite};

/// Pictures are kept this many pixels apart, so that none bleeds into the next.
const GAP: i32 = 1;

/// Shelves have these heights, so that pictures of nearly one height share one. A tile fills the
/// fifth exactly.
const SHELF_HEIGHTS: [i32; 10] = [12, 18, 24, 28, 33, 48, 66, 76, 90, 112];

/// An atlas is filled in shelves, each from left to right.
pub(crate) struct Atlas {
    pub image: ColorImage,
    shelves: Vec<Shelf>,
}

struct Shelf {
    top: i32,
    height: i32,
    next_left: i32,
}

impl Atlas {
    pub(super) fn new() -> Self {
        Self {
            image: ColorImage::filled([ATLAS_SIDE; 2], Color32::TRANSPARENT),
            shelves: Vec::new(),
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
        let mut fitting = SHELF_HEIGHTS
            .into_iter()
            .filter(|&shelf| shelf >= height + GAP);
        let shelf_height = fitting.next().unwrap_or(height + GAP);
        let has_room = |shelf: &Shelf| {
            shelf.height == shelf_height && shelf.next_left + width <= ATLAS_SIDE as i32
        };
        let index = self.shelves.iter().position(has_room).unwrap_or_else(|| {
            let top = self.shelves.last().map_or(0, |last| last.top + last.height);
            self.shelves.push(Shelf {
                top,
                height: shelf_height,
                next_left: GAP,
            });
            self.shelves.len() - 1
        });

        let shelf = &mut self.shelves[index];
        let sprite = Sprite {
            x: shelf.next_left,
            y: shelf.top,
            width,
            height,
        };
        shelf.next_left += width + GAP;
        sprite
    }
}
