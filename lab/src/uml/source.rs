//! What one Java file declares. Classes inside methods, and anonymous ones, are no part of a design.

use std::path::Path;

use hordehall_shared::text;
use tree_sitter::Node;

use super::model::{Field, Kind, Method, Modifiers, Type, Variable, Visibility};
use super::written::Written;
use crate::java::{self, children};

const KEYWORDS: [(&str, Kind); 5] = [
    ("class", Kind::Class),
    ("interface", Kind::Interface),
    ("enum", Kind::Enum),
    ("record", Kind::Record),
    ("@interface", Kind::Annotation),
];
/// Each level of nesting makes every name under it longer.
const DEEPEST: usize = 40;

#[derive(Default)]
pub(super) struct Source {
    pub package: String,
    /// Such as `java.util.List` or `java.util.*`.
    pub imports: Vec<String>,
    /// Each after the one that it is nested in.
    pub types: Vec<Type>,
    pub warnings: Vec<String>,
}

impl Source {
    pub(super) fn read(path: &Path, bytes: &[u8]) -> anyhow::Result<Self> {
        let file = path.display().to_string();
        let mut text = text::decode(bytes);
        let mut source = Self::default();
        if std::str::from_utf8(bytes).is_err() || bytes.iter().take(2).any(|&byte| byte == 0) {
            source.warnings.push(format!(
                "{file} is not in UTF-8, so its encoding was guessed."
            ));
        }
        let mut tree = java::parse(&text)?;
        if tree.root_node().has_error() {
            let (line, column) = text::place(&text, first_error(tree.root_node()).start_byte());
            source.warnings.push(format!(
                "{file}, line {line}, column {column}: a syntax error, so parts may be missing."
            ));
            // The parser makes far more of a file that has all its closing braces.
            let tokens = tokens(tree.root_node(), &text);
            let [opened, closed] =
                ["{", "}"].map(|brace| tokens.iter().filter(|&&token| token == brace).count());
            text += &"\n}".repeat(opened.saturating_sub(closed));
            tree = java::parse(&text)?;
        }
        Reader {
            file: &file,
            text: &text,
            source: &mut source,
        }
        .read_parts(tree.root_node(), None, 0);
        Ok(source)
    }
}

fn parts(node: Node<'_>) -> Vec<Node<'_>> {
    node.children(&mut node.walk()).collect()
}

fn first_error(root: Node<'_>) -> Node<'_> {
    let deeper = |&node: &Node<'_>| {
        parts(node)
            .iter()
            .position(|part| part.has_error() || part.is_error())
    };
    let mut node = root;
    while let Some(nth) = deeper(&node) {
        node = parts(node)[nth];
    }
    node
}

/// Without comments and annotations.
fn tokens<'a>(node: Node<'_>, text: &'a str) -> Vec<&'a str> {
    let mut tokens = Vec::new();
    let mut open = vec![node];
    while let Some(node) = open.pop() {
        match node.kind() {
            "annotation" | "marker_annotation" | "line_comment" | "block_comment" => {}
            "string_literal" => tokens.push("\"\""),
            _ if node.child_count() > 0 => open.extend(parts(node).into_iter().rev()),
            _ => tokens.extend(
                text.get(node.byte_range())
                    .filter(|token| !token.is_empty()),
            ),
        }
    }
    tokens
}

fn child<'a>(node: Node<'a>, kind: &str) -> Option<Node<'a>> {
    children(node)
        .into_iter()
        .find(|child| child.kind() == kind)
}

struct Reader<'a> {
    file: &'a str,
    text: &'a str,
    source: &'a mut Source,
}

