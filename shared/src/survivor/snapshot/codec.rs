//! Snapshots to frames and back. A frame is a list of tagged sections, so later releases can add
//! sections that older clients pass over. Only the horde is worth sending as a delta.

use super::horde_section::HordeSection;
use super::{Effects, EnemyView, HeroView, PickupView, Receipt, ShotView, Snapshot, Status};
use crate::protocol::wire::WireError;
use crate::protocol::{Payload, Tagged, tags};
use crate::survivor::messages::Frame;

tags!(
    Status = 1,
    Vec<HeroView> = 2,
    Vec<Receipt> = 3,
    HordeSection = 4,
    Vec<ShotView> = 5,
    Vec<PickupView> = 6,
    Effects = 7,
);

/// The sending end of one camera's stream. All who watch that camera get the same frames.
#[derive(Debug)]
pub struct Encoder {
    number: u32,
    current: Snapshot,
    /// The frame before, and its enemies.
    previous: Option<(u32, Vec<EnemyView>)>,
}

impl Encoder {
    pub fn new(number: u32, snapshot: Snapshot) -> Self {
        Self { number, current: snapshot, previous: None }
    }

    pub fn advance(&mut self, number: u32, snapshot: Snapshot) {
        let before = std::mem::replace(&mut self.current, snapshot);
        self.previous = Some((self.number, before.enemies));
        self.number = number;
    }

    /// The frame that a viewer must have in order to use [`Self::delta`].
    pub fn base(&self) -> Option<u32> {
        self.previous.as_ref().map(|&(number, _)| number)
    }

    /// The current snapshot, for a viewer who has the one before.
    pub fn delta(&self) -> Frame {
        self.frame(self.base(), self.previous.as_ref().map_or(&[], |(_, enemies)| enemies))
    }

    /// The current snapshot, for a viewer who has nothing. Later deltas follow on from it.
    pub fn keyframe(&self) -> Frame {
        self.frame(None, &[])
    }

    fn frame(&self, base: Option<u32>, known: &[EnemyView]) -> Frame {
        let snapshot = &self.current;
        let sections = vec![
            Payload::of(&snapshot.status),
            Payload::of(&snapshot.heroes),
            Payload::of(&snapshot.receipts),
            Payload::of(&HordeSection::between(known, &snapshot.enemies)),
            Payload::of(&snapshot.shots),
            Payload::of(&snapshot.pickups),
            Payload::of(&snapshot.effects),
        ];
        Frame { number: self.number, base, sections }
    }
}

/// The receiving end of a stream.
#[derive(Debug, Default)]
pub struct Decoder {
    number: Option<u32>,
    enemies: Vec<EnemyView>,
}

impl Decoder {
    pub fn decode(&mut self, frame: &Frame) -> Result<Snapshot, WireError> {
        let known: &[EnemyView] = match frame.base {
            None => &[],
            base if base == self.number => &self.enemies,
            Some(_) => return Err(WireError("a delta came without the frame that it builds on".into())),
        };
        let snapshot = Snapshot {
            status: section(frame)?,
            heroes: section(frame)?,
            receipts: section(frame)?,
            enemies: section::<HordeSection>(frame)?.apply_to(known)?,
            shots: section(frame)?,
            pickups: section(frame)?,
            effects: section(frame)?,
        };
        self.number = Some(frame.number);
        self.enemies.clone_from(&snapshot.enemies);
        Ok(snapshot)
    }
}

fn section<T: Tagged>(frame: &Frame) -> Result<T, WireError> {
    let section = frame.sections.iter().find(|section| section.tag == T::TAG);
    section.ok_or_else(|| WireError(format!("a frame lacks section {}", T::TAG)))?.read()
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::games::Seat;
    use crate::survivor::{Campaign, Match, autopilot};

    /// A minute of real play, at 20 snapshots a second.
    fn recording() -> Vec<Snapshot> {
        let mut game = Match::new(Arc::new(Campaign::built_in().unwrap()), 1);
        let (seat, setup) = (game.add_hero().unwrap(), game.setup());
        let record = |_| {
            let input = autopilot::steer(&setup, &game.snapshot(seat, &[]), seat);
            let mut events = Vec::new();
            for _ in 0..3 {
                game.step(&[input]);
                events.extend(game.events());
            }
            game.snapshot(Seat(0), &events)
        };
        (0..1200).map(record).collect()
    }

    #[test]
    fn a_viewer_who_skips_frames_and_rejoins_at_keyframes_sees_every_snapshot_exactly() {
        let recording = recording();
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let mut encoder = Encoder::new(0, recording[0].clone());
        let (mut decoder, mut has, mut deltas) = (Decoder::default(), None, 0);
        for (number, snapshot) in (1..).zip(&recording[1..]) {
            encoder.advance(number, snapshot.clone());
            if rng.random_ratio(1, 5) {
                continue;
            }
            let frame = if has == encoder.base() { encoder.delta() } else { encoder.keyframe() };
            deltas += usize::from(frame.base.is_some() && !snapshot.enemies.is_empty());
            assert_eq!(&decoder.decode(&frame).unwrap(), snapshot);
            has = Some(number);
        }
        assert!(deltas > 500, "only {deltas} deltas held enemies");
    }

    #[test]
    fn a_delta_without_its_base_is_refused_and_an_unknown_section_is_passed_over() {
        let recording = recording();
        let mut encoder = Encoder::new(0, recording[600].clone());
        encoder.advance(1, recording[601].clone());
        assert!(Decoder::default().decode(&encoder.delta()).is_err());

        let mut frame = encoder.keyframe();
        frame.sections.insert(0, Payload { tag: 999, bytes: vec![1, 2, 3] });
        assert_eq!(Decoder::default().decode(&frame).unwrap(), recording[601]);
    }
}
