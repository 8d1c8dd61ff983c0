//! This system has no way to confine a strategy, so there can be no cage.

use std::io;

use tokio::process::{Child, Command};

use crate::tournament::launch::Launch;

pub fn can_confine() -> bool {
    false
}

pub(in crate::tournament) enum Cage {}

impl Cage {
    pub(in crate::tournament) fn start(
        _: &Launch,
        _: impl FnOnce(&mut Command),
    ) -> io::Result<(Self, Child)> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub(in crate::tournament) fn excess(&self) -> Option<&str> {
        match *self {}
    }
}
