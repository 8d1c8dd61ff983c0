//! These tests check each hero's own rule and its move.

use super::*;

fn stat_after(game: &mut Match, input: Input, steps: u32, stat: Stat) -> i32 {
    game.hold(input, steps);
    game.heroes[0].stat(stat)
}

#[test]
fn every_hero_has_a_rule_a_weapon_of_its_own_and_a_move_that_keeps_it_safe() {
    let kinds = arena().campaign.tuning.heroes.clone();
    assert_eq!(kinds.len(), 8);
    for (nth, kind) in kinds.iter().enumerate() {
        assert!(kinds[..nth].iter().all(|other| other.weapon != kind.weapon));
        let mut game = arena_as(&kind.id);
        assert!(!game.heroes[0].rules.is_empty());

        let dash = game.heroes[0]
            .kind(&game.campaign.tuning)
            .dash
            .clone()
            .unwrap();
        game.step(&[DASH]);
        assert!(game.heroes[0].is_invulnerable(), "{}", kind.id);
        game.hold(DASH, dash.cooldown.0 - 1);
        let short_by = dash.distance.0 - game.heroes[0].at.x;
        assert!((0..PIXEL).contains(&short_by), "{}: {short_by}", kind.id);
        assert_eq!(game.heroes[0].tallies.dashes, 1);

        game.step(&[DASH]);
        assert_eq!(game.heroes[0].tallies.dashes, 2);
    }
}

#[test]
fn a_wizards_kills_bring_the_storm_back() {
    let mut game = arena_as("wizard");
    game.heroes[0].storm_cooldown = 100;
    game.kill_one();
    assert_eq!(game.heroes[0].storm_cooldown, 100 - 1 - 6);
}

#[test]
fn a_knight_is_stronger_once_ten_enemies_are_near() {
    let mut game = arena_as("knight");
    for nth in 0..10 {
        assert_eq!(stat_after(&mut game, Input::IDLE, 1, Stat::Damage), 0);
        game.put("watcher", nth * 10 - 50, 60);
    }
    assert_eq!(stat_after(&mut game, Input::IDLE, 1, Stat::Damage), 40);
}

#[test]
fn a_ranger_hits_harder_from_afar() {
    for (distance, damage) in [(200, 16), (80, 10), (40, 7)] {
        let mut game = arena_as("ranger");
        game.wait(1);
        let ogre = game.put("ogre", distance, 0);
        game.strike(ogre, 10);
        assert_eq!(150 - game.health_of(ogre), damage);
    }
}

#[test]
fn a_clerics_gems_heal_the_friends_who_are_near() {
    let mut game = arena_as("cleric");
    game.add_unarmed("knight", 150, 0);
    game.add_unarmed("knight", 170, 0);
    for hero in &mut game.heroes {
        hero.health = 50;
    }
    game.drop_gem(Point::ZERO, 1);
    game.wait(1);
    let healths: Vec<u32> = game.heroes.iter().map(|hero| hero.health).collect();
    assert_eq!(healths, [51, 51, 50]);
}

#[test]
fn a_pyro_heats_up_on_the_run_and_burns_while_still_but_not_to_death() {
    let mut game = arena_as("pyro");
    assert_eq!(
        stat_after(&mut game, Input::towards(1, 0), 700, Stat::Damage),
        60
    );
    assert_eq!(game.heroes[0].health, 95);
    assert_eq!(stat_after(&mut game, Input::IDLE, 3000, Stat::Damage), 0);
    assert_eq!(game.heroes[0].health, 1);
}

#[test]
fn a_tinker_fires_faster_while_still_and_leaves_a_sentry_where_he_jumps_from() {
    let mut game = arena_as("tinker");
    assert_eq!(stat_after(&mut game, Input::IDLE, 30, Stat::FireRate), 70);
    assert_eq!(stat_after(&mut game, DASH, 5, Stat::FireRate), 0);
    assert_eq!(game.zones[0].at, Point::ZERO);
}

#[test]
fn a_viking_bleeds_and_only_kills_heal_him() {
    let mut game = arena_as("viking");
    game.give("herb", 5);
    assert_eq!(
        stat_after(&mut game, Input::IDLE, 70 * 60, Stat::Damage),
        35
    );
    assert_eq!(game.heroes[0].health, 80);
    game.wait(1);
    game.kill_one();
    assert_eq!(game.heroes[0].health, 80);
}

#[test]
fn a_gamblers_streak_ends_with_one_wound() {
    let mut game = arena_as("gambler");
    for _ in 0..5 {
        game.kill_one();
        game.wait(30);
    }
    assert_eq!(game.heroes[0].stat(Stat::Critical), 10);
    game.hurt_hero(Seat(0), 1, Harm::Shot);
    assert_eq!(stat_after(&mut game, Input::IDLE, 1, Stat::Critical), 0);
}
