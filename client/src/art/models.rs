//! This module reads the figures and the scenery that are written as solids.
//!
//! The first lines of `assets/models.txt` and `assets/scenery.txt` describe the format.

use egui::{Color32, Pos2, pos2};

use super::palette::{self, INK};
use super::pixmap::Pixmap;
use super::solids::{End, Form, Solid};

const FIGURES: &str = include_str!("../../assets/models.txt");
const SCENERY: &str = include_str!("../../assets/scenery.txt");
/// A figure's moving parts shift by the stride, which has one of these values in each frame.
const STRIDES: [f32; 2] = [1.0, -1.0];

/// Returns each figure's name and frames.
pub(super) fn read_figures() -> impl Iterator<Item = (&'static str, Vec<Pixmap>)> {
    read_sheet(FIGURES, &STRIDES)
}

pub(super) fn read_scenery() -> impl Iterator<Item = (&'static str, Vec<Pixmap>)> {
    read_sheet(SCENERY, &[0.0])
}

/// A model that does not read is left out.
fn read_sheet(
    sheet: &'static str,
    strides: &'static [f32],
) -> impl Iterator<Item = (&'static str, Vec<Pixmap>)> {
    // What comes before the first heading is a comment.
    let sections = sheet.split("\n[").skip(1);
    sections.filter_map(|section| read_model(section, strides))
}

fn read_model<'a>(section: &'a str, strides: &[f32]) -> Option<(&'a str, Vec<Pixmap>)> {
    let (heading, body) = section.split_once(']')?;
    let [name, width, height] = words(heading.trim_end_matches(" flat"))?;
    let width: i32 = width.parse().ok()?;
    let height = height.parse().ok()?;

    let mut frames = Vec::new();
    for &stride in strides {
        let mut solids = Vec::new();
        for line in body.lines() {
            if !line.is_empty() && !line.starts_with('#') {
                add_line(&mut solids, line, stride)?;
            }
        }
        let picture = Pixmap::from_fn(width, height, |x, y| {
            colour_at(&solids, pos2((x - width / 2) as f32 + 0.5, y as f32 + 0.5))
        });
        let is_flat = heading.ends_with(" flat");
        frames.push(if is_flat { picture } else { picture.outlined() });
    }
    Some((name, frames))
}

/// The solids are ordered from back to front.
fn colour_at(solids: &[Solid], point: Pos2) -> Option<Color32> {
    let mut colours = solids
        .iter()
        .rev()
        .filter_map(|solid| solid.colour_at(point));
    match colours.next()? {
        // A solid's outline shows only over other solids, as the whole picture gets one of its own.
        INK => colours.any(|behind| behind != INK).then_some(INK),
        colour => Some(colour),
    }
}

fn add_line(solids: &mut Vec<Solid>, line: &str, stride: f32) -> Option<()> {
    let [kind, ends @ .., letters]: [&str; 8] = words(line)?;
    let colours: Option<Vec<_>> = letters.chars().map(palette::by_letter).collect();
    let solid = Solid {
        form: match kind {
            "limb" | "pair" | "mark" | "marks" => Form::Limb,
            "leaves" => Form::Leaves,
            "block" => Form::Block,
            "peak" => Form::Peak,
            "oval" => Form::Oval,
            _ => return None,
        },
        from: read_end(&ends[..3], stride)?,
        to: read_end(&ends[3..], stride)?,
        ramp: colours?.try_into().ok()?,
        has_outline: matches!(kind, "limb" | "pair" | "block" | "peak"),
    };
    solids.push(solid);
    if matches!(kind, "pair" | "marks") {
        solids.push(solid.mirrored());
    }
    Some(())
}

fn read_end(words: &[&str], stride: f32) -> Option<End> {
    let mut numbers = [0.0; 3];
    for (number, word) in numbers.iter_mut().zip(words) {
        let (rest, swing) = word.split_once('~').unwrap_or((word, "0"));
        *number = rest.parse::<f32>().ok()? + swing.parse::<f32>().ok()? * stride;
    }
    let [x, y, size] = numbers;
    Some(End {
        at: pos2(x, y),
        size,
    })
}

fn words<const N: usize>(line: &str) -> Option<[&str; N]> {
    let words: Vec<&str> = line.split_whitespace().collect();
    words.try_into().ok()
}
