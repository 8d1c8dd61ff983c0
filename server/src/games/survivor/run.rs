//! A run is a match from its beginning to its leaderboard, through any saves on the way.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::Arc;

use hordehall_shared::games::Seat;
use hordehall_shared::map::{Map, MapSource};
use hordehall_shared::protocol::{BoardRow, Label, Outcome, Report, Standing};
use hordehall_shared::survivor::time::STEPS_PER_SECOND;
use hordehall_shared::survivor::{self, Campaign, Input, Match, SavedMatch, Sources, Verdict};
use hordehall_shared::text::{count, minutes_and_seconds};
use serde::{Deserialize, Serialize};

use super::daily;
use super::options::HouseRules;
use crate::game::GameResult;
use crate::ids::GameId;
use crate::new_names::{BOT_MARK, UNCLAIMED_HERO};
use crate::seats::{SeatState, Seats};
use crate::store::{Capture, Damage, Progress, Save, Score};

/// Whoever has played for less than this has only paid a visit.
const VISIT_STEPS: u32 = 60 * STEPS_PER_SECOND;
/// In a short match, a quarter of it is enough to be one of the team.
const PARTS_OF_SHORT_MATCH: u32 = 4;

pub(super) struct Run {
    id: GameId,
    /// This says for how many steps each hero has been played.
    steps_played: Vec<u32>,
    pub state: Match,
    /// Each level has one.
    level_titles: Vec<String>,
    pub rules: HouseRules,
    /// The store has the run's leaderboard under this label.
    leaderboard: Label,
    from_slot: bool,
}

/// This is a stored format, so its fields keep their names. The save's attachments are the tuning,
/// and then one map for each of `map_names`.
#[derive(Serialize, Deserialize)]
struct SavedRun {
    mode: String,
    mode_title: String,
    map_names: Vec<String>,
    first_level: u8,
    state: SavedMatch,
    #[serde(default)]
    id: Option<GameId>,
    /// Without this, every hero counts as played throughout.
    #[serde(default)]
    steps_played: Option<Vec<u32>>,
    #[serde(default)]
    rules: HouseRules,
}

impl Run {
    pub(super) fn start(state: Match, leaderboard: Label, rules: HouseRules) -> Self {
        Self {
            id: GameId::random(),
            steps_played: Vec::new(),
            level_titles: level_titles(&state),
            state,
            rules,
            leaderboard,
            from_slot: false,
        }
    }

    pub(super) fn leaderboard(&self) -> &Label {
        &self.leaderboard
    }

    /// A person's hero has what they have unlocked, and a bot has everything.
    pub(super) fn add_hero(&mut self, seat: &SeatState) {
        let locked = match seat.member() {
            Some(member) if !self.rules.is_all_open => {
                let counts = member.progress.in_game(survivor::GAME);
                self.state.campaign().locked(&counts)
            }
            _ => BTreeSet::new(),
        };
        self.state.add_hero_without(seat.role(), &locked);
    }

    pub(super) fn load(save: &Save) -> Result<Self, Damage> {
        let saved: SavedRun = save.state()?;
        let Some((tuning, map_texts)) = save.attachments.split_first() else {
            return Err(Damage::because("it has no tuning"));
        };

        let mut maps = Vec::new();
        for (name, text) in saved.map_names.into_iter().zip(map_texts) {
            let text = text.clone();
            maps.push(MapSource { name, text });
        }
        let sources = Sources {
            tuning: tuning.clone(),
            maps,
            first_level: saved.first_level,
        };
        let campaign = Campaign::new(sources).map_err(Damage::because)?;
        let state = Match::load(Arc::new(campaign), saved.state).map_err(Damage::because)?;

        let throughout = || vec![state.tick().0; state.hero_count()];
        Ok(Self {
            id: saved.id.unwrap_or_else(|| save.id_by_content()),
            steps_played: saved.steps_played.unwrap_or_else(throughout),
            level_titles: level_titles(&state),
            state,
            rules: saved.rules,
            leaderboard: Label::new(saved.mode, saved.mode_title),
            from_slot: save.room.from_slot,
        })
    }

    pub(super) fn capture(&self) -> Capture {
        let sources = self.state.campaign().sources();
        let saved = SavedRun {
            mode: self.leaderboard.id.clone(),
            mode_title: self.leaderboard.text.clone(),
            map_names: sources.maps.iter().map(|map| map.name.clone()).collect(),
            first_level: sources.first_level,
            state: self.state.save(),
            id: Some(self.id),
            steps_played: Some(self.steps_played.clone()),
            rules: self.rules,
        };
        let mut attachments = vec![sources.tuning.clone()];
        attachments.extend(sources.maps.iter().map(|map| map.text.clone()));
        Capture::new(survivor::GAME, self.progress(), saved, attachments)
    }

