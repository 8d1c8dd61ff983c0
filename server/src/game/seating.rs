//! A running game tells its room, by its [`Seating`], what may be done with its seats.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Seating {
    /// Players may join at any time, and a seat knows nothing that the others do not.
    Open,
    /// Only the game adds seats, and it may hide things from its players.
    Fixed(Stakes),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stakes {
    Unranked,
    /// Ratings are at stake, and a bot plays for whoever is away.
    Ranked,
    /// Ratings are at stake, and whoever is away loses by it.
    RankedWithoutStandIns,
}

impl Seating {
    pub(crate) fn takes_latecomers(self) -> bool {
        self == Self::Open
    }

    /// In a ranked game, an owner who could give seats away could take an absent player's.
    pub(crate) fn owner_may_give_seats(self) -> bool {
        !self.is_ranked()
    }

    /// Where the result of a duel is at stake, it stays with whoever began it.
    pub(crate) fn lets_bots_be_replaced(self) -> bool {
        self != Self::Open && !self.punishes_absence()
    }

    pub(crate) fn is_ranked(self) -> bool {
        !matches!(self, Self::Open | Self::Fixed(Stakes::Unranked))
    }

    pub(crate) fn punishes_absence(self) -> bool {
        self == Self::Fixed(Stakes::RankedWithoutStandIns)
    }
}
