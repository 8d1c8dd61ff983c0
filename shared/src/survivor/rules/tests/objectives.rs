//! These tests check how objectives are drawn, done and lost.

use std::collections::BTreeSet;

use super::*;
use crate::survivor::ids::ObjectiveId;
use crate::survivor::snapshot::ObjectiveView;

fn with_objective(id: &str, heroes: usize) -> Match {
    let mut campaign = emptied(campaign_on("yes", "."));
    let tuning = &mut campaign.tuning;
    let kind = tuning.objectives.iter().position(|kind| kind.id == id);
    tuning.levels[0].objectives.among = vec![ObjectiveId(kind.unwrap() as u8)];
    tuning.levels[0].objectives.seconds = vec![1];

    let mut game = start(campaign, heroes);
    game.make_heroes_onlookers();
    game.wait(60);
    game
}

fn view(game: &Match) -> Option<ObjectiveView> {
    game.snapshot(Seat(0), &[]).news.objective
}

/// Keeps every hero in the circle, and returns how many seconds it takes.
fn seconds_to_finish(game: &mut Match) -> u32 {
    let start = game.tick;
    while let Some(objective) = view(game) {
        for hero in &mut game.heroes {
            hero.at = objective.spots[0].into();
        }
        game.wait(1);
    }
    game.tick.since(start) / 60
}

#[test]
fn a_shrine_is_held_sooner_by_two_and_leaves_a_chest() {
    for (heroes, seconds) in [(1, 12), (2, 7), (3, 5), (16, 5)] {
        let mut game = with_objective("shrine", heroes);
        assert_eq!(seconds_to_finish(&mut game), seconds);
        game.wait(1);
        assert_eq!(game.prizes.chests, 1);
        assert_eq!(game.feats(Seat(0))["objectives:shrine"], 1);
    }
}

#[test]
fn a_cart_rolls_only_while_a_hero_is_with_it() {
    let mut game = with_objective("cart", 1);
    let before = view(&game).unwrap();
    game.wait(60);
    assert_eq!(view(&game).unwrap(), before);

    assert_eq!(seconds_to_finish(&mut game), 14);
    assert!(
        game.heroes[0]
            .at
            .is_within(2 * PIXEL, before.destination.into())
    );
    game.wait(1);
    assert_eq!(game.heroes[0].gold, 60);
}

#[test]
fn all_three_nests_must_be_broken() {
    let mut game = with_objective("nests", 1);
    for (nest, left) in [(1, 3), (2, 2), (3, 1)] {
        assert_eq!(view(&game).unwrap().spots.len(), left);
        game.strike(nest, 9999);
        game.wait(1);
    }
    assert_eq!(view(&game), None);
    assert_eq!(game.feats(Seat(0))["objectives:nests"], 1);
}

#[test]
fn a_thief_that_is_not_caught_in_time_gets_away_with_everything() {
    let mut game = with_objective("chase", 1);
    game.wait(36 * 60 - 1);
    assert_eq!(game.count_of("thief"), 1);
    game.wait(1);
    assert_eq!(game.count_of("thief"), 0);
    assert_eq!(view(&game), None);
    assert!(game.pickups.is_empty());
    assert!(!game.feats(Seat(0)).contains_key("objectives"));
}

#[test]
fn the_seed_draws_two_different_objectives_on_the_ground_of_every_level() {
    for (mode, campaign) in Campaign::built_in_modes().unwrap().into_iter().skip(2) {
        let campaign = Arc::new(campaign);
        let mut pairs = BTreeSet::new();
        for seed in 0..12 {
            let mut game = Match::new(campaign.clone(), seed);
            game.add_any_hero();
            let [first, second] = [12, 50].map(|second| {
                game.level_step = second * 60 - 1;
                game.wait(1);
                let objective = view(&game).unwrap();
                for &spot in objective.spots.iter().chain([&objective.destination]) {
                    assert!(
                        game.map().is_ground(Point::from(spot).tile()),
                        "{}",
                        mode.id
                    );
                }
                objective.kind
            });
            assert_ne!(first, second);
            pairs.insert([first, second]);
        }
        assert!(pairs.len() > 1, "{}", mode.id);
    }
}
