//! This module works out which module of a package uses which.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::Span;
use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Expr, Ident, Token, UseTree};

use crate::source::{ModulePath, SourceFile};

pub(crate) struct Import {
    pub user: ModulePath,
    /// This module defines what is used. Any that only pass it on do not count.
    pub used: ModulePath,
    pub place: String,
}

pub(crate) fn imports(files: &[SourceFile]) -> Vec<Import> {
    let package = Package::new(files);
    let mut imports = Vec::new();
    for file in files {
        let user = file.module();
        for written in paths_in(file) {
            imports.push(Import {
                user: user.clone(),
                used: package.defining_module(&user, &written.segments),
                place: file.place(written.span),
            });
        }
    }
    imports
}

struct Package {
    modules: BTreeSet<ModulePath>,
    /// For each module and name that a `use` brings in, this has the path as it is written there.
    uses: BTreeMap<(ModulePath, String), Vec<String>>,
}

impl Package {
    fn new(files: &[SourceFile]) -> Self {
        let modules = files.iter().map(SourceFile::module).collect();
        let mut uses = BTreeMap::new();
        for file in files {
            for written in paths_in(file) {
                // `use name;` leads out of the package, and following it would never end.
                if let Some(name) = written.binds
                    && written.segments[0] != name
                {
                    uses.insert((file.module(), name), written.segments);
                }
            }
        }
        Self { modules, uses }
    }

    /// Follows a path that is written in `module`. One that leads to another crate ends where it
    /// left.
    fn defining_module(&self, module: &[String], path: &[String]) -> ModulePath {
        let Some((name, rest)) = path.split_first() else {
            return module.to_vec();
        };
        let child = [module, std::slice::from_ref(name)].concat();
        let next = match name.as_str() {
            "crate" => Vec::new(),
            "self" => module.to_vec(),
            "super" => module[..module.len().saturating_sub(1)].to_vec(),
            _ if self.modules.contains(&child) => child,
            _ => match self.uses.get(&(module.to_vec(), name.clone())) {
                Some(target) => return self.defining_module(module, &[target, rest].concat()),
                None => return module.to_vec(),
            },
        };
        self.defining_module(&next, rest)
    }
}

struct WrittenPath {
    segments: Vec<String>,
    /// A `use` brings this name into its module.
    binds: Option<String>,
    span: Span,
}

fn paths_in(file: &SourceFile) -> Vec<WrittenPath> {
    let mut finder = PathFinder::default();
    finder.visit_file(&file.syntax);
    finder.found
}

#[derive(Default)]
struct PathFinder {
    found: Vec<WrittenPath>,
}

impl PathFinder {
    fn add_tree(&mut self, prefix: &[String], tree: &UseTree) {
        match tree {
            UseTree::Path(path) => self.add_tree(&joined(prefix, &path.ident), &path.tree),
            UseTree::Name(leaf) => self.add_use(joined(prefix, &leaf.ident), &leaf.ident),
            UseTree::Rename(leaf) => self.add_use(joined(prefix, &leaf.ident), &leaf.rename),
            UseTree::Glob(glob) => self.found.push(WrittenPath {
                segments: prefix.to_vec(),
                binds: None,
                span: glob.star_token.span,
            }),
            UseTree::Group(group) => {
                for item in &group.items {
                    self.add_tree(prefix, item);
                }
            }
        }
    }

    fn add_use(&mut self, segments: Vec<String>, name: &Ident) {
        self.found.push(WrittenPath {
            segments,
            binds: Some(name.to_string()),
            span: name.span(),
        });
    }
}

fn joined(prefix: &[String], name: &Ident) -> Vec<String> {
    [prefix, &[name.to_string()]].concat()
}

impl Visit<'_> for PathFinder {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_tree(&[], &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        // A single name is local, or else has a `use` of its own.
        if path.segments.len() > 1 {
            let names = path.segments.iter().map(|each| each.ident.to_string());
            self.found.push(WrittenPath {
                segments: names.collect(),
                binds: None,
                span: path.segments[0].ident.span(),
            });
        }
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        let arguments = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated);
        for argument in &arguments.unwrap_or_default() {
            self.visit_expr(argument);
        }
        visit::visit_macro(self, call);
    }
}
