//! These tests check where and how often enemies appear, and how they move.

use std::collections::BTreeSet;

use super::*;

/// Plays a level with harmless heroes, and reports each spawn's position and kind as it happens.
fn watch_spawns(game: &mut Match, mut on_spawn: impl FnMut(&Match, Point, u8)) {
    game.make_heroes_onlookers();
    for _ in 0..7199 {
        game.wait(1);
        for (at, enemy) in game.horde.iter() {
            // An objective's enemies are meant to be seen.
            if !game.minds.of(enemy.id).is_quarry {
                on_spawn(game, at, enemy.kind);
            }
        }
        game.horde.clear();
    }
}

fn is_seen(game: &Match, at: Point) -> bool {
    game.heroes.iter().any(|hero| {
        let view = game.campaign.tuning.view_from(hero.at);
        // Half of the largest sprite counts as seen too.
        view.grown(16 * PIXEL).contains(at)
    })
}

fn grid(width: usize, height: usize) -> String {
    let row = ".".repeat(width) + "\n";
    row.repeat(height)
}

fn without_set_pieces(mut campaign: Campaign) -> Campaign {
    campaign.tuning.levels[0].set_pieces.clear();
    campaign.tuning.levels[0].objectives.seconds.clear();
    campaign
}

fn spawns_in_a_level(heroes: usize, difficulty: &str) -> u32 {
    let campaign = without_set_pieces(campaign_on("yes", "."));
    let mut game = start(campaign, heroes).on_difficulty(difficulty).unwrap();
    let mut spawns = 0;
    watch_spawns(&mut game, |_, _, _| spawns += 1);
    spawns
}

#[test]
fn enemies_appear_on_every_side_and_never_where_any_of_sixteen_heroes_can_see() {
    let mut game = start(campaign_on("yes", "."), 16);
    for (nth, hero) in (0..).zip(&mut game.heroes) {
        hero.at = Point::from_pixels(nth % 4 * 700 - 1050, nth / 4 * 400 - 600);
    }
    game.heroes[0].health = 0;

    let mut positions = BTreeSet::new();
    let mut quarters = BTreeSet::new();
    watch_spawns(&mut game, |game, at, _| {
        assert!(!is_seen(game, at), "{at:?} is in view");
        let is_new = positions.insert((at.x, at.y));
        assert!(is_new);
        quarters.insert((at.x > 0, at.y > 0));
    });
    assert!(positions.len() > 5000);
    assert_eq!(quarters.len(), 4);
}

#[test]
fn enemies_appear_beyond_the_boundary_only_if_no_other_place_is_unseen() {
    // From the corner tile a hero sees, with the margin, 17 columns and all of 8 rows.
    for (columns, expect_inside) in [(17, false), (18, true), (100, true)] {
        let campaign = without_set_pieces(campaign_on("no", &grid(columns, 8)));
        let mut game = start(campaign, 1);
        game.heroes[0].at.x += PIXEL;

        let mut spawns = 0;
        watch_spawns(&mut game, |game, at, _| {
            assert!(!is_seen(game, at));
            let is_inside = Rect::of_map(game.map()).contains(at);
            assert_eq!(is_inside, expect_inside, "{at:?} on {columns} columns");
            spawns += 1;
        });
        assert!(spawns > 500);
    }
}

#[test]
fn enemies_appear_more_often_as_time_passes_and_every_kind_comes() {
    let mut campaign = Campaign::built_in().unwrap();
    for level in &mut campaign.tuning.levels {
        level.rhythm.clear();
    }
    let mut game = start(campaign, 1);
    let mut by_half_minute = [0; 4];
    let mut kinds = BTreeSet::new();
    for level in 0..5 {
        assert_eq!(game.level(), level);
        watch_spawns(&mut game, |game, at, kind| {
            assert!(!is_seen(game, at));
            // Set pieces come on whole seconds, and are not counted.
            if game.level_step % 60 != 0 {
                by_half_minute[game.level_step as usize / 1800] += 1;
            }
            kinds.insert(game.campaign.tuning.enemy(kind).id.clone());
        });
        game.wait(1);
        game.command(Seat(0), Command::Ready(true));
        game.wait(1);
    }

    let keeps_rising = by_half_minute.is_sorted_by(|earlier, later| earlier + 200 < *later);
    assert!(keeps_rising, "{by_half_minute:?}");
    assert_eq!(kinds.len(), 21, "all but the two that objectives bring");
}

#[test]
fn every_level_has_a_lull_after_pressure() {
    for (level, tuning) in arena().campaign.tuning.levels.iter().enumerate() {
        let mut sources = campaign_on("yes", ".").sources().clone();
        sources.first_level = level as u8;
        let mut game = start(Campaign::new(sources).unwrap(), 1);
        let rates = (0..12).map(|beat| {
            game.level_step = beat * 600;
            game.spawn_rate()
        });
        let rates: Vec<u64> = rates.collect();
        let has_lull = rates.windows(2).any(|pair| 3 * pair[1] < 2 * pair[0]);
        assert!(has_lull, "{}: {rates:?}", tuning.map);
    }
}

