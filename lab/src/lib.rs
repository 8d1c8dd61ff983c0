//! Hordehall's tools without a window.

mod adam;
pub mod balance;
pub mod bench;
pub mod chess;
mod files;
mod java;
mod online;
pub mod robot;
pub mod soak;
pub mod swarm;
pub mod tournament;
pub mod uml;

/// What a command prints.
pub fn report(
    report: &(impl serde::Serialize + std::fmt::Display),
    json: bool,
) -> anyhow::Result<String> {
    Ok(if json {
        serde_json::to_string_pretty(report)?
    } else {
        report.to_string()
    })
}
