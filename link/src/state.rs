//! Everything that the server has told this client, as it stands now.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use hordehall_shared::games::Seat;
use hordehall_shared::protocol::wire::WireError;
use hordehall_shared::protocol::{
    Board, ChatLine, ClientMessage, Label, MapCard, Payload, Phase, Record, Refusal, RoomSummary,
    RoomView, ServerMessage, SlotSummary, Tagged, Vitals,
};
use hordehall_shared::survivor::messages::{Frame, Setup};
use hordehall_shared::table::messages::Update;

use crate::survivor::Feed;
use crate::table::{Arrival, TableFeed};

/// Beyond this many that nobody has taken, the oldest go.
const MAX_NOTICES: usize = 32;
const MAX_CHAT_LINES: usize = 50;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Status {
    Online,
    /// The socket was cut, and the link is getting back to the server and into its room.
    Reconnecting,
    /// For good, and for this reason.
    Closed(String),
}

/// An answer that is shown once, rather than kept.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Notice {
    Refused(Refusal),
    Saved {
        slot: String,
        tick: u64,
    },
    /// By the host.
    Announced(String),
}

#[derive(Debug)]
pub struct State {
    pub status: Status,
    /// Why it is, or last was, reconnecting.
    pub interruption: String,
    /// As the server spells it.
    pub name: String,
    pub games: Vec<Label>,
    /// The addresses of the servers that make up the hall. Empty for a lone one.
    pub nodes: Vec<String>,
    pub round_trip: Option<Duration>,
    pub bytes_received: u64,
    /// The latest answer to `AskVitals`, and how many there have been.
    pub vitals: Option<(Vitals, u32)>,
    /// The lobby, once it has come. It is kept up to date while we are in no room.
    pub rooms: Option<Vec<RoomSummary>>,
    pub room: Option<RoomView>,
    /// `None` until asked for.
    pub slots: Option<Vec<SlotSummary>>,
    pub boards: Option<Vec<Board>>,
    /// Empty until asked for.
    pub records: Vec<Record>,
    pub maps: std::sync::Arc<[MapCard]>,
    /// The latest lines in this room, and when each came.
    pub chat: VecDeque<(Instant, ChatLine)>,
    /// While the room holds a survivor match.
    pub survivor: Option<Feed>,
    /// While it holds a table.
    pub table: Option<TableFeed>,
    /// How many snapshots and table updates have come, in all games.
    pub snapshots: u64,
    pub(crate) notices: VecDeque<Notice>,
}

impl State {
    pub fn new(name: String, games: Vec<Label>) -> Self {
        Self {
            status: Status::Online,
            interruption: String::new(),
            name,
            games,
            nodes: Vec::new(),
            round_trip: None,
            bytes_received: 0,
            vitals: None,
            rooms: None,
            room: None,
            slots: None,
            boards: None,
            records: Vec::new(),
            maps: [].into(),
            chat: VecDeque::new(),
            survivor: None,
            table: None,
            snapshots: 0,
            notices: VecDeque::new(),
        }
    }

    /// Returns a copy to draw a frame from, so that the link can go on receiving meanwhile.
    ///
    /// It is cheap, as it shares the snapshots, the table's updates and the maps. It has no
    /// notices, and in a room it leaves out the lobby's list, which is then out of date.
    pub fn copy_for_reading(&self) -> Self {
        let rooms = match self.room {
            Some(_) => None,
            None => self.rooms.clone(),
        };
        Self {
            status: self.status.clone(),
            interruption: self.interruption.clone(),
            name: self.name.clone(),
            games: self.games.clone(),
            nodes: self.nodes.clone(),
            round_trip: self.round_trip,
            bytes_received: self.bytes_received,
            vitals: self.vitals,
            rooms,
            room: self.room.clone(),
            slots: self.slots.clone(),
            boards: self.boards.clone(),
            records: self.records.clone(),
            maps: self.maps.clone(),
            chat: self.chat.clone(),
            survivor: self.survivor.as_ref().map(Feed::copy_for_reading),
            table: self.table.clone(),
            snapshots: self.snapshots,
            notices: VecDeque::new(),
        }
    }

