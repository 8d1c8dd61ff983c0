//! This module waits for the system to ask the program to stop, which each does in its own ways.

/// Catches Ctrl-C, a closed terminal and a shutdown, calls `ready`, and waits for one of them.
#[cfg(unix)]
pub async fn signalled(ready: impl FnOnce()) -> std::io::Result<()> {
    use std::io::IsTerminal;

    use tokio::signal::unix::{SignalKind, signal};

    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    // `nohup` takes the output off the terminal, and catching the signal would undo its work.
    let has_terminal = std::io::stdout().is_terminal() || std::io::stderr().is_terminal();
    let mut hang_up = if has_terminal {
        Some(signal(SignalKind::hangup())?)
    } else {
        None
    };

    ready();
    tokio::select! {
        _ = interrupt.recv() => {}
        _ = terminate.recv() => {}
        Some(()) = async { hang_up.as_mut()?.recv().await } => {}
    }
    Ok(())
}

/// Catches Ctrl-C, a closed console and a shutdown, calls `ready`, and waits for one of them.
#[cfg(windows)]
pub async fn signalled(ready: impl FnOnce()) -> std::io::Result<()> {
    use tokio::signal::windows::{ctrl_c, ctrl_close, ctrl_shutdown};

    let mut interrupt = ctrl_c()?;
    let mut close = ctrl_close()?;
    let mut shutdown = ctrl_shutdown()?;

    ready();
    tokio::select! {
        _ = interrupt.recv() => {}
        _ = close.recv() => {}
        _ = shutdown.recv() => {}
    }
    Ok(())
}

/// Makes a limit on the size of files fail a write, and not end the program. It needs a runtime.
pub(crate) fn survive_file_size_limit() -> std::io::Result<()> {
    #[cfg(unix)]
    {
        use tokio::signal::unix::{SignalKind, signal};

        const SIGXFSZ: i32 = 25;
        // A signal that has once been caught stays so, even when nobody listens.
        let _unheard = signal(SignalKind::from_raw(SIGXFSZ))?;
    }
    Ok(())
}
