//! These tests read maps whose walls and terrains are drawn as the editors' users draw them.
//!
//! Tiled itself wrote each `.tmj` from its `.tmx`.

use super::*;

fn path_of(name: &str) -> PathBuf {
    fixture("../drawn").join(name)
}

fn read_with(name: &str, legend: &str) -> MapFile {
    MapFile::read(&path_of(name), Legend::typed(legend).unwrap()).unwrap()
}

/// Reads a map in both of Tiled's formats, which must agree.
fn read_both(stem: &str, legend: &str) -> MapFile {
    let from_xml = read_with(&format!("{stem}.tmx"), legend);
    let from_json = read_with(&format!("{stem}.tmj"), legend);
    assert_eq!(picture(&from_json.map), picture(&from_xml.map));
    assert_eq!(from_json.warnings, from_xml.warnings);
    from_xml
}

fn read_edited(name: &str, from: &str, to: &str, legend: &str) -> Result<MapFile, MapFileError> {
    let text = read_text(&path_of(name)).unwrap();
    assert!(text.contains(from), "{name} has no {from}");
    let legend = Legend::typed(legend).unwrap();
    MapFile::parse(
        &path_of(name),
        &text.replacen(from, to, 1),
        &legend,
        &read_bytes,
    )
}

#[track_caller]
fn assert_told(file: &MapFile, words: &str) {
    let is_told = file.warnings.iter().any(|warning| warning.contains(words));
    assert!(is_told, "{:?}", file.warnings);
}

#[test]
fn an_object_of_any_shape_in_a_collision_layer_is_a_wall() {
    let file = read_both("shapes", "");
    let rows = [
        "gggg###g####",
        "g##g###g##gg",
        "gggg###g#ggg",
        "gggggggg#ggg",
        "ggwwgg#g#ggg",
        "gggggg#g#g#g",
        "####gg#ggggg",
    ];
    assert_eq!(picture(&file.map), format!("{} at 0, 3", rows.join(" ")));
    assert!(
        file.warnings[0].ends_with("were left out: \"Door trigger\""),
        "{:?}",
        file.warnings
    );
}

#[test]
fn a_shape_round_the_whole_map_is_a_fence() {
    let fence = r#"<objectgroup name="Walls"><object x="4" y="4" width="120" height="120"/></objectgroup><group"#;
    let file = read_edited("turned_spawn.tmx", "<group", fence, "").unwrap();
    let inside = "#gggggg# ".repeat(6);
    assert_eq!(
        picture(&file.map),
        format!("######## {inside}######## at 3, 5")
    );
    assert_told(&file, "only its outline is a wall");
}

