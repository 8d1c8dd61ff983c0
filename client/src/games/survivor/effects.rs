//! Bursts, lightning, numbers and captions. They are only for show, so they live in the window alone.

use std::time::Instant;

use egui::Color32;
use hordehall_link::survivor::Scene;
use hordehall_shared::survivor::snapshot::{Blast, Cause, Collection, Death, Pixel};

use super::Canvas;
use super::shapes::{beside, between};
use crate::art::palette::*;
use crate::art::{Art, scatter};
use crate::profile::Preferences;

/// More at once would only hide the game. Numbers give way first, and then bursts.
const MAX_EFFECTS: usize = 400;
const MAX_WITH_BURSTS: usize = 250;
const MAX_NUMBERS: usize = 40;

#[derive(Default)]
pub(super) struct Effects(Vec<Effect>);

struct Effect {
    kind: Kind,
    at: Pixel,
    began: Instant,
    /// From 0 at its start to 1 at its end.
    progress: f32,
}

enum Kind {
    Burst(Color32),
    Blast(Blast),
    Number(u16),
    Caption(String, Color32),
}

impl Kind {
    fn seconds(&self) -> f32 {
        match self {
            Self::Blast(Blast {
                cause: Cause::SPARK,
                ..
            }) => 0.2,
            Self::Burst(_) | Self::Blast(_) => 0.42,
            Self::Number(_) => 0.55,
            Self::Caption(..) => 1.4,
        }
    }
}

impl Effects {
    pub(super) fn update(
        &mut self,
        art: &Art,
        scene: &Scene,
        preferences: &Preferences,
        now: Instant,
    ) {
        self.0.retain_mut(|effect| {
            effect.progress = (now - effect.began).as_secs_f32() / effect.kind.seconds();
            effect.progress < 1.0
        });
        let setup = &scene.setup;
        let new = &scene.effects;
        let caption = |got: &Collection| {
            let kind = setup
                .pickup_kinds
                .get(usize::from(got.kind))
                .filter(|_| got.by == scene.latest.status.camera)?;
            Some((
                got.at,
                Kind::Caption(kind.text.clone(), art.figure(&kind.id).colour),
            ))
        };
        let burst = |death: &Death| {
            let kind = setup.enemy_kinds.get(usize::from(death.kind))?;
            Some((death.at, Kind::Burst(art.figure(&kind.label.id).colour)))
        };
        self.add(new.collections.iter().filter_map(caption), MAX_EFFECTS, now);
        self.add(
            new.blasts
                .iter()
                .map(|&blast| (blast.at, Kind::Blast(blast))),
            MAX_EFFECTS,
            now,
        );
        self.add(new.deaths.iter().filter_map(burst), MAX_WITH_BURSTS, now);

        if preferences.damage_numbers && scene.is_fresh {
            let shown = self
                .0
                .iter()
                .filter(|effect| matches!(effect.kind, Kind::Number(_)))
                .count();
            let wounds = scene
                .enemies
                .iter()
                .filter(|enemy| enemy.wound > 0)
                .map(|enemy| (enemy.at.into(), enemy.wound));
            let hits = new
                .deaths
                .iter()
                .map(|death| (death.at, death.damage))
                .chain(wounds);
            let numbers = hits
                .filter(|&(_, damage)| damage > 0)
                .map(|(at, damage)| (at, Kind::Number(damage)));
            self.add(
                numbers.take(MAX_NUMBERS.saturating_sub(shown)),
                MAX_EFFECTS,
                now,
            );
        }
    }

    fn add(&mut self, new: impl Iterator<Item = (Pixel, Kind)>, up_to: usize, now: Instant) {
        let new = new.take(up_to.saturating_sub(self.0.len()));
        self.0.extend(new.map(|(at, kind)| Effect {
            kind,
            at,
            began: now,
            progress: 0.0,
        }));
    }

    pub(super) fn draw(&self, canvas: &mut Canvas<'_>) {
        for effect in &self.0 {
            let [x, y] = canvas.camera.project(effect.at);
            match effect.kind {
                Kind::Burst(colour) => effect.draw_sparks(canvas, 20.0, colour),
                Kind::Blast(blast) => effect.draw_blast(canvas, blast),
                Kind::Number(damage) => {
                    let colour = if damage >= 50 { GOLD } else { BONE };
                    canvas.number(damage, [x, y - 10 - (effect.spread() * 9.0) as i32], colour);
                }
                Kind::Caption(..) => {}
            }
        }
    }

    /// Each caption's place, text, colour and progress. They are drawn with the other text.
    pub(super) fn captions(&self) -> impl Iterator<Item = (Pixel, &str, Color32, f32)> {
        self.0.iter().filter_map(|effect| match &effect.kind {
            Kind::Caption(text, colour) => {
                Some((effect.at, text.as_str(), *colour, effect.progress))
            }
            _ => None,
        })
    }
}

impl Effect {
    /// Fast at first, then settling.
    fn spread(&self) -> f32 {
        1.0 - (1.0 - self.progress).powi(3)
    }

    /// From 0 to 1.
    fn luck(&self, nth: i32) -> f32 {
        (scatter(self.at.x, self.at.y, nth as u32) % 1000) as f32 / 1000.0
    }

    fn draw_sparks(&self, canvas: &mut Canvas<'_>, reach: f32, colour: Color32) {
        let at = canvas.camera.project(self.at);
        let size = 4 - (self.progress * 4.0) as i32;
        for nth in 0..9 {
            let distance = reach * (0.35 + 0.65 * self.luck(nth + 9)) * self.spread();
            let colour = if nth % 4 == 0 { BONE } else { colour };
            canvas.dot(
                beside(at, (nth as f32 + self.luck(nth)) / 9.0, distance),
                size,
                colour,
            );
        }
    }

    fn draw_blast(&self, canvas: &mut Canvas<'_>, blast: Blast) {
        let at = canvas.camera.project(blast.at);
        let fading = 1.0 - self.progress;
        let colour = match blast.cause {
            Cause::SPARK => {
                return self.draw_bolt(canvas, canvas.camera.project(blast.from), 3, GOLD);
            }
            Cause::ENEMY => DANGER,
            Cause::BOMB => ORANGE,
            Cause::REVIVAL => LIME,
            _ => ICE,
        };
        let reach = f32::from(blast.radius.max(20)) * self.spread();
        canvas.circle(at, reach, (3.0, 0.0), colour.gamma_multiply(fading));
        if canvas.flashes {
            canvas.disc(
                at,
                reach as i32,
                colour.gamma_multiply(0.22 * fading * fading),
            );
        }
        self.draw_sparks(canvas, blast.radius.into(), colour);
        if blast.cause == Cause::STORM && self.progress < 0.5 {
            self.draw_bolt(canvas, [at[0] + 20, at[1] - 150], 5, ICE);
        }
    }

    /// A jagged line with a white core.
    fn draw_bolt(&self, canvas: &mut Canvas<'_>, from: [i32; 2], width: i32, colour: Color32) {
        let to = canvas.camera.project(self.at);
        let kinks = ((to[0] - from[0]).abs().max((to[1] - from[1]).abs()) / 16).clamp(2, 12);
        let kink = |nth: i32| {
            let stray = if nth % kinks == 0 {
                0.0
            } else {
                2.0 + width as f32
            };
            beside(
                between(from, to, nth as f32 / kinks as f32),
                self.luck(nth),
                stray,
            )
        };
        for (width, colour) in [(width, colour), (width / 2, BONE)] {
            for nth in 0..kinks {
                canvas.line(kink(nth), kink(nth + 1), width, colour);
            }
        }
    }
}
