//! A hero: what it is made of, how it moves, and what hurts it.

use super::{Match, Means};
use crate::games::Seat;
use crate::protocol::Label;
use crate::survivor::space::{PIXEL, Point, Rect};
use crate::survivor::time::STEPS_PER_SECOND;
use crate::survivor::tuning::{HeroKind, Stat, Tuning, percent_of};
use crate::survivor::{Gait, Input, MAX_HEROES, autopilot};

const MENDING_STEPS: u32 = 5 * STEPS_PER_SECOND;
/// An autopilot looks ten times a second, which is about as fast as a person reacts.
const STEPS_PER_LOOK: u32 = 6;

#[derive(Debug, Default, Clone)]
pub(super) struct Hero {
    pub kind: u8,
    pub at: Point,
    /// 0 means down.
    pub health: u16,
    /// Whether its player is in the room. The room says so; a save does not keep it.
    pub present: bool,
    /// What it does until its next look, if it plays itself.
    pub autopilot: Option<Input>,
    /// Steps for which nothing can hurt it.
    pub mercy: u32,
    /// While it is down: in hundredths of a step of a friend's help.
    pub revival: u32,
    pub shot_rank: u8,
    pub shot_cooldown: u32,
    pub attack_targets: u8,
    pub attack_cooldown: u32,
    /// By upgrade.
    pub ranks: Vec<u8>,
    /// By weapon.
    pub cooldowns: Vec<u32>,
    pub offer: Vec<u8>,
    pub picks: u16,
    pub score: u32,
    pub kills: u32,
    pub revives: u32,
    /// By the straight shot, the storm, and then each weapon.
    pub damage: Vec<u64>,
}

/// What a hero has done, for the results.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Deeds {
    pub kind: Label,
    pub score: u32,
    pub kills: u32,
    pub revives: u32,
    /// By all that has dealt any, most first.
    pub damage: Vec<(Label, u64)>,
}

impl Hero {
    pub(super) fn new(kind: u8, at: Point, tuning: &Tuning) -> Self {
        let mut hero = Self {
            kind,
            present: true,
            attack_targets: tuning.area_attack.targets,
            ranks: vec![0; tuning.upgrades()],
            cooldowns: vec![0; tuning.weapons.len()],
            damage: vec![0; 2 + tuning.weapons.len()],
            ..Self::default()
        };
        if let Some(weapon) = tuning.upgrade(&hero.kind(tuning).weapon) {
            hero.ranks[weapon] = 1;
        }
        hero.arrive(at, tuning);
        hero
    }

    pub(super) fn arrive(&mut self, at: Point, tuning: &Tuning) {
        (self.at, self.health) = (at, self.max_health(tuning));
        self.mercy = tuning.body.arrival_mercy.0;
        self.revival = 0;
        self.attack_cooldown = 0;
    }

    fn kind<'a>(&self, tuning: &'a Tuning) -> &'a HeroKind {
        &tuning.heroes[usize::from(self.kind)]
    }

    pub(super) fn is_fighting(&self) -> bool {
        self.present && self.health > 0
    }

    /// What its kind and its passives add to a stat.
    pub(super) fn bonus(&self, stat: Stat, tuning: &Tuning) -> u16 {
        let passives = tuning
            .passives
            .iter()
            .zip(&self.ranks[tuning.weapons.len()..]);
        let amounts = passives
            .filter(|(passive, _)| passive.stat == stat)
            .map(|(passive, &rank)| passive.amount.saturating_mul(rank.into()));
        amounts
            .chain(self.kind(tuning).gifts.get(&stat).copied())
            .fold(0, u16::saturating_add)
    }

    /// A length or a speed, with its bonus in percent. At most four times as much.
    pub(super) fn boosted(&self, units: i32, stat: Stat, tuning: &Tuning) -> i32 {
        units * (100 + i32::from(self.bonus(stat, tuning).min(300))) / 100
    }

    /// A weapon's cooldown, at this hero's rate of fire.
    pub(super) fn hastened(&self, steps: u32, tuning: &Tuning) -> u32 {
        (steps * 100 / (100 + u32::from(self.bonus(Stat::Rate, tuning)))).max(1)
    }

    pub(super) fn max_health(&self, tuning: &Tuning) -> u16 {
        self.kind(tuning)
            .health
            .saturating_add(self.bonus(Stat::Health, tuning))
    }

    pub(super) fn storm_cooldown(&self, tuning: &Tuning) -> u32 {
        tuning.area_attack.cooldown.0 * u32::from(100 - self.bonus(Stat::Storm, tuning).min(90))
            / 100
    }

    pub(super) fn gait(&self, tuning: &Tuning) -> Gait {
        Gait {
            speed: self.boosted(self.kind(tuning).speed.0, Stat::Speed, tuning) as u16,
            radius: tuning.body.radius.0 as u16,
        }
    }

    pub(super) fn heal(&mut self, amount: u16, tuning: &Tuning) {
        self.health = self
            .health
            .saturating_add(amount)
            .min(self.max_health(tuning));
    }

    pub(super) fn note_damage(&mut self, with: Means, damage: u16) {
        let total = &mut self.damage[match with {
            Means::Shot => 0,
            Means::Storm => 1,
            Means::Weapon(weapon) => 2 + usize::from(weapon),
        }];
        *total = total.saturating_add(damage.into());
    }
}