impl<'a> Reader<'a> {
    fn tokens(&self, node: Option<Node<'_>>) -> Vec<&'a str> {
        node.map(|node| tokens(node, self.text)).unwrap_or_default()
    }

    fn name(&self, node: Node<'_>) -> String {
        self.tokens(node.child_by_field_name("name")).concat()
    }

    /// `owner` is the type whose body they are in.
    fn read_parts(&mut self, node: Node<'_>, mut owner: Option<usize>, depth: usize) {
        if depth > DEEPEST {
            return self.source.warnings.push(format!(
                "{} is nested too deeply to be read in full.",
                self.file
            ));
        }
        let parts = parts(node);
        for (nth, &part) in parts.iter().enumerate() {
            match (part.kind(), owner) {
                ("package_declaration", _) => self.source.package = self.path(part),
                ("import_declaration", _) => self.source.imports.push(self.path(part)),
                ("ERROR" | "enum_body_declarations", _) => self.read_parts(part, owner, depth + 1),
                (
                    "class_declaration"
                    | "interface_declaration"
                    | "enum_declaration"
                    | "record_declaration"
                    | "annotation_type_declaration",
                    _,
                ) => {
                    let declared = self.declare(&self::parts(part), owner);
                    if let Some(body) = part
                        .child_by_field_name("body")
                        .filter(|_| declared.is_some())
                    {
                        self.read_parts(body, declared, depth + 1);
                    }
                }
                // What is left of a declaration that the parser could not finish.
                ("class" | "interface" | "enum" | "record", _) => {
                    let begins = nth - usize::from(nth > 0 && parts[nth - 1].kind() == "modifiers");
                    owner = self.declare(&parts[begins..], owner).or(owner);
                }
                (_, Some(owner)) => self.read_member(part, owner),
                (_, None) => {}
            }
        }
    }

    fn path(&self, declaration: Node<'_>) -> String {
        let parts = children(declaration)
            .into_iter()
            .filter(|part| !part.is_error() && !part.is_extra());
        let parts = parts
            .map(|part| self.tokens(Some(part)).concat())
            .filter(|part| !part.is_empty());
        parts.collect::<Vec<_>>().join(".")
    }

    fn is_interface(&self, owner: Option<usize>) -> bool {
        owner.is_some_and(|owner| {
            matches!(
                self.source.types[owner].kind,
                Kind::Interface | Kind::Annotation
            )
        })
    }

    fn modifiers(&self, written: Option<Node<'_>>, owner: Option<usize>) -> Modifiers {
        let visibility = if self.is_interface(owner) {
            Visibility::Public
        } else {
            Visibility::Package
        };
        let mut modifiers = Modifiers {
            visibility,
            ..Modifiers::default()
        };
        for word in self.tokens(written) {
            match word {
                "public" => modifiers.visibility = Visibility::Public,
                "protected" => modifiers.visibility = Visibility::Protected,
                "private" => modifiers.visibility = Visibility::Private,
                "static" => modifiers.is_static = true,
                "abstract" => modifiers.is_abstract = true,
                _ => {}
            }
        }
        modifiers
    }

    /// From the parts of its heading. Returns its place among the types.
    fn declare(&mut self, parts: &[Node<'_>], owner: Option<usize>) -> Option<usize> {
        let parts = parts.split(|part| part.kind() == "{").next()?;
        let part = |kind: &str| parts.iter().copied().find(|part| part.kind() == kind);
        let kind = KEYWORDS
            .iter()
            .find(|(keyword, _)| part(keyword).is_some())?
            .1;
        let own_name = *self.tokens(part("identifier")).first()?;
        let listed = |list: Option<Node<'_>>| -> Vec<Written> {
            let each = list
                .map(|list| children(child(list, "type_list").unwrap_or(list)))
                .unwrap_or_default();
            let each = each
                .into_iter()
                .filter(|each| !each.is_error() && !each.is_extra());
            each.map(|each| self.tokens(Some(each)).into_iter().collect())
                .collect()
        };
        let mut modifiers = self.modifiers(part("modifiers"), owner);
        modifiers.is_static |= self.is_interface(owner) || owner.is_some() && kind != Kind::Class;
        let package = self.source.package.clone();
        let outer = owner.map_or(&package, |owner| &self.source.types[owner].name);
        let component = |variable| Field {
            variable,
            modifiers: Modifiers {
                visibility: Visibility::Private,
                ..Modifiers::default()
            },
        };
        let declared = Type {
            name: super::names::qualified(outer, own_name),
            kind,
            file: self.file.into(),
            modifiers,
            type_parameters: listed(part("type_parameters"))
                .into_iter()
                .map(|written| written.text)
                .collect(),
            extends: listed(part("superclass").or(part("extends_interfaces"))),
            implements: listed(part("super_interfaces")),
            constants: Vec::new(),
            fields: self
                .parameters(part("formal_parameters"))
                .into_iter()
                .map(component)
                .collect(),
            methods: Vec::new(),
            outside_parents: Vec::new(),
            package,
        };
        self.source.types.push(declared);
        Some(self.source.types.len() - 1)
    }

    fn read_member(&mut self, node: Node<'_>, owner: usize) {
        let mut modifiers = self.modifiers(child(node, "modifiers"), Some(owner));
        let in_interface = self.is_interface(Some(owner));
        let [of_type, body] = ["type", "body"].map(|field| node.child_by_field_name(field));
        match node.kind() {
            "enum_constant" => {
                let name = self.name(node);
                self.source.types[owner].constants.push(name);
            }
            "field_declaration" | "constant_declaration" | "local_variable_declaration" => {
                modifiers.is_static |= in_interface;
                for declarator in node.children_by_field_name("declarator", &mut node.walk()) {
                    let variable = self.variable(self.tokens(of_type), declarator);
                    self.source.types[owner].fields.push(Field {
                        variable,
                        modifiers,
                    });
                }
            }
            "method_declaration"
            | "constructor_declaration"
            | "compact_constructor_declaration"
            | "annotation_type_element_declaration" => {
                let Variable { name, written } = self.variable(self.tokens(of_type), node);
                let mut parameters = self.parameters(node.child_by_field_name("parameters"));
                let owner = &mut self.source.types[owner];
                if node.kind() == "compact_constructor_declaration" {
                    let components = owner
                        .fields
                        .iter()
                        .filter(|field| !field.modifiers.is_static);
                    parameters = components.map(|field| field.variable.clone()).collect();
                }
                if of_type.is_none() && owner.kind == Kind::Enum {
                    modifiers.visibility = Visibility::Private;
                }
                modifiers.is_abstract |= in_interface && body.is_none();
                let varargs = parameters
                    .last()
                    .is_some_and(|last| last.written.text.ends_with("..."));
                owner.methods.push(Method {
                    name,
                    parameters,
                    varargs,
                    returns: of_type.map(|_| written),
                    modifiers,
                });
            }
            _ => {}
        }
    }

    /// An array's brackets may follow the name.
    fn variable(&self, of_type: Vec<&str>, named: Node<'_>) -> Variable {
        let brackets = self.tokens(named.child_by_field_name("dimensions"));
        Variable {
            name: self.name(named),
            written: of_type.into_iter().chain(brackets).collect(),
        }
    }

    fn parameters(&self, list: Option<Node<'_>>) -> Vec<Variable> {
        let read = |parameter: Node<'_>| match parameter.kind() {
            "formal_parameter" => Some(self.variable(
                self.tokens(parameter.child_by_field_name("type")),
                parameter,
            )),
            "spread_parameter" => {
                let of_type = parts(parameter)
                    .into_iter()
                    .filter(|part| !["modifiers", "variable_declarator"].contains(&part.kind()));
                let of_type = of_type.flat_map(|part| self.tokens(Some(part))).collect();
                Some(self.variable(of_type, child(parameter, "variable_declarator")?))
            }
            _ => None,
        };
        list.map(children)
            .unwrap_or_default()
            .into_iter()
            .filter_map(read)
            .collect()
    }
}
