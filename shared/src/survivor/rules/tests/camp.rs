//! These tests check the camp between two levels: its clock, its vote, its shop and its gifts.

use super::*;

fn camp_of(people: usize) -> Match {
    let mut game = start(emptied(Campaign::built_in().unwrap()), people);
    game.level_step = TWO_MINUTES - 1;
    game.wait(1);
    assert!(game.is_in_camp());
    game
}

fn seconds_until_it_ends(game: &mut Match) -> Option<u32> {
    let ended = (1..=3 * TWO_MINUTES).find(|_| {
        game.wait(1);
        !game.is_in_camp()
    });
    ended.map(|steps| steps / 60)
}

#[test]
fn the_camp_ends_when_all_are_ready_and_nobody_can_hold_it_up_for_long() {
    for (people, ready, seconds) in [
        (1, 0, None),
        (3, 0, Some(60)),
        (3, 1, Some(60)),
        (3, 2, Some(20)),
        (3, 3, Some(0)),
    ] {
        let mut game = camp_of(people);
        for seat in Seat::all().take(ready) {
            game.command(seat, Command::Ready(true));
        }
        assert_eq!(
            seconds_until_it_ends(&mut game),
            seconds,
            "{ready} of {people}"
        );
    }
}

#[test]
fn neither_a_bot_nor_someone_who_has_left_is_waited_for() {
    let mut game = camp_of(3);
    game.set_autopilot(Seat(1), true);
    game.set_present(Seat(2), false);
    game.command(Seat(0), Command::Ready(true));
    assert_eq!(seconds_until_it_ends(&mut game), Some(0));
}

#[test]
fn the_road_with_most_votes_is_taken() {
    for (votes, winner) in [([0, 0, 1], 0), ([1, 0, 1], 1), ([9, 9, 1], 1)] {
        let mut game = camp_of(3);
        let roads = game.camp.unwrap().roads;
        assert_ne!(roads[0], roads[1]);
        for (seat, vote) in Seat::all().zip(votes) {
            game.command(seat, Command::Vote(vote));
            game.command(seat, Command::Ready(true));
        }
        game.wait(1);
        assert_eq!(game.twists, [roads[winner]]);
        assert_eq!(game.level(), 1);
    }
}

#[test]
fn a_ware_is_sold_once_and_only_for_its_price() {
    let mut game = camp_of(1);
    let relic = game.build(0).camper.wares[3];
    assert_eq!([relic.price, game.heroes[0].gold], [80, 25]);
    game.say(0, Answer::Buy(3));
    assert_eq!(game.build(0).rank(relic.deal.upgrade), 0);

    game.heroes[0].gold = 170;
    game.say(0, Answer::Buy(3));
    game.say(0, Answer::Buy(3));
    assert_eq!(game.build(0).rank(relic.deal.upgrade), 1);
    assert_eq!(game.heroes[0].gold, 90);

    game.say(0, Answer::Restock);
    assert_eq!(game.heroes[0].gold, 80);
    assert!(game.build(0).camper.wares.iter().all(|ware| !ware.is_sold));
}

#[test]
fn a_ware_that_no_longer_fits_the_build_is_replaced() {
    let mut game = camp_of(1);
    let upgrade = game.upgrade("quiver");
    game.heroes[0].camper.wares[0].deal.upgrade = upgrade;
    game.give("quiver", 1);
    game.wait(1);
    let ware = game.build(0).camper.wares[0];
    assert!(ware.deal.upgrade != upgrade && !ware.is_sold);
}

#[test]
fn gold_can_be_given_in_the_camp_to_a_friend_who_is_there() {
    let mut game = camp_of(3);
    game.set_present(Seat(2), false);
    for to in [0, 2, 3, 1, 1, 1] {
        game.say(0, Answer::GiveGold { to: Seat(to) });
    }
    let gold = |game: &Match| [0, 1, 2].map(|seat| game.heroes[seat].gold);
    assert_eq!(gold(&game), [5, 45, 25]);

    seconds_until_it_ends(&mut game);
    game.say(1, Answer::GiveGold { to: Seat(0) });
    assert_eq!(gold(&game), [5, 45, 25]);
}

#[test]
fn a_relic_is_a_friends_once_they_accept_it_and_otherwise_goes_back() {
    for (is_accepted, ranks) in [(true, [0, 1]), (false, [1, 0])] {
        let mut game = camp_of(2);
        game.give("glass_heart", 1);
        let to = Seat(1);
        for upgrade in ["spark", "glass_heart"] {
            let relic = game.upgrade(upgrade);
            game.say(0, Answer::GiveRelic { to, relic });
        }
        if is_accepted {
            game.say(1, Answer::AcceptGift);
        }
        seconds_until_it_ends(&mut game);

        let relic = game.upgrade("glass_heart");
        assert_eq!([0, 1].map(|seat| game.build(seat).rank(relic)), ranks);
        assert_eq!(game.build(0).rank(game.upgrade("spark")), 1);
        assert_eq!(game.heroes[0].tallies.gifts > 0, is_accepted);
    }
}

#[test]
fn a_relic_keeps_its_cooldown_whoever_ends_up_with_it() {
    for (answer, bearer) in [(Answer::AcceptGift, 1), (Answer::DeclineGift, 0)] {
        let mut game = camp_of(2);
        game.give("phoenix", 1);
        game.heroes[0].rules.last_mut().unwrap().wait = 5000;

        let relic = game.upgrade("phoenix");
        game.say(0, Answer::GiveRelic { to: Seat(1), relic });
        game.say(1, answer);
        let wait = game.heroes[bearer].rules.last().unwrap().wait;
        assert!((4990..=5000).contains(&wait), "{wait}");
    }
}

#[test]
fn a_relic_that_is_declined_goes_back_at_once() {
    let mut game = camp_of(2);
    game.give("glass_heart", 1);
    let relic = game.upgrade("glass_heart");
    game.say(0, Answer::GiveRelic { to: Seat(1), relic });
    assert_eq!(game.build(0).rank(relic), 0);

    game.say(1, Answer::DeclineGift);
    game.say(1, Answer::AcceptGift);
    assert_eq!([0, 1].map(|seat| game.build(seat).rank(relic)), [1, 0]);
}
