//! A room's setup says what it plays next: which game, and with which options.

use std::collections::BTreeMap;
use std::sync::Arc;

use hordehall_shared::games::Opening;
use hordehall_shared::protocol::{Choices, Label, Reason, Refusal, RoomOption};

use crate::game::{Game, GameDefinition};

const MAX_IDS_LISTED: usize = 12;

/// This maps the id of each option to what is chosen for it.
type ChoicesByOption = BTreeMap<String, String>;

pub(super) struct GameSetup {
    pub definition: Arc<dyn GameDefinition>,
    pub options: Vec<RoomOption>,
    /// This many games of this kind have been started in the room.
    pub round: u32,
}

impl GameSetup {
    /// Keeps as many of the `choices` as are on offer.
    pub(super) fn restored(
        definition: Arc<dyn GameDefinition>,
        choices: &ChoicesByOption,
        round: u32,
    ) -> Self {
        let options = options_with(definition.as_ref(), choices);
        Self {
            definition,
            options,
            round,
        }
    }

    pub(super) fn choices(&self) -> ChoicesByOption {
        self.options
            .iter()
            .map(|option| (option.label.id.clone(), option.chosen.clone()))
            .collect()
    }

    pub(super) fn choose(&mut self, option_id: &str, choice: &str) -> Result<(), Refusal> {
        self.refresh_options();

        let mut options = self.options.iter_mut();
        let Some(option) = options.find(|option| option.label.id == option_id) else {
            let ids = list_ids(self.options.iter().map(|option| &option.label));
            let why = format!("This room has no such option. Its options are {ids}.");
            return Err(Reason::NOT_NOW.because(why));
        };
        if option.takes_text {
            let checked = self.definition.check_typed(option_id, choice);
            checked.map_err(|why| Reason::NOT_NOW.because(why))?;
        }
        if !option.choose(choice) {
            let ids = list_ids(option.choices.iter());
            let why = format!("That is not on offer for {option_id}. Its choices are {ids}.");
            return Err(Reason::NOT_NOW.because(why));
        }

        self.refresh_options();
        Ok(())
    }

    /// Catches up with what is on offer, and returns whether that has changed.
    pub(super) fn refresh_options(&mut self) -> bool {
        let options = options_with(self.definition.as_ref(), &self.choices());
        let has_changed = options != self.options;
        self.options = options;
        has_changed
    }

    pub(super) fn start(&mut self, seats: usize, seed: u64) -> Result<Box<dyn Game>, Refusal> {
        let fewest = *self.definition.seat_range().start();
        if seats < fewest {
            let title = self.definition.kind().title();
            let text = format!("{title} needs {fewest} players; wait for a friend, or add a bot.");
            return Err(Reason::NOT_NOW.because(text));
        }

        let opening = Opening {
            seats,
            round: self.round,
            seed: seed.wrapping_add(self.round.into()),
        };
        let game = self.definition.start(Choices(&self.options), opening)?;
        self.round = self.round.wrapping_add(1);
        Ok(game)
    }
}

fn options_with(definition: &dyn GameDefinition, choices: &ChoicesByOption) -> Vec<RoomOption> {
    let mut options = Vec::new();
    // This is done twice, as one choice can decide what another option offers.
    for _ in 0..2 {
        options = definition.options(Choices(&options));
        for option in &mut options {
            let choice = choices.get(&option.label.id).map_or("", String::as_str);
            option.choose(choice);
        }
    }
    options
}

/// A server may have hundreds of maps, so only the first few are named.
fn list_ids<'a>(labels: impl ExactSizeIterator<Item = &'a Label>) -> String {
    let has_more = labels.len() > MAX_IDS_LISTED;
    let listed = labels.take(MAX_IDS_LISTED);
    let mut ids: Vec<&str> = listed.map(|label| label.id.as_str()).collect();
    ids.extend(has_more.then_some("and more"));
    ids.join(", ")
}
