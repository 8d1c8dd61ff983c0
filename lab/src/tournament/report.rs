//! A report gives the result of the games at one table, as text, as JSON and as a sheet.

use std::cmp::Ordering;
use std::fmt;
use std::time::Duration;

use hordehall_shared::text::count;
use serde::{Serialize, Serializer};
use unicode_width::UnicodeWidthStr;

use super::contest::Contest;
use super::faults::{FaultExample, FaultKind, total_faults};
use super::sheet::{Cell, REPORT_HEADINGS, Sheet};
use super::tally::{Interval, Measure, Tally};

/// A run counts as taking at least this long, so that its rate is finite.
const MIN_SECONDS: f64 = 1e-9;
const NAME_HEADING: &str = "Player";
const SHARE_HEADING: &str = "Share (95% CI)";

#[derive(Debug, Clone, Serialize)]
pub struct Report {
    pub(super) games: u64,
    games_per_second: f64,
    #[serde(flatten)]
    moves: MoveRate,
    seed: u64,
    pub ranked_by: Measure,
    leader: String,
    pub lead_is_significant: bool,
    /// The players are in the order of their seats.
    pub players: Vec<Standing>,
}

/// Each game has its own word for a move, so this has a key such as `cards_played_per_game`.
#[derive(Debug, Clone)]
struct MoveRate {
    label: &'static str,
    per_game: f64,
}

impl Serialize for MoveRate {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let key = format!("{}_per_game", self.label.replace(' ', "_"));
        serializer.collect_map([(key, self.per_game)])
    }
}

/// A standing says how one player did.
#[derive(Debug, Clone, Serialize)]
pub struct Standing {
    name: String,
    #[serde(serialize_with = "whole_if_possible")]
    pub(super) wins: f64,
    pub(super) points: u64,
    pub faults: u64,
    pub(super) win_share: f64,
    win_share_interval: Interval,
    pub(super) point_share: f64,
    point_share_interval: Interval,
    pub(super) fault_examples: Vec<FaultExample>,
}

fn whole_if_possible<S: Serializer>(number: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    if number.fract() == 0.0 {
        serializer.serialize_u64(*number as u64)
    } else {
        serializer.serialize_f64(*number)
    }
}

impl Standing {
    pub(super) fn new(
        name: &str,
        seat: usize,
        tally: &Tally,
        fault_examples: Vec<FaultExample>,
    ) -> Self {
        let win_share = tally.share(Measure::Wins, seat);
        let point_share = tally.share(Measure::Points, seat);
        Self {
            name: name.into(),
            wins: tally.total(Measure::Wins, seat),
            points: tally.total(Measure::Points, seat) as u64,
            faults: total_faults(&fault_examples),
            win_share: win_share.value,
            win_share_interval: win_share.interval,
            point_share: point_share.value,
            point_share_interval: point_share.interval,
            fault_examples,
        }
    }

    pub(super) fn share(&self, measure: Measure) -> f64 {
        match measure {
            Measure::Wins => self.win_share,
            Measure::Points => self.point_share,
        }
    }

    pub(super) fn was_given_up_on(&self) -> bool {
        self.fault_examples
            .iter()
            .any(|example| example.fault.kind == FaultKind::NotAsked)
    }

    /// Compares by the share of `measure`, and breaks a tie by wins and then by points.
    fn compare(&self, other: &Self, measure: Measure) -> Ordering {
        self.share(measure)
            .total_cmp(&other.share(measure))
            .then(self.wins.total_cmp(&other.wins))
            .then(self.points.cmp(&other.points))
    }

    fn table_row(&self, place: usize, name_width: usize) -> String {
        let name = &self.name;
        // The formatter would pad by characters, and not by their width in a terminal.
        let padding = " ".repeat(name_width - name.width());
        let wins = (self.wins * 10.0).round() / 10.0;
        let win_share = format_share(self.win_share, self.win_share_interval);
        let points = self.points;
        let point_share = format_share(self.point_share, self.point_share_interval);
        let faults = self.faults;
        format!(
            "{place:2} {name}{padding} {wins:>8}  {win_share:>17} {points:>10}  {point_share:>17} {faults:>6}"
        )
    }
}

