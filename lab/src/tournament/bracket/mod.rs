//! A bracket is a knock-out in groups of four.
//!
//! Winners go on, and the best of the rest fill the next round's groups.

mod csv;
mod group;
mod lines;
mod svg;

use std::cmp::Ordering;

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::report::{Report, Standing};
pub(super) use group::GROUP_SIZE;
pub use group::Group;
pub use lines::{Fate, Line};

#[derive(Debug, Clone)]
pub struct Bracket {
    pub names: Vec<String>,
    /// Only the rounds that have been drawn are here.
    pub rounds: Vec<Vec<Group>>,
    rng: ChaCha8Rng,
}

/// A placing says how an entry did in one group.
struct Placing<'a> {
    entry: usize,
    round: usize,
    /// The group's winner has place 0.
    place: usize,
    forfeits: bool,
    strength: f64,
    standing: &'a Standing,
}

impl Placing<'_> {
    /// Puts winners first and then runners-up, each by strength. Those who forfeit come last.
    fn best_first(&self, other: &Self) -> Ordering {
        self.forfeits
            .cmp(&other.forfeits)
            .then(self.place.cmp(&other.place))
            .then(other.strength.total_cmp(&self.strength))
    }
}

fn groups_needed(entries: usize) -> usize {
    entries.div_ceil(GROUP_SIZE)
}

/// Returns how many go on from so many groups: each winner, and enough others to fill whole groups.
fn places_in_next_round(groups: usize) -> usize {
    groups.next_multiple_of(GROUP_SIZE)
}

/// Returns the group for the entry of this rank. Dealing to and fro keeps the strongest apart.
fn snake_seeding(rank: usize, groups: usize) -> usize {
    let pass = rank / groups;
    let offset = rank % groups;
    if pass.is_multiple_of(2) {
        offset
    } else {
        groups - 1 - offset
    }
}

impl Bracket {
    /// Draws the first round at random. With fewer than two names there are no rounds.
    pub(super) fn draw(names: Vec<String>, seed: u64) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut entries: Vec<usize> = (0..names.len()).collect();
        entries.shuffle(&mut rng);

        let mut bracket = Self {
            names,
            rounds: Vec::new(),
            rng,
        };
        bracket.add_round(&entries);
        bracket
    }

    fn add_round(&mut self, ranked_entries: &[usize]) {
        if ranked_entries.len() < 2 {
            return;
        }

        let group_count = groups_needed(ranked_entries.len());
        let mut groups = Vec::new();
        for _ in 0..group_count {
            groups.push(Group::empty(self.rng.random()));
        }
        for (rank, &entry) in ranked_entries.iter().enumerate() {
            groups[snake_seeding(rank, group_count)].entries.push(entry);
        }
        for group in &mut groups {
            group.entries.shuffle(&mut self.rng);
        }
        self.rounds.push(groups);
    }

    /// Returns the round and the number of the group that plays next.
    pub fn next(&self) -> Option<(usize, usize)> {
        let groups = self.rounds.last()?;
        let group = groups.iter().position(|group| group.report.is_none())?;
        Some((self.rounds.len() - 1, group))
    }

    fn has_unplayed_group(&self) -> bool {
        self.next().is_some()
    }

    /// Takes the result of the next group, and draws another round if that completes one.
    pub fn record(&mut self, report: Report) {
        let Some((round, group)) = self.next() else {
            return;
        };
        self.rounds[round][group].report = Some(report);

        let group_count = self.rounds[round].len();
        let is_final = group_count == 1;
        if is_final || self.has_unplayed_group() {
            return;
        }
        let qualifiers: Vec<usize> = self
            .placings_in(round)
            .iter()
            .filter(|placing| !placing.forfeits)
            .take(places_in_next_round(group_count))
            .map(|placing| placing.entry)
            .collect();
        self.add_round(&qualifiers);
    }

    /// Returns the placings in those groups of a round that have played, best first.
    fn placings_in(&self, round: usize) -> Vec<Placing<'_>> {
        let mut placings = Vec::new();
        for group in &self.rounds[round] {
            let Some(report) = &group.report else {
                continue;
            };
            for (place, seat) in group.ranking().into_iter().enumerate() {
                placings.push(Placing {
                    entry: group.entries[seat],
                    round,
                    place,
                    forfeits: group.forfeits(seat),
                    strength: group.strength(seat),
                    standing: &report.players[seat],
                });
            }
        }
        placings.sort_by(Placing::best_first);
        placings
    }

    /// Returns each entry's last placing, in order of how far it came.
    fn standings(&self) -> Vec<Placing<'_>> {
        let mut standings = Vec::new();
        let mut is_listed = vec![false; self.names.len()];
        for round in (0..self.rounds.len()).rev() {
            for placing in self.placings_in(round) {
                if !is_listed[placing.entry] {
                    is_listed[placing.entry] = true;
                    standings.push(placing);
                }
            }
        }
        standings
    }

    /// Returns every name, from the champion down.
    pub(super) fn ranked_names(&self) -> Vec<&str> {
        self.standings()
            .iter()
            .map(|placing| self.names[placing.entry].as_str())
            .collect()
    }

    /// Returns `None` until the end, and also if everyone in the last round forfeits.
    pub fn champion(&self) -> Option<usize> {
        if self.has_unplayed_group() {
            return None;
        }
        match self.standings().first() {
            Some(best) if !best.forfeits => Some(best.entry),
            _ => None,
        }
    }

    /// Returns the number of groups in each round, with the rounds that are still to be drawn.
    pub fn shape(&self) -> Vec<usize> {
        let mut shape: Vec<usize> = self.rounds.iter().map(Vec::len).collect();
        if !self.has_unplayed_group() {
            return shape;
        }
        while let Some(&groups) = shape.last()
            && groups > 1
        {
            shape.push(groups_needed(places_in_next_round(groups)));
        }
        shape
    }

    pub fn round_name(&self, round: usize) -> String {
        match self.shape().get(round) {
            Some(1) => "Final".into(),
            _ => format!("Round {}", round + 1),
        }
    }

    /// Returns a name such as "Round 1, group 3".
    pub fn group_name(&self, (round, group): (usize, usize)) -> String {
        let round_name = self.round_name(round);
        if self.rounds[round].len() == 1 {
            round_name
        } else {
            format!("{round_name}, group {}", group + 1)
        }
    }
}

#[cfg(test)]
mod tests;
