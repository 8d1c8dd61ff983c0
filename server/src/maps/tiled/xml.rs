//! This module reads the elements of Tiled's XML. An element's children stay slices of the text until
//! they are needed, so a layer takes no memory of its own and every mistake has a place.

use std::str::FromStr;

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::MAX_NESTING;
use crate::maps::document::Document;
use crate::maps::error::MapFileError;
use crate::maps::words::excerpt;

/// An element's name and its attributes' names are matched in any case.
pub(super) struct Element<'a> {
    pub document: Document<'a>,
    /// This is all of the element, from its `<`.
    pub text: &'a str,
    /// This lies between its tags.
    inside: &'a str,
    tag: BytesStart<'a>,
}

impl<'a> Element<'a> {
    /// Reads the element that is the whole document, and checks that all of it is well formed.
    pub(super) fn root(document: Document<'a>) -> Result<Self, MapFileError> {
        let root = Siblings::new(document, document.text).next();
        root.unwrap_or_else(|| Err(ends_too_soon(document, document.text)))
    }

    pub(super) fn is(&self, name: &str) -> bool {
        let own_name = self.tag.name();
        own_name.as_ref().eq_ignore_ascii_case(name.as_bytes())
    }

    pub(super) fn children(&self) -> impl Iterator<Item = Result<Self, MapFileError>> + use<'a> {
        Siblings::new(self.document, self.inside)
    }

    /// Returns the children that have one of these names, in the order of the file.
    pub(super) fn children_named(&self, names: &[&str]) -> Result<Vec<Self>, MapFileError> {
        let mut named = Vec::new();
        for child in self.children() {
            let child = child?;
            if names.iter().any(|name| child.is(name)) {
                named.push(child);
            }
        }
        Ok(named)
    }

    /// Returns the text between its tags, without any CDATA marks.
    pub(super) fn content(&self) -> &'a str {
        let content = self.inside.trim();
        content
            .trim_start_matches("<![CDATA[")
            .trim_end_matches("]]>")
    }

    pub(super) fn optional<T: FromStr>(&self, name: &str) -> Result<Option<T>, MapFileError> {
        let error = |cause: String| self.document.error_at(self.text, cause);
        for attribute in self.tag.attributes() {
            let Ok(attribute) = attribute else {
                return Err(error("an attribute here is not well formed".into()));
            };
            if !attribute.key.as_ref().eq_ignore_ascii_case(name.as_bytes()) {
                continue;
            }

            let value = String::from_utf8_lossy(&attribute.value);
            return match parse_escaped(&value) {
                Some(parsed) => Ok(Some(parsed)),
                None => Err(error(format!("`{name}` cannot be {:?}", excerpt(&value)))),
            };
        }
        Ok(None)
    }
}

fn parse_escaped<T: FromStr>(value: &str) -> Option<T> {
    let plain = unescape(value).ok()?;
    plain.trim().parse().ok()
}

fn ends_too_soon(document: Document<'_>, text: &str) -> MapFileError {
    document.error_after(text, "the file ends in the middle of its XML")
}

/// This goes through the outermost elements of a text, which is the document or a slice of it.
struct Siblings<'a> {
    document: Document<'a>,
    text: &'a str,
    events: quick_xml::Reader<&'a [u8]>,
}

impl<'a> Siblings<'a> {
    fn new(document: Document<'a>, text: &'a str) -> Self {
        let mut events = quick_xml::Reader::from_str(text);
        events.config_mut().expand_empty_elements = true;
        Self {
            document,
            text,
            events,
        }
    }

    fn offset(&self) -> usize {
        self.text
            .floor_char_boundary(self.events.buffer_position() as usize)
    }

    fn read_event(&mut self) -> Result<Event<'a>, MapFileError> {
        self.events.read_event().map_err(|error| {
            let at = self
                .text
                .floor_char_boundary(self.events.error_position() as usize);
            self.document.error_at(&self.text[at..], error.to_string())
        })
    }

    fn next_element(&mut self) -> Result<Option<Element<'a>>, MapFileError> {
        loop {
            let start = self.offset();
            match self.read_event()? {
                Event::Start(tag) => {
                    let inside = self.read_to_closing_tag()?;
                    return Ok(Some(Element {
                        document: self.document,
                        text: &self.text[start..self.offset()],
                        inside,
                        tag,
                    }));
                }
                Event::Eof => return Ok(None),
                _ => {}
            }
        }
    }

    /// Goes past the end of the element that has just begun, and returns what lies in it.
    fn read_to_closing_tag(&mut self) -> Result<&'a str, MapFileError> {
        let start = self.offset();
        let mut depth = 1;
        loop {
            let end = self.offset();
            match self.read_event()? {
                Event::Start(_) if depth == MAX_NESTING => {
                    return Err(self
                        .document
                        .error_at(&self.text[end..], "this is nested too deeply"));
                }
                Event::Start(_) => depth += 1,
                Event::End(_) if depth == 1 => return Ok(&self.text[start..end]),
                Event::End(_) => depth -= 1,
                Event::Eof => return Err(ends_too_soon(self.document, self.text)),
                _ => {}
            }
        }
    }
}

impl<'a> Iterator for Siblings<'a> {
    type Item = Result<Element<'a>, MapFileError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_element().transpose()
    }
}
