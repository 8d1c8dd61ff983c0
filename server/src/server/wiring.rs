//! This module makes the parts of a server, and hands each one the few others that it uses.
//!
//! To see what a part may touch, find it here. A `Wiring` lasts only while the server starts, and
//! no part is given it.

use std::sync::Arc;

use axum::Router;
use tokio::runtime::Handle;

use super::config::{Config, Settings};
use super::keys::ServerKeys;
use super::shutdown::Shutdown;
use crate::admin::{Admin, Invites};
use crate::cluster::{Heartbeat, Node, RoomLocator};
use crate::game::GameCatalog;
use crate::members::OnlineMembers;
use crate::net::connection::{
    Connections, Handshake, Lobby, RoomRouter, SessionContext, SlotService,
};
use crate::net::http::{self, Monitoring, PasswordCheck, StatusPage, WebSocketEndpoint};
use crate::net::{
    Acceptor, AccessControl, ConnectionLimits, GuessLimiter, Internet, JoinRequests, LanAnnouncer,
    ProxySettings, Tls,
};
use crate::rooms::{Directory, ResultRecorder, RoomLauncher, RoomSettings, RoomStorage};
use crate::settings::Pace;
use crate::shares::Shares;
use crate::store::Store;

pub(super) struct Wiring<'a> {
    config: &'a Config,
    settings: &'a Settings,
    guesses: Arc<GuessLimiter>,
    shares: Shares,
    pub tls: Tls,
    access: Arc<AccessControl>,
    join_requests: Arc<JoinRequests>,
    games: Arc<GameCatalog>,
    directory: Arc<Directory>,
    pub store: Arc<Store>,
    pub online: Arc<OnlineMembers>,
    /// This is `None` for a server on its own.
    pub node: Option<Arc<Node>>,
    pub shutdown: Shutdown,
}

impl<'a> Wiring<'a> {
    pub(super) fn new(
        config: &'a Config,
        games: GameCatalog,
        store: Store,
        keys: ServerKeys,
    ) -> Self {
        let settings = &config.settings;
        let access = match &settings.password {
            Some(password) => AccessControl::by_password(password.expose()),
            None if config.listen.is_on_network() => AccessControl::open(),
            None => AccessControl::for_guests(keys.guest_password),
        };
        let guesses = GuessLimiter::new(settings.limits.wrong_guesses_per_minute.0 as u32);
        let shutdown = Shutdown::default();
        let directory = Directory::new(&settings.limits, shutdown.stopping.clone());
        let node = store.database.is_shared().then(Node::new);
        Self {
            config,
            settings,
            guesses: Arc::new(guesses),
            shares: Shares::of_this_computer(),
            tls: keys.tls,
            access: Arc::new(access),
            join_requests: Arc::default(),
            games: Arc::new(games),
            directory: Arc::new(directory),
            store: Arc::new(store),
            online: Arc::default(),
            node: node.map(Arc::new),
            shutdown,
        }
    }

    pub(super) fn room_launcher(&self) -> Arc<RoomLauncher> {
        let storage = RoomStorage {
            store: self.store.clone(),
            node: self.node.as_deref().map(Node::status),
            stopping: self.shutdown.stopping.clone(),
            runtime: Handle::current(),
            tasks: self.shutdown.tasks.clone(),
        };
        let results = ResultRecorder {
            games: self.games.clone(),
            store: self.store.clone(),
            online: self.online.clone(),
            backlog: Arc::default(),
            stopping: self.shutdown.stopping.clone(),
            tasks: self.shutdown.tasks.clone(),
            runtime: Handle::current(),
        };
        let limits = &self.settings.limits;
        let settings = RoomSettings {
            seed: self.settings.seed,
            pace: self.settings.pace,
            abandoned_timeout: limits.abandoned_seconds.seconds(),
            recovered_timeout: limits.recovered_seconds.seconds(),
        };
        Arc::new(RoomLauncher {
            directory: self.directory.clone(),
            games: self.games.clone(),
            storage,
            results,
            settings,
            shares: self.shares.clone(),
            open_rooms: self.shutdown.rooms.clone(),
        })
    }

    pub(super) fn heartbeat(&self, launcher: &Arc<RoomLauncher>) -> Option<Heartbeat> {
        let node = self.node.clone()?;
        Some(Heartbeat::new(
            node,
            self.store.clone(),
            self.directory.clone(),
            launcher.clone(),
            self.online.clone(),
            self.shutdown.stopping.clone(),
        ))
    }

