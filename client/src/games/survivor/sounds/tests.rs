//! These tests listen to a crowded fight.

use std::collections::BTreeSet;
use std::sync::Arc;

use hordehall_shared::survivor::snapshot::{BossView, EnemyView};
use hordehall_shared::survivor::space::Point;
use hordehall_shared::survivor::time::STEPS_PER_SECOND;

use super::*;
use crate::games::survivor::rehearsal::Rehearsal;
use crate::sound::recording::Recording;
use crate::sound::{Sound, Soundtrack};

/// Returns the first scene of a fight, with a change made to its snapshot.
fn scene_with(change: impl Fn(&mut Snapshot, Point)) -> (Scene, Snapshot) {
    let mut scene = Rehearsal::of_last_level(1).unwrap().next_scene();
    let mut previous = (*scene.latest).clone();
    previous.status.tick.0 -= 1;
    change(Arc::make_mut(&mut scene.latest), scene.camera);
    (scene, previous)
}

fn boss_at(at: Point) -> BossView {
    BossView {
        kind: 0,
        at: at.into(),
        health: 9,
        max_health: 9,
        phase: 0,
    }
}

#[test]
fn every_weapon_has_a_sound_of_its_own() {
    let setup = Rehearsal::of_last_level(1).unwrap().next_scene().setup;
    let weapons = setup
        .upgrades
        .iter()
        .filter(|each| each.is_weapon())
        .count();
    let sounds: BTreeSet<Sound> = setup.attacks[..weapons]
        .iter()
        .map(attacks::sound_of)
        .collect();
    assert_eq!([sounds.len(), weapons], [14, 14]);

    for name in setup.attacks.iter().flat_map(|attack| &attack.look.sound) {
        assert!(Sound::named(name).is_some(), "{name}");
    }
}

#[test]
fn a_boss_out_of_sight_is_heard_from_its_side_and_louder_as_it_nears() {
    let steps_at = |x| {
        let (scene, previous) = scene_with(|latest, hero| {
            latest.bosses = vec![boss_at(hero + Point::from_pixels(x, 0))];
        });
        let cues = cues(&scene, &previous, &[]);
        cues.into_iter().find(|cue| cue.sound == Sound::Stomp)
    };
    let [far_left, near_right] = [-1200, 500].map(|x| steps_at(x).unwrap());
    assert!(far_left.pan < -0.5 && near_right.pan > 0.5);
    assert!(far_left.gain < near_right.gain / 2.0);
    assert_eq!(steps_at(400), None);
}

#[test]
fn a_crowd_beyond_an_edge_rumbles_and_the_music_grows_with_it() {
    let heard = |count: u32| {
        let (scene, previous) = scene_with(|latest, hero| {
            let enemy = |id| EnemyView {
                id,
                kind: 0,
                at: hero + Point::from_pixels(-500, 0),
                stance: Default::default(),
                statuses: Default::default(),
                is_struck: false,
            };
            latest.enemies = (0..count).map(enemy).collect();
        });
        let cues = cues(&scene, &previous, &[]);
        let rumbles = cues
            .iter()
            .any(|cue| cue.sound == Sound::Rumble && cue.pan < -0.5);
        (rumbles, music(&scene, Place::of(scene.map())).danger)
    };
    assert_eq!(
        [5, 40, 200, 900].map(heard),
        [(false, 0), (false, 1), (true, 2), (true, 3)]
    );
}

#[test]
fn a_boss_brings_its_own_theme_and_a_roar() {
    let (scene, previous) = scene_with(|latest, hero| latest.bosses = vec![boss_at(hero)]);
    let reached = Milestone::between(&scene.setup, &previous, &scene.latest);
    assert_eq!(reached, [Milestone::Boss(0)]);
    assert!(cues(&scene, &previous, &reached).contains(&Sound::Roar.into()));
    assert_eq!(
        music(&scene, Place::of(scene.map())).theme,
        Music::BOSS.theme
    );
}

#[test]
fn a_crowded_minute_neither_clips_nor_drowns_the_music() {
    let mut rehearsal = Rehearsal::of_last_level(4).unwrap();
    let first = rehearsal.next_scene();
    let place = Place::of(first.map());
    let mut previous = first.latest;
    let mut kills = 0;
    let frames = (0..60 * STEPS_PER_SECOND).map(|_| {
        let scene = rehearsal.next_scene();
        kills += scene.effects.deaths.len();
        let cues = cues(&scene, &previous, &[]);
        previous = Arc::clone(&scene.latest);
        let music = music(&scene, place);
        Soundtrack { cues, music }
    });

    let recording = Recording::of("crowded-minute", 1.0 / STEPS_PER_SECOND as f32, frames);
    assert!(kills > 6000, "{kills}");
    assert!(recording.peak() < 0.9, "{}", recording.peak());
    assert!(
        (-21.0..-14.0).contains(&recording.decibels()),
        "{}",
        recording.decibels()
    );
}

#[test]
fn a_boss_that_dies_is_slain_and_one_that_outlives_its_level_is_not() {
    let reached = |levels_on| {
        let (scene, mut previous) = scene_with(|latest, _| latest.status.level += levels_on);
        previous.bosses = vec![boss_at(scene.camera)];
        Milestone::between(&scene.setup, &previous, &scene.latest)
    };
    assert_eq!([0, 1].map(reached), [vec![Milestone::Slain(0)], vec![]]);
}
