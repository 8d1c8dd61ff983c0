//! This module draws the places that the team is called to: the objective's, and those pinged.

use hordehall_shared::survivor::snapshot::ObjectiveView;
use hordehall_shared::survivor::time::STEPS_PER_SECOND;

use super::canvas::Canvas;
use super::geometry::{Dots, lerp, longer_axis, points_on_circle};
use super::pose::{Pose, Posture};
use crate::art::palette::{self, GOLD, INK, TEAL};

const CIRCLE_DOTS: Dots = Dots {
    spacing: 4.0,
    // The circle fills from its top.
    turn: -0.25,
};
const QUARRY_RADIUS: f32 = 20.0;
const PIXELS_PER_ROUTE_DOT: i32 = 14;
const PING_RADIUS: f32 = 26.0;

/// Draws what lies under the horde.
pub(super) fn draw_objective_ground(canvas: &mut Canvas<'_>) {
    let Some(objective) = &canvas.scene.latest.news.objective else {
        return;
    };
    if let Some((centre, radius)) = circle_of(canvas, objective) {
        canvas.disc(centre, radius.into(), TEAL.gamma_multiply(0.04));
        canvas.light(centre, 2 * i32::from(radius), TEAL.gamma_multiply(0.7));
        let end = canvas.camera.project(objective.destination);
        let dots = (longer_axis(centre, end) / PIXELS_PER_ROUTE_DOT).min(100);
        for dot in 0..dots {
            canvas.dot(lerp(end, centre, dot as f32 / dots as f32), 3, TEAL);
        }
    }
}

pub(super) fn draw_objective(canvas: &mut Canvas<'_>) {
    let scene = canvas.scene;
    let Some(objective) = &scene.latest.news.objective else {
        return;
    };
    let Some((centre, radius)) = circle_of(canvas, objective) else {
        for &spot in &objective.spots {
            let dots = Dots::turning(8.0, scene.tick, 240.0);
            canvas.circle(canvas.camera.project(spot), QUARRY_RADIUS, dots, TEAL);
        }
        return;
    };

    let rim: Vec<[i32; 2]> = points_on_circle(centre, radius.into(), CIRCLE_DOTS).collect();
    let done = rim.len() * usize::from(objective.percent) / 100;
    for (nth, &point) in rim.iter().enumerate() {
        if nth < done {
            canvas.dot(point, 4, GOLD);
        } else {
            canvas.dot(point, 2, TEAL);
        }
    }
    if let Some(kind) = scene.setup.objectives.get(objective.kind.index()) {
        let faces_left = canvas.camera.project(objective.destination)[0] < centre[0];
        let mut pose = Pose::walking(centre, scene.tick, faces_left);
        pose.posture = Posture::Hovering(0);
        canvas.figure(canvas.art.figure(&kind.label.id), &pose);
    }
}

/// Returns the centre and the radius of the circle to stand in, if there is one.
fn circle_of(canvas: &Canvas<'_>, objective: &ObjectiveView) -> Option<([i32; 2], u16)> {
    let kind = canvas.scene.setup.objectives.get(objective.kind.index())?;
    Some((
        canvas.camera.project(*objective.spots.first()?),
        kind.radius?,
    ))
}

pub(super) fn draw_pings(canvas: &mut Canvas<'_>) {
    let scene = canvas.scene;
    for ping in &scene.latest.news.pings {
        let [x, y] = canvas.camera.project(ping.at);
        let colour = palette::player(ping.by);
        let seconds = (scene.tick - f64::from(ping.since.0)) / f64::from(STEPS_PER_SECOND);
        let radius = PING_RADIUS * seconds.max(0.0).fract() as f32;
        canvas.circle([x, y], radius, Dots::still(3.0), colour);

        canvas.disc([x, y - 22], 8, INK);
        let pin = canvas.art.figure("pin").frame(0);
        canvas.picture.put_centred(pin, [x, y - 22], false, colour);
    }
}
