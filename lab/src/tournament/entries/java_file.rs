//! What a Java file really declares, whatever a download has called it.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::{Path, PathBuf};

use tree_sitter::Node;

use crate::files::read_text;
use crate::java::{self, children};

/// Students' copies of these give way to ours.
pub(super) const API: [&str; 3] = ["UnoPlayer", "Card", "GameState"];
const SUFFIX: &str = "_UnoPlayer";

#[derive(Clone)]
pub(super) struct JavaFile {
    pub path: PathBuf,
    text: String,
    /// Its name, and the place of its whole declaration.
    package: Option<(String, Range<usize>)>,
    /// Those at the top level.
    types: Vec<Type>,
    /// The names that it uses and does not declare.
    pub mentions: BTreeSet<String>,
}

#[derive(Clone)]
struct Type {
    name: String,
    is_public: bool,
    /// An interface counts too.
    is_abstract: bool,
    implements_the_api: bool,
}

pub(super) fn is_the_jdks(path: &str) -> bool {
    path.starts_with("java.") || path.starts_with("javax.")
}

impl JavaFile {
    pub(super) fn read(path: &Path) -> anyhow::Result<Self> {
        let text = read_text(path)?;
        let tree = java::parse(&text)?;
        let mut package = None;
        let mut types = Vec::new();
        let mut used = BTreeSet::new();
        let mut declared = BTreeSet::new();
        let mut open = vec![(tree.root_node(), 0)];
        while let Some((node, depth)) = open.pop() {
            match node.kind() {
                "identifier" | "type_identifier" => drop(used.insert(&text[node.byte_range()])),
                "package_declaration" => {
                    let name = children(node)
                        .into_iter()
                        .find(|child| child.kind().ends_with("identifier"));
                    package =
                        name.map(|name| (text[name.byte_range()].to_owned(), node.byte_range()));
                }
                // A class of that name that lies nearby is not the one meant.
                "import_declaration" => {
                    let path = children(node)
                        .first()
                        .map_or("", |path| &text[path.byte_range()]);
                    declared.extend(path.rsplit('.').next().filter(|_| is_the_jdks(path)));
                }
                "class_declaration"
                | "interface_declaration"
                | "enum_declaration"
                | "record_declaration" => {
                    declared.extend(
                        node.child_by_field_name("name")
                            .map(|name| &text[name.byte_range()]),
                    );
                    types.extend(Type::of(node, &text).filter(|_| depth == 1));
                }
                _ => {}
            }
            open.extend(
                children(node)
                    .into_iter()
                    .rev()
                    .map(|child| (child, depth + 1)),
            );
        }
        let mentions = used
            .difference(&declared)
            .map(|&name| name.into())
            .collect();
        Ok(Self {
            path: path.into(),
            text,
            package,
            types,
            mentions,
        })
    }

    fn file_name(&self) -> String {
        self.path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into()
    }

    /// What the file must be called for the compiler.
    pub(super) fn proper_name(&self) -> String {
        let public = self.types.iter().find(|declared| declared.is_public);
        public.map_or_else(|| self.class(), |public| public.name.clone())
    }

    /// The class to make instances of.
    pub(super) fn class(&self) -> String {
        let likelihood = |declared: &&Type| {
            (
                !declared.is_abstract,
                declared.name.ends_with(SUFFIX),
                declared.implements_the_api,
                declared.is_public,
            )
        };
        let of_file = || {
            self.file_name()
                .chars()
                .take_while(|&c| c.is_alphanumeric() || c == '_')
                .collect()
        };
        self.types
            .iter()
            .max_by_key(likelihood)
            .map_or_else(of_file, |declared| declared.name.clone())
    }

    /// Such as "Smith".
    pub(super) fn student(&self) -> String {
        let class = self.class();
        class
            .strip_suffix(SUFFIX)
            .filter(|name| !name.is_empty())
            .unwrap_or(&class)
            .into()
    }

    /// What a download has put before the proper name, up to its first underscore. Often empty.
    pub(super) fn sender(&self) -> String {
        let name = self.file_name();
        name[..name.rfind(&self.proper_name()).unwrap_or(0)]
            .split('_')
            .next()
            .unwrap_or_default()
            .into()
    }

    pub(super) fn declares(&self, name: &str) -> bool {
        self.types.iter().any(|declared| declared.name == name)
    }

    pub(super) fn is_api(&self) -> bool {
        API.contains(&self.proper_name().as_str())
    }

    /// One too broken to parse still counts, by its file's name, so that its student is told.
    pub(super) fn is_strategy(&self) -> bool {
        let is_named_so = self
            .file_name()
            .to_lowercase()
            .contains(&SUFFIX.to_lowercase());
        let plays = |declared: &Type| {
            !declared.is_abstract
                && (is_named_so || declared.implements_the_api || declared.name.ends_with(SUFFIX))
        };
        !self.is_api() && (self.types.iter().any(plays) || self.types.is_empty() && is_named_so)
    }

    pub(super) fn package(&self) -> Option<&str> {
        self.package.as_ref().map(|(name, _)| name.as_str())
    }

    /// Whether a generator of random numbers is given a seed.
    pub(super) fn seeds(&self) -> bool {
        let packed: String = self.text.split_whitespace().collect();
        let with_argument = |call: &str| {
            packed
                .split(call)
                .skip(1)
                .any(|rest| !rest.starts_with(')'))
        };
        ["newRandom(", "newjava.util.Random(", ".setSeed("]
            .into_iter()
            .any(with_argument)
    }

    /// Its package and text once the package `home`, and no package at all, have become `uno`.
    /// Every line keeps its number.
    pub(super) fn moved(&self, home: Option<&str>) -> (&str, String) {
        let mut text = self.text.clone();
        let package = match &self.package {
            Some((name, _)) if Some(name.as_str()) != home && name != "uno" => name,
            declared => {
                let place = declared.as_ref().map_or(0..0, |(_, place)| place.clone());
                let breaks = "\n".repeat(text[place.clone()].matches('\n').count());
                text.replace_range(place, &format!("package uno;{breaks}"));
                "uno"
            }
        };
        let lines = text.split('\n').map(|line| {
            match home.filter(|_| line.trim_start().starts_with("import ")) {
                // Packages inside `home` stay where they are, and their names begin in lower case.
                Some(home) => match line.split_once(&format!(" {home}.")) {
                    Some((import, rest)) if !rest.starts_with(char::is_lowercase) => {
                        format!("{import} uno.{rest}")
                    }
                    _ => line.into(),
                },
                None => line.into(),
            }
        });
        (package, lines.collect::<Vec<String>>().join("\n"))
    }
}

impl Type {
    fn of(node: Node<'_>, text: &str) -> Option<Self> {
        let has = |part: &str, word: &str| {
            let part = children(node)
                .into_iter()
                .find(|child| child.kind() == part);
            let mut words = part
                .map_or("", |part| &text[part.byte_range()])
                .split(|c: char| !c.is_alphanumeric() && c != '_');
            words.any(|each| each == word)
        };
        Some(Self {
            name: text[node.child_by_field_name("name")?.byte_range()].into(),
            is_public: has("modifiers", "public"),
            is_abstract: has("modifiers", "abstract") || node.kind() == "interface_declaration",
            implements_the_api: has("super_interfaces", "UnoPlayer"),
        })
    }
}
