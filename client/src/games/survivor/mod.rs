//! A survivor match on screen: keys go to the link, and its scene is drawn.

mod actors;
mod armoury;
mod backdrop;
mod bench;
mod cues;
mod effects;
mod ground;
mod hud;
mod instruments;
mod maps;
mod shapes;
mod viewpoint;

use std::time::Instant;

use hordehall_link::State;
use hordehall_link::survivor::{Play, Scene};
use hordehall_shared::games::Seat;
use hordehall_shared::protocol::{ClientMessage, Phase};
use hordehall_shared::survivor::space::Point;
use hordehall_shared::survivor::{self, Campaign, Input};

use crate::art::Art;
use crate::frame::Frame;
use crate::game_screen::{FeaturedGame, Focus, GameEntry, GameScreen, RoomContext};
use crate::picture::Picture;
use crate::profile::{Control, Preferences};
use actors::Actors;
use backdrop::Chase;
pub(crate) use bench::HordeBench;
use cues::Cues;
use effects::Effects;
use ground::draw_ground;
use hud::{Cards, Coach, Hud};
use instruments::Instruments;
use maps::MapsPage;
pub(crate) use maps::choose_map;
use viewpoint::Viewpoint;

pub(crate) const ENTRY: GameEntry = GameEntry {
    new_lobby_page: Some(|| Box::new(MapsPage)),
    subscriptions: &[ClientMessage::WatchMaps],
    preview_options: Some(maps::preview_chosen),
    role_in_play: hero_in_play,
    figures_title: Some("Damage"),
    ..GameEntry::new::<MatchScreen>(survivor::GAME)
};

/// Returns what the title screen shows of this game, before there is a server to ask.
pub(crate) fn featured() -> anyhow::Result<FeaturedGame> {
    Ok(FeaturedGame {
        roles: Campaign::built_in()?.heroes(),
        backdrop: Box::new(Chase::new()?),
    })
}

/// Returns the id of the kind of hero that a seat has in the running match.
fn hero_in_play(state: &State, seat: Seat) -> Option<&str> {
    let feed = state.survivor.as_ref()?;
    let build = feed.latest()?.build(seat)?;
    feed.setup().hero_kind(build)
}

#[derive(Default)]
struct MatchScreen {
    play: Play,
    viewpoint: Viewpoint,
    actors: Actors,
    effects: Effects,
    cues: Cues,
    cards: Cards,
    coach: Coach,
    instruments: Instruments,
}

impl GameScreen for MatchScreen {
    fn show(&mut self, frame: &mut Frame<'_>, context: &RoomContext<'_>, has_keys: bool) -> Focus {
        let input = Input {
            pick: self.cards.pick(),
            ..if has_keys { input(frame) } else { Input::IDLE }
        };
        let state = context.server.state;
        if let Some(inputs) = self.play.advance(state, frame.now, input) {
            context.send_to_game(&inputs);
        }
        let Some(mut scene) = self.play.scene(state) else {
            return Focus::Game;
        };
        // A hero that was left over when its player was given another waits unseen for a newcomer.
        scene
            .heroes
            .retain(|hero| context.room.holder(hero.seat).is_some());
        self.viewpoint.steer(frame, context, &mut scene, has_keys);
        self.cues.sound(frame, &scene);
        self.coach.watch(frame, context, &scene, input);

        let camera = self.draw_world(
            frame.picture,
            &frame.assets.art,
            &scene,
            frame.preferences,
            frame.now,
        );
        self.instruments
            .show(frame, state, &scene, self.play.corrections());
        if !matches!(context.room.phase, Phase::Finished(_)) {
            let hud = Hud::new(frame, context, &scene, camera);
            let lists = hud.show(&self.effects);
            let free_bottom = self.cards.show(&hud, has_keys);
            hud.arrows(lists, free_bottom);
            self.coach.show(&hud, free_bottom);
        }
        Focus::Game
    }
}

impl MatchScreen {
    fn draw_world(
        &mut self,
        picture: &mut Picture,
        art: &Art,
        scene: &Scene,
        preferences: &Preferences,
        now: Instant,
    ) -> Camera {
        picture.show_view(scene.setup.view);
        let shake = if preferences.screen_shake {
            self.cues.shake(now)
        } else {
            Point::ZERO
        };
        let camera = Camera::centred(scene.camera + shake, picture.size());
        self.effects.update(art, scene, preferences, now);
        draw_ground(picture, art, scene.map(), camera.top_left, scene.tick);

        // Whatever hurts comes last, so that no crowd or firework hides it.
        let canvas = &mut Canvas {
            picture,
            art,
            scene,
            camera,
            flashes: preferences.flashes,
        };
        armoury::draw_underfoot(canvas);
        actors::draw_loot(canvas);
        actors::draw_horde(canvas);
        armoury::draw_weapons(canvas);
        self.effects.draw(canvas);
        armoury::draw_mark_fills(canvas);
        self.actors.draw_heroes(canvas);
        armoury::draw_dangers(canvas);
        camera
    }
}

fn input(frame: &Frame<'_>) -> Input {
    let way = (frame.direction() * f32::from(Input::FULL)).round();
    Input {
        x: way.x as i8,
        y: way.y as i8,
        attack: frame.holds(Control::Storm),
        pick: None,
    }
}

/// What the world is drawn with during one frame.
struct Canvas<'a> {
    picture: &'a mut Picture,
    art: &'a Art,
    scene: &'a Scene,
    camera: Camera,
    /// Whether the player allows them.
    flashes: bool,
}

/// Turns places in the world into pixels of the picture, in whole numbers so that nothing jitters.
#[derive(Clone, Copy)]
struct Camera {
    top_left: [i32; 2],
}

impl Camera {
    fn centred(centre: Point, [width, height]: [i32; 2]) -> Self {
        let [x, y] = centre.pixels();
        Self {
            top_left: [x - width / 2, y - height / 2],
        }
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
