//! This module encodes the half of a snapshot that is one camera's own, and so completes a frame.

use std::mem;

use super::baseline::{camera_position, context_of};
use super::halves::Field;
use super::horde_section::{HordeSection, Tracks};
use super::packing::Packer;
use super::sections::{FieldSection, write_section};
use super::team_encoder::TeamEncoder;
use crate::protocol::Payload;
use crate::survivor::messages::Frame;
use crate::survivor::space::Point;

/// This is the sending end of one camera's stream. All who watch that camera get the same frames.
#[derive(Default)]
pub struct FieldEncoder {
    current: Field,
    previous: Field,
    /// These are the numbers of the current frame and of the one before, if the camera was in use.
    number: Option<u32>,
    base: Option<u32>,
    origin: Point,
    /// A decoder has exactly these once it has read the current frame.
    tracks: Tracks,
    /// This took the tracks from the frame before to the current one.
    horde_delta: Payload,
}

impl FieldEncoder {
    /// Joins the team's current frame. `fill` gets an older field to write over.
    pub(in crate::survivor) fn advance(
        &mut self,
        team: &mut TeamEncoder,
        fill: impl FnOnce(&mut Field),
    ) {
        mem::swap(&mut self.current, &mut self.previous);
        fill(&mut self.current);

        // The team's half of a delta builds on the very frame before, so this half must too.
        let last_number = self.number.replace(team.delta.number);
        self.base = team.delta.base.filter(|&base| Some(base) == last_number);
        self.origin = camera_position(self.current.status, &team.current().heroes);

        let tools = &mut team.tools;
        let enemies = &self.current.enemies;
        self.tracks
            .advance(enemies, self.origin, &mut tools.flow, &mut tools.packer);
        self.horde_delta.write(&HordeSection(tools.packer.finish()));
    }

    /// Returns the number of the current frame.
    pub fn number(&self) -> Option<u32> {
        self.number
    }

    /// Returns the number of the frame that a viewer must have in order to use a delta.
    pub fn base(&self) -> Option<u32> {
        self.base
    }

    /// A stream's first frame has nothing to differ from, so that is a keyframe.
    pub(in crate::survivor) fn delta<'a>(&self, team: &'a mut TeamEncoder) -> &'a Frame {
        if self.base.is_none() {
            return self.keyframe(team);
        }
        let frame = &mut team.delta;
        let horde = frame.section_mut(self.horde_delta.tag);
        horde.bytes.clone_from(&self.horde_delta.bytes);
        self.write_field(&self.previous, &mut team.tools.packer, frame);
        frame
    }

    pub(in crate::survivor) fn keyframe<'a>(&self, team: &'a mut TeamEncoder) -> &'a Frame {
        team.begin_keyframe();
        let packer = &mut team.tools.packer;
        let frame = &mut team.keyframe;
        self.tracks.write_whole(self.origin, packer);
        write_section(frame, &HordeSection(packer.finish()));
        self.write_field(&Field::default(), packer, frame);
        frame
    }

    fn write_field(&self, old: &Field, packer: &mut Packer, frame: &mut Frame) {
        let new = &self.current;
        write_section(frame, &new.status);

        let context = context_of(new.status, self.origin, old.status.tick);
        packer.write_edits(&old.shots, &new.shots, context);
        packer.write_edits(&old.pickups, &new.pickups, context);
        packer.write_edits(&old.gems, &new.gems, context);
        packer.write_edits(&old.zones, &new.zones, context);

        packer.write_list(&new.effects.deaths, context);
        packer.write_list(&new.effects.blasts, context);
        packer.write_list(&new.effects.collections, context);
        packer.write_list(&new.effects.wounds, context);
        write_section(frame, &FieldSection(packer.finish()));
    }
}
