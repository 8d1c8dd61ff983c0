//! A session sends each of a member's requests where it belongs: to the lobby, to their room, or to
//! their slots. It also passes on what the member must hear of unasked.

use std::sync::Arc;
use std::time::Duration;

use hordehall_shared::names::{ChatText, RoomCode, SlotName};
use hordehall_shared::protocol::{Access, ClientMessage, Reason, Refusal, ServerMessage};
use hordehall_shared::text::is_longer_than;
use tokio::sync::watch;
use tokio::time::{Instant, sleep_until};
use tokio_util::sync::CancellationToken;

use super::inbox::{Disconnect, Inbox};
use super::lobby::{Lobby, RoomListWatch};
use super::routing::{Arrival, RoomRouter, Route};
use super::slots::{SlotJob, SlotQueue, SlotService};
use crate::game::{GameCatalog, GameDefinition};
use crate::members::{Member, OnlineMembers};
use crate::rate_limit::RateLimiter;
use crate::rooms::{JoinAs, Membership, RoomOrigin, RoomRequest};
use crate::sync::changed;

/// A member may say this many lines at once, and then one in each `CHAT_INTERVAL`.
const CHAT_BURST: u32 = 6;
const CHAT_INTERVAL: Duration = Duration::from_secs(1);

/// A member may make this many requests at once. Further ones wait their turn, as each can cost a
/// room or the store some work.
const REQUEST_BURST: u32 = 40;
const REQUEST_INTERVAL: Duration = Duration::from_millis(50);

/// All sessions share this.
pub(crate) struct SessionContext {
    pub lobby: Lobby,
    pub router: RoomRouter,
    pub slots: SlotService,
    pub games: Arc<GameCatalog>,
    pub online: Arc<OnlineMembers>,
    /// In a hall, these are the nodes that a client can fall back on.
    pub node_addresses: Option<watch::Receiver<Vec<String>>>,
    pub max_chat_chars: usize,
    pub stopping: CancellationToken,
}

pub(super) struct Session<'a> {
    context: &'a SessionContext,
    member: Member,
    /// This is `None` while the member is in the lobby.
    membership: Option<Membership>,
    slot_queue: SlotQueue,
    chat_limiter: RateLimiter,
    request_limiter: RateLimiter,
    room_list: RoomListWatch,
    /// This is `None` until the client asks for the maps.
    map_changes: Option<watch::Receiver<()>>,
    node_addresses: Option<watch::Receiver<Vec<String>>>,
    /// A `GoTo` tells the client, by this count, where to take its requests up again.
    requests_handled: u32,
    arrival: Arrival,
    /// This is set once the client has been sent to another node, which ends the session.
    is_sent_away: bool,
}

impl<'a> Session<'a> {
    pub(super) fn new(context: &'a SessionContext, member: Member) -> Self {
        tracing::info!(name = member.name.as_str(), address = %member.address, "connected");
        context.online.add(&member);

        let mut node_addresses = context.node_addresses.clone();
        if let Some(addresses) = &mut node_addresses {
            addresses.mark_changed();
        }
        Self {
            context,
            slot_queue: context.slots.start_queue(&member),
            member,
            membership: None,
            chat_limiter: RateLimiter::new(CHAT_BURST, CHAT_INTERVAL, Instant::now()),
            request_limiter: RateLimiter::new(REQUEST_BURST, REQUEST_INTERVAL, Instant::now()),
            room_list: context.lobby.watch_rooms(),
            map_changes: None,
            node_addresses,
            requests_handled: 0,
            arrival: Arrival::Direct,
            is_sent_away: false,
        }
    }

    pub(super) async fn run(mut self, mut inbox: Inbox) -> Disconnect {
        while !self.is_sent_away {
            let is_in_lobby = self.membership.is_none();
            tokio::select! {
                message = inbox.next() => match message {
                    Ok(message) => self.receive(message).await,
                    Err(disconnect) => return disconnect,
                },
                why = ejected(self.membership.as_mut()) => {
                    self.member.outbox.refuse(why);
                    self.return_to_lobby();
                }
                () = self.room_list.due(), if is_in_lobby => self.send_room_list(),
                () = changed(self.map_changes.as_mut()) => self.send_maps(),
                () = changed(self.node_addresses.as_mut()) => self.send_node_addresses(),
            }
        }
        Disconnect::Silent
    }

    fn send(&self, message: ServerMessage) {
        self.member.outbox.send(message);
    }

    fn send_room_list(&mut self) {
        let lobby = &self.context.lobby;
        lobby.send_rooms(&self.member, &mut self.room_list);
    }

    fn send_maps(&self) {
        self.send(ServerMessage::Maps(self.context.games.map_cards()));
    }

    fn send_node_addresses(&self) {
        if let Some(addresses) = &self.node_addresses {
            let addresses = addresses.borrow().clone();
            self.send(ServerMessage::Nodes(addresses));
        }
    }

