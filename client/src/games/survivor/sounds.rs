//! This module chooses the sounds of a match, from its effects and from what has changed.

use std::sync::Arc;

use hordehall_link::survivor::Scene;
use hordehall_shared::survivor::snapshot::{Cause, Snapshot};

use super::heralds::herald_at;
use super::shake::ScreenShake;
use crate::frame::Frame;
use crate::sound::Sound;

const BLAST_SOUNDS: [(Cause, Sound); 5] = [
    (Cause::STORM, Sound::Storm),
    (Cause::BOMB, Sound::Bomb),
    (Cause::SPARK, Sound::Spark),
    (Cause::ENEMY, Sound::Strike),
    (Cause::REVIVAL, Sound::Revival),
];

#[derive(Default)]
pub(super) struct MatchSounds {
    /// This was the newest snapshot in the frame before.
    previous: Option<Arc<Snapshot>>,
}

impl MatchSounds {
    /// Plays this frame's sounds, and lets each of them shake the screen.
    pub(super) fn play(&mut self, frame: &Frame<'_>, scene: &Scene, shake: &mut ScreenShake) {
        let mut play = |sound| {
            frame.play(sound);
            shake.react_to(sound, frame.now);
        };
        play_effects(scene, &mut play);
        if let Some(previous) = &self.previous {
            play_changes(previous, scene, &mut play);
        }
        self.previous = Some(Arc::clone(&scene.latest));
    }
}

/// Plays one sound for each kind of effect that begins with this scene, however many there are.
fn play_effects(scene: &Scene, play: &mut impl FnMut(Sound)) {
    let effects = &scene.effects;
    let followed = scene.latest.status.camera;

    if scene.is_fresh && scene.enemies.iter().any(|enemy| enemy.wound > 0) {
        play(Sound::Hit);
    }
    if !effects.deaths.is_empty() {
        play(Sound::Kill);
    }
    let collections = &effects.collections;
    if collections.iter().any(|each| each.by == followed) {
        play(Sound::Pickup);
    }
    for (cause, sound) in BLAST_SOUNDS {
        if effects.blasts.iter().any(|blast| blast.cause == cause) {
            play(sound);
        }
    }
}

/// Plays the sounds of what has changed for the followed hero and its team.
fn play_changes(previous: &Snapshot, scene: &Scene, play: &mut impl FnMut(Sound)) {
    let old = previous.status;
    let new = scene.latest.status;
    // Time goes back when a slot is loaded or the next match begins, and that makes no sound.
    if new.tick < old.tick {
        return;
    }

    let health = |snapshot: &Snapshot| snapshot.hero(new.camera).map(|hero| hero.health);
    let picks = |snapshot: &Snapshot| snapshot.build(new.camera).map(|build| build.picks);
    let has_herald = |step| herald_at(scene.level(), step).is_some();

    if health(&scene.latest) < health(previous) {
        play(Sound::Hurt);
    }
    if new.experience > old.experience {
        play(Sound::Gem);
    }
    if new.level_ups > old.level_ups {
        play(Sound::LevelUp);
    }
    if picks(&scene.latest) > picks(previous) {
        play(Sound::Pickup);
    }
    if has_herald(new.level_step) && !has_herald(old.level_step) {
        play(Sound::Warning);
    }
    if new.level > old.level {
        play(Sound::Won);
    }
}