impl Match {
    pub(super) fn with_autopilots(&mut self, given: &[Input]) -> [Input; MAX_HEROES] {
        let mut inputs = std::array::from_fn(|seat| given.get(seat).copied().unwrap_or_default());
        for (seat, input) in Seat::all().zip(&mut inputs).take(self.heroes.len()) {
            let Some(held) = self.heroes[seat.index()].autopilot else {
                continue;
            };
            *input = held;
            if (self.tick.0 + u32::from(seat.0)).is_multiple_of(STEPS_PER_LOOK) {
                let tuning = &self.campaign.tuning;
                let gait = self.heroes[seat.index()].gait(tuning);
                *input = autopilot::steer_on(
                    self.map(),
                    gait,
                    tuning.weapons.len(),
                    &self.snapshot(seat, &[]),
                    seat,
                );
                self.heroes[seat.index()].autopilot = Some(Input {
                    x: input.x,
                    y: input.y,
                    ..Input::IDLE
                });
            }
        }
        inputs
    }

    pub(super) fn move_heroes(&mut self, inputs: &[Input]) {
        let tuning = &self.campaign.tuning;
        let map = &self.campaign.maps[self.level];
        for (hero, &input) in self
            .heroes
            .iter_mut()
            .zip(inputs)
            .filter(|(hero, _)| hero.is_fighting())
        {
            hero.at = hero.gait(tuning).walk(map, hero.at, input);
            for timer in [
                &mut hero.mercy,
                &mut hero.shot_cooldown,
                &mut hero.attack_cooldown,
            ]
            .into_iter()
            .chain(&mut hero.cooldowns)
            {
                *timer = timer.saturating_sub(1);
            }
            if self.tick.0.is_multiple_of(MENDING_STEPS) {
                hero.heal(hero.bonus(Stat::Mending, tuning), tuning);
            }
        }
    }

    /// Of all the enemies that touch a hero, the one that hits hardest counts.
    pub(super) fn hurt_touched_heroes(&mut self) {
        for seat in 0..self.heroes.len() {
            let at = self.heroes[seat].at;
            let tuning = &self.campaign.tuning;
            let radius = tuning.body.radius.0;
            let near = self
                .horde
                .within(Rect::at(at).grown(radius + tuning.largest_enemy_radius()));
            let blows = near.filter_map(|index| {
                let kind = tuning.enemy(self.horde.enemy(index).kind);
                self.horde
                    .position(index)
                    .is_within(radius + kind.radius.0, at)
                    .then_some(kind.damage)
            });
            if let Some(damage) = blows.max() {
                self.hurt(seat, damage);
            }
        }
    }

    /// Armour never stops all of a hit.
    pub(super) fn hurt(&mut self, seat: usize, damage: u16) {
        let has_friends = self.heroes.iter().filter(|hero| hero.present).count() > 1;
        let team = if has_friends {
            self.campaign.tuning.horde.damage_percent_with_friends
        } else {
            100
        };
        let damage = percent_of(
            damage,
            u64::from(self.difficulty().damage) * u64::from(team) * self.fury_percent() / 10_000,
        );
        let hero = &mut self.heroes[seat];
        let tuning = &self.campaign.tuning;
        if hero.is_fighting() && hero.mercy == 0 {
            hero.health = hero.health.saturating_sub(
                damage
                    .saturating_sub(hero.bonus(Stat::Armour, tuning))
                    .max(1),
            );
            hero.mercy = tuning.body.mercy.0;
        }
    }

    /// The straight shot and the storm have no cards, so they grow with the team instead.
    pub(super) fn blow(&self, by: Seat, with: Means, damage: u16) -> super::Blow {
        let tuning = &self.campaign.tuning;
        let growth = match with {
            Means::Weapon(_) => 0,
            _ => u64::from(self.level_ups) * u64::from(tuning.experience.damage_percent),
        };
        let percent = 100 + growth + u64::from(self.heroes[by.index()].bonus(Stat::Damage, tuning));
        super::Blow {
            by,
            with,
            damage: percent_of(damage, percent),
        }
    }

    /// By seat.
    pub fn deeds(&self) -> Vec<Deeds> {
        let tuning = &self.campaign.tuning;
        let deeds = |hero: &Hero| {
            let weapons = tuning
                .weapons
                .iter()
                .map(|weapon| Label::new(&weapon.id, &weapon.name));
            let means = [
                Label::new("haste", "Straight shot"),
                Label::new("storm", "Storm"),
            ]
            .into_iter()
            .chain(weapons);
            let mut damage: Vec<_> = means
                .zip(hero.damage.iter().copied())
                .filter(|&(_, dealt)| dealt > 0)
                .collect();
            damage.sort_by_key(|&(_, dealt)| std::cmp::Reverse(dealt));
            let kind = Label::new(&hero.kind(tuning).id, &hero.kind(tuning).name);
            Deeds {
                kind,
                score: hero.score,
                kills: hero.kills,
                revives: hero.revives,
                damage,
            }
        };
        self.heroes.iter().map(deeds).collect()
    }

    /// A spot of its own for each seat. It is reached by walking, so it is never across water.
    pub(super) fn place_beside(&self, anchor: Point, seat_index: usize) -> Point {
        const WAYS: [(i8, i8); 8] = [
            (1, 0),
            (-1, 0),
            (0, 1),
            (0, -1),
            (1, 1),
            (-1, -1),
            (1, -1),
            (-1, 1),
        ];
        const STEPS_PER_RING: usize = 24;
        let (x, y) = WAYS[(seat_index + WAYS.len() - 1) % WAYS.len()];
        let gait = Gait {
            speed: 2 * PIXEL as u16,
            radius: self.campaign.tuning.body.radius.0 as u16,
        };
        let steps = seat_index.div_ceil(WAYS.len()) * STEPS_PER_RING;
        (0..steps).fold(anchor, |at, _| {
            gait.walk(self.map(), at, Input::towards(x, y))
        })
    }
}
