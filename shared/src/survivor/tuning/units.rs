//! People write pixels and seconds. These types turn them into world units and steps, once.

use std::ops::RangeInclusive;

use serde::Deserialize;

use crate::survivor::space::PIXEL;
use crate::survivor::time::STEPS_PER_SECOND;

const ALLOWED_PIXELS: RangeInclusive<f64> = 1.0..=4096.0;
const ALLOWED_PIXELS_PER_SECOND: RangeInclusive<f64> = 0.0..=60_000.0;
const ALLOWED_SECONDS: RangeInclusive<f64> = 0.01..=86_400.0;

/// A length is written in pixels, and held in world units.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(try_from = "f64")]
pub(crate) struct Length(pub i32);

/// A speed is written in pixels a second, and held in world units a step.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(try_from = "f64")]
pub(crate) struct Speed(pub i32);

/// A time is written in seconds, and held in steps. One that is written is at least one step.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(try_from = "f64")]
pub(crate) struct Steps(pub u32);

/// A percentage that is left out is 100.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub(crate) struct Percent(pub u16);

impl Default for Percent {
    fn default() -> Self {
        Self(100)
    }
}

impl Percent {
    pub(crate) fn of(self, figure: u64) -> u64 {
        figure.saturating_mul(self.0.into()) / 100
    }
}

impl TryFrom<f64> for Length {
    type Error = String;

    fn try_from(pixels: f64) -> Result<Self, String> {
        let units = convert(pixels, ALLOWED_PIXELS, f64::from(PIXEL))?;
        Ok(Self(units))
    }
}

impl TryFrom<f64> for Speed {
    type Error = String;

    fn try_from(pixels_per_second: f64) -> Result<Self, String> {
        let factor = f64::from(PIXEL) / f64::from(STEPS_PER_SECOND);
        let units_per_step = convert(pixels_per_second, ALLOWED_PIXELS_PER_SECOND, factor)?;
        Ok(Self(units_per_step))
    }
}

impl TryFrom<f64> for Steps {
    type Error = String;

    fn try_from(seconds: f64) -> Result<Self, String> {
        let steps = convert(seconds, ALLOWED_SECONDS, f64::from(STEPS_PER_SECOND))?;
        Ok(Self(steps as u32))
    }
}

fn convert(written: f64, allowed: RangeInclusive<f64>, factor: f64) -> Result<i32, String> {
    if !allowed.contains(&written) {
        let (least, most) = allowed.into_inner();
        return Err(format!("{written} is not between {least} and {most}"));
    }
    Ok((written * factor).round() as i32)
}

/// Returns so many percent of a number of points, and no more than fits.
pub(crate) fn percent_of(points: u32, percent: u64) -> u32 {
    let scaled = u64::from(points).saturating_mul(percent) / 100;
    u32::try_from(scaled).unwrap_or(u32::MAX)
}
