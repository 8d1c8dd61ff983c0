//! Maps from editors go through the real commands and a real server.

use std::path::Path;

use hordehall_shared::protocol::ClientMessage;
use hordehall_shared::survivor::Input;
use hordehall_tests::{Client, TestServer, command, error_line, json_output, poll_until, request};
use serde_json::{Value, json};
use tempfile::TempDir;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../server/fixtures");

fn fixture(name: &str) -> String {
    std::fs::read_to_string(Path::new(FIXTURES).join("maps").join(name)).unwrap()
}

#[test]
fn a_map_is_checked_drawn_and_imported() {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("pond.txt"), fixture("pyxel.txt")).unwrap();
    let map = |arguments: &str| {
        let mut map = command("hordehall-server", &format!("map {arguments}"));
        map.current_dir(&folder);
        map
    };
    let legend = "--legend water=14-22,sand=5,6,grass=0,30,spawn=1,2";
    let mut report = json!({
        "name": "pond", "width": 4, "height": 3, "wraps": false, "spawn": [1, 2],
        "terrain": { "grass": 6, "sand": 3, "water": 3 }, "warnings": [],
    });
    assert_eq!(
        json_output(&mut map(&format!("check pond.txt {legend} --png pond.png"))),
        report
    );
    let picture = std::fs::read(folder.path().join("pond.png")).unwrap();
    assert!(picture.starts_with(b"\x89PNG"));

    json_output(&mut map(&format!(
        "import pond.txt -o ours.map {legend} --wrap"
    )));
    report["wraps"] = true.into();
    assert_eq!(json_output(&mut map("check ours.map")), report);

    let unwrapped = format!("import pond.txt -o ours.map {legend}");
    assert!(error_line(&mut map(&unwrapped)).contains("--overwrite"));
    assert_eq!(json_output(&mut map("check ours.map")), report);
    json_output(&mut map(&format!("{unwrapped} --overwrite")));
    assert_eq!(json_output(&mut map("check ours.map"))["wraps"], false);
    assert!(error_line(&mut map("import pond.txt -o ./pond.txt")).contains("is the map itself"));
    let store = b"SQLite format 3\0\n[grid]\n";
    std::fs::write(folder.path().join("hordehall.db"), store).unwrap();
    for (arguments, said) in [
        ("check ours.map --png hordehall.db", "is not a PNG picture"),
        (
            "import ours.map --overwrite -o hordehall.db",
            "is not a map in our format",
        ),
        (
            "import ours.map --overwrite -o pond.txt",
            "is not a map in our format",
        ),
    ] {
        assert!(
            error_line(&mut map(arguments)).contains(said),
            "{arguments}"
        );
    }
    assert_eq!(
        std::fs::read(folder.path().join("hordehall.db")).unwrap(),
        store
    );
    for _ in 0..2 {
        json_output(&mut map("check ours.map --png again.png"));
    }
    assert!(error_line(&mut map("import pond.txt -o nowhere/a.map")).contains("cannot be written"));
    std::fs::write(folder.path().join("new.tmx"), "\n").unwrap();
    assert_eq!(
        error_line(&mut map("check new.tmx")),
        "new.tmx is not a map: it is empty."
    );
    assert!(error_line(&mut map("check pond.png")).contains("is not a map"));
}

#[test]
fn guesses_are_written_as_a_legend_that_can_be_corrected() {
    let folder = TempDir::new().unwrap();
    for name in ["colours.tmx", "sheet.png"] {
        let drawn = Path::new(FIXTURES).join("drawn").join(name);
        std::fs::copy(drawn, folder.path().join(name)).unwrap();
    }
    let report = |arguments: &str| {
        let mut map = command("hordehall-server", &format!("map {arguments}"));
        json_output(map.current_dir(&folder))
    };
    let says_guessed = |report: &Value| report["warnings"].to_string().contains("guess");

    let guessed = report("import colours.tmx --write-legend");
    assert!(says_guessed(&guessed), "{guessed}");
    let settled = report("check colours.tmx");
    assert!(!says_guessed(&settled), "{settled}");
    assert_eq!(settled["terrain"], guessed["terrain"]);

    let legend = folder.path().join("colours.tmx.legend");
    let correction = std::fs::read_to_string(&legend)
        .unwrap()
        .replace("water", "ice");
    std::fs::write(&legend, &correction).unwrap();
    let corrected = report("import colours.tmx --write-legend");
    assert_eq!(corrected["terrain"].get("water"), None);
    assert_eq!(
        corrected["terrain"].get("ice"),
        Some(&guessed["terrain"]["water"])
    );
    assert_eq!(std::fs::read_to_string(&legend).unwrap(), correction);
}

