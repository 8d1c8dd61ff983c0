//! The horde's section brings the other end's [`Track`]s up to date, in a few bits an enemy.
//!
//! It has a [`Report`] on each known track, and then the [`arrivals`]. A report's odds depend on
//! those before it, so both ends go through the tracks in the same order and learn the same things.

use serde::{Deserialize, Serialize};

use super::alphabet::{ALPHABET, Alphabet, Move, Report};
use super::arrivals;
use super::correction::Correction;
use super::flow::{FlowField, Square};
use super::odds::{ODDS, Odds};
use super::packing::{Column, Packed, Packer, Unpacker};
use super::tracks::Track;
use super::views::EnemyView;
use crate::protocol::wire::WireError;
use crate::survivor::space::Point;

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct HordeSection(Packed);

impl HordeSection {
    /// Returns a section that holds every track, for a viewer who has none.
    pub(super) fn keyframe(tracks: &[Track], origin: Point) -> Self {
        let mut packer = Packer::default();
        arrivals::write_whole(&mut packer, tracks, origin);
        Self(packer.finish())
    }

    /// Brings `tracks` up to `enemies`, and returns a section that does the same at the other end.
    ///
    /// Both lists are in order of id, so one pass over them pairs them up.
    pub(super) fn advance(tracks: &mut Vec<Track>, enemies: &[EnemyView], origin: Point) -> Self {
        let mut flow = flow_of(tracks);
        let mut packer = Packer::default();
        let mut reports = Reports::new();
        let mut new_tracks = Vec::new();
        let mut enemies = enemies.iter().peekable();

        tracks.retain_mut(|track| {
            while let Some(&untracked) = enemies.next_if(|enemy| enemy.id < track.enemy.id) {
                new_tracks.push(Track::new(untracked));
            }
            let enemy = enemies.next_if(|enemy| enemy.id == track.enemy.id);
            reports.write(&mut packer, track, enemy, flow.square_at(track.enemy.at));
            enemy.is_some()
        });
        new_tracks.extend(enemies.copied().map(Track::new));
        arrivals::write_new(&mut packer, &new_tracks, origin);

        for track in &mut new_tracks {
            track.velocity = flow.velocity_at(track.enemy.at);
        }
        tracks.append(&mut new_tracks);
        sort_by_id(tracks);
        Self(packer.finish())
    }

    /// Does to the receiver's tracks what the sender did to its own.
    pub(super) fn apply_to(&self, tracks: &mut Vec<Track>, origin: Point) -> Result<(), WireError> {
        let mut flow = flow_of(tracks);
        let mut unpacker = Unpacker::new(&self.0);
        let mut reports = Reports::new();

        let mut kept = Vec::with_capacity(tracks.len());
        for &track in tracks.iter() {
            kept.extend(reports.read(&mut unpacker, track, flow.square_at(track.enemy.at))?);
        }
        arrivals::read(&mut unpacker, &mut kept, &flow, origin)?;
        sort_by_id(&mut kept);
        *tracks = kept;
        Ok(())
    }
}

/// This writes or reads the reports of one frame, each with the numbers that follow it.
struct Reports {
    alphabet: &'static Alphabet,
    odds: &'static Odds,
    leaps_across: Column,
    leaps_down: Column,
    turns: Column,
    /// These bits of the state flipped in the latest turn. The next is mostly the same.
    last_flips: i32,
}

impl Reports {
    fn new() -> Self {
        Self {
            alphabet: &ALPHABET,
            odds: &ODDS,
            leaps_across: Column::default(),
            leaps_down: Column::default(),
            turns: Column::default(),
            last_flips: 0,
        }
    }

    /// Moves a track to its enemy, if that is still there, and writes how.
    #[inline(always)]
    fn write(
        &mut self,
        packer: &mut Packer,
        track: &mut Track,
        enemy: Option<&EnemyView>,
        square: &mut Square,
    ) {
        let forecast = track.forecast(square);
        let model = self.odds.model(forecast.outlook);
        let Some(enemy) = enemy else {
            packer.write_symbol(model, self.alphabet.symbol_for(Report::GONE));
            return;
        };

        let correction = Correction::for_error(enemy.at - forecast.at);
        let flips = track.enemy.state() ^ enemy.state();
        let report = Report {
            movement: Move::for_correction(correction),
            is_struck: enemy.is_struck,
            has_turned: flips != 0,
        };
        packer.write_symbol(model, self.alphabet.symbol_for(report));

        if report.movement == Move::Leap {
            packer.write_number(&mut self.leaps_across, correction.across);
            packer.write_number(&mut self.leaps_down, correction.down);
        }
        if report.has_turned {
            packer.write_number(&mut self.turns, flips ^ self.last_flips);
            self.last_flips = flips;
            track.enemy.set_state(enemy.state());
        }
        track.follow(&forecast, correction, report, square);
    }

    /// Returns the track as the writer left it, or `None` if it has ended.
    #[inline(always)]
    fn read(
        &mut self,
        unpacker: &mut Unpacker,
        mut track: Track,
        square: &mut Square,
    ) -> Result<Option<Track>, WireError> {
        let forecast = track.forecast(square);
        let symbol = unpacker.read_symbol(self.odds.model(forecast.outlook))?;
        let report = self.alphabet.report_of(symbol);

        let correction = match report.movement {
            Move::Gone => return Ok(None),
            Move::By(correction) => correction,
            Move::Leap => Correction {
                across: unpacker.read_number(&mut self.leaps_across)?,
                down: unpacker.read_number(&mut self.leaps_down)?,
            },
        };
        if report.has_turned {
            self.last_flips ^= unpacker.read_number(&mut self.turns)?;
            track.enemy.set_state(track.enemy.state() ^ self.last_flips);
        }
        track.follow(&forecast, correction, report, square);
        Ok(Some(track))
    }
}

fn flow_of(tracks: &[Track]) -> FlowField {
    FlowField::of(tracks.iter().map(|track| (track.enemy.at, track.velocity)))
}

/// The old tracks and the arrivals are each in order already, so a stable sort only merges them.
fn sort_by_id(tracks: &mut [Track]) {
    tracks.sort_by_key(|track| track.enemy.id);
}
