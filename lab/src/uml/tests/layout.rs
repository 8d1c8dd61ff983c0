//! These tests draw programs, and check that cards, lines and labels keep clear of each other.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::design_of;
use crate::uml::drawing::{Area, Drawing, Point};

/// Returns the source of class number `index`. It extends `parent` only if that is an earlier
/// class.
fn class_source(index: usize, parent: usize, held: &[usize]) -> String {
    let mut fields = String::new();
    for (field, class) in held.iter().enumerate() {
        // Names of many lengths give cards of many widths.
        let name = "f".repeat(class + 1);
        fields += &format!("C{class} {name}{field};");
    }
    if parent < index {
        format!("class C{index} extends C{parent} {{ {fields} }}")
    } else {
        format!("class C{index} {{ {fields} }}")
    }
}

fn are_apart(one: Area, other: Area) -> bool {
    one.right < other.left
        || other.right < one.left
        || one.bottom < other.top
        || other.bottom < one.top
}

fn is_well_inside([x, y]: Point, area: Area) -> bool {
    area.left < x - 0.5 && x + 0.5 < area.right && area.top < y - 0.5 && y + 0.5 < area.bottom
}

/// Returns ten points from each stretch of a line.
fn points_along(line: &[Point]) -> Vec<Point> {
    let mut points = Vec::new();
    for stretch in line.windows(2) {
        let [from_x, from_y] = stretch[0];
        let [to_x, to_y] = stretch[1];
        for tenths in 0..10_u8 {
            let x = from_x + (to_x - from_x) * f32::from(tenths) / 10.0;
            let y = from_y + (to_y - from_y) * f32::from(tenths) / 10.0;
            points.push([x, y]);
        }
    }
    points
}

/// Counts the labels that another label or a card covers.
fn covered_labels(drawing: &Drawing) -> usize {
    let mut taken: Vec<Area> = drawing.cards.iter().map(|card| card.area).collect();
    let mut covered = 0;
    for label in drawing
        .arrows
        .iter()
        .filter_map(|arrow| arrow.label.as_ref())
    {
        covered += usize::from(taken.iter().any(|area| area.overlaps(label.area())));
        taken.push(label.area());
    }
    covered
}

fn hub_with(spokes: usize) -> Drawing {
    let mut source = String::from("class Hub { S0 back; Hub next; }");
    for spoke in 0..spokes {
        source += &format!("class S{spoke} {{ Hub one; Hub[] many; }}");
    }
    design_of(&[source]).draw(false)
}

#[test]
fn each_of_many_links_to_one_class_has_a_label_that_no_line_crosses() {
    let drawing = hub_with(12);
    let labels: Vec<Area> = (drawing.arrows.iter())
        .filter_map(|arrow| Some(arrow.label.as_ref()?.area()))
        .collect();
    assert_eq!(labels.len(), 14);
    assert_eq!(covered_labels(&drawing), 0);
    for arrow in &drawing.arrows {
        for point in points_along(&arrow.line) {
            assert!(
                !labels.iter().any(|&label| is_well_inside(point, label)),
                "{point:?}"
            );
        }
    }
}

#[test]
fn the_label_of_a_link_to_itself_keeps_clear_of_the_others() {
    let source = "class Game { Player a, b; Player[] c; Game p, n; Game[] k; } \
                  class Player { Game g, h; Game[] i; }";
    assert_eq!(
        covered_labels(&design_of(&[source.to_owned()]).draw(false)),
        0
    );
}

#[test]
fn labels_are_spread_along_the_straight_lines_of_a_diagram_too_large_for_ports() {
    let drawing = hub_with(310);
    assert!(drawing.arrows.iter().any(|arrow| arrow.line.len() == 2));
    assert_eq!(covered_labels(&drawing), 0);
}

proptest! {
    #![proptest_config(Config {
        cases: 60,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn parents_are_above_and_nothing_overlaps_a_box(
        classes in vec((0..40_usize, vec(0..40_usize, 0..4)), 1..30),
        with_members: bool,
    ) {
        let mut sources = Vec::new();
        for (index, (parent, held)) in classes.iter().enumerate() {
            sources.push(class_source(index, *parent, held));
        }
        let drawing = design_of(&sources).draw(with_members);
        let [width, height] = drawing.size;
        prop_assert_eq!(covered_labels(&drawing), 0);

        let areas: Vec<Area> = drawing.cards.iter().map(|card| card.area).collect();
        for (index, &area) in areas.iter().enumerate() {
            prop_assert!(area.left > 0.0 && area.right < width);
            prop_assert!(area.top > 0.0 && area.bottom < height);
            for &earlier in &areas[..index] {
                prop_assert!(are_apart(area, earlier));
            }
        }

        for arrow in &drawing.arrows {
            if arrow.is_closed {
                let [child, parent] = arrow.ends;
                let [_, tip_y] = arrow.head[1];
                prop_assert!(areas[parent].bottom < areas[child].top);
                prop_assert_eq!(tip_y, areas[parent].bottom);
            }
            for point in points_along(&arrow.line) {
                let [x, y] = point;
                prop_assert!((0.0..width).contains(&x) && (0.0..height).contains(&y));
                let crosses_card = areas.iter().any(|&area| is_well_inside(point, area));
                prop_assert!(!crosses_card, "{:?} at {point:?}", arrow.ends);
            }
        }
    }
}
