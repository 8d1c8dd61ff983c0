//! A poll asks the server on this computer the same thing again and again, and holds up no frame.

use std::sync::{Arc, Mutex};
use std::time::Duration;

const BETWEEN_ASKINGS: Duration = Duration::from_millis(300);

pub(super) struct Poll<T>(Arc<Mutex<Option<T>>>);

impl<T: Send + 'static> Poll<T> {
    /// Begins to ask, on a thread that ends when this is dropped.
    pub(super) fn begin(ask: impl Fn() -> T + Send + 'static) -> Self {
        let latest = Arc::new(Mutex::new(None));
        let wanted = Arc::downgrade(&latest);
        std::thread::spawn(move || {
            while let Some(latest) = wanted.upgrade() {
                let answer = ask();
                if let Ok(mut latest) = latest.lock() {
                    *latest = Some(answer);
                }
                std::thread::sleep(BETWEEN_ASKINGS);
            }
        });
        Self(latest)
    }

    /// Returns the latest answer, once.
    pub(super) fn take(&self) -> Option<T> {
        self.0.lock().ok()?.take()
    }
}
