//! libFuzzer's way in. `fuzz/run` builds and starts it.

#![no_main]

use std::sync::LazyLock;

use hordehall_fuzz::{TARGETS, Target};

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = std::env::var("FUZZ_TARGET").unwrap_or_default();
    let target = TARGETS
        .iter()
        .find(|target| target.name == name)
        .expect("FUZZ_TARGET names a target");
    if let Some(corpus) = std::env::var_os("FUZZ_CORPUS") {
        for (nth, seed) in (target.seeds)().into_iter().enumerate() {
            std::fs::write(
                std::path::Path::new(&corpus).join(format!("seed-{nth}")),
                seed,
            )
            .expect("the corpus is writable");
        }
    }
    target
});

libfuzzer_sys::fuzz_target!(init: { LazyLock::force(&TARGET); }, |bytes: &[u8]| (TARGET.run)(bytes));
