//! These tests check slots, rooms' autosaves, and the attachments that they share.

use futures_util::future::join_all;
use hordehall_shared::protocol::BoardRow;

use super::*;

on_both!(
    autosaves_are_pruned_in_the_order_that_they_were_made,
    a_removed_player_leaves_only_what_others_share,
    a_slot_is_overwritten_only_on_request,
    nobody_reaches_another_players_slot,
    renaming_never_replaces_another_slot_and_any_name_is_just_text,
    an_attachment_is_kept_once_and_for_as_long_as_a_slot_needs_it,
    a_refused_write_does_not_undo_the_others_in_its_batch,
    a_rooms_autosave_follows_its_attachments_and_ends_as_a_slot,
);

async fn slot_names(store: &Store, owner: &str) -> Vec<String> {
    let slots = store.slots(Some(&name(owner))).await.unwrap();
    slots.into_iter().map(|slot| slot.summary.name).collect()
}

async fn rename(store: &Store, owner: &str, from: &str, to: &str) -> Result<(), StoreError> {
    store
        .rename_slot(&name(owner), &name(from), &name(to))
        .await
}

async fn attachment_count(store: &Store) -> i64 {
    count(store, "SELECT COUNT(*) FROM attachments").await
}

async fn a_slot_is_overwritten_only_on_request(store: &Store) {
    let ada = name("Ada");
    add_slot(store, "Ada", "Run", sample(1, &[])).await;

    let refused = store
        .save_slot(&ada, &name("RUN"), sample(2, &[]), false)
        .await;
    assert!(matches!(refused, Err(StoreError::SlotExists(_))));
    assert_eq!(slot_state(store, "Ada", "run").await.unwrap(), 1);

    store
        .save_slot(&ada, &name("Run"), sample(3, &[]), true)
        .await
        .unwrap();
    assert_eq!(slot_state(store, "Ada", "run").await.unwrap(), 3);
    assert_eq!(slot_names(store, "Ada").await, ["Run"]);
}

async fn nobody_reaches_another_players_slot(store: &Store) {
    let bo = name("Bo");
    let run = name("Run");
    add_slot(store, "Ada", "Run", sample(1, &[])).await;
    assert!(slot_names(store, "Bo").await.is_empty());

    let read = slot_state(store, "Bo", "Run").await;
    assert!(matches!(read, Err(StoreError::NoSuchSlot(_))));
    let deleted = store.delete_slot(&bo, &run).await;
    assert!(matches!(deleted, Err(StoreError::NoSuchSlot(_))));
    let renamed = rename(store, "Bo", "Run", "Mine").await;
    assert!(matches!(renamed, Err(StoreError::NoSuchSlot(_))));

    store
        .save_slot(&bo, &run, sample(2, &[]), true)
        .await
        .unwrap();
    assert_eq!(slot_state(store, "Ada", "Run").await.unwrap(), 1);
}

async fn renaming_never_replaces_another_slot_and_any_name_is_just_text(store: &Store) {
    let odd = "../x'; DROP TABLE slots; --";
    add_slot(store, "Ada", "a", sample(1, &[])).await;
    add_slot(store, "Ada", "b", sample(2, &[])).await;

    let refused = rename(store, "Ada", "a", "B").await;
    assert!(matches!(refused, Err(StoreError::SlotExists(_))));

    rename(store, "Ada", "b", "B").await.unwrap();
    rename(store, "Ada", "a", odd).await.unwrap();
    let mut names = slot_names(store, "Ada").await;
    names.sort();
    assert_eq!(names, [odd, "B"]);
    assert_eq!(slot_state(store, "Ada", odd).await.unwrap(), 1);
}

async fn an_attachment_is_kept_once_and_for_as_long_as_a_slot_needs_it(store: &Store) {
    add_slot(store, "Ada", "a", sample(1, &["tuning", "meadow"])).await;
    add_slot(store, "Ada", "b", sample(2, &["tuning", "keep"])).await;
    assert_eq!(attachment_count(store).await, 3);

    store.delete_slot(&name("Ada"), &name("a")).await.unwrap();
    assert_eq!(attachment_count(store).await, 2);
    assert_eq!(slot_state(store, "Ada", "b").await.unwrap(), 2);
}

