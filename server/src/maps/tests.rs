//! Every file in `fixtures/maps` is the same pond, in another form.

use std::path::{Path, PathBuf};

use base64::Engine;
use hordehall_shared::map::{Map, Tile};
use hordehall_shared::survivor::MapSource;
use tempfile::TempDir;

use super::file::read_text;
use super::*;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("fixtures/maps")
        .join(name)
}

fn ponds() -> Vec<PathBuf> {
    let files = std::fs::read_dir(fixture(""))
        .unwrap()
        .map(|file| file.unwrap().path());
    files
        .filter(|file| {
            file.extension()
                .is_some_and(|ending| ending != "legend" && ending != "tx")
        })
        .collect()
}

/// The initials of its terrains, and its spawn point.
fn picture(map: &Map) -> String {
    let initial = |x, y| &map.terrains()[map.terrain_index(Tile { x, y }).unwrap()].name[..1];
    let row = |y| {
        (0..map.width() as i32)
            .map(|x| initial(x, y))
            .collect::<String>()
    };
    let rows: Vec<String> = (0..map.height() as i32).map(row).collect();
    format!("{} at {}, {}", rows.join(" "), map.spawn().x, map.spawn().y)
}

const POND: &str = "ggsw gsww gggs at 1, 2";

/// Reads a fixture with one change, and with no legend but this.
fn changed(name: &str, (from, to): (&str, &str), legend: &str) -> Result<MapFile, String> {
    let text = read_text(&fixture(name)).unwrap();
    assert!(text.contains(from), "{name} has no {from}");
    let read = || {
        MapFile::parse(
            &fixture(name),
            &text.replacen(from, to, 1),
            &Legend::typed(legend)?,
            &read_text,
        )
    };
    read().map_err(|error| error.to_string())
}

#[test]
fn every_form_gives_the_same_pond_and_so_does_its_import() {
    assert_eq!(ponds().len(), 21);
    for path in ponds() {
        let file = MapFile::read(&path, Legend::default()).unwrap();
        assert_eq!(
            (picture(&file.map), file.warnings),
            (POND.into(), vec![]),
            "{path:?}"
        );
        assert_eq!(
            picture(&Map::parse(&file.source.text, "").unwrap().map),
            POND
        );
    }
}

#[test]
fn files_as_people_save_them_give_the_same_pond() {
    let manglings: [fn(&str) -> Vec<u8>; 4] = [
        |text| format!("\u{feff}{}", text.trim_end().replace('\n', "  \r\n\r\n")).into(),
        |text| {
            format!("\u{feff}{}", text.replace('\n', "\r\n"))
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        },
        |text| {
            format!("\n\n{text}\n")
                .replace('\n', "\t\r")
                .encode_utf16()
                .flat_map(u16::to_be_bytes)
                .collect()
        },
        |text| {
            text.replace("layer", "LAYER")
                .replace("tiles", "Tiles")
                .replace("water", "Water")
                .replace("Tileset", "tileset")
                .into()
        },
    ];
    let others = [
        "pyxel.legend",
        "exported.legend",
        "start.tx",
        "tilesets/ground.tsx",
        "tilesets/ground.tsj",
    ];
    for mangle in manglings {
        let folder = TempDir::with_prefix("mes cartès ").unwrap();
        std::fs::create_dir(folder.path().join("tilesets")).unwrap();
        let copy = |from: &Path, to: String| {
            std::fs::write(folder.path().join(&to), mangle(&read_text(from).unwrap())).unwrap();
            folder.path().join(to)
        };
        for name in others {
            drop(copy(&fixture(name), name.into()));
        }
        for pond in ponds() {
            let path = copy(
                &pond,
                pond.file_name().unwrap().to_string_lossy().to_uppercase(),
            );
            let file = MapFile::read(&path, Legend::default()).unwrap();
            assert_eq!(
                (picture(&file.map), file.warnings),
                (POND.into(), vec![]),
                "{path:?}"
            );
        }
    }
    for separator in ["\t", ";", " ", " , "] {
        let text = read_text(&fixture("pyxel.txt"))
            .unwrap()
            .replace(',', separator);
        let legend = Legend::typed(" Sand = 5 ; 6 WATER=14 - 22,ignore=30 spawn=1,2").unwrap();
        assert_eq!(
            picture(
                &MapFile::parse(Path::new("a"), &text, &legend, &read_text)
                    .unwrap()
                    .map
            ),
            POND
        );
    }
}

