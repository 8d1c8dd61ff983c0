//! These tests check when backups are taken, and which are kept.

use jiff::{SignedDuration, Timestamp};

use super::*;
use crate::folder::DataFolder;
use crate::store::backup_file::Occasion;
use crate::store::backup_folder::BackupFolder;

on_both!(one_backup_is_taken_a_day_and_the_latest_seven_are_kept);

async fn one_backup_is_taken_a_day_and_the_latest_seven_are_kept(store: &Store) {
    let root = TempDir::new().unwrap();
    let data = DataFolder::new(Some(root.path().into())).unwrap();
    let manager = StoreManager::new(&data, store.database.clone(), store.limits, GAMES.into());
    let folder = BackupFolder::of(&store.database, &data);
    std::fs::create_dir_all(folder.path()).unwrap();
    let hosts_own = folder.path().join("hordehall-friday.db");
    std::fs::write(&hosts_own, "").unwrap();

    // One is from the future, as after a clock that was wrong has been put right.
    let pretend = |occasion, hours_ago| {
        let time = Timestamp::now() - SignedDuration::from_hours(hours_ago);
        let file = folder.name(occasion, time).file;
        std::fs::write(&file, "").unwrap();
        file
    };
    let earlier = [-500, 25, 50, 75, 100, 125, 150, 175].map(|age| pretend(Occasion::Daily, age));
    let before_upgrade = pretend(Occasion::BeforeUpgrade, 1000);

    add_slot(store, "Ada", "Friday", sample(7, &["map"])).await;
    for _ in 0..2 {
        manager.back_up_if_due(store).await.unwrap();
    }
    let kept = earlier.map(|file| file.exists());
    assert_eq!(kept, [true, true, true, true, true, true, false, false]);
    assert!(before_upgrade.exists());
    assert!(hosts_own.exists());

    let listed = folder.list();
    assert_eq!(listed.len(), 8);
    let today = open(Database::Sqlite(listed[1].file.clone()))
        .await
        .unwrap();
    assert_eq!(slot_state(&today, "Ada", "Friday").await.unwrap(), 7);
}

#[test]
fn a_disk_that_is_too_full_costs_old_backups_if_that_helps_but_never_the_latest() {
    // The files are sparse, and far larger than what other tests write meanwhile.
    const BYTES: u64 = 8 << 30;
    let root = TempDir::new().unwrap();
    let data = DataFolder::new(Some(root.path().into())).unwrap();
    let folder = BackupFolder::of(&Database::from(&data), &data);
    folder.make_space(0).unwrap();
    let files = [1, 2, 3].map(|second| {
        let file = folder
            .name(Occasion::Daily, Timestamp::from_second(second).unwrap())
            .file;
        std::fs::File::create(&file)
            .unwrap()
            .set_len(BYTES)
            .unwrap();
        file
    });

    let free = fs4::available_space(root.path()).unwrap();
    folder.make_space(0).unwrap();
    assert_eq!(folder.list().len(), 3);
    assert!(folder.make_space(free + BYTES * 5 / 2).is_err());
    assert_eq!(folder.list().len(), 3);
    folder.make_space(free + BYTES * 3 / 2).unwrap();
    assert_eq!(files.map(|file| file.exists()), [false, false, true]);
}
