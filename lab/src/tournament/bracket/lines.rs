//! A group is shown as one line for each of its entries. This module says what those lines hold.

use super::Bracket;
use super::group::Group;

pub struct Line<'a> {
    pub entry: usize,
    pub name: &'a str,
    /// This is `None` until the group has played.
    share: Option<f64>,
    pub fate: Fate,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    Undecided,
    GoesOn,
    Out,
    Forfeits,
}

impl Line<'_> {
    /// Returns a text such as "27.1%", which is empty until the group has played.
    pub fn score(&self) -> String {
        if self.fate == Fate::Forfeits {
            return "forfeit".into();
        }
        match self.share {
            Some(share) => format!("{:.1}%", 100.0 * share),
            None => String::new(),
        }
    }
}

impl Bracket {
    /// Returns a group's lines, best first. A group that is still to be drawn has none.
    pub fn lines(&self, round: usize, group: usize) -> Vec<Line<'_>> {
        let Some(group) = self.rounds.get(round).and_then(|groups| groups.get(group)) else {
            return Vec::new();
        };

        let mut lines = Vec::new();
        for (place, seat) in group.ranking().into_iter().enumerate() {
            let entry = group.entries[seat];
            let report = group.report.as_ref();
            lines.push(Line {
                entry,
                name: &self.names[entry],
                share: report.map(|report| report.ranked_share(seat)),
                fate: self.fate(round, group, seat, place),
            });
        }
        lines
    }

    fn fate(&self, round: usize, group: &Group, seat: usize, place: usize) -> Fate {
        if group.report.is_none() {
            Fate::Undecided
        } else if group.forfeits(seat) {
            Fate::Forfeits
        } else if place == 0 || self.plays_in(round + 1, group.entries[seat]) {
            Fate::GoesOn
        } else if self.is_being_played(round) {
            // It may yet be among the best of the rest.
            Fate::Undecided
        } else {
            Fate::Out
        }
    }

    fn plays_in(&self, round: usize, entry: usize) -> bool {
        let Some(groups) = self.rounds.get(round) else {
            return false;
        };
        groups.iter().any(|group| group.entries.contains(&entry))
    }

    fn is_being_played(&self, round: usize) -> bool {
        self.next().is_some_and(|(current, _)| current == round)
    }
}
