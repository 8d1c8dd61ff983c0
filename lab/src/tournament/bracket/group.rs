//! A group is a few entries of a bracket that play each other at one table.

use crate::tournament::contest::Contest;
use crate::tournament::player::Player;
use crate::tournament::report::Report;

pub(in crate::tournament) const GROUP_SIZE: usize = 4;
/// An entry forfeits with more faults than one in this many games.
const GAMES_PER_FAULT: u64 = 100;
/// An entry may make this many faults, however few games are played.
const MIN_FAULTS_ALLOWED: u64 = 2;

#[derive(Debug, Clone)]
pub struct Group {
    /// Each of the first seats has the index of its entry among the bracket's names. Any others
    /// have stand-ins.
    pub entries: Vec<usize>,
    pub(in crate::tournament) seed: u64,
    /// This is `None` until the group has played.
    pub(in crate::tournament) report: Option<Report>,
}

impl Group {
    pub(super) fn empty(seed: u64) -> Self {
        Self {
            entries: Vec::new(),
            seed,
            report: None,
        }
    }

    /// Returns this group's players in the order of their seats, out of all the bracket's.
    pub(in crate::tournament) fn pick_players<G: Contest>(
        &self,
        all: &[Player<G>],
    ) -> Vec<Player<G>> {
        let mut players: Vec<Player<G>> = self
            .entries
            .iter()
            .map(|&entry| all[entry].clone())
            .collect();
        if G::NEEDS_FULL_GROUPS {
            let stand_ins = (1..).map(|number| Player::stand_in(format!("(stand-in {number})")));
            players.extend(stand_ins.take(GROUP_SIZE - self.entries.len()));
        }
        players
    }

    /// Returns the entries' seats, best first. Those who forfeit come last.
    pub(super) fn ranking(&self) -> Vec<usize> {
        let Some(report) = &self.report else {
            return (0..self.entries.len()).collect();
        };
        let mut seats = report.ranking();
        seats.retain(|&seat| seat < self.entries.len());
        seats.sort_by_key(|&seat| self.forfeits(seat));
        seats
    }

    /// Returns a seat's share over the mean share of the entries. That compares across groups,
    /// whatever their sizes and their stand-ins.
    pub(super) fn strength(&self, seat: usize) -> f64 {
        let Some(report) = &self.report else {
            return 0.0;
        };
        let seats = 0..self.entries.len();
        let total: f64 = seats.map(|seat| report.ranked_share(seat)).sum();
        if total == 0.0 {
            return 0.0;
        }
        report.ranked_share(seat) / total * self.entries.len() as f64
    }

    pub(super) fn forfeits(&self, seat: usize) -> bool {
        let Some(report) = &self.report else {
            return false;
        };
        let faults_allowed = (report.games / GAMES_PER_FAULT).max(MIN_FAULTS_ALLOWED);
        let player = &report.players[seat];
        player.was_given_up_on() || player.faults > faults_allowed
    }
}
