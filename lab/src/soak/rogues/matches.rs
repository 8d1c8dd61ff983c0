//! These ways are tried in survivor matches.

use std::time::Duration;

use anyhow::{Context, ensure};
use hordehall_link::survivor::Play;
use hordehall_shared::games::Seat;
use hordehall_shared::protocol::{Board, ClientMessage, Outcome, Phase};
use hordehall_shared::survivor::{Command, GAME, Input, MAX_HEROES, Picking};
use tokio::time::{Instant, sleep};

use super::cast::Cast;
use super::player::Player;

/// This is more than a player keeps autosaves by default.
const LOADS: usize = 6;
/// This is as many as a leaderboard has rows.
const FINISHES: usize = 10;
const STEER_PERIOD: Duration = Duration::from_millis(50);
const SAVE_PERIOD: Duration = Duration::from_secs(2);
const LONGEST_IDLE_MATCH: Duration = Duration::from_secs(300);

pub(super) async fn push_out_autosaves(cast: &Cast) -> anyhow::Result<()> {
    let victim = cast.victim().await?;
    let rogue = cast.rogue().await?;
    let code = victim.create(GAME.id()).await?;
    rogue.join(&code).await?;
    victim.start().await?;
    rogue.save("shared").await?;
    victim.leave().await;
    rogue.leave().await;
    victim.autosave_of(&code).await?;
    let before = victim.slots().await?;

    for _ in 0..LOADS {
        let copy = rogue.load("shared").await?;
        rogue.start().await?;
        rogue.leave().await;
        rogue.autosave_of(&copy).await?;
    }
    ensure!(
        victim.slots().await? == before,
        "another's play changed a player's slots"
    );
    Ok(())
}

pub(super) async fn take_hero(cast: &Cast) -> anyhow::Result<()> {
    let victim = cast.victim().await?;
    let rogue = cast.rogue().await?;
    let code = victim.create(GAME.id()).await?;
    victim.start().await?;
    rogue.watch(&code).await?;
    victim.leave().await;

    rogue.link.send(ClientMessage::TakeSeat);
    let seat = Seat(0);
    let to = rogue.name();
    rogue.attempt(ClientMessage::GiveSeat { seat, to }).await;
    rogue.start().await?;
    let room = rogue.room_where(|_| true).await?;
    ensure!(
        room.holder(seat) == Some(&victim.name()),
        "a stranger took a player's hero"
    );
    rogue.leave().await;

    victim.load(&victim.autosave_of(&code).await?).await?;
    ensure!(
        victim.link.state().seat() == Some(seat),
        "a player lost their run"
    );
    victim.leave().await;
    Ok(())
}

pub(super) async fn hold_seats(cast: &Cast) -> anyhow::Result<()> {
    let victim = cast.victim().await?;
    let code = victim.create(GAME.id()).await?;
    victim.start().await?;
    // Her hero would not last until they have all been.
    victim.link.send(ClientMessage::Pause);
    for number in 1..MAX_HEROES {
        let visitor = cast.rogue_number(number).await?;
        visitor.join(&code).await?;
        visitor.leave().await;
    }

    let friend = cast.friend().await?;
    friend.join(&code).await?;
    friend.leave().await;
    victim.leave().await;
    Ok(())
}

pub(super) async fn add_bots(cast: &Cast) -> anyhow::Result<()> {
    let owner = cast.victim().await?;
    owner.create(GAME.id()).await?;
    fill_with_bots(&owner).await?;
    owner.check_never_cut_off().await?;
    owner.leave().await;
    Ok(())
}

pub(super) async fn fill_with_bots(owner: &Player) -> anyhow::Result<()> {
    let room = owner.room_where(|_| true).await?;
    let kind = &room.bots.first().context("the game has no bots")?.id;
    for _ in 1..MAX_HEROES {
        let kind = kind.clone();
        owner.link.send(ClientMessage::AddBot { kind });
    }
    owner
        .room_where(|room| room.seats.len() == MAX_HEROES)
        .await?;
    Ok(())
}

pub(super) async fn fill_leaderboard(cast: &Cast) -> anyhow::Result<()> {
    let rogue = cast.rogue().await?;
    let visitor = cast.friend().await?;
    let before = rows_of(&rogue.name(), &rogue.boards().await?);

    let mut play = Play::default();
    let code = rogue.create(GAME.id()).await?;
    rogue.start().await?;
    visitor.join(&code).await?;
    visitor.leave().await;
    let outcome = stand_until_lost(&rogue, &mut play, Some("near the end")).await?;
    ensure!(
        outcome.standings.len() == 1,
        "a visit moved a score to another board"
    );

    for _ in 0..FINISHES {
        rogue.load("near the end").await?;
        rogue.start().await?;
        stand_until_lost(&rogue, &mut play, None).await?;
    }
    let after = rows_of(&rogue.name(), &rogue.boards().await?);
    ensure!(after <= before + 1, "one run has {} rows", after - before);
    rogue.leave().await;
    Ok(())
}

fn rows_of(name: &str, boards: &[Board]) -> usize {
    let rows = boards.iter().flat_map(|board| &board.rows);
    rows.filter(|row| row.names == [name]).count()
}

/// Stands still, and meanwhile keeps saving to `slot` if one is given.
async fn stand_until_lost(
    player: &Player,
    play: &mut Play,
    slot: Option<&str>,
) -> anyhow::Result<Outcome> {
    let began = Instant::now();
    let mut next_save = began;
    loop {
        if let Some(Phase::Finished(outcome)) = player.link.state().phase() {
            return Ok(outcome.clone());
        }
        ensure!(
            began.elapsed() < LONGEST_IDLE_MATCH,
            "an idle match never ended"
        );
        take_any_upgrade(player, play);
        if let Some(slot) = slot
            && next_save <= Instant::now()
        {
            // The last of these comes too late.
            let _ = player.save(slot).await;
            next_save = Instant::now() + SAVE_PERIOD;
        }
        sleep(STEER_PERIOD).await;
    }
}

/// A match waits for a lone player's pick.
pub(super) fn take_any_upgrade(player: &Player, play: &mut Play) {
    player
        .link
        .send_to_game(&Command::SetPicking(Picking::Auto));
    play.steer(&player.link, std::time::Instant::now(), Input::IDLE);
}
