//! The table's screen follows the server's updates, and draws a board among the shared parts.

use std::time::{Duration, Instant};

use egui::{Area, Color32, Order, Pos2, Rect, Sense};
use hordehall_link::table::answer;
use hordehall_shared::protocol::{Payload, Phase, SignalKind};
use hordehall_shared::table::messages::Update;
use hordehall_shared::table::{Table, TableView};

use super::board::{Action, Board};
use super::playback::Playback;
use super::scene::{InputLimits, TableScene};
use super::sidebar::Sidebar;
use super::{captions, latecomer, plates, waiting};
use crate::art::Layer;
use crate::frame::Frame;
use crate::game_screen::{Focus, GameEntry, GameScreen, RoomContext};
use crate::sound::{Music, Sound};
use crate::ui::{self, Brush};

/// After our own move, the second half of a double click must not count as the next.
const DOUBLE_CLICK: Duration = Duration::from_millis(500);
/// A nudge that is older than this came before the table was showing.
const FRESH_NUDGE: Duration = Duration::from_secs(1);
const CAPTION_TIME: Duration = Duration::from_secs(6);

/// Returns the entry, in the list of games, of the game that is played on this board.
pub(crate) const fn entry<B: Board + 'static>() -> GameEntry {
    GameEntry {
        kind: B::Game::GAME,
        new_screen: || Box::<TableScreen<B>>::default(),
        new_lobby_page: None,
        subscriptions: &[],
        blurb: B::BLURB,
        draw_cover: B::draw_cover,
        draw_moment: draw_moment::<B>,
        take_moment: |state| Some(state.table.as_ref()?.latest().update.view.clone()),
        is_down: |_| false,
        options: B::OPTIONS,
        controls: B::CONTROLS,
        role_in_play: |_, _| None,
        figures_title: None,
    }
}

fn draw_moment<B: Board>(brush: &Brush<'_>, place: Rect, picture: &Payload) {
    if let Ok(view) = TableView::from_payload(picture) {
        B::draw_moment(brush, place, &view);
    }
}

struct TableScreen<B: Board> {
    board: B,
    /// This is the id of the game that the board was last told of.
    board_game_id: Option<u64>,
    playback: Option<Playback<B::Game>>,
    sidebar: Sidebar,
    last_sent: Option<SentAction<B>>,
    last_nudge: Option<Instant>,
}

// Deriving this would ask for a default of the game too.
impl<B: Board> Default for TableScreen<B> {
    fn default() -> Self {
        Self {
            board: B::default(),
            board_game_id: None,
            playback: None,
            sidebar: Sidebar::default(),
            last_sent: None,
            last_nudge: None,
        }
    }
}

struct SentAction<B: Board> {
    action: Action<B>,
    at: Instant,
}

