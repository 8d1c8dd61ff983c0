//! The face of a card shows its icon, name and rank, its key or price, and what it changes.

use egui::{Align2, Color32, Rect, Stroke, StrokeKind, Vec2, vec2};
use hordehall_shared::survivor::ids::RarityId;
use hordehall_shared::survivor::messages::{Card, Class, Upgrade};
use hordehall_shared::survivor::snapshot::{Build, Deal};

use super::partners;
use crate::art::palette::{ASH, BONE, DUSK, GOLD, ICE, INK, LILAC, LIME, MIST, NIGHT, ORANGE};
use crate::games::survivor::hud::canvas::{HudCanvas, LINE_HEIGHT};
use crate::games::survivor::looks::named_colour;
use crate::ui::BODY;

const HEIGHT_WITHOUT_LINES: f32 = 23.0;
const MARGIN: f32 = 6.0;
const ICON_ROOM: f32 = 15.0;

pub(super) struct CardFace<'a> {
    icon: &'a str,
    name: &'a str,
    badge: Line<'a>,
    edge: Color32,
    lines: Vec<Line<'a>>,
}

struct Line<'a> {
    icon: Option<&'a str>,
    text: String,
    colour: Color32,
}

impl Line<'_> {
    fn plain(text: impl Into<String>, colour: Color32) -> Self {
        Self {
            icon: None,
            text: text.into(),
            colour,
        }
    }
}

impl<'a> CardFace<'a> {
    /// Lays out a card of this `width` for the hero with this build.
    pub(super) fn new(
        canvas: &HudCanvas<'a>,
        build: &Build,
        deal: Deal,
        width: f32,
    ) -> Option<Self> {
        let setup = &canvas.scene.setup;
        let upgrade = setup.upgrade(deal.upgrade)?;
        let held_rank = build.rank(deal.upgrade);
        let card = upgrade.card(held_rank)?;
        let rank = held_rank.saturating_add(1);
        let badge = rank_badge(upgrade, rank);
        let mut face = Self {
            icon: &upgrade.label.id,
            name: &card.name,
            edge: if upgrade.is_final(rank) || upgrade.class == Class::Relic {
                badge.colour
            } else {
                ASH
            },
            badge,
            lines: Vec::new(),
        };

        for change in &card.changes {
            face.lines.push(Line::plain(change, LIME));
        }
        if deal.rarity != RarityId::default()
            && let Some(rarity) = setup.rarities.get(deal.rarity.index())
            && let Some(extra) = upgrade.extras.get(deal.rarity.index())
        {
            face.edge = named_colour(&rarity.colour);
            let text = format!("{}: {extra}", rarity.name);
            face.lines.push(Line::plain(text, face.edge));
        }
        face.add_notes(canvas, build, deal, card, width - 2.0 * MARGIN);
        Some(face)
    }

    fn add_notes(
        &mut self,
        canvas: &HudCanvas<'a>,
        build: &Build,
        deal: Deal,
        card: &Card,
        width: f32,
    ) {
        let setup = &canvas.scene.setup;
        let Some(upgrade) = setup.upgrade(deal.upgrade) else {
            return;
        };
        let is_new = build.rank(deal.upgrade) == 0;
        let partner = partners::held_partner(setup, build, deal.upgrade);
        // Any other note speaks of the partner, which the mark says better.
        if partner.is_none() || (is_new && upgrade.is_weapon()) {
            for text in canvas.wrap(&card.note, width) {
                self.lines.push(Line::plain(text, MIST));
            }
        }
        for text in canvas.wrap(&card.price, width) {
            self.lines.push(Line::plain(text, ORANGE));
        }

        let combo = partners::combo(canvas.scene, build, upgrade).filter(|_| is_new);
        let status = partners::status_of(upgrade).filter(|_| is_new && combo.is_none());
        if let Some(status) = status.and_then(|id| setup.statuses.get(id.index())) {
            self.lines.push(Line {
                icon: Some(&status.label.id),
                text: format!("Leaves foes {}", status.label.text.to_lowercase()),
                colour: named_colour(&status.colour),
            });
        }
        for found in combo.into_iter().chain(partner) {
            self.lines.push(Line {
                icon: Some(found.icon),
                text: found.text,
                colour: GOLD,
            });
        }
    }

    pub(super) fn height(&self) -> f32 {
        HEIGHT_WITHOUT_LINES + self.lines.len() as f32 * LINE_HEIGHT
    }

    /// `tag` is the key that picks the card, or its price.
    pub(super) fn draw(&self, canvas: &HudCanvas<'_>, place: Rect, tag: &str, is_lit: bool) {
        if is_lit {
            draw_background(canvas, place, DUSK, BONE);
        } else {
            draw_background(canvas, place, NIGHT.gamma_multiply(0.92), self.edge);
        }

        canvas.icon(self.icon, place.min + Vec2::splat(11.0));
        let after_icon = place.min + vec2(22.0, 11.0);
        let name_place = canvas.text(after_icon, Align2::LEFT_CENTER, self.name, BONE);
        let after_name = name_place.right_center() + vec2(5.0, 0.0);
        let tag_left = draw_tag(canvas, place, tag);
        let badge = &self.badge;
        if after_name.x + canvas.text_size(&badge.text).x < tag_left {
            canvas.text(after_name, Align2::LEFT_CENTER, &badge.text, badge.colour);
        }

        for (row, line) in self.lines.iter().enumerate() {
            let mut at = place.min + vec2(MARGIN, 25.0 + row as f32 * LINE_HEIGHT);
            if let Some(icon) = line.icon {
                canvas.icon(icon, at + vec2(5.0, 1.0));
                at.x += ICON_ROOM;
            }
            canvas.text(at, Align2::LEFT_CENTER, &line.text, line.colour);
        }
    }
}

fn rank_badge<'a>(upgrade: &Upgrade, rank: u8) -> Line<'a> {
    match upgrade.class {
        Class::Relic => Line::plain("Relic", LILAC),
        _ if upgrade.is_final(rank) => Line::plain("Final", GOLD),
        Class::Weapon { .. } if rank == 1 => Line::plain("New", ORANGE),
        _ if rank == 1 => Line::plain("New", ICE),
        _ => Line::plain(format!("Rank {rank}"), ASH),
    }
}

fn draw_background(canvas: &HudCanvas<'_>, place: Rect, fill: Color32, edge: Color32) {
    let painter = &canvas.painter;
    painter.rect_stroke(place, 0, Stroke::new(1.0, INK), StrokeKind::Outside);
    painter.rect(place, 0, fill, Stroke::new(1.0, edge), StrokeKind::Inside);
}

/// Returns the tag's left edge.
fn draw_tag(canvas: &HudCanvas<'_>, card_place: Rect, tag: &str) -> f32 {
    let painter = &canvas.painter;
    let galley = painter.layout_no_wrap(tag.into(), BODY, INK);
    let right_top = card_place.right_top() + vec2(-4.0, 4.0);
    let cap = Align2::RIGHT_TOP.anchor_size(right_top, vec2(galley.size().x + 7.0, 13.0));
    painter.rect_filled(cap, 0, GOLD);

    let text_corner = (cap.center() - galley.size() / 2.0).round();
    painter.galley(text_corner, galley, INK);
    cap.left()
}
