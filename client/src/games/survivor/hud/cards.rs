//! The three upgrades on offer, along the bottom. Play goes on over them, unless the player is alone.

use std::time::{Duration, Instant};

use egui::{Align2, Color32, Rect, Sense, Stroke, StrokeKind, Vec2, vec2};
use hordehall_shared::protocol::Phase;
use hordehall_shared::survivor::Pick;
use hordehall_shared::survivor::messages::Upgrade;

use super::Hud;
use crate::art::palette::*;
use crate::profile::Control;

const WIDTH: f32 = 160.0;
const GAP: f32 = 5.0;
const LINE: f32 = 11.0;
/// So that the second half of a double click cannot take a card that has not been seen.
const TOO_SOON: Duration = Duration::from_millis(250);

#[derive(Default)]
pub(crate) struct Cards(Option<Offer>);

struct Offer {
    /// The hero's picks before it.
    after: u16,
    since: Instant,
    picked: Option<u8>,
}

impl Cards {
    /// Held until the server has taken it.
    pub(crate) fn pick(&self) -> Option<Pick> {
        let offer = self.0.as_ref()?;
        Some(Pick {
            after: offer.after,
            card: offer.picked?,
        })
    }

    /// Returns how far down the screen is left free.
    pub(crate) fn show(&mut self, hud: &Hud<'_>, has_keys: bool) -> f32 {
        let build = hud
            .context
            .seat
            .and_then(|seat| hud.scene.latest.build(seat));
        let Some(build) = build
            .filter(|build| !build.offer.is_empty() && hud.context.room.phase == Phase::Playing)
        else {
            self.0 = None;
            return hud.view.bottom();
        };
        self.0.take_if(|offer| offer.after != build.picks);
        let offer = self.0.get_or_insert(Offer {
            after: build.picks,
            since: hud.frame.now,
            picked: None,
        });
        let may_pick = has_keys && offer.picked.is_none() && hud.frame.now - offer.since > TOO_SOON;

        let upgrade = |&index: &u8| {
            Some((
                hud.scene.setup.upgrades.get(usize::from(index))?,
                build.rank(index),
            ))
        };
        let upgrades: Vec<(&Upgrade, u8)> = build.offer.iter().map_while(upgrade).collect();
        let cards = upgrades
            .iter()
            .filter_map(|&(upgrade, had)| upgrade.card(had));
        let lines = cards
            .map(|card| card.changes.len() + usize::from(!card.note.is_empty()))
            .max()
            .unwrap_or(0);
        let size = vec2(WIDTH, 23.0 + lines as f32 * LINE);
        let width = upgrades.len() as f32 * (WIDTH + GAP) - GAP;
        let first = (hud.view.center_bottom() - vec2(width / 2.0, size.y + GAP)).round();

        for ((&(upgrade, had), control), nth) in upgrades.iter().zip(Control::CARDS).zip(0u8..) {
            let place =
                Rect::from_min_size(first + vec2(f32::from(nth) * (WIDTH + GAP), 0.0), size);
            let area = egui::Area::new(egui::Id::new(("card", nth)))
                .fixed_pos(place.min)
                .constrain(false);
            let response = area
                .show(hud.frame.egui, |ui| {
                    ui.allocate_response(size, Sense::CLICK)
                })
                .inner;
            if may_pick && (response.clicked() || hud.frame.pressed(control)) {
                offer.picked = Some(nth);
            }
            let is_lit = offer
                .picked
                .map_or(response.hovered(), |picked| picked == nth);
            hud.card(place, upgrade, had, &hud.frame.prompt(control), is_lit);
        }
        first.y
    }
}

impl Hud<'_> {
    fn card(&self, place: Rect, upgrade: &Upgrade, had: u8, key: &str, is_lit: bool) {
        let Some(card) = upgrade.card(had) else {
            return;
        };
        let (rank, colour): (String, Color32) = match had.saturating_add(1) {
            rank if upgrade.is_final(rank) => ("Final".into(), GOLD),
            1 => ("New".into(), if upgrade.is_weapon { ORANGE } else { ICE }),
            rank => (format!("Rank {rank}"), ASH),
        };
        let (fill, edge) = if is_lit {
            (DUSK, BONE)
        } else {
            (NIGHT.gamma_multiply(0.92), colour)
        };
        self.painter
            .rect_stroke(place, 0, Stroke::new(1.0, INK), StrokeKind::Outside);
        self.painter
            .rect(place, 0, fill, Stroke::new(1.0, edge), StrokeKind::Inside);
        self.icon(&upgrade.label.id, place.min + Vec2::splat(11.0));
        let name = self.text(
            place.min + vec2(22.0, 11.0),
            Align2::LEFT_CENTER,
            &card.name,
            BONE,
        );
        self.text(
            name.right_center() + vec2(5.0, 0.0),
            Align2::LEFT_CENTER,
            &rank,
            colour,
        );

        let key = self
            .painter
            .layout_no_wrap(key.into(), crate::ui::BODY, INK);
        let cap = Align2::RIGHT_TOP.anchor_size(
            place.right_top() + vec2(-4.0, 4.0),
            vec2(key.size().x + 7.0, 13.0),
        );
        self.painter.rect_filled(cap, 0, GOLD);
        self.painter
            .galley((cap.center() - key.size() / 2.0).round(), key, INK);

        let lines = card
            .changes
            .iter()
            .map(|change| (change, LIME))
            .chain([(&card.note, MIST)]);
        for ((text, colour), row) in lines.zip(0u8..) {
            self.text(
                place.min + vec2(6.0, 25.0 + f32::from(row) * LINE),
                Align2::LEFT_CENTER,
                text,
                colour,
            );
        }
    }
}
