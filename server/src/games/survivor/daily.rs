//! The daily run is the campaign with one seed and one twist for everyone, on every server.

use hordehall_shared::protocol::Label;
pub(super) use hordehall_shared::survivor::DAILY_MODE as MODE;
use hordehall_shared::survivor::{Campaign, Match};
use jiff::civil::Date;
use jiff::tz::TimeZone;

/// A day's leaderboard is kept for this many days.
pub(super) const DAYS_KEPT: u16 = 7;

pub(super) const TITLE: &str = "Daily run";

/// Days begin at midnight in Greenwich, so that friends far apart play the same run.
#[derive(Clone, Copy)]
pub(super) struct Day(Date);

impl Day {
    pub(super) fn today() -> Self {
        Self(jiff::Timestamp::now().to_zoned(TimeZone::UTC).date())
    }

    pub(super) fn seed(self) -> u64 {
        self.0.year() as u64 * 1000 + self.0.day_of_year() as u64
    }

    /// Returns the label of the choice's card, whose second line explains the twist.
    pub(super) fn card(self, campaign: &Campaign) -> Label {
        let (twist, blurb) = Match::daily_twist(campaign, self.seed()).unwrap_or_default();
        Label::new(MODE, format!("{TITLE}\n{twist}: {blurb}"))
    }

    /// Returns the label of this day's leaderboard.
    pub(super) fn mode(self, campaign: &Campaign) -> Label {
        let (twist, _) = Match::daily_twist(campaign, self.seed()).unwrap_or_default();
        let date = self.0;
        Label::new(
            format!("{MODE}:{date}"),
            format!("{TITLE}: {twist}, {date}"),
        )
    }
}

pub(super) fn is_daily_board(id: &str) -> bool {
    id.split_once(':').is_some_and(|(mode, _)| mode == MODE)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn each_day_has_a_seed_and_a_board_of_its_own_and_the_twists_vary() {
        let campaign = Campaign::built_in().unwrap();
        let first = jiff::civil::date(2026, 12, 1);
        let days: Vec<Day> = first
            .series(jiff::Span::new().days(1))
            .take(60)
            .map(Day)
            .collect();

        let seeds: BTreeSet<u64> = days.iter().map(|day| day.seed()).collect();
        let boards: BTreeSet<String> = days.iter().map(|day| day.mode(&campaign).id).collect();
        let twists: BTreeSet<String> = days.iter().map(|day| day.card(&campaign).text).collect();
        assert_eq!([seeds.len(), boards.len(), twists.len()], [60, 60, 7]);
        assert!(boards.iter().all(|id| is_daily_board(id)));
    }
}
