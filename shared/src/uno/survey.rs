//! How the best bot weighs a move: it adds up a weight for each feature that the move has.
//!
//! `hordehall-lab uno tune` learns the weights, which are in `content/uno-best.toml`.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::LazyLock;

use super::{Action, Card, Colour, Glance, Neighbours, Player};

/// A number, Skip, Reverse, Draw Two, Wild or Wild Draw Four.
const KINDS: usize = 6;
/// Hands are told apart as holding 1, 2, 3, 4 or 5, and more.
const SIZES: usize = 5;
const WIDTH: usize = KINDS * SIZES;
/// Outweighs everything else, so that a Wild Draw Four is a bluff only as the last resort.
const BLUFF: f32 = -1000.0;

macro_rules! features {
    ($($feature:ident $name:literal $slots:expr, $about:literal;)*) => {
        #[derive(Clone, Copy)]
        enum Feature { $($feature,)* }
        const FEATURES: &[(&str, usize, &str)] = &[$(($name, $slots, $about),)*];
    };
}

features! {
    KindByOwn "kind_by_own_cards" WIDTH, "A row for each kind of card, and a column for each size of our hand";
    KindByNext "kind_by_next_cards" WIDTH, "The same, by the size of the next player's";
    KindByAfter "kind_by_second_cards" WIDTH, "By that of the player after them";
    KindByPrevious "kind_by_previous_cards" WIDTH, "By that of the player before us";
    KindByStuck "kind_by_next_stuck" KINDS, "By kind, times the chance that the next player cannot follow as things are";
    KindByRest "kind_by_rest" 3 * KINDS, "By kind: we keep another action, a wild, or nothing but wilds";
    Kept "kept_of_colour" SIZES, "We keep 0 to 4 or more cards of the colour that will be in force";
    KeptShare "kept_share" SIZES, "By our hand's size, times the share of it that has that colour";
    Colours "colours_kept" SIZES, "By our hand's size, times the number of colours that we keep";
    Twins "twins_kept" SIZES, "By our hand's size: we keep this symbol in another colour";
    Follows "follower_can_play" SIZES, "By the size of the hand that plays next, times the chance that it can";
    Others "neighbours_hold_colour" 3 * SIZES, "For each neighbour by hand size, times the chance that they hold the colour";
    Named "neighbours_named_colour" 3, "For each neighbour: they named this colour";
    Unseen "unseen" 3, "Times the shares of unseen cards with this colour, with this symbol, and with the symbols that we keep";
    Changes "changes_colour" 2, "It changes the colour; and so leaves one that we hold";
    Points "points" 1, "Times a number card's value, in tens";
    NameKept "name_kept" SIZES, "Naming a colour of which we hold 0 to 4 or more";
    NameActions "name_actions" 1, "Times the action cards that we hold in it";
    NameOthers "name_neighbours_hold" 3 * SIZES, "For each neighbour by hand size, times the chance that they hold it";
    NameUnseen "name_unseen" 1, "Times the share of unseen cards that have it";
}

#[derive(Debug, Clone, PartialEq)]
pub struct Weights(pub Vec<f32>);

impl Weights {
    pub fn zero() -> Self {
        Self(vec![0.0; FEATURES.len() * WIDTH])
    }

    pub(crate) fn tuned() -> &'static Self {
        static TUNED: LazyLock<Weights> = LazyLock::new(|| {
            let by_name: BTreeMap<String, Vec<f32>> =
                toml::from_str(include_str!("../../content/uno-best.toml"))
                    .expect("the built-in weights");
            let mut weights = Weights::zero();
            for (row, (name, slots, _)) in weights.0.chunks_mut(WIDTH).zip(FEATURES) {
                row[..*slots].copy_from_slice(&by_name[*name]);
            }
            weights
        });
        &TUNED
    }

    /// The first of the weightiest choices.
    pub fn pick(&self, glance: &Glance<'_>, neighbours: &Neighbours) -> Option<Action> {
        if glance.choices().nth(1).is_none() {
            return glance.choices().next();
        }
        let survey = Survey::new(glance, neighbours);
        let weighed = glance
            .choices()
            .map(|action| (action, self.weigh(&survey, action)));
        weighed
            .reduce(|best, other| if other.1 > best.1 { other } else { best })
            .map(|(action, _)| action)
    }

    pub fn weigh(&self, survey: &Survey<'_>, action: Action) -> f32 {
        let mut sum = if survey.is_bluff(action) { BLUFF } else { 0.0 };
        survey.features(action, &mut |index, amount| sum += self.0[index] * amount);
        sum
    }
}

