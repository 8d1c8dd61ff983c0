//! Greed and Uno tables over real sockets.

use hordehall_shared::games::Seat;
use hordehall_shared::greed::{self, Greed};
use hordehall_shared::protocol::{ClientMessage, Outcome, Payload, Phase, Reason};
use hordehall_shared::table::messages::{Act, StandIn, Update};
use hordehall_shared::table::{Bot, Table};
use hordehall_shared::uno::{self, Uno};
use hordehall_tests::{Client, TestServer, complaint, json};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

pub(crate) fn choose(option: &str, choice: &str) -> ClientMessage {
    ClientMessage::Choose {
        option: option.into(),
        choice: choice.into(),
    }
}

pub(crate) fn add_bot(kind: &str) -> ClientMessage {
    ClientMessage::AddBot { kind: kind.into() }
}

pub(crate) async fn update_where(client: &Client, holds: impl Fn(&Update) -> bool) -> Update {
    client
        .until(|state| Some(state.table.as_ref()?.latest().update.clone()).filter(&holds))
        .await
}

pub(crate) async fn view<T: Table>(client: &Client) -> T::View {
    update_where(client, |_| true).await.view.read().unwrap()
}

pub(crate) async fn result(client: &Client) -> Outcome {
    client
        .until(|state| {
            if let Phase::Finished(outcome) = state.phase()? {
                Some(outcome.clone())
            } else {
                None
            }
        })
        .await
}

/// Plays `player`'s seat as its stand-in would, to the end of the game.
async fn play_out<T: Table>(player: &Client) -> Outcome {
    play_as::<T>(player, T::Bot::STAND_IN.unwrap()).await
}

pub(crate) async fn play_as<T: Table>(player: &Client, bot: T::Bot) -> Outcome {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut seen = 0;
    let mut moved_at = None;
    loop {
        let news = player.until(|state| match state.phase()? {
            Phase::Finished(_) => Some(None),
            _ => Some(
                Some(state.table.as_ref()?.latest().clone()).filter(|latest| latest.serial > seen),
            )
            .filter(Option::is_some),
        });
        let Some(latest) = news.await else {
            return result(player).await;
        };
        seen = latest.serial;
        if let Some(action) = bot.choose(&latest.update.view.read().unwrap(), &mut rng)
            // One state can come in two updates, as before and after a pause.
            && (T::is_aside(action) || moved_at.replace(latest.update.number) != moved_at)
        {
            player.link.act::<T>(&latest.update, action);
        }
    }
}

/// Ada, Bo and a watching Eve at a table that has been started, with no pauses.
pub(crate) async fn table(
    server: &TestServer,
    game: &str,
    setup: &[ClientMessage],
) -> ([Client; 3], String) {
    let [ada, bo, eve] = [
        server.connect("Ada").await,
        server.connect("Bo").await,
        server.connect("Eve").await,
    ];
    let code = ada.create(game).await;
    bo.join(&code).await;
    eve.watch(&code).await;
    for message in setup.iter().cloned().chain([choose("pace", "instant")]) {
        ada.send(message);
    }
    ada.start().await;
    ([ada, bo, eve], code)
}

#[tokio::test]
async fn the_owner_picks_rules_and_bots_and_a_table_needs_two() {
    let server = TestServer::start("");
    let [ada, bo] = [server.connect("Ada").await, server.connect("Bo").await];
    let code = ada.create("uno").await;
    assert!(
        ada.refusal_of(ClientMessage::Start)
            .await
            .text
            .starts_with("Uno needs 2 players")
    );
    assert_eq!(
        ada.refusal_of(choose("length", "3")).await.reason,
        Reason::NOT_NOW,
        "that is a classroom length"
    );
    bo.join(&code).await;
    assert_eq!(
        bo.refusal_of(add_bot("best")).await.reason,
        Reason::NOT_OWNER
    );

    for message in [
        choose("rules", "classroom"),
        choose("length", "3"),
        choose("stacking", "on"),
    ] {
        ada.send(message);
    }
    for _ in 0..8 {
        ada.send(add_bot("first"));
    }
    assert_eq!(
        ada.refusal_of(add_bot("best")).await.reason,
        Reason::ROOM_FULL
    );
    assert_eq!(
        ada.refusal_of(ClientMessage::RemoveBot { seat: Seat(1) })
            .await
            .reason,
        Reason::NOT_NOW
    );
    ada.send(ClientMessage::RemoveBot { seat: Seat(2) });
    ada.start().await;
    let view = view::<Uno>(&bo).await;
    let rules = uno::Rules {
        length: uno::Length::Hands(3),
        stacking: true,
        ..uno::Rules::single_hand(uno::RuleSet::Classroom)
    };
    assert_eq!((view.rules, view.players.len()), (rules, 9));

    let late = server.connect("Late").await;
    assert_eq!(
        late.refusal_of(ClientMessage::JoinRoom { code, watch: false })
            .await
            .reason,
        Reason::ROOM_FULL
    );
    assert_eq!(
        ada.refusal_of(ClientMessage::Pause).await.reason,
        Reason::NOT_NOW,
        "nobody can stall a table"
    );
}

