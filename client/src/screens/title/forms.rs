//! These forms ask for what a join plan still lacks: whom to host for, or a password.

use egui::{TextEdit, Ui};
use hordehall_shared::address::DEFAULT_PORT;

use crate::join_plan::{Goal, JoinPlan, Reach, ServerChoice};
use crate::profile::Settings;
use crate::ui;

const PORT_WIDTH: f32 = 44.0;
const MAX_PORT_CHARS: usize = 5;
const MAX_RELAY_CHARS: usize = 300;

pub(super) enum FormAnswer {
    Join(JoinPlan),
    /// What was typed cannot be used, for this reason.
    Mistake(String),
    Back,
}

pub(super) struct HostForm {
    reach: Reach,
    typed_port: String,
    typed_relay: String,
}

impl HostForm {
    /// Offers the same as last time, which is where guests will be trying.
    pub(super) fn new(settings: &Settings) -> Self {
        Self {
            reach: settings.host_for.unwrap_or(Reach::ThisComputer),
            typed_port: settings.host_port.unwrap_or(DEFAULT_PORT).to_string(),
            typed_relay: settings.relay.clone().unwrap_or_default(),
        }
    }

    /// Shows the form. It returns `None` until it is answered.
    pub(super) fn show(&mut self, ui: &mut Ui, problem: Option<&str>) -> Option<FormAnswer> {
        self.show_reach(ui);

        let is_on_internet = self.reach == Reach::Internet;
        let relay_submitted = is_on_internet && self.show_relay(ui);

        let answer = ui::button_row(ui, |ui| {
            let start = ui::default_button(ui, "Start hosting");
            let back = ui::cancel_button(ui, "Back");
            let port_submitted = !is_on_internet && self.show_port(ui);
            if start || port_submitted || relay_submitted {
                Some(self.submit())
            } else {
                back.then_some(FormAnswer::Back)
            }
        });
        if let Some(problem) = problem {
            ui::error_label(ui, problem);
        }
        answer
    }

    /// Returns whether Enter was pressed in it.
    fn show_port(&mut self, ui: &mut Ui) -> bool {
        let field = ui::text_field(ui, &mut self.typed_port, "7420", PORT_WIDTH, MAX_PORT_CHARS);
        ui.label("Port");
        ui::submitted(ui, &field)
    }

    /// Returns whether Enter was pressed in it.
    fn show_relay(&mut self, ui: &mut Ui) -> bool {
        let relay = match self.typed_relay.trim() {
            "" => "iroh's public relays, which see",
            _ => "the relay below, which sees",
        };
        let line = format!("They find you through {relay} your address and nothing of the game.");
        ui::dim_label(ui, line);
        let row = ui.horizontal(|ui| {
            ui.label("Relay");
            let hint = "the URL of your own, if you have one";
            ui::text_field(
                ui,
                &mut self.typed_relay,
                hint,
                f32::INFINITY,
                MAX_RELAY_CHARS,
            )
        });
        ui::submitted(ui, &row.inner)
    }

    fn show_reach(&mut self, ui: &mut Ui) {
        ui.label("Who may join?");
        let reach = &mut self.reach;
        ui::full_width(ui, |ui| {
            ui::tab(ui, reach, Reach::Internet, "Friends on the internet")
        });
        ui.columns_const(|[left, middle, right]| {
            ui::full_width(left, |ui| {
                ui::tab(ui, reach, Reach::ThisComputer, "This computer")
            });
            ui::full_width(middle, |ui| {
                ui::tab(ui, reach, Reach::Network, "By address")
            });
            ui::full_width(right, |ui| ui::tab(ui, reach, Reach::Lan, "Open to LAN"));
        });

        let who = match self.reach {
            Reach::ThisComputer => "Only other windows on this computer can join",
            Reach::Network => "Friends can join with your invite, or if you let them in",
            Reach::Lan => {
                "Anyone on your network can find it, and join with your invite or if you let them in"
            }
            Reach::Internet => "Friends anywhere can join with your invite",
        };
        ui::dim_label(ui, format!("{who}, until you close this window."));
    }

    fn submit(&self) -> FormAnswer {
        // An invite for the internet needs no port, so that field is hidden.
        let unasked = (self.reach == Reach::Internet).then_some(DEFAULT_PORT);
        let Some(port) = self.typed_port.trim().parse().ok().or(unasked) else {
            return FormAnswer::Mistake("A port is a number up to 65535, such as 7420.".into());
        };
        let server = ServerChoice::Hosted {
            reach: self.reach,
            port,
        };
        FormAnswer::Join(JoinPlan {
            relay: (self.reach == Reach::Internet).then(|| self.typed_relay.clone()),
            ..JoinPlan::new(server, Goal::Lobby)
        })
    }
}

pub(super) struct PasswordForm {
    /// This is the plan that the server has turned away.
    plan: JoinPlan,
    typed: String,
    /// This is set while the host is being asked, and says so.
    waiting: Option<String>,
}

impl PasswordForm {
    pub(super) fn new(plan: JoinPlan) -> Self {
        Self {
            plan,
            typed: String::new(),
            waiting: None,
        }
    }

    pub(super) fn while_waiting(plan: JoinPlan, sentence: String) -> Self {
        Self {
            waiting: Some(sentence),
            ..Self::new(plan)
        }
    }

    /// Shows the form under the server's refusal. It returns `None` until it is answered.
    pub(super) fn show(&mut self, ui: &mut Ui, problem: Option<&str>) -> Option<FormAnswer> {
        if let Some(sentence) = &self.waiting {
            ui.label(sentence);
            ui::dim_label(
                ui,
                "Wait here, or type the password that their screen shows.",
            );
        } else if let Some(problem) = problem {
            ui::error_label(ui, problem);
        }
        ui::button_row(ui, |ui| {
            let join = ui::primary_button(ui, "Join").clicked();
            let back = ui::cancel_button(ui, "Back");
            let submitted = self.show_field(ui);
            if join || submitted {
                Some(FormAnswer::Join(JoinPlan {
                    password: Some(self.typed.clone()),
                    ..self.plan.clone()
                }))
            } else {
                back.then_some(FormAnswer::Back)
            }
        })
    }

    /// Returns whether Enter was pressed in it.
    fn show_field(&mut self, ui: &mut Ui) -> bool {
        let field = TextEdit::singleline(&mut self.typed)
            .password(true)
            .desired_width(f32::INFINITY);
        let field = ui.add(field);
        let submitted = ui::submitted(ui, &field);
        if ui::nothing_has_focus(ui) && !submitted {
            field.request_focus();
        }
        submitted
    }
}
