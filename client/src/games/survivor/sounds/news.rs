//! This module chooses the sounds of what has changed for the followed hero and its team.

use hordehall_shared::survivor::snapshot::{Snapshot, Tone};

use crate::games::survivor::milestones::Milestone;
use crate::sound::Sound;

pub(super) fn of_changes(old: &Snapshot, new: &Snapshot, reached: &[Milestone]) -> Vec<Sound> {
    let mut sounds = Vec::new();
    for milestone in reached {
        sounds.push(match milestone {
            Milestone::LevelUp => Sound::LevelUp,
            Milestone::Chest => Sound::Chest,
            Milestone::FinalForm(_) | Milestone::Slain(_) => Sound::Fanfare,
            Milestone::Boss(_) => Sound::Roar,
        });
    }
    of_hero(old, new, &mut sounds);
    of_news(old, new, &mut sounds);
    sounds
}

fn of_hero(old: &Snapshot, new: &Snapshot, sounds: &mut Vec<Sound>) {
    let seat = new.status.camera;
    if let Some((before, now)) = old.hero(seat).zip(new.hero(seat)) {
        if now.is_wounded_since(before.health) {
            sounds.push(Sound::Hurt);
        }
        if now.motion.dash_wait > before.motion.dash_wait {
            sounds.push(Sound::Dash);
        }
    }
    if new.status.experience > old.status.experience {
        sounds.push(Sound::Gem);
    }
    let answers = |snapshot: &Snapshot| snapshot.build(seat).map(|build| build.answers);
    if answers(new) > answers(old) {
        sounds.push(Sound::Pickup);
    }
}

fn of_news(previous: &Snapshot, latest: &Snapshot, sounds: &mut Vec<Sound>) {
    let old = &previous.news;
    let new = &latest.news;
    if let Some(herald) = &new.herald
        && new.herald != old.herald
        && !sounds.contains(&Sound::Roar)
    {
        sounds.push(match herald.tone {
            Tone::Threat => Sound::Warning,
            Tone::Task => Sound::Ping,
            Tone::Triumph => Sound::Revival,
        });
    }
    if new.pings.iter().any(|ping| !old.pings.contains(ping)) {
        sounds.push(Sound::Ping);
    }
    let has_gone_on = old.camp.is_none() && latest.status.level > previous.status.level;
    if has_gone_on || (new.camp.is_some() && old.camp.is_none()) {
        sounds.push(Sound::Won);
    }
}
