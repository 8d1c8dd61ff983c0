//! This module says what a survivor room offers, and starts or loads its matches.

use std::ops::RangeInclusive;
use std::sync::Arc;

use hordehall_shared::games::{GameKind, Opening};
use hordehall_shared::protocol::{Choices, Label, MapCard, Reason, Refusal, Role, RoomOption};
use hordehall_shared::survivor::{self, CampaignError, MAX_HEROES};

use super::game::SurvivorGame;
use super::modes::{Modes, SurvivorMaps};
use super::run::Run;
use crate::game::{Game, GameDefinition, PauseRule};
use crate::settings::Pace;
use crate::store::{Damage, Save};

const MAP_OPTION: &str = "map";
const DIFFICULTY_OPTION: &str = "difficulty";

pub(crate) struct SurvivorDefinition {
    modes: Modes,
    heroes: Vec<Role>,
    difficulties: Vec<Label>,
    pace: Pace,
}

impl SurvivorDefinition {
    pub(crate) fn new(library: Arc<SurvivorMaps>, pace: Pace) -> Result<Self, CampaignError> {
        let modes = Modes::new(library)?;
        let heroes = modes.main_campaign().heroes();
        let difficulties = modes.main_campaign().difficulties();
        Ok(Self {
            modes,
            heroes,
            difficulties,
            pace,
        })
    }
}

impl GameDefinition for SurvivorDefinition {
    fn kind(&self) -> GameKind {
        survivor::GAME
    }

    fn seat_range(&self) -> RangeInclusive<usize> {
        1..=MAX_HEROES
    }

    /// A bot can play any hero.
    fn bots(&self) -> Vec<Label> {
        self.heroes.iter().map(|hero| hero.label.clone()).collect()
    }

    /// The first hero is most likely a person's.
    fn usual_bot(&self, nth: usize) -> Option<Label> {
        self.bots().into_iter().cycle().nth(nth + 1)
    }

    fn roles(&self) -> Vec<Role> {
        self.heroes.clone()
    }

    fn map_cards(&self) -> Vec<MapCard> {
        self.modes.cards()
    }

    fn pause_rule(&self) -> PauseRule {
        PauseRule::ByOwner
    }

    fn options(&self, _: Choices<'_>) -> Vec<RoomOption> {
        let map = Label::new(MAP_OPTION, "Mode or map");
        let difficulty = Label::new(DIFFICULTY_OPTION, "Difficulty");
        vec![
            RoomOption::among(map, self.modes.labels()),
            RoomOption::among(difficulty, self.difficulties.clone()),
        ]
    }

    fn start(&self, chosen: Choices<'_>, opening: Opening) -> Result<Box<dyn Game>, Refusal> {
        let gone = || Reason::NOT_NOW.because("That map is gone; choose another.");
        let mode_id = chosen.get(MAP_OPTION).ok_or_else(gone)?;
        let mode = self.modes.find(mode_id).ok_or_else(gone)?;
        let difficulty = chosen.get(DIFFICULTY_OPTION).ok_or_else(gone)?;
        let run = Run::start(&mode, difficulty, opening.seed).ok_or_else(gone)?;
        Ok(Box::new(SurvivorGame::new(run, self.pace)))
    }

    fn load(&self, save: &Save) -> Result<Box<dyn Game>, Damage> {
        let run = Run::load(save)?;
        Ok(Box::new(SurvivorGame::new(run, self.pace)))
    }
}
