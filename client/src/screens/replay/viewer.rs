//! The viewer plays one replay, whether from a file or from the game that is going on.

use std::sync::Arc;
use std::time::{Duration, Instant};

use hordehall_link::replay::{Reel, Summary};

use super::bar::Bar;
use super::transport::{Command, Transport};
use super::{keys, stops};
use crate::frame::Frame;
use crate::game_screen::GameEntry;
use crate::replays::{ClipOrder, Projector};

const SKIP: Duration = Duration::from_secs(5);
const REWIND: Duration = Duration::from_secs(10);
/// This much of a live match may not be on the disk yet, so a viewer who gets there is back in it.
const NEARLY_LIVE: Duration = Duration::from_millis(2500);
/// A fall is shown for this long after it has happened.
const AFTERMATH: Duration = Duration::from_millis(500);
/// A longer frame counts as this long, so that nothing is missed after a stall.
const MAX_FRAME_TIME: Duration = Duration::from_millis(250);
const BAR_TIME: Duration = Duration::from_millis(2500);
/// Above this speed the sounds would be a din.
const MAX_AUDIBLE_SPEED: f32 = 2.0;

/// This says why a replay is being watched, and so where it begins and ends.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Occasion {
    FromStart,
    /// A spectator holds a live game still.
    Paused,
    /// A spectator goes back a little in a live game.
    Rewound,
    /// A player sees what led up to their fall, which was at this time.
    BeforeFall(Duration),
}

pub(crate) enum ViewerRequest {
    SaveClip(ClipOrder),
    Close,
}

pub(crate) struct Viewer {
    projector: Projector,
    occasion: Occasion,
    transport: Transport,
    /// This is `None` until the first frame, whose keys are those that opened the viewer.
    last_frame: Option<Instant>,
    bar_until: Option<Instant>,
}

impl Viewer {
    pub(crate) fn new(
        reel: Arc<Reel>,
        games: &[GameEntry],
        occasion: Occasion,
    ) -> anyhow::Result<Self> {
        let start = match occasion {
            Occasion::FromStart => Duration::ZERO,
            Occasion::Paused => reel.latest(),
            Occasion::Rewound => reel.latest().saturating_sub(REWIND),
            Occasion::BeforeFall(fall) => fall.saturating_sub(REWIND),
        };
        Ok(Self {
            projector: Projector::new(reel, games, start)?,
            occasion,
            transport: Transport::new(occasion == Occasion::Paused),
            last_frame: None,
            bar_until: None,
        })
    }

    /// Shows one frame. The error says why the replay cannot go on.
    pub(crate) fn show(&mut self, frame: &mut Frame<'_>) -> anyhow::Result<Vec<ViewerRequest>> {
        let last_frame = self.last_frame.replace(frame.now);
        let elapsed = last_frame.map_or(Duration::ZERO, |last| frame.now - last);
        self.play_for(elapsed.min(MAX_FRAME_TIME))?;

        let cues_before = frame.soundtrack.borrow().cues.len();
        self.projector.show(frame);
        if self.transport.is_paused || self.transport.speed() > MAX_AUDIBLE_SPEED {
            frame.soundtrack.borrow_mut().cues.truncate(cues_before);
        }

        let mut commands = match last_frame {
            Some(_) => keys::pressed(frame),
            None => Vec::new(),
        };
        commands.extend(self.show_bar(frame, &commands));
        if self.has_run_out() {
            commands.push(Command::Close);
        }

        let mut requests = Vec::new();
        for command in commands {
            requests.extend(self.obey(command)?);
        }
        Ok(requests)
    }

    fn play_for(&mut self, elapsed: Duration) -> anyhow::Result<()> {
        let speed = if self.transport.is_paused {
            0.0
        } else {
            self.transport.speed()
        };
        // Even a paused replay may be waiting for its last chunk to be written.
        self.projector
            .play_to(self.position() + elapsed.mul_f32(speed))?;
        if self.occasion == Occasion::FromStart && self.projector.player().is_at_end() {
            self.transport.is_paused = true;
        }
        Ok(())
    }

    fn position(&self) -> Duration {
        self.projector.player().position()
    }

