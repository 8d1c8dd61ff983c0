use super::*;
use crate::survivor::tuning::Power;

fn blasts(game: &Match) -> Vec<[i32; 2]> {
    let place = |event: &Event| match event {
        Event::Blast(blast) => Some([blast.at.x, blast.at.y]),
        _ => None,
    };
    game.events().iter().filter_map(place).collect()
}

fn drop_at_feet(game: &mut Match, power: Power) {
    let kind = game
        .campaign
        .tuning
        .pickups
        .iter()
        .position(|kind| kind.power == power)
        .unwrap() as u8;
    game.pickups.push(Pickup {
        kind,
        at: game.heroes[0].at,
        steps_left: 100,
    });
    game.wait(1);
    assert!(game.pickups.is_empty());
}

/// How many shots the hero fires in ten seconds, and how fast the last one flew.
fn rate_and_speed_of_fire(game: &mut Match) -> (u32, i64) {
    let mut fired = 0;
    let mut speed = 0;
    game.heroes[0].shot_cooldown = 0;
    for _ in 0..600 {
        game.horde.clear();
        game.shots.clear();
        game.put("ogre", 200, 0);
        game.wait(1);
        if let Some(shot) = game.shots.first() {
            fired += 1;
            speed = shot.velocity.length();
        }
    }
    (fired, speed)
}

#[test]
fn touching_an_enemy_hurts_once_and_then_again_after_the_mercy_time() {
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
    for _ in 0..100 {
        game.step(&[Input::towards(1, 0)]);
    }
    assert_eq!(game.heroes[0].at, Point::from_pixels(57, 0));
}

#[test]
fn the_straight_shot_fires_by_itself_at_the_nearest_enemy_and_hits_only_that() {
    let mut game = arena();
    let [far, near, behind] =
        [(-220, 0), (120, 120), (160, 160)].map(|(x, y)| game.put("ogre", x, y));
    game.heroes[0].shot_cooldown = 0;
    game.wait(1);
    game.heroes[0].shot_cooldown = u32::MAX;
    let velocity = game.shots[0].velocity;
    assert!(velocity.x > 0 && velocity.x == velocity.y);
    game.wait(10);
    assert_eq!(game.shots[0].velocity, velocity);
    game.wait(60);
    assert_eq!(
        [far, near, behind].map(|id| game.health_of(id)),
        [150, 140, 150]
    );
}

#[test]
fn the_straight_shot_keeps_to_its_cooldown_and_ignores_enemies_out_of_view() {
    let mut game = arena();
    assert_eq!(rate_and_speed_of_fire(&mut game).0, 600_u32.div_ceil(27));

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
    let fastest = tuning
        .shot
        .ranks
        .iter()
        .map(|rank| rank.speed.0)
        .max()
        .unwrap();
    // Also far faster than any rank, and only grazing, wherever between two steps the enemy is.
    for (speed, graze) in [
        (fastest, 0),
        (fastest, 7),
        (fastest * 20, 0),
        (fastest * 20, 7),
    ] {
        for distance in 100..400 {
            let mut game = arena();
            let id = game.put(&smallest.id, distance, graze);
            let velocity = Point::new(speed, 0);
            let radius = tuning.shot.radius.0;
            game.shots.push(Shot::new(
                Some((Seat(0), Means::Shot)),
                Point::ZERO,
                velocity,
                radius,
                40 * speed,
                999,
            ));
            for _ in 0..40 {
                game.fly_shots();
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
        for _ in 0..100 {
            game.step(&[input]);
        }
        assert_eq!(100 - game.heroes[0].health, hurt);
        assert_eq!(game.place_of(watcher), Point::from_pixels(200, 0));
    }
}

#[test]
fn the_area_attack_ranks_by_maximum_health_then_health_left_then_distance() {
    let mut game = arena();
    game.put("skeleton", 0, 60);
    game.put("watcher", 0, -150);
    game.put("ogre", -400, 0);
    game.put("ogre", 300, 0);
    game.put("ogre", 481, 0);
    let wounded = game.put("ogre", -100, 0);
    game.horde.wound(game.index_of(wounded).unwrap(), 140);
    game.heroes[0].attack_targets = 4;
    game.step(&[ATTACK]);
    assert_eq!(blasts(&game), [[300, 0], [-400, 0], [-100, 0], [0, -150]]);
}

#[test]
fn a_blast_hurts_everything_around_its_target_and_nothing_further() {
    let mut game = arena();
    let ids = [("ogre", 200), ("slime", 251), ("slime", 147)].map(|(kind, x)| game.put(kind, x, 0));
    game.heroes[0].attack_targets = 1;
    game.step(&[ATTACK]);
    assert_eq!(ids.map(|id| game.health_of(id)), [70, 0, 10]);
}

#[test]
fn the_area_attack_needs_the_key_and_a_long_cooldown_and_is_not_spent_on_nothing() {
    let mut game = arena();
    game.make_heroes_onlookers();
    game.put("watcher", 0, 300);
    game.step(&[ATTACK]);
    assert_eq!(game.heroes[0].attack_cooldown, 0);

    let mut fired_at = Vec::new();
    for step in 0..1300 {
        game.horde.clear();
        game.put("slime", 100, 0);
        game.step(&[if step < 5 { Input::IDLE } else { ATTACK }]);
        fired_at.extend(blasts(&game).first().map(|_| step));
    }
    assert_eq!(fired_at, [5, 605, 1205]);
}

#[test]
fn haste_makes_the_straight_shot_fire_sooner_and_fly_faster_up_to_its_last_rank() {
    let mut game = arena();
    let before = rate_and_speed_of_fire(&mut game);
    drop_at_feet(&mut game, Power::FasterShot);
    let after = rate_and_speed_of_fire(&mut game);
    assert!(
        after.0 > before.0 && after.1 > before.1,
        "{before:?} became {after:?}"
    );
    for _ in 0..20 {
        drop_at_feet(&mut game, Power::FasterShot);
    }
    assert_eq!(rate_and_speed_of_fire(&mut game), (100, 900 * 256 / 60));
}

#[test]
fn storm_adds_a_target_to_the_area_attack() {
    for (storms, targets) in [(0, 3), (1, 4), (2, 5)] {
        let mut game = arena();
        for _ in 0..storms {
            drop_at_feet(&mut game, Power::MoreTargets);
        }
        for nth in 0..8 {
            game.put("ogre", nth * 110 - 400, 200);
        }
        game.step(&[ATTACK]);
        assert_eq!(blasts(&game).len(), targets);
    }
}

#[test]
fn kills_drop_every_kind_of_pickup_and_never_into_water() {
    let mut game = arena_on(campaign_on("yes", "..~~~"));
    for _ in 0..2000 {
        game.put("slime", 100, 0);
        game.strike(0, shot_by(0, 999));
    }
    assert!((0..3).all(|kind| game.pickups.iter().any(|pickup| pickup.kind == kind)));
    assert!(
        game.pickups
            .iter()
            .all(|pickup| game.map().is_ground(pickup.at.tile()))
    );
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
        game.strike(0, shot_by(0, 1));
        game.strike(0, shot_by(1, 999));
        game.strike(0, shot_by(0, 999));
        let scores: Vec<_> = game
            .heroes
            .iter()
            .map(|hero| (hero.score, hero.kills))
            .collect();
        assert_eq!(scores, [(0, 0), (score, 1)]);
    }
}
