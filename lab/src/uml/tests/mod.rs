//! These tests make designs out of small Java programs. This file holds what they share.

mod declarations;
mod layout;
mod output;
mod relations;

use std::path::Path;

use super::model::{Design, Relation};
use super::relations::connect;
use super::source::SourceFile;

/// Returns the design of these texts, as the files `F0.java`, `F1.java` and so on.
fn design_of<T: AsRef<[u8]>>(texts: &[T]) -> Design {
    let mut sources = Vec::new();
    for (index, text) in texts.iter().enumerate() {
        let name = format!("F{index}.java");
        sources.push(SourceFile::parse(Path::new(&name), text.as_ref()).unwrap());
    }
    connect(sources, Vec::new())
}

fn type_names(design: &Design) -> Vec<&str> {
    let types = design.types.iter();
    types.map(|declared| declared.name.as_str()).collect()
}

fn relations_in_words(design: &Design) -> Vec<String> {
    design.relations.iter().map(in_words).collect()
}

/// Returns a text such as "A extends B" or "A has 1 B".
fn in_words(relation: &Relation) -> String {
    let verb = match relation.multiplicity {
        Some(multiplicity) => format!("has {multiplicity}"),
        None => format!("{:?}", relation.kind).to_lowercase(),
    };
    format!("{} {verb} {}", relation.from, relation.to)
}
