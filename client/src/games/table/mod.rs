//! The screen of every turn-based game: seats, timer, log and rules. A game adds only its [`Board`].

mod playback;
mod scene;
mod seats;
mod sidebar;

use std::time::{Duration, Instant};

use egui::{Align2, Rect, Sense, vec2};
use hordehall_link::table::answer;
use hordehall_shared::games::Seat;
use hordehall_shared::protocol::Phase;
use hordehall_shared::table::Table;
use hordehall_shared::table::messages::{StandIn, TakeBack};

use crate::art::Layer;
use crate::art::palette::ORANGE;
use crate::frame::Frame;
use crate::game_screen::{Focus, GameEntry, GameScreen, RoomContext};
use crate::input::{KeyCode, PadButton};
use crate::sound::Sound;
use crate::ui;
pub(crate) use playback::Log;
use playback::Playback;
pub(crate) use scene::{BUTTONS_Y, CENTRE, PLAY_WIDTH, Scene, Shortcut, arrive};
use sidebar::Sidebar;

/// After our own move, the second half of a double click must not count as the next.
const DOUBLE_CLICK: Duration = Duration::from_millis(500);

/// How one game is shown and played.
pub(crate) trait Board: Default {
    type Game: Table;

    /// In a game against the clock, a move waits neither for the last to be shown nor for a double click to pass.
    const IS_HURRIED: bool = false;

    /// What lies under the players' plates.
    fn furnish(scene: &Scene<'_, Self::Game>) {
        seats::draw_table(scene);
    }

    fn plate(&self, scene: &Scene<'_, Self::Game>, seat: Seat) -> Rect {
        seats::plate(seat, scene.context)
    }

    fn new_game(&mut self) {}

    /// The inside of the sidebar.
    fn show_history(&mut self, ui: &mut egui::Ui, context: &RoomContext<'_>, log: &Log) {
        sidebar::show_log(ui, context, log);
    }

    /// Paragraphs, each with a heading, for the rules in force.
    fn rules(view: &View<Self>) -> Vec<(&'static str, String)>;

    /// Played as it begins to show.
    fn sound(event: &Event<Self>) -> Option<Sound>;

    /// The line under a player's name.
    fn standing(scene: &Scene<'_, Self::Game>, seat: Seat) -> String;

    /// Draws what is on the table, and returns what the player has chosen to do.
    fn show(&mut self, scene: &mut Scene<'_, Self::Game>) -> Option<Action<Self>>;
}

type View<B> = <<B as Board>::Game as Table>::View;
type Event<B> = <<B as Board>::Game as Table>::Event;
type Action<B> = <<B as Board>::Game as Table>::Action;

/// Returns the entry, in the list of games, of the game that is played on this board.
pub(crate) const fn entry<B: Board + 'static>() -> GameEntry {
    GameEntry::new::<TableScreen<B>>(B::Game::GAME)
}

#[derive(Default)]
struct TableScreen<B: Board> {
    board: B,
    playback: Option<Playback<B>>,
    /// Of the game that the board was last told of.
    began: u64,
    sidebar: Sidebar,
    /// Our latest move, or aside.
    sent: Option<(Action<B>, Instant)>,
}

impl<B: Board> GameScreen for TableScreen<B> {
    fn show(&mut self, frame: &mut Frame<'_>, context: &RoomContext<'_>, has_keys: bool) -> Focus {
        draw_floor(frame);
        Playback::follow(&mut self.playback, context, frame.now);
        let Some(playback) = &mut self.playback else {
            return Focus::Game;
        };
        if std::mem::replace(&mut self.began, playback.began()) != self.began {
            self.board.new_game();
        }
        if let Some(sound) = playback.cue(context) {
            frame.play(sound);
        }
        let playback = &*playback;
        let screen = frame.egui.content_rect();
        let stage = Rect::from_center_size(screen.center().round(), ui::MIN_SCREEN_SIZE);
        let area = egui::Area::new("table".into())
            .order(egui::Order::Background)
            .fixed_pos(stage.min)
            .fade_in(false);
        let shown = area.show(frame.egui, |ui| {
            ui.allocate_rect(stage, Sense::hover());
            let lately_sent = self
                .sent
                .filter(|&(_, at)| frame.now < at + DOUBLE_CLICK)
                .map(|(action, _)| action);
            let update = playback.update();
            let in_control = context.room.phase == Phase::Playing
                && context
                    .seat
                    .is_some_and(|seat| !update.stood_in.contains(&seat));
            let mut scene = Scene {
                frame,
                context,
                ui,
                origin: stage.min,
                view: playback.view(),
                before: playback.before(),
                events: playback.events(),
                progress: playback.progress(),
                settled_for: playback.settled_for(frame.now),
                age: playback.age(frame.now, context.room.phase == Phase::Playing),
                is_hurried: B::IS_HURRIED,
                can_act: in_control && has_keys,
                lately_sent,
                has_keys,
            };
            B::furnish(&scene);
            seats::draw_all(&scene, playback, &self.board);
            if let Some(action) = self
                .board
                .show(&mut scene)
                .filter(|&action| scene.allows(action))
            {
                context.send_to_game(&answer::<B::Game>(update, action));
                self.sent = Some((action, frame.now));
            }
            offer_stand_in(&mut scene, playback);
            self.sidebar.show(&mut scene, playback, &mut self.board)
        });
        shown.inner
    }
}

fn draw_floor(frame: &mut Frame<'_>) {
    frame.picture.show_backdrop(ui::BACKDROP_SIZE);
    for (x, y) in (0..20).flat_map(|x| (0..12).map(move |y| (x, y))) {
        let tile = frame
            .assets
            .art
            .terrain
            .whole(Layer::Stone, crate::art::scatter(x, y, 3), 0);
        frame.picture.put_stretched(
            tile,
            [x * 32, y * 32],
            [32, 32],
            egui::Color32::from_gray(150),
        );
    }
}

/// The buttons that keep a table moving when somebody is not at their keys.
fn offer_stand_in<B: Board>(scene: &mut Scene<'_, B::Game>, playback: &Playback<B>) {
    let context = scene.context;
    let update = playback.update();
    let Some(own) = context
        .seat
        .filter(|_| context.room.phase == Phase::Playing)
    else {
        return;
    };
    let place =
        Align2::CENTER_CENTER.anchor_size(egui::pos2(CENTRE.x, BUTTONS_Y), vec2(230.0, 19.0));
    let enter = Shortcut::ENTER;
    if update.stood_in.contains(&own) {
        if scene.button(place, "A bot plays for you. I am back!", enter, true) {
            context.send_to_game(&TakeBack);
        }
    } else if update.idle && update.waiting_for == Some(own) && context.room.players() > 1 {
        scene.text(
            egui::pos2(CENTRE.x, 52.0),
            "The others can now let a bot play for you",
            crate::ui::BODY,
            ORANGE,
        );
    } else if let Some(idle) = update
        .waiting_for
        .filter(|&seat| update.idle && seat != own)
    {
        let owner_is_no_use = context
            .room
            .owner
            .is_none_or(|owner| owner == idle || update.stood_in.contains(&owner));
        let text = format!("Let a bot play for {}", context.name_of(idle));
        if (context.is_owner() || owner_is_no_use)
            && scene.button(
                place,
                &text,
                Shortcut("L", &[KeyCode::KeyL], Some(PadButton::Up)),
                false,
            )
        {
            context.send_to_game(&StandIn(idle));
        }
    }
}
