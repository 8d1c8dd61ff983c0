//! This dialog says that a server's key is not the one that it had before.

use hordehall_link::ServerAddress;

use crate::join_plan::{JoinPlan, ServerChoice};
use crate::ui;

pub(super) struct ChangedKey {
    /// This has the key that the server shows now.
    pub address: ServerAddress,
    /// The player was on their way here.
    pub plan: JoinPlan,
}

impl ChangedKey {
    /// Returns whether the player trusts the new key, once they have answered.
    pub(super) fn show(&self, egui: &egui::Context) -> Option<bool> {
        let question = format!(
            "The key of {} has changed since you last joined it, so someone may be posing as that \
             server. Go on only if you know that its host has set up a new one.",
            self.address
        );
        ui::confirm(
            egui,
            "Is this the same server?",
            &question,
            "Trust the new key",
        )
    }

    pub(super) fn into_plan(self) -> JoinPlan {
        JoinPlan {
            server: ServerChoice::Remote(self.address.into()),
            ..self.plan
        }
    }
}
