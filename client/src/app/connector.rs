//! The connector carries out a join plan: it finds or starts a server, connects, and goes in.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use anyhow::Context;
use hordehall_link::replay::Recorder;
use hordehall_link::{ConnectError, Contact, Identity, Link, ServerAddress, finish_hanging_up};
use hordehall_server::StartError;
use hordehall_server::folder::DataFolder;
use hordehall_server::maps::MapFile;
use hordehall_server::store::{DamagedStore, StoreError};
use hordehall_shared::protocol::{ClientMessage, Reason};
use tokio::runtime::{Handle, Runtime};

use super::goal::reach_goal;
use super::invitation;
use super::local_server::LocalServer;
use crate::join_plan::{JoinPlan, ServerChoice};
use crate::profile::Profile;
use crate::replays::Shelf;
use crate::screens::Invitation;

/// Once we are connected, the server has this long to let us reach the goal.
const GOAL_TIMEOUT: Duration = Duration::from_secs(15);

pub(crate) struct Connector {
    /// Each link is recorded onto this.
    pub(super) shelf: Shelf,
    local_server: LocalServer,
    /// Links run here, so that they stay up while nothing is being drawn.
    network: Runtime,
}

/// This is a plan that has been carried out.
pub(crate) struct Joined {
    pub(super) link: Link,
    pub(super) recorder: Recorder,
    pub(super) plan: JoinPlan,
    pub(super) invitation: Invitation,
    pub(super) local_server: LocalServer,
    /// This is the relay for this visit, as it was typed.
    pub(super) relay: Option<String>,
}

fn reason_of(error: &anyhow::Error) -> Option<Reason> {
    match error.downcast_ref()? {
        ConnectError::Refused(refusal) => Some(refusal.reason),
        _ => None,
    }
}

/// Returns whether joining failed for want of the right password.
pub(crate) fn wants_password(error: &anyhow::Error) -> bool {
    reason_of(error) == Some(Reason::PASSWORD)
}

/// Returns whether joining may work in a moment, as the host has been asked to let us in.
pub(crate) fn is_waiting_for_host(error: &anyhow::Error) -> bool {
    reason_of(error) == Some(Reason::HOST_ASKED)
}

/// Returns the address with its new key, if joining failed because that has changed.
pub(super) fn changed_key(error: &anyhow::Error) -> Option<ServerAddress> {
    match error.downcast_ref()? {
        ConnectError::KeyChanged { address, shown } => Some(address.clone().with_key(*shown)),
        _ => None,
    }
}

/// Returns the damage, if joining failed because this computer's store has some.
pub(super) fn damaged_store(error: &anyhow::Error) -> Option<&DamagedStore> {
    match error.downcast_ref() {
        Some(StartError::Store(StoreError::NeedsRestore(damaged))) => Some(damaged),
        _ => None,
    }
}

/// The player has agreed that a damaged store be replaced: by this backup, or else by a new one.
pub(super) struct Repair {
    pub backup: Option<PathBuf>,
}

impl Connector {
    pub(crate) fn new(folder: DataFolder, profile: &Profile) -> anyhow::Result<Self> {
        let network = tokio::runtime::Builder::new_multi_thread()
            .worker_threads(1)
            .enable_all()
            .build()?;
        let server_name = format!("{}'s game", profile.name());
        Ok(Self {
            shelf: Shelf::in_data_folder(folder.path()),
            local_server: LocalServer::new(folder, server_name),
            network,
        })
    }

    pub(super) fn local_server(&self) -> &LocalServer {
        &self.local_server
    }

