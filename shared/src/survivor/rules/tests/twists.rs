//! These tests check the ranks of danger, and the other twists.

use super::*;

fn at_danger(rank: u8) -> Match {
    let game = arena_on(Campaign::built_in().unwrap());
    game.on_difficulty(&format!("danger{rank}")).unwrap()
}

#[test]
fn each_rank_of_danger_keeps_the_rules_below_it_and_adds_one() {
    for rank in 2..=5 {
        let twists = at_danger(rank).twists;
        assert_eq!(twists.len(), usize::from(rank));
        assert!(twists.starts_with(&at_danger(rank - 1).twists));
    }
}

#[test]
fn from_danger_two_some_of_the_dying_mark_the_ground() {
    let marks = [1, 2].map(|rank| {
        let mut game = at_danger(rank);
        let kills = (0..700).map(|_| {
            game.kill_one();
            game.zones.drain(..).count()
        });
        kills.sum::<usize>()
    });
    assert!(matches!(marks, [0, 4..20]), "{marks:?}");
}

#[test]
fn from_danger_three_the_camp_heals_nobody() {
    for (rank, health) in [(2, 100), (3, 30)] {
        let mut game = at_danger(rank);
        game.heroes[0].health = 30;
        game.level_step = TWO_MINUTES - 1;
        game.wait(1);
        assert_eq!(game.heroes[0].health, health);
    }
}

#[test]
fn from_danger_four_wardens_march_in_the_first_level() {
    for (rank, any) in [(3, false), (4, true)] {
        let mut game = at_danger(rank);
        game.level_step = 3600;
        game.wait(120);
        assert_eq!(game.count_of("warden") > 0, any);
    }
}

#[test]
fn at_danger_five_a_level_goes_on_until_its_boss_is_dead() {
    let mut game = at_danger(5);
    game.make_heroes_onlookers();
    game.level_step = TWO_MINUTES - 5;
    let boss = game.put("minotaur", 400, 0);
    game.wait(100);
    assert!(!game.is_in_camp());

    game.strike(boss, 99_999);
    game.wait(2);
    assert!(game.is_in_camp());
}

#[test]
fn every_twist_changes_how_a_run_goes() {
    let campaign = Arc::new(built_in_mode("map:keep"));
    let outcome = |road| {
        let mut game = Match::new(campaign.clone(), 1);
        game.add_hero("knight");
        game.set_autopilot(Seat(0), true);
        game.take_road(road);
        game.wait(30 * 60);
        let mut snapshot = game.snapshot(Seat(0), &[]);
        snapshot.status.road = None;
        snapshot
    };
    let plain = outcome(None);
    let tuning = &campaign.tuning;
    for &twist in tuning
        .daily
        .twists
        .iter()
        .chain(&tuning.camp.as_ref().unwrap().roads)
    {
        assert!(outcome(Some(twist)) != plain, "{}", tuning.twist(twist).id);
    }
}
