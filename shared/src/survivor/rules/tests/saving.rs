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
    let mut steady = start(Campaign::built_in().unwrap(), 2);
    let mut reloaded = start(Campaign::built_in().unwrap(), 2);
    let (setup, seats) = (steady.setup(), [Seat(0), Seat(1)]);
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    while steady.verdict().is_none() {
        let inputs = seats.map(|seat| autopilot::steer(&setup, &steady.snapshot(seat, &[]), seat));
        for _ in 0..rng.random_range(1..6) {
            steady.step(&inputs);
            reloaded.step(&inputs);
        }
        let saved = bytes(&reloaded);
        assert!(saved == bytes(&steady), "they part at {:?}", steady.tick());
        reloaded = Match::load(steady.campaign.clone(), ciborium::from_reader(&saved[..]).unwrap()).unwrap();
        seats.into_iter().for_each(|seat| reloaded.set_present(seat, true));
    }
    assert_eq!(steady.level(), 1, "the run should cross into the second level");
}

#[test]
fn a_save_that_no_match_could_have_reached_is_refused() {
    fn field<'a>(value: &'a mut Value, name: &str) -> &'a mut Value {
        let value = if value.is_array() { &mut value.as_array_mut().unwrap()[0] } else { value };
        &mut value.as_map_mut().unwrap().iter_mut().find(|(key, _)| key.as_text() == Some(name)).unwrap().1
    }
    let mut game = arena();
    game.heroes[0].shot_cooldown = 0;
    game.put("ogre", 200, 0);
    game.pickups.push(Pickup { kind: 0, at: Point::from_pixels(99, 99), steps_left: 9 });
    game.wait(1);
    let far = Value::Array(vec![i32::MAX.into(), 0.into()]);
    for (path, wrong) in [
        ("level", 1.into()),
        ("level_step", 7201.into()),
        ("heroes", Value::Array(Vec::new())),
        ("heroes.shot_rank", 99.into()),
        ("heroes.at", far.clone()),
        ("enemies.kind", 99.into()),
        ("shots.velocity", far),
        ("shots.hero", 1.into()),
        ("pickups.kind", 99.into()),
    ] {
        let mut saved = Value::serialized(&game.save()).unwrap();
        *path.split('.').fold(&mut saved, field) = wrong;
        assert!(Match::load(game.campaign.clone(), saved.deserialized().unwrap()).is_err(), "{path}");
    }
}
