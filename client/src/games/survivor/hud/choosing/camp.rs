//! The camp's screen has the build on the left, and the shop, the roads and the way on at the right.

use std::time::{Duration, Instant};

use egui::{Align2, Color32, FocusDirection, Id, Rect, Sense, Stroke, StrokeKind, Ui, pos2, vec2};
use hordehall_shared::games::Seat;
use hordehall_shared::survivor::snapshot::{Build, CampView};
use hordehall_shared::survivor::{Command, Picking};

use super::cards::Cards;
use super::{Chooser, gifts, in_a_row, sheet, shop};
use crate::art::palette::{self, BONE, DEEP, DUSK, GOLD, INK, MIST, ORANGE, SLATE};
use crate::frame::Frame;
use crate::games::survivor::hud::canvas::{HudCanvas, LINE_HEIGHT};
use crate::profile::Control;
use crate::ui::{self, Stage};

const BUILD: Rect = Rect::from_min_max(pos2(3.0, 3.0), pos2(171.0, 357.0));
const BUILD_LIST: Rect = Rect::from_min_max(pos2(12.0, 76.0), pos2(162.0, 300.0));
const GIFT_NOTICE: Rect = Rect::from_min_max(pos2(12.0, 307.0), pos2(162.0, 321.0));
const GIFTS: Rect = Rect::from_min_max(pos2(12.0, 322.0), pos2(162.0, 348.0));
const MAIN: Rect = Rect::from_min_max(pos2(173.0, 3.0), pos2(637.0, 357.0));
const SHOP_HEAD: Rect = Rect::from_min_max(pos2(182.0, 10.0), pos2(628.0, 34.0));
const WARES: Rect = Rect::from_min_max(pos2(182.0, 37.0), pos2(628.0, 240.0));
const ROADS: Rect = Rect::from_min_max(pos2(182.0, 259.0), pos2(628.0, 313.0));
const FOOT: Rect = Rect::from_min_max(pos2(182.0, 318.0), pos2(628.0, 348.0));
const READY_WIDTH: f32 = 110.0;
const DIMMING: f32 = 0.5;
const HURRY_SECONDS: u16 = 10;
/// The keys of the fight that has just ended must not buy anything, so they rest for this long.
const KEY_DELAY: Duration = Duration::from_secs(1);
const FOCUS_KEYS: [(Control, FocusDirection); 4] = [
    (Control::UP, FocusDirection::Up),
    (Control::LEFT, FocusDirection::Left),
    (Control::DOWN, FocusDirection::Down),
    (Control::RIGHT, FocusDirection::Right),
];

/// The keys that walk choose a thing, and the storm's key takes it.
pub(crate) fn work_camp_by_keys(frame: &Frame<'_>, camp_began: Instant) {
    if frame.now - camp_began < KEY_DELAY {
        return;
    }
    for (control, direction) in FOCUS_KEYS {
        if frame.was_pressed(control) {
            ui::move_focus(frame.egui, direction);
        }
    }
    if frame.was_pressed(Control::STORM) {
        ui::press_focused(frame.egui);
    }
}

pub(crate) fn show_camp(canvas: &HudCanvas<'_>, camp: CampView, cards: &mut Cards, has_keys: bool) {
    let egui = canvas.frame.egui;
    ui::stage(egui, "camp", DIMMING, |stage| {
        let ui = &mut stage.panel("build", BUILD);
        let canvas = &canvas.on(ui.painter().clone());
        let chooser = Chooser::of(canvas);
        let shown = chooser.map_or(canvas.scene.latest.status.camera, |chooser| chooser.seat);
        show_build(ui, canvas, shown);

        stage.panel("main", MAIN);
        if let Some(chooser) = chooser {
            show_choices(stage, canvas, chooser, cards, has_keys);
        }
        show_roads(&stage.part("roads", ROADS), canvas, camp, chooser);
        stage
            .part("foot", FOOT)
            .horizontal_centered(|ui| show_foot(ui, canvas, camp, chooser));
    });
}

fn show_build(ui: &mut Ui, canvas: &HudCanvas<'_>, seat: Seat) {
    ui::heading(ui, "Camp");
    let level = u16::from(canvas.scene.latest.status.level) + 1;
    let levels = canvas.scene.setup.levels.len();
    ui.spacing_mut().item_spacing.y = 0.0;
    ui::dim_label(ui, format!("Level {level} of {levels} is behind you"));
    ui::dim_label(
        ui,
        format!("{}: all figures", canvas.frame.prompt(Control::BUILD)),
    );
    if let Some(build) = canvas.scene.latest.build(seat) {
        sheet::draw_list(canvas, build, ui::on_stage(ui, BUILD_LIST));
    }
}

