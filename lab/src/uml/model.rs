//! A design lists a program's types, and how they are related. It is also what `--json` prints.

use std::fmt;

use serde::Serialize;

use super::multiplicity::Multiplicity;
use super::type_expression::TypeExpression;

#[derive(Debug, Serialize)]
pub struct Design {
    pub types: Vec<Type>,
    pub relations: Vec<Relation>,
    pub warnings: Vec<String>,
}

impl Design {
    /// Returns whether there is more than one package. Only then is a type's package worth showing.
    pub(super) fn has_several_packages(&self) -> bool {
        self.types
            .windows(2)
            .any(|pair| pair[0].package != pair[1].package)
    }
}

/// Returns the full name of what `outer` declares. `outer` is a type or a package.
pub(super) fn qualified_name(outer: &str, name: &str) -> String {
    if outer.is_empty() {
        name.into()
    } else {
        format!("{outer}.{name}")
    }
}

#[derive(Debug, Serialize)]
pub struct Type {
    /// This is the full name, such as `pkg.Outer.Inner`.
    pub(super) name: String,
    /// Java's unnamed package has the empty name.
    pub(super) package: String,
    pub(super) kind: TypeKind,
    pub(super) file: String,
    #[serde(flatten)]
    pub(super) modifiers: Modifiers,
    pub(super) type_parameters: Vec<String>,
    pub(super) extends: Vec<TypeExpression>,
    pub(super) implements: Vec<TypeExpression>,
    pub(super) constants: Vec<String>,
    pub(super) fields: Vec<Field>,
    pub(super) methods: Vec<Method>,
    /// These clauses, such as `extends JPanel`, name the parents that are not in the diagram.
    #[serde(skip)]
    pub(super) outside_parents: Vec<String>,
}

impl Type {
    pub(super) fn name_in_package(&self) -> &str {
        self.name[self.package.len()..].trim_start_matches('.')
    }

    /// Returns a text such as `<K, V>`, which is empty unless the type is generic.
    pub(super) fn generics(&self) -> String {
        if self.type_parameters.is_empty() {
            String::new()
        } else {
            format!("<{}>", self.type_parameters.join(", "))
        }
    }

    pub(super) fn has_type_parameter(&self, name: &str) -> bool {
        // A bound may follow the name, as in `T extends Card`.
        self.type_parameters
            .iter()
            .any(|parameter| parameter.split(' ').next() == Some(name))
    }

    pub(super) fn stereotype(&self) -> Option<&'static str> {
        match self.kind {
            TypeKind::Class if self.modifiers.is_abstract => Some("abstract"),
            TypeKind::Class => None,
            TypeKind::Interface => Some("interface"),
            TypeKind::Enum => Some("enumeration"),
            TypeKind::Record => Some("record"),
            TypeKind::Annotation => Some("annotation"),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum TypeKind {
    Class,
    Interface,
    Enum,
    Record,
    Annotation,
}

/// These include the modifiers that Java implies without their being written.
#[derive(Debug, Clone, Copy, Default, Serialize)]
pub(super) struct Modifiers {
    pub visibility: Visibility,
    #[serde(rename = "static")]
    pub is_static: bool,
    #[serde(rename = "abstract")]
    pub is_abstract: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Visibility {
    Public,
    Protected,
    #[default]
    Package,
    Private,
}

impl Visibility {
    pub(super) fn sign(self) -> char {
        match self {
            Self::Public => '+',
            Self::Protected => '#',
            Self::Package => '~',
            Self::Private => '-',
        }
    }
}

#[derive(Debug, Clone, Serialize)]
pub(super) struct Variable {
    pub name: String,
    #[serde(rename = "type")]
    pub declared_type: TypeExpression,
}

impl fmt::Display for Variable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.name, self.declared_type.text)
    }
}

#[derive(Debug, Serialize)]
pub(super) struct Field {
    #[serde(flatten)]
    pub variable: Variable,
    #[serde(flatten)]
    pub modifiers: Modifiers,
}

#[derive(Debug, Serialize)]
pub(super) struct Method {
    pub name: String,
    pub parameters: Vec<Variable>,
    pub varargs: bool,
    /// This is `None` for a constructor.
    pub returns: Option<TypeExpression>,
    #[serde(flatten)]
    pub modifiers: Modifiers,
}

impl Method {
    /// Returns the name and the parameters, without the return type.
    pub(super) fn signature(&self) -> String {
        let parameters: Vec<String> = self.parameters.iter().map(Variable::to_string).collect();
        format!("{}({})", self.name, parameters.join(", "))
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.signature())?;
        if let Some(returns) = &self.returns {
            write!(f, ": {}", returns.text)?;
        }
        Ok(())
    }
}

/// A relation leads from a child to its parent, or from a type to one that its fields hold.
#[derive(Debug, Serialize)]
pub struct Relation {
    pub(super) from: String,
    pub(super) to: String,
    /// The indexes are those of the same two types in the design's list.
    #[serde(skip)]
    pub(super) from_index: usize,
    #[serde(skip)]
    pub(super) to_index: usize,
    pub(super) kind: RelationKind,
    /// Only an association has this. It is the sum over all its `fields`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) multiplicity: Option<Multiplicity>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) fields: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum RelationKind {
    Extends,
    Implements,
    Association,
}

impl RelationKind {
    pub(super) fn is_inheritance(self) -> bool {
        self != Self::Association
    }
}
