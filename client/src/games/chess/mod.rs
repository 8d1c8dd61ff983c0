//! This is the board of chess, and its page in the lobby.
//!
//! `drawing` draws the chessboard, and `move_input` turns clicks and keys on it into moves. The
//! `panel` on its left has the clocks and buttons, and the `move_list` is in the sidebar.

mod casual;
mod clock;
mod controls;
mod drawing;
mod grid;
mod levels;
mod material;
mod move_input;
mod move_list;
mod panel;
mod pictures;
mod promotion;
mod status;
mod targets;
mod words;

use egui::{Rect, Ui};
use hordehall_shared::chess::{
    self, Action, Chess, Colour, Event, Line, Move, Position, View, colour_name,
};
use hordehall_shared::games::Seat;

use crate::game_screen::{GameEntry, OptionsLayout, RoomContext};
use crate::games::table::{self, Board, Log, Paragraph, TableScene};
use crate::profile::Control;
use crate::sound::Sound;
use crate::ui::Brush;
use casual::Helps;
use drawing::LastMove;
use grid::Grid;
use levels::LevelsPage;
use move_input::MoveInput;
use move_list::MoveList;
use panel::Panel;

/// A move of ours that has had no answer for so long is taken to be lost.
const MOVE_TIMEOUT_SECONDS: f32 = 3.0;

pub(crate) const ENTRY: GameEntry = GameEntry {
    new_lobby_page: Some(|| Box::<LevelsPage>::default()),
    ..table::entry::<ChessBoard>()
};

#[derive(Default)]
struct ChessBoard {
    move_list: MoveList,
    input: MoveInput,
    panel: Panel,
    helps: Helps,
    /// Our latest move is shown at once, and not again when the server confirms it.
    last_sent: Option<SentMove>,
}

struct SentMove {
    played: Move,
    /// So many moves came before it.
    ply: usize,
    /// It was sent at this time of [`TableScene::seconds`].
    at: f32,
}

/// This is what the chessboard shows in one frame.
struct Shown<'a> {
    position: Position,
    last_move: Option<LastMove<'a>>,
    moment: Moment,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Moment {
    /// The player is looking back through the moves.
    Past,
    Present,
    /// We have made a move that the server has not confirmed yet.
    Unconfirmed,
}

impl Board for ChessBoard {
    type Game = Chess;

    const ALLOWS_FAST_MOVES: bool = true;
    const HAS_CAPTIONS: bool = false;
    const WAITING_BUTTON: Rect = panel::WAITING_BUTTON;
    const NEXT_CHANCE_TO_JOIN: &'static str = "when a seat is free";
    const BLURB: &'static str = "For 2 players, or against six levels of computer.";
    const OPTIONS: OptionsLayout = OptionsLayout {
        pictured: chess::STAKES_OPTION,
        draw_choice: pictures::draw_choice,
        describe_choice: pictures::describe_choice,
        favourite: None,
        in_view: &[chess::CLOCK_OPTION, chess::COLOUR_OPTION],
    };
    const CONTROLS: &'static [Control] = controls::ALL;

    fn draw_cover(brush: &Brush<'_>, place: Rect) {
        pictures::draw_cover(brush, place);
    }

    fn draw_moment(brush: &Brush<'_>, place: Rect, view: &View) {
        pictures::draw_moment(brush, place, view);
    }

    fn rules(view: &View) -> Vec<Paragraph> {
        words::rules(view)
    }

    fn sound(event: &Event) -> Option<Sound> {
        match event {
            Event::Moved { san, .. } if san.ends_with(['+', '#']) => Some(Sound::Check),
            Event::Moved { san, .. } if san.contains('x') => Some(Sound::Capture),
            Event::Moved { .. } => Some(Sound::Step),
            Event::OfferedDraw { .. }
            | Event::DeclinedDraw { .. }
            | Event::AskedTakeback { .. }
            | Event::DeclinedTakeback { .. } => Some(Sound::Chat),
            Event::TookBack { .. } => Some(Sound::Step),
            Event::Ended(_) => None,
        }
    }

    fn plate_text(scene: &TableScene<'_, Chess>, seat: Seat) -> String {
        let colour = colour_name(scene.view.colour_of(seat));
        let Some(holder) = scene.context.room.seats.get(seat.index()) else {
            return colour.into();
        };
        match &holder.bot {
            Some(level) => level.text.clone(),
            None if holder.present => colour.into(),
            None => format!("{colour}, away"),
        }
    }

