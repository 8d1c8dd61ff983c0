//! This module writes a design as text, for Mermaid and for PlantUML.
//!
//! The two languages share their overall shape and their arrows, and differ in their declarations.

mod mermaid;
mod plantuml;

use super::model::{Design, Field, Method, Relation, RelationKind, Type};
pub(super) use mermaid::Mermaid;
pub(super) use plantuml::PlantUml;

pub(super) trait Notation {
    const HEADER: &'static [&'static str];
    const FOOTER: &'static [&'static str];

    /// Returns what stands before a type's braces.
    fn heading(declared: &Type, title: &str) -> String;

    /// Returns the line for the stereotype, in a language that has it inside the braces.
    fn stereotype_line(declared: &Type) -> Option<String>;

    fn field_line(field: &Field) -> String;

    fn method_line(method: &Method) -> String;
}

pub(super) fn render<N: Notation>(design: &Design, with_members: bool) -> String {
    let mut lines: Vec<String> = Vec::new();
    lines.extend(N::HEADER.iter().map(ToString::to_string));

    let with_packages = design.has_several_packages();
    for declared in &design.types {
        let title = if with_packages {
            &declared.name
        } else {
            declared.name_in_package()
        };
        let heading = N::heading(declared, title);
        let body = body_lines::<N>(declared, with_members);

        // Older releases of Mermaid refuse empty braces.
        if body.is_empty() {
            lines.push(heading);
        } else {
            lines.push(heading + " {");
            lines.extend(body.iter().map(|line| format!("  {line}")));
            lines.push("}".into());
        }
    }

    lines.extend(design.relations.iter().map(arrow_line));
    lines.extend(N::FOOTER.iter().map(ToString::to_string));
    lines.join("\n").trim_end().into()
}

fn body_lines<N: Notation>(declared: &Type, with_members: bool) -> Vec<String> {
    let mut lines = Vec::new();
    if let Some(stereotype) = N::stereotype_line(declared) {
        lines.push(stereotype);
    }
    if with_members {
        lines.extend_from_slice(&declared.constants);
        lines.extend(declared.fields.iter().map(N::field_line));
        lines.extend(declared.methods.iter().map(N::method_line));
    }
    lines
}

fn arrow_line(relation: &Relation) -> String {
    let from = identifier(&relation.from);
    let to = identifier(&relation.to);
    if let Some(multiplicity) = relation.multiplicity {
        let fields = relation.fields.join(", ");
        format!("{from} --> \"{multiplicity}\" {to} : {fields}")
    } else if relation.kind == RelationKind::Implements {
        format!("{to} <|.. {from}")
    } else {
        format!("{to} <|-- {from}")
    }
}

/// Returns a different identifier for each name, in letters that both languages take.
fn identifier(name: &str) -> String {
    let mut identifier = String::new();
    for c in name.chars() {
        if c.is_ascii_alphanumeric() {
            identifier.push(c);
        } else if c == '.' {
            identifier.push_str("__");
        } else {
            identifier.push_str(&format!("_{:x}_", u32::from(c)));
        }
    }

    let could_be_keyword = !name.contains('.') && !name.starts_with(char::is_uppercase);
    if could_be_keyword {
        identifier.push('_');
    }
    identifier
}
