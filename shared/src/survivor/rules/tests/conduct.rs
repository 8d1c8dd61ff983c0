//! These tests check the enemies that do more than to walk, and the traits of elites.

use std::collections::BTreeSet;

use super::*;
use crate::survivor::snapshot::Cause;
use crate::survivor::stance::Stance;

fn stance_of(game: &Match, id: u32) -> Stance {
    game.horde.enemy(game.index_of(id).unwrap()).stance
}

fn wait_for_stance(game: &mut Match, id: u32, stance: Stance) {
    for _ in 0..600 {
        if stance_of(game, id) == stance {
            return;
        }
        game.wait(1);
    }
    panic!("it never was {stance:?}");
}

#[test]
fn an_ooze_splits_and_a_nest_breeds() {
    let mut game = arena();
    let ooze = game.put("ooze", 300, 0);
    game.strike(ooze, 999);
    game.put("nest", -400, 0);
    game.wait(150);
    assert_eq!([game.count_of("slime"), game.count_of("bat")], [4, 4]);
}

#[test]
fn a_shaman_hangs_back_and_heals_others_but_not_itself() {
    let mut game = arena();
    game.make_heroes_onlookers();
    let shaman = game.put("shaman", 200, 0);
    let ogre = game.put("ogre", 240, 0);
    game.strike(shaman, 30);
    game.strike(ogre, 100);
    game.wait(90);
    assert_eq!([game.health_of(shaman), game.health_of(ogre)], [40, 110]);

    game.wait(600);
    assert!(!game.position_of(shaman).is_within(120 * PIXEL, Point::ZERO));
}

#[test]
fn a_warden_shields_its_neighbours_but_not_itself() {
    let mut game = arena();
    let ids =
        [("warden", 300), ("ogre", 330), ("ogre", -300)].map(|(kind, x)| game.put(kind, x, 0));
    game.wait(72);
    for id in ids {
        game.strike(id, 100);
    }
    assert_eq!(ids.map(|id| game.health_of(id)), [70, 120, 50]);
}

#[test]
fn a_hound_shows_its_lane_and_hits_only_a_hero_who_stays_in_it() {
    for (input, hurt) in [(Input::IDLE, 12), (Input::towards(0, 1), 0)] {
        let mut game = arena();
        let hound = game.put("hound", 280, 0);
        wait_for_stance(&mut game, hound, Stance::Poised);
        assert_eq!(game.zones[0].cause(), Cause::Lunge);

        game.hold(input, 45);
        assert_eq!(stance_of(&game, hound), Stance::Poised);
        wait_for_stance(&mut game, hound, Stance::Walking);
        assert_eq!(100 - game.heroes[0].health, hurt);
    }
}

#[test]
fn a_mole_cannot_be_hit_under_the_ground_and_comes_up_under_a_mark() {
    let mut game = arena();
    let mole = game.put("mole", 290, 0);
    wait_for_stance(&mut game, mole, Stance::Buried);
    game.give("halo", 1);
    while game.zones.is_empty() {
        game.wait(1);
    }
    assert!(game.zones[0].at.is_within(12 * PIXEL, Point::ZERO));
    game.wait(40);
    assert_eq!([game.health_of(mole), game.heroes[0].health], [45, 100]);

    game.wait(35);
    assert!(game.health_of(mole) < 45);
    assert_eq!(game.heroes[0].health, 86);
}

#[test]
fn a_thief_flees_until_it_is_cornered_and_leaves_its_gold_when_caught() {
    let mut game = arena_on(campaign_on("yes", ".......~~~"));
    let thief = game.put("thief", 100, 0);
    game.wait(200);
    assert_eq!(game.position_of(thief).pixels(), [7 * 32 - 7, 0]);

    game.strike(thief, 999);
    game.hold(Input::towards(1, 0), 120);
    assert_eq!(game.heroes[0].gold, 30);
}

#[test]
fn an_imp_throws_three_hexes_from_a_distance() {
    let mut game = arena();
    let imp = game.put("imp", 260, 0);
    while game.shots.is_empty() {
        game.wait(1);
    }
    assert_eq!(game.shots.len(), 3);
    assert!(game.position_of(imp).x > 210 * PIXEL);
}

#[test]
fn elites_draw_every_trait_and_have_one_more_at_danger_one() {
    let mut seen = BTreeSet::new();
    for (difficulty, each) in [("normal", 1), ("danger1", 2)] {
        let mut game = arena().on_difficulty(difficulty).unwrap();
        let elite = game.campaign.tuning.elite_of(0);
        for nth in 0..32 {
            game.add_enemy(elite, Point::from_pixels(400, nth * 30), Point::ZERO);
        }
        game.horde.sort();
        game.wait(1);

        for elite in game.snapshot(Seat(0), &[]).elites {
            assert_eq!(elite.traits.0.count_ones(), each);
            let traits = elite.traits.pick(&game.campaign.tuning.traits);
            let names: Vec<&str> = traits.map(|each| each.name.as_str()).collect();
            let is_swift = stance_of(&game, elite.id) == Stance::Swift;
            assert_eq!(is_swift, names.contains(&"Swift"));
            assert_eq!(elite.max_health > 250, names.contains(&"Giant"));
            seen.extend(names.into_iter().map(str::to_owned));
        }
    }
    assert_eq!(seen.len(), 7);
}
