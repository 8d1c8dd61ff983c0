//! Chess over real sockets, the ratings of every table game, and the lab's chess commands.

use std::io::Write;
use std::process::Stdio;

use hordehall_shared::chess::{Action, Chess, Level, View};
use hordehall_shared::games::Seat;
use hordehall_shared::protocol::{ClientMessage, Phase, Record};
use hordehall_shared::table::messages::StandIn;
use hordehall_tests::{Client, TestServer, command, complaint};

use crate::tables::{add_bot, choose, play_as, result, table, update_where, view};

/// The players take turns, from the first.
async fn play(players: [&Client; 2], moves: &str) {
    for (player, played) in players.into_iter().cycle().zip(moves.split(' ')) {
        let seat = player.link.state().seat();
        let update = update_where(player, |update| update.waiting_for == seat).await;
        player
            .link
            .act::<Chess>(&update, Action::Move(played.parse().unwrap()));
        update_where(player, |later| later.number > update.number).await;
    }
}

async fn record_where(client: &Client, holds: impl Fn(&Record) -> bool) -> Record {
    client
        .until(|state| state.records.iter().find(|record| holds(record)).cloned())
        .await
}

/// Each board's title, with its names and scores.
async fn boards(server: &TestServer) -> Vec<String> {
    let reader = server.connect("Reader").await;
    reader.send(ClientMessage::ListBoards);
    let boards = reader.until(|state| state.boards.clone()).await;
    let rows = boards
        .iter()
        .flat_map(|board| board.rows.iter().map(move |row| (board, row)));
    rows.map(|(board, row)| {
        format!(
            "{}: {} {}, {}",
            board.mode.text, row.names[0], row.score, row.note
        )
    })
    .collect()
}

#[tokio::test]
async fn a_game_to_mate_is_watched_and_rated_and_the_rematch_swaps_colours() {
    let mut server = TestServer::start("");
    let ([ada, bo, eve], _) = table(&server, "chess", &[]).await;
    play([&ada, &bo], "f2f3 e7e5 g2g4 d8h4").await;
    let outcome = result(&eve).await;
    assert_eq!(
        (&*outcome.verdict.text, &*outcome.detail),
        ("Bo wins!", "Black wins by checkmate")
    );
    assert_eq!(view::<Chess>(&eve).await.moves.len(), 4);
    assert_eq!(
        (
            record_where(&ada, |_| true).await.change,
            record_where(&bo, |_| true).await.rating
        ),
        (-16, 1216)
    );

    ada.send(ClientMessage::Start);
    let update = update_where(&bo, |update| {
        update.view.read::<View>().unwrap().white == Seat(1)
    })
    .await;
    bo.link.act::<Chess>(&update, Action::OfferDraw);
    let update = update_where(&ada, |update| {
        update.view.read::<View>().unwrap().offer.is_some()
    })
    .await;
    ada.link.act::<Chess>(&update, Action::AcceptDraw);
    record_where(&bo, |record| record.change == -1).await;

    server.restart();
    assert_eq!(
        boards(&server).await,
        [
            "Chess ratings: Bo 1215, 1 won, 1 drawn, 0 lost",
            "Chess ratings: Ada 1185, 0 won, 1 drawn, 1 lost"
        ]
    );
    assert!(server.get("/").1.contains("<h3>Chess ratings</h3>"));
}

#[tokio::test]
async fn a_game_from_a_fen_or_a_slot_does_not_count_and_an_impossible_fen_is_refused() {
    let server = TestServer::start("");
    let cy = server.connect("Cy").await;
    cy.create("chess").await;
    assert!(
        cy.refusal_of(choose("fen", "k7/8/8/8/8/8/8/R6K w"))
            .await
            .text
            .contains("Black is in check")
    );

    let ([ada, bo, _eve], _) =
        table(&server, "chess", &[choose("fen", "k7/8/1K6/8/8/8/8/7R w")]).await;
    play([&ada, &bo], "h1h8").await;
    assert_eq!(
        result(&bo).await.detail,
        "White wins by checkmate (set up, so unranked)"
    );

    for message in [
        add_bot("level1"),
        choose("clock", "5+3"),
        ClientMessage::Start,
    ] {
        cy.send(message);
    }
    play([&cy, &cy], "e2e4").await;
    update_where(&cy, |update| update.waiting_for == Some(Seat(0))).await;
    cy.save("opening").await;
    let saved = view::<Chess>(&cy).await;
    cy.load_instead("opening").await;
    cy.send(ClientMessage::Start);
    cy.room_where(|room| room.phase == Phase::Playing).await;
    let update = update_where(&cy, |update| !update.ranked).await;
    let loaded: View = update.view.read().unwrap();
    assert_eq!(
        (loaded.moves, loaded.clocks.unwrap().left[1]),
        (saved.moves, saved.clocks.unwrap().left[1])
    );
    cy.link.act::<Chess>(&update, Action::Resign);
    assert_eq!(
        result(&cy).await.detail,
        "White resigned (loaded, so unranked)"
    );
    assert_eq!(boards(&server).await, [""; 0]);
}