#[test]
fn a_bare_grid_plays_with_the_lines_that_its_refusal_shows() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("room.txt");
    let grid = "#####\n#..~#\n#####\n";
    std::fs::write(&path, grid).unwrap();
    let check = || command("hordehall-server", &format!("map check {}", path.display()));

    let refusal = check().output().unwrap();
    assert_eq!(refusal.status.code(), Some(1));
    let said = String::from_utf8(refusal.stderr).unwrap();
    let header = &said[said.find("wrap = ").unwrap()..];
    std::fs::write(&path, format!("{header}{grid}")).unwrap();
    assert_eq!(
        json_output(&mut check())["terrain"],
        json!({ "grass": 2, "wall": 12, "water": 1 })
    );
}

#[tokio::test]
async fn a_map_dropped_into_the_folder_reaches_the_lobby_and_rooms_that_are_gathering() {
    let maps = TempDir::new().unwrap();
    let server = TestServer::start(&format!("--lockstep --maps {}", maps.path().display()));
    let ada = server.connect("Ada").await;
    let bo = server.connect("Bo").await;
    let code = ada.create("survivor").await;
    bo.send(ClientMessage::WatchMaps);
    bo.until_true(|state| !state.maps.is_empty()).await;

    let hexagonal = fixture("zlib.tmj").replace("orthogonal", "hexagonal");
    std::fs::write(maps.path().join("broken.tmj"), hexagonal).unwrap();
    std::fs::write(maps.path().join("Étang.TMX"), fixture("zstd.tmx")).unwrap();
    let card = bo
        .until(|state| {
            let card = state.maps.iter().find(|card| card.label.text == "Étang");
            card.cloned()
        })
        .await;
    assert_eq!(card.size, [4, 3]);
    assert_eq!(card.thumbnail.census().count(), 3);
    ada.room_where(|room| room.options[0].choices.contains(&card.label))
        .await;
    let report = "broken.tmj, line 1, column 1: this map is hexagonal";
    poll_until("the report", || server.log().contains(report)).await;

    ada.send(request::choose("map", &card.label.id));
    bo.join(&code).await;
    ada.start().await;
    assert_eq!(bo.first_map().await, card.thumbnail);
}

/// Returns a map in Pyxel Edit's text format, with three kinds of tile in no simple pattern.
fn largest_map() -> String {
    let mut text = String::from("tileswide 2048\ntileshigh 2048\nlayer 0\n");
    for y in 0..2048_u32 {
        for x in 0..2048 {
            let tile = (x * 31 + y * y + x * y / 7) % 3;
            text += &format!("{tile},");
        }
        text.push('\n');
    }
    text
}

#[tokio::test]
async fn the_largest_map_can_be_joined_saved_and_loaded_without_its_file() {
    let maps = TempDir::new().unwrap();
    std::fs::write(maps.path().join("vast.txt"), largest_map()).unwrap();
    std::fs::write(maps.path().join("vast.legend"), "grass=0 sand=1 dirt=2").unwrap();
    let mut server = TestServer::start(&format!("--lockstep --maps {}", maps.path().display()));
    let ada = server.connect("Ada").await;
    let bo = server.connect("Bo").await;
    let code = ada.create("survivor").await;
    ada.send(request::choose("map", "map:vast"));
    ada.start().await;
    bo.join(&code).await;
    Client::hold_input(&[&ada, &bo], Input::towards(1, 0), 30).await;
    let map = bo.first_map().await;
    assert_eq!(map.width(), 2048);
    assert_eq!(map.height(), 2048);
    assert_eq!(ada.save("vast").await, 30);

    std::fs::remove_file(maps.path().join("vast.txt")).unwrap();
    server.restart();
    let ada = server.connect("Ada").await;
    ada.load("vast").await;
    assert!(ada.first_map().await == map);
}
