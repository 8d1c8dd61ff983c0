//! A test waits for what it expects, and gives up only after a long time.

use std::time::Duration;

/// This is only there so that a broken test ends. Nothing is timed against it.
pub(crate) const TIMEOUT: Duration = Duration::from_secs(120);

const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// Polls for something that gives no signal of its own, and returns it.
pub async fn eventually<T>(what: &str, mut look: impl AsyncFnMut() -> Option<T>) -> T {
    let polling = async {
        loop {
            if let Some(found) = look().await {
                return found;
            }
            tokio::time::sleep(POLL_INTERVAL).await;
        }
    };
    tokio::time::timeout(TIMEOUT, polling)
        .await
        .unwrap_or_else(|_| panic!("gave up waiting for {what}"))
}

/// Polls until a condition holds.
pub async fn poll_until(what: &str, mut holds: impl FnMut() -> bool) {
    eventually(what, async || holds().then_some(())).await;
}
