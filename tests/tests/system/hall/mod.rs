//! Real nodes share one PostgreSQL, and clients play on through whatever happens to them.

mod failover;
mod nodes;
mod room_list;
mod running_games;
mod shared_store;
