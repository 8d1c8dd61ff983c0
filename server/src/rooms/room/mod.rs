//! A room is a loop that advances its game and handles the commands on its queue, in order.
//!
//! The other files of this folder each add one subject to [`Room`].

mod abandonment;
mod access;
mod announce;
mod autosave;
mod changing;
mod closing;
mod latecomers;
mod pacing;
mod parting;
mod pausing;
mod phase;
mod recovery;
mod requests;
mod run;
mod signals;

use std::collections::BTreeMap;
use std::time::Duration;

use hordehall_shared::names::RoomCode;
use hordehall_shared::protocol::{Access, Outcome, Refusal};
use tokio::sync::oneshot;
use tokio::time::Instant;

use super::directory::Listing;
use super::handle::{CloseReply, Command};
use super::origin::RoomOrigin;
use super::party::Party;
use super::results::ResultRecorder;
use super::roster::Roster;
use super::set_aside::SetAsideGame;
use super::setup::GameSetup;
use super::storage::RoomStorage;
use crate::game::{GameTime, PauseRule, Seating, Wakeup};
use crate::ids::{ConnectionId, GameId};
use crate::settings::Pace;
use crate::shares::Share;
use crate::store::Barred;
use abandonment::Standstill;
use autosave::Autosave;
use pacing::Pacing;
use parting::Partings;
use pausing::{Countdown, PauseRequest};
use phase::RoomPhase;
use recovery::Grace;

/// A new room waits this long for its maker, who is on the way.
const FIRST_MEMBER_TIMEOUT: Duration = Duration::from_secs(10);
/// A change that is not urgent waits this long to be announced. A crowd of spectators that was
/// announced one by one would cost its size squared.
const ANNOUNCEMENT_DELAY: Duration = Duration::from_millis(200);

#[derive(Clone, Copy)]
pub(crate) struct RoomSettings {
    /// A seed makes every game's randomness repeat. Without it each game gets a fresh one.
    pub seed: Option<u64>,
    pub pace: Pace,
    /// A game waits this long for a player whose connection was cut.
    pub abandoned_timeout: Duration,
    /// A room that is back from its autosave waits this long for its players.
    pub recovered_timeout: Duration,
}

pub(super) struct Room {
    settings: RoomSettings,
    storage: RoomStorage,
    results: ResultRecorder,
    listing: Listing,
    /// All the room's work counts against the address that opened it.
    share: Share,

    setup: GameSetup,
    roster: Roster,
    party: Party,
    phase: RoomPhase,
    /// There is at most one of each kind.
    set_aside: Vec<SetAsideGame>,
    /// This is set if the room's game has gone on from a slot.
    from_slot: bool,
    /// This tells this playing of the game from any other, in its players' autosaves.
    sitting: GameId,
    /// This is set once a ranked game has been ended for want of people.
    is_abandoned: bool,
    standstill: Option<Standstill>,

    access: Access,
    /// These are the people whom the owner has kicked.
    barred: Vec<Barred>,
    /// Each member has an entry, which tells their connection if they are put out.
    ejectors: BTreeMap<ConnectionId, oneshot::Sender<Refusal>>,

    /// The lobby says that the room is doing this. It is `None` until the room is first announced.
    announced_status: Option<String>,
    announce_at: Option<Instant>,
    pacing: Pacing,
    /// An empty room closes, but not before this.
    open_until: Instant,
    /// This is set once the host has ordered the room to close.
    close_order: Option<CloseReply>,

    autosave: Autosave,
    partings: Partings,
    /// This is set from coming back after a restart until the game is resumed.
    is_recovered: bool,
    countdown: Option<Countdown>,
    pause_request: Option<PauseRequest>,
    grace: Option<Grace>,
    /// A game that was under way when it left another node goes on as soon as a player is back.
    resumes_itself: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Urgency {
    /// The members are told at once, and the room is saved soon.
    Urgent,
    /// The members can wait a little.
    CanWait,
}

impl Room {
    pub(super) fn new(
        listing: Listing,
        origin: RoomOrigin,
        settings: RoomSettings,
        storage: RoomStorage,
        results: ResultRecorder,
        share: Share,
    ) -> Self {
        let saved = origin.room;
        let setup = GameSetup::restored(origin.definition, &saved.choices, saved.round);
        let owner = saved.owner.and_then(|owner| owner.parse().ok());
        let roster = Roster::restored(
            saved.seats,
            owner,
            &setup.definition.bots(),
            saved.party.benched_bots,
        );
        let party = Party {
            tally: saved.party.tally,
            setups: saved.party.setups,
            ..Party::default()
        };
        let phase = match origin.game {
            Some(game) => RoomPhase::Running { game, paused: true },
            None => RoomPhase::Gathering,
        };
        let resumes_itself = saved.was_playing && storage.is_in_hall();
        Self {
            settings,
            storage,
            results,
            listing,
            share,
            setup,
            roster,
            party,
            phase,
            set_aside: Vec::new(),
            from_slot: saved.from_slot,
            sitting: GameId::random(),
            is_abandoned: false,
            standstill: None,
            access: saved.access,
            barred: saved.barred,
            ejectors: BTreeMap::new(),
            announced_status: None,
            announce_at: None,
            pacing: Pacing::new(Instant::now()),
            open_until: Instant::now() + FIRST_MEMBER_TIMEOUT,
            close_order: None,
            autosave: Autosave::default(),
            partings: Partings::default(),
            is_recovered: false,
            countdown: None,
            pause_request: None,
            grace: None,
            resumes_itself,
        }
    }

