//! The migrations are built into the program. A test checks that these lists have every file.

use sqlx::SqlStr;
use sqlx::migrate::{Migration, MigrationType, Migrator};

/// This is a file's path within `migrations/`, and its text.
type File = (&'static str, &'static str);

macro_rules! migration {
    ($path:literal) => {
        ($path, include_str!(concat!("../../../migrations/", $path)))
    };
}

const SQLITE: &[File] = &[
    migration!("sqlite/0001_players_and_slots.sql"),
    migration!("sqlite/0002_results.sql"),
    migration!("sqlite/0003_rooms_and_bans.sql"),
    migration!("sqlite/0004_ratings.sql"),
    migration!("sqlite/0005_slot_order.sql"),
    migration!("sqlite/0006_limits_on_players.sql"),
    migration!("sqlite/0007_progress.sql"),
];

const POSTGRES: &[File] = &[
    migration!("postgres/0001_store.sql"),
    migration!("postgres/0002_hall.sql"),
    migration!("postgres/0003_slot_order.sql"),
    migration!("postgres/0004_limits_on_players.sql"),
    migration!("postgres/0005_progress.sql"),
    migration!("postgres/0006_room_cards.sql"),
];

pub(super) fn sqlite() -> Migrator {
    migrator(SQLITE)
}

pub(super) fn postgres() -> Migrator {
    migrator(POSTGRES)
}

fn migrator(files: &[File]) -> Migrator {
    let migrations = (1..).zip(files).map(|(version, &(path, sql))| {
        let sql = SqlStr::from_static(sql);
        let is_outside_transaction = false;
        let kind = MigrationType::Simple;
        Migration::new(version, path.into(), kind, sql, is_outside_transaction)
    });
    Migrator::with_migrations(migrations.collect())
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    #[tokio::test]
    async fn each_list_has_the_versions_and_checksums_of_its_folder() {
        let essence = |migrator: Migrator| -> Vec<(i64, Vec<u8>)> {
            let migrations = migrator.iter();
            migrations
                .map(|each| (each.version, each.checksum.to_vec()))
                .collect()
        };
        for (name, listed) in [("sqlite", sqlite()), ("postgres", postgres())] {
            let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
                .join("migrations")
                .join(name);
            let found = Migrator::new(folder).await.unwrap();
            assert_eq!(essence(listed), essence(found));
        }
    }
}
