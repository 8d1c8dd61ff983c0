//! People write pixels and seconds. These types turn them into world units and steps, once.

use serde::Deserialize;

use crate::survivor::space::PIXEL;
use crate::survivor::time::STEPS_PER_SECOND;

/// World units, written as pixels.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(try_from = "f64")]
pub(crate) struct Length(pub i32);

/// World units a step, written as pixels a second.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(try_from = "f64")]
pub(crate) struct Speed(pub i32);

/// One or more steps, written as seconds.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(try_from = "f64")]
pub(crate) struct Steps(pub u32);

impl TryFrom<f64> for Length {
    type Error = String;

    fn try_from(pixels: f64) -> Result<Self, String> {
        convert(pixels, 1.0..=4096.0, f64::from(PIXEL)).map(Self)
    }
}

impl TryFrom<f64> for Speed {
    type Error = String;

    fn try_from(pixels_a_second: f64) -> Result<Self, String> {
        convert(
            pixels_a_second,
            0.0..=60_000.0,
            f64::from(PIXEL) / f64::from(STEPS_PER_SECOND),
        )
        .map(Self)
    }
}

impl TryFrom<f64> for Steps {
    type Error = String;

    fn try_from(seconds: f64) -> Result<Self, String> {
        convert(seconds, 0.01..=86_400.0, f64::from(STEPS_PER_SECOND))
            .map(|steps| Self(steps as u32))
    }
}

fn convert(
    written: f64,
    allowed: std::ops::RangeInclusive<f64>,
    factor: f64,
) -> Result<i32, String> {
    if allowed.contains(&written) {
        Ok((written * factor).round() as i32)
    } else {
        Err(format!(
            "{written} is not between {} and {}",
            allowed.start(),
            allowed.end()
        ))
    }
}
