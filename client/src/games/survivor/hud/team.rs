//! Who is where: names over heroes, the list of them, and arrows to those out of sight.

use egui::{Align2, Color32, Rect, Shape, Stroke, Vec2, vec2};
use hordehall_shared::survivor::snapshot::HeroView;
use hordehall_shared::survivor::space::Point;

use super::Hud;
use crate::art::palette::{self, *};
use crate::ui::{self, BODY};

impl Hud<'_> {
    pub(super) fn names(&self) {
        let mut taken = Vec::new();
        for hero in &self.scene.heroes {
            let at = self.above(hero.at, 11.0);
            let name = self.context.name_of(hero.seat);
            let size = self.painter.layout_no_wrap(name.into(), BODY, BONE).size();
            let colour = if hero.view.present {
                palette::player(hero.seat)
            } else {
                ASH
            };
            self.label(
                Align2::CENTER_BOTTOM.anchor_size(at, size),
                name,
                colour,
                &mut taken,
            );
        }
    }

    /// Returns how far down the screen it reaches.
    pub(super) fn team(&self) -> f32 {
        // Spectators get every build, where there is room. In a larger team they follow each hero for it.
        let with_builds = self.context.seat.is_none() && (2..=6).contains(&self.scene.heroes.len());
        let top = self.view.min + vec2(7.0, 68.0);
        let row_height = if with_builds { 31.0 } else { 13.0 };
        for (hero, row) in self.scene.heroes.iter().zip(0u8..) {
            let at = top + vec2(0.0, f32::from(row) * row_height);
            let colour = if hero.view.is_fighting() {
                palette::player(hero.seat)
            } else {
                ASH
            };
            let max_health = self
                .scene
                .latest
                .build(hero.seat)
                .map_or(1, |build| build.max_health);
            let share = f32::from(hero.view.health) / f32::from(max_health);
            ui::progress_bar(
                &self.painter,
                Rect::from_min_size(at - vec2(0.0, 2.0), vec2(26.0, 4.0)),
                share,
                colour,
            );
            let state = match hero.view {
                HeroView { present: false, .. } => " (away)",
                HeroView { health: 0, .. } => " (down)",
                _ => "",
            };
            let name = format!("{}{state}", self.context.name_of(hero.seat));
            let name = self.text(at + vec2(31.0, 0.0), Align2::LEFT_CENTER, &name, colour);
            self.text(
                name.right_center() + vec2(5.0, 0.0),
                Align2::LEFT_CENTER,
                &hero.view.score.to_string(),
                MIST,
            );
            if with_builds {
                self.build(hero.seat, at + vec2(6.0, 15.0));
            }
        }
        top.y + self.scene.heroes.len() as f32 * row_height
    }

    /// They keep clear of `lists`, in the top left corner, and of the cards below `bottom`.
    pub(crate) fn arrows(&self, lists: Rect, bottom: f32) {
        let mut heroes: Vec<_> = self
            .scene
            .heroes
            .iter()
            .filter(|hero| hero.view.present)
            .collect();
        heroes.sort_by_key(|hero| hero.view.health > 0);
        let heroes = heroes.into_iter().map(|hero| {
            let name = self.context.name_of(hero.seat);
            (
                hero.at,
                if hero.view.health == 0 {
                    format!("Help {name}!")
                } else {
                    name.into()
                },
                palette::player(hero.seat),
            )
        });
        let bosses = self
            .scene
            .latest
            .bosses
            .iter()
            .map(|boss| (boss.at.into(), "Boss".into(), DANGER));
        let mut taken = Vec::new();
        for (to, text, colour) in bosses.chain(heroes) {
            if let Some(place) = self.arrow(to, &text, colour, lists, bottom) {
                self.label(place, &text, colour, &mut taken);
            }
        }
    }

    /// Left out rather than printed over an earlier one.
    fn label(&self, place: Rect, text: &str, colour: Color32, taken: &mut Vec<Rect>) {
        if !taken
            .iter()
            .any(|other| other.intersects(place.shrink2(vec2(0.0, 4.0))))
        {
            taken.push(place);
            self.text(place.center(), Align2::CENTER_CENTER, text, colour);
        }
    }

    /// Returns where its text goes, if there is an arrow.
    fn arrow(
        &self,
        to: Point,
        text: &str,
        colour: Color32,
        lists: Rect,
        bottom: f32,
    ) -> Option<Rect> {
        let target = self.above(to, 0.0);
        if self.view.with_max_y(bottom).contains(target) {
            return None;
        }
        let way = (target - self.view.center()).normalized();
        let room = self.view.size() / 2.0 - Vec2::splat(5.0);
        let mut reach = (room / way.abs()).min_elem();
        if lists.contains(self.view.center() + way * reach) {
            reach = ((lists.max - self.view.center()) / way)
                .max_elem()
                .min(reach);
        }
        if way.y > 0.0 {
            // And of the line of advice.
            reach = reach.min((bottom - 20.0 - self.view.center().y) / way.y);
        }
        let tip = (self.view.center() + way * reach).round();
        let base = tip - way * 10.0;
        let side = way.rot90() * 5.0;
        self.painter.add(Shape::convex_polygon(
            vec![tip, base - side, base + side],
            colour,
            Stroke::new(1.0, INK),
        ));
        let half = self
            .painter
            .layout_no_wrap(text.into(), BODY, colour)
            .size()
            / 2.0;
        let centre = base - way * (half / way.abs()).min_elem() - way * 3.0;
        Some(Rect::from_center_size(
            self.view.shrink2(half + Vec2::splat(3.0)).clamp(centre),
            half * 2.0,
        ))
    }
}