    async fn receive(&mut self, message: ClientMessage) {
        let is_request = message.is_request();
        while is_request && !self.request_limiter.try_spend(1, Instant::now()) {
            sleep_until(self.request_limiter.ready_at()).await;
        }

        // The client's room is seeing it off, and a refusal would make it forget that room.
        if self.context.stopping.is_cancelled() {
            return;
        }
        if let Err(refusal) = self.handle(message).await {
            self.member.outbox.refuse(refusal);
        }
        if is_request {
            self.requests_handled = self.requests_handled.wrapping_add(1);
        }
    }

    /// Passes a message on to the member's room, if that is what it is for.
    async fn handle(&mut self, message: ClientMessage) -> Result<(), Refusal> {
        let request = match message {
            ClientMessage::Start => RoomRequest::Start,
            ClientMessage::Pause => RoomRequest::Pause,
            ClientMessage::TakeSeat => RoomRequest::TakeSeat,
            ClientMessage::Choose { option, choice } => RoomRequest::Choose { option, choice },
            ClientMessage::AddBot { kind } => RoomRequest::AddBot { kind },
            ClientMessage::RemoveBot { seat } => RoomRequest::RemoveBot(seat),
            ClientMessage::Gather { game } => RoomRequest::Gather(self.find_playable(&game)?),
            ClientMessage::Continue { game } => {
                RoomRequest::Continue(self.find_playable(&game)?.kind())
            }
            ClientMessage::Restart => RoomRequest::Restart,
            ClientMessage::Ready(is_ready) => RoomRequest::Ready(is_ready),
            ClientMessage::Suggest { game: None } => RoomRequest::Suggest(None),
            ClientMessage::Suggest { game: Some(game) } => {
                RoomRequest::Suggest(Some(self.find_game(&game)?.kind()))
            }
            ClientMessage::TakeOver { seat } => RoomRequest::TakeOver(seat),
            ClientMessage::Nudge => RoomRequest::Nudge,
            ClientMessage::AskPause => self.paced_like_chat(RoomRequest::AskPause)?,
            ClientMessage::React(reaction) => self.paced_like_chat(RoomRequest::React(reaction))?,
            ClientMessage::GiveSeat { seat, to } => {
                let to = to.parse()?;
                RoomRequest::GiveSeat { seat, to }
            }
            ClientMessage::Say { text } => {
                self.paced_like_chat(RoomRequest::Say(self.check_chat(&text)?))?
            }
            ClientMessage::SetAccess(access) => RoomRequest::SetAccess(access),
            ClientMessage::Kick { name } => RoomRequest::Kick(name.parse()?),
            ClientMessage::Prefer { role } => {
                let is_known = self.context.games.has_role(&role);
                self.member.preferred_role = is_known.then_some(role);
                if self.membership.is_none() {
                    return Ok(());
                }
                RoomRequest::PreferRole(self.member.preferred_role.clone())
            }
            // A move that was already on its way when its sender left is nobody's mistake.
            ClientMessage::Game(_) if self.membership.is_none() => return Ok(()),
            ClientMessage::Game(payload) => RoomRequest::Game(payload),
            other => return self.handle_outside_room(other).await,
        };
        self.membership()?.request(request).await;
        Ok(())
    }

    async fn handle_outside_room(&mut self, message: ClientMessage) -> Result<(), Refusal> {
        let lobby = &self.context.lobby;
        match message {
            ClientMessage::Ping(token) => self.send(ServerMessage::Pong(token)),
            ClientMessage::AskVitals => self.send(lobby.vitals()),
            ClientMessage::ListBoards => self.send(lobby.boards().await?),
            ClientMessage::ListRecords => self.send(lobby.records(&self.member.name).await?),
            ClientMessage::ListJournals => self.send(lobby.journals(&self.member).await?),
            ClientMessage::ListRoomsFrom { code } => self.room_list.turn_to(code.parse()?),
            // Asking again gets nothing new, as the answer is large.
            ClientMessage::WatchMaps if self.map_changes.is_none() => {
                self.map_changes = Some(self.context.games.watch_content());
            }

            ClientMessage::CreateRoom { game } => {
                self.create_room(&game, Access::default()).await?;
            }
            ClientMessage::CreatePrivateRoom { game } => {
                let access = Access {
                    private: true,
                    ..Access::default()
                };
                self.create_room(&game, access).await?;
            }
            ClientMessage::JoinRoom { code, watch } => {
                let join_as = if watch {
                    JoinAs::Spectator
                } else {
                    JoinAs::Player
                };
                self.join_room(code.parse()?, join_as).await?;
            }
            ClientMessage::JoinParty { code } => {
                self.join_room(code.parse()?, JoinAs::Party).await?;
            }
            ClientMessage::SentHere => self.arrival = Arrival::Redirected,
            ClientMessage::LeaveRoom => self.leave_room().await,

            ClientMessage::ListSlots => self.slot_queue.submit(SlotJob::List)?,
            ClientMessage::Save { slot, overwrite } => self.save(slot.parse()?, overwrite).await?,
            ClientMessage::Load { slot } => self.load(slot.parse()?).await?,
            ClientMessage::RenameSlot { from, to } => {
                let from = from.parse()?;
                let to = to.parse()?;
                self.slot_queue.submit(SlotJob::Rename { from, to })?;
            }
            ClientMessage::AskPicture { slot } => {
                self.slot_queue.submit(SlotJob::Picture(slot.parse()?))?;
            }
            ClientMessage::DeleteSlot { slot } => {
                self.slot_queue.submit(SlotJob::Delete(slot.parse()?))?;
            }

            // This is a second hello, or something from a later revision.
            _ => {}
        }
        Ok(())
    }

