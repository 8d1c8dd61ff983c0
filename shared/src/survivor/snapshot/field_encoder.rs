//! This module encodes the half of a snapshot that is one camera's own, and so completes a frame.
//!
//! Moving a camera on changes nothing that cameras share, so each can have a thread.

use std::mem;

use super::baseline::{camera_position, context_of};
use super::deaths;
use super::halves::Field;
use super::horde_section::Tracks;
use super::lists::FrameContext;
use super::model::Models;
use super::packing::Packer;
use super::sections::Packed;
use super::setting::Setting;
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
    horde_models: Models,
    field_models: Models,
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

        let forces = &team.current().forces;
        let context = context_of(self.current.status, self.origin, self.previous.status.tick);
        let setting = Setting::new(context, &forces.physics, &team.current().heroes);
        let bytes = delta.packed_mut(Packed::Horde);
        Packer::pack(&mut self.horde_models, bytes, |packer| {
            let enemies = &self.current.enemies;
            self.tracks
                .advance(enemies, &forces.throws, &setting, packer);
            let deaths = &self.current.effects.deaths;
            deaths::write(packer, deaths, &self.tracks.foreseen_deaths, context);
        });
        let bytes = delta.packed_mut(Packed::Field);
        Packer::pack(&mut self.field_models, bytes, |packer| {
            write_lists(&self.previous, &self.current, context, packer);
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
        let nothing = Field::default();
        let context = context_of(self.current.status, self.origin, nothing.status.tick);

        let bytes = frame.packed_mut(Packed::Horde);
        Packer::pack(&mut Models::default(), bytes, |packer| {
            self.tracks.write_whole(packer);
            deaths::write(packer, &self.current.effects.deaths, &[], context);
            packer.write_models(&self.horde_models);
        });
        let bytes = frame.packed_mut(Packed::Field);
        Packer::pack(&mut Models::default(), bytes, |packer| {
            write_lists(&nothing, &self.current, context, packer);
            packer.write_models(&self.field_models);
        });
        frame
    }
}

fn write_lists(old: &Field, new: &Field, context: FrameContext, packer: &mut Packer) {
    packer.write_delta(&old.status, &new.status);
    packer.write_edits(&old.shots, &new.shots, context);
    packer.write_edits(&old.pickups, &new.pickups, context);
    packer.write_edits(&old.gems, &new.gems, context);
    packer.write_edits(&old.zones, &new.zones, context);

    packer.write_list(&new.effects.blasts, context);
    packer.write_list(&new.effects.collections, context);
    packer.write_list(&new.effects.wounds, context);
}
