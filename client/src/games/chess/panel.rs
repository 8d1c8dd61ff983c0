//! Beside the board: the clocks, what each side has taken, and the buttons.

use egui::{Align2, Rect, pos2, vec2};
use hordehall_shared::chess::{Action, Colour, Header, Line, Piece, Position, View};
use hordehall_shared::text::minutes_and_seconds;

use super::Scene;
use super::squares::{BOARD, draw_man};
use crate::art::palette::*;
use crate::games::table::Shortcut;
use crate::input::{KeyCode, PadButton};
use crate::ui::{self, BODY, LARGE};

const LEFT: f32 = 5.0;
const WIDTH: f32 = 148.0;
/// By piece, without the king: how many a side begins with, and each one's worth in pawns.
const ARMY: [(u32, i32); 5] = [(8, 1), (2, 3), (2, 3), (2, 5), (1, 9)];
const HURRY_MILLISECONDS: u32 = 20_000;
const NOTE_SECONDS: f32 = 2.5;

#[derive(Default)]
pub(super) struct Panel {
    is_resigning: bool,
    /// And when it was made.
    note: Option<(String, f32)>,
    /// Whether an offer of ours stood in the last frame.
    was_offering: bool,
}

/// A row so far in from the top edge, or for the player at the bottom from the bottom edge.
fn row(is_bottom: bool, inset: f32, height: f32) -> Rect {
    let top = if is_bottom {
        BOARD.bottom() - inset - height
    } else {
        BOARD.top() + inset
    };
    Rect::from_min_size(pos2(LEFT, top), vec2(WIDTH, height))
}

pub(super) fn plate(is_bottom: bool) -> Rect {
    row(is_bottom, 0.0, 30.0)
}

impl Panel {
    pub(super) fn show(
        &mut self,
        scene: &mut Scene<'_>,
        (line, shown): (&Line, &Position),
        bottom: Colour,
        is_flipped: &mut bool,
    ) -> Option<Action> {
        for colour in Colour::ALL {
            draw_taken(scene, row(colour == bottom, 35.0, 21.0), shown, colour);
            draw_clock(scene, row(colour == bottom, 59.0, 28.0), line, colour);
        }
        let view = scene.view;
        let middle = BOARD.center().y;
        let button = |row: f32, nth: f32, of: f32| {
            let width = ((WIDTH + 3.0) / of).floor() - 3.0;
            Rect::from_min_size(
                pos2(LEFT + nth * (width + 3.0), middle + row * 22.0 - 18.0),
                vec2(width, 19.0),
            )
        };
        *is_flipped ^= scene.button(
            button(1.0, 0.0, 1.0),
            "Turn the board",
            Shortcut("F", &[KeyCode::KeyF], None),
            false,
        );
        for (nth, format) in [(0.0, "PGN"), (1.0, "FEN")] {
            if scene.button(
                button(2.0, nth, 2.0),
                &format!("Copy {format}"),
                Shortcut::NONE,
                false,
            ) {
                scene.frame.egui.copy_text(if format == "FEN" {
                    shown.to_string()
                } else {
                    pgn(scene, line)
                });
                self.note = Some((format!("The {format} is copied"), scene.seconds()));
            }
        }
        let is_offering = view.offer.is_some() && view.offer == view.viewer;
        if std::mem::replace(&mut self.was_offering, is_offering)
            && !is_offering
            && view.ending.is_none()
        {
            self.note = Some(("The draw is declined".into(), scene.seconds()));
        }
        self.draw_status(scene, line);

        let seat = view
            .viewer
            .filter(|_| view.ending.is_none() && scene.is_ready())?;
        let [left, right] = [0.0, 1.0].map(|nth| button(0.0, nth, 2.0));
        let [first, second] = [
            Shortcut("", &[], Some(PadButton::X)),
            Shortcut("", &[], Some(PadButton::Y)),
        ];
        if self.is_resigning {
            let resigns = scene.button(
                left,
                "Resign",
                Shortcut("", &[KeyCode::KeyY], first.2),
                true,
            );
            self.is_resigning = !resigns && !scene.button(right, "Play on", second, false);
            resigns.then_some(Action::Resign)
        } else if view.offer.is_some_and(|offerer| offerer != seat) {
            let accepts = scene
                .button(left, "Accept", first, true)
                .then_some(Action::AcceptDraw);
            accepts.or(scene
                .button(right, "Decline", second, false)
                .then_some(Action::DeclineDraw))
        } else {
            // On the right, where a double click finds "Play on".
            self.is_resigning = scene.button(right, "Resign", second, false);
            (view.may_offer && scene.button(left, "Draw?", first, false))
                .then_some(Action::OfferDraw)
        }
    }

