//! A multiplicity says how many objects of one type are held by an object of another.

use std::fmt;
use std::ops::Add;

use serde::{Serialize, Serializer};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Multiplicity {
    min: u32,
    /// This is `None` if there is no limit.
    max: Option<u32>,
}

impl Multiplicity {
    pub(super) const ONE: Self = Self {
        min: 1,
        max: Some(1),
    };
    pub(super) const OPTIONAL: Self = Self {
        min: 0,
        max: Some(1),
    };
    pub(super) const MANY: Self = Self { min: 0, max: None };
}

impl Add for Multiplicity {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let max = match (self.max, other.max) {
            (Some(own), Some(others)) => Some(own + others),
            _ => None,
        };
        Self {
            min: self.min + other.min,
            max,
        }
    }
}

impl fmt::Display for Multiplicity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let min = self.min;
        match self.max {
            None if min == 0 => write!(f, "*"),
            None => write!(f, "{min}..*"),
            Some(max) if min == max => write!(f, "{min}"),
            Some(max) => write!(f, "{min}..{max}"),
        }
    }
}

impl Serialize for Multiplicity {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
