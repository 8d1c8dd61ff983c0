//! These tests play brackets out with made-up results, and check who goes on.

use std::time::Duration;

use hordehall_shared::games::Seat;
use hordehall_shared::uno::Uno;

use super::*;
use crate::tournament::faults::{Fault, FaultKind, FaultLog};
use crate::tournament::tally::{Outcome, Tally};

/// Each entry scores by its own number, and those for which `cheats` holds fault in every game.
fn play_out(entry_count: usize, cheats: impl Fn(usize) -> bool) -> Bracket {
    let names = (0..entry_count).map(|entry| entry.to_string()).collect();
    let mut bracket = Bracket::draw(names, 7);
    while let Some((round, group)) = bracket.next() {
        let entries = &bracket.rounds[round][group].entries;
        let points = entries.iter().map(|&entry| entry as u32 + 1);
        let mut tally = Tally::default();
        tally.add(&Outcome::new(&[], Seat::all().zip(points)));

        let mut players = Vec::new();
        for (seat, &entry) in entries.iter().enumerate() {
            let mut faults = FaultLog::default();
            if cheats(entry) {
                for _ in 0..3 {
                    faults.record(0, Fault::new(FaultKind::Cheat, ""), String::new);
                }
            }
            let name = &bracket.names[entry];
            players.push(Standing::new(name, seat, &tally, faults.examples()));
        }
        bracket.record(Report::new::<Uno>(&tally, players, 0, Duration::ZERO));
    }
    bracket
}

fn group_sizes(bracket: &Bracket) -> Vec<Vec<usize>> {
    bracket
        .rounds
        .iter()
        .map(|groups| groups.iter().map(|group| group.entries.len()).collect())
        .collect()
}

#[test]
fn any_number_of_entries_comes_down_to_a_final_four_that_the_best_wins() {
    for entries in 2..=130 {
        let foreseen = Bracket::draw(vec![String::new(); entries], 7).shape();
        let bracket = play_out(entries, |_| false);
        assert_eq!(bracket.champion(), Some(entries - 1));
        assert_eq!(bracket.shape(), foreseen);
        assert_eq!(bracket.standings().len(), entries);

        let sizes = group_sizes(&bracket);
        assert_eq!(sizes.last().unwrap(), &[entries.min(4)]);
        for size in &sizes[0] {
            assert!((2..=4).contains(size), "{sizes:?}");
        }
        for &size in sizes[1..].iter().flatten() {
            assert_eq!(size, 4, "{sizes:?}");
        }
    }
}

#[test]
fn of_forty_the_ten_winners_and_two_runners_up_go_on() {
    let bracket = play_out(40, |_| false);
    assert_eq!(group_sizes(&bracket), [vec![4; 10], vec![4; 3], vec![4]]);

    let mut going_on_by_place = [0; 4];
    for group in 0..10 {
        for (place, line) in bracket.lines(0, group).iter().enumerate() {
            if line.fate == Fate::GoesOn {
                going_on_by_place[place] += 1;
            }
        }
    }
    assert_eq!(going_on_by_place, [10, 2, 0, 0]);
}

#[test]
fn an_entry_that_keeps_faulting_forfeits_however_well_it_scores() {
    for (honest, champion) in [
        (0, None),
        (1, Some(0)),
        (2, Some(1)),
        (5, Some(4)),
        (12, Some(11)),
    ] {
        let bracket = play_out(13, |entry| entry >= honest);
        assert_eq!(bracket.champion(), champion);
        for group in bracket.rounds[1..].iter().flatten() {
            assert!(group.entries.iter().all(|&entry| entry < honest));
        }
    }
}

#[test]
fn a_weak_stand_in_does_not_help_its_groups_runner_up() {
    let mut bracket = Bracket::draw(vec![String::new(); 10], 7);
    let mut deserving = None;
    for group in 0..3 {
        let entries = &bracket.rounds[0][group].entries;
        // Only in the full group does the runner-up do better than the mean of the entries.
        let mut points = [28, 27, 26, 19];
        if entries.len() == 4 {
            points = [27, 26, 24, 23];
            deserving = Some(entries[1]);
        }
        let mut tally = Tally::default();
        tally.add(&Outcome::new(&[], Seat::all().zip(points)));
        let players = (0..4).map(|seat| Standing::new("", seat, &tally, Vec::new()));
        let report = Report::new::<Uno>(&tally, players.collect(), 0, Duration::ZERO);
        bracket.record(report);
    }
    assert!(bracket.rounds[1][0].entries.contains(&deserving.unwrap()));
}
