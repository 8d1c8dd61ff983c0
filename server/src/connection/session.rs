//! Where each request of a known player goes: to the lobby, to their room, or to their slots.

use std::sync::Arc;
use std::time::Duration;

use hordehall_shared::names::{ChatText, RoomCode, SlotName};
use hordehall_shared::protocol::{Access, ClientMessage, Reason, Refusal, ServerMessage};
use tokio::sync::watch;
use tokio::time::{Instant, sleep_until, timeout};

use super::slots::{self, SlotDesk};
use super::{End, FAREWELL_PATIENCE, Inbox, Member, finding};
use crate::allowance::Allowance;
use crate::hall::Hall;
use crate::maps::Shelves;
use crate::node::Whereabouts;
use crate::rooms::{self, Origin, Request, RoomHandle, Visit};
use crate::store::StoreError;

/// However busy the lobby is, a client gets its list no more often than this.
const LIST_INTERVAL: Duration = Duration::from_millis(200);

/// So many lines at once, and then one a second.
const CHAT_BURST: u32 = 6;

pub(super) struct Session {
    hall: Arc<Hall>,
    member: Member,
    visit: Option<Visit>,
    desk: SlotDesk,
    chat: Allowance,
    lobby: watch::Receiver<()>,
    next_list: Instant,
    /// Once the client has asked for them.
    maps: Option<watch::Receiver<Shelves>>,
    /// Its requests so far, by which a `GoTo` says where to take them up again.
    handled: u32,
    way: Way,
}

/// How a client is moving through a hall.
#[derive(PartialEq, Eq)]
enum Way {
    Staying,
    /// Its next request for a room has been to another node already.
    SentHere,
    SentOn,
}

impl Session {
    pub(super) fn new(hall: Arc<Hall>, member: Member) -> Self {
        tracing::info!(name = member.name.as_str(), address = %member.address.ip(), "connected");
        hall.arrive(&member);
        let desk = SlotDesk::new(hall.clone(), member.clone());
        let mut lobby = hall.rooms.changes();
        lobby.mark_changed();
        Self {
            hall,
            member,
            visit: None,
            desk,
            chat: Allowance::new(CHAT_BURST, Duration::from_secs(1), Instant::now()),
            lobby,
            next_list: Instant::now(),
            maps: None,
            handled: 0,
            way: Way::Staying,
        }
    }

    pub(super) async fn run(mut self, mut inbox: Inbox) -> End {
        let mut nodes = self
            .hall
            .node
            .as_ref()
            .map(|node| node.addresses.subscribe());
        nodes.iter_mut().for_each(watch::Receiver::mark_changed);
        while self.way != Way::SentOn {
            let mut maps = self.maps.take();
            let message = tokio::select! {
                message = inbox.next() => Some(message),
                () = self.next_news() => None,
                Some(()) = async { maps.as_mut()?.changed().await.ok() } => {
                    self.member.outbox.send(self.hall.maps.cards());
                    None
                }
                Some(addresses) = async {
                    nodes.as_mut()?.changed().await.ok()?;
                    Some(nodes.as_ref()?.borrow().clone())
                } => {
                    self.member.outbox.send(ServerMessage::Nodes(addresses));
                    None
                }
            };
            self.maps = maps;
            let Some(message) = message else { continue };
            match message {
                // Its room is seeing it off, and a refusal now would make it forget that room.
                Ok(_) if self.hall.stopping.is_cancelled() => {}
                Ok(message) => {
                    let is_request = message.is_request();
                    self.handle(message)
                        .await
                        .unwrap_or_else(|refusal| self.member.outbox.refuse(refusal));
                    self.handled = self.handled.wrapping_add(is_request.into());
                }
                Err(end) => return end,
            }
        }
        // Closing a socket with unread messages resets it, which could lose the `GoTo`.
        let _ = timeout(FAREWELL_PATIENCE, async {
            while inbox.next().await.is_ok() {}
        })
        .await;
        End::Gone
    }

