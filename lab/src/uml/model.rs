//! A program's types, and how they are related. This is also the JSON.

use std::fmt;

use serde::{Serialize, Serializer};

use super::written::Written;

#[derive(Debug, Serialize)]
pub struct Design {
    pub types: Vec<Type>,
    pub relations: Vec<Relation>,
    pub warnings: Vec<String>,
}

#[derive(Debug, Serialize)]
pub struct Type {
    /// Such as `pkg.Outer.Inner`.
    pub(super) name: String,
    pub(super) package: String,
    pub(super) kind: Kind,
    pub(super) file: String,
    #[serde(flatten)]
    pub(super) modifiers: Modifiers,
    pub(super) type_parameters: Vec<String>,
    pub(super) extends: Vec<Written>,
    pub(super) implements: Vec<Written>,
    pub(super) constants: Vec<String>,
    pub(super) fields: Vec<Field>,
    pub(super) methods: Vec<Method>,
    /// The parents that are not in the diagram, such as `extends JPanel`.
    #[serde(skip)]
    pub(super) outside_parents: Vec<String>,
}

impl Type {
    /// Without the package.
    pub(super) fn title(&self) -> &str {
        self.name[self.package.len()..].trim_start_matches('.')
    }

    /// Such as `<K, V>`, or nothing.
    pub(super) fn generics(&self) -> String {
        if self.type_parameters.is_empty() {
            String::new()
        } else {
            format!("<{}>", self.type_parameters.join(", "))
        }
    }

    pub(super) fn parents(&self) -> impl Iterator<Item = (RelationKind, &Written)> {
        let extended = self
            .extends
            .iter()
            .map(|parent| (RelationKind::Extends, parent));
        extended.chain(
            self.implements
                .iter()
                .map(|parent| (RelationKind::Implements, parent)),
        )
    }

    pub(super) fn stereotype(&self) -> Option<&'static str> {
        match self.kind {
            Kind::Class => self.modifiers.is_abstract.then_some("abstract"),
            Kind::Interface => Some("interface"),
            Kind::Enum => Some("enumeration"),
            Kind::Record => Some("record"),
            Kind::Annotation => Some("annotation"),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Kind {
    Class,
    Interface,
    Enum,
    Record,
    Annotation,
}

/// Those that Java implies too.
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
    pub written: Written,
}

impl fmt::Display for Variable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.name, self.written.text)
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
    /// `None` for a constructor.
    pub returns: Option<Written>,
    #[serde(flatten)]
    pub modifiers: Modifiers,
}

impl Method {
    /// Its name and its parameters.
    pub(super) fn call(&self) -> String {
        let parameters: Vec<String> = self.parameters.iter().map(Variable::to_string).collect();
        format!("{}({})", self.name, parameters.join(", "))
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.call())?;
        self.returns
            .iter()
            .try_for_each(|returns| write!(f, ": {}", returns.text))
    }
}

#[derive(Debug, Serialize)]
pub struct Relation {
    pub(super) from: String,
    pub(super) to: String,
    /// The places of those two among the types.
    #[serde(skip)]
    pub(super) ends: [usize; 2],
    pub(super) kind: RelationKind,
    /// Of an association: over all its `fields`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) multiplicity: Option<Multiplicity>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) fields: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum RelationKind {
    Extends,
    Implements,
    Association,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Multiplicity {
    least: u32,
    most: Option<u32>,
}

impl Multiplicity {
    pub(super) const ONE: Self = Self {
        least: 1,
        most: Some(1),
    };
    pub(super) const OPTIONAL: Self = Self {
        least: 0,
        most: Some(1),
    };
    pub(super) const MANY: Self = Self {
        least: 0,
        most: None,
    };

    pub(super) fn plus(self, other: Self) -> Self {
        Self {
            least: self.least + other.least,
            most: self.most.zip(other.most).map(|(one, other)| one + other),
        }
    }
}

impl fmt::Display for Multiplicity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.least, self.most) {
            (0, None) => write!(f, "*"),
            (least, None) => write!(f, "{least}..*"),
            (least, Some(most)) if least == most => write!(f, "{least}"),
            (least, Some(most)) => write!(f, "{least}..{most}"),
        }
    }
}

impl Serialize for Multiplicity {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
