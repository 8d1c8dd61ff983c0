//! The sheet shows a hero's whole build and its figures. The camp has a short form of it.

use egui::{Align2, Color32, LayerId, Order, Pos2, Rect, pos2, vec2};
use hordehall_shared::survivor::Stat;
use hordehall_shared::survivor::messages::{Class, Setup, Upgrade};
use hordehall_shared::survivor::snapshot::{Build, Held};
use hordehall_shared::survivor::time::STEPS_PER_SECOND;

use crate::art::palette::{ASH, BONE, GOLD, ICE, INK, LILAC, LIME, MIST, ORANGE, SLATE};
use crate::games::survivor::hud::canvas::{HudCanvas, LINE_HEIGHT};
use crate::ui;

const WHOLE: Rect = Rect::from_min_max(pos2(4.0, 4.0), pos2(636.0, 356.0));
const HEAD: Rect = Rect::from_min_max(pos2(12.0, 8.0), pos2(628.0, 50.0));
const WEAPONS: Rect = Rect::from_min_max(pos2(12.0, 52.0), pos2(236.0, 352.0));
const RELICS: Rect = Rect::from_min_max(pos2(246.0, 52.0), pos2(494.0, 352.0));
const STATS: Rect = Rect::from_min_max(pos2(504.0, 52.0), pos2(628.0, 352.0));
const ICON_ROW_HEIGHT: f32 = 14.0;
const INDENT: f32 = 18.0;

/// A column is written from the top down.
struct Column<'a> {
    canvas: &'a HudCanvas<'a>,
    /// This is the room that is left.
    room: Rect,
}

impl Column<'_> {
    fn next_row(&mut self, height: f32) -> Pos2 {
        let centre = self.room.left_top() + vec2(0.0, height / 2.0);
        self.room.min.y += height;
        centre
    }

    fn heading(&mut self, text: &str) {
        let at = self.next_row(ICON_ROW_HEIGHT);
        self.canvas.text(at, Align2::LEFT_CENTER, text, GOLD);
    }

    fn paragraph(&mut self, text: &str, indent: f32, colour: Color32) {
        for line in self.canvas.wrap(text, self.room.width() - indent) {
            let at = self.next_row(LINE_HEIGHT - 1.0) + vec2(indent, -1.0);
            self.canvas.text(at, Align2::LEFT_CENTER, &line, colour);
        }
    }

    /// Writes an upgrade's icon and name, with its rank at the right.
    fn title(&mut self, upgrade: &Upgrade, held: &Held) {
        let at = self.next_row(ICON_ROW_HEIGHT);
        let card = upgrade.card(held.rank.saturating_sub(1));
        let name = card.map_or(&upgrade.label.text, |card| &card.name);
        self.canvas.icon(&upgrade.label.id, at + vec2(7.0, 1.0));
        self.canvas
            .text(at + vec2(INDENT, 0.0), Align2::LEFT_CENTER, name, BONE);

        let rank = held.rank;
        let (text, colour) = match upgrade.class {
            Class::Relic => return,
            _ if upgrade.is_final(rank) => ("Final".into(), GOLD),
            Class::Gain => (format!("x{rank}"), ASH),
            _ => (format!("{rank} of {}", upgrade.cards.len()), ASH),
        };
        self.canvas.text(
            pos2(self.room.right(), at.y),
            Align2::RIGHT_CENTER,
            &text,
            colour,
        );
    }
}

fn held_where<'a>(
    setup: &'a Setup,
    build: &'a Build,
    is_wanted: impl Fn(&Upgrade) -> bool,
) -> Vec<(&'a Upgrade, &'a Held)> {
    let held = build.held.iter();
    let known = held.filter_map(|held| Some((setup.upgrade(held.upgrade)?, held)));
    known.filter(|(upgrade, _)| is_wanted(upgrade)).collect()
}

/// Lists the names of all that a hero holds, but for the small gains.
pub(super) fn draw_list(canvas: &HudCanvas<'_>, build: &Build, room: Rect) {
    let mut column = Column { canvas, room };
    let setup = &canvas.scene.setup;
    for (upgrade, held) in held_where(setup, build, |upgrade| upgrade.class != Class::Gain) {
        column.title(upgrade, held);
    }
}

