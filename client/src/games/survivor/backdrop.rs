//! Behind the menus: the meadow going by, and heroes who would rather not look back.

use std::time::Instant;

use egui::Color32;
use hordehall_shared::games::Seat;
use hordehall_shared::map::{BUILT_IN, Map};

use super::actors::Pose;
use super::ground::draw_ground;
use crate::art::scatter;
use crate::frame::Frame;
use crate::game_screen::Backdrop;
use crate::ui::BACKDROP_SIZE;

const PURSUERS: [&str; 9] = [
    "slime", "slime", "bat", "skeleton", "spider", "skeleton", "ogre", "wraith", "puffball",
];

pub(super) struct Chase {
    map: Map,
    since: Instant,
}

impl Chase {
    pub(super) fn new() -> anyhow::Result<Self> {
        let (name, text) = BUILT_IN[0];
        Ok(Self {
            map: Map::parse(text, name)?.map,
            since: Instant::now(),
        })
    }
}

impl Backdrop for Chase {
    fn draw(&self, frame: &mut Frame<'_>) {
        let art = &frame.assets.art;
        let picture = &mut *frame.picture;
        let tick = frame
            .now
            .saturating_duration_since(self.since)
            .as_secs_f64()
            * 60.0;
        picture.show_backdrop(BACKDROP_SIZE);
        draw_ground(
            picture,
            art,
            &self.map,
            [700 + (tick * 0.6) as i32, 560],
            tick,
        );

        for nth in 0..34 {
            let luck = scatter(nth, 0, 5);
            let sway = ((tick / 50.0 + f64::from(nth)).sin() * 6.0) as i32;
            let at = [(luck % 150) as i32 + 8 + sway, 150 + nth * 4];
            let figure = art.figure(PURSUERS[(luck / 256) as usize % PURSUERS.len()]);
            Pose::walking(at, tick + f64::from(nth * 5), false).draw(
                picture,
                art,
                figure,
                Color32::WHITE,
            );
        }
        Pose::walking([70, 290], tick * 0.7, false).draw(
            picture,
            art,
            art.figure("minotaur"),
            Color32::WHITE,
        );
        for (seat, kind, at) in [
            (1, "knight", [526, 190]),
            (3, "ranger", [600, 204]),
            (0, "wizard", [562, 220]),
            (2, "cleric", [522, 244]),
        ] {
            let pose = Pose::walking(at, tick + f64::from(seat * 4), false);
            pose.draw(picture, art, art.player(Seat(seat), kind), Color32::WHITE);
        }
    }
}
