//! The result of a run, for people and as JSON.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use serde::{Serialize, Serializer};
use unicode_width::UnicodeWidthStr;

use super::Contest;
use super::faults::{Example, Kind};
use super::sheet::{Sheet, figure, text};
use super::tally::{Measure, Tally};

#[derive(Debug, Clone, Serialize)]
pub struct Report {
    pub games: u64,
    pub games_per_second: f64,
    /// One entry, such as `cards_played_per_game`.
    #[serde(flatten)]
    moves: BTreeMap<String, f64>,
    pub seed: u64,
    pub ranked_by: Measure,
    pub leader: String,
    pub lead_is_significant: bool,
    /// In the order given.
    pub players: Vec<Standing>,
}

#[derive(Debug, Clone, Serialize)]
pub struct Standing {
    pub name: String,
    #[serde(serialize_with = "whole_if_possible")]
    pub wins: f64,
    pub points: u64,
    pub faults: u64,
    pub win_share: f64,
    win_share_interval: [f64; 2],
    pub point_share: f64,
    point_share_interval: [f64; 2],
    pub(super) fault_examples: Vec<Example>,
}

fn whole_if_possible<S: Serializer>(number: &f64, to: S) -> Result<S::Ok, S::Error> {
    if number.fract() == 0.0 {
        to.serialize_u64(*number as u64)
    } else {
        to.serialize_f64(*number)
    }
}

impl Standing {
    pub(super) fn new(
        name: &str,
        seat: usize,
        tally: &Tally,
        fault_examples: Vec<Example>,
    ) -> Self {
        let [
            (win_share, win_share_interval),
            (point_share, point_share_interval),
        ] = [Measure::Wins, Measure::Points].map(|measure| tally.share(measure, seat));
        Self {
            name: name.into(),
            wins: tally.total(Measure::Wins, seat),
            points: tally.total(Measure::Points, seat) as u64,
            faults: fault_examples.iter().map(|example| example.count).sum(),
            win_share,
            win_share_interval,
            point_share,
            point_share_interval,
            fault_examples,
        }
    }

    pub(crate) fn share(&self, measure: Measure) -> f64 {
        if measure == Measure::Wins {
            self.win_share
        } else {
            self.point_share
        }
    }

    pub(super) fn was_given_up_on(&self) -> bool {
        self.fault_examples
            .iter()
            .any(|example| example.fault.kind == Kind::NotAsked)
    }
}

impl Report {
    pub(super) fn new<G: Contest>(
        tally: &Tally,
        players: Vec<Standing>,
        seed: u64,
        time: Duration,
    ) -> Self {
        let per_game = tally.moves as f64 / tally.games.max(1) as f64;
        let ranking = ranking(&players, G::RANKED_BY);
        Self {
            games: tally.games,
            games_per_second: tally.games as f64 / time.as_secs_f64().max(1e-9),
            moves: [(format!("{}_per_game", G::MOVES.replace(' ', "_")), per_game)].into(),
            seed,
            ranked_by: G::RANKED_BY,
            leader: players[ranking[0]].name.clone(),
            lead_is_significant: tally.sets_apart(G::RANKED_BY, ranking[0], ranking[1]),
            players,
        }
    }

    /// Seats, best first.
    pub(crate) fn ranking(&self) -> Vec<usize> {
        ranking(&self.players, self.ranked_by)
    }

    pub(super) fn sheet(&self) -> Sheet {
        let mut sheet = Sheet::new(
            "name,games,wins,points,faults,win_share,win_share_low,win_share_high,point_share,point_share_low,point_share_high",
        );
        for player in &self.players {
            let counts = [
                self.games as f64,
                player.wins,
                player.points as f64,
                player.faults as f64,
            ];
            let [wins_low, wins_high] = player.win_share_interval;
            let [low, high] = player.point_share_interval;
            let shares = [
                player.win_share,
                wins_low,
                wins_high,
                player.point_share,
                low,
                high,
            ];
            sheet.add(
                [text(&player.name)]
                    .into_iter()
                    .chain(counts.into_iter().chain(shares).map(figure)),
            );
        }
        sheet
    }

    /// A line for each player, best first, and then their faults.
    pub(super) fn table(&self) -> String {
        let width = self
            .players
            .iter()
            .map(|player| player.name.width())
            .max()
            .unwrap_or(0)
            .max(6);
        let share = |share: f64, [low, high]: [f64; 2]| {
            format!(
                "{:.1}% ({:.1}-{:.1})",
                100.0 * share,
                100.0 * low,
                100.0 * high
            )
        };
        let interval = "Share (95% CI)";
        let mut lines = vec![format!(
            "   {:width$} {:>8}  {interval:>17} {:>10}  {interval:>17} {:>6}",
            "Player", "Wins", "Points", "Faults"
        )];
        for (place, player) in (1..).zip(self.ranking().into_iter().map(|seat| &self.players[seat]))
        {
            lines.push(format!(
                "{place:2} {}{} {:>8}  {:>17} {:>10}  {:>17} {:>6}",
                player.name,
                " ".repeat(width - player.name.width()),
                (player.wins * 10.0).round() / 10.0,
                share(player.win_share, player.win_share_interval),
                player.points,
                share(player.point_share, player.point_share_interval),
                player.faults,
            ));
        }
        for player in self.players.iter().filter(|player| player.faults > 0) {
            lines.push(format!(
                "\nFaults of {}, with the first of each kind:",
                player.name
            ));
            lines.extend(player.fault_examples.iter().map(Example::to_string));
        }
        lines.join("\n")
    }

    pub(crate) fn verdict(&self) -> String {
        let leader = &self.leader;
        let second = &self.players[self.ranking()[1]].name;
        let by = self.ranked_by.name();
        if self.games == 0 {
            "No game was finished.".into()
        } else if self.lead_is_significant {
            format!("{leader} leads {second} on {by}, and the lead is significant.")
        } else {
            format!(
                "{leader} leads {second} on {by}, but the lead is not significant: it could be luck."
            )
        }
    }
}

fn ranking(players: &[Standing], by: Measure) -> Vec<usize> {
    let mut seats: Vec<usize> = (0..players.len()).collect();
    let key = |seat: usize| {
        (
            players[seat].share(by),
            players[seat].wins,
            players[seat].points,
        )
    };
    seats.sort_by(|&a, &b| {
        key(b)
            .partial_cmp(&key(a))
            .unwrap_or(std::cmp::Ordering::Equal)
    });
    seats
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n\n{}", self.table(), self.verdict())?;
        write!(
            f,
            "{}, {:.0} a second",
            hordehall_shared::text::count(self.games as usize, "game"),
            self.games_per_second
        )?;
        self.moves
            .iter()
            .try_for_each(|(name, figure)| write!(f, ", {figure:.1} {}", name.replace('_', " ")))?;
        write!(f, ". --seed {} repeats them.", self.seed)
    }
}
