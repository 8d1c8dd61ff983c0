//! These tests pin the survivor game: a team's whole campaign, a save from its middle, and a dense
//! pile.

use std::collections::BTreeSet;
use std::sync::Arc;

use ciborium::{Value, cbor};
use hordehall_shared::games::Seat;
use hordehall_shared::map::MapSource;
use hordehall_shared::survivor::{
    Answer, Campaign, Command, Input, Match, SavedMatch, Sources, Verdict,
};

use crate::checksum::Checksum;
use crate::recording;

const FIELDS: &[&str] = &[
    "difficulty",
    "tick",
    "level",
    "level_step",
    "won",
    "level_ups",
    "experience",
    "random.seed",
    "random.words_used",
    "spawn_credit",
    "next_id",
    "heroes.kind",
    "heroes.at",
    "heroes.health",
    "heroes.mercy",
    "heroes.revival",
    "heroes.shot_rank",
    "heroes.shot_cooldown",
    "heroes.attack_targets",
    "heroes.attack_cooldown",
    "heroes.ranks",
    "heroes.cooldowns",
    "heroes.offer",
    "heroes.picks",
    "heroes.score",
    "heroes.kills",
    "heroes.revives",
    "heroes.damage",
    "enemies.id",
    "enemies.kind",
    "enemies.at",
    "enemies.velocity",
    "enemies.health",
    "enemies.max_health",
    "shots.owner",
    "shots.at",
    "shots.velocity",
    "shots.radius",
    "shots.damage",
    "shots.steps_left",
    "shots.hits_left",
    "shots.pierced",
    "zones.owner",
    "zones.burns",
    "zones.at",
    "zones.from",
    "zones.radius",
    "zones.damage",
    "zones.steps",
    "zones.steps_left",
    "pickups.kind",
    "pickups.at",
    "pickups.steps_left",
    "gems.at",
    "gems.worth",
];

const SEED: u64 = 2;
const TEAM: [&str; 4] = ["wizard", "knight", "ranger", "cleric"];
/// Each line of the recording is held for a quarter of a second.
const STEPS_PER_LINE: usize = 15;
const LINES_PER_LEVEL: usize = 120 * 60 / STEPS_PER_LINE;
/// Release 0.1.0 wrote `boss-fight.cbor` 72 seconds into the third level, with its boss alive.
const LINES_BEFORE_SAVE: usize = 2 * LINES_PER_LEVEL + 72 * 60 / STEPS_PER_LINE;

const AFTER_EACH_LEVEL: [&str; 5] = [
    "b2972b8a0db0e634",
    "d871723d8460fc9f",
    "23ffde8f50c00b4d",
    "91ccc0e452eded72",
    "62a3bec3d262e2cd",
];

/// This is one hero's direction, whether it calls the storm, and its pick with the number before
/// it.
type RecordedInput = (i8, i8, bool, Option<(u16, u8)>);
type Line = [RecordedInput; TEAM.len()];

fn recorded_lines() -> Vec<Line> {
    recording::read(include_str!("recorded/survivor.jsonl"))
}

fn frozen_campaign() -> Arc<Campaign> {
    let maps = [
        ("meadow", include_str!("frozen/meadow.map")),
        ("keep", include_str!("frozen/keep.map")),
        ("marsh", include_str!("frozen/marsh.map")),
        ("glacier", include_str!("frozen/glacier.map")),
        ("cinder", include_str!("frozen/cinder.map")),
    ];
    let sources = Sources {
        tuning: include_str!("frozen/tuning.toml").into(),
        maps: maps
            .map(|(name, text)| MapSource {
                name: name.into(),
                text: text.into(),
            })
            .into(),
        first_level: 0,
    };
    Arc::new(Campaign::new(sources).expect("0.1.0's tuning and maps are still read"))
}

fn new_match() -> Match {
    let mut game = Match::new(frozen_campaign(), SEED);
    for hero in TEAM {
        game.add_hero(hero);
    }
    game
}

