//! What is done with bytes from outside, as functions that must never panic, hang or take much memory.

mod saves;
mod wire;

use std::path::Path;

use hordehall_server::maps::{Legend, MapFile};
use hordehall_shared::map::{BUILT_IN, Map};
use hordehall_shared::text;

pub struct Target {
    pub name: &'static str,
    pub run: fn(&[u8]),
    /// Sound inputs, to start from.
    pub seeds: fn() -> Vec<Vec<u8>>,
}

pub static TARGETS: [Target; 4] = [
    Target {
        name: "message",
        run: wire::message,
        seeds: wire::message_seeds,
    },
    Target {
        name: "snapshot",
        run: wire::conversation,
        seeds: wire::conversation_seeds,
    },
    Target {
        name: "save",
        run: saves::load,
        seeds: saves::seeds,
    },
    Target {
        name: "map",
        run: map,
        seeds: map_seeds,
    },
];

const SMALL_MAP: &str = "name = Pond\nwrap = no\nspawn = 0, 1\n[legend]\n. = grass\n~ = water\n% = mud\n[grid]\n..~%\n..~.\n";

fn map(bytes: &[u8]) {
    // Whatever file it names, it gets itself again.
    let text = text::decode(bytes);
    let legend = Legend::typed("water=3,14-22").unwrap_or_default();
    if let Ok(file) = MapFile::parse(Path::new("fuzz"), &text, &legend, &|_| Ok(text.clone())) {
        assert!(file.map.is_ground(file.map.spawn()));
        assert!(Map::parse(&file.source.text, "fuzz").is_ok_and(|ours| ours.map == file.map));
    }
}

fn map_seeds() -> Vec<Vec<u8>> {
    let fixtures = std::fs::read_dir(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../server/fixtures/maps"
    ));
    let fixtures = fixtures
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(|file| std::fs::read(file.path()).ok());
    let mut seeds: Vec<Vec<u8>> = [SMALL_MAP, BUILT_IN[1].1]
        .map(Vec::from)
        .into_iter()
        .chain(fixtures)
        .collect();
    seeds.sort();
    seeds
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed, TestRunner};

    use super::*;

    #[test]
    fn neither_what_the_fuzzer_found_nor_a_sound_input_with_a_few_bytes_changed_breaks_a_decoder() {
        for target in &TARGETS {
            let found = std::path::Path::new(env!("CARGO_MANIFEST_DIR"))
                .join("found")
                .join(target.name);
            for input in std::fs::read_dir(found).into_iter().flatten() {
                (target.run)(&std::fs::read(input.unwrap().path()).unwrap());
            }
            let config = Config {
                cases: 1500,
                rng_seed: RngSeed::Fixed(1),
                failure_persistence: None,
                ..Config::default()
            };
            let seeds = (target.seeds)();
            let changes = prop::collection::vec(any::<(usize, u8)>(), 0..4);
            let outcome = TestRunner::new(config).run(
                &(
                    0..seeds.len(),
                    changes,
                    prop::option::weighted(0.1, any::<usize>()),
                ),
                |(seed, changes, cut)| {
                    let mut bytes = seeds[seed].clone();
                    let length = seeds[seed].len();
                    for (place, byte) in changes {
                        bytes[place % length] = byte;
                    }
                    bytes.truncate(cut.map_or(length, |cut| cut % length));
                    (target.run)(&bytes);
                    Ok(())
                },
            );
            outcome.unwrap_or_else(|failure| panic!("{}: {failure}", target.name));
        }
    }
}
