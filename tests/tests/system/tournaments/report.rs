//! These functions read the JSON report of a simulation.

use serde_json::Value;

/// Each list has a figure for each player, in order.
#[derive(Debug, PartialEq)]
pub(super) struct Scores {
    pub wins: Vec<f64>,
    points: Vec<f64>,
}

pub(super) fn scores(report: &Value) -> Scores {
    Scores {
        wins: column(report, "wins"),
        points: column(report, "points"),
    }
}

/// Returns one figure of each player, in order.
pub(super) fn column(report: &Value, field: &str) -> Vec<f64> {
    let players = report["players"].as_array().unwrap();
    players
        .iter()
        .map(|player| player[field].as_f64().unwrap())
        .collect()
}

pub(super) fn first_fault(report: &Value, seat: usize) -> &Value {
    &faults(report, seat)[0]
}

pub(super) fn fault_kinds(report: &Value, seat: usize) -> Vec<&str> {
    let faults = faults(report, seat).iter();
    faults
        .map(|fault| fault["kind"].as_str().unwrap())
        .collect()
}

fn faults(report: &Value, seat: usize) -> &[Value] {
    report["players"][seat]["fault_examples"]
        .as_array()
        .unwrap()
}
