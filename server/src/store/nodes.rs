//! The nodes of a hall tell each other how they stand through PostgreSQL. Every time here is by the
//! database's clock.

use std::time::Duration;

use sqlx::any::AnyRow;
use sqlx::{AnyConnection, Connection, Row};

use super::database::{self, Database};
use super::error::StoreError;
use super::leases::HeldLease;
use super::{RELEASE, Store};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum NodeStanding {
    Open,
    /// The node takes no new rooms.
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

    /// Takes a standing that this release does not know for `Full`.
    fn from_id(id: &str) -> Self {
        match id {
            "open" => Self::Open,
            "leaving" => Self::Leaving,
            _ => Self::Full,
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
    /// This rises whenever the node publishes new cards.
    pub cards_version: i64,
    pub occupancy: Occupancy,
}

#[derive(Clone, Copy)]
pub(crate) struct Occupancy {
    pub rooms: usize,
    pub people: usize,
}

impl NodeRecord {
    fn from_row(row: &AnyRow) -> Result<Self, StoreError> {
        let id = row.try_get(0)?;
        let address = row.try_get(1)?;
        let release = row.try_get(2)?;
        let standing: String = row.try_get(3)?;
        let unseen_seconds = row.try_get(4)?;
        let cards_version = row.try_get(5)?;
        let rooms: i64 = row.try_get(6)?;
        let people: i64 = row.try_get(7)?;
        Ok(Self {
            id,
            address,
            release,
            standing: NodeStanding::from_id(&standing),
            unseen_for: Duration::try_from_secs_f64(unseen_seconds).unwrap_or_default(),
            cards_version,
            occupancy: Occupancy {
                rooms: rooms as usize,
                people: people as usize,
            },
        })
    }
}

/// A node has a connection of its own, so that no queue of reads or writes can make it late.
pub(crate) struct NodeConnection {
    pub(super) db: AnyConnection,
    pub(super) node: String,
}

impl Store {
    /// Returns the key that a hall's nodes show. If it has none yet, that is the one `offered`.
    pub(crate) async fn hall_key(&self, offered: &str) -> Result<String, StoreError> {
        let update = "
            UPDATE hall SET server_key = COALESCE(NULLIF(server_key, ''), $1) RETURNING server_key";
        let query = sqlx::query_scalar(update).bind(offered);
        Ok(query.fetch_one(&self.write_pool).await?)
    }

    /// Returns the key that a hall's nodes show, if any has put one there.
    pub(crate) async fn stored_hall_key(&self) -> Result<Option<String>, StoreError> {
        // A hall of the first release has no such column.
        let select = "SELECT NULLIF(to_jsonb(hall) ->> 'server_key', '') FROM hall";
        Ok(sqlx::query_scalar(select)
            .fetch_one(&self.read_pool)
            .await?)
    }

    /// Fails if any node has renewed its leases lately.
    pub(super) async fn refuse_if_nodes_run(&self) -> Result<(), StoreError> {
        let select = "SELECT 1 FROM nodes WHERE seen_at > now() - INTERVAL '10 seconds' LIMIT 1";
        match sqlx::query(select).fetch_optional(&self.read_pool).await? {
            Some(_) => Err(StoreError::InUse(self.database.to_string())),
            None => Ok(()),
        }
    }

    pub(crate) async fn connect_as_node(&self, node: &str) -> Result<NodeConnection, StoreError> {
        let Database::Postgres(url) = &self.database else {
            return Err(StoreError::Failed("only PostgreSQL holds a hall".into()));
        };
        Ok(NodeConnection {
            db: AnyConnection::connect(url).await?,
            node: node.into(),
        })
    }

    /// Posts through the writer, so that notices appear in the order of their ids.
    pub(crate) async fn post_notice(&self, node: &str, body: String) -> Result<(), StoreError> {
        let insert = "
            WITH old AS (DELETE FROM notices WHERE posted_at < now() - INTERVAL '1 hour')
            INSERT INTO notices (node, body, posted_at) VALUES ($1, $2, now())";
        let query = sqlx::query(insert).bind(node.to_owned()).bind(body);
        self.change_row(query, StoreError::Taken).await
    }
}

impl NodeConnection {
    pub(crate) async fn is_outdated(&mut self) -> Result<bool, StoreError> {
        Ok(database::is_outdated(&mut self.db).await?)
    }

    /// Renews all the node's leases.
    pub(crate) async fn renew(
        &mut self,
        address: &str,
        standing: NodeStanding,
    ) -> Result<(), StoreError> {
        let upsert = "
            INSERT INTO nodes (id, address, release, standing, seen_at, cards, cards_version)
            VALUES ($1, $2, $3, $4, now(), '[]', 0)
            ON CONFLICT (id) DO UPDATE SET address = $2, standing = $4, seen_at = now()";
        sqlx::query(upsert)
            .bind(&self.node)
            .bind(address)
            .bind(RELEASE)
            .bind(standing.id())
            .execute(&mut self.db)
            .await?;
        Ok(())
    }

    /// Gives up all the node's leases at once, and clears away nodes that died long ago.
    pub(crate) async fn leave(&mut self) -> Result<(), StoreError> {
        sqlx::query("DELETE FROM nodes WHERE id = $1 OR seen_at < now() - INTERVAL '1 day'")
            .bind(&self.node)
            .execute(&mut self.db)
            .await?;
        Ok(())
    }

    /// Lists the nodes that have renewed within the length of a lease, this one too.
    pub(crate) async fn nodes(&mut self, lease: Duration) -> Result<Vec<NodeRecord>, StoreError> {
        let select = "
            SELECT id, address, release, standing, EXTRACT(EPOCH FROM now() - seen_at)::FLOAT8,
                   cards_version, rooms, people
            FROM nodes WHERE seen_at > now() - make_interval(secs => $1) ORDER BY address, id";
        let rows = sqlx::query(select)
            .bind(lease.as_secs_f64())
            .fetch_all(&mut self.db)
            .await?;
        rows.iter().map(NodeRecord::from_row).collect()
    }

    /// Takes one in `sharers` of the rooms whose node has left. Given an `expiry`, it also counts
    /// the rooms of nodes that have not renewed for so long.
    pub(crate) async fn take_over(
        &mut self,
        expiry: Option<Duration>,
        sharers: usize,
    ) -> Result<(), StoreError> {
        // `holders` hops through the index from node to node, so no living node's leases are read.
        // A lease that is locked is being written under, or being taken by another node.
        let update = "
            WITH RECURSIVE holders (holder) AS (
                SELECT MIN(node) FROM leases
                UNION ALL
                SELECT (SELECT MIN(node) FROM leases WHERE node > holder)
                FROM holders WHERE holder IS NOT NULL
            ), gone AS (
                SELECT holder FROM holders WHERE holder IS NOT NULL AND NOT EXISTS
                    (SELECT 1 FROM nodes WHERE id = holder
                     AND ($5 OR seen_at > now() - make_interval(secs => $3)))
            ), free AS (
                SELECT code, number FROM leases
                WHERE node = ANY (ARRAY(SELECT holder FROM gone)) AND release <= $2
            ), share AS (
                SELECT code FROM leases JOIN free USING (code, number)
                LIMIT (SELECT COUNT(*) / $4 + 1 FROM free) FOR UPDATE OF leases SKIP LOCKED
            )
            UPDATE leases SET node = $1, number = nextval('lease_numbers'), inherited = 1
            WHERE EXISTS (SELECT 1 FROM gone) AND code = ANY (ARRAY(SELECT code FROM share))";
        sqlx::query(update)
            .bind(&self.node)
            .bind(RELEASE)
            .bind(expiry.unwrap_or_default().as_secs_f64())
            .bind(sharers.max(1) as i64)
            .bind(expiry.is_none())
            .execute(&mut self.db)
            .await?;
        Ok(())
    }

    pub(crate) async fn held_leases(&mut self) -> Result<Vec<HeldLease>, StoreError> {
        let rows = sqlx::query("SELECT code, node, number, inherited FROM leases WHERE node = $1")
            .bind(&self.node)
            .fetch_all(&mut self.db)
            .await?;

        let mut leases = Vec::new();
        for row in rows {
            if let Some(lease) = HeldLease::from_row(&row)? {
                leases.push(lease);
            }
        }
        Ok(leases)
    }

    /// Returns what other nodes have posted since the notice `last_id`, and moves that on.
    pub(crate) async fn notices(&mut self, last_id: &mut i64) -> Result<Vec<String>, StoreError> {
        let select = "SELECT id, body FROM notices WHERE id > $1 AND node <> $2 ORDER BY id";
        let rows: Vec<(i64, String)> = sqlx::query_as(select)
            .bind(*last_id)
            .bind(&self.node)
            .fetch_all(&mut self.db)
            .await?;

        let mut bodies = Vec::new();
        for (id, body) in rows {
            *last_id = id;
            bodies.push(body);
        }
        Ok(bodies)
    }
}
