//! These are the shapes that models are made of. Each is drawn as if lit from the top left.

use egui::{Color32, Pos2, Rect, Vec2, lerp, pos2, vec2};

use super::noise::hash_at;
use super::palette::INK;

/// A ramp is the light, middle and dark colours of one material.
pub(super) type Ramp = [Color32; 3];

const AWAY_FROM_LIGHT: Vec2 = vec2(0.55, 0.83);
// Shade runs from -1 on a shape's lit side to 1 on its far side, and changes colour at these.
const MIDDLE_SHADE: f32 = -0.5;
const DARK_SHADE: f32 = 0.42;
/// Every other pixel is shaded as if it lay this much further from the light, which blends the
/// colours.
const DITHER: f32 = 0.5;
/// Leaves stand out from a bough by up to this many pixels.
const LEAF_LENGTH: f32 = 4.0;

/// `assets/scenery.txt` says what each form makes of a solid's two ends.
#[derive(Clone, Copy)]
pub(super) enum Form {
    Limb,
    Leaves,
    Block,
    Peak,
    Oval,
}

#[derive(Clone, Copy)]
pub(super) struct End {
    pub at: Pos2,
    pub size: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Solid {
    pub form: Form,
    pub from: End,
    pub to: End,
    pub ramp: Ramp,
    pub has_outline: bool,
}

/// This is what a solid is like at one point.
struct Surface {
    /// The point is this many pixels outside, and is inside if that is not above 0.
    distance: f32,
    shade: f32,
}

impl Solid {
    pub(super) fn mirrored(mut self) -> Self {
        self.from.at.x = -self.from.at.x;
        self.to.at.x = -self.to.at.x;
        self
    }

    pub(super) fn colour_at(&self, point: Pos2) -> Option<Color32> {
        let is_even = (point.x + point.y).rem_euclid(2.0) < 1.0;
        let dither = if is_even { DITHER } else { 0.0 };
        let Surface { distance, shade } = match self.form {
            Form::Limb => self.limb_at(point, dither),
            Form::Leaves => self.leaves_at(point),
            Form::Block => self.block_at(point),
            Form::Peak => self.peak_at(point),
            Form::Oval => self.oval_at(point),
        };

        let [light, middle, dark] = self.ramp;
        if distance > 0.0 {
            (self.has_outline && distance < 1.0).then_some(INK)
        } else if shade > DARK_SHADE {
            Some(dark)
        } else if shade > MIDDLE_SHADE {
            Some(middle)
        } else {
            Some(light)
        }
    }

    fn limb_at(&self, point: Pos2, dither: f32) -> Surface {
        let axis = self.to.at - self.from.at;
        // A ball's axis has no length to divide by.
        let length_squared = axis.length_sq().max(0.001);
        let share_along = ((point - self.from.at).dot(axis) / length_squared).clamp(0.0, 1.0);
        let from_axis = point - self.from.at.lerp(self.to.at, share_along);
        let radius = lerp(self.from.size..=self.to.size, share_along);
        Surface {
            distance: from_axis.length() - radius,
            shade: (from_axis.dot(AWAY_FROM_LIGHT) + dither) / radius,
        }
    }

    fn leaves_at(&self, point: Pos2) -> Surface {
        let bough = self.limb_at(point, 0.0);
        let leaf = grain(point, vec2(3.0, 2.0));
        Surface {
            distance: bough.distance + leaf * LEAF_LENGTH,
            shade: bough.shade + leaf * 0.9,
        }
    }

    fn block_at(&self, point: Pos2) -> Surface {
        let mut block = Rect::from_two_pos(self.from.at, self.to.at);
        let broken = grain(pos2(point.x, block.top()), vec2(4.0, 1.0)) + 0.5;
        block.min.y += (broken * self.to.size).round();

        let course = self.from.size;
        let within = point - block.left_bottom();
        let stagger = (within.y / course).floor() * course;
        let is_joint = course > 0.0
            && (within.y.rem_euclid(course) < 1.0
                || (within.x + stagger).rem_euclid(2.0 * course) < 1.0);
        let shade = if point.y - block.top() < 2.0 {
            -1.0
        } else if is_joint {
            1.0
        } else {
            within.x / block.width() * 1.35 - 0.68
        };
        Surface {
            distance: block.signed_distance_to_pos(point),
            shade,
        }
    }

    fn peak_at(&self, point: Pos2) -> Surface {
        let height = self.to.at.y - self.from.at.y;
        let share_down = (point.y - self.from.at.y) / height;
        let middle = lerp(self.from.at.x..=self.to.at.x, share_down);
        let half_width = lerp(self.from.size..=self.to.size, share_down);
        let rough = grain(point, vec2(2.0, 4.0));
        let aside = (point.x - middle).abs() - half_width + rough;
        let beyond_end = (self.from.at.y - point.y).max(point.y - self.to.at.y + 2.0 * rough);
        Surface {
            distance: aside.max(beyond_end),
            shade: (point.x - middle) / half_width.max(1.0) * 1.5 + rough * 0.7,
        }
    }

    fn oval_at(&self, point: Pos2) -> Surface {
        let radii = self.to.at.to_vec2();
        let ragged = grain(point, vec2(4.0, 3.0)) * self.to.size;
        let distance_at = |point: Pos2| {
            let beyond_rim = (((point - self.from.at) / radii).length() - 1.0) * radii.y + ragged;
            if self.from.size > 0.0 {
                beyond_rim.max(-beyond_rim - self.from.size)
            } else {
                beyond_rim
            }
        };
        let is_open = |down: f32| f32::from(distance_at(point + vec2(0.0, down)) > 0.0);
        Surface {
            distance: distance_at(point),
            shade: is_open(1.0) - is_open(-1.0),
        }
    }
}

/// Returns a number from -0.5 to 0.5, which is the same all over each cell of this size.
fn grain(point: Pos2, cell_size: Vec2) -> f32 {
    let cell = (point.to_vec2() / cell_size).floor();
    (hash_at(cell.x as i32, cell.y as i32, 12) % 256) as f32 / 255.0 - 0.5
}
