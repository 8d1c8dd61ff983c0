//! Real nodes share one PostgreSQL, and clients play on through whatever happens to them.

mod failover;
mod nodes;
mod running_games;
mod shared_store;