#[test]
fn the_horde_grows_with_the_team_and_the_difficulty() {
    let usual = spawns_in_a_level(1, "normal");
    for (heroes, difficulty, expected) in [(3, "normal", 220), (1, "easy", 85), (1, "hard", 130)] {
        let spawns = spawns_in_a_level(heroes, difficulty);
        let percent = (spawns * 100 + usual / 2) / usual;
        assert_eq!(percent, expected, "{heroes} on {difficulty}");
    }
}

#[test]
fn difficulty_sets_how_tough_enemies_are_and_how_hard_they_hit() {
    for (difficulty, health, hurt) in [("easy", 120, 12), ("normal", 150, 20), ("hard", 187, 26)] {
        let mut game = arena().on_difficulty(difficulty).unwrap();
        let ogre = game.put("ogre", 5, 0);
        game.wait(1);
        assert_eq!(game.health_of(ogre), health);
        assert_eq!(100 - game.heroes[0].health, hurt);
    }
}

#[test]
fn four_kinds_differ_in_health_and_speed() {
    let mut healths = BTreeSet::new();
    let mut distances = BTreeSet::new();
    for kind in ["slime", "bat", "skeleton", "ogre"] {
        let mut game = arena();
        let id = game.put(kind, 400, 0);
        game.wait(60);
        healths.insert(game.health_of(id));
        distances.insert(400 - game.position_of(id).pixels()[0]);
    }
    assert_eq!(healths.len(), 4);
    assert_eq!(distances.len(), 4);
    assert!(distances.iter().all(|&distance| distance > 20));
}

#[test]
fn an_enemy_heads_straight_for_the_nearest_hero_who_is_fighting() {
    let mut game = arena();
    for (x, y, health, present) in [
        (900, 400, 100, true),
        (610, 0, 0, true),
        (590, 0, 100, false),
    ] {
        let seat = game.add_hero("wizard").unwrap();
        game.heroes[seat.index()] = Hero {
            at: Point::from_pixels(x, y),
            health,
            present,
            ..game.heroes[0].clone()
        };
    }
    let id = game.put("skeleton", 600, 0);
    game.wait(120);

    let moved = game.position_of(id) - Point::from_pixels(600, 0);
    assert!(moved.x > 60 * PIXEL, "{moved:?}");
    assert!((moved.x * 4 - moved.y * 3).abs() < 2 * PIXEL, "{moved:?}");
}

fn end_of_chase_over(grid: &str) -> Point {
    let mut game = arena_on(campaign_on("yes", grid));
    let id = game.put("skeleton", 300, 0);
    game.wait(300);
    game.position_of(id)
}

#[test]
fn enemies_cross_water_at_full_speed() {
    let dry = end_of_chase_over(".");
    let wet = end_of_chase_over(".~~~~~~~~~");
    assert_eq!(wet, dry);
    assert!(wet.x < TILE);
}

#[test]
fn enemies_push_each_other_apart_even_from_one_spot() {
    let mut game = arena();
    game.make_heroes_onlookers();
    let ids: Vec<u32> = (0..30).map(|_| game.put("slime", 300, 0)).collect();
    game.wait(900);

    let positions: Vec<Point> = ids.iter().map(|&id| game.position_of(id)).collect();
    for (nth, at) in positions.iter().enumerate() {
        assert!(at.is_within(80 * PIXEL, Point::ZERO), "they still close in");
        for &other in &positions[..nth] {
            assert!(!at.is_within(8 * PIXEL, other));
        }
    }
}

/// Its positions count from where the fight began.
#[derive(Debug, PartialEq)]
struct FightResult {
    hero: Point,
    enemy_positions: [Point; 3],
    enemy_healths: [u32; 3],
}

fn fight_at(pixels_out: i32) -> FightResult {
    let mut game = arena();
    let origin = Point::from_pixels(-pixels_out, pixels_out);
    game.heroes[0].at = origin;
    game.heroes[0].shot_cooldown = 0;
    let offsets = [(300, 0), (310, 5), (-40, 200)];
    let ids = offsets.map(|(x, y)| game.put("ogre", x - pixels_out, y + pixels_out));

    for x in [1, 0, -1] {
        game.hold(Input::towards(x, -1), 80);
    }
    FightResult {
        hero: game.heroes[0].at - origin,
        enemy_positions: ids.map(|id| game.position_of(id) - origin),
        enemy_healths: ids.map(|id| game.health_of(id)),
    }
}

#[test]
fn a_fight_twenty_thousand_tiles_out_goes_exactly_as_at_home() {
    assert_eq!(fight_at(0), fight_at(20_000 * 32));
}
