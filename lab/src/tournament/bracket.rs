//! A knock-out in groups of four. Winners go on, and the best of the rest fill the next round's groups.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::sheet::{Sheet, figure, text};
use super::{Report, Standing};

const GROUP: usize = 4;
/// An entry forfeits with more faults than one in this many games.
const GAMES_PER_FAULT: u64 = 100;

#[derive(Debug, Clone)]
pub struct Bracket {
    pub names: Vec<String>,
    /// Those that have been drawn.
    pub rounds: Vec<Vec<Group>>,
    rng: ChaCha8Rng,
}

#[derive(Debug, Clone)]
pub struct Group {
    /// By seat, as places in the list of names.
    pub entries: Vec<usize>,
    pub seed: u64,
    pub report: Option<Report>,
}

/// One line of a group, as it is shown.
pub struct Line<'a> {
    pub entry: usize,
    pub name: &'a str,
    /// `None` until the group has played.
    pub share: Option<f64>,
    pub fate: Fate,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    Undecided,
    GoesOn,
    Out,
    Forfeits,
}

impl Group {
    /// Its own, out of all the bracket's `players`.
    pub(super) fn table<P: Clone>(&self, players: &[P]) -> Vec<P> {
        self.entries
            .iter()
            .map(|&entry| players[entry].clone())
            .collect()
    }

    /// Seats, best first. Those who forfeit come last.
    fn ranking(&self) -> Vec<usize> {
        let mut seats = self
            .report
            .as_ref()
            .map_or_else(|| (0..self.entries.len()).collect(), Report::ranking);
        seats.sort_by_key(|&seat| self.forfeits(seat));
        seats
    }

    fn forfeits(&self, seat: usize) -> bool {
        self.report.as_ref().is_some_and(|report| {
            let player = &report.players[seat];
            player.was_given_up_on() || player.faults > (report.games / GAMES_PER_FAULT).max(2)
        })
    }
}

/// How an entry's last group went.
struct Finish<'a> {
    entry: usize,
    round: usize,
    /// In its group, from 0.
    place: usize,
    forfeits: bool,
    /// Its share over an even one, which compares across groups of different sizes.
    strength: f64,
    standing: &'a Standing,
}

fn groups_for(entries: usize) -> usize {
    entries.div_ceil(GROUP)
}

fn places_after(groups: usize) -> usize {
    groups.next_multiple_of(GROUP)
}

impl Bracket {
    /// It takes two to make a group.
    pub(crate) fn draw(names: Vec<String>, seed: u64) -> Self {
        let mut entries: Vec<usize> = (0..names.len()).collect();
        let mut bracket = Self {
            names,
            rounds: Vec::new(),
            rng: ChaCha8Rng::seed_from_u64(seed),
        };
        entries.shuffle(&mut bracket.rng);
        bracket.add_round(&entries);
        bracket
    }

    /// Deals them out to and fro, so that the strongest are kept apart.
    fn add_round(&mut self, ranked: &[usize]) {
        let count = groups_for(ranked.len());
        let mut groups: Vec<Group> = (0..count)
            .map(|_| Group {
                entries: Vec::new(),
                seed: self.rng.random(),
                report: None,
            })
            .collect();
        for (nth, &entry) in ranked.iter().enumerate() {
            let group = if (nth / count).is_multiple_of(2) {
                nth % count
            } else {
                count - 1 - nth % count
            };
            groups[group].entries.push(entry);
        }
        for group in &mut groups {
            group.entries.shuffle(&mut self.rng);
        }
        self.rounds.extend((ranked.len() > 1).then_some(groups));
    }

    /// The round and number of the group that plays next.
    pub fn next(&self) -> Option<(usize, usize)> {
        let group = self
            .rounds
            .last()?
            .iter()
            .position(|group| group.report.is_none())?;
        Some((self.rounds.len() - 1, group))
    }

    /// Takes the result of the next group.
    pub fn record(&mut self, report: Report) {
        let Some((round, group)) = self.next() else {
            return;
        };
        self.rounds[round][group].report = Some(report);
        let groups = self.rounds[round].len();
        if self.next().is_none() && groups > 1 {
            let eligible = self
                .finishes(round)
                .into_iter()
                .filter(|finish| !finish.forfeits);
            let through: Vec<usize> = eligible
                .take(places_after(groups))
                .map(|finish| finish.entry)
                .collect();
            self.add_round(&through);
        }
    }

