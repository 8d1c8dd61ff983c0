//! This is the client's one list of games. The screens know a game only through it.

use hordehall_shared::games::GameKind;

use crate::game_screen::GameEntry;
use crate::games::greed::GreedBoard;
use crate::games::uno::UnoBoard;
use crate::games::{chess, survivor, table};
use crate::profile::{Bindings, Control};

/// The pages that games add to the lobby come in this order.
pub(super) const GAMES: &[GameEntry] = &[
    survivor::ENTRY,
    table::entry::<GreedBoard>(),
    table::entry::<UnoBoard>(),
    chess::ENTRY,
];

/// The featured game is the one that Play starts, and that `--map` gives a map to.
pub(super) const FEATURED: GameKind = survivor::ENTRY.kind;
pub(crate) use survivor::HordeBench;
pub(super) use survivor::{choose_map, featured};

/// Sees that a key which the player has chosen does nothing else in the same game.
pub(crate) fn settle_keys(keys: &mut Bindings) {
    for game in GAMES {
        keys.prefer_chosen(&[&Control::IN_EVERY_GAME, game.controls].concat());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::KeyCode;

    #[test]
    fn a_key_that_was_chosen_in_the_first_release_does_not_gain_a_second_use() {
        let written = "storm = ['KeyQ']\nup = ['KeyE']\nchat = ['ShiftLeft']";
        let mut keys: Bindings = toml::from_str(written).unwrap();
        settle_keys(&mut keys);

        assert_eq!(keys.keys(Control::STORM), [KeyCode::KeyQ]);
        assert_eq!(keys.keys(Control::DASH), [KeyCode::ShiftRight]);
        assert_eq!(keys.keys(Control::LATER), []);
        assert_eq!(keys.keys(Control::PING), []);
        // Chess keeps Q for its queen, as it has no storm.
        let changed: Vec<&str> = keys.ids().collect();
        assert_eq!(changed, ["chat", "dash", "later", "ping", "storm", "up"]);
    }
}
