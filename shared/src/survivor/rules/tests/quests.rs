//! These tests check what a run counts for, and what that unlocks.

use std::collections::BTreeSet;

use super::*;
use crate::games::{Count, Counts};
use crate::protocol::Finding;
use crate::survivor::feats::Feat;

fn counts(key: &str, total: u64, best: u64) -> Counts {
    [(key.to_owned(), Count { total, best })].into()
}

#[test]
fn the_game_has_as_much_as_its_manual_says() {
    let tuning = Campaign::built_in().unwrap().tuning;
    let passives = tuning
        .passives
        .iter()
        .filter(|each| each.max_rank.is_some());
    let enemies = tuning
        .ordinary_enemies()
        .iter()
        .filter(|kind| kind.boss.is_none());
    let counts = [
        tuning.weapons.len(),
        passives.count(),
        tuning.relics.len(),
        enemies.count(),
        tuning.quests.len(),
    ];
    assert_eq!(counts, [14, 15, 20, 18, 40]);
}

#[test]
fn what_the_first_release_offered_is_open_to_a_newcomer() {
    let locked = Campaign::built_in().unwrap().locked(&Counts::new());
    let first_release = "wizard knight ranger cleric blades lance spark halo bomb embers \
        gauntlet boots amulet shield magnet hourglass lens herb \
        campaign endless map:meadow map:keep map:marsh map:glacier map:cinder";
    assert!(first_release.split(' ').all(|id| !locked.contains(id)));
    assert!(locked.contains("gambler") && locked.contains("map:arena"));
}

#[test]
fn a_quest_counts_all_runs_together_unless_it_asks_for_one() {
    let campaign = Campaign::built_in().unwrap();
    let is_open = |id, counts| !campaign.locked(&counts).contains(id);
    assert!(!is_open("boomerang", counts("kills:rat", 4999, 4999)));
    assert!(is_open("boomerang", counts("kills:rat", 5000, 10)));
    assert!(!is_open("drum", counts("kills", 99_000, 29_999)));
    assert!(is_open("drum", counts("kills", 30_000, 30_000)));
}

#[test]
fn a_boss_counts_for_the_whole_team_and_any_other_kill_for_its_killer() {
    let mut game = arena();
    game.add_unarmed("knight", 0, 50);
    for kind in ["minotaur", "ogre"] {
        let id = game.put(kind, 300, 0);
        game.strike(id, 99_999);
    }
    let feats = [0, 1].map(|seat| game.feats(Seat(seat)));
    assert_eq!(
        feats.each_ref().map(|feats| feats["kills:minotaur"]),
        [1, 1]
    );
    assert_eq!(
        feats.map(|feats| feats.contains_key("kills:ogre")),
        [true, false]
    );
}

#[test]
fn every_quest_names_a_thing_that_its_feat_is_counted_for() {
    let campaign = Campaign::built_in().unwrap();
    let tuning = &campaign.tuning;
    for quest in &tuning.quests {
        let Some(of) = &quest.of else { continue };
        let is_hero = tuning.heroes.iter().any(|hero| hero.id == *of);
        let is_known = match quest.feat {
            Feat::Kills => tuning.enemies.iter().any(|kind| kind.id == *of),
            Feat::Objectives => tuning.objectives.iter().any(|kind| kind.id == *of),
            Feat::Wins => of == "daily" || tuning.difficulties.iter().any(|each| each.id == *of),
            Feat::Combos => {
                (tuning.combos.iter()).any(|each| tuning.attack_label(each.attack).id == *of)
            }
            Feat::Damage => {
                DamageSource::all(tuning).any(|each| results::source_label(each, tuning).id == *of)
            }
            _ => is_hero,
        };
        assert!(is_known, "{}", quest.id);
    }
}

#[test]
fn what_is_locked_can_be_neither_played_nor_dealt() {
    let mut game = start(emptied(Campaign::built_in().unwrap()), 0);
    let locked = game.campaign.locked(&Counts::new());
    game.add_hero_without(Some("gambler"), &locked);
    assert_eq!(game.hero_totals()[0].kind.id, "wizard");

    game.prizes.level_ups = 60;
    game.prizes.relics = 6;
    game.make_offers();
    let mut dealt = BTreeSet::new();
    for _ in 0..66 {
        let offer = game.build(0).offer.into_iter();
        dealt.extend(offer.map(|deal| game.campaign.tuning.upgrade(deal.upgrade).label().id));
        game.say(0, Answer::Pick(0));
    }
    assert!(dealt.len() > 20);
    assert!(dealt.is_disjoint(&locked));
}

#[test]
fn a_run_fills_the_collection_and_its_gains_are_what_was_not_there_before() {
    let mut game = arena_on(Campaign::built_in().unwrap());
    game.give("bomb", 1);
    game.kill_one();
    game.level_step = TWO_MINUTES - 1;
    game.wait(1);

    let feats = game.feats(Seat(0)).into_iter();
    let counts = feats.map(|(key, best)| (key, Count { total: best, best }));
    let after = game.campaign.journal(&counts.collect());
    let gains = after.gains_since(&game.campaign.journal(&Counts::new()));
    assert_eq!(gains.unlocked, ["cleaver"]);
    let found: Vec<&str> = gains.found.iter().map(|label| label.id.as_str()).collect();
    assert_eq!(found, ["wizard", "bomb", "slime"]);

    let weapons = &after.shelves[1].entries;
    let findings = [4, 6, 8].map(|place| weapons[place].finding);
    assert_eq!(findings, [Finding::Found, Finding::Unseen, Finding::Locked]);
}
