//! This module draws the enemies, from the back of the view to the front.

use egui::Color32;
use hordehall_link::survivor::{EnemyActor, Scene};
use hordehall_shared::survivor::Stance;
use hordehall_shared::survivor::space::{PIXEL, Point};

use super::canvas::Canvas;
use super::flinches::Flinches;
use super::pose::{Pose, Posture};
use crate::art::palette::{GOLD, RED};
use crate::art::{Art, Figure};
use crate::games::survivor::looks::named_colour;
use crate::picture::{Lighting, Sprite};

/// Each enemy's walk is ahead by up to this many steps, so that they do not march in step.
const WALK_STAGGER_STEPS: u32 = 22;
/// With more than this many flinching none flashes, as a whole crowd in white would dazzle.
const MAX_FLASHING: usize = 16;
const BOSS_LIGHT_RADIUS: i32 = 130;
const STEPS_PER_MOUND_FRAME: f64 = 6.0;
const STATUS_TINT: f32 = 0.8;

/// This is how one kind of enemy is drawn.
#[derive(Clone, Copy)]
struct Look<'a> {
    figure: &'a Figure,
    is_elite: bool,
    /// The enemy does more than to walk, so it stands in front of the crowd.
    is_prominent: bool,
}

/// An enemy that has a status takes on its colour, and wears its mark.
struct StatusLook {
    mark: Sprite,
    tint: Color32,
}

/// This holds the look of each kind, so that no figure is sought by its name for each enemy.
struct Looks<'a> {
    art: &'a Art,
    by_kind: Vec<Look<'a>>,
}

/// This holds what decides when an enemy is drawn.
#[derive(Clone, Copy)]
struct DrawOrder {
    is_prominent: bool,
    y: i32,
    /// This is the enemy's place in the scene's list.
    index: u32,
}

impl<'a> Looks<'a> {
    fn new(art: &'a Art, scene: &Scene) -> Self {
        let kinds = scene.setup.enemy_kinds.iter();
        let looks = kinds.map(|kind| Look {
            figure: art.figure(&kind.label.id),
            is_elite: kind.elite,
            is_prominent: kind.acts,
        });
        Self {
            art,
            by_kind: looks.collect(),
        }
    }

    /// An enemy of a kind that the server has not named gets the placeholder figure.
    fn of(&self, enemy: &EnemyActor) -> Look<'a> {
        match self.by_kind.get(usize::from(enemy.kind)) {
            Some(&look) => look,
            None => Look {
                figure: self.art.placeholder(),
                is_elite: false,
                is_prominent: false,
            },
        }
    }
}

pub(super) fn draw_horde(canvas: &mut Canvas<'_>, flinches: &Flinches) {
    let scene = canvas.scene;
    canvas.opacity = 1.0;
    for boss in &scene.latest.bosses {
        canvas.light(
            canvas.camera.project(boss.at),
            BOSS_LIGHT_RADIUS,
            RED.gamma_multiply(0.8),
        );
    }
    let looks = Looks::new(canvas.art, scene);

    let statuses = scene.setup.statuses.iter().map(|status| StatusLook {
        mark: canvas.art.figure(&status.label.id).frame(0),
        tint: Color32::WHITE.lerp_to_gamma(named_colour(&status.colour), STATUS_TINT),
    });
    let statuses: Vec<StatusLook> = statuses.collect();

    let enemies = scene.enemies.iter().zip(0..);
    let mut order: Vec<DrawOrder> = enemies
        .map(|(enemy, index)| DrawOrder {
            is_prominent: looks.of(enemy).is_prominent,
            y: enemy.at.y,
            index,
        })
        .collect();
    order.sort_unstable_by_key(|entry| (entry.is_prominent, entry.y, entry.index));

    for entry in &order {
        let enemy = &scene.enemies[entry.index as usize];
        if entry.is_prominent {
            canvas.picture.lighting = Lighting::None;
        }
        if enemy.stance == Stance::Buried {
            let frame = (scene.tick / STEPS_PER_MOUND_FRAME) as usize;
            canvas.sprite("mound", frame, canvas.camera.project(enemy.at));
        } else {
            draw_enemy(canvas, enemy, looks.of(enemy), &statuses, flinches);
        }
    }
}

fn draw_enemy(
    canvas: &mut Canvas<'_>,
    enemy: &EnemyActor,
    look: Look<'_>,
    statuses: &[StatusLook],
    flinches: &Flinches,
) {
    let scene = canvas.scene;
    let [x, y] = canvas.camera.project(enemy.at);
    let own_tick = scene.tick + f64::from(enemy.id % WALK_STAGGER_STEPS);

    let mut pose = Pose::walking([x, y], own_tick, faces_left(scene, enemy));
    let is_flinching = flinches.is_flinching(enemy.id, scene.tick);
    if is_flinching && canvas.is_flashing && (look.is_prominent || flinches.count <= MAX_FLASHING) {
        pose.posture = Posture::Flashing;
    } else if look.is_elite {
        pose.posture = Posture::Gilded;
    } else if is_flinching {
        pose.posture = Posture::Flinching;
    } else if enemy.heading == Point::ZERO {
        pose.posture = Posture::Hovering(0);
    }
    let status = enemy.statuses.pick(statuses).last();
    if let Some(status) = status {
        pose.tint = status.tint;
    }
    canvas.figure(look.figure, &pose);

    let head = y - look.figure.frame(0).height / 2;
    if let Some(status) = status {
        canvas
            .picture
            .put_centred(status.mark, [x + 5, head + 1], false, Color32::WHITE);
    }
    if look.is_elite {
        canvas.sprite("crown", 0, [x, head - 4]);
        if let Some(elite) = scene
            .latest
            .elites
            .iter()
            .find(|elite| elite.id == enemy.id)
        {
            let feet = y + look.figure.frame(0).height / 2;
            canvas.bar([x, feet + 2], elite.health, elite.max_health, GOLD);
        }
    }
}

fn faces_left(scene: &Scene, enemy: &EnemyActor) -> bool {
    // A small move may be a jostle, and then the camera's hero is the likeliest goal.
    if enemy.heading.x.abs() < PIXEL {
        enemy.at.x > scene.camera.x
    } else {
        enemy.heading.x < 0
    }
}
