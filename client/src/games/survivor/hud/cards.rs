//! The upgrades on offer lie as cards along the bottom of the view, for the player to pick from.
//!
//! Play goes on behind them, unless the player is alone. They stay during a pause, to be read.

use std::time::{Duration, Instant};

use egui::{Area, Id, Pos2, Rect, Response, Sense, Vec2, vec2};
use hordehall_shared::survivor::Pick;
use hordehall_shared::survivor::snapshot::Build;

use super::canvas::HudCanvas;
use super::card_face::{CardFace, card_size};
use crate::profile::Control;

const GAP: f32 = 5.0;
/// A new offer takes no pick for this long, so that a double click cannot take an unseen card.
const PICK_DELAY: Duration = Duration::from_millis(250);

#[derive(Default)]
pub(super) struct UpgradeCards {
    offer: Option<Offer>,
}

struct Offer {
    /// The hero had made this many picks before, which tells one offer from the next.
    picks_before: u16,
    shown_at: Instant,
    picked: Option<u8>,
}

impl UpgradeCards {
    /// Returns the card that the player has picked, until the server has taken it.
    pub(super) fn pick(&self) -> Option<Pick> {
        let offer = self.offer.as_ref()?;
        Some(Pick {
            after: offer.picks_before,
            card: offer.picked?,
        })
    }

    /// Shows the cards and returns their top, which is the bottom of the view if there are none.
    pub(super) fn show(&mut self, canvas: &HudCanvas<'_>, has_keys: bool) -> f32 {
        let Some(build) = own_build_with_offer(canvas) else {
            self.offer = None;
            return canvas.view.bottom();
        };
        let frame = canvas.frame;
        let offer = self.current_offer(build, frame.now);
        let has_been_seen = frame.now - offer.shown_at > PICK_DELAY;
        let may_pick = offer.picked.is_none() && has_been_seen;

        let faces = offered_faces(canvas, build);
        let size = card_size(&faces);
        let pitch = size.x + GAP;
        let row_width = faces.len() as f32 * pitch - GAP;
        let row_corner =
            (canvas.view.center_bottom() - vec2(row_width / 2.0, size.y + GAP)).round();

        for (index, (face, control)) in (0_u8..).zip(faces.iter().zip(Control::CARDS)) {
            let corner = row_corner + vec2(f32::from(index) * pitch, 0.0);
            let place = Rect::from_min_size(corner, size);
            let response = sense_clicks(frame.egui, index, corner, size);
            if may_pick && (response.clicked() || (has_keys && frame.was_pressed(control))) {
                offer.picked = Some(index);
            }

            let is_highlighted = match offer.picked {
                Some(picked) => picked == index,
                None => response.hovered(),
            };
            face.draw(canvas, place, &frame.prompt(control), is_highlighted);
        }
        row_corner.y
    }

    /// Returns the offer that is showing, which is a new one once the server has taken a pick.
    fn current_offer(&mut self, build: &Build, now: Instant) -> &mut Offer {
        if let Some(offer) = &self.offer
            && offer.picks_before != build.picks
        {
            self.offer = None;
        }
        self.offer.get_or_insert(Offer {
            picks_before: build.picks,
            shown_at: now,
            picked: None,
        })
    }
}

/// Returns the player's own build, if there is a card to pick for it now.
fn own_build_with_offer<'a>(canvas: &HudCanvas<'a>) -> Option<&'a Build> {
    let build = canvas.scene.latest.build(canvas.context.seat?)?;
    (!build.offer.is_empty()).then_some(build)
}

fn offered_faces<'a>(canvas: &HudCanvas<'a>, build: &Build) -> Vec<CardFace<'a>> {
    let upgrades = &canvas.scene.setup.upgrades;
    let mut faces = Vec::new();
    for &index in &build.offer {
        // A pick is a place in the row, so no card may move up into the place of an unknown one.
        let Some(upgrade) = upgrades.get(usize::from(index)) else {
            break;
        };
        faces.push(CardFace {
            upgrade,
            held_rank: build.rank(index),
        });
    }
    faces
}

/// Lays an unseen widget over a card, to catch the mouse.
fn sense_clicks(egui: &egui::Context, index: u8, corner: Pos2, size: Vec2) -> Response {
    let area = Area::new(Id::new(("card", index)))
        .fixed_pos(corner)
        .constrain(false);
    let shown = area.show(egui, |ui| ui.allocate_response(size, Sense::CLICK));
    shown.inner
}
