//! A tap is a key's press and its release, for what stands in for a keyboard.

use egui::{Event, Key, Modifiers};

pub(crate) fn tap(key: Key, modifiers: Modifiers) -> [Event; 2] {
    [true, false].map(|pressed| Event::Key {
        key,
        physical_key: None,
        pressed,
        repeat: false,
        modifiers,
    })
}
