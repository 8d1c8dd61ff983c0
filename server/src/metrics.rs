//! What the process has done so far, for Prometheus.

use std::sync::LazyLock;

use hordehall_shared::protocol::Refusal;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::Registry;

use crate::hall::Hall;

pub(crate) static METRICS: LazyLock<Metrics> = LazyLock::new(Metrics::new);

pub(crate) struct Metrics {
    pub step_seconds: Histogram,
    pub late_steps: Counter,
    pub bytes_sent: Counter,
    pub bytes_received: Counter,
    pub skipped_snapshots: Counter,
    refusals: Family<[(&'static str, u16); 1], Counter>,
    saves: Family<[(&'static str, &'static str); 2], Counter>,
}

impl Metrics {
    fn new() -> Self {
        let metrics = Self {
            step_seconds: Histogram::new([
                0.0001, 0.00025, 0.0005, 0.001, 0.002, 0.004, 0.008, 0.0167, 0.05,
            ]),
            late_steps: Counter::default(),
            bytes_sent: Counter::default(),
            bytes_received: Counter::default(),
            skipped_snapshots: Counter::default(),
            refusals: Family::default(),
            saves: Family::default(),
        };
        // At zero from the start, so that an alert sees the first failure as a rise.
        for (kind, result) in [
            ("slot", "ok"),
            ("slot", "failed"),
            ("autosave", "ok"),
            ("autosave", "failed"),
        ] {
            metrics
                .saves
                .get_or_create(&[("kind", kind), ("result", result)])
                .inc_by(0);
        }
        metrics
            .refusals
            .get_or_create(&[("reason", hordehall_shared::protocol::Reason::SERVER_FULL.0)])
            .inc_by(0);
        metrics
    }

    pub(crate) fn refused(&self, refusal: &Refusal) {
        self.refusals
            .get_or_create(&[("reason", refusal.reason.0)])
            .inc();
    }

    pub(crate) fn saved(&self, kind: &'static str, succeeded: bool) {
        self.saves
            .get_or_create(&[
                ("kind", kind),
                ("result", if succeeded { "ok" } else { "failed" }),
            ])
            .inc();
    }

    pub(crate) fn text(&self, hall: &Hall) -> String {
        let mut all = Registry::with_prefix("hordehall");
        let vitals = hall.vitals();
        all.register(
            "step_seconds",
            "The time of a match's step, with its snapshots",
            self.step_seconds.clone(),
        );
        for (name, help, counter) in [
            (
                "late_steps",
                "Steps that ended late or were dropped",
                &self.late_steps,
            ),
            ("sent_bytes", "Of messages to clients", &self.bytes_sent),
            (
                "received_bytes",
                "Of messages from clients",
                &self.bytes_received,
            ),
            (
                "skipped_snapshots",
                "Not sent, as their viewer was behind",
                &self.skipped_snapshots,
            ),
        ] {
            all.register(name, help, counter.clone());
        }
        all.register(
            "refusals",
            "By the protocol's number for the reason",
            self.refusals.clone(),
        );
        all.register("saves", "Of slots and of rooms", self.saves.clone());
        for (name, help, value) in [
            ("rooms", "Open now, private ones too", vitals.rooms.into()),
            (
                "players",
                "Connected now, under a name",
                vitals.connections.into(),
            ),
            (
                "connections",
                "Open sockets, which is what the limit counts",
                hall.gate.open_connections() as i64,
            ),
            (
                "resident_bytes",
                "The process's memory",
                vitals.resident_bytes as i64,
            ),
        ] {
            all.register(name, help, ConstGauge::new(value));
        }
        let mut text = String::new();
        // Writing to a string cannot fail.
        let _ = prometheus_client::encoding::text::encode(&mut text, &all);
        text
    }
}
