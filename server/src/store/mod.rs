//! The store keeps what outlives the process: players, their save slots, open rooms, bans, ratings,
//! progress and the leaderboards.
//!
//! The same queries run on SQLite and on PostgreSQL. Only `leases`, `nodes` and `room_cards` are
//! PostgreSQL's alone.

mod attachments;
mod backup;
mod backup_file;
mod backup_folder;
mod bans;
mod boards;
mod copy;
mod database;
mod draft;
mod error;
mod feats;
mod leases;
mod manager;
mod nodes;
mod players;
mod ratings;
mod removal;
mod room_cards;
mod rooms;
mod save;
mod slots;
mod space;
mod writer;

use hordehall_shared::games::GameKind;
use hordehall_shared::names::PlayerName;
use hordehall_shared::protocol::Label;
use sqlx::any::AnyArguments;
use sqlx::query::Query;
use sqlx::{Any, AnyConnection, AnyPool, Transaction};

use crate::settings::{Limit, Limits};
pub use backup_file::Backup;
pub use bans::Ban;
pub(crate) use bans::Banned;
pub(crate) use boards::Score;
pub use copy::CopiedRows;
pub use database::{Database, DatabaseError};
use database::{Pools, Schema};
pub use error::{DamagedStore, StoreError};
pub(crate) use feats::CountsByGame;
pub(crate) use leases::{HeldLease, Lease};
pub use manager::StoreManager;
pub(crate) use nodes::{NodeConnection, NodeRecord, NodeStanding, Occupancy};
pub(crate) use players::Claimant;
pub(crate) use removal::Belongings;
pub(crate) use rooms::PlayerAutosave;
pub(crate) use save::{
    Attendance, Barred, Capture, Damage, Packed, PackedSave, Progress, Save, SavedParty, SavedRoom,
    SavedSeat, SavedSetup, Seniority, Tally, Tenure, cbor, from_cbor,
};
pub use slots::Slot;
use writer::Writer;

/// This rises with each release that changes what is stored. A hall's nodes compare it.
pub(crate) const RELEASE: i64 = 2;
/// This is the oldest release that can read every autosave that this one writes.
const SAVES_READ_SINCE: i64 = 2;

const SECONDS_PER_DAY: i64 = 24 * 60 * 60;

type BoundQuery = Query<'static, Any, AnyArguments>;

pub struct Store {
    pub(crate) database: Database,
    /// A store that is open for writing has always been brought up to date.
    schema: Schema,
    read_pool: AnyPool,
    write_pool: AnyPool,
    /// In a hall only one node's writer works at a time, so a change can check and then write, as
    /// it does on SQLite.
    writer: Writer,
    /// This writes a room's later autosaves. They touch no row but the room's own, and so wait for
    /// no other node.
    room_writer: Writer,
    pub(crate) limits: Limits,
    /// The server hosts these games. A row of any other was written by a later release.
    games: Vec<GameKind>,
}

impl Store {
    /// Opens a store for writing, and makes or migrates it if need be. A server's own is opened
    /// through a [`StoreManager`], which takes a backup first.
    pub async fn open(
        database: Database,
        limits: Limits,
        games: Vec<GameKind>,
    ) -> Result<Self, StoreError> {
        let pools = database.open().await?;
        Ok(Self::new(database, pools, Schema::Current, limits, games))
    }

    /// Opens a store that a server has made, and leaves it as it is. The server may be running.
    pub async fn open_read_only(
        database: Database,
        limits: Limits,
        games: Vec<GameKind>,
    ) -> Result<Self, StoreError> {
        let (pools, schema) = database.open_read_only().await?;
        Ok(Self::new(database, pools, schema, limits, games))
    }

    /// Does as [`Self::open_read_only`] does, but fails if any part of the store is damaged.
    pub async fn open_sound(
        database: Database,
        limits: Limits,
        games: Vec<GameKind>,
    ) -> Result<Self, StoreError> {
        let store = Self::open_read_only(database, limits, games).await?;
        if let Err(error) = store.check().await {
            store.close().await;
            return Err(error);
        }
        Ok(store)
    }