fn format_share(share: f64, interval: Interval) -> String {
    let percent = 100.0 * share;
    let low = 100.0 * interval.low;
    let high = 100.0 * interval.high;
    format!("{percent:.1}% ({low:.1}-{high:.1})")
}

/// Returns the seats, best first.
fn rank_seats(players: &[Standing], measure: Measure) -> Vec<usize> {
    let mut seats: Vec<usize> = (0..players.len()).collect();
    seats.sort_by(|&a, &b| players[b].compare(&players[a], measure));
    seats
}

impl Report {
    pub(super) fn new<G: Contest>(
        tally: &Tally,
        players: Vec<Standing>,
        seed: u64,
        elapsed: Duration,
    ) -> Self {
        let ranking = rank_seats(&players, G::RANKED_BY);
        let leader = ranking[0];
        let runner_up = ranking[1];
        Self {
            games: tally.games,
            games_per_second: tally.games as f64 / elapsed.as_secs_f64().max(MIN_SECONDS),
            moves: MoveRate {
                label: G::MOVES_LABEL,
                per_game: tally.moves as f64 / tally.games.max(1) as f64,
            },
            seed,
            ranked_by: G::RANKED_BY,
            leader: players[leader].name.clone(),
            lead_is_significant: tally.is_gap_significant(G::RANKED_BY, leader, runner_up),
            players,
        }
    }

    /// Returns the seats, best first.
    pub(super) fn ranking(&self) -> Vec<usize> {
        rank_seats(&self.players, self.ranked_by)
    }

    /// Returns a seat's share of what the game ranks by.
    pub(super) fn ranked_share(&self, seat: usize) -> f64 {
        self.players[seat].share(self.ranked_by)
    }

    pub(super) fn sheet(&self) -> Sheet {
        let mut sheet = Sheet::new(REPORT_HEADINGS);
        for player in &self.players {
            sheet.add_row([
                Cell::text(&player.name),
                Cell::count(self.games),
                Cell::number(player.wins),
                Cell::count(player.points),
                Cell::count(player.faults),
                Cell::number(player.win_share),
                Cell::number(player.win_share_interval.low),
                Cell::number(player.win_share_interval.high),
                Cell::number(player.point_share),
                Cell::number(player.point_share_interval.low),
                Cell::number(player.point_share_interval.high),
            ]);
        }
        sheet
    }

    /// Returns a line for each player, best first, and then their faults.
    pub(super) fn text_table(&self) -> String {
        let mut name_width = NAME_HEADING.width();
        for player in &self.players {
            name_width = name_width.max(player.name.width());
        }

        let headings = format!(
            "   {NAME_HEADING:name_width$} {:>8}  {SHARE_HEADING:>17} {:>10}  {SHARE_HEADING:>17} {:>6}",
            "Wins", "Points", "Faults"
        );
        let mut lines = vec![headings];
        for (place, seat) in (1..).zip(self.ranking()) {
            lines.push(self.players[seat].table_row(place, name_width));
        }

        for player in self.players.iter().filter(|player| player.faults > 0) {
            let name = &player.name;
            lines.push(format!("\nFaults of {name}, with the first of each kind:"));
            lines.extend(player.fault_examples.iter().map(FaultExample::to_string));
        }
        lines.join("\n")
    }

    fn verdict(&self) -> String {
        if self.games == 0 {
            return "No game was finished.".into();
        }
        let runner_up = &self.players[self.ranking()[1]].name;
        let measure = self.ranked_by.name();
        let lead = format!("{} leads {runner_up} on {measure}", self.leader);
        if self.lead_is_significant {
            format!("{lead}, and the lead is significant.")
        } else {
            format!("{lead}, but the lead is not significant: it could be luck.")
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n", self.text_table())?;
        writeln!(f, "{}", self.verdict())?;

        let games = count(self.games as usize, "game");
        let MoveRate { label, per_game } = self.moves;
        write!(f, "{games}, {:.0} a second, ", self.games_per_second)?;
        write!(f, "{per_game:.1} {label} per game. ")?;
        write!(f, "--seed {} repeats them.", self.seed)
    }
}
