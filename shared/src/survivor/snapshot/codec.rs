//! Snapshots to frames and back. A frame is a list of tagged sections, so later releases can add
//! sections that older clients pass over.
//!
//! A keyframe is a delta from nothing that leaves its reader with all that the stream remembers.

use serde::{Deserialize, Serialize};

use super::horde_section::HordeSection;
use super::lists::Context;
use super::packing::{Packed, Packer, Unpacker};
use super::tracks::Track;
use super::{
    BossView, Build, Effects, GemView, HeroView, PickupView, Pulse, Receipt, ShotView, Snapshot,
    Status, ZoneView,
};
use crate::protocol::wire::WireError;
use crate::protocol::{Payload, Tagged, tags};
use crate::survivor::messages::Frame;
use crate::survivor::space::Point;
use crate::survivor::time::Tick;

tags!(
    Status = 1,
    Pulse = 2,
    TeamSection = 3,
    HordeSection = 4,
    FieldSection = 5,
    BuildSection = 6
);

/// By seat; `None` for one that has not changed.
#[derive(Serialize, Deserialize)]
struct BuildSection(Vec<Option<Build>>);

/// Heroes, receipts and bosses.
#[derive(Serialize, Deserialize)]
struct TeamSection(Packed);

/// Shots, pickups, gems and zones, then effects.
#[derive(Serialize, Deserialize)]
struct FieldSection(Packed);

/// What both ends remember of the frame before, the horde apart.
#[derive(Debug, Default)]
struct Known {
    /// `None` before a keyframe.
    number: Option<u32>,
    tick: Tick,
    heroes: Vec<HeroView>,
    receipts: Vec<Receipt>,
    shots: Vec<ShotView>,
    pickups: Vec<PickupView>,
    builds: Vec<Build>,
    gems: Vec<GemView>,
    zones: Vec<ZoneView>,
    bosses: Vec<BossView>,
}

impl Known {
    fn of(number: u32, snapshot: &Snapshot) -> Self {
        let Snapshot {
            status,
            heroes,
            receipts,
            shots,
            pickups,
            builds,
            gems,
            zones,
            bosses,
            ..
        } = snapshot;
        Self {
            number: Some(number),
            tick: status.tick,
            heroes: heroes.clone(),
            receipts: receipts.clone(),
            shots: shots.clone(),
            pickups: pickups.clone(),
            builds: builds.clone(),
            gems: gems.clone(),
            zones: zones.clone(),
            bosses: bosses.clone(),
        }
    }

    fn context(&self, status: Status, heroes: &[HeroView]) -> Context {
        Context {
            origin: origin(status, heroes),
            steps: status.tick.0.wrapping_sub(self.tick.0),
        }
    }
}

fn origin(status: Status, heroes: &[HeroView]) -> Point {
    status
        .roaming
        .or_else(|| Some(heroes.get(status.camera.index())?.at))
        .unwrap_or_default()
}

/// The sending end of one camera's stream. All who watch that camera get the same frames.
#[derive(Debug)]
pub struct Encoder {
    number: u32,
    current: Snapshot,
    tracks: Vec<Track>,
    before: Known,
    /// What took `tracks` from the frame before to this one.
    horde_delta: HordeSection,
}

impl Encoder {
    pub fn new(number: u32, snapshot: Snapshot) -> Self {
        let mut tracks = Vec::new();
        let horde_delta = HordeSection::advance(
            &mut tracks,
            &snapshot.enemies,
            origin(snapshot.status, &snapshot.heroes),
        );
        Self {
            number,
            current: snapshot,
            tracks,
            before: Known::default(),
            horde_delta,
        }
    }

    pub fn advance(&mut self, number: u32, snapshot: Snapshot) {
        self.before = Known::of(self.number, &self.current);
        self.horde_delta = HordeSection::advance(
            &mut self.tracks,
            &snapshot.enemies,
            origin(snapshot.status, &snapshot.heroes),
        );
        self.number = number;
        self.current = snapshot;
    }

