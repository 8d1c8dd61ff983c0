//! These tests cover chess over real sockets, every table game's ratings, and the lab's chess
//! commands.

use std::io::Write;
use std::process::Stdio;

use hordehall_shared::chess::{Action, Chess, Level, View};
use hordehall_shared::games::Seat;
use hordehall_shared::protocol::{ClientMessage, Record};
use hordehall_shared::table::messages::{StandIn, Update};
use hordehall_tests::{Client, TestServer, command, error_line, request};

use crate::started_table::StartedTable;

/// The players take turns, from the first.
pub(crate) async fn play(players: [&Client; 2], moves: &str) {
    for (player, played) in players.into_iter().cycle().zip(moves.split(' ')) {
        let seat = player.link.state().seat();
        let update = player
            .update_where(|update| update.waiting_for == seat)
            .await;
        let action = Action::Move(played.parse().unwrap());
        player.link.act::<Chess>(&update, action);
        player.update_after(&update).await;
    }
}

pub(crate) async fn record_where(client: &Client, holds: impl Fn(&Record) -> bool) -> Record {
    client
        .until(|state| state.records.iter().find(|record| holds(record)).cloned())
        .await
}

fn view_of(update: &Update) -> View {
    update.view.read().unwrap()
}

/// Returns each row of each leaderboard as a line of text.
async fn board_rows(server: &TestServer) -> Vec<String> {
    let reader = server.connect("Reader").await;
    reader.send(ClientMessage::ListBoards);
    let boards = reader.until(|state| state.boards.clone()).await;
    let mut lines = Vec::new();
    for board in &boards {
        let title = &board.mode.text;
        for row in &board.rows {
            lines.push(format!(
                "{title}: {} {}, {}",
                row.names[0], row.score, row.note
            ));
        }
    }
    lines
}

#[tokio::test]
async fn a_game_to_mate_is_watched_and_rated_and_the_rematch_swaps_colours() {
    let mut server = TestServer::start("");
    let StartedTable { ada, bo, eve, .. } = StartedTable::new(&server, "chess", &[]).await;
    play([&ada, &bo], "f2f3 e7e5 g2g4 d8h4").await;
    let outcome = eve.outcome().await;
    assert_eq!(outcome.verdict.text, "Bo wins!");
    assert_eq!(outcome.detail, "Black wins by checkmate");
    assert_eq!(eve.view::<Chess>().await.moves.len(), 4);
    assert_eq!(record_where(&ada, |_| true).await.change, -16);
    assert_eq!(record_where(&bo, |_| true).await.rating, 1216);

    ada.send(ClientMessage::Start);
    let update = bo
        .update_where(|update| view_of(update).white == Seat(1))
        .await;
    bo.link.act::<Chess>(&update, Action::OfferDraw);
    let update = ada
        .update_where(|update| view_of(update).offer.is_some())
        .await;
    ada.link.act::<Chess>(&update, Action::AcceptDraw);
    record_where(&bo, |record| record.change == -1).await;

    server.restart();
    assert_eq!(
        board_rows(&server).await,
        [
            "Chess ratings: Bo 1215, 1 won, 1 drawn, 0 lost",
            "Chess ratings: Ada 1185, 0 won, 1 drawn, 1 lost"
        ]
    );
    assert!(server.get("/").body.contains("<h3>Chess ratings</h3>"));
}

#[tokio::test]
async fn a_game_from_a_fen_or_a_slot_does_not_count_and_an_impossible_fen_is_refused() {
    let server = TestServer::start("");
    let cy = server.connect("Cy").await;
    cy.create("chess").await;
    let refusal = cy
        .refusal_of(request::choose("fen", "k7/8/8/8/8/8/8/R6K w"))
        .await;
    assert!(refusal.text.contains("Black is in check"));

    let setup = [request::choose("fen", "k7/8/1K6/8/8/8/8/7R w")];
    let StartedTable {
        ada, bo, eve: _eve, ..
    } = StartedTable::new(&server, "chess", &setup).await;
    play([&ada, &bo], "h1h8").await;
    assert_eq!(
        bo.outcome().await.detail,
        "White wins by checkmate (set up, so unranked)"
    );

    cy.send(request::add_bot("level1"));
    cy.send(request::choose("clock", "5+3"));
    cy.send(ClientMessage::Start);
    play([&cy, &cy], "e2e4").await;
    cy.update_where(|update| update.waiting_for == Some(Seat(0)))
        .await;
    cy.save("opening").await;
    let saved = cy.view::<Chess>().await;
    cy.leave_and_load("opening").await;
    cy.start().await;
    let update = cy.update_where(|update| !update.ranked).await;
    let loaded = view_of(&update);
    assert_eq!(loaded.moves, saved.moves);
    assert_eq!(
        loaded.clocks.unwrap().left[1],
        saved.clocks.unwrap().left[1]
    );
    cy.link.act::<Chess>(&update, Action::Resign);
    assert_eq!(
        cy.outcome().await.detail,
        "White resigned (loaded, so unranked)"
    );
    // The one loss is of the ranked game that was left for the slot.
    record_where(&cy, |_| true).await;
    let only_row = "Chess ratings: Cy 1169, 0 won, 0 drawn, 1 lost";
    assert_eq!(board_rows(&server).await, [only_row]);
}

