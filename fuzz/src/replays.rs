//! The `replay` target watches a stranger's replay.
//!
//! A fuzzer would never get past a file's checksums. So an input that does not begin as a file does
//! is taken as the unpacked body of one chunk.

use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use hordehall_link::replay::{
    ChunkDraft, ChunkReader, MAGIC, Opening, Player, Reel, ReplayError, ReplayWriter, Sight,
    Summary,
};
use hordehall_link::survivor::Play;
use hordehall_link::{State, Status};
use hordehall_shared::chess::Chess;
use hordehall_shared::games::Seat;
use hordehall_shared::greed::Greed;
use hordehall_shared::protocol::{Choices, Payload, ServerMessage};
use hordehall_shared::survivor::messages::{Moment, Setup};
use hordehall_shared::survivor::time::STEPS_PER_SNAPSHOT;
use hordehall_shared::table::messages::Update;
use hordehall_shared::table::{Table, TableView};
use hordehall_shared::uno::Uno;

use crate::samples::busy_match;
use crate::saves::play_some_moves;
use crate::snapshots::{play_frame, playing_room, setup_without_text};

const BETWEEN_SIGHTS: Duration = Duration::from_millis(50);

static SETUP: LazyLock<Setup> = LazyLock::new(|| busy_match().setup());
static SETUP_PAYLOAD: LazyLock<Payload> = LazyLock::new(|| Payload::of(&*SETUP));

pub(crate) fn run(bytes: &[u8]) {
    // A refusal is as good an end as any.
    let _ = if bytes.starts_with(MAGIC.as_bytes()) {
        watch_file(bytes)
    } else {
        watch_chunk(bytes)
    };
}

fn watch_file(bytes: &[u8]) -> Result<(), ReplayError> {
    let reel = Arc::new(Reel::from_bytes(bytes.into())?);
    let mut player = Player::new(Arc::clone(&reel), reel.length() / 2)?;
    player.step_back()?;
    player.play_to(Duration::MAX)?;
    Summary::of(&player);
    reel.verify()
}

fn watch_chunk(body: &[u8]) -> Result<(), ReplayError> {
    let began = Instant::now();
    let mut state = State::new("Ada".into(), Vec::new());
    let setup = ServerMessage::Game(SETUP_PAYLOAD.clone());
    state.apply(setup, began).expect("the setup is sound");
    state.status = Status::Replaying;

    let mut play = Play::default();
    let mut reader = ChunkReader::new(body.into());
    while let Some((at, sight)) = reader.next_sight()? {
        if let Sight::Snapshot(snapshot) = &sight {
            Moment::of(&SETUP, snapshot);
        }
        sight.show_in(&mut state, began + at);
        play_frame(&mut play, &state, began + at);
    }
    Ok(())
}

pub(crate) fn seeds() -> Vec<Vec<u8>> {
    let mut game = busy_match();
    let mut snapshots = vec![Sight::Room(playing_room().into())];
    for _ in 0..3 {
        for _ in 0..STEPS_PER_SNAPSHOT {
            game.step(&[]);
        }
        snapshots.push(Sight::Snapshot(
            game.snapshot(Seat(0), game.events()).into(),
        ));
    }
    let tables = [table::<Greed>(), table::<Uno>(), table::<Chess>()];
    let file =
        file_of(setup_without_text(&game), &snapshots).expect("a temporary file can be written");
    vec![chunk_of(&snapshots), chunk_of(&tables), file]
}

fn table<T: Table>() -> Sight {
    let opening = hordehall_shared::games::Opening {
        seats: 2,
        round: 0,
        seed: 1,
    };
    let mut events = Vec::new();
    let mut game = T::start(Choices::default(), opening, &mut |event| {
        events.push(Payload::of(&event));
    });
    play_some_moves(&mut game);
    Sight::Table(Arc::new(Update {
        number: 1,
        first: false,
        events,
        view: game.view(Some(Seat(0))).to_payload(),
        waiting_for: game.waiting_for(),
        timer: None,
        idle: false,
        stood_in: Vec::new(),
        ranked: true,
    }))
}

fn chunk_of(sights: &[Sight]) -> Vec<u8> {
    let mut draft = ChunkDraft::default();
    for (number, sight) in (0..).zip(sights) {
        draft.add(BETWEEN_SIGHTS * number, sight);
    }
    draft.body().into()
}

fn file_of(setup: Setup, sights: &[Sight]) -> Result<Vec<u8>, ReplayError> {
    let room = playing_room();
    let opening = Opening {
        game: room.game.clone(),
        recorder: "Ada".into(),
        began_at: 0,
    };
    let file = tempfile::NamedTempFile::new().map_err(ReplayError::Unwritable)?;
    let mut writer = ReplayWriter::create(file.path(), opening, Some(setup.into()), &room)?;
    for (number, sight) in (0..).zip(sights) {
        writer.add(BETWEEN_SIGHTS * number, sight.clone())?;
        writer.flush()?;
    }
    writer.finish()?;
    std::fs::read(file.path()).map_err(ReplayError::Unreadable)
}
