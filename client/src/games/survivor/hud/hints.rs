//! A hint is one line at the bottom of the view, which says what the viewer can do now.

use egui::{Align2, Color32, pos2};
use hordehall_link::survivor::HeroActor;
use hordehall_shared::games::Seat;
use hordehall_shared::survivor::snapshot::Build;

use super::canvas::HudCanvas;
use super::tutorial::Tutorial;
use crate::art::palette::{BONE, GOLD, LIME};
use crate::profile::Control;

const HEIGHT_ABOVE_CARDS: f32 = 12.0;

struct Hint {
    text: String,
    colour: Color32,
}

pub(super) fn draw_hint(canvas: &HudCanvas<'_>, tutorial: &Tutorial, cards_top: f32) {
    let hint = match canvas.context.seat {
        Some(seat) => player_hint(canvas, seat, tutorial),
        None => Some(spectator_hint(canvas)),
    };
    if let Some(hint) = hint {
        let centre = pos2(canvas.view.center().x, cards_top - HEIGHT_ABOVE_CARDS);
        canvas.text(centre, Align2::CENTER_CENTER, &hint.text, hint.colour);
    }
}

fn spectator_hint(canvas: &HudCanvas<'_>) -> Hint {
    let frame = canvas.frame;
    let latest = &canvas.scene.latest;
    let name = canvas.context.name_of(latest.status.camera);
    let next = frame.prompt(Control::NEXT_HERO);

    let text = if latest.pulse.waiting {
        "The game waits while an upgrade is chosen".into()
    } else if latest.status.roaming.is_some() {
        format!("Free camera.  {next}: back to {name}")
    } else {
        let to_move = frame.prompt_to_move();
        let menu = frame.prompt_for_menu();
        format!("Watching {name}.  {next}: next hero.  {to_move}: free camera.  {menu}: menu")
    };
    Hint { text, colour: BONE }
}

/// Returns the most urgent of the hints that apply to a player.
fn player_hint(canvas: &HudCanvas<'_>, seat: Seat, tutorial: &Tutorial) -> Option<Hint> {
    let frame = canvas.frame;
    let scene = canvas.scene;

    if scene.latest.hero(seat)?.health == 0 {
        let next = frame.prompt(Control::NEXT_HERO);
        let text =
            format!("You are down. A friend who stands by you revives you.  {next}: watch them");
        return Some(Hint { text, colour: BONE });
    }

    let build = scene.latest.build(seat)?;
    if !build.offer.is_empty() {
        return level_up_hint(canvas, build);
    }

    let needs_reviving = |hero: &&HeroActor| hero.view.present && hero.view.health == 0;
    if let Some(fallen) = scene.heroes.iter().find(needs_reviving) {
        let name = canvas.context.name_of(fallen.seat);
        let text = format!("Stand by {name} to revive them");
        return Some(Hint { text, colour: LIME });
    }

    if frame.preferences.hints {
        let text = tutorial.text(frame);
        return Some(Hint { text, colour: BONE });
    }
    None
}

/// With the hints turned off, this shows only if the match waits or more offers are to come.
fn level_up_hint(canvas: &HudCanvas<'_>, build: &Build) -> Option<Hint> {
    let frame = canvas.frame;
    let latest = &canvas.scene.latest;
    let picks_owed = latest.status.level_ups.saturating_sub(build.picks);
    let offers_to_come = picks_owed.saturating_sub(1);
    let is_wanted = latest.pulse.waiting || frame.preferences.hints || offers_to_come > 0;
    if !is_wanted {
        return None;
    }

    let [first, second, third] = Control::CARDS.map(|card| frame.prompt(card));
    let mut text = format!("Level up! Pick with {first}, {second} or {third}, or click");
    if offers_to_come > 0 {
        text += &format!(".  {offers_to_come} more to come");
    }
    Some(Hint { text, colour: GOLD })
}
