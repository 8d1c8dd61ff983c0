//! The decoder is the receiving end of a stream. It takes no frame on trust, so a garbled one gives
//! an error or a wrong picture, but never a panic.

use std::mem;

use super::baseline::{Baseline, camera_position, context_of};
use super::flow::FlowField;
use super::horde_section::{HordeSection, Tracks};
use super::news::NewsSection;
use super::packing::Unpacker;
use super::sections::{BuildSection, FieldSection, TeamSection, read_section};
use super::views::Effects;
use super::{Build, Snapshot, Status};
use crate::protocol::wire::WireError;
use crate::survivor::messages::Frame;

/// A decoder turns a stream's frames back into snapshots. After an error it needs a keyframe.
#[derive(Debug, Default)]
pub struct Decoder {
    baseline: Baseline,
    tracks: Tracks,
}

impl Decoder {
    pub fn decode(&mut self, frame: &Frame) -> Result<Snapshot, WireError> {
        let is_keyframe = frame.base.is_none();
        if is_keyframe {
            *self = Self::default();
        }

        // An error below leaves the empty baseline in its place, so no later delta is accepted.
        let baseline = mem::take(&mut self.baseline);
        if frame.base != baseline.frame_number {
            let reason = "a delta came without the frame that it builds on";
            return Err(WireError(reason.into()));
        }

        let snapshot = self.read_snapshot(frame, baseline)?;
        self.baseline = Baseline::of(frame.number, &snapshot);
        Ok(snapshot)
    }

    /// Reads each section's lists in the order in which the encoder wrote them.
    fn read_snapshot(&mut self, frame: &Frame, baseline: Baseline) -> Result<Snapshot, WireError> {
        let team: TeamSection = read_section(frame)?;
        let field: FieldSection = read_section(frame)?;
        let status: Status = read_section(frame)?;
        let mut team = Unpacker::new(&team.0);
        let mut field = Unpacker::new(&field.0);

        // The heroes come first, as other positions count from the one that the camera follows.
        let heroes = team.read_deltas(&baseline.heroes)?;
        let context = context_of(status, camera_position(status, &heroes), baseline.tick);

        let horde: HordeSection = read_section(frame)?;
        FlowField::lend(|flow| self.tracks.apply(&horde, context.origin, flow))?;

        let changed_builds: BuildSection = read_section(frame)?;
        let builds = update_builds(baseline.builds, changed_builds, heroes.len());
        let news: NewsSection = read_section(frame)?;

        Ok(Snapshot {
            status,
            heroes,
            builds,
            receipts: team.read_deltas(&baseline.receipts)?,
            bosses: team.read_deltas(&baseline.bosses)?,
            elites: team.read_deltas(&baseline.elites)?,
            news: news.applied_to(baseline.news),
            pulse: read_section(frame)?,
            enemies: self.tracks.enemies().collect(),
            shots: field.read_edits(&baseline.shots, context)?,
            pickups: field.read_edits(&baseline.pickups, context)?,
            gems: field.read_edits(&baseline.gems, context)?,
            zones: field.read_edits(&baseline.zones, context)?,
            effects: Effects {
                deaths: field.read_list(context)?,
                blasts: field.read_list(context)?,
                collections: field.read_list(context)?,
                wounds: field.read_list(context)?,
            },
        })
    }
}

fn update_builds(mut builds: Vec<Build>, changes: BuildSection, hero_count: usize) -> Vec<Build> {
    builds.resize_with(changes.0.len().min(hero_count), Build::default);
    for (build, change) in builds.iter_mut().zip(changes.0) {
        if let Some(changed) = change {
            *build = changed;
        }
    }
    builds
}
