//! These tests check that every format gives the same map, however its file was saved.

use tempfile::TempDir;

use super::*;

/// The ponds refer to these files.
const SUPPORTING_FILES: [&str; 5] = [
    "pyxel.legend",
    "exported.legend",
    "start.tx",
    "tilesets/ground.tsx",
    "tilesets/ground.tsj",
];

fn ponds() -> Vec<PathBuf> {
    let mut ponds = Vec::new();
    for entry in std::fs::read_dir(fixture("")).unwrap() {
        let path = entry.unwrap().path();
        if let Some(extension) = path.extension()
            && extension != "legend"
            && extension != "tx"
        {
            ponds.push(path);
        }
    }
    ponds
}

fn read_and_check_pond(path: &Path) -> MapFile {
    let file = MapFile::read(path, Legend::default()).unwrap();
    assert_eq!(picture(&file.map), POND, "{path:?}");
    assert!(file.warnings.is_empty(), "{path:?}: {:?}", file.warnings);
    file
}

#[test]
fn every_form_gives_the_same_pond_and_so_does_its_import() {
    assert_eq!(ponds().len(), 21);
    for path in ponds() {
        let file = read_and_check_pond(&path);
        let imported = Map::parse(&file.source.text, "").unwrap();
        assert_eq!(picture(&imported.map), POND);
    }
}

fn with_mark_and_blank_lines(text: &str) -> Vec<u8> {
    let spaced = text.trim_end().replace('\n', "  \r\n\r\n");
    format!("\u{feff}{spaced}").into()
}

fn as_little_endian_utf16(text: &str) -> Vec<u8> {
    let text = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn as_unmarked_big_endian_utf16(text: &str) -> Vec<u8> {
    let text = format!("\n\n{text}\n").replace('\n', "\t\r");
    text.encode_utf16().flat_map(u16::to_be_bytes).collect()
}

fn in_other_cases(text: &str) -> Vec<u8> {
    text.replace("layer", "LAYER")
        .replace("tiles", "Tiles")
        .replace("water", "Water")
        .replace("Tileset", "tileset")
        .into()
}

#[test]
fn files_as_people_save_them_give_the_same_pond() {
    for mangle in [
        with_mark_and_blank_lines,
        as_little_endian_utf16,
        as_unmarked_big_endian_utf16,
        in_other_cases,
    ] {
        let folder = TempDir::with_prefix("mes cartès ").unwrap();
        std::fs::create_dir(folder.path().join("tilesets")).unwrap();
        let copy_mangled = |from: &Path, to: &Path| {
            let text = read_text(from).unwrap();
            std::fs::write(to, mangle(&text)).unwrap();
        };

        for name in SUPPORTING_FILES {
            copy_mangled(&fixture(name), &folder.path().join(name));
        }
        for pond in ponds() {
            let name = pond.file_name().unwrap().to_string_lossy().to_uppercase();
            let path = folder.path().join(name);
            copy_mangled(&pond, &path);
            read_and_check_pond(&path);
        }
    }
}

#[test]
fn any_separator_gives_the_same_pond() {
    let original = read_text(&fixture("pyxel.txt")).unwrap();
    let legend = Legend::typed(" Sand = 5 ; 6 WATER=14 - 22,ignore=30 spawn=1,2").unwrap();
    for separator in ["\t", ";", " ", " , "] {
        let text = original.replace(',', separator);
        let file = MapFile::parse(Path::new("a"), &text, &legend, &read_bytes).unwrap();
        assert_eq!(picture(&file.map), POND);
    }
}
