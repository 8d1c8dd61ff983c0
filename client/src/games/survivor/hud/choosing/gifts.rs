//! In the camp, a hero can give gold or a relic to a friend, and accept a gift.

use egui::{Button, Ui};
use hordehall_shared::games::Seat;
use hordehall_shared::survivor::Answer;
use hordehall_shared::survivor::messages::Class;

use super::Chooser;
use crate::games::survivor::hud::canvas::HudCanvas;
use crate::ui;

/// Shows a friend's gift while one waits, and otherwise the way to give.
pub(super) fn show_gifts(ui: &mut Ui, canvas: &HudCanvas<'_>, chooser: Chooser<'_>) {
    let setup = &canvas.scene.setup;
    if let Some(gift) = chooser.build.camper.gift
        && let Some(relic) = setup.upgrade(gift.relic)
        && let Some(card) = relic.card(0)
    {
        let accept = ui::primary_button(ui, "Accept");
        let about = format!("{}. {}", card.note, card.price);
        if accept.on_hover_text(about).clicked() {
            chooser.answer(canvas, Answer::AcceptGift);
        }
        if ui.button("Decline").clicked() {
            chooser.answer(canvas, Answer::DeclineGift);
        }
        return;
    }

    let gifts = possible_gifts(canvas, chooser);
    if canvas.scene.heroes.len() > 1 {
        let texts: Vec<&str> = gifts.iter().map(|(text, _)| text.as_str()).collect();
        let button = ui.add_enabled(!gifts.is_empty(), Button::new("Give to a friend"));
        if let Some(index) = ui::drop_down(&button, &texts, None) {
            chooser.answer(canvas, gifts[index].1);
        }
    }
}

/// Says what a friend has offered or given to the chooser.
pub(super) fn gift_notice(canvas: &HudCanvas<'_>, chooser: Chooser<'_>) -> Option<String> {
    let setup = &canvas.scene.setup;
    let camper = &chooser.build.camper;
    if let Some(gift) = camper.gift {
        let relic = &setup.upgrade(gift.relic)?.label.text;
        return Some(format!(
            "{relic}, from {}",
            canvas.context.name_of(gift.from)
        ));
    }
    let giver = canvas.context.name_of(camper.gold_from?);
    Some(format!("Gold from {giver}"))
}

fn possible_gifts(canvas: &HudCanvas<'_>, chooser: Chooser<'_>) -> Vec<(String, Answer)> {
    let scene = canvas.scene;
    let setup = &scene.setup;
    let friends = scene.heroes.iter().filter(|hero| hero.view.present);
    let friends: Vec<Seat> = friends
        .map(|hero| hero.seat)
        .filter(|&seat| seat != chooser.seat)
        .collect();

    let mut gifts = Vec::new();
    let gold = setup.prices.gift;
    if chooser.gold(canvas) >= gold.into() {
        for &to in &friends {
            let text = format!("{gold} gold to {}", canvas.context.name_of(to));
            gifts.push((text, Answer::GiveGold { to }));
        }
    }

    let is_relic = |id| {
        setup
            .upgrade(id)
            .is_some_and(|each| each.class == Class::Relic)
    };
    let ids = chooser.build.held.iter().map(|held| held.upgrade);
    for relic in ids.filter(|&id| is_relic(id)) {
        for &to in &friends {
            let Some((friend, upgrade)) = scene.latest.build(to).zip(setup.upgrade(relic)) else {
                continue;
            };
            let held = friend.held.iter().filter(|held| is_relic(held.upgrade));
            let has_room = held.count() < setup.slots.relics.into();
            if has_room && friend.rank(relic) == 0 && friend.camper.gift.is_none() {
                let text = format!("{} to {}", upgrade.label.text, canvas.context.name_of(to));
                gifts.push((text, Answer::GiveRelic { to, relic }));
            }
        }
    }
    gifts
}

/// Says which of our relics waits for a friend to accept it.
pub(super) fn gift_on_offer(canvas: &HudCanvas<'_>) -> Option<String> {
    let mut builds = Seat::all().zip(&canvas.scene.latest.builds);
    builds.find_map(|(friend, build)| {
        let gift = build
            .camper
            .gift
            .filter(|gift| Some(gift.from) == canvas.context.seat)?;
        let relic = &canvas.scene.setup.upgrade(gift.relic)?.label.text;
        Some(format!(
            "{relic} is offered to {}",
            canvas.context.name_of(friend)
        ))
    })
}