#[tokio::test]
async fn everyone_agrees_on_a_game_of_greed_and_a_rematch_has_the_next_seat_first() {
    let server = TestServer::start("");
    let ([ada, bo, eve], code) = table(&server, "greed", &[add_bot("best")]).await;
    let roll = ClientMessage::Game(Payload::of(&Act {
        answers: 1,
        action: Payload::of(&greed::Action::Roll),
    }));
    assert_eq!(
        bo.refusal_of(roll).await,
        Reason::ILLEGAL_ACTION.because("It is not your turn.")
    );

    let (outcome, bos) = tokio::join!(play_out::<Greed>(&ada), play_out::<Greed>(&bo));
    assert_eq!((&bos, &result(&eve).await), (&outcome, &outcome));
    let totals = view::<Greed>(&eve).await.totals;
    assert!(outcome.standings[0].score >= 5000 && outcome.standings.len() == 3);
    assert!(
        outcome
            .standings
            .iter()
            .all(|standing| standing.score == u64::from(totals[standing.seat.index()]))
    );

    ada.start().await;
    assert_eq!(
        update_where(&eve, |update| update.first).await.waiting_for,
        Some(Seat(1))
    );
    for (seat, player) in [&ada, &bo].into_iter().enumerate() {
        player.link.send_to_game(&StandIn(Seat(seat as u8)));
    }
    result(&ada).await;
    ada.send(ClientMessage::Gather {
        game: "survivor".into(),
    });
    let room = eve.room_where(|room| room.game.id == "survivor").await;
    assert_eq!((room.code, room.seats.len()), (code, 2));
}

#[tokio::test]
async fn a_player_who_leaves_keeps_the_seat_and_the_hand_while_a_bot_plays_and_a_spectator_sees_no_hand()
 {
    let server = TestServer::start("");
    let ([ada, bo, eve], code) = table(&server, "uno", &[choose("length", "1")]).await;
    let hand = view::<Uno>(&bo).await.hand;
    let watched = view::<Uno>(&eve).await;
    assert!(hand.len() >= 7 && watched.hand.is_empty() && watched.legal.is_empty());
    assert_eq!(
        update_where(&ada, |_| true).await.waiting_for,
        Some(Seat(0))
    );

    bo.leave().await;
    update_where(&eve, |update| update.stood_in == [Seat(1)]).await;
    assert_eq!(
        eve.refusal_of(ClientMessage::TakeSeat).await.reason,
        Reason::ROOM_FULL
    );
    assert_eq!(
        ada.refusal_of(ClientMessage::GiveSeat {
            seat: Seat(1),
            to: "Eve".into()
        })
        .await
        .reason,
        Reason::NOT_NOW
    );
    bo.join(&code).await;
    assert_eq!((bo.seat(), view::<Uno>(&bo).await.hand), (Seat(1), hand));

    bo.leave().await;
    update_where(&ada, |update| update.stood_in == [Seat(1)]).await;
    ada.send(ClientMessage::Pause);
    ada.leave().await;
    assert_eq!(result(&eve).await.verdict.id, "won");
}

