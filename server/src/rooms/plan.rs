//! What a room plays next: which game, with which options, and how often it has before.

use std::collections::BTreeMap;

use hordehall_shared::games::{GameKind, Opening};
use hordehall_shared::protocol::{Choices, Reason, Refusal, RoomOption};

use super::{Game, Rules, rules};
use crate::hall::Hall;

pub(super) struct Plan {
    pub kind: GameKind,
    pub options: Vec<RoomOption>,
    /// How many games of this kind have been started here.
    pub round: u32,
}

impl Plan {
    pub(super) fn new(hall: &Hall, kind: GameKind) -> Self {
        Self::restored(hall, kind, &BTreeMap::new(), 0)
    }

    /// With as many of `choices` as are on offer.
    pub(super) fn restored(
        hall: &Hall,
        kind: GameKind,
        choices: &BTreeMap<String, String>,
        round: u32,
    ) -> Self {
        let mut options = Vec::new();
        // Twice, as one choice can decide what another option offers.
        for _ in 0..2 {
            options = rules(kind).options(hall, Choices(&options));
            for option in &mut options {
                option.choose(choices.get(&option.label.id).map_or("", String::as_str));
            }
        }
        Self {
            kind,
            options,
            round,
        }
    }

    pub(super) fn rules(&self) -> &'static dyn Rules {
        rules(self.kind)
    }

    /// By option.
    pub(super) fn choices(&self) -> BTreeMap<String, String> {
        self.options
            .iter()
            .map(|option| (option.label.id.clone(), option.chosen.clone()))
            .collect()
    }

    pub(super) fn choose(
        &mut self,
        hall: &Hall,
        option: &str,
        choice: &str,
    ) -> Result<(), Refusal> {
        self.refresh(hall);
        if self
            .options
            .iter()
            .any(|each| each.label.id == option && each.takes_text)
        {
            self.rules()
                .check_typed(option, choice)
                .map_err(|why| Reason::NOT_NOW.because(why))?;
        }
        if !self
            .options
            .iter_mut()
            .any(|each| each.label.id == option && each.choose(choice))
        {
            return Err(Reason::NOT_NOW.because("This room does not offer that choice."));
        }
        self.refresh(hall);
        Ok(())
    }

    /// Catches up with what is on offer, and returns whether that has changed.
    pub(super) fn refresh(&mut self, hall: &Hall) -> bool {
        let fresh = Self::restored(hall, self.kind, &self.choices(), self.round);
        std::mem::replace(self, fresh).options != self.options
    }

    pub(super) fn start(&mut self, hall: &Hall, seats: usize) -> Result<Box<dyn Game>, Refusal> {
        let title = self.kind.title();
        let fewest = *self.rules().seats().start();
        if seats < fewest {
            return Err(Reason::NOT_NOW.because(format!(
                "{title} needs {fewest} players; wait for a friend, or add a bot."
            )));
        }
        let opening = Opening {
            seats,
            round: self.round,
            seed: hall.new_seed().wrapping_add(self.round.into()),
        };
        let game = self.rules().start(hall, Choices(&self.options), opening)?;
        self.round = self.round.wrapping_add(1);
        Ok(game)
    }
}
