//! These tests check statuses, and the combos that two of them make.

use super::*;
use crate::survivor::ids::StatusId;

fn afflict(game: &mut Match, id: u32, status: &str, seat: u8) {
    let mut statuses = game.campaign.tuning.statuses.iter();
    let status = statuses.position(|each| each.id == status).unwrap();
    game.afflict(
        game.index_of(id).unwrap(),
        StatusId(status as u8),
        Seat(seat),
    );
}

fn has_status(game: &Match, id: u32) -> bool {
    let enemy = game.horde.enemy(game.index_of(id).unwrap());
    !enemy.afflictions.statuses().is_empty()
}

#[test]
fn burning_hurts_twice_a_second_and_goes_out_within_three() {
    let mut game = arena();
    let ogre = game.put("ogre", 400, 0);
    afflict(&mut game, ogre, "burning", 0);
    game.wait(89);
    assert!(has_status(&game, ogre));
    game.wait(91);
    assert!(!has_status(&game, ogre));
    assert_eq!(game.dealt_by("Burning"), 6 * 5);
}

#[test]
fn the_chilled_are_slow_and_the_shocked_take_more() {
    let mut game = arena();
    let [plain, chilled] = [400, -400].map(|x| game.put("skeleton", x, 0));
    afflict(&mut game, chilled, "chilled", 0);
    game.wait(60);
    let walked = [plain, chilled].map(|id| 400 - game.position_of(id).pixels()[0].abs());
    assert_eq!(walked, [59, 32]);

    afflict(&mut game, plain, "shocked", 0);
    game.strike(plain, 10);
    assert_eq!(game.health_of(plain), 30 - 13);
}

#[test]
fn any_two_statuses_of_weapons_combine_and_are_used_up() {
    let statuses = ["burning", "chilled", "shocked", "poisoned"];
    for first in statuses {
        for second in statuses.into_iter().filter(|&second| second != first) {
            let mut game = arena();
            let boss = game.put("lich", 300, 0);
            afflict(&mut game, boss, first, 0);
            afflict(&mut game, boss, second, 0);
            assert!(!has_status(&game, boss));
            game.wait(21);
            assert!(game.health_of(boss) < 6400, "{first} and {second}");
            assert_eq!(game.feats(Seat(0))["combos"], 1);
        }
    }
}

#[test]
fn a_combo_that_a_friend_began_is_twice_as_strong() {
    for (beginner, damage) in [(0, 44), (1, 88)] {
        let mut game = arena();
        game.add_unarmed("knight", 0, 100);
        let ogre = game.put("ogre", 300, 0);
        afflict(&mut game, ogre, "burning", beginner);
        afflict(&mut game, ogre, "shocked", 0);
        game.wait(1);
        assert_eq!(game.dealt_by("Overload"), damage);
    }
}

#[test]
fn two_players_weapons_make_a_combo_between_them() {
    let mut game = arena();
    game.add_unarmed("ranger", 0, 40);
    game.give("spark", 1);
    game.give_to(1, "prism", 1);
    game.put("lich", 150, 0);
    game.wait(1);
    assert_eq!(game.feats(Seat(1))["shared_combos"], 1);
}

#[test]
fn a_blow_makes_an_enemy_flinch_and_burning_does_not() {
    let mut game = arena();
    let [struck, burning, spared] = [300, 350, 400].map(|x| game.put("ogre", x, 0));
    afflict(&mut game, burning, "burning", 0);
    let mut events = Vec::new();
    for _ in 0..30 {
        game.wait(1);
        events.extend_from_slice(game.events());
    }
    game.strike(struck, 7);
    events.extend(game.events().last());

    let seen = game.snapshot(Seat(0), &events);
    let flinches = seen.enemies.iter().map(|enemy| (enemy.id, enemy.is_struck));
    let expected = [(struck, true), (burning, false), (spared, false)];
    assert_eq!(flinches.collect::<Vec<_>>(), expected);
    let numbers = seen.effects.wounds.iter().map(|wound| wound.damage);
    assert_eq!(numbers.collect::<Vec<_>>(), [5, 7]);
}

#[test]
fn a_player_is_shown_a_few_of_their_own_numbers_and_none_of_a_friends() {
    let mut game = arena();
    game.add_unarmed("wizard", 0, 20);
    let ogre = game.put("ogre", 300, 0);
    for damage in 1..=8 {
        game.strike(ogre, damage);
    }

    let numbers_for = |seat| {
        let wounds = game.snapshot(Seat(seat), game.events()).effects.wounds;
        wounds.iter().map(|wound| wound.damage).collect::<Vec<_>>()
    };
    assert_eq!(numbers_for(0), [1, 3, 5, 7]);
    assert!(numbers_for(1).is_empty());
}