    /// Waits for the one thing that the client must hear of unasked, and passes it on.
    async fn next_news(&mut self) {
        if let Some(visit) = &mut self.visit {
            self.member.outbox.refuse(visit.ended().await);
            self.left_room();
        } else {
            sleep_until(self.next_list).await;
            if self.lobby.changed().await.is_ok() {
                self.member.outbox.send(ServerMessage::Rooms(
                    self.hall.rooms.list(Some(&self.member.name)),
                ));
            }
            self.next_list = Instant::now() + LIST_INTERVAL;
        }
    }

    async fn handle(&mut self, message: ClientMessage) -> Result<(), Refusal> {
        let request = match message {
            ClientMessage::Start => Request::Start,
            ClientMessage::Pause => Request::Pause,
            ClientMessage::TakeSeat => Request::TakeSeat,
            ClientMessage::Choose { option, choice } => Request::Choose { option, choice },
            ClientMessage::AddBot { kind } => Request::AddBot(kind),
            ClientMessage::RemoveBot { seat } => Request::RemoveBot(seat),
            ClientMessage::Gather { game } => Request::Gather(rooms::game_named(&game)?),
            ClientMessage::GiveSeat { seat, to } => Request::GiveSeat {
                seat,
                to: to.parse()?,
            },
            ClientMessage::Say { text } => Request::Say(self.may_say(text.parse()?)?),
            ClientMessage::SetAccess(access) => Request::SetAccess(access),
            ClientMessage::Kick { name } => Request::Kick(name.parse()?),
            ClientMessage::Prefer { role } => {
                self.member.role = rooms::is_role(&self.hall, &role).then_some(role);
                if self.visit.is_none() {
                    return Ok(());
                }
                Request::Prefer(self.member.role.clone())
            }
            // One that was already on its way when its sender left is nobody's mistake.
            ClientMessage::Game(_) if self.visit.is_none() => return Ok(()),
            ClientMessage::Game(payload) => Request::Game(payload),
            other => return self.handle_outside_room(other).await,
        };
        self.visit()?.ask(request).await;
        Ok(())
    }

    fn may_say(&mut self, text: ChatText) -> Result<ChatText, Refusal> {
        let longest = self.hall.policy.limits.chat_characters.0;
        if text.as_str().chars().count() > longest {
            return Err(Reason::BAD_CHAT.because(format!(
                "On this server a line of chat has at most {longest} characters."
            )));
        }
        let too_soon =
            || Reason::BAD_CHAT.because("That was not sent: wait a moment between lines.");
        self.chat
            .spend(1, Instant::now())
            .then_some(text)
            .ok_or_else(too_soon)
    }

    async fn handle_outside_room(&mut self, message: ClientMessage) -> Result<(), Refusal> {
        match message {
            ClientMessage::Ping(token) => self.member.outbox.send(ServerMessage::Pong(token)),
            ClientMessage::CreateRoom { game } => {
                self.open_room(Origin::Gather(rooms::game_named(&game)?, Access::default()))
                    .await?;
            }
            ClientMessage::CreatePrivateRoom { game } => {
                let access = Access {
                    private: true,
                    ..Access::default()
                };
                self.open_room(Origin::Gather(rooms::game_named(&game)?, access))
                    .await?;
            }
            ClientMessage::JoinRoom { code, watch } => self.join_room(code.parse()?, watch).await?,
            ClientMessage::SentHere => self.way = Way::SentHere,
            ClientMessage::AskVitals => self
                .member
                .outbox
                .send(ServerMessage::Vitals(self.hall.vitals())),
            ClientMessage::ListBoards => self
                .member
                .outbox
                .send(ServerMessage::Boards(self.hall.store.boards().await?)),
            // Asking again gets nothing new, as the answer is large.
            ClientMessage::WatchMaps if self.maps.is_none() => {
                self.maps.insert(self.hall.maps.changes()).mark_changed();
            }
            ClientMessage::ListRecords => self.member.outbox.send(ServerMessage::Records(
                self.hall.store.records(&self.member.name).await?,
            )),
            ClientMessage::LeaveRoom => self.leave_room().await,
            ClientMessage::ListSlots => self.desk.list()?,
            ClientMessage::Save { slot, overwrite } => {
                let slot: SlotName = slot.parse()?;
                let state = self.visit()?.capture().await;
                self.desk.save(slot, overwrite, state)?;
            }
            ClientMessage::Load { slot } => {
                self.open_room(slots::load(&self.hall, &self.member.name, &slot.parse()?).await?)
                    .await?;
            }
            ClientMessage::RenameSlot { from, to } => {
                self.desk.rename(from.parse()?, to.parse()?)?;
            }
            ClientMessage::DeleteSlot { slot } => self.desk.delete(slot.parse()?)?,
            // A second hello, or something from a later revision.
            _ => {}
        }
        Ok(())
    }

