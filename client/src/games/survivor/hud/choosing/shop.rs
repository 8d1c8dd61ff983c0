//! The camp's shop shows a hero's own wares.

use egui::{Button, Id, Rect, Sense, Ui};
use hordehall_shared::survivor::Answer;

use super::card_face::CardFace;
use super::{Chooser, in_a_row};
use crate::art::palette::{GOLD, INK};
use crate::games::survivor::hud::canvas::HudCanvas;
use crate::ui;

const WARES_PER_ROW: usize = 2;
const GAP: f32 = 3.0;

pub(super) fn show_wares(ui: &Ui, canvas: &HudCanvas<'_>, chooser: Chooser<'_>, room: Rect) {
    let wares = &chooser.build.camper.wares;
    let rows = wares.len().div_ceil(WARES_PER_ROW).max(1);
    let height = ((room.height() + GAP) / rows as f32 - GAP).floor();
    let places = (0..rows).flat_map(|row| {
        let top = room.top() + row as f32 * (height + GAP);
        in_a_row(
            room.with_min_y(top).with_max_y(top + height),
            WARES_PER_ROW,
            GAP,
        )
    });

    for ((index, ware), place) in (0_u8..).zip(wares).zip(places) {
        let Some(face) = CardFace::new(canvas, chooser.build, ware.deal, place.width()) else {
            continue;
        };
        let response = ui.interact(place, Id::unique(("ware", index)), Sense::click());
        let can_buy = !ware.is_sold && ware.price <= chooser.gold(canvas);
        if can_buy && ui::clicked_once(&response) {
            chooser.answer(canvas, Answer::Buy(index));
        }

        let tag = if ware.is_sold {
            "Gone".into()
        } else {
            format!("{} gold", ware.price)
        };
        face.draw(canvas, place, &tag, can_buy && response.hovered());
        if !can_buy {
            let dimming = if ware.is_sold { 0.85 } else { 0.4 };
            canvas
                .painter
                .rect_filled(place, 0, INK.gamma_multiply(dimming));
        }
    }
}

pub(super) fn show_buttons(ui: &mut Ui, canvas: &HudCanvas<'_>, chooser: Chooser<'_>) {
    let gold = chooser.gold(canvas);
    let assets = canvas.frame.assets;
    assets.icon(ui, assets.art.figure("coins").frame(0));
    ui.colored_label(GOLD, format!("{gold} gold"));

    ui::from_right(ui, |ui| {
        let price = canvas.scene.setup.prices.restock;
        let restock = Button::new(format!("New wares: {price}"));
        if ui::clicked_once(&ui.add_enabled(gold >= price.into(), restock)) {
            chooser.answer(canvas, Answer::Restock);
        }
        if ui.button("Shop for me").clicked() {
            chooser.answer(canvas, Answer::ShopForMe);
        }
    });
}
