//! This module counts what the process has done so far, for Prometheus.

use std::sync::LazyLock;

use hordehall_shared::protocol::{Reason, Refusal, Vitals};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::Registry;

pub(crate) static METRICS: LazyLock<Metrics> = LazyLock::new(Metrics::new);

const STEP_SECONDS_BUCKETS: [f64; 9] = [
    0.0001, 0.00025, 0.0005, 0.001, 0.002, 0.004, 0.008, 0.0167, 0.05,
];

type RefusalLabels = [(&'static str, u16); 1];
type SaveLabels = [(&'static str, &'static str); 2];

pub(crate) struct Metrics {
    pub step_seconds: Histogram,
    pub late_steps: Counter,
    pub bytes_sent: Counter,
    pub bytes_received: Counter,
    pub skipped_snapshots: Counter,
    refusals: Family<RefusalLabels, Counter>,
    saves: Family<SaveLabels, Counter>,
}

#[derive(Clone, Copy)]
pub(crate) enum SaveKind {
    Slot,
    Autosave,
}

impl Metrics {
    fn new() -> Self {
        let metrics = Self {
            step_seconds: Histogram::new(STEP_SECONDS_BUCKETS),
            late_steps: Counter::default(),
            bytes_sent: Counter::default(),
            bytes_received: Counter::default(),
            skipped_snapshots: Counter::default(),
            refusals: Family::default(),
            saves: Family::default(),
        };

        // These are at zero from the start, so that an alert sees the first failure as a rise.
        for kind in [SaveKind::Slot, SaveKind::Autosave] {
            for succeeded in [true, false] {
                let labels = save_labels(kind, succeeded);
                metrics.saves.get_or_create(&labels).inc_by(0);
            }
        }
        let labels = refusal_labels(Reason::SERVER_FULL);
        metrics.refusals.get_or_create(&labels).inc_by(0);

        metrics
    }

    pub(crate) fn count_refusal(&self, refusal: &Refusal) {
        let labels = refusal_labels(refusal.reason);
        self.refusals.get_or_create(&labels).inc();
    }

    pub(crate) fn count_save(&self, kind: SaveKind, succeeded: bool) {
        let labels = save_labels(kind, succeeded);
        self.saves.get_or_create(&labels).inc();
    }

    /// Writes the counters, and the gauges that are given, as OpenMetrics text.
    pub(crate) fn encode(&self, vitals: &Vitals, open_sockets: usize) -> String {
        let mut registry = Registry::with_prefix("hordehall");
        self.register_counters(&mut registry);
        register_gauges(&mut registry, vitals, open_sockets);

        let mut text = String::new();
        // Writing to a string cannot fail.
        let _ = prometheus_client::encoding::text::encode(&mut text, &registry);
        text
    }

    fn register_counters(&self, registry: &mut Registry) {
        registry.register(
            "step_seconds",
            "The time of a match's step, with its snapshots",
            self.step_seconds.clone(),
        );
        registry.register(
            "late_steps",
            "Steps that ended late or were dropped",
            self.late_steps.clone(),
        );
        registry.register(
            "sent_bytes",
            "Of messages to clients",
            self.bytes_sent.clone(),
        );
        registry.register(
            "received_bytes",
            "Of messages from clients",
            self.bytes_received.clone(),
        );
        registry.register(
            "skipped_snapshots",
            "Not sent, as their viewer was behind",
            self.skipped_snapshots.clone(),
        );
        registry.register(
            "refusals",
            "By the protocol's number for the reason",
            self.refusals.clone(),
        );
        registry.register("saves", "Of slots and of rooms", self.saves.clone());
    }
}

fn register_gauges(registry: &mut Registry, vitals: &Vitals, open_sockets: usize) {
    registry.register(
        "rooms",
        "Open now, private ones too",
        ConstGauge::new(i64::from(vitals.rooms)),
    );
    registry.register(
        "players",
        "Connected now, under a name",
        ConstGauge::new(i64::from(vitals.connections)),
    );
    registry.register(
        "connections",
        "Open sockets, which is what the limit counts",
        ConstGauge::new(open_sockets as i64),
    );
    registry.register(
        "resident_bytes",
        "The process's memory",
        ConstGauge::new(vitals.resident_bytes as i64),
    );
}

fn refusal_labels(reason: Reason) -> RefusalLabels {
    [("reason", reason.0)]
}

fn save_labels(kind: SaveKind, succeeded: bool) -> SaveLabels {
    let kind = match kind {
        SaveKind::Slot => "slot",
        SaveKind::Autosave => "autosave",
    };
    let result = if succeeded { "ok" } else { "failed" };
    [("kind", kind), ("result", result)]
}