    fn reel(&self) -> &Arc<Reel> {
        self.projector.player().reel()
    }

    /// Returns whether it is time to be back in the live game.
    fn has_run_out(&self) -> bool {
        let end = match self.occasion {
            Occasion::FromStart => return false,
            Occasion::Paused | Occasion::Rewound if self.projector.player().state().has_match() => {
                self.reel().length().saturating_sub(NEARLY_LIVE)
            }
            Occasion::Paused | Occasion::Rewound => self.reel().length(),
            Occasion::BeforeFall(fall) => (fall + AFTERMATH).min(self.reel().length()),
        };
        !self.transport.is_paused && self.position() >= end
    }

    /// Returns how the replay ended, once it has been watched to there.
    fn ending(&self) -> Option<String> {
        let player = self.projector.player();
        if self.occasion != Occasion::FromStart || !player.is_at_end() {
            return None;
        }
        Some(match Summary::of(player).outcome {
            Some(outcome) => outcome.verdict.text,
            None if player.reel().is_whole() => "The replay ends here".into(),
            None => "The recording was cut off here".into(),
        })
    }

    fn show_bar(&mut self, frame: &Frame<'_>, by_keys: &[Command]) -> Vec<Command> {
        // Someone who steps through a game wants to see all of it.
        let is_step = |command: &Command| matches!(command, Command::StepBack | Command::StepOn);
        let has_pointer_moved = frame
            .egui
            .input(|input| input.pointer.is_moving() || input.pointer.any_down());
        if by_keys.iter().any(is_step) {
            self.bar_until = Some(frame.now);
        } else if has_pointer_moved || !by_keys.is_empty() || self.bar_until.is_none() {
            self.bar_until = Some(frame.now + BAR_TIME);
        }

        let bar = Bar {
            frame,
            player: self.projector.player(),
            transport: &self.transport,
            ending: self.ending(),
            way_out: match self.occasion {
                Occasion::FromStart => "Back",
                _ => "Go live",
            },
        };
        if self.bar_until <= Some(frame.now) && bar.ending.is_none() {
            bar.show_folded();
            return Vec::new();
        }
        let (commands, has_pointer) = bar.show();
        if has_pointer {
            self.bar_until = Some(frame.now + BAR_TIME);
        }
        commands
    }

    fn obey(&mut self, command: Command) -> anyhow::Result<Option<ViewerRequest>> {
        let position = self.position();
        match command {
            Command::Close => return Ok(Some(ViewerRequest::Close)),
            Command::SaveClip => return Ok(Some(ViewerRequest::SaveClip(self.clip_order()))),
            Command::TogglePause => self.toggle_pause()?,
            Command::Slower => self.transport.slow_down(),
            Command::Faster => self.transport.speed_up(),
            Command::StepBack => {
                self.transport.is_paused = true;
                self.projector.step_back()?;
            }
            Command::StepOn => {
                self.transport.is_paused = true;
                self.projector.step_on()?;
            }
            Command::SkipBack => self.projector.seek(position.saturating_sub(SKIP))?,
            Command::SkipOn => self.projector.seek(position + SKIP)?,
            Command::PreviousMark => {
                let is_paused = self.transport.is_paused;
                let start = stops::before(&self.reel().marks(), position, is_paused);
                self.projector.seek(start)?;
            }
            Command::NextMark => {
                let start = stops::after(&self.reel().marks(), position);
                self.projector.seek(start)?;
            }
            Command::Seek(to) => self.projector.seek(to)?,
            Command::MarkStart => self.transport.mark_start(position, self.reel().length()),
            Command::MarkEnd => self.transport.mark_end(position),
        }
        Ok(None)
    }

    fn toggle_pause(&mut self) -> anyhow::Result<()> {
        self.transport.is_paused = !self.transport.is_paused;
        if self.occasion == Occasion::FromStart && self.projector.player().is_at_end() {
            self.projector.seek(Duration::ZERO)?;
        }
        Ok(())
    }

    fn clip_order(&self) -> ClipOrder {
        let reel = Arc::clone(self.reel());
        match self.transport.clip.clone() {
            Some(span) => ClipOrder { reel, span },
            None => ClipOrder::ending_at(reel, self.position()),
        }
    }
}
