//! These tests check the triggers, conditions and effects that relics are built of.

use super::*;

fn with_relic(relic: &str) -> Match {
    let mut game = arena();
    game.give(relic, 1);
    game.wait(1);
    game
}

fn hurt(game: &mut Match, damage: u32) {
    game.hurt_hero(Seat(0), damage, Harm::Shot);
    game.wait(1);
}

#[test]
fn a_phoenix_raises_its_bearer_once_in_four_minutes() {
    let mut game = with_relic("phoenix");
    let ogre = game.put("ogre", 200, 0);
    hurt(&mut game, 999);
    assert_eq!(game.heroes[0].health, 48);
    assert_eq!(game.health_of(ogre), 150 - 80);

    game.wait(120);
    hurt(&mut game, 999);
    assert_eq!(game.verdict(), Some(Verdict::Lost));
}

#[test]
fn a_rule_fires_by_its_chance_from_where_the_enemy_died() {
    let mut game = with_relic("keg");
    let mut blasts = 0;
    for _ in 0..600 {
        game.kill_one();
        for event in game.events() {
            if let Event::Blast(blast) = event {
                assert_eq!([blast.at.x, blast.at.y], [900, 900]);
                blasts += 1;
            }
        }
        game.wait(6);
    }
    assert!((75..130).contains(&blasts), "{blasts}");
}

#[test]
fn a_rule_keeps_to_its_cooldown_however_often_it_is_triggered() {
    let mut game = with_relic("midas");
    for _ in 0..600 {
        game.kill_one();
    }
    assert_eq!(game.heroes[0].gold, 10);
    hurt(&mut game, 1);
    assert_eq!(game.heroes[0].gold, 7);
}

#[test]
fn a_wound_can_make_its_hero_safe_or_strike_back() {
    let mut game = with_relic("watch");
    hurt(&mut game, 1);
    game.wait(100);
    hurt(&mut game, 50);
    assert_eq!(game.heroes[0].health, 99);

    let mut game = with_relic("thorns");
    hurt(&mut game, 1);
    assert_eq!(game.shots.len(), 20);
}

#[test]
fn a_lodestone_gathers_the_gems_in_view_and_no_others() {
    let mut game = with_relic("lodestone");
    game.drop_gem(Point::from_pixels(470, 0), 1);
    game.drop_gem(Point::from_pixels(0, 280), 1);
    game.wait(470);
    assert_eq!(game.gems.len(), 2);
    game.wait(10);
    assert_eq!(game.gems.len(), 1);
}

#[test]
fn an_axe_is_for_bosses_and_elites_only() {
    let mut game = with_relic("axe");
    let ids = ["ogre", "lich"].map(|kind| game.put(kind, 300, 0));
    for id in ids {
        game.strike(id, 10);
    }
    assert_eq!(ids.map(|id| game.health_of(id)), [140, 6370]);
}

#[test]
fn a_condition_gives_its_bonus_only_while_it_holds() {
    let mut game = with_relic("oath");
    assert_eq!(game.heroes[0].stat(Stat::Damage), 0);
    game.add_unarmed("knight", 100, 0);
    game.wait(1);
    assert_eq!(game.heroes[0].stat(Stat::Damage), 35);

    let mut game = with_relic("pelt");
    assert_eq!(game.heroes[0].stat(Stat::FireRate), 60);
    game.put("watcher", 50, 0);
    game.wait(1);
    assert_eq!(game.heroes[0].stat(Stat::FireRate), 0);
}

#[test]
fn a_relics_price_is_paid() {
    assert_eq!(with_relic("glass_heart").heroes[0].health, 50);

    let mut game = with_relic("keg");
    hurt(&mut game, 10);
    assert_eq!(game.heroes[0].health, 88);

    let mut game = with_relic("sandals");
    hurt(&mut game, 10);
    assert_eq!(game.heroes[0].health, 88);
}

#[test]
fn rules_that_feed_on_each_other_come_to_an_end_within_the_step() {
    let mut campaign = campaign_on("yes", ".");
    for relic in &mut campaign.tuning.relics {
        for rule in &mut relic.rules {
            rule.chance_percent = 100;
            rule.cooldown.0 = 0;
        }
    }
    let mut game = arena_on(campaign);
    game.give("keg", 1);
    for nth in 0..3000 {
        game.put("slime", 200 + nth * 30, 0);
    }
    game.strike(1, 999);
    game.wait(1);
    assert_eq!(game.heroes[0].kills, 1 + 512);
}
