//! This module encodes the half of a snapshot that is the same for every camera. It also keeps the
//! frames that each camera in turn adds its own half to.

use std::mem;

use super::halves::{Team, refill};
use super::model::Models;
use super::news::NewsSection;
use super::packing::Packer;
use super::sections::{BuildSection, Packed};
use crate::survivor::messages::Frame;

#[derive(Default)]
pub(in crate::survivor) struct TeamEncoder {
    current: Team,
    previous: Team,
    /// This is `None` before the first frame.
    number: Option<u32>,
    /// The team's sections of this are written as soon as there is a new frame.
    pub(super) delta: Frame,
    keyframe: Frame,
    models: Models,
    /// This is a buffer, which carries nothing between frames.
    builds: BuildSection,
}

impl TeamEncoder {
    /// Begins the frame with this number. `fill` gets an older team to write over.
    pub(in crate::survivor) fn advance(&mut self, number: u32, fill: impl FnOnce(&mut Team)) {
        mem::swap(&mut self.current, &mut self.previous);
        fill(&mut self.current);

        self.delta.number = number;
        self.delta.base = self.number.replace(number);
        let bytes = self.delta.packed_mut(Packed::Team);
        Packer::pack(&mut self.models, bytes, |packer| {
            write_lists(&self.previous, &self.current, packer);
        });
        let builds = &mut self.builds;
        write_plain_sections(&self.previous, &self.current, builds, &mut self.delta);
    }

    pub(in crate::survivor) fn current(&self) -> &Team {
        &self.current
    }

    /// Returns the keyframe, with the team's sections written.
    pub(super) fn begin_keyframe(&mut self) -> &mut Frame {
        let frame = &mut self.keyframe;
        frame.number = self.delta.number;
        let nothing = Team::default();
        let bytes = frame.packed_mut(Packed::Team);
        Packer::pack(&mut Models::default(), bytes, |packer| {
            write_lists(&nothing, &self.current, packer);
            packer.write_models(&self.models);
        });
        write_plain_sections(&nothing, &self.current, &mut self.builds, frame);
        frame
    }
}

fn write_lists(old: &Team, new: &Team, packer: &mut Packer) {
    packer.write_deltas(&old.heroes, &new.heroes);
    packer.write_deltas(&old.receipts, &new.receipts);
    packer.write_deltas(&old.bosses, &new.bosses);
    packer.write_deltas(&old.elites, &new.elites);
    packer.write_delta(&old.pulse, &new.pulse);
}

fn write_plain_sections(old: &Team, new: &Team, builds: &mut BuildSection, frame: &mut Frame) {
    let news = NewsSection::between(&old.news, &new.news);
    frame.write_if(old.news != new.news, &news);

    let physics = &new.forces.physics;
    frame.write_if(old.forces.physics != *physics, physics);

    let changes = new.builds.iter().enumerate().map(|(seat, build)| {
        let has_changed = old.builds.get(seat) != Some(build);
        has_changed.then(|| build.clone())
    });
    refill(&mut builds.0, changes);
    frame.write_if(old.builds != new.builds, builds);
}