/// Cards that are owed come before the shop, as they cost nothing.
fn show_choices(
    stage: &mut Stage<'_>,
    canvas: &HudCanvas<'_>,
    chooser: Chooser<'_>,
    cards: &mut Cards,
    has_keys: bool,
) {
    let build = chooser.build;
    let room = ui::on_stage(canvas.frame.egui, WARES);
    let offer_room = room.with_max_y(room.bottom() - 30.0);
    cards.show(canvas, chooser, offer_room, has_keys);

    let mut head = stage.part("shop", SHOP_HEAD);
    if !build.offer.is_empty() && build.picking != Picking::Auto {
        let text = if cards.is_banishing() {
            "Which card is to be banished?".into()
        } else {
            format!("Before the shop: {} to pick", build.owed)
        };
        head.horizontal_centered(|ui| ui.colored_label(GOLD, text));
    } else {
        head.horizontal_centered(|ui| shop::show_buttons(ui, canvas, chooser));
        shop::show_wares(&stage.part("wares", WARES), canvas, chooser, room);
    }
    if let Some(text) = gifts::gift_notice(canvas, chooser) {
        let mut notice = stage.part("gift notice", GIFT_NOTICE);
        notice.colored_label(GOLD, ui::shortened(&notice, &text, GIFT_NOTICE.width()));
    }
    stage
        .part("gifts", GIFTS)
        .horizontal_centered(|ui| gifts::show_gifts(ui, canvas, chooser));
}

fn show_roads(ui: &Ui, canvas: &HudCanvas<'_>, camp: CampView, chooser: Option<Chooser<'_>>) {
    let scene = canvas.scene;
    let row = ui.max_rect();
    if let Some(next) = scene
        .setup
        .levels
        .get(usize::from(scene.latest.status.level) + 1)
    {
        let text = format!("Which road to {}?", next.map.name());
        canvas.text(row.min - vec2(0.0, 9.0), Align2::LEFT_CENTER, &text, GOLD);
    }

    let places = in_a_row(row, camp.roads.len(), 3.0);
    for ((number, id), place) in (0_u8..).zip(camp.roads).zip(places) {
        let Some(road) = scene.setup.twists.get(id.index()) else {
            continue;
        };
        let response = ui.interact(place, Id::unique(("road", number)), Sense::click());
        if response.clicked() && chooser.is_some() {
            canvas.context.send_to_game(&Command::Vote(number));
        }
        let is_ours = chooser.is_some_and(|chooser| chooser.build.camper.vote == Some(number));
        let fill = if response.hovered() { DUSK } else { DEEP };
        let edge = Stroke::new(1.0, if is_ours { GOLD } else { SLATE });
        canvas
            .painter
            .rect(place, 0, fill, edge, StrokeKind::Inside);

        let mut at = place.min + vec2(6.0, 9.0);
        canvas.text(
            at,
            Align2::LEFT_CENTER,
            &road.label.text,
            if is_ours { GOLD } else { BONE },
        );
        for line in canvas.wrap(&road.blurb, place.width() - 12.0) {
            at.y += LINE_HEIGHT;
            canvas.text(at, Align2::LEFT_CENTER, &line, MIST);
        }
        let first_mark = place.left_bottom() + vec2(6.0, -11.0);
        draw_marks(canvas, first_mark, |build| {
            build.camper.vote == Some(number)
        });
    }
}

/// Draws a square in the colour of each hero for whom something is true.
fn draw_marks(canvas: &HudCanvas<'_>, corner: egui::Pos2, is_marked: impl Fn(&Build) -> bool) {
    let builds = Seat::all().zip(&canvas.scene.latest.builds);
    for (nth, (seat, _)) in builds.filter(|(_, build)| is_marked(build)).enumerate() {
        let place = Rect::from_min_size(corner + vec2(nth as f32 * 10.0, 0.0), vec2(7.0, 7.0));
        canvas.edged_rect(place, palette::player(seat), INK);
    }
}

fn show_foot(ui: &mut Ui, canvas: &HudCanvas<'_>, camp: CampView, chooser: Option<Chooser<'_>>) {
    let chooser = chooser.filter(|_| !canvas.context.is_replay());
    if let Some(seconds) = camp.seconds_left {
        let colour: Color32 = if seconds <= HURRY_SECONDS {
            ORANGE
        } else {
            BONE
        };
        ui.colored_label(colour, format!("Setting out in {seconds}"));
    } else if chooser.is_some() {
        let frame = canvas.frame;
        let choose = frame.prompt_to_move();
        let take = frame.prompt(Control::STORM);
        ui::dim_label(ui, format!("Click, or use {choose} and {take}"));
    }
    ui::from_right(ui, |ui| {
        if let Some(chooser) = chooser {
            let is_ready = chooser.build.camper.is_ready;
            let is_switched = if is_ready {
                ui.button("Not ready").clicked()
            } else {
                ui::big_button(ui, "Ready", READY_WIDTH)
            };
            if is_switched {
                canvas.context.send_to_game(&Command::Ready(!is_ready));
            }
        }
        let awaited = awaited_names(canvas);
        if let Some(text) = gifts::gift_on_offer(canvas) {
            ui.colored_label(GOLD, ui::shortened(ui, &text, ui.available_width()));
        } else if !awaited.is_empty() {
            let text = format!("Not ready: {}", awaited.join(", "));
            ui::dim_label(ui, ui::shortened(ui, &text, ui.available_width()));
        }
    });
}

fn awaited_names<'a>(canvas: &HudCanvas<'a>) -> Vec<&'a str> {
    let scene = canvas.scene;
    let others = scene.heroes.iter().filter(|hero| {
        let is_ready = scene
            .latest
            .build(hero.seat)
            .is_some_and(|build| build.camper.is_ready);
        hero.view.present && !is_ready && Some(hero.seat) != canvas.context.seat
    });
    others
        .map(|hero| canvas.context.name_of(hero.seat))
        .collect()
}