#[tokio::test]
async fn the_server_remembers_the_levels_that_a_player_has_beaten() {
    let mut server = TestServer::start("");
    let ada = server.connect("Ada").await;
    ada.create("chess").await;
    for message in [
        add_bot("level1"),
        choose("clock", "off"),
        choose("pace", "instant"),
    ] {
        ada.send(message);
    }
    ada.start().await;
    assert_eq!(
        play_as::<Chess>(&ada, Level::new(5).unwrap())
            .await
            .verdict
            .text,
        "Ada wins!"
    );
    record_where(&ada, |_| true).await;

    server.restart();
    let ada = server.connect("Ada").await;
    ada.send(ClientMessage::ListRecords);
    let record = record_where(&ada, |_| true).await;
    assert_eq!(
        (record.beaten, record.rating),
        (vec!["level1".to_owned()], 1201)
    );
}

#[tokio::test]
async fn greed_and_uno_are_rated_too() {
    let server = TestServer::start("");
    for (game, setup) in [("greed", vec![]), ("uno", vec![choose("length", "1")])] {
        let ([ada, bo, _eve], _) = table(&server, game, &setup).await;
        for (player, seat) in [(&ada, 0), (&bo, 1)] {
            player.link.send_to_game(&StandIn(Seat(seat)));
        }
        let winner = if result(&ada).await.standings[0].name == "Ada" {
            &ada
        } else {
            &bo
        };
        assert_eq!(
            record_where(winner, |record| record.game.id == game)
                .await
                .rating,
            1216
        );
    }
    assert_eq!(boards(&server).await.len(), 4);
}

#[tokio::test]
async fn many_tables_think_at_once_and_every_one_gets_its_move() {
    let server = TestServer::start("");
    let mut players = Vec::new();
    for nth in 0..12 {
        let player = server.connect(&format!("P{nth}")).await;
        player.create("chess").await;
        for message in [
            add_bot("level6"),
            choose("colour", "black"),
            ClientMessage::Start,
        ] {
            player.send(message);
        }
        players.push(player);
    }
    for player in &players {
        update_where(player, |update| {
            update.view.read::<View>().unwrap().moves.len() == 1
        })
        .await;
    }
}

#[test]
fn the_lab_counts_moves_and_speaks_uci() {
    let perft = |fen: &str| {
        let mut perft = command("hordehall-lab", "chess perft --depth 4 --fen");
        perft.arg(fen);
        perft
    };
    assert_eq!(
        perft("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1")
            .output()
            .unwrap()
            .stdout,
        b"197281\n"
    );
    assert!(complaint(&mut perft("8/8/8/8/8/8/8/8 w")).contains("must have one king"));

    let mut engine = command("hordehall-lab", "chess uci")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let script = "uci\r\nisready\nnonsense\nposition startpos moves f2f3 e7e5 g2g4\ngo wtime 90000 btime 90000 winc 0\n\
                  position fen 3k4/8/8/8/8/8/2p1p3/R3K3 w Q - 0 1 moves e1e3\n\
                  position fen 4rkr1/4p1p1/8/8/8/8/8/4K2R w K - 0 1 moves e1d1 e8d8 d1e1 d8e8\ngo infinite\nstop\n\
                  position fen k7/8/1Q6/8/8/8/8/K7 b\ngo depth 3\n";
    engine
        .stdin
        .take()
        .unwrap()
        .write_all(script.as_bytes())
        .unwrap();
    let said = String::from_utf8(engine.wait_with_output().unwrap().stdout).unwrap();
    let moves: Vec<&str> = said
        .lines()
        .filter_map(|line| line.strip_prefix("bestmove "))
        .collect();
    assert_eq!(
        (moves.len(), moves[0], moves[2]),
        (3, "d8h4", "0000"),
        "{said}"
    );
    assert!(
        ["uciok\nreadyok\n", "score mate 1", "info string e1e3: "]
            .iter()
            .all(|part| said.contains(part)),
        "{said}"
    );
}

#[tokio::test]
async fn kicking_wins_no_rating() {
    let server = TestServer::start("");
    let ([ada, bo, _], _) = table(&server, "chess", &[]).await;
    let kick = || ClientMessage::Kick { name: "Bo".into() };
    assert!(
        ada.refusal_of(kick())
            .await
            .text
            .contains("cannot be kicked until it is over")
    );

    ada.leave().await;
    bo.leave().await;
    let code = ada.create("greed").await;
    bo.join(&code).await;
    for message in [choose("pace", "instant"), add_bot("best")] {
        ada.send(message);
    }
    ada.start().await;
    ada.send(kick());
    ada.link.send_to_game(&StandIn(Seat(0)));
    record_where(&ada, |_| true).await;
    let boards = boards(&server).await;
    assert!(
        matches!(&boards[..], [only] if only.starts_with("Greed ratings: Ada")),
        "{boards:?}"
    );
}
