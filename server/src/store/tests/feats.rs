//! These tests check each player's progress, and the boards that expire.

use hordehall_shared::games::Count;

use super::*;

on_both!(
    runs_add_up_and_one_that_is_loaded_and_finished_again_adds_nothing,
    an_import_never_lowers_a_count_and_keeps_to_the_limits,
    a_removed_player_has_no_progress_left,
    a_days_board_goes_once_its_time_is_up,
);

async fn kills_of(store: &Store, player: &str) -> Option<[u64; 2]> {
    let counts = store.counts(&name(player)).await.unwrap();
    let count = counts.get(survivor::GAME.id())?.get("kills")?;
    Some([count.total, count.best])
}

async fn runs_add_up_and_one_that_is_loaded_and_finished_again_adds_nothing(store: &Store) {
    let run = GameId::random();
    credit_kills(store, "Ada", run, 30).await;
    credit_kills(store, "ADA", GameId::random(), 20).await;
    assert_eq!(kills_of(store, "Ada").await, Some([50, 30]));

    credit_kills(store, "Ada", run, 40).await;
    assert_eq!(kills_of(store, "Ada").await, Some([50, 40]));
    assert_eq!(kills_of(store, "Bo").await, None);

    credit_kills(store, "Ada", GameId::random(), u64::MAX).await;
    assert_eq!(kills_of(store, "Ada").await, Some([i64::MAX as u64; 2]));
}

async fn an_import_never_lowers_a_count_and_keeps_to_the_limits(store: &Store) {
    credit_kills(store, "Ada", GameId::random(), 30).await;
    let count = Count { total: 40, best: 5 };
    let wrong_keys = ["a\0".to_owned(), "a".repeat(101)];
    let many_keys = (0..2100).map(|nth| format!("made up {nth}"));
    let keys = many_keys.chain(wrong_keys.clone()).chain(["kills".into()]);
    let counts = keys.map(|key| (key, count)).collect();
    let games = CountsByGame::from([(survivor::GAME.id().to_owned(), counts)]);
    for _ in 0..2 {
        let imported = store.import_counts(name("Ada"), games.clone());
        imported.await.unwrap();
    }

    assert_eq!(kills_of(store, "Ada").await, Some([40, 30]));
    let kept = &store.counts(&name("Ada")).await.unwrap()[survivor::GAME.id()];
    assert_eq!(kept.len(), 2000);
    assert!(!wrong_keys.iter().any(|key| kept.contains_key(key)));
}

async fn a_removed_player_has_no_progress_left(store: &Store) {
    credit_kills(store, "Ada", GameId::random(), 30).await;
    store.remove_player(&name("Ada")).await.unwrap();
    // A run that she was in may end afterwards.
    credit_kills(store, "Ada", GameId::random(), 30).await;

    assert_eq!(count(store, "SELECT COUNT(*) FROM feats").await, 0);
    assert_eq!(count(store, "SELECT COUNT(*) FROM credited_runs").await, 0);
}

async fn a_days_board_goes_once_its_time_is_up(store: &Store) {
    let row = BoardRow {
        names: vec!["Ada".into()],
        score: 1,
        note: String::new(),
        loaded: false,
    };
    let of_the_day = Score {
        run: GameId::random(),
        mode: Label::new("day", "Day"),
        row: row.clone(),
        days_kept: Some(7),
    };
    store.record(survivor::GAME, of_the_day).await.unwrap();
    record(store, GameId::random(), row.clone()).await;
    assert_eq!(store.boards().await.unwrap().len(), 2);

    let eight_days_on = "UPDATE results SET expires_at = expires_at - 8 * 86400";
    execute(store, eight_days_on).await;
    record(store, GameId::random(), row).await;
    let boards = store.boards().await.unwrap();
    assert_eq!(boards.len(), 1);
    assert_eq!(boards[0].mode.id, "m");
}
