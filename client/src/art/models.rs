//! This module reads the figures that are written as limbs.
//!
//! The first lines of `assets/models.txt` describe the format.

use super::model::{Joint, Model, Ramp};
use super::palette;
use super::pixmap::Pixmap;

const SHEET: &str = include_str!("../../assets/models.txt");
/// A figure's moving parts shift by the stride, which has one of these values in each frame.
const STRIDES: [f32; 2] = [1.0, -1.0];

/// Returns each figure's name and frames. One that does not read is left out.
pub(super) fn read_all() -> impl Iterator<Item = (&'static str, Vec<Pixmap>)> {
    // What comes before the first heading is a comment.
    SHEET.split("\n[").skip(1).filter_map(read_figure)
}

fn read_figure(section: &str) -> Option<(&str, Vec<Pixmap>)> {
    let (heading, body) = section.split_once(']')?;
    let [name, width, height] = words(heading)?;
    let mut frames = Vec::new();
    for stride in STRIDES {
        let mut model = Model::new(width.parse().ok()?, height.parse().ok()?);
        for line in body.lines() {
            if !line.is_empty() && !line.starts_with('#') {
                add_line(&mut model, line, stride)?;
            }
        }
        frames.push(model.picture());
    }
    Some((name, frames))
}

fn add_line(model: &mut Model, line: &str, stride: f32) -> Option<()> {
    let [kind, ends @ .., letters]: [&str; 8] = words(line)?;
    let from = read_joint(&ends[..3], stride)?;
    let to = read_joint(&ends[3..], stride)?;
    let colours: Option<Vec<_>> = letters.chars().map(palette::by_letter).collect();
    let ramp: Ramp = colours?.try_into().ok()?;
    match kind {
        "limb" => model.limb(from, to, ramp),
        "pair" => model.pair(from, to, ramp),
        "marks" => model.marks(from, to, ramp),
        _ => return None,
    }
    Some(())
}

fn read_joint(words: &[&str], stride: f32) -> Option<Joint> {
    let mut joint = Joint::default();
    for (number, word) in joint.iter_mut().zip(words) {
        let (rest, swing) = word.split_once('~').unwrap_or((word, "0"));
        *number = rest.parse::<f32>().ok()? + swing.parse::<f32>().ok()? * stride;
    }
    Some(joint)
}

fn words<const N: usize>(line: &str) -> Option<[&str; N]> {
    let words: Vec<&str> = line.split_whitespace().collect();
    words.try_into().ok()
}
