//! A module uses only its own layer and those below.
//!
//! The layers are read from the tables of `docs/architecture.md`, so that page cannot go stale.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use crate::imports::imports;
use crate::source::{SourceFile, assert_none, product_code, workspace};

/// This stands for `lib.rs` and `main.rs`.
const ROOT: &str = "the crate's root";

/// For each top-level module, this has its row in the table, counted from the top.
type Layers = BTreeMap<String, usize>;

/// Reads the names in backticks from the first column of the table whose heading is `package`.
fn documented_layers(page: &str, package: &str) -> Layers {
    let heading = format!("| `{package}/src/` |");
    let table = page.lines().skip_while(|line| !line.starts_with(&heading));
    let rows = table.skip(2).take_while(|line| line.starts_with('|'));
    let mut layers = Layers::new();
    for (depth, row) in rows.enumerate() {
        let first_cell = row.split('|').nth(1).unwrap_or_default();
        for name in first_cell.split('`').skip(1).step_by(2) {
            let module = match name {
                "lib.rs" | "main.rs" => ROOT,
                _ => name.trim_end_matches(".rs").trim_end_matches('/'),
            };
            layers.insert(module.into(), depth);
        }
    }
    layers
}

fn top_level(module: &[String]) -> String {
    module.first().map_or(ROOT, String::as_str).into()
}

fn upward_uses(files: &[SourceFile], layers: &Layers) -> Vec<String> {
    let mut faults = Vec::new();
    for import in imports(files) {
        let user = top_level(&import.user);
        let used = top_level(&import.used);
        if layers[&used] < layers[&user] {
            faults.push(format!(
                "{}: {user} uses {used}, which is above it",
                import.place
            ));
        }
    }
    faults.dedup();
    faults
}

fn check(package: &str) {
    let page = fs::read_to_string(workspace().join("docs/architecture.md"));
    let layers = documented_layers(&page.expect("the page can be read"), package);
    let files = product_code(package);

    let modules: BTreeSet<String> = files.iter().map(|file| top_level(&file.module())).collect();
    let documented: BTreeSet<String> = layers.keys().cloned().collect();
    assert_eq!(
        documented, modules,
        "the table of layers must list every module"
    );
    assert_none(&upward_uses(&files, &layers));
}

#[test]
fn the_server_keeps_to_its_layers() {
    check("server");
}

#[test]
fn the_client_keeps_to_its_layers() {
    check("client");
}

#[test]
fn a_use_of_a_higher_layer_is_found() {
    let page =
        "| `p/src/` | Holds |\n| --- | --- |\n| `lib.rs` | |\n| `net/` | |\n| `ids.rs` | `net` |";
    let files = [
        SourceFile::parse("p/src/lib.rs", "use net::Socket;"),
        SourceFile::parse("p/src/net/mod.rs", "use crate::ids::Id;"),
        SourceFile::parse("p/src/ids.rs", "use crate::Socket;"),
    ];
    assert_eq!(
        upward_uses(&files, &documented_layers(page, "p")),
        ["p/src/ids.rs:1: ids uses net, which is above it"]
    );
}
