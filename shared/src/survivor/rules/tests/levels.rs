//! These tests check how a match goes from level to level, and how heroes join, fall and sit out.

use super::*;

/// Returns how many steps it takes until the first hero is up again, if it is within ten seconds.
fn steps_until_revived(game: &mut Match) -> Option<u32> {
    for step in 1..600 {
        game.wait(1);
        if game.heroes[0].health > 0 {
            return Some(step);
        }
    }
    None
}

fn enemies_seen_by(game: &Match, seat: Seat) -> Vec<u32> {
    let snapshot = game.snapshot(seat, &[]);
    snapshot.enemies.iter().map(|enemy| enemy.id).collect()
}

#[test]
fn a_level_lasts_two_minutes_and_surviving_the_last_wins() {
    let mut game = arena_on(Campaign::built_in().unwrap());
    game.wait(TWO_MINUTES - 1);
    assert_eq!(game.level(), 0);
    assert_eq!(game.map().name(), "Mossy Meadow");

    for level in 1..5 {
        game.wait(1);
        assert!(game.is_in_camp());
        game.command(Seat(0), Command::Ready(true));
        game.heroes[0].invulnerable_steps = FOREVER;
        game.wait(1);
        assert_eq!(game.level(), level);
        // The road may bring enemies of its own.
        game.take_road(None);
        game.wait(TWO_MINUTES - 1);
        assert_eq!(game.verdict(), None);
    }

    game.wait(100);
    assert_eq!(game.verdict(), Some(Verdict::Won));
    assert_eq!(game.tick(), Tick(5 * TWO_MINUTES + 4));
}

#[test]
fn each_seed_has_a_ground_of_its_own_and_a_hosts_map_is_played_as_drawn() {
    let campaign = Arc::new(Campaign::built_in().unwrap());
    let grounds = |seed| Match::new(campaign.clone(), seed).grounds;
    assert_eq!(grounds(1), grounds(1));
    for (one, other) in grounds(1).iter().zip(grounds(2).iter()) {
        assert!(one != other, "{}", one.name());
    }

    let hosts = start(campaign_on("no", &"..........\n".repeat(10)), 1);
    assert_eq!(hosts.map(), &hosts.campaign.maps()[0]);
}

#[test]
fn any_level_is_a_quick_match_with_a_head_start_and_endless_does_not_end() {
    let modes = Campaign::built_in_modes().unwrap();
    let ids: Vec<&str> = modes.iter().map(|(label, _)| label.id.as_str()).collect();
    let expected = [
        "campaign",
        "endless",
        "map:meadow",
        "map:keep",
        "map:marsh",
        "map:glacier",
        "map:cinder",
        "map:dunes",
        "map:isles",
        "map:arena",
    ];
    assert_eq!(ids, expected);

    let mut quick = arena_on(built_in_mode("map:marsh"));
    assert_eq!(quick.map().name(), "Whispering Marsh");
    assert_eq!(quick.prizes.level_ups, 24);
    assert_eq!(quick.build(0).owed, 3);
    quick.wait(TWO_MINUTES);
    assert_eq!(quick.verdict(), Some(Verdict::Won));

    let mut endless = start(built_in_mode("endless"), 1);
    endless.make_heroes_onlookers();
    endless.level_step = 12 * 3600;
    endless.wait(1500);
    assert_eq!(endless.verdict(), None);
    assert!(endless.enemy_count() > 13_000, "{}", endless.enemy_count());
}

#[test]
fn standing_by_a_fallen_friend_revives_them_and_a_cleric_does_it_twice_as_fast() {
    for (kind, distance, steps, health, revives) in [
        ("wizard", 39, Some(180), 50, 1),
        ("cleric", 39, Some(90), 50, 1),
        ("wizard", 41, None, 0, 0),
    ] {
        let mut game = arena();
        game.add_hero(kind);
        game.heroes[0].health = 0;
        game.heroes[1].at = Point::from_pixels(distance, 0);

        assert_eq!(steps_until_revived(&mut game), steps);
        assert_eq!(game.heroes[0].health, health);
        assert_eq!(game.hero_totals()[1].revives, revives);
    }
}

