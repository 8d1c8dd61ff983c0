//! These tests read grids that people type, with no editor.

use super::*;

fn read(text: &str, legend: &str) -> Result<MapFile, MapFileError> {
    let legend = Legend::typed(legend)?;
    MapFile::parse(Path::new("typed.txt"), text, &legend, &read_bytes)
}

fn advice_for(text: &str) -> String {
    match read(text, "") {
        Err(MapFileError::BareGrid { advice, .. }) => advice,
        _ => panic!("{text:?} is no bare grid"),
    }
}

#[test]
fn rows_of_digits_are_a_grid_whatever_stands_above_them() {
    let rows = "111111111111\n100020000001\n111111111111\n";
    for above in [
        "",
        "My cave\n\n",
        "Level 2\n=======\n",
        "The cave: a draft\ntileswide 12\nlayer 0\n",
    ] {
        let file = read(
            &format!("{above}{rows}"),
            "Legend of the cave\nwall = \"1\"\nroad = 2",
        )
        .unwrap();
        assert_eq!(
            picture(&file.map),
            "############ #gggrgggggg# ############ at 6, 1",
            "{above}"
        );
    }
}

#[test]
fn a_short_row_of_digits_is_told_and_a_header_can_ask_for_one_column() {
    let error = read("111\n10\n111", "").err().unwrap().to_string();
    assert!(
        error.contains("line 2, column 3: this row has 2 tiles"),
        "{error}"
    );
    let column = read("tileswide 1\nlayer 0\n14\n15\n", "water=14").unwrap();
    assert_eq!(picture(&column.map), "w g at 0, 1");
}

#[test]
fn a_first_row_with_a_slip_in_it_is_not_taken_for_a_title() {
    for text in ["1,x,3,10\n1,2,3,4\n1,2,3,4", "1,oops,3,4\n1,2,3,4\n1,2,3,4"] {
        assert!(read(text, "").is_err(), "{text}");
    }
}

#[test]
fn the_lines_that_a_bare_grid_is_told_to_add_make_it_a_map() {
    for (grid, map) in [
        ("11111\n1.P.1\n11111\n", "##### #ggg# ##### at 2, 1"),
        ("####\n#@~#\n####\n", "#### #gw# #### at 1, 1"),
        ("X,X,X\n.,P,.\n", "### ggg at 1, 1"),
    ] {
        let advice = advice_for(grid);
        let (_, lines) = advice.split_once("\n\n").unwrap();
        assert_eq!(
            picture(&read(&format!("{lines}\n{grid}"), "").unwrap().map),
            map
        );
    }
    assert!(advice_for("#####\n# P #\n#####").starts_with("Type a dot for each space"));
}
