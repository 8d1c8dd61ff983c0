//! This is the window's event loop. In each frame ggez draws the world, and egui the menus over it.
//!
//! The loop is our own, because ggez's does not pass typed text on.

use std::cell::RefCell;
use std::time::Instant;

use anyhow::bail;
use ggez::winit::application::ApplicationHandler;
use ggez::winit::event::WindowEvent;
use ggez::winit::event_loop::{ActiveEventLoop, ControlFlow};
use ggez::winit::window::{Fullscreen, UserAttentionType, WindowId};
use ggez::{Context, GameError, GameResult};

use super::devices::{self, Pads};
use super::frame_clock::FrameClock;
use super::gpu::Gpu;
use super::menus::MenuLayer;
use super::renderer::Renderer;
use super::{easel, keyboard, open};
use crate::app::App;
use crate::art::Art;
use crate::frame::{DeviceStatus, Frame};
use crate::input::{Gamepad, KeyCode, Keyboard, PadEvent};
use crate::picture::Picture;
use crate::profile::Preferences;
use crate::replays::EaselMaker;
use crate::sound::{Sound, Speaker};
use crate::ui::{Assets, OnScreenKeyboard};

/// Opens the window, makes the app once that has worked, and runs it until it quits.
pub(crate) fn run(
    preferences: Preferences,
    make_app: impl FnOnce(EaselMaker) -> anyhow::Result<App>,
) -> anyhow::Result<()> {
    let (mut ggez, event_loop) = open::open()?;
    let menus = MenuLayer::new(&ggez);
    let assets = Assets::new(menus.context(), Art::new());
    let renderer = Renderer::new(&mut ggez, &assets.art)?;
    let mut window = Window {
        app: make_app(easel::maker(Gpu::of(&ggez)))?,
        picture: Picture::default(),
        renderer,
        menus,
        assets,
        keyboard: Keyboard::default(),
        gamepad: Gamepad::default(),
        on_screen_keyboard: OnScreenKeyboard::default(),
        pads: Pads::open(),
        speaker: Speaker::open(devices::play),
        preferences,
        is_full_screen: false,
        has_focus: false,
        is_hidden: false,
        clock: FrameClock::new(),
        failure: None,
        ggez,
    };

    event_loop.run_app(&mut window)?;
    if let Some(error) = &window.failure {
        bail!("Drawing failed: {error}.");
    }
    Ok(())
}

struct Window {
    app: App,
    picture: Picture,
    renderer: Renderer,
    menus: MenuLayer,
    assets: Assets,
    keyboard: Keyboard,
    gamepad: Gamepad,
    on_screen_keyboard: OnScreenKeyboard,
    pads: Pads,
    speaker: Speaker,
    preferences: Preferences,
    is_full_screen: bool,
    has_focus: bool,
    is_hidden: bool,
    clock: FrameClock,
    failure: Option<GameError>,
    /// This is dropped last, after all that draws with it.
    ggez: Context,
}

impl Window {
    fn run_frame(&mut self, now: Instant) {
        self.clock.begin_frame(now, self.ggez.gfx.window());
        let is_audible = self.has_focus && !self.is_hidden;
        self.speaker.set_volumes(&self.preferences, is_audible);
        if self.app.wants_attention() && !is_audible {
            self.call_player_back();
        }
        self.read_gamepads();
        self.follow_full_screen();

        if !self.is_hidden {
            self.failure = self.draw(now).err();
        }

        self.keyboard.end_frame();
        self.gamepad.end_frame();
    }

    /// This is the one sound that a window makes while another is in front.
    fn call_player_back(&self) {
        let window = self.ggez.gfx.window();
        window.request_user_attention(Some(UserAttentionType::Informational));
        self.speaker.alert(Sound::Turn, &self.preferences);
    }

    fn read_gamepads(&mut self) {
        let events = self.pads.events();
        // A gamepad talks to every window, and is meant for the one in front.
        if self.has_focus {
            for event in events {
                self.gamepad.apply(event);
            }
        } else {
            self.gamepad.apply(PadEvent::Disconnected);
        }

        if !self.app.game_has_keys() {
            let events = self
                .on_screen_keyboard
                .read(self.menus.context(), &self.gamepad);
            self.menus.add_events(events);
        }
    }

    fn follow_full_screen(&mut self) {
        if self.keyboard.was_pressed(KeyCode::F11) {
            self.preferences.full_screen = !self.preferences.full_screen;
        }
        if self.is_full_screen != self.preferences.full_screen {
            self.is_full_screen = self.preferences.full_screen;
            let mode = self.is_full_screen.then_some(Fullscreen::Borderless(None));
            self.ggez.gfx.window().set_fullscreen(mode);
        }
    }

    fn draw(&mut self, now: Instant) -> GameResult {
        self.picture.clear();
        let soundtrack = RefCell::default();
        let devices = DeviceStatus {
            sound_problem: self.speaker.problem(),
            gamepads: self.pads.describe(),
        };
        let size = self.preferences.interface_size;
        let menus = self.menus.lay_out(&self.ggez, size, |egui| {
            self.app.show(&mut Frame {
                egui,
                assets: &self.assets,
                picture: &mut self.picture,
                soundtrack: &soundtrack,
                keyboard: &self.keyboard,
                gamepad: &self.gamepad,
                devices: &devices,
                preferences: &mut self.preferences,
                now,
                fps: self.clock.fps(),
            });
            self.on_screen_keyboard.show(egui, &self.gamepad);
        });

        let mut soundtrack = soundtrack.into_inner();
        if menus.was_clicked {
            soundtrack.cues.push(Sound::Click.into());
        }
        self.speaker.play(soundtrack);

        self.ggez.gfx.begin_frame()?;
        self.renderer.paint(&mut self.ggez, &self.picture)?;
        self.menus.paint(&mut self.ggez, menus)?;
        self.ggez.gfx.end_frame()
    }

    fn read_input(&mut self, event: &WindowEvent) {
        keyboard::apply(&mut self.keyboard, event);

        let is_key_press =
            matches!(event, WindowEvent::KeyboardInput { event, .. } if event.state.is_pressed());
        if is_key_press {
            self.gamepad.note_keyboard_use();
        }
        // In play, Space and Tab are the game's, and must not press or pick a button.
        let is_for_game = is_key_press && self.app.game_has_keys();
        if !is_for_game {
            self.menus.apply(&self.ggez, event);
        }
    }
}

impl ApplicationHandler for Window {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn window_event(&mut self, _: &ActiveEventLoop, mut id: WindowId, mut event: WindowEvent) {
        self.read_input(&event);
        match event {
            WindowEvent::CloseRequested => self.app.ask_to_quit(),
            WindowEvent::Focused(has_focus) => self.has_focus = has_focus,
            WindowEvent::Occluded(is_hidden) => self.is_hidden = is_hidden,
            // A minimised window can report no size at all, for which no image can be made.
            WindowEvent::Resized(size) if size.width == 0 || size.height == 0 => {
                self.is_hidden = true;
            }
            WindowEvent::Resized(_) => {
                self.is_hidden = false;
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
        if now >= self.clock.next_frame() {
            self.run_frame(now);
        }

        event_loop.set_control_flow(ControlFlow::WaitUntil(self.clock.next_frame()));
        if self.failure.is_some() || self.app.has_quit() {
            event_loop.exit();
        }
    }
}
