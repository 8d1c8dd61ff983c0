//! This page shows a player's quests and collection, and the results show what a game added to them.

use egui::{Align2, Color32, Rect, ScrollArea, Sense, Ui, Vec2, vec2};
use hordehall_shared::protocol::{Finding, Gains, Journal, Label, QuestView, Shelf, ShelfEntry};

use crate::art::palette::{ASH, BONE, DUSK, GOLD, INK, LIME, MIST, TEAL};
use crate::ui::{self, Assets, BODY, Brush};

const CELL_SIDE: f32 = 28.0;
const SHELF_TITLE_WIDTH: f32 = 48.0;
const DETAIL_HEIGHT: f32 = 44.0;
const BAR_SIZE: Vec2 = vec2(96.0, 10.0);
const SHORT_BAR_SIZE: Vec2 = vec2(70.0, 10.0);
/// The results show the quests that are done, and make them up to about this many with the nearest.
const QUESTS_IN_RESULTS: usize = 5;

#[derive(Default)]
pub(super) struct JournalPage {
    /// This entry is described under the shelves.
    pointed_at: Option<ShelfEntry>,
}

impl JournalPage {
    pub(super) fn show_collection(&mut self, ui: &mut Ui, assets: &Assets, journal: &Journal) {
        let height = ui.available_height() - DETAIL_HEIGHT;
        let scroll = ScrollArea::vertical().auto_shrink(false);
        scroll.max_height(height).show(ui, |ui| {
            for shelf in &journal.shelves {
                self.show_shelf(ui, assets, shelf);
            }
        });

        ui.spacing_mut().item_spacing.y = 0.0;
        let Some(entry) = &self.pointed_at else {
            let entries = journal.shelves.iter().flat_map(|shelf| &shelf.entries);
            let found = entries
                .clone()
                .filter(|entry| entry.finding == Finding::Found);
            let text = format!("You have found {} of {}.", found.count(), entries.count());
            ui::dim_label(ui, format!("{text} Point at one to read about it."));
            return;
        };
        ui.colored_label(GOLD, &entry.label.text);
        match entry.finding {
            Finding::Found => ui.label(&entry.blurb),
            Finding::Unseen => ui::dim_label(ui, "You have yet to find this in a run."),
            Finding::Locked => ui::dim_label(ui, way_to_unlock(journal, &entry.label.id)),
        };
    }

    fn show_shelf(&mut self, ui: &mut Ui, assets: &Assets, shelf: &Shelf) {
        ui.horizontal(|ui| {
            let title = ui::dim_label(ui, &shelf.title);
            ui.add_space(SHELF_TITLE_WIDTH - title.rect.width());
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing = Vec2::splat(2.0);
                for entry in &shelf.entries {
                    let (place, cell) =
                        ui.allocate_exact_size(Vec2::splat(CELL_SIDE), Sense::click());
                    if cell.hovered() || cell.has_focus() {
                        self.pointed_at = Some(entry.clone());
                    }
                    draw_entry(&Brush::new(assets, ui.painter()), place, entry);
                }
            });
        });
    }
}

/// What has not been found is only a shadow.
fn draw_entry(brush: &Brush<'_>, place: Rect, entry: &ShelfEntry) {
    brush.fill_rounded(place, DUSK);
    let sprite = brush.assets.art.figure(&entry.label.id).frame(0);
    let side = sprite.width.max(sprite.height) as f32;
    let scale = match CELL_SIDE / side {
        2.0.. => 2.0,
        1.0.. => 1.0,
        _ => 0.5,
    };
    let tint = match entry.finding {
        Finding::Found => Color32::WHITE,
        Finding::Unseen | Finding::Locked => INK,
    };
    brush
        .within(place)
        .sprite(sprite, place.center(), scale, tint);
    if entry.finding == Finding::Locked {
        brush.figure("lock", place.max - vec2(6.0, 6.0), 1.0, Color32::WHITE);
    }
}

/// Says which quests unlock a thing, and how far each has come.
pub(super) fn way_to_unlock(journal: &Journal, id: &str) -> String {
    let ways = journal.quests_for(id).map(|quest| match quest.need {
        1 => quest.blurb.clone(),
        need => format!("{} ({} of {need})", quest.blurb, quest.have),
    });
    format!("Locked: {}", ways.collect::<Vec<_>>().join(", or: "))
}

