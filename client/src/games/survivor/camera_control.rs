//! Someone who is not fighting can move the camera from hero to hero, and a spectator can roam.

use std::time::{Duration, Instant};

use egui::Vec2;
use hordehall_link::survivor::Scene;
use hordehall_shared::games::Seat;
use hordehall_shared::map::Map;
use hordehall_shared::survivor::messages::{Follow, Roam};
use hordehall_shared::survivor::space::{PIXEL, Point, Rect};

use crate::frame::Frame;
use crate::game_screen::RoomContext;
use crate::input::{KeyCode, PadButton};
use crate::profile::Control;

const ROAMING_PIXELS_PER_SECOND: f32 = 380.0;
/// A longer frame counts as this long, so that the camera does not leap after a stall.
const MAX_FRAME_SECONDS: f32 = 0.1;
const TIME_BETWEEN_REQUESTS: Duration = Duration::from_millis(50);

#[derive(Default)]
pub(super) struct CameraControl {
    /// This is `None` while the camera follows a hero.
    free_camera: Option<FreeCamera>,
}

struct FreeCamera {
    at: Point,
    level: u8,
    last_move: Instant,
    last_request: Instant,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum HeroSwitch {
    Next,
    Previous,
}

impl CameraControl {
    /// Asks the server for the view that the keys call for. A free camera moves `scene.camera` too.
    pub(super) fn steer(
        &mut self,
        frame: &Frame<'_>,
        context: &RoomContext<'_>,
        scene: &mut Scene,
        has_keys: bool,
    ) {
        let status = scene.latest.status;
        if has_keys && let Some(switch) = pressed_switch(frame, context) {
            // A free camera first goes back to the hero that it left.
            let seat = match status.roaming {
                Some(_) => status.camera,
                None => hero_after_switch(scene, switch).unwrap_or(status.camera),
            };
            self.follow(context, seat);
            return;
        }

        let is_spectator = context.seat.is_none();
        if let Some(free_camera) = &self.free_camera
            && (free_camera.level != status.level || !is_spectator)
        {
            self.follow(context, status.camera);
            return;
        }

        let direction = if has_keys && is_spectator {
            frame.direction()
        } else {
            Vec2::ZERO
        };
        self.roam(context, scene, direction, frame.now);
    }

    fn follow(&mut self, context: &RoomContext<'_>, seat: Seat) {
        self.free_camera = None;
        context.send_to_game(&Follow(seat));
    }

    fn roam(
        &mut self,
        context: &RoomContext<'_>,
        scene: &mut Scene,
        direction: Vec2,
        now: Instant,
    ) {
        let status = scene.latest.status;
        let is_steered = direction != Vec2::ZERO;
        if !is_steered && status.roaming.is_none() {
            self.free_camera = None;
            return;
        }

        let free_camera = self.free_camera.get_or_insert(FreeCamera {
            at: scene.camera,
            level: status.level,
            last_move: now,
            last_request: now,
        });
        free_camera.advance(direction, scene.map(), now);
        if is_steered && now - free_camera.last_request >= TIME_BETWEEN_REQUESTS {
            free_camera.last_request = now;
            context.send_to_game(&Roam(free_camera.at));
        }

        // The view runs ahead of the server's, so that it answers the keys at once.
        if status.roaming.is_some() {
            scene.camera = free_camera.at;
        }
    }
}

impl FreeCamera {
    fn advance(&mut self, direction: Vec2, map: &Map, now: Instant) {
        let seconds = (now - self.last_move).as_secs_f32().min(MAX_FRAME_SECONDS);
        self.last_move = now;

        // A diagonal is no faster than a straight line.
        let direction = direction / direction.length().max(1.0);
        let step = direction * ROAMING_PIXELS_PER_SECOND * PIXEL as f32 * seconds;
        let goal = self.at + Point::new(step.x as i32, step.y as i32);
        self.at = Rect::of_map(map).clamp(goal);
    }
}

fn pressed_switch(frame: &Frame<'_>, context: &RoomContext<'_>) -> Option<HeroSwitch> {
    // For a player this button is the dash.
    if context.seat.is_none() && frame.gamepad.was_pressed(PadButton::LeftBumper) {
        return Some(HeroSwitch::Previous);
    }
    if !frame.was_pressed(Control::NEXT_HERO) {
        return None;
    }

    let keyboard = frame.keyboard;
    if keyboard.is_down(KeyCode::ShiftLeft) || keyboard.is_down(KeyCode::ShiftRight) {
        Some(HeroSwitch::Previous)
    } else {
        Some(HeroSwitch::Next)
    }
}

/// Returns the neighbour of the followed hero, among those whose players are present.
fn hero_after_switch(scene: &Scene, switch: HeroSwitch) -> Option<Seat> {
    let present = scene.heroes.iter().filter(|hero| hero.view.present);
    let mut seats: Vec<Seat> = present.map(|hero| hero.seat).collect();
    if switch == HeroSwitch::Previous {
        seats.reverse();
    }

    let followed = scene.latest.status.camera;
    match seats.iter().position(|&seat| seat == followed) {
        Some(position) => seats.into_iter().cycle().nth(position + 1),
        None => seats.first().copied(),
    }
}
