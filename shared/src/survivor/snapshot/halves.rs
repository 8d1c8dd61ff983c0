//! A snapshot is taken and encoded in two halves. One is the same for every camera of a room, so it
//! is done once for all of them.
//!
//! Both are filled in place, so that a steady stream of snapshots allocates nothing.

use super::views::{
    BossView, Effects, EliteView, EnemyView, GemView, HeroView, PickupView, ShotView, ZoneView,
};
use super::{Build, Forces, News, Pulse, Receipt, Snapshot, Status};

/// This half is the same for every camera. [`Snapshot`] explains the fields.
#[derive(Debug, Default)]
pub(in crate::survivor) struct Team {
    pub heroes: Vec<HeroView>,
    pub builds: Vec<Build>,
    pub receipts: Vec<Receipt>,
    pub pulse: Pulse,
    pub bosses: Vec<BossView>,
    pub elites: Vec<EliteView>,
    pub news: News,
    pub forces: Forces,
}

/// This half is what lies before one camera.
#[derive(Debug, Default)]
pub(in crate::survivor) struct Field {
    pub status: Status,
    pub enemies: Vec<EnemyView>,
    pub shots: Vec<ShotView>,
    pub pickups: Vec<PickupView>,
    pub gems: Vec<GemView>,
    pub zones: Vec<ZoneView>,
    pub effects: Effects,
}

impl Snapshot {
    pub(in crate::survivor) fn of_halves(team: Team, field: Field) -> Self {
        Self {
            status: field.status,
            heroes: team.heroes,
            builds: team.builds,
            receipts: team.receipts,
            pulse: team.pulse,
            enemies: field.enemies,
            shots: field.shots,
            pickups: field.pickups,
            gems: field.gems,
            zones: field.zones,
            bosses: team.bosses,
            elites: team.elites,
            news: team.news,
            effects: field.effects,
        }
    }

    pub(in crate::survivor) fn into_halves(self) -> (Team, Field) {
        let team = Team {
            heroes: self.heroes,
            builds: self.builds,
            receipts: self.receipts,
            pulse: self.pulse,
            bosses: self.bosses,
            elites: self.elites,
            news: self.news,
            forces: Forces::default(),
        };
        let field = Field {
            status: self.status,
            enemies: self.enemies,
            shots: self.shots,
            pickups: self.pickups,
            gems: self.gems,
            zones: self.zones,
            effects: self.effects,
        };
        (team, field)
    }
}

/// Replaces what a list holds, and keeps its memory.
pub(in crate::survivor) fn refill<T>(list: &mut Vec<T>, items: impl IntoIterator<Item = T>) {
    list.clear();
    list.extend(items);
}
