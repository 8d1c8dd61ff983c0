//! These two functions lock and wait in the way that the whole server does.

use std::sync::{Mutex, MutexGuard, PoisonError};

use tokio::sync::watch;

/// Locks a mutex even if it is poisoned. Our mutexes guard plain lookups, which a panic elsewhere
/// cannot leave half done.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Waits for a watched value to change, or for ever if there is none or it can change no more. It
/// is safe to cancel, and so suits a branch of `select!`.
pub(crate) async fn changed<T>(receiver: Option<&mut watch::Receiver<T>>) {
    if let Some(receiver) = receiver
        && receiver.changed().await.is_ok()
    {
        return;
    }
    std::future::pending::<()>().await;
}