/// Reads a map of grass with this layer of objects in place of its own, and returns its top row.
fn top_row_with(layer: &str, objects: &str) -> (String, MapFile) {
    let text = read_text(&path_of("turned_spawn.tmx")).unwrap();
    let own = &text[text.find("<group").unwrap()..text.find("</map>").unwrap()];
    let others = format!(r#"<objectgroup name="{layer}">{objects}</objectgroup>"#);
    let file = read_edited("turned_spawn.tmx", own, &others, "").unwrap();
    (picture(&file.map)[..8].into(), file)
}

#[test]
fn whatever_a_shape_in_a_collision_layer_is_called_it_is_a_wall_unless_that_is_denied() {
    for (name, row) in [
        ("player_house", "#ggggggg"),
        ("top wall", "#ggggggg"),
        ("start gate", "#ggggggg"),
        ("no collision", "gggggggg"),
        ("spawn", "gggggggg"),
    ] {
        let object = format!(r#"<object name="{name}" x="0" y="0" width="16" height="16"/>"#);
        assert_eq!(top_row_with("Collision", &object).0, row, "{name}");
    }
}

#[test]
fn the_heroes_own_spawn_point_wins_over_any_others() {
    let point = |name: &str, x: u32| format!(r#"<object name="{name}" x="{x}" y="8"/>"#);
    for (layer, other, own) in [
        ("Things", "coin_spawn", "Player"),
        ("Things", "SlimeSpawner", "start"),
        ("Things", "player_house", "spawn2"),
        ("Enemies", "spawn1", "Player"),
    ] {
        let (_, file) = top_row_with(layer, &(point(other, 8) + &point(own, 40)));
        assert_eq!(file.map.spawn(), Tile { x: 2, y: 0 }, "{other}");
        assert_told(&file, &format!("left out: \"{other}\""));
    }

    let (_, file) = top_row_with("Things", &point("cave_spawn", 40));
    assert_eq!(file.map.spawn(), Tile { x: 2, y: 0 });
    assert_told(&file, "heroes start at \"cave_spawn\"");
}

#[test]
fn a_layer_that_speaks_of_walls_and_makes_none_is_named() {
    for name in ["Top wall", "Door collisions", "Walls and floor"] {
        let file = read_edited("turned_spawn.tmx", "Ground", name, "").unwrap();
        assert_told(&file, &format!("\"{name}\" is not taken for walls"));
    }
    let file = read_edited("turned_spawn.tmx", "Ground", "No collision", "").unwrap();
    assert_eq!(file.warnings, [""; 0]);
}

#[test]
fn a_solid_tile_stays_a_wall_under_a_decoration_but_not_under_a_bridge() {
    let walls = "gggggggg g##pw#gg gggggggg #ggg#g#g at 0, 0";
    assert_eq!(picture(&read_both("solid_tiles", "").map), walls);
    assert_eq!(picture(&read_both("solid_tiles", "grass=1-40").map), walls);
    assert_eq!(
        picture(&read_both("solid_tiles", "ignore=3").map),
        walls.replace("g##p", "g#gp")
    );
}

#[test]
fn a_layer_that_is_named_for_walls_makes_them_even_when_hidden() {
    let file = read_both("wall_layers", "");
    assert_eq!(picture(&file.map), "g###wgg ggggggg at 0, 1");
    assert_eq!(file.warnings.len(), 1);
    assert_told(&file, "\"Wall tops\" is not taken for walls");
}

#[test]
fn a_collision_layer_with_a_tile_for_open_ground_needs_that_named() {
    let filled = |legend| {
        let rows = "9,8,8,8,8,8,8,\n8,8,8,8,8,8,8";
        read_edited(
            "wall_layers.tmx",
            "0,1,0,0,1,0,0,\n0,0,0,0,0,0,0",
            rows,
            legend,
        )
        .unwrap()
    };
    assert_told(&filled(""), "\"collisionLayer\" has a tile everywhere");
    assert_eq!(picture(&filled("ignore=8").map), "#g##wgg ggggggg at 0, 1");
}

#[test]
fn a_terrain_set_gives_terrains_and_a_legend_overrules_it() {
    let file = read_both("terrain_set", "");
    assert_eq!(picture(&file.map), "swswo sssss at 0, 0");
    assert_told(&file, "guessed from names and colours: stone = 5.");
    assert_eq!(
        picture(&read_both("terrain_set", "ice=2").map),
        "siswo sssss at 0, 0"
    );
}

#[test]
fn terrains_are_guessed_from_colours_and_the_guess_is_a_legend_that_gives_the_same_map() {
    let file = read_both("colours", "");
    assert_eq!(picture(&file.map), "gwsolw gggggg at 0, 0");
    assert_told(
        &file,
        "grass = 1; ignore = 6; lava = 5; sand = 3; stone = 4; water = 2.",
    );

    let with_legend = read_both("colours", &file.guessed_legend.unwrap());
    assert_eq!(with_legend.map, file.map);
    assert_eq!(with_legend.warnings, [""; 0]);
    assert_eq!(with_legend.guessed_legend, None);

    assert_eq!(
        picture(&read_both("colours", "wall=4").map),
        "gws#lw gggggg at 0, 0"
    );
    assert_eq!(
        picture(&read_both("colours", "guess=no").map),
        "gggggg gggggg at 0, 0"
    );
}

#[test]
fn a_tileset_that_is_named_for_a_beach_still_has_its_sea() {
    let named = |name| {
        picture(
            &read_edited("colours.tmx", "outdoors", name, "")
                .unwrap()
                .map,
        )
    };
    assert_eq!(named("beach_tileset"), "gwsolw gggggg at 0, 0");
    assert_eq!(named("ice_tiles"), "iiiiii iiiiii at 0, 0");
}

#[test]
fn a_guess_never_makes_a_map_unplayable() {
    let all_blue = "2,2,2,2,2,2,\n2,2,2,2,2,2";
    let file = read_edited("colours.tmx", "1,2,3,4,5,2,\n1,1,1,1,1,1", all_blue, "").unwrap();
    assert_eq!(picture(&file.map), "gggggg gggggg at 0, 0");
    assert_told(&file, "would leave no ground");
}

#[test]
fn a_picture_that_is_missing_is_named() {
    let file = read_edited("colours.tmx", "sheet.png", "gone.png", "").unwrap();
    assert_told(&file, "gone.png cannot be read");
    assert_told(&file, "became grass: 1-6");
}

#[test]
fn a_template_is_read_in_either_format_and_an_unset_colour_is_no_error() {
    let file = read_both("templates", "");
    assert_eq!(picture(&file.map), "#ggg# #gggg ggggg at 2, 2");
    assert_eq!(file.warnings, [""; 0]);

    let file = read_edited("templates.tmx", "post.tx", "gone.tx", "").unwrap();
    assert_told(&file, "gone.tx cannot be read");
}

#[test]
fn a_spawn_object_lies_where_its_alignment_rotation_and_offsets_put_it() {
    assert_eq!(
        read_both("turned_spawn", "").map.spawn(),
        Tile { x: 3, y: 5 }
    );
    for (alignment, x, y) in [
        ("unspecified", 4, 5),
        ("bottomright", 4, 2),
        ("topright", 3, 2),
    ] {
        let file = read_edited("turned_spawn.tmx", "topleft", alignment, "").unwrap();
        assert_eq!(file.map.spawn(), Tile { x, y }, "{alignment}");
    }
}

#[test]
fn whatever_was_not_understood_is_named() {
    let warnings = read_both("strange", "").warnings;
    let named: Vec<&str> = warnings
        .iter()
        .map(|warning| warning.split_once(": ").unwrap().1)
        .collect();
    assert_eq!(
        named,
        [
            r#""damage", "gravity""#,
            r#""Enemy spawn", one with no name in "Things""#,
            r#""Backdrop""#
        ]
    );
}

#[test]
fn shapes_that_would_take_minutes_are_refused() {
    let sheet = r#"<object type="Water" x="0" y="0" width="32768" height="32768"/>"#;
    let text = format!(
        r#"<map width="2048" height="2048" tilewidth="16" tileheight="16"><objectgroup>{}</objectgroup></map>"#,
        sheet.repeat(20)
    );
    let outcome = MapFile::parse(Path::new("a"), &text, &Legend::default(), &read_bytes);
    assert!(
        outcome
            .err()
            .unwrap()
            .to_string()
            .contains("too many times over")
    );
}

#[test]
fn an_ldtk_level_has_its_int_grid_values_as_terrains() {
    let file = read_with("world.ldtk", "");
    assert_eq!(picture(&file.map), "#wgg ssgg at 1, 1");
    assert_eq!(file.warnings.len(), 1);
    assert_told(
        &file,
        r#"only the first of its levels was read: "Shore", "Field""#,
    );
    assert_eq!(
        picture(&read_with("world.ldtk", "lava=1").map),
        "lwgg ssgg at 1, 1"
    );

    let unknown = read_edited("world.ldtk", "[1, 0]", "[1, 2]", "").unwrap();
    assert_told(&unknown, "\"goo\"");
    assert_told(&unknown, "became grass: 1002");
}

#[test]
fn an_ldtk_level_of_tiles_alone_is_guessed_also_from_a_file_of_its_own() {
    assert_eq!(
        picture(&read_with("world.ldtk", "level=field").map),
        "ws#g gggg at 2, 1"
    );
}

#[test]
fn each_mistake_in_an_ldtk_project_is_told() {
    let refusal = |from, to, legend| {
        read_edited("world.ldtk", from, to, legend)
            .err()
            .unwrap()
            .to_string()
    };
    assert!(refusal("1.5.3", "0.9.3", "").contains("before 1.0"));
    assert!(
        refusal("1.5.3", "1.5.3", "level=Cave").contains(r#"no level "Cave", but only "Shore""#)
    );
    let wrong_type = refusal("[1, 0]", "[1, true]", "");
    assert!(
        wrong_type.contains("world.ldtk, line 8, column 347"),
        "{wrong_type}"
    );
    let lone_level = MapFile::read(&path_of("field.ldtkl"), Legend::default())
        .err()
        .unwrap();
    assert!(
        lone_level
            .to_string()
            .contains("open the project's .ldtk file")
    );
}
