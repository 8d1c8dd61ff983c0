//! This module keeps the server's door to the internet open, for as long as anyone wants it.
//!
//! That is the server itself if it was started so, and each window that hosts through it.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use hordehall_shared::address::{Contact, Invite, RelayAddress};
use hordehall_transport::{Door, DoorError};
use serde::{Deserialize, Serialize};
use tokio::sync::Mutex;
use tokio_util::sync::{CancellationToken, DropGuard};
use tokio_util::task::TaskTracker;

use super::accept::Acceptor;
use super::invite_key::{InviteKey, InviteKeyError};
use super::origin::Origin;
use crate::store::{Store, StoreError, unix_now};

/// A relay that is up is found well within this.
const BETWEEN_RELAY_CHECKS: Duration = Duration::from_secs(5);

#[derive(Debug, thiserror::Error)]
pub enum InternetError {
    #[error(
        "A hall's nodes send players to each other's addresses, so they cannot be behind an invite; leave out --internet."
    )]
    Hall,
    #[error(transparent)]
    Key(#[from] InviteKeyError),
    #[error(transparent)]
    Door(#[from] DoorError),
    #[error(transparent)]
    Store(#[from] StoreError),
}

/// This says how to be found from the internet.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Relays {
    Public,
    Own(RelayAddress),
}

impl From<Option<RelayAddress>> for Relays {
    fn from(own: Option<RelayAddress>) -> Self {
        own.map_or(Self::Public, Self::Own)
    }
}

impl fmt::Display for Relays {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Public => f.write_str("iroh's public relays"),
            Self::Own(relay) => write!(f, "the relay {relay}"),
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct InternetStatus {
    pub invite: Invite,
    pub relays: Relays,
    /// Nobody new can find the server while this is false.
    pub is_at_relay: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Opener {
    Server,
    Window,
}

pub(crate) struct Internet {
    folder: PathBuf,
    store: Arc<Store>,
    acceptor: Arc<Acceptor>,
    opening: Mutex<Option<Opening>>,
    /// Each of these serves one door, and closes it. Withdrawn doors have one too.
    keepers: TaskTracker,
}

struct Opening {
    door: Door,
    relays: Relays,
    openers: Vec<Opener>,
    /// This also closes the doors that have been withdrawn meanwhile.
    closing: DropGuard,
}

impl Internet {
    pub(crate) fn new(folder: PathBuf, store: Arc<Store>, acceptor: Arc<Acceptor>) -> Self {
        let keepers = TaskTracker::new();
        keepers.close();
        Self {
            folder,
            store,
            acceptor,
            opening: Mutex::default(),
            keepers,
        }
    }

    /// Never waits for a relay. The server's own choice of relays stands, or else the latest.
    pub(crate) async fn open(&self, relays: Relays, opener: Opener) -> Result<(), InternetError> {
        if self.store.database.is_shared() {
            return Err(InternetError::Hall);
        }
        let mut opening = self.opening.lock().await;
        if let Some(open) = &mut *opening
            && (open.relays == relays || open.openers.contains(&Opener::Server))
        {
            open.openers.push(opener);
            return Ok(());
        }

        let key = match InviteKey::read(&self.folder)? {
            Some(key) => key,
            None => self.make_key().await?,
        };
        let earlier = opening.take().map(|open| (open.relays, open.openers));
        self.keepers.wait().await;

        let mut openers = vec![opener];
        openers.extend(earlier.iter().flat_map(|(_, openers)| openers));
        let outcome = self.new_opening(&key, relays, openers).await;
        match outcome {
            Ok(opened) => *opening = Some(opened),
            Err(error) => {
                // Those who had the door open keep it.
                if let Some((relays, openers)) = earlier {
                    *opening = self.new_opening(&key, relays, openers).await.ok();
                }
                return Err(error);
            }
        }
        Ok(())
    }

    async fn new_opening(
        &self,
        key: &InviteKey,
        relays: Relays,
        openers: Vec<Opener>,
    ) -> Result<Opening, InternetError> {
        let closing = CancellationToken::new();
        Ok(Opening {
            door: self.open_door(key, &relays, closing.clone()).await?,
            relays,
            openers,
            closing: closing.drop_guard(),
        })
    }

    /// The guests are cut off once nobody wants the door any more.
    pub(crate) async fn release(&self, opener: Opener) {
        let mut opening = self.opening.lock().await;
        if let Some(open) = &mut *opening
            && let Some(index) = open.openers.iter().position(|&other| other == opener)
        {
            open.openers.remove(index);
        }
        opening.take_if(|open| open.openers.is_empty());
    }

    pub(crate) async fn close(&self) {
        *self.opening.lock().await = None;
        self.keepers.wait().await;
    }

    /// Returns `None` while the server is not open to the internet.
    pub(crate) async fn status(&self) -> Option<InternetStatus> {
        let opening = self.opening.lock().await;
        let open = opening.as_ref()?;
        Some(InternetStatus {
            invite: Invite::to(Contact::Internet(open.door.address().clone())),
            relays: open.relays.clone(),
            is_at_relay: open.door.is_at_relay(),
        })
    }

    /// Replaces the invite, also while the door is shut, and returns whether there was one.
    pub(crate) async fn withdraw(&self) -> Result<bool, InternetError> {
        let mut opening = self.opening.lock().await;
        if opening.is_none() && matches!(InviteKey::read(&self.folder), Ok(None)) {
            return Ok(false);
        }
        let key = self.make_key().await?;
        if let Some(open) = &mut *opening {
            open.door.withdraw();
            let closing = open.closing.token().clone();
            open.door = self.open_door(&key, &open.relays, closing).await?;
        }
        Ok(true)
    }

    async fn make_key(&self) -> Result<InviteKey, InternetError> {
        // A ban of this very second must count as older than the invite.
        let after_bans = self.store.latest_ban().await?.map_or(0, |at| at + 1);
        Ok(InviteKey::make(&self.folder, unix_now().max(after_bans))?)
    }

    async fn open_door(
        &self,
        key: &InviteKey,
        relays: &Relays,
        closing: CancellationToken,
    ) -> Result<Door, DoorError> {
        let own_relay = match relays {
            Relays::Public => None,
            Relays::Own(relay) => Some(relay.clone()),
        };
        let door = Door::open(&key.secret, own_relay).await?;
        let origin = Origin::of_guest(door.address().host, key.made_at);
        let keeping = keep(door.clone(), self.acceptor.clone(), origin, closing);
        self.keepers.spawn(keeping);
        Ok(door)
    }
}

async fn keep(door: Door, acceptor: Arc<Acceptor>, origin: Origin, closing: CancellationToken) {
    let serving = door.clone().serve(move |stream| {
        tokio::spawn(acceptor.clone().serve_guest(stream, origin.clone()));
    });
    tokio::select! {
        () = serving => {}
        () = report_on_relay(&door) => {}
        () = door.until_unneeded() => {}
        () = closing.cancelled() => {}
    }
    door.close().await;
}

/// Logs each time that the relay is lost, and found again.
async fn report_on_relay(door: &Door) {
    let mut was_at_relay = true;
    loop {
        tokio::time::sleep(BETWEEN_RELAY_CHECKS).await;
        let is_at_relay = door.is_at_relay();
        match (was_at_relay, is_at_relay) {
            (true, false) => tracing::warn!(
                "the relay cannot be reached, so nobody can join by the invite until it is back"
            ),
            (false, true) => tracing::info!("the relay is back"),
            _ => {}
        }
        was_at_relay = is_at_relay;
    }
}