async fn a_refused_write_does_not_undo_the_others_in_its_batch(store: &Store) {
    let ada = name("Ada");
    let a = name("a");
    let b = name("b");
    let outcomes = join_all([
        store.save_slot(&ada, &a, sample(1, &[]), false),
        store.save_slot(&ada, &a, sample(2, &[]), false),
        store.save_slot(&ada, &b, sample(3, &[]), false),
    ])
    .await;

    let succeeded: Vec<bool> = outcomes.iter().map(Result::is_ok).collect();
    assert_eq!(succeeded, [true, false, true]);
    assert_eq!(slot_state(store, "Ada", "a").await.unwrap(), 1);
    assert_eq!(slot_state(store, "Ada", "b").await.unwrap(), 3);
}

async fn a_rooms_autosave_follows_its_attachments_and_ends_as_a_slot(store: &Store) {
    let room = code("KTPW");
    for (step, map) in [(1, "meadow"), (2, "meadow"), (3, "keep")] {
        autosave(store, room, sample(step, &["tuning", map])).await;
        assert_eq!(room_state(store, room).await, step);
    }

    let players = vec![name("Ada"), name("Stranger")];
    let unfinished = Some((players, left_by(room, sample(4, &["keep"]))));
    store.close_room(room, None, unfinished).await.unwrap();
    assert_eq!(store.room_codes().await.unwrap(), []);
    assert_eq!(attachment_count(store).await, 1);
    assert_eq!(slot_state(store, "Ada", "Autosave KTPW").await.unwrap(), 4);
}

async fn autosaves_are_pruned_in_the_order_that_they_were_made(store: &Store) {
    let rooms = [
        "ZZZZ", "BBBB", "XXXX", "CCCC", "WWWW", "DDDD", "TTTT", "FFFF",
    ];
    for room in rooms {
        // The clock goes back between them.
        execute(store, "UPDATE slots SET saved_at = saved_at + 100").await;
        let unfinished = Some((vec![name("Ada")], left_by(code(room), sample(1, &[]))));
        store
            .close_room(code(room), None, unfinished)
            .await
            .unwrap();
    }
    let slots = store.slots(None).await.unwrap();
    let mut kept: Vec<&str> = slots.iter().map(|slot| &slot.summary.name[9..]).collect();
    kept.sort_unstable();
    assert_eq!(kept, ["CCCC", "DDDD", "FFFF", "TTTT", "WWWW"]);
}

async fn a_removed_player_leaves_only_what_others_share(store: &Store) {
    add_slot(store, "Ada", "Mine", sample(1, &["hers", "both"])).await;
    add_slot(store, "Bo", "Mine", sample(2, &["both"])).await;
    store.rate(ada_beats(bot("level1", 500.0))).await.unwrap();
    for team in [&["Ada"][..], &["Bo", "Ada"], &["Adam"]] {
        let row = BoardRow {
            names: team.iter().map(ToString::to_string).collect(),
            score: 1,
            note: String::new(),
            loaded: false,
        };
        record(store, GameId::random(), row).await;
    }
    let belongings = store.belongings(&name("ada")).await.unwrap();
    assert_eq!(belongings.leaderboard_rows, 2);

    store.remove_player(&name("ada")).await.unwrap();
    // A game that she was in may end afterwards, and still counts for the others.
    store
        .rate(ada_beats(Participant::Person(name("Bo"))))
        .await
        .unwrap();

    let boards = store.boards().await.unwrap();
    let rows = boards.iter().flat_map(|board| &board.rows);
    let teams: Vec<String> = rows.map(|row| row.names.join(" ")).collect();
    assert_eq!(teams, ["Adam", "Bo (removed)", "Bo"]);
    assert_eq!(attachment_count(store).await, 1);
    assert_eq!(slot_state(store, "Bo", "Mine").await.unwrap(), 2);
}
