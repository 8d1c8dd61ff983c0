//! The timeline shows where in a replay we are, its marks and the clip, and is dragged to seek.

use std::time::Duration;

use egui::{Color32, Painter, Rect, Sense, Ui, pos2, vec2};
use hordehall_link::replay::{Mark, MarkKind, Player};
use hordehall_shared::text::minutes_and_seconds;

use super::stops::LEAD_IN;
use super::transport::Transport;
use crate::art::palette::{BONE, DUSK, GOLD, ICE, INK, LIME, MIST, ORANGE};

const HEIGHT: f32 = 15.0;
const TRACK_HEIGHT: f32 = 4.0;
/// The pointer finds a mark within this many points.
const REACH: f32 = 3.0;

/// A scale turns times into places on a track, and back.
#[derive(Clone, Copy)]
struct Scale {
    track: Rect,
    length: Duration,
}

impl Scale {
    fn x_of(self, time: Duration) -> f32 {
        let share = time.div_duration_f32(self.length.max(Duration::from_millis(1)));
        (self.track.left() + share.min(1.0) * self.track.width()).round()
    }

    fn time_at(self, x: f32) -> Duration {
        let share = (x - self.track.left()) / self.track.width();
        self.length.mul_f32(share.clamp(0.0, 1.0))
    }

    fn between(self, start: Duration, end: Duration) -> Rect {
        self.track
            .with_min_x(self.x_of(start))
            .with_max_x(self.x_of(end))
    }
}

/// Returns where the viewer wants to go, if anywhere.
pub(super) fn show(ui: &mut Ui, player: &Player, transport: &Transport) -> Option<Duration> {
    let size = vec2(ui.available_width(), HEIGHT);
    let (place, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
    let scale = Scale {
        track: place.with_min_y(place.bottom() - TRACK_HEIGHT),
        length: player.reel().length(),
    };
    let marks = player.reel().marks();

    let painter = ui.painter();
    draw_track(painter, scale, player.position());
    if let Some(clip) = &transport.clip {
        let band = scale.between(clip.start, clip.end).expand2(vec2(1.0, 0.0));
        painter.rect_filled(band.with_min_y(place.top()), 0, LIME.gamma_multiply(0.5));
    }
    for mark in marks.iter() {
        draw_mark(painter, scale, mark);
    }
    let head = pos2(scale.x_of(player.position()), scale.track.center().y);
    painter.rect_filled(Rect::from_center_size(head, vec2(6.0, 10.0)), 0, INK);
    painter.rect_filled(Rect::from_center_size(head, vec2(4.0, 8.0)), 0, BONE);

    let pointer = response.interact_pointer_pos().or(response.hover_pos())?;
    let time = scale.time_at(pointer.x);
    if response.dragged() && response.drag_delta().x != 0.0 {
        return Some(time);
    }

    // Marks stand above the track, so a click on the track itself goes exactly where it is.
    let is_near = |mark: &&Mark| (scale.x_of(mark.at()) - pointer.x).abs() <= REACH;
    let nearby = marks
        .iter()
        .filter(is_near)
        .filter(|_| pointer.y < scale.track.top());
    let mark = nearby.max_by_key(|mark| mark.kind as u8);
    let (text, target) = match mark {
        Some(mark) => (
            format!("{} {}", clock(mark.at()), mark.text),
            mark.at().saturating_sub(LEAD_IN),
        ),
        None => (clock(time), time),
    };
    response
        .on_hover_text_at_pointer(text)
        .clicked()
        .then_some(target)
}

/// Draws only how far the replay has come, for when the rest of the controls are out of the way.
pub(super) fn draw_slim(painter: &Painter, screen: Rect, player: &Player) {
    let scale = Scale {
        track: screen.with_min_y(screen.bottom() - 2.0),
        length: player.reel().length(),
    };
    draw_track(painter, scale, player.position());
}

fn draw_track(painter: &Painter, scale: Scale, position: Duration) {
    painter.rect_filled(scale.track, 0, DUSK);
    painter.rect_filled(scale.between(Duration::ZERO, position), 0, GOLD);
}

/// Each kind has a shape of its own, as not everyone tells the colours apart.
fn draw_mark(painter: &Painter, scale: Scale, mark: &Mark) {
    let foot = pos2(scale.x_of(mark.at()), scale.track.top() - 1.0);
    let block = |rise: f32, [width, height]: [f32; 2], colour: Color32| {
        let corner = foot - vec2((width / 2.0).floor(), rise + height);
        painter.rect_filled(Rect::from_min_size(corner, vec2(width, height)), 0, colour);
    };
    match mark.kind {
        MarkKind::LevelUp => block(0.0, [1.0, 4.0], ICE),
        MarkKind::Highlight => block(0.0, [1.0, 6.0], GOLD),
        MarkKind::Chapter => block(0.0, [1.0, 10.0], MIST),
        MarkKind::Boss => {
            block(0.0, [1.0, 5.0], ORANGE);
            block(5.0, [5.0, 5.0], ORANGE);
        }
        MarkKind::Fall => {
            block(0.0, [1.0, 9.0], BONE);
            block(6.0, [5.0, 1.0], BONE);
        }
    }
}

pub(super) fn clock(time: Duration) -> String {
    minutes_and_seconds(time.as_secs())
}
