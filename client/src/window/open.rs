//! Opening the window, and saying plainly why not if it cannot be opened.

use std::panic;

use anyhow::anyhow;
use egui_wgpu::wgpu;
use futures_util::FutureExt;
use ggez::conf::{Backend, WindowMode, WindowSetup};
use ggez::winit::event_loop::EventLoop;
use ggez::{Context, ContextBuilder, GameError};

use crate::ui::SCREEN;

const NO_DISPLAY: &str = "There is no display to open a window on; run this from a desktop, or run hordehall-server to host without one.";
const NO_DRIVER: &str = "No graphics driver that Hordehall can use was found; update your graphics driver, or on Debian and Ubuntu install mesa-vulkan-drivers and libvulkan1.";

pub(super) fn open() -> anyhow::Result<(Context, EventLoop<()>)> {
    // Asked first, because drivers that are probed without a display print complaints of their own.
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(target_os = "linux")
        && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"]
            .into_iter()
            .any(is_set)
    {
        return Err(anyhow!(NO_DISPLAY));
    }
    // A window library that is missing, or an unfit driver, shows as a panic deep in a dependency.
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let built = panic::catch_unwind(|| builder().build());
    panic::set_hook(usual_hook);

    match built {
        Ok(Ok(opened)) => Ok(opened),
        Ok(Err(GameError::EventLoopError(_))) => Err(anyhow!(NO_DISPLAY)),
        Ok(Err(GameError::GraphicsInitializationError | GameError::RequestDeviceError(_))) => {
            Err(anyhow!(NO_DRIVER))
        }
        Ok(Err(error)) => Err(anyhow!("The window cannot be opened: {error}.")),
        Err(panic) => {
            let cause = panic
                .downcast_ref::<String>()
                .map(String::as_str)
                .or(panic.downcast_ref::<&str>().copied());
            let cause = cause
                .and_then(|cause| cause.lines().next())
                .unwrap_or("no reason was given");
            Err(anyhow!(
                "The window cannot be opened ({cause}); the README lists the libraries that it needs, under Installing."
            ))
        }
    }
}

fn builder() -> ContextBuilder {
    let mode = WindowMode::default()
        .dimensions(1280.0, 720.0)
        .min_dimensions(SCREEN.x, SCREEN.y)
        .resizable(true);
    ContextBuilder::new("hordehall", "")
        .with_conf_file(false)
        .window_setup(WindowSetup::default().title("Hordehall"))
        .window_mode(mode)
        .backend(backend())
}

/// Chosen here, as ggez's own fallback prints a plea for bug reports.
fn backend() -> Backend {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends: wgpu::Backends::PRIMARY,
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    });
    match instance
        .request_adapter(&wgpu::RequestAdapterOptions::default())
        .now_or_never()
    {
        Some(Err(_)) => Backend::Gl,
        _ => Backend::OnlyPrimary,
    }
}
