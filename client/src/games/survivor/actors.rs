//! Everything that stands on the ground: loot, the horde and heroes.

use egui::Color32;
use hordehall_link::survivor::{EnemyActor, HeroActor};
use hordehall_shared::survivor::space::{PIXEL, Point};

use super::Canvas;
use crate::art::palette::{self, BONE, INK, LIME, RED};
use crate::art::{Art, Figure};
use crate::picture::Picture;

const STEPS_PER_FRAME: f64 = 11.0;
/// A pickup blinks for this many steps before it goes.
const FADING: u32 = 240;

/// A larger crowd hides the ground, and so its own shadows.
const MAX_WITH_SHADOWS: usize = 3000;

/// How a figure stands just now.
pub(crate) struct Pose {
    at: [i32; 2],
    frame: usize,
    bob: i32,
    faces_left: bool,
    dress: Dress,
    has_shadow: bool,
}

#[derive(Clone, Copy)]
enum Dress {
    Plain,
    Flashing,
    Gilded,
}

impl Pose {
    pub(crate) fn walking(at: [i32; 2], tick: f64, faces_left: bool) -> Self {
        let frame = (tick / STEPS_PER_FRAME) as usize;
        Self {
            at,
            frame,
            bob: (frame % 2) as i32,
            faces_left,
            dress: Dress::Plain,
            has_shadow: true,
        }
    }

    fn standing(at: [i32; 2], faces_left: bool) -> Self {
        Self::walking(at, 0.0, faces_left)
    }

    pub(crate) fn draw(&self, picture: &mut Picture, art: &Art, figure: &Figure, tint: Color32) {
        let sprite = match self.dress {
            Dress::Plain => figure.frame(self.frame),
            Dress::Flashing => figure.flash(self.frame),
            Dress::Gilded => figure.gilded(self.frame),
        };
        let [x, y] = self.at;
        let width = sprite.width * 3 / 4;
        let under_feet = [x - width / 2, y + sprite.height / 2 - 4];
        if self.has_shadow {
            picture.put_stretched(
                art.shadow,
                under_feet,
                [width, art.shadow.height],
                INK.gamma_multiply(0.6),
            );
        }
        picture.put_centred(sprite, [x, y - self.bob], self.faces_left, tint);
    }
}

pub(super) fn draw_loot(canvas: &mut Canvas<'_>) {
    let art = canvas.art;
    let scene = canvas.scene;
    let gems = canvas.art.figure("gem");
    for gem in &scene.gems {
        let sprite = gems.frame(gem.size.min(3).into());
        canvas
            .picture
            .put_centred(sprite, canvas.camera.project(gem.at), false, Color32::WHITE);
    }
    for pickup in scene
        .pickups
        .iter()
        .filter(|pickup| pickup.steps_left > FADING || pickup.steps_left % 24 >= 6)
    {
        let kind = scene.setup.pickup_kinds.get(usize::from(pickup.kind));
        let figure = art.figure(kind.map_or("", |kind| &kind.id));
        let [x, y] = canvas.camera.project(pickup.at);
        canvas.disc([x, y - 2], 13, figure.colour.gamma_multiply(0.07));
        let bob = ((scene.tick / 12.0).sin() * 2.0).round() as i32 + 2;
        Pose {
            bob,
            ..Pose::standing([x, y], false)
        }
        .draw(canvas.picture, art, figure, Color32::WHITE);
    }
}

pub(super) fn draw_horde(canvas: &mut Canvas<'_>) {
    let art = canvas.art;
    let scene = canvas.scene;
    let kinds: Vec<(&Figure, bool)> = scene
        .setup
        .enemy_kinds
        .iter()
        .map(|kind| (art.figure(&kind.label.id), kind.elite))
        .collect();
    let kind_of = |enemy: &EnemyActor| {
        kinds
            .get(usize::from(enemy.kind))
            .copied()
            .unwrap_or_else(|| (art.figure(""), false))
    };
    let is_boss = |enemy: &EnemyActor| {
        scene
            .latest
            .bosses
            .iter()
            .any(|boss| boss.kind == enemy.kind)
    };
    // Elites and bosses stand out of the crowd.
    let mut order: Vec<(bool, i32, u32)> = (scene.enemies.iter().zip(0..))
        .map(|(enemy, nth)| (kind_of(enemy).1 || is_boss(enemy), enemy.at.y, nth))
        .collect();
    order.sort_unstable();
    for &(stands_out, _, nth) in &order {
        let enemy = &scene.enemies[nth as usize];
        let (figure, is_elite) = kind_of(enemy);
        let [x, y] = canvas.camera.project(enemy.at);
        // A small move may be a jostle, and then the camera's hero is the likeliest goal.
        let faces_left = if enemy.heading.x.abs() < PIXEL {
            enemy.at.x > scene.camera.x
        } else {
            enemy.heading.x < 0
        };
        let pose = Pose::walking([x, y], scene.tick + f64::from(enemy.id % 22), faces_left);
        let bob = if enemy.heading == Point::ZERO {
            0
        } else {
            pose.bob
        };
        // Those that take many hits would be white all the time.
        let flashes = canvas.flashes && enemy.wound > 0 && (!stands_out || scene.tick % 24.0 < 3.0);
        let dress = match (flashes, is_elite) {
            (true, _) => Dress::Flashing,
            (false, true) => Dress::Gilded,
            (false, false) => Dress::Plain,
        };
        Pose {
            bob,
            dress,
            has_shadow: order.len() <= MAX_WITH_SHADOWS,
            ..pose
        }
        .draw(canvas.picture, art, figure, Color32::WHITE);
        if is_elite {
            canvas.figure("crown", 0, [x, y - figure.frame(0).height / 2 - 4 - bob]);
        }
    }
}

