//! These keys and buttons work a replay. They are those of most video players.

use std::time::Duration;

use super::transport::Command;
use crate::frame::Frame;
use crate::input::{KeyCode, PadButton};
use crate::profile::Control;

const BINDINGS: [(Command, KeyCode, Option<PadButton>); 14] = [
    (Command::TogglePause, KeyCode::Space, Some(PadButton::A)),
    (Command::SkipBack, KeyCode::ArrowLeft, Some(PadButton::Left)),
    (Command::SkipOn, KeyCode::ArrowRight, Some(PadButton::Right)),
    (Command::Faster, KeyCode::ArrowUp, Some(PadButton::Up)),
    (Command::Slower, KeyCode::ArrowDown, Some(PadButton::Down)),
    (
        Command::StepBack,
        KeyCode::Comma,
        Some(PadButton::LeftBumper),
    ),
    (
        Command::StepOn,
        KeyCode::Period,
        Some(PadButton::RightBumper),
    ),
    (
        Command::PreviousMark,
        KeyCode::PageUp,
        Some(PadButton::LeftStick),
    ),
    (
        Command::NextMark,
        KeyCode::PageDown,
        Some(PadButton::RightStick),
    ),
    (Command::MarkStart, KeyCode::KeyI, Some(PadButton::X)),
    (Command::MarkEnd, KeyCode::KeyO, Some(PadButton::Y)),
    (Command::Close, KeyCode::Escape, Some(PadButton::B)),
    (Command::Seek(Duration::ZERO), KeyCode::Home, None),
    (Command::Seek(Duration::MAX), KeyCode::End, None),
];

/// These work as they do in a live game, on whatever keys the player has given them.
const CONTROLS: [(Command, Control); 3] = [
    (Command::SaveClip, Control::CLIP),
    (Command::SkipBack, Control::REWIND),
    (Command::TogglePause, Control::PAUSE),
];

pub(super) fn pressed(frame: &Frame<'_>) -> Vec<Command> {
    let mut commands = Vec::new();
    let is_shifted = frame.gamepad.is_down(PadButton::LeftTrigger);
    for (command, key, button) in BINDINGS {
        let by_pad = !is_shifted && button.is_some_and(|button| frame.gamepad.was_pressed(button));
        if by_pad || frame.keyboard.was_pressed(key) {
            commands.push(command);
        }
    }
    for (command, control) in CONTROLS {
        if commands.is_empty() && frame.was_pressed(control) {
            commands.push(command);
        }
    }
    commands
}

/// Names what to press, on whichever of keyboard and gamepad was used last.
pub(super) fn prompt(frame: &Frame<'_>, wanted: Command) -> String {
    match BINDINGS.iter().find(|(command, ..)| *command == wanted) {
        Some((_, _, Some(button))) if frame.gamepad.is_in_use() => button.name().into(),
        Some(&(_, key, _)) => frame.keyboard.name(key),
        None => frame.prompt(Control::CLIP),
    }
}
