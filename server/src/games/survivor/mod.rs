//! This module runs a survivor match in a room: inputs come in, the rules step, and snapshots go
//! out.

mod boards;
mod card_wait;
mod clock;
mod daily;
mod definition;
mod game;
mod inputs;
mod modes;
mod options;
mod run;
mod streams;
mod viewer;

pub(crate) use definition::SurvivorDefinition;
pub(crate) use modes::SurvivorMaps;
