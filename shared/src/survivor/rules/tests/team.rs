//! These tests check ghosts, pings, and heroes who come late or come back.

use super::*;

fn pair() -> Match {
    let mut game = arena();
    game.add_unarmed("knight", 300, 0);
    game
}

#[test]
fn a_hero_who_is_down_drifts_about_gathers_gems_and_wails() {
    let mut game = pair();
    game.hurt_hero(Seat(0), 999, Harm::Shot);
    game.drop_gem(Point::from_pixels(-80, 0), 1);
    game.wait(30);
    game.hold(Input::towards(-1, 0), 60);
    assert_eq!(game.heroes[0].at.pixels(), [-54, 0]);
    assert!(game.gems.is_empty());

    let ogre = game.put("ogre", -54, 60);
    game.hold(STORM, 20);
    assert_eq!(game.health_of(ogre), 146);
    assert!(game.position_of(ogre).y > 100 * PIXEL);
}

#[test]
fn each_player_has_one_ping_which_lasts_five_seconds_and_cannot_flicker() {
    let mut game = pair();
    let ping = |game: &mut Match, seat, x| {
        game.command(Seat(seat), Command::Ping(Point::from_pixels(x, 0)));
        let pings = game.snapshot(Seat(1), &[]).news.pings;
        pings.iter().map(|ping| ping.at.x).collect::<Vec<_>>()
    };
    assert_eq!(ping(&mut game, 0, 10), [10]);
    assert_eq!(ping(&mut game, 0, 20), [10]);
    assert_eq!(ping(&mut game, 1, 30), [10, 30]);
    game.wait(30);
    assert_eq!(ping(&mut game, 0, 40), [30, 40]);
    game.wait(300);
    assert!(game.pings.is_empty());
}

#[test]
fn nobody_gets_a_standing_hero_by_leaving_a_fallen_one() {
    for (health, present, newcomers_health) in [(0, false, 0), (0, true, 0), (1, false, 100)] {
        let mut game = pair();
        game.heroes[0].health = health;
        game.set_present(Seat(0), present);
        game.add_hero("wizard");
        assert_eq!(game.heroes[2].health, newcomers_health);
    }
}

#[test]
fn a_hero_who_comes_back_is_safe_for_a_moment_and_beside_the_team() {
    let mut game = pair();
    game.set_present(Seat(0), false);
    game.heroes[1].at = Point::from_pixels(4000, 0);
    game.wait(600);

    game.set_present(Seat(0), true);
    game.wait(1);
    assert!(game.heroes[0].at.is_within(60 * PIXEL, game.heroes[1].at));
    assert_eq!(game.heroes[0].invulnerable_steps, 119);
}

#[test]
fn going_quiet_for_a_moment_earns_no_more_safety_than_that() {
    let mut game = pair();
    game.set_present(Seat(0), false);
    game.wait(10);
    game.set_present(Seat(0), true);
    game.wait(10);
    assert!(!game.heroes[0].is_invulnerable());
    assert_eq!(game.heroes[0].at, Point::ZERO);
}
