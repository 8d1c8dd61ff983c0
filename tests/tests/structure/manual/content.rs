//! The manual's tables of heroes, weapons, passives and relics say what the game's data says.

use std::fs;
use std::path::Path;

use heck::ToTitleCase;
use toml::{Table, Value};

use super::page::Page;
use crate::source::workspace;

/// Returns each `[[kind]]` of a file of the content.
fn all(file: &str, kind: &str) -> Vec<Value> {
    let path = workspace().join(format!("shared/content/{file}.toml"));
    let content: Table = toml::from_str(&fs::read_to_string(path).unwrap()).unwrap();
    content[kind].as_array().unwrap().clone()
}

/// A key that is left out is an empty cell.
fn text(thing: &Value, key: &str) -> String {
    match thing.get(key) {
        Some(Value::String(text)) => text.clone(),
        Some(other) => other.to_string(),
        None => String::new(),
    }
}

fn name_among(things: &[Value], id: &Value) -> String {
    let thing = things.iter().find(|thing| thing["id"] == *id);
    text(thing.unwrap(), "name")
}

fn documented(first_heading: &str) -> Vec<Vec<String>> {
    let page = Page::read(Path::new("docs/survivor.md"));
    page.table(first_heading).to_vec()
}

#[track_caller]
fn assert_table(first_heading: &str, things: &[Value], row_of: impl Fn(&Value) -> Vec<String>) {
    let rows = documented(first_heading);
    for (index, thing) in things.iter().enumerate() {
        assert_eq!(rows.get(index), Some(&row_of(thing)));
    }
    assert_eq!(rows.len(), things.len());
}

#[test]
fn the_heroes_are_as_documented() {
    let weapons = all("weapons", "weapon");
    assert_table("Hero", &all("heroes", "hero"), |hero| {
        let dash = &hero["dash"];
        vec![
            text(hero, "name"),
            text(hero, "health"),
            name_among(&weapons, &hero["weapon"]),
            text(hero, "blurb"),
            format!("{}: {}", text(dash, "name"), text(dash, "blurb")),
        ]
    });
}

#[test]
fn the_weapons_are_as_documented() {
    let passives = all("passives", "passive");
    assert_table("Weapon", &all("weapons", "weapon"), |weapon| {
        vec![
            text(weapon, "name"),
            text(weapon, "blurb"),
            text(weapon, "status").to_title_case(),
            name_among(&passives, &weapon["partner"]),
            text(weapon, "final_name"),
        ]
    });
}

#[test]
fn the_relics_are_as_documented() {
    assert_table("Relic", &all("relics", "relic"), |relic| {
        ["name", "blurb", "price"]
            .map(|key| text(relic, key))
            .into()
    });
}

#[test]
fn the_passives_are_as_documented() {
    let mut passives = all("passives", "passive");
    // The small gains that have no limit have no rows.
    passives.retain(|passive| passive.get("ranks").is_some());
    let expected: Vec<[String; 3]> = passives
        .iter()
        .map(|passive| ["name", "ranks", "amount"].map(|key| text(passive, key)))
        .collect();

    let mut rows = documented("Passive");
    for row in &mut rows {
        row[2].retain(|c| c.is_ascii_digit());
    }
    assert_eq!(rows, expected);
}
