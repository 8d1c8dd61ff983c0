//! Greed on screen.

mod dice;
mod words;

use std::thread::JoinHandle;

use egui::{Align2, Rect, pos2, vec2};
use hordehall_shared::games::Seat;
use hordehall_shared::greed::{Action, ENTRY, Event, Greed, Hint, Roll, TARGET, View};

use crate::art::palette::*;
use crate::games::table::{self, Board, CENTRE, Shortcut, arrive};
use crate::input::{KeyCode, PadButton};
use crate::sound::Sound;
use crate::ui::{self, BODY, LARGE};

type Scene<'a> = table::Scene<'a, Greed>;

#[derive(Default)]
pub(crate) struct GreedBoard {
    wants_hint: bool,
    /// Working out the odds takes a moment, once.
    preparing_hints: Option<JoinHandle<()>>,
    /// The roll that a bust is about, which no view holds.
    last_thrown: Option<Roll>,
}

impl Board for GreedBoard {
    type Game = Greed;

    fn rules(_: &View) -> Vec<(&'static str, String)> {
        words::rules()
    }

    fn sound(event: &Event) -> Option<Sound> {
        Some(match event {
            Event::Rolled { .. } => Sound::Dice,
            Event::Bust { .. } => Sound::Hurt,
            Event::Banked { .. } => Sound::Pickup,
            Event::LastRound { .. } => Sound::Warning,
        })
    }

    fn standing(scene: &Scene<'_>, seat: Seat) -> String {
        let banking =
            matches!(scene.events.first(), Some(Event::Banked { .. })) && scene.progress < 0.8;
        match if banking { scene.before } else { scene.view }
            .totals
            .get(seat.index())
        {
            None | Some(0) => "not in yet".into(),
            Some(total) => total.to_string(),
        }
    }

    fn show(&mut self, scene: &mut Scene<'_>) -> Option<Action> {
        self.draw_turn(scene);
        draw_scoring(scene);
        self.hint(scene);

        let view = scene.view;
        view.turn.filter(|&seat| Some(seat) == view.viewer)?;
        let roll = format!(
            "Roll {}",
            if view.dice_left() == 1 {
                "1 die".into()
            } else {
                format!("{} dice", view.dice_left())
            }
        );
        let roll = (
            Action::Roll,
            roll,
            Shortcut("R", &[KeyCode::KeyR, KeyCode::Space], Some(PadButton::A)),
        );
        let bank = (
            Action::Bank,
            format!("Bank {}", view.at_risk()),
            Shortcut("B", &[KeyCode::KeyB], Some(PadButton::X)),
        );
        scene.offer(&[Some(roll), (view.at_risk() > 0).then_some(bank)], true)
    }
}

