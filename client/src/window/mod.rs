//! The window and its event loop. ggez draws the world and egui the menus over it.
//!
//! The loop is our own, because ggez's does not pass typed text on.

pub(crate) mod bench;
mod gamepad;
mod keyboard;
mod menus;
mod open;
mod stage;

use std::time::{Duration, Instant};

use ggez::winit::application::ApplicationHandler;
use ggez::winit::event::WindowEvent;
use ggez::winit::event_loop::{ActiveEventLoop, ControlFlow};
use ggez::winit::keyboard::KeyCode;
use ggez::winit::window::{Fullscreen, WindowId};
use ggez::{Context, GameError, GameResult};

use crate::app::App;
use crate::art::Art;
use crate::devices::{PadEvent, Pads};
use crate::preferences::Preferences;
use crate::sound::{Sound, Speaker};
use crate::ui::Look;
pub(crate) use gamepad::{Button, Gamepad};
pub(crate) use keyboard::Keyboard;
use menus::MenuLayer;
pub(crate) use menus::largest_scale;
pub(crate) use stage::{Picture, Stage};

/// What a screen draws with and reads from during one frame.
pub(crate) struct Frame<'a> {
    pub egui: &'a egui::Context,
    pub look: &'a Look,
    pub picture: &'a mut Picture,
    pub keyboard: &'a Keyboard,
    pub gamepad: &'a Gamepad,
    pub pads: &'a Pads,
    pub speaker: &'a Speaker,
    pub preferences: &'a mut Preferences,
    pub now: Instant,
    pub fps: u32,
}

/// Opens the window, makes the app once that has worked, and runs it until it quits.
pub(crate) fn run(
    preferences: Preferences,
    make_app: impl FnOnce() -> anyhow::Result<App>,
) -> anyhow::Result<()> {
    let (mut ggez, event_loop) = open::open()?;
    let menus = MenuLayer::new(&ggez);
    let look = Look::new(menus.context(), Art::new());
    let mut window = Window {
        stage: Stage::new(&mut ggez, &look.art)?,
        app: make_app()?,
        ggez,
        menus,
        look,
        keyboard: Keyboard::default(),
        gamepad: Gamepad::default(),
        pads: Pads::open(),
        speaker: Speaker::open(),
        preferences,
        full_screen: false,
        has_focus: false,
        frames: FrameClock::new(),
        hidden: false,
        failure: None,
    };
    event_loop.run_app(&mut window)?;
    window
        .failure
        .map_or(Ok(()), |error| anyhow::bail!("Drawing failed: {error}."))
}

struct Window {
    app: App,
    stage: Stage,
    menus: MenuLayer,
    look: Look,
    keyboard: Keyboard,
    gamepad: Gamepad,
    pads: Pads,
    speaker: Speaker,
    preferences: Preferences,
    full_screen: bool,
    has_focus: bool,
    frames: FrameClock,
    hidden: bool,
    failure: Option<GameError>,
    ggez: Context,
}

impl Window {
    fn tend_devices(&mut self) {
        self.speaker
            .set_volumes(&self.preferences, self.has_focus && !self.hidden);
        // A gamepad talks to every window, and is meant for the one in front.
        let events = self.pads.events();
        for event in if self.has_focus {
            events
        } else {
            vec![PadEvent::Gone]
        } {
            self.gamepad.note(event);
        }
        if !self.app.game_has_keys() {
            self.menus.press(self.gamepad.menu_keys());
        }
        self.preferences.full_screen ^= self.keyboard.was_pressed(KeyCode::F11);
        if self.full_screen != self.preferences.full_screen {
            self.full_screen = self.preferences.full_screen;
            self.ggez
                .gfx
                .window()
                .set_fullscreen(self.full_screen.then_some(Fullscreen::Borderless(None)));
        }
    }

    fn draw(&mut self, now: Instant) -> GameResult {
        let picture = self.stage.blank_picture();
        let menus = self
            .menus
            .lay_out(&self.ggez, self.preferences.interface_size, |egui| {
                self.app.frame(&mut Frame {
                    egui,
                    look: &self.look,
                    picture,
                    keyboard: &self.keyboard,
                    gamepad: &self.gamepad,
                    pads: &self.pads,
                    speaker: &self.speaker,
                    preferences: &mut self.preferences,
                    now,
                    fps: self.frames.fps,
                });
            });
        if menus.was_clicked {
            self.speaker.play(Sound::Click);
        }

        self.ggez.gfx.begin_frame()?;
        self.stage.paint(&mut self.ggez)?;
        self.menus.paint(&mut self.ggez, menus);
        self.ggez.gfx.end_frame()
    }
}

impl ApplicationHandler for Window {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn window_event(&mut self, _: &ActiveEventLoop, mut id: WindowId, mut event: WindowEvent) {
        self.keyboard.note(&event);
        // In play, Space and Tab are the game's, and must not press or pick a button.
        let is_key_press =
            matches!(&event, WindowEvent::KeyboardInput { event, .. } if event.state.is_pressed());
        if is_key_press {
            self.gamepad.put_down();
        }
        if !(is_key_press && self.app.game_has_keys()) {
            self.menus.note(&self.ggez, &event);
        }
        match event {
            WindowEvent::CloseRequested => self.app.ask_to_quit(),
            WindowEvent::Focused(has_focus) => self.has_focus = has_focus,
            WindowEvent::Occluded(hidden) => self.hidden = hidden,
            // A minimised window can report no size at all, for which no image can be made.
            WindowEvent::Resized(size) if size.width == 0 || size.height == 0 => self.hidden = true,
            WindowEvent::Resized(_) => {
                self.hidden = false;
                ggez::event::process_window_event(&mut self.ggez, &mut id, &mut event);
            }
            _ => {}
        }
    }

    /// After Cmd-Q, macOS ends the process without returning from the loop, so nothing is dropped.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        if cfg!(target_os = "macos") {
            self.app.stop_hosting();
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let now = Instant::now();
        if self.frames.take_frame(now, &self.ggez) {
            self.tend_devices();
            if !self.hidden {
                self.failure = self.draw(now).err();
            }
            self.keyboard.end_frame();
            self.gamepad.end_frame();
        }
        event_loop.set_control_flow(ControlFlow::WaitUntil(self.frames.next));
        if self.failure.is_some() || self.app.has_quit() {
            event_loop.exit();
        }
    }
}

/// Counts frames, and keeps them from running away where the driver has no vertical sync.
struct FrameClock {
    next: Instant,
    shortest: Duration,
    counted: u32,
    counting_since: Instant,
    fps: u32,
}

impl FrameClock {
    fn new() -> Self {
        let now = Instant::now();
        Self {
            next: now,
            shortest: Duration::ZERO,
            counted: 0,
            counting_since: now,
            fps: 0,
        }
    }

    fn take_frame(&mut self, now: Instant, ggez: &Context) -> bool {
        if now < self.next {
            return false;
        }
        self.next = (self.next + self.shortest).max(now);
        self.counted += 1;
        let counted_for = (now - self.counting_since).as_secs_f32();
        if counted_for >= 0.5 {
            self.fps = (self.counted as f32 / counted_for).round() as u32;
            self.counted = 0;
            self.counting_since = now;
            let monitor = ggez.gfx.window().current_monitor();
            let millihertz = monitor
                .and_then(|monitor| monitor.refresh_rate_millihertz())
                .unwrap_or(0)
                .max(60_000);
            // A little over the monitor's rate, so that vertical sync sets the pace where it works.
            self.shortest = Duration::from_secs(1000) / (millihertz + 400);
        }
        true
    }
}
