//! What a type's box says, and how large that makes it.

use unicode_width::UnicodeWidthStr;

use super::drawing::{Area, CHARACTER_WIDTH, Card, Point, Style, Text};
use super::model::{Kind, Modifiers, Type};

const LINE: f32 = 16.0;
const PADDING: Point = [9.0, 5.0];
const NARROWEST: f32 = 84.0;
/// In characters. Longer lines are wrapped.
const WIDEST: usize = 46;

pub(super) struct Contents {
    /// The heading, then the fields and the methods if they are shown.
    compartments: Vec<Vec<(String, Style)>>,
    tint: [u8; 3],
}

/// After commas, where there are any.
fn wrapped(text: &str, indent: &str, style: Style) -> Vec<(String, Style)> {
    let mut lines = vec![String::new()];
    for piece in text.split_inclusive(", ") {
        match lines.last_mut() {
            Some(line) if line.is_empty() || line.width() + piece.width() <= WIDEST => {
                *line += piece;
            }
            _ => lines.push(format!("{indent}{piece}")),
        }
    }
    lines
        .iter()
        .map(|line| (line.trim_end().into(), style))
        .collect()
}

impl Contents {
    pub(super) fn new(declared: &Type, with_package: bool, with_members: bool) -> Self {
        let note = |text: String| (text, Style::Note);
        let is_abstract = declared.modifiers.is_abstract || declared.kind == Kind::Interface;
        let mut heading: Vec<_> = declared
            .stereotype()
            .map(|word| note(format!("«{word}»")))
            .into_iter()
            .collect();
        let title = declared.title().to_owned() + &declared.generics();
        heading.extend(wrapped(
            &title,
            "",
            if is_abstract {
                Style::AbstractTitle
            } else {
                Style::Title
            },
        ));
        heading.extend(
            (with_package && !declared.package.is_empty()).then(|| note(declared.package.clone())),
        );
        heading.extend(
            declared
                .outside_parents
                .iter()
                .flat_map(|parent| wrapped(parent, "", Style::Note)),
        );

        let member = |modifiers: Modifiers, text: String| {
            let style = if modifiers.is_static {
                Style::Static
            } else if modifiers.is_abstract {
                Style::Abstract
            } else {
                Style::Plain
            };
            wrapped(
                &format!("{} {text}", modifiers.visibility.sign()),
                "    ",
                style,
            )
        };
        let mut compartments = vec![heading];
        if with_members {
            let constants = wrapped(&declared.constants.join(", "), "", Style::Plain).into_iter();
            let fields = declared
                .fields
                .iter()
                .flat_map(|field| member(field.modifiers, field.variable.to_string()));
            compartments.push(
                constants
                    .filter(|(line, _)| !line.is_empty())
                    .chain(fields)
                    .collect(),
            );
            compartments.push(
                declared
                    .methods
                    .iter()
                    .flat_map(|method| member(method.modifiers, method.to_string()))
                    .collect(),
            );
        }
        let tint = match declared.kind {
            Kind::Class if !is_abstract => [0xfb, 0xe9, 0xa8],
            Kind::Class => [0xe3, 0xd3, 0xf5],
            Kind::Interface | Kind::Annotation => [0xc6, 0xe8, 0xf5],
            Kind::Enum => [0xd3, 0xed, 0xb8],
            Kind::Record => [0xfa, 0xd6, 0xdf],
        };
        Self { compartments, tint }
    }

    pub(super) fn size(&self) -> Point {
        let widest = self
            .compartments
            .iter()
            .flatten()
            .map(|(line, _)| line.width())
            .max()
            .unwrap_or(0);
        let height = self
            .compartments
            .iter()
            .map(|lines| lines.len() as f32 * LINE + 2.0 * PADDING[1])
            .sum();
        [
            (widest as f32 * CHARACTER_WIDTH + 2.0 * PADDING[0])
                .max(NARROWEST)
                .ceil(),
            height,
        ]
    }

    pub(super) fn card(self, area: Area) -> Card {
        let mut texts = Vec::new();
        let mut rules = Vec::new();
        let mut y = area.top;
        for (nth, lines) in self.compartments.into_iter().enumerate() {
            y += PADDING[1];
            for (line, style) in lines {
                let text = line.trim_start();
                let left = match nth {
                    0 => area.middle() - text.width() as f32 * CHARACTER_WIDTH / 2.0,
                    _ => {
                        area.left + PADDING[0] + (line.len() - text.len()) as f32 * CHARACTER_WIDTH
                    }
                };
                texts.push(Text {
                    at: [left, y + LINE / 2.0],
                    text: text.into(),
                    style,
                });
                y += LINE;
            }
            y += PADDING[1];
            rules.push(y);
        }
        Card {
            area,
            tint: self.tint,
            rules,
            texts,
        }
    }
}
