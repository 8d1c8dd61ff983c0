//! These tests read, write, mend and shrink maps.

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
    assert_eq!(map.name(), "Pond");
    assert_eq!(map.width(), 4);
    assert_eq!(map.height(), 2);
    assert!(!map.wraps());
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
    for (dx, dy) in [
        (4, 0),
        (-4, 0),
        (0, 2),
        (0, -2),
        (-20_000, 20_000),
        (20_000, -20_000),
    ] {
        for x in 0..4 {
            for y in 0..2 {
                assert_eq!(terrain(&map, x + dx, y + dy), terrain(&map, x, y));
            }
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
        (
            "..~.",
            "..~",
            10,
            4,
            "this row has 3 tiles, but the first row has 4",
        ),
        ("= water", "= jam", 7, 5, "\"jam\" is not a terrain"),
        ("~ = water", ". = water", 7, 1, "'.' is in the legend twice"),
        (
            "~ = water",
            "~ water",
            7,
            1,
            "expected one symbol and its terrain",
        ),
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
    assert_eq!(
        parsed.warnings,
        ["line 3: the spawn point is in water, so heroes start at 3, 1"]
    );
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
    assert!(
        maps.iter()
            .any(|parsed| !parsed.map.wraps() && parsed.map.width() >= 3 * 30)
    );
}

#[test]
fn a_map_that_is_written_out_reads_back_the_same() {
    for (name, text) in BUILT_IN {
        let map = Map::parse(text, name).unwrap().map;
        assert_eq!(parse(&map.to_string()), map);
    }

    let mut sketch = Sketch::new(TERRAINS.len() as i64, 1).unwrap();
    for (x, (name, _)) in (0..).zip(TERRAINS) {
        sketch.paint(x, 0, TerrainId::named(name).unwrap());
    }
    let map = sketch
        .finish(" odd # name\n\u{200b}[grid] that goes on for far too long to show")
        .unwrap()
        .map;
    assert_eq!(parse(&map.to_string()), map);
    assert_eq!(map.name(), "odd name [grid] that goes on for far too");
    for (index, (name, _)) in (0..).zip(TERRAINS) {
        assert_eq!(terrain(&map, index, 0), Some(name));
    }
}

#[test]
fn each_constant_is_the_terrain_of_its_name() {
    use TerrainId as T;
    let ground = [
        T::GRASS,
        T::DIRT,
        T::SAND,
        T::STONE,
        T::MOSS,
        T::SNOW,
        T::ASH,
    ];
    assert_eq!(
        ground.map(T::name).join(" "),
        "grass dirt sand stone moss snow ash"
    );
    let paced = [T::MUD, T::RUBBLE, T::ROAD, T::PLANKS, T::ICE];
    assert_eq!(paced.map(T::name).join(" "), "mud rubble road planks ice");
    assert_eq!(
        [T::WATER, T::LAVA, T::WALL].map(T::name),
        ["water", "lava", "wall"]
    );
}

#[test]
fn a_title_and_quotes_make_no_difference() {
    let quoted = POND
        .replace("Pond", "“Pond”")
        .replace("= no", "= \"no\" # for now")
        .replace("0, 1", "'0, 1'")
        .replace("# = stone", "\"#\" = \"stone\"");
    for title in [
        "",
        "My pond\n=======\n",
        "Level 2: the pond\n\n",
        "Map: the pond\n",
    ] {
        assert_eq!(parse(&format!("{title}{quoted}")), parse(POND), "{title}");
    }
    assert!(Octile::recognises("A maze\n\ntype octile\nheight 1"));
}

#[test]
fn a_heart_stays_in_a_name_that_is_typed_or_taken_from_the_file() {
    let heart = "Isle ❤\u{fe0f}";
    assert_eq!(parse(&POND.replace("Pond", heart)).name(), heart);
    let unnamed = Map::parse(&POND.replace("name = Pond", ""), heart).unwrap();
    assert_eq!(unnamed.map.name(), heart);
}

#[test]
fn ground_that_is_cut_off_is_reported_unless_it_can_be_reached_across_an_edge() {
    let warning = "1 tile of ground cannot be reached from the spawn point, as at 3, 1; 4 can";
    assert_eq!(parse(POND).unreachable_ground().as_deref(), Some(warning));
    assert_eq!(
        parse(&POND.replace("wrap = no", "wrap = yes")).unreachable_ground(),
        None
    );
}

#[test]
fn without_a_spawn_point_heroes_start_on_the_largest_ground_and_not_on_an_islet_in_the_middle() {
    let sketch = Octile::parse("type octile\nheight 1\nwidth 9\nmap\n..@@.@T.W\n").unwrap();
    let ParsedMap { map, warnings } = sketch.finish("").unwrap();
    assert_eq!(map.spawn(), Tile { x: 1, y: 0 });
    assert!(warnings.is_empty());
}

#[test]
fn a_thumbnail_keeps_the_shape_and_a_spawn_point_on_ground() {
    let mut sketch = Sketch::new(2048, 1000).unwrap();
    for index in 0..2048 * 1000 {
        sketch.paint(index % 2048, index / 2048, TerrainId::WATER);
    }
    sketch.paint(2047, 999, TerrainId::GRASS);
    let small = sketch.finish("").unwrap().map.shrunk(64);
    assert_eq!(small.width(), 64);
    assert_eq!(small.height(), 32);
    assert_eq!(terrain(&small, 0, 0), Some("water"));
    assert!(small.is_ground(small.spawn()));
    assert_eq!(small.spawn(), Tile { x: 63, y: 31 });
}

#[test]
fn commas_and_semicolons_between_tiles_make_no_difference() {
    assert_eq!(
        parse(&POND.replace("#.~~\n..~.", "#,.,~,~,\n;;;\n.;.;~;.")),
        parse(POND)
    );
}
