//! This module encodes the half of a snapshot that is the same for every camera. It also keeps the
//! frames that each camera in turn adds its own half to.

use std::mem;

use super::halves::{Team, refill};
use super::news::NewsSection;
use super::packing::Packer;
use super::sections::{BuildSection, TeamSection, write_section};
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
        write_team(
            &self.previous,
            &self.current,
            &mut self.builds,
            &mut self.delta,
        );
    }

    pub(in crate::survivor) fn current(&self) -> &Team {
        &self.current
    }

    /// Returns the keyframe, with the team's sections written.
    pub(super) fn begin_keyframe(&mut self) -> &mut Frame {
        let frame = &mut self.keyframe;
        frame.number = self.delta.number;
        write_team(&Team::default(), &self.current, &mut self.builds, frame);
        frame
    }
}

fn write_team(old: &Team, new: &Team, builds: &mut BuildSection, frame: &mut Frame) {
    write_section(frame, &new.pulse);
    write_section(frame, &NewsSection::between(&old.news, &new.news));

    Packer::lend(|packer| {
        packer.write_deltas(&old.heroes, &new.heroes);
        packer.write_deltas(&old.receipts, &new.receipts);
        packer.write_deltas(&old.bosses, &new.bosses);
        packer.write_deltas(&old.elites, &new.elites);
        write_section(frame, &TeamSection(packer.finish()));
    });

    let changes = new.builds.iter().enumerate().map(|(seat, build)| {
        let has_changed = old.builds.get(seat) != Some(build);
        has_changed.then(|| build.clone())
    });
    refill(&mut builds.0, changes);
    write_section(frame, builds);
}
