//! These tests draw a crowded fight, and look at the sprites.

use std::sync::LazyLock;

use egui::Color32;
use hordehall_shared::games::Seat;
use hordehall_shared::survivor::snapshot::{Cause, ShotView, ZoneView};
use hordehall_shared::survivor::time::{STEP, STEPS_PER_SECOND};

use super::*;
use crate::art::palette::DANGER;
use crate::games::survivor::rehearsal::Rehearsal;
use crate::profile::Percent;

static ART: LazyLock<Art> = LazyLock::new(Art::new);

/// Plays so many seconds of a fight, and looks at each frame.
fn watch(seconds: u32, preferences: &Preferences, mut look: impl FnMut(&World, &Scene, &Picture)) {
    let mut rehearsal = Rehearsal::of_last_level(4).unwrap();
    let mut world = World::new(&rehearsal.next_scene());
    let mut picture = Picture::default();
    let mut now = Instant::now();
    for _ in 0..seconds * STEPS_PER_SECOND {
        now += STEP;
        let scene = rehearsal.next_scene();
        world.update(&ART, &scene, &[], preferences, now);
        picture.clear();
        world.draw(&mut picture, &ART, &scene, preferences, Point::ZERO);
        look(&world, &scene, &picture);
    }
}

fn picture_of(scene: &Scene, preferences: &Preferences) -> Picture {
    let mut picture = Picture::default();
    World::new(scene).draw(&mut picture, &ART, scene, preferences, Point::ZERO);
    picture
}

fn at_strength(percent: u8) -> Preferences {
    let mut preferences = Preferences::default();
    preferences.effects_strength = Percent(percent);
    preferences
}

/// Returns whether each frame has anything in it that flashes.
fn flashing_frames(preferences: &Preferences) -> Vec<bool> {
    let mut frames = Vec::new();
    watch(20, preferences, |world, scene, picture| {
        let kinds = scene.setup.enemy_kinds.iter();
        let whites: Vec<_> = kinds.map(|kind| ART.figure(&kind.label.id).flash).collect();
        let has_white = picture
            .sprites()
            .iter()
            .any(|placed| whites.contains(&placed.sprite));
        frames.push(has_white || world.flashes.is_lit());
    });
    frames
}

#[test]
fn no_second_of_a_fight_has_more_than_three_flashes_and_the_setting_stops_them_all() {
    let frames = flashing_frames(&Preferences::default());
    let beginnings: Vec<bool> = frames.windows(2).map(|pair| !pair[0] && pair[1]).collect();
    let seconds = beginnings.windows(STEPS_PER_SECOND as usize);
    let most = seconds.map(|second| second.iter().filter(|&&begins| begins).count());
    assert_eq!(most.max(), Some(3));

    let mut without = Preferences::default();
    without.flashes = false;
    assert!(!flashing_frames(&without).contains(&true));
}

#[test]
fn a_lower_strength_draws_less_over_the_fight() {
    let ink = |percent| {
        let mut sum = 0_u64;
        watch(10, &at_strength(percent), |_, _, picture| {
            let unlit = picture
                .sprites()
                .iter()
                .filter(|placed| placed.lighting == Lighting::None);
            sum += unlit.map(|placed| u64::from(placed.tint.a())).sum::<u64>();
        });
        sum
    };
    let [least, half, full] = [0, 50, 100].map(ink);
    assert!(
        least < half && half < full && least < full * 2 / 3,
        "{least} {half} {full}"
    );
}

#[test]
fn a_friends_shot_is_fainter_than_ones_own_and_more_so_in_a_large_team() {
    let opacity = |heroes, seat| {
        let mut scene = Rehearsal::of_last_level(heroes).unwrap().next_scene();
        scene.shots = vec![ShotView {
            hero: Some(Seat(seat)),
            attack: None,
            at: scene.camera,
            velocity: Point::new(900, 0),
        }];
        let picture = picture_of(&scene, &Preferences::default());
        let bolt = ART.figure("bolt").frame(0);
        picture
            .sprites()
            .iter()
            .find(|placed| placed.sprite == bolt)
            .unwrap()
            .tint
            .a()
    };
    assert_eq!(
        [opacity(16, 0), opacity(2, 1), opacity(16, 1)],
        [255, 102, 26]
    );
}

#[test]
fn a_mark_is_drawn_over_everything_in_full_whatever_the_light_or_the_settings() {
    let mut scene = Rehearsal::of_last_level(4).unwrap().next_scene();
    scene.zones.push(ZoneView {
        cause: Cause::Enemy,
        at: scene.camera.into(),
        from: scene.camera.into(),
        radius: 50,
        steps: 60,
        steps_left: 30,
    });
    let picture = picture_of(&scene, &at_strength(0));
    let sprites = picture.sprites();
    let first = sprites
        .iter()
        .position(|placed| placed.tint == DANGER)
        .unwrap();
    assert!(sprites.len() - first > 150);
    for placed in &sprites[first..] {
        assert_eq!(placed.lighting, Lighting::None);
        assert!(placed.sprite == ART.dot && placed.tint.a() == Color32::WHITE.a());
    }
}
