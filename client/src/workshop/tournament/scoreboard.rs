//! The scoreboard draws a race as a row for each player, with a name, a bar and the score.

use egui::{Align2, Color32, Painter, Rect, Ui, pos2, vec2};
use hordehall_lab::tournament::bracket::Bracket;
use hordehall_lab::tournament::show::Lineup;
use hordehall_shared::games::Seat;
use hordehall_shared::text::count;

use super::race::{Race, Racer};
use crate::art::palette::{self, ASH, BONE, GOLD, INK, MIST, ORANGE};
use crate::ui::{self, Assets, BODY, LARGE, outlined_text};

/// The middle of the first row lies this far below the top.
const FIRST_ROW_Y: f32 = 22.0;
const ROW_HEIGHT: f32 = 18.0;
const NAME_COLUMN_WIDTH: f32 = 176.0;
const MAX_NAME_WIDTH: f32 = NAME_COLUMN_WIDTH - 6.0;
/// The total and the percentage share this width, to the right of the bar.
const SCORE_COLUMN_WIDTH: f32 = 150.0;
const PERCENTAGE_WIDTH: f32 = 72.0;

/// Draws what stands in the scoreboard's place before the first group.
pub(super) fn draw_title_card(painter: &Painter, place: Rect, lineup: &Lineup) {
    painter.rect_filled(place, 0, INK);

    let title = format!("{} tournament", lineup.game.title());
    let above = place.center() - vec2(0.0, 12.0);
    outlined_text(painter, above, Align2::CENTER_CENTER, &title, LARGE, GOLD);

    let entries = lineup.names.len();
    let games = with_commas(lineup.games);
    let details = format!("{entries} entries. Each group plays {games} games.");
    let below = place.center() + vec2(0.0, 16.0);
    outlined_text(painter, below, Align2::CENTER_CENTER, &details, BODY, MIST);
}

pub(super) fn draw(ui: &Ui, assets: &Assets, place: Rect, race: &Race, bracket: &Bracket) {
    let painter = ui.painter().with_clip_rect(place);
    painter.rect_filled(place, 0, INK);

    let scoreboard = Scoreboard {
        painter,
        assets,
        area: place.shrink2(vec2(6.0, 1.0)),
        race,
        champion: bracket
            .champion()
            .map(|entry| bracket.names[entry].as_str()),
    };
    scoreboard.draw_heading();
    for (seat, racer) in Seat::all().zip(&race.racers) {
        scoreboard.draw_row(seat, racer);
    }
}

struct Scoreboard<'a> {
    painter: Painter,
    assets: &'a Assets,
    area: Rect,
    race: &'a Race,
    champion: Option<&'a str>,
}

impl Scoreboard<'_> {
    fn draw_heading(&self) {
        let title = match self.champion {
            Some(champion) => format!("{champion} is the champion!"),
            None => self.race.title.clone(),
        };
        let left = self.area.left_top();
        outlined_text(&self.painter, left, Align2::LEFT_TOP, &title, BODY, GOLD);

        let status = status(self.race);
        let right = self.area.right_top();
        outlined_text(&self.painter, right, Align2::RIGHT_TOP, &status, BODY, ASH);
    }

    fn draw_row(&self, seat: Seat, racer: &Racer) {
        let y = (self.area.top() + FIRST_ROW_Y + racer.row * ROW_HEIGHT).round();
        let colour = palette::player(seat);
        let total = self.race.scoreboard.totals[seat.index()];
        self.draw_name(&racer.name, y, colour);

        let bar_left = self.area.left() + NAME_COLUMN_WIDTH;
        let bar_right = self.area.right() - SCORE_COLUMN_WIDTH;
        let bar = Rect::from_x_y_ranges(bar_left..=bar_right, y - 5.0..=y + 7.0);
        ui::progress_bar(&self.painter, bar, self.bar_share(total), colour);
        self.draw_faults(seat, bar);
        if self.champion == Some(racer.name.as_str()) {
            self.draw_crown(bar);
        }

        self.draw_score(total, y);
    }

    fn draw_name(&self, name: &str, y: f32, colour: Color32) {
        let egui = self.painter.ctx();
        let fits_large = ui::fits(egui, name, LARGE, MAX_NAME_WIDTH);
        let font = if fits_large { LARGE } else { BODY };
        let name = ui::shortened(egui, name, MAX_NAME_WIDTH);
        let at = pos2(self.area.left(), y);
        outlined_text(&self.painter, at, Align2::LEFT_CENTER, &name, font, colour);
    }

    /// Returns how full a bar is. The leader's reaches its end with the last game.
    fn bar_share(&self, total: f64) -> f32 {
        let scoreboard = &self.race.scoreboard;
        let best_total = scoreboard.totals.iter().copied().fold(1.0, f64::max);
        let share_of_best = total / best_total;
        (share_of_best * scoreboard.games as f64 / self.race.total_games as f64) as f32
    }

    fn draw_faults(&self, seat: Seat, bar: Rect) {
        let Some(report) = &self.race.report else {
            return;
        };
        let faults = report.players[seat.index()].faults;
        if faults > 0 {
            let text = count(faults as usize, "fault");
            let at = bar.left_center() + vec2(4.0, 0.0);
            outlined_text(&self.painter, at, Align2::LEFT_CENTER, &text, BODY, ORANGE);
        }
    }

    fn draw_crown(&self, bar: Rect) {
        let crown = self.assets.art.figure("crown").frame(0);
        let at = bar.right_center() + vec2(11.0, 0.0);
        self.assets
            .paint(&self.painter, crown, at, 1.0, Color32::WHITE);
    }

    fn draw_score(&self, total: f64, y: f32) {
        let text = with_commas(total.round() as u64);
        let at = pos2(self.area.right() - PERCENTAGE_WIDTH, y + 1.0);
        outlined_text(&self.painter, at, Align2::RIGHT_CENTER, &text, BODY, MIST);

        let sum_of_totals: f64 = self.race.scoreboard.totals.iter().sum();
        let text = format!("{:.1}%", 100.0 * total / sum_of_totals.max(1.0));
        let at = pos2(self.area.right(), y);
        outlined_text(&self.painter, at, Align2::RIGHT_CENTER, &text, LARGE, BONE);
    }
}

/// Returns how far the race has come or, once it is over, how much its result can be trusted.
fn status(race: &Race) -> String {
    let Some(report) = &race.report else {
        let shown = with_commas(race.scoreboard.games);
        let total = with_commas(race.total_games);
        return format!("{shown} of {total} games");
    };

    let measure = report.ranked_by.name();
    if report.lead_is_significant {
        format!("A clear lead on {measure}")
    } else {
        format!("So close on {measure} that it could be luck")
    }
}

/// Returns a text such as "1,250,000".
fn with_commas(number: u64) -> String {
    if number < 1000 {
        return number.to_string();
    }
    format!("{},{:03}", with_commas(number / 1000), number % 1000)
}
