//! A hint is one line at the bottom of the view, which says what the viewer can do now.

use std::time::Instant;

use egui::{Align2, Color32, pos2};
use hordehall_link::survivor::HeroActor;
use hordehall_shared::games::Seat;
use hordehall_shared::survivor::Picking;
use hordehall_shared::survivor::snapshot::{Build, Prize};
use hordehall_shared::survivor::time::MAX_CARD_WAIT;

use super::canvas::HudCanvas;
use super::choosing::Cards;
use super::tutorial::Tutorial;
use crate::art::palette::{BONE, GOLD, LIME, ORANGE};
use crate::profile::Control;

const HEIGHT_ABOVE_CARDS: f32 = 12.0;

pub(super) struct Hint {
    text: String,
    colour: Color32,
}

impl Hint {
    pub(super) fn draw(&self, canvas: &HudCanvas<'_>, cards_top: f32) {
        let centre = pos2(canvas.view.center().x, cards_top - HEIGHT_ABOVE_CARDS);
        let place = egui::Rect::from_center_size(centre, canvas.text_size(&self.text));
        canvas.painter.add(canvas.shade(place.expand(2.0)));
        canvas.text(centre, Align2::CENTER_CENTER, &self.text, self.colour);
    }
}

pub(super) fn choose(
    canvas: &HudCanvas<'_>,
    tutorial: &Tutorial,
    cards: &Cards,
    card_wait_began: Option<Instant>,
) -> Option<Hint> {
    match canvas.context.seat {
        Some(_) if cards.is_banishing() => Some(Hint {
            text: "Which card is to be banished? It will not come again in this run".into(),
            colour: ORANGE,
        }),
        Some(seat) => {
            let seconds = card_wait_began.and_then(|began| seconds_of_wait_left(canvas, began));
            player_hint(canvas, seat, tutorial, seconds)
        }
        None => Some(spectator_hint(canvas)),
    }
}

/// Returns `None` for a player who is alone, whom the match waits for without a limit.
fn seconds_of_wait_left(canvas: &HudCanvas<'_>, began: Instant) -> Option<u64> {
    let left = MAX_CARD_WAIT.saturating_sub(canvas.frame.now - began);
    (canvas.context.room.players() > 1).then(|| left.as_secs_f32().ceil() as u64)
}

fn spectator_hint(canvas: &HudCanvas<'_>) -> Hint {
    let frame = canvas.frame;
    let latest = &canvas.scene.latest;
    let name = canvas.context.name_of(latest.status.camera);
    let next = frame.prompt(Control::NEXT_HERO);

    let text = if latest.pulse.waiting {
        "The game waits while cards are picked".into()
    } else if latest.status.roaming.is_some() {
        format!("Free camera.  {next}: back to {name}")
    } else {
        let to_move = frame.prompt_to_move();
        let rewind = frame.prompt(Control::REWIND);
        let menu = frame.prompt_for_menu();
        format!(
            "Watching {name}.  {next}: next hero.  {to_move}: free camera.  {rewind}: rewind.  {menu}: menu"
        )
    };
    Hint { text, colour: BONE }
}

/// Returns the most urgent of the hints that apply to a player.
fn player_hint(
    canvas: &HudCanvas<'_>,
    seat: Seat,
    tutorial: &Tutorial,
    seconds_of_wait: Option<u64>,
) -> Option<Hint> {
    let frame = canvas.frame;
    let scene = canvas.scene;

    let build = scene.latest.build(seat)?;
    if !build.offer.is_empty() && build.picking == Picking::Now {
        return Some(offer_hint(canvas, build, seconds_of_wait));
    }
    if let Some(seconds) = seconds_of_wait {
        let text = format!("Your friends are picking. Play goes on in {seconds}");
        return Some(Hint { text, colour: GOLD });
    }
    if scene.latest.hero(seat)?.health == 0 {
        let text = if scene.setup.has_ghosts {
            let wail = frame.prompt(Control::STORM);
            let rewind = frame.prompt(Control::REWIND);
            format!(
                "You are a ghost. Stay by a friend to revive. Gather gems.  {wail}: wail.  {rewind}: see your fall"
            )
        } else {
            let next = frame.prompt(Control::NEXT_HERO);
            format!("You are down. A friend who stands by you revives you.  {next}: watch them")
        };
        return Some(Hint { text, colour: BONE });
    }

    let needs_reviving = |hero: &&HeroActor| hero.view.present && hero.view.health == 0;
    if let Some(fallen) = scene.heroes.iter().find(needs_reviving) {
        let name = canvas.context.name_of(fallen.seat);
        let text = format!("Stand by {name} to revive them");
        return Some(Hint { text, colour: LIME });
    }

    let text = match build.picking {
        Picking::Later if build.owed > 0 => {
            format!(
                "Picks kept: {}.  {}: show the cards",
                build.owed,
                frame.prompt(Control::LATER)
            )
        }
        Picking::Auto => format!(
            "The game picks for you.  {}: pick yourself",
            frame.prompt(Control::AUTO_PICK)
        ),
        _ if frame.preferences.hints => tutorial.text(frame),
        _ => return None,
    };
    Some(Hint { text, colour: BONE })
}

fn offer_hint(canvas: &HudCanvas<'_>, build: &Build, seconds_of_wait: Option<u64>) -> Hint {
    let frame = canvas.frame;
    let mut text: String = match build.prize {
        Prize::LevelUp => "Level up!".into(),
        Prize::Chest => "A chest!".into(),
        Prize::Relic => "A relic!".into(),
    };
    let latest = &canvas.scene.latest;
    let own_hero = canvas.context.seat.and_then(|seat| latest.hero(seat));
    if let Some(seconds) = seconds_of_wait {
        text += &format!(" Play goes on in {seconds}.");
    } else if own_hero.is_some_and(|hero| hero.health == 0) {
        text += " You are down: stay by a friend to revive.";
    } else if frame.preferences.hints || canvas.scene.latest.pulse.waiting {
        let [first, second, third] = Control::CARDS.map(|card| frame.prompt(card));
        text += &format!(" Pick with {first}, {second} or {third}, or click.");
    }
    if build.owed > 1 {
        text += &format!("  {} more to come", build.owed - 1);
    }
    Hint { text, colour: GOLD }
}
