//! A race paces one group's games, which are played at full speed and shown at the chosen one.

use std::time::{Duration, Instant};

use hordehall_lab::tournament::Report;
use hordehall_lab::tournament::bracket::Bracket;
use hordehall_lab::tournament::show::{GroupRun, Lineup, Scoreboard};

/// Two that are neck and neck would otherwise swap in every frame, and never come apart.
const BETWEEN_RANKINGS: Duration = Duration::from_millis(1500);
/// A row slides towards its rank at this many times the remaining distance in a second.
const SLIDE_RATE: f32 = 8.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Speed {
    Slow,
    Normal,
    Fast,
    Instant,
}

impl Speed {
    /// Returns the share of a race that is shown in this time, unless its strategies need longer.
    fn share_of_race(self, elapsed: Duration) -> f64 {
        let race_seconds = match self {
            Self::Slow => 30.0,
            Self::Normal => 12.0,
            Self::Fast => 4.0,
            Self::Instant => return 1.0,
        };
        elapsed.as_secs_f64() / race_seconds
    }
}

pub(super) struct Race {
    pub title: String,
    /// The racers are in the order of their seats.
    pub racers: Vec<Racer>,
    pub total_games: u64,
    /// This is the score that shows, which may be far behind the games that have been played.
    pub scoreboard: Scoreboard,
    /// The report comes once the race has been shown to its end.
    pub report: Option<Report>,
    run: GroupRun,
    games_shown: f64,
    last_ranked: Instant,
    last_frame: Instant,
}

pub(super) struct Racer {
    pub name: String,
    /// Its row on the scoreboard is a fraction while it slides towards its rank.
    pub row: f32,
    /// The leader's rank is 0.
    rank: usize,
}

impl Race {
    pub(super) fn begin(
        lineup: &Lineup,
        bracket: &Bracket,
        round: usize,
        group_index: usize,
        now: Instant,
    ) -> Self {
        let group = &bracket.rounds[round][group_index];
        let run = lineup.play(group);
        let mut racers = Vec::new();
        for (seat, name) in run.names.iter().enumerate() {
            racers.push(Racer {
                name: name.clone(),
                row: seat as f32,
                rank: seat,
            });
        }

        Self {
            title: bracket.group_name((round, group_index)),
            racers,
            total_games: lineup.games,
            scoreboard: Scoreboard {
                games: 0,
                totals: vec![0.0; run.names.len()],
            },
            report: None,
            run,
            games_shown: 0.0,
            last_ranked: now,
            last_frame: now,
        }
    }

    pub(super) fn is_going_on(&self) -> bool {
        self.report.is_none()
    }

    /// Returns the result, once, when the race has been shown to its end.
    pub(super) fn advance(&mut self, now: Instant, speed: Speed) -> Option<anyhow::Result<Report>> {
        let elapsed = now - self.last_frame;
        self.last_frame = now;

        let games_due = self.games_shown + self.total_games as f64 * speed.share_of_race(elapsed);
        if let Some(scoreboard) = self.run.scoreboard(games_due as u64) {
            self.scoreboard = scoreboard;
        }
        self.games_shown = games_due.min(self.run.played() as f64);

        let is_at_end = self.scoreboard.games == self.total_games;
        if is_at_end || now - self.last_ranked >= BETWEEN_RANKINGS {
            self.rank_racers();
            self.last_ranked = now;
        }
        self.slide_rows(elapsed);

        let outcome = self.run.take_outcome(self.scoreboard.games)?;
        if let Ok(report) = &outcome {
            self.report = Some(report.clone());
        }
        Some(outcome)
    }

    /// Ranks the racers by their totals. The earlier seat wins a tie.
    fn rank_racers(&mut self) {
        let totals = &self.scoreboard.totals;
        for (seat, racer) in self.racers.iter_mut().enumerate() {
            let is_ahead = |&other: &usize| {
                let is_tied = totals[other] == totals[seat];
                totals[other] > totals[seat] || (is_tied && other < seat)
            };
            racer.rank = (0..totals.len()).filter(is_ahead).count();
        }
    }

    fn slide_rows(&mut self, elapsed: Duration) {
        let share_of_way = (elapsed.as_secs_f32() * SLIDE_RATE).min(1.0);
        for racer in &mut self.racers {
            racer.row += (racer.rank as f32 - racer.row) * share_of_way;
        }
    }
}