    /// The frame that a viewer must have in order to use [`Self::delta`].
    pub fn base(&self) -> Option<u32> {
        self.before.number
    }

    /// The current snapshot, for a viewer who has the one before.
    pub fn delta(&self) -> Frame {
        self.frame(&self.before, &self.horde_delta)
    }

    /// The current snapshot, for a viewer who has nothing. Later deltas follow on from it.
    pub fn keyframe(&self) -> Frame {
        self.frame(
            &Known::default(),
            &HordeSection::whole(
                &self.tracks,
                origin(self.current.status, &self.current.heroes),
            ),
        )
    }

    fn frame(&self, known: &Known, horde: &HordeSection) -> Frame {
        let Snapshot {
            status,
            heroes,
            receipts,
            pulse,
            enemies: _,
            shots,
            pickups,
            effects,
            builds,
            gems,
            zones,
            bosses,
        } = &self.current;
        let mut team = Packer::default();
        let mut field = Packer::default();
        let context = known.context(*status, heroes);
        team.changes(&known.heroes, heroes);
        team.changes(&known.receipts, receipts);
        team.changes(&known.bosses, bosses);
        field.surprises(&known.shots, shots, context);
        field.surprises(&known.pickups, pickups, context);
        field.surprises(&known.gems, gems, context);
        field.surprises(&known.zones, zones, context);
        field.all(&effects.deaths, context);
        field.all(&effects.blasts, context);
        field.all(&effects.collections, context);
        let changed = builds
            .iter()
            .enumerate()
            .map(|(seat, build)| (known.builds.get(seat) != Some(build)).then(|| build.clone()));
        let sections = vec![
            Payload::of(status),
            Payload::of(pulse),
            Payload::of(&TeamSection(team.finish())),
            Payload::of(horde),
            Payload::of(&FieldSection(field.finish())),
            Payload::of(&BuildSection(changed.collect())),
        ];
        Frame {
            number: self.number,
            base: known.number,
            sections,
        }
    }
}

/// The receiving end of a stream. After an error it needs a keyframe.
#[derive(Debug, Default)]
pub struct Decoder {
    known: Known,
    tracks: Vec<Track>,
}

impl Decoder {
    pub fn decode(&mut self, frame: &Frame) -> Result<Snapshot, WireError> {
        if frame.base.is_none() {
            *self = Self::default();
        }
        let known = std::mem::take(&mut self.known);
        if frame.base != known.number {
            return Err(WireError(
                "a delta came without the frame that it builds on".into(),
            ));
        }
        let mut team = Unpacker::new(&section::<TeamSection>(frame)?.0);
        let mut field = Unpacker::new(&section::<FieldSection>(frame)?.0);
        let status = section(frame)?;
        let heroes = team.changes(&known.heroes)?;
        let context = known.context(status, &heroes);
        section::<HordeSection>(frame)?.apply_to(&mut self.tracks, context.origin)?;
        let mut old_builds = known.builds.into_iter();
        let builds = section::<BuildSection>(frame)?
            .0
            .into_iter()
            .take(heroes.len())
            .map(|new| new.or(old_builds.next()).unwrap_or_default());
        let snapshot = Snapshot {
            status,
            builds: builds.collect(),
            heroes,
            receipts: team.changes(&known.receipts)?,
            bosses: team.changes(&known.bosses)?,
            pulse: section(frame)?,
            enemies: self.tracks.iter().map(|track| track.enemy).collect(),
            shots: field.surprises(&known.shots, context)?,
            pickups: field.surprises(&known.pickups, context)?,
            gems: field.surprises(&known.gems, context)?,
            zones: field.surprises(&known.zones, context)?,
            effects: Effects {
                deaths: field.all(context)?,
                blasts: field.all(context)?,
                collections: field.all(context)?,
            },
        };
        self.known = Known::of(frame.number, &snapshot);
        Ok(snapshot)
    }
}

