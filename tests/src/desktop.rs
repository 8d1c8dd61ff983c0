//! A screen of our own under Xvfb, with real key presses and clicks from xdotool.

use std::path::Path;
use std::process::{Command, Stdio};

use crate::{Process, command, eventually};

pub struct Desktop {
    display: String,
    xvfb: Process,
}

impl Desktop {
    pub fn open() -> Self {
        let mut xvfb = Command::new("Xvfb");
        // It picks a free display, and prints its number when it is ready.
        xvfb.args("-displayfd 1 -screen 0 1280x720x24 -nolisten tcp -noreset".split(' '))
            .stderr(Stdio::null());
        let (xvfb, number) = Process::spawn_until_ready(&mut xvfb);
        Self {
            display: format!(":{number}"),
            xvfb,
        }
    }

    /// The game's command, for this screen and with `data` as its data folder.
    pub fn game(&self, data: &Path, arguments: &str) -> Command {
        let mut game = command("hordehall", arguments);
        game.arg("--data")
            .arg(data)
            .env("DISPLAY", &self.display)
            .env_remove("WAYLAND_DISPLAY");
        // Mesa complains if there is none.
        game.env("XDG_RUNTIME_DIR", data);
        game
    }

    /// Opens the game, and gives its window the keyboard.
    pub async fn launch(&self, data: &Path, arguments: &str) -> Process {
        self.launch_as(&mut self.game(data, arguments)).await
    }

    pub async fn launch_as(&self, game: &mut Command) -> Process {
        let mut game = Process::spawn(game);
        eventually("the window", async || {
            assert_eq!(game.0.try_wait().unwrap(), None, "the game has ended");
            self.try_to("search --onlyvisible --name Hordehall windowfocus")
                .then_some(())
        })
        .await;
        game
    }

    /// Runs xdotool commands, such as `keydown d` or `mousemove 10 10 click 1`.
    pub fn act(&self, commands: &str) {
        assert!(self.try_to(commands), "xdotool {commands}");
    }

    fn try_to(&self, commands: &str) -> bool {
        let mut xdotool = Command::new("xdotool");
        xdotool
            .args(commands.split(' '))
            .env("DISPLAY", &self.display)
            .stderr(Stdio::null());
        Process::spawn(&mut xdotool).0.wait().unwrap().success()
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        // Gently, so that it removes its socket.
        self.xvfb.terminate();
    }
}
