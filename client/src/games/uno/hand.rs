//! Our own cards: sorted, overlapping as much as they must, with the playable ones raised.

use egui::{Pos2, Rect, pos2, vec2};
use hordehall_shared::uno::{Action, Card, Stage};

use super::{Scene, cards, on_their_way};
use crate::art::palette::{GOLD, INK, MIST};
use crate::games::table::{CENTRE, PLAY_WIDTH, Shortcut};
use crate::input::{KeyCode, PadButton};
use crate::ui::BODY;

pub(super) const PLACE: Pos2 = pos2(CENTRE.x, 329.0);
/// A row of more than this would hide the cards' left edges, so another row is begun.
const MOST_IN_A_ROW: usize = 32;
const ROW_STEP: f32 = 26.0;
const RAISED: f32 = 9.0;

const LEFT: Shortcut = Shortcut("", &[KeyCode::ArrowLeft], Some(PadButton::Left));
const RIGHT: Shortcut = Shortcut(
    "",
    &[KeyCode::ArrowRight, KeyCode::Tab],
    Some(PadButton::Right),
);

#[derive(Default)]
pub(super) struct Hand {
    /// Which of the playable cards the keyboard is on.
    cursor: usize,
    pointer: Option<Pos2>,
    played_from: Option<Pos2>,
}

impl Hand {
    /// Where the card that we last played lay.
    pub(super) fn played_from(&self) -> Pos2 {
        self.played_from.unwrap_or(PLACE)
    }

    /// Returns the card that the player has picked.
    pub(super) fn show(&mut self, scene: &Scene<'_>) -> Option<Card> {
        let view = scene.view;
        let Some(seat) = view.viewer else {
            scene.text(
                PLACE,
                "You are watching, so every hand stays hidden.",
                BODY,
                MIST,
            );
            return None;
        };
        let mut hand =
            view.hand[..view.hand.len().saturating_sub(on_their_way(scene, seat))].to_vec();
        hand.sort();
        let is_playable = |card: Card| scene.is_ready() && view.allows(Action::Play(card));
        let places = layout(hand.len());
        let rects: Vec<Rect> = (hand.iter().zip(places))
            .map(|(&card, at)| {
                Rect::from_center_size(
                    at - vec2(0.0, if is_playable(card) { RAISED } else { 0.0 }),
                    cards::SIZE,
                )
            })
            .collect();
        let playable: Vec<usize> = (0..hand.len())
            .filter(|&index| is_playable(hand[index]))
            .collect();

        let region = scene.region(
            rects
                .iter()
                .fold(Rect::NOTHING, |all, &rect| all.union(rect)),
            "hand",
        );
        let pointer = scene.pointer_in(&region);
        let pointed = pointer.and_then(|at| rects.iter().rposition(|rect| rect.contains(at)));
        let moved = std::mem::replace(&mut self.pointer, pointer) != pointer;
        self.move_cursor(
            scene,
            playable.len(),
            playable
                .iter()
                .position(|&index| moved && Some(index) == pointed),
        );
        let selected = playable.get(self.cursor).copied();

        let is_choosing = !playable.is_empty()
            || scene.is_ready() && view.turn == seat && view.stage == Stage::Choosing;
        for (index, (&card, &rect)) in hand.iter().zip(&rects).enumerate() {
            let rect = rect.translate(vec2(0.0, if Some(index) == selected { -6.0 } else { 0.0 }));
            if Some(index) == selected {
                scene.tile(rect.expand(3.0), GOLD);
            }
            cards::draw_face(scene, rect.center(), card);
            if is_choosing && !is_playable(card) {
                scene.fill(rect, INK.gamma_multiply(0.7));
            }
        }

        let clicked = pointed.filter(|_| region.clicked());
        let index = clicked.or(selected.filter(|_| scene.pressed(Shortcut::ENTER)))?;
        self.played_from = Some(rects[index].center());
        Some(hand[index])
    }

    fn move_cursor(&mut self, scene: &Scene<'_>, playable: usize, pointed: Option<usize>) {
        let step = usize::from(scene.pressed(RIGHT))
            + usize::from(scene.pressed(LEFT)) * playable.saturating_sub(1);
        self.cursor = pointed.unwrap_or((self.cursor + step) % playable.max(1));
    }
}

/// The centre of each of so many cards, back row first.
fn layout(count: usize) -> Vec<Pos2> {
    let rows = count.div_ceil(MOST_IN_A_ROW).max(1);
    let in_a_row = count.div_ceil(rows).max(1);
    let step = ((PLAY_WIDTH - 12.0 - cards::SIZE.x) / (in_a_row.max(2) - 1) as f32)
        .min(cards::SIZE.x + 3.0)
        .floor();
    // The front row sinks off the bottom, rather than the back row covering the buttons.
    let top = PLACE.y - if rows > 1 { 8.0 } else { 0.0 } - rows.saturating_sub(2) as f32 * ROW_STEP;
    let place = |nth: usize| {
        let across = (nth % in_a_row) as f32 - (in_a_row - 1) as f32 / 2.0;
        pos2(
            PLACE.x + across * step,
            top + (nth / in_a_row) as f32 * ROW_STEP,
        )
    };
    (0..count).map(place).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn in_any_hand_every_card_shows_its_corner_on_the_stage() {
        for count in 1..=107 {
            let corners: Vec<Pos2> = layout(count)
                .into_iter()
                .map(|centre| centre - cards::SIZE / 2.0)
                .collect();
            for (nth, corner) in corners.iter().enumerate() {
                let showing = Rect::from_min_size(*corner, vec2(13.0, 24.0));
                assert!(
                    Rect::from_min_size(Pos2::ZERO, vec2(PLAY_WIDTH, 360.0)).contains_rect(showing),
                    "{count} cards"
                );
                assert!(
                    corners[nth + 1..].iter().all(|&later| !Rect::from_min_size(
                        later,
                        cards::SIZE
                    )
                    .intersects(showing))
                );
            }
        }
    }
}
