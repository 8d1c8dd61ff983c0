//! A soak treats a server as months on the internet would, and sees whether anyone comes to
//! harm, or anything is left behind.

mod raw;
mod rogues;
mod tally;
mod visitor;

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::{Context, bail};
use hordehall_link::{Contact, Identity, Invite, Keys, Link, ServerAddress};
use hordehall_shared::protocol::Vitals;
use rand::SeedableRng;
use rand::rngs::StdRng;
use serde::Serialize;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, sleep_until};

use crate::vitals::ask_vitals;
pub use raw::RawClient;
use rogues::{Cast, Way};
use tally::Tally;
use visitor::Visitor;

const SAMPLES: u32 = 10;
const REST_POLL_PERIOD: Duration = Duration::from_millis(500);

#[derive(Clone, clap::Args)]
pub struct SoakArgs {
    /// The address of a server on this computer that nobody else is using.
    #[arg(long, value_name = "ADDR", value_parser = parse_local_server)]
    join: ServerAddress,
    /// How long to keep it up.
    #[arg(long, value_name = "S", default_value_t = 1200)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    seconds: u32,
    /// How many clients at a time.
    #[arg(long, value_name = "N", default_value_t = 24)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=500))]
    clients: u16,
    /// How long to wait at the end for abandoned rooms to close.
    #[arg(long, value_name = "S", default_value_t = 150)]
    patience: u32,
}

#[derive(Debug, Serialize)]
pub struct SoakReport {
    /// Visits are counted by what the client did.
    visits: BTreeMap<&'static str, u32>,
    /// A visit fails if a well-behaved client is cut off, not answered, slowed or loses anything.
    failures: u32,
    /// The server's resident memory and its rooms are sampled at the end of each tenth of the run.
    memory_mb_samples: Vec<f64>,
    room_samples: Vec<u32>,
    memory_mb_at_rest: f64,
    rooms_left: u32,
    players_left: u32,
}

impl SoakReport {
    pub fn is_clean(&self) -> bool {
        self.failures == 0 && self.rooms_left == 0 && self.players_left == 0
    }
}

fn parse_local_server(typed: &str) -> anyhow::Result<ServerAddress> {
    match typed.parse::<Invite>()?.server {
        Contact::Port(address) if address.is_loopback() => Ok(address),
        _ => bail!("A soak sends garbage, so it is only for a server on this computer."),
    }
}

pub async fn run(args: &SoakArgs) -> anyhow::Result<SoakReport> {
    let folder = tempfile::TempDir::new()?;
    let keys = Keys::open(folder.path())?;
    let name = format!("Soak {}", keys.fingerprint()).parse()?;
    let identity = keys.claim(&name)?.with_password(None);
    let observer = Link::connect(args.join.clone(), identity.clone()).await?;

    let began = Instant::now();
    let length = Duration::from_secs(args.seconds.into());
    let mut visitors = spawn_visitors(args, &identity, began + length);
    for way in Way::all_within(length) {
        visitors.spawn(way.keep_trying(Cast::new(&args.join)?, began + length));
    }
    let samples = sample_vitals(&observer, began, length).await?;
    let mut total = Tally::default();
    for tally in visitors.join_all().await {
        total.add(tally);
    }

    let patience = Duration::from_secs(args.patience.into());
    let at_rest = wait_for_rest(&observer, patience).await?;
    Ok(SoakReport {
        visits: total.visits,
        failures: total.failures,
        memory_mb_samples: samples.iter().map(resident_megabytes).collect(),
        room_samples: samples.iter().map(|vitals| vitals.rooms).collect(),
        memory_mb_at_rest: resident_megabytes(&at_rest),
        rooms_left: at_rest.rooms,
        players_left: connections_besides_observer(&at_rest),
    })
}

fn spawn_visitors(args: &SoakArgs, observer: &Identity, until: Instant) -> JoinSet<Tally> {
    let mut visitors = JoinSet::new();
    for number in 0..args.clients {
        let name = observer.name().with_suffix(&format!(" #{number}"));
        let visitor = Visitor {
            address: args.join.clone(),
            identity: observer.alias(name),
            rng: StdRng::seed_from_u64(number.into()),
            until,
        };
        visitors.spawn(visitor.keep_visiting());
    }
    visitors
}

/// Asks for the server's vitals at even intervals through the run, and prints each as progress.
async fn sample_vitals(
    observer: &Link,
    began: Instant,
    length: Duration,
) -> anyhow::Result<Vec<Vitals>> {
    let mut samples = Vec::new();
    for number in 1..=SAMPLES {
        sleep_until(began + length * number / SAMPLES).await;
        let vitals = ask_vitals(observer)
            .await
            .context("The server has stopped answering.")?;
        eprintln!(
            "{} s: {} MB, {} rooms, {} players",
            began.elapsed().as_secs(),
            resident_megabytes(&vitals),
            vitals.rooms,
            vitals.connections
        );
        samples.push(vitals);
    }
    Ok(samples)
}

/// Returns the server's vitals once it is empty, or once `patience` has run out.
async fn wait_for_rest(observer: &Link, patience: Duration) -> anyhow::Result<Vitals> {
    let deadline = Instant::now() + patience;
    loop {
        let vitals = ask_vitals(observer).await?;
        let is_empty = vitals.rooms == 0 && connections_besides_observer(&vitals) == 0;
        if is_empty || Instant::now() >= deadline {
            return Ok(vitals);
        }
        sleep(REST_POLL_PERIOD).await;
    }
}

fn connections_besides_observer(vitals: &Vitals) -> u32 {
    vitals.connections.saturating_sub(1)
}

/// Rounds to a tenth of a megabyte.
fn resident_megabytes(vitals: &Vitals) -> f64 {
    (vitals.resident_bytes as f64 / 1e5).round() / 10.0
}
