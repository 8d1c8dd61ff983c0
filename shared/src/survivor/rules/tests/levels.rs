use super::*;

const TWO_MINUTES: u32 = 2 * 60 * 60;

#[test]
fn a_level_lasts_two_minutes_and_surviving_the_last_wins() {
    let mut game = arena_on(Campaign::built_in().unwrap());
    game.wait(TWO_MINUTES - 1);
    assert_eq!((game.level(), game.map().name()), (0, "Mossy Meadow"));
    game.wait(1);
    assert_eq!((game.level(), game.map().name()), (1, "Sunken Keep"));
    game.wait(4 * TWO_MINUTES - 1);
    assert_eq!((game.level(), game.verdict()), (4, None));
    game.wait(100);
    assert_eq!(
        (game.verdict(), game.tick()),
        (Some(Verdict::Won), Tick(5 * TWO_MINUTES))
    );
}

#[test]
fn any_level_is_a_quick_match_with_a_head_start_and_endless_does_not_end() {
    let modes = Campaign::built_in_modes().unwrap();
    let ids: Vec<&str> = modes.iter().map(|(label, _)| label.id.as_str()).collect();
    assert_eq!(
        ids,
        [
            "campaign",
            "endless",
            "map:meadow",
            "map:keep",
            "map:marsh",
            "map:glacier",
            "map:cinder"
        ]
    );
    let [_, endless, _, _, marsh, ..] = <[_; 7]>::try_from(modes)
        .unwrap()
        .map(|(_, campaign)| campaign);

    let mut quick = arena_on(marsh);
    assert_eq!(
        (quick.map().name(), quick.level_ups, quick.heroes[0].picks),
        ("Whispering Marsh", 17, 14)
    );
    quick.wait(TWO_MINUTES);
    assert_eq!(quick.verdict(), Some(Verdict::Won));

    let mut game = start(endless, 1);
    game.make_heroes_onlookers();
    game.level_step = 12 * 3600;
    game.wait(1500);
    assert!(
        game.verdict().is_none() && game.enemy_count() > 13_000,
        "{}",
        game.enemy_count()
    );
}

#[test]
fn standing_by_a_fallen_friend_revives_them_and_a_cleric_does_it_twice_as_fast() {
    for (kind, distance, steps) in [
        ("wizard", 39, Some(180)),
        ("cleric", 39, Some(90)),
        ("wizard", 41, None),
    ] {
        let mut game = arena();
        game.add_hero(kind);
        game.heroes[0].health = 0;
        game.heroes[1].at = Point::from_pixels(distance, 0);
        let revived = (1..600).find(|_| {
            game.wait(1);
            game.heroes[0].health > 0
        });
        assert_eq!(revived, steps);
        assert_eq!(
            (game.heroes[0].health, game.deeds()[1].revives),
            if steps.is_some() { (50, 1) } else { (0, 0) }
        );
    }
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
    assert_eq!(game.horde.len(), 0);
    assert_eq!(game.heroes[0].at.tile(), game.map().spawn());
    assert_eq!(
        (
            game.heroes[0].shot_rank,
            game.heroes[0].score,
            game.heroes[1].health
        ),
        (3, 500, 100)
    );
}

#[test]
fn the_match_is_lost_only_when_every_hero_is_down() {
    let mut game = arena();
    game.add_hero("wizard");
    game.heroes[0].health = 1;
    game.heroes[1].at = Point::from_pixels(200, 0);
    game.put("slime", 0, 0);
    for _ in 0..10 {
        game.step(&[Input::towards(-1, 0)]);
    }
    assert_eq!((game.heroes[0].health, game.verdict()), (0, None));
    assert_eq!(
        game.heroes[0].at,
        Point::from_pixels(-2, 0),
        "the fallen do not walk"
    );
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
    let id = game.put("ogre", 0, 0);
    for _ in 0..60 {
        game.step(&[ATTACK]);
    }
    assert_eq!((game.heroes[0].health, game.health_of(id)), (100, 150));
}

#[test]
fn sixteen_heroes_fit_each_on_a_spot_of_its_own_and_a_seventeenth_does_not() {
    let mut game = start(Campaign::built_in().unwrap(), 16);
    assert_eq!((game.hero_count(), game.add_hero("wizard")), (16, None));
    for (nth, hero) in game.heroes.iter().enumerate() {
        assert!(game.map().is_ground(hero.at.tile()));
        assert!(
            game.heroes[..nth]
                .iter()
                .all(|other| !other.at.is_within(14 * PIXEL, hero.at))
        );
    }
}

#[test]
fn a_snapshot_holds_what_is_near_its_camera_and_nothing_else() {
    let mut game = arena();
    game.add_hero("wizard");
    game.heroes[1].at = Point::from_pixels(3000, 0);
    let [here, there] = [480, 2600].map(|x| game.put("slime", x, 270));
    game.put("slime", 1500, 0);
    let ids = |seat| {
        game.snapshot(seat, &[])
            .enemies
            .iter()
            .map(|enemy| enemy.id)
            .collect::<Vec<_>>()
    };
    assert_eq!((ids(Seat(0)), ids(Seat(1))), (vec![here], vec![there]));
}
