//! A tool is one of the screens that the workshop's menu leads to.

use crate::frame::Frame;

/// A panel of this width fills the screen.
pub(super) const FULL_WIDTH: f32 = 614.0;

pub(super) trait Tool {
    /// Shows the tool for one frame, and returns whether the user has left it.
    fn show(&mut self, frame: &mut Frame<'_>) -> bool;
}
