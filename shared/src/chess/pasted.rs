//! This module finds the FEN in what people paste: a PGN tag, an EPD line or a web address.

use percent_encoding::percent_decode_str;

/// A FEN and an EPD line have these fields in common.
const COMMON_FIELDS: usize = 4;
const RANKS: usize = 8;
/// These are known for operations of EPD even where their semicolon has been left out.
const COMMON_OPERATIONS: [&str; 5] = ["bm", "am", "id", "hmvc", "fmvn"];

/// Returns the FEN's fields, which have not been checked.
pub(super) fn fields_of(pasted: &str) -> Vec<String> {
    let bare = pasted
        .trim()
        .trim_start_matches("[FEN")
        .trim_matches([' ', '"', '\'', ']']);
    let decoded = percent_decode_str(bare).decode_utf8_lossy();
    let spaced = without_address(&decoded).replace(['_', '+'], " ");
    let (position, later_operations) = spaced.split_once(';').unwrap_or((&spaced, ""));

    let words: Vec<&str> = position.split_whitespace().collect();
    let is_operation = |word: &str| {
        let is_named = word.len() > 1 && word.starts_with(char::is_alphabetic);
        // Moves after a FEN would be lost without a word, were they taken for an operation.
        COMMON_OPERATIONS.contains(&word) || (is_named && word != "moves" && spaced.contains(';'))
    };
    let end = (COMMON_FIELDS..words.len()).find(|&index| is_operation(words[index]));
    let (own, first_operation) = words.split_at(end.unwrap_or(words.len()));

    let mut fields: Vec<String> = own.iter().map(|&word| word.into()).collect();
    if fields.len() == COMMON_FIELDS {
        let operations = format!("{};{later_operations}", first_operation.join(" "));
        fields.push(operand(&operations, "hmvc").unwrap_or("0").into());
        fields.push(operand(&operations, "fmvn").unwrap_or("1").into());
    }
    fields
}

/// An address has the FEN as its `fen` parameter, or else as the end of its path.
fn without_address(text: &str) -> &str {
    let first_word = text.split_whitespace().next().unwrap_or_default();
    let host = first_word.split('/').next().unwrap_or_default();
    if !host.contains(['.', ':']) {
        return text;
    }

    let before_parameters = |part: &str| part.find(['?', '&', '#']).unwrap_or(part.len());
    if let Some((_, value)) = text.split_once("fen=") {
        return &value[..before_parameters(value)];
    }
    let path = text[..before_parameters(text)].trim_end_matches('/');
    match path.rmatch_indices('/').nth(RANKS - 1) {
        Some((slash, _)) => &path[slash + 1..],
        None => path,
    }
}

fn operand<'a>(operations: &'a str, name: &str) -> Option<&'a str> {
    let mut named = operations
        .split(';')
        .filter_map(|operation| operation.trim().split_once(' '));
    let (_, operand) = named.find(|&(own_name, _)| own_name == name)?;
    Some(operand.trim())
}

#[cfg(test)]
mod tests {
    use crate::chess::Position;

    const FEN: &str = "4k3/8/8/8/8/8/4P3/4K2R w K - 7 42";

    fn read(pasted: &str) -> Result<String, String> {
        match pasted.parse::<Position>() {
            Ok(position) => Ok(position.to_string()),
            Err(error) => Err(error.to_string()),
        }
    }

    #[test]
    fn a_position_is_the_same_however_it_is_pasted() {
        let underscored = FEN.replace(' ', "_");
        let escaped = FEN.replace('/', "%2F").replace(' ', "+");
        for pasted in [
            format!("[FEN \"{FEN}\"]"),
            format!("{FEN} ;D1 15 ;D2 66"),
            format!("{FEN} bm O-O; id \"a.b_c\";"),
            FEN.replace("7 42", "bm Rh8+; hmvc 7; c0 \"1/2\"; fmvn 42;"),
            FEN.replace(' ', "%20"),
            format!("https://chess.example/analysis/standard/{underscored}?color=white#3"),
            format!("chess.example/analysis?tab=1&fen={escaped}&flip=true"),
            underscored,
        ] {
            assert_eq!(read(&pasted).as_deref(), Ok(FEN), "{pasted}");
        }
    }

    #[test]
    fn an_epd_line_with_no_counters_begins_them() {
        for operations in ["bm Kd2; id \"mine\";", "bm Kd2", "acd 9;", ";D1 6"] {
            let line = format!("4k3/8/8/8/8/8/4P3/4K3 w - - {operations}");
            let position: Position = line.parse().unwrap();
            assert_eq!(position.to_string(), "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1");
            assert_eq!(position.perft(1), 6);
        }
    }

    #[test]
    fn moves_after_a_fen_are_not_passed_over() {
        for moves in ["moves e2e4", "moves e2e4;"] {
            let refusal = read(&format!("{FEN} {moves}")).unwrap_err();
            assert!(refusal.contains("more than six fields"), "{refusal}");
        }
    }
}
