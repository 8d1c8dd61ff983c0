//! A rehearsal is a crowded fight with no server, as the scenes that a window would get. The
//! benchmark and the tests play it.

use std::sync::Arc;

use anyhow::Context;
use hordehall_link::survivor::{EnemyActor, HeroActor, Scene};
use hordehall_shared::games::Seat;
use hordehall_shared::survivor::messages::Setup;
use hordehall_shared::survivor::snapshot::{Effects, Snapshot};
use hordehall_shared::survivor::space::{PIXEL, Point, Rect};
use hordehall_shared::survivor::time::STEPS_PER_SNAPSHOT;
use hordehall_shared::survivor::{BenchMatch, Campaign};

const FOLLOWED: Seat = Seat(0);
const LAST_LEVEL: &str = "map:cinder";
/// So many enemies come with each snapshot, which is as many as at the level's end for four heroes.
const REINFORCEMENTS: usize = 22;

pub(super) struct Rehearsal {
    bench_match: BenchMatch,
    setup: Arc<Setup>,
    latest: Arc<Snapshot>,
    frame: u32,
}

impl Rehearsal {
    pub(super) fn of_last_level(heroes: usize) -> anyhow::Result<Self> {
        let mut modes = Campaign::built_in_modes()?.into_iter();
        let (_, campaign) = modes
            .find(|(mode, _)| mode.id == LAST_LEVEL)
            .context("The last level is missing.")?;
        let bench_match = BenchMatch::with_whole_builds(campaign, heroes);
        Ok(Self {
            setup: bench_match.game().setup().into(),
            latest: bench_match.game().snapshot(FOLLOWED, &[]).into(),
            bench_match,
            frame: 0,
        })
    }

    pub(super) fn view(&self) -> Rect {
        self.bench_match.view_of(FOLLOWED)
    }

    /// Returns a scene for each step. As in a window, only one in three brings a snapshot.
    pub(super) fn next_scene(&mut self) -> Scene {
        let mut effects = Effects::default();
        if self.frame.is_multiple_of(STEPS_PER_SNAPSHOT) {
            self.play_to_next_snapshot();
            effects = self.latest.effects.clone();
        }
        self.frame += 1;

        let latest = &self.latest;
        let heading = Point::new(PIXEL, 0);
        let heroes = Seat::all().zip(&latest.heroes);
        let enemies = latest.enemies.iter().map(|enemy| EnemyActor {
            id: enemy.id,
            kind: enemy.kind,
            at: enemy.at,
            heading,
            is_struck: enemy.is_struck,
            stance: enemy.stance,
            statuses: enemy.statuses,
        });
        Scene {
            setup: Arc::clone(&self.setup),
            latest: Arc::clone(latest),
            camera: latest.heroes[FOLLOWED.index()].at,
            tick: self.frame.into(),
            delay: 0.0,
            heroes: heroes
                .map(|(seat, &view)| HeroActor {
                    seat,
                    at: view.at,
                    heading,
                    view,
                })
                .collect(),
            enemies: enemies.collect(),
            shots: latest.shots.clone(),
            pickups: latest.pickups.clone(),
            gems: latest.gems.clone(),
            zones: latest.zones.clone(),
            effects,
        }
    }

    fn play_to_next_snapshot(&mut self) {
        self.bench_match.reinforce(REINFORCEMENTS);
        let mut events = Vec::new();
        for _ in 0..STEPS_PER_SNAPSHOT {
            events.extend_from_slice(self.bench_match.step());
        }
        self.latest = self.bench_match.game().snapshot(FOLLOWED, &events).into();
    }
}
