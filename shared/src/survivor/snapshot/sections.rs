//! A frame is a list of tagged sections, so that later releases can add sections which older
//! clients pass over. This module names them.

use serde::{Deserialize, Serialize};

use super::Build;
use super::forces::Physics;
use super::news::NewsSection;
use super::packing::garbled;
use crate::protocol::wire::WireError;
use crate::protocol::{Payload, Tagged, tags};
use crate::survivor::messages::Frame;

tags!(
    BuildSection = 4,
    NewsSection<'_> = 5,
    Physics = 6
);

/// A byte of a plain section can become hundreds in memory. Sixteen whole builds take a tenth of this.
const MAX_PLAIN_BYTES: usize = 64 << 10;

/// The bytes of these sections are a range coder's.
#[derive(Debug, Clone, Copy)]
pub(super) enum Packed {
    /// This holds the heroes, the receipts, the bosses, the elites and the pulse, in that order.
    Team = 1,
    /// This holds the status, the shots, pickups, gems and zones, and the effects but for deaths.
    Field = 2,
    Horde = 3,
}

/// Each seat has one entry, which is `None` if its build has not changed.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct BuildSection(pub Vec<Option<Build>>);

impl Frame {
    /// A section that would say nothing new is left out.
    pub(super) fn write_if<T: Tagged>(&mut self, is_needed: bool, section: &T) {
        if is_needed {
            self.section_mut(T::TAG).write(section);
        } else {
            self.sections.retain(|section| section.tag != T::TAG);
        }
    }

    pub(super) fn read_if_there<T: Tagged>(&self) -> Result<Option<T>, WireError> {
        match self.section(T::TAG) {
            Some(section) if section.bytes.len() > MAX_PLAIN_BYTES => Err(garbled()),
            section => section.map(Payload::read).transpose(),
        }
    }

    pub(super) fn packed(&self, section: Packed) -> Result<&[u8], WireError> {
        let tag = section as u16;
        let missing = || WireError(format!("a frame lacks section {tag}"));
        Ok(&self.section(tag).ok_or_else(missing)?.bytes)
    }

    pub(super) fn packed_mut(&mut self, section: Packed) -> &mut Vec<u8> {
        &mut self.section_mut(section as u16).bytes
    }

    fn section(&self, tag: u16) -> Option<&Payload> {
        self.sections.iter().find(|section| section.tag == tag)
    }

    /// Adds the section if there is none yet, and keeps the sections in order of their tags.
    pub(super) fn section_mut(&mut self, tag: u16) -> &mut Payload {
        let sections = &mut self.sections;
        let place = sections.partition_point(|section| section.tag < tag);
        if sections.get(place).is_none_or(|section| section.tag != tag) {
            let bytes = Vec::new();
            sections.insert(place, Payload { tag, bytes });
        }
        &mut sections[place]
    }
}
