use std::collections::BTreeSet;

use super::*;

/// Plays a level with harmless heroes, and reports each spawn as it happens.
fn watch_spawns(game: &mut Match, mut seen: impl FnMut(&Match, Point, u8)) {
    game.make_heroes_onlookers();
    for _ in 0..7199 {
        game.wait(1);
        for (at, enemy) in game.horde.iter() {
            seen(game, at, enemy.kind);
        }
        game.horde.clear();
    }
}

fn is_seen(game: &Match, at: Point) -> bool {
    // Half of the largest sprite counts as seen too.
    game.heroes.iter().any(|hero| {
        game.campaign
            .tuning
            .view_from(hero.at)
            .grown(16 * PIXEL)
            .contains(at)
    })
}

fn grid(width: usize, height: usize) -> String {
    (".".repeat(width) + "\n").repeat(height)
}

#[test]
fn enemies_appear_on_every_side_and_never_where_any_of_sixteen_heroes_can_see() {
    let mut game = start(campaign_on("yes", "."), 16);
    for (nth, hero) in (0..).zip(&mut game.heroes) {
        hero.at = Point::from_pixels(nth % 4 * 700 - 1050, nth / 4 * 400 - 600);
    }
    game.heroes[0].health = 0;
    let mut places = BTreeSet::new();
    let mut quarters = BTreeSet::new();
    watch_spawns(&mut game, |game, at, _| {
        assert!(!is_seen(game, at), "{at:?} is in view");
        assert!(places.insert((at.x, at.y)));
        quarters.insert((at.x > 0, at.y > 0));
    });
    assert!(places.len() > 5000);
    assert_eq!(quarters.len(), 4);
}

#[test]
fn enemies_appear_beyond_the_boundary_only_if_no_other_place_is_unseen() {
    // From the corner tile a hero sees, with the margin, 17 columns and all of 8 rows.
    for (columns, inside) in [(17, false), (18, true), (100, true)] {
        let mut game = start(campaign_on("no", &grid(columns, 8)), 1);
        game.heroes[0].at.x += PIXEL;
        Arc::get_mut(&mut game.campaign).unwrap().tuning.levels[0]
            .set_pieces
            .clear();
        let mut spawns = 0;
        watch_spawns(&mut game, |game, at, _| {
            assert!(!is_seen(game, at));
            assert_eq!(
                Rect::of_map(game.map()).contains(at),
                inside,
                "{at:?} on {columns} columns"
            );
            spawns += 1;
        });
        assert!(spawns > 500);
    }
}

#[test]
fn enemies_appear_more_often_as_time_passes_and_every_kind_comes() {
    let mut game = start(Campaign::built_in().unwrap(), 1);
    let mut by_half_minute = [0; 4];
    let mut kinds = BTreeSet::new();
    for level in 0..5 {
        assert_eq!(game.level(), level);
        watch_spawns(&mut game, |game, at, kind| {
            assert!(!is_seen(game, at));
            // Set pieces come on whole seconds.
            by_half_minute[game.level_step as usize / 1800] += u32::from(game.level_step % 60 != 0);
            kinds.insert(game.campaign.tuning.enemy(kind).id.clone());
        });
        game.wait(1);
    }
    assert!(
        by_half_minute.is_sorted_by(|earlier, later| earlier + 200 < *later),
        "{by_half_minute:?}"
    );
    assert_eq!(kinds.len(), 12);
}

#[test]
fn the_horde_grows_with_the_team_and_the_difficulty() {
    let spawns = |heroes, difficulty| {
        let mut game = start(campaign_on("yes", "."), heroes)
            .on_difficulty(difficulty)
            .unwrap();
        Arc::get_mut(&mut game.campaign).unwrap().tuning.levels[0]
            .set_pieces
            .clear();
        let mut spawns = 0;
        watch_spawns(&mut game, |_, _, _| spawns += 1);
        spawns
    };
    let usual = spawns(1, "normal");
    let percents = [spawns(3, "normal"), spawns(1, "easy"), spawns(1, "hard")]
        .map(|spawns| (spawns * 100 + usual / 2) / usual);
    assert_eq!(percents, [260, 85, 130]);
}

#[test]
fn difficulty_sets_how_tough_enemies_are_and_how_hard_they_hit() {
    for (difficulty, health, hurt) in [("easy", 120, 12), ("normal", 150, 20), ("hard", 187, 26)] {
        let mut game = arena().on_difficulty(difficulty).unwrap();
        let ogre = game.put("ogre", 5, 0);
        game.wait(1);
        assert_eq!(
            (game.health_of(ogre), 100 - game.heroes[0].health),
            (health, hurt)
        );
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
        distances.insert(400 - game.place_of(id).pixels()[0]);
    }
    assert_eq!((healths.len(), distances.len()), (4, 4));
    assert!(distances.first() > Some(&20));
}

#[test]
fn an_enemy_heads_straight_for_the_nearest_hero_who_is_fighting() {
    let mut game = arena();
    for (x, y, health, present) in [
        (900, 400, 100, true),
        (610, 0, 0, true),
        (590, 0, 100, false),
    ] {
        let seat = game.add_hero("wizard").unwrap().index();
        game.heroes[seat] = Hero {
            at: Point::from_pixels(x, y),
            health,
            present,
            ..game.heroes[0].clone()
        };
    }
    let id = game.put("skeleton", 600, 0);
    game.wait(120);
    let moved = game.place_of(id) - Point::from_pixels(600, 0);
    assert!(
        moved.x > 60 * PIXEL && (moved.x * 4 - moved.y * 3).abs() < 2 * PIXEL,
        "{moved:?}"
    );
}

#[test]
fn enemies_cross_water_at_full_speed() {
    let [dry, wet] = [".", ".~~~~~~~~~"].map(|grid| {
        let mut game = arena_on(campaign_on("yes", grid));
        let id = game.put("skeleton", 300, 0);
        game.wait(300);
        game.place_of(id)
    });
    assert!(wet == dry && wet.x < TILE);
}

#[test]
fn enemies_push_each_other_apart_even_from_one_spot() {
    let mut game = arena();
    game.make_heroes_onlookers();
    let ids: Vec<u32> = (0..30).map(|_| game.put("slime", 300, 0)).collect();
    game.wait(900);
    for (nth, &a) in ids.iter().enumerate() {
        assert!(
            game.place_of(a).is_within(80 * PIXEL, Point::ZERO),
            "they still close in"
        );
        assert!(
            ids[..nth]
                .iter()
                .all(|&b| !game.place_of(a).is_within(8 * PIXEL, game.place_of(b)))
        );
    }
}

#[test]
fn a_fight_twenty_thousand_tiles_out_goes_exactly_as_at_home() {
    let [home, far] = [0, 20_000 * 32].map(|offset| {
        let mut game = arena();
        let origin = Point::from_pixels(-offset, offset);
        game.heroes[0].at = origin;
        game.heroes[0].shot_cooldown = 0;
        let ids =
            [(300, 0), (310, 5), (-40, 200)].map(|(x, y)| game.put("ogre", x - offset, y + offset));
        for step in 0..240 {
            game.step(&[Input::towards(1 - (step / 80) as i8, -1)]);
        }
        (
            game.heroes[0].at - origin,
            ids.map(|id| (game.place_of(id) - origin, game.health_of(id))),
        )
    });
    assert_eq!(home, far);
}
