//! The state is everything that the server has told this client, as it stands.
//!
//! It is plain data that messages are fed into, and knows nothing of sockets.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::time::{Duration, Instant};

use hordehall_shared::games::Seat;
use hordehall_shared::protocol::wire::WireError;
use hordehall_shared::protocol::{
    Board, ChatLine, ClientMessage, Gains, Journal, Label, MapCard, PartyView, Payload, Phase,
    Record, Refusal, RoomPages, RoomSummary, RoomView, ServerMessage, Signal, SlotSummary, Tagged,
    Vitals,
};
use hordehall_shared::survivor::messages::{Frame, Setup};
use hordehall_shared::survivor::snapshot::Snapshot;
use hordehall_shared::table::messages::Update;
use hordehall_transport::Route;

use crate::match_feed::MatchFeed;
use crate::table::{Arrival, TableFeed};

/// Beyond this many notices that nobody has taken, the oldest are dropped.
const MAX_NOTICES: usize = 32;
const MAX_CHAT_LINES: usize = 50;
const MAX_SIGNALS: usize = 32;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Status {
    Online,
    /// The socket was cut, and the link is getting back to the server and into its room.
    Reconnecting,
    /// The link has closed for good, and for this reason.
    Closed(String),
    /// There is no link. A replay is being played into this state.
    Replaying,
}

/// A notice is an answer that is shown once, rather than kept.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Notice {
    Refused(Refusal),
    Saved {
        slot: String,
        tick: u64,
    },
    /// The host has said this to everyone.
    Announced(String),
}

#[derive(Debug)]
pub struct State {
    pub status: Status,
    /// This says why the link is, or last was, reconnecting.
    pub interruption: Option<String>,
    /// This is our name as the server spells it.
    pub name: String,
    pub games: Vec<Label>,
    /// These are the addresses of the hall's nodes. A lone server lists none.
    pub nodes: Vec<String>,
    /// The host has made a new invite since we came.
    pub is_invite_withdrawn: bool,
    /// These two are measured at each heartbeat.
    pub round_trip: Option<Duration>,
    pub route: Option<Route>,
    pub bytes_received: u64,
    /// This is the latest answer to `AskVitals`.
    pub vitals: Option<Vitals>,
    /// Two answers can be equal, so this count shows that another has come.
    pub vitals_answers: u32,
    /// This is the lobby's list, once it has come. It is kept up to date while we are in no room.
    pub rooms: Option<Vec<RoomSummary>>,
    /// This is set while the list is only one page of several.
    pub room_pages: Option<RoomPages>,
    pub room: Option<RoomView>,
    /// This is empty while we are in no room.
    pub party: Arc<PartyView>,
    /// The slots and the leaderboards are `None` until they have been asked for.
    pub slots: Option<Vec<SlotSummary>>,
    pub boards: Option<Vec<Board>>,
    /// Each slot whose picture has been asked for has the answer here, under its name.
    pub slot_pictures: BTreeMap<String, Option<Arc<Payload>>>,
    /// The records and the maps are empty until they have been asked for.
    pub records: Vec<Record>,
    pub maps: Arc<[MapCard]>,
    /// So are the journals.
    pub journals: Arc<[Journal]>,
    /// The room's latest game has added this to a journal.
    pub gains: Option<Arc<Gains>>,
    /// These are the latest lines in this room, each with the time at which it came.
    pub chat: VecDeque<(Instant, ChatLine)>,
    pub signals: VecDeque<(Instant, Signal)>,
    /// This is set while the room holds a survivor match.
    pub survivor: Option<MatchFeed>,
    /// This is set while the room holds a table.
    pub table: Option<TableFeed>,
    /// This counts the snapshots and table updates that have come, in all games.
    pub snapshots: u64,
    notices: VecDeque<Notice>,
}