    pub(super) fn acceptor(&self, launcher: &Arc<RoomLauncher>) -> Arc<Acceptor> {
        let limits = Arc::new(ConnectionLimits::new(&self.settings.limits));
        Arc::new(Acceptor {
            routes: self.routes(launcher, &limits),
            limits,
            tls: self.tls.clone(),
            proxies: ProxySettings {
                trusted_proxies: self.settings.trusted_proxies.clone(),
                public_address: self.settings.public_address.clone(),
                advertised_address: self.config.advertise.clone(),
            },
            tasks: self.shutdown.tasks.clone(),
            request_timeout: self.settings.limits.hello_seconds.seconds(),
        })
    }

    pub(super) fn invites(&self, acceptor: Arc<Acceptor>) -> Invites {
        let folder = self.config.folder.path().into();
        Invites {
            own_fingerprint: self.tls.own_fingerprint(),
            access: self.access.clone(),
            join_requests: self.join_requests.clone(),
            internet: Arc::new(Internet::new(folder, self.store.clone(), acceptor)),
            online: self.online.clone(),
        }
    }

    fn routes(&self, launcher: &Arc<RoomLauncher>, limits: &Arc<ConnectionLimits>) -> Router {
        let status_page = StatusPage {
            games: self.games.clone(),
            server_name: self.settings.server_name().into(),
            public_address: self.settings.public_address.clone(),
            password: PasswordCheck {
                access: self.access.clone(),
                guesses: self.guesses.clone(),
            },
            own_fingerprint: self.tls.own_fingerprint(),
            is_node: self.node.is_some(),
            directory: self.directory.clone(),
            online: self.online.clone(),
            store: self.store.clone(),
        };
        let monitoring = Monitoring {
            directory: self.directory.clone(),
            online: self.online.clone(),
            limits: limits.clone(),
            node: self.node.as_deref().map(Node::status),
        };
        let websocket = WebSocketEndpoint {
            connections: self.connections(launcher),
            max_message_bytes: self.settings.limits.message_bytes.0,
            tasks: self.shutdown.tasks.clone(),
        };
        http::routes(status_page, monitoring, websocket, self.directory.clone())
    }

    fn connections(&self, launcher: &Arc<RoomLauncher>) -> Connections {
        let limits = &self.settings.limits;
        let handshake = Handshake {
            store: self.store.clone(),
            guesses: self.guesses.clone(),
            access: self.access.clone(),
            join_requests: self.join_requests.clone(),
            max_name_chars: limits.name_characters.0,
            games: self.games.kinds(),
        };
        let messages_per_second = match self.settings.pace {
            Pace::Clock => Some(limits.messages_per_second.0 as u32),
            // In lockstep it is the clients who set the pace.
            Pace::Lockstep => None,
        };
        Connections {
            handshake,
            hello_timeout: limits.hello_seconds.seconds(),
            messages_per_second,
            sessions: self.session_context(launcher),
            rooms_closed: self.shutdown.rooms_closed.clone(),
        }
    }

    fn session_context(&self, launcher: &Arc<RoomLauncher>) -> SessionContext {
        let lobby = Lobby {
            games: self.games.clone(),
            directory: self.directory.clone(),
            online: self.online.clone(),
            store: self.store.clone(),
        };
        let locator = RoomLocator {
            node: self.node.clone(),
            directory: self.directory.clone(),
            store: self.store.clone(),
        };
        let router = RoomRouter {
            locator,
            directory: self.directory.clone(),
            launcher: launcher.clone(),
            guesses: self.guesses.clone(),
        };
        let slots = SlotService {
            store: self.store.clone(),
            games: self.games.clone(),
            shares: self.shares.clone(),
            tasks: self.shutdown.tasks.clone(),
        };
        SessionContext {
            lobby,
            router,
            slots,
            games: self.games.clone(),
            online: self.online.clone(),
            node_addresses: self.node.as_deref().map(Node::joinable_addresses),
            max_chat_chars: self.settings.limits.chat_characters.0,
            stopping: self.shutdown.stopping.clone(),
        }
    }

    pub(super) fn admin(&self, invites: Invites) -> Admin {
        Admin {
            invites,
            store: self.store.clone(),
            directory: self.directory.clone(),
            online: self.online.clone(),
            node: self.node.clone(),
        }
    }

    pub(super) fn lan_announcer(&self) -> LanAnnouncer {
        LanAnnouncer {
            server_name: self.settings.server_name().into(),
            has_hosts_certificate: self.settings.tls.is_some(),
        }
    }
}
