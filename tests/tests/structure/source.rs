//! This module finds and parses the source files, and reports what is wrong with them.

use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::{Span, TokenStream, TokenTree};
use syn::{Attribute, Item};
use walkdir::WalkDir;

pub(crate) const PACKAGES: [&str; 8] = [
    "shared",
    "transport",
    "server",
    "link",
    "lab",
    "client",
    "fuzz",
    "tests",
];

/// This names a module from its crate's root, for which it is empty.
pub(crate) type ModulePath = Vec<String>;

pub(crate) struct SourceFile {
    /// The path begins with the package's folder.
    pub path: PathBuf,
    pub syntax: syn::File,
}

impl SourceFile {
    pub(crate) fn parse(path: impl Into<PathBuf>, text: &str) -> Self {
        let path = path.into();
        match syn::parse_file(text) {
            Ok(syntax) => Self { path, syntax },
            Err(error) => panic!("{} does not parse: {error}", path.display()),
        }
    }

    pub(crate) fn module(&self) -> ModulePath {
        let path = self.path.with_extension("");
        let after_src = path.iter().skip(2);
        let mut module: ModulePath = after_src.map(|name| name.display().to_string()).collect();
        if module == ["lib"] || module == ["main"] || path.ends_with("mod") {
            module.pop();
        }
        module
    }

    pub(crate) fn place(&self, span: Span) -> String {
        format!("{}:{}", self.path.display(), span.start().line)
    }
}

pub(crate) fn flatten(stream: TokenStream) -> Vec<TokenTree> {
    let mut tokens = Vec::new();
    for token in stream {
        match token {
            TokenTree::Group(group) => tokens.extend(flatten(group.stream())),
            single => tokens.push(single),
        }
    }
    tokens
}

pub(crate) fn workspace() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

/// Parses every Rust file under a folder of the workspace.
pub(crate) fn files_under(folder: &str) -> Vec<SourceFile> {
    let root = workspace();
    let mut files = Vec::new();
    for entry in WalkDir::new(root.join(folder)).sort_by_file_name() {
        let path = entry.expect("the folder can be listed").into_path();
        if path.extension().is_some_and(|extension| extension == "rs") {
            let text = fs::read_to_string(&path).expect("the file can be read");
            let relative = path.strip_prefix(&root).expect("it is in the workspace");
            files.push(SourceFile::parse(relative, &text));
        }
    }
    assert!(!files.is_empty(), "{folder} has no source");
    files
}

/// Parses a package's `src/`, and leaves out its tests, which may use whatever they need.
pub(crate) fn product_code(package: &str) -> Vec<SourceFile> {
    let mut files = files_under(&format!("{package}/src"));
    files.retain(|file| !file.module().iter().any(|name| name == "tests"));
    for file in &mut files {
        file.syntax.items.retain(|item| !is_test_module(item));
    }
    files
}

fn is_test_module(item: &Item) -> bool {
    let cfg_test: Attribute = syn::parse_quote!(#[cfg(test)]);
    matches!(item, Item::Mod(module) if module.attrs.contains(&cfg_test))
}

#[track_caller]
pub(crate) fn assert_none(faults: &[String]) {
    assert!(faults.is_empty(), "\n{}\n", faults.join("\n"));
}
