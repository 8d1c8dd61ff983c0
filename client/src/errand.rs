//! Getting from the title screen or the command line to a place on a server.

use std::net::SocketAddr;
use std::time::Duration;

use anyhow::Context;
use hordehall_link::{ConnectError, Identity, Link, ServerAddress, State};
use hordehall_server::network_addresses;
use hordehall_shared::games::GameKind;
use hordehall_shared::names::RoomCode;
use hordehall_shared::protocol::{ClientMessage, Phase, Reason};
use hordehall_shared::survivor::MapSource;
use tokio::runtime::Handle;

use crate::home::LocalServer;

const PATIENCE: Duration = Duration::from_secs(15);

pub(crate) struct Errand {
    pub place: Place,
    pub goal: Goal,
    pub password: Option<String>,
}

#[derive(Clone)]
pub(crate) enum Place {
    /// This computer's server, on whatever port it has.
    Local,
    /// This computer's server, opened to others on this port.
    Hosted(Reach, u16),
    Remote(ServerAddress),
}

/// Who may join a server that this window hosts.
#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Reach {
    ThisComputer,
    Network,
    /// The network, which is told of it too.
    Lan,
}

pub(crate) fn wants_password(error: &anyhow::Error) -> bool {
    matches!(error.downcast_ref(), Some(ConnectError::Refused(refusal)) if refusal.reason == Reason::PASSWORD)
}

/// Where we are, and where friends can find us.
pub(crate) struct Whereabouts {
    pub text: String,
    pub address: Option<ServerAddress>,
}

#[derive(Clone)]
pub(crate) enum Goal {
    Lobby,
    Slots,
    NewMatch { map: Option<MapSource>, start: bool },
    Room { code: RoomCode, watch: bool },
    WatchBusiest,
}

pub(crate) struct Arrival {
    pub link: Link,
    pub errand: Errand,
    pub whereabouts: Whereabouts,
}

impl Errand {
    /// Blocks until we are there.
    pub(crate) fn run(
        self,
        local: &LocalServer,
        identity: Identity,
        hero: String,
        network: &Handle,
    ) -> anyhow::Result<Arrival> {
        let mut map_id = None;
        let (address, whereabouts) = match &self.place {
            Place::Remote(address) => (address.clone(), Whereabouts::on_server(address.clone())),
            Place::Local | Place::Hosted(..) => {
                let hosted = match self.place {
                    Place::Hosted(reach, port) => Some(local.host(reach, port)?),
                    _ => None,
                };
                let server = local.find_or_start()?;
                if let Goal::NewMatch { map: Some(map), .. } = &self.goal {
                    map_id = Some(server.add_map(map)?);
                }
                let addresses = server.addresses()?;
                // Its own port stays open, whichever window stops hosting.
                let own = *addresses
                    .first()
                    .context("The server on this computer is not listening.")?;
                let public = hosted
                    .into_iter()
                    .chain(addresses)
                    .find(|address| !address.ip().is_loopback());
                (own.into(), Whereabouts::hosted_at(public.or(hosted)))
            }
        };
        let link = network.block_on(async {
            let link =
                Link::connect(address, identity.with_password(self.password.as_deref())).await?;
            link.send(ClientMessage::Prefer { role: hero });
            let reaching = tokio::time::timeout(PATIENCE, self.goal.reach(&link, map_id));
            reaching
                .await
                .context("The server has stopped answering.")??;
            anyhow::Ok(link)
        })?;
        Ok(Arrival {
            link,
            errand: self,
            whereabouts,
        })
    }
}

impl Goal {
    async fn reach(&self, link: &Link, map_id: Option<String>) -> anyhow::Result<()> {
        let in_room = |state: &State| state.room.as_ref().map(drop);
        match *self {
            Self::Lobby => {}
            Self::Slots => link.send(ClientMessage::ListSlots),
            Self::NewMatch { start, .. } => {
                link.send(ClientMessage::CreateRoom {
                    game: GameKind::Survivor.id().into(),
                });
                if let Some(choice) = map_id {
                    link.send(ClientMessage::Choose {
                        option: "map".into(),
                        choice,
                    });
                }
                if start {
                    link.send(ClientMessage::Start);
                }
                link.until(|state| {
                    in_room(state).filter(|()| !start || state.phase() != Some(&Phase::Gathering))
                })
                .await?;
            }
            Self::Room { code, watch } => {
                link.send(ClientMessage::JoinRoom {
                    code: code.to_string(),
                    watch,
                });
                link.until(in_room).await?;
            }
            Self::WatchBusiest => {
                let rooms = link.until(|state| state.rooms.clone()).await?;
                // With no room to watch, the lobby is the place to wait for one.
                if let Some(room) = rooms.into_iter().max_by_key(|room| room.players.len()) {
                    link.send(ClientMessage::JoinRoom {
                        code: room.code,
                        watch: true,
                    });
                    link.until(in_room).await?;
                }
            }
        }
        Ok(())
    }
}

impl Whereabouts {
    pub(crate) fn on_server(address: ServerAddress) -> Self {
        Self {
            text: format!("On the server at {address}"),
            address: Some(address),
        }
    }

    pub(crate) fn hosted_at(address: Option<SocketAddr>) -> Self {
        let reachable = |address: SocketAddr| {
            let ip = if address.ip().is_unspecified() {
                *network_addresses().first()?
            } else {
                address.ip()
            };
            Some(SocketAddr::new(ip, address.port()))
        };
        let reachable = address.map(reachable);
        let text = match reachable {
            None => "On this computer".into(),
            Some(None) => "Hosting, but this computer is not on a network".into(),
            Some(Some(address)) if address.ip().is_loopback() => {
                format!("Only this computer can join, at {address}")
            }
            Some(Some(address)) => format!("Anyone on your network can join, at {address}"),
        };
        Self {
            text,
            address: reachable.flatten().map(Into::into),
        }
    }
}
