//! This module keeps this computer's replays, shows one through its game's own screen, and films
//! clips of it.

mod catalogue;
mod clip;
mod projector;
mod shelf;

pub(crate) use catalogue::{Listed, list_in_background};
pub(crate) use clip::{ClipJob, ClipOrder, Easel, EaselMaker, Layers, MAX_CLIP, USUAL_CLIP};
pub(crate) use projector::{Projector, open_to_watch};
pub(crate) use shelf::{Shelf, is_replay};