#[test]
fn each_mistake_is_told_with_its_file_line_column_and_cause() {
    for (name, change, told) in [
        (
            "pyxel.txt",
            ("-1,5,14,22,", "-1,5,14,"),
            "pyxel.txt, line 13, column 9: this row has 3 tiles, but the map is 4 wide",
        ),
        (
            "pyxel.txt",
            ("-1,5,14,22,", "-1,5,14,22,7"),
            "line 13, column 12: this row has more than 4",
        ),
        (
            "pyxel.txt",
            ("-1,5,14,22,", "-1,S,14,22,"),
            "line 13, column 4: \"S\" is not a tile's id",
        ),
        (
            "pyxel.txt",
            ("-1,0,0,0,\n", ""),
            "line 8, column 9: this layer ends after 2 rows",
        ),
        (
            "pyxel.txt",
            ("layer 0\n", ""),
            "line 11, column 1: this row is one too many",
        ),
        (
            "pyxel.txt",
            ("high 3", "high three"),
            "line 2, column 1: `tileshigh` needs a whole number",
        ),
        (
            "pyxel.txt",
            ("wide 4", "wide 2049"),
            "line 1, column 1: the map is 2049 by 3 tiles",
        ),
        (
            "csv.tmx",
            ("1,2,3,3", "1,2,3"),
            "csv.tmx, line 12, column 1: this layer has 11 tiles, but its size calls for 12",
        ),
        (
            "csv.tmx",
            ("1,2,3,3", "1,x,3,3"),
            "line 12, column 3: \"x\" is not a tile's id",
        ),
        ("csv.tmx", ("</layer>", "</later>"), "line 15, column 2:"),
        (
            "csv.tmx",
            ("orthogonal", "isometric"),
            "line 2, column 1: this map is isometric",
        ),
        (
            "csv.tmx",
            ("orthogonal", "staggered"),
            "this map is isometric (staggered)",
        ),
        (
            "csv.tmx",
            ("width=\"4\"", "width=\"4000000000\""),
            "line 2, column 1: the map is 4000000000 by 3",
        ),
        (
            "chunks.tmx",
            ("x=\"-2\"", "x=\"-2000000000\""),
            "the map is 2000000002 by 3",
        ),
        (
            "zlib.tmx",
            ("\"zlib\"", "\"gzip\""),
            "line 9, column 2: this layer's gzip data is damaged",
        ),
        (
            "array.json",
            ("orthogonal", "hexagonal"),
            "array.json, line 1, column 1: this map is hexagonal",
        ),
        (
            "array.json",
            ("[1, ", "[1 "),
            "line 4, column 61: this is not sound JSON",
        ),
        (
            "array.json",
            ("[1, ", "[-1, "),
            "line 4, column 59: \"-1\" is not a tile's id",
        ),
        (
            "array.json",
            ("\"height\": 3", "\"height\": \"3\""),
            "line 1, column 68: `height` cannot be \"3\"",
        ),
    ] {
        let error = changed(name, change, "")
            .err()
            .unwrap_or_else(|| panic!("{change:?} was read"));
        assert!(error.contains(told), "{error}");
    }
    for (legend, told) in [
        (
            "water=14-22,jam=1",
            "--legend, line 1, column 13: \"jam\" is not a terrain",
        ),
        (
            "water=14-22,sand=1,20",
            "column 20: id 20 is given two meanings",
        ),
        ("water=22-14", "column 7: expected ids"),
        ("water", "column 1: expected a terrain and its ids"),
        (
            "water=0-30,empty=lava",
            "pyxel.txt: the map is all water or lava",
        ),
    ] {
        let error = changed("pyxel.txt", ("", ""), legend).err().unwrap();
        assert!(error.contains(told), "{error}");
    }
}

