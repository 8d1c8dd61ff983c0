//! Whole-system tests. They are one program, because each program takes a while to link.

#![cfg(test)]

mod bad_lines;
mod commands;
mod connections;
mod matches;
mod rooms;
mod saves;
mod tables;
#[cfg(target_os = "linux")]
mod together;
mod window;