/// The quests that are nearest to being done come first, and those that are done last.
fn nearest_first(journal: &Journal) -> Vec<&QuestView> {
    let mut quests: Vec<&QuestView> = journal.quests.iter().collect();
    quests.sort_by(|a, b| (a.is_done().cmp(&b.is_done())).then(b.share().total_cmp(&a.share())));
    quests
}

pub(super) fn nearest_open_quest(journal: &Journal) -> Option<&QuestView> {
    nearest_first(journal)
        .into_iter()
        .find(|quest| !quest.is_done())
}

pub(super) fn show_quests(ui: &mut Ui, assets: &Assets, journal: &Journal) {
    let done = journal
        .quests
        .iter()
        .filter(|quest| quest.is_done())
        .count();
    ui::dim_label(ui, format!("{done} of {} done", journal.quests.len()));

    let height = ui.available_height() - ui::LIST_MARGINS;
    ui::list(
        ui,
        height,
        &nearest_first(journal),
        "No quests",
        |ui, quest| {
            let what = |ui: &mut Ui| {
                ui.colored_label(if quest.is_done() { LIME } else { BONE }, &quest.label.text);
                ui::dim_label(ui, &quest.blurb);
            };
            ui::split_row(ui, what, |ui| {
                show_bar(ui, quest, BAR_SIZE);
                let is_open = !journal.is_locked(&quest.reward.id);
                ui.colored_label(if is_open { ASH } else { GOLD }, &quest.reward.text);
                show_icon(ui, assets, &quest.reward);
            });
            // The list follows the focus, so this lets the arrows scroll it.
            let id = egui::Id::unique(("quest", &quest.label.id));
            ui.interact(ui.min_rect(), id, Sense::focusable_noninteractive());
        },
    );
}

/// A map has no icon, and a boss is too large for a row.
fn show_icon(ui: &mut Ui, assets: &Assets, thing: &Label) {
    if let Some(figure) = assets.art.find(&thing.id)
        && figure.frame(0).height as f32 <= CELL_SIDE
    {
        assets.icon(ui, figure.frame(0)).on_hover_text(&thing.text);
    }
}

fn show_bar(ui: &mut Ui, quest: &QuestView, size: Vec2) {
    let (bar, _) = ui.allocate_exact_size(size, Sense::hover());
    ui::progress_bar(ui.painter(), bar, quest.share(), TEAL);
    let text = if quest.is_done() {
        "Done".into()
    } else {
        format!(
            "{} / {}",
            ui::in_short(quest.have),
            ui::in_short(quest.need)
        )
    };
    let centre = bar.center() - vec2(0.0, 1.0);
    ui::outlined_text(
        ui.painter(),
        centre,
        Align2::CENTER_CENTER,
        &text,
        BODY,
        BONE,
    );
}

/// Shows what a game has gained, and then what is nearly gained.
pub(super) fn show_gains(ui: &mut Ui, assets: &Assets, journal: &Journal, gains: &Gains) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let scroll = ScrollArea::vertical().id_salt("gains").auto_shrink(false);
    scroll.show(ui, |ui| {
        for quest in &gains.quests {
            let what = |ui: &mut Ui| {
                ui.colored_label(LIME, &quest.label.text);
                ui::dim_label(ui, &quest.blurb);
            };
            ui::split_row(ui, what, |ui| {
                if gains.unlocked.contains(&quest.reward.id) {
                    ui.colored_label(GOLD, &quest.reward.text);
                    show_icon(ui, assets, &quest.reward);
                    ui.colored_label(MIST, "Unlocked:");
                }
            });
        }

        let open = nearest_first(journal)
            .into_iter()
            .filter(|quest| !quest.is_done());
        for quest in open.take(QUESTS_IN_RESULTS.saturating_sub(gains.quests.len()).max(2)) {
            let what = |ui: &mut Ui| ui.colored_label(MIST, &quest.blurb);
            ui::split_row(ui, what, |ui| {
                show_bar(ui, quest, SHORT_BAR_SIZE);
                if journal.is_locked(&quest.reward.id) {
                    ui::dim_label(ui, &quest.reward.text);
                    show_icon(ui, assets, &quest.reward);
                }
            });
        }

        if !gains.found.is_empty() {
            ui.horizontal_wrapped(|ui| {
                ui::dim_label(ui, "New in your collection");
                for thing in &gains.found {
                    show_icon(ui, assets, thing);
                }
            });
        }
    });
}
