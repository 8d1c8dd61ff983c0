//! These tests check that each weapon and passive does what its card says.

use super::*;
use crate::survivor::ids::AttackId;

/// Returns the health that each of some nests, which stand still, loses to one weapon.
fn losses<const N: usize>(weapon: &str, steps: u32, positions: [(i32, i32); N]) -> [u32; N] {
    let mut game = range_with(weapon);
    let ids = positions.map(|(x, y)| game.put("nest", x, y));
    game.wait(steps);
    let losses = ids.map(|id| 130 - game.health_of(id));

    let sources = &game.hero_totals()[0].damage;
    assert_eq!(sources.len(), 1);
    let (source, dealt) = &sources[0];
    assert_eq!(source.id, weapon);
    assert_eq!(*dealt, u64::from(losses.iter().sum::<u32>()));
    losses
}

/// On this range a nest is a plain target, and the weapon gives no status.
fn range_with(weapon: &str) -> Match {
    let mut campaign = campaign_on("yes", ".");
    for kind in &mut campaign.tuning.enemies {
        kind.abilities.clear();
    }
    for weapon in &mut campaign.tuning.weapons {
        weapon.status = None;
    }
    let mut game = arena_on(campaign);
    game.heroes[0].invulnerable_steps = FOREVER;
    game.give(weapon, 1);
    game
}

fn with_two_ranks_of(passive: &str) -> Match {
    let mut game = arena();
    game.give(passive, 2);
    game
}

#[test]
fn blades_cut_all_round_their_orbit_and_nothing_inside_or_beyond_it() {
    let positions = [(15, 0), (90, 0), (58, 0), (0, 58), (-41, -41)];
    let [inside, beyond, on_orbit @ ..] = losses("blades", 108, positions);
    assert_eq!(inside, 0);
    assert_eq!(beyond, 0);
    assert!(on_orbit.iter().all(|&lost| lost >= 18), "{on_orbit:?}");
}

#[test]
fn a_lance_hits_each_enemy_in_its_line_once_until_it_is_spent() {
    let positions = [50, 80, 110, 140, 170, 200, 230].map(|x| (x, 0));
    assert_eq!(losses("lance", 59, positions), [16, 16, 16, 16, 16, 16, 0]);
    assert_eq!(losses("lance", 59, [(50, 0), (90, 40)]), [16, 0]);
}

#[test]
fn a_spark_leaps_from_enemy_to_enemy_but_not_over_a_gap() {
    let chain = [160, 230, 300, 370, 440, 510].map(|x| (x, 0));
    assert_eq!(losses("spark", 1, chain), [12, 12, 12, 12, 12, 0]);

    let gap = [(160, 0), (250, 0)];
    assert_eq!(losses("spark", 1, gap), [12, 0]);
}

#[test]
fn a_halo_burns_everything_near_again_and_again() {
    let positions = [(61, 0), (0, -20), (63, 0)];
    assert_eq!(losses("halo", 61, positions), [15, 15, 0]);
}

#[test]
fn a_bomb_flies_over_what_is_between_and_bursts_round_its_target() {
    let positions = [(180, 0), (220, 0), (230, 0)];
    assert_eq!(losses("bomb", 31, positions), [26, 26, 0]);
}

#[test]
fn embers_burn_where_the_hero_was_until_they_go_out() {
    let mut game = range_with("embers");
    game.wait(1);
    game.give("embers", 0);
    game.heroes[0].at = Point::from_pixels(900, 0);
    let inside = game.put("nest", 10, 0);
    let outside = game.put("nest", 40, 0);
    game.wait(400);

    assert_eq!(game.health_of(inside), 130 - 8 * 6);
    assert_eq!(game.health_of(outside), 130);
    assert_eq!(game.zones.len(), 0);
}

#[test]
fn a_cleaver_cuts_the_way_the_hero_faces_and_not_behind() {
    assert_eq!(
        losses("cleaver", 1, [(70, 0), (40, 50), (-40, 0), (85, 0)]),
        [22, 22, 0, 0]
    );
}

#[test]
fn rime_flies_out_on_every_side() {
    let positions = [(100, 0), (-90, 43), (-22, -97), (250, 0)];
    assert_eq!(losses("rime", 70, positions), [12, 12, 12, 0]);
}

#[test]
fn a_boomerang_hits_on_its_way_out_and_on_its_way_back() {
    assert_eq!(
        losses("boomerang", 85, [(60, 0), (120, 0), (260, 0)]),
        [24, 24, 0]
    );
}

