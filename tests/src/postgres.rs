//! A test can have a PostgreSQL of its own, which it can crash and start again.

use std::path::Path;
use std::process::Command;

use sqlx::{Connection, PgConnection};
use tempfile::TempDir;

use crate::output::stdout_of;

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../scripts/throwaway-postgres");

pub struct Postgres {
    pub url: String,
    folder: TempDir,
}

impl Postgres {
    pub fn start() -> Self {
        // It exists before the script runs, so that a start that fails halfway is stopped too.
        let mut postgres = Self {
            url: String::new(),
            folder: TempDir::new().unwrap(),
        };
        postgres.start_again();
        postgres
    }

    /// Starts it on the same data after a crash.
    pub fn start_again(&mut self) {
        let stdout = stdout_of(&mut script("start", self.folder.path()));
        let server_url = String::from_utf8_lossy(&stdout);
        self.url = format!("{}/postgres", server_url.trim());
    }

    /// This does nothing if it is down already.
    pub fn crash(&self) {
        script("stop", self.folder.path()).output().unwrap();
    }

    pub async fn connect(&self) -> PgConnection {
        PgConnection::connect(&self.url).await.unwrap()
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        self.crash();
    }
}

fn script(action: &str, folder: &Path) -> Command {
    let mut script = Command::new(SCRIPT);
    script.arg(action).arg(folder);
    script
}
