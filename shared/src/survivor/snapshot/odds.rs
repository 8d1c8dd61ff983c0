//! A symbol takes fewer bits the likelier it is. This module says how likely each one is, given
//! what both ends already know of a track and its neighbours.
//!
//! The odds are fixed, so a frame need not carry them, and a viewer can join at any keyframe.

use std::array::from_fn;
use std::sync::LazyLock;

use super::alphabet::{ALPHABET, Move, Report};
use super::packing::SymbolModel;

pub(super) const UNREST_LEVELS: usize = 8;

/// For each level of unrest these weigh an end, a leap, and then all of each ring from 0. They
/// were counted in the recordings that the tracks' weights were fitted to.
const MOVE_WEIGHTS: [[u32; 10]; UNREST_LEVELS] = [
    [9, 1, 709, 272, 7, 1, 1, 1, 1, 1],
    [10, 2, 593, 361, 27, 4, 1, 1, 1, 1],
    [12, 3, 454, 428, 81, 13, 3, 2, 2, 1],
    [14, 4, 262, 434, 214, 53, 12, 5, 2, 1],
    [18, 6, 150, 382, 293, 108, 29, 9, 4, 2],
    [27, 12, 103, 305, 299, 155, 62, 22, 10, 5],
    [41, 31, 65, 222, 258, 180, 104, 55, 30, 15],
    [53, 98, 50, 161, 198, 159, 113, 78, 53, 38],
];
/// So many in 64 are struck, by what happened to the neighbour before.
const STRUCK_SHARES: [u32; 3] = [6, 1, 52];
/// So many in 64 turn, likewise.
const TURNED_SHARES: [u32; 3] = [2, 1, 28];
const WHOLE_SHARE: u32 = 64;
/// This keeps the weights fine enough when a ring's is shared among its cells.
const WEIGHT_SCALE: u32 = 64;

pub(super) static ODDS: LazyLock<Odds> = LazyLock::new(Odds::new);

/// A precedent says whether something happened to the latest track of the same square.
#[derive(Debug, Default, Clone, Copy)]
pub(super) enum Precedent {
    /// This is the square's first track.
    #[default]
    Unknown,
    No,
    Yes,
}

impl Precedent {
    const ALL: [Self; 3] = [Self::Unknown, Self::No, Self::Yes];

    pub(super) fn of(has_happened: bool) -> Self {
        if has_happened { Self::Yes } else { Self::No }
    }
}

/// An outlook is all that the odds for one track depend on.
#[derive(Debug, Clone, Copy)]
pub(super) struct Outlook {
    /// This is below [`UNREST_LEVELS`], and is higher where predictions have been further off.
    pub unrest_level: usize,
    pub struck: Precedent,
    pub turned: Precedent,
}

pub(super) struct Odds([[[SymbolModel; 3]; 3]; UNREST_LEVELS]);

impl Odds {
    fn new() -> Self {
        Self(from_fn(|unrest_level| {
            Precedent::ALL.map(|struck| {
                Precedent::ALL.map(|turned| {
                    model_for(Outlook {
                        unrest_level,
                        struck,
                        turned,
                    })
                })
            })
        }))
    }

    #[inline(always)]
    pub(super) fn model(&self, outlook: Outlook) -> &SymbolModel {
        &self.0[outlook.unrest_level][outlook.struck as usize][outlook.turned as usize]
    }
}

fn model_for(outlook: Outlook) -> SymbolModel {
    let weights = ALPHABET.reports().map(|report| weight_of(report, outlook));
    SymbolModel::from_weights(&weights.collect::<Vec<u32>>())
}

fn weight_of(report: Report, outlook: Outlook) -> u32 {
    let [gone, leap, rings @ ..] = MOVE_WEIGHTS[outlook.unrest_level];
    let of_move = match report.movement {
        Move::Gone if report == Report::GONE => return gone * WEIGHT_SCALE * WHOLE_SHARE.pow(2),
        Move::Gone => 0,
        Move::Leap => leap * WEIGHT_SCALE,
        Move::By(correction) => {
            let ring = correction.ring();
            rings[ring] * WEIGHT_SCALE / (6 * ring as u32).max(1)
        }
    };
    let struck = share(STRUCK_SHARES[outlook.struck as usize], report.is_struck);
    let turned = share(TURNED_SHARES[outlook.turned as usize], report.has_turned);
    of_move * struck * turned
}

fn share(of_happening: u32, happens: bool) -> u32 {
    if happens {
        of_happening
    } else {
        WHOLE_SHARE - of_happening
    }
}
