//! A stereo sample has a level for each ear.

use std::f32::consts::{FRAC_PI_4, SQRT_2};
use std::ops::{Add, AddAssign, Mul};

#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub(super) struct Stereo {
    pub left: f32,
    pub right: f32,
}

impl Stereo {
    /// Returns each ear's share of a sound, which is as loud wherever it is from -1 to 1.
    pub(super) fn panned(pan: f32) -> Self {
        let (right, left) = ((pan.clamp(-1.0, 1.0) + 1.0) * FRAC_PI_4).sin_cos();
        Self { left, right } * SQRT_2
    }
}

impl Add for Stereo {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            left: self.left + other.left,
            right: self.right + other.right,
        }
    }
}

impl AddAssign for Stereo {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Mul<f32> for Stereo {
    type Output = Self;

    fn mul(self, gain: f32) -> Self {
        Self {
            left: self.left * gain,
            right: self.right * gain,
        }
    }
}