    /// `None` in the lobby, and while watching.
    pub fn seat(&self) -> Option<Seat> {
        self.room.as_ref()?.seat_of(&self.name)
    }

    pub fn phase(&self) -> Option<&Phase> {
        Some(&self.room.as_ref()?.phase)
    }

    /// Takes a message in, and returns the reply that it calls for.
    pub fn apply(
        &mut self,
        message: ServerMessage,
        now: Instant,
    ) -> Result<Option<ClientMessage>, WireError> {
        match message {
            ServerMessage::Rooms(rooms) => self.rooms = Some(rooms),
            ServerMessage::Room(room) => {
                if room.phase == Phase::Gathering {
                    self.survivor = None;
                    self.table = None;
                }
                self.room = Some(*room);
                self.status = Status::Online;
            }
            ServerMessage::Vitals(vitals) => {
                self.vitals = Some((vitals, self.vitals.map_or(1, |(_, count)| count + 1)));
            }
            ServerMessage::LeftRoom => self.leave_room(),
            ServerMessage::Slots(slots) => self.slots = Some(slots),
            ServerMessage::Boards(boards) => self.boards = Some(boards),
            ServerMessage::Maps(maps) => self.maps = maps.into(),
            ServerMessage::Records(records) => self.records = records,
            ServerMessage::Nodes(nodes) => self.nodes = nodes,
            ServerMessage::Said(line) => {
                self.chat
                    .drain(..self.chat.len().saturating_sub(MAX_CHAT_LINES - 1));
                self.chat.push_back((now, line));
            }
            ServerMessage::Saved { slot, tick } => self.notify(Notice::Saved { slot, tick }),
            ServerMessage::Announcement(text) => self.notify(Notice::Announced(text)),
            ServerMessage::Refused(refusal) => {
                if self.status == Status::Reconnecting {
                    self.leave_room();
                }
                self.notify(Notice::Refused(refusal));
            }
            ServerMessage::Game(payload) => return self.apply_game(&payload, now),
            _ => {}
        }
        Ok(None)
    }

    fn apply_game(
        &mut self,
        payload: &Payload,
        now: Instant,
    ) -> Result<Option<ClientMessage>, WireError> {
        match (payload.tag, &mut self.survivor) {
            (Setup::TAG, feed) => *feed = Some(Feed::new(payload.read()?)),
            (Frame::TAG, Some(feed)) => {
                self.snapshots += 1;
                let ack = feed.accept(&payload.read()?, now)?;
                return Ok(Some(ClientMessage::Game(Payload::of(&ack))));
            }
            (Update::TAG, _) => {
                self.snapshots += 1;
                TableFeed::accept(
                    &mut self.table,
                    Arrival {
                        serial: self.snapshots,
                        at: now,
                        update: payload.read()?,
                    },
                );
            }
            _ => {}
        }
        Ok(None)
    }

    /// The request that gets us back into our room. We are online again once it is answered.
    pub(crate) fn reconnected(&mut self) -> Option<ClientMessage> {
        let Some(room) = &self.room else {
            self.status = Status::Online;
            return None;
        };
        Some(ClientMessage::JoinRoom {
            code: room.code.clone(),
            watch: self.seat().is_none(),
        })
    }

    pub(crate) fn take_refusal(&mut self) -> Option<Refusal> {
        let index = self
            .notices
            .iter()
            .position(|notice| matches!(notice, Notice::Refused(_)))?;
        match self.notices.remove(index)? {
            Notice::Refused(refusal) => Some(refusal),
            _ => None,
        }
    }

    fn leave_room(&mut self) {
        self.chat.clear();
        self.room = None;
        self.survivor = None;
        self.table = None;
        self.status = Status::Online;
    }

    fn notify(&mut self, notice: Notice) {
        if self.notices.len() == MAX_NOTICES {
            self.notices.pop_front();
        }
        self.notices.push_back(notice);
    }
}