    /// Makes Ctrl-C and its like only set a flag, so that a hosted server can save its rooms.
    pub(super) fn catch_signals(&self) -> Arc<AtomicBool> {
        let is_signalled = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&is_signalled);
        self.network.spawn(async move {
            if hordehall_server::signalled(|| {}).await.is_ok() {
                flag.store(true, Ordering::Relaxed);
            }
        });
        is_signalled
    }

    /// Carries out a plan, and waits until that is done. A new room is played on `map`, if given.
    pub(crate) fn join(
        &self,
        profile: &mut Profile,
        plan: JoinPlan,
        map: Option<MapFile>,
    ) -> anyhow::Result<Joined> {
        let joined = self.begin_joining(profile, plan, map, None).recv()??;
        profile.remember_join(&joined.plan);
        Ok(joined)
    }

    /// Carries out a plan on a thread of its own. Dropping the receiver calls it off.
    pub(super) fn begin_joining(
        &self,
        profile: &Profile,
        plan: JoinPlan,
        map: Option<MapFile>,
        repair: Option<Repair>,
    ) -> mpsc::Receiver<anyhow::Result<Joined>> {
        let attempt = Attempt {
            relay: plan.relay.clone().or(profile.settings().relay.clone()),
            plan,
            map,
            repair,
            identity: profile.identity().clone(),
            shelf: self.shelf.clone(),
            role: profile.settings().preferences.role.clone(),
            local_server: self.local_server.clone(),
            network: self.network.handle().clone(),
        };
        let (sender, outcome) = mpsc::channel();
        std::thread::spawn(move || {
            // If nobody is waiting any more, the link is dropped here and hangs up.
            let _ = sender.send(attempt.run());
        });
        outcome
    }
}

impl Drop for Connector {
    fn drop(&mut self) {
        // This is not left to the last handle, which a thread that outlives the window may hold.
        self.local_server.stop();
        self.network.block_on(finish_hanging_up());
    }
}

/// An attempt is all that a thread needs to carry out one plan.
struct Attempt {
    plan: JoinPlan,
    map: Option<MapFile>,
    repair: Option<Repair>,
    identity: Identity,
    shelf: Shelf,
    role: String,
    relay: Option<String>,
    local_server: LocalServer,
    network: Handle,
}

/// This is a server that is ready to be connected to.
struct ReadyServer {
    address: Contact,
    /// A server that is somewhere else has none until it has proved itself.
    invitation: Option<Invitation>,
    /// The server knows the attempt's map by this id.
    map_id: Option<String>,
}

impl Attempt {
    fn run(self) -> anyhow::Result<Joined> {
        if let Some(repair) = &self.repair {
            let repairing = self.local_server.repair(repair.backup.as_deref());
            self.network.block_on(repairing)?;
        }
        let server = self.prepare_server()?;
        let recorder = Recorder::start(self.shelf.clone());
        let link = self.network.block_on(self.connect(&server, &recorder))?;
        let to_remote = || invitation::to_remote(link.address().clone());
        let invitation = server.invitation.unwrap_or_else(to_remote);
        Ok(Joined {
            link,
            recorder,
            plan: self.plan,
            invitation,
            local_server: self.local_server,
            relay: self.relay,
        })
    }

    fn prepare_server(&self) -> anyhow::Result<ReadyServer> {
        match self.plan.server {
            ServerChoice::Remote(ref address) => Ok(ReadyServer {
                address: address.clone(),
                invitation: None,
                map_id: None,
            }),
            ServerChoice::Local => self.prepare_local_server(),
            ServerChoice::Hosted { reach, port } => {
                let password = self.plan.password.clone();
                let relay = self.relay.as_deref();
                self.local_server.host(reach, port, password, relay)?;
                self.prepare_local_server()
            }
        }
    }

    fn prepare_local_server(&self) -> anyhow::Result<ReadyServer> {
        let control = self.local_server.find_or_start()?;
        let map_id = match &self.map {
            Some(map) => Some(control.add_map(&map.source)?),
            None => None,
        };

        // We connect to the server's own port, which stays open whichever window stops hosting.
        let own_address = control.addresses()?.first().copied();
        let own_address = own_address.context("The server on this computer is not listening.")?;
        Ok(ReadyServer {
            address: own_address.into(),
            invitation: Some(invitation::to_local(&self.local_server.hosting()?)),
            map_id,
        })
    }

    async fn connect(&self, server: &ReadyServer, recorder: &Recorder) -> anyhow::Result<Link> {
        let password = self.plan.password.as_deref();
        let identity = self.identity.clone().with_password(password);
        let tap = Some(recorder.tap());
        let link = Link::connect_and_record(server.address.clone(), identity, tap).await?;
        link.send(ClientMessage::Prefer {
            role: self.role.clone(),
        });

        let reaching = reach_goal(&link, self.plan.goal, server.map_id.clone());
        let reached = tokio::time::timeout(GOAL_TIMEOUT, reaching).await;
        reached.context("The server has stopped answering.")??;
        Ok(link)
    }
}
