//! This module moves labels that would cover each other, or lie under a card, back along their lines.
//!
//! Only loops and the straight lines of a very large diagram need it, as they have no ports.

use std::collections::HashMap;

use super::drawing::{Area, Arrow, FONT_SIZE};

/// A label moves this far at a time.
const STEP: f32 = FONT_SIZE / 2.0;
/// What is taken is kept by squares of this side, so that a label is compared with its neighbours.
const SQUARE: f32 = 128.0;

pub(super) fn spread_labels(arrows: &mut [Arrow], cards: impl Iterator<Item = Area>) {
    let mut taken = Taken::default();
    for card in cards {
        taken.add(card);
    }

    // The labels at ports have their room already, so they come first.
    let mut arrows: Vec<&mut Arrow> = arrows.iter_mut().collect();
    arrows.sort_by_key(|arrow| arrow.line.len() == 2 || arrow.ends[0] == arrow.ends[1]);
    for arrow in arrows {
        let Some(label) = &mut arrow.label else {
            continue;
        };
        if let [.., [from_x, from_y], [to_x, to_y]] = arrow.line[..] {
            let length = (from_x - to_x).hypot(from_y - to_y).max(STEP);
            let share = STEP / length;
            let moved = |steps: f32| {
                [
                    (from_x - to_x) * share * steps,
                    (from_y - to_y) * share * steps,
                ]
            };
            let mut moves = (0..(length / STEP) as u32).map(|steps| moved(steps as f32));
            if let Some([x, y]) = moves.find(|&by| taken.is_free(label.area().moved_by(by))) {
                label.at[0] += x;
                label.at[1] += y;
            }
        }
        taken.add(label.area());
    }
}

#[derive(Default)]
struct Taken(HashMap<[i32; 2], Vec<Area>>);

impl Taken {
    fn add(&mut self, area: Area) {
        for square in squares_under(area) {
            self.0.entry(square).or_default().push(area);
        }
    }

    fn is_free(&self, area: Area) -> bool {
        let mut nearby = squares_under(area)
            .filter_map(|square| self.0.get(&square))
            .flatten();
        !nearby.any(|other| other.overlaps(area))
    }
}

fn squares_under(area: Area) -> impl Iterator<Item = [i32; 2]> {
    let square = |at: f32| (at / SQUARE).floor() as i32;
    let columns = square(area.left)..=square(area.right);
    let rows = square(area.top)..=square(area.bottom);
    rows.flat_map(move |y| columns.clone().map(move |x| [x, y]))
}
