//! No modules side by side use each other in a circle, at any depth of any package.
//!
//! A folder counts as one module among its neighbours. A module and its own children are one
//! subject, and may use each other.

use std::collections::{BTreeMap, BTreeSet};

use crate::imports::imports;
use crate::source::{ModulePath, PACKAGES, SourceFile, assert_none, product_code};

/// For each module, this has the siblings that it uses, and one place where it does.
type Graph = BTreeMap<ModulePath, BTreeMap<ModulePath, String>>;

fn sibling_graph(files: &[SourceFile]) -> Graph {
    let mut graph = Graph::new();
    for import in imports(files) {
        let mut names = import.user.iter().zip(&import.used);
        if let Some(depth) = names.position(|(user, used)| user != used) {
            let user = import.user[..=depth].to_vec();
            let used = import.used[..=depth].to_vec();
            graph
                .entry(user)
                .or_default()
                .entry(used)
                .or_insert(import.place);
        }
    }
    graph
}

fn leads_to(graph: &Graph, start: &ModulePath, goal: &ModulePath) -> bool {
    let mut seen = BTreeSet::new();
    let mut to_visit = vec![start];
    while let Some(module) = to_visit.pop() {
        if seen.insert(module)
            && let Some(used) = graph.get(module)
        {
            to_visit.extend(used.keys());
        }
    }
    seen.contains(goal)
}

fn circles(files: &[SourceFile]) -> Vec<String> {
    let graph = sibling_graph(files);
    let mut faults = Vec::new();
    for (user, uses) in &graph {
        for (used, place) in uses {
            if leads_to(&graph, used, user) {
                let user = user.join("::");
                let used = used.join("::");
                faults.push(format!(
                    "{place}: {user} uses {used}, which leads back to it"
                ));
            }
        }
    }
    faults
}

#[test]
fn no_package_has_a_circle() {
    let faults = PACKAGES.map(|package| circles(&product_code(package)));
    assert_none(&faults.concat());
}

#[test]
fn a_circle_is_found_through_a_parent_that_passes_a_name_on() {
    let package = |seat| {
        [
            SourceFile::parse("p/src/lib.rs", "mod rooms;"),
            SourceFile::parse("p/src/rooms/mod.rs", "pub use room::Room; pub struct Code;"),
            SourceFile::parse("p/src/rooms/room.rs", "use crate::rooms::{seat::Seat};"),
            SourceFile::parse("p/src/rooms/seat.rs", seat),
        ]
    };
    assert_none(&circles(&package("use super::Code;")));
    assert_eq!(
        circles(&package("fn f() { vec![super::Room::new()]; }")),
        [
            "p/src/rooms/room.rs:1: rooms::room uses rooms::seat, which leads back to it",
            "p/src/rooms/seat.rs:1: rooms::seat uses rooms::room, which leads back to it",
        ]
    );
}
