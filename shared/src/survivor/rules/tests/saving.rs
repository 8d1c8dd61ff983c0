//! These tests check that a loaded match plays on unchanged, and that a damaged save is refused.

use std::collections::BTreeSet;

use ciborium::Value;
use rand::RngExt;

use super::*;
use crate::survivor::ids::StatusId;
use crate::survivor::snapshot::Field;

fn saved_bytes(game: &Match) -> Vec<u8> {
    let mut bytes = Vec::new();
    ciborium::into_writer(&game.save(), &mut bytes).unwrap();
    bytes
}

fn two_players_and_two_autopilots() -> Match {
    let campaign = Arc::new(Campaign::built_in().unwrap());
    let game = Match::new(campaign, 1).with_daily_twist();
    let mut game = game.on_difficulty("easy").unwrap();
    for kind in ["viking", "gambler", "pyro", "tinker"] {
        game.add_hero(kind);
    }
    for seat in 2..4 {
        game.set_autopilot(Seat(seat), true);
    }
    game
}

/// Returns any command at all, most of which cannot be obeyed at the moment.
fn any_command(rng: &mut ChaCha8Rng, build: &Build) -> Command {
    let to = Seat(rng.random_range(0..4));
    let relic = build.held[rng.random_range(0..build.held.len())].upgrade;
    let place = rng.random_range(0..4);
    let answer = match rng.random_range(0..12) {
        0 => Answer::Reroll,
        1 => Answer::Skip,
        2 => Answer::Banish(place),
        3 => Answer::Buy(place),
        4 => Answer::Restock,
        5 => Answer::GiveGold { to },
        6 => Answer::GiveRelic { to, relic },
        7 if place == 0 => Answer::DeclineGift,
        7 => Answer::AcceptGift,
        8 => return Command::Vote(place),
        9 => return Command::Ping(Point::new(rng.random(), rng.random())),
        10 => return Command::Ready(rng.random_ratio(1, 4)),
        _ => Answer::Pick(place),
    };
    let after = build.answers;
    Command::Answer { after, answer }
}

/// Names what a match has in it at the moment.
fn features_of(game: &Match) -> Vec<&'static str> {
    let minds = game.minds.all();
    let mut rules = game.heroes.iter().flat_map(|hero| &hero.rules);
    let mut enemies = game.horde.iter().map(|(_, enemy)| enemy);
    let features = [
        ("camp", game.camp.is_some()),
        (
            "dash",
            game.heroes.iter().any(|hero| hero.motion.is_dashing()),
        ),
        (
            "gift",
            game.heroes.iter().any(|hero| hero.tallies.gifts > 0),
        ),
        (
            "manoeuvre",
            minds.iter().any(|mind| mind.manoeuvre.is_some()),
        ),
        ("objective", game.objective.is_some()),
        ("phase", minds.iter().any(|mind| mind.phase > 0)),
        ("ping", !game.pings.is_empty()),
        ("road", game.road.is_some()),
        ("stacks", rules.any(|rule| rule.stacks > 1)),
        (
            "status",
            enemies.any(|enemy| !enemy.afflictions.statuses().is_empty()),
        ),
        ("trait", minds.iter().any(|mind| !mind.traits.is_empty())),
    ];
    let present = features.into_iter().filter(|&(_, is_there)| is_there);
    present.map(|(name, _)| name).collect()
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
    let players = [Seat(0), Seat(1)];
    let mut rng = ChaCha8Rng::seed_from_u64(2);

    let mut features = BTreeSet::new();

    while steady.verdict().is_none() {
        let inputs = players.map(|seat| steady.ask_autopilot(seat));
        for seat in players {
            let command = any_command(&mut rng, &steady.snapshot(seat, &[]).builds[seat.index()]);
            steady.command(seat, command);
            reloaded.command(seat, command);
        }
        for _ in 0..rng.random_range(1..24) {
            steady.step(&inputs);
            reloaded.step(&inputs);
        }
        features.extend(features_of(&steady));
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
    assert_eq!(features.len(), 11, "only {features:?} were saved");
}

#[test]
fn every_hero_weapon_and_relic_plays_on_exactly_after_a_load() {
    let steady = start(built_in_mode("map:glacier"), 0);
    let mut steady = steady.on_difficulty("easy").unwrap();
    for _ in 0..8 {
        let seat = steady.add_any_hero().unwrap();
        steady.set_autopilot(seat, true);
    }
    let campaign = steady.campaign.clone();
    for (id, _) in campaign.tuning.upgrades() {
        let hero = &mut steady.heroes[id.index() % 8];
        hero.ranks[id.index()] = 1;
        hero.update_sheet(&campaign.tuning);
    }
    steady.level_step = 55 * 60;

    for _ in 0..40 {
        let saved = ciborium::from_reader(saved_bytes(&steady).as_slice()).unwrap();
        let mut reloaded = Match::load(campaign.clone(), saved).unwrap();
        for seat in reloaded.seats() {
            reloaded.set_present(seat, true);
        }
        steady.wait(47);
        reloaded.wait(47);
        assert!(saved_bytes(&reloaded) == saved_bytes(&steady));
    }
    assert_eq!(steady.verdict(), None);
    let totals = steady.hero_totals().into_iter();
    let damage = totals.flat_map(|totals| totals.damage);
    let sources: BTreeSet<String> = damage.map(|(source, _)| source.id).collect();
    for weapon in &campaign.tuning.weapons {
        assert!(sources.contains(&weapon.id), "{}", weapon.id);
    }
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
        ("difficulty", 8.into()),
        ("heroes.kind", 8.into()),
        ("heroes.ranks", Value::Array(Vec::new())),
        ("heroes.offer", Value::Array(vec![99.into()])),
        ("zones.owner", Value::Array(vec![0.into(), 99.into()])),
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

#[test]
fn a_horde_so_great_that_most_of_it_coasts_plays_on_from_a_save_as_it_would_have() {
    let mut steady = two_players_and_two_autopilots();
    for nth in 0..20_000 {
        let at = Point::from_pixels(nth % 150 * 41, nth / 150 * 43);
        steady.add_enemy(0, at, Point::ZERO);
    }
    steady.horde.sort();
    for index in (0..20_000).step_by(40) {
        let afflictions = steady.horde.afflictions_mut(index);
        afflictions.add(StatusId(0));
        afflictions.remove(StatusId(0));
    }

    for steps in 8..20 {
        let saved = ciborium::from_reader(saved_bytes(&steady).as_slice()).unwrap();
        let mut loaded = Match::load(steady.campaign.clone(), saved).unwrap();
        for seat in loaded.seats() {
            loaded.set_present(seat, true);
        }
        for _ in 0..steps {
            steady.step(&[]);
            loaded.step(&[]);
        }
        assert!(steady.enemy_count() > 19_000);
        assert!(saved_bytes(&loaded) == saved_bytes(&steady));
    }

    assert!(steady.horde.len() < 5000);
    let far_out = Aim {
        hero: Seat(0),
        roaming: Some(Point::from_pixels(4000, 4000)),
    };
    let mut field = Field::default();
    steady.show_field(
        far_out,
        &Happenings::default(),
        &Panorama::default(),
        &mut field,
    );
    assert!(field.enemies.len() > 300, "a free camera sees them");
}