#[tokio::test]
async fn the_server_remembers_the_levels_that_a_player_has_beaten() {
    let mut server = TestServer::start("");
    let ada = server.connect("Ada").await;
    ada.create("chess").await;
    ada.send(request::add_bot("level1"));
    ada.send(request::choose("clock", "off"));
    ada.send(request::choose("pace", "instant"));
    ada.start().await;
    let outcome = ada.play_out_as::<Chess>(Level::new(5).unwrap()).await;
    assert_eq!(outcome.verdict.text, "Ada wins!");
    record_where(&ada, |_| true).await;

    server.restart();
    let ada = server.connect("Ada").await;
    ada.send(ClientMessage::ListRecords);
    let record = record_where(&ada, |_| true).await;
    assert_eq!(record.beaten, ["level1"]);
    assert_eq!(record.rating, 1201);
}

#[tokio::test]
async fn greed_and_uno_are_rated_too() {
    let server = TestServer::start("");
    for (game, setup) in [
        ("greed", vec![]),
        ("uno", vec![request::choose("length", "1")]),
    ] {
        let StartedTable {
            ada, bo, eve: _eve, ..
        } = StartedTable::new(&server, game, &setup).await;
        ada.link.send_to_game(&StandIn(Seat(0)));
        bo.link.send_to_game(&StandIn(Seat(1)));
        let outcome = ada.outcome().await;
        let ada_won = outcome.standings[0].name == "Ada";
        let winner = if ada_won { &ada } else { &bo };
        let record = record_where(winner, |record| record.game.id == game).await;
        assert_eq!(record.rating, 1216);
    }
    assert_eq!(board_rows(&server).await.len(), 4);
}

#[tokio::test]
async fn many_tables_think_at_once_and_every_one_gets_its_move() {
    let server = TestServer::start("");
    let mut players = Vec::new();
    for nth in 0..12 {
        let player = server.connect(&format!("P{nth}")).await;
        player.create("chess").await;
        player.send(request::add_bot("level6"));
        player.send(request::choose("colour", "black"));
        player.send(ClientMessage::Start);
        players.push(player);
    }
    for player in &players {
        player
            .update_where(|update| view_of(update).moves.len() == 1)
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
    let mut from_start = perft("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1");
    assert_eq!(from_start.output().unwrap().stdout, b"197281\n");
    assert!(error_line(&mut perft("8/8/8/8/8/8/8/8 w")).contains("must have one king"));

    let mut engine = command("hordehall-lab", "chess uci")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let script = "uci\r\nisready\nnonsense\nposition startpos moves f2f3 e7e5 g2g4\ngo wtime 90000 btime 90000 winc 0\n\
                  position fen 3k4/8/8/8/8/8/2p1p3/R3K3 w Q - 0 1 moves e1e3\n\
                  position fen 4rkr1/4p1p1/8/8/8/8/8/4K2R w K - 0 1 moves e1d1 e8d8 d1e1 d8e8\ngo infinite\nstop\n\
                  position fen k7/8/1Q6/8/8/8/8/K7 b\ngo depth 3\n\
                  position fen 7k/8/6K1/8/8/8/8/R7_w_-_- id \"no moves yet\"; moves a1b1 h8g8\ngo depth 3\n\
                  position startpos moves e2e5\ngo depth 1\n";
    let mut stdin = engine.stdin.take().unwrap();
    stdin.write_all(script.as_bytes()).unwrap();
    drop(stdin);

    let said = String::from_utf8(engine.wait_with_output().unwrap().stdout).unwrap();
    let moves: Vec<&str> = said
        .lines()
        .filter_map(|line| line.strip_prefix("bestmove "))
        .collect();
    assert_eq!(moves.len(), 5, "{said}");
    assert_eq!(moves[0], "d8h4", "{said}");
    assert_eq!(moves[2..], ["0000", "b1b8", "0000"], "{said}");
    for part in ["uciok\nreadyok\n", "score mate 1", "info string e1e3: "] {
        assert!(said.contains(part), "{said}");
    }
}

#[tokio::test]
async fn kicking_wins_no_rating() {
    let server = TestServer::start("");
    let StartedTable { ada, bo, .. } = StartedTable::new(&server, "chess", &[]).await;
    let refusal = ada.refusal_of(request::kick("Bo")).await;
    assert!(refusal.text.contains("cannot be kicked until it is over"));

    ada.leave().await;
    bo.leave().await;
    let code = ada.create("greed").await;
    bo.join(&code).await;
    ada.send(request::choose("pace", "instant"));
    ada.send(request::add_bot("best"));
    ada.start().await;
    ada.send(request::kick("Bo"));
    ada.link.send_to_game(&StandIn(Seat(0)));
    record_where(&ada, |_| true).await;
    let rows = board_rows(&server).await;
    assert_eq!(rows.len(), 1, "{rows:?}");
    assert!(rows[0].starts_with("Greed ratings: Ada"), "{rows:?}");
}
