//! This module finds what a card goes with, among what its hero and the team already hold.

use hordehall_link::survivor::Scene;
use hordehall_shared::survivor::ids::{StatusId, UpgradeId};
use hordehall_shared::survivor::messages::{Class, Setup, Upgrade};
use hordehall_shared::survivor::snapshot::Build;

/// A match is a line for a card, and the icon of what it goes with.
pub(super) struct Match<'a> {
    pub icon: &'a str,
    pub text: String,
}

fn held<'a>(setup: &'a Setup, build: &Build) -> impl Iterator<Item = &'a Upgrade> {
    let held = build.held.iter();
    held.filter_map(|held| setup.upgrade(held.upgrade))
}

/// Returns the held partner that a weapon's final form needs, or the held weapon that needs this.
pub(super) fn held_partner<'a>(
    setup: &'a Setup,
    build: &Build,
    id: UpgradeId,
) -> Option<Match<'a>> {
    let partner = match setup.upgrade(id)?.class {
        Class::Weapon { partner, .. } if build.rank(partner) > 0 => setup.upgrade(partner)?,
        _ => held(setup, build)
            .find(|held| matches!(held.class, Class::Weapon { partner, .. } if partner == id))?,
    };
    Some(Match {
        icon: &partner.label.id,
        text: format!("Partner of your {}", partner.label.text),
    })
}

/// Returns a combo that a weapon would make with the hero's own weapons, or else with a friend's.
pub(super) fn combo<'a>(scene: &'a Scene, own: &Build, upgrade: &Upgrade) -> Option<Match<'a>> {
    let setup = &scene.setup;
    let status = status_of(upgrade)?;
    let with = |build: &Build| {
        held(setup, build).find_map(|other| {
            let pair = [status, status_of(other)?];
            let mut combos = setup.combos.iter();
            let combo = combos.find(|combo| combo.statuses.iter().all(|id| pair.contains(id)))?;
            Some((setup.attack(combo.attack)?, other))
        })
    };

    if let Some((attack, other)) = with(own) {
        return Some(Match {
            icon: &attack.label.id,
            text: format!("{} with {}", attack.label.text, other.label.text),
        });
    }
    let (attack, _) = scene.latest.builds.iter().find_map(with)?;
    Some(Match {
        icon: &attack.label.id,
        text: format!("{} with a friend", attack.label.text),
    })
}

pub(super) fn status_of(upgrade: &Upgrade) -> Option<StatusId> {
    match upgrade.class {
        Class::Weapon { status, .. } => status,
        Class::Passive | Class::Gain | Class::Relic => None,
    }
}