    async fn open_room(&mut self, origin: Origin) -> Result<(), Refusal> {
        let place = finding::place(&self.hall, origin.secret_id(), self.way == Way::SentHere).await;
        if self.sends_on(place).await? {
            return Ok(());
        }
        for room in origin
            .secret_id()
            .map(|game| self.hall.rooms.playing(game))
            .unwrap_or_default()
        {
            // Abandoning it cannot be undone, so first see that there is space for its successor.
            self.hall
                .rooms
                .check_space(self.hall.policy.limits, self.member.address)?;
            room.abandon(self.member.name.clone()).await;
        }
        self.enter(
            rooms::open(&self.hall, origin, self.member.address).await?,
            false,
        )
        .await
    }

    async fn join_room(&mut self, code: RoomCode, watch: bool) -> Result<(), Refusal> {
        let found = finding::room(&self.hall, code).await;
        let hall = self.hall.clone();
        let room = hall.rooms.find(code);
        let no_such_room =
            || Reason::NO_SUCH_ROOM.because(format!("There is no room {code} on this server."));
        // Others' guessing from the same address keeps nobody from a room that they can see.
        if !hall.rooms.is_listed(code, &self.member.name) {
            let is_wrong = room.is_none() && matches!(found, Ok(Whereabouts::Here));
            hall.gate.guess(self.member.address, || {
                if is_wrong {
                    Err(no_such_room())
                } else {
                    Ok(())
                }
            })?;
        }
        if self.sends_on(found).await? {
            return Ok(());
        }
        self.enter(room.ok_or_else(no_such_room)?, watch).await
    }

    /// Sends the client to ask again elsewhere, unless this is the place.
    async fn sends_on(&mut self, place: Result<Whereabouts, StoreError>) -> Result<bool, Refusal> {
        let address = match (place, std::mem::replace(&mut self.way, Way::Staying)) {
            (Ok(Whereabouts::Here), _) => return Ok(false),
            (Ok(Whereabouts::At(address)), _) => Some(address),
            // A refusal would make a client that is finding its way back forget its room.
            (Ok(Whereabouts::Moving), _) | (Err(_), Way::SentHere) => None,
            (Err(error), _) => return Err(error.into()),
        };
        self.leave_room().await;
        self.member.outbox.send(ServerMessage::GoTo {
            address,
            handled: self.handled,
        });
        self.way = Way::SentOn;
        Ok(true)
    }

    async fn enter(&mut self, room: RoomHandle, watch: bool) -> Result<(), Refusal> {
        self.leave_room().await;
        let code = room.code();
        self.visit = Some(room.join(self.member.clone(), watch).await?);
        self.hall.moved(&self.member, Some(code));
        Ok(())
    }

    async fn leave_room(&mut self) {
        if let Some(visit) = &self.visit {
            // Waiting for the room means that nothing from it can follow `LeftRoom`.
            visit.leave().await;
            self.left_room();
        }
    }

    fn left_room(&mut self) {
        self.visit = None;
        self.hall.moved(&self.member, None);
        self.member.outbox.send(ServerMessage::LeftRoom);
        self.lobby.mark_changed();
    }

    fn visit(&self) -> Result<&Visit, Refusal> {
        self.visit
            .as_ref()
            .ok_or_else(|| Reason::NOT_NOW.because("Join a room first."))
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        tracing::info!(name = self.member.name.as_str(), "disconnected");
        self.hall.depart(&self.member);
    }
}