    fn draw_status(&self, scene: &Scene<'_>, line: &Line) {
        let view = scene.view;
        let name_of = |seat| scene.context.name_of(seat);
        let in_turn = view.seat_of(line.now().turn());
        let check = if line.now().check().is_some() {
            "Check! "
        } else {
            ""
        };
        let note = self
            .note
            .as_ref()
            .filter(|(_, at)| (0.0..NOTE_SECONDS).contains(&(scene.seconds() - at)));
        let (text, colour) = match (note, view.ending, view.offer) {
            (Some((note, _)), ..) => (note.clone(), ICE),
            (_, Some(ending), _) => (ending.words(), GOLD),
            _ if self.is_resigning => ("Really give up?".into(), ORANGE),
            (.., Some(offerer)) if Some(offerer) == view.viewer => {
                ("You have offered a draw".into(), ICE)
            }
            (.., Some(offerer)) => (format!("{} offers a draw", name_of(offerer)), ICE),
            _ if Some(in_turn) == view.viewer => (format!("{check}Your move"), GOLD),
            _ => (format!("{check}{} to move", name_of(in_turn)), BONE),
        };
        let mut lines = vec![String::new()];
        for word in text.split(' ') {
            let longer = format!("{} {word}", lines[lines.len() - 1])
                .trim()
                .to_owned();
            if ui::fits(scene.frame.egui, &longer, BODY, WIDTH) {
                lines.pop();
                lines.push(longer);
            } else {
                lines.push(word.into());
            }
        }
        for (nth, text) in lines.iter().enumerate() {
            let y = BOARD.center().y - 44.0 + 12.0 * (nth as f32 - (lines.len() - 1) as f32 / 2.0);
            scene.text(pos2(LEFT + WIDTH / 2.0, y), text, BODY, colour);
        }
    }
}

fn draw_clock(scene: &Scene<'_>, place: Rect, line: &Line, colour: Colour) {
    let Some(clocks) = scene.view.clocks else {
        return;
    };
    let runs = line.now().turn() == colour && scene.view.ending.is_none();
    let left = clocks.left[colour as usize].saturating_sub(if runs {
        scene.age.as_millis() as u32
    } else {
        0
    });
    let is_short = left < HURRY_MILLISECONDS;
    let tenths = if is_short {
        format!(".{}", left / 100 % 10)
    } else {
        String::new()
    };
    scene.tile(place.expand(1.0), INK);
    scene.tile(
        place,
        if !runs {
            NIGHT
        } else if is_short {
            WINE
        } else {
            FERN
        },
    );
    let text = minutes_and_seconds((left / 1000).into()) + &tenths;
    scene.print(
        place.center() - vec2(0.0, 1.0),
        Align2::CENTER_CENTER,
        &text,
        LARGE,
        if runs { BONE } else { ASH },
    );
}

/// The other side's men that are gone, and the lead in material if `colour` has it.
fn draw_taken(scene: &Scene<'_>, place: Rect, position: &Position, colour: Colour) {
    let army = || Piece::ALL.into_iter().zip(ARMY);
    let promoted: u32 = army()
        .map(|(piece, (at_first, _))| position.count(!colour, piece).saturating_sub(at_first))
        .sum();
    let mut x = place.left() + 9.0;
    scene.tile(place, SLATE);
    for (piece, (at_first, _)) in army().rev() {
        let gone = at_first.saturating_sub(
            position.count(!colour, piece) + if piece == Piece::Pawn { promoted } else { 0 },
        );
        for _ in 0..gone {
            draw_man(scene, (!colour, piece), pos2(x, place.center().y), 1.0, 1.0);
            x += 5.0;
        }
        x += if gone > 0 { 8.0 } else { 0.0 };
    }
    let worth = |side| {
        army()
            .map(|(piece, (_, worth))| position.count(side, piece) as i32 * worth)
            .sum::<i32>()
    };
    if let lead @ 1.. = worth(colour) - worth(!colour) {
        scene.print(
            place.right_center() - vec2(3.0, 0.0),
            Align2::RIGHT_CENTER,
            &format!("+{lead}"),
            BODY,
            BONE,
        );
    }
}

fn pgn(scene: &Scene<'_>, line: &Line) -> String {
    let view: &View = scene.view;
    line.pgn(Header {
        names: Colour::ALL.map(|colour| scene.context.name_of(view.seat_of(colour))),
        date: &jiff::Zoned::now().strftime("%Y.%m.%d").to_string(),
        control: view
            .clocks
            .map(|clocks| (clocks.at_first / 1000, clocks.increment / 1000)),
        ending: view.ending,
    })
}
