//! This dialog offers a way on when the saved games on this computer are damaged.

use hordehall_server::store::Backup;
use jiff::tz::TimeZone;

use crate::join_plan::JoinPlan;
use crate::ui;

const TITLE: &str = "Your saves are damaged";
const WHAT_IS_KEPT: &str = "The damaged file is kept in the backups folder.";

pub(super) struct RepairOffer {
    pub backup: Option<Backup>,
    /// The player was on their way here.
    pub plan: JoinPlan,
}

impl RepairOffer {
    /// Returns whether the player agrees, once they have answered.
    pub(super) fn show(&self, egui: &egui::Context) -> Option<bool> {
        let Some(backup) = &self.backup else {
            let question = format!(
                "This computer has no backup of them. Start over, with no saves? {WHAT_IS_KEPT}"
            );
            return ui::confirm(egui, TITLE, &question, "Start over");
        };
        let taken_at = backup.taken_at.to_zoned(TimeZone::system());
        let when = taken_at.strftime("%-d %B %Y at %H:%M");
        let question = format!(
            "Restore the backup of {when}? It lacks what was saved since then. {WHAT_IS_KEPT}"
        );
        ui::confirm(egui, TITLE, &question, "Restore")
    }
}
