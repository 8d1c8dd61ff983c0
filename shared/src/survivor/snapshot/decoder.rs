//! The decoder is the receiving end of a stream. It takes no frame on trust, so a garbled one gives
//! an error or a wrong picture, but never a panic.

use std::mem;

use super::baseline::{Baseline, camera_position, context_of};
use super::deaths;
use super::forces::Physics;
use super::horde_section::Tracks;
use super::model::Models;
use super::news::NewsSection;
use super::packing::{Unpacker, garbled};
use super::sections::{BuildSection, Packed};
use super::setting::Setting;
use super::views::Effects;
use super::{Build, Snapshot};
use crate::protocol::wire::WireError;
use crate::survivor::messages::Frame;

/// A decoder turns a stream's frames back into snapshots. After an error it needs a keyframe.
#[derive(Debug, Default)]
pub struct Decoder {
    baseline: Baseline,
    tracks: Tracks,
    physics: Physics,
    team_models: Models,
    horde_models: Models,
    field_models: Models,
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
        if !snapshot.is_within_limits() {
            return Err(garbled());
        }
        self.baseline = Baseline::of(frame.number, &snapshot);
        Ok(snapshot)
    }

    /// Reads each section's lists in the order in which the encoder wrote them.
    fn read_snapshot(&mut self, frame: &Frame, baseline: Baseline) -> Result<Snapshot, WireError> {
        let is_keyframe = frame.base.is_none();
        let mut team = Unpacker::new(&mut self.team_models, frame.packed(Packed::Team)?);
        let mut horde = Unpacker::new(&mut self.horde_models, frame.packed(Packed::Horde)?);
        let mut field = Unpacker::new(&mut self.field_models, frame.packed(Packed::Field)?);

        // The heroes come first, as other positions count from the one that the camera follows.
        let heroes = team.read_deltas(&baseline.heroes)?;
        let status = field.read_delta(&baseline.status)?;
        let context = context_of(
            status,
            camera_position(status, &heroes),
            baseline.status.tick,
        );

        if let Some(physics) = frame.read_if_there()? {
            self.physics = physics;
        }
        if is_keyframe {
            self.tracks.read_whole(context.origin, &mut horde)?;
        } else {
            let setting = Setting::new(context, &self.physics, &heroes);
            self.tracks.apply(&setting, &mut horde)?;
        }

        let builds = match frame.read_if_there()? {
            Some(changes) => update_builds(baseline.builds, changes, heroes.len()),
            None => baseline.builds,
        };
        let news = match frame.read_if_there::<NewsSection>()? {
            Some(changes) => changes.applied_to(baseline.news),
            None => baseline.news,
        };

        let snapshot = Snapshot {
            status,
            heroes,
            builds,
            receipts: team.read_deltas(&baseline.receipts)?,
            bosses: team.read_deltas(&baseline.bosses)?,
            elites: team.read_deltas(&baseline.elites)?,
            news,
            pulse: team.read_delta(&baseline.pulse)?,
            enemies: self.tracks.enemies().collect(),
            shots: field.read_edits(&baseline.shots, context)?,
            pickups: field.read_edits(&baseline.pickups, context)?,
            gems: field.read_edits(&baseline.gems, context)?,
            zones: field.read_edits(&baseline.zones, context)?,
            effects: Effects {
                deaths: deaths::read(&mut horde, &self.tracks.foreseen_deaths, context)?,
                blasts: field.read_list(context)?,
                collections: field.read_list(context)?,
                wounds: field.read_list(context)?,
            },
        };
        if is_keyframe {
            for mut section in [team, horde, field] {
                section.read_models()?;
            }
        }
        Ok(snapshot)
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
