//! Circles, lines and numbers, built of the atlas's sprites.

use std::f32::consts::TAU;

use egui::Color32;

use super::Canvas;

impl Canvas<'_> {
    pub(super) fn dot(&mut self, [x, y]: [i32; 2], size: i32, colour: Color32) {
        self.picture.put_stretched(
            self.art.dot,
            [x - size / 2, y - size / 2],
            [size; 2],
            colour,
        );
    }

    pub(super) fn disc(&mut self, [x, y]: [i32; 2], radius: i32, colour: Color32) {
        if radius > 0 {
            self.picture.put_stretched(
                self.art.disc,
                [x - radius, y - radius],
                [2 * radius; 2],
                colour,
            );
        }
    }

    pub(super) fn circle(
        &mut self,
        centre: [i32; 2],
        radius: f32,
        dots: (f32, f32),
        colour: Color32,
    ) {
        for at in round(centre, radius, dots) {
            self.dot(at, 2, colour);
        }
    }

    pub(super) fn line(&mut self, from: [i32; 2], to: [i32; 2], width: i32, colour: Color32) {
        let length = (to[0] - from[0])
            .abs()
            .max((to[1] - from[1]).abs())
            .min(1000);
        let dots = (length / (width - 1).max(1)).max(1);
        for nth in 0..=dots {
            self.dot(between(from, to, nth as f32 / dots as f32), width, colour);
        }
    }

    pub(super) fn figure(&mut self, name: &str, frame: usize, at: [i32; 2]) {
        self.picture.put_centred(
            self.art.figure(name).frame(frame),
            at,
            false,
            Color32::WHITE,
        );
    }

    pub(super) fn number(&mut self, number: u16, [x, y]: [i32; 2], colour: Color32) {
        let digits = self.art.figure("digits");
        let count = number.max(1).ilog10() + 1;
        for place in 0..count {
            let at = [x + 2 * count as i32 - 4 * place as i32 - 2, y];
            self.picture.put_centred(
                digits.frame((number / 10_u16.pow(place)).into()),
                at,
                false,
                colour,
            );
        }
    }

    pub(super) fn gauge(&mut self, [x, y]: [i32; 2], (part, whole): (u16, u16), colour: Color32) {
        let filled = (20 * u32::from(part.min(whole))).div_ceil(whole.max(1).into()) as i32;
        self.picture
            .put_stretched(self.art.dot, [x - 11, y], [22, 4], crate::art::palette::INK);
        self.picture
            .put_stretched(self.art.dot, [x - 10, y + 1], [filled, 2], colour);
    }
}

/// A place every `spacing` pixels round a circle that has been turned by `turn` of a whole.
pub(super) fn round(
    centre: [i32; 2],
    radius: f32,
    (spacing, turn): (f32, f32),
) -> impl Iterator<Item = [i32; 2]> {
    let dots = (radius * TAU / spacing).min(400.0) as i32;
    (0..dots).map(move |nth| beside(centre, nth as f32 / dots as f32 + turn, radius))
}

/// `distance` away, at `turn` of a whole circle.
pub(super) fn beside([x, y]: [i32; 2], turn: f32, distance: f32) -> [i32; 2] {
    let (sin, cos) = (turn * TAU).sin_cos();
    [
        x + (cos * distance).round() as i32,
        y + (sin * distance).round() as i32,
    ]
}

pub(super) fn between(from: [i32; 2], to: [i32; 2], share: f32) -> [i32; 2] {
    [0, 1].map(|axis| from[axis] + ((to[axis] - from[axis]) as f32 * share).round() as i32)
}
