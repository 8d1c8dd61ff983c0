//! This module takes the half of a snapshot that is the same for every camera.

use super::Match;
use super::event::Event;
use super::hand::Prizes;
use super::hero::Hero;
use crate::survivor::action::Action;
use crate::survivor::ids::{AttackId, UpgradeId};
use crate::survivor::snapshot::{Build, Forces, Held, HeroView, Ring, Team, refill};
use crate::survivor::space::whole_pixels;
use crate::survivor::tuning::Tuning;

impl Match {
    /// Returns a view of each seat's hero. Everyone may know all of it, wherever the hero is.
    pub fn heroes(&self) -> Vec<HeroView> {
        self.hero_views().collect()
    }

    /// Writes over all of `team` but its receipts, its pulse and its forces.
    pub(in crate::survivor) fn show_team(&self, team: &mut Team) {
        self.show_team_without_builds(team);
        for (hero, build) in self.heroes.iter().zip(&mut team.builds) {
            show_build(hero, self.prizes, &self.campaign.tuning, build);
        }
    }

    /// Each seat gets a build, but that is left as it was.
    pub(super) fn show_team_without_builds(&self, team: &mut Team) {
        refill(&mut team.heroes, self.hero_views());
        team.builds.resize_with(self.heroes.len(), Build::default);
        team.bosses.clone_from(&self.notables.bosses);
        team.elites.clone_from(&self.notables.elites);

        let news = &mut team.news;
        copy_if_different(&mut news.herald, &self.herald);
        let old_spots = news.objective.take().map(|objective| objective.spots);
        news.objective = self.objective_view(old_spots.unwrap_or_default());
        news.camp = self.camp_view();
        news.pings.clone_from(&self.pings);
    }

    /// Returns what has moved the horde, in the steps that had these events.
    pub fn forces(&self, events: &[Event]) -> Forces {
        let mut forces = Forces::default();
        self.show_forces(events, &mut forces);
        forces
    }

    pub(in crate::survivor) fn show_forces(&self, events: &[Event], forces: &mut Forces) {
        let tuning = &self.campaign.tuning;
        let physics = &mut forces.physics;
        physics.reach = self.snapshot_reach();
        let speeds = self.speeds.of_kinds().take(tuning.enemies.len());
        refill(&mut physics.speeds, speeds);
        for (pace, status) in physics.paces.iter_mut().zip(&tuning.statuses) {
            *pace = status.pace.0;
        }

        let throws = events.iter().filter_map(|event| match *event {
            Event::Thrown(throw) => Some(throw),
            _ => None,
        });
        refill(&mut forces.throws, throws);
        let throws = &mut forces.throws;
        throws.sort_unstable_by_key(|throw| (throw.enemy, throw.tick.0));
    }

    fn hero_views(&self) -> impl Iterator<Item = HeroView> {
        let tuning = &self.campaign.tuning;
        self.heroes.iter().map(|hero| hero_view(hero, tuning))
    }
}

/// A derived `clone_from` allocates, even for a value that is there already.
fn copy_if_different<T: Clone + PartialEq>(copy: &mut T, original: &T) {
    if copy != original {
        *copy = original.clone();
    }
}

fn hero_view(hero: &Hero, tuning: &Tuning) -> HeroView {
    HeroView {
        at: hero.at,
        motion: hero.motion,
        health: hero.health,
        present: hero.present,
        shielded: hero.is_invulnerable(),
        shot_rank: hero.shot_rank,
        attack_targets: hero.storm_targets,
        attack_cooldown: hero.storm_cooldown,
        score: hero.score,
        kills: hero.kills,
        gold: hero.gold,
        revival_percent: hero.revival_percent(tuning),
    }
}

/// Writes over `build`, and keeps its lists' memory.
pub(super) fn show_build(hero: &Hero, won: Prizes, tuning: &Tuning, build: &mut Build) {
    let held = hero.held(tuning).map(|(upgrade, _)| Held {
        upgrade,
        rank: hero.ranks[upgrade.index()],
        extra: hero.extras[upgrade.index()],
    });
    let weapons = AttackId::all().take(tuning.weapons.len());
    let rings = weapons.filter_map(|weapon| ring_of(hero, weapon, tuning));
    refill(&mut build.held, held);
    refill(&mut build.rings, rings);
    build.offer.clone_from(&hero.hand.offer);
    copy_if_different(&mut build.camper, &hero.camper);

    build.kind = hero.kind;
    build.max_health = hero.max_health(tuning);
    build.dash = hero.mover(tuning).dash;
    build.attack_cooldown = hero.full_storm_cooldown(tuning);
    build.stats = hero.sheet.lasting;
    build.prize = hero.hand.prize;
    build.owed = hero.hand.owed(won);
    build.answers = hero.hand.answers;
    build.picking = hero.hand.picking;
    build.tokens = hero.hand.tokens;
}

/// Returns `None` unless the hero has this weapon and it is one that surrounds the hero.
fn ring_of(hero: &Hero, attack: AttackId, tuning: &Tuning) -> Option<Ring> {
    if !hero.holds(UpgradeId(attack.0)) {
        return None;
    }
    let figures = hero.figures(attack, tuning);
    match tuning.style(attack).action {
        Action::Orbit => Some(Ring {
            attack,
            blades: figures.count,
            radius: whole_pixels(figures.range.0),
        }),
        Action::Aura => Some(Ring {
            attack,
            blades: 0,
            radius: whole_pixels(figures.size.0),
        }),
        _ => None,
    }
}