    fn show(&mut self, scene: &mut TableScene<'_, Chess>) -> Option<Action> {
        // A move that has been taken back is not one that still waits to be confirmed.
        if scene.view.moves.len() < self.move_list.shown_plies() {
            self.last_sent = None;
        }
        self.move_list.update(scene);
        let line = self.move_list.line()?;
        let grid = self.grid(scene.view);
        let shown = self.shown(scene, &line);
        let position = &shown.position;

        let played = self.read_move(scene, grid, &shown);
        let mut highlights = self.input.highlights(position);
        highlights.hint = self
            .helps
            .hinted_move(scene.view)
            .filter(|_| shown.moment == Moment::Present);
        drawing::draw_board(scene, grid, position, shown.last_move, &highlights);
        self.input.show_promotion_chooser(scene, grid, position);
        let panel_action = self.panel.show(scene, grid, &line, position);
        let help_action = self.helps.show(scene, &line, panel::casual_buttons());

        let Some(played) = played else {
            return panel_action.or(help_action);
        };
        self.last_sent = Some(SentMove {
            played,
            ply: line.moves().len(),
            at: scene.seconds(),
        });
        Some(Action::Move(played))
    }

    fn new_game(&mut self) {
        *self = Self::default();
    }

    /// The chessboard takes the place of the card table.
    fn draw_background(_: &TableScene<'_, Chess>) {}

    fn plate_rect(&self, scene: &TableScene<'_, Chess>, seat: Seat) -> Rect {
        panel::plate_rect(self.grid(scene.view), scene.view.colour_of(seat))
    }

    fn show_history(&mut self, ui: &mut Ui, _: &RoomContext<'_>, _: &Log) {
        self.move_list.show(ui);
    }
}

impl ChessBoard {
    /// Our side is at the bottom, or White for a spectator, unless the board has been turned.
    fn grid(&self, view: &View) -> Grid {
        let own = own_colour(view).unwrap_or(Colour::White);
        let bottom = if self.panel.is_board_flipped() {
            !own
        } else {
            own
        };
        Grid { bottom }
    }

    fn shown<'a>(&self, scene: &TableScene<'_, Chess>, line: &'a Line) -> Shown<'a> {
        let plies = self.move_list.shown_plies();
        let is_present = plies == line.moves().len();

        if is_present && let Some(played) = self.unconfirmed_move(scene, line) {
            let after = line.now().after(played);
            return Shown {
                position: after.unwrap_or_else(|| line.now().clone()),
                last_move: Some(LastMove {
                    played,
                    sliding_from: None,
                }),
                moment: Moment::Unconfirmed,
            };
        }

        let last_move = plies.checked_sub(1).map(|ply| {
            let is_sliding = is_present && self.should_slide(scene, ply);
            LastMove {
                played: line.moves()[ply],
                sliding_from: is_sliding.then_some(&line.positions()[ply]),
            }
        });
        Shown {
            position: line.positions()[plies].clone(),
            last_move,
            moment: if is_present {
                Moment::Present
            } else {
                Moment::Past
            },
        }
    }

    fn unconfirmed_move(&self, scene: &TableScene<'_, Chess>, line: &Line) -> Option<Move> {
        let sent = self.last_sent.as_ref()?;
        let is_next = sent.ply == line.moves().len() && scene.view.ending.is_none();
        let is_recent = (0.0..MOVE_TIMEOUT_SECONDS).contains(&(scene.seconds() - sent.at));
        (is_next && is_recent).then_some(sent.played)
    }

    /// A move slides into place while its event shows, unless we made it and so have seen it.
    fn should_slide(&self, scene: &TableScene<'_, Chess>, ply: usize) -> bool {
        let is_showing = matches!(scene.current_event(), Some(Event::Moved { .. }));
        let was_seen = self.last_sent.as_ref().is_some_and(|sent| sent.ply >= ply);
        is_showing && !was_seen
    }

    /// Follows the player's input on the chessboard, and returns a move that is ready to be sent.
    fn read_move(
        &mut self,
        scene: &TableScene<'_, Chess>,
        grid: Grid,
        shown: &Shown<'_>,
    ) -> Option<Move> {
        let is_in_play = scene.view.ending.is_none() && shown.moment != Moment::Past;
        let own = match own_colour(scene.view) {
            Some(own) if is_in_play && scene.can_move() => own,
            _ => {
                self.input.cancel();
                return None;
            }
        };

        self.input.update(scene, grid, &shown.position, own);
        if shown.moment == Moment::Present && shown.position.turn() == own {
            self.input.take_move(&shown.position)
        } else {
            None
        }
    }
}

fn own_colour(view: &View) -> Option<Colour> {
    view.viewer.map(|seat| view.colour_of(seat))
}
