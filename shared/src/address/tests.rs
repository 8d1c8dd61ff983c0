//! These tests read addresses and invites as people type and paste them.

use super::*;
use crate::names::RoomCodeError;

const WHOLE: &str = "hall:7420/key-0123456789abcdefghig-klmnopqr#KTPW";

#[test]
fn an_address_is_read_however_it_is_typed() {
    for (typed, meant) in [
        ("Hall.Example.org", "hall.example.org:7420"),
        (" 127.0.0.1 : 8000\n", "127.0.0.1:8000"),
        ("::1", "[::1]:7420"),
        ("[::1]", "[::1]:7420"),
        ("[::1]:9", "[::1]:9"),
        ("ws://localhost:81/ws", "ws://localhost:81"),
        ("http://localhost/", "ws://localhost:7420"),
        ("ws://0.0.0.0:7420", "ws://127.0.0.1:7420"),
        (" WSS://Hall.example.org ", "wss://hall.example.org:443"),
        ("https://[::1]:7420/Games/ws/", "wss://[::1]:7420/Games"),
        ("\u{200b}<ws:// hall >\u{a0}", "hall:7420"),
        ("hall:1 # ktpw ", "hall:1#KTPW"),
        ("wss://hall/games#KTPW", "wss://hall:443/games#KTPW"),
        (WHOLE, WHOLE),
        (&format!("(“{}”).", &WHOLE[..43]), &WHOLE[..43]),
        (&format!(" <{}> ", WHOLE.to_uppercase()), WHOLE),
        (&format!("http://{WHOLE}"), WHOLE),
    ] {
        assert_eq!(typed.parse::<Invite>().unwrap().to_string(), meant);
        assert_eq!(meant.parse::<Invite>(), typed.parse());
    }
}

#[test]
fn a_wrong_address_says_what_is_wrong() {
    for (typed, error) in [
        (" ", AddressError::Empty),
        ("my server", AddressError::Malformed("my server".into())),
        (":7420", AddressError::Malformed(":7420".into())),
        ("host:70000", AddressError::Port("70000".into())),
        ("host#12", AddressError::Room(RoomCodeError)),
        ("host/a b", AddressError::Malformed("host/a b".into())),
        ("ftp://host", AddressError::Scheme("ftp".into())),
        (&WHOLE[..25], AddressError::CutShort),
        (&WHOLE[..40], AddressError::CutShort),
    ] {
        assert_eq!(typed.parse::<Invite>(), Err(error));
    }
}

#[test]
fn only_this_computer_is_ever_reached_without_encryption() {
    let is_plain = |typed: &str| {
        let address: ServerAddress = typed.parse().unwrap();
        address.url().starts_with("ws://")
    };
    assert!(is_plain("ws://localhost"));
    for typed in ["localhost", "ws://192.0.2.1", "http://hall.example.org"] {
        assert!(!is_plain(typed), "{typed}");
    }
}

#[test]
fn a_pass_is_shown_in_an_invite_alone() {
    let address: ServerAddress = WHOLE[..43].parse().unwrap();
    assert_eq!(address.pass().map(Pass::expose).unwrap(), "klmnopqr");
    assert_eq!(address.to_string(), "hall:7420");
    assert_eq!(address.url(), "wss://hall:7420/ws");
    assert!(!format!("{address:?}").contains("klmnopqr"));
}

#[test]
fn a_halls_other_nodes_are_held_to_what_the_first_has_proved() {
    let node = |own: &str, node: &str| {
        let own = own.parse::<Invite>().unwrap().server;
        Some(Invite::to(own.fellow_node(node)?).to_string())
    };
    let pinned = "two:7420/key-0123456789abcdefghig-klmnopqr";
    assert_eq!(node(WHOLE, "two").unwrap(), pinned);
    assert_eq!(node(WHOLE, "wss://two").unwrap(), "wss://two:443");
    assert_eq!(node("wss://one", "two"), None);
    assert_eq!(node("ws://[::1]", "[::1]:9").unwrap(), "ws://[::1]:9");
    assert_eq!(node("ws://[::1]", "two").unwrap(), "two:7420");
}

fn on_the_internet(key: u8, relay: Option<&str>) -> Invite {
    let address = InternetAddress {
        host: HostKey([key; 32]),
        pass: Pass::of_secret(&[key; 32]),
        relay: relay.map(|url| url.parse().unwrap()),
    };
    Invite {
        server: Contact::Internet(address),
        room: "KTPW".parse().ok(),
    }
}

