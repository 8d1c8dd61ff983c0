//! This module draws the enemies, from the back of the view to the front.

use egui::Color32;
use hordehall_link::survivor::{EnemyActor, Scene};
use hordehall_shared::survivor::Stance;
use hordehall_shared::survivor::space::{PIXEL, Point};

use super::canvas::Canvas;
use super::pose::{Highlight, Pose};
use crate::art::palette::GOLD;
use crate::art::{Art, Figure};
use crate::games::survivor::looks::named_colour;
use crate::picture::Sprite;

/// A larger crowd hides the ground, and so its own shadows.
const MAX_ENEMIES_WITH_SHADOWS: usize = 3000;
/// Each enemy's walk is ahead by up to this many steps, so that they do not march in step.
const WALK_STAGGER_STEPS: u32 = 22;
/// An enemy that takes many hits would be white all the time, so it flashes only now and then.
const STEPS_PER_PROMINENT_FLASH: f64 = 24.0;
const PROMINENT_FLASH_STEPS: f64 = 3.0;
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

pub(super) fn draw_horde(canvas: &mut Canvas<'_>) {
    let scene = canvas.scene;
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
        if enemy.stance == Stance::Buried {
            let frame = (scene.tick / STEPS_PER_MOUND_FRAME) as usize;
            canvas.sprite("mound", frame, canvas.camera.project(enemy.at));
        } else {
            draw_enemy(canvas, enemy, looks.of(enemy), &statuses);
        }
    }
}

fn draw_enemy(
    canvas: &mut Canvas<'_>,
    enemy: &EnemyActor,
    look: Look<'_>,
    statuses: &[StatusLook],
) {
    let scene = canvas.scene;
    let [x, y] = canvas.camera.project(enemy.at);
    let own_tick = scene.tick + f64::from(enemy.id % WALK_STAGGER_STEPS);

    let mut pose = Pose::walking([x, y], own_tick, faces_left(scene, enemy));
    pose.has_shadow = scene.enemies.len() <= MAX_ENEMIES_WITH_SHADOWS;
    if enemy.heading == Point::ZERO {
        pose.bob = 0;
    }
    if canvas.allows_flashes && is_flashing(scene, enemy, look.is_prominent) {
        pose.highlight = Highlight::Flash;
    } else if look.is_elite {
        pose.highlight = Highlight::Gilded;
    }
    let status = enemy.statuses.pick(statuses).last();
    if let Some(status) = status {
        pose.tint = status.tint;
    }
    canvas.figure(look.figure, &pose);

    let head = y - look.figure.frame(0).height / 2 - pose.bob;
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

fn is_flashing(scene: &Scene, enemy: &EnemyActor, is_prominent: bool) -> bool {
    if !enemy.is_struck {
        return false;
    }
    !is_prominent || scene.tick % STEPS_PER_PROMINENT_FLASH < PROMINENT_FLASH_STEPS
}
