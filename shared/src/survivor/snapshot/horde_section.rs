//! The horde's section brings the other end's [`Track`]s up to date, in a few bits an enemy.
//!
//! It has a [`Report`] on each known track, and then the [`arrivals`]. A report's odds depend on
//! those before it, so both ends go through the tracks in the same order and learn the same things.

use std::mem;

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

#[derive(Serialize, Deserialize)]
pub(super) struct HordeSection<'a>(pub Packed<'a>);

/// These are all the tracks of one stream.
#[derive(Debug, Default)]
pub(super) struct Tracks {
    /// They are in order of id.
    current: Vec<Track>,
    // These two are buffers, which carry nothing between frames.
    previous: Vec<Track>,
    arrivals: Vec<Track>,
}

impl Tracks {
    pub(super) fn enemies(&self) -> impl Iterator<Item = EnemyView> {
        self.current.iter().map(|track| track.enemy)
    }

    /// Writes every track, for a viewer who has none.
    pub(super) fn write_whole(&self, origin: Point, packer: &mut Packer) {
        arrivals::write_whole(packer, &self.current, origin);
    }

    /// Brings the tracks up to `enemies`, and writes what does the same at the other end.
    ///
    /// Both lists are in order of id, so one pass over them pairs them up.
    pub(super) fn advance(
        &mut self,
        enemies: &[EnemyView],
        origin: Point,
        flow: &mut FlowField,
        packer: &mut Packer,
    ) {
        self.begin_frame(flow);
        self.arrivals.clear();
        let mut reports = Reports::new();
        let mut tracks = self.previous.iter().copied().peekable();

        for enemy in enemies {
            while let Some(gone) = tracks.next_if(|track| track.enemy.id < enemy.id) {
                reports.write_end(packer, &gone, flow.square_at(gone.enemy.at));
            }
            if let Some(mut track) = tracks.next_if(|track| track.enemy.id == enemy.id) {
                let square = flow.square_at(track.enemy.at);
                reports.write(packer, &mut track, enemy, square);
                self.current.push(track);
            } else {
                let mut track = Track::new(*enemy);
                track.velocity = flow.velocity_at(track.enemy.at);
                self.arrivals.push(track);
                self.current.push(track);
            }
        }
        for gone in tracks {
            reports.write_end(packer, &gone, flow.square_at(gone.enemy.at));
        }
        arrivals::write_new(packer, &self.arrivals, origin);
    }

    /// Does to the receiver's tracks what the sender did to its own.
    pub(super) fn apply(
        &mut self,
        section: &HordeSection,
        origin: Point,
        flow: &mut FlowField,
    ) -> Result<(), WireError> {
        self.begin_frame(flow);
        let mut unpacker = Unpacker::new(&section.0);
        let mut reports = Reports::new();

        for &track in &self.previous {
            let kept = reports.read(&mut unpacker, track, flow.square_at(track.enemy.at))?;
            self.current.extend(kept);
        }
        arrivals::read(&mut unpacker, &mut self.current, flow, origin)?;
        // The old tracks and the arrivals are each in order already, so this only merges them.
        self.current.sort_by_key(|track| track.enemy.id);
        Ok(())
    }

    fn begin_frame(&mut self, flow: &mut FlowField) {
        mem::swap(&mut self.current, &mut self.previous);
        self.current.clear();
        let tracks = self.previous.iter();
        flow.begin(tracks.map(|track| (track.enemy.at, track.velocity)));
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

    fn write_end(&self, packer: &mut Packer, track: &Track, square: &Square) {
        let model = self.odds.model(track.forecast(square).outlook);
        packer.write_symbol(model, self.alphabet.symbol_for(Report::GONE));
    }

    /// Moves a track to its enemy, and writes how.
    #[inline(always)]
    fn write(
        &mut self,
        packer: &mut Packer,
        track: &mut Track,
        enemy: &EnemyView,
        square: &mut Square,
    ) {
        let forecast = track.forecast(square);
        let model = self.odds.model(forecast.outlook);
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
