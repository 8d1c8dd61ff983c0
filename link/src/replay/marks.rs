//! This module finds the moments of a game that the timeline shows.

use hordehall_shared::games::Seat;
use hordehall_shared::protocol::RoomView;
use hordehall_shared::survivor::messages::Setup;
use hordehall_shared::survivor::snapshot::Snapshot;
use hordehall_shared::table::messages::Update;

use super::format::MarkKind;
use super::tables;

/// A mark's text is cut to this, as a server can send any name.
const MAX_TEXT_CHARS: usize = 60;

pub(super) fn between(
    old: &Snapshot,
    new: &Snapshot,
    setup: &Setup,
    room: &RoomView,
) -> Vec<(MarkKind, String)> {
    let mut marks = Vec::new();
    if new.status.level != old.status.level {
        let level = setup.levels.get(usize::from(new.status.level));
        let name = level.map_or("A new level", |level| level.map.name());
        marks.push((MarkKind::Chapter, shortened(name)));
    }
    if new.status.level_ups > old.status.level_ups {
        marks.push((MarkKind::LevelUp, "Level up".into()));
    }
    if let Some(boss) = new.bosses.last()
        && new.bosses.len() > old.bosses.len()
    {
        let kind = setup.enemy_kinds.get(usize::from(boss.kind));
        let name = kind.map_or("A boss", |kind| &kind.label.text);
        marks.push((MarkKind::Boss, shortened(name)));
    }
    for (seat, (before, now)) in Seat::all().zip(old.heroes.iter().zip(&new.heroes)) {
        if before.health > 0 && now.health == 0 {
            let text = format!("{} falls", name_in(room, seat));
            marks.push((MarkKind::Fall, shortened(&text)));
        }
    }
    marks
}

pub(super) fn of_update(update: &Update, room: &RoomView) -> Vec<(MarkKind, String)> {
    // A first update's events are the past, which the replay does not have.
    if update.first {
        return Vec::new();
    }
    let events = update.events.iter();
    let marks = events.filter_map(|event| tables::mark_of(event, |seat| name_in(room, seat)));
    marks.map(|(kind, text)| (kind, shortened(&text))).collect()
}

fn name_in(room: &RoomView, seat: Seat) -> &str {
    room.holder(seat).unwrap_or("Someone")
}

fn shortened(text: &str) -> String {
    hordehall_shared::text::first_characters(text, MAX_TEXT_CHARS).into()
}
