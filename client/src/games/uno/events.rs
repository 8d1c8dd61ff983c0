//! The event that is showing is drawn over everything else, as flying cards or as a banner.

use egui::{Pos2, Rect, Vec2};
use hordehall_shared::games::Seat;
use hordehall_shared::uno::{Card, Event, Uno};

use super::piles::{DISCARD_PILE, DRAW_PILE};
use super::{cards, hand};
use crate::art::palette::{GOLD, ICE, INK, MIST, ORANGE};
use crate::games::table::{TableScene, ease_out};

/// However many cards are drawn, no more than this are seen to fly.
const MAX_FLYING_CARDS: u8 = 10;
/// Drawn cards leave the pile one after another, within this share of the event's time.
const DEPARTURES: f32 = 0.6;
/// Each card flies for this share of the event's time, and for one gap between cards.
const MIN_FLIGHT: f32 = 0.4;

/// Draws the current event. A card of our own flies from `played_from`, where it lay in our hand.
pub(super) fn draw(scene: &TableScene<'_, Uno>, played_from: Pos2) {
    let Some(&event) = scene.current_event() else {
        return;
    };
    match event {
        Event::Played { seat, card } => draw_played_card(scene, seat, card, played_from),
        Event::Drew { seat, count } => draw_drawn_cards(scene, seat, count),
        Event::Skipped { seat } => draw_skip_sign(scene, seat),
        Event::Dealt { hand, .. } => scene.banner(&format!("Hand {hand}"), None, GOLD),
        Event::Reversed => scene.banner("Direction reversed", None, ICE),
        Event::Reshuffled => scene.banner("Shuffling", None, MIST),
        Event::Challenged {
            accused, guilty, ..
        } => draw_verdict(scene, accused, guilty),
        Event::Caught { seat, .. } => {
            let detail = format!("{} did not call Uno", scene.context.name_of(seat));
            scene.banner("Caught!", Some(&detail), ORANGE);
        }
        Event::JumpedIn { seat } => {
            scene.banner("Jump in!", Some(scene.context.name_of(seat)), GOLD);
        }
        Event::Swapped { seat, with } => {
            draw_moving_hand(scene, seat, with);
            draw_moving_hand(scene, with, seat);
            scene.banner("Swap!", None, ICE);
        }
        Event::HandsPassed => {
            let seats = scene.view.players.len();
            for seat in Seat::all().take(seats) {
                let next = if scene.view.clockwise {
                    seat.next(seats)
                } else {
                    seat.previous(seats)
                };
                draw_moving_hand(scene, seat, next);
            }
            scene.banner("Pass them on!", None, ICE);
        }
        _ => {}
    }
}

fn draw_played_card(scene: &TableScene<'_, Uno>, seat: Seat, card: Card, played_from: Pos2) {
    let from = if scene.view.viewer == Some(seat) {
        played_from
    } else {
        scene.seat_position(seat)
    };
    let travelled = ease_out(scene.progress, 0.0, 1.0);
    cards::draw_face(scene, from.lerp(DISCARD_PILE, travelled), card);
}

fn draw_drawn_cards(scene: &TableScene<'_, Uno>, seat: Seat, count: u8) {
    let to = if scene.view.viewer == Some(seat) {
        hand::POSITION
    } else {
        scene.seat_position(seat)
    };
    let count = count.min(MAX_FLYING_CARDS);
    let gap = DEPARTURES / f32::from(count.max(1));
    let flight = MIN_FLIGHT + gap;

    for index in 0..count {
        let start = f32::from(index) * gap;
        let end = start + flight;
        if (start..end).contains(&scene.progress) {
            let travelled = ease_out(scene.progress, start, end);
            cards::draw_back(scene, DRAW_PILE.lerp(to, travelled));
        }
    }
}

fn draw_moving_hand(scene: &TableScene<'_, Uno>, from: Seat, to: Seat) {
    for start in [0.2, 0.1, 0.0] {
        let travelled = ease_out(scene.progress, start, start + 0.8);
        cards::draw_back(
            scene,
            scene
                .seat_position(from)
                .lerp(scene.seat_position(to), travelled),
        );
    }
}

fn draw_skip_sign(scene: &TableScene<'_, Uno>, seat: Seat) {
    let centre = scene.seat_position(seat);
    scene.fill_rounded(Rect::from_center_size(centre, Vec2::splat(33.0)), INK);
    scene.figure("skip", centre, 3.0, ORANGE);
}

fn draw_verdict(scene: &TableScene<'_, Uno>, accused: Seat, is_guilty: bool) {
    let name = scene.context.name_of(accused);
    if is_guilty {
        scene.banner("A bluff!", Some(&format!("{name} held the colour")), ORANGE);
    } else {
        scene.banner("No bluff!", Some(&format!("{name} played fair")), ICE);
    }
}
