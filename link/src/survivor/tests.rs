//! A real match and a real client, joined by a pretend network on a pretend clock.

use std::collections::VecDeque;

use hordehall_shared::games::{GameKind, Seat};
use hordehall_shared::protocol::{Payload, RoomView, SeatView, ServerMessage};
use hordehall_shared::survivor::snapshot::{Encoder, Receipt};
use hordehall_shared::survivor::space::{PIXEL, Point};
use hordehall_shared::survivor::{Campaign, MapSource, Match, Sources};

use super::*;

const RIGHT: Input = Input::towards(1, 0);

struct Rig {
    game: Match,
    state: State,
    play: Play,
    now: Instant,
    /// Steps that a message takes each way, by the step at which it is sent.
    delay: fn(u32) -> u32,
    up: VecDeque<(u32, u32, Input)>,
    down: VecDeque<(u32, ServerMessage)>,
    applied: u32,
    /// Makes the server move our hero by something else than what we sent.
    tamper: Option<Input>,
}

impl Rig {
    /// Two heroes on a bounded strip with a shore. The second walks right, and we are the first.
    fn new(delay: fn(u32) -> u32) -> Self {
        let rows = [".", ".", "~"].map(|tile| tile.repeat(200)).join("\n");
        let text = format!("wrap=no\nspawn=1,1\n[legend]\n.=grass\n~=water\n[grid]\n{rows}");
        let campaign = Campaign::new(Sources::one_level(MapSource {
            name: "Shore".into(),
            text: text.into(),
        }));
        let mut game = Match::new(Arc::new(campaign.unwrap()), 1);
        let seats = ["Ada", "Bo"].map(|name| {
            game.add_hero("wizard");
            SeatView {
                holder: Some(name.into()),
                present: true,
                bot: None,
                role: None,
            }
        });
        let room = RoomView {
            code: "TEST".into(),
            game: GameKind::Survivor.into(),
            phase: Phase::Playing,
            owner: Some(Seat(0)),
            seats: seats.into(),
            free_seats: 0,
            spectator_names: Vec::new(),
            spectators: 0,
            options: Vec::new(),
            bots: Vec::new(),
            roles: Vec::new(),
            owner_may_pause: true,
            owner_may_give: true,
            access: Default::default(),
            recovered: false,
            countdown: None,
            unsaved: false,
            stalled: false,
        };
        let down = [
            (0, ServerMessage::Room(room.into())),
            (0, ServerMessage::Game(Payload::of(&game.setup()))),
        ]
        .into();
        let state = State::new("Ada".into(), Vec::new());
        let play = Play::default();
        let up = VecDeque::new();
        let mut rig = Self {
            game,
            state,
            play,
            now: Instant::now(),
            delay,
            up,
            down,
            applied: 0,
            tamper: None,
        };
        for _ in 0..60 {
            drop(rig.step(Input::IDLE));
        }
        rig
    }

    /// One step of the server, and one frame of the client.
    fn step(&mut self, input: Input) -> Option<Scene> {
        self.now += STEP;
        let tick = self.game.tick().0 + 1;
        let arrives = tick + (self.delay)(tick);
        let arrived = self.up.pop_front_if(|&mut (due, ..)| due <= tick);
        let ours = arrived
            .inspect(|&(_, number, _)| self.applied = number)
            .map_or(Input::IDLE, |(.., input)| input);
        self.game.step(&[self.tamper.unwrap_or(ours), RIGHT]);
        if tick.is_multiple_of(3) {
            let mut snapshot = self.game.snapshot(Seat(0), &[]);
            snapshot.receipts = vec![Receipt {
                applied: self.applied,
                queued: 0,
            }];
            let frame = Encoder::new(tick, snapshot).keyframe();
            self.down
                .push_back((arrives, ServerMessage::Game(Payload::of(&frame))));
        }

        while let Some((_, message)) = self.down.pop_front_if(|(due, _)| *due <= tick) {
            self.state.apply(message, self.now).unwrap();
        }
        if let Some(Inputs { first, inputs }) = self.play.advance(&self.state, self.now, input) {
            self.up.extend(
                (first..)
                    .zip(inputs)
                    .map(|(number, input)| (arrives, number, input)),
            );
        }
        self.play.scene(&self.state)
    }