    /// Of the groups of a round that have played: winners first, then runners-up, each by strength.
    fn finishes(&self, round: usize) -> Vec<Finish<'_>> {
        let mut finishes = Vec::new();
        for (group, report) in self.rounds[round]
            .iter()
            .filter_map(|group| Some((group, group.report.as_ref()?)))
        {
            finishes.extend(
                group
                    .ranking()
                    .into_iter()
                    .enumerate()
                    .map(|(place, seat)| Finish {
                        entry: group.entries[seat],
                        round,
                        place,
                        forfeits: group.forfeits(seat),
                        strength: report.players[seat].share(report.ranked_by)
                            * group.entries.len() as f64,
                        standing: &report.players[seat],
                    }),
            );
        }
        finishes.sort_by(|a, b| {
            (a.forfeits, a.place)
                .cmp(&(b.forfeits, b.place))
                .then(b.strength.total_cmp(&a.strength))
        });
        finishes
    }

    /// Each entry once, by how far it came.
    fn standings(&self) -> Vec<Finish<'_>> {
        let mut placed = vec![false; self.names.len()];
        let finishes = (0..self.rounds.len())
            .rev()
            .flat_map(|round| self.finishes(round));
        finishes
            .filter(|finish| !std::mem::replace(&mut placed[finish.entry], true))
            .collect()
    }

    /// Every name, from the champion down.
    pub(super) fn places(&self) -> Vec<&str> {
        self.standings()
            .iter()
            .map(|finish| self.names[finish.entry].as_str())
            .collect()
    }

    /// `None` until the end, and if everyone in the last round forfeits.
    pub fn champion(&self) -> Option<usize> {
        let first = self
            .standings()
            .into_iter()
            .next()
            .filter(|_| self.next().is_none())?;
        (!first.forfeits).then_some(first.entry)
    }

    /// The number of groups in each round, with the rounds that are still to be drawn.
    pub fn shape(&self) -> Vec<usize> {
        let mut shape: Vec<usize> = self.rounds.iter().map(Vec::len).collect();
        while let Some(&groups @ 2..) = shape.last().filter(|_| self.next().is_some()) {
            shape.push(groups_for(places_after(groups)));
        }
        shape
    }

    pub fn round_name(&self, round: usize) -> String {
        match self.shape().get(round) {
            Some(1) => "Final".into(),
            _ => format!("Round {}", round + 1),
        }
    }

    /// Such as "Round 1, group 3".
    pub fn group_name(&self, (round, group): (usize, usize)) -> String {
        let round_name = self.round_name(round);
        if self.rounds[round].len() == 1 {
            round_name
        } else {
            format!("{round_name}, group {}", group + 1)
        }
    }

    /// Best first. Empty for a group that is still to be drawn.
    pub fn lines(&self, round: usize, group: usize) -> Vec<Line<'_>> {
        let Some(group) = self.rounds.get(round).and_then(|groups| groups.get(group)) else {
            return Vec::new();
        };
        let is_going_on = self.next().is_some_and(|(current, _)| current == round);
        let next_round = self
            .rounds
            .get(round + 1)
            .into_iter()
            .flatten()
            .flat_map(|group| &group.entries);
        let line = |(place, seat): (usize, usize)| {
            let entry = group.entries[seat];
            let fate = match &group.report {
                None => Fate::Undecided,
                Some(_) if group.forfeits(seat) => Fate::Forfeits,
                Some(_) if place == 0 || next_round.clone().any(|&other| other == entry) => {
                    Fate::GoesOn
                }
                Some(_) if is_going_on => Fate::Undecided,
                Some(_) => Fate::Out,
            };
            let share = group
                .report
                .as_ref()
                .map(|report| report.players[seat].share(report.ranked_by));
            Line {
                entry,
                name: &self.names[entry],
                share,
                fate,
            }
        };
        group.ranking().into_iter().enumerate().map(line).collect()
    }

    /// The standings, and under them those that were `left_out`, each with its reason.
    pub(crate) fn csv(&self, left_out: &[(String, String)]) -> anyhow::Result<Vec<u8>> {
        let mut sheet = Sheet::new(
            "place,name,result,last_round,wins,points,faults,win_share,point_share,note",
        );
        for (
            place,
            Finish {
                entry,
                round,
                forfeits,
                standing,
                ..
            },
        ) in (1..).zip(self.standings())
        {
            let result = match forfeits {
                true => "forfeit",
                false if self.champion() == Some(entry) => "champion",
                false => "played",
            };
            let figures = [
                standing.wins,
                standing.points as f64,
                standing.faults as f64,
                standing.win_share,
                standing.point_share,
            ];
            let note = standing
                .fault_examples
                .first()
                .map_or("", |example| &example.fault.what);
            let words = [&self.names[entry], result, &self.round_name(round)].map(text);
            sheet.add(
                [figure(place.into())]
                    .into_iter()
                    .chain(words)
                    .chain(figures.map(figure))
                    .chain([text(note)]),
            );
        }
        for (name, why) in left_out {
            sheet.add(["", name, "left out", "", "", "", "", "", "", why].map(text));
        }
        sheet.bytes()
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use hordehall_shared::games::Seat;
    use hordehall_shared::uno::Uno;

    use super::super::faults::{Faults, Kind};
    use super::super::tally::{Outcome, Tally};
    use super::*;

    /// Each entry scores its own number, and those for which `cheats` holds fault in every game.
    fn play_out(entries: usize, cheats: impl Fn(usize) -> bool) -> Bracket {
        let mut bracket = Bracket::draw((0..entries).map(|entry| entry.to_string()).collect(), 7);
        while let Some((round, group)) = bracket.next() {
            let entries = &bracket.rounds[round][group].entries;
            let mut tally = Tally::default();
            tally.add(&Outcome::new(
                None,
                Seat::all().zip(entries.iter().map(|&entry| entry as u32 + 1)),
            ));
            let standing = |(seat, &entry): (usize, &usize)| {
                let mut faults = Faults::default();
                for _ in (0..3).filter(|_| cheats(entry)) {
                    faults.note(0, Kind::Cheat.because(""), String::new);
                }
                Standing::new(&bracket.names[entry], seat, &tally, faults.examples())
            };
            let players = entries.iter().enumerate().map(standing).collect();
            bracket.record(Report::new::<Uno>(&tally, players, 0, Duration::ZERO));
        }
        bracket
    }

    fn sizes(bracket: &Bracket) -> Vec<Vec<usize>> {
        bracket
            .rounds
            .iter()
            .map(|groups| groups.iter().map(|group| group.entries.len()).collect())
            .collect()
    }

    #[test]
    fn any_number_of_entries_comes_down_to_a_final_four_that_the_best_wins() {
        for entries in 2..=130 {
            let foreseen = Bracket::draw(vec![String::new(); entries], 7).shape();
            let bracket = play_out(entries, |_| false);
            let sizes = sizes(&bracket);
            assert_eq!(
                (bracket.champion(), bracket.shape()),
                (Some(entries - 1), foreseen)
            );
            assert_eq!(
                (sizes.last().unwrap(), bracket.standings().len()),
                (&vec![entries.min(4)], entries)
            );
            assert!(
                sizes[0].iter().all(|size| (2..=4).contains(size)),
                "{sizes:?}"
            );
            assert!(
                sizes[1..].iter().flatten().all(|&size| size == 4),
                "{sizes:?}"
            );
        }
    }

    #[test]
    fn of_forty_the_ten_winners_and_two_runners_up_go_on() {
        let bracket = play_out(40, |_| false);
        assert_eq!(sizes(&bracket), [vec![4; 10], vec![4; 3], vec![4]]);
        let goes_on = |place: usize| {
            (0..10)
                .filter(|&group| bracket.lines(0, group)[place].fate == Fate::GoesOn)
                .count()
        };
        assert_eq!([0, 1, 2, 3].map(goes_on), [10, 2, 0, 0]);
    }

    #[test]
    fn an_entry_that_keeps_faulting_forfeits_however_well_it_scores() {
        for (honest, champion) in [
            (0, None),
            (1, Some(0)),
            (2, Some(1)),
            (5, Some(4)),
            (12, Some(11)),
        ] {
            let bracket = play_out(13, |entry| entry >= honest);
            assert_eq!(bracket.champion(), champion);
            assert!(
                bracket.rounds[1..]
                    .iter()
                    .flatten()
                    .flat_map(|group| &group.entries)
                    .all(|&entry| entry < honest)
            );
        }
    }
}
