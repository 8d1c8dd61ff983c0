//! These tests check that the library follows the files in a watched folder.

use std::cell::Cell;

use hordehall_shared::map::MapSource;
use tempfile::TempDir;

use super::*;

const NO_MAPS: [&str; 0] = [];

impl PreparedMap for Map {
    fn prepare(source: MapSource) -> Result<Self, String> {
        let parsed = Map::parse(&source.text, &source.name).map_err(|error| error.to_string())?;
        Ok(parsed.map)
    }

    fn title(&self) -> &str {
        self.name()
    }
}

/// Each method changes one file, scans the folder, and describes the maps that are then on offer.
struct TestFolder {
    root: TempDir,
    watched: MapFolder<Map>,
    library: MapLibrary<Map>,
}

impl TestFolder {
    fn new() -> Self {
        let root = TempDir::new().unwrap();
        Self {
            watched: MapFolder::new(root.path().into()),
            root,
            library: MapLibrary::default(),
        }
    }

    fn write(&mut self, name: &str, text: &str) -> Vec<String> {
        std::fs::write(self.root.path().join(name), text).unwrap();
        self.scan()
    }

    fn remove(&mut self, name: &str) -> Vec<String> {
        std::fs::remove_file(self.root.path().join(name)).unwrap();
        self.scan()
    }

    fn scan(&mut self) -> Vec<String> {
        self.watched.scan(&self.library);
        let maps = self.library.merged_with(&[]);
        maps.iter()
            .map(|map| format!("{} {}", map.label.id, picture(&map.prepared)))
            .collect()
    }
}

#[test]
fn a_folder_follows_its_files_and_one_broken_map_hides_no_other() {
    let mut folder = TestFolder::new();
    assert_eq!(folder.write("a.tmx", "<map"), NO_MAPS);
    assert_eq!(folder.write("notes.txt", "Hello"), NO_MAPS);
    assert_eq!(folder.write("b.txt", "1,2,1"), ["map:b ggg at 1, 0"]);
    assert_eq!(folder.write("b.legend", "sand=1"), ["map:b sgs at 1, 0"]);
    assert_eq!(folder.write("b.legend", "sand=one"), ["map:b sgs at 1, 0"]);
    assert_eq!(folder.write("b.legend", "mud=2"), ["map:b gmg at 1, 0"]);
    assert_eq!(
        folder.write("b.csv", "2"),
        ["map:b m at 0, 0", "map:b.txt gmg at 1, 0"]
    );
    assert_eq!(folder.remove("b.csv"), ["map:b gmg at 1, 0"]);
    assert_eq!(folder.remove("b.txt"), NO_MAPS);
}

#[test]
fn a_large_folder_is_read_a_part_at_a_time_and_no_further_than_the_limit() {
    let mut folder = TestFolder::new();
    for number in 0..600 {
        std::fs::write(folder.root.path().join(format!("{number:03}.txt")), "1,2,1").unwrap();
    }

    let files_begun = Cell::new(0);
    let mut scan_at_most = |files: usize| {
        files_begun.set(0);
        let has_time = || {
            let has_time = files_begun.get() < files;
            files_begun.update(|begun| begun + usize::from(has_time));
            has_time
        };
        folder.watched.scan_while(&folder.library, has_time);
        folder.library.merged_with(&[]).len()
    };
    assert_eq!(scan_at_most(100), 100);
    assert_eq!(scan_at_most(0), 100);
    assert_eq!(scan_at_most(600), 500);
    assert_eq!(files_begun.get(), 400);

    let maps = folder.remove("000.txt");
    assert_eq!(maps.len(), 500);
    assert!(maps[499].starts_with("map:500 "));
}
