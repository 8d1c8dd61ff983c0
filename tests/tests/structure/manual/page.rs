//! This module reads what the tests need from a page of the manual.

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::source::workspace;

#[derive(Default)]
pub(super) struct Page {
    /// The path is from the workspace.
    pub path: PathBuf,
    pub links: Vec<String>,
    pub headings: Vec<String>,
    pub bold: Vec<String>,
    /// Each table is rows of cells, and begins with its headings.
    pub tables: Vec<Vec<Vec<String>>>,
}

impl Page {
    pub(super) fn all() -> Vec<Self> {
        let mut pages = Vec::new();
        for folder in ["", "docs"] {
            for entry in workspace().join(folder).read_dir().unwrap() {
                let path = Path::new(folder).join(entry.unwrap().file_name());
                if path.extension().is_some_and(|ending| ending == "md") {
                    pages.push(Self::read(&path));
                }
            }
        }
        pages
    }

    pub(super) fn read(path: &Path) -> Self {
        Self::parse(path, &fs::read_to_string(workspace().join(path)).unwrap())
    }

    pub(super) fn parse(path: &Path, markdown: &str) -> Self {
        let mut page = Self {
            path: path.into(),
            ..Self::default()
        };
        let mut text = String::new();
        let mut starts = Vec::new();
        for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
            match event {
                Event::Start(tag) => {
                    starts.push(text.len());
                    page.begin(tag);
                }
                Event::End(tag) => page.end(tag, &text[starts.pop().unwrap()..]),
                Event::Text(words) | Event::Code(words) => text += &words,
                Event::SoftBreak => text.push(' '),
                _ => {}
            }
        }
        page
    }

    fn begin(&mut self, tag: Tag<'_>) {
        match tag {
            Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. } => {
                self.links.push(dest_url.into_string());
            }
            Tag::Table(_) => self.tables.push(Vec::new()),
            Tag::TableHead | Tag::TableRow => self.tables.last_mut().unwrap().push(Vec::new()),
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd, text: &str) {
        match tag {
            TagEnd::Heading(_) => self.headings.push(text.into()),
            TagEnd::Strong => self.bold.push(text.into()),
            TagEnd::TableCell => {
                let table = self.tables.last_mut().unwrap();
                table.last_mut().unwrap().push(text.into());
            }
            _ => {}
        }
    }

    /// Returns the rows of the table whose first heading this is.
    pub(super) fn table(&self, first_heading: &str) -> &[Vec<String>] {
        let mut tables = self.tables.iter();
        let table = tables.find(|table| table[0][0] == first_heading);
        &table.expect("the page has that table")[1..]
    }
}
