//! The middle of the table: the two piles, the way that play goes, and cards on their way.

use std::f32::consts::TAU;

use egui::{Align2, Color32, Pos2, Rect, Vec2, pos2, vec2};
use hordehall_shared::games::Seat;
use hordehall_shared::uno::{Action, Card, Event, Stage};

use super::{Scene, cards, hand};
use crate::art::palette::{self, *};
use crate::art::scatter;
use crate::games::table::{CENTRE, arrive};
use crate::ui::{self, BODY};

const DRAW_PILE: Pos2 = pos2(CENTRE.x - 32.0, CENTRE.y - 6.0);
const DISCARDS: Pos2 = pos2(CENTRE.x + 32.0, CENTRE.y - 6.0);
const RING: Vec2 = vec2(112.0, 60.0);

/// Returns whether the draw pile was clicked.
pub(super) fn draw(scene: &Scene<'_>) -> bool {
    let pending = |wanted: fn(&Event) -> bool| scene.events.iter().any(wanted);
    // Until a card has landed, the table shows what lay there before.
    let table = if pending(|event| matches!(event, Event::Played { .. })) {
        scene.before
    } else {
        scene.view
    };
    let colour = table.colour.map_or(ASH, cards::paint);
    draw_direction(scene, table.clockwise, colour);

    let under = table.discards.len().saturating_sub(3);
    for (nth, &card) in table.discards.iter().enumerate().skip(under) {
        let [x, y, ..] = scatter(nth as i32, 0, 9)
            .to_le_bytes()
            .map(|luck| f32::from(luck % 11) - 5.0);
        cards::draw_face(scene, DISCARDS + vec2(x, y * 0.6), card);
    }
    cards::draw_face(scene, DISCARDS, table.top);
    if let Some(in_force) = table.colour {
        cards::draw_mark(scene, in_force, DISCARDS + vec2(-18.0, 40.0), 1.0, colour);
        scene.print(
            DISCARDS + vec2(-11.0, 40.0),
            Align2::LEFT_CENTER,
            in_force.name(),
            BODY,
            BONE,
        );
    }

    let pile = Rect::from_center_size(DRAW_PILE, cards::SIZE);
    let region = scene.region(pile, "draw pile");
    let must_draw = scene.view.playable().next().is_none();
    if scene.is_ready() && scene.view.allows(Action::Draw) && (must_draw || region.hovered()) {
        scene.tile(
            pile.expand(3.0)
                .union(pile.expand(3.0).translate(vec2(0.0, 4.0))),
            GOLD,
        );
    }
    scene.tile(pile, MOSS);
    for layer in (0..table.cards_to_draw.div_ceil(30).min(3)).rev() {
        cards::draw_back(scene, DRAW_PILE + vec2(0.0, f32::from(layer) * 2.0));
    }
    scene.print(
        DRAW_PILE + vec2(0.0, 40.0),
        Align2::CENTER_CENTER,
        &format!("{} left", table.cards_to_draw),
        BODY,
        MIST,
    );
    region.clicked()
}

/// Arrowheads that travel round the piles, in the colour in force.
fn draw_direction(scene: &Scene<'_>, clockwise: bool, colour: Color32) {
    let way = if clockwise { 1.0 } else { -1.0 };
    for nth in 0..12u8 {
        let (sin, cos) = ((f32::from(nth) + way * scene.seconds() * 0.4) / 12.0 * TAU).sin_cos();
        let tip = CENTRE + vec2(cos, sin) * RING;
        let ahead = (vec2(-sin, cos) * RING).normalized() * way;
        let neck = tip - ahead * 8.0;
        let side = ahead.rot90();
        scene.triangle(
            [neck - ahead * 11.0, neck + side * 2.5, neck - side * 2.5],
            colour,
        );
        scene.triangle([tip, neck - side * 5.5, neck + side * 5.5], colour);
    }
}

