//! The speaker is the window's handle on the mixer, which runs on the sound device's thread.

use std::any::Any;
use std::sync::mpsc::{self, Sender, SyncSender};
use std::sync::{Arc, OnceLock};

use super::effects::Sound;
use super::mixer::{Command, Mixer, Volumes};
use super::soundtrack::Soundtrack;
use crate::profile::{Percent, Preferences};

const MAX_QUEUED_COMMANDS: usize = 256;

/// This plays a mixer's samples for as long as its result is kept, or says why it cannot.
type OpenDevice = fn(Mixer) -> Result<Box<dyn Any>, &'static str>;

/// A speaker does nothing where there is no sound device.
pub(crate) struct Speaker {
    commands: SyncSender<Command>,
    problem: Arc<OnceLock<&'static str>>,
    /// Nothing is sent on this. Dropping it closes the device.
    _keep_open: Sender<()>,
}

impl Speaker {
    /// Opens the device on a thread of its own, so that a slow one never holds up the window.
    pub(crate) fn open(open_device: OpenDevice) -> Self {
        let (commands, queue) = mpsc::sync_channel(MAX_QUEUED_COMMANDS);
        let (keep_open, speaker_dropped) = mpsc::channel();
        let problem = Arc::new(OnceLock::new());

        let device_problem = problem.clone();
        std::thread::spawn(move || match open_device(Mixer::new(queue)) {
            Ok(_device) => {
                // The device stays open for as long as this waits.
                let _ = speaker_dropped.recv();
            }
            Err(why) => {
                device_problem.get_or_init(|| why);
            }
        });

        Self {
            commands,
            problem,
            _keep_open: keep_open,
        }
    }

    pub(crate) fn play(&self, soundtrack: Soundtrack) {
        self.send(Command::SetMusic(soundtrack.music));
        for cue in soundtrack.cues {
            self.send(Command::Play(cue));
        }
    }

    /// Plays a sound even while another window has the focus.
    pub(crate) fn alert(&self, sound: Sound, preferences: &Preferences) {
        self.send(Command::Alert(sound, gain(preferences.effects_volume)));
    }

    /// Takes the volumes from `preferences`, but is silent while another window has the focus.
    pub(crate) fn set_volumes(&self, preferences: &Preferences, has_focus: bool) {
        let volumes = if has_focus {
            Volumes {
                effects: gain(preferences.effects_volume),
                music: gain(preferences.music_volume),
            }
        } else {
            Volumes::SILENT
        };
        self.send(Command::SetVolumes(volumes));
    }

    /// Returns why there is no sound, if there is none.
    pub(crate) fn problem(&self) -> Option<&'static str> {
        self.problem.get().copied()
    }

    fn send(&self, command: Command) {
        // With no device, or one that has stalled, there is nobody to hear it.
        let _ = self.commands.try_send(command);
    }
}

/// The setting is squared, as the ear hears ratios.
fn gain(volume: Percent) -> f32 {
    volume.share().powi(2)
}
