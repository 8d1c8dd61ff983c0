//! A design in each format, and in the text of Mermaid and PlantUML.

use std::path::Path;

use super::model::{Design, Kind, Modifiers, Relation, RelationKind, Type};

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Svg,
    Mermaid,
    Plantuml,
}

impl Format {
    pub(super) fn of(path: &Path) -> anyhow::Result<Self> {
        Ok(
            match &*path
                .extension()
                .unwrap_or_default()
                .to_string_lossy()
                .to_lowercase()
            {
                "svg" | "" => Self::Svg,
                "mmd" | "mermaid" => Self::Mermaid,
                "puml" | "plantuml" | "pu" => Self::Plantuml,
                other => anyhow::bail!(
                    "No format is written as .{other}. Use .svg, .mmd or .puml, or name one with --format."
                ),
            },
        )
    }
}

struct Declaration {
    heading: String,
    /// Where it stands inside the braces.
    stereotype: Option<String>,
    members: Vec<String>,
}

impl Design {
    pub(crate) fn render(&self, format: Format, with_members: bool) -> String {
        match format {
            Format::Svg => self.draw(with_members).svg(),
            Format::Mermaid => self.text(["classDiagram", ""], mermaid, with_members),
            Format::Plantuml => self.text(
                [
                    "@startuml\nskinparam classAttributeIconSize 0\nhide empty members",
                    "@enduml",
                ],
                plantuml,
                with_members,
            ),
        }
    }

    /// The two languages share their arrows.
    fn text(
        &self,
        [head, foot]: [&str; 2],
        declare: fn(&Type, &str) -> Declaration,
        with_members: bool,
    ) -> String {
        let mut lines = vec![head.to_owned()];
        let has_packages = self.has_packages();
        for each in &self.types {
            let Declaration {
                heading,
                stereotype,
                members,
            } = declare(
                each,
                if has_packages {
                    &each.name
                } else {
                    each.title()
                },
            );
            let members = each
                .constants
                .iter()
                .cloned()
                .chain(members)
                .filter(|_| with_members);
            let body: String = stereotype
                .into_iter()
                .chain(members)
                .map(|line| format!("  {line}\n"))
                .collect();
            // Older releases of Mermaid refuse empty braces.
            lines.push(if body.is_empty() {
                heading
            } else {
                format!("{heading} {{\n{body}}}")
            });
        }
        lines.extend(self.relations.iter().map(arrow));
        (lines.join("\n") + "\n" + foot).trim_end().into()
    }

    /// Only then is a type's package worth showing.
    pub(super) fn has_packages(&self) -> bool {
        self.types
            .windows(2)
            .any(|pair| pair[0].package != pair[1].package)
    }
}

/// A different one for each name, in letters that both languages take, and never a keyword of theirs.
fn id(name: &str) -> String {
    let spelt = name.chars().map(|c| match c {
        '.' => "__".into(),
        _ if c.is_ascii_alphanumeric() => c.to_string(),
        _ => format!("_{:x}_", u32::from(c)),
    });
    let id: String = spelt.collect();
    if name.contains('.') || name.starts_with(char::is_uppercase) {
        id
    } else {
        id + "_"
    }
}

fn arrow(relation: &Relation) -> String {
    let from = id(&relation.from);
    let to = id(&relation.to);
    match (relation.kind, relation.multiplicity) {
        (_, Some(count)) => format!(
            "{from} --> \"{count}\" {to} : {}",
            relation.fields.join(", ")
        ),
        (RelationKind::Implements, _) => format!("{to} <|.. {from}"),
        _ => format!("{to} <|-- {from}"),
    }
}

fn mermaid(declared: &Type, title: &str) -> Declaration {
    // Its own marks for generics cannot hold a comma inside another pair.
    let escaped = |text: &str| text.replace('<', "&lt;").replace('>', "&gt;");
    let line = |modifiers: Modifiers, text: String| {
        let mark = if modifiers.is_static {
            "$"
        } else if modifiers.is_abstract {
            "*"
        } else {
            ""
        };
        format!("{}{}{mark}", modifiers.visibility.sign(), escaped(&text))
    };
    let fields = declared
        .fields
        .iter()
        .map(|field| line(field.modifiers, field.variable.to_string()));
    let methods = declared.methods.iter().map(|method| {
        let returns = method
            .returns
            .as_ref()
            .map_or(String::new(), |returns| format!(" {}", returns.text));
        line(method.modifiers, method.call() + &returns)
    });
    let parents: String = declared
        .outside_parents
        .iter()
        .map(|parent| format!(" {parent}"))
        .collect();
    Declaration {
        heading: format!(
            "class {}[\"{title}{}\"]",
            id(&declared.name),
            escaped(&(declared.generics() + &parents))
        ),
        stereotype: declared
            .stereotype()
            .map(|stereotype| format!("<<{stereotype}>>")),
        members: fields.chain(methods).collect(),
    }
}

fn plantuml(declared: &Type, title: &str) -> Declaration {
    let line = |modifiers: Modifiers, text: String| {
        let mark = if modifiers.is_static {
            "{static} "
        } else if modifiers.is_abstract {
            "{abstract} "
        } else {
            ""
        };
        format!("{mark}{}{text}", modifiers.visibility.sign())
    };
    let fields = declared
        .fields
        .iter()
        .map(|field| line(field.modifiers, field.variable.to_string()));
    let methods = declared
        .methods
        .iter()
        .map(|method| line(method.modifiers, method.to_string()));
    let (keyword, stereotype) = match declared.kind {
        Kind::Class if declared.modifiers.is_abstract => ("abstract class", ""),
        Kind::Class => ("class", ""),
        Kind::Interface => ("interface", ""),
        Kind::Enum => ("enum", ""),
        Kind::Record => ("class", " <<record>>"),
        Kind::Annotation => ("interface", " <<annotation>>"),
    };
    let parents: String = declared
        .outside_parents
        .iter()
        .map(|parent| format!("\\n{}", parent.replace('<', "~<")))
        .collect();
    let heading = format!(
        "{keyword} \"{title}{parents}\" as {}{}{stereotype}",
        id(&declared.name),
        declared.generics()
    );
    Declaration {
        heading,
        stereotype: None,
        members: fields.chain(methods).collect(),
    }
}
