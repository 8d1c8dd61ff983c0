//! A bare grid is rows of symbols with nothing to say what they mean. This module recognises one,
//! and words the lines that would make it a map.

use std::collections::BTreeSet;

use hordehall_shared::map::TerrainId;

/// Prose has more different symbols than this.
const MAX_SYMBOLS: usize = 16;
const SPAWN_SYMBOLS: [char; 4] = ['P', '@', 'S', 'p'];
const WALL_SYMBOLS: [char; 7] = ['#', 'X', 'x', 'W', '|', '+', '█'];
const WATER_SYMBOLS: [char; 2] = ['~', 'w'];
/// Our format passes over these between tiles.
const SEPARATORS: [char; 2] = [',', ';'];

pub(super) struct BareGrid {
    rows: Vec<Vec<char>>,
    /// Rows that are equally long only with their spaces use those as tiles.
    needs_spaces_replaced: bool,
}

impl BareGrid {
    pub(super) fn recognise(text: &str) -> Option<Self> {
        let lines = || text.lines().filter(|line| !line.trim().is_empty());
        let is_tile = |c: &char| !c.is_whitespace() && !SEPARATORS.contains(c);
        let mut symbols = BTreeSet::new();
        for symbol in text.chars().filter(is_tile) {
            symbols.insert(symbol);
            if symbols.len() > MAX_SYMBOLS {
                return None;
            }
        }
        let are_ids = symbols
            .iter()
            .all(|&c| c.is_ascii_digit() || c == '-' || c == '"');
        if are_ids || lines().count() < 2 || lines().any(|line| line.contains("[grid]")) {
            return None;
        }

        let rows: Vec<Vec<char>> = lines()
            .map(|line| line.chars().filter(is_tile).collect())
            .collect();
        if rows.iter().all(|row| row.len() == rows[0].len()) {
            return Some(Self {
                rows,
                needs_spaces_replaced: false,
            });
        }

        // What is left may be a list of ids with a mistake in it, whose reader says where.
        let has_spaces = lines().any(|line| line.trim().contains(' '));
        let begins_with_id = text.trim_start().split(|c| !is_tile(&c)).nth(1).is_some()
            && text
                .trim_start()
                .starts_with(|c: char| c.is_alphanumeric() || c == '-');
        if !has_spaces || begins_with_id || text.contains(SEPARATORS) {
            return None;
        }
        let with_dots = |line: &str| line.trim_end().replace(' ', ".").chars().collect();
        Some(Self {
            rows: lines().map(with_dots).collect(),
            needs_spaces_replaced: true,
        })
    }

    /// Says what to do, in several lines.
    pub(super) fn advice(&self) -> String {
        let spaces = if self.needs_spaces_replaced {
            "Type a dot for each space in it, and make its rows equally long. "
        } else {
            ""
        };
        let (x, y) = self.spawn();
        let mut advice = format!(
            "{spaces}Put these lines above it, and give each symbol its terrain:\n\n\
             wrap = no\nspawn = {x}, {y}\n\n[legend]\n"
        );
        let symbols: BTreeSet<char> = self.rows.iter().flatten().copied().collect();
        for symbol in symbols {
            advice += &format!("{symbol} = {}\n", self.likely_terrain(symbol).name());
        }
        advice + "\n[grid]"
    }

    fn likely_terrain(&self, symbol: char) -> TerrainId {
        // A 1 along the top is the wall of most people's grids.
        if WALL_SYMBOLS.contains(&symbol) || (symbol == '1' && self.rows[0].contains(&symbol)) {
            TerrainId::WALL
        } else if WATER_SYMBOLS.contains(&symbol) {
            TerrainId::WATER
        } else {
            TerrainId::GRASS
        }
    }

    fn spawn(&self) -> (usize, usize) {
        let find = |wanted: char| {
            let mut rows = self.rows.iter().enumerate();
            rows.find_map(|(y, row)| Some((row.iter().position(|&symbol| symbol == wanted)?, y)))
        };
        let middle = (self.rows[0].len() / 2, self.rows.len() / 2);
        SPAWN_SYMBOLS.into_iter().find_map(find).unwrap_or(middle)
    }
}