fn boss_fight() -> Value {
    let stored = include_bytes!("frozen/boss-fight.cbor");
    ciborium::from_reader(&stored[..]).expect("the save is CBOR")
}

fn load(saved: &Value) -> Match {
    let saved: SavedMatch = saved.deserialized().expect("0.1.0's save is still read");
    let mut game = Match::load(frozen_campaign(), saved).expect("0.1.0's save is still sound");
    for seat in Seat::all().take(TEAM.len()) {
        game.set_present(seat, true);
    }
    game
}

fn input((x, y, attack, _): RecordedInput) -> Input {
    let mut input = Input::IDLE;
    input.x = x;
    input.y = y;
    input.attack = attack;
    input
}

fn play(game: &mut Match, lines: &[Line]) {
    for line in lines {
        let inputs = line.map(input);
        for _ in 0..STEPS_PER_LINE {
            for (seat, &(.., pick)) in Seat::all().zip(line) {
                if let Some((after, card)) = pick {
                    let answer = Answer::Pick(card);
                    game.command(seat, Command::Answer { after, answer });
                }
            }
            game.step(&inputs);
        }
    }
}

fn checksum(game: &Match) -> String {
    Checksum::of(FIELDS, &game.save())
}

#[test]
fn a_team_with_every_weapon_beats_every_boss_as_it_did() {
    let mut game = new_match();
    let mut checksums = Vec::new();
    for level in recorded_lines().chunks(LINES_PER_LEVEL) {
        play(&mut game, level);
        checksums.push(checksum(&game));
    }
    assert_eq!(checksums, AFTER_EACH_LEVEL);
    assert_eq!(game.verdict(), Some(Verdict::Won));

    let damage = game.hero_totals().into_iter().flat_map(|hero| hero.damage);
    let sources: BTreeSet<String> = damage.map(|(source, _)| source.id).collect();
    for weapon in ["blades", "lance", "spark", "halo", "bomb", "embers"] {
        assert!(sources.contains(weapon), "nobody used {weapon}");
    }
}

#[test]
fn a_save_from_a_boss_fight_plays_on_to_the_same_end() {
    let mut game = load(&boss_fight());
    assert_eq!(game.snapshot(Seat(0), &[]).bosses.len(), 1);
    play(&mut game, &recorded_lines()[LINES_BEFORE_SAVE..]);
    assert_eq!(checksum(&game), AFTER_EACH_LEVEL[4]);
}

#[test]
fn a_dense_pile_spreads_as_it_did() {
    const PILE: u32 = 5000;
    let mut saved = boss_fight();
    let first_hero = &mut field(&mut saved, "heroes").as_array_mut().unwrap()[0];
    let [hero_x, hero_y]: [i64; 2] = field(first_hero, "at").deserialized().unwrap();
    // They stand on a few hundred spots within 30 pixels, so that many share their very spot.
    let enemy = |id: u32| {
        let x = hero_x + 150 * 256 + i64::from(id % 23) * 331;
        let y = hero_y + i64::from(id % 17) * 443;
        let kind = id % 5;
        cbor!({
            "id" => id,
            "kind" => kind,
            "at" => [x, y],
            "velocity" => [0, 0],
            "health" => 4000,
            "max_health" => 4000,
        })
    };
    *field(&mut saved, "enemies") = Value::Array((1..=PILE).map(|id| enemy(id).unwrap()).collect());
    *field(&mut saved, "next_id") = PILE.into();

    let mut game = load(&saved);
    play(&mut game, &recorded_lines()[LINES_BEFORE_SAVE..][..8]);
    assert_eq!(game.verdict(), None);
    assert!(
        game.enemy_count() > 4000,
        "only {} are left",
        game.enemy_count()
    );
    assert_eq!(checksum(&game), "e1e4d2e559ef5374");
}

fn field<'a>(value: &'a mut Value, name: &str) -> &'a mut Value {
    let entries = value.as_map_mut().expect("it has fields");
    let entry = entries
        .iter_mut()
        .find(|(key, _)| key.as_text() == Some(name));
    &mut entry.expect("it has that field").1
}