/// As `content/uno-best.toml` holds them.
impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "# The weights of Uno's best bot, as `hordehall-lab uno tune` prints them."
        )?;
        writeln!(
            f,
            "# Kinds: number, Skip, Reverse, Draw Two, Wild, Wild Draw Four. Sizes: 1, 2, 3, 4 or 5, more."
        )?;
        write!(
            f,
            "# Neighbours: the next player, the one after, the one before us."
        )?;
        for (row, (name, slots, about)) in self.0.chunks(WIDTH).zip(FEATURES) {
            let per_line = if slots % SIZES == 0 { SIZES } else { KINDS };
            let line = |weights: &[f32]| {
                weights
                    .iter()
                    .map(|weight| format!("{weight:7.2},"))
                    .collect()
            };
            let lines: Vec<String> = row[..*slots].chunks(per_line).map(line).collect();
            write!(f, "\n\n# {about}\n{name} = [\n{}\n]", lines.join("\n"))?;
        }
        Ok(())
    }
}

/// The counting that all of one turn's choices share.
pub struct Survey<'a> {
    glance: &'a Glance<'a>,
    neighbours: &'a Neighbours,
    /// In our hand.
    held: Counts,
    /// In other hands or the draw pile.
    unseen: Counts,
    all_unseen: f32,
}

/// The fifth colour is the wilds'.
#[derive(Clone, Copy, Default)]
struct Counts {
    colours: [i8; 5],
    symbols: [i8; 15],
}

impl Counts {
    const DECK: Self = Self {
        colours: [25, 25, 25, 25, 8],
        symbols: [4, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 4, 4],
    };

    fn with<'a>(mut self, each: i8, cards: impl IntoIterator<Item = &'a Card>) -> Self {
        for card in cards {
            let colour = &mut self.colours[card.suit()];
            let symbol = &mut self.symbols[usize::from(card.symbol())];
            *colour = colour.saturating_add(each);
            *symbol = symbol.saturating_add(each);
        }
        self
    }
}

fn size(cards: usize) -> usize {
    [0, 0, 1, 2, 3, 3].get(cards).copied().unwrap_or(SIZES - 1)
}

/// That at least one of so many `cards` is of a sort that makes up this `share`.
fn chance(share: f32, cards: u8) -> f32 {
    1.0 - (0..cards.min(12)).fold(1.0, |none, _| none * (1.0 - share))
}

fn one_if(condition: bool) -> f32 {
    f32::from(u8::from(condition))
}

impl<'a> Survey<'a> {
    pub fn new(glance: &'a Glance<'a>, neighbours: &'a Neighbours) -> Self {
        let unseen = Counts::DECK
            .with(-1, glance.hand)
            .with(-1, glance.discards)
            .with(-1, [&glance.top]);
        let all_unseen = unseen
            .colours
            .iter()
            .map(|&count| f32::from(count))
            .sum::<f32>()
            .max(1.0);
        Self {
            glance,
            neighbours,
            held: Counts::default().with(1, glance.hand),
            unseen,
            all_unseen,
        }
    }

    /// Tells `emit` the place of each weight that counts for `action`, and how many times it does.
    pub fn features(&self, action: Action, emit: &mut impl FnMut(usize, f32)) {
        let emit = &mut |feature: Feature, slot: usize, amount| {
            emit(feature as usize * WIDTH + slot, amount);
        };
        match action {
            Action::PlayAt(index) => self.of_card(self.glance.hand[usize::from(index)], emit),
            Action::Name(colour) => self.of_naming(colour, emit),
            _ => {}
        }
    }

    fn is_bluff(&self, action: Action) -> bool {
        let Glance {
            hand,
            colour,
            is_standard,
            ..
        } = *self.glance;
        matches!(action, Action::PlayAt(index) if hand[usize::from(index)] == Card::WILD_DRAW_FOUR)
            && is_standard
            && colour.is_some_and(|colour| self.held.colours[colour as usize] > 0)
    }

