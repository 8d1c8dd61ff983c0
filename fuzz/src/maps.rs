//! The `map` target reads its input as a map file, in any of the formats.

use std::fs;
use std::path::Path;

use hordehall_server::maps::{Legend, MapFile};
use hordehall_shared::map::{BUILT_IN, Map};
use hordehall_shared::text;

use crate::samples::SMALL_MAP;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../server/fixtures");

pub(crate) fn run(bytes: &[u8]) {
    let text = text::decode(bytes);
    let legend = Legend::typed("water=3,14-22").unwrap_or_default();
    // Whatever other file the map names, it is given its own bytes again.
    let fetch = |_: &Path| Ok(bytes.to_vec());
    let Ok(file) = MapFile::parse(Path::new("fuzz"), &text, &legend, &fetch) else {
        return;
    };
    assert!(file.map.is_ground(file.map.spawn()));

    let in_our_format = Map::parse(&file.source.text, "fuzz");
    assert!(in_our_format.is_ok_and(|parsed| parsed.map == file.map));
}

pub(crate) fn seeds() -> Vec<Vec<u8>> {
    let (_, built_in_map) = BUILT_IN[1];
    let mut seeds = vec![Vec::from(SMALL_MAP), Vec::from(built_in_map)];
    for folder in ["maps", "drawn"] {
        let fixtures = fs::read_dir(Path::new(FIXTURES).join(folder));
        for fixture in fixtures.into_iter().flatten().flatten() {
            if let Ok(bytes) = fs::read(fixture.path()) {
                seeds.push(bytes);
            }
        }
    }
    // A folder is listed in no fixed order.
    seeds.sort();
    seeds
}