#[derive(Default)]
pub(super) struct Actors {
    /// By seat. A hero who stops keeps facing the way it went.
    facing_left: Vec<bool>,
}

impl Actors {
    pub(super) fn draw_heroes(&mut self, canvas: &mut Canvas<'_>) {
        let scene = canvas.scene;
        self.facing_left.resize(scene.latest.heroes.len(), false);
        let mut heroes: Vec<&HeroActor> = scene.heroes.iter().collect();
        heroes.sort_by_key(|hero| {
            (
                hero.view.is_fighting(),
                hero.seat == scene.latest.status.camera,
                hero.at.y,
            )
        });
        // As the crowd thickens, a pool of shade with a bright rim sets each apart.
        let crowding = ((scene.enemies.len() as f32 - 300.0) / 700.0).clamp(0.0, 1.0);
        for hero in heroes
            .iter()
            .filter(|hero| hero.view.present && crowding > 0.0)
        {
            let at = canvas.camera.project(hero.at);
            canvas.disc(at, 25, INK.gamma_multiply(0.93 * crowding.sqrt()));
            canvas.circle(at, 22.0, (1.5, 0.0), BONE.gamma_multiply(crowding));
            canvas.circle(
                at,
                20.0,
                (1.5, 0.0),
                palette::player(hero.seat).gamma_multiply(crowding),
            );
        }
        for hero in heroes {
            let faces_left = &mut self.facing_left[hero.seat.index()];
            if hero.heading.x != 0 {
                *faces_left = hero.heading.x < 0;
            }
            draw_hero(
                canvas,
                hero,
                Pose::standing(canvas.camera.project(hero.at), *faces_left),
            );
        }
    }
}

fn draw_hero(canvas: &mut Canvas<'_>, hero: &HeroActor, standing: Pose) {
    let art = canvas.art;
    let scene = canvas.scene;
    let view = hero.view;
    let [x, y] = standing.at;
    let tint = if view.present {
        Color32::WHITE
    } else {
        Color32::WHITE.gamma_multiply(0.2)
    };
    if view.present {
        canvas
            .picture
            .put_centred(art.ring, [x, y + 9], false, palette::player(hero.seat));
    }
    if view.health == 0 {
        if view.present && scene.heroes.iter().any(|friend| friend.view.is_fighting()) {
            canvas.circle(
                [x, y],
                scene.setup.revival_reach.into(),
                (7.0, (scene.tick / 900.0).fract() as f32),
                LIME,
            );
            canvas.gauge([x, y + 16], (view.revival_percent.into(), 100), LIME);
        }
        return Pose::standing([x, y + 4], false).draw(
            canvas.picture,
            art,
            art.figure("grave"),
            tint,
        );
    }
    let pose = if hero.heading == Point::ZERO {
        standing
    } else {
        Pose::walking([x, y], scene.tick * 1.4, standing.faces_left)
    };
    let max_health = scene
        .latest
        .build(hero.seat)
        .map_or(view.health, |build| build.max_health);
    let is_wounded = view.present && view.health < max_health;
    // A new hero is shielded too, and has not been hit.
    let flashes = canvas.flashes && is_wounded && view.shielded && scene.tick % 10.0 < 4.0;
    let dress = if flashes {
        Dress::Flashing
    } else {
        Dress::Plain
    };
    Pose { dress, ..pose }.draw(
        canvas.picture,
        art,
        art.player(hero.seat, scene.kind_of(hero.seat)),
        tint,
    );
    if is_wounded {
        canvas.gauge([x, y + 16], (view.health, max_health), RED);
    }
}
