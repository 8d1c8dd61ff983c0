//! This module reads what one Java file declares, even if the file is broken.
//!
//! Classes inside methods, and anonymous ones, are no part of a design.

mod declarations;
mod members;
mod syntax;

use std::path::Path;

use hordehall_shared::text;
use tree_sitter::Node;

use super::model::Type;
use crate::java;
use syntax::{first_error, tokens};

#[derive(Default)]
pub(super) struct SourceFile {
    package: String,
    /// Each is written as in the file, such as `java.util.List` or `java.util.*`.
    pub imports: Vec<String>,
    /// Each type comes after the one that it is nested in.
    pub types: Vec<Type>,
    pub warnings: Vec<String>,
}

impl SourceFile {
    pub(super) fn parse(path: &Path, bytes: &[u8]) -> anyhow::Result<Self> {
        let file = path.display().to_string();
        let mut source = Self::default();

        let mut text = text::decode(bytes);
        if !is_utf8(bytes) {
            let warning = format!("{file} is not in UTF-8, so its encoding was guessed.");
            source.warnings.push(warning);
        }

        let mut tree = java::parse(&text)?;
        if tree.root_node().has_error() {
            let error = first_error(tree.root_node());
            let (line, column) = text::place(&text, error.start_byte());
            source.warnings.push(format!(
                "{file}, line {line}, column {column}: a syntax error, so parts may be missing."
            ));

            // The parser makes far more of a file that has all its closing braces.
            let missing = unclosed_braces(tree.root_node(), &text);
            text += &"\n}".repeat(missing);
            tree = java::parse(&text)?;
        }

        declarations::read_file(&mut source, tree.root_node(), &file, &text);
        Ok(source)
    }
}

fn is_utf8(bytes: &[u8]) -> bool {
    // UTF-16 without its mark can pass for UTF-8, but has a zero byte in its first character.
    let begins_like_utf16 = bytes.iter().take(2).any(|&byte| byte == 0);
    std::str::from_utf8(bytes).is_ok() && !begins_like_utf16
}

fn unclosed_braces(root: Node<'_>, text: &str) -> usize {
    let tokens = tokens(root, text);
    let opened = tokens.iter().filter(|&&token| token == "{").count();
    let closed = tokens.iter().filter(|&&token| token == "}").count();
    opened.saturating_sub(closed)
}
