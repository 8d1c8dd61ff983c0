//! A PostgreSQL of a test's own, which it can stop and start.

use std::process::Command;

use sqlx::{Connection, PgConnection};
use tempfile::TempDir;

pub struct Postgres {
    pub url: String,
    folder: TempDir,
}

impl Postgres {
    pub fn start() -> Self {
        let mut postgres = Self {
            url: String::new(),
            folder: TempDir::new().unwrap(),
        };
        postgres.come_back();
        postgres
    }

    pub fn come_back(&mut self) {
        let output = self.script("start").output().unwrap();
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        self.url = format!(
            "{}/postgres",
            String::from_utf8_lossy(&output.stdout).trim()
        );
    }

    /// Does nothing if it is down already.
    pub fn crash(&self) {
        self.script("stop").output().unwrap();
    }

    pub async fn connect(&self) -> PgConnection {
        PgConnection::connect(&self.url).await.unwrap()
    }

    fn script(&self, action: &str) -> Command {
        let mut script = Command::new(concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/../scripts/throwaway-postgres"
        ));
        script.arg(action).arg(self.folder.path());
        script
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        self.crash();
    }
}
