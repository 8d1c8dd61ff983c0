//! What a player has done stays with their name, unlocks things, and goes on the right board.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use hordehall_shared::protocol::{Board, ClientMessage, Journal};
use hordehall_shared::survivor::Input;
use hordehall_tests::{Client, TestServer, eventually, request};

async fn journal_of(player: &Client) -> Journal {
    player.send(ClientMessage::ListJournals);
    player.until(|state| state.journals.first().cloned()).await
}

fn has_played(journal: &Journal) -> bool {
    journal.quests.iter().any(|quest| quest.have > 0)
}

async fn begin(player: &Client, choices: &[(&str, &str)]) {
    player.create("survivor").await;
    for (option, choice) in choices {
        player.send(request::choose(option, choice));
    }
    player.start().await;
}

async fn lose(player: &Client, choices: &[(&str, &str)]) {
    begin(player, choices).await;
    assert!(!Client::hold_input(&[player], Input::IDLE, 7200).await);
    player.until_true(|state| state.gains.is_some()).await;
}

async fn boards_where(player: &Client, holds: impl Fn(&[Board]) -> bool) -> Arc<[Board]> {
    eventually("the boards", async || {
        player.send(ClientMessage::ListBoards);
        let boards = player.until(|state| state.boards.clone()).await;
        holds(&boards).then(|| boards.to_vec().into())
    })
    .await
}

#[tokio::test]
async fn a_run_adds_to_its_players_journal_which_outlasts_a_restart_and_goes_with_an_export() {
    let mut server = TestServer::lockstep();
    let ada = server.connect("Ada").await;
    assert!(!has_played(&journal_of(&ada).await));
    begin(&ada, &[]).await;
    ada.save("mine").await;
    ada.leave().await;

    lose(&ada, &[]).await;
    let gains = ada.until(|state| state.gains.clone()).await;
    assert!(gains.found.iter().any(|thing| thing.id == "slime"));
    let journal = journal_of(&ada).await;
    assert!(has_played(&journal));

    server.restart();
    assert_eq!(journal_of(&server.connect("Ada").await).await, journal);
    assert!(!has_played(&journal_of(&server.connect("Bo").await).await));

    let file = server.data().join("mine.hhslot");
    let mut export = server.command("saves export Ada mine");
    assert!(export.arg(&file).output().unwrap().status.success());
    let other = TestServer::lockstep();
    let mut import = other.command("saves import");
    assert!(import.arg(&file).output().unwrap().status.success());
    let ada = Client::connect(other.address, server.identity("ada", "Ada")).await;
    assert_eq!(journal_of(&ada).await, journal);
}

#[tokio::test]
async fn a_locked_hero_or_map_is_played_only_once_the_owner_opens_everything() {
    let server = TestServer::lockstep();
    let ada = server.connect("Ada").await;
    ada.send(request::prefer("gambler"));
    begin(&ada, &[]).await;
    assert_eq!(ada.snapshot().await.builds[0].kind, 0);
    ada.leave().await;

    ada.create("survivor").await;
    ada.send(request::choose("map", "map:dunes"));
    let refusal = ada.refusal_of(ClientMessage::Start).await;
    assert!(refusal.text.starts_with("Nobody here has unlocked"));
    ada.send(request::choose("unlocks", "all"));
    ada.start().await;
    assert_eq!(ada.snapshot().await.builds[0].kind, 7);
}

#[tokio::test]
async fn the_daily_run_has_a_seed_a_twist_and_a_board_of_its_own() {
    let server = TestServer::lockstep();
    let ada = server.connect("Ada").await;
    begin(&ada, &[]).await;
    let ground_of_servers_seed = ada.first_map().await;
    ada.leave().await;

    lose(&ada, &[("map", "daily")]).await;
    assert!(ada.first_map().await != ground_of_servers_seed);
    let twists = ada.until(|state| Some(state.survivor.as_ref()?.setup().run_twists.len()));
    assert_eq!(twists.await, 1);
    let boards = boards_where(&ada, |boards| !boards.is_empty()).await;
    assert!(boards[0].mode.text.starts_with("Daily run: "));
}

#[tokio::test]
async fn a_score_of_the_first_release_stays_as_an_earlier_season() {
    let mut server = TestServer::lockstep();
    assert!(server.process.terminate());
    fs::remove_dir_all(server.data()).unwrap();
    fs::create_dir(server.data()).unwrap();
    let old = Path::new(env!("CARGO_MANIFEST_DIR")).join("releases/0.1.0/hordehall.db");
    fs::copy(old, server.data().join("hordehall.db")).unwrap();
    let as_it_was_stored = "
        INSERT INTO results
            (id, game, mode, mode_title, team_size, score, note, players, loaded, finished_at)
        VALUES ('old', 'survivor', 'campaign/normal', 'Campaign, normal', 1, 9, 'Won', 'Bo', 0, 1)";
    let insert = sqlx::query(as_it_was_stored);
    insert.execute(&mut server.database().await).await.unwrap();
    server.restart();
    let zoe = server.connect("Zoe").await;
    lose(&zoe, &[]).await;

    let is_campaign = |board: &&Board| board.mode.id.starts_with("campaign");
    let has_both = |boards: &[Board]| boards.iter().filter(is_campaign).count() == 2;
    let boards = boards_where(&zoe, has_both).await;
    let rows = boards
        .iter()
        .filter(is_campaign)
        .map(|board| format!("{}: {}", board.mode.text, board.rows[0].names[0]));
    assert_eq!(
        rows.collect::<Vec<_>>(),
        [
            "Campaign, normal: Zoe",
            "Campaign, normal (earlier season): Bo"
        ]
    );
}

#[tokio::test]
async fn a_map_that_only_has_a_built_ins_name_does_not_share_its_board() {
    let mut server = TestServer::lockstep();
    lose(&server.connect("Ada").await, &[("map", "map:meadow")]).await;

    let maps = server.data().join("maps");
    fs::create_dir_all(&maps).unwrap();
    let plain = "name=Mossy Meadow\nwrap=yes\nspawn=0,0\n[legend]\n.=grass\n[grid]\n.";
    fs::write(maps.join("meadow.map"), plain).unwrap();
    server.restart();
    let bo = server.connect("Bo").await;
    lose(&bo, &[("map", "map:meadow")]).await;

    let boards = boards_where(&bo, |boards| boards.len() == 2).await;
    for board in boards.iter() {
        assert_eq!(board.rows.len(), 1);
        let is_adas = board.rows[0].names == ["Ada"];
        assert_eq!(board.mode.text.ends_with("(earlier season)"), is_adas);
    }
}
