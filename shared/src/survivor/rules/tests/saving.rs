//! These tests check that a loaded match plays on unchanged, and that a damaged save is refused.

use std::collections::BTreeSet;

use ciborium::Value;
use rand::RngExt;

use super::*;
use crate::survivor::autopilot;

fn saved_bytes(game: &Match) -> Vec<u8> {
    let mut bytes = Vec::new();
    ciborium::into_writer(&game.save(), &mut bytes).unwrap();
    bytes
}

fn two_players_and_two_autopilots() -> Match {
    let campaign = Arc::new(Campaign::built_in().unwrap());
    let mut game = Match::new(campaign, 1).on_difficulty("easy").unwrap();
    for _ in 0..4 {
        game.add_any_hero();
    }
    for seat in 2..4 {
        game.set_autopilot(Seat(seat), true);
    }
    game
}

/// Finds a field of a struct, or of the first struct in a list.
fn field<'a>(mut value: &'a mut Value, name: &str) -> &'a mut Value {
    if value.is_array() {
        value = &mut value.as_array_mut().unwrap()[0];
    }
    let entries = value.as_map_mut().unwrap();
    let entry = entries
        .iter_mut()
        .find(|(key, _)| key.as_text() == Some(name));
    let (_, field) = entry.unwrap();
    field
}

#[test]
fn a_match_that_is_saved_and_loaded_again_and_again_stays_equal_to_one_that_is_not() {
    let mut steady = two_players_and_two_autopilots();
    let mut reloaded = two_players_and_two_autopilots();
    let setup = steady.setup();
    let players = [Seat(0), Seat(1)];
    let mut rng = ChaCha8Rng::seed_from_u64(2);

    while steady.verdict().is_none() {
        let inputs =
            players.map(|seat| autopilot::steer(&setup, &steady.snapshot(seat, &[]), seat));
        for _ in 0..rng.random_range(1..12) {
            steady.step(&inputs);
            reloaded.step(&inputs);
        }
        let bytes = saved_bytes(&reloaded);
        assert!(
            bytes == saved_bytes(&steady),
            "they part at {:?}",
            steady.tick()
        );

        let saved = ciborium::from_reader(bytes.as_slice()).unwrap();
        reloaded = Match::load(steady.campaign.clone(), saved).unwrap();
        for seat in reloaded.seats() {
            reloaded.set_present(seat, true);
        }
        assert!(reloaded.snapshot(Seat(0), &[]) == steady.snapshot(Seat(0), &[]));
    }

    assert_eq!(steady.level(), 4, "the run should reach the last level");
    let mut sources = BTreeSet::new();
    for totals in steady.hero_totals() {
        sources.extend(totals.damage.into_iter().map(|(source, _)| source.id));
    }
    assert_eq!(sources.len(), 8, "the run should use every weapon");
}

#[test]
fn a_save_that_no_match_could_have_reached_is_refused() {
    let mut game = arena();
    game.heroes[0].shot_cooldown = 0;
    game.put("ogre", 200, 0);
    game.pickups.push(Pickup {
        kind: 0,
        at: Point::from_pixels(99, 99),
        steps_left: 9,
    });
    game.give("embers", 1);
    game.drop_gem(Point::from_pixels(99, 99), 1);
    game.wait(1);

    let far = Value::Array(vec![i32::MAX.into(), 0.into()]);
    let faults = [
        ("level", 1.into()),
        ("level_step", 7201.into()),
        ("heroes", Value::Array(Vec::new())),
        ("heroes.shot_rank", 99.into()),
        ("heroes.at", far.clone()),
        ("enemies.kind", 99.into()),
        ("shots.velocity", far.clone()),
        ("gems.at", far),
        ("difficulty", 3.into()),
        ("heroes.kind", 4.into()),
        ("heroes.ranks", Value::Array(Vec::new())),
        ("heroes.offer", Value::Array(vec![99.into()])),
        ("zones.owner", Value::Array(vec![0.into(), 6.into()])),
        ("zones.radius", (-1).into()),
        ("shots.owner", Value::Array(vec![1.into(), Value::Null])),
        ("pickups.kind", 99.into()),
    ];
    for (path, wrong) in faults {
        let mut saved = Value::serialized(&game.save()).unwrap();
        let mut target = &mut saved;
        for name in path.split('.') {
            target = field(target, name);
        }
        *target = wrong;

        let loaded = Match::load(game.campaign.clone(), saved.deserialized().unwrap());
        assert!(loaded.is_err(), "{path}");
    }
}
