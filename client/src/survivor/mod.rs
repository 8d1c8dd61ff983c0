//! A survivor match on screen: keys go to the link, and its scene is drawn.

mod actors;
mod effects;
mod ground;
mod hud;
mod instruments;

use std::time::Instant;

use ggez::winit::keyboard::KeyCode;
use hordehall_link::survivor::{Play, Scene};
use hordehall_shared::games::Seat;
use hordehall_shared::protocol::Phase;
use hordehall_shared::survivor::Input;
use hordehall_shared::survivor::messages::Follow;
use hordehall_shared::survivor::space::Point;

use crate::art::Art;
use crate::screens::{Focus, GameScreen, Stay};
use crate::window::{Frame, Keyboard, Picture};
use actors::Actors;
pub(crate) use actors::Pose;
use effects::Effects;
pub(crate) use ground::draw_ground;
use instruments::Instruments;

#[derive(Default)]
pub(crate) struct MatchScreen {
    play: Play,
    actors: Actors,
    effects: Effects,
    instruments: Instruments,
}

impl GameScreen for MatchScreen {
    fn show(&mut self, frame: &mut Frame<'_>, stay: &Stay<'_>, has_keys: bool) -> Focus {
        self.play.steer(stay.link, frame.now, if has_keys { input(frame.keyboard) } else { Input::IDLE });
        let Some(mut scene) = self.play.scene(&stay.link.state()) else {
            return Focus::Game;
        };
        // A hero that was left over when its player was given another waits unseen for a newcomer.
        scene.heroes.retain(|hero| stay.room.holder(hero.seat).is_some());
        if frame.keyboard.was_pressed(KeyCode::Tab) && !frame.egui.text_edit_focused() {
            let backwards =
                frame.keyboard.is_down(KeyCode::ShiftLeft) || frame.keyboard.is_down(KeyCode::ShiftRight);
            next_hero(&scene, backwards).into_iter().for_each(|seat| stay.link.send_to_game(&Follow(seat)));
        }

        self.draw_world(frame.picture, &frame.look.art, &scene, frame.now);
        let camera = Camera::new(scene.camera, frame.picture);
        self.instruments.show(frame, stay.link, &scene, self.play.corrections());
        if !matches!(stay.room.phase, Phase::Finished(_)) {
            hud::show(frame, stay, &scene, camera, &self.effects);
        }
        Focus::Game
    }
}

impl MatchScreen {
    pub(crate) fn draw_world(&mut self, picture: &mut Picture, art: &Art, scene: &Scene, now: Instant) {
        picture.show_view(scene.setup.view);
        let camera = Camera::new(scene.camera, picture);
        self.effects.update(art, scene, now);
        draw_ground(picture, art, scene.map(), camera.top_left, scene.tick);
        self.actors.draw(picture, art, scene, camera);
        self.effects.draw(picture, art, camera);
    }
}

fn input(keyboard: &Keyboard) -> Input {
    use KeyCode::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, KeyA, KeyD, KeyS, KeyW, Space};
    let either = |letter, arrow| i8::from(keyboard.is_down(letter) || keyboard.is_down(arrow));
    let x = either(KeyD, ArrowRight) - either(KeyA, ArrowLeft);
    let y = either(KeyS, ArrowDown) - either(KeyW, ArrowUp);
    Input { attack: keyboard.is_down(Space), ..Input::towards(x, y) }
}

fn next_hero(scene: &Scene, backwards: bool) -> Option<Seat> {
    let mut seats: Vec<Seat> =
        scene.heroes.iter().filter(|hero| hero.view.present).map(|hero| hero.seat).collect();
    if backwards {
        seats.reverse();
    }
    let current = seats.iter().position(|&seat| seat == scene.latest.status.camera).unwrap_or(0);
    seats.into_iter().cycle().nth(current + 1)
}

/// Turns places in the world into pixels of the picture, in whole numbers so that nothing jitters.
#[derive(Clone, Copy)]
struct Camera {
    top_left: [i32; 2],
}

impl Camera {
    fn new(centre: Point, picture: &Picture) -> Self {
        Self::centred(centre, picture.size())
    }

    fn centred(centre: Point, [width, height]: [i32; 2]) -> Self {
        let [x, y] = centre.pixels();
        Self { top_left: [x - width / 2, y - height / 2] }
    }

    fn project(self, at: impl Into<Point>) -> [i32; 2] {
        let [x, y] = at.into().pixels();
        [x - self.top_left[0], y - self.top_left[1]]
    }
}

#[cfg(test)]
mod tests {
    use hordehall_shared::survivor::space::TILE;

    use super::*;

    #[test]
    fn the_followed_hero_is_on_the_centre_pixel_however_far_out() {
        for start in [0, 20_000 * TILE, -20_000 * TILE] {
            for units in (-2000..2000).step_by(37) {
                let hero = Point::new(start + units, units - start);
                assert_eq!(Camera::centred(hero, [960, 540]).project(hero), [480, 270]);
            }
        }
    }
}
