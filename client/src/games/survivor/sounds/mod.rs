//! This module chooses the sounds and the music of a match.

mod attacks;
mod news;
#[cfg(test)]
mod tests;
mod threats;

use hordehall_link::survivor::Scene;
use hordehall_shared::survivor::snapshot::Snapshot;

use super::land::Place;
use super::milestones::Milestone;
use crate::sound::{Cue, Music};

/// The music's danger rises by one at each of these numbers of enemies in sight.
const CROWDS: [usize; 3] = [25, 150, 600];
/// It rises by one more while the hero has less than one part in this many of its health.
const LOW_HEALTH_PARTS: u32 = 3;

/// Returns the sounds that begin with a scene. `previous` was the newest snapshot a frame ago.
pub(super) fn cues(scene: &Scene, previous: &Snapshot, reached: &[Milestone]) -> Vec<Cue> {
    let mut cues = Vec::new();
    attacks::of_effects(scene, &mut cues);
    if scene.latest.status.tick > previous.status.tick {
        attacks::of_launches(scene, previous, &mut cues);
        threats::of_unseen(scene, previous, &mut cues);
    }
    let sounds = news::of_changes(previous, &scene.latest, reached);
    cues.extend(sounds.into_iter().map(Cue::from));

    // The mixer plays only the first of each sound, and its queue is short.
    cues.sort_by(|a, b| a.sound.cmp(&b.sound).then(b.gain.total_cmp(&a.gain)));
    cues.dedup_by_key(|cue| cue.sound);
    cues
}

pub(super) fn music(scene: &Scene, place: &'static Place) -> Music {
    let latest = &scene.latest;
    let health = latest.hero(latest.status.camera).map(|hero| hero.health);
    let is_low = health
        .zip(scene.build())
        .is_some_and(|(health, build)| health < build.max_health / LOW_HEALTH_PARTS);

    let (theme, danger) = match latest.bosses.iter().map(|boss| boss.phase).max() {
        _ if latest.news.camp.is_some() => (place.music.as_str(), 0),
        Some(phase) => (Music::BOSS.theme, phase.saturating_add(2)),
        None => {
            let crowds = CROWDS
                .iter()
                .filter(|&&crowd| latest.enemies.len() >= crowd);
            (place.music.as_str(), crowds.count() as u8)
        }
    };
    let danger = danger.saturating_add(is_low.into()).min(Music::MAX_DANGER);
    Music { theme, danger }
}
