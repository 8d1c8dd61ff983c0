//! The look of the menus, and the pieces that every screen is built from.

mod focus;
mod theme;
mod toasts;

use egui::{
    Align, Align2, Button, Color32, CornerRadius, FontId, Id, Key, Layout, Painter, Pos2, Rect,
    Response, RichText, Sense, Stroke, StrokeKind, TextEdit, TextureHandle, TextureOptions, Ui,
    Vec2, vec2,
};

use crate::art::palette::*;
use crate::art::{Art, Sprite};
pub(crate) use focus::{drop_down, guide_arrows, show_focus};
pub(crate) use toasts::Toasts;

/// The least room that any screen has, in points.
pub(crate) const SCREEN: Vec2 = vec2(640.0, 360.0);
/// A backdrop of that size, in its own pixels.
pub(crate) const BACKDROP: [u16; 2] = [SCREEN.x as u16, SCREEN.y as u16];

/// The pixel font is sharp only at multiples of its own size.
pub(crate) const BODY: FontId = FontId::proportional(16.0);
pub(crate) const LARGE: FontId = FontId::proportional(32.0);
pub(crate) const HUGE: FontId = FontId::proportional(80.0);

/// What egui's own fonts are shrunk by, to match the pixel font's letters.
pub(crate) const FALLBACK_SCALE: f32 = 0.65;

/// Fits a hero's sprite, a heading or a button.
const ROW_HEIGHT: f32 = 22.0;

/// The art, ready for both the world and the menus.
pub(crate) struct Look {
    pub art: Art,
    atlas: TextureHandle,
}

impl Look {
    pub(crate) fn new(egui: &egui::Context, art: Art) -> Self {
        theme::apply(egui);
        Self {
            atlas: egui.load_texture("atlas", art.atlas.image.clone(), TextureOptions::NEAREST),
            art,
        }
    }

    pub(crate) fn paint(
        &self,
        painter: &Painter,
        sprite: Sprite,
        centre: Pos2,
        scale: f32,
        tint: Color32,
    ) {
        let size = vec2(sprite.width as f32, sprite.height as f32) * scale;
        let [left, top, across, down] = sprite.uv();
        let uv = Rect::from_min_size(Pos2::new(left, top), vec2(across, down));
        painter.image(
            self.atlas.id(),
            Rect::from_min_size((centre - size / 2.0).round(), size),
            uv,
            tint,
        );
    }

    pub(crate) fn icon(&self, ui: &mut Ui, sprite: Sprite) -> Response {
        let (rect, response) = ui.allocate_exact_size(
            vec2(sprite.width as f32, sprite.height as f32),
            Sense::hover(),
        );
        self.paint(ui.painter(), sprite, rect.center(), 1.0, Color32::WHITE);
        response
    }
}

/// A framed box of a fixed width, placed against the screen.
pub(crate) fn panel<R>(
    egui: &egui::Context,
    id: &str,
    anchor: (Align2, Vec2),
    width: f32,
    content: impl FnOnce(&mut Ui) -> R,
) -> R {
    let area = egui::Area::new(Id::new(id))
        .anchor(anchor.0, anchor.1)
        .fade_in(false);
    area.show(egui, |ui| {
        theme::panel_frame()
            .show(ui, |ui| sized(ui, width, content))
            .inner
    })
    .inner
}

/// A box at the foot of the screen that shows, and can be used, over any dialog.
pub(crate) fn alert<R>(egui: &egui::Context, width: f32, content: impl FnOnce(&mut Ui) -> R) -> R {
    let area = egui::Area::new(Id::new("alert"))
        .order(egui::Order::Tooltip)
        .anchor(Align2::CENTER_BOTTOM, vec2(0.0, -6.0));
    area.show(egui, |ui| {
        theme::panel_frame()
            .show(ui, |ui| sized(ui, width, content))
            .inner
    })
    .inner
}

/// A few words on a dark ground, over everything else.
pub(crate) fn sign(
    egui: &egui::Context,
    id: &str,
    (anchor, offset): (Align2, Vec2),
    text: RichText,
) {
    let area = egui::Area::new(Id::new(id))
        .order(egui::Order::Tooltip)
        .interactable(false);
    let ground = egui::Frame::new()
        .fill(INK)
        .inner_margin(egui::Margin::symmetric(8, 3));
    area.anchor(anchor, offset).show(egui, |ui| {
        ground.show(ui, |ui| ui.add(egui::Label::new(text).extend()))
    });
}

pub(crate) const CENTRE: (Align2, Vec2) = (Align2::CENTER_CENTER, Vec2::ZERO);

