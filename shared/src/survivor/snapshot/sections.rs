//! A frame is a list of tagged sections, so that later releases can add sections which older
//! clients pass over. This module names them.

use serde::{Deserialize, Serialize};

use super::horde_section::HordeSection;
use super::news::NewsSection;
use super::packing::Packed;
use super::{Build, Pulse, Status};
use crate::protocol::wire::WireError;
use crate::protocol::{Payload, Tagged, tags};
use crate::survivor::messages::Frame;

tags!(
    Status = 1,
    Pulse = 2,
    TeamSection<'_> = 3,
    HordeSection<'_> = 4,
    FieldSection<'_> = 5,
    BuildSection = 6,
    NewsSection<'_> = 7
);

/// This holds the heroes, the receipts, the bosses and the elites, in that order.
#[derive(Serialize, Deserialize)]
pub(super) struct TeamSection<'a>(pub Packed<'a>);

/// This holds the shots, pickups, gems and zones, and then the effects.
#[derive(Serialize, Deserialize)]
pub(super) struct FieldSection<'a>(pub Packed<'a>);

/// Each seat has one entry, which is `None` if its build has not changed.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct BuildSection(pub Vec<Option<Build>>);

/// Writes over the frame's section of this kind.
pub(super) fn write_section<T: Tagged>(frame: &mut Frame, section: &T) {
    frame.section_mut(T::TAG).write(section);
}

pub(super) fn read_section<T: Tagged>(frame: &Frame) -> Result<T, WireError> {
    match frame.sections.iter().find(|section| section.tag == T::TAG) {
        Some(section) => section.read(),
        None => Err(WireError(format!("a frame lacks section {}", T::TAG))),
    }
}

impl Frame {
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
