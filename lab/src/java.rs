//! This module parses Java, for tournament entries and for class diagrams.

use std::path::Path;

use anyhow::Context;
use tree_sitter::{Node, Parser, Tree};

/// Accepts `.java.txt` too, as Notepad likes to add `.txt`.
pub(crate) fn is_java(path: &Path) -> bool {
    let name = path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    name.ends_with(".java") || name.ends_with(".java.txt")
}

pub(crate) fn parse(text: &str) -> anyhow::Result<Tree> {
    let mut parser = Parser::new();
    parser.set_language(&tree_sitter_java::LANGUAGE.into())?;
    parser.parse(text, None).context("The Java parser gave up.")
}

/// Returns a node's children, without keywords and punctuation.
pub(crate) fn children(node: Node<'_>) -> Vec<Node<'_>> {
    node.named_children(&mut node.walk()).collect()
}
