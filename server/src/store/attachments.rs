//! This module keeps each map and tuning once, however many slots and rooms have it attached.

use std::collections::BTreeMap;

use sqlx::{AnyConnection, Row};

use super::error::StoreError;
use super::save::Packed;

/// These are the queries for one sort of row that has a document and attachments.
pub(super) struct SaveTables {
    select_document: &'static str,
    select_attachments: &'static str,
    insert_reference: &'static str,
}

pub(super) const SLOT_TABLES: SaveTables = SaveTables {
    select_document: "SELECT document FROM slots WHERE id = $1",
    select_attachments: "
        SELECT hash, data FROM attachments JOIN slot_attachments USING (hash) WHERE slot_id = $1",
    insert_reference: "INSERT INTO slot_attachments (slot_id, hash) VALUES ($1, $2)",
};

pub(super) const ROOM_TABLES: SaveTables = SaveTables {
    select_document: "SELECT document FROM rooms WHERE code = $1",
    select_attachments: "
        SELECT hash, data FROM attachments JOIN room_attachments USING (hash) WHERE code = $1",
    insert_reference: "INSERT INTO room_attachments (code, hash) VALUES ($1, $2)",
};

impl SaveTables {
    /// Reads a save. What is not even of the right type is left out, and unpacking reports that.
    pub(super) async fn read(
        &self,
        db: &mut AnyConnection,
        id: &str,
    ) -> Result<Packed, StoreError> {
        let document_row = sqlx::query(self.select_document)
            .bind(id)
            .fetch_optional(&mut *db)
            .await?
            .ok_or(StoreError::NoSuchRoom)?;
        let attachment_rows = sqlx::query(self.select_attachments)
            .bind(id)
            .fetch_all(db)
            .await?;

        let mut attachments = BTreeMap::new();
        for row in attachment_rows {
            if let Ok(hash) = row.try_get::<String, _>(0)
                && let Ok(data) = row.try_get::<Vec<u8>, _>(1)
            {
                attachments.insert(hash, data.into());
            }
        }
        Ok(Packed {
            document: document_row.try_get(0).unwrap_or_default(),
            attachments,
        })
    }

    /// Stores a save's attachments, and notes that the row with this id needs them.
    pub(super) async fn attach(
        &self,
        db: &mut AnyConnection,
        id: &str,
        save: &Packed,
    ) -> Result<(), StoreError> {
        // Writing over a copy that differs mends it, should it have been damaged.
        let upsert = "
            INSERT INTO attachments (hash, data) VALUES ($1, $2)
            ON CONFLICT (hash) DO UPDATE SET data = excluded.data
            WHERE attachments.data <> excluded.data";
        for (hash, data) in &save.attachments {
            sqlx::query(upsert)
                .bind(hash)
                .bind(&data[..])
                .execute(&mut *db)
                .await?;
            sqlx::query(self.insert_reference)
                .bind(id)
                .bind(hash)
                .execute(&mut *db)
                .await?;
        }
        Ok(())
    }
}

/// Deletes the attachments that no slot and no room needs.
pub(super) async fn delete_unused(db: &mut AnyConnection) -> Result<(), StoreError> {
    let delete = "
        DELETE FROM attachments
        WHERE NOT EXISTS
            (SELECT 1 FROM slot_attachments WHERE slot_attachments.hash = attachments.hash)
        AND NOT EXISTS
            (SELECT 1 FROM room_attachments WHERE room_attachments.hash = attachments.hash)";
    sqlx::query(delete).execute(db).await?;
    Ok(())
}
