//! Copies one store into another, of either kind.

use std::collections::BTreeMap;

use futures_util::TryStreamExt;
use sqlx::any::{AnyRow, AnyTypeInfoKind};
use sqlx::{AnyConnection, AssertSqlSafe, Column, Row, ValueRef};

use super::{Store, StoreError};

/// Each after those that it refers to.
pub(super) const TABLES: [&str; 11] = [
    "players",
    "attachments",
    "slots",
    "slot_attachments",
    "rooms",
    "room_attachments",
    "bans",
    "results",
    "ratings",
    "beaten_bots",
    "rated_games",
];

/// This says how many rows a copy has taken from each table.
pub struct CopiedRows(pub(super) BTreeMap<&'static str, usize>);

impl CopiedRows {
    pub fn rows_in(&self, table: &str) -> usize {
        self.0.get(table).copied().unwrap_or(0)
    }
}

impl Store {
    /// All of it as of one moment, or nothing.
    pub async fn copy_into(&self, empty: &Store) -> Result<CopiedRows, StoreError> {
        let mut from = self.pool.begin_with(self.database.snapshot()).await?;
        let mut to = empty
            .writers_pool
            .begin_with(empty.database.exclusive())
            .await?;
        // Each side waits while the other works.
        for (store, db) in [(self, &mut *from), (empty, &mut *to)] {
            if store.database.is_shared() {
                sqlx::raw_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
                    .execute(db)
                    .await?;
            }
        }
        let mut counts = BTreeMap::new();
        for table in TABLES {
            let any = sqlx::query(AssertSqlSafe(format!("SELECT 1 FROM {table} LIMIT 1")));
            if any.fetch_optional(&mut *to).await?.is_some() {
                return Err(StoreError::NotEmpty(empty.database.to_string()));
            }
            let mut rows =
                sqlx::query(AssertSqlSafe(format!("SELECT * FROM {table}"))).fetch(&mut *from);
            let mut count = 0;
            while let Some(row) = rows.try_next().await? {
                insert(&mut to, table, &row).await?;
                count += 1;
            }
            counts.insert(table, count);
        }
        if empty.database.is_shared() {
            let offer = "INSERT INTO leases (code, node, number, inherited, release, playing)
                         SELECT code, '', nextval('lease_numbers'), 1, $1, '' FROM rooms";
            sqlx::query(offer)
                .bind(super::SAVES_READ_SINCE)
                .execute(&mut *to)
                .await?;
        }
        to.commit().await?;
        Ok(CopiedRows(counts))
    }
}

async fn insert(db: &mut AnyConnection, table: &str, row: &AnyRow) -> Result<(), sqlx::Error> {
    let names: Vec<String> = row
        .columns()
        .iter()
        .map(|column| format!("\"{}\"", column.name().replace('"', "\"\"")))
        .collect();
    let places: Vec<String> = (1..=names.len()).map(|nth| format!("${nth}")).collect();
    let sql = format!(
        "INSERT INTO {table} ({}) VALUES ({})",
        names.join(", "),
        places.join(", ")
    );
    let mut query = sqlx::query(AssertSqlSafe(sql));
    for column in 0..names.len() {
        query = match row.try_get_raw(column)?.type_info().kind() {
            AnyTypeInfoKind::Text => query.bind(row.try_get::<String, _>(column)?),
            AnyTypeInfoKind::Blob => query.bind(row.try_get::<Vec<u8>, _>(column)?),
            AnyTypeInfoKind::Double => query.bind(row.try_get::<f64, _>(column)?),
            _ => query.bind(row.try_get::<i64, _>(column)?),
        };
    }
    query.execute(db).await.map(drop)
}
