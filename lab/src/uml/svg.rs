//! A diagram as SVG, on light paper so that it prints.

use maud::{Markup, html};

use super::drawing::{Area, Drawing, FAINT_INK, FONT_SIZE, INK, PAPER, Point, Style, Text};

fn colour([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn points(line: &[Point]) -> String {
    line.iter()
        .map(|[x, y]| format!("{x:.1},{y:.1}"))
        .collect::<Vec<_>>()
        .join(" ")
}

fn text(
    Text {
        at: [x, y],
        text,
        style,
    }: &Text,
) -> Markup {
    html! {
        text x={ (format!("{x:.1}")) } y={ (format!("{:.1}", y + FONT_SIZE / 3.0)) } stroke="none"
            fill=[(*style == Style::Note).then(|| colour(FAINT_INK))]
            font-weight=[matches!(style, Style::Title | Style::AbstractTitle).then_some("bold")]
            font-style=[matches!(style, Style::Abstract | Style::AbstractTitle).then_some("italic")]
            text-decoration=[(*style == Style::Static).then_some("underline")]
        // XML has no way to write a control character.
        { (text.replace(char::is_control, " ")) }
    }
}

impl Drawing {
    pub(super) fn svg(&self) -> String {
        let [width, height] = self.size.map(f32::ceil);
        let picture = html! {
            svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height) viewBox={ "0 0 " (width) " " (height) }
                font-family="'DejaVu Sans Mono', Menlo, Consolas, monospace" font-size=(FONT_SIZE)
                fill=(colour(INK)) stroke=(colour(INK)) {
                rect width="100%" height="100%" fill=(colour(PAPER)) stroke="none" {}
                @for arrow in &self.arrows {
                    polyline points=(points(&arrow.line)) fill="none" stroke=(colour(FAINT_INK))
                        stroke-dasharray=[arrow.is_dashed.then_some("6 4")] {}
                }
                @for arrow in &self.arrows {
                    @if arrow.is_closed {
                        polygon points=(points(&arrow.head)) fill=(colour(PAPER)) {}
                    } @else {
                        polyline points=(points(&arrow.head)) fill="none" {}
                    }
                    @if let Some(label) = &arrow.label { (text(label)) }
                }
                @for card in &self.cards {
                    @let Area { left, top, right, .. } = card.area;
                    g {
                        @for (nth, bottom) in card.rules.iter().enumerate().rev() {
                            rect x=(left) y=(top) width=(right - left) height=(bottom - top)
                                fill=(colour(if nth == 0 { card.tint } else { [0xff; 3] })) {}
                        }
                        @for line in &card.texts { (text(line)) }
                    }
                    "\n"
                }
            }
        };
        picture.into_string()
    }
}
