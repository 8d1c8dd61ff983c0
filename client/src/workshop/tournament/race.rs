//! One group's racing scoreboard. Its games are played at full speed, and shown at the chosen one.

use std::time::{Duration, Instant};

use egui::{Align2, Color32, Rect, Ui, pos2, vec2};
use hordehall_lab::tournament::Report;
use hordehall_lab::tournament::bracket::Bracket;
use hordehall_lab::tournament::show::{GroupRun, Lineup, Scoreboard};
use hordehall_shared::games::Seat;

use crate::art::palette::{self, ASH, BONE, GOLD, INK, MIST, ORANGE};
use crate::ui::{self, Assets, BODY, LARGE, outlined_text};

const ROW: f32 = 18.0;
const NAMES_WIDTH: f32 = 176.0;
const FIGURES_WIDTH: f32 = 150.0;
/// Two that are neck and neck would otherwise swap in every frame, and never come apart.
const BETWEEN_RANKINGS: Duration = Duration::from_millis(1500);

pub(super) struct Race {
    heat: GroupRun,
    title: String,
    /// By seat.
    names: Vec<String>,
    games: u64,
    /// How many have been shown.
    shown: f64,
    scoreboard: Scoreboard,
    /// By seat. They slide towards the ranking.
    rows: Vec<f32>,
    /// The totals that give that ranking, and when they were taken.
    ranked: (Vec<f64>, Instant),
    last_frame: Instant,
    report: Option<Report>,
}

impl Race {
    pub(super) fn begin(
        lineup: &Lineup,
        bracket: &Bracket,
        next: (usize, usize),
        now: Instant,
    ) -> Self {
        let group = &bracket.rounds[next.0][next.1];
        Self {
            heat: lineup.play(group),
            title: bracket.group_name(next),
            names: group
                .entries
                .iter()
                .map(|&entry| bracket.names[entry].clone())
                .collect(),
            games: lineup.games,
            shown: 0.0,
            scoreboard: Scoreboard {
                games: 0,
                totals: vec![0.0; group.entries.len()],
            },
            rows: (0..group.entries.len()).map(|row| row as f32).collect(),
            ranked: (vec![0.0; group.entries.len()], now),
            last_frame: now,
            report: None,
        }
    }

    pub(super) fn is_going_on(&self) -> bool {
        self.report.is_none()
    }

    /// Returns the result, once, when the race has been shown to its end.
    pub(super) fn advance(&mut self, now: Instant, seconds: f64) -> Option<anyhow::Result<Report>> {
        let elapsed = now - std::mem::replace(&mut self.last_frame, now);
        let due = self.shown
            + self.games as f64
                * if seconds > 0.0 {
                    elapsed.as_secs_f64() / seconds
                } else {
                    1.0
                };
        self.scoreboard = self
            .heat
            .scoreboard(due as u64)
            .unwrap_or(self.scoreboard.clone());
        self.shown = due.min(self.heat.played() as f64);

        if now - self.ranked.1 >= BETWEEN_RANKINGS || self.scoreboard.games == self.games {
            self.ranked = (self.scoreboard.totals.clone(), now);
        }
        let totals = &self.ranked.0;
        for (seat, row) in self.rows.iter_mut().enumerate() {
            let ahead = (0..totals.len())
                .filter(|&other| (totals[other], seat) > (totals[seat], other))
                .count();
            *row += (ahead as f32 - *row) * (elapsed.as_secs_f32() * 8.0).min(1.0);
        }
        let outcome = self.heat.take_outcome(self.scoreboard.games)?;
        self.report = outcome.as_ref().ok().cloned();
        Some(outcome)
    }

    /// Before the first group.
    pub(super) fn announce(ui: &Ui, place: Rect, lineup: &Lineup) {
        ui.painter().rect_filled(place, 0, INK);
        let title = format!("{} tournament", lineup.game.title());
        outlined_text(
            ui.painter(),
            place.center() - vec2(0.0, 12.0),
            Align2::CENTER_CENTER,
            &title,
            LARGE,
            GOLD,
        );
        let about = format!(
            "{} entries. Each group plays {} games.",
            lineup.names.len(),
            grouped(lineup.games as f64)
        );
        outlined_text(
            ui.painter(),
            place.center() + vec2(0.0, 16.0),
            Align2::CENTER_CENTER,
            &about,
            BODY,
            MIST,
        );
    }

