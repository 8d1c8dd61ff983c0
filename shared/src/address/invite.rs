//! An invite names a server and perhaps a room on it. The room's code follows a `#`.
//!
//! A server on a port is written `HOST:PORT/key-FINGERPRINT-PASS`, of which all but the host may be
//! left out. One on the internet is written as [`internet`] says.

use std::fmt;
use std::net::IpAddr;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::contact::Contact;
use super::error::AddressError;
use super::internet::{self, AFTER_RELAY, CODE_CHARS, InternetAddress};
use super::key::{Fingerprint, Pass};
use super::pasted::Pasted;
use super::relay::RelayAddress;
use super::server::{KEY_PREFIX, Security, ServerAddress};
use crate::names::RoomCode;

/// A word with this many letters and digits in a row is what is left of an invite, and no name.
const MIN_REMNANT_CHARS: usize = 40;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Invite {
    pub server: Contact,
    pub room: Option<RoomCode>,
}

impl Invite {
    pub fn to(server: impl Into<Contact>) -> Self {
        Self {
            server: server.into(),
            room: None,
        }
    }
}

/// An invite is found in the midst of other words, and across the end of a line.
impl FromStr for Invite {
    type Err = AddressError;

    fn from_str(typed: &str) -> Result<Self, AddressError> {
        let pasted = Pasted::new(typed);
        if let Some(start) = pasted.find(internet::PREFIX) {
            return read_internet(&pasted, start + internet::PREFIX.len());
        }
        if let Some(start) = pasted.find(KEY_PREFIX) {
            return read_keyed(&pasted, start);
        }
        read_plain(&pasted.spaced())
    }
}

/// `start` is just after the prefix.
fn read_internet(pasted: &Pasted, start: usize) -> Result<Invite, AddressError> {
    let code_at = |start: usize, relay: Option<RelayAddress>| {
        let code = pasted.token(start, CODE_CHARS)?;
        let address = InternetAddress::from_code(code, relay)?;
        Some((address, start + CODE_CHARS))
    };
    let with_relay = || {
        let (relay, _) = pasted.from(start).split_once(AFTER_RELAY)?;
        let code_start = start + relay.len() + AFTER_RELAY.len_utf8();
        code_at(code_start, Some(RelayAddress::from_shortened(relay).ok()?))
    };

    let found = code_at(start, None).or_else(with_relay);
    let (address, end) = found.ok_or(AddressError::CutShort)?;
    Ok(Invite {
        server: Contact::Internet(address),
        room: read_room(pasted, end)?,
    })
}

/// `start` is where the address ends, and its key's prefix begins.
fn read_keyed(pasted: &Pasted, start: usize) -> Result<Invite, AddressError> {
    let mut end = start + KEY_PREFIX.len();
    let fingerprint = pasted.token(end, Fingerprint::CHARS);
    let fingerprint = fingerprint.ok_or(AddressError::CutShort)?.parse()?;
    end += Fingerprint::CHARS;

    let mut pass = None;
    if pasted.from(end).starts_with('-') {
        let token = pasted.token(end + 1, Pass::CHARS);
        pass = token.and_then(|token| token.parse().ok());
        match pass {
            Some(_) => end += 1 + Pass::CHARS,
            // The dash is the sentence's own.
            None if pasted.has_gap_at(end) => {}
            None => return Err(AddressError::CutShort),
        }
    }

    let address = read_address_before(pasted, start)?;
    Ok(Invite {
        server: address
            .with_security(Security::Key { fingerprint, pass })
            .into(),
        room: read_room(pasted, end)?,
    })
}

/// The word before an address is either the last of a sentence, or the address's own first half.
fn read_address_before(pasted: &Pasted, end: usize) -> Result<ServerAddress, AddressError> {
    let word = pasted.word_before(end);
    let earlier = pasted.word_before(end - word.len());
    let alone = word.parse::<ServerAddress>();
    let Ok(joined) = format!("{earlier}{word}").parse::<ServerAddress>() else {
        return alone;
    };

    let is_ip = |address: &ServerAddress| address.host().parse::<IpAddr>().is_ok();
    let is_part_of_a_name = earlier.trim_end_matches('.').contains('.');
    match alone {
        Ok(alone) if !is_ip(&joined) && (is_ip(&alone) || !is_part_of_a_name) => Ok(alone),
        _ => Ok(joined),
    }
}

fn read_room(pasted: &Pasted, start: usize) -> Result<Option<RoomCode>, AddressError> {
    if !pasted.from(start).starts_with('#') {
        return Ok(None);
    }
    // Half a code and the start of the next word differ in case.
    let has_one_case = |code: &&str| *code == code.to_uppercase() || *code == code.to_lowercase();
    let mut lengths = RoomCode::MIN_LETTERS..=RoomCode::MAX_LETTERS;
    let token = lengths.find_map(|length| pasted.token(start + 1, length));
    match token
        .filter(has_one_case)
        .and_then(|token| token.parse().ok())
    {
        Some(code) => Ok(Some(code)),
        // This is a word of the sentence, such as a channel's name.
        None if pasted.has_gap_at(start) => Ok(None),
        None => Err(AddressError::CutShort),
    }
}

fn read_plain(typed: &str) -> Result<Invite, AddressError> {
    let is_remnant = |word: &str| word.len() >= MIN_REMNANT_CHARS;
    let last_label = typed.rsplit('.').next().unwrap_or(typed);
    if last_label
        .split(|c: char| !c.is_alphanumeric())
        .any(is_remnant)
        && !typed.contains('/')
    {
        return Err(AddressError::CutShort);
    }

    let Some((address, code)) = typed.split_once('#') else {
        return Ok(Invite::to(typed.parse::<ServerAddress>()?));
    };
    let code = code.trim_matches(|c: char| !c.is_alphanumeric());
    Ok(Invite {
        server: Contact::Port(address.parse()?),
        room: Some(code.parse()?),
    })
}

/// Unlike a contact, an invite is written with all that it holds.
impl fmt::Display for Invite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.server {
            Contact::Port(address) => write_with_key(f, address)?,
            Contact::Internet(address) => f.write_str(&address.expose())?,
        }
        if let Some(code) = self.room {
            write!(f, "#{code}")?;
        }
        Ok(())
    }
}

fn write_with_key(f: &mut fmt::Formatter<'_>, address: &ServerAddress) -> fmt::Result {
    match address.security() {
        Security::Plain => write!(f, "ws://{address}"),
        Security::Remembered | Security::Authority => write!(f, "{address}"),
        Security::Key { fingerprint, pass } => {
            write!(f, "{address}{KEY_PREFIX}{fingerprint}")?;
            match pass {
                Some(pass) => write!(f, "-{}", pass.expose()),
                None => Ok(()),
            }
        }
    }
}

impl TryFrom<String> for Invite {
    type Error = AddressError;

    fn try_from(typed: String) -> Result<Self, AddressError> {
        typed.parse()
    }
}

impl From<Invite> for String {
    fn from(invite: Invite) -> Self {
        invite.to_string()
    }
}