#[test]
fn a_coin_turns_from_each_enemy_to_the_next() {
    let positions = [(100, 0), (100, 90), (10, 130), (400, 0)];
    assert_eq!(losses("coin", 50, positions), [14, 14, 14, 0]);
}

#[test]
fn a_snare_waits_until_an_enemy_comes_near() {
    let mut game = range_with("snares");
    let bystander = game.put("nest", 45, 0);
    game.wait(60);
    assert_eq!(game.health_of(bystander), 130);

    game.put("nest", 20, 0);
    game.wait(6);
    assert_eq!(game.health_of(bystander), 130 - 18);
}

#[test]
fn a_sentry_shoots_on_where_it_was_put_down() {
    let mut game = range_with("sentry");
    game.wait(1);
    game.heroes[0].at = Point::from_pixels(900, 0);
    let near = game.put("nest", 100, 0);
    game.wait(120);
    assert_eq!(game.health_of(near), 130 - 5 * 9);
}

#[test]
fn a_prism_aims_past_the_near_at_the_mightiest_and_hits_all_in_its_ray() {
    let mut game = range_with("prism");
    let ids = [("watcher", 0, 40), ("watcher", 100, 0), ("nest", 200, 0)]
        .map(|(kind, x, y)| game.put(kind, x, y));
    game.wait(1);
    assert_eq!(ids.map(|id| game.health_of(id)), [60, 60 - 28, 130 - 28]);
}

#[test]
fn a_whirlpool_drags_enemies_together() {
    let gap_after = |rank| {
        let mut game = range_with("whirlpool");
        game.give("whirlpool", rank);
        let ids = [-22, 22].map(|y| game.put("ogre", 150, y));
        game.wait(45);
        (game.position_of(ids[0]) - game.position_of(ids[1])).length()
    };
    assert!(gap_after(1) < gap_after(0) * 3 / 4);
}

#[test]
fn each_passive_does_what_its_card_says() {
    let game = with_two_ranks_of("gauntlet");
    let hit = game.hit_by(Seat(0), DamageSource::Attack(AttackId(0)), 100);
    assert_eq!(hit.damage, 124);

    let game = with_two_ranks_of("amulet");
    assert_eq!(game.build(0).max_health, 150);

    let mut game = with_two_ranks_of("boots");
    game.wait(30);
    game.hold(Input::towards(1, 0), 100);
    assert_eq!(game.heroes[0].at.pixels(), [228, 0]);

    let mut game = with_two_ranks_of("shield");
    game.hurt_hero(Seat(0), 10, Harm::Shot);
    assert_eq!(game.heroes[0].health, 92);

    let mut game = with_two_ranks_of("magnet");
    game.drop_gem(Point::from_pixels(86, 0), 1);
    game.drop_gem(Point::from_pixels(-87, 0), 1);
    game.wait(1);
    assert_eq!(game.experience, 1000);
    assert_eq!(game.gems.len(), 1);

    let mut game = with_two_ranks_of("hourglass");
    game.give("halo", 1);
    game.wait(1);
    assert_eq!(game.heroes[0].weapon_cooldowns.iter().max(), Some(&20));

    let mut game = with_two_ranks_of("lens");
    game.give("halo", 1);
    assert_eq!(game.build(0).rings[0].radius, 73);

    let mut game = with_two_ranks_of("herb");
    game.heroes[0].health = 50;
    game.wait(600);
    assert_eq!(game.heroes[0].health, 58);
}

#[test]
fn the_passives_for_counts_times_and_chances_do_what_their_cards_say() {
    let mut game = arena();
    game.give("quiver", 1);
    game.give("blades", 1);
    assert_eq!(game.build(0).rings[0].blades, 3);

    let mut game = with_two_ranks_of("candle");
    game.give("embers", 1);
    game.wait(1);
    assert_eq!(game.zones[0].steps, 210);

    let game = with_two_ranks_of("feather");
    assert_eq!(game.build(0).dash.unwrap().cooldown, 172);

    let mut game = with_two_ranks_of("purse");
    game.heroes[0].earn(10);
    assert_eq!(game.heroes[0].gold, 16);

    let mut game = with_two_ranks_of("fang");
    let boss = game.put("lich", 300, 0);
    for _ in 0..1000 {
        game.strike(boss, 1);
    }
    let criticals = game.heroes[0].tallies.criticals;
    assert!((160..240).contains(&criticals), "{criticals}");
    assert_eq!(u64::from(6400 - game.health_of(boss)), 1000 + criticals);
}
