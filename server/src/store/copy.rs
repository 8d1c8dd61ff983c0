//! This module copies one store into another, of either kind.

use std::collections::BTreeMap;

use futures_util::TryStreamExt;
use sqlx::any::{AnyRow, AnyTypeInfoKind};
use sqlx::{AnyConnection, AssertSqlSafe, Column, Row, ValueRef};

use super::database::Schema;
use super::error::StoreError;
use super::{SAVES_READ_SINCE, Store};

/// Each table comes after those that it refers to.
pub(super) const TABLES: [&str; 13] = [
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
    "feats",
    "credited_runs",
];

/// This says how many rows a copy has taken from each table.
pub struct CopiedRows(pub(super) BTreeMap<&'static str, usize>);

impl CopiedRows {
    pub fn rows_in(&self, table: &str) -> usize {
        self.0.get(table).copied().unwrap_or(0)
    }
}

impl Store {
    /// Copies everything as of one moment, or nothing.
    pub async fn copy_into(&self, empty: &Store) -> Result<CopiedRows, StoreError> {
        self.copy(empty, None).await
    }

    /// Replaces all that a hall holds, in one commit.
    pub(super) async fn copy_over(&self, hall: &Store) -> Result<(), StoreError> {
        let clear = format!("TRUNCATE {}, leases", TABLES.join(", "));
        self.copy(hall, Some(clear)).await?;
        Ok(())
    }

    /// Migrations only add tables and columns with defaults, so an earlier release's rows fit as they are.
    async fn copy(&self, target: &Store, clear: Option<String>) -> Result<CopiedRows, StoreError> {
        if self.schema == Schema::Later {
            return Err(StoreError::TooNew(self.database.to_string()));
        }
        let mut from = self.begin_read().await?;
        let begin = target.database.begin_exclusive();
        let mut to = target.write_pool.begin_with(begin).await?;
        // Each side waits while the other works.
        if self.database.is_shared() {
            allow_idling(&mut from).await?;
        }
        if target.database.is_shared() {
            allow_idling(&mut to).await?;
        }

        if let Some(clear) = clear {
            sqlx::raw_sql(AssertSqlSafe(clear))
                .execute(&mut *to)
                .await?;
        }

        let mut counts = BTreeMap::new();
        for table in TABLES {
            if has_rows(&mut to, table).await? {
                return Err(StoreError::NotEmpty(target.database.to_string()));
            }
            if self.has_table(&mut from, table).await? {
                let count = copy_table(&mut from, &mut to, table).await?;
                counts.insert(table, count);
            }
        }

        if target.database.is_shared() {
            offer_rooms_to_nodes(&mut to).await?;
        }
        to.commit().await?;
        Ok(CopiedRows(counts))
    }
}

async fn allow_idling(db: &mut AnyConnection) -> Result<(), sqlx::Error> {
    sqlx::raw_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
        .execute(db)
        .await?;
    Ok(())
}

async fn has_rows(db: &mut AnyConnection, table: &str) -> Result<bool, sqlx::Error> {
    let select = AssertSqlSafe(format!("SELECT 1 FROM {table} LIMIT 1"));
    let row = sqlx::query(select).fetch_optional(db).await?;
    Ok(row.is_some())
}

/// Returns how many rows it has copied.
async fn copy_table(
    from: &mut AnyConnection,
    to: &mut AnyConnection,
    table: &str,
) -> Result<usize, sqlx::Error> {
    let select = AssertSqlSafe(format!("SELECT * FROM {table}"));
    let mut rows = sqlx::query(select).fetch(from);
    let mut count = 0;
    while let Some(row) = rows.try_next().await? {
        insert(to, table, &row).await?;
        count += 1;
    }
    Ok(count)
}

async fn insert(db: &mut AnyConnection, table: &str, row: &AnyRow) -> Result<(), sqlx::Error> {
    let mut names = Vec::new();
    let mut placeholders = Vec::new();
    for (index, column) in row.columns().iter().enumerate() {
        names.push(quote_identifier(column.name()));
        placeholders.push(format!("${}", index + 1));
    }
    let sql = format!(
        "INSERT INTO {table} ({}) VALUES ({})",
        names.join(", "),
        placeholders.join(", ")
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
    query.execute(db).await?;
    Ok(())
}

fn quote_identifier(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

/// Gives each room a lease that no node holds, so that the hall's nodes take them over.
async fn offer_rooms_to_nodes(db: &mut AnyConnection) -> Result<(), sqlx::Error> {
    let insert = "
        INSERT INTO leases (code, node, number, inherited, release, playing)
        SELECT code, '', nextval('lease_numbers'), 1, $1, '' FROM rooms
        WHERE code NOT LIKE '%.%'";
    sqlx::query(insert)
        .bind(SAVES_READ_SINCE)
        .execute(db)
        .await?;
    Ok(())
}
