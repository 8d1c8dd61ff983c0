//! This module reads a type's constants, fields and methods, and the modifiers of anything.

use tree_sitter::Node;

use super::syntax::{all_children, child_of_kind, field_tokens, tokens};
use crate::java::children;
use crate::uml::model::{Field, Method, Modifiers, Type, TypeKind, Variable, Visibility};
use crate::uml::type_expression::TypeExpression;

/// Adds what `node` declares to `owner`, if it is a member.
pub(super) fn read_member(node: Node<'_>, owner: &mut Type, text: &str) {
    match node.kind() {
        "enum_constant" => owner.constants.push(name_of(node, text)),
        "field_declaration" | "constant_declaration" | "local_variable_declaration" => {
            read_fields(node, owner, text);
        }
        "method_declaration"
        | "constructor_declaration"
        | "compact_constructor_declaration"
        | "annotation_type_element_declaration" => {
            let method = read_method(node, owner, text);
            owner.methods.push(method);
        }
        _ => {}
    }
}

/// Returns whether Java gives the type's members the implied modifiers of an interface's.
pub(super) fn is_interface(declared: &Type) -> bool {
    matches!(declared.kind, TypeKind::Interface | TypeKind::Annotation)
}

/// Returns the `written` modifiers, with the visibility that Java implies inside `owner`.
pub(super) fn read_modifiers(
    written: Option<Node<'_>>,
    owner: Option<&Type>,
    text: &str,
) -> Modifiers {
    let mut modifiers = Modifiers::default();
    if owner.is_some_and(is_interface) {
        modifiers.visibility = Visibility::Public;
    }
    let Some(written) = written else {
        return modifiers;
    };

    for word in tokens(written, text) {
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

/// Returns the private fields that a record's list of components declares.
pub(super) fn read_record_components(list: Node<'_>, text: &str) -> Vec<Field> {
    let modifiers = Modifiers {
        visibility: Visibility::Private,
        ..Modifiers::default()
    };
    read_parameters(list, text)
        .into_iter()
        .map(|variable| Field {
            variable,
            modifiers,
        })
        .collect()
}

/// Adds every field of one declaration, such as `int x, y;`.
fn read_fields(node: Node<'_>, owner: &mut Type, text: &str) {
    let mut modifiers = read_modifiers(child_of_kind(node, "modifiers"), Some(owner), text);
    if is_interface(owner) {
        modifiers.is_static = true;
    }

    let type_tokens = field_tokens(node, "type", text);
    for declarator in node.children_by_field_name("declarator", &mut node.walk()) {
        owner.fields.push(Field {
            variable: read_variable(type_tokens.clone(), declarator, text),
            modifiers,
        });
    }
}

fn read_method(node: Node<'_>, owner: &Type, text: &str) -> Method {
    let is_constructor = node.child_by_field_name("type").is_none();
    let has_body = node.child_by_field_name("body").is_some();

    let mut modifiers = read_modifiers(child_of_kind(node, "modifiers"), Some(owner), text);
    if is_constructor && owner.kind == TypeKind::Enum {
        modifiers.visibility = Visibility::Private;
    }
    if is_interface(owner) && !has_body {
        modifiers.is_abstract = true;
    }

    let parameters = method_parameters(node, owner, text);
    let varargs = parameters
        .last()
        .is_some_and(|last| last.declared_type.text.ends_with("..."));

    // A method's name and return type are written just as a variable's name and type are.
    let heading = read_variable(field_tokens(node, "type", text), node, text);
    let returns = if is_constructor {
        None
    } else {
        Some(heading.declared_type)
    };
    Method {
        name: heading.name,
        parameters,
        varargs,
        returns,
        modifiers,
    }
}

fn method_parameters(method: Node<'_>, owner: &Type, text: &str) -> Vec<Variable> {
    // A record's compact constructor takes the record's components without listing them.
    if method.kind() == "compact_constructor_declaration" {
        return owner
            .fields
            .iter()
            .filter(|field| !field.modifiers.is_static)
            .map(|field| field.variable.clone())
            .collect();
    }
    match method.child_by_field_name("parameters") {
        Some(list) => read_parameters(list, text),
        None => Vec::new(),
    }
}

fn read_parameters(list: Node<'_>, text: &str) -> Vec<Variable> {
    children(list)
        .into_iter()
        .filter_map(|parameter| read_parameter(parameter, text))
        .collect()
}

fn read_parameter(node: Node<'_>, text: &str) -> Option<Variable> {
    match node.kind() {
        "formal_parameter" => Some(read_variable(field_tokens(node, "type", text), node, text)),
        // The grammar has no field for the type of `String... names`, so it is all the rest.
        "spread_parameter" => {
            let declarator = child_of_kind(node, "variable_declarator")?;
            let mut type_tokens = Vec::new();
            for child in all_children(node) {
                if !matches!(child.kind(), "modifiers" | "variable_declarator") {
                    type_tokens.extend(tokens(child, text));
                }
            }
            Some(read_variable(type_tokens, declarator, text))
        }
        _ => None,
    }
}

/// Reads the name in `declarator`, and any brackets after it, which belong to the type.
fn read_variable<'a>(
    mut type_tokens: Vec<&'a str>,
    declarator: Node<'_>,
    text: &'a str,
) -> Variable {
    type_tokens.extend(field_tokens(declarator, "dimensions", text));
    Variable {
        name: name_of(declarator, text),
        declared_type: TypeExpression::from_tokens(&type_tokens),
    }
}

fn name_of(node: Node<'_>, text: &str) -> String {
    field_tokens(node, "name", text).concat()
}