pub(crate) fn show_sheet(canvas: &HudCanvas<'_>, build: &Build) {
    let egui = canvas.frame.egui;
    let canvas =
        &canvas.on(egui.layer_painter(LayerId::new(Order::Foreground, egui::Id::unique("sheet"))));
    let column = |part: Rect| Column {
        canvas,
        room: ui::on_stage(egui, part),
    };
    // In a fight the horde shows through, as it does not wait.
    let opacity = if canvas.scene.latest.news.camp.is_some() {
        1.0
    } else {
        0.94
    };
    canvas.edged_rect(column(WHOLE).room, INK.gamma_multiply(opacity), SLATE);
    write_hero(&mut column(HEAD), build);
    write_weapons_and_passives(&mut column(WEAPONS), build);
    write_relics(&mut column(RELICS), build);
    write_stats(&mut column(STATS), build);
}

fn write_hero(column: &mut Column<'_>, build: &Build) {
    let Some(hero) = column.canvas.scene.setup.hero_kind(build) else {
        return;
    };
    column.heading(&hero.label.text);
    column.paragraph(&hero.blurb, 0.0, MIST);
    if let Some(dash) = build.dash {
        let seconds = f32::from(dash.cooldown) / STEPS_PER_SECOND as f32;
        let text = format!(
            "{}, every {seconds:.1} s: {}.",
            hero.dash_name, hero.dash_blurb
        );
        column.paragraph(&text, 0.0, LIME);
    }
}

fn write_weapons_and_passives(column: &mut Column<'_>, build: &Build) {
    let setup = &column.canvas.scene.setup;
    let weapons = held_where(setup, build, Upgrade::is_weapon);
    column.heading(&format!(
        "Weapons: {} of {}",
        weapons.len(),
        setup.slots.weapons
    ));
    for (upgrade, held) in weapons {
        column.title(upgrade, held);
        let Some(card) = upgrade.card(held.rank.saturating_sub(1)) else {
            continue;
        };
        let mut figures = card.figures.clone();
        if held.extra > 0 {
            figures.push(format!("+{}% from rare cards", held.extra));
        }
        column.paragraph(&figures.join(", "), INDENT, MIST);
        if let Class::Weapon { partner, .. } = upgrade.class
            && build.rank(partner) == 0
            && let Some(partner) = setup.upgrade(partner)
        {
            column.paragraph(
                &format!("Final form needs {}", partner.label.text),
                INDENT,
                ICE,
            );
        }
    }

    let passives = held_where(setup, build, |upgrade| upgrade.class == Class::Passive);
    column.heading(&format!(
        "Passives: {} of {}",
        passives.len(),
        setup.slots.passives
    ));
    for (upgrade, held) in passives {
        column.title(upgrade, held);
    }
}

fn write_relics(column: &mut Column<'_>, build: &Build) {
    let scene = column.canvas.scene;
    let setup = &scene.setup;
    let relics = held_where(setup, build, |upgrade| upgrade.class == Class::Relic);
    if setup.slots.relics > 0 {
        column.heading(&format!(
            "Relics: {} of {}",
            relics.len(),
            setup.slots.relics
        ));
    }
    for (upgrade, held) in relics {
        column.title(upgrade, held);
        for card in &upgrade.cards {
            column.paragraph(&card.note, INDENT, MIST);
            column.paragraph(&card.price, INDENT, ORANGE);
        }
    }

    for text in column.canvas.twist_lines() {
        column.paragraph(&text, 0.0, LILAC);
    }
}

fn write_stats(column: &mut Column<'_>, build: &Build) {
    column.heading("In all");
    for stat in Stat::ALL {
        let amount = build.stats.get(stat);
        if amount == 0 {
            continue;
        }
        let mut text = stat.amount_text(amount);
        if build.stats.is_at_most(stat) {
            text += " max";
        }
        let at = column.next_row(LINE_HEIGHT);
        let canvas = column.canvas;
        canvas.text(at, Align2::LEFT_CENTER, stat.name(), MIST);
        canvas.text(
            pos2(column.room.right(), at.y),
            Align2::RIGHT_CENTER,
            &text,
            BONE,
        );
    }

    let setup = &column.canvas.scene.setup;
    for (upgrade, held) in held_where(setup, build, |upgrade| upgrade.class == Class::Gain) {
        column.title(upgrade, held);
    }
}
