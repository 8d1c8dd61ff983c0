//! These types hold the tables of `content/passives.toml` and `relics.toml`, and the odds of cards.

use serde::Deserialize;

use super::triggers::Rule;
use crate::survivor::build::Tokens;
use crate::survivor::stats::{Bonuses, Stat};

/// Each rank of a passive adds `amount` to a stat.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Passive {
    pub id: String,
    pub name: String,
    pub stat: Stat,
    pub amount: u16,
    /// A passive with no highest rank takes no slot, and is offered only when the rest run out.
    #[serde(rename = "ranks")]
    pub max_rank: Option<u8>,
    /// It is of use only for shopping, and so is not offered once no camp lies ahead.
    #[serde(default)]
    pub for_camp: bool,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Relic {
    pub id: String,
    pub name: String,
    pub blurb: String,
    /// This says in words what the relic costs its bearer.
    #[serde(default)]
    pub price: String,
    #[serde(default, rename = "gifts")]
    pub bonuses: Bonuses,
    #[serde(default)]
    pub rules: Vec<Rule>,
    /// It is of use only for shopping, and so is not offered once no camp lies ahead.
    #[serde(default)]
    pub for_camp: bool,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Rarity {
    pub name: String,
    pub colour: String,
    pub weight: u16,
    /// Such a card adds this much to its weapon's damage, in percent.
    #[serde(default, rename = "weapon_damage")]
    pub weapon_percent: u8,
    /// Such a card gives this much more of its passive's stat, in percent.
    #[serde(default, rename = "passive_amount")]
    pub passive_percent: u8,
    /// The shop asks this much gold for such a card.
    pub price: u16,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct CardTuning {
    // An upgrade is offered in proportion to its weight.
    pub new_passive: u16,
    /// This is the weight of a new passive that a held weapon needs.
    pub partner_passive: u16,
    pub held_passive: u16,
    pub new_weapon: u16,
    pub held_weapon: u16,
    pub final_form: u16,
    pub relic_slots: u8,
    pub tokens: Tokens,
    pub gold_for_skip: u16,
}

impl Default for CardTuning {
    fn default() -> Self {
        Self {
            new_passive: 2,
            partner_passive: 2,
            held_passive: 3,
            new_weapon: 3,
            held_weapon: 4,
            final_form: 12,
            relic_slots: 0,
            tokens: Tokens::default(),
            gold_for_skip: 0,
        }
    }
}