#[test]
fn each_revival_of_a_hero_takes_longer_until_the_next_level() {
    let mut game = arena_on(Campaign::built_in().unwrap());
    game.add_unarmed("wizard", 20, 0);
    let revive = |game: &mut Match| {
        game.heroes[0].health = 0;
        steps_until_revived(game).unwrap()
    };
    assert_eq!([(); 3].map(|()| revive(&mut game)), [180, 360, 540]);

    game.begin_next_level();
    game.heroes[1].at = game.heroes[0].at;
    assert_eq!(revive(&mut game), 180);
}

#[test]
fn the_next_level_starts_clear_with_everyone_up_and_power_ups_kept() {
    let mut game = arena_on(Campaign::built_in().unwrap());
    game.add_hero("wizard");
    game.heroes[0].shot_rank = 3;
    game.heroes[0].score = 500;
    game.heroes[1].health = 0;
    game.wait(TWO_MINUTES - 1);
    game.put("ogre", 200, 0);
    game.wait(1);
    for seat in game.seats() {
        game.command(seat, Command::Ready(true));
    }
    game.wait(1);

    assert_eq!(game.horde.len(), 0);
    assert_eq!(game.heroes[0].at.tile(), game.map().spawn());
    assert_eq!(game.heroes[0].shot_rank, 3);
    assert_eq!(game.heroes[0].score, 500);
    assert_eq!(game.heroes[1].health, 100);
}

#[test]
fn the_match_is_lost_only_when_every_hero_is_down() {
    let mut game = arena();
    game.add_hero("wizard");
    game.heroes[0].health = 1;
    game.heroes[1].at = Point::from_pixels(200, 0);
    game.put("slime", 0, 0);
    game.hold(Input::towards(-1, 0), 10);
    assert_eq!(game.heroes[0].health, 0);
    assert_eq!(game.verdict(), None);

    game.heroes[1].health = 0;
    game.wait(1);
    assert_eq!(game.verdict(), Some(Verdict::Lost));
}

#[test]
fn a_hero_who_sits_out_is_neither_hurt_nor_fighting() {
    let mut game = arena();
    game.add_hero("wizard");
    game.heroes[0].shot_cooldown = 0;
    game.heroes[1].at = Point::from_pixels(5000, 0);
    game.set_present(Seat(0), false);
    let ogre = game.put("ogre", 0, 0);
    game.hold(STORM, 60);

    assert_eq!(game.heroes[0].health, 100);
    assert_eq!(game.health_of(ogre), 150);
}

#[test]
fn sixteen_heroes_fit_each_on_a_spot_of_its_own_and_a_seventeenth_does_not() {
    let mut game = start(Campaign::built_in().unwrap(), 16);
    assert_eq!(game.hero_count(), 16);
    assert_eq!(game.add_hero("wizard"), None);

    for (nth, hero) in game.heroes.iter().enumerate() {
        assert!(game.map().is_ground(hero.at.tile()));
        for other in &game.heroes[..nth] {
            assert!(!other.at.is_within(14 * PIXEL, hero.at));
        }
    }
}

#[test]
fn a_snapshot_holds_what_is_near_its_camera_and_nothing_else() {
    let mut game = arena();
    game.add_hero("wizard");
    game.heroes[1].at = Point::from_pixels(3000, 0);
    let near_first = game.put("slime", 480, 270);
    let near_second = game.put("slime", 2600, 270);
    game.put("slime", 1500, 0);

    assert_eq!(enemies_seen_by(&game, Seat(0)), [near_first]);
    assert_eq!(enemies_seen_by(&game, Seat(1)), [near_second]);
}
