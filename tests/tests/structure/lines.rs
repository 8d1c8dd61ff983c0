//! No statement packs several values into a tuple, and each file begins by saying what it is for.

use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Expr, Pat};

use crate::source::{PACKAGES, SourceFile, assert_none, files_under};

struct PackedLines<'a> {
    file: &'a SourceFile,
    faults: Vec<String>,
}

impl PackedLines<'_> {
    fn report(&mut self, statement: &impl Spanned) {
        let place = self.file.place(statement.span());
        self.faults
            .push(format!("{place}: give each value a statement of its own"));
    }
}

fn is_list_pattern(pattern: &Pat) -> bool {
    match pattern {
        Pat::Type(typed) => is_list_pattern(&typed.pat),
        other => matches!(other, Pat::Tuple(_) | Pat::Slice(_)),
    }
}

fn is_list(value: &Expr) -> bool {
    matches!(value, Expr::Tuple(_) | Expr::Array(_))
}

impl Visit<'_> for PackedLines<'_> {
    fn visit_local(&mut self, local: &syn::Local) {
        if let Some(init) = &local.init
            && is_list_pattern(&local.pat)
            && is_list(&init.expr)
        {
            self.report(local);
        }
        visit::visit_local(self, local);
    }

    fn visit_expr_assign(&mut self, assignment: &syn::ExprAssign) {
        if is_list(&assignment.left) && is_list(&assignment.right) {
            self.report(assignment);
        }
        visit::visit_expr_assign(self, assignment);
    }
}

fn packed_lines(file: &SourceFile) -> Vec<String> {
    let faults = Vec::new();
    let mut finder = PackedLines { file, faults };
    finder.visit_file(&file.syntax);
    finder.faults
}

fn says_its_purpose(file: &SourceFile) -> bool {
    let first = file.syntax.attrs.first();
    first.is_some_and(|attribute| attribute.path().is_ident("doc"))
}

fn all_files() -> impl Iterator<Item = SourceFile> {
    PACKAGES.into_iter().flat_map(files_under)
}

#[test]
fn no_statement_is_packed() {
    let faults: Vec<String> = all_files().flat_map(|file| packed_lines(&file)).collect();
    assert_none(&faults);
}

#[test]
fn each_file_begins_with_a_module_comment() {
    let silent = all_files().filter(|file| !says_its_purpose(file));
    let fault = |file: SourceFile| format!("{}: it has no module comment", file.path.display());
    assert_none(&silent.map(fault).collect::<Vec<_>>());
}

#[test]
fn packing_is_found_and_taking_a_result_apart_is_not() {
    let text =
        "fn f() {\n let (a, b) = pair();\n let (c, d): (u8, u8) = (1, 2);\n [a, b] = [c, d]; }";
    let file = SourceFile::parse("f.rs", text);
    assert_eq!(
        packed_lines(&file),
        [3, 4].map(|line| format!("f.rs:{line}: give each value a statement of its own"))
    );
    assert!(!says_its_purpose(&file));
}
