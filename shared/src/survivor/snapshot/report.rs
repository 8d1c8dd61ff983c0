//! Each track costs one symbol in a frame, which says all that has happened to its enemy.
//! Mostly nothing has, and that takes a small part of a bit.

use super::correction::Correction;

/// A correction is near if neither of its coordinates is further from 0 than this.
const NEAR_REACH: i32 = 2;
const NEAR_SIDE: i32 = 2 * NEAR_REACH + 1;

/// This says how far the enemy is from where it was foreseen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Miss {
    None,
    /// The correction follows as one symbol.
    Near,
    /// The correction follows as two numbers.
    Far,
}

impl Miss {
    const ALL: [Self; 3] = [Self::None, Self::Near, Self::Far];

    #[inline(always)]
    pub(super) fn of(correction: Correction) -> Self {
        let near = -NEAR_REACH..=NEAR_REACH;
        if correction == Correction::ZERO {
            Self::None
        } else if near.contains(&correction.across) && near.contains(&correction.down) {
            Self::Near
        } else {
            Self::Far
        }
    }
}

pub(super) fn near_symbol(correction: Correction) -> usize {
    ((correction.across + NEAR_REACH) * NEAR_SIDE + correction.down + NEAR_REACH) as usize
}

pub(super) fn near_correction(symbol: usize) -> Correction {
    Correction {
        across: symbol as i32 / NEAR_SIDE - NEAR_REACH,
        down: symbol as i32 % NEAR_SIDE - NEAR_REACH,
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Touch {
    None,
    Struck,
    /// The enemy is struck, and the shove that has thrown it follows.
    Thrown,
}

impl Touch {
    pub(super) const ALL: [Self; 3] = [Self::None, Self::Struck, Self::Thrown];
}

/// A report is what one symbol says of an enemy that is still there.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Report {
    pub miss: Miss,
    pub touch: Touch,
    /// The enemy's stance or statuses have changed, and a number follows that says how.
    pub has_turned: bool,
}

impl Report {
    /// This symbol says that the enemy has died or left the view.
    pub(super) const GONE: usize = 18;

    #[inline(always)]
    pub(super) fn symbol(self) -> usize {
        self.miss as usize + 3 * self.touch as usize + 9 * usize::from(self.has_turned)
    }

    #[inline(always)]
    pub(super) fn of_symbol(symbol: usize) -> Option<Self> {
        (symbol < Self::GONE).then(|| Self {
            miss: Miss::ALL[symbol % 3],
            touch: Touch::ALL[symbol / 3 % 3],
            has_turned: symbol >= 9,
        })
    }

    #[inline(always)]
    pub(super) fn upset(self) -> Upset {
        match (self.touch, self.miss) {
            (Touch::Thrown, _) => Upset::Thrown,
            (Touch::Struck, _) => Upset::Struck,
            (Touch::None, Miss::None) => Upset::None,
            (Touch::None, _) => Upset::Missed,
        }
    }
}

/// An upset is the gist of a report.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Upset {
    None,
    Missed,
    Struck,
    Thrown,
}

impl Upset {
    pub(super) const ALL: [Self; 4] = [Self::None, Self::Missed, Self::Struck, Self::Thrown];
}
