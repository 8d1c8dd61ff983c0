//! Every target is tried without libFuzzer too, so that each run of the tests does a little
//! fuzzing.

use std::fs;
use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::{TARGETS, Target};

fn replay_found_inputs(target: &Target) {
    let found = Path::new(env!("CARGO_MANIFEST_DIR")).join("found");
    let Ok(inputs) = fs::read_dir(found.join(target.name)) else {
        return;
    };
    for input in inputs {
        let bytes = fs::read(input.unwrap().path()).unwrap();
        (target.run)(&bytes);
    }
}

fn run_changed_seeds(target: &Target) {
    let mut runner = TestRunner::new(Config {
        cases: 1500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    });
    let seeds = (target.seeds)();
    let any_seed = 0..seeds.len();
    let any_changes = prop::collection::vec(any::<(usize, u8)>(), 0..4);
    let any_cut = prop::option::weighted(0.1, any::<usize>());

    let outcome = runner.run(&(any_seed, any_changes, any_cut), |(seed, changes, cut)| {
        let mut bytes = seeds[seed].clone();
        let length = bytes.len();
        for (place, byte) in changes {
            bytes[place % length] = byte;
        }
        if let Some(cut) = cut {
            bytes.truncate(cut % length);
        }
        (target.run)(&bytes);
        Ok(())
    });
    if let Err(failure) = outcome {
        panic!("{}: {failure}", target.name);
    }
}

#[test]
fn neither_what_the_fuzzer_found_nor_a_sound_input_with_a_few_bytes_changed_breaks_a_decoder() {
    for target in &TARGETS {
        replay_found_inputs(target);
        run_changed_seeds(target);
    }
}
