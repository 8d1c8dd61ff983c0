//! A command is a player's decision, such as a pick or a purchase.
//!
//! Commands travel apart from inputs, as the queue of those drops its oldest, and they are obeyed
//! also while the match stands still.

use serde::{Deserialize, Serialize};

use super::ids::UpgradeId;
use super::space::Point;
use crate::games::Seat;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Command {
    /// This is obeyed only while `after` is the number of the hero's answers so far. So a second
    /// press cannot take a card of the next offer unseen, nor pay twice.
    Answer {
        after: u16,
        answer: Answer,
    },
    SetPicking(Picking),
    /// The player votes for the first or the second of the camp's roads.
    Vote(u8),
    /// The player is ready to leave the camp, or no longer is.
    Ready(bool),
    /// The player points a place out to the team.
    Ping(Point),
}

/// An answer uses something up. Its number is a place in the offer or in the shop.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Answer {
    Pick(u8),
    Reroll,
    Skip,
    Banish(u8),
    Buy(u8),
    Restock,
    /// The game spends the hero's gold as it would a bot's.
    ShopForMe,
    GiveGold {
        to: Seat,
    },
    GiveRelic {
        to: Seat,
        relic: UpgradeId,
    },
    AcceptGift,
    DeclineGift,
}

/// This says when a hero's cards are picked. Saves hold it by name.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Picking {
    #[default]
    Now,
    /// The cards are kept for later, and no match waits for them.
    Later,
    /// The game picks, as it does for a bot.
    Auto,
}