impl State {
    pub fn new(name: String, games: Vec<Label>) -> Self {
        Self {
            status: Status::Online,
            interruption: None,
            name,
            games,
            nodes: Vec::new(),
            is_invite_withdrawn: false,
            round_trip: None,
            route: None,
            bytes_received: 0,
            vitals: None,
            vitals_answers: 0,
            rooms: None,
            room_pages: None,
            room: None,
            party: Arc::default(),
            slot_pictures: BTreeMap::new(),
            signals: VecDeque::new(),
            slots: None,
            boards: None,
            records: Vec::new(),
            maps: [].into(),
            journals: [].into(),
            gains: None,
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
            is_invite_withdrawn: self.is_invite_withdrawn,
            round_trip: self.round_trip,
            route: self.route,
            bytes_received: self.bytes_received,
            vitals: self.vitals,
            vitals_answers: self.vitals_answers,
            rooms,
            room_pages: self.room_pages.clone(),
            room: self.room.clone(),
            party: Arc::clone(&self.party),
            slot_pictures: self.slot_pictures.clone(),
            signals: self.signals.clone(),
            slots: self.slots.clone(),
            boards: self.boards.clone(),
            records: self.records.clone(),
            maps: Arc::clone(&self.maps),
            journals: Arc::clone(&self.journals),
            gains: self.gains.clone(),
            chat: self.chat.clone(),
            survivor: self.survivor.as_ref().map(MatchFeed::copy_for_reading),
            table: self.table.clone(),
            snapshots: self.snapshots,
            notices: VecDeque::new(),
        }
    }

    /// Returns our seat, or `None` in the lobby and while watching.
    pub fn seat(&self) -> Option<Seat> {
        self.room.as_ref()?.seat_of(&self.name)
    }

    /// Returns whether the room holds a game that runs in real time, rather than a table.
    pub fn has_match(&self) -> bool {
        self.survivor.is_some()
    }

    /// Returns whether we watch only until there is a seat for us.
    pub fn is_waiting_for_seat(&self) -> bool {
        self.party.waiting.contains(&self.name)
    }

