//! This is libFuzzer's entry point. `fuzz/run` builds and starts it.

#![no_main]

use std::path::Path;
use std::sync::LazyLock;
use std::{env, fs};

use hordehall_fuzz::{TARGETS, Target};

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = env::var("FUZZ_TARGET").unwrap_or_default();
    let target = TARGETS.iter().find(|target| target.name == name);
    target.expect("FUZZ_TARGET names a target")
});

fn write_seeds(target: &Target) {
    let Some(corpus) = env::var_os("FUZZ_CORPUS") else {
        return;
    };
    for (index, seed) in (target.seeds)().into_iter().enumerate() {
        let path = Path::new(&corpus).join(format!("seed-{index}"));
        fs::write(path, seed).expect("the corpus is writable");
    }
}

libfuzzer_sys::fuzz_target!(init: write_seeds(&TARGET), |bytes: &[u8]| (TARGET.run)(bytes));
