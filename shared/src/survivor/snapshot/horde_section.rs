//! The horde's section brings the other end's [`Track`]s up to date, in a bit or two an enemy.
//!
//! Both ends steer the [`Crowd`] of their tracks, and so foresee the same moves. The section has a
//! report on each track, in the crowd's order, and then the [`arrivals`].

use super::arrivals;
use super::crowd::Crowd;
use super::forces::Throw;
use super::halves::refill;
use super::packing::{Packer, Unpacker};
use super::pairing::{Pairing, Partner};
use super::reporter::Reporter;
use super::setting::Setting;
use super::tracks::Track;
use super::views::{Death, EnemyView};
use crate::protocol::wire::WireError;
use crate::survivor::MAX_ENEMIES;
use crate::survivor::space::Point;

/// These are all the tracks of one stream.
#[derive(Debug, Default)]
pub(super) struct Tracks {
    /// They are in order of id.
    current: Vec<Track>,
    origin: Point,
    /// Each track that ended in the latest frame has the death that it would have had.
    pub foreseen_deaths: Vec<Death>,

    // The rest are buffers, which carry nothing between frames.
    arrivals: Vec<Track>,
    /// Each track has one entry, which says whether its enemy is still there.
    stays: Vec<bool>,
}

impl Tracks {
    pub(super) fn enemies(&self) -> impl Iterator<Item = EnemyView> {
        self.current.iter().map(|track| track.enemy)
    }

    /// Writes every track, for a viewer who has none.
    pub(super) fn write_whole(&self, packer: &mut Packer) {
        arrivals::write_whole(packer, &self.current, self.origin);
    }

    pub(super) fn read_whole(
        &mut self,
        origin: Point,
        unpacker: &mut Unpacker,
    ) -> Result<(), WireError> {
        self.current = arrivals::read_whole(unpacker, origin)?;
        self.origin = origin;
        Ok(())
    }

    /// Brings the tracks up to `enemies`, and writes what does the same at the other end.
    pub(super) fn advance(
        &mut self,
        enemies: &[EnemyView],
        throws: &[Throw],
        setting: &Setting,
        packer: &mut Packer,
    ) {
        Pairing::lend(|pairing| {
            pairing.pair(&self.current, enemies, throws, &mut self.arrivals);
            refill(&mut self.stays, pairing.stays());
            Crowd::lend(|crowd| {
                setting.steer(crowd, &self.current, self.origin);
                let partners = pairing.in_order_of(crowd);
                self.write_reports(crowd, partners, throws, setting, packer);
            });
        });
        arrivals::write_new(packer, &self.arrivals, &setting.border());
        self.end_frame(setting);
    }

    /// Does to the receiver's tracks what the sender did to its own.
    pub(super) fn apply(
        &mut self,
        setting: &Setting,
        unpacker: &mut Unpacker,
    ) -> Result<(), WireError> {
        self.stays.resize(self.current.len(), false);
        let mut reporter = Reporter::new(setting.area(), setting.steps(), &mut unpacker.columns);
        Crowd::lend(|crowd| {
            setting.steer(crowd, &self.current, self.origin);
            for member in crowd.members() {
                let track = &mut self.current[member.index];
                self.stays[member.index] = reporter.read(unpacker, track, member)?;
            }
            Ok(())
        })?;

        let room = MAX_ENEMIES - self.stays.iter().filter(|&&stays| stays).count();
        self.arrivals = arrivals::read_new(unpacker, room, &setting.border())?;
        self.end_frame(setting);
        Ok(())
    }

    fn write_reports(
        &mut self,
        crowd: &Crowd,
        partners: &[Option<Partner>],
        throws: &[Throw],
        setting: &Setting,
        packer: &mut Packer,
    ) {
        let mut reporter = Reporter::new(setting.area(), setting.steps(), &mut packer.columns);
        for (member, partner) in crowd.members().zip(partners) {
            let track = &mut self.current[member.index];
            match partner {
                Some(Partner { enemy, throw }) => {
                    let shove = throw.map(|index| setting.shove_of(&throws[index as usize]));
                    reporter.write(packer, track, member, enemy, shove);
                }
                None => reporter.write_end(packer, track, member),
            }
        }
    }

    /// Drops the tracks that have ended and takes in the arrivals, in order of id.
    fn end_frame(&mut self, setting: &Setting) {
        self.origin = setting.origin();
        for arrival in &mut self.arrivals {
            setting.start_walking(arrival);
        }

        self.foreseen_deaths.clear();
        let mut staying = self.stays.iter();
        self.current.retain(|track| {
            let stays = staying.next() == Some(&true);
            if !stays {
                self.foreseen_deaths.push(track.foreseen_death());
            }
            stays
        });
        merge(&mut self.current, &self.arrivals);
    }
}

/// Both lists are in order of id. Going backwards, each track is moved at most once.
fn merge(tracks: &mut Vec<Track>, arrivals: &[Track]) {
    let mut end = tracks.len();
    tracks.extend_from_slice(arrivals);
    for (nth, arrival) in arrivals.iter().enumerate().rev() {
        let start = tracks[..end].partition_point(|track| track.enemy.id < arrival.enemy.id);
        tracks.copy_within(start..end, start + nth + 1);
        tracks[start + nth] = *arrival;
        end = start;
    }
}
