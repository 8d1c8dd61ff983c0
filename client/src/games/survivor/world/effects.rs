//! This module keeps the effects that are playing: deaths, stains, blasts, damage numbers and captions.
//!
//! They are only for show, so they run by the window's clock and the server knows nothing of them.

use std::time::Instant;

use egui::Color32;
use hordehall_link::survivor::Scene;
use hordehall_shared::survivor::snapshot::{Blast, Collection, Pixel};

use super::animation::Animation;
use super::blasts::{draw_blast, scorches};
use super::canvas::Canvas;
use super::deaths::Corpse;
use super::stains::Stains;
use crate::art::Art;
use crate::art::palette::{BONE, GOLD};
use crate::profile::Preferences;

/// More effects at once would only hide the game.
const MAX_EFFECTS: usize = 420;
/// None of these begins while so many effects are playing, which leaves room for the followed hero's.
const MAX_EFFECTS_FOR_FRIENDS: usize = 300;
const MAX_EFFECTS_FOR_DEATHS: usize = 240;
const MAX_DAMAGE_NUMBERS: usize = 24;

/// The number of a hit that does at least this damage is gold.
const HEAVY_DAMAGE: u32 = 200;

#[derive(Default)]
pub(crate) struct Effects {
    playing: Vec<Effect>,
    stains: Stains,
}

struct Effect {
    kind: Kind,
    began: Instant,
    animation: Animation,
}

enum Kind {
    Death(Corpse),
    Blast(Blast),
    DamageNumber(u32),
    Caption(Caption),
}

/// A caption names a pickup that the followed hero has collected.
pub(crate) struct Caption {
    pub text: String,
    pub colour: Color32,
}

impl Effects {
    /// Moves the effects on to `now`, drops those that are over, and begins the scene's new ones.
    pub(super) fn update(
        &mut self,
        art: &Art,
        scene: &Scene,
        preferences: &Preferences,
        now: Instant,
    ) {
        self.playing.retain_mut(|effect| {
            let seconds = (now - effect.began).as_secs_f32();
            effect.animation.progress = seconds / effect.kind.seconds();
            effect.animation.progress < 1.0
        });

        // The kinds that matter most come first, as there may not be room for all.
        let collections = scene.effects.collections.iter();
        let captions = collections.filter_map(|each| Effect::caption(art, scene, each, now));
        self.add(captions, MAX_EFFECTS);

        self.stains.age(scene.tick);
        self.add_blasts(art, scene, now);
        self.add_deaths(art, scene, now);
        if preferences.damage_numbers {
            self.add_damage_numbers(scene, now);
        }
    }

    fn add_blasts(&mut self, art: &Art, scene: &Scene, now: Instant) {
        for &blast in &scene.effects.blasts {
            let is_a_friends = blast
                .cause
                .seat()
                .is_some_and(|seat| seat != scene.latest.status.camera);
            let limit = if is_a_friends {
                MAX_EFFECTS_FOR_FRIENDS
            } else {
                MAX_EFFECTS
            };
            self.add([Effect::new(Kind::Blast(blast), blast.at, now)], limit);
            if scorches(&scene.setup, blast.cause) {
                self.stains
                    .add_scorch(art, blast.at, blast.radius, scene.tick);
            }
        }
    }

    fn add_deaths(&mut self, art: &Art, scene: &Scene, now: Instant) {
        for death in &scene.effects.deaths {
            if let Some(corpse) = Corpse::of(art, scene, death) {
                let limit = if corpse.is_boss {
                    MAX_EFFECTS + 1
                } else {
                    MAX_EFFECTS_FOR_DEATHS
                };
                self.add([Effect::new(Kind::Death(corpse), death.at, now)], limit);
                self.stains.add_remains(art, &corpse, death.at, scene.tick);
            }
        }
    }

    fn add_damage_numbers(&mut self, scene: &Scene, now: Instant) {
        let is_number = |effect: &&Effect| matches!(effect.kind, Kind::DamageNumber(_));
        let showing = self.playing.iter().filter(is_number).count();
        let room = MAX_DAMAGE_NUMBERS.saturating_sub(showing);

        let wounds = scene.effects.wounds.iter().take(room);
        let numbers =
            wounds.map(|wound| Effect::new(Kind::DamageNumber(wound.damage), wound.at, now));
        self.add(numbers, MAX_EFFECTS);
    }

    /// Adds effects until `limit` are playing, of all kinds together.
    fn add(&mut self, effects: impl IntoIterator<Item = Effect>, limit: usize) {
        let room = limit.saturating_sub(self.playing.len());
        self.playing.extend(effects.into_iter().take(room));
    }

    pub(super) fn draw_stains(&self, canvas: &mut Canvas<'_>) {
        self.stains.draw(canvas);
    }

    pub(super) fn draw_deaths(&self, canvas: &mut Canvas<'_>) {
        for effect in &self.playing {
            if let Kind::Death(corpse) = effect.kind {
                corpse.draw(canvas, effect.animation);
            }
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas<'_>) {
        for effect in &self.playing {
            let animation = effect.animation;
            match effect.kind {
                Kind::Blast(blast) => draw_blast(canvas, animation, blast),
                Kind::DamageNumber(damage) => draw_damage_number(canvas, animation, damage),
                Kind::Death(_) | Kind::Caption(_) => {}
            }
        }
    }

    /// Returns the captions, which the HUD draws with its other text.
    pub(crate) fn captions(&self) -> impl Iterator<Item = (&Caption, Animation)> {
        self.playing.iter().filter_map(|effect| match &effect.kind {
            Kind::Caption(caption) => Some((caption, effect.animation)),
            _ => None,
        })
    }
}

impl Effect {
    fn new(kind: Kind, at: Pixel, now: Instant) -> Self {
        Self {
            kind,
            began: now,
            animation: Animation { at, progress: 0.0 },
        }
    }

    fn caption(art: &Art, scene: &Scene, collection: &Collection, now: Instant) -> Option<Self> {
        if collection.by != scene.latest.status.camera {
            return None;
        }
        let pickup = scene.setup.pickup_kinds.get(usize::from(collection.kind))?;
        let caption = Caption {
            text: pickup.text.clone(),
            colour: art.figure(&pickup.id).colour,
        };
        Some(Self::new(Kind::Caption(caption), collection.at, now))
    }
}

impl Kind {
    /// Returns how long an effect of this kind plays.
    fn seconds(&self) -> f32 {
        match self {
            Self::Blast(blast) if blast.from != blast.at => 0.22,
            Self::Blast(_) => 0.42,
            Self::Death(corpse) => corpse.seconds(),
            Self::DamageNumber(_) => 0.55,
            Self::Caption(_) => 1.4,
        }
    }
}

fn draw_damage_number(canvas: &mut Canvas<'_>, animation: Animation, damage: u32) {
    let [x, y] = canvas.camera.project(animation.at);
    let height = 10 + (animation.eased_progress() * 9.0) as i32;
    let colour = if damage >= HEAVY_DAMAGE { GOLD } else { BONE };
    canvas.number(damage, [x, y - height], colour);
}
