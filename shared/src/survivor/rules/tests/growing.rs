use super::*;
use crate::survivor::Pick;

fn pick(after: u16, card: u8) -> Input {
    Input {
        pick: Some(Pick { after, card }),
        ..Input::IDLE
    }
}

#[test]
fn experience_that_one_hero_collects_gives_each_an_offer_of_three() {
    let mut game = arena();
    game.add_hero("knight");
    game.heroes[1].at = Point::from_pixels(5000, 0);
    game.put("ogre", 100, 0);
    game.strike(0, shot_by(1, 999));
    game.wait(1);
    assert_eq!(game.level_ups, 0, "it lies where the ogre fell");
    for _ in 0..30 {
        game.step(&[Input::towards(1, 0)]);
    }
    assert_eq!(
        (game.level_ups, game.experience),
        (1, 8000 * 100 / 180 - 3000)
    );
    for hero in &game.heroes {
        assert_eq!(
            hero.offer
                .iter()
                .collect::<std::collections::BTreeSet<_>>()
                .len(),
            3
        );
    }
}

#[test]
fn the_first_offer_comes_within_fifteen_seconds_even_with_no_kill() {
    let mut game = start(Campaign::built_in().unwrap(), 4);
    game.make_heroes_onlookers();
    game.wait(15 * 60);
    assert!(Seat::all().take(4).all(|seat| game.has_offer(seat)));
}

#[test]
fn a_second_level_up_waits_its_turn_and_a_second_press_takes_nothing() {
    let mut game = arena();
    game.gain_experience(3);
    game.wait(1);
    let offer = game.heroes[0].offer.clone();
    game.gain_experience(10);
    game.step(&[pick(0, 3)]);
    assert_eq!((game.level_ups, &game.heroes[0].offer), (2, &offer));

    for _ in 0..2 {
        game.step(&[pick(0, 1)]);
    }
    let hero = &game.heroes[0];
    assert_eq!(
        (
            hero.ranks[usize::from(offer[1])],
            hero.ranks.iter().sum::<u8>(),
            hero.offer.len()
        ),
        (1, 1, 3)
    );
    game.step(&[pick(1, 0)]);
    assert!(!game.has_offer(Seat(0)));
}

#[test]
fn offers_keep_to_the_slots_never_run_out_and_hold_a_final_form_only_with_its_partner() {
    for seed in 0..30 {
        let mut game = Match {
            rng: ChaCha8Rng::seed_from_u64(seed),
            level_ups: 90,
            ..arena()
        };
        game.wait(1);
        for picks in 0..90 {
            assert_eq!(game.heroes[0].offer.len(), 3);
            game.step(&[pick(picks, (picks % 3) as u8)]);
        }
        let tuning = &game.campaign.tuning;
        let ranks = &game.heroes[0].ranks;
        let held =
            |range: std::ops::Range<usize>| ranks[range].iter().filter(|&&rank| rank > 0).count();
        assert_eq!((held(0..6), held(6..14)), (4, 4));
        for (weapon, &rank) in tuning
            .weapons
            .iter()
            .zip(ranks)
            .filter(|&(_, &rank)| rank > 0)
        {
            assert_eq!(
                rank,
                if ranks[tuning.upgrade(&weapon.partner).unwrap()] > 0 {
                    6
                } else {
                    5
                }
            );
        }
    }
}

#[test]
fn uncollected_gems_merge_and_none_of_their_worth_is_lost() {
    let mut game = arena();
    for nth in 0..5000 {
        game.drop_experience(Point::from_pixels(100 + nth * 10, 0), 2);
    }
    assert_eq!(
        (game.gems.len(), game.gems.iter().map(|gem| gem.worth).sum()),
        (300, 10_000)
    );
}

#[test]
fn a_build_carries_over_and_a_latecomer_catches_up() {
    let mut game = arena_on(Campaign::built_in().unwrap());
    game.give("bomb", 3);
    // Twelve level-ups take 938 of these, and thirteen 1,157.
    game.drop_experience(Point::from_pixels(900, 0), 1000);
    game.wait(7200);
    assert_eq!(
        (
            game.level(),
            game.level_ups,
            game.heroes[0].ranks.iter().sum::<u8>()
        ),
        (1, 12, 3)
    );

    game.add_hero("ranger");
    let late = &game.heroes[1];
    assert_eq!(
        (late.picks, late.ranks.iter().sum::<u8>(), late.offer.len()),
        (9, 10, 3)
    );
    assert_eq!((late.shot_rank, late.attack_targets), (2, 5));
}
