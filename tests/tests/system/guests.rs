//! A game that a window opens to others is for those who are invited or let in.
//!
//! The tests give the orders that a hosting window gives.

use hordehall_link::{ConnectError, Identity, Link, ServerAddress};
use hordehall_server::admin::control::{ControlClient, OpenPorts};
use hordehall_server::folder::DataFolder;
use hordehall_server::{JoinAnswer, Listen};
use hordehall_shared::protocol::Reason;
use hordehall_tests::{TestServer, VirtualDisplay, eventually, poll_until};

use crate::encryption::{ELSEWHERE, typed};

struct HostedGame {
    server: TestServer,
    control: ControlClient,
    ports: OpenPorts,
}

impl HostedGame {
    fn open(password: Option<&str>) -> Self {
        let server = TestServer::start("");
        let folder = DataFolder::new(Some(server.data())).unwrap();
        let control = folder.running_server().unwrap();
        let password = password.map(String::from);
        let ports = control
            .listen(Listen::ThisComputer(0), false, password)
            .unwrap();
        Self {
            server,
            control,
            ports,
        }
    }

    fn address(&self) -> ServerAddress {
        typed(self.ports.addresses[0])
    }

    fn guest(&self, name: &str) -> Identity {
        self.server.identity(name, name).with_source(ELSEWHERE)
    }
}

/// Returns `None` if the guest gets in.
async fn refusal(address: ServerAddress, guest: Identity) -> Option<Reason> {
    match Link::connect(address, guest).await {
        Ok(_) => None,
        Err(ConnectError::Refused(refusal)) => Some(refusal.reason),
        Err(other) => panic!("{other}"),
    }
}

#[tokio::test]
async fn an_invite_or_the_password_admits_a_guest_and_this_computer_needs_neither() {
    for chosen in [None, Some("open sesame")] {
        let game = HostedGame::open(chosen);
        let keys = game.control.invite_keys().unwrap();
        let password = keys.guest_password.clone().unwrap();
        assert!(chosen.is_none_or(|chosen| chosen == password));

        assert_eq!(
            refusal(keys.added_to(game.address()), game.guest("Ada")).await,
            None
        );
        let bo = |password| game.guest("Bo").with_password(Some(password));
        assert_eq!(
            refusal(game.address(), bo("mellon")).await,
            Some(Reason::PASSWORD)
        );
        assert_eq!(refusal(game.address(), bo(&password)).await, None);
        assert_eq!(
            refusal(game.address(), game.server.identity("cy", "Cy")).await,
            None
        );
        assert_eq!(game.control.join_requests().unwrap(), []);
    }
}

#[test]
fn a_password_that_the_host_has_picked_holds_on_the_next_evening() {
    let HostedGame { mut server, .. } = HostedGame::open(Some("open sesame"));
    server.restart();

    let folder = DataFolder::new(Some(server.data())).unwrap();
    let control = folder.running_server().unwrap();
    let _ports = control
        .listen(Listen::ThisComputer(0), false, None)
        .unwrap();
    let password = control.invite_keys().unwrap().guest_password;
    assert_eq!(password.as_deref(), Some("open sesame"));
}

#[test]
fn a_web_page_in_the_hosts_browser_is_no_program_of_the_hosts() {
    let game = HostedGame::open(None);
    let upgrade = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
                   Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n";
    let status = |site| {
        let headers = format!("{upgrade}Origin: {site}\r\n");
        game.server.get_with("/ws", &headers).status
    };
    assert_eq!(status("https://elsewhere.example"), 403);
    assert_eq!(status("null"), 403);
    assert_eq!(
        status("http://localhost:8000"),
        426,
        "only its protocol is missing"
    );
}

#[tokio::test]
async fn anyone_else_waits_for_the_hosts_answer_which_holds_for_them_alone() {
    let game = HostedGame::open(None);
    for (name, answer, then) in [
        ("Ada", JoinAnswer::LetIn, None),
        ("Bo", JoinAnswer::TurnDown, Some(Reason::PASSWORD)),
    ] {
        let asked = refusal(game.address(), game.guest(name)).await;
        assert_eq!(asked, Some(Reason::HOST_ASKED));
        let request = game.control.join_requests().unwrap().remove(0);
        assert_eq!(request.name, name);
        assert_eq!(request.address, ELSEWHERE);

        game.control.answer(request, answer).unwrap();
        assert_eq!(refusal(game.address(), game.guest(name)).await, then);
        assert_eq!(game.control.join_requests().unwrap(), []);
    }
    assert_eq!(refusal(game.address(), game.guest("Ada")).await, None);
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver; ./check installs them"]
async fn the_host_lets_a_guest_in_with_one_click() {
    let data = tempfile::TempDir::new().unwrap();
    let display = VirtualDisplay::open();
    let _window = display.launch(data.path(), "--host --port 0").await;
    let folder = DataFolder::new(Some(data.path().into())).unwrap();
    poll_until("the server", || folder.running_server().is_some()).await;
    let addresses = folder.running_server().unwrap().addresses().unwrap();

    let keys = hordehall_link::Keys::open(&data.path().join("guest")).unwrap();
    let guest = keys.claim(&"Ada".parse().unwrap()).unwrap();
    let try_to_join = || refusal(typed(addresses[0]), guest.clone().with_source(ELSEWHERE));
    assert_eq!(try_to_join().await, Some(Reason::HOST_ASKED));
    eventually("the guest to be let in", async || {
        display.xdotool("mousemove 1180 206 mousemove 1200 206 click 1");
        try_to_join().await.is_none().then_some(())
    })
    .await;
}
