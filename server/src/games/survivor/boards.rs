//! A leaderboard belongs to one mode and difficulty, and to one content of its maps and tuning.
//!
//! The store has it under `mode/difficulty@fingerprint`. While that content is what the server
//! offers, it is shown under `mode/difficulty`. Otherwise it is of an earlier season.

use hordehall_shared::protocol::Label;

/// Release 0.1.0 stored its boards with no fingerprint.
const FIRST_SEASON: &str = "0.1.0";

pub(super) fn stored_board(mode: &Label, difficulty: &Label, fingerprint: &str) -> Label {
    Label::new(
        format!("{}/{}@{fingerprint}", mode.id, difficulty.id),
        format!("{}, {}", mode.text, difficulty.text.to_lowercase()),
    )
}

/// `fingerprint_of` is given a mode's id, and returns that of its content if it is on offer.
pub(super) fn shown_board(
    stored: &Label,
    fingerprint_of: impl Fn(&str) -> Option<String>,
) -> Label {
    // A map's name may hold either mark, and a difficulty's id holds neither.
    let (mode, rest) = stored.id.rsplit_once('/').unwrap_or((&stored.id, ""));
    let (difficulty, season) = rest.split_once('@').unwrap_or((rest, FIRST_SEASON));
    if fingerprint_of(mode).as_deref() == Some(season) {
        return Label::new(format!("{mode}/{difficulty}"), &stored.text);
    }
    Label::new(
        format!("{mode}/{difficulty}@{season}"),
        format!("{} (earlier season)", stored.text),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_content_on_offer_has_the_plain_name() {
        let mode = Label::new("map:a@b", "A");
        let easy = Label::new("easy", "Easy");
        let shown = |stored| shown_board(&stored, |id| (id == mode.id).then(|| "new".into()));

        let current = shown(stored_board(&mode, &easy, "new"));
        assert_eq!(current, Label::new("map:a@b/easy", "A, easy"));
        let edited = shown(stored_board(&mode, &easy, "old"));
        assert_eq!(
            edited,
            Label::new("map:a@b/easy@old", "A, easy (earlier season)")
        );
        assert_eq!(shown(current).id, "map:a@b/easy@0.1.0");
    }
}
