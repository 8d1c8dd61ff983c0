//! One runner does everything about a turn-based game that is not its rules. Any type that
//! implements [`Table`] becomes a kind of room through [`TableDefinition`].

mod audience;
mod clock;
mod controllers;
mod pacing;
mod records;
mod result;
mod runner;
mod search;

use std::marker::PhantomData;
use std::ops::RangeInclusive;

use hordehall_shared::games::{GameKind, Opening};
use hordehall_shared::protocol::{Choices, Label, Refusal, RoomOption};
use hordehall_shared::table::{Bot, Table};

use crate::game::{Game, GameDefinition, PauseRule};
use crate::store::{Damage, Save};
use pacing::Pacing;
use runner::TableRunner;

/// This holds no `T`, so it can be shared between threads even if a `T` cannot.
pub(crate) struct TableDefinition<T>(PhantomData<fn() -> T>);

impl<T: Table> TableDefinition<T> {
    pub(crate) fn new() -> Self {
        Self(PhantomData)
    }
}

impl<T: Table> GameDefinition for TableDefinition<T> {
    fn kind(&self) -> GameKind {
        T::GAME
    }

    fn seat_range(&self) -> RangeInclusive<usize> {
        T::SEATS
    }

    fn bots(&self) -> Vec<Label> {
        T::Bot::ALL.iter().map(|bot| bot.label()).collect()
    }

    fn usual_bot(&self, _nth: usize) -> Option<Label> {
        let middling = T::Bot::ALL.get(T::Bot::ALL.len() / 3).copied();
        T::Bot::STAND_IN.or(middling).map(Bot::label)
    }

    fn easiest_bot(&self) -> Option<Label> {
        T::Bot::ALL.first().map(|bot| bot.label())
    }

    /// An owner who could pause the others would have a way to stall the table.
    fn pause_rule(&self) -> PauseRule {
        PauseRule::ByConsent
    }

    fn options(&self, chosen: Choices<'_>) -> Vec<RoomOption> {
        let mut options = T::options(chosen);
        // A turn timer needs a bot to stand in when it runs out.
        if T::Bot::STAND_IN.is_some() {
            options.push(Pacing::timer_option());
        }
        options.push(Pacing::bot_speed_option());
        options
    }

    fn check_typed(&self, option: &str, text: &str) -> Result<(), String> {
        T::check_typed(option, text)
    }

    fn start(&self, chosen: Choices<'_>, opening: Opening) -> Result<Box<dyn Game>, Refusal> {
        Ok(Box::new(TableRunner::<T>::start(chosen, opening)))
    }

    fn load(&self, save: &Save) -> Result<Box<dyn Game>, Damage> {
        let runner = TableRunner::<T>::load(save.state()?, save.room.from_slot)?;
        Ok(Box::new(runner))
    }
}

#[cfg(test)]
mod tests;
