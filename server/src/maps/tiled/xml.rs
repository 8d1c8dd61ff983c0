//! This module walks through XML an element at a time, and keeps track of where each part is in the
//! text.

use std::str::FromStr;

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::MAX_NESTING;
use crate::maps::document::Document;
use crate::maps::error::MapFileError;

/// An element's name and its attributes' names are matched in any case.
pub(super) struct Element<'a> {
    document: Document<'a>,
    tag: BytesStart<'a>,
    /// This runs from the element's `<` to the end of the whole text.
    pub text: &'a str,
}

impl Element<'_> {
    pub(super) fn is(&self, name: &str) -> bool {
        let own_name = self.tag.name();
        own_name.as_ref().eq_ignore_ascii_case(name.as_bytes())
    }

    pub(super) fn error(&self, cause: impl Into<String>) -> MapFileError {
        self.document.error_at(self.text, cause)
    }

    pub(super) fn optional<T: FromStr>(&self, name: &str) -> Result<Option<T>, MapFileError> {
        for attribute in self.tag.attributes() {
            let Ok(attribute) = attribute else {
                return Err(self.error("an attribute here is not well formed"));
            };
            if !attribute.key.as_ref().eq_ignore_ascii_case(name.as_bytes()) {
                continue;
            }

            let value = String::from_utf8_lossy(&attribute.value);
            return match parse_escaped(&value) {
                Some(parsed) => Ok(Some(parsed)),
                None => Err(self.error(format!("`{name}` cannot be {value:?}"))),
            };
        }
        Ok(None)
    }

    pub(super) fn or_default<T: FromStr + Default>(&self, name: &str) -> Result<T, MapFileError> {
        Ok(self.optional(name)?.unwrap_or_default())
    }

    pub(super) fn required<T: FromStr>(&self, name: &str) -> Result<T, MapFileError> {
        let value = self.optional(name)?;
        value.ok_or_else(|| self.error(format!("`{name}` is missing here")))
    }
}

fn parse_escaped<T: FromStr>(value: &str) -> Option<T> {
    let plain = unescape(value).ok()?;
    plain.trim().parse().ok()
}

pub(super) struct XmlReader<'a> {
    document: Document<'a>,
    text: &'a str,
    events: quick_xml::Reader<&'a [u8]>,
    depth: usize,
}

impl<'a> XmlReader<'a> {
    /// Begins to read `text`, which is the document or a slice of it.
    pub(super) fn new(document: Document<'a>, text: &'a str) -> Self {
        let mut events = quick_xml::Reader::from_str(text);
        events.config_mut().expand_empty_elements = true;
        Self {
            document,
            text,
            events,
            depth: 0,
        }
    }

    pub(super) fn unread(&self) -> &'a str {
        self.text_from(self.events.buffer_position())
    }

    /// Returns what has been read since the time when `earlier` was the unread text.
    pub(super) fn read_since(&self, earlier: &'a str) -> &'a str {
        &earlier[..earlier.len() - self.unread().len()]
    }

    fn text_from(&self, offset: u64) -> &'a str {
        let start = self.text.floor_char_boundary(offset as usize);
        &self.text[start..]
    }

    /// Goes into the next element. Returns `None` on coming out of the one that it was in.
    pub(super) fn next_child(&mut self) -> Result<Option<Element<'a>>, MapFileError> {
        let document = self.document;
        loop {
            let text = self.unread();
            match self.events.read_event() {
                Ok(Event::Start(tag)) => {
                    if self.depth == MAX_NESTING {
                        return Err(document.error_at(text, "this is nested too deeply"));
                    }
                    self.depth += 1;
                    return Ok(Some(Element {
                        document,
                        tag,
                        text,
                    }));
                }
                Ok(Event::End(_)) => {
                    self.depth = self.depth.saturating_sub(1);
                    return Ok(None);
                }
                Ok(Event::Eof) => {
                    return Err(document.error_at(text, "the file ends in the middle of its XML"));
                }
                Ok(_) => {}
                Err(error) => {
                    let blamed = self.text_from(self.events.error_position());
                    return Err(document.error_at(blamed, error.to_string()));
                }
            }
        }
    }

    /// Goes past the end of the element that has just begun, and returns all of it.
    pub(super) fn skip(&mut self, element: &Element<'a>) -> Result<&'a str, MapFileError> {
        while let Some(child) = self.next_child()? {
            self.skip(&child)?;
        }
        Ok(self.read_since(element.text))
    }
}