/// Whatever is happening just now, over everything else. `own_card` is where ours was played from.
pub(super) fn draw_event(scene: &Scene<'_>, own_card: Pos2) {
    let progress = scene.progress;
    let name = |seat| scene.context.name_of(seat);
    let is_ours = |seat| scene.view.viewer == Some(seat);
    if let Stage::Over { hands, .. } = &scene.view.stage
        && matches!(
            scene.events,
            [] | [Event::WentOut { .. } | Event::RanOutOfCards]
        )
    {
        return draw_open_hands(scene, hands);
    }
    match scene.events.first().copied() {
        Some(Event::Played { seat, card }) => {
            let from = if is_ours(seat) {
                own_card
            } else {
                scene.place_of(seat)
            };
            cards::draw_face(scene, from.lerp(DISCARDS, arrive(progress, 0.0, 1.0)), card);
        }
        Some(Event::Drew { seat, count }) => {
            let to = if is_ours(seat) {
                hand::PLACE
            } else {
                scene.place_of(seat)
            };
            let count = count.min(10);
            let gap = 0.6 / f32::from(count.max(1));
            let flight = 0.4 + 0.6 / f32::from(count.max(1));
            for start in (0..count)
                .map(|nth| f32::from(nth) * gap)
                .filter(|&start| (start..start + flight).contains(&progress))
            {
                cards::draw_back(
                    scene,
                    DRAW_PILE.lerp(to, arrive(progress, start, start + flight)),
                );
            }
        }
        Some(Event::Skipped { seat }) => {
            scene.tile(
                Rect::from_center_size(scene.place_of(seat), Vec2::splat(33.0)),
                INK,
            );
            scene.figure("skip", scene.place_of(seat), 3.0, ORANGE);
        }
        Some(Event::Dealt { hand, .. }) => scene.banner(&format!("Hand {hand}"), "", GOLD),
        Some(Event::Reversed) => scene.banner("Reverse!", "", ICE),
        Some(Event::Reshuffled) => scene.banner("Shuffling", "", MIST),
        Some(Event::Challenged {
            accused,
            guilty: true,
            ..
        }) => scene.banner(
            "A bluff!",
            &format!("{} held the colour", name(accused)),
            ORANGE,
        ),
        Some(Event::Challenged { accused, .. }) => {
            scene.banner("No bluff!", &format!("{} played fair", name(accused)), ICE);
        }
        Some(Event::Caught { seat, .. }) => scene.banner(
            "Caught!",
            &format!("{} did not call Uno", name(seat)),
            ORANGE,
        ),
        _ => {}
    }
}

/// What everyone was left with, and what it is worth.
fn draw_open_hands(scene: &Scene<'_>, hands: &[Vec<Card>]) {
    const ROW: f32 = 17.0;
    const CARDS_WIDTH: f32 = 160.0;
    let sheet = Rect::from_center_size(CENTRE, vec2(284.0, hands.len() as f32 * ROW + 10.0));
    scene.tile(sheet.expand(1.0), SLATE);
    scene.tile(sheet, NIGHT);
    let points = |hand: &[Card]| hand.iter().map(|card| card.points()).sum::<u32>();
    for (seat, hand) in Seat::all().zip(hands) {
        let row = sheet.left_top() + vec2(6.0, 13.0 + f32::from(seat.0) * ROW);
        let name = ui::shortened(scene.frame.egui, scene.context.name_of(seat), 70.0);
        scene.print(row, Align2::LEFT_CENTER, &name, BODY, palette::player(seat));
        let step = (CARDS_WIDTH / hand.len().max(1) as f32).min(cards::SMALL.x);
        for (nth, &card) in hand.iter().enumerate() {
            cards::draw_small(scene, row + vec2(82.0 + nth as f32 * step, 0.0), card);
        }
        let (text, colour) = match hand[..] {
            [] => (
                format!(
                    "goes out, and scores {}",
                    hands.iter().map(|hand| points(hand)).sum::<u32>()
                ),
                GOLD,
            ),
            _ => (points(hand).to_string(), BONE),
        };
        scene.print(
            pos2(sheet.right() - 6.0, row.y),
            Align2::RIGHT_CENTER,
            &text,
            BODY,
            colour,
        );
    }
}
