//! This module lets each enemy that does more than to walk take its turn: it changes phase, moves
//! by its own mind, and attacks.

use std::sync::Arc;

use super::Match;
use super::hero::fighting_positions;
use super::minds::{Manoeuvre, Mind};
use crate::survivor::horde::Enemy;
use crate::survivor::movement::Walker;
use crate::survivor::snapshot::Tone;
use crate::survivor::space::{PIXEL, Point};
use crate::survivor::stance::Stance;
use crate::survivor::tuning::{Ability, EnemyKind, GroundAttack, Length, Phase, Steps, Tuning};

/// Two enemies whose ids follow each other attack this many steps apart.
const STAGGER_STEPS: u32 = 37;
/// One enemy's abilities come this many steps apart.
const ABILITY_STAGGER_STEPS: u32 = 53;
/// An enemy that tunnels comes up once it is this near to a hero.
const SURFACING_DISTANCE: i32 = 10 * PIXEL;

/// This is one enemy in its turn.
struct Actor<'a> {
    index: usize,
    enemy: Enemy,
    kind: &'a EnemyKind,
    at: Point,
    mind: Mind,
    nearest_hero: Option<Point>,
}

impl<'a> Actor<'a> {
    fn is_within(&self, distance: Length) -> bool {
        let hero = self.nearest_hero;
        hero.is_some_and(|hero| hero.is_within(distance.0, self.at))
    }

    /// Returns `None` in a boss's first phase, and for any other enemy.
    fn phase(&self) -> Option<&'a Phase> {
        let later = usize::from(self.mind.phase).checked_sub(1)?;
        self.kind.boss.as_ref()?.phases.get(later)
    }
}

impl Match {
    pub(super) fn let_enemies_act(&mut self) {
        // A second handle lets the tuning be read while the match is changed.
        let campaign = Arc::clone(&self.campaign);
        let tuning = &campaign.tuning;
        let mut next = 0;
        while let Some(index) = self.horde.next_marked(next) {
            next = index + 1;
            self.update_statuses(index);
            let enemy = self.horde.enemy(index);
            if tuning.acting_kinds[usize::from(enemy.kind)] && enemy.is_alive() {
                self.act(index, tuning);
            } else {
                // A save has no marks, so one that has outlasted its statuses must not count.
                self.mark_unless_plain(index);
            }
        }
    }

    fn act(&mut self, index: usize, tuning: &Tuning) {
        let enemy = *self.horde.enemy(index);
        let kind = tuning.enemy(enemy.kind);
        let at = self.horde.position(index);
        if let Some(gun) = &kind.gun
            && self.is_due(enemy.id, gun.cooldown, 0)
        {
            self.fire_gun(gun, at);
        }
        if !kind.thinks() {
            return;
        }

        let mut actor = Actor {
            index,
            enemy,
            kind,
            at,
            mind: self.minds.of(enemy.id),
            nearest_hero: at.nearest(fighting_positions(&self.heroes)),
        };
        let old_mind = actor.mind;
        self.act_as_boss(&mut actor);
        if actor.mind.manoeuvre.is_none() {
            self.use_abilities(&mut actor, tuning);
        }
        let stance = match actor.mind.manoeuvre {
            Some(manoeuvre) => self.carry_on(&mut actor, manoeuvre),
            None => self.walk_as_usual(&actor, tuning),
        };
        self.horde.set_stance(index, stance);
        if actor.mind != old_mind {
            self.minds.set(actor.mind);
        }
    }

    /// The id staggers the attacks, which spares every enemy a timer.
    fn is_due(&self, id: u32, cooldown: Steps, delay: u32) -> bool {
        let phase = id.wrapping_mul(STAGGER_STEPS).wrapping_add(delay);
        self.tick.0.wrapping_add(phase).is_multiple_of(cooldown.0)
    }

    fn act_as_boss(&mut self, actor: &mut Actor<'_>) {
        let Some(boss) = &actor.kind.boss else {
            return;
        };
        let health_percent = u64::from(actor.enemy.health) * 100;
        if let Some(next) = boss.phases.get(usize::from(actor.mind.phase))
            && health_percent < u64::from(actor.enemy.max_health) * u64::from(next.below)
        {
            actor.mind.phase += 1;
            self.announce(next.herald.clone(), Tone::Threat);
            for &deed in &next.on_entry {
                self.do_deed(deed, actor.at, Some(&mut actor.mind));
            }
        }

        let phase = actor.phase();
        let cooldown = phase.map_or(boss.cooldown, |phase| phase.cooldown);
        let attacks = phase.map_or(&boss.attacks, |phase| &phase.attacks);
        if self.is_due(actor.enemy.id, cooldown, 0) {
            let turn = (self.tick.0 / cooldown.0) as usize;
            self.fire_boss_attack(attacks[turn % attacks.len()], actor.at);
        }
    }

