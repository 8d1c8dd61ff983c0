//! This module writes a drawing as SVG, on light paper so that it prints.

use maud::{Markup, html};

use super::drawing::{
    Area, Arrow, Card, Drawing, FAINT_INK, FONT_SIZE, INK, PAPER, Point, Rgb, Style, Text,
};

const WHITE: Rgb = [0xff; 3];
const FONT_FAMILY: &str = "'DejaVu Sans Mono', Menlo, Consolas, monospace";
/// A text's baseline lies this far below its middle.
const BASELINE_OFFSET: f32 = FONT_SIZE / 3.0;

impl Drawing {
    pub(super) fn to_svg(&self) -> String {
        let [width, height] = self.size.map(f32::ceil);
        let picture = html! {
            svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height)
                viewBox={ "0 0 " (width) " " (height) }
                font-family=(FONT_FAMILY) font-size=(FONT_SIZE) fill=(hex(INK)) stroke=(hex(INK)) {
                rect width="100%" height="100%" fill=(hex(PAPER)) stroke="none" {}
                @for arrow in &self.arrows {
                    (line_markup(arrow))
                }
                // The heads come after all the lines, so that no line crosses a head.
                @for arrow in &self.arrows {
                    (head_markup(arrow))
                }
                @for card in &self.cards {
                    (card_markup(card)) "\n"
                }
            }
        };
        picture.into_string()
    }
}

fn line_markup(arrow: &Arrow) -> Markup {
    let dashes = arrow.is_dashed.then_some("6 4");
    html! {
        polyline points=(point_list(&arrow.line)) fill="none" stroke=(hex(FAINT_INK))
            stroke-dasharray=[dashes] {}
    }
}

fn head_markup(arrow: &Arrow) -> Markup {
    html! {
        @if arrow.is_closed {
            polygon points=(point_list(&arrow.head)) fill=(hex(PAPER)) {}
        } @else {
            polyline points=(point_list(&arrow.head)) fill="none" {}
        }
        @if let Some(label) = &arrow.label {
            (text_markup(label))
        }
    }
}

/// Draws a rectangle from the card's top to each compartment's bottom, the tallest first.
fn card_markup(card: &Card) -> Markup {
    let Area {
        left, top, right, ..
    } = card.area;
    html! {
        g {
            @for (compartment, bottom) in card.rules.iter().enumerate().rev() {
                @let fill = if compartment == 0 { card.tint } else { WHITE };
                rect x=(left) y=(top) width=(right - left) height=(bottom - top) fill=(hex(fill)) {}
            }
            @for text in &card.texts {
                (text_markup(text))
            }
        }
    }
}

fn text_markup(text: &Text) -> Markup {
    let [left, middle] = text.at;
    let x = format!("{left:.1}");
    let y = format!("{:.1}", middle + BASELINE_OFFSET);

    let is_faint = text.style == Style::Note;
    let is_bold = matches!(text.style, Style::Title | Style::AbstractTitle);
    let is_italic = matches!(text.style, Style::Abstract | Style::AbstractTitle);
    let is_underlined = text.style == Style::Static;

    // XML has no way to write a control character.
    let content = text.text.replace(char::is_control, " ");
    html! {
        text x=(x) y=(y) stroke="none"
            fill=[is_faint.then(|| hex(FAINT_INK))]
            font-weight=[is_bold.then_some("bold")]
            font-style=[is_italic.then_some("italic")]
            text-decoration=[is_underlined.then_some("underline")] {
            (content)
        }
    }
}

fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn point_list(points: &[Point]) -> String {
    let pairs: Vec<String> = points
        .iter()
        .map(|[x, y]| format!("{x:.1},{y:.1}"))
        .collect();
    pairs.join(" ")
}
