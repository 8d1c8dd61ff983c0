//! What a match sounds like, and what shakes the screen.

use std::sync::Arc;
use std::time::Instant;

use hordehall_link::survivor::Scene;
use hordehall_shared::survivor::snapshot::{Cause, Snapshot};
use hordehall_shared::survivor::space::{PIXEL, Point};

use crate::frame::Frame;
use crate::sound::Sound;

const SHAKE_SECONDS: f32 = 0.25;

#[derive(Default)]
pub(super) struct Cues {
    before: Option<Arc<Snapshot>>,
    /// When, and by how many pixels.
    jolt: Option<(Instant, f32)>,
}

impl Cues {
    pub(super) fn sound(&mut self, frame: &Frame<'_>, scene: &Scene) {
        let before = self.before.replace(scene.latest.clone());
        for sound in of_effects(scene).chain(
            before
                .into_iter()
                .flat_map(|before| of_changes(&before, scene)),
        ) {
            frame.play(sound);
            match sound {
                Sound::Hurt => self.jolt = Some((frame.now, 4.0)),
                Sound::Storm | Sound::Strike => self.jolt = Some((frame.now, 2.5)),
                _ => {}
            }
        }
    }

    pub(super) fn shake(&self, now: Instant) -> Point {
        let Some((at, pixels)) = self.jolt else {
            return Point::ZERO;
        };
        let seconds = now.saturating_duration_since(at).as_secs_f32();
        let size = pixels * (1.0 - seconds / SHAKE_SECONDS).max(0.0) * PIXEL as f32;
        Point::new(
            ((seconds * 90.0).cos() * size) as i32,
            ((seconds * 67.0).sin() * size) as i32,
        )
    }
}

fn of_effects(scene: &Scene) -> impl Iterator<Item = Sound> {
    let new = &scene.effects;
    let blast = |cause| new.blasts.iter().any(|blast| blast.cause == cause);
    those_heard([
        (
            Sound::Hit,
            scene.is_fresh && scene.enemies.iter().any(|enemy| enemy.wound > 0),
        ),
        (Sound::Kill, !new.deaths.is_empty()),
        (
            Sound::Pickup,
            new.collections
                .iter()
                .any(|got| got.by == scene.latest.status.camera),
        ),
        (Sound::Storm, blast(Cause::STORM)),
        (Sound::Bomb, blast(Cause::BOMB)),
        (Sound::Spark, blast(Cause::SPARK)),
        (Sound::Strike, blast(Cause::ENEMY)),
        (Sound::Revival, blast(Cause::REVIVAL)),
    ])
}

fn of_changes(before: &Snapshot, scene: &Scene) -> impl Iterator<Item = Sound> + use<> {
    let old = before.status;
    let new = scene.latest.status;
    let health = |snapshot: &Snapshot| snapshot.hero(new.camera).map(|hero| hero.health);
    let picks = |snapshot: &Snapshot| snapshot.build(new.camera).map(|build| build.picks);
    let herald = |step| super::hud::herald(scene.level(), step);
    // Not so when a slot is loaded, or the next match begins.
    let goes_on = new.tick >= old.tick;
    those_heard([
        (Sound::Hurt, health(&scene.latest) < health(before)),
        (Sound::Gem, new.experience > old.experience),
        (Sound::LevelUp, new.level_ups > old.level_ups),
        (Sound::Pickup, picks(&scene.latest) > picks(before)),
        (
            Sound::Warning,
            herald(new.level_step).is_some() && herald(old.level_step).is_none(),
        ),
        (Sound::Won, new.level > old.level),
    ])
    .filter(move |_| goes_on)
}

fn those_heard<const N: usize>(sounds: [(Sound, bool); N]) -> impl Iterator<Item = Sound> {
    sounds
        .into_iter()
        .filter_map(|(sound, is_heard)| is_heard.then_some(sound))
}
