//! Where the camera of someone who is not fighting goes: from hero to hero, or anywhere.

use std::time::{Duration, Instant};

use hordehall_link::survivor::Scene;
use hordehall_shared::games::Seat;
use hordehall_shared::survivor::messages::{Follow, Roam};
use hordehall_shared::survivor::space::{PIXEL, Point, Rect};

use crate::frame::Frame;
use crate::game_screen::RoomContext;
use crate::input::{KeyCode, PadButton};
use crate::profile::Control;

/// Pixels a second.
const ROAMING_SPEED: f32 = 380.0;
const BETWEEN_REQUESTS: Duration = Duration::from_millis(50);

#[derive(Default)]
pub(super) struct Viewpoint {
    roaming: Option<Roaming>,
}

struct Roaming {
    at: Point,
    level: u8,
    moved: Instant,
    asked: Instant,
}

impl Viewpoint {
    pub(super) fn steer(
        &mut self,
        frame: &Frame<'_>,
        context: &RoomContext<'_>,
        scene: &mut Scene,
        has_keys: bool,
    ) {
        let status = scene.latest.status;
        let by_pad = frame.gamepad.was_pressed(PadButton::LeftBumper);
        if has_keys && (frame.pressed(Control::NextHero) || by_pad) {
            let backwards = by_pad
                || [KeyCode::ShiftLeft, KeyCode::ShiftRight]
                    .iter()
                    .any(|&key| frame.keyboard.is_down(key));
            let next = next_hero(scene, backwards).filter(|_| status.roaming.is_none());
            return self.follow(context, next.unwrap_or(status.camera));
        }
        if self
            .roaming
            .as_ref()
            .is_some_and(|roaming| roaming.level != status.level || context.seat.is_some())
        {
            return self.follow(context, status.camera);
        }

        let way = if has_keys && context.seat.is_none() {
            frame.direction()
        } else {
            egui::Vec2::ZERO
        };
        if way == egui::Vec2::ZERO && status.roaming.is_none() {
            return self.roaming = None;
        }
        let now = frame.now;
        let roaming = self.roaming.get_or_insert(Roaming {
            at: scene.camera,
            level: status.level,
            moved: now,
            asked: now,
        });
        let seconds = (now - std::mem::replace(&mut roaming.moved, now))
            .as_secs_f32()
            .min(0.1);
        let step = way / way.length().max(1.0) * ROAMING_SPEED * PIXEL as f32 * seconds;
        roaming.at =
            Rect::of_map(scene.map()).clamp(roaming.at + Point::new(step.x as i32, step.y as i32));
        if way != egui::Vec2::ZERO && now - roaming.asked >= BETWEEN_REQUESTS {
            roaming.asked = now;
            context.send_to_game(&Roam(roaming.at));
        }
        // Ahead of the server, so that the camera answers at once.
        if status.roaming.is_some() {
            scene.camera = roaming.at;
        }
    }

    fn follow(&mut self, context: &RoomContext<'_>, seat: Seat) {
        self.roaming = None;
        context.send_to_game(&Follow(seat));
    }
}

fn next_hero(scene: &Scene, backwards: bool) -> Option<Seat> {
    let mut seats: Vec<Seat> = scene
        .heroes
        .iter()
        .filter(|hero| hero.view.present)
        .map(|hero| hero.seat)
        .collect();
    if backwards {
        seats.reverse();
    }
    let current = seats
        .iter()
        .position(|&seat| seat == scene.latest.status.camera)
        .unwrap_or(0);
    seats.into_iter().cycle().nth(current + 1)
}
