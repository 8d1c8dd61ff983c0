//! Names from outside reach the terminal and the log as text.

use std::fs;

use hordehall_tests::{TestServer, command, error_line, poll_until};
use tempfile::TempDir;

const NASTY: &str = "a\x1b[2J\nERROR b\u{9b}";
const SPELLED_OUT: &str = r"a\u001b[2J\u000aERROR b\u009b";

#[test]
fn a_files_name_and_a_tilesets_path_stay_text_on_the_terminal() {
    let folder = TempDir::new().unwrap();
    let check = |name: &str, text: &str| {
        let file = folder.path().join(name);
        fs::write(&file, text).unwrap();
        let mut check = command("hordehall-server", "map check");
        let output = check.arg(file).output().unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };

    let tiled = serde_json::json!({
        "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8,
        "tilesets": [{ "firstgid": 1, "source": NASTY }],
        "layers": [{ "type": "tilelayer", "width": 1, "height": 1, "data": [1] }],
    });
    for printed in [
        check(&format!("{NASTY}.map"), "[grid]\n?"),
        check("tiled.json", &tiled.to_string()),
    ] {
        assert!(printed.contains("a\\u001b[2J"), "{printed:?}");
        assert!(!printed.contains(['\x1b', '\u{9b}']), "{printed:?}");
        assert!(!printed.contains("\nERROR"), "{printed:?}");
    }

    let mut import = command("hordehall-server", "saves export Ada x --data");
    import.arg(folder.path().join(NASTY)).arg("out");
    assert!(error_line(&mut import).contains(SPELLED_OUT));
}

#[tokio::test]
async fn a_files_name_stays_text_in_the_log() {
    let server = TestServer::start("");
    let maps = server.data().join("maps");
    fs::write(maps.join(format!("{NASTY}.map")), "[grid]\n?").unwrap();
    poll_until("the warning", || server.log().contains(SPELLED_OUT)).await;
    assert!(!server.log().contains(['\x1b', '\u{9b}']));
}

#[tokio::test]
async fn the_names_in_a_slot_stay_text_in_the_list() {
    let server = TestServer::start("");
    let ada = server.connect("Ada").await;
    ada.create("survivor").await;
    ada.start().await;
    ada.save("Friday").await;
    let update = sqlx::query("UPDATE slots SET level = $1, players = $1").bind(NASTY);
    update.execute(&mut server.database().await).await.unwrap();

    let table = server.run("saves list");
    assert_eq!(table.lines().count(), 2, "{table}");
    assert!(table.contains(SPELLED_OUT), "{table}");
    let json = server.run("saves list --json");
    assert!(json.is_ascii());
    let slots: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!(slots[0]["level"], NASTY);
}
