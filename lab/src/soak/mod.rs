//! Treats a server as months on the internet would, and sees whether anything is left behind.

mod guests;
mod raw;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context, ensure};
use hordehall_link::{Keys, Link, ServerAddress};
use rand::SeedableRng;
use rand::rngs::StdRng;
use serde::Serialize;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, sleep_until};

use crate::online::vitals;
use guests::Guest;
pub use raw::RawClient;

const SAMPLES: u32 = 10;

#[derive(Clone, clap::Args)]
pub struct Plan {
    /// The address of a server on this computer that nobody else is using
    #[arg(long, value_name = "ADDR")]
    pub join: ServerAddress,
    /// How long to keep it up
    #[arg(long, value_name = "S", default_value_t = 1200, value_parser = clap::value_parser!(u32).range(1..))]
    pub seconds: u32,
    /// How many clients at a time
    #[arg(long, value_name = "N", default_value_t = 24, value_parser = clap::value_parser!(u16).range(1..=500))]
    pub clients: u16,
    /// How long to wait at the end for abandoned rooms to close
    #[arg(long, value_name = "S", default_value_t = 150)]
    pub patience: u32,
}

#[derive(Debug, Serialize)]
pub struct Report {
    /// By what the client did.
    pub visits: BTreeMap<&'static str, u32>,
    /// Visits in which a well-behaved client was cut off or not answered.
    pub failures: u32,
    /// The server's resident memory and its rooms, at the end of each tenth of the run.
    pub memory_mb_samples: Vec<f64>,
    pub room_samples: Vec<u32>,
    pub memory_mb_at_rest: f64,
    pub rooms_left: u32,
    pub players_left: u32,
}

impl Report {
    pub fn is_clean(&self) -> bool {
        self.failures + self.rooms_left + self.players_left == 0
    }
}

pub async fn run(plan: Plan) -> anyhow::Result<Report> {
    ensure!(
        plan.join.is_loopback(),
        "A soak sends garbage, so it is only for a server on this computer."
    );
    let folder = tempfile::TempDir::new()?;
    let keys = Keys::open(folder.path())?;
    let first = keys
        .claim(&format!("Soak {}", keys.fingerprint()).parse()?)?
        .with_password(None);
    let watcher = Link::connect(plan.join.clone(), first.clone()).await?;

    let began = Instant::now();
    let length = Duration::from_secs(plan.seconds.into());
    let visits = Arc::new(Mutex::new(BTreeMap::new()));
    let mut guests = JoinSet::new();
    for nth in 0..plan.clients {
        let identity = first.alias(first.name().with_suffix(&format!(" #{nth}")));
        let mut guest = Guest {
            address: plan.join.clone(),
            identity,
            rng: StdRng::seed_from_u64(nth.into()),
            until: began + length,
        };
        let visits = visits.clone();
        guests.spawn(async move {
            let mut failures = 0;
            while Instant::now() < guest.until {
                let (what, outcome) = guest.visit().await;
                *visits
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .entry(what)
                    .or_insert(0) += 1;
                if let Err(error) = outcome {
                    eprintln!("A client that {what} failed: {error}");
                    failures += 1;
                }
                sleep(Duration::from_millis(200)).await;
            }
            failures
        });
    }

    let megabytes = |bytes: u64| (bytes as f64 / 1e5).round() / 10.0;
    let mut memory_mb_samples = Vec::new();
    let mut room_samples = Vec::new();
    for nth in 1..=SAMPLES {
        sleep_until(began + length * nth / SAMPLES).await;
        let now = vitals(&watcher)
            .await
            .context("The server has stopped answering.")?;
        eprintln!(
            "{} s: {} MB, {} rooms, {} players",
            began.elapsed().as_secs(),
            megabytes(now.resident_bytes),
            now.rooms,
            now.connections
        );
        memory_mb_samples.push(megabytes(now.resident_bytes));
        room_samples.push(now.rooms);
    }
    let failures = guests.join_all().await.into_iter().sum();

    let deadline = Instant::now() + Duration::from_secs(plan.patience.into());
    let mut rest = vitals(&watcher).await?;
    while (rest.rooms > 0 || rest.connections > 1) && Instant::now() < deadline {
        sleep(Duration::from_millis(500)).await;
        rest = vitals(&watcher).await?;
    }
    let visits = visits
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
        .clone();
    let memory_mb_at_rest = megabytes(rest.resident_bytes);
    let players_left = rest.connections.saturating_sub(1);
    Ok(Report {
        visits,
        failures,
        memory_mb_samples,
        room_samples,
        memory_mb_at_rest,
        rooms_left: rest.rooms,
        players_left,
    })
}
