//! This module opens the window, or says plainly why it cannot be opened.

use std::any::Any;
use std::panic;

use anyhow::anyhow;
use egui_wgpu::wgpu;
use futures_util::FutureExt;
use ggez::conf::{Backend, WindowMode, WindowSetup};
use ggez::winit::event_loop::EventLoop;
use ggez::{Context, ContextBuilder, GameError};

use crate::ui::MIN_SCREEN_SIZE;

const NO_DISPLAY: &str = "There is no display to open a window on; run this from a desktop, or run hordehall-server to host without one.";
const NO_DRIVER: &str = "No graphics driver that Hordehall can use was found; update your graphics driver, or on Debian and Ubuntu install mesa-vulkan-drivers and libvulkan1.";

pub(super) fn open() -> anyhow::Result<(Context, EventLoop<()>)> {
    // This is asked first, because drivers that are probed without a display print complaints.
    if !may_have_display() {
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
            let cause = first_line_of(&*panic).unwrap_or("no reason was given");
            Err(anyhow!(
                "The window cannot be opened ({cause}); the README lists the libraries that it needs, under Installing."
            ))
        }
    }
}

fn may_have_display() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let variables = ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"];
    !cfg!(target_os = "linux") || variables.into_iter().any(is_set)
}

fn first_line_of(panic: &dyn Any) -> Option<&str> {
    let message = match panic.downcast_ref::<String>() {
        Some(message) => message.as_str(),
        None => panic.downcast_ref::<&str>()?,
    };
    message.lines().next()
}

fn builder() -> ContextBuilder {
    let mode = WindowMode::default()
        .dimensions(1280.0, 720.0)
        .min_dimensions(MIN_SCREEN_SIZE.x, MIN_SCREEN_SIZE.y)
        .resizable(true);
    ContextBuilder::new("hordehall", "")
        .with_conf_file(false)
        .window_setup(WindowSetup::default().title("Hordehall"))
        .window_mode(mode)
        .backend(backend())
}

/// We choose the backend ourselves, as ggez's own fallback prints a plea for bug reports.
fn backend() -> Backend {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends: wgpu::Backends::PRIMARY,
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    });
    let adapter = instance.request_adapter(&wgpu::RequestAdapterOptions::default());
    match adapter.now_or_never() {
        Some(Err(_)) => Backend::Gl,
        _ => Backend::OnlyPrimary,
    }
}
