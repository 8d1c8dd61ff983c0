//! These functions pick things out of the parser's syntax tree.

use tree_sitter::Node;

use crate::java::children;

/// Returns a node's children, with its keywords and punctuation.
pub(super) fn all_children(node: Node<'_>) -> Vec<Node<'_>> {
    node.children(&mut node.walk()).collect()
}

/// Returns a node's children, without keywords, punctuation, comments and errors.
pub(super) fn sound_children(node: Node<'_>) -> Vec<Node<'_>> {
    let mut children = children(node);
    children.retain(|child| !child.is_error() && !child.is_extra());
    children
}

pub(super) fn child_of_kind<'a>(node: Node<'a>, kind: &str) -> Option<Node<'a>> {
    children(node)
        .into_iter()
        .find(|child| child.kind() == kind)
}

/// Returns the innermost node of the first syntax error.
pub(super) fn first_error(root: Node<'_>) -> Node<'_> {
    let mut node = root;
    loop {
        let faulty_child = all_children(node)
            .into_iter()
            .find(|child| child.has_error() || child.is_error());
        match faulty_child {
            Some(child) => node = child,
            None => return node,
        }
    }
}

/// Returns a node's tokens, without comments, annotations and the contents of strings.
pub(super) fn tokens<'a>(node: Node<'_>, text: &'a str) -> Vec<&'a str> {
    let mut tokens = Vec::new();
    let mut unvisited = vec![node];
    while let Some(node) = unvisited.pop() {
        match node.kind() {
            "annotation" | "marker_annotation" | "line_comment" | "block_comment" => {}
            "string_literal" => tokens.push("\"\""),
            _ if node.child_count() > 0 => unvisited.extend(all_children(node).into_iter().rev()),
            _ => {
                // The parser mends some errors by making up a token, which has no text.
                if let Some(token) = text.get(node.byte_range())
                    && !token.is_empty()
                {
                    tokens.push(token);
                }
            }
        }
    }
    tokens
}

/// Returns the tokens of the child that the grammar calls `field`. A missing child has none.
pub(super) fn field_tokens<'a>(node: Node<'_>, field: &str, text: &'a str) -> Vec<&'a str> {
    match node.child_by_field_name(field) {
        Some(child) => tokens(child, text),
        None => Vec::new(),
    }
}
