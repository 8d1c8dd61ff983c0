//! This module holds one hero's state, and works out its figures from its sheet.

use serde::{Deserialize, Serialize};

use super::attack::DamageSource;
use super::hand::Hand;
use super::sheet::{HeldRule, RuleOwner, Sheet};
use super::tallies::Tallies;
use crate::survivor::action::Action;
use crate::survivor::build::Camper;
use crate::survivor::ids::{AttackId, TwistId, UpgradeId};
use crate::survivor::motion::{Dash, Motion, Mover};
use crate::survivor::movement::Input;
use crate::survivor::space::Point;
use crate::survivor::stats::{Stat, Stats};
use crate::survivor::tuning::{Figures, HeroKind, Length, Steps, Tuning, UpgradeKind, percent_of};

/// This says where a hero's inputs come from.
#[derive(Debug, Default, Clone, Copy)]
pub(super) enum Controller {
    #[default]
    Player,
    /// The autopilot holds this input until its next decision.
    Autopilot { held: Input },
}

/// This says what has hurt a hero. Saves hold it as it is, so its variants keep their names.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Harm {
    /// An enemy of this kind has touched it.
    Enemy(u8),
    Shot,
    Blast,
}

/// Every cooldown here is the number of steps that are left to wait.
#[derive(Debug, Default, Clone)]
pub(super) struct Hero {
    pub kind: u8,
    pub at: Point,
    pub motion: Motion,
    /// The hero has not moved for this many steps.
    pub still_steps: u32,
    pub health: u32,
    /// The room says whether the hero's player is there. A save does not keep this.
    pub present: bool,
    /// The match has gone on without the hero for this many steps.
    pub steps_away: u32,
    pub controller: Controller,
    pub invulnerable_steps: u32,
    /// While the hero is down, this counts its friends' help in hundredths of a step.
    pub revival_progress: u32,
    pub shot_rank: u8,
    pub shot_cooldown: u32,
    pub storm_targets: u8,
    pub storm_cooldown: u32,
    pub combo_cooldown: u32,
    /// Each weapon has one entry.
    pub weapon_cooldowns: Vec<u32>,

    /// Each upgrade has one entry, which counts how often the hero has taken it.
    pub ranks: Vec<u8>,
    /// Each upgrade has one entry, which is what rare cards have added to it.
    pub extras: Vec<u32>,
    /// These are the match's twists.
    pub twists: Vec<TwistId>,
    pub rules: Vec<HeldRule>,
    /// Whoever changes the ranks, the extras or the twists must call [`Self::update_sheet`].
    pub sheet: Sheet,
    pub hand: Hand,
    pub gold: u32,
    pub camper: Camper,
    /// A relic that waits as a gift brings its cooldowns and its stacks along.
    pub gift_rules: Vec<HeldRule>,

    pub score: u64,
    pub kills: u32,
    pub revives: u32,
    pub last_harm: Option<Harm>,
    /// Each [`DamageSource`] has one total, at its index.
    pub damage_dealt: Vec<u64>,
    pub tallies: Tallies,
}

/// Returns where the heroes are whom the horde goes after.
pub(super) fn fighting_positions(heroes: &[Hero]) -> impl Iterator<Item = Point> + Clone {
    heroes
        .iter()
        .filter(|hero| hero.is_fighting())
        .map(|hero| hero.at)
}

impl Hero {
    pub(super) fn new(kind: u8, at: Point, twists: Vec<TwistId>, tuning: &Tuning) -> Self {
        let mut hero = Self {
            kind,
            present: true,
            storm_targets: tuning.storm.targets,
            weapon_cooldowns: vec![0; tuning.weapons.len()],
            ranks: vec![0; tuning.upgrade_count()],
            extras: vec![0; tuning.upgrade_count()],
            twists,
            damage_dealt: vec![0; DamageSource::all(tuning).count()],
            ..Self::default()
        };
        hero.hand.tokens = tuning.cards.tokens;
        let first_weapon = hero.kind(tuning).weapon;
        hero.ranks[first_weapon.index()] = 1;
        hero.update_sheet(tuning);
        hero.health = hero.max_health(tuning);
        hero.enter_level(at, tuning);
        hero
    }

    pub(super) fn enter_level(&mut self, at: Point, tuning: &Tuning) {
        self.at = at;
        self.motion = Motion::at_speed(self.speed(tuning));
        self.invulnerable_steps = tuning.body.invulnerable_on_arrival.0;
        self.revival_progress = 0;
        self.storm_cooldown = 0;
        self.tallies.is_hurt_in_level = false;
        self.tallies.revivals_in_level = 0;
    }

