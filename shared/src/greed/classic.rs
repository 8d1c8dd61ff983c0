//! The classic rules have five dice, and set aside all that score. Each roll is scored alone.

use super::dice::{Die, Roll, Selection, TRIPLE};

pub const DICE: usize = 5;
/// The first roll of a turn must score this much, until its player has banked once.
pub const ENTRY: u32 = 300;

/// Three of a kind is 100 times the face, or 1,000 for 1s. Any other 1 is 100, and 5 is 50.
pub fn points(roll: &Roll) -> u32 {
    let mut points = roll.dice().iter().map(|die| die.points_alone()).sum();
    if let Some(die) = triple(roll) {
        points -= TRIPLE as u32 * die.points_alone();
        points += die.points_as_triple();
    }
    points
}

pub fn scoring_dice(roll: &Roll) -> Selection {
    let triple = triple(roll);
    let mut in_triple = 0;
    let mut scoring = Selection::default();
    for (place, &die) in roll.dice().iter().enumerate() {
        let is_in_triple = Some(die) == triple && in_triple < TRIPLE;
        in_triple += usize::from(is_in_triple);
        if is_in_triple || die.points_alone() > 0 {
            scoring = scoring.toggled(place);
        }
    }
    scoring
}

/// Returns how many dice the next roll has. When all five have scored, all five come back.
pub(super) fn next_dice(roll: &Roll) -> usize {
    match roll.dice().len() - scoring_dice(roll).count() {
        0 => DICE,
        unscored => unscored,
    }
}

/// Finds three of a kind. Five dice have room for only one such set.
fn triple(roll: &Roll) -> Option<Die> {
    let mut dice = roll.dice().iter().copied();
    dice.find(|&die| roll.count_of(die) >= TRIPLE)
}
