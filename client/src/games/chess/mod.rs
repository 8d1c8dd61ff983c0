//! Chess on screen. `squares` draws the board, `hand` turns clicks and drags into moves, `panel` has
//! the clocks and buttons, and `score` the list of moves.

mod hand;
mod levels;
mod panel;
mod score;
mod squares;

use egui::{Rect, Ui};
use hordehall_shared::chess::{
    Action, Chess, Colour, Event, Line, Move, Position, View, colour_name,
};
use hordehall_shared::games::Seat;

use crate::game_screen::{GameEntry, RoomContext};
use crate::games::table::{self, Board, Log};
use crate::sound::Sound;
use hand::Hand;
use levels::Ladder;
use panel::Panel;
use score::Score;
use squares::Squares;

type Scene<'a> = table::Scene<'a, Chess>;

/// A move of ours that has had no answer in so many seconds is taken to be lost.
const PATIENCE: f32 = 3.0;

pub(crate) const ENTRY: GameEntry = GameEntry {
    new_lobby_page: Some(|| Box::<Ladder>::default()),
    ..table::entry::<ChessBoard>()
};

#[derive(Default)]
struct ChessBoard {
    score: Score,
    hand: Hand,
    panel: Panel,
    is_flipped: bool,
    /// Our latest move. It is shown at once, and not again when the server confirms it.
    sent: Option<Sent>,
}

struct Sent {
    played: Move,
    /// How many moves came before it.
    ply: usize,
    at: f32,
}

impl Board for ChessBoard {
    type Game = Chess;

    const IS_HURRIED: bool = true;

    fn rules(view: &View) -> Vec<(&'static str, String)> {
        let clock = "Your clock runs on your turn, also while you are away. If it runs out you lose, unless the other side cannot mate.";
        let rules = [
            (
                "The goal",
                "Attack the other king so that nothing can save it.",
            ),
            (
                "Moving",
                "Drag a piece, or click it and then its square. To castle, move the king two squares or onto the rook.",
            ),
            (
                "Premoves",
                "Move on the other side's turn, and it is played as soon as yours comes. A right click takes it back.",
            ),
            (
                "Draws",
                "Stalemate, the same position three times, fifty moves each with no capture or pawn's move, and too little to mate with all end the game at once.",
            ),
            (
                "Keys",
                "Left and Right step through the moves, and Up and Down go to the ends. F turns the board. WASD moves a cursor, and Enter or Space clicks.",
            ),
        ];
        rules
            .into_iter()
            .chain(view.clocks.map(|_| ("The clock", clock)))
            .map(|(heading, text)| (heading, text.into()))
            .collect()
    }

    fn sound(event: &Event) -> Option<Sound> {
        match event {
            Event::Moved { san, .. } if san.ends_with(['+', '#']) => Some(Sound::Check),
            Event::Moved { san, .. } => Some(if san.contains('x') {
                Sound::Capture
            } else {
                Sound::Step
            }),
            Event::OfferedDraw { .. } | Event::DeclinedDraw { .. } => Some(Sound::Chat),
            Event::Ended(_) => None,
        }
    }

    fn standing(scene: &Scene<'_>, seat: Seat) -> String {
        let colour = colour_name(scene.view.colour_of(seat));
        let holder = scene.context.room.seats.get(seat.index());
        match holder.map(|holder| (holder.present, &holder.bot)) {
            Some((_, Some(level))) => level.text.clone(),
            Some((false, _)) => format!("{colour}, away"),
            _ => colour.into(),
        }
    }

    fn furnish(_: &Scene<'_>) {}

    fn plate(&self, scene: &Scene<'_>, seat: Seat) -> Rect {
        panel::plate(scene.view.colour_of(seat) == self.bottom(scene.view))
    }

    fn new_game(&mut self) {
        *self = Self::default();
    }

    fn show_history(&mut self, ui: &mut Ui, _: &RoomContext<'_>, _: &Log) {
        self.score.show(ui);
    }

    fn show(&mut self, scene: &mut Scene<'_>) -> Option<Action> {
        self.score.follow(scene);
        let line = self.score.line()?;
        let squares = Squares::new(self.bottom(scene.view));
        let shown = self.score.shown();
        let is_live = shown == line.moves().len();
        let unanswered = self.unanswered(scene, &line).filter(|_| is_live);
        let position = unanswered
            .and_then(|played| line.now().after(played))
            .unwrap_or_else(|| line.positions()[shown].clone());

        let own = scene
            .view
            .viewer
            .filter(|_| scene.view.ending.is_none())
            .map(|seat| scene.view.colour_of(seat));
        let wish = self.hand.act(
            scene,
            squares,
            (&position, unanswered.is_none()),
            own.filter(|_| is_live),
        );
        let last = unanswered.or(shown.checked_sub(1).map(|ply| line.moves()[ply]));
        let sliding = self.sliding(scene, &line).filter(|_| is_live);
        squares.draw(scene, &position, last, sliding, &self.hand.marks(&position));
        self.hand.show_promotions(scene, squares, &position);

        let aside = self.panel.show(
            scene,
            (&line, &position),
            squares.bottom,
            &mut self.is_flipped,
        );
        self.sent = wish
            .map(|played| Sent {
                played,
                ply: line.moves().len(),
                at: scene.seconds(),
            })
            .or(self.sent.take());
        wish.map(Action::Move).or(aside)
    }
}

impl ChessBoard {
    fn bottom(&self, view: &View) -> Colour {
        let own = view
            .viewer
            .map_or(Colour::White, |seat| view.colour_of(seat));
        if self.is_flipped { !own } else { own }
    }

    fn unanswered(&self, scene: &Scene<'_>, line: &Line) -> Option<Move> {
        let is_open = |sent: &&Sent| {
            sent.ply == line.moves().len() && (0.0..PATIENCE).contains(&(scene.seconds() - sent.at))
        };
        self.sent
            .as_ref()
            .filter(is_open)
            .filter(|_| scene.view.ending.is_none())
            .map(|sent| sent.played)
    }

    /// The position before the move that is being shown, unless that is our own.
    fn sliding<'a>(&self, scene: &Scene<'_>, line: &'a Line) -> Option<&'a Position> {
        let ply = line
            .moves()
            .len()
            .checked_sub(1)
            .filter(|&ply| self.sent.as_ref().is_none_or(|sent| sent.ply < ply))?;
        matches!(scene.events.first(), Some(Event::Moved { .. })).then(|| &line.positions()[ply])
    }
}
