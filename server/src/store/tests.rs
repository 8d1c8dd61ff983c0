use hordehall_shared::names::{Name, PlayerName};
use tempfile::TempDir;

use super::document::tests::sample;
use super::*;

fn name<const MAX: usize>(typed: &str) -> Name<MAX> {
    typed.parse().unwrap()
}

/// A store that knows Ada and Bo, in a folder whose name would trip up a careless URL.
async fn store() -> (Store, DataFolder, TempDir) {
    let root = TempDir::new().unwrap();
    let folder = DataFolder::new(Some(root.path().join("my dätä %41 #1 &="))).unwrap();
    std::fs::create_dir(folder.path()).unwrap();
    let store = Store::open(&folder, Limits::default()).await.unwrap();
    for (player, key) in [("Ada", 1), ("Bo", 2)] {
        store.claim_name(&name(player), [key; 32]).await.unwrap().unwrap();
    }
    assert!(folder.database().is_file());
    (store, folder, root)
}

async fn state(store: &Store, owner: &str, slot: &str) -> Result<u32, StoreError> {
    Ok(store.read_slot(&name(owner), &name(slot)).await?.unpack(Limits::default()).unwrap().state().unwrap())
}

async fn slot_names(store: &Store, owner: &str) -> Vec<String> {
    let slots = store.slots(Some(&name(owner))).await.unwrap();
    slots.into_iter().map(|slot| slot.summary.name).collect()
}

async fn attachment_count(store: &Store) -> i64 {
    sqlx::query_scalar("SELECT COUNT(*) FROM attachments").fetch_one(&store.pool).await.unwrap()
}

#[tokio::test]
async fn a_name_belongs_to_its_first_key_however_it_is_spelled() {
    let (store, ..) = &store().await;
    let again: Option<PlayerName> = store.claim_name(&name(" ADA "), [1; 32]).await.unwrap();
    assert_eq!(again.unwrap().as_str(), "Ada");
    assert_eq!(store.claim_name(&name("ada"), [2; 32]).await.unwrap(), None);
}

#[tokio::test]
async fn a_slot_is_overwritten_only_on_request() {
    let (store, ..) = &store().await;
    store.save_slot(&name("Ada"), &name("Run"), sample(1, &[]), false).await.unwrap();
    let refused = store.save_slot(&name("Ada"), &name("RUN"), sample(2, &[]), false).await;
    assert!(matches!(refused, Err(StoreError::SlotExists(_))));
    assert_eq!(state(store, "Ada", "run").await.unwrap(), 1);
    store.save_slot(&name("Ada"), &name("Run"), sample(3, &[]), true).await.unwrap();
    assert_eq!(state(store, "Ada", "run").await.unwrap(), 3);
    assert_eq!(slot_names(store, "Ada").await, ["Run"]);
}

#[tokio::test]
async fn nobody_reaches_another_players_slot() {
    let (store, ..) = &store().await;
    let (bo, run) = (name("Bo"), name("Run"));
    store.save_slot(&name("Ada"), &run, sample(1, &[]), false).await.unwrap();
    assert!(slot_names(store, "Bo").await.is_empty());
    assert!(matches!(state(store, "Bo", "Run").await, Err(StoreError::NoSuchSlot(_))));
    assert!(matches!(store.delete_slot(&bo, &run).await, Err(StoreError::NoSuchSlot(_))));
    assert!(matches!(store.rename_slot(&bo, &run, &name("Mine")).await, Err(StoreError::NoSuchSlot(_))));
    store.save_slot(&bo, &run, sample(2, &[]), true).await.unwrap();
    assert_eq!(state(store, "Ada", "Run").await.unwrap(), 1);
}

#[tokio::test]
async fn renaming_never_replaces_another_slot_and_any_name_is_just_text() {
    let (store, ..) = &store().await;
    let (ada, odd) = (name("Ada"), "../x'; DROP TABLE slots; --");
    store.save_slot(&ada, &name("a"), sample(1, &[]), false).await.unwrap();
    store.save_slot(&ada, &name("b"), sample(2, &[]), false).await.unwrap();
    assert!(matches!(store.rename_slot(&ada, &name("a"), &name("B")).await, Err(StoreError::SlotExists(_))));
    store.rename_slot(&ada, &name("b"), &name("B")).await.unwrap();
    store.rename_slot(&ada, &name("a"), &name(odd)).await.unwrap();
    let mut names = slot_names(store, "Ada").await;
    names.sort();
    assert_eq!(names, [odd, "B"]);
    assert_eq!(state(store, "Ada", odd).await.unwrap(), 1);
}

#[tokio::test]
async fn an_attachment_is_kept_once_and_for_as_long_as_a_slot_needs_it() {
    let (store, ..) = &store().await;
    let ada = name("Ada");
    store.save_slot(&ada, &name("a"), sample(1, &["tuning", "meadow"]), false).await.unwrap();
    store.save_slot(&ada, &name("b"), sample(2, &["tuning", "keep"]), false).await.unwrap();
    assert_eq!(attachment_count(store).await, 3);
    store.delete_slot(&ada, &name("a")).await.unwrap();
    assert_eq!(attachment_count(store).await, 2);
    assert_eq!(state(store, "Ada", "b").await.unwrap(), 2);
}

#[tokio::test]
async fn a_refused_write_does_not_undo_the_others_in_its_batch() {
    let (store, ..) = &store().await;
    let (ada, slots) = (name("Ada"), ["a", "a", "b"].map(name));
    let saves = (1..).zip(&slots).map(|(state, slot)| store.save_slot(&ada, slot, sample(state, &[]), false));
    let outcomes = futures_util::future::join_all(saves).await;
    assert_eq!(outcomes.iter().map(Result::is_ok).collect::<Vec<_>>(), [true, false, true]);
    assert_eq!((state(store, "Ada", "a").await.unwrap(), state(store, "Ada", "b").await.unwrap()), (1, 3));
}

#[tokio::test]
async fn a_database_from_a_newer_release_is_refused() {
    let (store, folder, _root) = store().await;
    let later = "INSERT INTO _sqlx_migrations VALUES (9999, 'later', CURRENT_TIMESTAMP, TRUE, x'00', 0)";
    sqlx::query(later).execute(&store.pool).await.unwrap();
    store.close().await;
    assert!(matches!(Store::open(&folder, Limits::default()).await, Err(StoreError::TooNew(_))));
}

#[tokio::test]
async fn a_board_keeps_its_ten_best_and_each_team_size_has_its_own() {
    use hordehall_shared::protocol::{BoardRow, Label};
    let root = tempfile::TempDir::new().unwrap();
    let store =
        Store::open(&DataFolder::new(Some(root.path().into())).unwrap(), Limits::default()).await.unwrap();
    for (team, score) in (0..15).map(|nth| (1, nth * 7 % 15)).chain([(2, 1)]) {
        let row = BoardRow { names: vec!["'); --".into(); team], score, note: String::new(), loaded: false };
        store.record(hordehall_shared::games::GameKind::Survivor, Label::new("m", "M"), row).await.unwrap();
    }
    let scores: Vec<Vec<u64>> = store
        .boards()
        .await
        .unwrap()
        .iter()
        .map(|board| board.rows.iter().map(|row| row.score).collect())
        .collect();
    assert_eq!(scores, [(5..15).rev().collect(), vec![1]]);
}