impl<B: Board> GameScreen for TableScreen<B> {
    fn show(&mut self, frame: &mut Frame<'_>, context: &RoomContext<'_>, has_keys: bool) -> Focus {
        draw_floor(frame);
        frame.play_music(Music::TABLES);
        self.follow_server(frame, context);
        self.sound_nudge(frame, context);
        let Some(playback) = &self.playback else {
            return Focus::Game;
        };
        let update = playback.update();
        let limits = InputLimits {
            has_keys,
            is_playing: is_playing(context, update),
            allows_fast_moves: B::ALLOWS_FAST_MOVES,
            just_sent: self.just_sent(frame.now),
        };

        let canvas = ui::on_stage(
            frame.egui,
            Rect::from_min_size(Pos2::ZERO, ui::MIN_SCREEN_SIZE),
        );
        let area = Area::new(egui::Id::unique("table"))
            .order(Order::Background)
            .fixed_pos(canvas.min)
            .fade_in(false);
        let shown = area.show(frame.egui, |ui| {
            ui.allocate_rect(canvas, Sense::hover());
            if !has_keys {
                // Otherwise the arrows would lead from a menu to the buttons behind it.
                ui.visuals_mut().disabled_alpha = 1.0;
                ui.disable();
            }
            let mut scene = TableScene::new(frame, context, ui, canvas.min, playback, limits);
            B::draw_background(&scene);
            plates::draw(&scene, playback, &self.board);

            let chosen = self.board.show(&mut scene);
            if let Some(action) = chosen
                && scene.can_send(action)
            {
                context.send_to_game(&answer::<B::Game>(update, action));
                let at = frame.now;
                self.last_sent = Some(SentAction { action, at });
            }

            let plate_of = |seat| self.board.plate_rect(&scene, seat);
            let is_news = playback.waited(frame.now) < CAPTION_TIME;
            if B::HAS_CAPTIONS && update.waiting_for.is_some() && is_news {
                captions::draw_deed(&scene, playback.log(), plate_of);
            }
            captions::draw_reactions(&scene, plate_of);
            if !context.is_replay() {
                let waited = playback.waited(frame.now);
                waiting::show(&mut scene, update, B::WAITING_BUTTON, waited);
                latecomer::show(&mut scene, B::WAITING_BUTTON, B::NEXT_CHANCE_TO_JOIN);
            }
            self.sidebar.show(&mut scene, playback, &mut self.board)
        });
        shown.inner
    }
}

impl<B: Board> TableScreen<B> {
    /// Brings the playback up to this frame, and starts it afresh if another game has begun.
    fn follow_server(&mut self, frame: &Frame<'_>, context: &RoomContext<'_>) {
        let Some(feed) = &context.server.state.table else {
            self.playback = None;
            return;
        };
        let game_id = Some(feed.began());
        if self.playback.as_ref().map(Playback::game_id) != game_id {
            self.playback = Playback::start(feed, context, frame.now);
        }
        let Some(playback) = &mut self.playback else {
            return;
        };
        playback.receive(feed);
        playback.advance(context, frame.now);

        if self.board_game_id != game_id {
            self.board_game_id = game_id;
            self.board.new_game();
        }
        if let Some(sound) = playback.take_sound(context.live_seat(), B::sound) {
            frame.play(sound);
        }
    }

    fn sound_nudge(&mut self, frame: &Frame<'_>, context: &RoomContext<'_>) {
        let ours = context.seat.map(SignalKind::Nudge);
        let mut signals = context.signals(frame.now, FRESH_NUDGE);
        let nudge = signals.find(|(signal, _)| Some(&signal.kind) == ours.as_ref());
        let came_at = nudge.map(|(_, age)| frame.now - age);
        if came_at > self.last_nudge {
            self.last_nudge = came_at;
            frame.play(Sound::Turn);
        }
    }

    fn just_sent(&self, now: Instant) -> Option<Action<B>> {
        let sent = self.last_sent.as_ref()?;
        (now < sent.at + DOUBLE_CLICK).then_some(sent.action)
    }
}

fn is_playing(context: &RoomContext<'_>, update: &Update) -> bool {
    let Some(seat) = context.seat else {
        return false;
    };
    context.room.phase == Phase::Playing && !update.stood_in.contains(&seat)
}

/// Covers the window with dim stone tiles.
fn draw_floor(frame: &mut Frame<'_>) {
    const COLUMNS: i32 = 20;
    const ROWS: i32 = 12;
    const TILE_SIDE: i32 = 32;
    const TINT: Color32 = Color32::from_gray(150);

    frame.picture.show_backdrop(ui::BACKDROP_SIZE);
    let terrain = &frame.assets.art.terrain;
    for column in 0..COLUMNS {
        for row in 0..ROWS {
            let tile = terrain.whole(Layer::Stone, [column, row], 0);
            let corner = [column * TILE_SIDE, row * TILE_SIDE];
            frame
                .picture
                .put_stretched(tile, corner, [TILE_SIDE; 2], TINT);
        }
    }
}
