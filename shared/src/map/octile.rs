//! The grids of the Moving AI pathfinding benchmarks, which are also called `.map`.

use super::{MapError, Sketch, TerrainId};

pub struct Octile;

impl Octile {
    pub fn recognises(text: &str) -> bool {
        let mut words = text.split_whitespace();
        ["type", "octile"].iter().all(|wanted| {
            words
                .next()
                .is_some_and(|word| word.eq_ignore_ascii_case(wanted))
        })
    }

    /// What is blocked becomes water, and swamp becomes mud.
    pub fn parse(text: &str) -> Result<Sketch, MapError> {
        let wrong = |part: &str, cause: String| MapError::at(text, part, cause);
        let mut lines = text
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty())
            .skip(1);
        let mut size = [None; 2];
        let mut last = text;
        for line in lines
            .by_ref()
            .take_while(|line| !line.eq_ignore_ascii_case("map"))
        {
            let (key, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
            let side = ["width", "height"]
                .iter()
                .position(|side| key.eq_ignore_ascii_case(side));
            let (side, tiles) = side.zip(value.trim().parse::<i64>().ok()).ok_or_else(|| {
                wrong(
                    line,
                    "expected `width` or `height` and a number, or `map`".into(),
                )
            })?;
            size[side] = Some(tiles);
            last = line;
        }
        let [Some(width), Some(height)] = size else {
            return Err(wrong(
                last,
                "`width` and `height` must come before `map`".into(),
            ));
        };
        let mut sketch = Sketch::new(width, height).map_err(|cause| wrong(last, cause))?;
        let mut rows = 0;
        for line in lines {
            let mut x = 0;
            for (place, symbol) in line
                .char_indices()
                .filter(|(_, symbol)| !symbol.is_whitespace())
            {
                let terrain = match symbol.to_ascii_uppercase() {
                    '.' | 'G' => TerrainId::GRASS,
                    'S' => TerrainId::MUD,
                    '@' | 'O' | 'T' | 'W' => TerrainId::WATER,
                    _ => {
                        return Err(wrong(
                            &line[place..],
                            format!("{symbol:?} is none of . G S @ O T W"),
                        ));
                    }
                };
                sketch.paint(x, rows, terrain);
                x += 1;
            }
            if x != width {
                return Err(wrong(
                    &line[line.len()..],
                    format!("this row has {x} tiles, but the width is {width}"),
                ));
            }
            rows += 1;
            last = line;
        }
        if rows != height {
            return Err(wrong(
                last,
                format!("there are {rows} rows, but the height is {height}"),
            ));
        }
        Ok(sketch)
    }
}
