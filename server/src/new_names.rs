//! A new player's name must not pass for another's. Names that are stored already are not checked.

use hordehall_shared::names::PlayerName;
use hordehall_shared::protocol::{Reason, Refusal};
use unicode_properties::{GeneralCategoryGroup, UnicodeGeneralCategory};
use unicode_security::skeleton;

/// There is one for every seat of the largest game.
pub(crate) const BOT_NAMES: [&str; 16] = [
    "Cog", "Rivet", "Gizmo", "Piston", "Widget", "Dynamo", "Gasket", "Ratchet", "Tinker",
    "Sprocket", "Flywheel", "Solenoid", "Camshaft", "Grommet", "Turbine", "Spindle",
];
/// A leaderboard puts this after a bot's name.
pub(crate) const BOT_MARK: &str = "(bot)";
pub(crate) const UNCLAIMED_HERO: &str = "Unclaimed hero";
/// A team's row on a leaderboard stays when one of them is removed, with this for the name.
pub(crate) const REMOVED_NAME: &str = "(removed)";

/// This is a name with each letter replaced by the one that Unicode says it is taken for.
///
/// There are two, as the Cyrillic В passes for B only while it is a capital.
pub(crate) struct Look {
    pub as_spelled: String,
    pub folded: String,
}

impl Look {
    pub(crate) fn of(name: &PlayerName) -> Self {
        Self {
            as_spelled: skeleton(name.as_str()).collect(),
            folded: skeleton(name.folded()).collect(),
        }
    }

    fn passes_for(&self, other: &Self) -> bool {
        self.as_spelled == other.as_spelled || self.folded == other.folded
    }
}

/// Checks all that does not depend on who else has joined.
pub(crate) fn check(name: &PlayerName) -> Result<(), Refusal> {
    let is_mark = |c: char| c.general_category_group() == GeneralCategoryGroup::Mark;
    let mut words = name.as_str().split(' ');
    if words.any(|word| word.starts_with(is_mark)) {
        let text = "That name has an accent with no letter under it; take it out.";
        return Err(Reason::BAD_NAME.because(text));
    }

    let look = Look::of(name);
    let reserved = BOT_NAMES.iter().chain(&[UNCLAIMED_HERO, REMOVED_NAME]);
    let mut reserved = reserved.filter_map(|reserved| reserved.parse().ok());
    let is_reserved = reserved.any(|reserved| look.passes_for(&Look::of(&reserved)));
    if is_reserved || look.folded.ends_with(BOT_MARK) {
        let text = format!("The name {name} could be taken for a bot's; pick another.");
        return Err(Reason::BAD_NAME.because(text));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lone_mark_and_whatever_looks_like_a_bot_are_refused() {
        let is_allowed = |typed: &str| check(&typed.parse().unwrap()).is_ok();
        for typed in [
            "\u{301}",
            "Ada \u{301}",
            "cog",
            "С\u{43e}g",
            "Ada (Bot)",
            "(removed)",
        ] {
            assert!(!is_allowed(typed), "{typed}");
        }
        for typed in ["Zoe\u{308}", "Cogsworth", "Пётр", "हिन्दी", "明", "Robot"] {
            assert!(is_allowed(typed), "{typed}");
        }
    }

    #[test]
    fn a_name_passes_for_another_only_if_it_looks_like_it() {
        let look = |typed: &str| Look::of(&typed.parse().unwrap());
        for (fake, real) in [("\u{410}da", "Ada"), ("\u{412}o", "Bo"), ("BiII", "Bill")] {
            assert!(look(fake).passes_for(&look(real)), "{fake}");
        }
        for (one, other) in [("Zoë", "Zoe"), ("Ian", "Lan"), ("Kai", "Kal"), ("P1", "P2")] {
            assert!(!look(one).passes_for(&look(other)), "{one}");
        }
    }
}
