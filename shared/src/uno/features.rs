//! This module lists the features that a move can have. Each has a run of weights, which
//! `content/uno-best.toml` holds under its key.

/// The kinds of card are a number, Skip, Reverse, Draw Two, Wild and Wild Draw Four.
pub(super) const KINDS: usize = 6;
/// Hands are told apart as holding 1, 2, 3, 4 or 5, and more.
pub(super) const SIZES: usize = 5;
/// Every feature takes up this many places in the list of weights, however few of them it uses.
pub(super) const MAX_SLOTS: usize = KINDS * SIZES;

/// This says how a feature's weights are written in their file.
pub(super) struct FeatureSpec {
    pub key: &'static str,
    pub slots: usize,
    pub description: &'static str,
}

/// Declares [`Feature`] and [`FEATURES`] from one list, so that they are in the same order.
macro_rules! features {
    ($($feature:ident $key:literal $slots:expr, $description:literal;)*) => {
        #[derive(Clone, Copy)]
        pub(super) enum Feature { $($feature,)* }

        pub(super) const FEATURES: &[FeatureSpec] = &[$(FeatureSpec {
            key: $key,
            slots: $slots,
            description: $description,
        },)*];
    };
}

features! {
    KindByOwnCards "kind_by_own_cards" MAX_SLOTS, "A row for each kind of card, and a column for each size of our hand";
    KindByNextCards "kind_by_next_cards" MAX_SLOTS, "The same, by the size of the next player's";
    KindBySecondCards "kind_by_second_cards" MAX_SLOTS, "By that of the player after them";
    KindByPreviousCards "kind_by_previous_cards" MAX_SLOTS, "By that of the player before us";
    KindByNextStuck "kind_by_next_stuck" KINDS, "By kind, times the chance that the next player cannot follow as things are";
    KindByRest "kind_by_rest" 3 * KINDS, "By kind: we keep another action, a wild, or nothing but wilds";
    KeptOfColour "kept_of_colour" SIZES, "We keep 0 to 4 or more cards of the colour that will be in force";
    KeptShare "kept_share" SIZES, "By our hand's size, times the share of it that has that colour";
    ColoursKept "colours_kept" SIZES, "By our hand's size, times the number of colours that we keep";
    TwinsKept "twins_kept" SIZES, "By our hand's size: we keep this symbol in another colour";
    FollowerCanPlay "follower_can_play" SIZES, "By the size of the hand that plays next, times the chance that it can";
    NeighboursHoldColour "neighbours_hold_colour" 3 * SIZES, "For each neighbour by hand size, times the chance that they hold the colour";
    NeighboursNamedColour "neighbours_named_colour" 3, "For each neighbour: they named this colour";
    Unseen "unseen" 3, "Times the shares of unseen cards with this colour, with this symbol, and with the symbols that we keep";
    ChangesColour "changes_colour" 2, "It changes the colour; and so leaves one that we hold";
    Points "points" 1, "Times a number card's value, in tens";
    NameKept "name_kept" SIZES, "Naming a colour of which we hold 0 to 4 or more";
    NameActions "name_actions" 1, "Times the action cards that we hold in it";
    NameNeighboursHold "name_neighbours_hold" 3 * SIZES, "For each neighbour by hand size, times the chance that they hold it";
    NameUnseen "name_unseen" 1, "Times the share of unseen cards that have it";
}

impl Feature {
    /// Returns the place of one of this feature's slots in the list of weights.
    #[inline]
    pub(super) fn weight_index(self, slot: usize) -> usize {
        self as usize * MAX_SLOTS + slot
    }
}
