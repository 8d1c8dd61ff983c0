//! These tests drive the real screens and the real list of games, with no window and no server.

mod rig;
mod whole_games;

use std::sync::Arc;

use egui::{Id, Popup};
use hordehall_link::{ServerAddress, State, Status};
use hordehall_shared::address::{Fingerprint, Pass, Security};
use hordehall_shared::games::{GameKind, Opening, Seat};
use hordehall_shared::greed::{self, Greed};
use hordehall_shared::protocol::{
    Access, Choices, ClientMessage, Label, Payload, Phase, RoomPages, RoomSummary, RoomView,
    SeatView, ServerMessage, Tagged,
};
use hordehall_shared::survivor::messages::Inputs;
use hordehall_shared::survivor::snapshot::Encoder;
use hordehall_shared::survivor::{Campaign, Input, Match};
use hordehall_shared::table::Table;
use hordehall_shared::table::messages::{Act, Update};

use super::games::{FEATURED, GAMES};
use super::invitation;
use crate::frame::Frame;
use crate::game_screen::Backdrop;
use crate::input::KeyCode;
use crate::join_plan::{Goal, JoinPlan, ServerChoice};
use crate::profile::Settings;
use crate::requests::Request;
use crate::screens::{
    Invitation, SessionInput, SessionScreen, TitleInput, TitleRequest, TitleScreen,
};
use rig::Rig;

struct NoBackdrop;

impl Backdrop for NoBackdrop {
    fn draw(&self, _: &mut Frame<'_>) {}
}

/// A visit is the screen of a server, with a state that the test makes by hand.
struct Visit {
    screen: SessionScreen,
    state: State,
    invitation: Invitation,
}

impl Visit {
    fn in_lobby() -> Self {
        let mut games: Vec<Label> = GAMES.iter().map(|game| game.kind.into()).collect();
        games.push(Label::new("go", "Go"));
        Self {
            screen: SessionScreen::new(GAMES, Goal::Lobby),
            state: State::new("Ada".into(), games),
            invitation: invitation::to_local(&invitation::Hosting::default()),
        }
    }

    fn in_room(game: GameKind, phase: Phase) -> Self {
        let mut visit = Self::in_lobby();
        visit.state.room = Some(RoomView {
            code: "TEST".into(),
            phase,
            owner: Some(Seat(0)),
            free_seats: 1,
            owner_may_pause: true,
            owner_may_give: true,
            ..RoomView::playing(game.into(), vec![SeatView::of_person("Ada")])
        });
        visit
    }

    /// Returns a match that has shown its first frame, after which the game has the keys.
    fn in_match(rig: &mut Rig) -> Self {
        let mut game = Match::new(Arc::new(Campaign::built_in().unwrap()), 1);
        game.add_hero("wizard");
        let keyframe = Encoder::new(1, game.snapshot(Seat(0), &[])).keyframe();

        let mut visit = Self::in_room(FEATURED, Phase::Playing);
        visit.receive(rig, &game.setup());
        visit.receive(rig, &keyframe);
        visit.frame(rig);
        visit
    }

    fn receive(&mut self, rig: &Rig, payload: &impl Tagged) {
        let message = ServerMessage::Game(Payload::of(payload));
        self.state.apply(message, rig.now).unwrap();
    }

    fn show(&mut self, frame: &mut Frame<'_>) -> Vec<Request> {
        let input = SessionInput {
            state: &self.state.copy_for_reading(),
            invitation: &self.invitation,
            backdrop: &NoBackdrop,
        };
        self.screen.show(frame, &input)
    }

    fn frame(&mut self, rig: &mut Rig) -> Vec<Request> {
        rig.frame(|frame| self.show(frame))
    }

