//! A game of Greed and a survivor match run on a hall's first node, for a test to disturb.

use hordehall_link::{State, Status};
use hordehall_shared::greed::{self, Greed};
use hordehall_shared::protocol::{ClientMessage, Phase};
use hordehall_shared::survivor::time::STEPS_PER_SECOND;
use hordehall_shared::table::messages::Update;
use hordehall_tests::{Client, request};

use super::nodes::Hall;

pub(super) struct RunningGames {
    /// They are in the order of their seats.
    pub table_players: [Client; 2],
    pub table_code: String,
    pub match_owner: Client,
    /// With two people in it, a match does not wait for either to pick an upgrade.
    match_guest: Client,
    match_code: String,
}

/// The match was at the tick `before` when its node failed, and came back at the tick `after`.
pub(super) struct MatchTicks {
    pub before: u32,
    pub after: u32,
}

impl RunningGames {
    pub(super) async fn start(hall: &Hall) -> Self {
        let ada = hall.connect(0, "Ada").await;
        let bo = hall.connect(1, "Bo").await;
        let cy = hall.connect(0, "Cy").await;

        let table_code = ada.create("greed").await;
        bo.join(&table_code).await;
        ada.send(request::choose("pace", "instant"));
        ada.start().await;

        // This keeps the new room on the same node as the table.
        cy.send(ClientMessage::SentHere);
        let match_code = cy.create("survivor").await;
        // With bots the match outlasts the test, though its players stand still.
        let room = cy.room().await;
        for _ in 0..3 {
            cy.send(request::add_bot(&room.bots[0].id));
        }
        let di = hall.connect(2, "Di").await;
        di.join(&match_code).await;
        cy.start().await;
        cy.snapshot_after(3 * STEPS_PER_SECOND).await;

        Self {
            table_players: [ada, bo],
            table_code,
            match_owner: cy,
            match_guest: di,
            match_code,
        }
    }

    /// Returns the player whom the table is waiting for.
    pub(super) fn mover(&self, update: &Update) -> &Client {
        &self.table_players[update.waiting_for.unwrap().index()]
    }

    /// Rolls, and returns the update that acknowledges it.
    pub(super) async fn roll(&self) -> Update {
        let before = self.table_players[0].update().await;
        let mover = self.mover(&before);
        mover.link.act::<Greed>(&before, greed::Action::Roll);
        self.table_players[0].update_after(&before).await
    }

    /// Does something to the rooms' node, and checks that both games go on elsewhere.
    pub(super) async fn outlive(&self, failure: impl FnOnce()) -> MatchTicks {
        let table_owner = &self.table_players[0];
        let shown = self.roll().await;
        let before = self.match_owner.tick().await;
        let serial = table_owner.link.state().snapshots;

        failure();

        // The first one back starts the countdown, which the other may miss.
        let after = tokio::select! {
            tick = self.match_owner.until(recovered_tick) => tick,
            tick = self.match_guest.until(recovered_tick) => tick,
        };
        let recovered = update_from_new_node(table_owner, serial).await;
        assert_eq!(recovered.number, shown.number);
        assert_eq!(recovered.view, shown.view);
        assert!(recovered.ranked);

        self.until_both_go_on().await;
        MatchTicks { before, after }
    }

    async fn until_both_go_on(&self) {
        for player in &self.table_players {
            until_playing_in(player, &self.table_code).await;
        }
        until_playing_in(&self.match_owner, &self.match_code).await;

        self.table_players[0]
            .room_where(|room| room.players() == 2)
            .await;
        self.roll().await;

        let tick = self.match_owner.tick().await;
        self.match_owner.snapshot_after(tick + 10).await;
    }
}

/// Waits for the table's feed to begin anew after this serial, as it does when the room has moved.
pub(super) async fn update_from_new_node(client: &Client, serial: u64) -> Update {
    client
        .until(|state| {
            let table = state.table.as_ref()?;
            (table.began() > serial).then(|| table.latest().update.clone())
        })
        .await
}

/// Returns the match's tick, if its room has been recovered and not yet resumed.
fn recovered_tick(state: &State) -> Option<u32> {
    if !state.room.as_ref()?.recovered {
        return None;
    }
    let latest = state.survivor.as_ref()?.latest()?;
    Some(latest.status.tick.0)
}

async fn until_playing_in(client: &Client, code: &str) {
    client.until_status(Status::Online).await;
    client
        .room_where(|room| room.code == code && room.phase == Phase::Playing)
        .await;
}
