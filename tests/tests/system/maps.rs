//! Maps from editors, through the real commands and a real server.

use std::path::Path;

use hordehall_shared::protocol::ClientMessage;
use hordehall_shared::survivor::Input;
use hordehall_tests::{Client, TestServer, command, complaint, eventually, json};
use serde_json::json;
use tempfile::TempDir;

fn fixture(name: &str) -> String {
    std::fs::read_to_string(
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("../server/fixtures/maps")
            .join(name),
    )
    .unwrap()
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
        json(&mut map(&format!("check pond.txt {legend} --png pond.png"))),
        report
    );
    assert!(
        std::fs::read(folder.path().join("pond.png"))
            .unwrap()
            .starts_with(b"\x89PNG")
    );
    json(&mut map(&format!(
        "import pond.txt -o ours.map {legend} --wrap"
    )));
    report["wraps"] = true.into();
    assert_eq!(json(&mut map("check ours.map")), report);

    let unwrapped = format!("import pond.txt -o ours.map {legend}");
    assert!(complaint(&mut map(&unwrapped)).contains("--overwrite"));
    assert_eq!(json(&mut map("check ours.map")), report);
    json(&mut map(&format!("{unwrapped} --overwrite")));
    assert_eq!(json(&mut map("check ours.map"))["wraps"], false);
    assert!(complaint(&mut map("import pond.txt -o ./pond.txt")).contains("is the map itself"));
    assert!(complaint(&mut map("import pond.txt -o nowhere/a.map")).contains("cannot be written"));
    std::fs::write(folder.path().join("new.tmx"), "\n").unwrap();
    assert_eq!(
        complaint(&mut map("check new.tmx")),
        "new.tmx is not a map: it is empty."
    );
    assert!(complaint(&mut map("check pond.png")).contains("is not a map"));
}

#[tokio::test]
async fn a_map_dropped_into_the_folder_reaches_the_lobby_and_rooms_that_are_gathering() {
    let maps = TempDir::new().unwrap();
    let server = TestServer::start(&format!("--lockstep --maps {}", maps.path().display()));
    let ada = server.connect("Ada").await;
    let bo = server.connect("Bo").await;
    let code = ada.create("survivor").await;
    bo.send(ClientMessage::WatchMaps);
    bo.until(|state| state.maps.first().map(drop)).await;

    std::fs::write(
        maps.path().join("broken.tmj"),
        fixture("zlib.tmj").replace("orthogonal", "hexagonal"),
    )
    .unwrap();
    std::fs::write(maps.path().join("Étang.TMX"), fixture("zstd.tmx")).unwrap();
    let card = bo
        .until(|state| {
            state
                .maps
                .iter()
                .find(|card| card.label.text == "Étang")
                .cloned()
        })
        .await;
    assert_eq!((card.size, card.thumbnail.census().count()), ([4, 3], 3));
    ada.room_where(|room| room.options[0].choices.contains(&card.label))
        .await;
    eventually("the report", async || {
        server
            .log()
            .contains("broken.tmj, line 1, column 1: this map is hexagonal")
            .then_some(())
    })
    .await;

    ada.send(ClientMessage::Choose {
        option: "map".into(),
        choice: card.label.id,
    });
    bo.join(&code).await;
    ada.start().await;
    assert_eq!(
        bo.until(|state| Some(state.survivor.as_ref()?.setup().levels[0].map.clone()))
            .await,
        card.thumbnail
    );
}

#[tokio::test]
async fn the_largest_map_can_be_joined_saved_and_loaded_without_its_file() {
    let maps = TempDir::new().unwrap();
    let row = |y: u32| {
        (0..2048_u32)
            .map(|x| format!("{},", (x * 31 + y * y + x * y / 7) % 3))
            .collect::<String>()
            + "\n"
    };
    let rows: String = (0..2048).map(row).collect();
    std::fs::write(
        maps.path().join("vast.txt"),
        format!("tileswide 2048\ntileshigh 2048\nlayer 0\n{rows}"),
    )
    .unwrap();
    std::fs::write(maps.path().join("vast.legend"), "grass=0 sand=1 dirt=2").unwrap();
    let mut server = TestServer::start(&format!("--lockstep --maps {}", maps.path().display()));
    let ada = server.connect("Ada").await;
    let bo = server.connect("Bo").await;
    let code = ada.create("survivor").await;
    ada.send(ClientMessage::Choose {
        option: "map".into(),
        choice: "map:vast".into(),
    });
    ada.start().await;
    bo.join(&code).await;
    Client::play(&[&ada, &bo], &vec![vec![Input::towards(1, 0); 2]; 30]).await;
    let map_of = async |client: &Client| {
        client
            .until(|state| Some(state.survivor.as_ref()?.setup().levels[0].map.clone()))
            .await
    };
    let map = map_of(&bo).await;
    assert_eq!(
        (map.width(), map.height(), ada.save("vast").await),
        (2048, 2048, 30)
    );

    std::fs::remove_file(maps.path().join("vast.txt")).unwrap();
    server.restart();
    let ada = server.connect("Ada").await;
    ada.enter(ClientMessage::Load {
        slot: "vast".into(),
    })
    .await;
    assert!(map_of(&ada).await == map);
}
