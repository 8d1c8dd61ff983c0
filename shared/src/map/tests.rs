use super::*;

const POND: &str = "\
name = Pond
wrap = no
spawn = 0, 1
[legend]
. = grass
# = stone
~ = water
[grid]
#.~~
..~.
";

fn parse(text: &str) -> Map {
    Map::parse(text, "unnamed").unwrap().map
}

fn terrain(map: &Map, x: i32, y: i32) -> Option<&str> {
    Some(&map.terrains()[map.terrain_index(Tile { x, y })?].name)
}

#[test]
fn a_map_is_its_settings_legend_and_grid() {
    let map = parse(POND);
    assert_eq!((map.name(), map.width(), map.height(), map.wraps()), ("Pond", 4, 2, false));
    assert_eq!(map.spawn(), Tile { x: 0, y: 1 });
    assert_eq!(terrain(&map, 0, 0), Some("stone"));
    assert_eq!(terrain(&map, 2, 1), Some("water"));
    assert_eq!(terrain(&map, 3, 1), Some("grass"));
}

#[test]
fn a_bounded_map_has_nothing_beyond_its_edges() {
    let map = parse(POND);
    for (x, y) in [(-1, 0), (4, 0), (0, -1), (0, 2)] {
        assert_eq!(terrain(&map, x, y), None);
    }
}

#[test]
fn a_wrapping_map_repeats_in_every_direction() {
    let map = parse(&POND.replace("wrap = no", "wrap = yes"));
    for (dx, dy) in [(4, 0), (-4, 0), (0, 2), (0, -2), (-20_000, 20_000), (20_000, -20_000)] {
        for (x, y) in (0..4).flat_map(|x| [(x, 0), (x, 1)]) {
            assert_eq!(terrain(&map, x + dx, y + dy), terrain(&map, x, y));
        }
    }
}

#[test]
fn loosely_typed_text_gives_the_same_map() {
    let loose = "# My pond\n\n NAME: Pond  \nWrap=False # for now\nspawn =\t0;1\n\n[ Legend ]\n\
                 # ==== tiles ====\n.=Grass\n  #: STONE\n~ = water # deep\n[GRID]\n  # . ~ ~ \n\n.\t.\t~\t.";
    assert_eq!(parse(loose), parse(POND));
}

#[test]
fn each_mistake_is_reported_with_its_line_column_and_cause() {
    for (good, bad, line, column, cause) in [
        ("..~.", "..x.", 10, 3, "'x' is not in the legend"),
        ("..~.", "..~", 10, 4, "this row has 3 tiles, but the first row has 4"),
        ("= water", "= jam", 7, 5, "\"jam\" is not a terrain"),
        ("~ = water", ". = water", 7, 1, "'.' is in the legend twice"),
        ("~ = water", "~ water", 7, 1, "expected one symbol and its terrain"),
        ("= no", "= maybe", 2, 8, "`wrap` is `yes` or `no`"),
        ("wrap = no\n", "", 1, 1, "add `wrap = yes`"),
        ("spawn = 0, 1\n", "", 1, 1, "add a spawn point"),
        ("0, 1", "0", 3, 9, "a column and a row"),
        ("0, 1", "4, 1", 3, 1, "columns are 0 to 3"),
        ("0, 1", "0, -1", 3, 1, "rows 0 to 1"),
        ("name", "title", 1, 1, "\"title\" is not a setting"),
        ("name = Pond", "wrap = yes", 2, 1, "`wrap` is set twice"),
        ("#.~~\n..~.", "~~\n~~", 3, 1, "all water"),
        ("#.~~\n..~.", "", 8, 1, "without any rows"),
        ("#.~~", &".".repeat(2049), 9, 1, "at most 2048"),
        ("#.~~\n..~.", &".\n".repeat(2049), 2057, 1, "at most 2048"),
    ] {
        let error = Map::parse(&POND.replace(good, bad), "").unwrap_err();
        assert_eq!((error.line, error.column), (line, column), "{error}");
        assert!(error.cause.contains(cause), "{error}");
    }
}

#[test]
fn a_spawn_point_in_water_moves_to_the_nearest_ground_with_a_warning() {
    let parsed = Map::parse(&POND.replace("0, 1", "3, 0"), "").unwrap();
    assert_eq!(parsed.map.spawn(), Tile { x: 3, y: 1 });
    assert_eq!(parsed.warnings, ["line 3: the spawn point is in water, so heroes start at 3, 1"]);
}

#[test]
fn a_map_from_the_wire_is_checked_too() {
    use crate::protocol::wire::{decode, encode};
    let mut map = parse(POND);
    assert_eq!(decode::<Map>(&encode(&map)).unwrap(), map);
    map.0.tiles.pop();
    assert!(decode::<Map>(&encode(&map)).is_err());
}

#[test]
fn the_shipped_maps_are_one_endless_and_one_bounded_each_with_four_terrains() {
    let maps = BUILT_IN.map(|(name, text)| Map::parse(text, name).unwrap());
    for ParsedMap { map, warnings } in &maps {
        assert_eq!(warnings, &[] as &[String]);
        assert!(map.census().filter(|&(_, tiles)| tiles > 0).count() >= 4);
    }
    assert!(maps.iter().any(|parsed| parsed.map.wraps()));
    // A screen is 30 tiles wide.
    assert!(maps.iter().any(|parsed| !parsed.map.wraps() && parsed.map.width() >= 3 * 30));
}
