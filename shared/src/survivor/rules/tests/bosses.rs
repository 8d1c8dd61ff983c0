//! These tests check bosses, the other set pieces, and attacks that are marked on the ground.

use super::*;
use crate::survivor::tuning::{SetPiece, SetPieceKind};

fn arena_with(kind: SetPieceKind, enemy: &str, count: u8) -> Match {
    let mut game = arena();
    game.spawn_set_piece(&SetPiece {
        second: 0,
        kind,
        enemy: enemy.into(),
        count,
    });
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
    for boss in ["minotaur", "broodmother", "lich"] {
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
            if game.heroes[0].health < 100 {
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
        game.hit_enemy(0, shot_by(0, 999));
        game.hold(input, 60);
        assert_eq!(100 - game.heroes[0].health, hurt);
    }
}

#[test]
fn a_boss_is_in_every_snapshot_until_it_dies_and_an_elite_always_leaves_a_pickup() {
    let mut game = arena_with(SetPieceKind::Boss, "lich", 1);
    game.hit_enemy(0, shot_by(0, 200));
    game.wait(1);
    let bosses = game.snapshot(Seat(0), &[]).bosses;
    assert_eq!(bosses.len(), 1);
    assert_eq!(bosses[0].health, 5000);
    assert_eq!(bosses[0].max_health, 5200);

    game.hit_enemy(0, shot_by(0, 5000));
    game.wait(1);
    assert_eq!(game.snapshot(Seat(0), &[]).bosses, []);

    let mut game = arena_with(SetPieceKind::Elite, "slime", 5);
    assert_eq!(game.horde.enemy(0).health, 120);
    for index in 0..5 {
        game.hit_enemy(index, shot_by(0, 120));
    }
    assert_eq!(game.pickups.len(), 5);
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
    let velocity = game.horde.enemy(0).velocity;
    game.wait(400);
    assert_eq!(game.horde.len(), 24);
    assert!(game.horde.iter().all(|(_, boar)| boar.velocity == velocity));
    assert!(game.heroes[0].health < 100);

    game.wait(500);
    assert_eq!(game.horde.len(), 0);
    assert_eq!(game.heroes[0].kills, 0);
}
