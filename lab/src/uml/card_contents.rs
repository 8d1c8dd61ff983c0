//! This module decides what a type's card says, and how large that makes the card.

use unicode_width::UnicodeWidthStr;

use super::drawing::{Area, CHARACTER_WIDTH, Card, Rgb, Size, Style, Text};
use super::model::{Modifiers, Type, TypeKind};

const LINE_HEIGHT: f32 = 16.0;
const PADDING_X: f32 = 9.0;
const PADDING_Y: f32 = 5.0;
const MIN_WIDTH: f32 = 84.0;
/// Lines of more characters than this are wrapped.
const WRAP_COLUMNS: usize = 46;
const MEMBER_WRAP_INDENT: &str = "    ";

const CLASS_TINT: Rgb = [0xfb, 0xe9, 0xa8];
const ABSTRACT_CLASS_TINT: Rgb = [0xe3, 0xd3, 0xf5];
const INTERFACE_TINT: Rgb = [0xc6, 0xe8, 0xf5];
const ENUM_TINT: Rgb = [0xd3, 0xed, 0xb8];
const RECORD_TINT: Rgb = [0xfa, 0xd6, 0xdf];

pub(super) struct CardContents {
    /// The heading comes first, and then the fields and the methods if they are shown.
    compartments: Vec<Compartment>,
    tint: Rgb,
}

impl CardContents {
    pub(super) fn with_heading(declared: &Type, with_package: bool) -> Self {
        let mut heading = Compartment::new(Alignment::Centre);
        if let Some(stereotype) = declared.stereotype() {
            heading.add_line(&format!("«{stereotype}»"), Style::Note);
        }

        let title = format!("{}{}", declared.name_in_package(), declared.generics());
        if declared.modifiers.is_abstract || declared.kind == TypeKind::Interface {
            heading.add_wrapped(&title, "", Style::AbstractTitle);
        } else {
            heading.add_wrapped(&title, "", Style::Title);
        }

        if with_package && !declared.package.is_empty() {
            heading.add_line(&declared.package, Style::Note);
        }
        for parent in &declared.outside_parents {
            heading.add_wrapped(parent, "", Style::Note);
        }

        Self {
            compartments: vec![heading],
            tint: tint_of(declared),
        }
    }

    pub(super) fn add_members(&mut self, declared: &Type) {
        let mut fields = Compartment::new(Alignment::Left);
        let constants = declared.constants.join(", ");
        if !constants.is_empty() {
            fields.add_wrapped(&constants, "", Style::Plain);
        }
        for field in &declared.fields {
            fields.add_member(field.modifiers, &field.variable.to_string());
        }
        self.compartments.push(fields);

        let mut methods = Compartment::new(Alignment::Left);
        for method in &declared.methods {
            methods.add_member(method.modifiers, &method.to_string());
        }
        self.compartments.push(methods);
    }

    pub(super) fn size(&self) -> Size {
        let mut columns = 0;
        let mut height = 0.0;
        for compartment in &self.compartments {
            for line in &compartment.lines {
                columns = columns.max(line.text.width());
            }
            height += compartment.lines.len() as f32 * LINE_HEIGHT + 2.0 * PADDING_Y;
        }

        let width = columns as f32 * CHARACTER_WIDTH + 2.0 * PADDING_X;
        Size {
            width: width.max(MIN_WIDTH).ceil(),
            height,
        }
    }

    pub(super) fn into_card(self, area: Area) -> Card {
        let mut texts = Vec::new();
        let mut compartment_bottoms = Vec::new();
        let mut y = area.top;
        for compartment in self.compartments {
            y += PADDING_Y;
            for line in compartment.lines {
                texts.push(line.placed(area, y, compartment.alignment));
                y += LINE_HEIGHT;
            }
            y += PADDING_Y;
            compartment_bottoms.push(y);
        }

        Card {
            area,
            tint: self.tint,
            rules: compartment_bottoms,
            texts,
        }
    }
}

fn tint_of(declared: &Type) -> Rgb {
    match declared.kind {
        TypeKind::Class if declared.modifiers.is_abstract => ABSTRACT_CLASS_TINT,
        TypeKind::Class => CLASS_TINT,
        TypeKind::Interface | TypeKind::Annotation => INTERFACE_TINT,
        TypeKind::Enum => ENUM_TINT,
        TypeKind::Record => RECORD_TINT,
    }
}

#[derive(Clone, Copy)]
enum Alignment {
    Centre,
    Left,
}

struct Compartment {
    alignment: Alignment,
    lines: Vec<CardLine>,
}

impl Compartment {
    fn new(alignment: Alignment) -> Self {
        Self {
            alignment,
            lines: Vec::new(),
        }
    }

    fn add_line(&mut self, text: &str, style: Style) {
        self.lines.push(CardLine {
            text: text.into(),
            style,
        });
    }

    /// Adds a text, broken after its commas where it is long. Its later lines begin with `indent`.
    fn add_wrapped(&mut self, text: &str, indent: &str, style: Style) {
        let mut line = String::new();
        for piece in text.split_inclusive(", ") {
            if !line.is_empty() && line.width() + piece.width() > WRAP_COLUMNS {
                self.add_line(line.trim_end(), style);
                line = indent.to_owned();
            }
            line.push_str(piece);
        }
        self.add_line(line.trim_end(), style);
    }

    fn add_member(&mut self, modifiers: Modifiers, text: &str) {
        let style = if modifiers.is_static {
            Style::Static
        } else if modifiers.is_abstract {
            Style::Abstract
        } else {
            Style::Plain
        };
        let text = format!("{} {text}", modifiers.visibility.sign());
        self.add_wrapped(&text, MEMBER_WRAP_INDENT, style);
    }
}

struct CardLine {
    text: String,
    style: Style,
}

impl CardLine {
    /// Places the line in a card. Its indent becomes a distance, as SVG drops leading spaces.
    fn placed(&self, card: Area, top: f32, alignment: Alignment) -> Text {
        let text = self.text.trim_start();
        let indent = self.text.len() - text.len();
        let left = match alignment {
            Alignment::Centre => card.centre_x() - text.width() as f32 * CHARACTER_WIDTH / 2.0,
            Alignment::Left => card.left + PADDING_X + indent as f32 * CHARACTER_WIDTH,
        };
        Text {
            at: [left, top + LINE_HEIGHT / 2.0],
            text: text.into(),
            style: self.style,
        }
    }
}
