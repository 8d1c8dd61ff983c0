//! Every link in the manual leads somewhere, and the README leads to every page.

use std::path::Path;

use super::page::Page;
use crate::source::{assert_none, workspace};

/// Returns the anchor that Git hosts give a heading.
fn anchor_of(heading: &str) -> String {
    let mut anchor = heading.to_lowercase().replace(' ', "-");
    anchor.retain(|c| c.is_alphanumeric() || c == '-' || c == '_');
    anchor
}

fn leads_somewhere(link: &str, page: &Page) -> bool {
    let has = |page: &Page, anchor| page.headings.iter().any(|own| anchor_of(own) == anchor);
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    if file.is_empty() {
        return has(page, anchor);
    }
    let target = page.path.with_file_name(file);
    workspace().join(&target).is_file() && (anchor.is_empty() || has(&Page::read(&target), anchor))
}

fn broken_links(page: &Page) -> Vec<String> {
    let own = page.links.iter().filter(|link| !link.contains("://"));
    own.filter(|link| !leads_somewhere(link, page))
        .map(|link| format!("{}: {link} leads nowhere", page.path.display()))
        .collect()
}

#[test]
fn every_link_leads_somewhere() {
    let faults: Vec<String> = Page::all().iter().flat_map(broken_links).collect();
    assert_none(&faults);
}

#[test]
fn a_link_to_a_missing_page_or_heading_is_found() {
    let markdown = "# A, b\n[1](#a-b) [2](#c) [3](gone.md) [4](chess.md#options) [5](chess.md#c)";
    let faults = broken_links(&Page::parse(Path::new("docs/a.md"), markdown));
    let expected = ["#c", "gone.md", "chess.md#c"];
    assert_eq!(
        faults,
        expected.map(|link| format!("docs/a.md: {link} leads nowhere"))
    );
}

#[test]
fn the_readme_leads_to_every_page() {
    let readme = Page::read(Path::new("README.md"));
    for Page { path, .. } in Page::all() {
        let is_linked = readme.links.iter().any(|link| Path::new(link) == path);
        assert!(is_linked || path == readme.path, "{}", path.display());
    }
}
