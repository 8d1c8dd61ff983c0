//! This module declares types as PlantUML's class diagrams do.

use super::{Notation, identifier};
use crate::uml::model::{Field, Method, Modifiers, Type, TypeKind};

pub(in crate::uml) struct PlantUml;

impl Notation for PlantUml {
    const HEADER: &'static [&'static str] = &[
        "@startuml",
        "skinparam classAttributeIconSize 0",
        "hide empty members",
    ];
    const FOOTER: &'static [&'static str] = &["@enduml"];

    fn heading(declared: &Type, title: &str) -> String {
        let keyword = match declared.kind {
            TypeKind::Class if declared.modifiers.is_abstract => "abstract class",
            TypeKind::Class | TypeKind::Record => "class",
            TypeKind::Interface | TypeKind::Annotation => "interface",
            TypeKind::Enum => "enum",
        };
        let stereotype = match declared.kind {
            TypeKind::Record => " <<record>>",
            TypeKind::Annotation => " <<annotation>>",
            TypeKind::Class | TypeKind::Interface | TypeKind::Enum => "",
        };

        let mut label = title.to_owned();
        for parent in &declared.outside_parents {
            label.push_str("\\n");
            // A tilde keeps the bracket from being read as markup.
            label.push_str(&parent.replace('<', "~<"));
        }

        let identifier = identifier(&declared.name);
        let generics = declared.generics();
        format!("{keyword} \"{label}\" as {identifier}{generics}{stereotype}")
    }

    fn stereotype_line(_: &Type) -> Option<String> {
        None
    }

    fn field_line(field: &Field) -> String {
        member_line(field.modifiers, &field.variable.to_string())
    }

    fn method_line(method: &Method) -> String {
        member_line(method.modifiers, &method.to_string())
    }
}

fn member_line(modifiers: Modifiers, text: &str) -> String {
    let mark = if modifiers.is_static {
        "{static} "
    } else if modifiers.is_abstract {
        "{abstract} "
    } else {
        ""
    };
    format!("{mark}{}{text}", modifiers.visibility.sign())
}
