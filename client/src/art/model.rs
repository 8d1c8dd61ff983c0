//! A model is a figure made of rounded limbs, which is drawn as if lit from the top left.

use egui::{Color32, Pos2, Vec2, lerp, pos2, vec2};

use super::palette::INK;
use super::pixmap::Pixmap;

/// A ramp is the light, middle and dark colours of one material.
pub(super) type Ramp = [Color32; 3];

/// A joint is `[x, y, radius]` in pixels, with `x` from the middle and `y` from the top.
pub(super) type Joint = [f32; 3];

const AWAY_FROM_LIGHT: Vec2 = vec2(0.55, 0.83);
// Shade runs from -1 on a limb's lit side to 1 on its far side, and changes colour at these.
const MIDDLE_SHADE: f32 = -0.5;
const DARK_SHADE: f32 = 0.42;
/// Every other pixel is shaded as if it lay this much further from the light, which blends the
/// colours.
const DITHER: f32 = 0.5;

pub(super) struct Model {
    width: i32,
    height: i32,
    /// The limbs are ordered from back to front.
    limbs: Vec<Limb>,
}

impl Model {
    pub(super) fn new(width: i32, height: i32) -> Self {
        Self {
            width,
            height,
            limbs: Vec::new(),
        }
    }

    /// Adds a limb in front of those before it.
    pub(super) fn limb(&mut self, from: Joint, to: Joint, ramp: Ramp) {
        self.limbs.push(Limb::new(from, to, ramp));
    }

    /// Adds a limb and its mirror image.
    pub(super) fn pair(&mut self, from: Joint, to: Joint, ramp: Ramp) {
        self.add_mirrored(Limb::new(from, to, ramp));
    }

    /// Adds a pair that is painted on, with no line round it.
    pub(super) fn marks(&mut self, from: Joint, to: Joint, ramp: Ramp) {
        self.add_mirrored(Limb {
            has_outline: false,
            ..Limb::new(from, to, ramp)
        });
    }

    fn add_mirrored(&mut self, limb: Limb) {
        let mirror_image = Limb {
            from: pos2(-limb.from.x, limb.from.y),
            to: pos2(-limb.to.x, limb.to.y),
            ..limb
        };
        self.limbs.push(limb);
        self.limbs.push(mirror_image);
    }

    pub(super) fn picture(&self) -> Pixmap {
        Pixmap::from_fn(self.width, self.height, |x, y| self.colour_at(x, y)).outlined()
    }

    fn colour_at(&self, x: i32, y: i32) -> Option<Color32> {
        let point = pos2((x - self.width / 2) as f32 + 0.5, y as f32 + 0.5);
        // A limb's outline shows only over other limbs, as the whole picture gets one of its own.
        if !self.limbs.iter().any(|limb| limb.is_solid_at(point)) {
            return None;
        }

        let dither = if (x + y) % 2 == 0 { DITHER } else { 0.0 };
        let mut front_to_back = self.limbs.iter().rev();
        front_to_back.find_map(|limb| limb.colour_at(point, dither))
    }
}

/// A limb has two round ends, and tapers from one to the other.
#[derive(Clone, Copy)]
struct Limb {
    from: Pos2,
    from_radius: f32,
    to: Pos2,
    to_radius: f32,
    ramp: Ramp,
    has_outline: bool,
}

impl Limb {
    fn new(from: Joint, to: Joint, ramp: Ramp) -> Self {
        let [from_x, from_y, from_radius] = from;
        let [to_x, to_y, to_radius] = to;
        Self {
            from: pos2(from_x, from_y),
            from_radius,
            to: pos2(to_x, to_y),
            to_radius,
            ramp,
            has_outline: true,
        }
    }

    fn is_solid_at(&self, point: Pos2) -> bool {
        let colour = self.colour_at(point, 0.0);
        colour.is_some_and(|colour| colour != INK)
    }

    fn colour_at(&self, point: Pos2, dither: f32) -> Option<Color32> {
        let axis = self.to - self.from;
        // A ball's axis has no length to divide by.
        let length_squared = axis.length_sq().max(0.001);
        let share_along = ((point - self.from).dot(axis) / length_squared).clamp(0.0, 1.0);
        let from_axis = point - self.from.lerp(self.to, share_along);
        let radius = lerp(self.from_radius..=self.to_radius, share_along);

        let distance = from_axis.length();
        if distance > radius {
            let is_outline = self.has_outline && distance < radius + 1.0;
            return is_outline.then_some(INK);
        }

        let [light, middle, dark] = self.ramp;
        let shade = (from_axis.dot(AWAY_FROM_LIGHT) + dither) / radius;
        if shade > DARK_SHADE {
            Some(dark)
        } else if shade > MIDDLE_SHADE {
            Some(middle)
        } else {
            Some(light)
        }
    }
}
