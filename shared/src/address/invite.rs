//! An invite names a server and perhaps a room on it, and is written
//! `HOST:PORT/key-FINGERPRINT-PASS#CODE`. All but the host may be left out.

use std::fmt;
use std::str::FromStr;

use super::error::AddressError;
use super::server::{KEY_PREFIX, Security, ServerAddress};
use crate::names::RoomCode;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Invite {
    pub address: ServerAddress,
    pub room: Option<RoomCode>,
}

impl From<ServerAddress> for Invite {
    fn from(address: ServerAddress) -> Self {
        Self {
            address,
            room: None,
        }
    }
}

impl FromStr for Invite {
    type Err = AddressError;

    fn from_str(typed: &str) -> Result<Self, AddressError> {
        let Some((address, code)) = typed.split_once('#') else {
            return Ok(typed.parse::<ServerAddress>()?.into());
        };
        let code = code.trim_matches(|c: char| !c.is_alphanumeric());
        Ok(Self {
            address: address.parse()?,
            room: Some(code.parse()?),
        })
    }
}

/// Unlike an address, an invite is written with all that it holds.
impl fmt::Display for Invite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let address = &self.address;
        match address.security() {
            Security::Plain => write!(f, "ws://{address}")?,
            Security::Remembered | Security::Authority => address.fmt(f)?,
            Security::Key { fingerprint, pass } => {
                write!(f, "{address}{KEY_PREFIX}{fingerprint}")?;
                if let Some(pass) = pass {
                    write!(f, "-{}", pass.expose())?;
                }
            }
        }
        if let Some(code) = self.room {
            write!(f, "#{code}")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::address::Pass;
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
            (&WHOLE[..25], AddressError::Key),
            (&WHOLE[..40], AddressError::Key),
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
        let address = WHOLE.parse::<Invite>().unwrap().address;
        assert_eq!(address.pass().map(Pass::expose).unwrap(), "klmnopqr");
        assert_eq!(address.to_string(), "hall:7420");
        assert_eq!(address.url(), "wss://hall:7420/ws");
        assert!(!format!("{address:?}").contains("klmnopqr"));
    }

    #[test]
    fn a_halls_other_nodes_are_held_to_what_the_first_has_proved() {
        let node = |own: &str, node: &str| {
            let own = own.parse::<Invite>().unwrap().address;
            Some(Invite::from(own.fellow_node(node)?).to_string())
        };
        let pinned = "two:7420/key-0123456789abcdefghig-klmnopqr";
        assert_eq!(node(WHOLE, "two").unwrap(), pinned);
        assert_eq!(node(WHOLE, "wss://two").unwrap(), "wss://two:443");
        assert_eq!(node("wss://one", "two"), None);
        assert_eq!(node("ws://[::1]", "[::1]:9").unwrap(), "ws://[::1]:9");
        assert_eq!(node("ws://[::1]", "two").unwrap(), "two:7420");
    }
}