fn invites_of_every_kind() -> Vec<Invite> {
    let on_the_lan = WHOLE.replace("hall", "192.168.1.20");
    vec![
        on_the_internet(7, None),
        on_the_internet(8, Some("https://relay.example.org")),
        on_the_internet(9, Some("http://[2001:db8::1]:7421")),
        on_the_lan.parse().unwrap(),
    ]
}

#[test]
fn every_key_gives_one_word_of_the_same_length_that_is_read_back() {
    for key in 0..=u8::MAX {
        let invite = on_the_internet(key, None);
        let word = invite.to_string();
        assert_eq!(word.len(), 55 + "#KTPW".len());
        assert!(word[3..55].chars().all(|c| c.is_ascii_alphanumeric()));
        assert_eq!(word.parse(), Ok(invite));
    }
}

#[test]
fn an_invite_carries_its_relay_in_as_few_letters_as_will_do() {
    for (url, carried) in [
        (" HTTPS://Relay.example.org/ ", "relay.example.org"),
        ("192.0.2.1:7421", "192.0.2.1:7421"),
        ("http://relay", "relay:80"),
        ("https://relay:8443", "https://relay:8443"),
        ("https://[2001:db8::1]", "2001:db8::1"),
    ] {
        let invite = on_the_internet(1, Some(url));
        assert_eq!(invite.to_string().split('+').nth(1), Some(carried));
        assert_eq!(invite.to_string().parse(), Ok(invite));
    }
    for wrong in [
        "",
        "relay.example.org",
        "wss://relay",
        "https://relay/a",
        "http://a:b",
    ] {
        let error = AddressError::Relay(wrong.into());
        assert_eq!(wrong.parse::<RelayAddress>(), Err(error));
    }
}

#[test]
fn an_invite_is_found_in_whatever_it_is_pasted_with() {
    for invite in invites_of_every_kind() {
        for pattern in [
            "\"@\"",
            "<@>",
            "“@”.",
            "`@`",
            "invite: @\r\n",
            "Come at 8! @ is the invite, see you",
            "Hier ist sie (@), bis später + Grüße",
            "\u{2066}\u{202a}@\u{202c}\u{2069}\u{200f}",
            "招待は @です",
            "@ - or ask in #general",
        ] {
            let pasted = pattern.replace('@', &invite.to_string());
            assert_eq!(pasted.parse().as_ref(), Ok(&invite), "{pasted}");
        }
    }
}

#[test]
fn an_invite_may_be_broken_anywhere() {
    for invite in invites_of_every_kind() {
        let word = invite.to_string();
        for place in 1..word.len() {
            for gap in ["\n", " ", "\r\n> ", "\u{ad}", "\u{200b}", "\u{200e}"] {
                let (first, second) = word.split_at(place);
                let pasted = format!("Join me at {first}{gap}{second} tonight");
                assert_eq!(pasted.parse().as_ref(), Ok(&invite), "{pasted}");
            }
        }
    }
}

#[test]
fn an_invite_that_is_cut_short_or_mistyped_says_so() {
    for relay in [None, Some("http://relay.example.org:7421")] {
        let word = on_the_internet(7, relay).to_string();
        let room_start = word.len() - "#KTPW".len();
        let read = |pasted: String| pasted.parse::<Invite>().err();

        for end in (3..word.len()).filter(|&end| end != room_start) {
            for after in ["", "…", " is the one"] {
                let pasted = format!("{}{after}", &word[..end]);
                assert_eq!(read(pasted), Some(AddressError::CutShort), "{end}");
            }
        }
        assert_eq!(read(word[2..].into()), Some(AddressError::CutShort));
        assert_eq!(read(word.to_lowercase()), Some(AddressError::CutShort));
        // The first place is in the relay's name, if there is one.
        for place in [4, room_start - 10] {
            let mut mistyped = word.clone();
            mistyped.replace_range(place..=place, "x");
            assert_ne!(mistyped, word);
            assert_eq!(read(mistyped), Some(AddressError::CutShort), "{place}");
        }
    }
}

#[test]
fn the_pass_of_an_address_on_the_internet_is_shown_in_its_invite_alone() {
    let invite = on_the_internet(7, None);
    let start = &invite.to_string()[..9];
    assert_eq!(invite.server.to_string(), format!("{start}..."));
    assert!(format!("{invite:?}").contains("pass: Pass,"));
}

#[test]
fn the_longer_code_of_a_large_hall_is_read_whole() {
    for word in [WHOLE.to_string(), on_the_internet(7, None).to_string()] {
        let invite: Invite = format!("Come to {word}XZ now").parse().unwrap();
        assert_eq!(invite.room, "KTPWXZ".parse().ok());
        assert!(invite.room.is_some());
    }
}
