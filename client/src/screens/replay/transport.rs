//! The transport is how a replay is being played, and what a viewer can tell it to do.

use std::ops::Range;
use std::time::Duration;

use crate::replays::{MAX_CLIP, USUAL_CLIP};

const SPEEDS: [(f32, &str); 6] = [
    (0.25, "1/4x"),
    (0.5, "1/2x"),
    (1.0, "1x"),
    (2.0, "2x"),
    (4.0, "4x"),
    (8.0, "8x"),
];
const USUAL_SPEED: usize = 2;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Command {
    TogglePause,
    Slower,
    Faster,
    StepBack,
    StepOn,
    SkipBack,
    SkipOn,
    PreviousMark,
    NextMark,
    Seek(Duration),
    MarkStart,
    MarkEnd,
    SaveClip,
    Close,
}

pub(super) struct Transport {
    pub is_paused: bool,
    /// This is an index into [`SPEEDS`].
    speed: usize,
    /// This is `None` until a start or an end has been marked.
    pub clip: Option<Range<Duration>>,
}

impl Transport {
    pub(super) fn new(is_paused: bool) -> Self {
        Self {
            is_paused,
            speed: USUAL_SPEED,
            clip: None,
        }
    }

    pub(super) fn speed(&self) -> f32 {
        SPEEDS[self.speed].0
    }

    pub(super) fn speed_name(&self) -> &'static str {
        SPEEDS[self.speed].1
    }

    pub(super) fn slow_down(&mut self) {
        self.speed = self.speed.saturating_sub(1);
    }

    pub(super) fn speed_up(&mut self) {
        self.speed = (self.speed + 1).min(SPEEDS.len() - 1);
    }

    /// The end stays where it is if it can, and otherwise follows at the usual length.
    pub(super) fn mark_start(&mut self, start: Duration, length: Duration) {
        let fits = |end: &Duration| start < *end && *end <= start + MAX_CLIP;
        let end = self.clip.as_ref().map(|clip| clip.end).filter(fits);
        self.clip = Some(start..end.unwrap_or((start + USUAL_CLIP).min(length)));
    }

    /// The start stays where it is, unless the clip would then be too long or run backwards.
    pub(super) fn mark_end(&mut self, end: Duration) {
        let start = self
            .clip
            .as_ref()
            .map(|clip| clip.start)
            .filter(|&start| start < end);
        let start = start.unwrap_or(end.saturating_sub(USUAL_CLIP));
        self.clip = Some(start.max(end.saturating_sub(MAX_CLIP))..end);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clip_runs_forwards_and_is_never_too_long_however_it_is_marked() {
        let at = Duration::from_secs;
        let mut transport = Transport::new(false);
        transport.mark_start(at(95), at(100));
        assert_eq!(transport.clip, Some(at(95)..at(100)));
        transport.mark_start(at(10), at(100));
        assert_eq!(transport.clip, Some(at(10)..at(25)));
        transport.mark_end(at(12));
        assert_eq!(transport.clip, Some(at(10)..at(12)));
        transport.mark_end(at(70));
        assert_eq!(transport.clip, Some(at(40)..at(70)));
        transport.mark_end(at(5));
        assert_eq!(transport.clip, Some(at(0)..at(5)));
    }
}
