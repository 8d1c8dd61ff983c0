//! `hordehall-lab uno` and `greed` simulate, test and rank strategies.

mod class_folder;
mod java;
mod live_table;
mod programs;
mod python;
mod report;
