//! This module runs the system's event loop, inside which alone a window can be opened.

use std::panic::{self, AssertUnwindSafe};
use std::time::Instant;

use anyhow::{anyhow, bail};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

use super::failure;

const NO_DISPLAY: &str = "There is no display to open a window on; run this from a desktop, or run hordehall-server to host without one.";

/// This is what lives in the loop.
pub(super) trait Tenant {
    fn handle(&mut self, event_loop: &ActiveEventLoop, event: &WindowEvent) -> anyhow::Result<()>;

    /// Does what is due, and returns when to be called again, or `None` to end the loop.
    fn wake(&mut self) -> Option<Instant>;
}

/// Has `open` make the tenant, and runs that until it ends or fails.
pub(super) fn run<T: Tenant>(
    open: impl FnOnce(&ActiveEventLoop) -> anyhow::Result<T>,
) -> anyhow::Result<()> {
    if !may_have_display() {
        bail!(NO_DISPLAY);
    }
    let event_loop = catch_missing_library(|| new_loop().map_err(|_| anyhow!(NO_DISPLAY)))?;
    let mut handler = Handler {
        open: Some(open),
        tenant: None,
        outcome: Ok(()),
    };
    let ran = event_loop.run_app(&mut handler);
    handler.outcome?;
    ran.map_err(|error| anyhow!("The connection to the display was lost ({error})."))
}

fn new_loop() -> Result<EventLoop<()>, winit::error::EventLoopError> {
    let mut builder = EventLoop::builder();
    // The usual menu would take Cmd-Q for itself, and end the program without a question.
    #[cfg(target_os = "macos")]
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(&mut builder, false);
    builder.build()
}

fn may_have_display() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let variables = ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"];
    !cfg!(target_os = "linux") || variables.into_iter().any(is_set)
}

/// A window library that is missing, or an unfit driver, shows as a panic deep in a dependency.
fn catch_missing_library<T>(open: impl FnOnce() -> anyhow::Result<T>) -> anyhow::Result<T> {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let opened = panic::catch_unwind(AssertUnwindSafe(open));
    panic::set_hook(usual_hook);

    opened.unwrap_or_else(|panic| {
        let cause = failure::cause_of(&*panic);
        bail!("The window cannot be opened ({cause}); docs/installing.md lists the libraries that it needs.")
    })
}

struct Handler<Open, T> {
    open: Option<Open>,
    tenant: Option<T>,
    outcome: anyhow::Result<()>,
}

impl<Open, T> Handler<Open, T> {
    fn fail(&mut self, event_loop: &ActiveEventLoop, error: anyhow::Error) {
        self.outcome = Err(error);
        self.tenant = None;
        event_loop.exit();
    }
}

impl<Open, T> ApplicationHandler for Handler<Open, T>
where
    Open: FnOnce(&ActiveEventLoop) -> anyhow::Result<T>,
    T: Tenant,
{
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(open) = self.open.take() {
            match catch_missing_library(|| open(event_loop)) {
                Ok(tenant) => self.tenant = Some(tenant),
                Err(error) => self.fail(event_loop, error),
            }
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if let Some(tenant) = &mut self.tenant
            && let Err(error) = tenant.handle(event_loop, &event)
        {
            self.fail(event_loop, error);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        match self.tenant.as_mut().map(Tenant::wake) {
            Some(Some(due)) => event_loop.set_control_flow(ControlFlow::WaitUntil(due)),
            Some(None) => event_loop.exit(),
            None => {}
        }
    }

    /// After Quit in the Dock, or a logout, macOS ends the process without returning from the loop.
    /// Dropping the tenant here saves the rooms that it hosts.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.tenant = None;
    }
}
