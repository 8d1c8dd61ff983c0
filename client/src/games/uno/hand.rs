//! Our own cards are sorted, overlap as much as they must, and are raised if they can be played.

use egui::{Pos2, Rect, pos2, vec2};
use hordehall_shared::games::Seat;
use hordehall_shared::uno::{Action, Card, Event, Stage, Uno, View};

use super::cards;
use crate::art::palette::{GOLD, INK, MIST};
use crate::games::table::{CENTRE, CONFIRM, PLAY_WIDTH, TableScene, offset_in_row};
use crate::ui::BODY;

pub(super) const POSITION: Pos2 = pos2(CENTRE.x, 329.0);
/// A row of more than this would hide the cards' left edges, so another row is begun.
const MAX_CARDS_PER_ROW: usize = 32;
const ROW_SPACING: f32 = 26.0;
/// The centres of a row's first and last cards are at most this far apart.
const MAX_ROW_SPAN: f32 = PLAY_WIDTH - 12.0 - cards::SIZE.x;
const MAX_CARD_SPACING: f32 = cards::SIZE.x + 3.0;
const PLAYABLE_RISE: f32 = 9.0;
const SELECTED_RISE: f32 = 6.0;

#[derive(Default)]
pub(super) struct Hand {
    /// This says which card is selected, and counts only those that can be played.
    cursor: usize,
    /// The pointer takes the cursor only when it moves, so that it does not fight the keys.
    last_pointer: Option<Pos2>,
    played_from: Option<Pos2>,
}

/// This is one card of the hand, as it lies in this frame.
struct Slot {
    card: Card,
    rect: Rect,
    is_playable: bool,
}

impl Hand {
    /// Returns where the card that we last played lay.
    pub(super) fn played_from(&self) -> Pos2 {
        self.played_from.unwrap_or(POSITION)
    }

    /// Draws the hand, and returns the card that the player has picked.
    pub(super) fn show(&mut self, scene: &TableScene<'_, Uno>) -> Option<Card> {
        let Some(seat) = scene.view.viewer else {
            let text = "You are watching, so cards are hidden during play.";
            scene.outlined_text(POSITION, text, BODY, MIST);
            return None;
        };
        let slots = arrange(scene, seat);

        let region = scene.click_region(bounds(&slots)?, "hand");
        let pointer = scene.pointer_in(&region);
        let hovered = pointer.and_then(|pointer| topmost_at(&slots, pointer));
        let has_pointer_moved = pointer != self.last_pointer;
        self.last_pointer = pointer;

        let newly_hovered = if has_pointer_moved { hovered } else { None };
        let selected = self.move_cursor(scene, &slots, newly_hovered);
        draw_slots(scene, &slots, selected);

        let picked = if region.clicked() && hovered.is_some() {
            hovered
        } else if scene.pressed(CONFIRM) {
            selected
        } else {
            None
        };
        let slot = &slots[picked?];
        self.played_from = Some(slot.rect.center());
        Some(slot.card)
    }

    /// Follows the pointer or else the keys, and returns the index of the slot that is selected.
    fn move_cursor(
        &mut self,
        scene: &TableScene<'_, Uno>,
        slots: &[Slot],
        hovered: Option<usize>,
    ) -> Option<usize> {
        let playable: Vec<usize> = (0..slots.len())
            .filter(|&index| slots[index].is_playable)
            .collect();
        if playable.is_empty() {
            self.cursor = 0;
            return None;
        }

        if let Some(cursor) = playable.iter().position(|&index| Some(index) == hovered) {
            self.cursor = cursor;
        } else {
            self.cursor = scene.step_cursor(self.cursor, playable.len());
        }
        Some(playable[self.cursor])
    }
}

/// Returns how many of a seat's cards in the view have not been seen to arrive yet.
pub(super) fn cards_on_their_way(scene: &TableScene<'_, Uno>, to: Seat) -> usize {
    let mut drawn: usize = 0;
    let mut played_again = 0;
    for (index, &event) in scene.events.iter().enumerate() {
        match event {
            Event::Drew { seat, count } if seat == to => drawn += usize::from(count),
            // Under classroom rules a drawn card can be played at once, and never be in the view.
            Event::Played { seat, .. } if seat == to && index > 0 => played_again += 1,
            _ => {}
        }
    }
    drawn.saturating_sub(played_again)
}

