//! Maps and tuning, which are kept once however many slots and rooms use them.

use std::collections::BTreeMap;

use serde_bytes::ByteBuf;
use sqlx::{AnyConnection, Row};

use super::{Packed, StoreError};

/// The queries for one sort of thing that has a document and attachments.
pub(super) struct Holder {
    document: &'static str,
    attached: &'static str,
    tie: &'static str,
}

pub(super) const SLOT: Holder = Holder {
    document: "SELECT document FROM slots WHERE id = $1",
    attached: "SELECT hash, data FROM attachments JOIN slot_attachments USING (hash) WHERE slot_id = $1",
    tie: "INSERT INTO slot_attachments (slot_id, hash) VALUES ($1, $2)",
};

pub(super) const ROOM: Holder = Holder {
    document: "SELECT document FROM rooms WHERE code = $1",
    attached: "SELECT hash, data FROM attachments JOIN room_attachments USING (hash) WHERE code = $1",
    tie: "INSERT INTO room_attachments (code, hash) VALUES ($1, $2)",
};

impl Holder {
    pub(super) async fn read(
        &self,
        db: &mut AnyConnection,
        id: &str,
    ) -> Result<Packed, StoreError> {
        let row = sqlx::query(self.document)
            .bind(id)
            .fetch_optional(&mut *db)
            .await?
            .ok_or(StoreError::NoSuchRoom)?;
        let attachments = sqlx::query(self.attached).bind(id).fetch_all(db).await?;
        // What is not even of the right type is left out, and unpacking reports the damage.
        let attachments = attachments.iter().filter_map(|row| {
            Some((
                row.try_get(0).ok()?,
                row.try_get::<Vec<u8>, _>(1).ok()?.into(),
            ))
        });
        Ok(Packed {
            document: row.try_get(0).unwrap_or_default(),
            attachments: attachments.collect(),
        })
    }

    pub(super) async fn attach(
        &self,
        db: &mut AnyConnection,
        id: &str,
        attachments: &BTreeMap<String, ByteBuf>,
    ) -> Result<(), StoreError> {
        for (hash, data) in attachments {
            // Writing over a copy that differs mends it, should it have been damaged.
            let keep = "INSERT INTO attachments (hash, data) VALUES ($1, $2)
                        ON CONFLICT (hash) DO UPDATE SET data = excluded.data WHERE attachments.data <> excluded.data";
            sqlx::query(keep)
                .bind(hash)
                .bind(&data[..])
                .execute(&mut *db)
                .await?;
            sqlx::query(self.tie)
                .bind(id)
                .bind(hash)
                .execute(&mut *db)
                .await?;
        }
        Ok(())
    }
}

pub(super) async fn drop_unused(db: &mut AnyConnection) -> Result<(), StoreError> {
    let unused = "DELETE FROM attachments
                  WHERE NOT EXISTS (SELECT 1 FROM slot_attachments WHERE slot_attachments.hash = attachments.hash)
                    AND NOT EXISTS (SELECT 1 FROM room_attachments WHERE room_attachments.hash = attachments.hash)";
    sqlx::query(unused).execute(db).await?;
    Ok(())
}
