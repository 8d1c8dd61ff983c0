//! An outline is what a Java file's text declares and needs, as far as a parser can make it out.

use std::collections::BTreeSet;
use std::ops::Range;

use tree_sitter::Node;

use crate::java::{self, children};

#[derive(Clone)]
pub(super) struct Outline {
    pub package: Option<PackageDeclaration>,
    pub top_level_types: Vec<TopLevelType>,
    /// The file uses these names, and neither declares them nor imports them from the JDK.
    pub needed_names: BTreeSet<String>,
}

#[derive(Clone)]
pub(super) struct PackageDeclaration {
    pub name: String,
    /// These bytes of the text hold the whole declaration.
    pub span: Range<usize>,
}

#[derive(Clone)]
pub(super) struct TopLevelType {
    pub name: String,
    pub is_public: bool,
    /// An interface counts as abstract too.
    pub is_abstract: bool,
    pub implements_uno_player: bool,
}

/// Takes the full name of a package or a class.
pub(super) fn is_in_jdk(name: &str) -> bool {
    name.starts_with("java.") || name.starts_with("javax.")
}

impl Outline {
    pub(super) fn parse(text: &str) -> anyhow::Result<Self> {
        let tree = java::parse(text)?;
        let root = tree.root_node();

        let mut package = None;
        let mut used = BTreeSet::new();
        let mut declared = BTreeSet::new();
        let mut unvisited = vec![root];
        while let Some(node) = unvisited.pop() {
            match node.kind() {
                "identifier" | "type_identifier" => {
                    used.insert(&text[node.byte_range()]);
                }
                "package_declaration" => package = PackageDeclaration::parse(node, text),
                // A class of that name that lies nearby is not the one meant.
                "import_declaration" => declared.extend(imported_jdk_name(node, text)),
                _ => declared.extend(declared_type_name(node, text)),
            }
            unvisited.extend(children(node).into_iter().rev());
        }

        let top_level_types = children(root)
            .into_iter()
            .filter_map(|node| TopLevelType::parse(node, text))
            .collect();
        let needed_names = used.difference(&declared).map(|&name| name.into());
        Ok(Self {
            package,
            top_level_types,
            needed_names: needed_names.collect(),
        })
    }
}

impl PackageDeclaration {
    fn parse(node: Node<'_>, text: &str) -> Option<Self> {
        let name = children(node)
            .into_iter()
            .find(|child| child.kind().ends_with("identifier"))?;
        Some(Self {
            name: text[name.byte_range()].to_owned(),
            span: node.byte_range(),
        })
    }
}

impl TopLevelType {
    /// Returns `None` unless the node declares a type.
    fn parse(node: Node<'_>, text: &str) -> Option<Self> {
        let name = declared_type_name(node, text)?;
        let modifiers = words_of_child(node, "modifiers", text);
        let interfaces = words_of_child(node, "super_interfaces", text);
        Some(Self {
            name: name.into(),
            is_public: modifiers.contains(&"public"),
            is_abstract: modifiers.contains(&"abstract") || node.kind() == "interface_declaration",
            implements_uno_player: interfaces.contains(&"UnoPlayer"),
        })
    }
}

/// Returns `None` unless the node declares a type.
fn declared_type_name<'a>(node: Node<'_>, text: &'a str) -> Option<&'a str> {
    match node.kind() {
        "class_declaration"
        | "interface_declaration"
        | "enum_declaration"
        | "record_declaration" => {
            let name = node.child_by_field_name("name")?;
            Some(&text[name.byte_range()])
        }
        _ => None,
    }
}

/// Returns the last part of what an import names, if that is in the JDK.
fn imported_jdk_name<'a>(import: Node<'_>, text: &'a str) -> Option<&'a str> {
    let full_name = &text[children(import).first()?.byte_range()];
    if !is_in_jdk(full_name) {
        return None;
    }
    full_name.rsplit('.').next()
}

fn words_of_child<'a>(node: Node<'_>, kind: &str, text: &'a str) -> Vec<&'a str> {
    let Some(child) = children(node)
        .into_iter()
        .find(|child| child.kind() == kind)
    else {
        return Vec::new();
    };
    text[child.byte_range()]
        .split(|c: char| !c.is_alphanumeric() && c != '_')
        .collect()
}