/// A box that must be answered before anything behind it can be used.
pub(crate) fn dialog<R>(
    egui: &egui::Context,
    title: &str,
    width: f32,
    content: impl FnOnce(&mut Ui) -> R,
) -> R {
    let id = Id::new(title);
    // egui remembers an order from earlier showings, so one that opens over another is tied above it.
    let this = (
        egui.cumulative_pass_nr(),
        egui::LayerId::new(egui::Order::Foreground, id),
    );
    let earlier = egui.data_mut(|data| {
        data.get_temp_mut_or(Id::new("latest dialog"), None)
            .replace(this)
    });
    if let Some((_, below)) = earlier.filter(|&(pass, _)| pass == this.0) {
        egui.set_sublayer(below, this.1);
    }
    let modal = egui::Modal::new(id).area(egui::Modal::default_area(id).fade_in(false));
    let modal = modal
        .frame(theme::panel_frame())
        .backdrop_color(INK.gamma_multiply(0.8));
    let titled = |ui: &mut Ui| {
        heading(ui, title);
        content(ui)
    };
    modal.show(egui, |ui| sized(ui, width, titled)).inner
}

/// Asks before something that cannot be undone. `None` until it is answered.
pub(crate) fn confirm(
    egui: &egui::Context,
    title: &str,
    question: &str,
    yes: &str,
) -> Option<bool> {
    dialog(egui, title, 280.0, |ui| {
        ui.label(question);
        let (agreed, declined) =
            button_row(ui, |ui| (primary(ui, yes).clicked(), cancel(ui, "Cancel")));
        (agreed || declined).then_some(agreed)
    })
}

fn sized<R>(ui: &mut Ui, width: f32, content: impl FnOnce(&mut Ui) -> R) -> R {
    ui.set_width(width);
    content(ui)
}

/// A row of buttons, laid out from the right.
pub(crate) fn button_row<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> R {
    ui.add_space(2.0);
    ui.horizontal(|ui| from_right(ui, content)).inner
}

pub(crate) fn from_right<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> R {
    ui.with_layout(Layout::right_to_left(Align::Center), content)
        .inner
}

/// A row whose `left` part gets the room that its `right` part leaves, and is cut short to fit.
pub(crate) fn split_row<R>(
    ui: &mut Ui,
    left: impl FnOnce(&mut Ui),
    right: impl FnOnce(&mut Ui) -> R,
) -> R {
    let sides = egui::Sides::new()
        .height(ROW_HEIGHT)
        .shrink_left()
        .truncate();
    sides.show(ui, left, right).1
}

/// A scrolling list on a darker ground. It says `empty` if it has no rows.
pub(crate) fn list<T>(
    ui: &mut Ui,
    height: f32,
    rows: &[T],
    empty: &str,
    mut row: impl FnMut(&mut Ui, &T),
) {
    egui::Frame::new().fill(INK).inner_margin(4).show(ui, |ui| {
        let scroll = egui::ScrollArea::vertical()
            .id_salt(empty)
            .auto_shrink(false);
        scroll
            .max_height(height)
            .min_scrolled_height(height)
            .show(ui, |ui| {
                if rows.is_empty() {
                    ui.centered_and_justified(|ui| quiet(ui, empty));
                }
                for each in rows {
                    egui::Frame::new()
                        .fill(NIGHT)
                        .inner_margin(egui::Margin::symmetric(6, 2))
                        .show(ui, |ui| {
                            ui.set_width(ui.available_width());
                            ui.spacing_mut().item_spacing.y = 0.0;
                            row(ui, each);
                        });
                }
                // Keys and gamepads have no wheel.
                let focused = ui
                    .memory(|memory| memory.focused())
                    .and_then(|id| ui.ctx().read_response(id));
                if let Some(focused) = focused.filter(|focused| {
                    focused.layer_id == ui.layer_id() && ui.min_rect().contains_rect(focused.rect)
                }) {
                    ui.scroll_to_rect_animation(
                        focused.rect.expand(4.0),
                        None,
                        egui::style::ScrollAnimation::none(),
                    );
                }
            });
    });
}

/// How tall a [`list`] of one-line rows must be to show them all, but at most `most` of them.
pub(crate) fn list_height(rows: usize, most: usize) -> f32 {
    rows.clamp(1, most) as f32 * (ROW_HEIGHT + 8.0) - 4.0
}

pub(crate) fn heading(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).font(LARGE).color(GOLD));
}

pub(crate) fn quiet(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.colored_label(ASH, text.into())
}

pub(crate) fn problem(ui: &mut Ui, text: &str) {
    ui.colored_label(ORANGE, text);
}

/// The button that most people want on this screen.
pub(crate) fn primary(ui: &mut Ui, text: &str) -> Response {
    ui.scope(|ui| {
        theme::gild(ui.visuals_mut());
        ui.button(text)
    })
    .inner
}

/// The primary button, which Enter presses too unless something else has the keyboard.
pub(crate) fn proceed(ui: &mut Ui, text: &str) -> bool {
    primary(ui, text).clicked()
        || ui.memory(|memory| memory.focused().is_none())
            && !egui::Popup::is_any_open(ui.ctx())
            && take_key(ui, Key::Enter)
}

