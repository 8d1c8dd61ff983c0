//! How a run begins, how it is kept in a slot, and what is told of it at its end.

use std::cmp::Reverse;
use std::ops::RangeInclusive;
use std::sync::Arc;

use hordehall_shared::games::{GameKind, Opening, Seat};
use hordehall_shared::protocol::{
    BoardRow, Choices, Label, Outcome, Reason, Refusal, Role, RoomOption, Standing,
};
use hordehall_shared::survivor::{
    Campaign, Deeds, MAX_HEROES, MapSource, Match, SavedMatch, Sources, Verdict,
};
use hordehall_shared::text::{count, minutes_and_seconds};
use serde::{Deserialize, Serialize};

use super::Survivor;
use crate::Pace;
use crate::hall::Hall;
use crate::rooms::{Game, Roster, Rules};
use crate::store::{Capture, Damage, Progress, Save};

const MAP_OPTION: &str = "map";
const DIFFICULTY_OPTION: &str = "difficulty";

pub(crate) struct SurvivorRules;

pub(super) struct Run {
    pub state: Match,
    /// Of its leaderboard.
    mode: Label,
    loaded: bool,
}

/// A stored format. The save's attachments are the tuning, then one map for each of these names.
#[derive(Serialize, Deserialize)]
struct SavedRun {
    mode: String,
    mode_title: String,
    map_names: Vec<String>,
    first_level: u8,
    state: SavedMatch,
}

impl Rules for SurvivorRules {
    fn seats(&self) -> RangeInclusive<usize> {
        1..=MAX_HEROES
    }

    fn bots(&self, hall: &Hall) -> Vec<Label> {
        hall.maps
            .heroes
            .iter()
            .map(|hero| hero.label.clone())
            .collect()
    }

    fn roles(&self, hall: &Hall) -> Vec<Role> {
        hall.maps.heroes.clone()
    }

    fn owner_may_pause(&self) -> bool {
        true
    }

    fn options(&self, hall: &Hall, _: Choices<'_>) -> Vec<RoomOption> {
        vec![
            RoomOption::among(Label::new(MAP_OPTION, "Mode or map"), hall.maps.choices()),
            RoomOption::among(
                Label::new(DIFFICULTY_OPTION, "Difficulty"),
                hall.maps.difficulties.clone(),
            ),
        ]
    }

    fn start(
        &self,
        hall: &Hall,
        chosen: Choices<'_>,
        opening: Opening,
    ) -> Result<Box<dyn Game>, Refusal> {
        let begin = || {
            let (map, campaign) = hall.maps.get(chosen.get(MAP_OPTION))?;
            let difficulty = chosen.get(DIFFICULTY_OPTION);
            let mode = Label::new(
                format!("{}/{difficulty}", map.id),
                format!("{}, {difficulty}", map.text),
            );
            Some(Run {
                state: Match::new(campaign, opening.seed).on_difficulty(difficulty)?,
                mode,
                loaded: false,
            })
        };
        let run =
            begin().ok_or_else(|| Reason::NOT_NOW.because("That map is gone; choose another."))?;
        Ok(Box::new(Survivor::new(run, hall.policy.pace)))
    }

    fn load(&self, save: &Save, pace: Pace) -> Result<Box<dyn Game>, Damage> {
        let SavedRun {
            mode,
            mode_title,
            map_names,
            first_level,
            state,
        } = save.state()?;
        let (tuning, maps) = save
            .attachments
            .split_first()
            .ok_or(Damage::because("it has no tuning"))?;
        let maps = map_names
            .into_iter()
            .zip(maps)
            .map(|(name, text)| MapSource {
                name,
                text: text.clone(),
            });
        let campaign = Campaign::new(Sources {
            tuning: tuning.clone(),
            maps: maps.collect(),
            first_level,
        });
        let state = Match::load(Arc::new(campaign.map_err(Damage::because)?), state)
            .map_err(Damage::because)?;
        Ok(Box::new(Survivor::new(
            Run {
                state,
                mode: Label::new(mode, mode_title),
                loaded: save.room.from_slot,
            },
            pace,
        )))
    }
}

impl Run {
    pub(super) fn progress(&self) -> Progress {
        let tick = self.state.tick();
        let map = self.state.map().name();
        let level = match self.state.campaign().maps().len() {
            _ if self.state.is_endless() => "Endless".into(),
            1 => map.into(),
            _ => format!("Level {}: {map}", self.state.level() + 1),
        };
        Progress {
            level,
            tick: tick.0.into(),
            seconds_played: tick.seconds(),
        }
    }

    pub(super) fn outcome(&self, roster: &Roster) -> Option<Outcome> {
        let verdict = match self.state.verdict()? {
            Verdict::Won => Label::new("won", "You survived!"),
            Verdict::Lost => Label::new("lost", "The horde wins"),
        };
        let standing = |(seat, deeds): (Seat, Deeds)| Standing {
            seat,
            name: roster.name_at(seat).unwrap_or("Unclaimed hero").into(),
            score: deeds.score.into(),
            note: format!(
                "{}, {}",
                count(deeds.kills as usize, "kill"),
                count(deeds.revives as usize, "revive")
            ),
            role: Some(deeds.kind),
            figures: deeds.damage,
        };
        let mut standings: Vec<Standing> =
            Seat::all().zip(self.state.deeds()).map(standing).collect();
        standings.retain(|standing| standing.score > 0 || roster.name_at(standing.seat).is_some());
        standings.sort_by_key(|standing| Reverse(standing.score));
        let progress = self.progress();
        Some(Outcome {
            verdict,
            detail: format!(
                "{}, after {}",
                progress.level,
                minutes_and_seconds(progress.seconds_played)
            ),
            team_score: Some(standings.iter().map(|standing| standing.score).sum()),
            mode: Some(self.mode.clone()),
            standings,
        })
    }

    pub(super) fn record(&self, outcome: &Outcome) -> Option<(Label, BoardRow)> {
        let name = |standing: &Standing| match self.state.is_on_autopilot(standing.seat) {
            true => format!("{} (bot)", standing.name),
            false => standing.name.clone(),
        };
        let time = minutes_and_seconds(self.state.tick().seconds());
        let note = if self.state.verdict()? == Verdict::Won {
            "Won".into()
        } else {
            format!("Fell at {time}")
        };
        let names = outcome.standings.iter().map(name).collect();
        Some((
            self.mode.clone(),
            BoardRow {
                names,
                score: outcome.team_score?,
                note,
                loaded: self.loaded,
            },
        ))
    }

    pub(super) fn capture(&self) -> Capture {
        let Sources {
            tuning,
            maps,
            first_level,
        } = self.state.campaign().sources();
        let run = SavedRun {
            mode: self.mode.id.clone(),
            mode_title: self.mode.text.clone(),
            map_names: maps.iter().map(|map| map.name.clone()).collect(),
            first_level: *first_level,
            state: self.state.save(),
        };
        let attachments = [tuning]
            .into_iter()
            .chain(maps.iter().map(|map| &map.text))
            .cloned()
            .collect();
        Capture::new(GameKind::Survivor, self.progress(), run, attachments)
    }
}
