//! This module has a sample of each of the survivor game's payloads.

use hordehall_shared::games::Seat;
use hordehall_shared::map::Map;
use hordehall_shared::protocol::Label;
use hordehall_shared::survivor::messages::*;
use hordehall_shared::survivor::snapshot::*;
use hordehall_shared::survivor::space::Point;
use hordehall_shared::survivor::time::Tick;
use hordehall_shared::survivor::{Input, Pick};

use crate::samples::Samples;

pub(crate) fn add_samples(samples: &mut Samples) {
    samples.add_payload("survivor.Setup", &setup());
    samples.add_payload(
        "survivor.Inputs",
        &Inputs {
            first: 9,
            inputs: vec![Input {
                x: -127,
                y: 5,
                attack: true,
                pick: Some(Pick {
                    after: 300,
                    card: 2,
                }),
            }],
        },
    );
    samples.add_payload("survivor.Ack", &Ack(300));
    samples.add_payload("survivor.Follow", &Follow(Seat(3)));

    samples.add_payload("survivor.Roam", &Roam(Point::new(-1, 300)));

    let moment = Moment {
        terrains: setup().levels[0].map.terrains().to_vec(),
        ground: vec![vec![Some(0), None]],
        centre: [16, -300],
        figures: vec![MomentFigure {
            kind: "knight".into(),
            seat: Some(Seat(1)),
            at: [3, 4],
        }],
    };
    samples.add_payload("survivor.Moment", &moment);

    let mut encoder = Encoder::new(5, snapshot());
    samples.add_payload("survivor.Frame.key", &encoder.keyframe());
    encoder.advance(
        6,
        Snapshot {
            enemies: vec![enemy(2, 18, 20), enemy(3, 40, 30)],
            ..snapshot()
        },
    );
    samples.add_payload("survivor.Frame.delta", &encoder.delta());
}

fn setup() -> Setup {
    let text = "wrap=yes\nspawn=1,0\n[legend]\n~=water\n.=grass\n[grid]\n~..";
    let map = Map::parse(text, "m").unwrap().map;

    Setup {
        view: [960, 540],
        hero_radius: 1792,
        revival_reach: 40,
        hero_kinds: vec![Label::new("knight", "Knight")],
        enemy_kinds: vec![EnemySetup {
            label: Label::new("bat", "Bat"),
            elite: true,
        }],
        pickup_kinds: vec![Label::new("heart", "Health")],
        upgrades: vec![Upgrade {
            label: Label::new("u", "U"),
            is_weapon: true,
            cards: vec![Card {
                name: "c".into(),
                note: "n".into(),
                changes: vec!["1".into()],
            }],
        }],
        levels: vec![LevelSetup {
            map,
            steps: 7200,
            endless: false,
            heralds: vec![(60, "h".into())],
        }],
    }
}

fn hero() -> HeroView {
    HeroView {
        at: Point::new(-1000, 2000),
        health: 90,
        present: true,
        shielded: false,
        shot_rank: 2,
        attack_targets: 3,
        attack_cooldown: 44,
        score: 500,
        kills: 6,
        revival_percent: 7,
    }
}

fn snapshot() -> Snapshot {
    let at = Pixel { x: -7, y: 300 };
    let from = Pixel { x: 20, y: 280 };

    Snapshot {
        status: Status {
            tick: Tick(7203),
            level: 1,
            level_step: 3,
            camera: Seat(0),
            roaming: Some(Point::new(9, -9)),
            level_ups: 4,
            experience: 200,
        },
        heroes: vec![hero()],
        builds: vec![build()],
        gems: vec![GemView { at, size: 2 }],
        zones: vec![ZoneView {
            cause: Cause::BOMB,
            at,
            from,
            radius: 44,
            steps: 30,
            steps_left: 20,
        }],
        bosses: vec![BossView {
            kind: 9,
            at,
            health: 300,
            max_health: 400,
        }],
        receipts: vec![Receipt {
            applied: 9,
            queued: 2,
        }],
        pulse: Pulse {
            steps: 300,
            late_steps: 2,
            slowed: true,
            waiting: false,
            enemies: 9,
            taken_at_ms: 70_000,
        },
        enemies: vec![enemy(1, 10, 30), enemy(2, 20, 30)],
        shots: vec![ShotView {
            hero: Some(Seat(0)),
            weapon: Some(1),
            at: at.into(),
            velocity: Point::new(5, -6),
        }],
        pickups: vec![PickupView {
            kind: 2,
            at,
            steps_left: 77,
        }],
        effects: effects(at, from),
    }
}

fn build() -> Build {
    Build {
        kind: 1,
        max_health: 130,
        speed: 512,
        attack_cooldown: 600,
        ranks: vec![0, 2],
        offer: vec![1],
        picks: 3,
        rings: vec![Ring {
            weapon: 1,
            blades: 2,
            radius: 52,
        }],
    }
}

fn effects(at: Pixel, from: Pixel) -> Effects {
    Effects {
        deaths: vec![Death {
            at,
            kind: 1,
            damage: 12,
        }],
        blasts: vec![Blast {
            cause: Cause::SPARK,
            at,
            from,
            radius: 5,
        }],
        collections: vec![Collection {
            at,
            kind: 2,
            by: Seat(0),
        }],
    }
}

fn enemy(id: u32, x: i32, health: u16) -> EnemyView {
    EnemyView {
        id,
        kind: 1,
        at: Point::from_pixels(x, 8),
        health,
    }
}
