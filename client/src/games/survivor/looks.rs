//! This module says how each attack is drawn: as the content names it, or as is usual for its action.

use egui::Color32;
use hordehall_shared::survivor::Action;
use hordehall_shared::survivor::ids::AttackId;
use hordehall_shared::survivor::messages::Setup;
use hordehall_shared::survivor::snapshot::Cause;

use crate::art::palette::{self, EMBER, GOLD, ICE, ORANGE, TAN};

#[derive(Clone, Copy)]
pub(super) struct AttackLook<'a> {
    pub action: Action,
    /// A shot that has no sprite is drawn as a shaft.
    pub sprite: Option<&'a str>,
    pub colour: Color32,
}

impl<'a> AttackLook<'a> {
    pub(super) fn of(setup: &'a Setup, attack: AttackId) -> Option<Self> {
        let attack = setup.attack(attack)?;
        let usual_sprite = match attack.action {
            Action::Orbit => Some("blade"),
            Action::Trail | Action::Pool => Some("flame"),
            Action::Lob | Action::Mine | Action::Turret => Some(attack.label.id.as_str()),
            _ => None,
        };
        let usual_colour = match attack.action {
            Action::Pierce | Action::Return | Action::Bounce => TAN,
            Action::Chain | Action::Aura => GOLD,
            Action::Trail | Action::Pool => EMBER,
            Action::Lob | Action::Mine => ORANGE,
            _ => ICE,
        };
        let colour = attack.look.colour.as_deref().and_then(palette::by_name);
        Some(Self {
            action: attack.action,
            sprite: attack.look.sprite.as_deref().or(usual_sprite),
            colour: colour.unwrap_or(usual_colour),
        })
    }

    /// Returns `None` unless the cause is a hero's attack.
    pub(super) fn of_cause(setup: &'a Setup, cause: Cause) -> Option<Self> {
        match cause {
            Cause::Attack(_, attack) => Self::of(setup, attack),
            _ => None,
        }
    }
}

/// Returns the colour that the content names, or grey if the palette has none such.
pub(super) fn named_colour(name: &str) -> Color32 {
    palette::by_name(name).unwrap_or(palette::ASH)
}