#[tokio::test]
async fn a_saved_table_loads_only_once_that_game_is_over_and_then_unranked_and_as_it_was() {
    let mut server = TestServer::start("");
    let ([ada, bo, _eve], code) =
        table(&server, "uno", &[add_bot("first"), choose("length", "1")]).await;
    let before = update_where(&ada, |update| update.waiting_for == Some(Seat(0))).await;
    assert!(before.ranked);
    ada.save("peek").await;
    let load = ClientMessage::Load {
        slot: "peek".into(),
    };
    let refusal = ada.refusal_of(load.clone()).await;
    assert!(
        refusal.reason == Reason::STILL_BEING_PLAYED && refusal.text.contains(&code),
        "{refusal}"
    );
    ada.leave().await;
    assert_eq!(
        ada.refusal_of(load.clone()).await.reason,
        Reason::STILL_BEING_PLAYED,
        "Bo is still playing"
    );
    play_out::<Uno>(&bo).await;
    ada.load("peek").await;
    server.restart();

    let ada = server.connect("Ada").await;
    let code = ada.load("peek").await;
    let after = update_where(&ada, |_| true).await;
    let room = ada.room_where(|_| true).await;
    assert_eq!(
        (&after.view, after.number, after.ranked, room.phase),
        (&before.view, before.number, false, Phase::Paused)
    );
    assert_eq!(room.seats[2].bot.as_ref().unwrap().id, "first");
    assert_eq!(
        ada.refusal_of(load).await.reason,
        Reason::STILL_BEING_PLAYED,
        "a loaded game is that game too"
    );
    let take_bos = ClientMessage::GiveSeat {
        seat: Seat(1),
        to: "Ada".into(),
    };
    assert!(
        ada.refusal_of(take_bos)
            .await
            .text
            .contains("may not see two hands")
    );

    let cy = server.connect("Cy").await;
    cy.watch(&code).await;
    ada.send(ClientMessage::GiveSeat {
        seat: Seat(1),
        to: "Cy".into(),
    });
    cy.room_where(|room| room.seat_of("Cy").is_some()).await;
    cy.start().await;
    ada.room_where(|room| room.phase == Phase::Playing).await;
    let (outcome, _) = tokio::join!(play_out::<Uno>(&ada), play_out::<Uno>(&cy));
    assert!(outcome.detail.contains("unranked"));
}

#[tokio::test]
async fn someone_who_plays_only_bots_can_go_back_to_a_save_of_that_game() {
    let server = TestServer::start("");
    let ada = server.connect("Ada").await;
    let code = ada.create("greed").await;
    ada.send(add_bot("points"));
    ada.start().await;
    ada.save("before").await;
    ada.send(ClientMessage::Load {
        slot: "before".into(),
    });
    assert_eq!(
        ada.room_where(|room| room.code != code).await.phase,
        Phase::Paused
    );
}

#[tokio::test]
async fn a_load_that_a_full_server_refuses_does_not_end_the_game() {
    let server = TestServer::start("--max-rooms 1");
    let ada = server.connect("Ada").await;
    ada.create("greed").await;
    ada.send(add_bot("points"));
    ada.start().await;
    ada.save("before").await;
    assert_eq!(
        ada.refusal_of(ClientMessage::Load {
            slot: "before".into()
        })
        .await
        .reason,
        Reason::SERVER_FULL
    );
    ada.save("after").await;
    assert_eq!(ada.room_where(|_| true).await.phase, Phase::Playing);
}

#[test]
fn a_swarm_plays_whole_games_at_both_tables() {
    let server = TestServer::start("");
    for arguments in [
        "--game greed --players 3 --spectators 1",
        "--game uno --players 10 --rooms 2",
        "--game uno --players 1",
    ] {
        // Given longer until it has, as only a benchmark may count on speed.
        let finished = [0.5, 5.0, 60.0].into_iter().any(|seconds| {
            let report =
                json(&mut server.swarm(&format!("{arguments} --seconds {seconds} --save table")));
            assert_eq!(report["errors"], 0);
            report["games_finished"].as_u64() > Some(0)
        });
        assert!(finished, "{arguments}");
    }
    assert!(
        complaint(&mut server.swarm("--game greed --players 9"))
            .starts_with("Greed has room for 8")
    );
}