    async fn check(&self) -> Result<(), StoreError> {
        let mut db = self.read_pool.acquire().await?;
        self.database.check(&mut db).await
    }

    fn new(
        database: Database,
        pools: Pools,
        schema: Schema,
        limits: Limits,
        games: Vec<GameKind>,
    ) -> Self {
        let is_remote = database.is_shared();
        let writer = Writer::start(pools.write.clone(), database.begin_exclusive(), is_remote);
        let room_writer = if database.is_shared() {
            Writer::start(pools.write.clone(), "BEGIN", is_remote)
        } else {
            writer.clone()
        };
        Self {
            database,
            schema,
            read_pool: pools.read,
            write_pool: pools.write,
            writer,
            room_writer,
            limits,
            games,
        }
    }

    pub async fn close(&self) {
        self.write_pool.close().await;
        self.read_pool.close().await;
    }

    /// Opens a save and checks that it is whole. This is slow, so it belongs on a thread that may
    /// block.
    pub(crate) fn unpack(&self, packed: &Packed) -> Result<Save, Damage> {
        // What has once been stored must load, whatever the host has set since.
        let limits = Limits {
            save_megabytes: Limit::LARGEST,
            ..self.limits
        };
        packed.unpack(limits, &self.games)
    }

    /// Does as [`Self::unpack`] does for a save from outside, which is held to the host's limit.
    pub(crate) fn unpack_imported(&self, packed: &Packed) -> Result<Save, Damage> {
        packed.unpack(self.limits, &self.games)
    }

    /// Gives `to` the seat that `from` has in a save, unless they have one already.
    pub(crate) fn hand_over(
        &self,
        packed: &mut Packed,
        from: &PlayerName,
        to: &PlayerName,
    ) -> Result<(), Damage> {
        packed.hand_over(from, to, self.limits, &self.games)
    }

    /// Returns a game's label. A later release's game goes by its id.
    fn game_label(&self, id: &str) -> Label {
        match find_game(&self.games, id) {
            Some(game) => game.into(),
            None => Label::new(id, id),
        }
    }

    /// A store of an earlier release may be read as it is, and then lacks some tables.
    async fn has_table(&self, db: &mut AnyConnection, table: &str) -> Result<bool, sqlx::Error> {
        if self.schema != Schema::Earlier {
            return Ok(true);
        }
        let select = if self.database.is_shared() {
            "SELECT COUNT(to_regclass($1))"
        } else {
            "SELECT COUNT(*) FROM sqlite_master WHERE type = 'table' AND name = $1"
        };
        let count: i64 = sqlx::query_scalar(select).bind(table).fetch_one(db).await?;
        Ok(count > 0)
    }

    /// Begins a transaction whose reads are all of one moment.
    async fn begin_read(&self) -> Result<Transaction<'static, Any>, sqlx::Error> {
        let begin = self.database.begin_consistent_read();
        self.read_pool.begin_with(begin).await
    }

    /// Runs one statement through the writer, and fails with `if_none` if it changes no row.
    async fn change_row(&self, query: BoundQuery, if_none: StoreError) -> Result<(), StoreError> {
        self.writer
            .write(move |db| Box::pin(execute_or(db, query, if_none)))
            .await
    }
}

async fn execute_or(
    db: &mut AnyConnection,
    query: BoundQuery,
    if_none: StoreError,
) -> Result<(), StoreError> {
    let done = query.execute(db).await?;
    if done.rows_affected() == 0 {
        return Err(if_none);
    }
    Ok(())
}

fn find_game(games: &[GameKind], id: &str) -> Option<GameKind> {
    games.iter().copied().find(|game| game.id() == id)
}

fn new_id() -> String {
    hex::encode(rand::random::<[u8; 16]>())
}

/// Returns the seconds since 1970, which is how the tables hold times.
pub(crate) fn unix_now() -> i64 {
    jiff::Timestamp::now().as_second()
}

#[cfg(test)]
mod tests;
