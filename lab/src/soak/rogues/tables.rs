//! These ways are tried at tables.

use anyhow::{Context, ensure};
use hordehall_shared::chess::{self, Chess};
use hordehall_shared::games::Seat;
use hordehall_shared::protocol::{ClientMessage, Payload, Record};
use hordehall_shared::table::Table;
use hordehall_shared::table::messages::{StandIn, TakeBack};
use hordehall_shared::uno::{self, Uno};

use super::cast::Cast;
use super::player::Player;
use crate::vitals::ask_vitals;

/// This is several times what an outbox holds, and within the limit on messages.
const FLOOD_ROUNDS: usize = 1500;
const FLOOD_ROUNDS_PER_REQUEST: usize = 25;

/// The victim owns the table and has the first seat.
struct TableOfTwo {
    victim: Player,
    rogue: Player,
    code: String,
}

impl TableOfTwo {
    async fn start<T: Table>(cast: &Cast) -> anyhow::Result<Self> {
        let victim = cast.victim().await?;
        let rogue = cast.rogue().await?;
        let code = victim.create(T::GAME.id()).await?;
        rogue.join(&code).await?;
        victim.start().await?;
        Ok(Self {
            victim,
            rogue,
            code,
        })
    }
}

pub(super) async fn lock_slot(cast: &Cast) -> anyhow::Result<()> {
    let TableOfTwo {
        victim,
        rogue,
        code,
    } = TableOfTwo::start::<Chess>(cast).await?;
    victim.save("chess").await?;
    victim.leave().await;
    rogue.leave().await;

    let copy = rogue.load(&rogue.autosave_of(&code).await?).await?;
    victim.join(&copy).await?;
    let name = victim.name();
    rogue.attempt(ClientMessage::Kick { name }).await;
    victim.attempt(ClientMessage::LeaveRoom).await;

    victim.load("chess").await?;
    victim.load(&victim.autosave_of(&code).await?).await?;
    victim.leave().await;
    rogue.leave().await;
    Ok(())
}

pub(super) async fn flood(cast: &Cast) -> anyhow::Result<()> {
    let victim = cast.victim().await?;
    let code = victim.create(Uno::GAME.id()).await?;
    let mut rogue = cast.raw_rogue().await?;
    let watch = false;
    rogue.send(&ClientMessage::JoinRoom { code, watch }).await?;
    victim.room_where(|room| room.seats.len() == 2).await?;
    victim.start().await?;
    victim.update_where(|_| true).await?;
    let updates_before = victim.link.state().snapshots;

    let stand_in = ClientMessage::Game(Payload::of(&StandIn(Seat(1))));
    let take_back = ClientMessage::Game(Payload::of(&TakeBack));
    for round in 0..FLOOD_ROUNDS {
        let mut messages = vec![&stand_in, &take_back];
        if round % FLOOD_ROUNDS_PER_REQUEST == 0 {
            messages.push(&ClientMessage::TakeSeat);
        }
        for message in messages {
            // The server may drop a rogue.
            let _ = rogue.send(message).await;
        }
    }
    let _ = rogue.send(&ClientMessage::LeaveRoom).await;
    victim.room_where(|room| room.players() == 1).await?;

    victim.check_never_cut_off().await?;
    let updates = victim.link.state().snapshots - updates_before;
    ensure!(
        updates < FLOOD_ROUNDS as u64 / 5,
        "a flood of {updates} updates was passed on"
    );
    victim.leave().await;
    Ok(())
}

pub(super) async fn peek_at_hand(cast: &Cast) -> anyhow::Result<()> {
    let TableOfTwo {
        victim,
        rogue,
        code,
    } = TableOfTwo::start::<Uno>(cast).await?;
    let hand = hand_of(&victim).await?;
    victim.leave().await;
    rogue.leave().await;

    let copy = rogue.load(&rogue.autosave_of(&code).await?).await?;
    let second_name = cast.rogue_number(2).await?;
    second_name.watch(&copy).await?;
    let seat = Seat(0);
    let to = second_name.name();
    rogue.link.send(ClientMessage::GiveSeat { seat, to });
    ensure!(
        hand_of(&second_name).await? != hand,
        "a copy showed a player's hand"
    );
    second_name.leave().await;
    rogue.leave().await;
    Ok(())
}

async fn hand_of(player: &Player) -> anyhow::Result<Vec<uno::Card>> {
    player
        .until(|state| {
            let view: uno::View = state.table.as_ref()?.latest().update.view.read().ok()?;
            (!view.hand.is_empty()).then_some(view.hand)
        })
        .await
}

pub(super) async fn leave_ranked_game(cast: &Cast) -> anyhow::Result<()> {
    let TableOfTwo { victim, rogue, .. } = TableOfTwo::start::<Chess>(cast).await?;
    victim.link.send(ClientMessage::ListRecords);
    ask_vitals(&victim.link).await?;
    let before: Vec<Record> = victim.link.state().records.clone();

    for (player, seat, played) in [(&victim, Seat(0), "e2e4"), (&rogue, Seat(1), "e7e5")] {
        let update = player
            .update_where(|update| update.waiting_for == Some(seat))
            .await?;
        player
            .link
            .act::<Chess>(&update, chess::Action::Move(played.parse()?));
        player
            .update_where(|next| next.number > update.number)
            .await?;
    }
    rogue.leave().await;
    victim.leave().await;

    // A run of wins can change a rating by less than shows, but by then it has risen.
    let has_won = |records: &[Record]| match records.first() {
        Some(record) => records != before || record.change == 0,
        None => false,
    };
    let rated = victim.until(|state| has_won(&state.records).then(|| state.records[0].change));
    let change = rated.await.context("a ranked game had no result")?;
    ensure!(change >= 0, "whoever stayed lost a ranked game");
    Ok(())
}
