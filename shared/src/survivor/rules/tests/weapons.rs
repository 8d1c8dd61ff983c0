use super::*;

/// The health that each of some watchers, which stand still, loses to one weapon in so many steps.
fn losses<const N: usize>(weapon: &str, steps: u32, places: [(i32, i32); N]) -> [u16; N] {
    let mut game = arena();
    game.heroes[0].mercy = u32::MAX;
    game.give(weapon, 1);
    let ids = places.map(|(x, y)| game.put("watcher", x, y));
    game.wait(steps);
    let losses = ids.map(|id| 60 - game.health_of(id));
    let dealt = &game.deeds()[0].damage;
    assert_eq!(
        (dealt.len(), dealt[0].0.id.as_str(), dealt[0].1),
        (1, weapon, losses.iter().sum::<u16>().into())
    );
    losses
}

#[test]
fn blades_cut_all_round_their_orbit_and_nothing_inside_or_beyond_it() {
    let [inside, beyond, on_orbit @ ..] = losses(
        "blades",
        108,
        [(15, 0), (80, 0), (52, 0), (0, 52), (-37, -37)],
    );
    assert!(
        inside == 0 && beyond == 0 && on_orbit.iter().all(|&lost| lost >= 18),
        "{on_orbit:?}"
    );
}

#[test]
fn a_lance_hits_each_enemy_in_its_line_once_until_it_is_spent() {
    assert_eq!(
        losses(
            "lance",
            60,
            [(50, 0), (60, 2), (120, 0), (150, 0), (200, 0), (90, 40)]
        ),
        [16, 16, 16, 16, 0, 0]
    );
}

#[test]
fn a_spark_leaps_from_enemy_to_enemy_but_not_over_a_gap() {
    assert_eq!(
        losses("spark", 1, [(160, 0), (230, 0), (230, 70), (230, 140)]),
        [11, 11, 11, 0]
    );
    assert_eq!(losses("spark", 1, [(160, 0), (250, 0)]), [11, 0]);
}

#[test]
fn a_halo_burns_everything_near_again_and_again() {
    assert_eq!(
        losses("halo", 61, [(61, 0), (0, -20), (63, 0)]),
        [15, 15, 0]
    );
}

#[test]
fn a_bomb_flies_over_what_is_between_and_bursts_round_its_target() {
    assert_eq!(
        losses("bomb", 31, [(180, 0), (220, 0), (230, 0)]),
        [26, 26, 0]
    );
}

#[test]
fn embers_burn_where_the_hero_was_until_they_go_out() {
    let mut game = arena();
    game.give("embers", 1);
    game.wait(1);
    game.give("embers", 0);
    game.heroes[0].at = Point::from_pixels(900, 0);
    let ids = [10, 30].map(|x| game.put("watcher", x, 0));
    game.wait(400);
    assert_eq!(
        (ids.map(|id| 60 - game.health_of(id)), game.zones.len()),
        ([40, 0], 0)
    );
}

#[test]
fn each_passive_does_what_its_card_says() {
    let with = |passive: &str| {
        let mut game = arena();
        game.give(passive, 2);
        game
    };
    let build = |game: &Match| game.snapshot(Seat(0), &[]).builds.remove(0);
    assert_eq!(
        with("gauntlet").blow(Seat(0), Means::Weapon(0), 100).damage,
        124
    );
    assert_eq!(build(&with("amulet")).max_health, 150);

    let mut game = with("boots");
    for _ in 0..100 {
        game.step(&[Input::towards(1, 0)]);
    }
    assert_eq!(game.heroes[0].at.pixels(), [228, 0]);

    let mut game = with("shield");
    game.hurt(0, 10);
    assert_eq!(game.heroes[0].health, 92);

    let mut game = with("magnet");
    for x in [78, -81] {
        game.drop_experience(Point::from_pixels(x, 0), 1);
    }
    game.wait(1);
    assert_eq!((game.experience, game.gems.len()), (1000, 1));

    let mut game = with("hourglass");
    game.give("halo", 1);
    game.wait(1);
    assert_eq!(game.heroes[0].cooldowns.iter().max(), Some(&20));

    let mut game = with("lens");
    game.give("halo", 1);
    assert_eq!(build(&game).rings[0].radius, 73);

    let mut game = with("herb");
    game.heroes[0].health = 50;
    game.wait(600);
    assert_eq!(game.heroes[0].health, 58);
}

#[test]
fn four_heroes_differ_in_weapon_and_in_speed() {
    let mut game = Match::new(Arc::new(Campaign::built_in().unwrap()), 1);
    for _ in 0..4 {
        game.add_hero("");
    }
    let builds = game.snapshot(Seat(0), &[]).builds;
    for (nth, build) in builds.iter().enumerate() {
        assert!(
            builds[..nth]
                .iter()
                .all(|other| other.ranks != build.ranks && other.speed != build.speed)
        );
    }
    assert_eq!(
        (builds[0].attack_cooldown, builds[1].attack_cooldown),
        (450, 600)
    );
}
