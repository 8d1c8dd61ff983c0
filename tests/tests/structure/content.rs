//! Survivor's content is data, so no code may name any of it by its id.

use std::collections::BTreeSet;
use std::sync::Arc;

use hordehall_shared::survivor::{Campaign, Match};
use quote::ToTokens;

use crate::source::{SourceFile, assert_none, flatten, product_code};

fn content_ids() -> BTreeSet<String> {
    let campaign = Campaign::built_in().expect("the built-in tuning is valid");
    let setup = Match::new(Arc::new(campaign), 1).setup();
    let labels = (setup.hero_kinds.into_iter().map(|kind| kind.label))
        .chain(setup.enemy_kinds.into_iter().map(|kind| kind.label))
        .chain(setup.upgrades.into_iter().map(|upgrade| upgrade.label))
        .chain(setup.statuses.into_iter().map(|status| status.label))
        .chain(setup.objectives.into_iter().map(|kind| kind.label))
        .chain(setup.twists.into_iter().map(|twist| twist.label));
    labels.map(|label| format!("{:?}", label.id)).collect()
}

fn ids_named_in(file: &SourceFile, ids: &BTreeSet<String>) -> Vec<String> {
    let tokens = flatten(file.syntax.to_token_stream()).into_iter();
    let named = tokens.filter(|token| ids.contains(&token.to_string()));
    named
        .map(|token| format!("{}: {token} is named", file.place(token.span())))
        .collect()
}

#[test]
fn neither_the_rules_nor_the_art_name_any_content() {
    let ids = content_ids();
    let mut faults = Vec::new();
    for package in ["shared", "server", "link", "client"] {
        for file in product_code(package) {
            let path = file.path.to_string_lossy();
            if path.contains("survivor") || path.contains("art") {
                faults.extend(ids_named_in(&file, &ids));
            }
        }
    }
    assert_none(&faults);
}

#[test]
fn an_id_is_found_as_a_whole_string_only() {
    let file = SourceFile::parse("p/src/a.rs", r#"fn bat() { f("ogre", "an ogre"); }"#);
    let faults = ids_named_in(&file, &content_ids());
    assert_eq!(faults, [r#"p/src/a.rs:1: "ogre" is named"#]);
}
