//! These are the screens that every game shares, from the title to the result.
//!
//! A screen reads a frame and what the app hands it, draws, and returns requests. It holds no
//! connection, and knows a game only by its entry in the list that it is given.

mod access;
mod chat;
mod game_tiles;
mod invite;
pub(crate) mod join_request;
mod journal;
mod leaderboards;
mod lobby;
mod menu;
mod pause_request;
mod replay;
mod results;
mod roles;
mod room;
mod saved_row;
mod seats;
mod session;
mod settings;
mod slots;
mod tally;
mod title;

pub(crate) use invite::{Invitation, OwnServer};
pub(crate) use replay::{ListRequest, Occasion, ReplayList, Viewer, ViewerRequest};
pub(crate) use session::{SessionInput, SessionScreen};
pub(crate) use title::{TitleInput, TitleRequest, TitleScreen};
