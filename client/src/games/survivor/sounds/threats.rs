//! Danger that is out of sight is heard, from the side that it is on.

use egui::{Vec2, vec2};
use hordehall_link::survivor::Scene;
use hordehall_shared::survivor::snapshot::{Cause, Snapshot};
use hordehall_shared::survivor::space::Point;

use crate::sound::{Cue, Sound};

/// Something at the edge of the view is this far to one side.
const PAN_AT_EDGE: f32 = 0.75;
const FAINTEST_GAIN: f32 = 0.3;
/// A crowd is heard once this many more of it are beyond one edge than beyond the other.
const CROWD: f32 = 60.0;

/// Returns a place in halves of the view from its middle, so that the edges are at -1 and 1.
fn in_view(scene: &Scene, at: Point) -> Vec2 {
    let [x, y] = (at - scene.camera).pixels();
    let [width, height] = scene.setup.view;
    2.0 * vec2(x as f32, y as f32) / vec2(width.max(1).into(), height.max(1).into())
}

fn is_unseen(scene: &Scene, at: impl Into<Point>) -> bool {
    in_view(scene, at.into()).abs().max_elem() > 1.0
}

/// Returns a sound as it is heard from a place. Beyond the view it is fainter the further it is.
pub(super) fn cue_at(scene: &Scene, sound: Sound, at: impl Into<Point>) -> Cue {
    let place = in_view(scene, at.into());
    let distance = place.abs().max_elem().max(1.0);
    Cue {
        sound,
        pan: place.x / distance * PAN_AT_EDGE,
        gain: (1.0 / distance).max(FAINTEST_GAIN),
    }
}

/// Each sound's cooldown sets the pace of what goes on, such as a boss's steps.
pub(super) fn of_unseen(scene: &Scene, previous: &Snapshot, cues: &mut Vec<Cue>) {
    let latest = &scene.latest;
    for boss in latest
        .bosses
        .iter()
        .filter(|boss| is_unseen(scene, boss.at))
    {
        cues.push(cue_at(scene, Sound::Stomp, boss.at));
    }

    for shot in latest.shots.iter().filter(|shot| shot.hero.is_none()) {
        let is_coming = (shot.at + shot.velocity - scene.camera).length_squared()
            < (shot.at - scene.camera).length_squared();
        if is_coming && is_unseen(scene, shot.at) {
            cues.push(cue_at(scene, Sound::Whistle, shot.at));
        }
    }

    for lane in latest
        .zones
        .iter()
        .filter(|zone| zone.cause == Cause::Lunge)
    {
        if previous.zones.iter().all(|old| old.from != lane.from) {
            cues.push(cue_at(scene, Sound::Snarl, lane.from));
        }
    }

    let unseen = latest
        .enemies
        .iter()
        .filter(|enemy| is_unseen(scene, enemy.at));
    let sides = unseen.map(|enemy| in_view(scene, enemy.at).normalized());
    let press = sides.fold(Vec2::ZERO, |sum, side| sum + side);
    if press.length() >= CROWD {
        cues.push(Cue {
            sound: Sound::Rumble,
            pan: press.normalized().x * PAN_AT_EDGE,
            gain: (press.length() / (4.0 * CROWD)).min(1.0),
        });
    }
}
