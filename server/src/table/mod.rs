//! The one table runner: everything about a turn-based game that is not its rules.

mod audience;
mod pacing;
mod result;
mod runner;
mod sitters;
mod thought;

use std::marker::PhantomData;
use std::ops::RangeInclusive;

use hordehall_shared::games::Opening;
use hordehall_shared::protocol::{Choices, Label, Refusal, RoomOption};
use hordehall_shared::table::{Bot, Table};

use crate::Pace;
use crate::hall::Hall;
use crate::rooms::{Game, Rules};
use crate::store::{Damage, Save};
use pacing::Pacing;
use runner::Runner;

/// Makes a [`Table`] a kind of room.
pub(crate) struct TableRules<T>(pub PhantomData<fn() -> T>);

impl<T: Table> Rules for TableRules<T> {
    fn seats(&self) -> RangeInclusive<usize> {
        T::SEATS
    }

    fn bots(&self, _: &Hall) -> Vec<Label> {
        T::Bot::ALL.iter().map(|bot| bot.label()).collect()
    }

    /// That would be a way to stall a table.
    fn owner_may_pause(&self) -> bool {
        false
    }

    fn options(&self, _: &Hall, chosen: Choices<'_>) -> Vec<RoomOption> {
        [
            T::options(chosen),
            Pacing::options(T::Bot::STAND_IN.is_some()),
        ]
        .concat()
    }

    fn check_typed(&self, option: &str, text: &str) -> Result<(), String> {
        T::check_typed(option, text)
    }

    fn start(
        &self,
        _: &Hall,
        chosen: Choices<'_>,
        opening: Opening,
    ) -> Result<Box<dyn Game>, Refusal> {
        Ok(Box::new(Runner::<T>::start(chosen, opening)))
    }

    fn load(&self, save: &Save, _: Pace) -> Result<Box<dyn Game>, Damage> {
        Ok(Box::new(Runner::<T>::load(
            save.state()?,
            save.room.from_slot,
        )?))
    }
}

#[cfg(test)]
mod tests;