impl GreedBoard {
    fn draw_turn(&mut self, scene: &Scene<'_>) {
        let turn = scene.before;
        let progress = scene.progress;
        let at_risk = pos2(CENTRE.x, 160.0);
        match (scene.events.first(), turn.rolls.split_last()) {
            (Some(&Event::Rolled { seat, roll }), _) => {
                self.last_thrown = Some(roll);
                dice::draw_set_aside(scene, &turn.rolls);
                dice::draw_thrown(scene, roll, scene.place_of(seat), progress);
            }
            (Some(&Event::Bust { lost, too_low, .. }), _) => {
                dice::draw_set_aside(scene, &turn.rolls);
                if let Some(roll) = self.last_thrown {
                    dice::draw_thrown(scene, roll, CENTRE, 1.0);
                }
                return scene.banner("Bust!", &words::why_bust(lost, too_low), ORANGE);
            }
            (Some(&Event::LastRound { seat }), _) => {
                return scene.banner(
                    "Last round!",
                    &format!("{} has reached {TARGET}", scene.context.name_of(seat)),
                    GOLD,
                );
            }
            (_, Some((&last, earlier))) => {
                dice::draw_set_aside(scene, earlier);
                dice::draw_thrown(scene, last, CENTRE, 1.0);
            }
            (_, None) => dice::draw_waiting(scene),
        }

        if let Some(&Event::Banked { seat, points, .. }) = scene.events.first() {
            scene.text(
                at_risk.lerp(scene.place_of(seat), arrive(progress, 0.2, 1.0)),
                &format!("+{points}"),
                LARGE,
                LIME,
            );
        } else if turn.at_risk() > 0 {
            scene.text(at_risk, &turn.at_risk().to_string(), LARGE, GOLD);
            scene.text(at_risk + vec2(0.0, 17.0), "at risk", BODY, MIST);
        }
        if let Some(seat) = turn.turn.filter(|_| scene.events.is_empty()) {
            let ours = Some(seat) == turn.viewer;
            let who = if ours {
                "Your turn".into()
            } else {
                format!("{}'s turn", scene.context.name_of(seat))
            };
            let note = match turn.rolls.last() {
                Some(last) if last.unscored() == 0 => ". All five scored!".into(),
                _ if turn.is_last_round() => {
                    format!(
                        ". Last round: beat {}",
                        turn.totals.iter().max().unwrap_or(&0)
                    )
                }
                _ if turn.needs_entry() => format!(". Roll {ENTRY} to get in"),
                _ => String::new(),
            };
            scene.prompt(&(who + &note), if ours { GOLD } else { BONE });
        }
    }

    fn hint(&mut self, scene: &mut Scene<'_>) {
        let switch = Rect::from_min_size(pos2(6.0, 281.0), vec2(96.0, 19.0));
        let text = if self.wants_hint { "Hide hint" } else { "Hint" };
        self.wants_hint ^= scene.button(
            switch,
            text,
            Shortcut("H", &[KeyCode::KeyH], Some(PadButton::Y)),
            false,
        );
        if !self.wants_hint || !scene.events.is_empty() {
            return;
        }
        let prepared = self
            .preparing_hints
            .get_or_insert_with(|| std::thread::spawn(Hint::prepare))
            .is_finished();
        let text = match prepared.then(|| Hint::of(scene.view)) {
            None => "Working out the odds...".into(),
            Some(None) => return,
            Some(Some(Hint { bust_chance, best })) => {
                let best = if best == Action::Roll { "roll" } else { "bank" };
                format!(
                    "The next roll busts {:.0}% of the time. Best move: {best}",
                    bust_chance * 100.0
                )
            }
        };
        scene.text(
            pos2(CENTRE.x + 40.0, switch.center().y),
            &text,
            ui::BODY,
            ICE,
        );
    }
}

/// A card of what scores, which players glance at all game.
fn draw_scoring(scene: &Scene<'_>) {
    let card = Rect::from_min_max(pos2(6.0, 305.0), pos2(table::PLAY_WIDTH - 4.0, 356.0));
    scene.fill(card, SLATE);
    scene.fill(card.shrink(1.0), NIGHT);
    let entries: [(&[u8], &str); 8] = [
        (&[1], "100"),
        (&[5], "50"),
        (&[1; 3], "1000"),
        (&[2; 3], "200"),
        (&[3; 3], "300"),
        (&[4; 3], "400"),
        (&[5; 3], "500"),
        (&[6; 3], "600"),
    ];
    for (nth, (faces, points)) in (0u8..).zip(entries) {
        let corner = card.min
            + vec2(
                20.0 + f32::from(nth / 2) * 112.0,
                14.0 + f32::from(nth % 2) * 23.0,
            );
        let corner = corner + vec2(if nth < 2 { 14.0 } else { 0.0 }, 0.0);
        for (place, &face) in (0u8..).zip(faces) {
            dice::draw_small(scene, corner + vec2(f32::from(place) * 19.0, 0.0), face);
        }
        scene.print(
            corner + vec2(faces.len() as f32 * 19.0 - 4.0, 0.0),
            Align2::LEFT_CENTER,
            points,
            BODY,
            BONE,
        );
    }
}
