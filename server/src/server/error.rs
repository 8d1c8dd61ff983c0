//! This module says why a server could not start.

use crate::folder::FolderError;
use crate::net::{InternetError, ListenError, OwnKeyError};
use crate::store::StoreError;

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error(transparent)]
    Folder(#[from] FolderError),
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(transparent)]
    Listen(#[from] ListenError),
    #[error(transparent)]
    Key(#[from] OwnKeyError),
    #[error(transparent)]
    Internet(#[from] InternetError),
    #[error("The built-in content is broken: {0}.")]
    Content(anyhow::Error),
    #[error("The server could not start: {0}.")]
    System(#[from] std::io::Error),
}
