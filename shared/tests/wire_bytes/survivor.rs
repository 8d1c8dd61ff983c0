//! This module has a sample of each of the survivor game's payloads.

use hordehall_shared::games::Seat;
use hordehall_shared::map::Map;
use hordehall_shared::protocol::{Label, Payload, Role};
use hordehall_shared::survivor::ids::*;
use hordehall_shared::survivor::messages::*;
use hordehall_shared::survivor::snapshot::*;
use hordehall_shared::survivor::space::Point;
use hordehall_shared::survivor::time::Tick;
use hordehall_shared::survivor::{
    Action, Answer, Command, Dash, Demise, Input, Look, Motion, Picking, Stance, Stats,
};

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
                dash: false,
            }],
        },
    );
    samples.add("survivor.Command", &commands());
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

    add_frames(samples);
}

/// The delta has a crowd that is steered, a throw and a death, so it pins how both ends foresee.
fn add_frames(samples: &mut Samples) {
    let mut encoder = Encoder::new(5, crowded(0));
    encoder.advance(6, crowded(1), forces(1));
    samples.add_payload("survivor.Frame.key", &encoder.keyframe());
    let mut last = crowded(2);
    last.enemies.remove(0);
    last.enemies[0].stance = Stance::Poised;
    encoder.advance(7, last, forces(2));
    samples.add_payload("survivor.Frame.delta", &encoder.delta());
}

fn crowded(frame: u32) -> Snapshot {
    let mut crowded = snapshot();
    crowded.status.tick.0 += 3 * frame;
    for id in 10..20 + frame {
        let x = (id * 7 % 30 + frame * 2) as i32;
        crowded.enemies.push(EnemyView {
            at: Point::from_pixels(x, 3 * id as i32),
            is_struck: id % 4 == 0,
            ..enemy(id, 0, Stance::Walking)
        });
    }
    crowded
}

fn forces(frame: u32) -> Forces {
    let physics = Physics {
        reach: Point::from_pixels(528, 318),
        speeds: vec![200, 300, 400, 500],
        paces: [100, 55, 80, 100, 100, 100],
    };
    let throw = Throw {
        enemy: 12,
        tick: Tick(crowded(frame).status.tick.0 - 1),
        from: Pixel { x: 0, y: 20 },
        pixels: 26,
    };
    Forces {
        physics,
        throws: vec![throw],
    }
}

fn commands() -> Vec<Payload> {
    let to = Seat(2);
    let answers = [
        Answer::Pick(2),
        Answer::Reroll,
        Answer::Skip,
        Answer::Banish(1),
        Answer::Buy(3),
        Answer::Restock,
        Answer::ShopForMe,
        Answer::GiveGold { to },
        Answer::GiveRelic {
            to,
            relic: UpgradeId(40),
        },
        Answer::AcceptGift,
        Answer::DeclineGift,
    ];
    let answers = answers.map(|answer| Command::Answer { after: 300, answer });
    let pickings = [Picking::Now, Picking::Later, Picking::Auto].map(Command::SetPicking);
    let others = [
        Command::Vote(1),
        Command::Ready(true),
        Command::Ping(Point::new(-1, 300)),
    ];
    let all = answers.iter().chain(&pickings).chain(&others);
    all.map(Payload::of).collect()
}

fn setup() -> Setup {
    let text = "wrap=yes\nspawn=1,0\n[legend]\n~=water\n.=grass\n[grid]\n~..";
    let map = Map::parse(text, "m").unwrap().map;

    Setup {
        view: [960, 540],
        hero_radius: 1792,
        revival_reach: 40,
        has_ghosts: true,
        slots: Slots {
            weapons: 4,
            passives: 5,
            relics: 6,
        },
        prices: Prices {
            restock: 10,
            gift: 11,
            skip: 300,
        },
        run_twists: vec![TwistId(0)],
        hero_kinds: vec![HeroSetup {
            label: Label::new("knight", "Knight"),
            blurb: "b".into(),
            dash_name: "n".into(),
            dash_blurb: "d".into(),
        }],
        enemy_kinds: vec![EnemySetup {
            label: Label::new("bat", "Bat"),
            elite: true,
            is_boss: false,
            acts: true,
            demise: Demise::Flutter,
        }],
        pickup_kinds: vec![Label::new("heart", "Health")],
        upgrades: upgrades(),
        rarities: vec![RaritySetup {
            name: "Rare".into(),
            colour: "blue".into(),
        }],
        attacks: vec![AttackSetup {
            label: Label::new("a", "A"),
            action: Action::Pool,
            look: Look {
                sprite: None,
                colour: Some("ice".into()),
                sound: Some("chime".into()),
            },
        }],
        statuses: vec![StatusSetup {
            label: Label::new("s", "S"),
            colour: "gold".into(),
        }],
        combos: vec![ComboSetup {
            statuses: [StatusId(0), StatusId(1)],
            attack: AttackId(2),
        }],
        traits: vec!["Swift".into()],
        objectives: vec![ObjectiveSetup {
            label: Label::new("o", "O"),
            blurb: "b".into(),
            radius: Some(80),
        }],
        twists: vec![Role {
            label: Label::new("t", "T"),
            blurb: "b".into(),
        }],
        levels: vec![LevelSetup {
            map,
            steps: 7200,
            endless: false,
            scenery_seed: 77,
        }],
    }
}

