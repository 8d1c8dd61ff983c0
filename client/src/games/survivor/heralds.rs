//! A herald announces what is coming in a level. It is both shown and sounded.

use hordehall_shared::survivor::messages::LevelSetup;
use hordehall_shared::survivor::time::STEPS_PER_SECOND;

/// An announcement stays on screen for this many steps.
pub(super) const HERALD_STEPS: u32 = 3 * STEPS_PER_SECOND;

/// Returns what is being announced at this step of a level.
pub(super) fn herald_at(level: &LevelSetup, step: u32) -> Option<&str> {
    let step = if level.endless {
        step % level.steps.max(1)
    } else {
        step
    };
    for (first_step, text) in &level.heralds {
        // For a herald that is still to come, the difference wraps to a large number.
        if step.wrapping_sub(*first_step) < HERALD_STEPS {
            return Some(text);
        }
    }
    None
}
