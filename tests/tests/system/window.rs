//! The real window, driven by real key presses and clicks.

use hordehall_link::Keys;
use hordehall_server::folder::DataFolder;
use hordehall_shared::games::Seat;
use hordehall_shared::protocol::{ClientMessage, Phase};
use hordehall_shared::survivor::space::PIXEL;
use hordehall_tests::{Client, Desktop, TestServer, command, complaint, eventually, json};
use tempfile::TempDir;

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver; ./check installs them"]
async fn real_key_presses_move_the_hero_on_the_server_and_fire_its_attack() {
    let server = TestServer::start("");
    let desktop = Desktop::open();
    let bo = server.connect("Bo").await;
    let code = bo.create("survivor").await;
    let arguments = format!("--name Ada --join {} --room {code}", server.address);
    let _window = desktop.launch(&server.computer("ada"), &arguments).await;
    bo.start().await;
    // Until the window draws the match, keys would go to its menus.
    bo.snapshot_where(|snapshot| snapshot.receipts[1].applied > 0)
        .await;

    let ways = [("d", 1, 0), ("s", 0, 1), ("a", -1, 0), ("w", 0, -1)];
    let arrows = ["Right", "Down", "Left", "Up"]
        .into_iter()
        .zip(ways)
        .map(|(key, (_, x, y))| (key, x, y));
    for (key, x, y) in ways.into_iter().chain(arrows) {
        let from = bo.snapshot().await.heroes[1].at;
        desktop.act(&format!("keydown {key}"));
        bo.snapshot_where(|snapshot| {
            let moved = snapshot.heroes[1].at - from;
            moved.x * x + moved.y * y > 16 * PIXEL
        })
        .await;
        desktop.act(&format!("keyup {key}"));
    }

    desktop.act("keydown space");
    bo.snapshot_where(|snapshot| snapshot.heroes[1].attack_cooldown > 0)
        .await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver; ./check installs them"]
async fn one_click_plays_alone_a_second_window_joins_it_and_typing_a_slots_name_saves() {
    let data = TempDir::new().unwrap();
    let first = Desktop::open();
    let second = Desktop::open();
    let folder = DataFolder::new(Some(data.path().into())).unwrap();
    let mut first_window = first.launch(data.path(), "").await;
    let server = eventually("Play to start a server", async || {
        first.act("mousemove 600 274 mousemove 640 274 click 1");
        folder.running_server()
    });
    let keys = Keys::open(data.path()).unwrap();
    let eve = Client::connect(
        server.await.addresses().unwrap()[0],
        keys.claim(&"Eve".parse().unwrap()).unwrap(),
    )
    .await;
    let room = eve
        .until(|state| {
            state
                .rooms
                .as_ref()?
                .first()
                .filter(|room| room.status != "Gathering")
                .cloned()
        })
        .await;
    eve.enter(ClientMessage::JoinRoom {
        code: room.code.clone(),
        watch: true,
    })
    .await;
    eve.snapshot_where(|snapshot| snapshot.receipts[0].applied > 0)
        .await;

    first.act("key Escape");
    eve.room_where(|room| room.phase == Phase::Paused).await;
    let _second_window = second
        .launch(data.path(), &format!("--room {}", room.code))
        .await;
    let both = eve.room_where(|room| room.players() == 2).await;
    assert_eq!(
        both.holder(Seat(1)),
        Some(format!("{} 2", keys.nickname()).as_str())
    );

    // Nothing outside the window shows that its form is open, so this types until a save appears.
    let slot = eventually("the slot", async || {
        first.act("key F5 ctrl+a w a s d Return");
        json(command("hordehall-server", "saves list --data").arg(data.path()))
            .get(0)
            .cloned()
    })
    .await;
    assert_eq!(slot["owner"], keys.nickname());
    assert_eq!(slot["tick"], eve.snapshot().await.status.tick.0);

    assert!(first_window.terminate());
    eve.becomes(hordehall_link::Status::Reconnecting).await;
    assert!(eve.link.state().interruption.contains("This room is saved"));
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver; ./check installs them"]
async fn an_invite_and_a_password_lead_into_a_room_and_the_window_finds_it_again_after_a_restart() {
    let mut server = TestServer::with_settings("", "password = \"sesame\"");
    let desktop = Desktop::open();
    let bo = Client::connect(
        server.address,
        server.identity("bo", "Bo").with_password(Some("sesame")),
    )
    .await;
    let code = bo
        .enter(ClientMessage::CreatePrivateRoom {
            game: "survivor".into(),
        })
        .await;
    let arguments = format!("--name Ada --join {}#{code}", server.address);
    assert!(
        complaint(&mut desktop.game(&server.computer("ada"), &arguments)).contains("--password")
    );
    let _window = desktop
        .launch(
            &server.computer("ada"),
            &format!("{arguments} --password sesame"),
        )
        .await;
    bo.start().await;
    bo.snapshot_where(|snapshot| snapshot.receipts[1].applied > 0)
        .await;

    assert!(server.process.terminate());
    server.come_back();
    bo.room_where(|room| room.recovered && room.players() == 2)
        .await;
    eventually("Enter to resume", async || {
        desktop.act("key Return");
        bo.link
            .state()
            .room
            .as_ref()
            .filter(|room| room.countdown.is_some() || !room.recovered)
            .map(drop)
    })
    .await;
}

#[test]
#[ignore = "needs Xvfb; ./check installs it"]
fn no_graphics_driver_is_one_clear_message() {
    let data = TempDir::new().unwrap();
    let desktop = Desktop::open();
    let mut window = desktop.game(data.path(), "");
    for drivers in [
        "VK_DRIVER_FILES",
        "VK_ICD_FILENAMES",
        "__EGL_VENDOR_LIBRARY_FILENAMES",
    ] {
        window.env(drivers, data.path().join("none.json"));
    }
    assert!(complaint(&mut window).starts_with("No graphics driver"));
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver; ./check installs them"]
async fn the_workshop_survives_its_robots_and_exports_a_diagram() {
    let data = TempDir::new().unwrap();
    let desktop = Desktop::open();
    std::fs::write(
        data.path().join("Cat.java"),
        "class Cat extends Pet {} class Pet {}",
    )
    .unwrap();
    let _window = desktop
        .launch_as(desktop.game(data.path(), "").current_dir(data.path()))
        .await;
    let click = |place: &str| {
        desktop.act(&format!(
            "mousemove 0 0 sleep 0.1 mousemove {place} sleep 0.2 click 1 sleep 0.3"
        ));
    };
    // Nothing outside the window shows which screen is up, so this goes round until the file appears.
    let svg = eventually("the diagram", async || {
        desktop.act("key --delay 200 Escape Escape Escape");
        ["1070 690", "640 358"].into_iter().for_each(click);
        desktop.act("key --delay 200 s space n r Escape");
        ["640 452", "970 630", "456 680", "970 630"]
            .into_iter()
            .for_each(click);
        std::fs::read_to_string(data.path().join("diagram.svg"))
            .ok()
            .filter(|svg| svg.ends_with("</svg>\n"))
    });
    assert!(svg.await.contains(">Cat<"));
}
