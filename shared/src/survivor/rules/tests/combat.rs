//! These tests check contact damage, shots, the storm, pickups and scoring.

use super::*;
use crate::survivor::rules::attack::Side;
use crate::survivor::rules::shots::{Flight, ShotSpec};
use crate::survivor::tuning::PickupEffect;

/// Returns where each blast of the latest step was, in pixels.
fn blasts(game: &Match) -> Vec<[i32; 2]> {
    let mut positions = Vec::new();
    for event in game.events() {
        if let Event::Blast(blast) = event {
            positions.push([blast.at.x, blast.at.y]);
        }
    }
    positions
}

fn drop_at_feet(game: &mut Match, effect: PickupEffect) {
    let kinds = &game.campaign.tuning.pickups;
    let kind = kinds.iter().position(|kind| kind.effect == effect).unwrap();
    game.pickups.push(Pickup {
        kind: kind as u8,
        at: game.heroes[0].at,
        steps_left: 100,
    });
    game.wait(1);
    assert!(game.pickups.is_empty());
}

#[derive(Debug, Default)]
struct Gunfire {
    shots: u32,
    last_speed: i64,
}

fn fire_for_ten_seconds(game: &mut Match) -> Gunfire {
    let mut gunfire = Gunfire::default();
    game.heroes[0].shot_cooldown = 0;
    for _ in 0..600 {
        game.horde.clear();
        game.shots.clear();
        game.put("ogre", 200, 0);
        game.wait(1);
        if let Some(shot) = game.shots.first() {
            gunfire.shots += 1;
            gunfire.last_speed = shot.velocity.length();
        }
    }
    gunfire
}

#[test]
fn touching_an_enemy_hurts_once_and_then_again_after_the_invulnerability() {
    let mut game = arena();
    game.put("skeleton", 15, 0);
    game.wait(1);
    assert_eq!(game.heroes[0].health, 100, "a pixel apart is not touching");
    game.wait(20);
    assert_eq!(game.heroes[0].health, 90);
    game.wait(30);
    assert_eq!(game.heroes[0].health, 80);
}

#[test]
fn water_stops_a_hero_in_a_match() {
    let mut game = arena_on(campaign_on("yes", "..~."));
    game.hold(Input::towards(1, 0), 100);
    assert_eq!(game.heroes[0].at, Point::from_pixels(57, 0));
}

#[test]
fn the_straight_shot_fires_by_itself_at_the_nearest_enemy_and_hits_only_that() {
    let mut game = arena();
    let far = game.put("ogre", -220, 0);
    let near = game.put("ogre", 120, 120);
    let behind = game.put("ogre", 160, 160);
    game.heroes[0].shot_cooldown = 0;
    game.wait(1);
    game.heroes[0].shot_cooldown = FOREVER;

    let velocity = game.shots[0].velocity;
    assert!(velocity.x > 0);
    assert_eq!(velocity.x, velocity.y);
    game.wait(10);
    assert_eq!(game.shots[0].velocity, velocity);

    game.wait(60);
    assert_eq!(game.health_of(far), 150);
    assert_eq!(game.health_of(near), 140);
    assert_eq!(game.health_of(behind), 150);
}

#[test]
fn the_straight_shot_keeps_to_its_cooldown_and_ignores_enemies_out_of_view() {
    let mut game = arena();
    assert_eq!(fire_for_ten_seconds(&mut game).shots, 600_u32.div_ceil(27));

    let mut game = arena();
    game.heroes[0].shot_cooldown = 0;
    game.put("watcher", 0, 271);
    game.wait(1);
    assert!(game.shots.is_empty());
}

