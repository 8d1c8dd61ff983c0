//! This module declares types as Mermaid's class diagrams do.

use super::{Notation, identifier};
use crate::uml::model::{Field, Method, Modifiers, Type};

pub(in crate::uml) struct Mermaid;

impl Notation for Mermaid {
    const HEADER: &'static [&'static str] = &["classDiagram"];
    const FOOTER: &'static [&'static str] = &[];

    fn heading(declared: &Type, title: &str) -> String {
        let mut details = declared.generics();
        for parent in &declared.outside_parents {
            details.push(' ');
            details.push_str(parent);
        }
        let identifier = identifier(&declared.name);
        format!("class {identifier}[\"{title}{}\"]", escaped(&details))
    }

    fn stereotype_line(declared: &Type) -> Option<String> {
        let stereotype = declared.stereotype()?;
        Some(format!("<<{stereotype}>>"))
    }

    fn field_line(field: &Field) -> String {
        member_line(field.modifiers, &field.variable.to_string())
    }

    fn method_line(method: &Method) -> String {
        let mut text = method.signature();
        if let Some(returns) = &method.returns {
            text.push(' ');
            text.push_str(&returns.text);
        }
        member_line(method.modifiers, &text)
    }
}

fn member_line(modifiers: Modifiers, text: &str) -> String {
    let mark = if modifiers.is_static {
        "$"
    } else if modifiers.is_abstract {
        "*"
    } else {
        ""
    };
    format!("{}{}{mark}", modifiers.visibility.sign(), escaped(text))
}

/// Escapes angle brackets. Mermaid's own marks for generics cannot hold a comma inside another
/// pair.
fn escaped(text: &str) -> String {
    text.replace('<', "&lt;").replace('>', "&gt;")
}