fn section<T: Tagged>(frame: &Frame) -> Result<T, WireError> {
    let section = frame.sections.iter().find(|section| section.tag == T::TAG);
    section
        .ok_or_else(|| WireError(format!("a frame lacks section {}", T::TAG)))?
        .read()
}

#[cfg(test)]
mod tests {
    use std::sync::{Arc, LazyLock};

    use proptest::prelude::*;

    use super::*;
    use crate::games::Seat;
    use crate::survivor::{Campaign, Trial};

    /// Half a minute of crowded play, at 20 snapshots a second.
    static RECORDING: LazyLock<Vec<Snapshot>> = LazyLock::new(|| {
        let mut trial = Trial::new(Arc::new(Campaign::built_in().unwrap()), 3);
        trial.stage_set_pieces(|_| true);
        let record = |_| {
            trial.reinforce(4);
            let events: Vec<_> = (0..3).flat_map(|_| trial.step().to_vec()).collect();
            trial.game().snapshot(Seat(0), &events)
        };
        let recording: Vec<Snapshot> = (0..600).map(record).collect();
        let last = &recording[599];
        assert!(last.enemies.len() > 400 && !last.shots.is_empty() && !last.gems.is_empty());
        let some = |has: fn(&Snapshot) -> bool| recording.iter().any(has);
        assert!(
            some(|one| !one.pickups.is_empty())
                && some(|one| !one.zones.is_empty() && !one.bosses.is_empty())
        );
        recording
    });

    proptest! {
        #![proptest_config(crate::seeded(150))]

        /// The stream may skip any stretch of the match, and its viewer any of the stream's frames.
        #[test]
        fn the_decoder_follows_the_encoder_through_any_pattern_of_skipped_snapshots(
            pattern in prop::collection::vec((prop_oneof![9 => Just(1), 1 => 0..600usize], prop::bool::weighted(0.7)), 1..120),
        ) {
            let (mut encoder, mut decoder) = (Encoder::new(0, RECORDING[0].clone()), Decoder::default());
            let (mut at, mut has) = (0, None);
            for (number, (ahead, delivered)) in (1..).zip(pattern) {
                at = (at + ahead) % RECORDING.len();
                encoder.advance(number, RECORDING[at].clone());
                if delivered {
                    let frame = if has == encoder.base() { encoder.delta() } else { encoder.keyframe() };
                    prop_assert!(RECORDING[at].is_shown_by(&decoder.decode(&frame).unwrap()));
                    has = Some(number);
                }
            }
        }

        #[test]
        fn a_garbled_frame_is_decoded_or_refused_but_leaves_the_next_keyframe_whole(
            section in 0..6usize, damage in prop::collection::vec(any::<(usize, u8)>(), 1..6),
        ) {
            let (mut encoder, mut decoder) = (Encoder::new(0, RECORDING[500].clone()), Decoder::default());
            decoder.decode(&encoder.keyframe()).unwrap();
            encoder.advance(1, RECORDING[501].clone());
            let mut frame = encoder.delta();
            let bytes = &mut frame.sections[section].bytes;
            for (place, byte) in damage {
                let place = place % bytes.len();
                bytes[place] = byte;
            }
            let _ = decoder.decode(&frame);
            prop_assert!(RECORDING[501].is_shown_by(&decoder.decode(&encoder.keyframe()).unwrap()));
        }
    }

    #[test]
    fn a_delta_without_its_base_is_refused_and_an_unknown_section_is_passed_over() {
        let mut encoder = Encoder::new(0, RECORDING[500].clone());
        encoder.advance(1, RECORDING[501].clone());
        assert!(Decoder::default().decode(&encoder.delta()).is_err());

        let mut frame = encoder.keyframe();
        frame.sections.insert(
            0,
            Payload {
                tag: 999,
                bytes: vec![1, 2, 3],
            },
        );
        let received = Decoder::default().decode(&frame).unwrap();
        assert!(RECORDING[501].is_shown_by(&received) && !RECORDING[500].is_shown_by(&received));
    }
}