    fn find_game(&self, id: &str) -> Result<Arc<dyn GameDefinition>, Refusal> {
        let game = self.context.games.find(id);
        game.ok_or_else(|| Reason::NO_SUCH_GAME.because("This server does not host that game."))
    }

    fn find_playable(&self, id: &str) -> Result<Arc<dyn GameDefinition>, Refusal> {
        let game = self.find_game(id)?;
        game.check_client(&self.member)?;
        Ok(game)
    }

    fn check_chat(&self, typed: &str) -> Result<ChatText, Refusal> {
        let text: ChatText = typed.parse()?;
        let longest = self.context.max_chat_chars;
        if is_longer_than(text.as_str(), longest) {
            let why = format!("On this server a line of chat has at most {longest} characters.");
            return Err(Reason::BAD_CHAT.because(why));
        }
        Ok(text)
    }

    fn paced_like_chat(&mut self, request: RoomRequest) -> Result<RoomRequest, Refusal> {
        if !self.chat_limiter.try_spend(1, Instant::now()) {
            let why = "That was not sent: wait a moment between lines.";
            return Err(Reason::BAD_CHAT.because(why));
        }
        Ok(request)
    }

    async fn save(&self, slot: SlotName, overwrite: bool) -> Result<(), Refusal> {
        let membership = self.membership()?;
        let place = self.slot_queue.reserve()?;
        let capture = membership.request_capture().await;
        place.send(SlotJob::Save {
            slot,
            overwrite,
            capture,
        });
        Ok(())
    }

    async fn load(&mut self, slot: SlotName) -> Result<(), Refusal> {
        let origin = self.context.slots.load(&self.member, &slot).await?;
        origin.definition.check_client(&self.member)?;
        let unwanted = match &self.membership {
            Some(membership) => membership.offer_game(origin).await?,
            None => Some(origin),
        };
        match unwanted {
            Some(origin) => self.open_room(origin).await,
            None => Ok(()),
        }
    }

    async fn create_room(&mut self, game_id: &str, access: Access) -> Result<(), Refusal> {
        let definition = self.find_playable(game_id)?;
        self.open_room(RoomOrigin::new(definition, access)).await
    }

    async fn open_room(&mut self, origin: RoomOrigin) -> Result<(), Refusal> {
        let router = &self.context.router;
        let route = router.open(origin, &self.member, &mut self.arrival).await?;
        self.follow(route, JoinAs::Player).await
    }

    async fn join_room(&mut self, code: RoomCode, join_as: JoinAs) -> Result<(), Refusal> {
        let router = &self.context.router;
        let route = router.find(code, &self.member, &mut self.arrival).await?;
        self.follow(route, join_as).await
    }

    async fn follow(&mut self, route: Route, join_as: JoinAs) -> Result<(), Refusal> {
        self.leave_room().await;
        match route {
            Route::Local(room) => {
                let code = room.code();
                let membership = room.join(self.member.clone(), join_as).await?;
                self.membership = Some(membership);
                self.context.online.set_room(&self.member, Some(code));
            }
            Route::Redirect(address) => {
                let handled = self.requests_handled;
                self.send(ServerMessage::GoTo { address, handled });
                self.is_sent_away = true;
            }
        }
        Ok(())
    }

    async fn leave_room(&mut self) {
        if let Some(membership) = &self.membership {
            // Waiting for the room means that nothing from it can follow `LeftRoom`.
            membership.leave().await;
            self.return_to_lobby();
        }
    }

    fn return_to_lobby(&mut self) {
        self.membership = None;
        self.context.online.set_room(&self.member, None);
        self.send(ServerMessage::LeftRoom);
        self.room_list.turn_to(RoomCode::FIRST);
    }

    fn membership(&self) -> Result<&Membership, Refusal> {
        let membership = self.membership.as_ref();
        membership.ok_or_else(|| Reason::NOT_NOW.because("Join a room first."))
    }
}

impl Drop for Session<'_> {
    fn drop(&mut self) {
        tracing::info!(name = self.member.name.as_str(), "disconnected");
        self.context.online.remove(&self.member);
    }
}

/// Waits until the member's room puts them out, or for ever if they are in none.
async fn ejected(membership: Option<&mut Membership>) -> Refusal {
    match membership {
        Some(membership) => membership.ended().await,
        None => std::future::pending().await,
    }
}
