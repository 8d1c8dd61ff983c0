//! Building an entry can fail through the entry's fault or through this computer's.

use std::io;

use anyhow::anyhow;

pub(super) enum BuildError {
    /// The entry cannot play, for this reason. The others can go on without it.
    Unfit(String),
    /// This computer lacks a tool or cannot use it, which ends the whole command.
    Fatal(anyhow::Error),
}

impl BuildError {
    pub(super) fn unfit(reason: impl ToString) -> Self {
        Self::Unfit(reason.to_string())
    }

    pub(super) fn fatal(error: impl Into<anyhow::Error>) -> Self {
        Self::Fatal(error.into())
    }

    pub(super) fn does_not_compile(complaint: &str) -> Self {
        Self::Unfit(format!("It does not compile:\n{complaint}"))
    }

    pub(super) fn no_temporary_folder(error: io::Error) -> Self {
        Self::Fatal(anyhow!("No temporary folder can be written: {error}."))
    }
}