#[test]
fn the_fastest_shot_cannot_pass_through_the_smallest_enemy() {
    let tuning = arena().campaign.tuning.clone();
    let smallest = tuning
        .enemies
        .iter()
        .min_by_key(|kind| kind.radius.0)
        .unwrap();
    let speeds = tuning.shot.ranks.iter().map(|rank| rank.speed.0);
    let fastest = speeds.max().unwrap();

    // The shot also flies far faster than any rank, and only grazes, wherever between two steps the
    // enemy is.
    for (speed, graze) in [
        (fastest, 0),
        (fastest, 7),
        (fastest * 20, 0),
        (fastest * 20, 7),
    ] {
        let spec = ShotSpec {
            side: Side::Hero(Attacker {
                seat: Seat(0),
                source: DamageSource::StraightShot,
            }),
            flight: Flight::Straight,
            speed,
            radius: tuning.shot.radius.0,
            range: 40 * speed,
            damage: 999,
            hits: 1,
        };
        for distance in 100..400 {
            let mut game = arena();
            let id = game.put(&smallest.id, distance, graze);
            game.shots
                .push(Shot::new(spec, Point::ZERO, Point::new(1, 0)));
            for _ in 0..40 {
                game.update_shots();
            }
            assert_eq!(
                game.health_of(id),
                0,
                "missed at {distance} px and speed {speed}"
            );
        }
    }
}

#[test]
fn a_watcher_stands_still_and_its_shots_hurt_a_hero_who_does_not_dodge() {
    for (input, hurt) in [(Input::IDLE, 10), (Input::towards(0, 1), 0)] {
        let mut game = arena();
        let watcher = game.put("watcher", 200, 0);
        game.put("ogre", 230, 0);
        while game.shots.is_empty() {
            assert!(game.tick.0 < 150, "it never fired");
            game.wait(1);
        }

        game.hold(input, 100);
        assert_eq!(100 - game.heroes[0].health, hurt);
        assert_eq!(game.position_of(watcher), Point::from_pixels(200, 0));
    }
}

#[test]
fn the_storm_ranks_by_maximum_health_then_health_left_then_distance() {
    let mut game = arena();
    game.put("skeleton", 0, 60);
    game.put("watcher", 0, -150);
    game.put("ogre", -400, 0);
    game.put("ogre", 300, 0);
    game.put("ogre", 481, 0);
    let wounded = game.put("ogre", -100, 0);
    game.horde.wound(game.index_of(wounded).unwrap(), 140);
    game.heroes[0].storm_targets = 4;

    game.step(&[STORM]);
    assert_eq!(blasts(&game), [[300, 0], [-400, 0], [-100, 0], [0, -150]]);
}

#[test]
fn a_blast_hurts_everything_around_its_target_and_nothing_further() {
    let mut game = arena();
    let target = game.put("ogre", 200, 0);
    let inside = game.put("slime", 251, 0);
    let outside = game.put("slime", 147, 0);
    game.heroes[0].storm_targets = 1;

    game.step(&[STORM]);
    assert_eq!(game.health_of(target), 70);
    assert_eq!(game.health_of(inside), 0);
    assert_eq!(game.health_of(outside), 10);
}

#[test]
fn the_storm_needs_the_key_and_a_long_cooldown_and_is_not_spent_on_nothing() {
    let mut game = arena();
    game.make_heroes_onlookers();
    game.put("watcher", 0, 300);
    game.step(&[STORM]);
    assert_eq!(game.heroes[0].storm_cooldown, 0);

    let mut fired_at = Vec::new();
    for step in 0..1300 {
        game.horde.clear();
        game.put("slime", 100, 0);
        let input = if step < 5 { Input::IDLE } else { STORM };
        game.step(&[input]);
        if !blasts(&game).is_empty() {
            fired_at.push(step);
        }
    }
    assert_eq!(fired_at, [5, 605, 1205]);
}

#[test]
fn haste_makes_the_straight_shot_fire_sooner_and_fly_faster_up_to_its_last_rank() {
    let mut game = arena();
    let before = fire_for_ten_seconds(&mut game);
    drop_at_feet(&mut game, PickupEffect::FasterShot);
    let after = fire_for_ten_seconds(&mut game);
    assert!(after.shots > before.shots, "{before:?} became {after:?}");
    assert!(
        after.last_speed > before.last_speed,
        "{before:?} became {after:?}"
    );

    for _ in 0..20 {
        drop_at_feet(&mut game, PickupEffect::FasterShot);
    }
    let at_last_rank = fire_for_ten_seconds(&mut game);
    assert_eq!(at_last_rank.shots, 100);
    assert_eq!(at_last_rank.last_speed, 900 * 256 / 60);
}