    pub(super) fn step(&mut self, inputs: &[Option<Input>], has_person: impl Fn(Seat) -> bool) {
        self.state.step_with_gaps(inputs);
        self.steps_played.resize(self.state.hero_count(), 0);
        for (seat, steps) in Seat::all().zip(&mut self.steps_played) {
            if has_person(seat) || self.state.is_on_autopilot(seat) {
                *steps = steps.saturating_add(1);
            }
        }
    }

    fn steps_played(&self, seat: Seat) -> u32 {
        self.steps_played.get(seat.index()).copied().unwrap_or(0)
    }

    pub(super) fn is_visit(&self, seat: Seat) -> bool {
        self.steps_played(seat) < VISIT_STEPS
    }

    fn is_in_team(&self, seat: Seat) -> bool {
        let needed = self.state.tick().0.div_ceil(PARTS_OF_SHORT_MATCH);
        self.steps_played(seat) >= needed.min(VISIT_STEPS)
    }

    pub(super) fn is_over(&self) -> bool {
        self.state.verdict().is_some()
    }

    pub(super) fn progress(&self) -> Progress {
        let tick = self.state.tick();
        Progress {
            level: self.level_title().into(),
            tick: tick.0.into(),
            seconds_played: tick.seconds(),
        }
    }

    pub(super) fn level_title(&self) -> &str {
        &self.level_titles[self.state.level()]
    }

    fn time_played(&self) -> String {
        minutes_and_seconds(self.state.tick().seconds())
    }

    /// `board` is the leaderboard as players see it.
    pub(super) fn outcome(&self, seats: Seats<'_>, board: &Label) -> Option<Outcome> {
        let verdict = match self.state.verdict()? {
            Verdict::Won => Label::new("won", "You survived!"),
            Verdict::Lost => Label::new("lost", "The horde wins"),
        };
        let standings = self.standings(seats);
        let team_score = standings
            .iter()
            .fold(0, |sum, each| each.score.saturating_add(sum));
        Some(Outcome {
            verdict,
            detail: format!("{}, after {}", self.level_title(), self.time_played()),
            team_score: Some(team_score),
            mode: Some(board.clone()),
            standings,
        })
    }

    /// The best hero comes first. One that has hardly been played is left out, so that a visit
    /// moves no score to another board.
    fn standings(&self, seats: Seats<'_>) -> Vec<Standing> {
        let mut standings = Vec::new();
        for (seat, totals) in Seat::all().zip(self.state.hero_totals()) {
            let name = seats.name_at(seat);
            if !self.is_in_team(seat) {
                continue;
            }
            let kills = count(totals.kills as usize, "kill");
            let revives = count(totals.revives as usize, "revive");
            standings.push(Standing {
                seat,
                name: name.unwrap_or(UNCLAIMED_HERO).into(),
                score: totals.score,
                note: format!("{kills}, {revives}"),
                role: Some(totals.kind),
                figures: totals.damage,
            });
        }
        standings.sort_by_key(|standing| Reverse(standing.score));
        standings
    }

    pub(super) fn reports(&self) -> Vec<Report> {
        let totals = Seat::all().zip(self.state.hero_totals());
        let reports = totals.map(|(seat, totals)| Report {
            seat,
            has_won: self.state.verdict() == Some(Verdict::Won),
            build: totals.build,
            felled_by: totals.felled_by,
        });
        reports.collect()
    }

    pub(super) fn result(&self, outcome: &Outcome, seats: Seats<'_>) -> Option<GameResult> {
        if outcome.standings.is_empty() {
            return None;
        }
        let note = match self.state.verdict()? {
            Verdict::Won => "Won".into(),
            Verdict::Lost => format!("Fell at {}", self.time_played()),
        };
        let names = outcome
            .standings
            .iter()
            .map(|standing| self.name_on_board(standing));
        let row = BoardRow {
            names: names.collect(),
            score: outcome.team_score?,
            note,
            loaded: self.from_slot,
        };
        let score = Score {
            run: self.id,
            mode: self.leaderboard.clone(),
            row,
            days_kept: daily::is_daily_board(&self.leaderboard.id).then_some(daily::DAYS_KEPT),
        };

        let mut feats = Vec::new();
        for (seat, state) in seats.iter() {
            if let Some(name) = state.holder()
                && self.is_in_team(seat)
            {
                feats.push((name.clone(), self.state.feats(seat)));
            }
        }
        Some(GameResult::Score { score, feats })
    }

    fn name_on_board(&self, standing: &Standing) -> String {
        if self.state.is_on_autopilot(standing.seat) {
            format!("{} {BOT_MARK}", standing.name)
        } else {
            standing.name.clone()
        }
    }
}

fn level_titles(state: &Match) -> Vec<String> {
    let maps = state.campaign().maps();
    let title = |(level, map): (usize, &Map)| {
        if state.campaign().is_endless(level) {
            "Endless".into()
        } else if maps.len() == 1 {
            map.name().into()
        } else {
            format!("Level {}: {}", level + 1, map.name())
        }
    };
    maps.iter().enumerate().map(title).collect()
}
