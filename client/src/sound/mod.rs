//! Sound effects and music. Both are made at start-up, from the notes in `effects.rs` and `assets/music.txt`.

mod effects;
mod mixer;
mod music;
mod synth;

use std::any::Any;
use std::sync::mpsc::{self, Sender, SyncSender};
use std::sync::{Arc, OnceLock};

use crate::profile::{Percent, Preferences};
pub(crate) use effects::Sound;
pub(crate) use mixer::Mixer;
use mixer::Order;

pub(crate) const SAMPLE_RATE: u32 = 44_100;

/// This plays a mixer's samples for as long as its result is kept, or says why it cannot.
pub(crate) type OpenDevice = fn(Mixer) -> Result<Box<dyn Any>, &'static str>;

/// Where there is no sound device it does nothing.
pub(crate) struct Speaker {
    orders: SyncSender<Order>,
    problem: Arc<OnceLock<&'static str>>,
    /// Dropping it closes the device.
    _open: Sender<()>,
}

impl Speaker {
    /// Opens the device on a thread of its own, so that a slow one never holds up the window.
    pub(crate) fn open(open_device: OpenDevice) -> Self {
        let (orders, queue) = mpsc::sync_channel(256);
        let (open, closed) = mpsc::channel();
        let problem = Arc::new(OnceLock::new());
        let report = problem.clone();
        std::thread::spawn(move || match open_device(Mixer::new(queue)) {
            Ok(_device) => drop(closed.recv()),
            Err(why) => drop(report.set(why)),
        });
        Self {
            orders,
            problem,
            _open: open,
        }
    }

    pub(crate) fn play(&self, sound: Sound) {
        self.order(Order::Play(sound));
    }

    /// Silent while another window has the focus.
    pub(crate) fn set_volumes(&self, preferences: &Preferences, has_focus: bool) {
        // Squared, as the ear hears ratios.
        let gain = |Percent(volume)| {
            if has_focus {
                (f32::from(volume) / 100.0).powi(2)
            } else {
                0.0
            }
        };
        self.order(Order::Volumes([
            gain(preferences.effects_volume),
            gain(preferences.music_volume),
        ]));
    }

    /// Why there is no sound, if there is none.
    pub(crate) fn problem(&self) -> Option<&'static str> {
        self.problem.get().copied()
    }

    fn order(&self, order: Order) {
        // With no device, or one that has stalled, there is nobody to hear it.
        let _ = self.orders.try_send(order);
    }
}
