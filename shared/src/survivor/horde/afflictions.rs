//! An enemy's statuses fit in two bytes, as none of them has a timer.
//!
//! A status is fresh when it is given. Now and then all of an enemy's statuses age: the fresh ones
//! begin to fade, and those that were fading are gone.

use crate::games::Seat;
use crate::survivor::ids::{IdSet, MAX_STATUSES, StatusId};

const STATUS_BITS: u16 = (1 << MAX_STATUSES) - 1;
const FADING_SHIFT: usize = MAX_STATUSES;
const SEAT_SHIFT: usize = 2 * MAX_STATUSES;

/// From the lowest bit up, this holds the fresh statuses, the fading ones, and the seat of the hero
/// who gave the latest. Saves hold the same bits.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub(in crate::survivor) struct Afflictions(pub u16);

impl Afflictions {
    #[inline(always)]
    pub(in crate::survivor) fn statuses(self) -> IdSet {
        IdSet(((self.0 | self.0 >> FADING_SHIFT) & STATUS_BITS) as u8)
    }

    pub(in crate::survivor) fn giver(self) -> Seat {
        Seat((self.0 >> SEAT_SHIFT) as u8)
    }

    pub(in crate::survivor) fn add(&mut self, status: StatusId) {
        self.0 |= 1 << status.0;
    }

    pub(in crate::survivor) fn credit(&mut self, giver: Seat) {
        let statuses = self.0 & ((1 << SEAT_SHIFT) - 1);
        self.0 = statuses | u16::from(giver.0) << SEAT_SHIFT;
    }

    pub(in crate::survivor) fn remove(&mut self, status: StatusId) {
        let fresh = 1 << status.0;
        self.0 &= !(fresh | fresh << FADING_SHIFT);
    }

    pub(in crate::survivor) fn age(&mut self) {
        let giver = self.giver();
        self.0 = (self.0 & STATUS_BITS) << FADING_SHIFT;
        self.credit(giver);
    }
}
