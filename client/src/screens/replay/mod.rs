//! These screens list this computer's replays, and play one.

mod bar;
mod keys;
mod list;
mod stops;
mod timeline;
mod transport;
mod viewer;

pub(crate) use list::{ListRequest, ReplayList};
pub(crate) use viewer::{Occasion, Viewer, ViewerRequest};
