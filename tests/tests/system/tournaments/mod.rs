//! `hordehall-lab uno` and `greed` simulate, test and rank strategies.

mod class_folder;
#[cfg(target_os = "linux")]
mod confinement;
mod course_api;
mod java;
mod live_table;
mod programs;
mod python;
mod report;
