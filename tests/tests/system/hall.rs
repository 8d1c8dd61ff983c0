//! Three real nodes on one PostgreSQL, with clients that play through whatever happens to them.

use hordehall_link::{State, Status};
use hordehall_shared::chess::{self, Chess};
use hordehall_shared::greed::{self, Greed};
use hordehall_shared::protocol::{ClientMessage, Phase, Reason};
use hordehall_shared::table::messages::Update;
use hordehall_tests::{Client, Postgres, TestServer, complaint, eventually, json};
use serde_json::Value;

use crate::tables::{add_bot, choose, result, update_where};

struct Hall {
    nodes: [TestServer; 3],
    postgres: Postgres,
}

impl Hall {
    async fn start() -> Self {
        let postgres = Postgres::start();
        let settings = format!("database = \"{}\"", postgres.url);
        let nodes = std::thread::scope(|scope| {
            [(); 3]
                .map(|()| scope.spawn(|| TestServer::with_settings("", &settings)))
                .map(|node| node.join().unwrap())
        });
        for node in &nodes {
            eventually("all nodes", async || (open_nodes(node) == 3).then_some(())).await;
        }
        Self { nodes, postgres }
    }

    /// Once it has been told of every node.
    async fn connect(&self, through: usize, name: &str) -> Client {
        let client = self.nodes[0]
            .connect_through(self.nodes[through].address, name)
            .await;
        client
            .until(|state| (state.nodes.len() == 3).then_some(()))
            .await;
        client
    }

    async fn holder(&self, code: &str) -> usize {
        let select = sqlx::query_scalar(
            "SELECT address FROM nodes JOIN leases ON node = id WHERE code = $1",
        );
        let address: String = select
            .bind(code)
            .fetch_one(&mut self.postgres.connect().await)
            .await
            .unwrap();
        self.nodes
            .iter()
            .position(|node| node.address.to_string() == address)
            .unwrap()
    }
}

fn open_nodes(node: &TestServer) -> usize {
    json(&mut node.command("admin nodes"))
        .as_array()
        .unwrap()
        .iter()
        .filter(|row| row["standing"] == "open")
        .count()
}

/// A game of Greed and a survivor match, on one node.
struct Play {
    dice: [Client; 2],
    hero: Client,
    /// With two people in it, a match does not wait for either to pick an upgrade.
    mate: Client,
    codes: [String; 2],
}

impl Play {
    async fn begin(hall: &Hall) -> Self {
        let ada = hall.connect(0, "Ada").await;
        let bo = hall.connect(1, "Bo").await;
        let hero = hall.connect(0, "Cy").await;
        let table = ada.create("greed").await;
        bo.join(&table).await;
        ada.send(choose("pace", "instant"));
        ada.start().await;
        hero.send(ClientMessage::SentHere);
        let run = hero.create("survivor").await;
        // So that the match outlasts the test, though its player stands still.
        for _ in 0..3 {
            hero.send(add_bot(
                &hero.link.state().room.as_ref().unwrap().bots[0].id,
            ));
        }
        let mate = hall.connect(2, "Di").await;
        mate.join(&run).await;
        hero.start().await;
        hero.snapshot_where(|snapshot| snapshot.status.tick.0 > 3 * 60)
            .await;
        Self {
            dice: [ada, bo],
            hero,
            mate,
            codes: [table, run],
        }
    }

    /// Rolls, and returns the update that acknowledges it.
    async fn roll(&self) -> Update {
        let before = update_where(&self.dice[0], |_| true).await;
        self.dice[before.waiting_for.unwrap().index()]
            .link
            .act::<Greed>(&before, greed::Action::Roll);
        update_where(&self.dice[0], |update| update.number > before.number).await
    }

    async fn tick(&self) -> u32 {
        self.hero.snapshot().await.status.tick.0
    }

    async fn match_goes_on(&self) {
        let tick = self.tick().await;
        self.hero
            .snapshot_where(|later| later.status.tick.0 > tick + 10)
            .await;
    }