fn upgrades() -> Vec<Upgrade> {
    let weapon = Class::Weapon {
        partner: UpgradeId(1),
        status: Some(StatusId(0)),
    };
    let of_class = |class| Upgrade {
        label: Label::new("u", "U"),
        class,
        cards: vec![Card {
            name: "c".into(),
            note: "n".into(),
            changes: vec!["1".into()],
            price: "p".into(),
            figures: vec!["2".into()],
        }],
        extras: vec!["e".into()],
    };
    [weapon, Class::Passive, Class::Gain, Class::Relic]
        .map(of_class)
        .into()
}

fn news(at: Pixel) -> News {
    News {
        herald: Some(Herald {
            text: "h".into(),
            tone: Tone::Triumph,
            since: Tick(7200),
        }),
        objective: Some(ObjectiveView {
            kind: ObjectiveId(0),
            spots: vec![at],
            destination: at,
            percent: 40,
            ends_at: Tick(9000),
        }),
        camp: Some(CampView {
            roads: [TwistId(1), TwistId(2)],
            seconds_left: Some(20),
        }),
        pings: vec![Ping {
            by: Seat(0),
            at,
            since: Tick(7100),
        }],
    }
}

fn hero() -> HeroView {
    HeroView {
        at: Point::new(-1000, 2000),
        motion: Motion {
            facing: [-127, 5],
            speed: 512,
            next_speed: 540,
            speed_wait: 9,
            dash_steps_left: 2,
            dash_wait: 200,
        },
        health: 90,
        present: true,
        shielded: false,
        shot_rank: 2,
        attack_targets: 3,
        attack_cooldown: 44,
        score: 5 << 32,
        kills: 6,
        gold: 25,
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
            road: Some(TwistId(1)),
            camera: Seat(0),
            roaming: Some(Point::new(9, -9)),
            level_ups: 4,
            experience: 200,
            chests: 3,
        },
        heroes: vec![hero()],
        builds: vec![build()],
        gems: vec![GemView { at, size: 2 }],
        zones: vec![ZoneView {
            cause: Cause::Attack(Seat(0), AttackId(4)),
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
            max_health: 400_000,
            phase: 1,
        }],
        elites: vec![EliteView {
            id: 2,
            traits: IdSet(5),
            health: 500,
            max_health: 70_000,
        }],
        news: news(at),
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
        enemies: vec![enemy(1, 10, Stance::Walking), enemy(2, 20, Stance::Walking)],
        shots: vec![ShotView {
            hero: Some(Seat(0)),
            attack: Some(AttackId(1)),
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
    let deal = Deal {
        upgrade: UpgradeId(1),
        rarity: RarityId(2),
    };
    Build {
        kind: 1,
        max_health: 130,
        dash: Some(Dash {
            steps: 12,
            speed: 1800,
            cooldown: 240,
        }),
        attack_cooldown: 600,
        held: vec![Held {
            upgrade: UpgradeId(1),
            rank: 2,
            extra: 12,
        }],
        stats: Stats::default(),
        rings: vec![Ring {
            attack: AttackId(1),
            blades: 2,
            radius: 52,
        }],
        offer: vec![deal],
        prize: Prize::Chest,
        owed: 2,
        answers: 3,
        picking: Picking::Later,
        tokens: Tokens {
            rerolls: 4,
            skips: 2,
            banishes: 3,
        },
        camper: Camper {
            wares: vec![Ware {
                deal,
                price: 35,
                is_sold: true,
            }],
            gift: Some(Gift {
                from: Seat(1),
                relic: UpgradeId(3),
            }),
            gold_from: Some(Seat(2)),
            vote: Some(1),
            is_ready: true,
        },
    }
}

fn effects(at: Pixel, from: Pixel) -> Effects {
    Effects {
        deaths: vec![Death {
            enemy: 1,
            at,
            kind: 1,
        }],
        wounds: vec![Wound { at, damage: 12 }],
        blasts: vec![Blast {
            cause: Cause::Storm(Seat(0)),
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

fn enemy(id: u32, x: i32, stance: Stance) -> EnemyView {
    EnemyView {
        id,
        kind: 1,
        at: Point::from_pixels(x, 8),
        stance,
        statuses: IdSet(id as u8),
        is_struck: stance == Stance::Poised,
    }
}