    fn of_card(&self, card: Card, emit: &mut impl FnMut(Feature, usize, f32)) {
        let [next, after, previous] = self.neighbours;
        let kind = usize::from(card.symbol().saturating_sub(9));
        let left = self.glance.hand.len() - 1;
        let kept = self.held.with(-1, [&card]);
        let own = size(left);
        let in_force = self.glance.colour.unwrap_or(Colour::Red);

        emit(Feature::KindByOwn, kind * SIZES + own, 1.0);
        let by_size = [
            Feature::KindByNext,
            Feature::KindByAfter,
            Feature::KindByPrevious,
        ];
        for (feature, player) in by_size.into_iter().zip(self.neighbours) {
            emit(feature, kind * SIZES + size(player.cards.into()), 1.0);
        }
        emit(Feature::KindByStuck, kind, 1.0 - self.holds(next, in_force));
        let wilds = kept.colours[4];
        let rest = [
            kept.symbols[10..13].iter().any(|&count| count > 0),
            wilds > 0,
            wilds as usize == left,
        ];
        for (row, holds) in rest.into_iter().enumerate() {
            emit(Feature::KindByRest, row * KINDS + kind, one_if(holds));
        }
        emit(
            Feature::Colours,
            own,
            kept.colours[..4].iter().filter(|&&count| count > 0).count() as f32,
        );
        let kept_symbols = kept.symbols[..13]
            .iter()
            .zip(self.unseen.symbols)
            .filter(|(count, _)| **count > 0);
        emit(
            Feature::Unseen,
            2,
            kept_symbols.map(|(_, unseen)| self.share(unseen)).sum(),
        );

        // After a wild we will most likely name our longest colour.
        let longest = || {
            Colour::ALL
                .into_iter()
                .max_by_key(|&colour| kept.colours[colour as usize])
        };
        let colour = card.colour().or_else(longest).unwrap_or(in_force);
        let of_colour = kept.colours[colour as usize];
        let symbol = usize::from(card.symbol());
        emit(Feature::Kept, (of_colour as usize).min(SIZES - 1), 1.0);
        emit(
            Feature::KeptShare,
            own,
            f32::from(of_colour) / left.max(1) as f32,
        );
        emit(
            Feature::Unseen,
            0,
            self.share(self.unseen.colours[colour as usize]),
        );
        emit(Feature::Changes, 0, one_if(colour != in_force));
        emit(
            Feature::Changes,
            1,
            one_if(colour != in_force && kept.colours[in_force as usize] > 0),
        );
        self.of_neighbours(Feature::Others, colour, emit);

        let mut by_symbol = 0.0;
        if card.colour().is_some() {
            by_symbol = self.share(self.unseen.symbols[symbol]);
            emit(Feature::Unseen, 1, by_symbol);
            let is_twin = |held: &Card| held.symbol() == card.symbol() && *held != card;
            emit(
                Feature::Twins,
                own,
                one_if(self.glance.hand.iter().any(is_twin)),
            );
            emit(Feature::Points, 0, one_if(kind == 0) * symbol as f32 / 10.0);
        }
        let follower = [next, after, previous, after, next, after][kind];
        let stuck =
            (1.0 - self.holds(follower, colour)) * (1.0 - chance(by_symbol, follower.cards));
        emit(Feature::Follows, size(follower.cards.into()), 1.0 - stuck);
    }

    fn of_naming(&self, colour: Colour, emit: &mut impl FnMut(Feature, usize, f32)) {
        emit(
            Feature::NameKept,
            (self.held.colours[colour as usize] as usize).min(SIZES - 1),
            1.0,
        );
        let actions = self
            .glance
            .hand
            .iter()
            .filter(|card| card.colour() == Some(colour) && card.symbol() > 9);
        emit(Feature::NameActions, 0, actions.count() as f32);
        emit(
            Feature::NameUnseen,
            0,
            self.share(self.unseen.colours[colour as usize]),
        );
        self.of_neighbours(Feature::NameOthers, colour, emit);
    }

    fn of_neighbours(
        &self,
        feature: Feature,
        colour: Colour,
        emit: &mut impl FnMut(Feature, usize, f32),
    ) {
        for (nth, player) in self.neighbours.iter().enumerate() {
            emit(
                feature,
                nth * SIZES + size(player.cards.into()),
                self.holds(player, colour),
            );
            emit(
                Feature::Named,
                nth,
                one_if(player.clues.named == Some(colour)),
            );
        }
    }

    fn holds(&self, player: &Player, colour: Colour) -> f32 {
        chance(
            self.share(self.unseen.colours[colour as usize]),
            player.might_hold(colour),
        )
    }

    fn share(&self, unseen: i8) -> f32 {
        f32::from(unseen) / self.all_unseen
    }
}