    /// Returns our journal of the game with this id.
    pub fn journal(&self, game: &str) -> Option<&Journal> {
        self.journals.iter().find(|journal| journal.game.id == game)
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
            ServerMessage::Game(payload) => return self.apply_game(&payload, now),
            ServerMessage::Room(room) => self.enter_room(*room),
            ServerMessage::LeftRoom => self.leave_room(),
            ServerMessage::Rooms(rooms) => self.rooms = Some(rooms),
            ServerMessage::RoomPages(pages) => self.room_pages = pages,
            ServerMessage::Party(party) => self.party = party.into(),
            ServerMessage::Slots(slots) => self.list_slots(slots),
            ServerMessage::SlotPicture { slot, picture } if self.lists_slot(&slot) => {
                self.slot_pictures.insert(slot, picture.map(Arc::new));
            }
            ServerMessage::Signal(signal) => {
                if self.signals.len() == MAX_SIGNALS {
                    self.signals.pop_front();
                }
                self.signals.push_back((now, signal));
            }
            ServerMessage::Boards(boards) => self.boards = Some(boards),
            ServerMessage::Maps(maps) => self.maps = maps.into(),
            ServerMessage::Journals(journals) => self.journals = journals.into(),
            ServerMessage::Gains(gains) => self.gains = Some(gains.into()),
            ServerMessage::Records(records) => self.records = records,
            ServerMessage::Nodes(nodes) => self.nodes = nodes,
            ServerMessage::InviteWithdrawn => self.is_invite_withdrawn = true,
            ServerMessage::Vitals(vitals) => {
                self.vitals = Some(vitals);
                self.vitals_answers += 1;
            }
            ServerMessage::Said(line) => {
                if self.chat.len() == MAX_CHAT_LINES {
                    self.chat.pop_front();
                }
                self.chat.push_back((now, line));
            }
            ServerMessage::Saved { slot, tick } => self.notify(Notice::Saved { slot, tick }),
            ServerMessage::Announcement(text) => self.notify(Notice::Announced(text)),
            ServerMessage::Refused(refusal) => {
                // While we are reconnecting, a refusal means that our room will not have us back.
                if self.status == Status::Reconnecting {
                    self.leave_room();
                }
                self.notify(Notice::Refused(refusal));
            }
            // The rest are the connection's own, or are from a later release.
            _ => {}
        }
        Ok(None)
    }

    fn apply_game(
        &mut self,
        payload: &Payload,
        now: Instant,
    ) -> Result<Option<ClientMessage>, WireError> {
        match payload.tag {
            Setup::TAG => {
                self.survivor = Some(MatchFeed::new(Arc::new(payload.read()?)));
                self.table = None;
                self.gains = None;
            }
            Frame::TAG => {
                if let Some(feed) = &mut self.survivor {
                    self.snapshots += 1;
                    let ack = feed.accept(&payload.read()?, now)?;
                    return Ok(Some(ClientMessage::Game(Payload::of(&ack))));
                }
            }
            Update::TAG => self.add_update(payload.read()?, now),
            _ => {}
        }
        Ok(None)
    }

    /// Takes in a snapshot that needs no decoding.
    pub(crate) fn add_snapshot(&mut self, snapshot: Arc<Snapshot>, now: Instant) {
        if let Some(feed) = &mut self.survivor {
            self.snapshots += 1;
            feed.add(self.snapshots as u32, snapshot, now);
        }
    }

    pub(crate) fn add_update(&mut self, update: Update, now: Instant) {
        self.survivor = None;
        self.gains = None;
        self.snapshots += 1;
        let arrival = Arrival {
            serial: self.snapshots,
            at: now,
            update,
        };
        match &mut self.table {
            Some(feed) if !arrival.update.first => feed.push(arrival),
            _ => self.table = Some(TableFeed::new(arrival)),
        }
    }

    /// Notes that there is a connection again, and returns the request that rejoins our room.
    ///
    /// We are online once that is answered, or at once if we were in no room.
    pub(crate) fn reconnected(&mut self) -> Option<ClientMessage> {
        let Some(room) = &self.room else {
            self.status = Status::Online;
            return None;
        };
        if self.is_waiting_for_seat() {
            let code = room.code.clone();
            return Some(ClientMessage::JoinParty { code });
        }
        Some(ClientMessage::JoinRoom {
            code: room.code.clone(),
            watch: self.seat().is_none(),
        })
    }

    pub(crate) fn take_notice(&mut self) -> Option<Notice> {
        self.notices.pop_front()
    }

    /// Takes the oldest refusal, and leaves the other notices.
    pub(crate) fn take_refusal(&mut self) -> Option<Refusal> {
        let is_refusal = |notice: &Notice| matches!(notice, Notice::Refused(_));
        let index = self.notices.iter().position(is_refusal)?;
        match self.notices.remove(index)? {
            Notice::Refused(refusal) => Some(refusal),
            Notice::Saved { .. } | Notice::Announced(_) => None,
        }
    }

    fn lists_slot(&self, name: &str) -> bool {
        self.slots.iter().flatten().any(|slot| slot.name == name)
    }

    /// A picture holds only for as long as its slot stays the same.
    fn list_slots(&mut self, slots: Vec<SlotSummary>) {
        let before = self.slots.take().unwrap_or_default();
        self.slot_pictures.retain(|name, _| {
            slots
                .iter()
                .any(|slot| slot.name == *name && before.contains(slot))
        });
        self.slots = Some(slots);
    }

    /// Takes in the room that we have joined or rejoined, or a change to it.
    fn enter_room(&mut self, room: RoomView) {
        if room.phase == Phase::Gathering {
            self.gains = None;
            self.survivor = None;
            self.table = None;
        }
        self.room = Some(room);
        self.status = Status::Online;
    }

    fn leave_room(&mut self) {
        self.chat.clear();
        self.signals.clear();
        self.party = Arc::default();
        self.room = None;
        self.gains = None;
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