#[test]
fn what_can_be_mended_is_a_warning() {
    for (name, change, legend, pond, told) in [
        (
            "pyxel.txt",
            ("", ""),
            "water=14-22,spawn=1,2",
            "gggw ggww gggg at 1, 2",
            "became grass: 0, 5-6, 30. To say more",
        ),
        (
            "csv.tmx",
            ("x=\"20\" y=\"36\"", "x=\"60\" y=\"0\""),
            "",
            "ggsw gsww gggs at 2, 0",
            "the spawn point is in water",
        ),
        (
            "csv.tmx",
            ("x=\"20\"", "x=\"900\""),
            "",
            "ggsw gsww gggs at 2, 0",
            "the spawn point is outside the map",
        ),
        (
            "csv.tmx",
            ("1,1,1,2", "1,1,3,2"),
            "water=1",
            "ggsw gsww ggws at 1, 2",
            "1 tile of ground cannot be reached",
        ),
        (
            "groups.tmx",
            ("name=\"Outer\"", "visible=\"0\""),
            "",
            "gggg gggg gggg at 1, 2",
            "the layer \"Ground\" is hidden",
        ),
        (
            "external.tmx",
            ("ground.tsx", "gone.tsx"),
            "grass=11,sand=12,water=13",
            POND,
            "gone.tsx cannot be read",
        ),
    ] {
        let file = changed(name, change, legend).unwrap();
        assert_eq!(
            (picture(&file.map), file.warnings.len()),
            (pond.into(), 1),
            "{:?}",
            file.warnings
        );
        assert!(file.warnings[0].contains(told), "{:?}", file.warnings);
    }
}

#[test]
fn a_small_file_that_unpacks_to_much_or_nests_deeply_is_refused() {
    let bomb = zstd::encode_all(std::io::Read::take(std::io::repeat(0), 300 << 20), 1).unwrap();
    let bomb = format!(
        "\"zstd\">{}</data><data>",
        base64::prelude::BASE64_STANDARD.encode(bomb)
    );
    assert!(
        changed("zstd.tmx", ("\"zstd\">", &bomb), "")
            .err()
            .unwrap()
            .contains("unpacks to more than the 12 tiles")
    );

    let layers = "<layer width=\"2048\" height=\"2048\"><data encoding=\"csv\"/></layer>"
        .repeat(33)
        + "<layer";
    assert!(
        changed("csv.tmx", ("<layer", &layers), "")
            .err()
            .unwrap()
            .contains("too many layers")
    );
    let deep = |open: &str, close: &str| format!("{}{}", open.repeat(20_000), close.repeat(20_000));
    let deep_json = format!("\"layers\": [{},", deep("{\"layers\":[", "]}"));
    for (name, change) in [
        (
            "csv.tmx",
            ("<layer", &*(deep("<group>", "</group>") + "<layer")),
        ),
        ("array.json", ("\"layers\": [", &deep_json)),
    ] {
        assert!(
            changed(name, change, "")
                .err()
                .unwrap()
                .contains("nested too deeply")
        );
    }
}

impl PreparedMap for Map {
    fn prepare(source: MapSource) -> Result<Self, String> {
        let parsed = Map::parse(&source.text, &source.name).map_err(|error| error.to_string())?;
        Ok(parsed.map)
    }

    fn title(&self) -> &str {
        self.name()
    }
}

#[test]
fn a_folder_follows_its_files_and_one_broken_map_hides_no_other() {
    let folder = TempDir::new().unwrap();
    let library = MapLibrary::<Map>::default();
    let mut watched = MapFolder::new(folder.path().into());
    let mut write = |name: &str, text: Option<&str>| {
        let path = folder.path().join(name);
        text.map_or_else(
            || std::fs::remove_file(&path),
            |text| std::fs::write(&path, text),
        )
        .unwrap();
        watched.scan(&library);
        library
            .merged_with(&[])
            .iter()
            .map(|map| format!("{} {}", map.label.id, picture(&map.prepared)))
            .collect::<Vec<_>>()
    };
    assert_eq!(write("a.tmx", Some("<map")), [""; 0]);
    assert_eq!(write("notes.txt", Some("Hello")), [""; 0]);
    assert_eq!(write("b.txt", Some("1,2,1")), ["map:b ggg at 1, 0"]);
    assert_eq!(write("b.legend", Some("sand=1")), ["map:b sgs at 1, 0"]);
    assert_eq!(write("b.legend", Some("sand=one")), ["map:b sgs at 1, 0"]);
    assert_eq!(write("b.legend", Some("mud=2")), ["map:b gmg at 1, 0"]);
    assert_eq!(
        write("b.csv", Some("2")),
        ["map:b m at 0, 0", "map:b.txt gmg at 1, 0"]
    );
    assert_eq!(write("b.csv", None), ["map:b gmg at 1, 0"]);
    assert_eq!(write("b.txt", None), [""; 0]);
}