#[test]
fn each_storm_pickup_adds_a_target() {
    for (pickups, targets) in [(0, 3), (1, 4), (2, 5)] {
        let mut game = arena();
        for _ in 0..pickups {
            drop_at_feet(&mut game, PickupEffect::MoreTargets);
        }
        for nth in 0..8 {
            game.put("ogre", nth * 110 - 400, 200);
        }
        game.step(&[STORM]);
        assert_eq!(blasts(&game).len(), targets);
    }
}

#[test]
fn kills_drop_every_kind_of_pickup_and_never_into_water() {
    let mut game = arena_on(campaign_on("yes", "..~~~"));
    for _ in 0..2000 {
        game.put("slime", 100, 0);
        game.hit_enemy(0, shot_by(0, 999), Point::ZERO);
    }

    for kind in 0..3 {
        assert!(game.pickups.iter().any(|pickup| pickup.kind == kind));
    }
    for pickup in &game.pickups {
        assert!(game.map().is_ground(pickup.at.tile()));
    }
}

#[test]
fn what_dies_over_a_moat_or_far_out_at_sea_leaves_everything_on_the_island() {
    let row = |middle: &str| format!(".~~{middle}~~.{}\n", "~".repeat(40));
    let grid = ["~~~", "~~~", "...", "...", "...", "~~~", "~~~"].map(row);
    let text = format!(
        "wrap=no\nspawn=4,3\n[legend]\n.=grass\n~=water\n[grid]\n{}",
        grid.concat()
    );
    let name = "Moat".into();
    let sources = Sources::one_level(MapSource {
        name,
        text: text.into(),
    });
    let mut game = arena_on(Campaign::new(sources).unwrap());
    game.heroes[0].at = game.spawn_point();

    for nth in 0..260 {
        let slime = game.put("slime", nth * 7 % 330, nth * 13 % 220);
        game.strike(slime, 999);
    }
    let elite = game.campaign.tuning.elite_of(game.enemy_kind("slime"));
    let far_out = game.add_enemy(elite, Point::from_pixels(1300, 100), Point::ZERO);
    game.strike(far_out.unwrap(), 9999);

    let worth: u32 = game.gems.iter().map(|gem| gem.worth).sum();
    assert_eq!(worth, 260 + 15);
    let gems = game.gems.iter().map(|gem| gem.at);
    for at in gems.chain(game.pickups.iter().map(|pickup| pickup.at)) {
        let tile = at.tile();
        assert!(
            (3..6).contains(&tile.x) && (2..5).contains(&tile.y),
            "{tile:?}"
        );
    }
    game.collect_all_prizes();
    assert_eq!(game.prizes.chests, 1);
}

#[test]
fn a_kill_scores_once_by_its_kind_for_the_hero_who_made_it() {
    for (kind, score) in [
        ("slime", 10),
        ("bat", 15),
        ("skeleton", 30),
        ("watcher", 60),
        ("ogre", 120),
    ] {
        let mut game = arena();
        game.add_hero("wizard");
        game.put(kind, 200, 0);
        game.hit_enemy(0, shot_by(0, 1), Point::ZERO);
        game.hit_enemy(0, shot_by(1, 999), Point::ZERO);
        game.hit_enemy(0, shot_by(0, 999), Point::ZERO);

        let scores: Vec<u64> = game.heroes.iter().map(|hero| hero.score).collect();
        let kills: Vec<u32> = game.heroes.iter().map(|hero| hero.kills).collect();
        assert_eq!(scores, [0, score]);
        assert_eq!(kills, [0, 1]);
    }
}