    fn use_abilities(&mut self, actor: &mut Actor<'_>, tuning: &Tuning) {
        let of_traits = actor.mind.traits.pick(&tuning.traits);
        let abilities = (actor.kind.abilities.iter())
            .chain(of_traits.flat_map(|each| &each.abilities))
            .chain(actor.phase().into_iter().flat_map(|phase| &phase.abilities));
        for (
            nth,
            &Ability {
                every,
                within,
                deed,
            },
        ) in (0..).zip(abilities)
        {
            let delay = nth * ABILITY_STAGGER_STEPS;
            if self.is_due(actor.enemy.id, every, delay) && actor.is_within(within) {
                self.do_deed(deed, actor.at, Some(&mut actor.mind));
            }
        }
    }

    fn walk_as_usual(&mut self, actor: &Actor<'_>, tuning: &Tuning) -> Stance {
        if let Some(distance) = actor.kind.flees_within {
            if actor.is_within(distance) {
                self.flee(actor, tuning);
            }
            return Stance::Wary;
        }
        if actor
            .kind
            .keeps_off
            .is_some_and(|distance| actor.is_within(distance))
        {
            return Stance::Wary;
        }
        let mut traits = actor.mind.traits.pick(&tuning.traits);
        if traits.any(|each| each.swift) || actor.phase().is_some_and(|phase| phase.swift) {
            Stance::Swift
        } else {
            Stance::Walking
        }
    }

    /// An enemy that flees keeps to the ground as a hero does, so it can be cornered.
    fn flee(&mut self, actor: &Actor<'_>, tuning: &Tuning) {
        let Some(hero) = actor.nearest_hero else {
            return;
        };
        let statuses = actor.enemy.afflictions.statuses().pick(&tuning.statuses);
        let speed = statuses.fold(actor.kind.speed.0 as u64, |speed, each| each.pace.of(speed));
        let walker = Walker {
            speed: 0,
            radius: tuning.body.radius.0 as u16,
        };
        let speed = speed.min(u16::MAX.into()) as i32;
        let to = walker.rush(self.map(), actor.at, actor.at - hero, speed);
        self.move_by_mind(actor.index, to - actor.at);
    }

    fn carry_on(&mut self, actor: &mut Actor<'_>, manoeuvre: Manoeuvre) -> Stance {
        let Some(current) = &mut actor.mind.manoeuvre else {
            return Stance::Walking;
        };
        match current {
            Manoeuvre::Lunge { warning, .. } if *warning > 0 => {
                *warning -= 1;
                Stance::Poised
            }
            Manoeuvre::Lunge {
                steps, velocity, ..
            } if *steps > 0 => {
                *steps -= 1;
                self.move_by_mind(actor.index, *velocity);
                Stance::Rushing
            }
            Manoeuvre::Tunnel { .. } => {
                *current = self.tunnel(actor.index, actor.nearest_hero, manoeuvre);
                Stance::Buried
            }
            Manoeuvre::Surface { steps } if *steps > 0 => {
                *steps -= 1;
                Stance::Buried
            }
            Manoeuvre::Lunge { .. } | Manoeuvre::Surface { .. } => {
                actor.mind.manoeuvre = None;
                Stance::Walking
            }
        }
    }

    /// Returns what the enemy does next.
    fn tunnel(&mut self, index: usize, hero: Option<Point>, mut manoeuvre: Manoeuvre) -> Manoeuvre {
        let at = self.horde.position(index);
        let Manoeuvre::Tunnel {
            ref mut steps,
            speed,
            radius,
            warning,
            damage,
        } = manoeuvre
        else {
            return manoeuvre;
        };
        if let Some(hero) = hero
            && *steps > 0
            && !hero.is_within(SURFACING_DISTANCE, at)
        {
            *steps -= 1;
            self.move_by_mind(index, (hero - at).with_length(speed));
            return manoeuvre;
        }

        let mark = GroundAttack {
            radius: Length(radius),
            warning: Steps(warning),
            damage,
        };
        self.start_ground_attack(at, mark, 0);
        Manoeuvre::Surface { steps: warning }
    }

    /// The move waits for the horde's own, as the grid must stay true until then.
    fn move_by_mind(&mut self, index: usize, offset: Point) {
        self.scratch.moves.push((index, offset));
    }
}
