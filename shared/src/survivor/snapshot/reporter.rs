//! This module writes and reads the [`Report`] on one track, with all that follows it.

use super::correction::Correction;
use super::crowd::Member;
use super::model::{Column, Columns};
use super::neighbours::{Neighbours, Whereabouts};
use super::packing::{Packer, Unpacker};
use super::report::{Miss, Report, Touch, near_correction, near_symbol};
use super::tracks::{Shove, Track};
use super::views::{EnemyView, Pixel};
use crate::protocol::wire::WireError;
use crate::survivor::space::{Point, Rect};

/// A shove that is among the latest so many need not be described again.
const RECENT_SHOVES: usize = 8;

/// A reporter goes through the tracks of one frame.
pub(super) struct Reporter {
    area: Rect,
    steps: u32,
    neighbours: Neighbours,
    /// The latest to be used is first.
    shoves: [Shove; RECENT_SHOVES],

    reports: [Column; Neighbours::MODEL_COUNT],
    /// Each kind of touch has one.
    near_misses: [Column; 3],
    far_misses: [Column; 2],
    /// One is for enemies that are struck, and one for the rest.
    turns: [Column; 2],
    shove_choices: Column,
    new_shoves: [Column; 4],
}

impl Reporter {
    pub(super) fn new(area: Rect, steps: u32, columns: &mut Columns) -> Self {
        Self {
            area,
            steps,
            neighbours: Neighbours::new(),
            shoves: [Shove::default(); _],
            reports: columns.take(),
            near_misses: columns.take(),
            far_misses: columns.take(),
            turns: columns.take(),
            shove_choices: columns.take::<1>()[0],
            new_shoves: columns.take(),
        }
    }

    #[inline(always)]
    pub(super) fn write_end(&mut self, packer: &mut Packer, track: &Track, member: Member) {
        packer.write_symbol(self.column_for(track, member), Report::GONE);
    }

    /// Moves a track to its enemy, and writes how.
    #[inline(always)]
    pub(super) fn write(
        &mut self,
        packer: &mut Packer,
        track: &mut Track,
        member: Member,
        enemy: &EnemyView,
        shove: Option<Shove>,
    ) {
        let column = self.column_for(track, member);
        let start = track.enemy.at;
        track.advance(self.steps, member.wanted_velocity, shove);

        let correction = Correction::for_error(enemy.at - track.enemy.at);
        let flips = track.enemy.state() ^ enemy.state();
        let report = Report {
            miss: Miss::of(correction),
            touch: Touch::ALL[usize::from(enemy.is_struck) + usize::from(shove.is_some())],
            has_turned: flips != 0,
        };
        packer.write_symbol(column, report.symbol());

        if let Some(shove) = shove {
            self.write_shove(packer, shove, start);
        }
        match report.miss {
            Miss::None => {}
            Miss::Near => {
                let column = self.near_misses[report.touch as usize];
                packer.write_symbol(column, near_symbol(correction));
            }
            Miss::Far => {
                packer.write_signed(self.far_misses[0], correction.across);
                packer.write_signed(self.far_misses[1], correction.down);
            }
        }
        if report.has_turned {
            packer.write_number(self.turns[usize::from(enemy.is_struck)], flips);
            track.enemy.set_state(enemy.state());
        }
        self.finish(track, member, report, correction);
    }

    /// Does to a track what the writer did, and returns whether its enemy is still there.
    #[inline(always)]
    pub(super) fn read(
        &mut self,
        unpacker: &mut Unpacker,
        track: &mut Track,
        member: Member,
    ) -> Result<bool, WireError> {
        let symbol = unpacker.read_symbol(self.column_for(track, member))?;
        let Some(report) = Report::of_symbol(symbol) else {
            return Ok(false);
        };

        let shove = match report.touch {
            Touch::Thrown => Some(self.read_shove(unpacker, track.enemy.at)?),
            Touch::None | Touch::Struck => None,
        };
        track.advance(self.steps, member.wanted_velocity, shove);

        let correction = match report.miss {
            Miss::None => Correction::ZERO,
            Miss::Near => {
                near_correction(unpacker.read_symbol(self.near_misses[report.touch as usize])?)
            }
            Miss::Far => Correction {
                across: unpacker.read_signed(self.far_misses[0])?,
                down: unpacker.read_signed(self.far_misses[1])?,
            },
        };
        if report.has_turned {
            let is_struck = report.touch != Touch::None;
            let flips = unpacker.read_number(self.turns[usize::from(is_struck)])?;
            track.enemy.set_state(track.enemy.state() ^ flips);
        }
        self.finish(track, member, report, correction);
        Ok(true)
    }

    #[inline(always)]
    fn column_for(&self, track: &Track, member: Member) -> Column {
        let whereabouts = if !self.area.contains(track.heading_for(self.steps)) {
            Whereabouts::Leaving
        } else if member.wanted_velocity.is_none() {
            Whereabouts::Coasting
        } else {
            Whereabouts::Steered
        };
        self.reports[self
            .neighbours
            .model_for(track.upset, member.cell, whereabouts)]
    }

    #[inline(always)]
    fn finish(
        &mut self,
        track: &mut Track,
        member: Member,
        report: Report,
        correction: Correction,
    ) {
        let is_slight = report.miss == Miss::Near && member.wanted_velocity.is_some();
        track.correct(correction, is_slight);
        track.enemy.is_struck = report.touch != Touch::None;
        track.upset = report.upset();
        self.neighbours.note(member.cell, track.upset);
    }

    fn write_shove(&mut self, packer: &mut Packer, shove: Shove, at: Point) {
        let known = self.shoves.iter().position(|&recent| recent == shove);
        let choice = known.unwrap_or(RECENT_SHOVES);
        packer.write_symbol(self.shove_choices, choice);
        if known.is_none() {
            let [x, y] = shove.from.offset_from(at);
            let numbers = [x, y, shove.pixels.into(), shove.step as i32];
            for (column, number) in self.new_shoves.into_iter().zip(numbers) {
                packer.write_signed(column, number);
            }
        }
        self.bring_to_front(choice, shove);
    }

    fn read_shove(&mut self, unpacker: &mut Unpacker, at: Point) -> Result<Shove, WireError> {
        let choice = unpacker.read_symbol(self.shove_choices)?;
        let shove = match self.shoves.get(choice) {
            Some(&known) => known,
            None => {
                let [x, y, pixels, step] = self.new_shoves.map(|of| unpacker.read_signed(of));
                Shove {
                    from: Pixel::from_offset(at, x?, y?),
                    pixels: pixels? as i16,
                    step: step? as u32,
                }
            }
        };
        self.bring_to_front(choice, shove);
        Ok(shove)
    }

    fn bring_to_front(&mut self, choice: usize, shove: Shove) {
        self.shoves.copy_within(..choice.min(RECENT_SHOVES - 1), 1);
        self.shoves[0] = shove;
    }
}
