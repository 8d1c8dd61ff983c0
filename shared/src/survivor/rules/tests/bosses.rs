use super::*;
use crate::survivor::tuning::{Form, SetPiece};

fn staged(form: Form, enemy: &str, count: u8) -> Match {
    let mut game = arena();
    game.stage(&SetPiece {
        second: 0,
        form,
        enemy: enemy.into(),
        count,
    });
    game.horde.sort();
    game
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
            let zones = game.snapshot(Seat(0), &[]).zones;
            let is_marked = zones.iter().any(|zone| {
                Point::from(zone.at).is_within((i32::from(zone.radius) + 1) * PIXEL, Point::ZERO)
            });
            marked_for = if is_marked { marked_for + 1 } else { 0 };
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
        game.strike(0, shot_by(0, 999));
        for _ in 0..60 {
            game.step(&[input]);
        }
        assert_eq!(100 - game.heroes[0].health, hurt);
    }
}

#[test]
fn a_boss_is_in_every_snapshot_until_it_dies_and_an_elite_always_leaves_a_pickup() {
    let mut game = staged(Form::Boss, "lich", 1);
    game.strike(0, shot_by(0, 200));
    game.wait(1);
    assert_eq!(
        game.snapshot(Seat(0), &[])
            .bosses
            .iter()
            .map(|boss| (boss.health, boss.max_health))
            .collect::<Vec<_>>(),
        [(5000, 5200)]
    );
    game.strike(0, shot_by(0, 5000));
    game.wait(1);
    assert_eq!(game.snapshot(Seat(0), &[]).bosses, []);

    let mut game = staged(Form::Elite, "slime", 5);
    assert_eq!(game.horde.enemy(0).health, 120);
    for index in 0..5 {
        game.strike(index, shot_by(0, 120));
    }
    assert_eq!((game.pickups.len(), game.heroes[0].score), (5, 750));
}

#[test]
fn a_ring_closes_in_from_every_side() {
    let game = staged(Form::Ring, "slime", 70);
    let places: Vec<Point> = game.horde.iter().map(|(at, _)| at).collect();
    assert_eq!(places.len(), 70);
    for &at in &places {
        assert_eq!(at.length() / i64::from(PIXEL), 617);
        assert_eq!(
            places
                .iter()
                .filter(|other| other.is_within(60 * PIXEL, at))
                .count(),
            3
        );
    }
}

#[test]
fn a_stampede_runs_straight_over_a_hero_and_is_gone() {
    let mut game = staged(Form::Stampede, "boar", 24);
    let velocity = game.horde.enemy(0).velocity;
    game.wait(400);
    assert!(game.horde.len() == 24 && game.horde.iter().all(|(_, boar)| boar.velocity == velocity));
    assert!(game.heroes[0].health < 100);
    game.wait(500);
    assert_eq!((game.horde.len(), game.heroes[0].kills), (0, 0));
}
