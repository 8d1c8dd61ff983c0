//! This is the client's one list of games. The screens know a game only through it.

use hordehall_shared::games::GameKind;

use crate::game_screen::GameEntry;
use crate::games::greed::GreedBoard;
use crate::games::uno::UnoBoard;
use crate::games::{chess, survivor, table};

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
