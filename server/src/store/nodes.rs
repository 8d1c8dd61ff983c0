//! What the nodes of a hall tell each other through PostgreSQL. Every time here is by its clock.

use std::time::Duration;

use sqlx::{AnyConnection, Connection};

use super::leases::HeldLease;
use super::{Database, RELEASE, Store, StoreError, database};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum NodeStanding {
    Open,
    /// It takes no new rooms.
    Full,
    /// Nobody is to be sent there.
    Leaving,
}

impl NodeStanding {
    pub(crate) fn id(self) -> &'static str {
        match self {
            Self::Open => "open",
            Self::Full => "full",
            Self::Leaving => "leaving",
        }
    }
}

#[derive(Clone)]
pub(crate) struct NodeRecord {
    pub id: String,
    pub address: String,
    pub release: i64,
    pub standing: NodeStanding,
    pub unseen_for: Duration,
    pub cards_version: i64,
}

/// A node's own connection, so that no queue of reads or writes can make it late.
pub(crate) struct NodeConnection {
    db: AnyConnection,
    node: String,
}

impl Store {
    pub(crate) async fn connect_as_node(&self, node: &str) -> Result<NodeConnection, StoreError> {
        let Database::Postgres(url) = &self.database else {
            return Err(StoreError::Failed("only PostgreSQL holds a hall".into()));
        };
        Ok(NodeConnection {
            db: AnyConnection::connect(url).await?,
            node: node.into(),
        })
    }

    /// Through the writer, so that notices appear in the order of their ids.
    pub(crate) async fn post_notice(&self, node: &str, body: String) -> Result<(), StoreError> {
        let insert = "WITH old AS (DELETE FROM notices WHERE posted_at < now() - INTERVAL '1 hour')
                      INSERT INTO notices (node, body, posted_at) VALUES ($1, $2, now())";
        self.change_a_row(
            sqlx::query(insert).bind(node.to_owned()).bind(body),
            StoreError::Taken,
        )
        .await
    }
}

impl NodeConnection {
    pub(crate) async fn is_outdated(&mut self) -> Result<bool, StoreError> {
        Ok(database::is_outdated(&mut self.db).await?)
    }

    /// Renews all the node's leases. `cards` replace those that it has shown before.
    pub(crate) async fn renew(
        &mut self,
        address: &str,
        standing: NodeStanding,
        cards: Option<&str>,
    ) -> Result<(), StoreError> {
        let upsert =
            "INSERT INTO nodes (id, address, release, standing, seen_at, cards, cards_version)
                      VALUES ($1, $2, $3, $4, now(), '[]', 0)
                      ON CONFLICT (id) DO UPDATE SET address = $2, standing = $4, seen_at = now()";
        sqlx::query(upsert)
            .bind(&self.node)
            .bind(address)
            .bind(RELEASE)
            .bind(standing.id())
            .execute(&mut self.db)
            .await?;
        if let Some(cards) = cards {
            let update = sqlx::query(
                "UPDATE nodes SET cards = $2, cards_version = cards_version + 1 WHERE id = $1",
            );
            update
                .bind(&self.node)
                .bind(cards)
                .execute(&mut self.db)
                .await?;
        }
        Ok(())
    }

    /// Gives up all its leases at once, and clears away nodes that died long ago.
    pub(crate) async fn leave(&mut self) -> Result<(), StoreError> {
        let delete =
            sqlx::query("DELETE FROM nodes WHERE id = $1 OR seen_at < now() - INTERVAL '1 day'");
        delete.bind(&self.node).execute(&mut self.db).await?;
        Ok(())
    }

    /// Those whose leases stand, this one too.
    pub(crate) async fn nodes(&mut self, lease: Duration) -> Result<Vec<NodeRecord>, StoreError> {
        let select = "SELECT id, address, release, standing, EXTRACT(EPOCH FROM now() - seen_at)::FLOAT8, cards_version
                      FROM nodes WHERE seen_at > now() - make_interval(secs => $1) ORDER BY address, id";
        let rows = sqlx::query_as(select)
            .bind(lease.as_secs_f64())
            .fetch_all(&mut self.db)
            .await?;
        let node =
            |(id, address, release, standing, unseen, cards_version): (_, _, _, String, f64, _)| {
                NodeRecord {
                    id,
                    address,
                    release,
                    standing: [NodeStanding::Open, NodeStanding::Leaving]
                        .into_iter()
                        .find(|known| known.id() == standing)
                        .unwrap_or(NodeStanding::Full),
                    unseen_for: Duration::try_from_secs_f64(unseen).unwrap_or_default(),
                    cards_version,
                }
            };
        Ok(rows.into_iter().map(node).collect())
    }

    pub(crate) async fn cards_of(&mut self, node: &str) -> Result<Option<String>, StoreError> {
        let select = sqlx::query_scalar("SELECT cards FROM nodes WHERE id = $1");
        Ok(select.bind(node).fetch_optional(&mut self.db).await?)
    }

    /// Takes one in `sharers` of the rooms whose node has left or, if there is an `expiry`, has not renewed for so long.
    pub(crate) async fn take_over(
        &mut self,
        expiry: Option<Duration>,
        sharers: usize,
    ) -> Result<(), StoreError> {
        // A lease that is locked is being written under, or being taken by another node.
        let update = "WITH free AS (
                          SELECT code, number FROM leases WHERE release <= $2 AND NOT EXISTS
                          (SELECT 1 FROM nodes WHERE id = node AND ($3 < 0 OR seen_at > now() - make_interval(secs => $3)))
                      ), share AS (
                          SELECT code FROM leases JOIN free USING (code, number)
                          LIMIT (SELECT COUNT(*) / $4 + 1 FROM free) FOR UPDATE OF leases SKIP LOCKED
                      )
                      UPDATE leases SET node = $1, number = nextval('lease_numbers'), inherited = 1
                      WHERE code IN (SELECT code FROM share)";
        let update = sqlx::query(update)
            .bind(&self.node)
            .bind(RELEASE)
            .bind(expiry.map_or(-1.0, |time| time.as_secs_f64()));
        update
            .bind(sharers.max(1) as i64)
            .execute(&mut self.db)
            .await?;
        Ok(())
    }

    pub(crate) async fn held_leases(&mut self) -> Result<Vec<HeldLease>, StoreError> {
        let select =
            sqlx::query_as("SELECT code, node, number, inherited FROM leases WHERE node = $1");
        let rows = select.bind(&self.node).fetch_all(&mut self.db).await?;
        Ok(rows.into_iter().filter_map(HeldLease::from_row).collect())
    }

    /// What other nodes have posted since the notice `last`, which moves on.
    pub(crate) async fn notices(&mut self, last: &mut i64) -> Result<Vec<String>, StoreError> {
        let select =
            sqlx::query_as("SELECT id, body FROM notices WHERE id > $1 AND node <> $2 ORDER BY id");
        let rows: Vec<(i64, String)> = select
            .bind(*last)
            .bind(&self.node)
            .fetch_all(&mut self.db)
            .await?;
        *last = rows.last().map_or(*last, |(id, _)| *id);
        Ok(rows.into_iter().map(|(_, body)| body).collect())
    }
}