    pub(super) fn code(&self) -> RoomCode {
        self.listing.code()
    }

    fn handle(&mut self, command: Command) {
        // Whoever waits for a reply may have gone meanwhile, so sending one may fail.
        match command {
            Command::Join {
                member,
                join_as,
                eject,
                reply,
            } => {
                let joined = self.join(member, join_as, eject);
                let _ = reply.send(joined);
            }
            Command::Request { from, request } => {
                if let Err(refusal) = self.handle_request(from, request)
                    && let Some(member) = self.roster.member(from)
                {
                    member.outbox.refuse(refusal);
                }
            }
            Command::Capture { from, reply } => {
                let capture = self.capture_for(from);
                let _ = reply.send(capture);
            }
            Command::Load { from, game, reply } => {
                let unwanted = self.load_for_party(from, game);
                let _ = reply.send(unwanted);
            }
            Command::Leave { id, done } => {
                self.leave(id);
                drop(done);
            }
            Command::Close(reply) => self.close_order = Some(reply),
            Command::Disconnected(id) => self.disconnect(id),
        }
    }

    fn advance_game(&mut self) -> Option<Wakeup> {
        if !self.is_announced() {
            return None;
        }
        let game_time = self.game_time();
        self.deal_in_latecomers();
        let wakeup = self.phase.game_mut()?.advance(game_time, &mut self.share);

        if let Some(game) = self.phase.running_game()
            && let Some(outcome) = game.outcome(self.roster.seats())
        {
            self.finish_game(outcome);
        }
        if let RoomPhase::Running { game, paused } = &mut self.phase
            && !game.can_go_on()
        {
            *paused = true;
        }
        if self.announced_status.as_deref() != Some(&self.status()) {
            self.announce();
        }
        wakeup
    }

    fn finish_game(&mut self, outcome: Outcome) {
        let phase = std::mem::replace(&mut self.phase, RoomPhase::Gathering);
        let RoomPhase::Running { game, .. } = phase else {
            return;
        };
        tracing::debug!(room = %self.code(), verdict = outcome.verdict.id, "finished");

        if let Some(result) = game.result(&outcome, self.roster.seats()) {
            self.results.record(self.setup.definition.kind(), result);
        }
        self.party
            .count_result(self.setup.definition.kind(), &outcome, &game.reports());

        self.phase = RoomPhase::Finished { game, outcome };
        self.forget_pause();
        self.autosave.mark_outdated();
    }

    fn refresh_options(&mut self) {
        let has_changed = self.setup.refresh_options();
        if has_changed && self.is_announced() {
            self.announce();
        }
    }

    /// Lets the game and the members know that something about the room has changed.
    fn publish_change(&mut self, urgency: Urgency) {
        if self.phase.is_gathering() {
            self.roster.remove_empty_seats();
            self.roster.make_way_for_waiting(self.max_seats());
        }
        self.roster.seat_waiting(self.max_seats());

        // A game that only spectators are left at could never be resumed, so its bots play it out.
        // A ranked one waits as it would without them.
        let is_ranked = self.phase.seating().is_some_and(Seating::is_ranked);
        if self.pause_rule() == PauseRule::ByConsent
            && !self.roster.has_owner()
            && !self.is_recovered
            && let RoomPhase::Running { paused, .. } = &mut self.phase
        {
            *paused = self.roster.is_empty() || is_ranked;
        }

        match urgency {
            Urgency::Urgent => {
                self.autosave.mark_outdated();
                self.announce();
            }
            Urgency::CanWait => {
                if self.announce_at.is_none() {
                    self.announce_at = Some(Instant::now() + ANNOUNCEMENT_DELAY);
                }
            }
        }

        if let Some(game) = self.phase.game_mut() {
            game.seats_changed(self.roster.seats());
        }
    }

    /// A new room does nothing until its first member is in, which is when it is first announced.
    fn is_announced(&self) -> bool {
        self.announced_status.is_some()
    }

    fn is_playing(&self) -> bool {
        self.phase.is_playing() && !self.is_stalled() && self.held_for().is_none()
    }

    fn game_time(&self) -> GameTime {
        GameTime {
            now: Instant::now(),
            playing: self.is_playing(),
        }
    }

    fn pause_rule(&self) -> PauseRule {
        self.setup.definition.pause_rule()
    }

    fn max_seats(&self) -> usize {
        match self.phase.running_game() {
            Some(game) if !game.seating().takes_latecomers() => game.seat_count(),
            _ => *self.setup.definition.seat_range().end(),
        }
    }
}