    /// Does something to the rooms' node, and waits until play goes on elsewhere. Returns the match's ticks before and after.
    async fn survives(&self, mishap: impl FnOnce()) -> (u32, u32) {
        let shown = self.roll().await;
        let tick = self.tick().await;
        let serial = self.dice[0].link.state().snapshots;
        let recovered_at = |state: &State| {
            let feed = state
                .survivor
                .as_ref()
                .filter(|_| state.room.as_ref().is_some_and(|room| room.recovered))?;
            Some(feed.latest()?.status.tick.0)
        };
        mishap();
        // The first one back starts the countdown, which the other may miss.
        let back_at = tokio::select! {
            tick = self.hero.until(recovered_at) => tick,
            tick = self.mate.until(recovered_at) => tick,
        };
        let first = self.dice[0]
            .until(|state| {
                Some(
                    state
                        .table
                        .as_ref()
                        .filter(|table| table.began() > serial)?
                        .latest()
                        .update
                        .clone(),
                )
            })
            .await;
        assert_eq!(
            (first.number, &first.view, first.ranked),
            (shown.number, &shown.view, true)
        );
        for (client, code) in self
            .dice
            .iter()
            .map(|client| (client, &self.codes[0]))
            .chain([(&self.hero, &self.codes[1])])
        {
            client.becomes(Status::Online).await;
            client
                .room_where(|room| room.code == *code && room.phase == Phase::Playing)
                .await;
        }
        self.dice[0].room_where(|room| room.players() == 2).await;
        self.roll().await;
        self.match_goes_on().await;
        (tick, back_at)
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn the_nodes_are_one_hall_to_its_players_and_its_host() {
    let hall = Hall::start().await;
    let [ada, bo, cy, eve] = [
        hall.connect(0, "Ada").await,
        hall.connect(0, "Bo").await,
        hall.connect(2, "Cy").await,
        hall.connect(2, "Eve").await,
    ];
    let first = ada.create("uno").await;
    // All at once, so that some are on their way when Bo is sent on.
    for message in [
        ClientMessage::CreateRoom {
            game: "greed".into(),
        },
        add_bot("best"),
        ClientMessage::Start,
    ] {
        bo.send(message);
    }
    let second = bo
        .room_where(|room| room.phase == Phase::Playing)
        .await
        .code;
    assert_eq!(
        (
            hall.holder(&first).await,
            bo.link.state().interruption.as_str()
        ),
        (0, "")
    );
    assert_ne!(hall.holder(&second).await, 0);

    eve.until(|state| {
        state
            .rooms
            .as_ref()
            .filter(|rooms| rooms.len() == 2)
            .map(drop)
    })
    .await;
    cy.join(&first).await;
    ada.room_where(|room| room.players() == 2).await;
    assert_eq!(
        eve.refusal_of(ClientMessage::JoinRoom {
            code: "AAAA".into(),
            watch: true
        })
        .await
        .reason,
        Reason::NO_SUCH_ROOM
    );
    assert!(
        hall.nodes[1]
            .refusal_of(hall.nodes[0].identity("another computer", "Ada"))
            .await
            .contains("belongs to someone else")
    );

    // A slot is everywhere, but its game stays in one room.
    ada.start().await;
    cy.save("Hand").await;
    let cy = hall.connect(1, "Cy").await;
    assert_eq!(cy.slots().await, ["Hand"]);
    assert_eq!(
        cy.refusal_of(ClientMessage::Load {
            slot: "Hand".into()
        })
        .await
        .reason,
        Reason::STILL_BEING_PLAYED
    );

    hall.nodes[1].run("admin ban Eve --reason Rude");
    assert_eq!(
        eve.farewell().await,
        "You are banned from this server: Rude"
    );
    assert!(
        hall.nodes[0]
            .refusal_of(hall.nodes[0].identity("players", "Eve"))
            .await
            .contains("banned")
    );
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn play_goes_on_when_a_node_is_killed() {
    let mut hall = Hall::start().await;
    let play = Play::begin(&hall).await;
    play.hero
        .snapshot_where(|snapshot| snapshot.status.tick.0 > 15 * 60)
        .await;
    let (before, after) = play.survives(|| hall.nodes[0].process.kill()).await;
    assert!(
        after + 12 * 60 >= before,
        "from tick {before} back to {after}"
    );
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_frozen_node_loses_its_rooms_and_changes_nothing_on_waking() {
    let hall = Hall::start().await;
    let play = Play::begin(&hall).await;
    play.survives(|| hall.nodes[0].process.signal("STOP")).await;
    let holder = hall.holder(&play.codes[0]).await;
    let shown = play.roll().await;
    hall.nodes[0].process.signal("CONT");
    eventually("both rooms to be given up", async || {
        (hall.nodes[0]
            .log()
            .matches("has taken this room over")
            .count()
            == 2)
            .then_some(())
    })
    .await;
    assert_eq!(hall.holder(&play.codes[0]).await, holder);
    assert_eq!(play.roll().await.number, shown.number + 1);
    eventually("it to rejoin", async || {
        (open_nodes(&hall.nodes[1]) == 3).then_some(())
    })
    .await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_node_that_is_told_to_stop_hands_its_rooms_over_whole() {
    let mut hall = Hall::start().await;
    let play = Play::begin(&hall).await;
    let (before, after) = play
        .survives(|| assert!(hall.nodes[0].process.terminate()))
        .await;
    assert!(after >= before, "from tick {before} back to {after}");
    assert_eq!(
        play.hero.link.state().interruption,
        "The room is saved, and is moving to another server."
    );
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_finished_table_keeps_its_result_on_another_node_and_counts_once() {
    let mut hall = Hall::start().await;
    let ada = hall.connect(0, "Ada").await;
    let bo = hall.connect(1, "Bo").await;
    bo.join(&ada.create("chess").await).await;
    ada.start().await;
    bo.link
        .act::<Chess>(&update_where(&bo, |_| true).await, chess::Action::Resign);
    let outcome = result(&bo).await;
    let serial = bo.link.state().snapshots;
    assert!(hall.nodes[0].process.terminate());
    bo.until(|state| {
        state
            .table
            .as_ref()
            .filter(|table| table.began() > serial)
            .map(drop)
    })
    .await;
    assert_eq!(result(&bo).await, outcome);
    let losses = sqlx::query_scalar("SELECT MAX(lost) FROM ratings")
        .fetch_one(&mut hall.postgres.connect().await)
        .await;
    assert_eq!(losses.ok(), Some(1_i64));
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn without_the_database_matches_go_on_and_tables_wait_and_no_room_moves() {
    let mut hall = Hall::start().await;
    let play = Play::begin(&hall).await;
    let shown = play.roll().await;
    let leases = async |postgres: &Postgres| -> Vec<i64> {
        sqlx::query_scalar("SELECT number FROM leases ORDER BY code")
            .fetch_all(&mut postgres.connect().await)
            .await
            .unwrap()
    };
    let held = leases(&hall.postgres).await;

    hall.postgres.crash();
    let mover = &play.dice[shown.waiting_for.unwrap().index()];
    mover.room_where(|room| room.stalled).await;
    let (status, text) = hall.nodes[0].get("/healthz");
    assert!(
        status == 503 && text.contains("database is away"),
        "{status} {text}"
    );
    mover.link.act::<Greed>(&shown, greed::Action::Roll);
    assert!(mover.farewell().await.contains("database is away"));
    let refusal = play
        .hero
        .refusal_of(ClientMessage::Save {
            slot: "Run".into(),
            overwrite: true,
        })
        .await;
    assert!(
        refusal.text.contains("cannot write to the hall's database"),
        "{refusal}"
    );
    // For longer than a lease.
    let tick = play.tick().await;
    play.hero
        .snapshot_where(|later| later.status.tick.0 > tick + 9 * 60)
        .await;

    // The rooms' node is the last to notice that it is back.
    hall.nodes[0].process.signal("STOP");
    hall.postgres.come_back();
    eventually("another node's recovery", async || {
        (hall.nodes[1].get("/healthz").0 == 200).then_some(())
    })
    .await;
    hall.nodes[0].process.signal("CONT");
    for client in &play.dice {
        client.becomes(Status::Online).await;
        client
            .room_where(|room| room.phase == Phase::Playing && room.players() == 2)
            .await;
    }
    assert_eq!(play.roll().await.number, shown.number + 1);
    play.hero.save("Run").await;
    assert_eq!(
        (
            leases(&hall.postgres).await,
            hall.nodes[0].get("/healthz").0
        ),
        (held, 200)
    );
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_lone_server_moves_into_a_hall_and_back() {
    let mut lone = TestServer::start("");
    let postgres = Postgres::start();
    let ada = lone.connect("Ada").await;
    let code = ada.create("survivor").await;
    ada.start().await;
    ada.save("Run").await;
    assert!(lone.process.terminate());
    let copy = format!("admin copy-store --to {}", postgres.url);
    assert!(
        lone.run(&copy)
            .contains("with 1 player, 1 slot and 1 open room")
    );
    assert!(complaint(&mut lone.command(&copy)).contains("is not empty"));

    let node = TestServer::start(&format!("--database {}", postgres.url));
    assert!(complaint(&mut node.command("saves list")).contains("is a node of a hall"));
    let ada = lone.connect_through(node.address, "Ada").await;
    ada.join(&code).await;
    ada.save("Later").await;
    let back = lone.computer("back");
    let backup = lone.computer("backup.db");
    lone.run(&format!(
        "admin copy-store --from {} --to {}",
        postgres.url,
        back.display()
    ));
    lone.run(&format!(
        "admin backup {} --database {}",
        backup.display(),
        postgres.url
    ));
    let slots = |store: String| -> Value {
        json(&mut lone.command(&format!("saves list --database {store}")))
    };
    let in_hall = slots(postgres.url.clone());
    assert_eq!(in_hall.as_array().unwrap().len(), 2);
    assert_eq!(
        slots(format!("sqlite:{}/hordehall.db", back.display())),
        in_hall
    );
    assert_eq!(slots(format!("sqlite:{}", backup.display())), in_hall);

    postgres.crash();
    let with_password = postgres.url.replace('@', ":secret@");
    let said = complaint(&mut lone.command(&format!("--database {with_password}")));
    assert!(
        said.contains("cannot be used") && !said.contains("secret"),
        "{said}"
    );
}
