//! These tests run real rooms on their threads, with no sockets.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use hordehall_shared::names::RoomCode;
use hordehall_shared::protocol::{Access, Outcome, Payload, Refusal, ServerMessage};
use hordehall_shared::survivor;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use tempfile::TempDir;
use tokio::runtime::Handle;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::handle::room_failed;
use super::*;
use crate::address::ClientAddress;
use crate::game::{Game, GameResult, GameTime, SaveSchedule, Seating, Wakeup};
use crate::ids::ConnectionId;
use crate::members::{Member, OutboxReceiver};
use crate::seats::Seats;
use crate::settings::Limits;
use crate::shares::{Share, Shares};
use crate::store::{Capture, Database, Progress, Store};

/// This game has a bug: it panics at the first payload.
struct FaultyGame;

impl Game for FaultyGame {
    fn reports(&self) -> Vec<hordehall_shared::protocol::Report> {
        Vec::new()
    }

    fn picture(&self) -> Payload {
        panic!("a bug in the rules")
    }

    fn is_play(&self, _: &Payload) -> bool {
        true
    }

    fn seat_count(&self) -> usize {
        1
    }

    fn seating(&self) -> Seating {
        Seating::Open
    }

    fn seats_changed(&mut self, _: Seats<'_>) {}

    fn can_go_on(&self) -> bool {
        true
    }

    fn receive(&mut self, _: ConnectionId, _: &Payload, _: GameTime) -> Result<(), Refusal> {
        panic!("a bug in the rules")
    }

    fn advance(&mut self, _: GameTime, _: &mut Share) -> Option<Wakeup> {
        None
    }

    fn progress(&self) -> Progress {
        Progress::default()
    }

    fn outcome(&self, _: Seats<'_>) -> Option<Outcome> {
        None
    }

    fn result(&self, _: &Outcome, _: Seats<'_>) -> Option<GameResult> {
        None
    }

    fn capture(&self) -> Capture {
        Capture::new(survivor::GAME, self.progress(), (), Vec::new())
    }

    fn save_schedule(&self) -> SaveSchedule {
        SaveSchedule::Periodic
    }
}

async fn launcher_in(folder: &TempDir) -> RoomLauncher {
    let limits = Limits::default();
    let games = Arc::new(crate::built_in_games().unwrap());
    let database = Database::Sqlite(folder.path().join("db"));
    let store = Arc::new(Store::open(database, limits, games.kinds()).await.unwrap());
    let stopping = CancellationToken::new();
    RoomLauncher {
        directory: Arc::new(Directory::new(&limits, stopping.clone())),
        games: games.clone(),
        storage: RoomStorage {
            store: store.clone(),
            node: None,
            stopping: stopping.clone(),
            runtime: Handle::current(),
            tasks: TaskTracker::new(),
        },
        shares: Shares::of_this_computer(),
        results: ResultRecorder {
            games,
            backlog: Arc::default(),
            store,
            online: Arc::default(),
            stopping,
            tasks: TaskTracker::new(),
            runtime: Handle::current(),
        },
        settings: RoomSettings {
            seed: None,
            pace: crate::settings::Pace::Clock,
            abandoned_timeout: Duration::from_secs(120),
            recovered_timeout: Duration::from_secs(900),
        },
        open_rooms: TaskTracker::new(),
    }
}

async fn open_and_join(
    launcher: &RoomLauncher,
    name: &str,
    origin: RoomOrigin,
) -> (Membership, OutboxReceiver) {
    let (member, received) = Member::for_test(name);
    let room = launcher.open(origin, &member).await.unwrap();
    let membership = room.join(member, JoinAs::Player).await.unwrap();
    (membership, received)
}

#[tokio::test]
async fn a_panic_ends_its_own_room_and_no_other() {
    let folder = TempDir::new().unwrap();
    let launcher = launcher_in(&folder).await;
    let directory = &launcher.directory;
    let survivor = launcher.games.find(survivor::GAME.id()).unwrap();

    let mut faulty_origin = RoomOrigin::new(survivor.clone(), Access::default());
    faulty_origin.game = Some(Box::new(FaultyGame));
    let (mut doomed, _received) = open_and_join(&launcher, "Ada", faulty_origin).await;
    let sound_origin = RoomOrigin::new(survivor, Access::default());
    let (sound, mut received) = open_and_join(&launcher, "Bo", sound_origin).await;

    let mut changes = directory.changes();
    let payload = Payload {
        tag: 0,
        bytes: Vec::new(),
    };
    doomed.request(RoomRequest::Game(payload)).await;
    assert_eq!(doomed.ended().await, room_failed());
    while directory.list_all().len() > 1 {
        changes.changed().await.unwrap();
    }

    sound.request(RoomRequest::Start).await;
    let capture = sound.request_capture().await;
    assert!(capture.wait().await.is_ok());
    assert_eq!(directory.list_all()[0].players, ["Bo"]);
    let messages = received.take();
    assert!(
        messages
            .iter()
            .any(|message| matches!(message, ServerMessage::Game(_)))
    );
}

#[tokio::test]
async fn a_room_that_is_told_to_close_as_the_server_stops_does_not_come_back() {
    let folder = TempDir::new().unwrap();
    let launcher = launcher_in(&folder).await;
    let survivor = launcher.games.find(survivor::GAME.id()).unwrap();
    let origin = RoomOrigin::new(survivor, Access::default());
    let _ada = open_and_join(&launcher, "Ada", origin).await;
    let mut changes = launcher.directory.changes();
    while launcher.directory.list_all().is_empty() {
        changes.changed().await.unwrap();
    }
    let code = launcher.directory.list_all()[0].code.parse().unwrap();
    let room = launcher.directory.find(code).unwrap();

    let stop = async { launcher.storage.stopping.cancel() };
    let (closed, ()) = tokio::join!(biased; room.close(), stop);
    assert_eq!(closed.unwrap(), 0);
    assert_eq!(launcher.storage.autosaved_rooms().await.unwrap(), []);
}

#[test]
fn a_new_room_never_takes_a_reserved_code() {
    let directory = Arc::new(Directory::new(&Limits::default(), CancellationToken::new()));
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let reserved: BTreeSet<_> = (0..50_000).map(|_| RoomCode::random(&mut rng, 0)).collect();
    for &code in &reserved {
        directory.reserve(code);
    }

    for _ in 0..100 {
        let (listing, _) = directory.add(ClientAddress::THIS_COMPUTER).unwrap();
        assert!(!reserved.contains(&listing.code()));
    }
}
