//! These tests check names, bans, ratings and the leaderboards.

use hordehall_shared::protocol::Board;

use super::*;
use crate::address::ClientAddress;

on_both!(
    a_name_belongs_to_its_first_key_however_it_is_spelled,
    a_board_keeps_its_ten_best_and_each_team_size_has_its_own,
    a_ban_follows_the_key_until_it_is_lifted,
    a_game_is_rated_once,
    a_run_has_one_row_which_no_copy_takes_from_its_team,
);

fn scores(board: &Board) -> Vec<u64> {
    board.rows.iter().map(|row| row.score).collect()
}

async fn a_name_belongs_to_its_first_key_however_it_is_spelled(store: &Store) {
    let by_ada = store
        .claim_name(&name(" ADA "), ADAS_KEY, HERE)
        .await
        .unwrap();
    assert_eq!(by_ada.unwrap().as_str(), "Ada");

    let by_bo = store.claim_name(&name("ada"), BOS_KEY, HERE).await.unwrap();
    assert_eq!(by_bo, None);
}

/// The second time is a retry, as after an answer that was lost.
async fn record_twice(store: &Store, team_size: usize, score: u64) {
    for _ in 0..2 {
        let id = GameId::of_bytes(format!("{team_size} {score}").as_bytes());
        let row = BoardRow {
            names: vec!["'); --".into(); team_size],
            score,
            note: String::new(),
            loaded: false,
        };
        record(store, id, row).await;
    }
}

async fn a_board_keeps_its_ten_best_and_each_team_size_has_its_own(store: &Store) {
    // This gives the scores from 0 to 14, out of order.
    for index in 0..15 {
        record_twice(store, 1, index * 7 % 15).await;
    }
    record_twice(store, 2, 1).await;

    let boards = store.boards().await.unwrap();
    let by_board: Vec<Vec<u64>> = boards.iter().map(scores).collect();
    assert_eq!(by_board, [(5..15).rev().collect(), vec![1]]);
}

async fn ban_on(store: &Store, player: &str, key: [u8; 32]) -> Option<String> {
    let here = ClientAddress::THIS_COMPUTER;
    store.ban_on(&name(player), key, here).await.unwrap()
}

async fn a_ban_follows_the_key_until_it_is_lifted(store: &Store) {
    let ada = Banned::Player(name("Ada"));
    store.ban(&ada, "rude").await.unwrap();
    let under_new_name = ban_on(store, "Ada again", ADAS_KEY).await;
    assert_eq!(under_new_name.as_deref(), Some("rude"));
    assert_eq!(ban_on(store, "Bo", BOS_KEY).await, None);
    assert_eq!(store.bans().await.unwrap()[0].who, "Ada");

    store.unban(&ada).await.unwrap();
    assert_eq!(ban_on(store, "Ada", ADAS_KEY).await, None);
}

async fn a_game_is_rated_once(store: &Store) {
    let against_bo = ada_beats(Participant::Person(name("Bo")));
    store.rate(against_bo.clone()).await.unwrap();
    store.rate(against_bo).await.unwrap();
    store.rate(ada_beats(bot("level3", 1216.0))).await.unwrap();

    let records = store.records(&name("Ada")).await.unwrap();
    assert_eq!(records[0].rating, 1232);
    assert_eq!(records[0].beaten, ["level3"]);

    let boards = store.boards().await.unwrap();
    assert_eq!(scores(&boards[0]), [1232, 1184]);
}

async fn a_run_has_one_row_which_no_copy_takes_from_its_team(store: &Store) {
    let run = GameId::random();
    for (who, score, loaded, kept) in [
        ("Bo", 9, true, "Bo 9"),
        ("Ada", 5, false, "Ada 5"),
        ("Bo", 20, true, "Ada 5"),
        ("Ada", 4, true, "Ada 5"),
        ("Ada", 7, true, "Ada 7"),
    ] {
        let row = BoardRow {
            names: vec![who.into()],
            score,
            note: String::new(),
            loaded,
        };
        record(store, run, row).await;

        let rows = store.boards().await.unwrap().remove(0).rows;
        let show = |row: &BoardRow| format!("{} {}", row.names[0], row.score);
        assert_eq!(rows.iter().map(show).collect::<Vec<_>>(), [kept]);
    }
}