    pub(super) fn draw(&self, ui: &Ui, assets: &Assets, place: Rect, bracket: &Bracket) {
        let painter = &ui.painter().with_clip_rect(place);
        painter.rect_filled(place, 0, INK);
        let inside = place.shrink2(vec2(6.0, 1.0));
        let champion = bracket.champion();
        let title = champion.map_or(self.title.clone(), |champion| {
            format!("{} is the champion!", bracket.names[champion])
        });
        outlined_text(
            painter,
            inside.left_top(),
            Align2::LEFT_TOP,
            &title,
            BODY,
            GOLD,
        );
        let status = match &self.report {
            Some(report) if report.lead_is_significant => {
                format!("A clear lead on {}", report.ranked_by.name())
            }
            Some(report) => format!(
                "So close on {} that it could be luck",
                report.ranked_by.name()
            ),
            None => format!(
                "{} of {} games",
                grouped(self.scoreboard.games as f64),
                grouped(self.games as f64)
            ),
        };
        outlined_text(
            painter,
            inside.right_top(),
            Align2::RIGHT_TOP,
            &status,
            BODY,
            ASH,
        );

        let Scoreboard { games, totals } = &self.scoreboard;
        let most = totals.iter().copied().fold(1.0, f64::max);
        let all = totals.iter().sum::<f64>().max(1.0);
        for (seat, (name, &total)) in Seat::all().zip(self.names.iter().zip(totals)) {
            let y = (inside.top() + 22.0 + self.rows[seat.index()] * ROW).round();
            let colour = palette::player(seat);
            let font = if ui::fits(ui, name, LARGE, NAMES_WIDTH - 6.0) {
                LARGE
            } else {
                BODY
            };
            outlined_text(
                painter,
                pos2(inside.left(), y),
                Align2::LEFT_CENTER,
                &ui::shortened(ui, name, NAMES_WIDTH - 6.0),
                font,
                colour,
            );
            let track = Rect::from_x_y_ranges(
                inside.left() + NAMES_WIDTH..=inside.right() - FIGURES_WIDTH,
                y - 5.0..=y + 7.0,
            );
            // The leader's bar reaches the line with the last game.
            ui::progress_bar(
                painter,
                track,
                (total / most * *games as f64 / self.games as f64) as f32,
                colour,
            );
            let faults = self
                .report
                .as_ref()
                .map_or(0, |report| report.players[seat.index()].faults);
            if faults > 0 {
                let text = hordehall_shared::text::count(faults as usize, "fault");
                outlined_text(
                    painter,
                    track.left_center() + vec2(4.0, 0.0),
                    Align2::LEFT_CENTER,
                    &text,
                    BODY,
                    ORANGE,
                );
            }
            if champion.is_some_and(|champion| bracket.names[champion] == *name) {
                assets.paint(
                    painter,
                    assets.art.figure("crown").frame(0),
                    track.right_center() + vec2(11.0, 0.0),
                    1.0,
                    Color32::WHITE,
                );
            }
            outlined_text(
                painter,
                pos2(inside.right() - 72.0, y + 1.0),
                Align2::RIGHT_CENTER,
                &grouped(total),
                BODY,
                MIST,
            );
            outlined_text(
                painter,
                pos2(inside.right(), y),
                Align2::RIGHT_CENTER,
                &format!("{:.1}%", 100.0 * total / all),
                LARGE,
                BONE,
            );
        }
    }
}

/// Such as "1,250,000".
fn grouped(number: f64) -> String {
    match number.round() as u64 {
        small @ ..1000 => small.to_string(),
        large => format!("{},{:03}", grouped((large / 1000) as f64), large % 1000),
    }
}
