//! This module turns a match into what a slot holds, and back. A loaded match plays on exactly as
//! the one that was saved.

mod check;
mod format;
mod load;
mod save;

pub use format::SavedMatch;
