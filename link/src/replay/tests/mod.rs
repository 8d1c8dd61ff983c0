//! These tests record real games as a link does, and play the files back.

mod files;
mod games;
mod live;
