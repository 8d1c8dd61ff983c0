//! These tests check how experience is gathered, and which upgrades it then offers.

use std::collections::BTreeSet;

use super::*;
use crate::survivor::Picking;
use crate::survivor::build::Prize;
use crate::survivor::messages::Class;

fn total_ranks(hero: &Hero) -> u8 {
    hero.ranks.iter().sum()
}

fn with_prizes(prize: Prize, count: u16) -> Match {
    let mut game = arena();
    for _ in 0..count {
        game.prizes.add(prize);
    }
    game.make_offers();
    game
}

fn on_offer(game: &Match) -> BTreeSet<UpgradeId> {
    let offer = game.heroes[0].hand.offer.iter();
    offer.map(|deal| deal.upgrade).collect()
}

fn classes_held(game: &Match) -> Vec<Class> {
    let setup = game.setup();
    let held = game.build(0).held.into_iter();
    held.map(|held| setup.upgrades[held.upgrade.index()].class)
        .collect()
}

#[test]
fn experience_that_one_hero_collects_gives_each_an_offer_of_three() {
    let mut game = arena();
    game.add_hero("knight");
    game.heroes[1].at = Point::from_pixels(5000, 0);
    game.put("ogre", 100, 0);
    game.hit_enemy(0, shot_by(1, 999), Point::ZERO);
    game.wait(1);
    assert_eq!(game.prizes.level_ups, 0, "it lies where the ogre fell");

    game.hold(Input::towards(1, 0), 30);
    assert_eq!(game.prizes.level_ups, 1);
    assert_eq!(game.experience, 8000 * 100 / 160 - 4000);
    for hero in &game.heroes {
        let different_cards: BTreeSet<_> =
            hero.hand.offer.iter().map(|deal| deal.upgrade).collect();
        assert_eq!(different_cards.len(), 3);
    }
}

#[test]
fn the_first_offer_comes_within_fifteen_seconds_even_with_no_kill() {
    let mut game = start(Campaign::built_in().unwrap(), 4);
    game.make_heroes_onlookers();
    game.wait(15 * 60);
    assert!(Seat::all().take(4).all(|seat| game.is_choosing(seat)));
}

#[test]
fn a_second_level_up_waits_its_turn_and_a_second_press_takes_nothing() {
    let mut game = arena();
    game.gain_experience(4);
    game.wait(1);
    let offer = game.build(0).offer;

    game.gain_experience(15);
    game.say(0, Answer::Pick(3));
    assert_eq!(game.build(0).owed, 2);
    assert_eq!(game.build(0).offer, offer);

    let answer = Answer::Pick(1);
    for _ in 0..2 {
        game.command(Seat(0), Command::Answer { after: 0, answer });
        game.wait(1);
    }
    assert_eq!(game.build(0).rank(offer[1].upgrade), 1);
    assert_eq!(total_ranks(&game.heroes[0]), 1);
    assert_eq!(game.build(0).offer.len(), 3);

    game.say(0, Answer::Pick(0));
    assert!(!game.is_choosing(Seat(0)));
}

#[test]
fn offers_keep_to_the_slots_never_run_out_and_hold_a_final_form_only_with_its_partner() {
    for seed in 0..30 {
        let mut game = with_prizes(Prize::LevelUp, 90);
        game.rng = ChaCha8Rng::seed_from_u64(seed);
        for picks in 0..90 {
            assert_eq!(on_offer(&game).len(), 3);
            game.say(0, Answer::Pick(picks % 3));
        }

        let classes = classes_held(&game);
        let weapons = classes
            .iter()
            .filter(|class| matches!(class, Class::Weapon { .. }));
        let passives = classes.iter().filter(|&&class| class == Class::Passive);
        assert_eq!([weapons.count(), passives.count()], [4, 5]);

        let ranks = &game.heroes[0].ranks;
        let tuning = &game.campaign.tuning;
        for (weapon, &rank) in tuning.weapons.iter().zip(ranks) {
            if rank == 0 {
                continue;
            }
            let highest_rank = if ranks[weapon.partner.index()] > 0 {
                6
            } else {
                5
            };
            assert_eq!(rank, highest_rank);
        }
    }
}

#[test]
fn a_reroll_shows_three_other_cards_until_the_rerolls_run_out() {
    let mut game = with_prizes(Prize::LevelUp, 1);
    for _ in 0..4 {
        let before = on_offer(&game);
        game.say(0, Answer::Reroll);
        assert_eq!(on_offer(&game).difference(&before).count(), 3);
    }
    let last = game.build(0);
    game.say(0, Answer::Reroll);
    assert_eq!(game.build(0), last);
}

#[test]
fn a_skip_trades_a_pick_for_gold_twice_in_a_run() {
    let mut game = with_prizes(Prize::LevelUp, 3);
    for _ in 0..3 {
        game.say(0, Answer::Skip);
    }
    assert_eq!(game.heroes[0].gold, 40);
    assert_eq!(game.build(0).owed, 1);
    assert_eq!(game.build(0).held, []);
}

#[test]
fn a_banished_card_is_replaced_and_never_comes_again() {
    let mut game = with_prizes(Prize::LevelUp, 60);
    let mut banished = BTreeSet::new();
    for _ in 0..3 {
        banished.insert(game.build(0).offer[1].upgrade);
        game.say(0, Answer::Banish(1));
    }
    let last = game.build(0);
    game.say(0, Answer::Banish(1));
    assert_eq!(game.build(0), last);

    for _ in 0..60 {
        assert_eq!(on_offer(&game).difference(&banished).count(), 3);
        game.say(0, Answer::Pick(0));
    }
}

