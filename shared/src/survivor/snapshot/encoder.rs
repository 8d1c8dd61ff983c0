//! The encoder is the sending end of one camera's stream. All who watch that camera get the same
//! frames.

use super::Snapshot;
use super::baseline::{Baseline, camera_position};
use super::horde_section::HordeSection;
use super::news::NewsSection;
use super::packing::Packer;
use super::sections::{BuildSection, FieldSection, TeamSection};
use super::tracks::Track;
use crate::protocol::Payload;
use crate::survivor::messages::Frame;

/// An encoder holds the current snapshot, and gives it out as a delta or as a keyframe.
#[derive(Debug)]
pub struct Encoder {
    frame_number: u32,
    current: Snapshot,
    baseline: Baseline,
    /// A decoder has exactly these tracks once it has read the current frame.
    tracks: Vec<Track>,
    /// This took `tracks` from the frame before to the current one.
    horde_delta: HordeSection,
}

impl Encoder {
    pub fn new(frame_number: u32, snapshot: Snapshot) -> Self {
        let origin = camera_position(snapshot.status, &snapshot.heroes);
        let mut tracks = Vec::new();
        let horde_delta = HordeSection::advance(&mut tracks, &snapshot.enemies, origin);
        Self {
            frame_number,
            current: snapshot,
            baseline: Baseline::default(),
            tracks,
            horde_delta,
        }
    }

    /// Makes `snapshot` the current one, and the one before it the baseline.
    pub fn advance(&mut self, frame_number: u32, snapshot: Snapshot) {
        self.baseline = Baseline::of(self.frame_number, &self.current);

        let origin = camera_position(snapshot.status, &snapshot.heroes);
        self.horde_delta = HordeSection::advance(&mut self.tracks, &snapshot.enemies, origin);
        self.frame_number = frame_number;
        self.current = snapshot;
    }

    /// Returns the number of the frame that a viewer must have in order to use [`Self::delta`].
    pub fn base(&self) -> Option<u32> {
        self.baseline.frame_number
    }

    /// Encodes the current snapshot for a viewer who has the one before.
    pub fn delta(&self) -> Frame {
        self.frame(&self.baseline, &self.horde_delta)
    }

    /// Encodes the current snapshot for a viewer who has nothing. Later deltas follow on from it.
    pub fn keyframe(&self) -> Frame {
        let origin = camera_position(self.current.status, &self.current.heroes);
        let horde = HordeSection::keyframe(&self.tracks, origin);
        self.frame(&Baseline::default(), &horde)
    }

    fn frame(&self, baseline: &Baseline, horde: &HordeSection) -> Frame {
        let snapshot = &self.current;
        Frame {
            number: self.frame_number,
            base: baseline.frame_number,
            sections: vec![
                Payload::of(&snapshot.status),
                Payload::of(&snapshot.pulse),
                Payload::of(&team_section(baseline, snapshot)),
                Payload::of(horde),
                Payload::of(&field_section(baseline, snapshot)),
                Payload::of(&build_section(baseline, snapshot)),
                Payload::of(&NewsSection::between(&baseline.news, &snapshot.news)),
            ],
        }
    }
}

fn team_section(baseline: &Baseline, snapshot: &Snapshot) -> TeamSection {
    let mut packer = Packer::default();
    packer.write_deltas(&baseline.heroes, &snapshot.heroes);
    packer.write_deltas(&baseline.receipts, &snapshot.receipts);
    packer.write_deltas(&baseline.bosses, &snapshot.bosses);
    packer.write_deltas(&baseline.elites, &snapshot.elites);
    TeamSection(packer.finish())
}

fn field_section(baseline: &Baseline, snapshot: &Snapshot) -> FieldSection {
    let context = baseline.context_for(snapshot.status, &snapshot.heroes);
    let mut packer = Packer::default();

    packer.write_edits(&baseline.shots, &snapshot.shots, context);
    packer.write_edits(&baseline.pickups, &snapshot.pickups, context);
    packer.write_edits(&baseline.gems, &snapshot.gems, context);
    packer.write_edits(&baseline.zones, &snapshot.zones, context);

    packer.write_list(&snapshot.effects.deaths, context);
    packer.write_list(&snapshot.effects.blasts, context);
    packer.write_list(&snapshot.effects.collections, context);
    packer.write_list(&snapshot.effects.wounds, context);
    FieldSection(packer.finish())
}

fn build_section(baseline: &Baseline, snapshot: &Snapshot) -> BuildSection {
    let changes = snapshot.builds.iter().enumerate().map(|(seat, build)| {
        let is_unchanged = baseline.builds.get(seat) == Some(build);
        if is_unchanged {
            None
        } else {
            Some(build.clone())
        }
    });
    BuildSection(changes.collect())
}
