//! This module chooses the sounds of a match, from its effects and from what has changed.

use std::sync::Arc;

use hordehall_link::survivor::Scene;
use hordehall_shared::survivor::Action;
use hordehall_shared::survivor::snapshot::{Cause, Snapshot, Tone};

use super::looks::AttackLook;
use super::shake::ScreenShake;
use crate::frame::Frame;
use crate::sound::Sound;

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

    if !effects.wounds.is_empty() {
        play(Sound::Hit);
    }
    if !effects.deaths.is_empty() {
        play(Sound::Kill);
    }
    let collections = &effects.collections;
    if collections.iter().any(|each| each.by == followed) {
        play(Sound::Pickup);
    }
    let mut heard = Vec::new();
    for blast in &effects.blasts {
        if let Some(sound) = sound_of_blast(scene, blast.cause)
            && !heard.contains(&sound)
        {
            heard.push(sound);
            play(sound);
        }
    }
}

fn sound_of_blast(scene: &Scene, cause: Cause) -> Option<Sound> {
    match cause {
        Cause::Storm(_) => Some(Sound::Storm),
        Cause::Enemy => Some(Sound::Strike),
        Cause::Revival => Some(Sound::Revival),
        Cause::Lunge | Cause::Mending | Cause::Blessing => None,
        Cause::Attack(..) => match AttackLook::of_cause(&scene.setup, cause)?.action {
            Action::Chain | Action::Beam => Some(Sound::Spark),
            Action::Sweep => Some(Sound::Swish),
            _ => Some(Sound::Bomb),
        },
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
    let answers = |snapshot: &Snapshot| snapshot.build(new.camera).map(|build| build.answers);
    let dash_wait =
        |snapshot: &Snapshot| snapshot.hero(new.camera).map(|hero| hero.motion.dash_wait);
    let is_shielded = scene
        .latest
        .hero(new.camera)
        .is_some_and(|hero| hero.shielded);

    // A wound brings a moment's safety, and health that a hero's own rule takes does not.
    if health(&scene.latest) < health(previous) && is_shielded {
        play(Sound::Hurt);
    }
    if new.experience > old.experience {
        play(Sound::Gem);
    }
    if new.level_ups > old.level_ups {
        play(Sound::LevelUp);
    }
    if answers(&scene.latest) > answers(previous) {
        play(Sound::Pickup);
    }
    if dash_wait(&scene.latest) > dash_wait(previous) {
        play(Sound::Swish);
    }
    play_news(previous, &scene.latest, play);
}

fn play_news(previous: &Snapshot, latest: &Snapshot, play: &mut impl FnMut(Sound)) {
    let old = &previous.news;
    let new = &latest.news;
    if let Some(herald) = &new.herald
        && new.herald != old.herald
    {
        play(match herald.tone {
            Tone::Threat => Sound::Warning,
            Tone::Task => Sound::Ping,
            Tone::Triumph => Sound::Revival,
        });
    }
    if new.pings.iter().any(|ping| !old.pings.contains(ping)) {
        play(Sound::Ping);
    }
    let has_gone_on = old.camp.is_none() && latest.status.level > previous.status.level;
    if has_gone_on || (new.camp.is_some() && old.camp.is_none()) {
        play(Sound::Won);
    }
}
