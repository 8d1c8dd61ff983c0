//! The log tells in words what has happened at the table.

use std::collections::VecDeque;

use egui::text::LayoutJob;
use egui::{ScrollArea, Ui};
use hordehall_shared::games::Seat;
use hordehall_shared::table::Table;
use hordehall_shared::table::messages::SeatEvent;

use crate::art::palette::{self, GOLD, MIST};
use crate::game_screen::RoomContext;
use crate::ui;

const MAX_LINES: usize = 100;

#[derive(Default)]
pub(crate) struct Log {
    lines: VecDeque<LogLine>,
}

struct LogLine {
    /// This seat's name begins the line.
    subject: Option<Seat>,
    text: String,
}

impl Log {
    pub(super) fn add_event<T: Table>(&mut self, event: &T::Event, context: &RoomContext<'_>) {
        let (subject, text) = T::describe(event, |seat| context.name_of(seat));
        self.push(LogLine { subject, text });
    }

    pub(super) fn add_seat_event(&mut self, event: SeatEvent) {
        let (seat, text) = match event {
            SeatEvent::BotTookOver(seat) => (seat, "is away, so a bot plays"),
            SeatEvent::CameBack(seat) => (seat, "is back"),
            SeatEvent::RanOutOfTime(seat) => (seat, "runs out of time"),
        };
        self.push(LogLine {
            subject: Some(seat),
            text: text.into(),
        });
    }

    /// Returns the latest line, if it is of something that a player has done.
    pub(super) fn latest_deed(&self) -> Option<(Seat, &str)> {
        let line = self.lines.back()?;
        Some((line.subject?, &line.text))
    }

    fn push(&mut self, line: LogLine) {
        if self.lines.len() == MAX_LINES {
            self.lines.pop_front();
        }
        self.lines.push_back(line);
    }

    pub(super) fn show(&self, ui: &mut Ui, context: &RoomContext<'_>) {
        let area = ScrollArea::vertical()
            .auto_shrink(false)
            .stick_to_bottom(true);
        area.show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for line in &self.lines {
                ui.label(line.coloured(context));
            }
        });
    }
}

impl LogLine {
    fn coloured(&self, context: &RoomContext<'_>) -> LayoutJob {
        let Some(seat) = self.subject else {
            return ui::two_tone([(&self.text, GOLD), ("", MIST)]);
        };
        let name = format!("{} ", context.name_of(seat));
        ui::two_tone([(&name, palette::player(seat)), (&self.text, MIST)])
    }
}
