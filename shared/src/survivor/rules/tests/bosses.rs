//! These tests check bosses, the other set pieces, and attacks that are marked on the ground.

use super::*;
use crate::survivor::tuning::{SetPiece, SetPieceKind};

fn arena_with(kind: SetPieceKind, enemy: &str, count: u16) -> Match {
    let mut game = arena();
    let piece = SetPiece {
        second: 0,
        kind,
        enemy: game.enemy_kind(enemy),
        count,
        herald: None,
    };
    game.spawn_set_piece(&piece);
    game.horde.sort();
    game
}

fn is_origin_marked(game: &Match) -> bool {
    let snapshot = game.snapshot(Seat(0), &[]);
    snapshot.zones.iter().any(|zone| {
        // A view's radius is rounded down to whole pixels.
        let radius = (i32::from(zone.radius) + 1) * PIXEL;
        Point::ZERO.is_within(radius, zone.at.into())
    })
}

#[test]
fn every_attack_of_every_boss_is_marked_on_the_ground_for_most_of_a_second_before_it_hurts() {
    for boss in ["minotaur", "drowned", "broodmother", "yeti", "lich"] {
        let mut game = arena();
        game.put(boss, 300, 0);
        let mut marked_for = 0;
        let mut hits = 0;

        for _ in 0..1500 {
            game.horde.relocate(0, Point::from_pixels(300, 0));
            game.horde.sort();
            game.heroes[0].health = 100;
            if is_origin_marked(&game) {
                marked_for += 1;
            } else {
                marked_for = 0;
            }

            game.wait(1);
            if game.heroes[0].health < 100 && game.heroes[0].last_harm == Some(Harm::Blast) {
                assert!(marked_for >= 50, "{boss} gave {marked_for} steps' warning");
                hits += 1;
            }
        }
        assert!(hits >= 3, "{boss} hit {hits} times");
    }
}

#[test]
fn a_puffball_marks_the_ground_as_it_dies_and_stepping_out_avoids_it() {
    for (input, hurt) in [(Input::IDLE, 14), (Input::towards(-1, 0), 0)] {
        let mut game = arena();
        game.put("puffball", 20, 0);
        game.hit_enemy(0, shot_by(0, 999), Point::ZERO);
        game.hold(input, 60);
        assert_eq!(100 - game.heroes[0].health, hurt);
    }
}

#[test]
fn a_boss_is_in_every_snapshot_until_it_dies_and_an_elite_always_leaves_a_pickup_and_a_chest() {
    let mut game = arena_with(SetPieceKind::Boss, "lich", 1);
    game.hit_enemy(0, shot_by(0, 200), Point::ZERO);
    game.wait(1);
    let bosses = game.snapshot(Seat(0), &[]).bosses;
    assert_eq!(bosses.len(), 1);
    assert_eq!(bosses[0].health, 6200);
    assert_eq!(bosses[0].max_health, 6400);

    game.hit_enemy(0, shot_by(0, 6200), Point::ZERO);
    game.wait(1);
    assert_eq!(game.snapshot(Seat(0), &[]).bosses, []);

    let mut game = arena_with(SetPieceKind::Elite, "slime", 5);
    for index in 0..5 {
        assert!(game.horde.enemy(index).health >= 128);
        game.hit_enemy(index, shot_by(0, 999), Point::ZERO);
    }
    assert_eq!(game.pickups.len(), 10);
    game.collect_all_prizes();
    assert_eq!(game.prizes.chests, 5);
    assert_eq!(game.heroes[0].score, 750);
}

#[test]
fn a_ring_closes_in_from_every_side() {
    let game = arena_with(SetPieceKind::Ring, "slime", 70);
    let positions: Vec<Point> = game.horde.iter().map(|(at, _)| at).collect();
    assert_eq!(positions.len(), 70);

    for &at in &positions {
        assert_eq!(at.length() / i64::from(PIXEL), 617);
        let near = positions
            .iter()
            .filter(|other| other.is_within(60 * PIXEL, at));
        assert_eq!(near.count(), 3, "itself and a neighbour on each side");
    }
}

#[test]
fn a_stampede_runs_straight_over_a_hero_and_is_gone() {
    let mut game = arena_with(SetPieceKind::Stampede, "boar", 24);
    let velocity = game.horde.velocity(0);
    game.wait(400);
    assert_eq!(game.horde.len(), 24);
    assert!((0..game.horde.len()).all(|boar| game.horde.velocity(boar) == velocity));
    assert!(game.heroes[0].health < 100);

    game.wait(500);
    assert_eq!(game.horde.len(), 0);
    assert_eq!(game.heroes[0].kills, 0);
}

#[test]
fn every_level_has_a_boss_that_goes_through_phases_as_it_is_wounded() {
    for level in &Campaign::built_in().unwrap().tuning.levels {
        let mut pieces = level.set_pieces.iter();
        let piece = pieces
            .find(|piece| piece.kind == SetPieceKind::Boss)
            .unwrap();
        let mut game = arena();
        game.make_heroes_onlookers();
        let kind = game.campaign.tuning.enemy(piece.enemy).clone();
        let boss = game.put(&kind.id, 300, 0);
        let phases = kind.boss.unwrap().phases;
        assert!(!phases.is_empty(), "{}", kind.id);

        for (before, phase) in (0..).zip(phases) {
            let threshold = (kind.health * u32::from(phase.below)).div_ceil(100);
            game.strike(boss, game.health_of(boss) - threshold);
            game.wait(1);
            assert_eq!(game.notables.bosses[0].phase, before);

            game.strike(boss, 1);
            game.wait(1);
            assert_eq!(game.notables.bosses[0].phase, before + 1);
            assert_eq!(game.herald.as_ref().unwrap().text, phase.herald);
        }
        game.strike(boss, game.health_of(boss));
        assert_eq!(game.herald, None);
    }
}

#[test]
fn a_bosss_health_grows_with_every_hero_far_past_sixteen_bits() {
    for (heroes, health) in [(1, 134_400), (4, 376_320), (11, 940_800), (16, 1_344_000)] {
        let mut game = start(Campaign::built_in().unwrap(), heroes);
        game.level = 4;
        game.put("lich", 300, 0);
        game.update_notables();
        assert_eq!(game.snapshot(Seat(0), &[]).bosses[0].health, health);
    }
}

#[test]
fn heroes_who_stand_together_share_one_of_a_bosss_attacks() {
    let marks_with_friend_at = |x| {
        let mut game = arena();
        game.add_unarmed("knight", x, 0);
        game.put("lich", 100, 200);
        while game.zones.is_empty() {
            game.wait(1);
        }
        game.zones.len()
    };
    assert_eq!(2 * marks_with_friend_at(200), marks_with_friend_at(240));
}
