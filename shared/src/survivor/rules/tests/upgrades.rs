//! These tests check how experience is gathered, and which upgrades it then offers.

use std::collections::BTreeSet;

use super::*;
use crate::survivor::Pick;

fn pick(after: u16, card: u8) -> Input {
    Input {
        pick: Some(Pick { after, card }),
        ..Input::IDLE
    }
}

fn total_ranks(hero: &Hero) -> u8 {
    hero.ranks.iter().sum()
}

fn count_held(ranks: &[u8]) -> usize {
    ranks.iter().filter(|&&rank| rank > 0).count()
}

#[test]
fn experience_that_one_hero_collects_gives_each_an_offer_of_three() {
    let mut game = arena();
    game.add_hero("knight");
    game.heroes[1].at = Point::from_pixels(5000, 0);
    game.put("ogre", 100, 0);
    game.hit_enemy(0, shot_by(1, 999));
    game.wait(1);
    assert_eq!(game.level_ups, 0, "it lies where the ogre fell");

    game.hold(Input::towards(1, 0), 30);
    assert_eq!(game.level_ups, 1);
    assert_eq!(game.experience, 8000 * 100 / 180 - 3000);
    for hero in &game.heroes {
        let different_cards: BTreeSet<_> = hero.offer.iter().collect();
        assert_eq!(different_cards.len(), 3);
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
    assert_eq!(game.level_ups, 2);
    assert_eq!(game.heroes[0].offer, offer);

    game.hold(pick(0, 1), 2);
    let hero = &game.heroes[0];
    assert_eq!(hero.ranks[usize::from(offer[1])], 1);
    assert_eq!(total_ranks(hero), 1);
    assert_eq!(hero.offer.len(), 3);

    game.step(&[pick(1, 0)]);
    assert!(!game.has_offer(Seat(0)));
}

#[test]
fn offers_keep_to_the_slots_never_run_out_and_hold_a_final_form_only_with_its_partner() {
    for seed in 0..30 {
        let mut game = arena();
        game.rng = ChaCha8Rng::seed_from_u64(seed);
        game.level_ups = 90;
        game.wait(1);
        for picks in 0..90 {
            assert_eq!(game.heroes[0].offer.len(), 3);
            game.step(&[pick(picks, (picks % 3) as u8)]);
        }

        let ranks = &game.heroes[0].ranks;
        assert_eq!(count_held(&ranks[0..6]), 4, "weapons");
        assert_eq!(count_held(&ranks[6..14]), 4, "passives that take a slot");

        let tuning = &game.campaign.tuning;
        for (weapon, &rank) in tuning.weapons.iter().zip(ranks) {
            if rank == 0 {
                continue;
            }
            let partner = tuning.find_upgrade(&weapon.partner).unwrap();
            let highest_rank = if ranks[partner] > 0 { 6 } else { 5 };
            assert_eq!(rank, highest_rank);
        }
    }
}

#[test]
fn uncollected_gems_merge_and_none_of_their_worth_is_lost() {
    let mut game = arena();
    for nth in 0..5000 {
        game.drop_gem(Point::from_pixels(100 + nth * 10, 0), 2);
    }
    assert_eq!(game.gems.len(), 300);
    let worth: u32 = game.gems.iter().map(|gem| gem.worth).sum();
    assert_eq!(worth, 10_000);
}

#[test]
fn a_build_carries_over_and_a_latecomer_catches_up() {
    let mut game = arena_on(Campaign::built_in().unwrap());
    game.give("bomb", 3);
    // Twelve level-ups take 938 of these, and thirteen 1,157.
    game.drop_gem(Point::from_pixels(900, 0), 1000);
    game.wait(7200);
    assert_eq!(game.level(), 1);
    assert_eq!(game.level_ups, 12);
    assert_eq!(total_ranks(&game.heroes[0]), 3);

    game.add_hero("ranger");
    let latecomer = &game.heroes[1];
    assert_eq!(latecomer.picks, 9);
    assert_eq!(total_ranks(latecomer), 10);
    assert_eq!(latecomer.offer.len(), 3);
    assert_eq!(latecomer.shot_rank, 2);
    assert_eq!(latecomer.storm_targets, 5);
}