#[test]
fn luck_brings_rarer_cards_and_a_chest_has_no_common_ones() {
    let rare_in_300 = |prize, clovers| {
        let mut game = arena();
        game.give("clover", clovers);
        // One rank of this cannot be made rarer.
        let quiver = game.upgrade("quiver");
        game.heroes[0].hand.barred.push(quiver);
        let tuning = &game.campaign.tuning;
        let deals = (0..300).map(|_| game.heroes[0].draw_card(prize, &[], &mut game.rng, tuning));
        deals.filter(|deal| deal.unwrap().rarity.0 > 0).count()
    };
    let usual = rare_in_300(Prize::LevelUp, 0);
    assert!((45..90).contains(&usual), "{usual}");
    assert!(rare_in_300(Prize::LevelUp, 3) > usual + 25);
    assert_eq!(rare_in_300(Prize::Chest, 0), 300);
}

#[test]
fn a_rare_card_adds_more_than_a_common_one() {
    let mut game = with_prizes(Prize::LevelUp, 1);
    let upgrade = game.upgrade("amulet");
    let deal = &mut game.heroes[0].hand.offer[0];
    deal.upgrade = upgrade;
    deal.rarity.0 = 2;
    game.say(0, Answer::Pick(0));
    assert_eq!(game.build(0).max_health, 100 + 25 + 30);
}

#[test]
fn relics_are_offered_until_six_are_held() {
    let mut game = with_prizes(Prize::Relic, 8);
    for _ in 0..8 {
        game.say(0, Answer::Pick(0));
    }
    let classes = classes_held(&game);
    assert_eq!(
        classes
            .iter()
            .filter(|&&class| class == Class::Relic)
            .count(),
        6
    );
    assert_eq!(total_ranks(&game.heroes[0]), 8);
}

#[test]
fn picks_can_be_kept_for_later_or_left_to_the_game() {
    let mut game = with_prizes(Prize::LevelUp, 3);
    game.command(Seat(0), Command::SetPicking(Picking::Later));
    game.wait(600);
    assert!(!game.is_choosing(Seat(0)));
    assert_eq!(game.build(0).owed, 3);

    game.command(Seat(0), Command::SetPicking(Picking::Auto));
    game.wait(3);
    assert_eq!(game.build(0).owed, 0);
    assert_eq!(total_ranks(&game.heroes[0]), 3);
}

#[test]
fn uncollected_gems_merge_and_none_of_their_worth_is_lost() {
    let mut game = arena();
    for nth in 0..5000 {
        game.drop_gem(Point::from_pixels(100 + nth * 10, 0), 2);
    }
    assert_eq!(game.gems.len(), 300);
    let worth: u32 = game.gems.iter().map(|gem| gem.worth).sum();
    assert_eq!(worth, 10_000);
}

#[test]
fn a_build_carries_over_and_a_latecomer_catches_up() {
    let mut game = arena_on(Campaign::built_in().unwrap());
    game.give("bomb", 3);
    // Twelve level-ups take 2,534 of these, and thirteen 3,198.
    game.drop_gem(Point::from_pixels(900, 0), 3000);
    game.wait(TWO_MINUTES);
    game.command(Seat(0), Command::Ready(true));
    game.wait(1);
    assert_eq!(game.level(), 1);
    assert_eq!(game.prizes.level_ups, 12);
    assert_eq!(total_ranks(&game.heroes[0]), 3);

    game.add_hero("ranger");
    let latecomer = &game.heroes[1];
    assert_eq!(latecomer.hand.used.level_ups, 9);
    assert_eq!(total_ranks(latecomer), 10);
    assert_eq!(latecomer.hand.offer.len(), 3);
    assert_eq!(latecomer.shot_rank, 2);
    assert_eq!(latecomer.storm_targets, 5);
}

#[test]
fn cards_that_only_bring_gold_are_not_offered_once_no_camp_lies_ahead() {
    let brings_gold_in = |game: &mut Match| {
        let tuning = &game.campaign.tuning;
        let of_gold = [game.upgrade("purse"), game.upgrade("midas")];
        let mut drawn = BTreeSet::new();
        for prize in [Prize::LevelUp, Prize::Relic].repeat(500) {
            let deal = game.heroes[0].draw_card(prize, &[], &mut game.rng, tuning);
            drawn.insert(deal.unwrap().upgrade);
        }
        of_gold.map(|upgrade| drawn.contains(&upgrade))
    };

    let mut campaign = start(Campaign::built_in().unwrap(), 1);
    let purse = crate::survivor::build::Deal {
        upgrade: campaign.upgrade("purse"),
        rarity: crate::survivor::ids::RarityId(0),
    };
    while !campaign.is_in_last_level() {
        assert_eq!(brings_gold_in(&mut campaign), [true, true]);
        campaign.heroes[0].hand.offer = vec![purse];
        campaign.begin_next_level();
    }
    assert!(!campaign.heroes[0].hand.offer.contains(&purse));
    assert_eq!(brings_gold_in(&mut campaign), [false, false]);
    for mode in ["endless", "map:meadow"] {
        let mut game = start(built_in_mode(mode), 1);
        assert_eq!(brings_gold_in(&mut game), [false, false], "{mode}");
    }
}
