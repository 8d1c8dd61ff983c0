//! The status line says the most pressing thing that there is to say of a game of chess.

use egui::{Color32, Pos2, vec2};
use hordehall_shared::chess::{Chess, Line, Position};

use crate::art::palette::{BONE, GOLD, ICE, ORANGE};
use crate::games::table::{TableScene, offset_in_row};
use crate::ui::{self, BODY};

const LINE_HEIGHT: f32 = 12.0;
const NOTICE_SECONDS: f32 = 2.5;

#[derive(Default)]
pub(super) struct StatusLine {
    was_offering_draw: bool,
    notice: Option<Notice>,
}

/// A notice takes the place of the status for a moment.
struct Notice {
    text: &'static str,
    /// It was posted at this time of [`TableScene::seconds`].
    at: f32,
}

struct Status {
    text: String,
    colour: Color32,
}

impl Status {
    fn new(text: impl Into<String>, colour: Color32) -> Self {
        let text = text.into();
        Self { text, colour }
    }
}

impl StatusLine {
    /// `is_resigning` says that the player has been asked to confirm that.
    pub(super) fn show(
        &mut self,
        scene: &TableScene<'_, Chess>,
        line: &Line,
        is_resigning: bool,
        centre: Pos2,
        width: f32,
    ) {
        self.watch_for_declined_draw(scene);
        let status = self.status(scene, line, is_resigning);
        let lines = ui::wrap(scene.frame.egui, &status.text, width);
        for (index, text) in lines.iter().enumerate() {
            let at = centre + vec2(0.0, offset_in_row(index, lines.len(), LINE_HEIGHT));
            scene.outlined_text(at, text, BODY, status.colour);
        }
    }

    fn watch_for_declined_draw(&mut self, scene: &TableScene<'_, Chess>) {
        let view = scene.view;
        let is_offering = view.offer.is_some() && view.offer == view.viewer;
        if self.was_offering_draw && !is_offering && view.ending.is_none() {
            self.post_notice(scene, "The draw is declined");
        }
        self.was_offering_draw = is_offering;
    }

    pub(super) fn post_notice(&mut self, scene: &TableScene<'_, Chess>, text: &'static str) {
        let at = scene.seconds();
        self.notice = Some(Notice { text, at });
    }

    fn status(&self, scene: &TableScene<'_, Chess>, line: &Line, is_resigning: bool) -> Status {
        let view = scene.view;
        if let Some(notice) = &self.notice
            && (0.0..NOTICE_SECONDS).contains(&(scene.seconds() - notice.at))
        {
            return Status::new(notice.text, ICE);
        }
        if let Some(ending) = view.ending {
            return Status::new(ending.words(), GOLD);
        }
        if is_resigning {
            return Status::new("Really give up?", ORANGE);
        }
        if let Some(seat) = view.casual.and_then(|casual| casual.asked_by) {
            return Status::new(
                format!("{} asks to take a move back", scene.context.name_of(seat)),
                ICE,
            );
        }
        if view.casual.is_some_and(|casual| casual.is_declined) {
            return Status::new("The takeback is declined", ICE);
        }
        match view.offer {
            Some(seat) if scene.context.is_you(seat) => Status::new("You have offered a draw", ICE),
            Some(seat) => {
                let name = scene.context.name_of(seat);
                Status::new(format!("{name} offers a draw"), ICE)
            }
            None => turn_status(scene, line.now()),
        }
    }
}

fn turn_status(scene: &TableScene<'_, Chess>, position: &Position) -> Status {
    let seat = scene.view.seat_of(position.turn());
    let check = if position.check().is_some() {
        "Check! "
    } else {
        ""
    };
    if scene.context.is_you(seat) {
        Status::new(format!("{check}Your move"), GOLD)
    } else {
        let name = scene.context.name_of(seat);
        Status::new(format!("{check}{name} to move"), BONE)
    }
}
