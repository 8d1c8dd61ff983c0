//! These functions say where the keys for the mark before and the mark after lead.

use std::time::Duration;

use hordehall_link::replay::{Mark, MarkKind};

/// Going to a mark begins this long before it, so that it is seen to happen.
pub(super) const LEAD_IN: Duration = Duration::from_secs(3);
/// While a replay plays, a stop that has only just been gone to is passed over.
const JUST_NOW: Duration = Duration::from_millis(600);

pub(super) fn before(marks: &[Mark], position: Duration, is_paused: bool) -> Duration {
    let grace = if is_paused { Duration::ZERO } else { JUST_NOW };
    let mut stops = notable(marks).map(|at| at.saturating_sub(LEAD_IN));
    stops.rfind(|&at| at + grace < position).unwrap_or_default()
}

/// Within the lead-in of the last mark, this is that mark itself.
pub(super) fn after(marks: &[Mark], position: Duration) -> Duration {
    let lead_ins = notable(marks).map(|at| at.saturating_sub(LEAD_IN));
    let mut stops = lead_ins.chain(notable(marks));
    stops.find(|&at| at > position).unwrap_or(Duration::MAX)
}

/// Level-ups come too often to stop at each.
fn notable(marks: &[Mark]) -> impl DoubleEndedIterator<Item = Duration> {
    let notable = marks.iter().filter(|mark| mark.kind != MarkKind::LevelUp);
    notable.map(Mark::at)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_mark_is_missed_that_is_close_to_another_or_to_where_we_are() {
        let ms = Duration::from_millis;
        let marks = [10_000, 10_400].map(|at_ms| Mark {
            at_ms,
            kind: MarkKind::Highlight,
            text: String::new(),
        });
        assert_eq!(after(&marks, ms(0)), ms(7000));
        assert_eq!(after(&marks, ms(9000)), ms(10_000));
        assert_eq!(after(&marks, ms(10_400)), Duration::MAX);
        assert_eq!(before(&marks, ms(7400), true), ms(7000));
        assert_eq!(before(&marks, ms(7700), false), ms(7000));
    }
}
