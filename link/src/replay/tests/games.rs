//! A replay shows what was seen live, and each game is one replay.

use std::sync::Arc;
use std::time::Duration;

use hordehall_shared::chess::Chess;
use hordehall_shared::greed::Greed;
use hordehall_shared::protocol::{Phase, ServerMessage};
use hordehall_shared::survivor;
use hordehall_shared::table::Table;
use hordehall_shared::uno::Uno;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::live::{Live, crowded_match, showing, won, won_match};
use crate::replay::{MarkKind, Player, Reel, Sight, Summary};

/// Returns each snapshot or update with its time, by single steps from the start.
fn played_straight(reel: &Arc<Reel>) -> Vec<(Duration, Sight)> {
    let mut player = Player::new(Arc::clone(reel), Duration::ZERO).unwrap();
    let mut shown = vec![(Duration::ZERO, showing(player.state()))];
    while let Some(next) = player.next_change().unwrap() {
        let views = player.state().snapshots;
        player.play_to(next).unwrap();
        if player.state().snapshots > views {
            shown.push((next, showing(player.state())));
        }
    }
    shown
}

fn assert_shows_what_was_seen(live: &Live) -> Arc<Reel> {
    let [reel] = live.reels().try_into().ok().unwrap();
    let shown = played_straight(&reel);
    assert_eq!(shown.len(), live.seen.len());
    for ((_, shown), seen) in shown.iter().zip(&live.seen) {
        assert!(shown == seen);
    }

    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut player = Player::new(Arc::clone(&reel), Duration::MAX).unwrap();
    assert_eq!(Summary::of(&player).outcome.unwrap().verdict.id, "won");
    for index in (1..shown.len() - 1).rev() {
        let between = rng.random_range(shown[index].0..shown[index + 1].0);
        for at in [shown[index].0, between] {
            player.seek(at).unwrap();
            assert!(showing(player.state()) == live.seen[index], "at {at:?}");
        }
        assert_eq!(Summary::of(&player).players, ["Ada", "Bo"]);
        if index % 7 == 0 {
            player.step_back().unwrap();
            assert!(showing(player.state()) == live.seen[index - 1]);
            player.play_to(shown[index + 1].0).unwrap();
            assert!(showing(player.state()) == live.seen[index + 1]);
        }
    }
    reel
}

#[test]
fn a_match_played_straight_or_after_any_seek_is_what_was_seen_live_and_at_an_even_pace() {
    let reel = assert_shows_what_was_seen(&won_match(130));
    assert_eq!(reel.length(), Duration::from_millis(129 * 50));
}

fn won_table<T: Table>(moves: u32) -> Live {
    let mut live = Live::new();
    live.enter(T::GAME, Phase::Playing);
    live.play_table::<T>(moves);
    live.enter(T::GAME, won());
    live
}

#[test]
fn each_table_played_straight_or_after_any_seek_is_what_was_seen_live() {
    assert_shows_what_was_seen(&won_table::<Chess>(30));
    let greed = assert_shows_what_was_seen(&won_table::<Greed>(60));
    assert!(
        greed.marks()[0].text.contains("banks"),
        "{:?}",
        greed.marks()
    );
    let uno = assert_shows_what_was_seen(&won_table::<Uno>(200));
    assert!(
        uno.marks()
            .iter()
            .any(|mark| mark.kind == MarkKind::Chapter)
    );
}

#[test]
fn a_replay_has_neither_the_rooms_code_nor_its_spectators() {
    let reels = won_table::<Greed>(3).reels();
    let player = Player::new(Arc::clone(&reels[0]), Duration::MAX).unwrap();
    let room = player.state().room.as_ref().unwrap();
    assert!(room.code.is_empty() && room.spectator_names.is_empty());
}

#[test]
fn a_boss_is_marked_and_a_pause_and_a_cut_connection_are_left_out() {
    let mut live = Live::new();
    let mut game = crowded_match();
    live.enter(survivor::GAME, Phase::Playing);
    live.play_match(&mut game, 10);

    live.enter(survivor::GAME, Phase::Paused);
    live.now += Duration::from_secs(600);
    game.stage_set_pieces(|_| true);
    live.enter(survivor::GAME, Phase::Playing);
    live.play_match(&mut game, 10);

    let [reel] = live.reels().try_into().ok().unwrap();
    assert_eq!(reel.length(), Duration::from_millis(19 * 50));
    let boss = reel
        .marks()
        .iter()
        .find(|mark| mark.kind == MarkKind::Boss)
        .cloned();
    assert_eq!(boss.unwrap().at(), Duration::from_millis(500));
}

#[test]
fn a_rematch_a_restart_and_another_game_each_get_a_replay_of_their_own() {
    let mut live = won_table::<Greed>(5);
    live.enter(Greed::GAME, Phase::Playing);
    live.play_table::<Greed>(6);
    live.play_table::<Greed>(7);
    live.enter(Greed::GAME, won());

    // This time the first update comes before the room says that it has begun.
    live.play_table::<Greed>(0);
    live.enter(Greed::GAME, Phase::Playing);

    live.enter(Uno::GAME, Phase::Gathering);
    live.enter(Uno::GAME, Phase::Playing);
    live.play_table::<Uno>(8);
    live.receive(ServerMessage::LeftRoom);

    // Someone who comes when it is all over has nothing to record.
    live.enter(Chess::GAME, won());
    live.play_table::<Chess>(0);

    let describe = |reel: &Arc<Reel>| (reel.opening().game.id.clone(), played_straight(reel).len());
    let games: Vec<_> = live.reels().iter().map(describe).collect();
    let expected = [
        ("greed", 6),
        ("greed", 7),
        ("greed", 8),
        ("greed", 1),
        ("uno", 9),
    ];
    assert_eq!(
        games,
        expected.map(|(game, views)| (game.to_owned(), views))
    );
}

#[test]
fn a_game_can_be_watched_while_it_is_recorded() {
    let mut live = Live::new();
    live.enter(survivor::GAME, Phase::Playing);
    live.play_match(&mut crowded_match(), 50);
    live.recorder.flush();

    let reel = loop {
        match live.recorder.reel() {
            Some(reel) if reel.length() == Duration::from_millis(49 * 50) => break reel,
            _ => std::thread::yield_now(),
        }
    };
    let mut player = Player::new(reel, Duration::MAX).unwrap();
    while showing(player.state()) != live.seen[49] {
        player.play_to(Duration::MAX).unwrap();
    }
    assert!(!player.reel().is_whole());
}