    fn click(&mut self, rig: &mut Rig, text: &str) -> Vec<Request> {
        rig.click(text, |frame| self.show(frame))
    }
}

/// Returns the inputs that a frame of a match has asked to send.
fn inputs_in(requests: &[Request]) -> Vec<Input> {
    let [Request::Send(ClientMessage::Game(payload))] = requests else {
        panic!("{requests:?} is not one batch of inputs");
    };
    payload.read::<Inputs>().unwrap().inputs
}

#[test]
fn play_on_the_title_screen_asks_for_a_game_on_this_computer() {
    let mut screen = TitleScreen::new("Ada".into(), None);
    let input = TitleInput {
        settings: &Settings::default(),
        roles: &[],
        games: GAMES,
        unfinished_game: None,
        local_server: None,
        lan_servers: None,
        is_connecting: false,
    };

    let requests = Rig::new().click("Play", |frame| screen.show(frame, &input));
    let name = "Ada".into();
    let plan = JoinPlan::new(ServerChoice::Local, Goal::QuickPlay);
    assert_eq!(requests, [TitleRequest::Join { name, plan }]);
}

#[test]
fn a_damaged_store_is_replaced_only_if_the_player_agrees() {
    let input = TitleInput {
        settings: &Settings::default(),
        roles: &[],
        games: GAMES,
        unfinished_game: None,
        local_server: None,
        lan_servers: None,
        is_connecting: false,
    };
    let plan = JoinPlan::new(ServerChoice::Local, Goal::SavedGames);
    let answer = |button| {
        let mut screen = TitleScreen::new("Ada".into(), None);
        screen.offer_repair(None, plan.clone());
        Rig::new().click(button, |frame| screen.show(frame, &input))
    };

    assert_eq!(answer("Cancel"), []);
    let repair = TitleRequest::RepairAndJoin {
        backup: None,
        plan: plan.clone(),
    };
    assert_eq!(answer("Start over"), [repair]);
}

#[test]
fn escape_closes_a_list_in_a_match_before_it_opens_the_menu() {
    let mut rig = Rig::new();
    let mut visit = Visit::in_match(&mut rig);
    let pause = Request::Send(ClientMessage::Pause);

    rig.keyboard.press(KeyCode::Escape);
    let requests = rig.frame(|frame| {
        Popup::open_id(frame.egui, Id::unique("gifts"));
        let requests = visit.show(frame);
        assert!(!Popup::is_any_open(frame.egui));
        requests
    });
    assert!(!requests.contains(&pause));

    rig.keyboard.release(KeyCode::Escape);
    rig.keyboard.press(KeyCode::Escape);
    assert!(visit.frame(&mut rig).contains(&pause));
}

#[test]
fn each_connection_is_told_once_what_we_want() {
    let mut rig = Rig::new();
    let mut visit = Visit::in_lobby();
    let role = String::new();
    let greeting = [
        Request::Send(ClientMessage::WatchMaps),
        Request::Send(ClientMessage::ListJournals),
        Request::Send(ClientMessage::Prefer { role }),
    ];
    assert_eq!(visit.frame(&mut rig), greeting);
    assert_eq!(visit.frame(&mut rig), []);

    visit.state.status = Status::Reconnecting;
    assert_eq!(visit.frame(&mut rig), []);
    visit.state.status = Status::Online;
    assert_eq!(visit.frame(&mut rig), greeting);
}

#[test]
fn a_click_in_the_lobby_opens_a_room_for_a_game_that_we_know() {
    let mut rig = Rig::new();
    let mut visit = Visit::in_lobby();
    let create = ClientMessage::CreateRoom { game: "uno".into() };
    assert_eq!(visit.click(&mut rig, "Uno"), [Request::Send(create)]);
    assert_eq!(rig.find("Go"), None);
    assert_eq!(visit.click(&mut rig, "Back"), [Request::Disconnect]);
}

#[test]
fn a_games_page_in_the_lobby_opens_a_room_and_then_sets_it_up() {
    let mut rig = Rig::new();
    let mut visit = Visit::in_lobby();
    let requests = visit.click(&mut rig, "Chess levels");
    assert_eq!(requests, [Request::Send(ClientMessage::ListRecords)]);

    let requests = visit.click(&mut rig, "Level 1");
    let game = "chess".into();
    assert_eq!(
        requests[0],
        Request::Send(ClientMessage::CreateRoom { game })
    );
    assert_eq!(requests.last(), Some(&Request::Send(ClientMessage::Start)));
}

#[test]
fn a_gathering_room_asks_the_app_to_open_it_to_the_lan_or_the_internet() {
    let mut rig = Rig::new();
    let mut visit = Visit::in_room(FEATURED, Phase::Gathering);
    assert_eq!(visit.click(&mut rig, "Invite friends"), []);
    assert_eq!(visit.click(&mut rig, "Open to LAN"), [Request::OpenToLan]);
    assert_eq!(
        visit.click(&mut rig, "Open to the internet"),
        [Request::OpenToInternet]
    );
}

#[test]
fn a_guest_cannot_copy_an_invite_that_the_host_has_withdrawn() {
    for pass in [Some(Pass::of_password("sesame")), None] {
        let fingerprint = Fingerprint::of_certificate(b"a certificate");
        let address: ServerAddress = "hall.example".parse().unwrap();
        let address = address.with_security(Security::Key { fingerprint, pass });
        let mut rig = Rig::new();
        let mut visit = Visit::in_room(FEATURED, Phase::Gathering);
        visit.invitation = invitation::to_remote(address.into());
        visit.click(&mut rig, "Copy invite");

        let withdrawn = ServerMessage::InviteWithdrawn;
        visit.state.apply(withdrawn, rig.now).unwrap();
        visit.frame(&mut rig);
        assert_eq!(rig.find("Invite friends").is_some(), pass.is_some());
    }
}

/// Returns a table's seventh update, at which it is our turn.
fn our_turn() -> Update {
    let opening = Opening {
        seats: 2,
        round: 0,
        seed: 1,
    };
    let table = Greed::start(Choices::default(), opening, &mut |_| {});
    Update {
        number: 7,
        first: true,
        events: Vec::new(),
        view: Payload::of(&table.view(Some(Seat(0)))),
        waiting_for: table.waiting_for(),
        timer: None,
        idle: false,
        stood_in: Vec::new(),
        ranked: true,
    }
}

#[test]
fn a_line_of_chat_keeps_the_keyboard_when_a_game_starts() {
    let mut rig = Rig::new();
    let mut visit = Visit::in_room(Greed::GAME, Phase::Gathering);
    visit.frame(&mut rig);
    rig.keyboard.press(KeyCode::KeyT);
    for _ in 0..4 {
        visit.frame(&mut rig);
    }
    rig.type_letter(KeyCode::KeyG, 'g');
    visit.frame(&mut rig);

    visit.state.room.as_mut().unwrap().phase = Phase::Playing;
    visit.receive(&rig, &our_turn());
    for _ in 0..4 {
        rig.keyboard.release(KeyCode::KeyR);
        rig.type_letter(KeyCode::KeyR, 'r');
        assert_eq!(visit.frame(&mut rig), [], "R must not roll the dice");
    }
    assert!(rig.find("grrrr").is_some());
}

#[test]
fn of_several_rooms_that_keep_a_seat_one_says_rejoin() {
    let kept = |code: &str| RoomSummary {
        code: code.into(),
        game: FEATURED.into(),
        status: "Paused".into(),
        players: Vec::new(),
        free_seats: 1,
        spectators: 0,
        kept_for_you: true,
        access: Access::default(),
    };
    let mut rig = Rig::new();
    let mut visit = Visit::in_lobby();
    visit.state.rooms = Some(vec![kept("BBBB"), kept("CCCC")]);
    visit.click(&mut rig, "Rejoin");
    assert_eq!(rig.places_of("Rejoin").count(), 1);
    assert!(rig.find("BBBB").is_some() && rig.find("CCCC").is_some());
}

#[test]
fn a_list_of_several_pages_can_be_turned() {
    let mut rig = Rig::new();
    let mut visit = Visit::in_lobby();
    visit.frame(&mut rig);
    assert!(rig.find("Next").is_none());

    visit.state.room_pages = Some(RoomPages {
        rooms: 300,
        previous: None,
        next: Some("KTPW".into()),
    });
    let code = "KTPW".into();
    let turn = Request::Send(ClientMessage::ListRoomsFrom { code });
    assert_eq!(visit.click(&mut rig, "Next"), [turn]);
    assert_eq!(visit.click(&mut rig, "Previous"), []);
}

#[test]
fn a_key_at_a_table_answers_the_update_that_is_showing() {
    let mut rig = Rig::new();
    let mut visit = Visit::in_room(Greed::GAME, Phase::Playing);
    visit.receive(&rig, &our_turn());
    visit.frame(&mut rig);

    rig.keyboard.press(KeyCode::KeyR);
    let roll = Payload::of(&Act {
        answers: 7,
        action: Payload::of(&greed::Action::Roll),
    });
    assert_eq!(
        visit.frame(&mut rig),
        [Request::Send(ClientMessage::Game(roll))]
    );
}

#[test]
fn keys_that_are_held_in_a_match_become_inputs_in_every_frame() {
    let mut rig = Rig::new();
    let mut visit = Visit::in_match(&mut rig);

    rig.keyboard.press(KeyCode::KeyD);
    rig.keyboard.press(KeyCode::KeyW);
    for _ in 0..3 {
        let inputs = inputs_in(&visit.frame(&mut rig));
        assert_eq!(inputs.last(), Some(&Input::towards(1, -1)));
    }
    assert!(!rig.picture.sprites().is_empty());
}

#[test]
fn escape_in_a_match_alone_pauses_it_and_takes_the_keys_from_the_game() {
    let mut rig = Rig::new();
    let mut visit = Visit::in_match(&mut rig);

    rig.keyboard.press(KeyCode::Escape);
    let requests = visit.frame(&mut rig);
    assert_eq!(requests.last(), Some(&Request::Send(ClientMessage::Pause)));
    assert!(!visit.screen.game_has_keys());

    rig.keyboard.press(KeyCode::KeyD);
    let inputs = inputs_in(&visit.frame(&mut rig));
    assert_eq!(inputs.last(), Some(&Input::IDLE));
}
