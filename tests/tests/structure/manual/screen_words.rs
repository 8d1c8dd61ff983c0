//! What the manual puts in bold is what the screen says, so that a reader can find it there.

use std::fs;
use std::path::Path;

use quote::ToTokens;

use super::page::Page;
use crate::source::{assert_none, flatten, product_code, workspace};

/// These pages describe no screens, and their bold is for emphasis.
const EXEMPT_PAGES: [&str; 2] = ["docs/performance.md", "docs/snapshots.md"];

/// Returns every piece of text in the code and in the content, each in its quotes.
fn all_texts() -> String {
    let mut texts = String::new();
    for file in ["shared", "server", "client"]
        .into_iter()
        .flat_map(product_code)
    {
        let tokens = flatten(file.syntax.to_token_stream()).into_iter();
        // A comment is text too, but begins with a space.
        let is_shown = |token: &String| token.starts_with('"') && !token.starts_with("\" ");
        texts.extend(tokens.map(|token| token.to_string()).filter(is_shown));
    }
    for entry in workspace().join("shared/content").read_dir().unwrap() {
        texts += &fs::read_to_string(entry.unwrap().path()).unwrap();
    }
    texts
}

fn unknown_words(page: &Page, texts: &str) -> Vec<String> {
    let bold = page.bold.iter();
    bold.filter(|words| !texts.contains(&format!("\"{words}")))
        .map(|words| format!("{}: no screen says \"{words}\"", page.path.display()))
        .collect()
}

#[test]
fn all_that_is_in_bold_is_on_some_screen() {
    let texts = all_texts();
    let mut pages = Page::all();
    pages.retain(|page| !EXEMPT_PAGES.map(Path::new).contains(&&*page.path));
    let faults = pages.iter().flat_map(|page| unknown_words(page, &texts));
    assert_none(&faults.collect::<Vec<_>>());

    let outdated = Page::parse(Path::new("a.md"), "Press **Host**, and **Take a place**.");
    assert_eq!(
        unknown_words(&outdated, &texts),
        [r#"a.md: no screen says "Take a place""#]
    );
}
