//! Farkle has six dice, and its player picks which of those that score to keep.

use super::dice::{Die, Roll, Selection, TRIPLE};

pub const DICE: usize = 6;
/// This is what a straight from 1 to 6 scores, and so do three pairs.
pub const FULL_SET_POINTS: u32 = 1500;

/// A keep is a pick among the dice thrown, in which every die scores.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Keep {
    pub selection: Selection,
    pub points: u32,
    /// When all six have been kept, all six come back.
    pub next_dice: usize,
}

/// Returns what these dice are worth together, or `None` if any of them does not score.
pub fn points(kept: &Roll) -> Option<u32> {
    let by_faces: Option<u32> = Die::ALL
        .into_iter()
        .map(|die| points_of_kind(die, kept.count_of(die)))
        .sum();
    let as_full_set = is_full_set(kept).then_some(FULL_SET_POINTS);
    by_faces.max(as_full_set).filter(|&points| points > 0)
}

/// Each die beyond three of a kind doubles their points.
fn points_of_kind(die: Die, count: usize) -> Option<u32> {
    if count >= TRIPLE {
        return Some(die.points_as_triple() << (count - TRIPLE));
    }
    let scores = count == 0 || die.points_alone() > 0;
    scores.then_some(count as u32 * die.points_alone())
}

/// Four of a kind and a pair are three pairs too.
fn is_full_set(kept: &Roll) -> bool {
    let counts = Die::ALL.map(|die| kept.count_of(die));
    let is_straight = counts.iter().all(|&count| count == 1);
    let is_pairs = counts.iter().all(|count| count.is_multiple_of(2));
    is_straight || (is_pairs && kept.dice().len() == DICE)
}

/// Returns `None` unless the selection may be kept.
pub fn keep(thrown: &Roll, selection: Selection) -> Option<Keep> {
    if !selection.is_within(thrown) {
        return None;
    }
    let next_dice = match thrown.dice().len() - selection.count() {
        0 => DICE,
        left => left,
    };
    Some(Keep {
        selection,
        points: points(&thrown.only(selection))?,
        next_dice,
    })
}

pub fn keeps(thrown: &Roll) -> impl Iterator<Item = Keep> {
    Selection::all_of(thrown).filter_map(|selection| keep(thrown, selection))
}

/// Returns the keep that scores most, or `None` for a bust. It is what banking takes.
pub fn richest_keep(thrown: &Roll) -> Option<Keep> {
    keeps(thrown).max_by_key(|keep| keep.points)
}
