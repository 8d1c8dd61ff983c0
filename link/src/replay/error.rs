//! This module says why a replay cannot be read or written. Each sentence can follow a file's name.

use std::io;

#[derive(Debug, thiserror::Error)]
pub enum ReplayError {
    #[error("cannot be read: {0}.")]
    Unreadable(io::Error),
    #[error("cannot be written: {0}.")]
    Unwritable(io::Error),
    #[error("is not a Hordehall replay.")]
    OtherKind,
    #[error("is from a later Hordehall (replay format {0}); update yours to watch it.")]
    TooNew(u16),
    #[error("is damaged: {0}.")]
    Damaged(String),
    #[error("is larger than a replay may be: {0}.")]
    TooLarge(&'static str),
    #[error("was cut off before anything had been recorded.")]
    Empty,
}

impl ReplayError {
    pub(super) fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(cause.to_string())
    }
}
