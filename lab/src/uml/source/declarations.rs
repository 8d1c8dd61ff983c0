//! This module walks a file's syntax tree, and collects its package, its imports and its types.

use tree_sitter::Node;

use super::SourceFile;
use super::members::{is_interface, read_member, read_modifiers, read_record_components};
use super::syntax::{all_children, child_of_kind, sound_children, tokens};
use crate::uml::model::{Type, TypeKind, qualified_name};
use crate::uml::type_expression::TypeExpression;

const TYPE_KEYWORDS: [(&str, TypeKind); 5] = [
    ("class", TypeKind::Class),
    ("interface", TypeKind::Interface),
    ("enum", TypeKind::Enum),
    ("record", TypeKind::Record),
    ("@interface", TypeKind::Annotation),
];
/// Nesting needs a limit, as each level makes every name under it longer.
const MAX_NESTING: usize = 40;

pub(super) fn read_file(source: &mut SourceFile, root: Node<'_>, file: &str, text: &str) {
    let mut reader = Reader { file, text, source };
    reader.read_children(root, None, 0);
}

struct Reader<'a> {
    file: &'a str,
    text: &'a str,
    source: &'a mut SourceFile,
}

impl Reader<'_> {
    /// Reads the children of `node`. `owner` is the index of the type whose body they are in.
    fn read_children(&mut self, node: Node<'_>, mut owner: Option<usize>, depth: usize) {
        if depth > MAX_NESTING {
            let warning = format!("{} is nested too deeply to be read in full.", self.file);
            self.source.warnings.push(warning);
            return;
        }

        let children = all_children(node);
        for (index, &child) in children.iter().enumerate() {
            match child.kind() {
                "package_declaration" => self.source.package = dotted_name(child, self.text),
                "import_declaration" => self.source.imports.push(dotted_name(child, self.text)),
                "ERROR" | "enum_body_declarations" => self.read_children(child, owner, depth + 1),
                "class_declaration"
                | "interface_declaration"
                | "enum_declaration"
                | "record_declaration"
                | "annotation_type_declaration" => self.read_type(child, owner, depth),
                // A bare keyword is left of a declaration that the parser could not finish. What
                // follows it is taken as that type's body.
                "class" | "interface" | "enum" | "record" => {
                    let has_modifiers = index > 0 && children[index - 1].kind() == "modifiers";
                    let start = if has_modifiers { index - 1 } else { index };
                    if let Some(declared) = self.declare(&children[start..], owner) {
                        owner = Some(declared);
                    }
                }
                _ => {
                    if let Some(owner) = owner {
                        read_member(child, &mut self.source.types[owner], self.text);
                    }
                }
            }
        }
    }

    fn read_type(&mut self, node: Node<'_>, owner: Option<usize>, depth: usize) {
        let Some(declared) = self.declare(&all_children(node), owner) else {
            return;
        };
        if let Some(body) = node.child_by_field_name("body") {
            self.read_children(body, Some(declared), depth + 1);
        }
    }

    /// Adds the type whose heading `nodes` begin with, and returns its index.
    fn declare(&mut self, nodes: &[Node<'_>], owner: Option<usize>) -> Option<usize> {
        let heading = Heading::new(nodes, self.text);
        let kind = heading.kind()?;
        let simple_name = heading.name()?;

        let owner = owner.map(|owner| &self.source.types[owner]);
        let mut modifiers = read_modifiers(heading.part("modifiers"), owner, self.text);
        let mut outer_name = &self.source.package;
        if let Some(owner) = owner {
            outer_name = &owner.name;
            // Only a class, and only outside an interface, can belong to an instance.
            if kind != TypeKind::Class || is_interface(owner) {
                modifiers.is_static = true;
            }
        }

        let type_parameters = heading.types_in("type_parameters").into_iter();
        let fields = match heading.part("formal_parameters") {
            Some(components) => read_record_components(components, self.text),
            None => Vec::new(),
        };
        let declared = Type {
            name: qualified_name(outer_name, simple_name),
            package: self.source.package.clone(),
            kind,
            file: self.file.into(),
            modifiers,
            type_parameters: type_parameters.map(|parameter| parameter.text).collect(),
            extends: heading.extended_types(),
            implements: heading.types_in("super_interfaces"),
            constants: Vec::new(),
            fields,
            methods: Vec::new(),
            outside_parents: Vec::new(),
        };
        self.source.types.push(declared);
        Some(self.source.types.len() - 1)
    }
}

/// A heading is the part of a type's declaration that comes before its opening brace.
struct Heading<'a> {
    nodes: &'a [Node<'a>],
    text: &'a str,
}

impl<'a> Heading<'a> {
    fn new(nodes: &'a [Node<'a>], text: &'a str) -> Self {
        let length = nodes.iter().take_while(|node| node.kind() != "{").count();
        Self {
            nodes: &nodes[..length],
            text,
        }
    }

    fn part(&self, kind: &str) -> Option<Node<'a>> {
        self.nodes.iter().copied().find(|node| node.kind() == kind)
    }

    fn kind(&self) -> Option<TypeKind> {
        for (keyword, kind) in TYPE_KEYWORDS {
            if self.part(keyword).is_some() {
                return Some(kind);
            }
        }
        None
    }

    fn name(&self) -> Option<&'a str> {
        let identifier = self.part("identifier")?;
        tokens(identifier, self.text).first().copied()
    }

    fn extended_types(&self) -> Vec<TypeExpression> {
        if self.part("superclass").is_some() {
            self.types_in("superclass")
        } else {
            self.types_in("extends_interfaces")
        }
    }

    /// Returns the types that the part of this kind lists. A missing part lists none.
    fn types_in(&self, kind: &str) -> Vec<TypeExpression> {
        let Some(part) = self.part(kind) else {
            return Vec::new();
        };
        let list = child_of_kind(part, "type_list").unwrap_or(part);
        sound_children(list)
            .into_iter()
            .map(|node| TypeExpression::from_tokens(&tokens(node, self.text)))
            .collect()
    }
}

/// Returns the name in a declaration of a package or an import, without any white space.
fn dotted_name(declaration: Node<'_>, text: &str) -> String {
    let parts: Vec<String> = sound_children(declaration)
        .into_iter()
        .map(|part| tokens(part, text).concat())
        .filter(|part| !part.is_empty())
        .collect();
    parts.join(".")
}
