//! This module decides who needs a password.
//!
//! A server's own is asked of everyone. A game that a window has opened to others has one for
//! guests, which its invite carries, and its host can let someone in without it.

use std::sync::Mutex;

use hordehall_shared::address::Pass;

use super::guest_password::GuestPassword;
use super::origin::{Origin, Way};
use super::own_key::spell_password;
use crate::sync::lock;

#[derive(Clone, Copy)]
pub(super) enum Requirement {
    Nothing,
    Password(Pass),
    PasswordOrHostsWord(Pass),
}

impl Requirement {
    pub(super) fn pass(self) -> Option<Pass> {
        match self {
            Self::Nothing => None,
            Self::Password(pass) | Self::PasswordOrHostsWord(pass) => Some(pass),
        }
    }
}

pub(crate) struct AccessControl(Policy);

enum Policy {
    /// The host has put the server on the network without a password.
    Open,
    Password(Pass),
    /// The server is for this computer alone, until a window hosts through it.
    Guests {
        usual_password: GuestPassword,
        password: Mutex<Option<String>>,
    },
}

impl AccessControl {
    pub(crate) fn open() -> Self {
        Self(Policy::Open)
    }

    pub(crate) fn by_password(password: &str) -> Self {
        Self(Policy::Password(Pass::of_password(password)))
    }

    pub(crate) fn for_guests(usual_password: GuestPassword) -> Self {
        Self(Policy::Guests {
            usual_password,
            password: Mutex::default(),
        })
    }

    /// Asks guests for a password from now on. A window calls this before it opens any port.
    pub(crate) fn expect_guests(&self, chosen: Option<String>) -> Result<(), String> {
        let chosen = chosen.filter(|chosen| !chosen.trim().is_empty());
        match &self.0 {
            Policy::Guests {
                usual_password,
                password,
            } => *lock(password) = Some(usual_password.settle(chosen)?),
            Policy::Open if chosen.is_some() => {
                return Err(
                    "The server that is running in this data folder is open to everyone; give it a password in its settings, or name another folder with --data.".into(),
                );
            }
            Policy::Open | Policy::Password(_) => {}
        }
        Ok(())
    }

    /// Gives the guests a new password, also for a later evening, and returns whether they are
    /// being asked for one.
    pub(crate) fn change_guest_password(&self) -> Result<bool, String> {
        let Policy::Guests {
            usual_password,
            password,
        } = &self.0
        else {
            return Ok(false);
        };
        let changed = usual_password.settle(Some(spell_password(rand::random())))?;
        let mut password = lock(password);
        if password.is_some() {
            *password = Some(changed);
        }
        Ok(password.is_some())
    }

    /// Returns `None` unless a window hosts, and the server has no rule of its own.
    pub(crate) fn guest_password(&self) -> Option<String> {
        match &self.0 {
            Policy::Guests { password, .. } => lock(password).clone(),
            Policy::Open | Policy::Password(_) => None,
        }
    }

    pub(super) fn requirement(&self, origin: &Origin) -> Requirement {
        if let Policy::Password(pass) = self.0 {
            return Requirement::Password(pass);
        }
        let is_guest = matches!(origin.way, Way::Network | Way::LocalProxy);
        match self.guest_password() {
            Some(password) if is_guest => {
                Requirement::PasswordOrHostsWord(Pass::of_password(&password))
            }
            _ => Requirement::Nothing,
        }
    }
}