/// Returns what playing a card is just now. Out of turn, the twin of the top card jumps in.
pub(super) fn action_for(view: &View, card: Card) -> Action {
    if card == view.top && view.allows(Action::JumpIn) {
        Action::JumpIn
    } else {
        Action::Play(card)
    }
}

/// Sorts the cards that have arrived in our hand, and gives each its place.
fn arrange(scene: &TableScene<'_, Uno>, own_seat: Seat) -> Vec<Slot> {
    let view = scene.view;
    // Until the hands have changed places, ours is on its way.
    if scene
        .events
        .iter()
        .any(|&event| changes_hand(event, own_seat))
    {
        return Vec::new();
    }
    let arrived = view
        .hand
        .len()
        .saturating_sub(cards_on_their_way(scene, own_seat));
    let mut hand = view.hand[..arrived].to_vec();
    hand.sort();

    let mut slots = Vec::with_capacity(arrived);
    for (card, mut centre) in hand.into_iter().zip(layout(arrived)) {
        let is_playable = scene.can_move() && view.allows(action_for(view, card));
        if is_playable {
            centre.y -= PLAYABLE_RISE;
        }
        slots.push(Slot {
            card,
            rect: Rect::from_center_size(centre, cards::SIZE),
            is_playable,
        });
    }
    slots
}

fn changes_hand(event: Event, own_seat: Seat) -> bool {
    match event {
        Event::Swapped { seat, with } => own_seat == seat || own_seat == with,
        _ => event == Event::HandsPassed,
    }
}

/// Returns the centre of each of so many cards, with the back row first.
fn layout(count: usize) -> Vec<Pos2> {
    let rows = count.div_ceil(MAX_CARDS_PER_ROW).max(1);
    let per_row = count.div_ceil(rows).max(1);
    let gaps = per_row.max(2) - 1;
    let spacing = (MAX_ROW_SPAN / gaps as f32).min(MAX_CARD_SPACING).floor();

    // The front row sinks off the bottom, rather than the back row covering the buttons.
    let back_row_y = match rows {
        1 => POSITION.y,
        _ => POSITION.y - 8.0 - (rows - 2) as f32 * ROW_SPACING,
    };

    let centre_of = |index: usize| {
        let x = POSITION.x + offset_in_row(index % per_row, per_row, spacing);
        let y = back_row_y + (index / per_row) as f32 * ROW_SPACING;
        pos2(x, y)
    };
    (0..count).map(centre_of).collect()
}

fn bounds(slots: &[Slot]) -> Option<Rect> {
    slots.iter().map(|slot| slot.rect).reduce(Rect::union)
}

fn topmost_at(slots: &[Slot], point: Pos2) -> Option<usize> {
    slots.iter().rposition(|slot| slot.rect.contains(point))
}

fn draw_slots(scene: &TableScene<'_, Uno>, slots: &[Slot], selected: Option<usize>) {
    let view = scene.view;
    let is_our_turn = view.viewer == Some(view.turn);
    let is_choosing = scene.can_move() && is_our_turn && view.stage == Stage::Choosing;
    let dims_unplayable = is_choosing || slots.iter().any(|slot| slot.is_playable);

    for (index, slot) in slots.iter().enumerate() {
        let mut rect = slot.rect;
        if selected == Some(index) {
            rect = rect.translate(vec2(0.0, -SELECTED_RISE));
            scene.fill_rounded(rect.expand(3.0), GOLD);
        }
        cards::draw_face(scene, rect.center(), slot.card);
        if dims_unplayable && !slot.is_playable {
            scene.fill(rect, INK.gamma_multiply(0.7));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn in_any_hand_every_card_shows_its_corner_on_the_stage() {
        let play_area = Rect::from_min_size(Pos2::ZERO, vec2(PLAY_WIDTH, 360.0));
        for count in 1..=107 {
            let rects: Vec<Rect> = layout(count)
                .into_iter()
                .map(|centre| Rect::from_min_size(centre - cards::SIZE / 2.0, cards::SIZE))
                .collect();

            for (index, rect) in rects.iter().enumerate() {
                let corner = Rect::from_min_size(rect.min, vec2(13.0, 24.0));
                assert!(play_area.contains_rect(corner), "{count} cards");
                for later in &rects[index + 1..] {
                    assert!(!later.intersects(corner));
                }
            }
        }
    }
}
