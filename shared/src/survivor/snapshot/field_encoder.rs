//! This module encodes the half of a snapshot that is one camera's own, and so completes a frame.
//!
//! Moving a camera on changes nothing that cameras share, so each can have a thread.

use std::mem;

use super::baseline::{camera_position, context_of};
use super::flow::FlowField;
use super::halves::Field;
use super::horde_section::{HordeSection, Tracks};
use super::packing::Packer;
use super::sections::{FieldSection, write_section};
use super::team_encoder::TeamEncoder;
use crate::survivor::messages::Frame;
use crate::survivor::space::Point;

/// This is the sending end of one camera's stream. All who watch that camera get the same frames.
#[derive(Default)]
pub(in crate::survivor) struct FieldEncoder {
    current: Field,
    previous: Field,
    origin: Point,
    /// A decoder has exactly these once it has read the current frame.
    tracks: Tracks,
    /// This has the camera's own sections of the current delta. It is `None` before the first.
    delta: Option<Frame>,
}

impl FieldEncoder {
    /// Joins the team's current frame. `fill` gets an older field to write over.
    pub(in crate::survivor) fn advance(
        &mut self,
        team: &TeamEncoder,
        fill: impl FnOnce(&mut Field),
    ) {
        mem::swap(&mut self.current, &mut self.previous);
        // The tracks stand for the old enemies, so one list will do.
        self.current.enemies = mem::take(&mut self.previous.enemies);
        fill(&mut self.current);
        self.origin = camera_position(self.current.status, &team.current().heroes);

        // The team's half of a delta builds on the very frame before, so this half must too.
        let base = team.delta.base.filter(|&base| Some(base) == self.number());
        let mut delta = self.delta.take().unwrap_or_default();
        delta.number = team.delta.number;
        delta.base = base;

        Packer::lend(|packer| {
            let enemies = &self.current.enemies;
            FlowField::lend(|flow| self.tracks.advance(enemies, self.origin, flow, packer));
            write_section(&mut delta, &HordeSection(packer.finish()));
            self.write_field(&self.previous, packer, &mut delta);
        });
        self.delta = Some(delta);
    }

    /// Returns the number of the current frame.
    pub(in crate::survivor) fn number(&self) -> Option<u32> {
        Some(self.delta.as_ref()?.number)
    }

    /// Returns the number of the frame that a viewer must have in order to use a delta.
    pub(in crate::survivor) fn base(&self) -> Option<u32> {
        self.delta.as_ref()?.base
    }

    /// A stream's first frame has nothing to differ from, so that is a keyframe.
    pub(in crate::survivor) fn delta<'a>(&self, team: &'a mut TeamEncoder) -> &'a Frame {
        let Some(own) = self.delta.as_ref().filter(|own| own.base.is_some()) else {
            return self.keyframe(team);
        };
        for section in &own.sections {
            let copy = team.delta.section_mut(section.tag);
            copy.bytes.clone_from(&section.bytes);
        }
        &team.delta
    }

    pub(in crate::survivor) fn keyframe<'a>(&self, team: &'a mut TeamEncoder) -> &'a Frame {
        let frame = team.begin_keyframe();
        Packer::lend(|packer| {
            self.tracks.write_whole(self.origin, packer);
            write_section(frame, &HordeSection(packer.finish()));
            self.write_field(&Field::default(), packer, frame);
        });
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
