//! The nodes of a hall show each other their rooms through this table, one change at a time.
//!
//! A node stamps each change with the next of its own versions, and so another need only ask for
//! those after the last that it has read. A room that closes leaves an empty row for a minute.

use std::collections::BTreeMap;

use serde_json::json;

use super::error::StoreError;
use super::nodes::{NodeConnection, Occupancy};

/// A card is JSON. It is `None` for a room that has closed.
pub(crate) struct CardRow {
    pub node: String,
    pub code: String,
    pub card: Option<String>,
}

impl NodeConnection {
    /// `changes` is a JSON object with a card or `null` for each code.
    pub(crate) async fn publish_cards(
        &mut self,
        changes: &str,
        occupancy: Occupancy,
    ) -> Result<(), StoreError> {
        let upsert = "
            WITH stamp AS (
                UPDATE nodes SET cards_version = cards_version + 1, rooms = $3, people = $4
                WHERE id = $1 RETURNING cards_version
            )
            INSERT INTO room_cards (node, code, version, card, closed_at)
            SELECT $1, key, cards_version, value, CASE WHEN value IS NULL THEN now() END
            FROM stamp, json_each_text($2::JSON)
            ON CONFLICT (node, code) DO UPDATE
            SET version = excluded.version, card = excluded.card, closed_at = excluded.closed_at";
        sqlx::query(upsert)
            .bind(&self.node)
            .bind(changes)
            .bind(occupancy.rooms as i64)
            .bind(occupancy.people as i64)
            .execute(&mut self.db)
            .await?;

        let delete =
            "DELETE FROM room_cards WHERE node = $1 AND closed_at < now() - INTERVAL '1 minute'";
        let query = sqlx::query(delete).bind(&self.node);
        query.execute(&mut self.db).await?;
        Ok(())
    }

    /// Returns what each of some nodes has changed since a version of its cards.
    pub(crate) async fn cards_since(
        &mut self,
        versions: &BTreeMap<&str, i64>,
    ) -> Result<Vec<CardRow>, StoreError> {
        // The offset keeps the planner from trading the index for a scan of the whole table.
        let select = "
            SELECT node, code, card FROM json_each_text($1::JSON), LATERAL
                (SELECT * FROM room_cards WHERE node = key AND version > value::BIGINT OFFSET 0) AS c";
        let rows: Vec<(String, String, Option<String>)> = sqlx::query_as(select)
            .bind(json!(versions).to_string())
            .fetch_all(&mut self.db)
            .await?;
        let to_row = |(node, code, card)| CardRow { node, code, card };
        Ok(rows.into_iter().map(to_row).collect())
    }
}
