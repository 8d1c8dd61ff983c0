//! These tests check that each weapon, passive and kind of hero does what its card says.

use super::*;
use crate::survivor::snapshot::Build;

/// Returns the health that each of some watchers, which stand still, loses to one weapon.
fn losses<const N: usize>(weapon: &str, steps: u32, positions: [(i32, i32); N]) -> [u16; N] {
    let mut game = arena();
    game.heroes[0].invulnerable_steps = FOREVER;
    game.give(weapon, 1);
    let ids = positions.map(|(x, y)| game.put("watcher", x, y));
    game.wait(steps);
    let losses = ids.map(|id| 60 - game.health_of(id));

    let sources = &game.hero_totals()[0].damage;
    assert_eq!(sources.len(), 1);
    let (source, dealt) = &sources[0];
    assert_eq!(source.id, weapon);
    assert_eq!(*dealt, u64::from(losses.iter().sum::<u16>()));
    losses
}

fn with_two_ranks_of(passive: &str) -> Match {
    let mut game = arena();
    game.give(passive, 2);
    game
}

fn first_build(game: &Match) -> Build {
    game.snapshot(Seat(0), &[]).builds.remove(0)
}

#[test]
fn blades_cut_all_round_their_orbit_and_nothing_inside_or_beyond_it() {
    let positions = [(15, 0), (80, 0), (52, 0), (0, 52), (-37, -37)];
    let [inside, beyond, on_orbit @ ..] = losses("blades", 108, positions);
    assert_eq!(inside, 0);
    assert_eq!(beyond, 0);
    assert!(on_orbit.iter().all(|&lost| lost >= 18), "{on_orbit:?}");
}

#[test]
fn a_lance_hits_each_enemy_in_its_line_once_until_it_is_spent() {
    let positions = [(50, 0), (60, 2), (120, 0), (150, 0), (200, 0), (90, 40)];
    assert_eq!(losses("lance", 60, positions), [16, 16, 16, 16, 0, 0]);
}

#[test]
fn a_spark_leaps_from_enemy_to_enemy_but_not_over_a_gap() {
    let chain = [(160, 0), (230, 0), (230, 70), (230, 140)];
    assert_eq!(losses("spark", 1, chain), [11, 11, 11, 0]);

    let gap = [(160, 0), (250, 0)];
    assert_eq!(losses("spark", 1, gap), [11, 0]);
}

#[test]
fn a_halo_burns_everything_near_again_and_again() {
    let positions = [(61, 0), (0, -20), (63, 0)];
    assert_eq!(losses("halo", 61, positions), [15, 15, 0]);
}

#[test]
fn a_bomb_flies_over_what_is_between_and_bursts_round_its_target() {
    let positions = [(180, 0), (220, 0), (230, 0)];
    assert_eq!(losses("bomb", 31, positions), [26, 26, 0]);
}

#[test]
fn embers_burn_where_the_hero_was_until_they_go_out() {
    let mut game = arena();
    game.give("embers", 1);
    game.wait(1);
    game.give("embers", 0);
    game.heroes[0].at = Point::from_pixels(900, 0);
    let inside = game.put("watcher", 10, 0);
    let outside = game.put("watcher", 30, 0);
    game.wait(400);

    assert_eq!(game.health_of(inside), 60 - 40);
    assert_eq!(game.health_of(outside), 60);
    assert_eq!(game.zones.len(), 0);
}

#[test]
fn each_passive_does_what_its_card_says() {
    let game = with_two_ranks_of("gauntlet");
    let hit = game.hit_by(Seat(0), DamageSource::Weapon(0), 100);
    assert_eq!(hit.damage, 124);

    let game = with_two_ranks_of("amulet");
    assert_eq!(first_build(&game).max_health, 150);

    let mut game = with_two_ranks_of("boots");
    game.hold(Input::towards(1, 0), 100);
    assert_eq!(game.heroes[0].at.pixels(), [228, 0]);

    let mut game = with_two_ranks_of("shield");
    game.hurt_hero(Seat(0), 10, crate::survivor::rules::hero::Harm::Shot);
    assert_eq!(game.heroes[0].health, 92);

    let mut game = with_two_ranks_of("magnet");
    game.drop_gem(Point::from_pixels(78, 0), 1);
    game.drop_gem(Point::from_pixels(-81, 0), 1);
    game.wait(1);
    assert_eq!(game.experience, 1000);
    assert_eq!(game.gems.len(), 1);

    let mut game = with_two_ranks_of("hourglass");
    game.give("halo", 1);
    game.wait(1);
    assert_eq!(game.heroes[0].weapon_cooldowns.iter().max(), Some(&20));

    let mut game = with_two_ranks_of("lens");
    game.give("halo", 1);
    assert_eq!(first_build(&game).rings[0].radius, 73);

    let mut game = with_two_ranks_of("herb");
    game.heroes[0].health = 50;
    game.wait(600);
    assert_eq!(game.heroes[0].health, 58);
}

#[test]
fn four_heroes_differ_in_weapon_and_in_speed() {
    let mut game = Match::new(Arc::new(Campaign::built_in().unwrap()), 1);
    for _ in 0..4 {
        game.add_any_hero();
    }

    let builds = game.snapshot(Seat(0), &[]).builds;
    for (nth, build) in builds.iter().enumerate() {
        for other in &builds[..nth] {
            assert_ne!(other.ranks, build.ranks);
            assert_ne!(other.speed, build.speed);
        }
    }
    assert_eq!(builds[0].attack_cooldown, 450);
    assert_eq!(builds[1].attack_cooldown, 600);
}
