//! This test pins the bytes of every message.
//!
//! A released line of `wire_bytes.txt` never changes: if the test fails on one, old clients would
//! misread the message. A new message adds a line.

#![cfg(test)]

mod chess;
mod client;
mod greed;
mod samples;
mod server;
mod survivor;
mod table;
mod uno;

use hordehall_shared::protocol::{ClientMessage, wire};

use samples::Samples;

#[test]
fn every_message_has_the_bytes_that_it_was_released_with() {
    let mut samples = Samples::default();
    client::add_samples(&mut samples);
    server::add_samples(&mut samples);
    survivor::add_samples(&mut samples);
    table::add_samples(&mut samples);
    greed::add_samples(&mut samples);
    uno::add_samples(&mut samples);
    chess::add_samples(&mut samples);

    let lines = samples.lines();
    let recorded: Vec<&str> = include_str!("../wire_bytes.txt").lines().collect();
    let unrecorded: Vec<&str> = lines
        .iter()
        .map(String::as_str)
        .filter(|line| !recorded.contains(line))
        .collect();
    assert!(
        unrecorded.is_empty(),
        "these are not in wire_bytes.txt:\n{}\n",
        unrecorded.join("\n")
    );
    assert_eq!(
        lines.len(),
        recorded.len(),
        "a recorded message has no sample any more"
    );
}

#[test]
fn a_length_prefix_cannot_claim_more_than_was_sent() {
    let load_of_an_endless_name = [14, 253, 255, 255, 255, 255, 255, 255, 255, 127];
    assert!(wire::decode::<ClientMessage>(&load_of_an_endless_name).is_err());
}
