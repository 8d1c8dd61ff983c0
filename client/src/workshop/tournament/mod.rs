//! This tournament is made for a projector: pick the entries, then play a group for each key press.

mod chart;
mod compilation;
mod entries;
mod race;
mod running;
mod scoreboard;

use super::diagram::Diagram;
use super::tool::Tool;
use crate::frame::Frame;
use entries::{EntryForm, FormRequest};
use running::RunningTournament;

#[derive(Default)]
pub(super) struct Tournament {
    /// The form keeps its entries while another screen shows.
    form: EntryForm,
    screen: Screen,
}

#[derive(Default)]
enum Screen {
    #[default]
    Form,
    Running(Box<RunningTournament>),
    /// This is the class diagram of one of the entries.
    Diagram(Box<Diagram>),
}

impl Tool for Tournament {
    fn show(&mut self, frame: &mut Frame<'_>) -> bool {
        let goes_back_to_form = match &mut self.screen {
            Screen::Form => return self.show_form(frame),
            Screen::Running(running) => running.show(frame),
            Screen::Diagram(diagram) => diagram.show(frame),
        };
        if goes_back_to_form {
            self.screen = Screen::Form;
        }
        false
    }
}

impl Tournament {
    /// Returns whether the user has left the tool.
    fn show_form(&mut self, frame: &Frame<'_>) -> bool {
        match self.form.show(frame.egui) {
            Some(FormRequest::Begin(lineup)) => {
                self.screen = Screen::Running(Box::new(RunningTournament::new(lineup)));
            }
            Some(FormRequest::ShowDiagram { name, files }) => {
                self.screen = Screen::Diagram(Box::new(Diagram::read(name, files)));
            }
            Some(FormRequest::Leave) => return true,
            None => {}
        }
        false
    }
}
