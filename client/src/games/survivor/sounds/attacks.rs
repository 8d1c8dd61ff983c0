//! This module chooses the sounds of attacks. Of the weapons, only the followed hero's are heard.

use hordehall_link::survivor::Scene;
use hordehall_shared::survivor::Action;
use hordehall_shared::survivor::ids::AttackId;
use hordehall_shared::survivor::messages::AttackSetup;
use hordehall_shared::survivor::snapshot::{Cause, ShotView, Snapshot, ZoneView};

use super::threats::cue_at;
use crate::sound::{Cue, Sound};

const FRIENDS_STORM_GAIN: f32 = 0.35;

/// Returns the sound that the content names, or else the usual one for the action.
pub(super) fn sound_of(attack: &AttackSetup) -> Sound {
    let named = attack.look.sound.as_deref().and_then(Sound::named);
    named.unwrap_or(match attack.action {
        Action::Orbit => Sound::Whirr,
        Action::Pierce => Sound::Thrust,
        Action::Chain => Sound::Spark,
        Action::Aura => Sound::Hum,
        Action::Lob => Sound::Bomb,
        Action::Trail => Sound::Crackle,
        Action::Burst => Sound::Pulse,
        Action::Sweep => Sound::Swish,
        Action::Beam => Sound::Ray,
        Action::Return => Sound::Twirl,
        Action::Bounce => Sound::Clink,
        Action::Mine => Sound::Snap,
        Action::Turret => Sound::Rattle,
        Action::Pool => Sound::Gurgle,
    })
}

fn sound_by_id(scene: &Scene, attack: AttackId) -> Option<Sound> {
    scene.setup.attack(attack).map(sound_of)
}

pub(super) fn of_effects(scene: &Scene, cues: &mut Vec<Cue>) {
    let effects = &scene.effects;
    let followed = scene.latest.status.camera;

    if let Some(wound) = effects.wounds.first() {
        cues.push(cue_at(scene, Sound::Hit, wound.at));
        // What circles a hero is never fired, so it is heard for as long as the hero is hitting.
        let rings = scene.build().into_iter().flat_map(|build| &build.rings);
        cues.extend(
            rings
                .filter_map(|ring| sound_by_id(scene, ring.attack))
                .map(Cue::from),
        );
    }
    cues.extend(
        effects
            .deaths
            .first()
            .map(|death| cue_at(scene, Sound::Kill, death.at)),
    );
    if effects.collections.iter().any(|each| each.by == followed) {
        cues.push(Sound::Pickup.into());
    }

    for blast in &effects.blasts {
        let sound = match blast.cause {
            Cause::Storm(_) => Some(Sound::Storm),
            Cause::Enemy => Some(Sound::Strike),
            Cause::Revival => Some(Sound::Revival),
            Cause::Attack(seat, attack) if seat == followed => sound_by_id(scene, attack),
            Cause::Attack(..) | Cause::Lunge | Cause::Mending | Cause::Blessing => None,
        };
        if let Some(sound) = sound {
            let mut cue = cue_at(scene, sound, blast.at);
            if blast.cause.seat().is_some_and(|seat| seat != followed) {
                cue.gain *= FRIENDS_STORM_GAIN;
            }
            cues.push(cue);
        }
    }
}

/// Adds the sounds of the shots that have been fired, and of the pools that have opened.
pub(super) fn of_launches(scene: &Scene, previous: &Snapshot, cues: &mut Vec<Cue>) {
    let latest = &scene.latest;
    let followed = latest.status.camera;

    for shot in latest
        .shots
        .iter()
        .filter(|shot| shot.hero == Some(followed))
    {
        let is_same = |old: &ShotView| old.attack == shot.attack && old.velocity == shot.velocity;
        if let Some(attack) = shot.attack
            && !previous.shots.iter().any(is_same)
        {
            cues.extend(sound_by_id(scene, attack).map(|sound| cue_at(scene, sound, shot.at)));
        }
    }

    for zone in &latest.zones {
        let is_same = |old: &ZoneView| old.cause == zone.cause && old.at == zone.at;
        if let Cause::Attack(seat, attack) = zone.cause
            && seat == followed
            && let Some(attack) = scene.setup.attack(attack)
            && matches!(attack.action, Action::Trail | Action::Pool)
            && !previous.zones.iter().any(is_same)
        {
            cues.push(cue_at(scene, sound_of(attack), zone.at));
        }
    }
}
