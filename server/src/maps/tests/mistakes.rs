//! These tests check that each mistake is told with its file, line, column and cause, and that what
//! can be mended is only a warning.

use std::io::Read;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::*;

/// This is a fixture with one change, to be read with no legend but the one given here.
struct Edit {
    path: PathBuf,
    text: String,
    legend: &'static str,
}

impl Edit {
    fn none(name: &str) -> Self {
        let path = fixture(name);
        Self {
            text: read_text(&path).unwrap(),
            path,
            legend: "",
        }
    }

    fn of(name: &str, from: &str, to: &str) -> Self {
        let mut edit = Self::none(name);
        assert!(edit.text.contains(from), "{name} has no {from}");
        edit.text = edit.text.replacen(from, to, 1);
        edit
    }

    fn with_legend(self, legend: &'static str) -> Self {
        Self { legend, ..self }
    }

    fn read(&self) -> Result<MapFile, MapFileError> {
        let legend = Legend::typed(self.legend)?;
        MapFile::parse(&self.path, &self.text, &legend, &read_bytes)
    }

    #[track_caller]
    fn assert_refused(&self, told: &str) {
        let Err(error) = self.read() else {
            panic!("{:?} was read", self.path);
        };
        assert!(error.to_string().contains(told), "{error}");
    }

    #[track_caller]
    fn assert_mended(&self, pond: &str, told: &str) {
        let MapFile { map, warnings, .. } = self.read().unwrap();
        assert_eq!(picture(&map), pond, "{warnings:?}");
        assert_eq!(warnings.len(), 1, "{warnings:?}");
        assert!(warnings[0].contains(told), "{warnings:?}");
    }
}

#[test]
fn each_mistake_in_pyxel_edits_text_is_told() {
    Edit::of("pyxel.txt", "-1,5,14,22,", "-1,5,14,").assert_refused(
        "pyxel.txt, line 13, column 9: this row has 3 tiles, but the map is 4 wide",
    );
    Edit::of("pyxel.txt", "-1,5,14,22,", "-1,5,14,22,7")
        .assert_refused("line 13, column 12: this row has more than 4");
    Edit::of("pyxel.txt", "-1,5,14,22,", "-1,S,14,22,")
        .assert_refused("line 13, column 4: \"S\" is not a tile's id");
    Edit::of("pyxel.txt", "-1,0,0,0,\n", "")
        .assert_refused("line 8, column 9: this layer ends after 2 rows");
    Edit::of("pyxel.txt", "layer 0\n", "")
        .assert_refused("line 11, column 1: this row is one too many");
    Edit::of("pyxel.txt", "high 3", "high three")
        .assert_refused("line 2, column 1: `tileshigh` needs a whole number");
    Edit::of("pyxel.txt", "wide 4", "wide 2049")
        .assert_refused("line 1, column 1: the map is 2049 by 3 tiles");
}

#[test]
fn each_mistake_in_tmx_is_told() {
    Edit::of("csv.tmx", "1,2,3,3", "1,2,3").assert_refused(
        "csv.tmx, line 12, column 1: this layer has 11 tiles, but its size calls for 12",
    );
    Edit::of("csv.tmx", "1,2,3,3", "1,x,3,3")
        .assert_refused("line 12, column 3: \"x\" is not a tile's id");
    Edit::of("csv.tmx", "</layer>", "</later>").assert_refused("line 15, column 2:");
    Edit::of("csv.tmx", "orthogonal", "isometric")
        .assert_refused("line 2, column 1: this map is isometric");
    Edit::of("csv.tmx", "orthogonal", "staggered")
        .assert_refused("this map is isometric (staggered)");
    Edit::of("csv.tmx", "width=\"4\"", "width=\"4000000000\"")
        .assert_refused("line 2, column 1: the map is 4000000000 by 3");
    Edit::of("chunks.tmx", "x=\"-2\"", "x=\"-2000000000\"")
        .assert_refused("the map is 2000000002 by 3");
    Edit::of("zlib.tmx", "\"zlib\"", "\"gzip\"")
        .assert_refused("line 9, column 2: this layer's gzip data is damaged");
}

#[test]
fn each_mistake_in_json_is_told() {
    Edit::of("array.json", "orthogonal", "hexagonal")
        .assert_refused("array.json, line 1, column 1: this map is hexagonal");
    Edit::of("array.json", "[1, ", "[1 ")
        .assert_refused("line 4, column 61: this is not sound JSON");
    Edit::of("array.json", "[1, ", "[-1, ")
        .assert_refused("line 4, column 59: \"-1\" is not a tile's id");
    Edit::of("array.json", "\"height\": 3", "\"height\": \"3\"")
        .assert_refused("line 1, column 68: `height` cannot be \"3\"");
}

#[test]
fn each_mistake_in_a_legend_is_told() {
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
            "pyxel.txt: the map is all water, lava or wall",
        ),
    ] {
        let edit = Edit::none("pyxel.txt").with_legend(legend);
        edit.assert_refused(told);
    }
}

#[test]
fn what_can_be_mended_is_a_warning() {
    Edit::none("pyxel.txt")
        .with_legend("water=14-22,spawn=1,2")
        .assert_mended(
            "gggw ggww gggg at 1, 2",
            "became grass: 0, 5-6, 30. To say more",
        );
    Edit::of("csv.tmx", "x=\"20\" y=\"36\"", "x=\"60\" y=\"0\"")
        .assert_mended("ggsw gsww gggs at 2, 0", "the spawn point is in water");
    Edit::of("csv.tmx", "x=\"20\"", "x=\"900\"").assert_mended(
        "ggsw gsww gggs at 2, 0",
        "the spawn point is outside the map",
    );
    Edit::of("csv.tmx", "1,1,1,2", "1,1,3,2")
        .with_legend("water=1")
        .assert_mended(
            "ggsw gsww ggws at 1, 2",
            "1 tile of ground cannot be reached",
        );
    Edit::of("groups.tmx", "name=\"Outer\"", "visible=\"0\"")
        .assert_mended("gggg gggg gggg at 1, 2", "the layer \"Ground\" is hidden");
    Edit::of("external.tmx", "ground.tsx", "gone.tsx")
        .with_legend("grass=11,sand=12,water=13")
        .assert_mended(POND, "gone.tsx cannot be read");
}

#[test]
fn a_small_file_that_unpacks_to_much_is_refused() {
    let zeros = std::io::repeat(0).take(300 << 20);
    let bomb = BASE64_STANDARD.encode(zstd::encode_all(zeros, 1).unwrap());
    let sound_layer = "KLUv/SAwzQAAcAEAAAABAAAAAgAAAAMBAwA7jcwkgHflCw==";
    Edit::of("zstd.tmx", sound_layer, &bomb).assert_refused("unpacks to more than the 12 tiles");

    let largest_layer = "<layer width=\"2048\" height=\"2048\"><data encoding=\"csv\"/></layer>";
    let with_layers = largest_layer.repeat(33) + "<layer";
    Edit::of("csv.tmx", "<layer", &with_layers).assert_refused("too many layers");
}

#[test]
fn a_file_that_nests_deeply_is_refused() {
    let nest = |open: &str, close: &str| open.repeat(20_000) + &close.repeat(20_000);

    let deep_xml = nest("<group>", "</group>") + "<layer";
    Edit::of("csv.tmx", "<layer", &deep_xml).assert_refused("nested too deeply");

    let deep_json = format!("\"layers\": [{},", nest("{\"layers\":[", "]}"));
    Edit::of("array.json", "\"layers\": [", &deep_json).assert_refused("nested too deeply");
}
