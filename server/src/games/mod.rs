//! These modules put the rules from `hordehall_shared` into a room, by implementing the traits of
//! [`crate::game`].

pub(crate) mod survivor;
pub(crate) mod table;
