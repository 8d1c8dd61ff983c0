//! This module says what a handed-in Java file really is, whatever a download has called it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::outline::{Outline, TopLevelType};
use crate::files::read_text;
use crate::tournament::entries::kit::JAVA_API_CLASSES;

const STRATEGY_SUFFIX: &str = "_UnoPlayer";
/// These calls, with their white space taken out, seed a generator if they have an argument.
const SEEDING_CALLS: [&str; 3] = ["newRandom(", "newjava.util.Random(", ".setSeed("];

#[derive(Clone)]
pub(in crate::tournament::entries) struct JavaFile {
    pub path: PathBuf,
    pub(super) text: String,
    outline: Outline,
}

/// This is a file as it is given to the compiler.
pub(in crate::tournament::entries) struct MovedFile<'a> {
    pub package: &'a str,
    pub text: String,
}

impl JavaFile {
    pub(in crate::tournament::entries) fn read(path: &Path) -> anyhow::Result<Self> {
        let text = read_text(path)?;
        Ok(Self {
            path: path.into(),
            outline: Outline::parse(&text)?,
            text,
        })
    }

    fn file_name(&self) -> String {
        let name = self.path.file_name().unwrap_or_default();
        name.to_string_lossy().into()
    }

    fn types(&self) -> &[TopLevelType] {
        &self.outline.top_level_types
    }

    /// Returns what the file must be called for the compiler, without `.java`.
    pub(super) fn proper_name(&self) -> String {
        match self.types().iter().find(|declared| declared.is_public) {
            Some(public) => public.name.clone(),
            None => self.strategy_class(),
        }
    }

    /// Returns the class to make instances of. For a file with none, it goes by the file's name.
    pub(super) fn strategy_class(&self) -> String {
        // These signs are compared in order, so the strongest comes first.
        let likeliest = self.types().iter().max_by_key(|declared| {
            (
                !declared.is_abstract,
                declared.name.ends_with(STRATEGY_SUFFIX),
                declared.implements_uno_player,
                declared.is_public,
            )
        });
        if let Some(declared) = likeliest {
            return declared.name.clone();
        }
        self.file_name()
            .chars()
            .take_while(|&c| c.is_alphanumeric() || c == '_')
            .collect()
    }

    /// Returns "Smith" for the class `Smith_UnoPlayer`.
    pub(in crate::tournament::entries) fn student_name(&self) -> String {
        let class = self.strategy_class();
        match class.strip_suffix(STRATEGY_SUFFIX) {
            Some(name) if !name.is_empty() => name.into(),
            _ => class,
        }
    }

    /// Returns what a download has put before the proper name, up to its first underscore.
    pub(super) fn sender(&self) -> Option<String> {
        let file_name = self.file_name();
        let prefix_length = file_name.rfind(&self.proper_name())?;
        let sender = file_name[..prefix_length].split('_').next()?;
        if sender.is_empty() {
            return None;
        }
        Some(sender.into())
    }

    pub(super) fn declares(&self, name: &str) -> bool {
        self.types().iter().any(|declared| declared.name == name)
    }

    pub(super) fn needed_names(&self) -> &BTreeSet<String> {
        &self.outline.needed_names
    }

    pub(super) fn is_api(&self) -> bool {
        let name = self.proper_name();
        // A student's own `Game` is a helper, but the course's reaches into the course's `Card`.
        let is_courses_game = name == "Game" && self.needed_names().contains("performCardEffect");
        is_courses_game || JAVA_API_CLASSES.contains(&name.as_str())
    }

    pub(in crate::tournament::entries) fn is_strategy(&self) -> bool {
        if self.is_api() {
            return false;
        }
        let file_name = self.file_name().to_lowercase();
        let is_named_as_one = file_name.contains(&STRATEGY_SUFFIX.to_lowercase());
        // A file too broken to parse still counts by its name, so that its student is told.
        if self.types().is_empty() {
            return is_named_as_one;
        }

        let mut concrete_types = self.types().iter().filter(|declared| !declared.is_abstract);
        concrete_types.any(|declared| {
            is_named_as_one
                || declared.implements_uno_player
                || declared.name.ends_with(STRATEGY_SUFFIX)
        })
    }

    pub(in crate::tournament::entries) fn package(&self) -> Option<&str> {
        let declaration = self.outline.package.as_ref()?;
        Some(&declaration.name)
    }

    pub(super) fn sets_random_seed(&self) -> bool {
        let packed: String = self.text.split_whitespace().collect();
        SEEDING_CALLS.iter().any(|call| {
            let mut after_each_call = packed.split(call).skip(1);
            after_each_call.any(|rest| !rest.starts_with(')'))
        })
    }

    /// Returns the file as it is once the entry's package, and no package at all, have become
    /// `uno`. Every line keeps its number, so that the compiler's complaints fit the original.
    pub(in crate::tournament::entries) fn moved_to_uno(
        &self,
        entry_package: Option<&str>,
    ) -> MovedFile<'_> {
        let mut moved = match self.package() {
            Some(own) if Some(own) != entry_package && own != "uno" => MovedFile {
                package: own,
                text: self.text.clone(),
            },
            _ => MovedFile {
                package: "uno",
                text: self.text_in_package_uno(),
            },
        };
        if let Some(entry_package) = entry_package {
            let lines: Vec<String> = moved
                .text
                .split('\n')
                .map(|line| redirect_import(line, entry_package))
                .collect();
            moved.text = lines.join("\n");
        }
        moved
    }

    fn text_in_package_uno(&self) -> String {
        let Some(declaration) = &self.outline.package else {
            return format!("package uno;{}", self.text);
        };
        let span = declaration.span.clone();
        let line_breaks = "\n".repeat(self.text[span.clone()].matches('\n').count());
        let mut text = self.text.clone();
        text.replace_range(span, &format!("package uno;{line_breaks}"));
        text
    }
}

/// Makes a line that imports from `package` import from `uno`. Any other line stays as it is.
fn redirect_import(line: &str, package: &str) -> String {
    if !line.trim_start().starts_with("import ") {
        return line.into();
    }
    match line.split_once(&format!(" {package}.")) {
        // Packages inside `package` stay where they are, and their names begin in lower case.
        Some((keywords, imported)) if !imported.starts_with(char::is_lowercase) => {
            format!("{keywords} uno.{imported}")
        }
        _ => line.into(),
    }
}
