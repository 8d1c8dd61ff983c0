//! A milestone is a moment of a match that gets a small ceremony, in pictures and in sound.

use std::time::Instant;

use hordehall_shared::survivor::ids::UpgradeId;
use hordehall_shared::survivor::messages::Setup;
use hordehall_shared::survivor::snapshot::Snapshot;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Milestone {
    LevelUp,
    Chest,
    /// The followed hero's weapon has reached its final form.
    FinalForm(UpgradeId),
    /// A boss of this kind has come.
    Boss(u8),
    Slain(u8),
}

impl Milestone {
    /// Returns those that have been reached from one snapshot to a later one.
    pub(super) fn between(setup: &Setup, old: &Snapshot, new: &Snapshot) -> Vec<Self> {
        let mut reached = Vec::new();
        if new.status.level_ups > old.status.level_ups {
            reached.push(Self::LevelUp);
        }
        if new.status.chests > old.status.chests {
            reached.push(Self::Chest);
        }

        let seat = new.status.camera;
        if let Some((before, now)) = old.build(seat).zip(new.build(seat)) {
            for held in &now.held {
                let is_final = setup
                    .upgrade(held.upgrade)
                    .is_some_and(|upgrade| upgrade.is_final(held.rank));
                if is_final && before.rank(held.upgrade) < held.rank {
                    reached.push(Self::FinalForm(held.upgrade));
                }
            }
        }

        let count = |snapshot: &Snapshot, kind| {
            snapshot
                .bosses
                .iter()
                .filter(|boss| boss.kind == kind)
                .count()
        };
        let arrived = new
            .bosses
            .iter()
            .find(|boss| count(new, boss.kind) > count(old, boss.kind));
        reached.extend(arrived.map(|boss| Self::Boss(boss.kind)));

        // A boss that outlives its level is gone too, and has not been slain.
        let is_same_fight = new.status.level == old.status.level && new.news.camp.is_none();
        let gone = old
            .bosses
            .iter()
            .find(|boss| count(new, boss.kind) < count(old, boss.kind));
        reached.extend(
            gone.filter(|_| is_same_fight)
                .map(|boss| Self::Slain(boss.kind)),
        );
        reached
    }

    fn seconds(self) -> f32 {
        match self {
            Self::LevelUp => 1.0,
            Self::Chest => 1.8,
            Self::FinalForm(_) => 2.6,
            Self::Boss(_) | Self::Slain(_) => 3.0,
        }
    }
}

/// These run by the window's clock, as a match may stand still for the cards that they bring.
#[derive(Default)]
pub(super) struct Ceremonies {
    playing: Vec<Ceremony>,
}

#[derive(Clone, Copy)]
pub(super) struct Ceremony {
    pub milestone: Milestone,
    began: Instant,
    /// This runs from 0 at the start to 1 at the end.
    pub progress: f32,
}

impl Ceremony {
    /// Returns a number that rises to 1 at the start, and falls to 0 again at the end.
    pub(super) fn presence(self) -> f32 {
        (self.progress * 8.0)
            .min((1.0 - self.progress) * 4.0)
            .min(1.0)
    }
}

impl Ceremonies {
    /// One that is playing is not begun again, so that a run of level-ups does not flicker.
    pub(super) fn update(&mut self, reached: &[Milestone], now: Instant) {
        self.playing.retain_mut(|ceremony| {
            let seconds = now.saturating_duration_since(ceremony.began).as_secs_f32();
            ceremony.progress = seconds / ceremony.milestone.seconds();
            ceremony.progress < 1.0
        });
        for &milestone in reached {
            if self
                .playing()
                .all(|ceremony| ceremony.milestone != milestone)
            {
                self.playing.push(Ceremony {
                    milestone,
                    began: now,
                    progress: 0.0,
                });
            }
        }
    }

    pub(super) fn playing(&self) -> impl Iterator<Item = Ceremony> {
        self.playing.iter().copied()
    }
}
