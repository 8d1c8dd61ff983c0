use ciborium::Value;
use rand::RngExt;

use super::*;
use crate::survivor::autopilot;

fn bytes(game: &Match) -> Vec<u8> {
    let mut bytes = Vec::new();
    ciborium::into_writer(&game.save(), &mut bytes).unwrap();
    bytes
}

#[test]
fn a_match_that_is_saved_and_loaded_again_and_again_stays_equal_to_one_that_is_not() {
    let [mut steady, mut reloaded] = [(); 2].map(|()| {
        let mut game = Match::new(Arc::new(Campaign::built_in().unwrap()), 1)
            .on_difficulty("easy")
            .unwrap();
        for _ in 0..4 {
            game.add_hero("");
        }
        for seat in 2..4 {
            game.set_autopilot(Seat(seat), true);
        }
        game
    });
    let setup = steady.setup();
    let seats = [Seat(0), Seat(1)];
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    while steady.verdict().is_none() {
        let inputs = seats.map(|seat| autopilot::steer(&setup, &steady.snapshot(seat, &[]), seat));
        for _ in 0..rng.random_range(1..12) {
            steady.step(&inputs);
            reloaded.step(&inputs);
        }
        let saved = bytes(&reloaded);
        assert!(saved == bytes(&steady), "they part at {:?}", steady.tick());
        reloaded = Match::load(
            steady.campaign.clone(),
            ciborium::from_reader(&saved[..]).unwrap(),
        )
        .unwrap();
        for seat in Seat::all().take(4) {
            reloaded.set_present(seat, true);
        }
        assert!(reloaded.snapshot(Seat(0), &[]) == steady.snapshot(Seat(0), &[]));
    }
    assert_eq!(steady.level(), 4, "the run should reach the last level");
    let used: std::collections::BTreeSet<_> = steady
        .deeds()
        .into_iter()
        .flat_map(|deeds| deeds.damage)
        .map(|(with, _)| with.id)
        .collect();
    assert_eq!(used.len(), 8, "the run should use every weapon");
}

#[test]
fn a_save_that_no_match_could_have_reached_is_refused() {
    fn field<'a>(value: &'a mut Value, name: &str) -> &'a mut Value {
        let value = if value.is_array() {
            &mut value.as_array_mut().unwrap()[0]
        } else {
            value
        };
        &mut value
            .as_map_mut()
            .unwrap()
            .iter_mut()
            .find(|(key, _)| key.as_text() == Some(name))
            .unwrap()
            .1
    }
    let mut game = arena();
    game.heroes[0].shot_cooldown = 0;
    game.put("ogre", 200, 0);
    game.pickups.push(Pickup {
        kind: 0,
        at: Point::from_pixels(99, 99),
        steps_left: 9,
    });
    game.give("embers", 1);
    game.drop_experience(Point::from_pixels(99, 99), 1);
    game.wait(1);
    let far = Value::Array(vec![i32::MAX.into(), 0.into()]);
    for (path, wrong) in [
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
    ] {
        let mut saved = Value::serialized(&game.save()).unwrap();
        *path.split('.').fold(&mut saved, field) = wrong;
        assert!(
            Match::load(game.campaign.clone(), saved.deserialized().unwrap()).is_err(),
            "{path}"
        );
    }
}
