use hordehall_shared::protocol::{Outcome, Payload, ServerMessage};
use tokio::time::Instant;

use super::*;
use crate::connection::{ConnectionId, Member, Outbox};
use crate::maps::MapLibrary;
use crate::store::{Capture, Database, Progress, Store};

/// A game with a bug: it panics at the first payload.
struct Faulty;

impl Game for Faulty {
    fn seats(&self) -> usize {
        1
    }

    fn attend(&mut self, _: &Roster) {}

    fn can_go_on(&self) -> bool {
        true
    }

    fn receive(&mut self, _: ConnectionId, _: &Payload, _: Moment) -> Result<(), Refusal> {
        panic!("a bug in the rules")
    }

    fn advance(&mut self, _: Moment) -> Option<Instant> {
        None
    }

    fn progress(&self) -> Progress {
        Progress {
            level: String::new(),
            tick: 0,
            seconds_played: 0,
        }
    }

    fn outcome(&self, _: &Roster) -> Option<Outcome> {
        None
    }

    fn capture(&self) -> Capture {
        Capture::new(GameKind::Survivor, self.progress(), (), Vec::new())
    }
}

#[tokio::test]
async fn a_panic_ends_its_own_room_and_no_other() {
    let root = tempfile::TempDir::new().unwrap();
    let store = Store::open(
        Database::Sqlite(root.path().join("db")),
        crate::Limits::default(),
    )
    .await
    .unwrap();
    let hall = Arc::new(Hall::new(
        store,
        MapLibrary::built_in().unwrap(),
        crate::Policy::default(),
    ));
    let visit = async |name: &str, origin| {
        let (outbox, mail) = Outbox::new();
        let room = open(&hall, origin, Address::THIS_COMPUTER).await.unwrap();
        (
            room.join(Member::named(name.parse().unwrap(), outbox), false)
                .await
                .unwrap(),
            mail,
        )
    };
    let faulty = Origin::Resume {
        kind: GameKind::Survivor,
        game: Some(Box::new(Faulty)),
        room: SavedRoom::default(),
    };
    let (mut doomed, _mail) = visit("Ada", faulty).await;
    let (sound, mut mail) =
        visit("Bo", Origin::Gather(GameKind::Survivor, Access::default())).await;

    let mut changes = hall.rooms.changes();
    doomed
        .ask(Request::Game(Payload {
            tag: 0,
            bytes: Vec::new(),
        }))
        .await;
    assert_eq!(doomed.ended().await, failed());
    while hall.rooms.list(None).len() > 1 {
        changes.changed().await.unwrap();
    }

    sound.ask(Request::Start).await;
    assert!(sound.capture().await.await.unwrap().is_ok());
    assert_eq!(hall.rooms.list(None)[0].players, ["Bo"]);
    assert!(
        mail.take()
            .iter()
            .any(|message| matches!(message, ServerMessage::Game(_)))
    );
}