    pub(super) fn kind<'a>(&self, tuning: &'a Tuning) -> &'a HeroKind {
        &tuning.heroes[usize::from(self.kind)]
    }

    pub(super) fn is_down(&self) -> bool {
        self.health == 0
    }

    pub(super) fn is_fighting(&self) -> bool {
        self.present && !self.is_down()
    }

    /// Returns whether the hero follows its inputs, as a fighter or as a ghost.
    pub(super) fn is_active(&self, tuning: &Tuning) -> bool {
        self.present && (!self.is_down() || tuning.revival.ghost.is_some())
    }

    pub(super) fn is_bot(&self) -> bool {
        matches!(self.controller, Controller::Autopilot { .. })
    }

    pub(super) fn is_invulnerable(&self) -> bool {
        self.invulnerable_steps > 0
    }

    pub(super) fn keep_safe_for(&mut self, steps: u32) {
        self.invulnerable_steps = self.invulnerable_steps.max(steps);
    }

    pub(super) fn can_see(&self, point: Point, tuning: &Tuning) -> bool {
        tuning.view_from(self.at).contains(point)
    }

    pub(super) fn holds(&self, upgrade: UpgradeId) -> bool {
        self.ranks[upgrade.index()] > 0
    }

    pub(super) fn held<'a>(
        &self,
        tuning: &'a Tuning,
    ) -> impl Iterator<Item = (UpgradeId, UpgradeKind<'a>)> + Clone {
        let ids = UpgradeId::all().take(self.ranks.len());
        ids.filter(|&id| self.holds(id))
            .map(|id| (id, tuning.upgrade(id)))
    }

    pub(super) fn update_sheet(&mut self, tuning: &Tuning) {
        let mut stats = Stats::default();
        let mut owners = vec![RuleOwner::Hero(self.kind)];
        stats.add_all(&self.kind(tuning).bonuses, 1);

        for (id, kind) in self.held(tuning) {
            match kind {
                UpgradeKind::Weapon(_) => {}
                UpgradeKind::Passive(passive) => {
                    let by_rank = i32::from(passive.amount) * i32::from(self.ranks[id.index()]);
                    let extra = i32::try_from(self.extras[id.index()]).unwrap_or(i32::MAX);
                    stats.add(passive.stat, by_rank.saturating_add(extra));
                }
                UpgradeKind::Relic(relic) => {
                    stats.add_all(&relic.bonuses, 1);
                    owners.push(RuleOwner::Upgrade(id));
                }
            }
        }
        for &twist in &self.twists {
            stats.add_all(&tuning.twist(twist).bonuses, 1);
            owners.push(RuleOwner::Twist(twist));
        }

        self.rules = HeldRule::of(&owners, &self.rules, tuning);
        self.sheet.lasting = stats;
        self.sheet.apply_rules(&self.rules, tuning);
        self.health = self.health.min(self.max_health(tuning));
    }

    pub(super) fn stat(&self, stat: Stat) -> i32 {
        self.sheet.now.get(stat)
    }

    /// Returns 100 and a stat, for one that is in percent.
    pub(super) fn percent(&self, stat: Stat) -> u64 {
        self.sheet.now.percent(stat)
    }

    /// Raises a length, a speed or a time by the hero's bonus to a stat.
    pub(super) fn boosted(&self, units: i32, stat: Stat) -> i32 {
        (i64::from(units) * self.percent(stat) as i64 / 100) as i32
    }

    /// Shortens a cooldown by the hero's bonus to its rate of fire.
    pub(super) fn cooldown_at_fire_rate(&self, steps: u32) -> u32 {
        (u64::from(steps) * 100 / self.percent(Stat::FireRate)).max(1) as u32
    }

    /// Shortens a cooldown by as many percent as the hero has of a stat.
    fn shortened(&self, cooldown: Steps, stat: Stat) -> u32 {
        percent_of(cooldown.0, (100 - self.sheet.lasting.get(stat)) as u64)
    }

    pub(super) fn full_storm_cooldown(&self, tuning: &Tuning) -> u32 {
        match tuning.revival.ghost {
            Some(ghost) if self.is_down() => ghost.cooldown.0,
            _ => self.shortened(tuning.storm.cooldown, Stat::StormCooldown),
        }
    }

    pub(super) fn max_health(&self, tuning: &Tuning) -> u32 {
        let stats = &self.sheet.lasting;
        let base = u32::from(self.kind(tuning).health);
        let points = base.saturating_add_signed(stats.get(Stat::Health));
        percent_of(points, stats.percent(Stat::HealthPercent)).max(1)
    }

    pub(super) fn pickup_range(&self, tuning: &Tuning) -> i32 {
        self.boosted(tuning.body.pickup_range.0, Stat::PickupRange)
    }

    /// Returns the speed that the hero should have. Its motion may lag behind that.
    pub(super) fn speed(&self, tuning: &Tuning) -> u16 {
        let speed = self.boosted(self.kind(tuning).speed.0, Stat::Speed) as u64;
        match tuning.revival.ghost {
            Some(ghost) if self.is_down() => ghost.pace.of(speed) as u16,
            _ => speed as u16,
        }
    }

    pub(super) fn mover(&self, tuning: &Tuning) -> Mover {
        let dash = self.kind(tuning).dash.as_ref().map(|dash| Dash {
            steps: dash.lasts.0 as u8,
            speed: (dash.distance.0 / dash.lasts.0 as i32) as u16,
            cooldown: self.shortened(dash.cooldown, Stat::DashCooldown) as u16,
        });
        Mover {
            radius: tuning.body.radius.0 as u16,
            dash,
        }
    }

    /// Returns an attack's figures with the hero's bonuses, but for those to damage and fire rate.
    /// A weapon that the hero lacks has those of its first rank.
    pub(super) fn figures(&self, attack: AttackId, tuning: &Tuning) -> Figures {
        let plain = match tuning.attack(attack) {
            Some(attack) => attack.figures,
            None => {
                let ranks = &tuning.weapons[attack.index()].ranks;
                let rank = usize::from(self.ranks[attack.index()]).clamp(1, ranks.len());
                ranks[rank - 1]
            }
        };
        self.with_bonuses(plain, tuning.style(attack).action)
    }

    pub(super) fn with_bonuses(&self, mut figures: Figures, action: Action) -> Figures {
        figures.size = Length(self.boosted(figures.size.0, Stat::Area));
        if action == Action::Orbit {
            figures.range = Length(self.boosted(figures.range.0, Stat::Area));
        }
        // A bomb that flew for longer would be worse.
        if action != Action::Lob {
            let steps = self.boosted(figures.duration.0 as i32, Stat::Duration);
            figures.duration = Steps(steps as u32);
        }
        if figures.count > 0 {
            figures.count = figures.count.saturating_add(self.stat(Stat::Count) as u8);
        }
        figures
    }

    pub(super) fn count_down_timers(&mut self) {
        self.invulnerable_steps = self.invulnerable_steps.saturating_sub(1);
        self.shot_cooldown = self.shot_cooldown.saturating_sub(1);
        self.storm_cooldown = self.storm_cooldown.saturating_sub(1);
        self.combo_cooldown = self.combo_cooldown.saturating_sub(1);
        for cooldown in &mut self.weapon_cooldowns {
            *cooldown = cooldown.saturating_sub(1);
        }
    }

    /// This does not raise the fallen.
    pub(super) fn heal(&mut self, amount: u32, tuning: &Tuning) {
        if !self.is_down() {
            let healed = self.health.saturating_add(amount);
            self.health = healed.min(self.max_health(tuning));
        }
    }

    /// Heals as a heart or regeneration does, which some rules weaken.
    pub(super) fn mend(&mut self, amount: u32, tuning: &Tuning) {
        self.heal(percent_of(amount, self.percent(Stat::Healing)), tuning);
    }

    /// Gets up with so many percent of its health.
    pub(super) fn rise(&mut self, health_percent: u8, tuning: &Tuning) {
        let max_health = self.max_health(tuning);
        self.health = percent_of(max_health, health_percent.into()).clamp(1, max_health);
        self.revival_progress = 0;
        self.invulnerable_steps = tuning.body.invulnerable_on_arrival.0;
    }

    /// Returns whether the hero was hurt.
    pub(super) fn take_damage(&mut self, damage: u32, harm: Harm, tuning: &Tuning) -> bool {
        if !self.is_fighting() || self.is_invulnerable() {
            return false;
        }
        let damage = percent_of(damage, self.percent(Stat::DamageTaken));
        // Armour never stops all of a hit.
        let damage = damage.saturating_sub_signed(self.stat(Stat::Armour)).max(1);
        self.health = self.health.saturating_sub(damage);
        self.last_harm = Some(harm);
        self.tallies.is_hurt_in_level = true;
        self.invulnerable_steps = tuning.body.invulnerable_after_hit.0;
        true
    }

    pub(super) fn earn(&mut self, gold: u32) {
        let found = percent_of(gold, self.percent(Stat::Gold));
        self.gold = self.gold.saturating_add(found);
    }

    pub(super) fn record_damage(&mut self, source: DamageSource, damage: u32, tuning: &Tuning) {
        let total = &mut self.damage_dealt[source.index(tuning)];
        *total = total.saturating_add(damage.into());
    }

    pub(super) fn record_kill(&mut self, kind: u8, tuning: &Tuning) {
        self.kills = self.kills.saturating_add(1);
        self.score = self.score.saturating_add(tuning.enemy(kind).score.into());
        self.tallies.kills_by_kind.add_one(kind.into());
    }
}