    /// Where the hero in `seat` is drawn in each of the next frames.
    fn film(&mut self, seat: usize, input: Input, frames: usize) -> Vec<Point> {
        (0..frames)
            .map(|_| self.step(input).unwrap().heroes[seat].at)
            .collect()
    }
}

/// About 150 ms there and back, give or take 30.
fn jittery(tick: u32) -> u32 {
    3 + (tick.wrapping_mul(tick).wrapping_mul(2_654_435_761) >> 30)
}

#[test]
fn our_hero_moves_in_the_frame_of_the_key_press() {
    let mut rig = Rig::new(jittery);
    let rest = rig.film(0, Input::IDLE, 1)[0];
    assert!(rig.film(0, RIGHT, 1)[0].x > rest.x + PIXEL);
    assert_eq!(
        rig.game.heroes()[0].at,
        rest,
        "the server has not heard of it yet"
    );
}

#[test]
fn walking_along_a_shore_on_a_bad_line_needs_no_correction() {
    let mut rig = Rig::new(jittery);
    for (x, y) in [(1, 1), (1, -1), (0, 0), (-1, 1), (1, 0)] {
        rig.film(0, Input::towards(x, y), 70);
    }
    let end = rig.film(0, Input::IDLE, 40)[39];
    assert_eq!((rig.play.corrections(), end), (0, rig.game.heroes()[0].at));
}

#[test]
fn a_wrong_prediction_is_corrected_without_a_jump() {
    let mut rig = Rig::new(|_| 4);
    rig.tamper = Some(RIGHT);
    let mut path = rig.film(0, Input::IDLE, 9);
    rig.tamper = None;
    path.extend(rig.film(0, Input::IDLE, 70));
    assert!(rig.play.corrections() > 0);
    assert_eq!(path[78], rig.game.heroes()[0].at);
    // Each snapshot is 6 px from what we predicted.
    assert!(
        path.windows(2)
            .all(|pair| pair[1].is_within(5 * PIXEL / 2, pair[0]))
    );
}

#[test]
fn other_heroes_glide_evenly_however_unevenly_snapshots_arrive() {
    let mut rig = Rig::new(jittery);
    rig.film(1, Input::IDLE, 120);
    for pair in rig.film(1, Input::IDLE, 300).windows(2) {
        let stride = pair[1].x - pair[0].x;
        assert!(
            (stride - 2 * PIXEL).abs() < PIXEL / 3,
            "a stride of {stride} units"
        );
    }
}

#[test]
fn the_delay_grows_with_jitter_and_shrinks_without_it() {
    let mut rig = Rig::new(|_| 5);
    let delays = [|_| 5, jittery, |_| 5].map(|line: fn(u32) -> u32| {
        rig.delay = line;
        (0..300)
            .filter_map(|_| rig.step(Input::IDLE))
            .last()
            .unwrap()
            .delay
    });
    assert!(
        delays[0] < 4.1 && delays[1] > 5.5 && delays[2] < 4.1,
        "{delays:?}"
    );
}

#[test]
fn enemies_glide_between_snapshots() {
    let mut rig = Rig::new(|_| 1);
    assert!((0..3000).any(|_| rig.step(Input::IDLE).unwrap().enemies.len() > 1));
    let scenes: Vec<Scene> = (0..12).map(|_| rig.step(Input::IDLE).unwrap()).collect();
    let place = |scene: &Scene, id| Some(scene.enemies.iter().find(|enemy| enemy.id == id)?.at);
    let glides = |id| {
        scenes
            .windows(2)
            .all(|pair| place(&pair[0], id) != place(&pair[1], id))
    };
    assert!(scenes[0].enemies.iter().any(|enemy| glides(enemy.id)));
}

#[test]
fn the_camera_stays_on_our_hero_also_at_the_boundary() {
    let mut rig = Rig::new(jittery);
    let scenes: Vec<Scene> = (0..90)
        .map(|_| rig.step(Input::towards(-1, -1)).unwrap())
        .collect();
    assert!(
        scenes
            .iter()
            .all(|scene| scene.camera == scene.heroes[0].at)
    );
    assert_eq!(scenes[89].camera, Point::from_pixels(7, 7));
}
