//! This module remembers which keys are down, and which were pressed since the last frame.

use std::collections::BTreeMap;

use super::key_code::KeyCode;

#[derive(Default)]
pub(crate) struct Keyboard {
    held: Vec<KeyCode>,
    pressed_this_frame: Vec<KeyCode>,
    /// These are the letters on the player's own keys, which only a press reveals.
    letters: BTreeMap<KeyCode, String>,
}

impl Keyboard {
    /// A tap that began and ended between two frames counts for one frame.
    pub(crate) fn is_down(&self, key: KeyCode) -> bool {
        self.held.contains(&key) || self.was_pressed(key)
    }

    pub(crate) fn was_pressed(&self, key: KeyCode) -> bool {
        self.pressed_this_frame.contains(&key)
    }

    pub(crate) fn first_pressed(&self) -> Option<KeyCode> {
        self.pressed_this_frame.first().copied()
    }

    /// Returns a key's letter on this keyboard if we have seen it, or else its name on a US one.
    pub(crate) fn name(&self, key: KeyCode) -> String {
        match self.letters.get(&key) {
            Some(letter) => letter.clone(),
            None => key.shown_name(),
        }
    }

    pub(crate) fn press(&mut self, key: KeyCode) {
        self.hold(key);
        self.pressed_this_frame.push(key);
    }

    /// Notes that a key is down, without counting that as a press.
    pub(crate) fn hold(&mut self, key: KeyCode) {
        if !self.held.contains(&key) {
            self.held.push(key);
        }
    }

    pub(crate) fn release(&mut self, key: KeyCode) {
        self.held.retain(|&held| held != key);
    }

    pub(crate) fn release_all(&mut self) {
        self.held.clear();
    }

    /// Notes what a key types. The digits keep their names, though some layouts put letters there.
    pub(crate) fn learn_letter(&mut self, key: KeyCode, typed: &str) {
        if typed.chars().all(char::is_alphabetic) && !key.is_digit() {
            self.letters.insert(key, typed.to_uppercase());
        }
    }

    pub(crate) fn end_frame(&mut self) {
        self.pressed_this_frame.clear();
    }
}