/// For a button in a list that closes up, where a double click would hit the next row's as well.
pub(crate) fn clicked_once(button: &Response) -> bool {
    let now = button.ctx.input(|input| input.time);
    let since_last = || {
        button.ctx.data_mut(|data| {
            now - std::mem::replace(data.get_temp_mut_or(Id::new("last click"), -1.0), now)
        })
    };
    button.clicked() && since_last() > 0.5
}

/// A button that Esc presses too.
pub(crate) fn cancel(ui: &mut Ui, text: &str) -> bool {
    ui.button(text).clicked() || escaped(ui)
}

/// An open list keeps the key for itself.
pub(crate) fn escaped(ui: &Ui) -> bool {
    !egui::Popup::is_any_open(ui.ctx()) && take_key(ui, Key::Escape)
}

/// Whether `key` was pressed for this part of the screen, rather than for a dialog over it.
pub(crate) fn take_key(ui: &Ui, key: Key) -> bool {
    ui.memory(|memory| memory.allows_interaction(ui.layer_id()))
        && ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, key))
}

/// Buttons in `content` are as wide as the panel.
pub(crate) fn stack<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> R {
    ui.vertical_centered_justified(content).inner
}

/// One of several buttons, of which the one for the `current` value stays lit.
pub(crate) fn tab<T: PartialEq>(ui: &mut Ui, current: &mut T, value: T, text: &str) -> bool {
    let clicked = ui
        .add(Button::new(text).selected(*current == value))
        .clicked();
    if clicked {
        *current = value;
    }
    clicked
}

pub(crate) fn field(
    ui: &mut Ui,
    text: &mut String,
    hint: &str,
    width: f32,
    max_chars: usize,
) -> Response {
    let hint = RichText::new(hint).color(SLATE);
    ui.add(
        TextEdit::singleline(text)
            .hint_text(hint)
            .desired_width(width)
            .char_limit(max_chars)
            .margin(vec2(4.0, 3.0)),
    )
}

/// Puts the cursor in a field with all its text selected, so that typing replaces it.
pub(crate) fn offer(field: &Response, text: &str) {
    use egui::text::{CCursor, CCursorRange};
    field.request_focus();
    let mut state = TextEdit::load_state(&field.ctx, field.id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(
        CCursor::new(0),
        CCursor::new(text.chars().count()),
    )));
    state.store(&field.ctx, field.id);
}

/// Whether Enter was pressed in a field.
pub(crate) fn entered(ui: &Ui, field: &Response) -> bool {
    field.lost_focus() && take_key(ui, Key::Enter)
}

/// Text with a dark edge, which can be read on any ground.
pub(crate) fn outlined(
    painter: &Painter,
    at: Pos2,
    anchor: Align2,
    text: &str,
    font: FontId,
    colour: Color32,
) -> Rect {
    let edge = font.size / BODY.size;
    let galley = painter.layout_no_wrap(text.into(), font, Color32::PLACEHOLDER);
    let rect = anchor.anchor_size(at, galley.size());
    let ink = INK.gamma_multiply_u8(colour.a());
    for offset in [
        vec2(-1.0, 0.0),
        vec2(1.0, 0.0),
        vec2(0.0, -1.0),
        vec2(0.0, 1.0),
        vec2(1.0, 1.0),
    ] {
        painter.galley(rect.min.round() + offset * edge, galley.clone(), ink);
    }
    painter.galley(rect.min.round(), galley, colour);
    rect
}

pub(crate) fn bar(painter: &Painter, rect: Rect, share: f32, colour: Color32) {
    painter.rect(
        rect,
        CornerRadius::ZERO,
        NIGHT,
        Stroke::new(1.0, INK),
        StrokeKind::Outside,
    );
    let width = (rect.width() * share.clamp(0.0, 1.0)).ceil();
    painter.rect_filled(
        Rect::from_min_size(rect.min, vec2(width, rect.height())),
        CornerRadius::ZERO,
        colour,
    );
}

pub(crate) fn fits(egui: &egui::Context, text: &str, font: FontId, width: f32) -> bool {
    egui.fonts_mut(|fonts| {
        text.chars()
            .map(|c| fonts.glyph_width(&font, c))
            .sum::<f32>()
    }) <= width
}

/// As much of `text` as fits in `width`.
pub(crate) fn shortened(egui: &egui::Context, text: &str, width: f32) -> String {
    let fits = |text: &str| fits(egui, text, BODY, width);
    let mut cuts = text
        .char_indices()
        .rev()
        .map(|(end, _)| format!("{}..", text[..end].trim_end()));
    if fits(text) {
        text.into()
    } else {
        cuts.find(|cut| fits(cut)).unwrap_or_default()
    }
}

/// Text in two colours, such as a name and what its owner said.
pub(crate) fn two_tone(parts: [(&str, Color32); 2]) -> egui::text::LayoutJob {
    let mut job = egui::text::LayoutJob::default();
    for (text, colour) in parts {
        job.append(text, 0.0, egui::TextFormat::simple(BODY, colour));
    }
    job
}
