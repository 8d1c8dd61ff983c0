//! This module says what a survivor room offers, and starts or loads its matches.

use std::ops::RangeInclusive;
use std::sync::Arc;

use hordehall_shared::games::{Counts, GameKind, Opening};
use hordehall_shared::protocol::{
    Choices, Journal, Label, MapCard, Reason, Refusal, Role, RoomOption,
};
use hordehall_shared::survivor::{self, CampaignError, MAX_HEROES, Match};

use super::boards;
use super::daily::{self, Day};
use super::game::SurvivorGame;
use super::modes::{Mode, Modes, SurvivorMaps};
use super::options::{self, HouseRules};
use super::run::Run;
use crate::game::{Game, GameDefinition, PauseRule};
use crate::members::Member;
use crate::seats::Seats;
use crate::settings::Pace;
use crate::store::{Damage, Save};

/// The game's payloads are those of this revision of the protocol.
const OLDEST_REVISION: u32 = 2;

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

    fn chosen_mode(&self, chosen: Choices<'_>) -> Result<Mode, Refusal> {
        let mode = chosen.get(options::MAP).and_then(|id| self.modes.find(id));
        mode.ok_or_else(gone)
    }

    fn game_of(&self, run: Run) -> Box<dyn Game> {
        let board = self.shown_board(run.leaderboard());
        Box::new(SurvivorGame::new(run, board, self.pace))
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

    fn options(&self, chosen: Choices<'_>) -> Vec<RoomOption> {
        options::options(chosen, self.modes.labels(), self.difficulties.clone())
    }

    fn check_client(&self, member: &Member) -> Result<(), Refusal> {
        if member.revision < OLDEST_REVISION {
            let text = "Survivor on this server needs a newer Hordehall; update yours to play it.";
            return Err(Reason::NOT_NOW.because(text));
        }
        Ok(())
    }

    fn check_unlocked(&self, chosen: Choices<'_>, seats: Seats<'_>) -> Result<(), Refusal> {
        let mode = self.chosen_mode(chosen)?;
        if HouseRules::of(chosen).is_all_open || !self.modes.is_built_in(&mode) {
            return Ok(());
        }
        let is_open_to = |member: &Member| {
            let counts = member.progress.in_game(survivor::GAME);
            !self
                .modes
                .main_campaign()
                .locked(&counts)
                .contains(&mode.label.id)
        };
        if seats
            .iter()
            .filter_map(|(_, seat)| seat.member())
            .any(is_open_to)
        {
            return Ok(());
        }
        Err(Reason::NOT_NOW.because(format!(
            "Nobody here has unlocked {} yet; choose another, or set Unlocked to Everything.",
            mode.label.text
        )))
    }

    fn journal(&self, counts: &Counts) -> Option<Journal> {
        Some(self.modes.main_campaign().journal(counts))
    }

    fn shown_board(&self, stored: &Label) -> Label {
        boards::shown_board(stored, |mode| self.modes.fingerprint_of(mode))
    }

    fn start(&self, chosen: Choices<'_>, opening: Opening) -> Result<Box<dyn Game>, Refusal> {
        let Mode {
            mut label,
            prepared,
        } = self.chosen_mode(chosen)?;
        let is_chosen = |each: &&Label| Some(each.id.as_str()) == chosen.get(options::DIFFICULTY);
        let difficulty = self.difficulties.iter().find(is_chosen).ok_or_else(gone)?;
        let campaign = prepared.campaign.clone();

        let state = if label.id == daily::MODE {
            let day = Day::today();
            label = day.mode(&campaign);
            Match::new(campaign, day.seed()).with_daily_twist()
        } else {
            Match::new(campaign, opening.seed)
        };
        let state = state.on_difficulty(&difficulty.id).ok_or_else(gone)?;
        let board = boards::stored_board(&label, difficulty, &prepared.fingerprint);
        Ok(self.game_of(Run::start(state, board, HouseRules::of(chosen))))
    }

    fn load(&self, save: &Save) -> Result<Box<dyn Game>, Damage> {
        Ok(self.game_of(Run::load(save)?))
    }
}

fn gone() -> Refusal {
    Reason::NOT_NOW.because("That map is gone; choose another.")
}
