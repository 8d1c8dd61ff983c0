//! The camera turns places in the world into pixels of the picture.

use hordehall_shared::survivor::space::Point;

/// A camera works in whole pixels, so that nothing jitters.
#[derive(Clone, Copy)]
pub(super) struct Camera {
    /// This is the pixel of the world that lies in the picture's corner.
    pub top_left: [i32; 2],
}

impl Camera {
    pub(super) fn centred(centre: Point, [width, height]: [i32; 2]) -> Self {
        let [x, y] = centre.pixels();
        Self {
            top_left: [x - width / 2, y - height / 2],
        }
    }

    pub(super) fn project(self, at: impl Into<Point>) -> [i32; 2] {
        let [x, y] = at.into().pixels();
        let [left, top] = self.top_left;
        [x - left, y - top]
    }
}

#[cfg(test)]
mod tests {
    use hordehall_shared::survivor::space::TILE;

    use super::*;

    #[test]
    fn the_followed_hero_is_on_the_centre_pixel_however_far_out() {
        for start in [0, 20_000 * TILE, -20_000 * TILE] {
            for units in (-2000..2000).step_by(37) {
                let hero = Point::new(start + units, units - start);
                assert_eq!(Camera::centred(hero, [960, 540]).project(hero), [480, 270]);
            }
        }
    }
}
